//! This module keeps the decks in step with the background scan.

use std::path::Path;
use std::sync::Arc;

use super::{OpenDeck, OpenDecks};
use crate::review::deck::FixKind;
use crate::text::Diagnostic;
use crate::text::wording::some_of;
use crate::worker::Request;
use crate::worker::scan::{Reviewed, Scan, ScanStep};
use crate::workspace::changes::Changes;
use crate::workspace::decisions::{FolderDecisions, SavedDecisions};
use crate::workspace::pictures::is_picture;
use crate::workspace::settings;

/// A file with one of these names may bring a catalog where there was none.
const CATALOG_FILES: [&str; 4] = ["Manalink.csv", "Cards.dat", "cardmap.txt", settings::FILE_NAME];

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Reread {
    Decks,
    CatalogToo,
}

#[derive(Default)]
pub struct Scanning {
    /// This numbers the current scan. The steps of any other scan are stale.
    pub generation: u64,
    pub is_running: bool,
    /// This is true while the scan has yet to read the catalog.
    pub wants_catalog: bool,
}

impl OpenDecks {
    /// Reads the lists and decks again. The decks stay as they are until the new results replace them.
    pub fn rescan(&mut self, what: Reread) {
        self.scan.generation += 1;
        self.scan.is_running = true;
        self.scan.wants_catalog |= what == Reread::CatalogToo;
        let scan = Scan {
            catalog: (!self.scan.wants_catalog).then(|| self.catalog.clone()),
            decisions: self.decisions.clone(),
        };
        self.requests.push(Request::Scan(self.scan.generation, scan));
    }

    /// Reads again whatever the changed files affect. A change to `open_set` needs no scan, since that is not a deck.
    pub fn on_changed(&mut self, changes: &Changes<'_>, open_set: Option<&Path>) {
        let is_in_use = changes.any(|path| {
            self.catalog.files.iter().chain(&self.catalog.collection).any(|file| file == path)
        });
        if is_in_use || CATALOG_FILES.iter().any(|name| changes.names(name)) {
            self.rescan(Reread::CatalogToo);
        } else if changes
            .any(|path| !is_picture(path) && (Some(path) != open_set || !path.exists()))
        {
            self.rescan(Reread::Decks);
        }
    }

    /// Takes in a step of the current scan. Returns a message if the user should hear of it.
    pub fn on_scan(&mut self, step: ScanStep) -> Option<Diagnostic> {
        self.note_a_change();
        match step {
            ScanStep::Decisions(saved) => {
                for (key, saved) in saved {
                    self.note_a_change_to(&key);
                    self.decisions.entry(key).or_insert(saved);
                }
                None
            }
            ScanStep::Rules(catalog, rules, notes) => {
                // A review names its cards by their places in its own catalog, which mean nothing in another.
                if !Arc::ptr_eq(&catalog.catalog, &self.catalog.catalog) {
                    for item in &mut self.items {
                        item.deck.review.cards.clear();
                        item.deck.review.played.clear();
                    }
                }
                let news = notes
                    .iter()
                    .find(|note| note.is_problem() && !self.notes.contains(note))
                    .cloned();
                self.catalog = catalog;
                self.rules = rules;
                self.notes = notes;
                self.scan.wants_catalog = false;
                news
            }
            ScanStep::Decks(batch) => {
                let clashing: Vec<&str> = batch
                    .iter()
                    .filter(|deck| self.clashes_anew(deck))
                    .map(|deck| deck.key.as_str())
                    .collect();
                let news = format!(
                    "Changed on disk where you have edits, which the diff now asks about: {}.",
                    some_of(&clashing, 3)
                );
                let news = (!clashing.is_empty()).then(|| Diagnostic::warning(news));
                self.merge(batch);
                news
            }
            ScanStep::Done(_, problems) => {
                self.scan.is_running = false;
                self.items.retain(|item| item.seen == self.scan.generation);
                self.notes.extend(problems);
                None
            }
        }
    }

    pub fn review_again(&mut self, at: usize) {
        self.note_a_change();
        self.items[at].tally.take();
        self.items[at].deck =
            Reviewed::new(Arc::clone(&self[at].file), &self.rules, &self.decisions);
    }

    /// Gives a deck's review the texts that a diff shows.
    pub fn make_whole(&mut self, at: usize) {
        if !self[at].is_whole {
            self.items[at].deck =
                Reviewed::whole(Arc::clone(&self[at].file), &self.rules, &self.decisions);
        }
    }

    /// Says whether a deck that has just been read has changed on disk in a card that the user has edited too.
    fn clashes_anew(&self, deck: &Reviewed) -> bool {
        let is_known = self
            .position(&deck.key)
            .is_some_and(|at| self[at].file.fingerprint == deck.file.fingerprint);
        !is_known
            && !self.replacing.contains(&deck.key)
            && deck.basis.open(&deck.review.fixes).any(|fix| fix.kind == FixKind::Edit)
    }

    fn merge(&mut self, batch: Vec<Reviewed>) {
        let mut learned = FolderDecisions::new();
        let mut new = Vec::new();
        for mut deck in batch {
            // The user may have decided something since the scan began.
            if deck.file.decisions_in(&self.decisions) != deck.basis {
                deck = Reviewed::new(deck.file, &self.rules, &self.decisions);
            }
            // Decisions stored by an earlier version get their lines and cards while the file is still the same.
            if let Some(saved) = self.decisions.get_mut(&deck.key)
                && saved.cards.is_none()
                && saved.fingerprint == deck.file.fingerprint
            {
                let now = SavedDecisions::new(&deck.file, deck.basis.clone());
                saved.lines = now.lines;
                saved.cards = now.cards;
                learned.insert(deck.key.clone(), saved.clone());
            }
            let item = OpenDeck {
                order: deck.key.to_lowercase(),
                deck,
                seen: self.scan.generation,
                tally: Default::default(),
            };
            match self.position(&item.deck.key) {
                Some(at) => self.items[at] = item,
                None => new.push(item),
            }
        }
        if !new.is_empty() {
            self.items.extend(new);
            self.items.sort_by(|first, second| {
                (&first.order, &first.deck.key).cmp(&(&second.order, &second.deck.key))
            });
        }
        self.store(&learned.clone(), learned);
    }
}
