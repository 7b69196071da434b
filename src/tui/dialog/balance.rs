//! This dialog shows a set's balance as a grid, whose cells lead to their cards.

use ratatui::layout::Size;
use ratatui::text::Line;

use super::{Dialog, DialogKey, Reply, press};
use crate::analysis::balance::Balance;
use crate::analysis::balance_table::Lead;
use crate::analysis::skeleton::{SkeletonPart, Slot};
use crate::spoiler::Field;
use crate::spoiler::edit::NEW_NAME;
use crate::spoiler::set::write;
use crate::tui::colors::ScreenColors;
use crate::tui::grid::GridCursor;
use crate::tui::keys::{Context, Direction, Input};
use crate::tui::widgets::Focus;

#[derive(Clone)]
pub enum Chosen {
    Search(String),
    NewRecord(String),
}

pub struct BalanceGrid {
    balance: Balance,
    width: usize,
    grid: GridCursor,
}

impl BalanceGrid {
    pub fn new(balance: Balance) -> Self {
        Self { balance, width: 76, grid: GridCursor::default() }
    }

    fn choose(&mut self) -> Reply<Chosen> {
        match self.grid.marked(&self.balance.table(self.width)) {
            Some(Lead::Cards(_, query)) => Reply::Answer(Chosen::Search(query.clone())),
            Some(Lead::Empty(part, slot)) => Reply::Answer(Chosen::NewRecord(starter(part, slot))),
            None => Reply::Stay,
        }
    }

    fn step(&mut self, direction: Direction) -> Reply<Chosen> {
        self.grid.step(direction, &self.balance.table(self.width));
        Reply::Stay
    }
}

/// Returns the record from which a new card for a slot of the skeleton starts.
fn starter(part: &SkeletonPart, slot: &Slot) -> String {
    let [cost, types] = part.start_of(slot);
    let mut fields = vec![
        (Field::Name, NEW_NAME.to_owned()),
        (Field::Cost, cost),
        (Field::Type, types.replace('-', "- ")),
    ];
    fields.extend(
        (slot.is_creature != Some(false) && types != "Land").then(|| (Field::Size, String::new())),
    );
    fields.extend([(Field::Rules, String::new()), (Field::Rarity, part.rarity.word().to_owned())]);
    fields.extend((!slot.note.is_empty()).then(|| (Field::Notes, slot.note.clone())));
    write::record(&fields)
}

pub const KEYS: &[DialogKey<BalanceGrid>] = &[
    DialogKey::new(
        "",
        "Enter",
        &[Context::Balance],
        "Filter the list to the cell's cards, or start the card of an empty slot",
        BalanceGrid::choose,
    )
    .footer(1, "go to these cards"),
    DialogKey::new("", "Right l", &[Context::Balance], "Next cell", |dialog| {
        dialog.step(Direction::Forward)
    }),
    DialogKey::new("", "Left h", &[Context::Balance], "Previous cell", |dialog| {
        dialog.step(Direction::Back)
    }),
];

impl Dialog for BalanceGrid {
    type Answer = Chosen;

    fn on_input(&mut self, input: Input<'_>) -> Reply<Self::Answer> {
        if let Input::Move(motion) = input {
            self.grid.go(motion, &self.balance.table(self.width));
        }
        press(self, KEYS, input)
    }

    fn scroll(&mut self, room: Size, _: &ScreenColors) {
        self.width = room.width.into();
        self.grid.scroll(&self.balance.table(self.width), room.height);
    }

    fn content(&self, _: Size, colors: &ScreenColors) -> (String, Vec<Line<'static>>) {
        let table = self.balance.table(self.width);
        ("Balance".to_owned(), self.grid.lines(&table, Focus::On, colors))
    }

    fn words_for_enter(&self) -> Option<&'static str> {
        matches!(self.grid.marked(&self.balance.table(self.width)), Some(Lead::Empty(..)))
            .then_some("start this card")
    }

    fn context(&self) -> Context {
        Context::Balance
    }

    fn widest(&self) -> u16 {
        80
    }
}
