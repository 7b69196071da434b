//! Keeps the deck list in step with the background scan.

use std::sync::Arc;

use super::{Decks, Item};
use crate::text::Diagnostic;
use crate::text::wording::some_of;
use crate::tui::app::{App, Tab};
use crate::tui::keys::Action;
use crate::worker::scan::{Reviewed, Scan, Step};
use crate::workspace::decisions::FolderDecisions;

impl App {
    /// Reads the lists and decks again. The list stays as it is until the new results replace it.
    pub fn rescan(&mut self, with_catalog: bool) {
        let decks = &mut self.decks;
        (decks.generation, decks.scanning) = (decks.generation + 1, true);
        decks.catalog_wanted |= with_catalog;
        let scan = Scan {
            workspace: self.workspace.clone(),
            catalog: (!decks.catalog_wanted).then(|| decks.catalog.clone()),
            decisions: decks.decisions.clone().unwrap_or_default(),
        };
        self.worker.scan(decks.generation, scan);
    }

    pub fn on_scan(&mut self, generation: u64, step: Step) {
        let decks = &mut self.decks;
        match step {
            _ if generation != decks.generation => {}
            Step::Decisions(saved) => {
                for (key, saved) in saved {
                    decks
                        .decisions
                        .get_or_insert_default()
                        .entry(key)
                        .or_insert(saved);
                }
            }
            Step::Rules(catalog, rules, notes) => {
                // A review's cards are places in its own catalog, and mean nothing in another.
                if !Arc::ptr_eq(&catalog.catalog, &decks.catalog.catalog) {
                    decks
                        .items
                        .iter_mut()
                        .for_each(|item| item.deck.review.cards.clear());
                    self.dialog.take_if(|dialog| matches!(dialog, crate::tui::dialog::Dialog::Pick(picker) if matches!(picker.purpose, crate::tui::picker::Purpose::Card { .. })));
                }
                (decks.catalog, decks.rules, decks.catalog_wanted) = (catalog, rules, false);
                decks
                    .shown
                    .get(decks.list.at)
                    .copied()
                    .into_iter()
                    .for_each(|at| decks.review_again(at));
                let news = notes
                    .iter()
                    .find(|note| note.is_problem() && !self.jobs.notes.contains(note))
                    .cloned();
                self.jobs.notes = notes;
                news.iter().for_each(|note| self.complain(note));
            }
            Step::Decks(batch) => {
                let outdated: Vec<String> = batch
                    .iter()
                    .filter(|deck| decks.loses_decisions(deck))
                    .map(|deck| deck.key.clone())
                    .collect();
                decks.merge(batch);
                if !outdated.is_empty() {
                    self.complain(&Diagnostic::warning(format!(
                        "Changed on disk, so earlier decisions no longer hold: {}.",
                        some_of(&outdated, 3)
                    )));
                }
            }
            Step::Done(sets, problems) => self.finish_scan(sets, problems),
        }
    }

    fn finish_scan(&mut self, sets: Vec<std::path::PathBuf>, problems: Vec<Diagnostic>) {
        let (generation, decks) = (self.decks.generation, &mut self.decks);
        decks.scanning = false;
        decks.rearrange(|items| items.retain(|item| item.seen == generation));
        if let Some(key) = decks.awaited.take() {
            decks.select(&key);
            decks.show_first_fix();
        }
        let has_cards = !sets.is_empty()
            || self
                .cards
                .drafts
                .left
                .iter()
                .any(|left| self.is_local(left));
        if self.untouched && self.decks.items.is_empty() && has_cards {
            self.tab = Tab::Cards;
        }
        self.jobs.notes.extend(problems);
        self.on_sets_found(sets);

        self.convert_pasted_deck();
        if std::mem::take(&mut self.decks.write_after_scan) {
            self.act_on_decks(Action::Write);
            self.quit_if_idle();
        }
    }
}

impl Decks {
    pub(super) fn review_again(&mut self, at: usize) {
        let file = Arc::clone(&self.items[at].deck.file);
        self.items[at].deck = Reviewed::new(
            file,
            &self.rules,
            self.decisions.as_ref().unwrap_or(&FolderDecisions::new()),
        );
    }

    /// Whether a deck that has just been read differs from the one that unwritten decisions were made on.
    fn loses_decisions(&self, deck: &Reviewed) -> bool {
        let saved = self.decisions.as_ref().and_then(|all| all.get(&deck.key));
        saved.is_some_and(|saved| {
            saved.fingerprint != deck.file.fingerprint
                && !saved.written
                && !saved.decisions.is_empty()
        }) && !self
            .position(&deck.key)
            .is_ok_and(|at| self.items[at].deck.file.fingerprint == deck.file.fingerprint)
    }

    fn merge(&mut self, batch: Vec<Reviewed>) {
        let (mut new, seen) = (Vec::new(), self.generation);
        let shown = self
            .current()
            .map(|deck| (deck.key.clone(), deck.file.fingerprint));
        for mut deck in batch {
            // The user may have decided something since the scan began.
            if self
                .decisions_on(&deck)
                .map_or(!deck.basis.is_empty(), |decisions| *decisions != deck.basis)
            {
                deck = Reviewed::new(
                    deck.file,
                    &self.rules,
                    self.decisions.as_ref().unwrap_or(&FolderDecisions::new()),
                );
            }
            match self.position(&deck.key) {
                Ok(at) => (self.items[at].deck, self.items[at].seen) = (deck, seen),
                Err(_) => new.push(Item {
                    order: deck.key.to_lowercase(),
                    deck,
                    seen,
                }),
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
        if self
            .current()
            .map(|deck| (deck.key.clone(), deck.file.fingerprint))
            != shown
        {
            self.show_first_fix();
        }
    }

    /// Changes the items, and keeps the cursor on its deck.
    fn rearrange(&mut self, change: impl FnOnce(&mut Vec<Item>)) {
        let selected = self.current().map(|deck| deck.key.clone());
        change(&mut self.items);
        self.filter_keeping(selected.and_then(|key| self.position(&key).ok()));
    }
}
