//! The decks' files: saving them, writing copies, putting the originals back, renaming, and handing one to an editor.

use std::path::Path;

use super::{DeckCommand, DeckTab, Decks, needs};
use crate::documents::Documents;
use crate::jobs::Job;
use crate::text::Outcome;
use crate::text::wording::{counted, some_of};
use crate::tui::command::{Readiness, require};
use crate::tui::dialog::picker::Picker;
use crate::tui::effect::{Effect, Errand};
use crate::tui::keys::Context;
use crate::tui::tab::answer;
use crate::workspace::{OUTPUT_FOLDER, files};

pub const COMMANDS: &[DeckCommand] = &[
    DeckCommand::new(
        "save",
        "Ctrl-S",
        &[Context::Decks],
        "Save this deck to its own file, keeping the original",
        save,
    )
    .needs(&[needs::a_readable_deck, changes_to_this_deck])
    .rank(14),
    DeckCommand::new(
        "copies",
        "w",
        &[Context::Decks],
        "Write copies of all decks, with the accepted fixes",
        write_copies,
    )
    .needs(&[needs::any_decks])
    .rank(16),
    DeckCommand::new(
        "in place",
        "W",
        &[Context::Decks],
        "Write the accepted fixes into the decks themselves, keeping the originals",
        ask_to_replace,
    )
    .needs(&[needs::a_deck, changes_to_any_deck])
    .rank(17),
    DeckCommand::new(
        "restore",
        "U",
        &[Context::Decks],
        "Put back the originals of the last writing in place",
        ask_to_restore,
    )
    .suits(|pane, _| pane.list.selected().is_some()),
    DeckCommand::new("rename", "r", &[Context::Decks], "Rename this deck's file", ask_for_name)
        .needs(&[needs::a_readable_deck]),
    DeckCommand::new(
        "editor",
        "E",
        &[Context::Decks],
        "Open this deck's file in $EDITOR",
        open_in_editor,
    )
    .needs(&[needs::a_deck]),
];

fn changes_to_this_deck(pane: &Decks, Documents { decks, .. }: &Documents) -> Readiness {
    let has_changes = pane.list.selected().is_some_and(|at| decks.has_accepted_fixes(&decks[at]));
    require(has_changes, "This deck has no accepted fix or edit to save.")
}

fn changes_to_any_deck(_: &Decks, Documents { decks, .. }: &Documents) -> Readiness {
    require(!decks.scan.is_running, "Decks are still being read. Press W again in a moment.")?;
    require(decks.tally().accepted > 0, "No deck has an accepted fix or an edit to write.")
}

pub fn write_copies(tab: &mut DeckTab<'_>) -> Outcome<()> {
    if tab.open.decks.scan.is_running {
        tab.ui.say("Writing as soon as every deck is read…");
        return tab.once_read(write_copies);
    }
    let title = format!("Write {}", counted(tab.open.decks.iter().count(), "deck"));
    tab.ui.start_writing(title, tab.open.decks.write_copies())
}

fn ask_to_replace(tab: &mut DeckTab<'_>) -> Outcome<()> {
    let names: Vec<_> = tab
        .open
        .decks
        .iter()
        .filter(|deck| tab.open.decks.has_accepted_fixes(deck))
        .map(|deck| deck.key.as_str())
        .collect();
    let question = format!(
        "This replaces {}: {}.\n\nThe originals are kept in a dated folder of {}, and U puts them back.",
        counted(names.len(), "deck"),
        some_of(&names, 12),
        Path::new(&files::name_of(&tab.ui.workspace.folder)).join(OUTPUT_FOLDER).display()
    );
    tab.question(question, vec![answer('y', "write in place", write_in_place)])
}

pub fn write_in_place(tab: &mut DeckTab<'_>) -> Outcome<()> {
    tab.ui.start_writing("Write in place", tab.open.decks.write_in_place(None))
}

fn save(tab: &mut DeckTab<'_>) -> Outcome<()> {
    let at = tab.selected()?;
    tab.ui.start_writing(
        format!("Save {}", tab.open.decks[at].key),
        tab.open.decks.write_in_place(Some(at)),
    )
}

fn ask_to_restore(tab: &mut DeckTab<'_>) -> Outcome<()> {
    tab.question(
        "This puts back the decks that were last written in place, except those edited since.",
        vec![answer('y', "put them back", |tab| {
            tab.ui.start("Put back the originals", Job::Restore)
        })],
    )
}

fn ask_for_name(tab: &mut DeckTab<'_>) -> Outcome<()> {
    let at = tab.selected()?;
    let seen = tab.open.decks.seen(at);
    let picker = Picker::of_text("Rename this deck", "Its file is renamed at once.");
    tab.ask(picker.starting_with(&tab.open.decks[at].file.stem()), move |tab, name| {
        rename(tab, tab.open.decks.place_of(&seen)?, &name)
    })
}

fn rename(tab: &mut DeckTab<'_>, at: usize, name: &str) -> Outcome<()> {
    let (key, to) = tab.open.decks.rename(at, name)?;
    tab.ui.say(format!("It is now {}.", files::name_of(&to)));
    tab.ui.want(Effect::Moved { from: tab.open.decks[at].file.path.clone(), to })?;
    tab.once_read(move |tab| {
        tab.select(&key);
        Ok(())
    })
}

fn open_in_editor(tab: &mut DeckTab<'_>) -> Outcome<()> {
    let at = tab.selected()?;
    let line = tab
        .pane
        .entry(&tab.open.decks)
        .and_then(|entry| Some(tab.open.decks.source(at).ok()?.entries[entry].line));
    tab.ui
        .want(Effect::Errand(Errand::Edit(tab.open.decks[at].file.path.clone(), line.unwrap_or(1))))
}
