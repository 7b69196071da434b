//! Keeps the deck list in step with the background scan.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::{Decks, Item, Reread};
use crate::review::{FixKind, Rules};
use crate::text::Diagnostic;
use crate::text::wording::some_of;
use crate::tui::effect::{Effect, Ui};
use crate::worker::Request;
use crate::worker::scan::{OpenCatalog, Reviewed, Scan, Step};
use crate::workspace::changes::Changes;
use crate::workspace::decisions::{FolderDecisions, SavedDecisions};
use crate::workspace::pictures::is_picture;
use crate::workspace::settings;

impl Decks {
    /// Reads the lists and decks again. The list stays as it is until the new results replace it.
    pub fn rescan(&mut self, what: Reread, ui: &mut Ui<'_>) {
        self.generation += 1;
        self.scanning = true;
        self.catalog_wanted |= what == Reread::CatalogToo;
        let scan: Scan = Scan {
            catalog: (!self.catalog_wanted).then(|| self.catalog.clone()),
            decisions: self.decisions.clone(),
        };
        ui.work(Request::Scan(self.generation, scan));
    }

    /// Reads again what some changed files bear on. `open_set` is known to be no deck.
    pub fn on_changed(&mut self, changes: &Changes<'_>, open_set: Option<&Path>, ui: &mut Ui<'_>) {
        let is_in_use: bool =
            changes.any(|path| self.catalog.files.iter().any(|file| file == path));
        if is_in_use
            || [
                "Manalink.csv",
                "Cards.dat",
                "cardmap.txt",
                settings::FILE_NAME,
            ]
            .iter()
            .any(|name| changes.names(name))
        {
            self.rescan(Reread::CatalogToo, ui);
        } else if changes
            .any(|path| !is_picture(path) && (Some(path) != open_set || !path.exists()))
        {
            self.rescan(Reread::Decks, ui);
        }
    }

    pub fn on_scan(&mut self, generation: u64, step: Step, ui: &mut Ui<'_>) {
        match step {
            _ if generation != self.generation => {}
            Step::Decisions(saved) => {
                for (key, saved) in saved {
                    self.decisions.entry(key).or_insert(saved);
                }
            }
            Step::Rules(catalog, rules, notes) => self.take_rules(catalog, rules, notes, ui),
            Step::Decks(batch) => {
                let clashing: Vec<String> = batch
                    .iter()
                    .filter(|deck| self.clashes_anew(deck))
                    .map(|deck| deck.key.clone())
                    .collect();
                let learned = self.merge(batch);
                self.store(&learned.clone(), learned, ui);
                if !clashing.is_empty() {
                    ui.complain(&Diagnostic::warning(format!(
                        "Changed on disk where you have edits, which the diff now asks about: {}.",
                        some_of(&clashing, 3)
                    )));
                }
            }
            Step::Done(sets, problems) => self.finish_scan(sets, problems, ui),
        }
    }

    fn take_rules(
        &mut self,
        catalog: OpenCatalog,
        rules: Arc<Rules>,
        notes: Vec<Diagnostic>,
        ui: &mut Ui<'_>,
    ) {
        // A review's cards are places in its own catalog, and mean nothing in another.
        if !Arc::ptr_eq(&catalog.catalog, &self.catalog.catalog) {
            for item in &mut self.items {
                item.deck.review.cards.clear();
                item.deck.review.played.clear();
            }
        }
        self.catalog = catalog;
        self.rules = rules;
        self.catalog_wanted = false;
        if let Some(at) = self.selected() {
            self.review_again(at);
        }
        if let Some(news) = notes
            .iter()
            .find(|note| note.is_problem() && !self.notes.contains(note))
        {
            ui.complain(news);
        }
        self.notes = notes;
        ui.want(Effect::Notes(self.notes.clone()));
    }

    fn finish_scan(&mut self, sets: Vec<PathBuf>, problems: Vec<Diagnostic>, ui: &mut Ui<'_>) {
        let generation: u64 = self.generation;
        self.scanning = false;
        self.rearrange(|items| items.retain(|item| item.seen == generation));
        if let Some(key) = self.awaited.take() {
            self.select(&key);
            self.show_first_fix();
        }
        self.notes.extend(problems);
        ui.want(Effect::Notes(self.notes.clone()));
        ui.want(Effect::SetsFound(sets));
        self.convert_pasted_deck(ui);
        if std::mem::take(&mut self.write_after_scan) {
            self.write_decks(ui);
        }
    }

    pub(super) fn review_again(&mut self, at: usize) {
        self.items[at].deck = Reviewed::new(
            Arc::clone(&self.items[at].deck.file),
            &self.rules,
            &self.decisions,
        );
    }

    /// Whether a deck that has just been read has changed a card that the user has edited too.
    fn clashes_anew(&self, deck: &Reviewed) -> bool {
        let is_known = self
            .position(&deck.key)
            .is_ok_and(|at| self.items[at].deck.file.fingerprint == deck.file.fingerprint);
        !is_known
            && !self.replacing.contains(&deck.key)
            && deck
                .basis
                .open(&deck.review.fixes)
                .any(|fix| fix.kind == FixKind::Edit)
    }

    /// Returns the decisions that have learned their lines.
    fn merge(&mut self, batch: Vec<Reviewed>) -> FolderDecisions {
        let mut learned = FolderDecisions::new();
        let version = |decks: &Self| -> Option<(String, u64)> {
            decks
                .current()
                .map(|deck| (deck.key.clone(), deck.file.fingerprint))
        };
        let shown: Option<(String, u64)> = version(self);
        let mut new: Vec<Item> = Vec::new();
        for mut deck in batch {
            // The user may have decided something since the scan began.
            if deck.file.decisions_in(&self.decisions) != deck.basis {
                deck = Reviewed::new(deck.file, &self.rules, &self.decisions);
            }
            // Those of version 2 learn their lines while the file is still the same.
            if let Some(saved) = self.decisions.get_mut(&deck.key)
                && saved.lines.is_empty()
                && saved.fingerprint == deck.file.fingerprint
            {
                saved.lines = SavedDecisions::new(&deck.file, deck.basis.clone()).lines;
                learned
                    .extend((!saved.lines.is_empty()).then(|| (deck.key.clone(), saved.clone())));
            }
            let item: Item = Item {
                order: deck.key.to_lowercase(),
                deck,
                seen: self.generation,
            };
            match self.position(&item.deck.key) {
                Ok(at) => self.items[at] = item,
                Err(_) => new.push(item),
            }
        }
        if !new.is_empty() {
            self.rearrange(|items| {
                items.extend(new);
                items.sort_by(|first, second| {
                    (&first.order, &first.deck.key).cmp(&(&second.order, &second.deck.key))
                });
            });
        }
        if version(self) != shown {
            self.show_first_fix();
        }
        learned
    }

    /// Changes the items, and keeps the cursor on its deck.
    fn rearrange(&mut self, change: impl FnOnce(&mut Vec<Item>)) {
        let selected: Option<String> = self.current().map(|deck| deck.key.clone());
        change(&mut self.items);
        self.filter_keeping(selected.and_then(|key| self.position(&key).ok()));
    }
}
