//! This module joins the cards of several sources into one catalog.

use rustc_hash::{FxHashMap, FxHashSet};

use super::merge::{add_namesake, merge};
use super::tags::Tags;
use super::{CardKey, Catalog, Detail, Known, Legality};
use crate::card::{Layout, Numbering, Variant};
use crate::text::{Diagnostic, Outcome, fold};

/// This is ten times the number of cards ever printed. It bounds the memory that a hostile file can take.
const MOST_CARDS: usize = 400_000;
const MOST_IDS: usize = 2_000_000;
const MOST_FORMATS: usize = 64;

#[derive(Default)]
pub struct Builder {
    catalog: Catalog,
    cards: Vec<Known>,
    by_id: super::IdIndex,
    pub tags: Tags,
    /// This counts the entries that claimed to be cards but had no name.
    pub nameless: usize,
    /// The current source has named these cards. If two of its names fold alike, they are still two cards.
    seen: FxHashSet<CardKey>,
    /// Two versions of Manalink give one id to different cards, so only the first source's ids count.
    manalink_closed: bool,
    ignored_manalink_ids: bool,
    /// This holds each card's legality by format, as far as the current source gives it.
    statuses: FxHashMap<CardKey, Vec<Option<Legality>>>,
    /// A bit is set for each format that the current source has named.
    formats_named: u64,
}

impl Builder {
    /// Ends a source. Returns how many cards it named, and whether its Manalink ids were passed over.
    pub fn end_source(&mut self) -> (usize, bool) {
        self.manalink_closed = self.catalog.has_ids(Numbering::Manalink);
        self.settle_legalities();
        (std::mem::take(&mut self.seen).len(), std::mem::take(&mut self.ignored_manalink_ids))
    }

    pub fn add(&mut self, mut known: Known) -> Outcome<CardKey> {
        if self.cards.len() >= MOST_CARDS || self.by_id.len() >= MOST_IDS {
            return Err(Diagnostic::error(
                "it holds more than 400,000 cards or 2,000,000 ids, the limits",
            ));
        }
        let aliases = name_by_front(&mut known);
        let catalog = &mut self.catalog;
        let name = known.card.name.clone();
        let key = match catalog.by_name.get(&name) {
            Some(&key) => key,
            None => {
                let next = CardKey(self.cards.len() as u32);
                let key = Some(*catalog.by_fold.entry(fold(&name)).or_insert(next))
                    .filter(|key| !self.seen.contains(key))
                    .unwrap_or(next);
                catalog.by_name.insert(name, key);
                key
            }
        };
        let same_source = !self.seen.insert(key);
        for alias in aliases {
            catalog.by_alias.entry(fold(&alias)).or_insert(key);
        }
        for name in &known.other_names {
            let owner = catalog.by_other_name.entry(fold(name)).or_insert(Some(key));
            *owner = owner.filter(|&owner| owner == key);
        }
        let mut ids = std::mem::take(&mut known.ids);
        for identity in &mut ids {
            identity.token |= known.detail == Detail::Token;
        }
        match self.cards.get_mut(key.0 as usize) {
            Some(have) => merge(have, known, same_source),
            None => {
                if known.namesakes.is_empty()
                    && matches!(known.detail, Detail::Token | Detail::Reversible)
                {
                    let mut namesakes = Vec::new();
                    add_namesake(&mut namesakes, &known);
                    known.namesakes = namesakes;
                }
                self.cards.push(known);
            }
        }
        let have = &mut self.cards[key.0 as usize].ids;
        for identity in ids {
            if identity.numbering == Numbering::Manalink && self.manalink_closed {
                self.ignored_manalink_ids = true;
            } else if let std::collections::hash_map::Entry::Vacant(free) =
                self.by_id.entry((identity.numbering, identity.id))
            {
                free.insert((key, have.len()));
                if !catalog.numberings.contains(&identity.numbering) {
                    catalog.numberings.push(identity.numbering);
                }
                if identity.numbering == Numbering::Manalink {
                    catalog.highest_manalink_id =
                        catalog.highest_manalink_id.max(Some(identity.id));
                }
                have.push(identity);
            }
        }
        Ok(key)
    }

    /// Notes where one printing may be played. A format that the source names only for other cards counts as not legal.
    pub fn set_legalities<'a>(
        &mut self,
        key: CardKey,
        statuses: impl Iterator<Item = (&'a str, Legality)>,
    ) {
        let formats = &mut self.catalog.vocabulary.formats;
        let best = self.statuses.entry(key).or_default();
        for (format, legality) in statuses {
            let at = formats.iter().position(|have| have == format).unwrap_or(formats.len());
            if at < MOST_FORMATS {
                formats.extend((at == formats.len()).then(|| format.to_owned()));
                best.resize(best.len().max(at + 1), None);
                best[at] = best[at].max(Some(legality));
                self.formats_named |= 1 << at;
            }
        }
    }

