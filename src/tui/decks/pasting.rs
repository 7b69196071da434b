//! Keeps a pasted list. With a game's catalog it becomes a Manalink deck.

use std::path::Path;

use super::{DeckTab, converting, files};
use crate::deck::Format;

use crate::text::Outcome;
use crate::text::wording::counted;
use crate::tui::answer::DeckAnswer;
use crate::tui::dialog::picker::Picker;
use crate::tui::pane::Part;
use crate::workspace::deck_file;

pub fn offer(tab: &DeckTab<'_>, text: &str) -> Outcome<()> {
    let deck = deck_file::parse(
        text.as_bytes(),
        Path::new("the pasted text"),
        &tab.decks.rules.catalog,
        &tab.ui.workspace.settings,
    )?;
    let cards = counted(deck.entries.iter().map(|entry| entry.count as usize).sum(), "card");
    let fate = match tab.decks.new_format() {
        Format::Manalink => "The list is kept here, and a Manalink deck is made of it.",
        _ => "The list is kept in this folder, as it is.",
    };
    let picker = Picker::new("Name the pasted deck", format!("{cards}. {fate}"));
    let text = text.to_owned();
    let answer = move |name| DeckAnswer::KeepPasted { name, text: text.clone() };
    tab.ui.open(picker.or_typed(answer).starting_with(deck.name.as_deref().unwrap_or("")));
    Ok(())
}

/// Keeps a pasted list as a file of the folder, so that it can be reviewed like any other.
pub fn keep(tab: &mut DeckTab<'_>, name: &str, text: String) -> Outcome<()> {
    let name = if name.is_empty() { "Pasted" } else { name };
    let path = tab
        .decks
        .create(&tab.ui.workspace.folder, name, Format::Text, |_| Ok(text.into_bytes()))?;
    tab.pane.waiting.pasted = Some(files::await_deck(tab, path));
    Ok(())
}

/// Opens a pasted list once it has been read.
pub fn on_read(tab: &mut DeckTab<'_>) -> Outcome<()> {
    let Ok(at) = tab.selected() else {
        return Ok(());
    };
    match tab.pane.waiting.pasted.take_if(|key| *key == tab.decks[at].key) {
        None => {}
        Some(_) if tab.decks.new_format() == Format::Manalink => {
            converting::start(tab, Format::Manalink)?
        }
        Some(key) => {
            tab.ui.say(format!("The list is kept as {key}."));
            tab.ui.want(crate::tui::effect::Effect::NeedCards);
            tab.pane.part = Part::Main;
        }
    }
    Ok(())
}
