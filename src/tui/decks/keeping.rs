//! Puts decisions in force, stores them, and takes them back.

use std::collections::BTreeMap;
use std::path::PathBuf;

use super::{Decks, Remembered, Reread, Step};
use crate::review::history::Travel;
use crate::review::{Confidence, Decisions};
use crate::text::Outcome;
use crate::text::wording::counted;
use crate::tui::effect::Ui;
use crate::worker::Request;
use crate::worker::scan::Reviewed;
use crate::workspace::decisions::{Change, FolderDecisions, SavedDecisions};

impl Decks {
    /// What `change` makes of the decisions on some decks, leaving out the decks that it leaves alone.
    pub(super) fn changed(
        &self,
        decks: impl IntoIterator<Item = usize>,
        change: impl Fn(&Reviewed, &mut Decisions),
    ) -> FolderDecisions {
        let mut changed: FolderDecisions = FolderDecisions::new();
        for at in decks {
            let deck: &Reviewed = &self.items[at].deck;
            let mut decisions: Decisions = self.decisions_on(deck).clone();
            change(deck, &mut decisions);
            if decisions != *self.decisions_on(deck) {
                changed.insert(deck.key.clone(), SavedDecisions::new(&deck.file, decisions));
            }
        }
        changed
    }

    /// Returns what they replaced.
    pub(super) fn put_in_force(
        &mut self,
        new: FolderDecisions,
        ui: &mut Ui<'_>,
    ) -> FolderDecisions {
        let mut old: FolderDecisions = FolderDecisions::new();
        for (key, saved) in &new {
            let replaced: Option<SavedDecisions> =
                self.decisions.insert(key.clone(), saved.clone());
            old.insert(
                key.clone(),
                SavedDecisions {
                    written: false,
                    ..replaced.unwrap_or_default()
                },
            );
            let Ok(at) = self.position(key) else { continue };
            // Accepting what the review had already taken as accepted changes nothing in it.
            let deck: &Reviewed = &self.items[at].deck;
            let differs: bool =
                deck.review.fixes.iter().any(|fix| {
                    saved.decisions.applies(fix, Some(Confidence::Likely)) != fix.applied
                });
            if differs
                || saved.fingerprint != deck.file.fingerprint
                || deck.basis.choices != saved.decisions.choices
            {
                self.review_again(at);
            }
        }
        self.store(&old, new, ui);
        old
    }

    pub(super) fn store(&self, old: &FolderDecisions, new: FolderDecisions, ui: &mut Ui<'_>) {
        let mut changes: BTreeMap<PathBuf, Change> = BTreeMap::new();
        for (key, mut after) in new {
            let Ok(at) = self.position(&key) else {
                continue;
            };
            let file = &self.items[at].deck.file;
            // Written decisions stay with the bytes that they were made on, which `restore` may bring back.
            if after.fingerprint != file.fingerprint && !after.written {
                after = SavedDecisions::new(file, after.on(file));
            }
            changes.insert(
                file.path.clone(),
                Change {
                    before: old
                        .get(&key)
                        .filter(|_| after.written)
                        .map_or_else(|| file.decisions_in(old), |old| old.decisions.clone()),
                    after,
                },
            );
        }
        if !changes.is_empty() {
            ui.work(Request::StoreDecisions(changes));
        }
    }

    /// Makes a change that one undo takes back. Returns how many decks it touched.
    pub(super) fn decide(&mut self, new: FolderDecisions, ui: &mut Ui<'_>) -> usize {
        let count: usize = new.len();
        if count > 0 {
            self.take_step(new, None, ui);
        }
        count
    }

    pub(super) fn take_step(
        &mut self,
        new: FolderDecisions,
        remembered: Option<Remembered>,
        ui: &mut Ui<'_>,
    ) {
        let decisions: FolderDecisions = self.put_in_force(new, ui);
        self.history.record(Step {
            decisions,
            remembered,
        });
    }

    pub(super) fn change_current(
        &mut self,
        change: impl Fn(&Reviewed, &mut Decisions),
        ui: &mut Ui<'_>,
    ) {
        self.decide(self.changed(self.selected(), change), ui);
    }

    pub(super) fn travel(&mut self, travel: Travel, ui: &mut Ui<'_>) {
        let Some(Step {
            decisions: step,
            remembered,
        }) = self.history.take(travel)
        else {
            ui.say(format!("Nothing to {}.", travel.word()));
            return;
        };
        let reverse: FolderDecisions = self.put_in_force(step.clone(), ui);
        if let (1, Some((key, saved))) = (step.len(), step.first_key_value()) {
            self.select(key);
            self.show_first_fix();
            let (now, before) = (&saved.decisions.verdicts, &reverse[key].decisions.verdicts);
            if let Some(key) = now
                .keys()
                .chain(before.keys())
                .find(|key| now.get(*key) != before.get(*key))
            {
                self.go_to_fix(key);
            }
        }
        ui.say(format!(
            "{} in {}.",
            if travel == Travel::Undo {
                "Undone"
            } else {
                "Redone"
            },
            counted(step.len(), "deck")
        ));
        if let Some(Remembered { file, names }) = &remembered {
            let stored: Outcome<()> = match travel {
                Travel::Undo => ui.workspace.home.forget_pair(file, names),
                Travel::Redo => ui.workspace.home.store_pair(file, names),
            };
            stored.unwrap_or_else(|error| ui.complain(&error));
            self.rescan(Reread::Decks, ui);
        }
        self.history.taken(
            travel,
            Step {
                decisions: reverse,
                remembered,
            },
        );
    }

    /// Notes that copies now hold these decisions, where the user has not changed them since.
    pub fn mark_written(&mut self, mut written: FolderDecisions, ui: &mut Ui<'_>) {
        written.retain(|key, saved| self.decisions.get(key) == Some(saved));
        for (key, saved) in &mut written {
            saved.written = true;
            saved.in_place = Some(self.replacing.contains(key));
        }
        // Earlier steps are of bytes that are gone.
        if !self.replacing.is_empty() {
            self.history = Default::default();
        }
        self.decisions.extend(written.clone());
        for key in std::mem::take(&mut self.replacing) {
            if let Ok(at) = self.position(&key) {
                self.review_again(at);
            }
        }
        self.store(&written.clone(), written, ui);
    }
}
