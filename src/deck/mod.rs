//! This module holds a deck as it was read, with the source that it came from.

pub mod format;
pub mod header;
mod read_back;
pub mod revision;
pub mod zone;

use std::ops::Range;

pub use format::Format;
pub use header::{Field, Header};
pub use zone::Zone;

use crate::card::{CardId, Printing};
use crate::text::encoding::Encoding;
use crate::text::limits::COPIES;
use crate::text::{Diagnostic, Outcome, wording};

#[derive(Clone, Debug)]
pub struct Deck {
    pub format: Format,
    pub name: Option<String>,
    /// Only a PlayDeck has one.
    pub header: Option<Header>,
    pub entries: Vec<Entry>,
    /// This holds comments and lines that were not understood. A conversion keeps or reports them.
    pub comments: Vec<String>,
    pub diagnostics: Vec<Diagnostic>,
    pub source: Source,
}

#[derive(Clone, Debug)]
pub enum Source {
    Text { text: String, encoding: Encoding },
    Binary(Vec<u8>),
}

/// An entry is one line of a deck.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Entry {
    pub zone: Zone,
    pub count: u32,
    /// The name is as the file writes it. It is empty if the file has only an id.
    pub name: String,
    pub id: Option<CardId>,
    pub foil: bool,
    pub printing: Option<Box<Printing>>,
    /// These are the user's own tags, or a site's categories.
    pub tags: Box<[String]>,
    /// Lines are counted from 1. In a binary deck this is the number of the entry.
    pub line: usize,
    pub spans: Spans,
}

/// The spans say where an entry lies in the source, and where its parts lie in that row. A part that is not written has
/// an empty span at the place where it belongs.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Spans {
    pub row: Range<usize>,
    pub id: Range<usize>,
    pub count: Range<usize>,
    pub name: Range<usize>,
}

/// An id names a line for as long as it is in the deck, whatever its card, count or place becomes. The source's entries
/// are numbered in their order, and added lines come after them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct EntryId(pub usize);

/// A row is a line of a revised deck.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Row {
    pub id: EntryId,
    /// The row stands at the place of this source entry. Several rows may share a place, and an entry without any row
    /// is removed. A row past the last entry opens a zone of its own.
    pub place: usize,
    pub entry: Entry,
}

/// A deck reader may ask a catalog these questions.
pub trait KnownCards {
    fn is_card(&self, name: &str) -> bool;
    /// Returns the name and set that a card map has for an id of a binary deck.
    fn mapped(&self, id: CardId) -> Option<(&str, Option<&str>)>;
}

impl Entry {
    pub fn shown_name(&self) -> std::borrow::Cow<'_, str> {
        match self.id {
            Some(id) if self.name.is_empty() => format!("Unknown id {id}").into(),
            _ => self.name.as_str().into(),
        }
    }
}

impl Deck {
    pub fn empty(format: Format) -> Self {
        let source = Source::Binary(Vec::new());
        Self {
            format,
            name: None,
            header: None,
            entries: Vec::new(),
            comments: Vec::new(),
            diagnostics: Vec::new(),
            source,
        }
    }

    /// Returns None for a line that was added.
    pub fn entry(&self, id: EntryId) -> Option<&Entry> {
        self.entries.get(id.0)
    }

    /// Returns the rows of a revision that changes nothing.
    pub fn rows(&self) -> impl Iterator<Item = Row> {
        self.entries.iter().enumerate().map(|(at, entry)| Row {
            id: EntryId(at),
            place: at,
            entry: entry.clone(),
        })
    }

    /// Returns the source text, which is empty for a binary deck.
    pub fn text(&self) -> &str {
        match &self.source {
            Source::Text { text, .. } => text,
            Source::Binary(_) => "",
        }
    }

    pub fn source_bytes(&self) -> Vec<u8> {
        match &self.source {
            Source::Text { text, encoding } => encoding.encode(text).unwrap_or_default(),
            Source::Binary(bytes) => bytes.clone(),
        }
    }

    pub fn encoding(&self) -> Option<Encoding> {
        match self.source {
            Source::Text { encoding, .. } => Some(encoding),
            Source::Binary(_) => None,
        }
    }

    /// Returns the runs of entries that may be sorted among themselves. Each is a section, or a group between comments.
    pub fn blocks(&self) -> Vec<Range<usize>> {
        let together = |first: &Entry, second: &Entry| {
            let grouped = self.format.dialect().has_groups && second.line > first.line + 1;
            first.zone == second.zone && !grouped
        };
        let mut start = 0;
        let span = |block: &[Entry]| {
            start += block.len();
            start - block.len()..start
        };
        self.entries.chunk_by(together).map(span).collect()
    }

    /// Keeps a line that is no part of the format, and says so.
    fn keep_unknown(&mut self, line: usize, text: &str) {
        const MOST_REPORTED: usize = 100;
        self.comments.push(text.to_owned());
        if self.diagnostics.len() < MOST_REPORTED {
            let message =
                format!("{} is not a card line, and is kept as it is", wording::quoted(text));
            self.diagnostics.push(Diagnostic::warning(message).at_line(line));
        }
    }
}

/// Reads a number of copies, as any format writes it.
fn copies(text: &str) -> Outcome<u32> {
    match crate::text::table::whole_number(text.trim().trim_end_matches(['x', 'X'])) {
        Some(count) if count <= COPIES => Ok(count),
        _ => {
            let most = wording::grouped(COPIES as usize);
            Err(Diagnostic::error(format!(
                "the count {} is not a whole number up to {most}",
                wording::quoted(text)
            )))
        }
    }
}
