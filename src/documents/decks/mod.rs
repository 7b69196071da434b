//! This module holds the decks of the opened folder, each with its review. Callers name a deck by its place in the
//! list, which is valid until the next scan.

pub mod converting;
mod decisions;
mod editing;
mod files;
pub mod missing;
mod other_card;
mod scanning;
mod tuning;
mod verdicts;
mod whereabouts;

use std::cell::OnceCell;
use std::collections::BTreeSet;
use std::ops::Index;
use std::sync::Arc;

use self::decisions::DeckStep;
use self::scanning::Scanning;
use crate::deck::Deck;
use crate::jobs::decks::Decided;
use crate::review::deck::{Decisions, Fix, Rules};
use crate::review::proposals::history::History;
use crate::text::{Diagnostic, Outcome};
use crate::worker::Request;
use crate::worker::scan::{OpenCatalog, Reviewed};
use crate::workspace::decisions::FolderDecisions;

pub use self::scanning::Reread;
pub use self::verdicts::Tally;

struct OpenDeck {
    deck: Reviewed,
    /// The decks are sorted by this, which is the deck's key in lower case.
    order: String,
    /// This is the generation of the last scan that found the deck.
    seen: u64,
    tally: OnceCell<Tally>,
}

/// This identifies a deck as it was when the user was asked a question about it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Seen {
    pub key: String,
    fingerprint: u64,
}

#[derive(Default)]
pub struct OpenDecks {
    items: Vec<OpenDeck>,
    decisions: FolderDecisions,
    history: History<DeckStep>,
    tally: OnceCell<Tally>,
    /// This grows whenever a review or a decision may have changed.
    version: u64,
    /// A job is writing these decks in place, so the user is not warned when they change on disk.
    replacing: BTreeSet<String>,
    conversion: Option<converting::Conversion>,
    /// This is true once any deck has been saved to its own file in this run.
    pub has_been_saved: bool,
    pub scan: Scanning,
    pub catalog: OpenCatalog,
    pub rules: Arc<Rules>,
    /// These are the messages about the catalog, the lists and the folders.
    pub notes: Vec<Diagnostic>,
    pub(super) requests: Vec<Request>,
}

impl Index<usize> for OpenDecks {
    type Output = Reviewed;

    fn index(&self, at: usize) -> &Reviewed {
        &self.items[at].deck
    }
}

impl OpenDecks {
    pub fn version(&self) -> u64 {
        self.version
    }

    fn note_a_change_to(&mut self, key: &str) {
        self.note_a_change();
        if let Some(at) = self.position(key) {
            self.items[at].tally.take();
        }
    }

    fn note_a_change(&mut self) {
        self.tally.take();
        self.version += 1;
    }

    pub fn is_empty(&self) -> bool {
        self.items.is_empty()
    }

    /// The decks come in the order of their paths.
    pub fn iter(&self) -> impl Iterator<Item = &Reviewed> {
        self.items.iter().map(|item| &item.deck)
    }

    pub fn position(&self, key: &str) -> Option<usize> {
        let order = key.to_lowercase();
        self.items
            .binary_search_by(|item| {
                (item.order.as_str(), item.deck.key.as_str()).cmp(&(&order, key))
            })
            .ok()
    }

    /// Returns the deck as its file has it, or the reason why the file cannot be read.
    pub fn source(&self, at: usize) -> Outcome<&Deck> {
        self[at].file.deck.as_ref().map_err(Clone::clone)
    }

    pub fn seen(&self, at: usize) -> Seen {
        Seen { key: self[at].key.clone(), fingerprint: self[at].file.fingerprint }
    }

    /// Returns the place of a deck, or an error if the deck has changed since it was seen.
    pub fn place_of(&self, seen: &Seen) -> Outcome<usize> {
        let same = self.position(&seen.key).filter(|&at| self.seen(at) == *seen);
        same.ok_or_else(|| Diagnostic::error("the deck has changed on disk; look at it again"))
    }

    /// Returns the decisions on a deck. If its file has changed since they were made, it returns them as the review
    /// carried them over to the new file.
    pub fn decisions_on<'a>(&'a self, deck: &'a Reviewed) -> &'a Decisions {
        match self.decisions.get(&deck.key) {
            Some(saved) if saved.fingerprint == deck.file.fingerprint => &saved.decisions,
            Some(_) => &deck.basis,
            None => Decisions::NONE,
        }
    }

    pub fn undecided<'a>(&'a self, deck: &'a Reviewed) -> impl Iterator<Item = &'a Fix> {
        self.decisions_on(deck).open(&deck.review.fixes)
    }

    /// Returns a copy of a deck and its decisions that a job can own.
    pub fn decided(&self, deck: &Reviewed) -> Decided {
        Decided { file: Arc::clone(&deck.file), decisions: self.decisions_on(deck).clone() }
    }
}
