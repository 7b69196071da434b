//! These commands save decks, write copies, put the originals back, rename a deck, and open one in an editor.

use std::path::Path;

use super::{DeckCommand, DeckTab, Decks, needs};
use crate::documents::Documents;
use crate::jobs::Job;
use crate::text::wording::{counted, some_of};
use crate::text::{Diagnostic, Outcome};
use crate::tui::command::{NextStep, Readiness, Stage, require};
use crate::tui::dialog::picker::Picker;
use crate::tui::effect::{Effect, Errand};
use crate::tui::keys::Context;
use crate::tui::tab::answer;
use crate::workspace::originals::Originals;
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
    .footer(30, "save this deck")
    .suits(|_, open| open.decks.tally().accepted > 1),
    DeckCommand::new(
        "copies",
        "w",
        &[Context::Decks],
        "Save copies of all decks in another folder, and leave the decks themselves alone",
        write_copies,
    )
    .needs(&[needs::any_decks])
    .suits(needs::has_a_game),
    DeckCommand::new(
        "save all",
        "W",
        &[Context::Decks],
        "Save every changed deck to its own file, and keep the originals",
        ask_to_replace,
    )
    .needs(&[needs::a_deck, changes_to_any_deck])
    .footer(11, "save all")
    .step(saving_as_a_step)
    .aliases("write place"),
    DeckCommand::new(
        "restore",
        "U",
        &[Context::Decks],
        "Put back the originals of the last save",
        ask_to_restore,
    )
    .suits(|pane, _| pane.list.selected().is_some())
    .aliases("revert undo"),
    DeckCommand::new("rename", "", &[Context::Decks], "Rename this deck's file", |tab| {
        ask_for_name(tab, usize::MAX)
    })
    .needs(&[needs::a_readable_deck]),
    DeckCommand::new(
        "editor",
        "E",
        &[Context::Decks],
        "Open this deck's file in $EDITOR",
        open_in_editor,
    )
    .needs(&[needs::a_deck])
    .aliases("vim text"),
];

fn saving_as_a_step(_: &Decks, open: &Documents) -> Option<NextStep> {
    Some((Stage::Saving, format!("save {}", counted(open.decks.tally().accepted, "deck"))))
}

fn changes_to_this_deck(pane: &Decks, Documents { decks, .. }: &Documents) -> Readiness {
    let has_changes = pane.list.selected().is_some_and(|at| decks.has_accepted_fixes(&decks[at]));
    require(has_changes, "This deck has no accepted fix or edit to save.")
}

fn changes_to_any_deck(_: &Decks, Documents { decks, .. }: &Documents) -> Readiness {
    require(!decks.scan.is_running, "Decks are still being read. Press W again in a moment.")?;
    require(decks.tally().accepted > 0, "No deck has an accepted fix or an edit to save.")
}

pub fn write_copies(tab: &mut DeckTab<'_>) -> Outcome<()> {
    if tab.open.decks.scan.is_running {
        tab.ui.say("The copies are saved as soon as every deck is read…");
        return tab.once_read(write_copies);
    }
    let title = format!("Save copies of {}", counted(tab.open.decks.iter().count(), "deck"));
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
        "This saves the changes to {}: {}.\n\nThe originals are kept in {}, and U puts them back.",
        counted(names.len(), "deck"),
        some_of(&names, 6),
        Path::new(&files::name_of(&tab.ui.workspace.folder)).join(OUTPUT_FOLDER).display()
    );
    tab.question(question, vec![answer('y', "save", write_in_place)])
}

pub fn write_in_place(tab: &mut DeckTab<'_>) -> Outcome<()> {
    if tab.open.decks.scan.is_running {
        return tab.once_read(write_in_place);
    }
    tab.ui.start_writing("Save the decks", tab.open.decks.write_in_place(None))
}

fn save(tab: &mut DeckTab<'_>) -> Outcome<()> {
    let at = tab.selected()?;
    tab.ui.start_writing(
        format!("Save {}", tab.open.decks[at].key),
        tab.open.decks.write_in_place(Some(at)),
    )
}

fn ask_to_restore(tab: &mut DeckTab<'_>) -> Outcome<()> {
    let last = Originals::latest(&tab.ui.workspace.folder)?
        .ok_or_else(|| Diagnostic::note("No save is left to undo in this folder."))?;
    let names = last.names();
    let question = format!(
        "This undoes the save of {}, and puts back {}: {}.\n\nA file that was edited or renamed since is left alone. Your answers \
         are kept, so you can change some and save again.",
        last.time().unwrap_or_else(|| "last time".to_owned()),
        counted(names.len(), "file"),
        some_of(&names, 6)
    );
    let restore = |tab: &mut DeckTab<'_>| tab.ui.start("Put back the originals", Job::Restore);
    tab.question(question, vec![answer('y', "put them back", restore)])
}

/// Asks for the deck's new name, and offers the present one cut to `longest` letters.
pub fn ask_for_name(tab: &mut DeckTab<'_>, longest: usize) -> Outcome<()> {
    let at = tab.selected()?;
    let seen = tab.open.decks.seen(at);
    let stem = tab.open.decks[at].file.stem();
    let cut: String = stem.chars().take(longest).collect();
    let ends_a_word = !stem[cut.len()..].starts_with(char::is_alphanumeric);
    let name =
        cut.rsplit_once(' ').filter(|_| !ends_a_word).map_or(cut.as_str(), |(words, _)| words);
    let picker = Picker::of_text("Rename this deck", "Its file is renamed at once.");
    tab.ask(picker.starting_with(name.trim_end_matches([' ', '-', '.'])), move |tab, name| {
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
