//! Runs a query over a catalog, quickly enough to follow each key.

use std::borrow::Cow;

use rayon::prelude::*;

use super::{CardKey, Catalog, Detail, Known, Legality};
use crate::card::identity::ColorSet;
use crate::card::query::{Palette, Query, Standing, Unlisted, Wording};
use crate::card::{Card, Numbering};
use crate::text::fold;

/// Cards are searched this many at a time, so that a search that has enough can stop.
const BATCH: usize = 4096;

/// What would be too slow to work out for every card at each key.
#[derive(Debug)]
pub struct Indexed {
    key: CardKey,
    folded_names: String,
    type_lines: String,
    rules: String,
    nameless_rules: String,
    colors: ColorSet,
    identity: ColorSet,
}

impl Indexed {
    fn new(key: CardKey, card: &Card) -> Self {
        Self {
            key,
            folded_names: Unlisted.folded_names(card).into_owned(),
            type_lines: Wording::Type.of(card),
            rules: Wording::Rules.of(card),
            nameless_rules: Wording::NamelessRules.of(card),
            colors: Palette::Colors.of(card),
            identity: Palette::Identity.of(card),
        }
    }
}

struct Listed<'a>(&'a Catalog, &'a Indexed);

impl Standing for Listed<'_> {
    fn folded_names(&self, _: &Card) -> Cow<'_, str> {
        self.1.folded_names.as_str().into()
    }

    fn text(&self, card: &Card, wording: Wording) -> Cow<'_, str> {
        match wording {
            Wording::Type => self.1.type_lines.as_str().into(),
            Wording::Rules => self.1.rules.as_str().into(),
            Wording::NamelessRules => self.1.nameless_rules.as_str().into(),
            _ => wording.of(card).into(),
        }
    }

    fn colors(&self, _: &Card, palette: Palette) -> ColorSet {
        match palette {
            Palette::Colors => self.1.colors,
            Palette::Identity => self.1.identity,
        }
    }

    fn is_legal_in(&self, format: &str) -> bool {
        let at = self.0.formats.iter().position(|have| have == format);
        at.is_some_and(|at| self.0.legality(self.1.key, at) >= Legality::Restricted)
    }

    fn is_coded(&self) -> bool {
        self.0[self.1.key].is_coded()
    }
}

impl Known {
    /// Whether Manalink can play it.
    pub fn is_coded(&self) -> bool {
        self.identity(Numbering::Manalink, None)
            .is_some_and(|identity| !identity.uncoded && !identity.token)
    }
}

fn has_in_order(name: &str, letters: &str) -> bool {
    let mut rest = name.bytes();
    letters.bytes().all(|letter| rest.any(|own| own == letter))
}

impl Catalog {
    /// In the order of the names.
    fn index(&self) -> &[Indexed] {
        self.alphabet.get_or_init(|| {
            // Sorted first, so that the texts lie in memory in the order in which a search reads them.
            let mut cards: Vec<(CardKey, &Known)> = self.iter().collect();
            cards.sort_by_cached_key(|(_, known)| Unlisted.folded_names(&known.card));
            cards
                .into_iter()
                .map(|(key, known)| Indexed::new(key, &known.card))
                .collect()
        })
    }

    /// Builds now what the first search would have to wait for.
    pub fn prepare_searches(&self) {
        self.index();
        self.near();
    }

    /// The cards that match, without tokens unless it seeks those, in the order of their names.
    pub fn search(&self, query: &Query) -> impl Iterator<Item = CardKey> {
        let seeks_tokens = query.seeks_tokens();
        let matches = move |card: &&Indexed| {
            query.matches(&self[card.key].card, &Listed(self, card))
                && (seeks_tokens || self[card.key].detail != Detail::Token)
        };
        self.index().chunks(BATCH).flat_map(move |batch| {
            batch
                .par_iter()
                .filter(matches)
                .map(|card| card.key)
                .collect::<Vec<CardKey>>()
        })
    }

    /// The cards whose names start with some text, then those that hold it, then those with each word's letters in order.
    pub fn named_like(&self, typed: &str) -> impl Iterator<Item = CardKey> {
        let (whole, words): (String, Vec<String>) =
            (fold(typed), typed.split_whitespace().map(fold).collect());
        let mut ranks: [Vec<CardKey>; 3] = Default::default();
        for Indexed {
            key,
            folded_names: name,
            ..
        } in self.index()
        {
            if words.iter().all(|word| has_in_order(name, word)) {
                ranks[name.find(&whole).map_or(2, |at| at.min(1))].push(*key);
            }
        }
        ranks.into_iter().flatten()
    }
}
