//! Keeps a pasted list. With a game's catalog it becomes a Manalink deck, by way of a review where a name is in doubt.

use std::path::Path;

use super::{DeckTab, files};
use crate::deck::Format;
use crate::review::{Confidence, ViolationKind};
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
    let cards = counted(
        deck.entries.iter().map(|entry| entry.count as usize).sum(),
        "card",
    );
    let fate = match tab.decks.new_format() {
        Format::Manalink => "The list is kept here, and a Manalink deck is made of it.",
        _ => "The list is kept in this folder, as it is.",
    };
    let picker = Picker::new("Name the pasted deck", format!("{cards}. {fate}"));
    let text = text.to_owned();
    let answer = move |name| DeckAnswer::KeepPasted {
        name,
        text: text.clone(),
    };
    tab.ui.open(
        picker
            .or_typed(answer)
            .starting_with(deck.name.as_deref().unwrap_or("")),
    );
    Ok(())
}

/// Keeps a pasted list as a file of the folder, so that it can be reviewed like any other.
pub fn keep(tab: &mut DeckTab<'_>, name: &str, text: String) -> Outcome<()> {
    let name = if name.is_empty() { "Pasted" } else { name };
    let path = tab
        .decks
        .create(&tab.ui.workspace.folder, name, Format::Text, |_| {
            Ok(text.into_bytes())
        })?;
    tab.pane.waiting.pasted = Some(files::await_deck(tab, path));
    Ok(())
}

/// Whether the selected deck is a pasted list that has yet to become a Manalink deck.
pub fn is_selected(tab: &DeckTab<'_>) -> bool {
    tab.selected()
        .is_ok_and(|at| tab.pane.waiting.pasted.as_ref() == Some(&tab.decks[at].key))
}

/// Converts the pasted list if it is selected and each of its names is settled, and else says what it waits for.
pub fn convert_if_settled(tab: &mut DeckTab<'_>) -> Outcome<()> {
    if !is_selected(tab) {
        return Ok(());
    }
    let deck = &tab.decks[tab.selected()?];
    if tab.decks.new_format() != Format::Manalink {
        tab.ui.say(format!("The list is kept as {}.", deck.key));
        tab.ui.want(crate::tui::effect::Effect::NeedCards);
        (tab.pane.waiting.pasted, tab.pane.part) = (None, Part::Main);
    } else if tab
        .decks
        .undecided(deck)
        .any(|fix| fix.confidence < Confidence::Sure)
    {
        tab.pane.part = Part::Main;
        tab.ui
            .say("Some names are in doubt. The Manalink deck is written once they are decided.");
    } else if deck
        .review
        .violations
        .iter()
        .any(|violation| violation.kind == ViolationKind::Unmatched)
    {
        tab.pane.part = Part::Main;
        tab.ui
            .say("The game has no card for the lines marked !. e chooses one for each.");
    } else {
        tab.pane.waiting.pasted = None;
        files::save_as(tab, Format::Manalink)?;
    }
    Ok(())
}
