//! Deals booster packs. The generator is a fixed one, so that a seed gives the same packs in every version.

use rand_xoshiro::SplitMix64;
use rand_xoshiro::rand_core::{Rng, SeedableRng};

use super::color::ColorGroup;
use super::{Card, Color, Rarity};

pub const COMMONS: usize = 10;
pub const UNCOMMONS: usize = 3;
pub const PACKS_IN_A_POOL: usize = 6;

/// Cards of one rarity. All are dealt before any is dealt again, as from a printer's sheet.
#[derive(Clone, Default)]
struct Sheet {
    all: Vec<usize>,
    left: Vec<usize>,
}

impl Sheet {
    fn deal(&mut self, chance: &mut SplitMix64, fits: impl Fn(usize) -> bool) -> Option<usize> {
        if !self.left.iter().any(|&card| fits(card)) {
            self.all.iter().find(|&&card| fits(card))?;
            self.left.truncate(self.all.len());
            self.left.extend(&self.all);
        }
        let fitting: Vec<usize> = (0..self.left.len())
            .filter(|&at| fits(self.left[at]))
            .collect();
        Some(
            self.left
                .swap_remove(fitting[(chance.next_u64() % fitting.len() as u64) as usize]),
        )
    }
}

pub struct Dealer {
    groups: Vec<ColorGroup>,
    commons: Sheet,
    uncommons: Sheet,
    /// Each rare is on it twice, and each mythic once.
    rares: Sheet,
    lands: Sheet,
    chance: SplitMix64,
}

impl Card {
    /// Tokens, basic lands and cards with the status `cut` are on no sheet of a rarity.
    pub fn is_in_packs(&self) -> bool {
        !self.is_token() && !self.front().has_type("basic") && !self.is_cut()
    }
}

impl Dealer {
    /// None if no card can be in a pack. A rarity that the set lacks is dealt from the commonest that it has.
    pub fn new(cards: &[&Card], seed: u64) -> Option<Self> {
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
        let sheet = |all: Vec<usize>| Sheet {
            all,
            left: Vec::new(),
        };
        let [commons, uncommons, rares] =
            sheets.map(|own| sheet(if own.is_empty() { spare.clone() } else { own }));
        Some(Self {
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

    /// The places of a pack's cards: a rare, the uncommons, the commons with each colour among them, and any basic land.
    pub fn pack(&mut self) -> Vec<usize> {
        let Self {
            groups,
            commons,
            uncommons,
            rares,
            lands,
            chance,
        } = self;
        let mut pack = Vec::new();
        let mut deal = |sheet: &mut Sheet, color: Option<Color>| {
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
        deal(rares, None);
        for _ in 0..UNCOMMONS {
            deal(uncommons, None);
        }
        for at in 0..COMMONS {
            deal(commons, Color::ALL.get(at).copied());
        }
        deal(lands, None);
        pack
    }
}

/// Short enough to be typed again.
pub fn fresh_seed() -> u64 {
    std::hash::BuildHasher::hash_one(&std::hash::RandomState::new(), ()) % 1_000_000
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
            let mut dealer = Dealer::new(&cards, seed).unwrap();
            (0..30).map(|_| dealer.pack()).collect::<Vec<_>>()
        };
        assert!(packs(1) == packs(1) && packs(1) != packs(2));
        assert_eq!(
            packs(1)
                .iter()
                .filter(|pack| cards[pack[0]].rarity == Rarity::Mythic)
                .count(),
            10
        );
        for pack in packs(1) {
            assert_eq!(
                pack[1..]
                    .iter()
                    .map(|&at| cards[at].rarity.letter())
                    .collect::<String>(),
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
            assert_eq!(
                pack.iter().collect::<std::collections::BTreeSet<_>>().len(),
                14
            );
        }
    }
}
