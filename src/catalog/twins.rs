//! This module finds the card of a catalog that differs from a designer's only in its name.

use rustc_hash::FxHashMap;

use super::{CardKey, Catalog, Detail, Known};
use crate::card::Card;
use crate::parallel;
use crate::text::fingerprint;

/// Two cards with the same mark differ in no more than their names.
fn mark_of(card: &Card) -> u64 {
    let front = card.front();
    fingerprint(format!("{} {:?} {}", front.cost, front.size, card.function()).as_bytes())
}

impl Catalog {
    /// Returns the first card with each mark, or none if most cards lack their rules.
    fn marks(&self) -> &FxHashMap<u64, CardKey> {
        self.worked_out(&self.marks, "marks", || {
            let with_rules =
                self.iter().filter(|(_, known)| !known.card.front().rules.is_empty()).count();
            let is_real = |(_, known): &(CardKey, &Known)| {
                known.detail > Detail::NameOnly && known.detail != Detail::Token
            };
            let real = Vec::from_iter(
                self.iter().filter(is_real).filter(|_| with_rules * 4 > self.len() * 3),
            );
            parallel::map(real, |(key, known)| (mark_of(&known.card), key))
                .into_iter()
                .rev()
                .collect()
        })
    }

    /// A game's catalog may have types and costs, and no rules.
    pub fn has_rules(&self) -> bool {
        !self.marks().is_empty()
    }

    pub fn twin_of(&self, card: &Card) -> Option<CardKey> {
        self.marks().get(&mark_of(card)).copied()
    }
}
