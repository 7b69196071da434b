//! A review of a set's text holds the proposals, the verdicts on them, and their history.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use crate::card::Card;
use crate::jobs::proofread::Proofread;
use crate::review::proposals::history::{History, Travel};
use crate::review::proposals::{Confidence, Verdict};
use crate::review::set::proof::soundness::Violation;
use crate::review::set::{self, TextDecisions, TextFix};
use crate::spoiler::Place;
use crate::text::splice::{Edit, spliced};
use crate::workspace::spoiler_file::SpoilerFile;

const MOST_STEPS: usize = 200;

pub enum Purpose {
    Deciding,
    Proofreading,
    /// This holds the places of the cards that need printing again.
    Comparing(Vec<usize>),
    /// This holds the version on disk, which the set is being merged with.
    Merging(Box<SpoilerFile>),
}

/// A proposal is named by its place among the fixes.
pub struct TextReview {
    pub fixes: Vec<TextFix>,
    pub violations: Vec<Violation>,
    pub decisions: TextDecisions,
    pub purpose: Purpose,
    /// The proposals were made for this version of the set.
    file: SpoilerFile,
    /// Each step also holds the proposal that it was taken at.
    history: History<(TextDecisions, Option<usize>)>,
    /// This keeps the first form of each proposal whose word the user has switched. The chosen word is in `decisions`.
    switched: FxHashMap<usize, TextFix>,
}

impl TextReview {
    pub fn new(fixes: Vec<TextFix>, purpose: Purpose, file: &SpoilerFile) -> Self {
        Self {
            fixes,
            violations: Vec::new(),
            decisions: TextDecisions::default(),
            purpose,
            file: file.clone(),
            history: History::default(),
            switched: FxHashMap::default(),
        }
    }

    pub fn of_proofs(read: &Proofread) -> Self {
        Self {
            violations: read.findings.violations.clone(),
            decisions: read.rejections.clone(),
            ..Self::new(read.findings.fixes.clone(), Purpose::Proofreading, &read.file)
        }
    }

    pub fn text(&self) -> &str {
        &self.file.text
    }

    pub fn has_open_fixes(&self) -> bool {
        self.decisions.open(&self.fixes).next().is_some()
    }

    pub fn edits(&self) -> Vec<Edit> {
        set::edits(&self.fixes, &self.decisions, None)
    }

    pub fn misspelt_word(&self, at: usize) -> Option<&str> {
        self.fixes[at].misspelt_word(&self.file.text)
    }

    /// Returns the card at a place with its accepted fixes made. The fix at `with` is made too, unless it is rejected.
    pub fn card(&self, place: usize, with: Option<usize>) -> Option<Card> {
        let file = &self.file;
        let listed = self.file.spoiler.cards.get(place)?;
        let own = self.fixes.iter().enumerate().filter(|&(at, fix)| {
            fix.place == Some(place) && (Some(at) == with || self.decisions.verdict(fix).is_some())
        });
        let edits = set::edits(own.map(|(_, fix)| fix), &self.decisions, Some(Confidence::Guess));
        let whole = Place::around(&listed.places).span;
        // The edits outside the card's own records add keywords.
        let (own, added): (Vec<Edit>, Vec<Edit>) = edits
            .into_iter()
            .partition(|(span, _)| (whole.start..=whole.end).contains(&span.start));
        let moved = own.into_iter().map(|(span, new)| {
            (span.start - whole.start..span.end.min(whole.end) - whole.start, new)
        });
        let mut records = spliced(&file.text[whole.clone()], moved.collect());
        records.extend(added.into_iter().map(|(_, record)| record));
        let cards = file.spoiler.parse_part(&records, &file.simplify).cards;
        cards.into_iter().next().map(|listed| listed.card)
    }

    /// Returns which of a card's faces a line of the text belongs to.
    pub fn face_at(&self, place: usize, line: usize) -> usize {
        let places = self.file.spoiler.cards.get(place).map_or(&[][..], |listed| &listed.places);
        places.iter().position(|own| own.lines.contains(&line)).unwrap_or(0)
    }

    fn step(&mut self, at: Option<usize>, change: impl FnOnce(&mut TextDecisions, &[TextFix])) {
        self.history.record((self.decisions.clone(), at));
        self.history.keep(MOST_STEPS);
        change(&mut self.decisions, &self.fixes);
        self.follow_chosen_words();
    }

    pub fn give(&mut self, at: usize, verdict: Verdict) {
        self.step(Some(at), |decisions, fixes| {
            _ = decisions.verdicts.insert(fixes[at].key.clone(), verdict)
        });
    }

    /// Gives a verdict to the open proposals that are at least as certain as `least`.
    pub fn decide_rest(&mut self, at: Option<usize>, least: Confidence, verdict: Verdict) {
        self.step(at, |decisions, fixes| {
            decisions.settle(fixes.iter().filter(|fix| fix.confidence >= least), verdict)
        });
    }

    /// Rejects every proposal to respell a word.
    pub fn reject_word(&mut self, at: Option<usize>, word: &str) {
        let text = Arc::clone(&self.file.text);
        let is_about_it = |fix: &&TextFix| {
            fix.misspelt_word(&text).is_some_and(|own| own.eq_ignore_ascii_case(word))
        };
        self.step(at, |decisions, fixes| {
            decisions.verdicts.extend(
                fixes.iter().filter(is_about_it).map(|fix| (fix.key.clone(), Verdict::Rejected)),
            )
        });
    }

    /// Switches a proposal to its next word, and drops any verdict on the previous word.
    pub fn take_next_word(&mut self, at: usize) {
        let fix = self.fixes[at].clone();
        if let Some(next) = fix.alternatives.first() {
            self.switched.entry(at).or_insert_with(|| fix.clone());
            self.step(Some(at), |decisions, _| {
                decisions.verdicts.remove(&fix.key);
                decisions.choices.insert(fix.key.clone(), next.name.clone());
            });
        }
    }

    fn follow_chosen_words(&mut self) {
        for (&at, first) in &self.switched {
            let word = self.decisions.choice(&first.key);
            let other = word.and_then(|word| first.with_alternative(word, &self.file.text));
            self.fixes[at] = other.unwrap_or_else(|| first.clone());
        }
    }

    /// Undoes or redoes a step, with the cursor on proposal `from`. Returns the proposal that the step was taken at.
    pub fn travel(&mut self, from: Option<usize>, travel: Travel) -> Option<usize> {
        let (decisions, at) = self.history.take(travel)?;
        self.history.taken(travel, (std::mem::replace(&mut self.decisions, decisions), from));
        self.follow_chosen_words();
        at
    }
}
