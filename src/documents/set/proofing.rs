//! This module has the worker proofread the open set whenever its text changes.

use std::collections::BTreeMap;
use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::OpenSet;
use crate::card::Card;
use crate::catalog::Catalog;
use crate::jobs::proofread::Proofread;
use crate::review::proposals::Verdict;
use crate::review::set::{TextDecisions, TextFix};
use crate::spoiler::Spoiler;
use crate::text::Diagnostic;
use crate::worker::Request;
use crate::workspace::decisions::{DecisionChange, SavedDecisions};

#[derive(Default)]
pub struct Proofing {
    /// This is the spoiler that the worker was last asked to proofread, and the catalog to check it against.
    asked: Option<(Arc<Spoiler>, Arc<Catalog>)>,
    /// This numbers the latest request to proofread. The answer to any other is stale.
    pub generation: u64,
    /// The last result may be for an earlier text of the open set.
    pub last: Option<Box<Proofread>>,
    is_current: bool,
    /// The messages are kept by the card's name, which outlasts most changes to the text.
    said: FxHashMap<String, Vec<Diagnostic>>,
    /// These are the keys of the fixes in a review that has just changed the text.
    reviewed: Option<FxHashSet<String>>,
}

impl Proofing {
    pub fn about(&self, card: &Card) -> &[Diagnostic] {
        self.said.get(&card.name).map_or(&[], Vec::as_slice)
    }

    /// Marks the set to be proofread again, since its rules or its theme have changed.
    pub fn outdate(&mut self) {
        self.asked = None;
        self.is_current = false;
    }

    /// Makes the next proofreading say whether these fixes have led to others.
    pub fn follow_up(&mut self, fixes: &[TextFix]) {
        self.reviewed = Some(fixes.iter().map(|fix| fix.key.clone()).collect());
    }

    /// Takes in a proofreading. Returns any new note on the rules, and how many new fixes the last review has led to.
    pub fn on_read(&mut self, mut new: Box<Proofread>) -> (Option<Diagnostic>, usize) {
        let old = self.last.take();
        let note = new
            .notes
            .first()
            .filter(|_| old.as_ref().is_none_or(|old| old.notes != new.notes))
            .cloned();
        // The latest rejections may not have reached the disk yet.
        if let Some(old) = old {
            new.rejections = old.rejections;
        }
        let more = self.reviewed.take().map_or(0, |reviewed| {
            new.open_fixes().filter(|fix| !reviewed.contains(&fix.key)).count()
        });
        self.last = Some(new);
        self.is_current = self.asked.is_some();
        self.gather();
        (note, more)
    }

    fn gather(&mut self) {
        self.said.clear();
        let Some(last) = &self.last else { return };
        let fixes =
            last.open_fixes().map(|fix| (fix.card.clone().unwrap_or_default(), &fix.reason));
        for (card, message) in last
            .findings
            .violations
            .iter()
            .map(|violation| (violation.card.clone(), &violation.message))
            .chain(fixes)
        {
            self.said.entry(card).or_default().push(Diagnostic::warning(message));
        }
    }
}

impl OpenSet {
    /// Asks the worker to proofread the set, if the set or the catalog has changed since it was last asked.
    pub fn keep_proofread(&mut self, catalog: &Arc<Catalog>) {
        let Some(document) = &self.document else {
            return;
        };
        let proofing = &mut self.proofing;
        let file = &document.file;
        if proofing.asked.as_ref().is_some_and(|(spoiler, against)| {
            Arc::ptr_eq(spoiler, &file.spoiler) && Arc::ptr_eq(against, catalog)
        }) {
            return;
        }
        if proofing.last.take_if(|last| last.file.path != file.path).is_some() {
            proofing.said.clear();
        }
        proofing.asked = Some((Arc::clone(&file.spoiler), Arc::clone(catalog)));
        proofing.is_current = false;
        proofing.generation += 1;
        self.requests.push(Request::Proofread(
            proofing.generation,
            file.clone(),
            Arc::clone(catalog),
        ));
    }

    /// Returns the proofreading of the current text, if it has arrived.
    pub fn proofread(&self) -> Option<&Proofread> {
        let last = self.proofing.last.as_deref()?;
        let file = self.file()?;
        (self.proofing.is_current && Arc::ptr_eq(&file.spoiler, &last.file.spoiler)).then_some(last)
    }

    /// Stores which of `fixes`, the set's whole list, are rejected. A rejection whose text is gone is forgotten.
    pub fn remember_rejections(&mut self, fixes: &[TextFix], verdicts: &TextDecisions) {
        let mut decisions = TextDecisions::default();
        decisions.settle(
            fixes.iter().filter(|fix| verdicts.verdict(fix) == Some(Verdict::Rejected)),
            Verdict::Rejected,
        );
        if let Some(last) = self.proofing.last.as_mut().filter(|last| last.rejections != decisions)
        {
            let change = DecisionChange {
                before: std::mem::replace(&mut last.rejections, decisions.clone()).converted(),
                after: SavedDecisions {
                    decisions: decisions.converted(),
                    ..SavedDecisions::default()
                },
            };
            self.requests
                .push(Request::StoreDecisions(BTreeMap::from([(last.file.path.clone(), change)])));
            self.proofing.gather();
        }
    }
}
