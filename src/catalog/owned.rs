//! This module matches the rows of a collection to a catalog's cards.

use std::cell::OnceCell;
use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::{CardKey, Catalog, Detail};
use crate::card::Printing;
use crate::text::pattern;

/// Turns a shop's `Fabled Passage (0244) (Extended Art) - Foil` into `Fabled Passage`.
fn without_a_shops_words(name: &str) -> &str {
    let words = pattern!(r"(?: *(?:\([^()]*\)|\[[^\[\]]*\]| - [^()]*))+$").find(name);
    words.map_or(name, |words| &name[..words.start()])
}

impl Catalog {
    /// Only these cards have to be read to tell which card a printing is of. A large collection names every card.
    fn with_namesakes(&self) -> FxHashSet<CardKey> {
        self.derived("namesakes", || {
            self.read_all();
            self.iter()
                .filter(|(_, known)| !known.namesakes.is_empty())
                .map(|(key, _)| key)
                .collect()
        })
    }

    /// Returns None for an unknown name, and for an art card or a token that only shares a card's name.
    fn owned_card(
        &self,
        name: &str,
        printing: Option<&Printing>,
        has_namesakes: impl Fn(CardKey) -> bool,
    ) -> Option<CardKey> {
        let is_an_art_card = pattern!(r"(?i-u)\bart (?:card|series)\b").is_match(name);
        let key = self.find_or_front(name).or_else(|| {
            self.find_or_front(without_a_shops_words(name)).filter(|_| !is_an_art_card)
        })?;
        let has_one_name_twice = name.split_once(" // ").is_some_and(|(front, back)| front == back);
        let may_be_a_token = printing.is_some() && has_namesakes(key);
        if !may_be_a_token && !has_one_name_twice {
            return Some(key);
        }
        let known = &self[key];
        // An art card has the name on both sides, and so has a reversible printing of the card itself.
        let is_reversible = || {
            let mut reversible = known.namesakes.iter().flat_map(|namesake| &namesake.printings);
            known.detail == Detail::Reversible
                || reversible.any(|own| printing.is_none_or(|wanted| own.is_of_set(wanted)))
        };
        let is_its_token = known.printed_as(printing).is_token() && !known.card.is_token();
        (!is_its_token && (!has_one_name_twice || is_reversible())).then_some(key)
    }

    /// Takes note of the user's collection, in any printings. Returns the names that are no card here.
    pub fn own<'a>(
        &mut self,
        rows: impl Iterator<Item = (&'a str, Option<&'a Printing>, u32)>,
    ) -> Vec<&'a str> {
        let mut owned = FxHashMap::<CardKey, u32>::default();
        let mut unknown = Vec::new();
        let with_namesakes = OnceCell::new();
        let has_namesakes =
            |key: CardKey| with_namesakes.get_or_init(|| self.with_namesakes()).contains(&key);
        for (name, printing, copies) in rows.filter(|(.., copies)| *copies > 0) {
            match self.owned_card(name, printing, has_namesakes) {
                Some(key) => {
                    let sum = owned.entry(key).or_default();
                    *sum = sum.saturating_add(copies);
                }
                None => unknown.push(name),
            }
        }
        let named =
            owned.into_iter().map(|(key, copies)| (self.names[key.0 as usize].clone(), copies));
        self.vocabulary.owned = Some(Arc::new(named.collect()));
        unknown
    }
}
