//! This module tells whether a file still holds the deck that some decisions were made on. It goes by the deck's cards
//! and not by its name.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

use crate::card::is_basic_land;
use crate::deck::{Deck, Entry, Zone};
use crate::text::{fingerprint, fold};

/// This holds a short fingerprint of each card's name. Basic lands are left out, since unrelated decks share them.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct CardPrints {
    cards: BTreeSet<u32>,
    commanders: BTreeSet<u32>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kinship {
    /// The decks share at least two thirds of their cards, or the first has only gained a card or two. If the first has
    /// commanders, the second still has one of them.
    Same,
    /// The decks share at least half of the smaller one's cards, so the user is asked again.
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
        // In a deck that has only been started, one or two more cards are a large share.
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
