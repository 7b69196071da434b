//! Cards from any number of sources, joined by name.

mod builder;
pub mod near;
mod shelf;
pub mod source;
pub mod stored;

use std::sync::OnceLock;

use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

pub use builder::Builder;
pub use shelf::Shelf;

use crate::card::{Card, CardId, Numbering, Printing};
use crate::text::fold;

/// A card's place in one catalog.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct CardKey(u32);

#[derive(Debug, Default)]
pub struct Catalog {
    cards: Vec<Known>,
    /// Every spelling that a source gives a card.
    by_name: FxHashMap<String, CardKey>,
    by_fold: FxHashMap<String, CardKey>,
    /// Halves, backs and the whole names of two-faced cards, folded. A card's own name comes first.
    by_alias: FxHashMap<String, CardKey>,
    by_id: FxHashMap<(Numbering, CardId), (CardKey, usize)>,
    numberings: Vec<Numbering>,
    highest_manalink_id: Option<CardId>,
    /// The formats that [`Known::legalities`] is indexed by.
    formats: Vec<String>,
    /// Today's code for each older set code.
    set_codes: FxHashMap<String, String>,
    near: OnceLock<near::Index>,
}

/// A card, and what the sources say about it.
#[derive(Clone, Debug, Default)]
pub struct Known {
    pub card: Card,
    pub detail: Detail,
    pub ids: Vec<Identity>,
    pub printing: Option<Printing>,
    legalities: Vec<Legality>,
}

/// How much a source knows of a card. Where sources differ, the one that knows more is believed.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Detail {
    #[default]
    NameOnly,
    /// A token, which must not pass for the card that it is named after.
    Token,
    /// A game's own table, with its age's spellings and no second faces.
    GameTable,
    Full,
}

/// One id of a card.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Identity {
    pub numbering: Numbering,
    pub id: CardId,
    /// The game lists the card but cannot play it.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub uncoded: bool,
    /// The name as the game spells it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub spelling: Option<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub set: Option<String>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Legality {
    #[default]
    NotLegal,
    Legal,
    Restricted,
    Banned,
}

impl Identity {
    pub fn new(numbering: Numbering, id: u32) -> Self {
        Self {
            numbering,
            id: CardId(id),
            uncoded: false,
            spelling: None,
            set: None,
        }
    }
}

impl Known {
    /// The id to write: one that the game can play, and of the set asked for if there is one.
    pub fn identity(&self, numbering: Numbering, set: Option<&str>) -> Option<&Identity> {
        let other_set = |identity: &Identity| {
            set.zip(identity.set.as_deref())
                .is_none_or(|(wanted, have)| !wanted.eq_ignore_ascii_case(have))
        };
        self.ids
            .iter()
            .filter(|identity| identity.numbering == numbering)
            .min_by_key(|identity| (identity.uncoded, other_set(identity)))
    }

    /// The name that goes with one of its ids.
    pub fn spelling<'a>(&'a self, identity: &'a Identity) -> &'a str {
        identity.spelling.as_deref().unwrap_or(&self.card.name)
    }
}

impl std::ops::Index<CardKey> for Catalog {
    type Output = Known;

    fn index(&self, key: CardKey) -> &Known {
        &self.cards[key.0 as usize]
    }
}

impl Catalog {
    pub fn len(&self) -> usize {
        self.cards.len()
    }

    pub fn is_empty(&self) -> bool {
        self.cards.is_empty()
    }

    pub fn iter(&self) -> impl Iterator<Item = (CardKey, &Known)> {
        (0..).map(CardKey).zip(&self.cards)
    }

    /// The card of that name, but for case, accents and punctuation.
    pub fn find(&self, name: &str) -> Option<CardKey> {
        self.by_name.get(name).copied().or_else(|| {
            let key = fold(&crate::text::repair::repaired(name));
            self.by_fold
                .get(&key)
                .or_else(|| self.by_alias.get(&key))
                .copied()
        })
    }

    /// As [`Self::find`], or else the card that a name of two parts starts with: some catalogs list only fronts.
    pub fn find_or_front(&self, name: &str) -> Option<CardKey> {
        self.find(name)
            .or_else(|| self.find(name.split_once(" // ")?.0))
    }

    /// Whether a source spells a card just so.
    pub fn has_spelling(&self, name: &str) -> bool {
        self.by_name.contains_key(name)
    }

    pub fn with_id(&self, numbering: Numbering, id: CardId) -> Option<(CardKey, &Identity)> {
        self.by_id
            .get(&(numbering, id))
            .map(|&(key, at)| (key, &self[key].ids[at]))
    }

    pub fn has_ids(&self, numbering: Numbering) -> bool {
        self.numberings.contains(&numbering)
    }

    /// Whether a Manalink id is past the last one here, as those of a later game are.
    pub fn ends_before(&self, id: CardId) -> bool {
        self.highest_manalink_id.is_some_and(|highest| highest < id)
    }

    pub fn numberings(&self) -> &[Numbering] {
        &self.numberings
    }

    /// The formats whose legalities the sources carry.
    pub fn formats(&self) -> &[String] {
        &self.formats
    }

    /// None where no source speaks of the card's legality.
    pub fn legality(&self, key: CardKey, format: usize) -> Option<Legality> {
        let legalities = &self[key].legalities;
        (!legalities.is_empty()).then(|| legalities.get(format).copied().unwrap_or_default())
    }

    pub fn current_set_code<'a>(&'a self, code: &'a str) -> &'a str {
        self.set_codes
            .get(&code.to_uppercase())
            .map_or(code, String::as_str)
    }

    pub fn near(&self) -> &near::Index {
        self.near.get_or_init(|| near::Index::new(self))
    }
}
