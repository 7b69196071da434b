//! This module answers `like:` searches, both in a catalog and in a designer's set.

use std::sync::{Mutex, OnceLock, PoisonError};

use rustc_hash::FxHashMap;

use super::{CardKey, Catalog, Detail, Known};
use crate::card::Card;
use crate::card::query::{Query, Ranks, Vocabulary};
use crate::likeness::jobs::Jobs;
use crate::likeness::{Index, Profile};
use crate::text::wording::{quoted, some_of};
use crate::text::{Diagnostic, Outcome, fold};

/// This cache includes the last answer, because each further letter of a search asks for it again.
#[derive(Debug, Default)]
pub struct Likeness {
    index: OnceLock<Index<CardKey>>,
    jobs: Mutex<FxHashMap<CardKey, Jobs>>,
    last: Mutex<Option<(Card, Ranks)>>,
}

impl Known {
    /// Returns None if only the card's name is known, or if no deck plays it.
    pub fn profile(&self) -> Option<Profile> {
        let mut profile = (self.detail >= Detail::GameTable)
            .then(|| Profile::of(&self.card, &self.facts.tags))??;
        profile.traits.rank = self.facts.edhrec_rank;
        profile.traits.usd = self.price(None, false);
        Some(profile)
    }

    /// Sorting by this puts the most played cards first.
    pub fn rank(&self) -> u32 {
        self.facts.edhrec_rank.unwrap_or(u32::MAX)
    }
}

fn ranks<'a>(names: impl Iterator<Item = &'a String>, example: &Card) -> Ranks {
    Ranks::new(names.filter(|name| **name != example.name).cloned().zip(0..).collect())
}

impl Catalog {
    pub fn likeness(&self) -> &Index<CardKey> {
        let profiles = self.iter().filter_map(|(key, known)| Some((key, known.profile()?)));
        self.likeness.index.get_or_init(|| self.derived("likeness", || Index::of(profiles)))
    }

    pub fn jobs(&self, key: CardKey) -> Jobs {
        let mut known = self.likeness.jobs.lock().unwrap_or_else(PoisonError::into_inner);
        *known.entry(key).or_insert_with(|| Jobs::of(&self[key].card, &self[key].facts.tags))
    }

    /// Finds the card that `like:` names, first among `own` and then in this catalog.
    fn example<'a>(&'a self, name: &str, own: &[&'a Card]) -> Outcome<(&'a Card, Profile)> {
        let (card, profile) = match (
            own.iter().find(|card| fold(&card.name) == fold(name)),
            self.find_or_front(name),
        ) {
            (Some(card), _) => (*card, Profile::of(card, "")),
            (None, Some(key)) => (&self[key].card, self[key].profile()),
            (None, None) => {
                let misspelt = self.near().within_slips(name).into_iter().map(|(_, key)| key);
                let near: Vec<&String> = misspelt
                    .chain(self.named_like(name))
                    .take(3)
                    .map(|key| &self[key].card.name)
                    .collect();
                let hint = match near.as_slice() {
                    [] => "like: takes a whole name, in quotes if it has spaces".to_owned(),
                    _ => format!("did you mean {}?", some_of(&near, 3)),
                };
                return Err(Diagnostic::error(format!("no card here is named {}", quoted(name)))
                    .with_hint(hint));
            }
        };
        let unknown =
            || Diagnostic::error(format!("{} has no type and rules here to compare", card.name));
        Ok((card, profile.ok_or_else(unknown)?))
    }

    /// Parses a search of this catalog, in which `like:` may also name one of a designer's `own` cards.
    pub fn query(&self, text: &str, own: &[&Card]) -> Outcome<Query> {
        Query::parse_with(text, self.vocabulary(), &|name| {
            let (card, profile) = self.example(name, own)?;
            let mut last = self.likeness.last.lock().unwrap_or_else(PoisonError::into_inner);
            last.take_if(|(asked, _)| asked != card);
            let answer = || {
                (
                    card.clone(),
                    ranks(
                        self.likeness().akin(&profile).map(|key| &self.names[key.0 as usize]),
                        card,
                    ),
                )
            };
            Ok(last.get_or_insert_with(answer).1.clone())
        })
    }

    /// Parses a search of a designer's `own` cards, in which `like:` may also name a card of this catalog.
    pub fn query_of_a_set(&self, text: &str, own: &[&Card]) -> Outcome<Query> {
        Query::parse_with(text, &Vocabulary::default(), &|name| {
            let (card, profile) = self.example(name, own)?;
            let index =
                Index::of(own.iter().filter_map(|card| Some((&card.name, Profile::of(card, "")?))));
            Ok(ranks(index.akin(&profile), card))
        })
    }
}
