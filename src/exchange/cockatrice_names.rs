//! Cockatrice knows a card by its exact name and a printing by its id. A set and its decks get both from here.

use rustc_hash::{FxHashMap, FxHashSet};

use crate::card::{Card, Face, Layout};
use crate::catalog::Catalog;
use crate::deck::format::cockatrice;
use crate::deck::{Deck, Entry};
use crate::text::safe::printable;
use crate::text::{Outcome, fingerprint};

/// This says how a card's name relates to the real cards, which Cockatrice already knows.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Novelty {
    New,
    Reprint,
    /// A different real card has this name, and would be played in place of this one.
    Taken,
}

/// This is how one card is listed in Cockatrice.
pub struct Listing {
    pub novelty: Novelty,
    /// Each of the card's [`parts`] has a name.
    pub names: Vec<String>,
    /// This is true if players must be told of the name, as they need not be of a token's.
    pub is_renamed: bool,
    pub uuid: String,
}

/// Splits a card into what Cockatrice counts as cards: each face of a two-faced or flip card, or else the whole.
pub fn parts(card: &Card) -> Vec<&[Face]> {
    match card.layout {
        Layout::TwoFaced | Layout::Flip => card.faces.chunks(1).collect(),
        _ => vec![&card.faces],
    }
}

/// Returns the file name under which Cockatrice looks for a card's picture.
pub fn file_name(name: &str) -> String {
    name.replace(" // ", "")
        .replace(['*', '<', '>', ':', '"', '\\', '?', '|'], "")
        .replace('/', " ")
}

fn name_of(part: &[Face]) -> String {
    let whole = Vec::from_iter(part.iter().map(|face| face.name.as_str())).join(" // ");
    let whole = printable(&whole);
    whole[..whole.floor_char_boundary(180)].trim().to_owned()
}

pub fn name_in_a_deck(card: &Card) -> String {
    name_of(parts(card)[0])
}

fn novelty(card: &Card, real: &[Catalog]) -> Novelty {
    let own: Vec<String> = parts(card).into_iter().map(name_of).collect();
    let has_the_name =
        |other: &&Card| parts(other).into_iter().any(|part| own.contains(&name_of(part)));
    let alike = real.iter().flat_map(|catalog| {
        own.iter().filter_map(|name| Some(&catalog[catalog.find_or_front(name)?].card))
    });
    let namesakes: Vec<&Card> = alike.filter(has_the_name).collect();
    match () {
        () if card.is_token() => Novelty::Taken,
        () if Card::basic_land(&card.name).is_some() => Novelty::Reprint,
        () if namesakes.is_empty() => Novelty::New,
        () if namesakes.iter().any(|real| real.function() == card.function()) => Novelty::Reprint,
        () => Novelty::Taken,
    }
}

/// The id is the same in every export, so that a deck stays valid.
fn uuid(code: &str, name: &str) -> String {
    let [high, low] =
        ["set", "card"].map(|salt| fingerprint(format!("{salt} {code} {name}").as_bytes()));
    let digits = format!("{high:016x}{low:016x}");
    [0..8, 8..12, 12..16, 16..20, 20..32].map(|group| &digits[group]).join("-")
}

/// A taken name gets the set's code, and a repeated one gets a number.
pub fn listings<'a>(
    cards: impl Iterator<Item = &'a Card>,
    code: &str,
    real: &[Catalog],
) -> Vec<Listing> {
    let mut taken = FxHashSet::default();
    let listing = |card: &Card| {
        let novelty = novelty(card, real);
        let mut is_renamed = novelty == Novelty::Taken && !card.is_token();
        let unique = |part: &[Face]| {
            let mut name = name_of(part);
            if novelty == Novelty::Taken {
                name += &format!(" ({code})");
            }
            let numbered =
                |number: usize| if number == 1 { name.clone() } else { format!("{name} {number}") };
            let free =
                (1..).map(numbered).find(|name| taken.insert(file_name(name).to_lowercase()));
            is_renamed |= free.as_ref() != Some(&name);
            free.unwrap_or(name)
        };
        let names: Vec<String> = parts(card).into_iter().map(unique).collect();
        Listing { novelty, uuid: uuid(code, &names[0]), names, is_renamed }
    };
    cards.map(listing).collect()
}

/// This holds the listings of sets' cards, under the names that a deck has for them.
#[derive(Default)]
pub struct DeckNames(FxHashMap<String, Listing>);

impl DeckNames {
    pub fn add<'a>(&mut self, cards: impl Iterator<Item = &'a Card>, listings: Vec<Listing>) {
        for (card, listing) in cards.zip(listings).filter(|(card, _)| !card.is_token()) {
            self.0.entry(name_in_a_deck(card)).or_insert(listing);
        }
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Writes a deck whose cards have the names and the ids of their listings.
    pub fn write(&self, mut deck: Deck) -> Outcome<Vec<u8>> {
        let mut uuids = FxHashMap::default();
        for entry in &mut deck.entries {
            if let Some(listing) = self.0.get(&entry.name) {
                entry.name.clone_from(&listing.names[0]);
                uuids.insert(entry.name.clone(), listing.uuid.as_str());
            }
        }
        cockatrice::write_with_ids(&deck, &|entry: &Entry| uuids.get(&entry.name).copied())
    }
}
