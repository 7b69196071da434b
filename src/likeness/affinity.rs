//! This module measures how well each card would suit a whole deck.
//!
//! The weights were fitted to the cards that Commander players had put in their decks. `docs/performance.md` has the
//! method.

use super::Index;
use super::index::TermIndex;
use super::profile::{Sort, Traits};
use crate::card::identity::ColorSet;
use crate::card::types;

/// A card loses these points each time that its rank is 2.7 times as high.
const OBSCURITY: f32 = -1.03;
/// A card of several colours fits few decks, so its rank understates it in the decks that it fits.
const PER_COLOR: f32 = 0.66;
/// These weigh the words of a card's rules and its tags, as far as the deck has more of them than chance would give it.
const LIFT: [f32; 2] = [0.38, 0.54];
/// These weigh the words and the tags that a card shares with the commanders.
const LIKE_A_COMMANDER: [f32; 2] = [0.87, 0.26];
const IS_OF_THE_TRIBE: f32 = 4.71;
const NAMES_THE_TRIBE: f32 = 2.33;
/// A tribe counts no further once it is this share of a deck.
const WHOLE_TRIBE: f32 = 0.5;

/// A player who has cards that are high in some measure takes more such cards.
struct Taste {
    measure: fn(&Traits) -> f32,
    usual: f32,
    weight: f32,
}

const TASTES: [Taste; 3] = [
    Taste { measure: Traits::obscurity, usual: 7.0, weight: 0.18 },
    Taste { measure: |card| (card.usd.unwrap_or(0.5) + 0.2).ln(), usual: 0.5, weight: 0.36 },
    Taste { measure: |card| card.mana_value.min(8) as f32, usual: 3.2, weight: 0.21 },
];
/// A few cards say little about a taste, so a deck is counted as if it had so many usual cards too.
const USUAL_CARDS: f32 = 5.0;

/// A deck is given by the places of its cards in an index.
pub struct Company {
    pub cards: Vec<usize>,
    /// The commanders are among the cards too.
    pub leaders: Vec<usize>,
    pub colors: ColorSet,
}

/// This says of one card of the index how it stands to the deck.
#[derive(Clone, Copy, Default)]
struct Membership {
    is_held: bool,
    leads: bool,
    /// A deck of this size and these colours would have so many copies of the card by chance.
    expected: f32,
}

/// The more a deck has of something than chance would give it, the higher is its lift.
fn lift(held: f32, expected: f32) -> f32 {
    ((held + 1.0) / (expected + 1.0)).ln()
}

/// Returns each card's points for one kind of terms, which are the words of rules or the tags.
fn for_terms(terms: &TermIndex, members: &[Membership], kind: usize) -> Vec<f32> {
    let mut sums = vec![0.0; members.len()];
    for holders in terms.stretches().filter(|holders| holders.len() > 1) {
        let places = || holders.iter().map(|&at| at as usize);
        let mut held: f32 = 0.0;
        let mut expected = 0.0;
        let mut of_leaders = 0.0;
        for at in places() {
            expected += members[at].expected;
            held += f32::from(members[at].is_held);
            of_leaders += if members[at].leads { terms.scales[at] } else { 0.0 };
        }
        let weight = terms.weight(holders);
        let points = |held: f32| {
            weight
                * (LIFT[kind] * lift(held, expected) + LIKE_A_COMMANDER[kind] * weight * of_leaders)
        };
        let for_a_new_card = points(held);
        // A card of the deck is no evidence for itself.
        let for_a_held_card = points((held - 1.0).max(0.0));
        for at in places() {
            sums[at] += if members[at].is_held { for_a_held_card } else { for_a_new_card };
        }
    }
    sums.iter().zip(&terms.scales).map(|(sum, scale)| sum * scale).collect()
}

impl<K: Copy> Index<K> {
    fn members(&self, deck: &Company, spells: &[usize]) -> Vec<Membership> {
        let chance = |(_, card): &(K, Traits)| match card.rank {
            Some(rank) if card.sort != Sort::Land && card.identity.is_within(deck.colors) => {
                1.0 / (rank as f32 + 30.0)
            }
            _ => 0.0,
        };
        let scale = spells.len() as f32 / self.cards.iter().map(chance).sum::<f32>().max(1e-6);
        let by_chance =
            |card| Membership { expected: chance(card) * scale, ..Membership::default() };
        let mut members: Vec<Membership> = self.cards.iter().map(by_chance).collect();
        spells.iter().for_each(|&at| members[at].is_held = true);
        deck.leaders.iter().for_each(|&at| members[at].leads = true);
        members
    }

    /// Returns for each subtype the share of the deck, beyond what is usual, that has it or names it.
    fn tribe_shares(&self, members: &[Membership], spells: usize) -> Vec<f32> {
        let mut excess = vec![0.0; types::subtypes().count()];
        for ((_, card), member) in self.cards.iter().zip(members) {
            let only_named =
                card.named.places().filter(|named| card.subtypes.places().all(|own| own != *named));
            for subtype in card.subtypes.places().chain(only_named) {
                excess[subtype] += f32::from(member.is_held) - member.expected;
            }
        }
        excess
            .iter()
            .map(|excess| (excess / spells.max(10) as f32).clamp(0.0, WHOLE_TRIBE))
            .collect()
    }

    /// Returns points for each card of the index. The higher they are, the likelier a player is to have it in the deck.
    pub fn affinities(&self, deck: &Company) -> Vec<f32> {
        let spells =
            Vec::from_iter(deck.cards.iter().copied().filter(|&at| !self.cards[at].1.is_land()));
        let members = self.members(deck, &spells);
        let [words, tags] = [0, 1].map(|kind| for_terms(&self.terms[kind], &members, kind));
        let shares = self.tribe_shares(&members, spells.len());
        let leanings = TASTES.each_ref().map(|taste| {
            let excess: f32 =
                spells.iter().map(|&at| (taste.measure)(&self.cards[at].1) - taste.usual).sum();
            taste.weight * excess / (spells.len() as f32 + USUAL_CARDS)
        });
        let points = |(at, (_, card)): (usize, &(K, Traits))| {
            let share = |subtype: usize| shares[subtype];
            let by_taste =
                TASTES.iter().zip(leanings).map(|(taste, leaning)| leaning * (taste.measure)(card));
            OBSCURITY * card.obscurity()
                + PER_COLOR * card.identity.len() as f32
                + words[at]
                + tags[at]
                + IS_OF_THE_TRIBE * card.subtypes.places().map(share).fold(0.0, f32::max)
                + NAMES_THE_TRIBE * card.named.places().map(share).fold(0.0, f32::max)
                + by_taste.sum::<f32>()
        };
        self.cards.iter().enumerate().map(points).collect()
    }
}
