//! The table of deck formats, and telling them apart by content.

mod apprentice;
mod arena;
pub mod card_line;
mod cockatrice;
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
mod mtgo;
pub mod mtgo_binary;
mod mws;
mod octgn;
pub mod tags;
mod text;
mod xmage;

pub use dialect::{DeckReader, Dialect, KnownBy, Title};

use super::{Deck, Entry, KnownCards, Source, Zone};
use crate::text::encoding::{decode, looks_binary};
use crate::text::{Diagnostic, Outcome, limits, wording};

macro_rules! formats {
    ($($(#[$doc:meta])* $format:ident => $dialect:expr,)*) => {
        /// A program's way of storing a deck.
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
    /// A Manalink PlayDeck, with its eight header lines.
    Manalink => manalink::PLAYDECK,
    /// An enemy deck of the original game: a title, then cards.
    Shandalar => manalink::ENEMY_DECK,
    /// The binary `.dec` of early Magic Online.
    MtgoBinary => mtgo_binary::DIALECT,
    /// Magic Online's `.dek`.
    Mtgo => mtgo::DIALECT,
    /// Plain lines of counts and names.
    Text => text::DIALECT,
    /// Magic Arena's export.
    Arena => arena::DIALECT,
    /// Apprentice's `.dec`.
    Apprentice => apprentice::DIALECT,
    /// Magic Workstation's `.mwDeck`.
    Mws => mws::DIALECT,
    /// Forge's `.dck`.
    Forge => forge::DIALECT,
    /// XMage's `.dck`.
    Xmage => xmage::DIALECT,
    /// Cockatrice's `.cod`.
    Cockatrice => cockatrice::DIALECT,
    /// A site's table. It is written with Moxfield's columns.
    Csv => csv::DIALECT,
    /// OCTGN's `.o8d`. Decks are read from it and mended in it, but not converted to it.
    Octgn => octgn::DIALECT,
}

impl Format {
    /// Its name on the command line and in JSON.
    pub fn name(self) -> &'static str {
        self.dialect().name
    }

    /// The formats that a deck can be converted to.
    pub(crate) fn writable() -> impl Iterator<Item = Self> {
        Self::ALL.iter().copied().filter(|format| format.dialect().write.is_some())
    }

    /// The writable format of that name.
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

/// Whether only decks have a suffix, in lower case. A `.txt` or a `.csv` may be anything.
pub fn is_deck_suffix(suffix: &str) -> bool {
    !matches!(suffix, "txt" | "csv")
        && Format::ALL.iter().any(|format| format.dialect().suffix.eq_ignore_ascii_case(suffix))
}

/// Every format's suffix, for a message.
pub fn suffixes() -> String {
    let all: std::collections::BTreeSet<String> =
        Format::ALL.iter().map(|format| format!(".{}", format.dialect().suffix)).collect();
    Vec::from_iter(all).join(", ")
}

/// What a reader knows besides the bytes.
#[derive(Clone, Copy)]
pub struct Context<'a> {
    pub known: &'a dyn KnownCards,
    pub foil_bit: mtgo_binary::FoilBit,
    /// In lower case. It never picks a format, but a program's own file is not a bare list of names.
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

/// The rows of a deck's zone, each with a line break after it.
fn rows_of(deck: &Deck, zone: Zone) -> String {
    let entries = deck.entries.iter().filter(|entry| entry.zone == zone);
    entries.map(|entry| (deck.format.dialect().row)(deck, entry) + "\n").collect()
}

/// The piles that a deck has, in order.
fn piles_of(deck: &Deck) -> impl Iterator<Item = Zone> + use<> {
    let piles =
        deck.entries.iter().map(|entry| entry.zone).filter(|zone| matches!(zone, Zone::Pile(_)));
    piles.collect::<std::collections::BTreeSet<Zone>>().into_iter()
}

/// `SB: ` before a card of the sideboard.
fn side_mark(entry: &Entry) -> &'static str {
    if entry.zone == Zone::Side { "SB: " } else { "" }
}

fn is_xml(text: &str) -> bool {
    text.trim_start().starts_with('<')
}
