//! The index lists the cards that have each term, so that all cards can be measured against one at once.

use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

use super::Grade;
use super::measure::Overlap;
use super::profile::{Phrase, Profile, Traits};

/// This caps a term's weight. A term on two or three cards says no more than one on ten, and may be a misprint.
const RAREST: f32 = 7.0;

/// Each card is stored with a key that the caller chooses.
#[derive(Debug, Serialize, Deserialize)]
pub struct Index<K> {
    pub(super) cards: Vec<(K, Traits)>,
    /// The first index is of words, and the second of tags.
    pub(super) terms: [TermIndex; 2],
}

#[derive(Debug, Default, Serialize, Deserialize)]
pub(super) struct TermIndex {
    /// The terms are in order, and each comes with the end of its stretch of `holders`.
    terms: Vec<(u64, u32)>,
    /// Each stretch has the places of the cards that have one term.
    holders: Vec<u32>,
    /// Each card's scale makes the squares of its terms' weights add up to one.
    pub(super) scales: Vec<f32>,
}

/// This says how like a card is to the one that was asked about.
#[derive(Clone, Copy, Debug)]
pub struct Near {
    place: u32,
    pub points: f32,
    /// This is true if the two cards have more in common than cost and type.
    pub is_akin: bool,
    /// This is the larger of the overlaps in words and in tags.
    text: f32,
}

impl Near {
    /// Puts the nearest first, and keeps equals in the order of the index.
    pub fn order(&self, other: &Self) -> std::cmp::Ordering {
        other.points.total_cmp(&self.points).then(self.place.cmp(&other.place))
    }
}

fn scale_of(squares: f32) -> f32 {
    if squares > 0.0 { squares.sqrt().recip() } else { 0.0 }
}

impl TermIndex {
    /// A rare term says more about what a card does. One that no card has can match nothing.
    pub(super) fn weight(&self, holders: &[u32]) -> f32 {
        if holders.is_empty() {
            0.0
        } else {
            (self.scales.len() as f32 / holders.len() as f32).ln_1p().min(RAREST)
        }
    }

    fn squared_weight(&self, term: &u64) -> f32 {
        self.weight(self.holders_of(*term)).powi(2)
    }

    fn stretch(&self, at: usize) -> &[u32] {
        let start = at.checked_sub(1).map_or(0, |before| self.terms[before].1);
        &self.holders[start as usize..self.terms[at].1 as usize]
    }

    fn holders_of(&self, term: u64) -> &[u32] {
        self.terms.binary_search_by_key(&term, |(own, _)| *own).map_or(&[], |at| self.stretch(at))
    }

    /// Returns the holders of each term.
    pub(super) fn stretches(&self) -> impl Iterator<Item = &[u32]> {
        (0..self.terms.len()).map(|at| self.stretch(at))
    }

    fn scale(&self, terms: &[u64]) -> f32 {
        scale_of(terms.iter().map(|term| self.squared_weight(term)).sum())
    }

    fn of(holders: FxHashMap<u64, Vec<u32>>, cards: usize) -> Self {
        let mut index = Self { scales: vec![0.0; cards], ..Self::default() };
        let mut squares = index.scales.clone();
        let mut by_term = Vec::from_iter(holders);
        by_term.sort_unstable_by_key(|(term, _)| *term);
        for (term, holders) in by_term {
            let square = index.weight(&holders).powi(2);
            holders.iter().for_each(|&at| squares[at as usize] += square);
            index.holders.extend(holders);
            index.terms.push((term, index.holders.len() as u32));
        }
        index.scales = squares.into_iter().map(scale_of).collect();
        index
    }

    /// Returns how much these terms overlap with those of each card.
    fn overlaps(&self, terms: &[u64]) -> Vec<f32> {
        let mut sums = vec![0.0; self.scales.len()];
        let scale = self.scale(terms);
        for term in terms {
            let square = self.squared_weight(term) * scale;
            for &at in self.holders_of(*term) {
                sums[at as usize] += square;
            }
        }
        sums.iter_mut().zip(&self.scales).for_each(|(sum, scale)| *sum *= scale);
        sums
    }

    fn overlap(&self, own: &[u64], other: &[u64]) -> f32 {
        let shared = own.iter().filter(|term| other.binary_search(term).is_ok());
        shared.map(|term| self.squared_weight(term)).sum::<f32>()
            * self.scale(own)
            * self.scale(other)
    }
}

impl<K: Copy> Index<K> {
    pub fn of(profiles: impl Iterator<Item = (K, Profile)>) -> Self {
        let mut cards = Vec::new();
        let mut all = <[FxHashMap<u64, Vec<u32>>; 2]>::default();
        for (place, (key, profile)) in (0..).zip(profiles) {
            for (terms, own) in all.iter_mut().zip(profile.terms) {
                own.into_iter().for_each(|term| terms.entry(term).or_default().push(place));
            }
            cards.push((key, profile.traits));
        }
        Self { terms: all.map(|holders| TermIndex::of(holders, cards.len())), cards }
    }

    /// Returns every card's likeness to this one, unsorted.
    pub fn near(&self, card: &Profile) -> impl Iterator<Item = Near> {
        let [words, tags] = [0, 1].map(|kind| self.terms[kind].overlaps(&card.terms[kind]));
        (0..).zip(&self.cards).map(move |(place, (_, other))| {
            let overlap = [words[place as usize], tags[place as usize]];
            Near {
                place,
                points: card.traits.likeness(other, overlap),
                is_akin: card.traits.is_akin(other, overlap),
                text: overlap[0].max(overlap[1]),
            }
        })
    }

    /// Returns the points that a card loses if it is a poor stand-in, as a negative number.
    pub fn for_its_grade(&self, card: &Profile, near: Near) -> f32 {
        let other = &self.card(near).1;
        let is_poor = Grade::of(&card.traits, other, near.text) == Grade::Poor;
        if is_poor { card.traits.as_a_poor_stand_in(other) } else { 0.0 }
    }

    /// Returns the cards that have something in common with this one, with the nearest first.
    pub fn akin(&self, card: &Profile) -> impl Iterator<Item = K> + use<'_, K> {
        let mut akin: Vec<Near> = self.near(card).filter(|near| near.is_akin).collect();
        akin.sort_unstable_by(Near::order);
        akin.into_iter().map(|near| self.card(near).0)
    }

    /// Returns the cards whose text is most like a sentence, in no order.
    pub fn nearest_in_words(&self, phrase: &Phrase, count: usize) -> impl Iterator<Item = K> {
        let mut all: Vec<_> = self.terms[0]
            .overlaps(&phrase.0)
            .into_iter()
            .zip(&self.cards)
            .filter(|(overlap, _)| *overlap > 0.0)
            .collect();
        if all.len() > count {
            all.select_nth_unstable_by(count, |(one, _), (other, _)| other.total_cmp(one));
        }
        all.into_iter().take(count).map(|(_, (key, _))| *key)
    }

    /// Returns how alike two phrases are, from 0 to 1.
    pub fn in_words(&self, one: &Phrase, other: &Phrase) -> f32 {
        self.terms[0].overlap(&one.0, &other.0)
    }

    pub fn card(&self, near: Near) -> &(K, Traits) {
        &self.cards[near.place as usize]
    }

    /// Returns the cards in the order in which they were given.
    pub fn cards(&self) -> &[(K, Traits)] {
        &self.cards
    }

    pub(super) fn overlap(&self, own: &Profile, other: &Profile) -> Overlap {
        [0, 1].map(|kind| self.terms[kind].overlap(&own.terms[kind], &other.terms[kind]))
    }
}
