//! This module shows a deck's figures beside it, and holds the commands that build on them.

use std::sync::Arc;

use super::{Beside, DeckCommand, DeckTab, needs};
use crate::analysis::contents::{Contents, copies, names};
use crate::analysis::figures::Figures;
use crate::analysis::odds;
use crate::analysis::report::{self, CardGroup};
use crate::analysis::table::Table;
use crate::documents::decks::OpenDecks;
use crate::review::deck::{Assumed, contents};
use crate::text::Outcome;
use crate::tui::dialog::hand::SampleHand;
use crate::tui::dialog::picker::{Choice, Picker};
use crate::tui::grid::GridCursor;
use crate::tui::keys::{Context, Direction, Input};
use crate::tui::pane::Part;

pub const COMMANDS: &[DeckCommand] = &[
    DeckCommand::new(
        "figures",
        "i",
        &[Context::Decks],
        "Show the deck's figures beside it: curve, roles, mana base and price",
        switch,
    )
    .needs(&[needs::a_readable_deck, needs::a_catalog])
    .footer(21, "figures")
    .aliases("stats statistics cost bracket"),
    DeckCommand::new(
        "",
        "Enter",
        &[Context::Figures],
        "Show only this count's cards in the deck",
        list_marked,
    )
    .footer(1, "list these cards"),
    DeckCommand::new(
        "figures",
        "i",
        &[Context::Figures],
        "Go to the deck, and keep the figures in view",
        switch,
    )
    .footer(2, "go to the deck"),
    DeckCommand::new("", "Right l", &[Context::Figures], "Next count", |tab| {
        step(tab, Direction::Forward)
    }),
    DeckCommand::new("", "Left h", &[Context::Figures], "Previous count", |tab| {
        step(tab, Direction::Back)
    }),
    HAND,
    ODDS,
    DeckCommand::new(
        "lands",
        "",
        &[Context::Diff, Context::Figures],
        "Propose the split of basic lands that serves the deck best",
        propose_basics,
    )
    .needs(&[needs::a_readable_deck, needs::a_catalog])
    .aliases("mana base basics"),
];

const HAND: DeckCommand =
    DeckCommand::new("hand", "", &[Context::Decks, Context::Figures], "Deal a sample hand", deal)
        .needs(&[needs::a_readable_deck, needs::a_catalog])
        .aliases("mulligan goldfish playtest draw");
const ODDS: DeckCommand = DeckCommand::new(
    "odds",
    "",
    &[Context::Decks, Context::Figures],
    "The chance of drawing the cards of any search, by each turn",
    ask_for_odds,
)
.needs(&[needs::a_readable_deck, needs::a_catalog])
.aliases("probability hypergeometric");

#[derive(Default)]
pub struct FiguresView {
    pub table: Table<CardGroup>,
    pub grid: GridCursor,
    pub has_focus: bool,
    /// The table is that of the deck at this place, in this version of the open decks.
    made_for: Option<(usize, u64)>,
}

impl FiguresView {
    pub fn refresh(&mut self, decks: &OpenDecks, at: usize, height: u16) {
        let table = |deck: Contents<'_>| report::table(&deck, &Figures::of(&deck));
        let now = Some((at, decks.version()));
        if std::mem::replace(&mut self.made_for, now) != now {
            self.table = decks.contents(at).map(table).unwrap_or_default();
        }
        self.grid.scroll(&self.table, height);
    }
}

/// Opens the figures, or moves the focus between them and the deck.
fn switch(tab: &mut DeckTab<'_>) -> Outcome<()> {
    tab.pane.part = Part::Main;
    match &mut tab.pane.beside {
        Beside::Figures(view) => view.has_focus = !view.has_focus,
        other => {
            *other = Beside::Figures(FiguresView { has_focus: true, ..FiguresView::default() })
        }
    }
    Ok(())
}

/// Returns whether the input was for the figures.
pub fn handle(tab: &mut DeckTab<'_>, input: Input<'_>) -> bool {
    let Beside::Figures(view @ FiguresView { has_focus: true, .. }) = &mut tab.pane.beside else {
        return false;
    };
    match input {
        Input::Back => tab.pane.beside = Beside::Nothing,
        Input::Move(motion) => view.grid.go(motion, &view.table),
        _ => return false,
    }
    true
}

fn step(tab: &mut DeckTab<'_>, direction: Direction) -> Outcome<()> {
    if let Beside::Figures(view) = &mut tab.pane.beside {
        view.grid.step(direction, &view.table);
    }
    Ok(())
}

fn list_marked(tab: &mut DeckTab<'_>) -> Outcome<()> {
    let Beside::Figures(view) = &tab.pane.beside else { return Ok(()) };
    view.grid.marked(&view.table).cloned().map_or(Ok(()), |listed| list(tab, listed))
}

pub fn leave(tab: &mut DeckTab<'_>) {
    if let Beside::Figures(view) = &mut tab.pane.beside {
        view.has_focus = false;
    }
}

pub fn list(tab: &mut DeckTab<'_>, listed: CardGroup) -> Outcome<()> {
    leave(tab);
    tab.pane.cards.list(listed);
    tab.pane.part = Part::Main;
    tab.pane.diff = Default::default();
    Ok(())
}

fn deal(tab: &mut DeckTab<'_>) -> Outcome<()> {
    tab.show(SampleHand::new(&tab.open.decks.contents(tab.selected()?)?))
}

fn propose_basics(tab: &mut DeckTab<'_>) -> Outcome<()> {
    tab.open.decks.propose_basics(tab.selected()?)?;
    // The diff needs the width.
    tab.pane.beside = Beside::Nothing;
    tab.pane.cards.filter.clear();
    tab.show_first_fix();
    Ok(())
}

fn ask_for_odds(tab: &mut DeckTab<'_>) -> Outcome<()> {
    let decided = tab.decided()?;
    let rules = Arc::clone(&tab.open.decks.rules);
    let revised = decided.file.review(&rules, &decided.decisions, Assumed::AS_SHOWN)?;
    let search = move |typed: &str| {
        let deck = contents::of(&revised, &rules.catalog);
        let typed = if typed.is_empty() { "t:land" } else { typed };
        let found = contents::found(&deck, typed, &rules.catalog)?;
        let wanted = copies(found.iter().copied());
        let all = copies(deck.main());
        let listed = CardGroup { label: typed.to_owned(), names: names(found.into_iter()) };
        let row = |(turn, chances)| {
            Choice::new(
                format!("by turn {turn:>2}   {}", odds::in_words(chances)),
                format!("{wanted} of {all}"),
                listed.clone(),
            )
        };
        Ok(odds::by_turn(wanted, all, deck.has_leaders()).map(row).collect())
    };
    let picker = Picker::new(
        "Odds",
        "These are the chances of drawing one to four lands. For other cards, type a search such as t:creature mv<=2.",
    );
    tab.ask(picker.of_cards(&tab.open.decks.rules.catalog).searching(search), list)
}
