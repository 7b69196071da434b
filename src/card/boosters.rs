//! This module deals booster packs. Its generator is fixed, so that a seed gives the same packs in every version.

use std::fmt;

use rand_xoshiro::SplitMix64;
use rand_xoshiro::rand_core::{Rng, SeedableRng};

use super::color::ColorGroup;
use super::{Card, Color, Rarity};
use crate::text::fold;

pub const PLAY_BOOSTER: &str = "play-booster";
pub const PACKS_IN_A_POOL: usize = 6;
pub const CUBE_PACK: usize = 15;

/// These say how many of 20 wildcards are commons, how many are uncommons, and how many are rares or mythics.
pub const WILDCARD_ODDS: [u64; 3] = [12, 5, 3];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Pack {
    pub rares: usize,
    pub uncommons: usize,
    pub commons: usize,
    pub wildcards: usize,
    pub lands: usize,
}

impl Default for Pack {
    fn default() -> Self {
        Self { rares: 1, uncommons: 3, commons: 10, wildcards: 0, lands: 1 }
    }
}

impl Pack {
    const PLAY: Self = Self { rares: 1, uncommons: 3, commons: 7, wildcards: 2, lands: 1 };
    const SHEETS: [&str; 5] = ["rare", "uncommon", "common", "wildcard", "land"];
    const MOST_CARDS: usize = 100;

    /// Reads `play-booster`, or a list such as `1 rare, 3 uncommons, 10 commons`.
    pub fn parse(text: &str) -> Option<Self> {
        if fold(text) == fold(PLAY_BOOSTER) {
            return Some(Self::PLAY);
        }
        let mut counts = [0; 5];
        for part in text.to_lowercase().split([',', '+']) {
            let (count, sheet) = part.trim().split_once(' ')?;
            let at =
                Self::SHEETS.iter().position(|own| *own == sheet.trim().trim_end_matches('s'))?;
            counts[at] += usize::from(count.trim_end_matches('x').parse::<u8>().ok()?);
        }
        let [rares, uncommons, commons, wildcards, lands] = counts;
        (lands + 1..=Self::MOST_CARDS).contains(&counts.iter().sum()).then_some(Self {
            rares,
            uncommons,
            commons,
            wildcards,
            lands,
        })
    }
}

impl fmt::Display for Pack {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let counts = [self.rares, self.uncommons, self.commons, self.wildcards, self.lands];
        let parts = counts.iter().zip(Self::SHEETS).filter(|(count, _)| **count > 0);
        out.write_str(
            &parts.map(|(count, sheet)| format!("{count} {sheet}")).collect::<Vec<_>>().join(", "),
        )
    }
}

/// A sheet holds the cards of one rarity. All are dealt before any is dealt again, as from a printer's sheet.
#[derive(Clone, Default)]
struct RaritySheet {
    all: Vec<usize>,
    left: Vec<usize>,
}

impl RaritySheet {
    fn deal(&mut self, chance: &mut SplitMix64, fits: impl Fn(usize) -> bool) -> Option<usize> {
        if !self.left.iter().any(|&card| fits(card)) {
            self.all.iter().find(|&&card| fits(card))?;
            self.left.truncate(self.all.len());
            self.left.extend(&self.all);
        }
        let fitting: Vec<usize> = (0..self.left.len()).filter(|&at| fits(self.left[at])).collect();
        Some(self.left.swap_remove(fitting[(chance.next_u64() % fitting.len() as u64) as usize]))
    }
}

pub struct Dealer {
    pack: Pack,
    groups: Vec<ColorGroup>,
    commons: RaritySheet,
    uncommons: RaritySheet,
    /// Each rare is on this sheet twice, and each mythic is on it once.
    rares: RaritySheet,
    lands: RaritySheet,
    chance: SplitMix64,
}

impl Card {
    /// Says whether the card is on a rarity's sheet. Tokens, basic lands and cards with the status `cut` are not.
    pub fn is_in_packs(&self) -> bool {
        !self.is_token() && !self.front().has_type("basic") && !self.is_cut()
    }
}

impl Dealer {
    /// Returns None if no card can be in a pack. A rarity that the set lacks is dealt from the commonest that it has.
    pub fn new(cards: &[&Card], pack: Pack, seed: u64) -> Option<Self> {
        let of = |rarities: &[Rarity]| -> Vec<usize> {
            rarities
                .iter()
                .flat_map(|rarity| {
                    (0..cards.len())
                        .filter(|&at| cards[at].is_in_packs() && cards[at].rarity == *rarity)
                })
                .collect()
        };
        let sheets = [
            of(&[Rarity::Common]),
            of(&[Rarity::Uncommon]),
            of(&[Rarity::Rare, Rarity::Rare, Rarity::Special, Rarity::Mythic]),
        ];
        let spare = sheets.iter().find(|sheet| !sheet.is_empty())?.clone();
        let sheet = |all: Vec<usize>| RaritySheet { all, left: Vec::new() };
        let [commons, uncommons, rares] =
            sheets.map(|own| sheet(if own.is_empty() { spare.clone() } else { own }));
        Some(Self {
            pack,
            groups: cards.iter().map(|card| ColorGroup::of(card)).collect(),
            lands: sheet(
                (0..cards.len())
                    .filter(|&at| cards[at].front().has_type("basic") && !cards[at].is_cut())
                    .collect(),
            ),
            commons,
            uncommons,
            rares,
            chance: SplitMix64::seed_from_u64(seed),
        })
    }

