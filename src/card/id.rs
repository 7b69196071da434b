//! The numbers by which games know their cards.

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(transparent)]
pub struct CardId(pub u32);

impl std::fmt::Display for CardId {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        self.0.fmt(out)
    }
}

/// Whose ids they are. The same number means another card in each.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, strum::IntoStaticStr)]
#[serde(rename_all = "kebab-case")]
pub enum Numbering {
    Manalink,
    /// Binary `.dec` files and their card maps.
    #[strum(serialize = "old MTGO")]
    OldMtgo,
    /// The `CatID` of today's `.dek` files.
    #[strum(serialize = "MTGO")]
    Mtgo,
}

impl Numbering {
    pub fn word(self) -> &'static str {
        self.into()
    }

    /// Where such ids come from.
    pub fn source(self) -> &'static str {
        match self {
            Self::Manalink => "a Manalink.csv or Cards.dat",
            Self::OldMtgo => "a card map",
            Self::Mtgo => "a Scryfall or MTGJSON file",
        }
    }
}

/// One edition of a card, as far as it is known.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Printing {
    pub set: String,
    pub number: Option<String>,
}
