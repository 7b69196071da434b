//! A set's balance, as a grid whose cells lead to their cards.

use crossterm::event::KeyEvent;
use ratatui::layout::Size;
use ratatui::text::Line;

use super::{Dialog, Reply};
use crate::analysis::balance::Balance;
use crate::analysis::balance_table::Lead;
use crate::analysis::skeleton::{Part, Slot};
use crate::spoiler::Field;
use crate::spoiler::edit::NEW_NAME;
use crate::spoiler::set::write;
use crate::text::wording::counted;
use crate::tui::answer::CardAnswer;
use crate::tui::colors::Colors;
use crate::tui::grid::Grid;
use crate::tui::keys::{Action, Context};
use crate::tui::widgets::Focus;

pub struct BalanceGrid {
    balance: Balance,
    width: usize,
    grid: Grid,
}

impl BalanceGrid {
    pub fn new(balance: Balance) -> Self {
        Self { balance, width: 76, grid: Grid::default() }
    }
}

/// The record that a card for a slot starts from.
fn starter(part: &Part, slot: &Slot) -> String {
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

impl Dialog for BalanceGrid {
    fn on_key(&mut self, _: KeyEvent, action: Option<Action>) -> Reply {
        let table = self.balance.table(self.width);
        match (action, self.grid.marked(&table)) {
            (Some(Action::Back | Action::Quit), _) => return Reply::Close,
            (Some(Action::Open), Some(Lead::Cards(_, query))) => {
                return Reply::Answer(CardAnswer::Filter(query.clone()).into());
            }
            (Some(Action::Open), Some(Lead::Empty(part, slot))) => {
                return Reply::Answer(CardAnswer::Add(starter(part, slot)).into());
            }
            (Some(action), _) => self.grid.act(action, &table),
            (None, _) => {}
        }
        Reply::Stay
    }

    fn scroll(&mut self, room: Size, _: &Colors) {
        self.width = room.width.into();
        self.grid.scroll(&self.balance.table(self.width), room.height);
    }

    fn content(&self, _: Size, colors: &Colors) -> (String, Vec<Line<'static>>) {
        let table = self.balance.table(self.width);
        let title = match self.grid.marked(&table) {
            Some(Lead::Cards(cards, _)) => {
                format!("Balance · Enter lists {}", counted(*cards, "card"))
            }
            _ => "Balance · Enter starts this card".to_owned(),
        };
        (title, self.grid.lines(&table, Focus::On, colors))
    }

    fn context(&self) -> Context {
        Context::Balance
    }

    fn widest(&self) -> u16 {
        80
    }
}
