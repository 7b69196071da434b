//! Accepting, rejecting and choosing, and taking it back.

use super::Step;
use super::diff::{self, Block};
use crate::review::{Confidence, Decisions, Fix};
use crate::text::Diagnostic;
use crate::text::wording::counted;
use crate::tui::app::App;
use crate::tui::keys::Motion;
use crate::worker::scan::Reviewed;
use crate::workspace::decisions::{Change, FolderDecisions, SavedDecisions};

/// Accepting a fix can bring up another that depends on it, but never without end.
const MOST_ROUNDS: usize = 8;

impl App {
    /// What `change` makes of the decisions on some decks, leaving out the decks that it leaves alone.
    pub(super) fn changed(
        &self,
        decks: impl IntoIterator<Item = usize>,
        change: impl Fn(&Reviewed, &mut Decisions),
    ) -> FolderDecisions {
        let each = |at: usize| {
            let deck = &self.decks.items[at].deck;
            let before = self.decks.decisions_on(deck);
            let mut decisions = before.cloned().unwrap_or_default();
            change(deck, &mut decisions);
            let differs = before.map_or(!decisions.is_empty(), |before| *before != decisions);
            differs.then(|| {
                (
                    deck.key.clone(),
                    SavedDecisions {
                        fingerprint: deck.file.fingerprint,
                        decisions,
                        written: false,
                    },
                )
            })
        };
        decks.into_iter().filter_map(each).collect()
    }

    /// Puts decisions in force and stores them. Returns what they replaced.
    fn put_in_force(&mut self, new: FolderDecisions) -> FolderDecisions {
        let mut old = FolderDecisions::new();
        for (key, saved) in &new {
            let replaced = self.decks.decisions.get_or_insert_default().insert(
                key.clone(),
                SavedDecisions {
                    written: false,
                    ..saved.clone()
                },
            );
            old.insert(
                key.clone(),
                SavedDecisions {
                    written: false,
                    ..replaced.unwrap_or_default()
                },
            );
            let Ok(at) = self.decks.position(key) else {
                continue;
            };
            // Accepting what the review had already taken as accepted changes nothing in it.
            let (deck, decisions) = (&self.decks.items[at].deck, &saved.decisions);
            let applies = |fix: &Fix| decisions.applies(fix, Some(Confidence::Likely));
            if deck
                .review
                .fixes
                .iter()
                .any(|fix| applies(fix) != fix.applied)
                || deck.basis.choices != decisions.choices
            {
                self.decks.review_again(at);
            }
        }
        self.store_decisions(&old, new);
        old
    }

    fn store_decisions(&self, old: &FolderDecisions, new: FolderDecisions) {
        let change = |(key, mut after): (String, SavedDecisions)| {
            let file = &self.decks.items[self.decks.position(&key).ok()?].deck.file;
            let before = old
                .get(&key)
                .filter(|old| old.fingerprint == file.fingerprint)
                .map(|old| old.decisions.clone())
                .unwrap_or_default();
            if after.fingerprint != file.fingerprint {
                after = SavedDecisions {
                    fingerprint: file.fingerprint,
                    ..SavedDecisions::default()
                };
            }
            Some((file.path.clone(), Change { before, after }))
        };
        self.worker
            .saver
            .decisions(new.into_iter().filter_map(change).collect());
    }

    /// Makes a change that one undo takes back. Returns how many decks it touched.
    pub(super) fn decide(&mut self, new: FolderDecisions) -> usize {
        let count = new.len();
        if count > 0 {
            self.take_step(new, None);
        }
        count
    }

    pub(super) fn take_step(&mut self, new: FolderDecisions, spelling: Option<(String, String)>) {
        let decisions = self.put_in_force(new);
        self.decks.undo.push(Step {
            decisions,
            spelling,
        });
        self.decks.redo.clear();
    }

    pub(super) fn change_current(&mut self, change: impl Fn(&Reviewed, &mut Decisions)) -> usize {
        self.decide(self.changed(self.decks.shown.get(self.decks.list.at).copied(), change))
    }

    pub(super) fn fix_under_cursor(&self) -> Option<(&Reviewed, &Fix)> {
        let (deck, Block::Fix(fix)) = (self.decks.current()?, self.decks.block()?) else {
            return None;
        };
        Some((deck, &deck.review.fixes[fix]))
    }

    /// Gives the fix under the cursor a verdict: the one given, or the opposite of what it has.
    pub(super) fn decide_fix(&mut self, verdict: Option<bool>) {
        let Some((deck, fix)) = self.fix_under_cursor() else {
            return self.go_to_undecided();
        };
        let (key, accepted) = (
            fix.key.clone(),
            verdict.unwrap_or(self.decks.verdict(deck, fix) != Some(true)),
        );
        self.change_current(|_, decisions| {
            _ = decisions.verdicts.insert(key.clone(), accepted.into())
        });
        self.go_to_fix(&key);
        if verdict.is_some() {
            self.go_to_undecided();
        }
    }

    pub(super) fn go_to_fix(&mut self, key: &str) {
        let place = self.decks.current().and_then(|deck| {
            diff::blocks(deck).iter().position(
                |block| matches!(block, Block::Fix(fix) if deck.review.fixes[*fix].key == key),
            )
        });
        self.decks.diff.at = place.unwrap_or(self.decks.diff.at);
    }

