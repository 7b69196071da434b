//! Whether a file still holds the deck that some decisions were made on. A deck is known by its cards, not by its name.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

use super::is_basic_land;
use crate::deck::{Deck, Entry, Zone};
use crate::text::{fingerprint, fold};

/// A short fingerprint of each card's name. Basic lands are left out, since unrelated decks share them.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct CardPrints {
    cards: BTreeSet<u32>,
    commanders: BTreeSet<u32>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kinship {
    /// Each has at least two thirds of its cards in the other, and they have no different commanders.
    Same,
    /// They share at least half of the smaller one, so the user is asked again.
    Doubtful,
    Unrelated,
}

impl CardPrints {
    pub fn of(deck: &Deck) -> Self {
        let spells = || deck.entries.iter().filter(|entry| !is_basic_land(&entry.name));
        let print = |entry: &Entry| fingerprint(fold(&entry.shown_name()).as_bytes()) as u32;
        Self {
            cards: spells().map(print).collect(),
            commanders: spells().filter(|entry| entry.zone == Zone::Commander).map(print).collect(),
        }
    }

    pub fn shared_with(&self, other: &Self) -> usize {
        self.cards.intersection(&other.cards).count()
    }

    pub fn kinship(&self, other: &Self) -> Kinship {
        let shared = self.shared_with(other);
        let keeps_a_commander =
            self.commanders.is_empty() || !self.commanders.is_disjoint(&other.cards);
        let shares_most = shared * 3 >= self.cards.len().max(other.cards.len()) * 2;
        // To a deck that has only been started, a card or two more are a large share.
        let has_grown_a_little =
            shared > 0 && shared == self.cards.len() && other.cards.len() <= shared + 2;
        if keeps_a_commander && (shares_most || has_grown_a_little) {
            Kinship::Same
        } else if shared * 2 >= self.cards.len().min(other.cards.len()) {
            Kinship::Doubtful
        } else {
            Kinship::Unrelated
        }
    }
}
