//! A catalog holds the cards of any number of sources, joined by name.

mod builder;
pub mod derived;
mod describing;
mod like;
mod merge;
pub mod near;
mod owned;
pub mod precedent;
mod printings;
pub mod reminders;
mod search;
mod shelf;
pub mod source;
pub mod stored;
mod tags;
#[cfg(test)]
mod tests;
mod twins;

use std::sync::OnceLock;

use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

pub use builder::Builder;
pub use shelf::Shelf;

use crate::card::edition::{Edition, Facts};
use crate::card::query::Vocabulary;
use crate::card::{Card, CardId, Numbering, Printing};
use crate::text::fold;

/// A key is a card's place in one catalog.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct CardKey(u32);

/// This maps an id to its card, and to its place among that card's ids.
type IdIndex = FxHashMap<(Numbering, CardId), (CardKey, usize)>;

/// New cards come out every few weeks, and the rules of old ones change no more often.
const DAYS_UNTIL_OLD: i64 = 7;

/// A catalog without its cards is stored as one line of its file. So a change to a field, or to [`fold`], needs a new
/// version in [`stored`].
#[derive(Debug, Default, Serialize, Deserialize)]
pub struct Catalog {
    /// The cards of a kept catalog are read from their lines when they are first asked for.
    #[serde(skip)]
    cards: Vec<OnceLock<Box<Known>>>,
    #[serde(skip)]
    kept: stored::Lines,
    /// The names are in the same order as the cards.
    names: Vec<String>,
    /// This has every spelling that a source gives a card.
    by_name: FxHashMap<String, CardKey>,
    by_fold: FxHashMap<String, CardKey>,
    /// This has the folded names of halves, backs and whole two-faced cards. A card's own name wins over them.
    by_alias: FxHashMap<String, CardKey>,
    /// This has the folded flavour names and translations. The value is None where two cards share one.
    by_other_name: FxHashMap<String, Option<CardKey>>,
    /// This index is built on first use, because most decks name no id.
    #[serde(skip)]
    by_id: OnceLock<IdIndex>,
    numberings: Vec<Numbering>,
    highest_manalink_id: Option<CardId>,
    /// Its formats are those that [`Known::legalities`] is indexed by.
    vocabulary: Vocabulary,
    /// This is when Scryfall made the file from which the cards were fetched.
    pub updated: Option<String>,
    /// This maps each older set code to today's code.
    set_codes: FxHashMap<String, String>,
    #[serde(skip)]
    pub store: Option<Box<dyn derived::Store>>,
    #[serde(skip)]
    legalities: OnceLock<Vec<Legality>>,
    #[serde(skip)]
    marks: OnceLock<FxHashMap<u64, CardKey>>,
    #[serde(skip)]
    near: OnceLock<near::Index>,
    #[serde(skip)]
    likeness: like::Likeness,
    #[serde(skip)]
    reminders: OnceLock<reminders::Reminders>,
    #[serde(skip)]
    alphabet: OnceLock<Vec<search::Indexed>>,
}

#[derive(Clone, Debug, Default)]
pub struct Known {
    pub card: Card,
    pub detail: Detail,
    pub ids: Vec<Identity>,
    pub printing: Option<Printing>,
    /// Some of its printings have these names in place of its own.
    pub other_names: Vec<String>,
    pub namesakes: Vec<Namesake>,
    pub facts: Facts,
    /// These are the printings of both the card and its namesakes.
    pub editions: Vec<Edition>,
    /// While sources are read, this says whether any format allows the printing, as a playtest card may share its name.
    pub is_played: bool,
    legalities: Vec<Legality>,
}

/// A namesake is a token, reversible card or variant that has a card's name. Only its printings tell it apart.
#[derive(Clone, Debug)]
pub struct Namesake {
    pub card: Card,
    pub printings: Vec<Printing>,
}

/// This says how much a source knows of a card. Where sources differ, the one that knows more is believed.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Detail {
    #[default]
    NameOnly,
    /// The card is a token, which must not be mistaken for the card that it is named after.
    Token,
    /// The card comes from a game's own table, which has old spellings and no second faces.
    GameTable,
    /// The printing has the card on both sides, and must not be mistaken for a two-faced card.
    Reversible,
    Full,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Identity {
    pub numbering: Numbering,
    pub id: CardId,
    /// The game lists the card but cannot play it.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub uncoded: bool,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub token: bool,
    /// This is the name as the game spells it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub spelling: Option<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub set: Option<String>,
}

/// These run from least to most legal. A card is as legal as the most legal of its printings.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Legality {
    #[default]
    Unknown,
    NotLegal,
    Banned,
    Restricted,
    Legal,
}

impl Identity {
    pub fn new(numbering: Numbering, id: u32) -> Self {
        Self { numbering, id: CardId(id), uncoded: false, token: false, spelling: None, set: None }
    }
}

impl Known {
    fn legality(&self, format: usize) -> Legality {
        match self.detail {
            Detail::Token => Legality::NotLegal,
            _ => self.legalities.get(format).copied().unwrap_or_default(),
        }
    }

    /// Returns the id to write. It prefers one that the game can play, and then one of the set that was asked for.
    pub fn identity(&self, numbering: Numbering, set: Option<&str>) -> Option<&Identity> {
        let other_set = |identity: &Identity| {
            set.zip(identity.set.as_deref())
                .is_none_or(|(wanted, have)| !wanted.eq_ignore_ascii_case(have))
        };
        self.ids
            .iter()
            .filter(|identity| identity.numbering == numbering)
            .min_by_key(|identity| (identity.token, identity.uncoded, other_set(identity)))
    }

