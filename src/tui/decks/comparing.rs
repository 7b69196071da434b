//! This command compares the selected deck with an older one.

use std::path::PathBuf;

use super::{DeckCommand, DeckTab, exporting, needs};
use crate::jobs::decks::Decided;
use crate::workspace::deck_file::DeckFile;
use crate::workspace::originals::Originals;

use crate::jobs::printable::PrintOptions;
use crate::text::{Diagnostic, Outcome};

use crate::tui::dialog::comparison::Comparison;
use crate::tui::dialog::picker::{Choice, Picker};
use crate::tui::keys::Context;

pub const COMMANDS: &[DeckCommand] = &[DeckCommand::new(
    "compare",
    "C",
    &[Context::Decks],
    "Compare this deck with its earlier saves, or with another",
    ask,
)
.needs(&[needs::a_readable_deck])
.aliases("diff changes difference")];

#[derive(Clone)]
enum Older {
    /// This is the original that a save kept, with the time of that save.
    Saved(String, PathBuf),
    Other(String),
}

fn ask(tab: &mut DeckTab<'_>) -> Outcome<()> {
    let own = &tab.open.decks[tab.selected()?];
    let saves = Originals::of_file(&own.file.path, &tab.ui.workspace.folder)?.into_iter();
    let saves = saves.map(|(time, path)| {
        Choice::new(format!("Before the save of {time}"), "this deck", Older::Saved(time, path))
    });
    let unsaved = tab.open.decks.has_accepted_fixes(own).then(|| {
        Choice::new(
            "The file as it is now",
            "this deck",
            Older::Saved(String::new(), own.file.path.clone()),
        )
    });
    let others = tab.open.decks.iter().filter(|deck| deck.key != own.key && deck.file.deck.is_ok());
    let others = others.map(|deck| Choice::new(deck.label(), "", Older::Other(deck.key.clone())));
    let choices = Vec::from_iter(unsaved.into_iter().chain(saves).chain(others));
    if choices.is_empty() {
        return Err(Diagnostic::note(
            "There is no earlier save and no other deck to compare it with.",
        ));
    }
    tab.ask(
        Picker::new(format!("Compare {} with", own.label()), "Choose the older deck.")
            .among(choices),
        compare,
    )
}

fn compare(tab: &mut DeckTab<'_>, older: Older) -> Outcome<()> {
    let decks = &tab.open.decks;
    let own = &decks[tab.selected()?];
    let (title, older) = match older {
        Older::Other(key) => {
            let at =
                decks.position(&key).ok_or_else(|| Diagnostic::error(format!("{key} is gone")))?;
            (format!("From {key} to {}", own.key), decks.decided(&decks[at]))
        }
        Older::Saved(time, path) => {
            let file = DeckFile::read(
                &path,
                &own.file.relative,
                &decks.rules.catalog,
                &tab.ui.workspace.settings,
            );
            let since = if time.is_empty() { "its last save" } else { &time };
            (
                format!("{} since {since}", own.key),
                Decided { file: file.into(), decisions: Default::default() },
            )
        }
    };
    let changes = older.changes_to(&tab.decided()?, &decks.rules)?;
    tab.ask(Comparison::new(title, changes), move |tab, ()| {
        let options = PrintOptions { since: Some(older.clone()), ..PrintOptions::default() };
        exporting::ask_to_print(tab, "Print the new cards to PDF", options)
    })
}
