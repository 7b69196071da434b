//! Proofreading on the screen: the list's marks, the review of the whole set, and the user's own words.

use std::collections::BTreeMap;
use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::Cards;
use super::reviewing::{Purpose, Reviewing};
use crate::card::Card;
use crate::catalog::Catalog;
use crate::jobs::proofread::Proofread;
use crate::review::text::{TextFix, TextKind};
use crate::review::{Decisions, Verdict};
use crate::spoiler::Spoiler;
use crate::text::wording::{counted, quoted};
use crate::text::{Diagnostic, Outcome};
use crate::tui::effect::Ui;
use crate::worker::Request;
use crate::workspace::decisions::{Change, SavedDecisions};
use crate::workspace::proofreading;

#[derive(Default)]
pub struct Proofing {
    /// What the worker was last asked to read, and against what.
    asked: Option<(Arc<Spoiler>, Arc<Catalog>)>,
    generation: u64,
    /// It may be of an earlier text of the open set.
    pub last: Option<Box<Proofread>>,
    is_current: bool,
    /// By the card's name, which outlasts most changes to the text.
    said: FxHashMap<String, Vec<Diagnostic>>,
    wants_review: bool,
    /// The keys of the fixes in a review that has just changed the text.
    reviewed: Option<FxHashSet<String>>,
}

impl Proofing {
    pub fn about(&self, card: &Card) -> &[Diagnostic] {
        self.said.get(&card.name).map_or(&[], Vec::as_slice)
    }

    /// Has the set read again, since its rules or its theme have changed.
    pub fn outdate(&mut self) {
        (self.asked, self.is_current) = (None, false);
    }

    /// Has the next reading say whether these fixes have led to others.
    pub fn follow_up(&mut self, fixes: &[TextFix]) {
        self.reviewed = Some(fixes.iter().map(|fix| fix.key.clone()).collect());
    }

    fn gather(&mut self) {
        self.said.clear();
        let Some(last) = &self.last else { return };
        let fixes = last
            .open_fixes()
            .map(|fix| (fix.card.clone().unwrap_or_default(), &fix.reason));
        for (card, message) in last
            .findings
            .violations
            .iter()
            .map(|violation| (violation.card.clone(), &violation.message))
            .chain(fixes)
        {
            self.said
                .entry(card)
                .or_default()
                .push(Diagnostic::warning(message));
        }
    }
}

impl Cards {
    /// What to ask of the worker, if the set or the catalog has changed since it was last asked.
    pub fn wanted_proofreading(&mut self, catalog: &Arc<Catalog>) -> Option<Request> {
        let file = &self.document.as_ref()?.file;
        let proofing: &mut Proofing = &mut self.proofing;
        if proofing.asked.as_ref().is_some_and(|(spoiler, against)| {
            Arc::ptr_eq(spoiler, &file.spoiler) && Arc::ptr_eq(against, catalog)
        }) {
            return None;
        }
        if proofing
            .last
            .take_if(|last| last.file.path != file.path)
            .is_some()
        {
            proofing.said.clear();
        }
        (proofing.asked, proofing.is_current) = (
            Some((Arc::clone(&file.spoiler), Arc::clone(catalog))),
            false,
        );
        proofing.generation += 1;
        Some(Request::Proofread(
            proofing.generation,
            file.clone(),
            Arc::clone(catalog),
        ))
    }

    pub fn on_proofread(&mut self, generation: u64, mut new: Box<Proofread>, ui: &mut Ui<'_>) {
        if generation != self.proofing.generation {
            return;
        }
        let old: Option<Box<Proofread>> = self.proofing.last.take();
        if let Some(note) = new
            .notes
            .first()
            .filter(|_| old.as_ref().is_none_or(|old| old.notes != new.notes))
        {
            ui.complain(note);
        }
        // The latest ones may not have reached the disk yet.
        if let Some(old) = old {
            new.rejections = old.rejections;
        }
        if let Some(reviewed) = self.proofing.reviewed.take()
            && let more @ 1.. = new
                .open_fixes()
                .filter(|fix| !reviewed.contains(&fix.key))
                .count()
        {
            ui.say(format!(
                "The changes are made, and P now shows {}. Ctrl-S saves; u undoes.",
                counted(more, "new fix")
            ));
        }
        (self.proofing.last, self.proofing.is_current) = (Some(new), self.proofing.asked.is_some());
        self.proofing.gather();
        if self.filter.text().trim() == "!" && self.session.is_none() {
            self.relist(Some(self.offset()));
        }
        self.mark_up_editor(ui.colors);
        if std::mem::take(&mut self.proofing.wants_review)
            && self.session.is_none()
            && self.reviewing.is_none()
            && !ui.has_dialog
        {
            self.review_proofs(ui);
        }
    }

    pub(super) fn review_proofs(&mut self, ui: &mut Ui<'_>) {
        let is_of_this_text = |last: &&Proofread| -> bool {
            self.document
                .as_ref()
                .is_some_and(|document| Arc::ptr_eq(&document.file.spoiler, &last.file.spoiler))
        };
        match self
            .proofing
            .last
            .as_deref()
            .filter(is_of_this_text)
            .filter(|_| self.proofing.is_current)
        {
            None => self.proofing.wants_review = true,
            Some(last) if last.findings.fixes.is_empty() && last.findings.violations.is_empty() => {
                ui.say("Proofreading finds nothing.")
            }
            Some(last) => self.reviewing = Some(Reviewing::of_proofs(last)),
        }
    }

    /// Stores the rejections of the open review. Those whose text is gone are forgotten.
    pub(super) fn remember_rejections(&mut self, ui: &mut Ui<'_>) {
        let reviewing: Option<&Reviewing> = self
            .reviewing
            .as_ref()
            .filter(|reviewing| matches!(reviewing.proposals.purpose, Purpose::Proofreading));
        let (Some(reviewing), Some(last)) = (reviewing, &mut self.proofing.last) else {
            return;
        };
        let mut decisions: Decisions = Decisions::default();
        let rejected =
            reviewing.proposals.all.iter().filter(|fix| {
                reviewing.proposals.decisions.verdict(fix) == Some(Verdict::Rejected)
            });
        decisions.settle(rejected, Verdict::Rejected);
        if decisions != last.rejections {
            let before: Decisions = std::mem::replace(&mut last.rejections, decisions.clone());
            let change: Change = Change {
                before,
                after: SavedDecisions {
                    decisions,
                    ..SavedDecisions::default()
                },
            };
            ui.work(Request::StoreDecisions(BTreeMap::from([(
                last.file.path.clone(),
                change,
            )])));
            self.proofing.gather();
        }
    }

    pub(super) fn add_word(&mut self, word: Option<String>, ui: &mut Ui<'_>) -> Outcome<()> {
        let (Some(word), Some(set)) = (word, self.path()) else {
            ui.say("There is no misspelt word here to add.");
            return Ok(());
        };
        proofreading::add_word(set, &word)?;
        ui.say(format!(
            "{} is now a word, in {}.",
            quoted(&word),
            proofreading::FILE_NAME
        ));
        self.proofing.outdate();
        if let Some(reviewing) = &mut self.reviewing {
            reviewing.reject_where(|fix, text| {
                misspelt_word(fix, text).is_some_and(|own| own.eq_ignore_ascii_case(&word))
            });
        }
        Ok(())
    }
}

/// `text` is what the fix is for.
pub fn misspelt_word<'a>(fix: &TextFix, text: &'a str) -> Option<&'a str> {
    text.get(fix.edits.first()?.0.clone())
        .filter(|word| fix.kind == TextKind::Spelling && !word.is_empty())
}