    /// Returns the name that goes with one of the card's ids.
    pub fn spelling<'a>(&'a self, identity: &'a Identity) -> &'a str {
        identity.spelling.as_deref().unwrap_or(&self.card.name)
    }
}

impl std::ops::Index<CardKey> for Catalog {
    type Output = Known;

    fn index(&self, key: CardKey) -> &Known {
        let at = key.0 as usize;
        self.cards[at].get_or_init(|| Box::new(self.kept.card(at, &self.names[at])))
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
        self.names().map(|(key, _)| (key, &self[key]))
    }

    /// Lists the names without reading any card, unlike [`Self::iter`].
    pub fn names(&self) -> impl Iterator<Item = (CardKey, &String)> {
        (0..).map(CardKey).zip(&self.names)
    }

    /// Returns a card's name without reading the card.
    pub fn name_of(&self, key: CardKey) -> &str {
        &self.names[key.0 as usize]
    }

    pub fn vocabulary(&self) -> &Vocabulary {
        &self.vocabulary
    }

    pub fn days_old(&self) -> Option<i64> {
        let made: jiff::Timestamp = self.updated.as_ref()?.parse().ok()?;
        Some(jiff::Timestamp::now().duration_since(made).as_hours().max(0) / 24)
    }

    /// Advises an update if the catalog is old, since a name that it lacks may be a new card's.
    pub fn advice_to_update(&self) -> Option<String> {
        let days = self.days_old().filter(|&days| days >= DAYS_UNTIL_OLD)?;
        Some(format!(
            "The cards are {days} days old. Update them with `cardwright catalog fetch`, or with D on the screen."
        ))
    }

    /// Finds the card of that name, ignoring case, accents and punctuation.
    pub fn find(&self, name: &str) -> Option<CardKey> {
        self.by_name.get(name).copied().or_else(|| {
            let key = fold(&crate::text::repair::repaired(name));
            self.by_fold
                .get(&key)
                .or_else(|| self.by_alias.get(&key))
                .copied()
                .or_else(|| *self.by_other_name.get(&key)?)
        })
    }

    /// Works like [`Self::find`], but also tries the first part of a double name, since some catalogs list only fronts.
    pub fn find_or_front(&self, name: &str) -> Option<CardKey> {
        self.find(name)
            .or_else(|| self.find(name.split_once(" // ").or(name.split_once(" /// "))?.0))
    }

    /// Says whether some source spells a card's name exactly like this.
    pub fn has_spelling(&self, name: &str) -> bool {
        self.by_name.contains_key(name)
    }

    fn by_id(&self) -> &IdIndex {
        let index = || {
            let mut by_id = IdIndex::default();
            for (key, known) in self.iter() {
                by_id.extend(
                    known
                        .ids
                        .iter()
                        .enumerate()
                        .map(|(at, own)| ((own.numbering, own.id), (key, at))),
                );
            }
            by_id
        };
        self.by_id.get_or_init(|| self.derived("ids", index))
    }

    pub fn with_id(&self, numbering: Numbering, id: CardId) -> Option<(CardKey, &Identity)> {
        self.has_ids(numbering)
            .then(|| self.by_id())?
            .get(&(numbering, id))
            .map(|&(key, at)| (key, &self[key].ids[at]))
    }

    pub fn has_ids(&self, numbering: Numbering) -> bool {
        self.numberings.contains(&numbering)
    }

    /// Says whether a Manalink id is past the last one here, as the ids of a later version of the game are.
    pub fn ends_before(&self, id: CardId) -> bool {
        self.highest_manalink_id.is_some_and(|highest| highest < id)
    }

    /// Returns a fingerprint of the Manalink ids and of which are coded. Sources without such ids do not change it.
    pub fn game_version(&self) -> u64 {
        if !self.has_ids(Numbering::Manalink) {
            return 0;
        }
        let mark = |identity: &Identity| {
            crate::text::fingerprint(
                &(u64::from(identity.id.0) << 1 | u64::from(identity.uncoded)).to_le_bytes(),
            )
        };
        self.derived("game-version", || {
            let ids = self.iter().flat_map(|(_, known)| &known.ids);
            ids.filter(|identity| identity.numbering == Numbering::Manalink)
                .map(mark)
                .fold(0, u64::wrapping_add)
        })
    }

    pub fn numberings(&self) -> &[Numbering] {
        &self.numberings
    }

    /// Returns the formats for which the sources give legalities.
    pub fn formats(&self) -> &[String] {
        &self.vocabulary.formats
    }

    /// A card that has not been read yet is looked up in a table, since ranking and searching ask about every card.
    pub fn legality(&self, key: CardKey, format: usize) -> Legality {
        if let Some(known) = self.cards[key.0 as usize].get() {
            return known.legality(format);
        }
        let formats = self.formats().len();
        let table = || {
            Vec::from_iter(
                self.iter()
                    .flat_map(|(_, known)| (0..formats).map(|format| known.legality(format))),
            )
        };
        self.legalities.get_or_init(|| self.derived("legalities", table))
            [key.0 as usize * formats + format]
    }

    /// Says whether some format allows or bans the card. If the sources do not say, the answer is yes.
    pub fn is_for_tournaments(&self, key: CardKey) -> bool {
        let legalities = &self[key].legalities;
        legalities.iter().any(|&legality| legality > Legality::NotLegal)
            || !legalities.contains(&Legality::NotLegal)
    }

    pub fn current_set_code<'a>(&'a self, code: &'a str) -> &'a str {
        self.set_codes.get(&code.to_uppercase()).map_or(code, String::as_str)
    }

    pub fn near(&self) -> &near::Index {
        self.near.get_or_init(|| near::Index::new(self))
    }
}
