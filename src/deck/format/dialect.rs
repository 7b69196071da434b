//! A dialect is what a deck format states about itself.

use super::Context;
use super::line_item::LineHook;
use crate::card::Numbering;
use crate::deck::{Deck, Entry, Row, Zone};
use crate::text::splice::Edit;
use crate::text::{Outcome, limits};

/// A reader reads the file, or returns None if the file is not of its format.
#[derive(Clone, Copy)]
pub enum DeckReader {
    Bytes(fn(&[u8], Context<'_>) -> Option<Outcome<Deck>>),
    Text(fn(&str) -> Option<Outcome<Deck>>),
    /// The format has one card on each line. Real lists mix the habits of several programs, so one reader takes them
    /// all, and asks each format about the lines that are its own.
    Lines(LineHook),
    /// The reader of another format tells the two apart.
    Shared,
}

/// This says how the format's program identifies a card.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum KnownBy {
    Name,
    /// The name says which card, and the id which printing. A catalog lacks many such ids.
    NameAndId(Numbering),
    /// The id says which card. The name is only for readers, and is spelt as the program's own table has it.
    LabelledId(Numbering),
    /// The file has no names.
    Id(Numbering),
}

/// This says what a converted deck is called inside its file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Title {
    /// The deck's own name is written, or else its file's.
    Any,
    /// A name is written only if the deck has one of its own.
    Own,
    /// The file's name is written, in a header with further fields.
    Header,
}

pub type Writer = fn(&Deck) -> Outcome<Vec<u8>>;
pub type Reviser = fn(&Deck, &[Row]) -> Outcome<Vec<u8>>;

pub struct Dialect {
    pub name: &'static str,
    pub suffix: &'static str,
    pub reader: DeckReader,
    /// If a list shows signs of several formats, the one with the highest strength wins.
    pub sign_strength: u8,
    /// This is true if a lone blank line may start the sideboard.
    pub gap_starts_sideboard: bool,

    pub known_by: KnownBy,
    pub split_joint: &'static str,
    /// This text joins the halves of an aftermath card, if it differs from `split_joint`.
    pub aftermath_joint: Option<&'static str>,
    /// This is true if the program writes two names only for a split card.
    pub joins_only_split_cards: bool,
    /// This is true if the program also refuses two names for any other card.
    pub refuses_joined_names: bool,
    /// This is true if an adventure goes by both its names.
    pub names_adventures: bool,
    pub ascii_names: bool,
    /// This is true if a name without its accents is as good as one with them.
    pub forgives_accents: bool,
    /// This is true if the program writes names in its user's language.
    pub translates_names: bool,

    /// This is true if Manalink must be able to load the file, in Windows-1252 and within its limits.
    pub is_loaded_by_the_game: bool,
    pub title: Title,
    /// The program stops at a higher count.
    pub most_on_a_line: u32,
    pub holds_foils: bool,
    pub holds_printings: bool,
    /// This is true if each line needs a printing, even if the source named none.
    pub needs_printings: bool,
    /// This is true if a set code may only be written with a collector number.
    pub needs_numbers: bool,
    /// This is true if the program knows sets by the codes that they had at the time.
    pub keeps_old_set_codes: bool,
    pub holds_serial_numbers: bool,
    /// This is true if a row has an id that no catalog knows, which must not stay beside another card's name.
    pub has_private_ids: bool,
    pub holds_comments: bool,
    /// This is true if a deck that is converted to the format keeps its tags.
    pub holds_tags: bool,
    /// This rewrites a row with other tags, if the row can have any.
    pub retag: fn(&Deck, &str, &[String]) -> String,
    /// This is true if comments and blank lines divide the cards into groups that sorting must respect.
    pub has_groups: bool,
    /// This says where the cards of a zone go, if anywhere.
    pub zone: fn(Zone) -> Option<Zone>,

    pub row: fn(&Deck, &Entry) -> String,
    pub escape: fn(&str) -> String,
    /// This gives the text to insert where a row has no count.
    pub missing_count: fn(u32) -> Option<String>,
    /// This text goes before a name that is added to a row without one.
    pub before_name: &'static str,
    /// If one row of the source holds several entries, this gives the edits that leave only the given one.
    pub set_apart: fn(&Deck, &Entry, u32) -> Vec<Edit>,
    /// This gives the edit that adds rows, each with its line break, for a zone that has no row in the text yet.
    pub open_zone: fn(&Deck, Zone, &str) -> Edit,
    /// This writes the line that starts a zone, for a list whose zones depend on its blank lines.
    pub heading: Option<fn(Zone) -> String>,
    /// This rewrites the lines of a text that the program would misread.
    pub mend_lines: fn(&str) -> String,
    /// This writes changed rows for a format that is not text, where they cannot be spliced in.
    pub revise: Option<Reviser>,
    pub write: Option<Writer>,
}

/// Adds text after all other lines. An old end-of-file mark stays last.
pub(super) fn at_end(deck: &Deck, text: String) -> Edit {
    let end = deck.text().trim_end_matches('\u{1A}').len();
    (end..end, text)
}

/// Adds text before the tag that closes an XML file.
pub(super) fn before_last_tag(deck: &Deck, text: String) -> Edit {
    let at = deck.text().rfind("</").unwrap_or(deck.text().len());
    (at..at, text)
}

impl Dialect {
    /// This is the default: a list of lines with a main deck and a sideboard. Each format says how it differs.
    pub(super) const LINES: Self = Self {
        name: "text",
        suffix: "txt",
        reader: DeckReader::Shared,
        sign_strength: 0,
        gap_starts_sideboard: true,
        known_by: KnownBy::Name,
        split_joint: " // ",
        aftermath_joint: None,
        joins_only_split_cards: false,
        refuses_joined_names: false,
        names_adventures: false,
        ascii_names: false,
        forgives_accents: false,
        translates_names: false,
        is_loaded_by_the_game: false,
        title: Title::Any,
        most_on_a_line: limits::COPIES,
        holds_foils: false,
        holds_printings: false,
        needs_printings: false,
        needs_numbers: false,
        keeps_old_set_codes: false,
        holds_serial_numbers: false,
        has_private_ids: false,
        holds_comments: false,
        holds_tags: false,
        retag: |_, row, _| row.to_owned(),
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
        before_name: "",
        set_apart: |_, _, _| Vec::new(),
        open_zone: |deck, zone, rows| at_end(deck, format!("\n{}\n{rows}", zone.title())),
        heading: None,
        mend_lines: str::to_owned,
        revise: None,
        write: None,
    };

    /// Returns the kind of id without which the format cannot hold a card.
    pub fn numbering(&self) -> Option<Numbering> {
        match self.known_by {
            KnownBy::Name => None,
            KnownBy::NameAndId(numbering)
            | KnownBy::LabelledId(numbering)
            | KnownBy::Id(numbering) => Some(numbering),
        }
    }

    /// Returns the kind of id that decides which card is played, if the name beside it is only a label.
    pub fn labelled_ids(&self) -> Option<Numbering> {
        match self.known_by {
            KnownBy::LabelledId(numbering) => Some(numbering),
            _ => None,
        }
    }

    pub fn has_names(&self) -> bool {
        !matches!(self.known_by, KnownBy::Id(_))
    }

    /// Says whether an id that the catalog lacks may still be right.
    pub fn trusts_unknown_ids(&self) -> bool {
        matches!(self.known_by, KnownBy::NameAndId(_))
    }
}
