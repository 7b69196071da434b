//! This module defines the numbers by which games know their cards.

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(transparent)]
pub struct CardId(pub u32);

impl std::fmt::Display for CardId {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        self.0.fmt(out)
    }
}

/// A numbering says which game an id belongs to. The same number means a different card in each.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, strum::IntoStaticStr)]
#[serde(rename_all = "kebab-case")]
pub enum Numbering {
    Manalink,
    /// These ids are used by binary `.dec` files and their card maps.
    #[strum(serialize = "old MTGO")]
    OldMtgo,
    /// These ids are the `CatID` values of current `.dek` files.
    #[strum(serialize = "MTGO")]
    Mtgo,
}

impl Numbering {
    pub fn word(self) -> &'static str {
        self.into()
    }

    /// Names the kind of file that such ids come from.
    pub fn source(self) -> &'static str {
        match self {
            Self::Manalink => "a Manalink.csv or Cards.dat",
            Self::OldMtgo => "a card map",
            Self::Mtgo => "a Scryfall or MTGJSON file",
        }
    }
}

/// A printing names one edition of a card, by its set and, if that is known, its number.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Printing {
    pub set: String,
    pub number: Option<String>,
}

/// Returns a collector number as catalogs write it, without the leading zeros that cards print.
pub fn plain_number(number: &str) -> &str {
    let bare = number.trim_start_matches('0');
    if bare.starts_with(|c: char| c.is_ascii_digit()) { bare } else { number }
}

impl Printing {
    pub fn is_of_set(&self, other: &Self) -> bool {
        self.set.eq_ignore_ascii_case(&other.set)
    }

    /// Says whether this is the printing that a list asks for. A list may name only the set.
    pub fn answers(&self, wanted: &Self) -> bool {
        let has_number = |number: &String| {
            self.number
                .as_ref()
                .is_some_and(|own| plain_number(own).eq_ignore_ascii_case(plain_number(number)))
        };
        self.is_of_set(wanted) && wanted.number.as_ref().is_none_or(has_number)
    }

    /// Returns the digits of its number, such as 12 for `12a` or `LEA-12`.
    pub fn ordinal(&self) -> Option<u32> {
        let last_part = self.number.as_ref()?.rsplit('-').next()?;
        last_part.trim_matches(|c: char| !c.is_ascii_digit()).parse().ok()
    }
}
