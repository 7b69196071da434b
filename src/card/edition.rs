//! What a source says of a real card besides its text: each printing, and what others know about it.

use serde::{Deserialize, Serialize};

use super::{Printing, Rarity};

#[derive(
    Clone, Copy, Debug, PartialEq, Eq, strum::EnumString, strum::IntoStaticStr, strum::VariantArray,
)]
#[strum(serialize_all = "lowercase")]
pub enum Currency {
    Usd,
    Eur,
    /// Magic Online's event tickets.
    Tix,
}

/// One printing of a card.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Edition {
    pub printing: Printing,
    pub rarity: Option<Rarity>,
    /// As 2024-08-02, or empty.
    pub released: String,
    /// By [`Currency`].
    pub prices: [Option<f32>; 3],
    /// The address of a picture of each side.
    pub scans: Vec<String>,
    /// Whether it is the card as most players know it: on paper, in English, and with no special treatment.
    pub is_plain: bool,
}

/// What holds for all of a card's printings.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Facts {
    /// Scryfall's id of the card, by which its tags name it.
    #[serde(skip_serializing_if = "String::is_empty")]
    pub oracle_id: String,
    /// Its tags and all their parents, with a space before and after each.
    #[serde(skip_serializing_if = "String::is_empty")]
    pub tags: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub is_game_changer: Option<bool>,
    /// A letter for each kind of mana that it makes.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub produces: Option<String>,
    /// Its keywords, where the source names them.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub keywords: Option<Vec<String>>,
}

impl Edition {
    pub fn year(&self) -> Option<u16> {
        self.released.get(..4)?.parse().ok()
    }

    pub fn price(&self, currency: Currency) -> Option<f32> {
        self.prices[currency as usize]
    }
}

pub fn lowest_price<'a>(
    editions: impl Iterator<Item = &'a Edition>,
    currency: Currency,
) -> Option<f32> {
    editions
        .filter_map(|edition| edition.price(currency))
        .min_by(f32::total_cmp)
}
