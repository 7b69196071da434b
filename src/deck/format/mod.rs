//! The table of deck formats, and telling them apart by content.

mod apprentice;
mod arena;
pub mod card_line;
mod cockatrice;
mod csv;
mod csv_columns;
mod forge;
pub mod game_loader;
mod headings;
mod listing;
pub mod manalink;
mod mtgo;
pub mod mtgo_binary;
mod mws;
mod text;
mod xmage;

use super::{Deck, Entry, KnownCards, Source, Zone};
use crate::card::Numbering;
use crate::text::encoding::{decode, looks_binary};
use crate::text::{Diagnostic, Outcome, limits, wording};

/// A program's way of storing a deck.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Format {
    /// A Manalink PlayDeck, with its eight header lines.
    Manalink,
    /// An enemy deck of the original game: a title, then cards.
    Shandalar,
    /// The binary `.dec` of early Magic Online.
    MtgoBinary,
    /// Magic Online's `.dek`.
    Mtgo,
    /// Plain lines of counts and names.
    Text,
    /// Magic Arena's export.
    Arena,
    /// Apprentice's `.dec`.
    Apprentice,
    /// Magic Workstation's `.mwDeck`.
    Mws,
    /// Forge's `.dck`.
    Forge,
    /// XMage's `.dck`.
    Xmage,
    /// Cockatrice's `.cod`.
    Cockatrice,
    /// A site's table. Decks are read from it and mended in it, but not converted to it.
    Csv,
}

const DIALECTS: [&Dialect; 12] = [
    &manalink::PLAYDECK,
    &manalink::ENEMY_DECK,
    &mtgo_binary::DIALECT,
    &mtgo::DIALECT,
    &text::DIALECT,
    &arena::DIALECT,
    &apprentice::DIALECT,
    &mws::DIALECT,
    &forge::DIALECT,
    &xmage::DIALECT,
    &cockatrice::DIALECT,
    &csv::DIALECT,
];

type Writer = fn(&Deck) -> Outcome<Vec<u8>>;

/// What a format can hold, and how it is written.
pub struct Dialect {
    pub format: Format,
    pub name: &'static str,
    pub suffix: &'static str,
    /// The ids without which it cannot hold a card.
    pub numbering: Option<Numbering>,
    /// What joins the halves of a split card.
    pub split_joint: &'static str,
    /// What joins those of an aftermath card, where that differs.
    pub aftermath_joint: Option<&'static str>,
    /// Whether the program refuses both names of any card but a split card.
    pub refuses_joined_names: bool,
    /// The program stops at a higher count.
    pub most_on_a_line: u32,
    /// Whether an adventure goes by both its names.
    pub names_adventures: bool,
    pub ascii_names: bool,
    pub holds_foils: bool,
    pub holds_printings: bool,
    /// Whether a set code may stand only with a collector number.
    pub needs_numbers: bool,
    pub holds_comments: bool,
    /// Whether comments and blank lines part its cards into groups that sorting must respect.
    pub has_groups: bool,
    /// Where the cards of a zone go, if anywhere.
    pub zone: fn(Zone) -> Option<Zone>,
    /// A new row for a deck.
    pub row: fn(&Deck, &Entry) -> String,
    pub escape: fn(&str) -> String,
    /// What to put where a row has no count.
    pub missing_count: fn(u32) -> Option<String>,
    /// Where one row of the source holds several entries, what makes it hold this one alone.
    pub set_apart: fn(&Deck, &Entry, u32) -> Vec<crate::text::splice::Edit>,
    pub write: Option<Writer>,
}

impl Dialect {
    /// A list of lines with a main deck and a sideboard. Each format says how it differs.
    const LINES: Self = Self {
        format: Format::Text,
        name: "text",
        suffix: "txt",
        numbering: None,
        split_joint: " // ",
        aftermath_joint: None,
        refuses_joined_names: false,
        most_on_a_line: limits::COPIES,
        names_adventures: false,
        ascii_names: false,
        holds_foils: false,
        holds_printings: false,
        needs_numbers: false,
        holds_comments: false,
        has_groups: true,
        zone: |zone| match zone {
            // Manalink shuffles this section into the player's deck.
            Zone::Main | Zone::DEFAULT_SECTION => Some(Zone::Main),
            Zone::Maybe | Zone::TOKENS => None,
            _ => Some(Zone::Side),
        },
        row: |_, entry| format!("{} {}", entry.count, entry.name),
        escape: str::to_owned,
        missing_count: |count| Some(format!("{count} ")),
        set_apart: |_, _, _| Vec::new(),
        write: None,
    };
}

impl Format {
    pub(crate) fn dialect(self) -> &'static Dialect {
        DIALECTS[self as usize]
    }

    /// Its name on the command line and in JSON.
    pub fn name(self) -> &'static str {
        self.dialect().name
    }

    /// The formats that a deck can be converted to.
    pub(crate) fn writable() -> impl Iterator<Item = Self> {
        DIALECTS
            .iter()
            .filter(|dialect| dialect.write.is_some())
            .map(|dialect| dialect.format)
    }

    /// The writable format of that name.
    pub(crate) fn named(name: &str) -> Outcome<Self> {
        Self::writable()
            .find(|format| format.name().eq_ignore_ascii_case(name))
            .ok_or_else(|| {
                wording::unknown_name(
                    "format to write",
                    name,
                    &Self::writable().map(Self::name).collect::<Vec<_>>(),
                )
            })
    }

    pub(crate) fn is_manalink(self) -> bool {
        self.dialect().numbering == Some(Numbering::Manalink)
    }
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
    if mtgo_binary::fits(bytes) || (looks_binary(bytes) && matches!(context.suffix, "dec" | "")) {
        return mtgo_binary::read(bytes, context);
    }
    if looks_binary(bytes) {
        return Err(Diagnostic::error("it is neither text nor a binary MTGO deck").at_line(1));
    }
    let (text, encoding) = decode(bytes)?;
    let mut deck = match text.trim_start() {
        "" => return Err(Diagnostic::error("the file is empty").at_line(1)),
        xml if xml.starts_with('<') && xml.contains("<cockatrice_deck") => cockatrice::read(&text)?,
        xml if xml.starts_with('<') => mtgo::read(&text)?,
        _ if manalink::recognises(&text) => manalink::read(&text)?,
        _ => match csv::table(&text) {
            Some((table, columns)) => csv::read(&text, &table, &columns)?,
            None => listing::read(&text, context)?,
        },
    };
    deck.source = Source::Text { text, encoding };
    Ok(deck)
}

/// The rows of a deck's zone, each with a line break after it.
fn rows_of(deck: &Deck, zone: Zone) -> String {
    let entries = deck.entries.iter().filter(|entry| entry.zone == zone);
    entries
        .map(|entry| (deck.format.dialect().row)(deck, entry) + "\n")
        .collect()
}

/// The piles that a deck has, in order.
fn piles_of(deck: &Deck) -> impl Iterator<Item = Zone> + use<> {
    let piles = deck
        .entries
        .iter()
        .map(|entry| entry.zone)
        .filter(|zone| matches!(zone, Zone::Pile(_)));
    piles
        .collect::<std::collections::BTreeSet<Zone>>()
        .into_iter()
}

/// `SB: ` before a card of the sideboard.
fn side_mark(entry: &Entry) -> &'static str {
    if entry.zone == Zone::Side { "SB: " } else { "" }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_table_is_in_the_order_of_the_formats() {
        assert!(
            DIALECTS
                .iter()
                .enumerate()
                .all(|(at, dialect)| dialect.format as usize == at)
        );
    }
}
