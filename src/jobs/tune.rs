//! This job tunes a deck without the screen.

use std::path::PathBuf;

use serde::Serialize;

use super::decks::{Decided, Sources};
use crate::review::deck::tuning::offer::{self, Offer};
use crate::review::deck::tuning::{Advice, Tuner, Wishes};
use crate::review::deck::{Assumed, Decisions, FixKind, Rules};
use crate::review::proposals::Verdict;
use crate::text::Outcome;
use crate::workspace::deck_file::DeckFile;
use crate::workspace::ledger::{Ledger, MadeBy, Origin};

#[derive(Serialize)]
pub struct Tuned {
    pub add: Vec<Advice>,
    pub cut: Vec<Advice>,
    pub proposals: Vec<Offer>,
    pub notes: Vec<String>,
}

/// The screen and the command line both start here, so they make the same offers.
pub fn tuner<'a>(
    file: &DeckFile,
    decisions: &Decisions,
    rules: &'a Rules,
    wishes: Wishes,
) -> Outcome<Tuner<'a>> {
    let source = file.deck.as_ref().map_err(Clone::clone)?;
    let revised = file.review(rules, decisions, Assumed::FOR_TUNING)?;
    Tuner::new(source, &revised, rules, decisions, wishes)
}

/// Returns the proposals for a deck, and its `top` spells to add and to cut.
pub fn tune(deck: &Decided, rules: &Rules, wishes: Wishes, top: usize) -> Outcome<Tuned> {
    let tuner = tuner(&deck.file, &deck.decisions, rules, wishes)?;
    Ok(Tuned {
        add: tuner.best_to_add(top),
        cut: tuner.best_to_cut(top),
        notes: tuner.notes(),
        proposals: tuner.plan(),
    })
}

/// Writes a deck under its own name with every proposal accepted, and returns where.
pub fn write(
    mut deck: Decided,
    proposals: &[Offer],
    rules: &Rules,
    ledger: &Ledger,
    sources: &Sources,
) -> Outcome<PathBuf> {
    let path = ledger.folder().join(&deck.file.relative);
    sources.spare(&path)?;
    let source = deck.file.deck.as_ref().map_err(Clone::clone)?;
    offer::start(proposals, Wishes::default(), &mut deck.decisions);
    // As on the screen, a review proposes only the offers that fit the deck. One may fit only after another is taken.
    loop {
        let review = deck.file.review(rules, &deck.decisions, Assumed::FOR_TUNING)?.review;
        let Some(next) = review.fixes.iter().find(|fix| fix.kind == FixKind::Tuning) else { break };
        deck.decisions.verdicts.insert(next.key.clone(), Verdict::Accepted);
        offer::carry_out((source, &review), &rules.catalog, &mut deck.decisions);
    }
    let bytes = deck.file.revised(&deck.as_it_plays(rules)?.revision, &rules.catalog)?;
    ledger.write(&deck.file.relative, &bytes, Origin::new(&deck.file.path, MadeBy::Tune))?;
    Ok(path)
}
