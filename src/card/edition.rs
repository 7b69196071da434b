//! What a source says of a real card besides its text: each printing, and what others know about it.

use serde::{Deserialize, Serialize};

use super::{Card, Printing, Rarity, RichText};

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

/// Scryfall's fields that say yes or no of a printing. A search asks for one with `is:`.
pub const FLAGS: [&str; 10] = [
    "booster",
    "digital",
    "full_art",
    "oversized",
    "promo",
    "reprint",
    "reserved",
    "story_spotlight",
    "textless",
    "variation",
];

/// One printing of a card.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Edition {
    pub printing: Printing,
    pub rarity: Option<Rarity>,
    /// The date looks like 2024-08-02, or is empty.
    pub released: String,
    /// There is one price for each [`Currency`].
    pub prices: [Option<f32>; 3],
    /// The address of a picture of each side.
    pub scans: Vec<String>,
    pub oddness: Oddness,
    /// None where its source says nothing of these for each printing.
    pub details: Option<Box<Details>>,
}

/// The ways in which a printing differs from the card as most players know it, a bit each. The worst is the highest, so
/// the usual printing has the lowest value.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Oddness(u8);

/// What sets one printing apart from the others.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Details {
    /// The artist and the flavour text of each face.
    #[serde(rename = "by")]
    pub credits: Vec<(String, String)>,
    /// The terms of a search that find it, such as `frame:1997`, with a space before and after each.
    pub marks: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub foil_usd: Option<f32>,
    /// Scryfall's id of the printing. It is kept only for a token, which other cards name by it.
    #[serde(skip_serializing_if = "String::is_empty")]
    pub id: String,
    /// The name and the id of each token and emblem that it makes.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub tokens: Vec<(String, String)>,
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
    /// Its place among the cards most played in Commander, from 1.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub edhrec_rank: Option<u32>,
}

impl Oddness {
    /// Gold-bordered, oversized, or made for playtesting.
    pub const UNPLAYABLE: Self = Self(1 << 7);
    /// A showcase, a retro frame, a serial number or the like.
    pub const SPECIAL: Self = Self(1 << 6);
    pub const FOREIGN: Self = Self(1 << 5);
    /// Not from a usual product on paper.
    pub const PROMOTIONAL: Self = Self(1 << 4);
    pub const PALE_BORDER: Self = Self(1 << 3);
    pub const BLURRY: Self = Self(1 << 2);
    pub const OLD_FRAME: Self = Self(1 << 1);
    /// From a product beside the main sets, such as a starter deck.
    pub const SIDE_PRODUCT: Self = Self(1);

    pub fn of_those_that_hold(ways: impl IntoIterator<Item = (Self, bool)>) -> Self {
        Self(ways.into_iter().filter(|(_, holds)| *holds).fold(0, |all, (way, _)| all | way.0))
    }
}

impl Edition {
    pub fn is_playable(&self) -> bool {
        self.oddness < Oddness::UNPLAYABLE
    }

    pub fn has_mark(&self, spaced: &str) -> bool {
        self.details.as_ref().is_some_and(|details| details.marks.contains(spaced))
    }

    /// Gives a card this printing's rarity, artists and flavour text.
    pub fn dress(&self, card: &mut Card) {
        card.rarity = self.rarity.unwrap_or(card.rarity);
        let credits = self.details.iter().flat_map(|details| &details.credits);
        for (face, (artist, flavor)) in card.faces.iter_mut().zip(credits) {
            face.artist = Some(artist.clone()).filter(|artist| !artist.is_empty());
            face.flavor = RichText::new(flavor);
        }
    }

    pub fn price(&self, currency: Currency) -> Option<f32> {
        self.prices[currency as usize]
    }
}

/// That of the cheapest copy without a special treatment, or else of the cheapest that may be played at all.
pub fn lowest_price<'a>(
    editions: impl Iterator<Item = &'a Edition>,
    currency: Currency,
) -> Option<f32> {
    let playable = editions.filter(|edition| edition.is_playable());
    let prices = playable.filter_map(|edition| {
        Some((edition.oddness >= Oddness::SPECIAL, edition.price(currency)?))
    });
    let lowest =
        prices.min_by(|first, second| first.0.cmp(&second.0).then(first.1.total_cmp(&second.1)));
    lowest.map(|(_, price)| price)
}
