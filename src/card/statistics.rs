//! The mana curve, colours and rarities of some cards.

use std::collections::BTreeMap;

use super::color::ColorGroup;
use super::{Card, Rarity};

#[derive(Debug, Default)]
pub struct Statistics {
    /// Cards other than lands, by mana value. The last place holds everything dearer too.
    pub curve: [usize; 8],
    pub colors: BTreeMap<ColorGroup, usize>,
    pub rarities: BTreeMap<Rarity, usize>,
}

impl Statistics {
    /// Counts cards, each given with its number of copies.
    pub fn of<'a>(cards: impl IntoIterator<Item = (&'a Card, usize)>) -> Self {
        let mut totals = Self::default();
        for (card, copies) in cards {
            let group = ColorGroup::of(card);
            if group != ColorGroup::Land {
                totals.curve[(card.mana_value() as usize).min(totals.curve.len() - 1)] += copies;
            }
            *totals.colors.entry(group).or_default() += copies;
            *totals.rarities.entry(card.rarity).or_default() += copies;
        }
        totals
    }

    /// The curve's labels with their counts: `0` to `7+`.
    pub fn curve_rows(&self) -> impl Iterator<Item = (String, usize)> + '_ {
        let label = |value: usize| {
            if value + 1 == self.curve.len() {
                format!("{value}+")
            } else {
                value.to_string()
            }
        };
        self.curve
            .iter()
            .enumerate()
            .map(move |(value, &count)| (label(value), count))
    }
}
