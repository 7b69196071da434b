//! This module holds what a source says of a real card besides its text, such as its printings, prices and tags.

use serde::{Deserialize, Serialize};

use super::{Card, Printing, Rarity, RichText};

#[derive(
    Clone, Copy, Debug, PartialEq, Eq, strum::EnumString, strum::IntoStaticStr, strum::VariantArray,
)]
#[strum(serialize_all = "lowercase")]
pub enum Currency {
    Usd,
    Eur,
    /// Tix are Magic Online's event tickets.
    Tix,
}

/// These fields of Scryfall's say yes or no of a printing. A search asks for one with `is:`.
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

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Edition {
    pub printing: Printing,
    pub rarity: Option<Rarity>,
    /// The date looks like 2024-08-02, or is empty.
    pub released: String,
    /// There is one price for each [`Currency`].
    pub prices: [Option<f32>; 3],
    /// These are the addresses of a picture of each side.
    pub scans: Vec<String>,
    pub oddness: Oddness,
    /// This is None where the source gives no details for each printing.
    pub details: Option<Box<Details>>,
}

/// Each bit is one way in which a printing differs from the card as most players know it. The oddest way has the
/// highest bit, so the usual printing has the lowest value.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Oddness(u8);

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Details {
    /// Each pair holds the artist and the flavour text of one face.
    #[serde(rename = "by")]
    pub credits: Vec<(String, String)>,
    /// These search terms, such as `frame:1997`, find the printing. Each has a space before and after it.
    pub marks: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub foil_usd: Option<f32>,
    /// This is Scryfall's id of the printing. It is kept only for a token, because other cards refer to tokens by it.
    #[serde(skip_serializing_if = "String::is_empty")]
    pub id: String,
    /// Each pair holds the name and the id of a token or emblem that the card makes.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub tokens: Vec<(String, String)>,
}

/// These facts hold for all of a card's printings.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Facts {
    /// This is Scryfall's id of the card, by which Scryfall's tags refer to it.
    #[serde(skip_serializing_if = "String::is_empty")]
    pub oracle_id: String,
    /// This lists the card's tags and all their parents, with a space before and after each.
    #[serde(skip_serializing_if = "String::is_empty")]
    pub tags: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub is_game_changer: Option<bool>,
    /// This has a letter for each kind of mana that the card makes.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub produces: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub keywords: Option<Vec<String>>,
    /// This is the card's place among those most played in Commander, counted from 1.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub edhrec_rank: Option<u32>,
}

impl Oddness {
    /// The printing is gold-bordered, oversized, or made for playtesting.
    pub const UNPLAYABLE: Self = Self(1 << 7);
    /// The printing has a showcase treatment, a retro frame, a serial number or the like.
    pub const SPECIAL: Self = Self(1 << 6);
    pub const FOREIGN: Self = Self(1 << 5);
    /// The printing is not from a usual product on paper.
    pub const PROMOTIONAL: Self = Self(1 << 4);
    pub const PALE_BORDER: Self = Self(1 << 3);
    pub const BLURRY: Self = Self(1 << 2);
    pub const OLD_FRAME: Self = Self(1 << 1);
    /// The printing is from a product beside the main sets, such as a starter deck.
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

/// Returns the price of the cheapest copy without a special treatment, or else of the cheapest that may be played.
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
