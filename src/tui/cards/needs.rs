//! These checks are shared by several commands of the Cards tab. Each says what is lacking if it fails.

use super::{Cards, NO_SET};
use crate::documents::Documents;
use crate::spoiler::Spoiler;
use crate::tui::command::{Readiness, require};

const NO_CARD: &str = "Move to a card first.";

pub fn a_set(_: &Cards, open: &Documents) -> Readiness {
    require(open.set.document.is_some(), NO_SET)
}

pub fn some_cards(_: &Cards, open: &Documents) -> Readiness {
    require(
        !open.set.spoiler().ok_or(NO_SET)?.cards.is_empty(),
        "The set has no cards yet. a adds one.",
    )
}

pub fn a_card(pane: &Cards, open: &Documents) -> Readiness {
    a_set(pane, open)?;
    require(pane.listed(&open.set).is_some(), NO_CARD)
}

/// Requires that some cards are marked, or that the cursor is on one.
pub fn chosen_cards(pane: &Cards, open: &Documents) -> Readiness {
    a_set(pane, open)?;
    require(!pane.chosen().is_empty(), NO_CARD)
}

pub fn two_faces(pane: &Cards, open: &Documents) -> Readiness {
    a_set(pane, open)?;
    require(
        pane.card(&open.set).is_some_and(|card| card.faces.len() > 1),
        "This card has one face.",
    )
}

pub fn of_the_set(
    open: &Documents,
    test: fn(&Spoiler) -> bool,
    otherwise: &'static str,
) -> Readiness {
    require(test(open.set.spoiler().ok_or(NO_SET)?), otherwise)
}
