//! This module counts the mana curve, colours and rarities of some cards.

use std::collections::BTreeMap;

use crate::card::color::ColorGroup;
use crate::card::{Card, Rarity};

/// These label a curve's steps by mana value. The last step also holds all higher values.
pub const STEPS: [&str; 8] = ["0", "1", "2", "3", "4", "5", "6", "7+"];

/// Returns a card's step on a curve. A land has none.
pub fn step_of(card: &Card) -> Option<usize> {
    (ColorGroup::of(card) != ColorGroup::Land)
        .then(|| (card.mana_value() as usize).min(STEPS.len() - 1))
}

#[derive(Debug, Default)]
pub struct Statistics {
    pub curve: [usize; STEPS.len()],
    pub colors: BTreeMap<ColorGroup, usize>,
    pub rarities: BTreeMap<Rarity, usize>,
}

impl Statistics {
    /// Counts cards, each given with its number of copies.
    pub fn of<'a>(cards: impl IntoIterator<Item = (&'a Card, usize)>) -> Self {
        let mut totals = Self::default();
        for (card, copies) in cards {
            if let Some(step) = step_of(card) {
                totals.curve[step] += copies;
            }
            *totals.colors.entry(ColorGroup::of(card)).or_default() += copies;
            *totals.rarities.entry(card.rarity).or_default() += copies;
        }
        totals
    }

    pub fn curve_rows(&self) -> impl Iterator<Item = (String, usize)> {
        STEPS.map(str::to_owned).into_iter().zip(self.curve)
    }
}
