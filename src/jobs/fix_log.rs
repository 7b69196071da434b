//! This module puts into words what became of each deck in a run of `fix`.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use super::decks::Decided;
use crate::review::deck::Review;
use crate::review::deck::category::Category;
use crate::review::proposals::Verdict;
use crate::text::Diagnostic;
use crate::text::safe::printable;
use crate::text::wording::{counted, grouped, some_of};

#[derive(Default)]
pub struct DeckResult {
    /// This is None if the deck could not be written.
    pub category: Option<Category>,
    pub has_decisions: bool,
    pub applied: usize,
    pub left: usize,
    pub violations: usize,
    /// The catalog has no entry for these cards.
    lacking: BTreeSet<String>,
    pub diagnostics: Vec<Diagnostic>,
    log: String,
}

impl DeckResult {
    pub fn new(
        deck: &Decided,
        review: &Review,
        category: Option<Category>,
        diagnostics: Vec<Diagnostic>,
    ) -> Self {
        let mut log = format!(
            "{}: {}\n",
            printable(&deck.file.relative.to_string_lossy()),
            category.map_or("not written", Category::folder)
        );
        for fix in &review.fixes {
            let fate = match deck.decisions.verdict(fix) {
                _ if fix.applied => "changed",
                Some(Verdict::Rejected) => "rejected",
                _ => "not accepted",
            };
            log += &format!(
                "  line {}: {fate} ({}): {}\n",
                fix.line,
                fix.confidence.word(),
                printable(&fix.reason)
            );
            log.extend(fix.marked_lines().map(|line| format!("    {line}\n")));
        }
        for violation in &review.violations {
            log += &format!("  {}: {}\n", violation.kind.word(), printable(&violation.message));
        }
        for diagnostic in &diagnostics {
            log += &format!("  {}: {}\n", diagnostic.severity.word(), diagnostic.brief());
        }
        let applied = review.fixes.iter().filter(|fix| fix.applied).count();
        Self {
            category,
            has_decisions: !deck.decisions.is_empty(),
            applied,
            left: review.fixes.len() - applied,
            violations: review.violations.len(),
            lacking: review
                .violations
                .iter()
                .filter(|violation| violation.lacking)
                .filter_map(|violation| violation.card.clone())
                .collect(),
            diagnostics,
            log,
        }
    }

    pub fn not(deck: &Decided, cause: Diagnostic) -> Self {
        Self {
            has_decisions: !deck.decisions.is_empty(),
            log: format!("{cause}\n"),
            diagnostics: vec![cause],
            ..Self::default()
        }
    }
}

pub fn summary(decks: &[DeckResult], folder: &Path) -> String {
    let mut tally = BTreeMap::new();
    for category in decks.iter().filter_map(|deck| deck.category) {
        *tally.entry(category).or_default() += 1;
    }
    let categories: Vec<String> = tally
        .iter()
        .map(|(category, count)| format!("{} {}", grouped(*count), category.folder()))
        .collect();
    let total = |count: fn(&DeckResult) -> usize| decks.iter().map(count).sum();
    format!(
        "Wrote {} with {} to {} ({}). {} not accepted, {}.",
        counted(tally.values().sum(), "deck"),
        counted(total(|deck| deck.applied), "fix"),
        printable(&folder.to_string_lossy()),
        categories.join(", "),
        counted(total(|deck| deck.left), "fix"),
        counted(total(|deck| deck.violations), "violation"),
    )
}

pub fn text(summary: &str, notes: &[Diagnostic], decks: &[DeckResult]) -> String {
    let mut log = format!("{summary}\n\n");
    if !notes.is_empty() {
        log.extend(notes.iter().map(|note| format!("{note}\n")));
        log.push('\n');
    }
    let lacking = lacking_cards(decks);
    if !lacking.is_empty() {
        log += &format!("The catalog lacks {}:\n", counted(lacking.len(), "card"));
        log.extend(lacking.iter().map(|card| format!("  {card}\n")));
        log.push('\n');
    }
    log.extend(decks.iter().map(|deck| deck.log.as_str()));
    log
}

pub fn lacking_warning(decks: &[DeckResult]) -> Option<Diagnostic> {
    let lacking = lacking_cards(decks);
    let message =
        format!("the catalog lacks {}: {}", counted(lacking.len(), "card"), some_of(&lacking, 40));
    (!lacking.is_empty()).then(|| Diagnostic::warning(message))
}

/// Lists each card that the catalog lacks, the most wanted first. If several decks want a card, their number follows.
fn lacking_cards(decks: &[DeckResult]) -> Vec<String> {
    let mut wanted: BTreeMap<&str, usize> = BTreeMap::new();
    for card in decks.iter().flat_map(|deck| &deck.lacking) {
        *wanted.entry(card).or_default() += 1;
    }
    let describe = |(card, decks): (&str, usize)| {
        if decks > 1 {
            format!("{} ({decks} decks)", printable(card))
        } else {
            printable(card).into_owned()
        }
    };
    let mut wanted: Vec<(&str, usize)> = wanted.into_iter().collect();
    wanted.sort_by_cached_key(|&(_, decks)| std::cmp::Reverse(decks));
    wanted.into_iter().map(describe).collect()
}