    /// Deals a pack and returns the places of its cards. The rares come first, then the uncommons, the commons, the
    /// wildcards and any basic land. The commons include each colour where they can.
    pub fn pack(&mut self) -> Vec<usize> {
        let Self { pack: wanted, groups, commons, uncommons, rares, lands, chance } = self;
        let mut pack = Vec::new();
        let draws: Vec<_> = (0..wanted.wildcards)
            .map(|_| chance.next_u64() % WILDCARD_ODDS.iter().sum::<u64>())
            .collect();
        let mut deal = |sheet: &mut RaritySheet, color: Option<Color>| {
            let is_new = |card: usize| !pack.contains(&card);
            let card = sheet
                .deal(chance, |card| {
                    is_new(card)
                        && color.is_none_or(|color| groups[card] == ColorGroup::Mono(color))
                })
                .or_else(|| sheet.deal(chance, is_new))
                .or_else(|| sheet.deal(chance, |_| true));
            pack.extend(card);
        };
        (0..wanted.rares).for_each(|_| deal(rares, None));
        (0..wanted.uncommons).for_each(|_| deal(uncommons, None));
        let has_all_colors = wanted.commons >= Color::ALL.len();
        (0..wanted.commons)
            .for_each(|at| deal(commons, Color::ALL.get(at).copied().filter(|_| has_all_colors)));
        for draw in draws {
            match draw.checked_sub(WILDCARD_ODDS[0]) {
                None => deal(commons, None),
                Some(rest) if rest < WILDCARD_ODDS[1] => deal(uncommons, None),
                Some(_) => deal(rares, None),
            }
        }
        (0..wanted.lands).for_each(|_| deal(lands, None));
        pack
    }
}

/// Returns a random seed that is short enough to be typed again.
pub fn fresh_seed() -> u64 {
    std::hash::BuildHasher::hash_one(&std::hash::RandomState::new(), ()) % 1_000_000
}

/// Shuffles a cube that has so many copies of each card, and deals packs of their places. Returns None if it runs out.
pub fn cube_packs(copies: &[usize], packs: usize, seed: u64) -> Option<Vec<Vec<usize>>> {
    let mut chance = SplitMix64::seed_from_u64(seed);
    let mut left = copies.to_vec();
    let mut deal = |_| {
        let mut place = chance.next_u64().checked_rem(left.iter().sum::<usize>() as u64)? as usize;
        let card = left
            .iter()
            .position(|&copies| place.checked_sub(copies).map(|rest| place = rest).is_none())?;
        left[card] -= 1;
        Some(card)
    };
    (0..packs).map(|_| (0..CUBE_PACK).map(&mut deal).collect()).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::spoiler::Spoiler;

    #[test]
    fn packs_have_the_usual_rarities_all_colours_and_no_twins() {
        let card = |at: usize| {
            format!(
                "Card Name: {at}\nCost: {}\nRarity: {}\n\n",
                &"WUBRG"[at % 5..][..1],
                &"CCCCUURM"[at % 8..][..1]
            )
        };
        let set = Spoiler::parse(
            &format!(
                "Format: 2\n\n{}Card Name: T\nType: Token\n",
                (0..80).map(card).collect::<String>()
            ),
            &Default::default(),
        );
        let cards: Vec<&Card> = set.each_card().collect();
        let packs = |seed| {
            let mut dealer = Dealer::new(&cards, Pack::default(), seed).unwrap();
            (0..30).map(|_| dealer.pack()).collect::<Vec<_>>()
        };
        assert!(packs(1) == packs(1) && packs(1) != packs(2));
        assert_eq!(
            packs(1).iter().filter(|pack| cards[pack[0]].rarity == Rarity::Mythic).count(),
            10
        );
        for pack in packs(1) {
            assert_eq!(
                pack[1..].iter().map(|&at| cards[at].rarity.letter()).collect::<String>(),
                "UUUCCCCCCCCCC"
            );
            assert_eq!(
                pack[4..]
                    .iter()
                    .flat_map(|&at| cards[at].colors().iter())
                    .collect::<crate::card::Colors>()
                    .len(),
                5
            );
            assert_eq!(pack.iter().collect::<std::collections::BTreeSet<_>>().len(), 14);
        }
    }
}
