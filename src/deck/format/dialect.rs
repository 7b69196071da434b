//! What a deck format states about itself.

use super::Context;
use super::line_item::LineHook;
use crate::card::Numbering;
use crate::deck::{Deck, Entry, Row, Zone};
use crate::text::splice::Edit;
use crate::text::{Outcome, limits};

/// Reads the file, or gives None if it is not of this format.
#[derive(Clone, Copy)]
pub enum DeckReader {
    Bytes(fn(&[u8], Context<'_>) -> Option<Outcome<Deck>>),
    Text(fn(&str) -> Option<Outcome<Deck>>),
    /// A card a line. Real lists mix the habits of several programs, so one reader takes them all, and asks each
    /// format about the lines that are its own.
    Lines(LineHook),
    /// The reader of another format tells the two apart.
    Shared,
}

/// What the format's program knows a card by.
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

/// What a converted deck is called inside its file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Title {
    /// The deck's own name is written, or else its file's.
    Any,
    /// A name is written only if the deck has one of its own.
    Own,
    /// The file's name, in a header with further fields.
    Header,
}

pub type Writer = fn(&Deck) -> Outcome<Vec<u8>>;
pub type Reviser = fn(&Deck, &[Row]) -> Outcome<Vec<u8>>;

pub struct Dialect {
    pub name: &'static str,
    pub suffix: &'static str,
    pub reader: DeckReader,
    /// Among lists with signs of several formats, the highest wins.
    pub sign_strength: u8,
    /// Whether a lone blank line may start the sideboard.
    pub gap_starts_sideboard: bool,

    pub known_by: KnownBy,
    /// What joins the halves of a split card.
    pub split_joint: &'static str,
    /// What joins those of an aftermath card, where that differs.
    pub aftermath_joint: Option<&'static str>,
    /// Whether its program writes two names only for a split card.
    pub joins_only_split_cards: bool,
    /// Whether its program also refuses two names for any other card.
    pub refuses_joined_names: bool,
    /// Whether an adventure goes by both its names.
    pub names_adventures: bool,
    pub ascii_names: bool,
    /// Whether a name without its accents is as good as with them.
    pub forgives_accents: bool,
    /// Whether its program writes names in its user's language.
    pub translates_names: bool,

    /// Whether Manalink must be able to load the file, in Windows-1252 and within its limits.
    pub is_loaded_by_the_game: bool,
    pub title: Title,
    /// The program stops at a higher count.
    pub most_on_a_line: u32,
    pub holds_foils: bool,
    pub holds_printings: bool,
    /// Whether each line wants a printing, even if the source named none.
    pub needs_printings: bool,
    /// Whether a set code may stand only with a collector number.
    pub needs_numbers: bool,
    /// Whether its program knows sets by the codes of their day.
    pub keeps_old_set_codes: bool,
    pub holds_serial_numbers: bool,
    /// Whether a row has an id that no catalog knows, which must not stay beside another card's name.
    pub has_private_ids: bool,
    pub holds_comments: bool,
    /// Whether a deck that is converted to it keeps its tags.
    pub holds_tags: bool,
    /// A row of one of its decks with other tags, if it can have any.
    pub retag: fn(&Deck, &str, &[String]) -> String,
    /// Whether comments and blank lines divide its cards into groups that sorting must respect.
    pub has_groups: bool,
    /// Where the cards of a zone go, if anywhere.
    pub zone: fn(Zone) -> Option<Zone>,

    /// A new row for a deck.
    pub row: fn(&Deck, &Entry) -> String,
    pub escape: fn(&str) -> String,
    /// What to put where a row has no count.
    pub missing_count: fn(u32) -> Option<String>,
    /// What to put before the name where a row had none.
    pub before_name: &'static str,
    /// Where one row of the source holds several entries, what makes it hold this one alone.
    pub set_apart: fn(&Deck, &Entry, u32) -> Vec<Edit>,
    /// Where and how to put some rows, each with its line break, whose zone has no row in the text.
    pub open_zone: fn(&Deck, Zone, &str) -> Edit,
    /// The line that puts the lines below it in a zone, for a list whose zones depend on its gaps.
    pub heading: Option<fn(Zone) -> String>,
    /// Rewrites the lines of a text that its program would misread.
    pub mend_lines: fn(&str) -> String,
    /// Writes changed rows, for a format that is no text to splice them into.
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
    /// A list of lines with a main deck and a sideboard. Each format says how it differs.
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

    /// The ids without which it cannot hold a card.
    pub fn numbering(&self) -> Option<Numbering> {
        match self.known_by {
            KnownBy::Name => None,
            KnownBy::NameAndId(numbering)
            | KnownBy::LabelledId(numbering)
            | KnownBy::Id(numbering) => Some(numbering),
        }
    }

    /// The ids that decide which card is played, where a name stands beside them.
    pub fn labelled_ids(&self) -> Option<Numbering> {
        match self.known_by {
            KnownBy::LabelledId(numbering) => Some(numbering),
            _ => None,
        }
    }

    pub fn has_names(&self) -> bool {
        !matches!(self.known_by, KnownBy::Id(_))
    }

    /// Whether an id that the catalog lacks may still be right.
    pub fn trusts_unknown_ids(&self) -> bool {
        matches!(self.known_by, KnownBy::NameAndId(_))
    }
}