    /// Of several sources, the first that knows a card's legality in a format is believed.
    fn settle_legalities(&mut self) {
        let named = std::mem::take(&mut self.formats_named);
        for (key, best) in std::mem::take(&mut self.statuses) {
            let legalities = &mut self.cards[key.0 as usize].legalities;
            legalities.resize(self.catalog.vocabulary.formats.len(), Legality::Unknown);
            for (at, legality) in legalities.iter_mut().enumerate() {
                if named >> at & 1 == 1 && *legality == Legality::Unknown {
                    *legality = best.get(at).copied().flatten().unwrap_or(Legality::NotLegal);
                }
            }
        }
    }

    pub fn add_set_code(&mut self, old: &str, current: &str) {
        self.catalog.set_codes.entry(old.to_uppercase()).or_insert_with(|| current.to_uppercase());
    }

    /// Takes over a kept catalog's date, and the names of the tags that its cards have.
    pub fn take_over(&mut self, kept: Catalog) {
        self.catalog.vocabulary.tags.extend(kept.vocabulary.tags);
        self.catalog.updated = self.catalog.updated.take().or(kept.updated);
    }

    pub fn has_set_codes(&self) -> bool {
        !self.catalog.set_codes.is_empty()
    }

    pub fn finish(mut self) -> Catalog {
        self.fill_in_backs();
        self.cards.iter_mut().for_each(Known::take_usual_printing);
        self.tags.give_to(&mut self.cards, &mut self.catalog.vocabulary.tags);
        self.catalog.hold(self.cards);
        self.catalog.by_id = self.by_id.into();
        self.catalog
    }

    /// Fills in the backs of meld cards. Sources only name the result there, and give its text as a card of its own.
    fn fill_in_backs(&mut self) {
        let cards = &mut self.cards;
        let by_name = &self.catalog.by_name;
        for at in 0..cards.len() {
            let card = &cards[at].card;
            let blank = card
                .faces
                .get(1)
                .filter(|back| card.layout == Layout::TwoFaced && back.type_line.is_empty());
            if let Some(own) = blank.and_then(|back| by_name.get(&back.name)) {
                cards[at].card.faces[1] = cards[own.0 as usize].card.front().clone();
            }
        }
    }
}

impl Catalog {
    /// Stores the cards in the catalog, and notes which kinds of data they have.
    pub(super) fn hold(&mut self, cards: Vec<Known>) {
        let vocabulary = &mut self.vocabulary;
        vocabulary.is_of_a_catalog = true;
        vocabulary.has_manalink_ids = self.numberings.contains(&Numbering::Manalink);
        for edition in cards.iter().flat_map(|known| &known.editions) {
            if !vocabulary.sets.contains(&edition.printing.set) {
                vocabulary.sets.insert(edition.printing.set.clone());
            }
            vocabulary.has_dates |= !edition.released.is_empty();
            for mark in edition.details.iter().flat_map(|details| details.marks.split_whitespace())
            {
                if !vocabulary.marks.contains(mark) {
                    vocabulary.marks.insert(mark.to_owned());
                }
            }
            for (is_had, price) in vocabulary.has_prices.iter_mut().zip(edition.prices) {
                *is_had |= price.is_some();
            }
        }
        vocabulary.has_game_changers =
            cards.iter().any(|known| known.facts.is_game_changer.is_some());
        vocabulary.has_ranks = cards.iter().any(|known| known.facts.edhrec_rank.is_some());
        self.names = cards.iter().map(|known| known.card.name.clone()).collect();
        self.cards = cards.into_iter().map(|known| Box::new(known).into()).collect();
    }
}

/// Names every card but a split card by its front, and returns its other names.
fn name_by_front(known: &mut Known) -> Vec<String> {
    let card = &mut known.card;
    if card.faces.len() < 2 {
        return Vec::new();
    }
    let mut names: Vec<String> = card.faces.iter().map(|face| face.name.clone()).collect();
    let whole = names.join(" // ");
    card.name = if card.layout == Layout::Split { whole.clone() } else { names[0].clone() };
    // A prepared spell may have a real card's name, and a token's back may have another token's name.
    if card.variant == Some(Variant::Prepare) || known.detail == Detail::Token {
        names.clear();
    }
    names.push(whole);
    names
}
