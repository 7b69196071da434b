//! Saves a deck in another format. A list becomes a deck of the game once its names and missing cards are settled.

use std::sync::Arc;

use super::{DeckTab, files, missing};
use crate::card::Numbering;
use crate::deck::Format;
use crate::jobs::Job;
use crate::review::{Confidence, Decisions, FixKind};
use crate::text::Outcome;
use crate::tui::pane::Part;

/// A list that is to become a deck of the game.
pub struct Converting {
    key: String,
    to: Format,
    before: Decisions,
    has_shown_missing: bool,
}

pub fn start(tab: &mut DeckTab<'_>, to: Format) -> Outcome<()> {
    let at = tab.selected()?;
    let is_the_games = |format: Format| format.dialect().labelled_ids().is_some();
    if !is_the_games(to)
        || is_the_games(tab.decks.source(at)?.format)
        || !tab.decks.rules.catalog.has_ids(Numbering::Manalink)
    {
        return write(tab, to);
    }
    let before = tab.decks.mean_for_the_game(at, to);
    tab.pane.waiting.converting =
        Some(Converting { key: tab.decks[at].key.clone(), to, before, has_shown_missing: false });
    tab.show_first_fix();
    go_on(tab)
}

fn write(tab: &DeckTab<'_>, to: Format) -> Outcome<()> {
    let deck = files::selected(tab)?;
    let rules = Arc::clone(&tab.decks.rules);
    tab.ui.start(
        format!("Save {} as {}", deck.file.stem(), to.name()),
        Job::Convert { deck, rules, to },
    );
    Ok(())
}

/// The selected deck, if it is waiting to be converted.
pub fn selected(tab: &DeckTab<'_>) -> Option<usize> {
    let waiting = tab.pane.waiting.converting.as_ref()?;
    tab.selected().ok().filter(|&at| tab.decks[at].key == waiting.key)
}

/// Converts the selected list if nothing stands in the way, and else shows what does.
pub fn go_on(tab: &mut DeckTab<'_>) -> Outcome<()> {
    let (Some(at), Some(waiting)) = (selected(tab), &mut tab.pane.waiting.converting) else {
        return Ok(());
    };
    let deck = &tab.decks[at];
    if tab
        .decks
        .undecided(deck)
        .any(|fix| fix.kind == FixKind::Card && fix.confidence < Confidence::Sure)
    {
        tab.pane.part = Part::Main;
        tab.ui.say("Some names are in doubt. The Manalink deck is written once they are decided.");
    } else if deck
        .review
        .violations
        .iter()
        .any(|violation| violation.is_of_a_missing_card() && deck.is_in_play(violation))
    {
        tab.pane.part = Part::Main;
        if !std::mem::replace(&mut waiting.has_shown_missing, true) {
            tab.ui.say("The deck is written once no card is missing. A takes the good stand-ins.");
            _ = missing::show(tab, 0);
        }
    } else {
        let to = waiting.to;
        let before = std::mem::take(&mut waiting.before);
        tab.pane.waiting.converting = None;
        write(tab, to)?;
        tab.decks.leave_the_game(at, &before);
    }
    Ok(())
}
