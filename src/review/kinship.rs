//! Whether a file still holds the deck that some decisions were made on. A deck is known by its cards, not by its name.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

use super::is_basic_land;
use crate::deck::Deck;
use crate::text::{fingerprint, fold};

/// A short fingerprint of each card's name. Basic lands are left out, since unrelated decks share them.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct CardPrints(BTreeSet<u32>);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kinship {
    /// Each has at least half of its cards in the other.
    Same,
    /// One may have grown out of the other, so the user is asked again.
    Doubtful,
    Unrelated,
}

impl CardPrints {
    pub fn of(deck: &Deck) -> Self {
        let names = deck.entries.iter().map(|entry| entry.shown_name());
        let print = |name: &str| fingerprint(fold(name).as_bytes()) as u32;
        Self(
            names
                .filter(|name| !is_basic_land(name))
                .map(|name| print(&name))
                .collect(),
        )
    }

    pub fn shared_with(&self, other: &Self) -> usize {
        self.0.intersection(&other.0).count()
    }

    pub fn kinship(&self, other: &Self) -> Kinship {
        let sizes = [self.0.len(), other.0.len()];
        match sizes.map(|size| self.shared_with(other) * 2 >= size) {
            [true, true] => Kinship::Same,
            [false, false] => Kinship::Unrelated,
            _ => Kinship::Doubtful,
        }
    }
}
