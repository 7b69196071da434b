//! This command compares the selected deck with an older one.

use super::{DeckCommand, DeckTab, Decks, exporting, needs};
use crate::documents::Documents;
use crate::jobs::printable::PrintOptions;
use crate::text::{Diagnostic, Outcome};
use crate::tui::command::{Readiness, require};
use crate::tui::dialog::comparison::Comparison;
use crate::tui::dialog::picker::{Choice, Picker};
use crate::tui::keys::Context;

pub const COMMANDS: &[DeckCommand] = &[DeckCommand::new(
    "compare",
    "C",
    &[Context::Decks],
    "Compare this deck with an older one",
    ask,
)
.needs(&[needs::a_readable_deck, another_deck])
.aliases("diff changes difference")];

fn another_deck(_: &Decks, open: &Documents) -> Readiness {
    require(open.decks.iter().nth(1).is_some(), "There is no other deck to compare it with.")
}

fn ask(tab: &mut DeckTab<'_>) -> Outcome<()> {
    let own = &tab.open.decks[tab.selected()?];
    let others = tab.open.decks.iter().filter(|deck| deck.key != own.key && deck.file.deck.is_ok());
    let choices = others.map(|deck| Choice::new(deck.label(), "", deck.key.clone()));
    tab.ask(
        Picker::new(format!("Compare {} with", own.label()), "Choose the older deck.")
            .among(choices),
        compare,
    )
}

fn compare(tab: &mut DeckTab<'_>, key: String) -> Outcome<()> {
    let at =
        tab.open.decks.position(&key).ok_or_else(|| Diagnostic::error(format!("{key} is gone")))?;
    let older = tab.open.decks.decided(&tab.open.decks[at]);
    let changes = older.changes_to(&tab.decided()?, &tab.open.decks.rules)?;
    let title = format!("From {key} to {}", tab.open.decks[tab.selected()?].key);
    tab.ask(Comparison::new(title, changes), move |tab, ()| {
        let options = PrintOptions { since: Some(older.clone()), ..PrintOptions::default() };
        exporting::ask_to_print(tab, "Print the new cards to PDF", options)
    })
}
