//! This module puts decisions in force, stores them, and takes them back.

use std::collections::BTreeMap;
use std::path::PathBuf;

use super::converting::lasting;
use super::{OpenDecks, Reread};
use crate::parallel;
use crate::review::deck::key::FixKey;
use crate::review::deck::tuning::offer;
use crate::review::deck::{Assumed, Decisions, basics};
use crate::review::proposals::history::Travel;
use crate::text::{Diagnostic, Outcome};
use crate::worker::Request;
use crate::worker::scan::Reviewed;
use crate::workspace::Home;
use crate::workspace::decisions::{DecisionChange, FolderDecisions, SavedDecisions};

pub struct DeckStep {
    decisions: FolderDecisions,
    remembered: Option<Remembered>,
}

/// This is a written name and the card for it, which a step adds to one of the user's lists.
pub struct Remembered {
    pub file: PathBuf,
    pub names: [String; 2],
}

/// This lists the key of each deck that an undo or a redo changed, with the key of one fix whose verdict changed.
pub type Travelled = Vec<(String, Option<FixKey>)>;

impl OpenDecks {
    /// Returns what `change` makes of the decisions on some decks. Decks whose decisions stay the same are left out.
    pub(super) fn changed<'a>(
        &self,
        decks: impl IntoIterator<Item = &'a Reviewed>,
        change: impl Fn(&Reviewed, &mut Decisions),
    ) -> FolderDecisions {
        let mut changed = Vec::new();
        for deck in decks {
            let mut decisions = self.decisions_on(deck).clone();
            change(deck, &mut decisions);
            if let Ok(source) = &deck.file.deck {
                basics::carry_out((source, &deck.review), &self.rules.catalog, &mut decisions);
                offer::carry_out((source, &deck.review), &self.rules.catalog, &mut decisions);
            }
            if decisions != *self.decisions_on(deck) {
                changed.push((deck, decisions));
            }
        }
        let to_save = |(deck, decisions): (&Reviewed, Decisions)| {
            (deck.key.clone(), SavedDecisions::new(&deck.file, decisions))
        };
        parallel::map(changed, to_save).into_iter().collect()
    }

    /// Returns the decisions that the new ones replaced.
    pub(super) fn put_in_force(&mut self, new: FolderDecisions) -> FolderDecisions {
        let mut old = FolderDecisions::new();
        for (key, saved) in &new {
            self.note_a_change_to(key);
            let replaced = self.decisions.insert(key.clone(), saved.clone()).unwrap_or_default();
            old.insert(key.clone(), SavedDecisions { written: false, ..replaced });
            let Some(at) = self.position(key) else {
                continue;
            };
            // Accepting what the review had already taken as accepted changes nothing in it.
            let deck = &self[at];
            let differs = deck.review.fixes.iter().any(|fix| {
                Assumed::AS_SHOWN.applies(fix, &saved.decisions, &self.rules.options) != fix.applied
            });
            if differs
                || saved.fingerprint != deck.file.fingerprint
                || deck.basis.choices != saved.decisions.choices
            {
                self.review_again(at);
            }
        }
        self.store(&old, new);
        old
    }

    pub(super) fn store(&mut self, old: &FolderDecisions, new: FolderDecisions) {
        let mut changes = BTreeMap::new();
        for (key, mut after) in new {
            let Some(at) = self.position(&key) else {
                continue;
            };
            let file = &self[at].file;
            // Written decisions stay with the bytes that they were made on, which `restore` may bring back.
            if after.fingerprint != file.fingerprint && !after.written {
                after = SavedDecisions::new(file, after.on(file));
            }
            let written = old.get(&key).filter(|_| after.written);
            let before =
                written.map_or_else(|| file.decisions_in(old), |old| old.decisions.clone());
            after.decisions = lasting(after.decisions);
            changes.insert(file.path.clone(), DecisionChange { before: lasting(before), after });
        }
        if !changes.is_empty() {
            self.requests.push(Request::StoreDecisions(changes));
        }
    }

    /// Makes a change that one undo takes back. Returns how many decks it touched.
    pub(super) fn take_step(
        &mut self,
        new: FolderDecisions,
        remembered: Option<Remembered>,
    ) -> usize {
        let count = new.len();
        if count > 0 || remembered.is_some() {
            let decisions = self.put_in_force(new);
            self.history.record(DeckStep { decisions, remembered });
        }
        count
    }

    /// Changes the decisions on one deck, as one step.
    pub fn change(&mut self, at: usize, change: impl Fn(&Reviewed, &mut Decisions)) {
        self.take_step(self.changed([&self[at]], change), None);
    }

    pub fn can_travel(&self, travel: Travel) -> bool {
        self.history.has(travel)
    }

    pub fn travel(&mut self, travel: Travel, home: &Home) -> Outcome<Travelled> {
        let nothing = || Diagnostic::note(format!("Nothing to {}.", travel.word()));
        let DeckStep { decisions, remembered } = self.history.take(travel).ok_or_else(nothing)?;
        let reverse = self.put_in_force(decisions.clone());
        let travelled = decisions.iter().map(|(key, saved)| {
            let now = &saved.decisions.verdicts;
            let before = &reverse[key].decisions.verdicts;
            let fix = now.keys().chain(before.keys()).find(|fix| now.get(*fix) != before.get(*fix));
            (key.clone(), fix.cloned())
        });
        let mut travelled = Ok(travelled.collect());
        if let Some(Remembered { file, names }) = &remembered {
            let stored = match travel {
                Travel::Undo => home.forget_pair(file, names),
                Travel::Redo => home.store_pair(file, names),
            };
            travelled = stored.and(travelled);
            self.rescan(Reread::Decks);
        }
        self.history.taken(travel, DeckStep { decisions: reverse, remembered });
        travelled
    }

    /// Marks these decisions as written to files, except where the user has changed them since.
    pub fn mark_written(&mut self, mut written: FolderDecisions) {
        written.retain(|key, saved| self.decisions.get(key) == Some(saved));
        let replaced: Vec<String> =
            self.replacing.extract_if(.., |key| written.contains_key(key)).collect();
        for (key, saved) in &mut written {
            saved.written = true;
            saved.in_place = Some(saved.in_place == Some(true) || replaced.contains(key));
        }
        self.has_been_saved |= !replaced.is_empty();
        self.decisions.extend(written.clone());
        written.keys().for_each(|key| self.note_a_change_to(key));
        let is_stale = !replaced.is_empty();
        for key in replaced {
            // The earlier steps refer to contents that the save has replaced.
            self.history = Default::default();
            if let Some(at) = self.position(&key) {
                self.review_again(at);
            }
        }
        self.store(&written.clone(), written);
        if is_stale {
            self.rescan(Reread::Decks);
        }
    }
}
