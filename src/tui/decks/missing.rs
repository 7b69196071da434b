//! Opens the table of missing cards, and carries out what is chosen there.

use std::sync::Arc;

use super::{DeckTab, choices, converting, deciding};
use crate::card::Numbering;
use crate::documents::decks::missing::Settlement;
use crate::text::{Diagnostic, Outcome};
use crate::tui::answer::DeckAnswer;
use crate::tui::dialog::missing::MissingTable;

/// `row` is where the cursor starts.
pub fn show(tab: &DeckTab<'_>, row: usize) -> Outcome<()> {
    let rows = tab.decks.missing(converting::selected(tab));
    if rows.is_empty() {
        return Err(Diagnostic::note("No deck has a card that the game lacks."));
    }
    tab.ui.open(MissingTable::new(rows, row, Arc::clone(&tab.decks.rules)));
    Ok(())
}

pub fn ask_for_stand_in(tab: &DeckTab<'_>, card: String, row: usize) {
    let title = format!("Stand-in for {card} in every deck");
    let answer = move |name| DeckAnswer::Settle {
        card: Some(card.clone()),
        how: Settlement::Chosen(name),
        row,
    };
    tab.ui.open(choices::card_picker(
        title,
        tab.decks,
        Some(Numbering::Manalink),
        Vec::new(),
        answer,
    ));
}

pub fn settle(
    tab: &mut DeckTab<'_>,
    card: Option<&str>,
    how: &Settlement,
    row: usize,
) -> Outcome<()> {
    tab.ui.say(tab.decks.settle(converting::selected(tab), card, how, &tab.ui.workspace.home)?);
    if show(tab, row).is_err() {
        tab.ui.say(format!("No card is missing now. {}", deciding::standing(tab.decks.tally())));
    }
    converting::go_on(tab)
}
