//! These checks test what several commands of the Decks tab need, and say what is lacking.

use super::{Decks, NO_DECK, NO_LINE};
use crate::documents::Documents;
use crate::tui::command::{Readiness, require};

pub fn a_deck(pane: &Decks, _: &Documents) -> Readiness {
    require(pane.list.selected().is_some(), NO_DECK)
}

/// Requires that the folder has decks, or that the scan may still find some.
pub fn any_decks(_: &Decks, open: &Documents) -> Readiness {
    require(open.decks.scan.is_running || !open.decks.is_empty(), NO_DECK)
}

pub fn a_readable_deck(pane: &Decks, open: &Documents) -> Readiness {
    let at = pane.list.selected().ok_or(NO_DECK)?;
    require(
        open.decks[at].file.deck.is_ok(),
        "This file cannot be read as a deck. E opens it in your editor.",
    )
}

pub fn a_line(pane: &Decks, open: &Documents) -> Readiness {
    a_readable_deck(pane, open)?;
    require(pane.target(&open.decks).is_some(), NO_LINE)
}

pub fn a_catalog(_: &Decks, open: &Documents) -> Readiness {
    require(
        !open.decks.rules.catalog.is_empty(),
        "Cards are picked from a catalog. Type :download for every real card, or :catalog to choose a file.",
    )
}

/// The words and formats of Manalink are only for those who have its catalog.
pub fn has_a_game(_: &Decks, open: &Documents) -> bool {
    open.decks.has_a_game()
}