    /// Moves on to the next fix without a verdict, in this deck and then in those after it.
    fn go_to_undecided(&mut self) {
        let stays = self.is_on_pasted_deck();
        let decks = &mut self.decks;
        let Some(deck) = decks.current() else { return };
        let blocks = diff::blocks(deck);
        let is_open = |at: &usize| matches!(blocks[*at], Block::Fix(fix) if decks.verdict(deck, &deck.review.fixes[fix]).is_none());
        let from = decks.diff.at.min(blocks.len());
        if let Some(at) = (from..blocks.len()).chain(0..from).find(is_open) {
            return decks.diff.at = at;
        }
        let mut others = (decks.list.at..decks.shown.len()).chain(0..decks.list.at);
        match others.find(|&at| {
            decks
                .undecided(&decks.items[decks.shown[at]].deck)
                .next()
                .is_some()
        }) {
            _ if stays => {}
            Some(at) => {
                decks.list.at = at;
                decks.show_first_fix();
            }
            None => self.say("Every fix is decided. w writes the decks."),
        }
    }

    pub(super) fn step_to_fix(&mut self, forward: bool) {
        let blocks = self.decks.current().map(diff::blocks).unwrap_or_default();
        let (at, mut fixes) = (
            self.decks.diff.at,
            (0..blocks.len()).filter(|&at| matches!(blocks[at], Block::Fix(_))),
        );
        self.decks.diff.at = if forward {
            fixes.find(|&fix| fix > at)
        } else {
            fixes.rfind(|&fix| fix < at)
        }
        .unwrap_or(at);
    }

    pub(super) fn decide_rest(&mut self, accepted: bool) {
        let Some(deck) = self.decks.current() else {
            return;
        };
        let guesses = self
            .decks
            .undecided(deck)
            .filter(|fix| fix.confidence == Confidence::Guess)
            .count();
        let (name, count, steps) = (
            super::view::label(deck).to_owned(),
            self.decks.undecided(deck).count(),
            self.decks.undo.len(),
        );
        let rest = |deck: &Reviewed, decisions: &mut Decisions| {
            decisions.settle(&deck.review.fixes, accepted.into());
        };
        _ = (0..MOST_ROUNDS).find(|_| self.change_current(rest) == 0);
        self.decks.undo.truncate(steps + 1);
        self.go_to_undecided();
        let message = format!(
            "{} {} in {name}",
            if accepted { "Accepted" } else { "Rejected" },
            counted(count, "fix")
        );
        match guesses {
            1.. if accepted => self.complain(&Diagnostic::warning(format!(
                "{message}, {guesses} of them only a guess at the card. u undoes."
            ))),
            _ => self.say(message + "."),
        }
    }

    pub(super) fn accept_sure(&mut self) {
        let is_sure = |fix: &&Fix| fix.confidence == Confidence::Sure;
        let open: usize = self
            .decks
            .items
            .iter()
            .map(|item| self.decks.undecided(&item.deck).count())
            .sum();
        let sure: usize = self
            .decks
            .items
            .iter()
            .map(|item| self.decks.undecided(&item.deck).filter(is_sure).count())
            .sum();
        let decks = self.decide(self.changed(0..self.decks.items.len(), |deck, decisions| {
            deck.review.fixes.iter().filter(is_sure).for_each(|fix| {
                _ = decisions
                    .verdicts
                    .entry(fix.key.clone())
                    .or_insert(crate::review::Verdict::Accepted)
            });
        }));
        if open > sure {
            self.go_to_undecided();
        }
        let so_far = if self.decks.scanning {
            " Decks are still being read; press S again for those."
        } else {
            ""
        };
        self.say(format!(
            "Accepted {} in {}. {} left to review.{so_far}",
            counted(sure, "sure fix"),
            counted(decks, "deck"),
            counted(open - sure, "fix")
        ));
    }

    pub(super) fn undo_decision(&mut self, undo: bool) {
        let Some(Step {
            decisions: step,
            spelling,
        }) = (if undo {
            &mut self.decks.undo
        } else {
            &mut self.decks.redo
        })
        .pop()
        else {
            return self.say(if undo {
                "Nothing to undo."
            } else {
                "Nothing to redo."
            });
        };
        let reverse = self.put_in_force(step.clone());
        if let (1, Some((key, saved))) = (step.len(), step.first_key_value()) {
            self.decks.select(key);
            let (now, before) = (&saved.decisions.verdicts, &reverse[key].decisions.verdicts);
            self.decks.show_first_fix();
            now.keys()
                .chain(before.keys())
                .find(|key| now.get(*key) != before.get(*key))
                .into_iter()
                .for_each(|key| self.go_to_fix(key));
        }
        self.say(format!(
            "{} in {}.",
            if undo { "Undone" } else { "Redone" },
            counted(step.len(), "deck")
        ));
        if let Some((wrong, right)) = &spelling {
            let stored = self.workspace.home.store_spelling(wrong, right, !undo);
            stored.unwrap_or_else(|error| self.complain(&error));
            self.rescan(false);
        }
        (if undo {
            &mut self.decks.redo
        } else {
            &mut self.decks.undo
        })
        .push(Step {
            decisions: reverse,
            spelling,
        });
    }

    pub fn mark_written(&mut self, mut written: FolderDecisions) {
        let current = self.decks.decisions.get_or_insert_default();
        written.retain(|key, saved| current.get(key) == Some(saved));
        written.values_mut().for_each(|saved| saved.written = true);
        current.extend(written.clone());
        self.store_decisions(&written.clone(), written);
    }

    pub(super) fn move_in_decks(&mut self, motion: Motion, in_list: bool) {
        let decks = &mut self.decks;
        if in_list {
            decks.list.go(motion, decks.shown.len());
            return decks.show_first_fix();
        }
        decks.diff.go(
            motion,
            decks.current().map_or(0, |deck| diff::blocks(deck).len()),
        );
    }
}
