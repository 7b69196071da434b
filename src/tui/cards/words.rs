//! These commands add a word to the set's own words, so that proofreading does not take it for a mistake.

use super::{CardCommand, CardTab, Cards, Mode};
use crate::documents::Documents;
use crate::text::Outcome;
use crate::text::wording::quoted;
use crate::tui::command::{Readiness, require};
use crate::tui::keys::Context;
use crate::workspace::proofreading;

pub const COMMANDS: &[CardCommand] = &[
    CardCommand::new(
        "add word",
        "F8",
        &[Context::Editor],
        "Add the underlined word to the set's words",
        add,
    )
    .needs(&[a_misspelt_word])
    .footer(4, "add the word"),
    CardCommand::new(
        "add",
        "a",
        &[Context::TextDiff],
        "Add this word to the set's words, so that it is no mistake",
        add,
    )
    .needs(&[a_misspelt_word])
    .footer(4, "add the word"),
];

fn misspelt_word(pane: &Cards) -> Option<String> {
    match &pane.mode {
        Mode::Editing(session) => session.misspelt_word(),
        Mode::Reviewing(reviewing) => reviewing.misspelt_word(),
        _ => None,
    }
}

fn a_misspelt_word(pane: &Cards, _: &Documents) -> Readiness {
    require(misspelt_word(pane).is_some(), "There is no misspelt word here to add.")
}

fn add(tab: &mut CardTab<'_>) -> Outcome<()> {
    let Some(word) = misspelt_word(tab.pane) else { return Ok(()) };
    if let Mode::Reviewing(reviewing) = &mut tab.pane.mode {
        reviewing.reject_word(&word);
    }
    proofreading::add_word(&tab.file()?.path, &word)?;
    tab.ui.say(format!("{} is now a word, in {}.", quoted(&word), proofreading::FILE_NAME));
    tab.open.set.proofing.outdate();
    Ok(())
}
