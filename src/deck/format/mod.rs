//! This module lists the deck formats, and tells them apart by content.

mod apprentice;
mod arena;
pub mod card_line;
pub mod cockatrice;
pub mod collection;
mod csv;
mod csv_columns;
mod dialect;
mod forge;
pub mod game_loader;
mod headings;
mod line_item;
mod listing;
pub mod manalink;
pub mod moxfield;
mod mtgo;
pub mod mtgo_binary;
mod mws;
mod octgn;
pub mod tags;
mod text;
mod xmage;

pub use dialect::{DeckReader, Dialect, KnownBy, Title};

use itertools::Itertools;

use super::{Deck, Entry, KnownCards, Source, Zone};
use crate::text::encoding::{decode, looks_binary};
use crate::text::{Diagnostic, Outcome, limits, wording};

macro_rules! formats {
    ($($(#[$doc:meta])* $format:ident => $dialect:expr,)*) => {
        /// A format is a program's way of storing a deck.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        #[non_exhaustive]
        pub enum Format { $($(#[$doc])* $format,)* }

        impl Format {
            pub(crate) const ALL: &[Self] = &[$(Self::$format),*];

            pub(crate) fn dialect(self) -> &'static Dialect {
                match self { $(Self::$format => &$dialect,)* }
            }
        }
    };
}

formats! {
    /// A Manalink PlayDeck has eight header lines.
    Manalink => manalink::PLAYDECK,
    /// An enemy deck of the original game has a title and then cards.
    Shandalar => manalink::ENEMY_DECK,
    /// Early Magic Online wrote these binary `.dec` files.
    MtgoBinary => mtgo_binary::DIALECT,
    /// Magic Online writes these `.dek` files.
    Mtgo => mtgo::DIALECT,
    /// Plain text has a count and a name on each line.
    Text => text::DIALECT,
    /// Magic Arena exports these lists.
    Arena => arena::DIALECT,
    /// Moxfield takes these lists. They are read as Arena's or as plain text.
    Moxfield => moxfield::DIALECT,
    /// Apprentice writes these `.dec` files.
    Apprentice => apprentice::DIALECT,
    /// Magic Workstation writes these `.mwDeck` files.
    Mws => mws::DIALECT,
    /// Forge writes these `.dck` files.
    Forge => forge::DIALECT,
    /// XMage writes these `.dck` files.
    Xmage => xmage::DIALECT,
    /// Cockatrice writes these `.cod` files.
    Cockatrice => cockatrice::DIALECT,
    /// Sites export these tables. A new one is written with Moxfield's columns.
    Csv => csv::DIALECT,
    /// OCTGN writes these `.o8d` files. They can be read and mended, but no deck is converted to them.
    Octgn => octgn::DIALECT,
}

impl Format {
    /// Returns the format's name on the command line and in JSON.
    pub fn name(self) -> &'static str {
        self.dialect().name
    }

    /// Returns the formats that a deck can be converted to.
    pub(crate) fn writable() -> impl Iterator<Item = Self> {
        Self::ALL.iter().copied().filter(|format| format.dialect().write.is_some())
    }

    pub(crate) fn named(name: &str) -> Outcome<Self> {
        Self::writable().find(|format| format.name().eq_ignore_ascii_case(name)).ok_or_else(|| {
            wording::unknown_name(
                "format to write",
                name,
                &Self::writable().map(Self::name).collect::<Vec<_>>(),
            )
        })
    }
}

/// Says whether a lower-case suffix is used only for decks. A `.txt` or a `.csv` may be anything.
pub fn is_deck_suffix(suffix: &str) -> bool {
    !matches!(suffix, "txt" | "csv")
        && Format::ALL.iter().any(|format| format.dialect().suffix.eq_ignore_ascii_case(suffix))
}

pub fn suffixes() -> String {
    Format::ALL
        .iter()
        .map(|format| format!(".{}", format.dialect().suffix))
        .sorted_unstable()
        .dedup()
        .join(", ")
}

/// The context is what a reader knows besides the bytes.
#[derive(Clone, Copy)]
pub struct Context<'a> {
    pub known: &'a dyn KnownCards,
    pub foil_bit: mtgo_binary::FoilBit,
    /// This is in lower case. It never picks a format, but a deck program's suffix rules out a bare list of names.
    pub suffix: &'a str,
}

/// Reads a deck in whichever format it has.
pub fn read(bytes: &[u8], context: Context<'_>) -> Outcome<Deck> {
    limits::DECK.check(bytes.len() as u64)?;
    // A later format is asked first, so that a new one can claim files that an older one would refuse.
    let readers = || Format::ALL.iter().rev().map(|format| format.dialect().reader);
    for reader in readers() {
        if let DeckReader::Bytes(read) = reader
            && let Some(deck) = read(bytes, context)
        {
            return deck;
        }
    }
    if looks_binary(bytes) {
        return Err(Diagnostic::error("it is neither text nor a binary MTGO deck").at_line(1));
    }
    let (text, encoding) = decode(bytes)?;
    limits::check_deck_lines(&text)?;
    if text.trim_start().is_empty() {
        return Err(Diagnostic::error("the file is empty").at_line(1));
    }
    let claimed = readers().find_map(|reader| match reader {
        DeckReader::Text(read) => read(&text),
        _ => None,
    });
    let mut deck = claimed.unwrap_or_else(|| listing::read(&text, context))?;
    deck.source = Source::Text { text, encoding };
    Ok(deck)
}

/// Writes the rows of one zone, each with a line break after it.
fn rows_of(deck: &Deck, zone: Zone) -> String {
    let entries = deck.entries.iter().filter(|entry| entry.zone == zone);
    entries.map(|entry| (deck.format.dialect().row)(deck, entry) + "\n").collect()
}

/// Returns the piles that a deck has, in order.
fn piles_of(deck: &Deck) -> impl Iterator<Item = Zone> + use<> {
    let piles =
        deck.entries.iter().map(|entry| entry.zone).filter(|zone| matches!(zone, Zone::Pile(_)));
    piles.sorted_unstable().dedup()
}

fn side_mark(entry: &Entry) -> &'static str {
    if entry.zone == Zone::Side { "SB: " } else { "" }
}

fn is_xml(text: &str) -> bool {
    text.trim_start().starts_with('<')
}
