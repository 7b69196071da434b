//! This module accepts and rejects fixes, and counts how much is left to do.

use super::{OpenDeck, OpenDecks};
use crate::deck::EntryId;
use crate::review::deck::editing::EditedLine;
use crate::review::deck::key::FixKey;
use crate::review::deck::repair::Repair;
use crate::review::deck::{Decisions, Fix, FixKind, Violation};
use crate::review::proposals::{Confidence, Verdict};
use crate::worker::scan::Reviewed;

/// Accepting a fix can bring up another that depends on it. This limit makes sure that the chain ends.
const MOST_ROUNDS: usize = 8;

/// A tally holds the counts for one deck, or their sums over all decks.
#[derive(Clone, Copy, Default)]
pub struct Tally {
    /// These count the fixes without a verdict, and among them the sure ones, the guesses at a card, the stand-ins, and
    /// the offers of tuning.
    pub open: usize,
    pub sure: usize,
    pub guesses: usize,
    pub stand_ins: usize,
    pub offers: usize,
    /// These count the decks that lack a card, and the other decks that break a rule or cannot be read.
    pub lacking: usize,
    pub broken: usize,
    /// This counts the decks that are not the game's, and whose cards no format of play has checked.
    pub without_a_format: usize,
    /// These count the lines whose missing card is undecided, and the decks that break a rule which has a repair.
    pub open_gaps: usize,
    pub repairable: usize,
    /// This counts the accepted fixes and edits.
    pub changes: usize,
    /// These count the decks with accepted changes to write, and the decks with decisions that no file holds yet.
    pub accepted: usize,
    pub unwritten: usize,
    /// This counts the decks among the unwritten ones whose originals have been put back.
    pub restored: usize,
}

impl Tally {
    fn plus(self, other: Self) -> Self {
        Self {
            open: self.open + other.open,
            sure: self.sure + other.sure,
            guesses: self.guesses + other.guesses,
            stand_ins: self.stand_ins + other.stand_ins,
            offers: self.offers + other.offers,
            lacking: self.lacking + other.lacking,
            broken: self.broken + other.broken,
            without_a_format: self.without_a_format + other.without_a_format,
            open_gaps: self.open_gaps + other.open_gaps,
            repairable: self.repairable + other.repairable,
            changes: self.changes + other.changes,
            accepted: self.accepted + other.accepted,
            unwritten: self.unwritten + other.unwritten,
            restored: self.restored + other.restored,
        }
    }
}

fn is_sure(fix: &Fix) -> bool {
    fix.confidence == Confidence::Sure
}

/// A stand-in is no guess at what a line means.
fn is_guess(fix: &Fix) -> bool {
    fix.confidence == Confidence::Guess && fix.kind != FixKind::StandIn
}

impl OpenDecks {
    /// Each deck keeps its own counts, so that a decision on one does not have all the others counted again.
    pub fn tally(&self) -> Tally {
        let own = |item: &OpenDeck| *item.tally.get_or_init(|| self.tally_of(&item.deck));
        *self.tally.get_or_init(|| self.items.iter().map(own).fold(Tally::default(), Tally::plus))
    }

    fn tally_of(&self, deck: &Reviewed) -> Tally {
        let decisions = self.decisions_on(deck);
        let fixes = &deck.review.fixes;
        let open = |test: fn(&Fix) -> bool| decisions.open(fixes).filter(|fix| test(fix)).count();
        let violations = &deck.review.violations;
        let is_faulty =
            (deck.file.deck.is_err() || !violations.is_empty()) && !deck.file.is_substitute_list();
        let lacks_cards = violations.iter().any(Violation::is_of_a_missing_card);
        let saved = self.decisions.get(&deck.key).filter(|_| !decisions.is_empty());
        // A deck that was saved to its own file and has its changes again has had its original put back.
        let is_restored = saved.is_some_and(|saved| {
            saved.written
                && saved.in_place == Some(true)
                && saved.fingerprint == deck.file.fingerprint
        });
        let changes =
            fixes.iter().filter(|fix| decisions.verdict(fix) == Some(Verdict::Accepted)).count();
        Tally {
            open: open(|_| true),
            sure: open(is_sure),
            guesses: open(is_guess),
            stand_ins: open(|fix| fix.kind == FixKind::StandIn),
            offers: open(|fix| fix.kind == FixKind::Tuning),
            lacking: (is_faulty && lacks_cards).into(),
            broken: (is_faulty && !lacks_cards).into(),
            without_a_format: (deck.review.format.is_none() && !deck.file.is_the_games()).into(),
            open_gaps: self.open_gaps(deck),
            repairable: self.is_repairable(deck).into(),
            changes,
            accepted: (changes > 0).into(),
            unwritten: (is_restored || saved.is_some_and(|saved| !saved.written)).into(),
            restored: is_restored.into(),
        }
    }

    pub fn has_accepted_fixes(&self, deck: &Reviewed) -> bool {
        let decisions = self.decisions_on(deck);
        deck.review.fixes.iter().any(|fix| decisions.verdict(fix) == Some(Verdict::Accepted))
    }

    /// Says whether a deck has a fix without a verdict, or a missing card for which nothing is proposed or decided.
    pub fn needs_the_user(&self, deck: &Reviewed) -> bool {
        self.undecided(deck).next().is_some() || self.open_gaps(deck) > 0
    }

    /// Says whether a deck breaks a rule that has a repair. It says no until the deck's cards are settled, because
    /// settling them may end the violation.
    pub fn is_repairable(&self, deck: &Reviewed) -> bool {
        // A list that is far below its size is still being built, and needs spells rather than lands.
        const MOST_LANDS_TO_FILL_UP: u32 = 10;

        let is_unfinished = |violation: &Violation| {
            !deck.file.is_the_games()
                && matches!(Repair::of(violation), Some(Repair::AddLands(lands)) if lands > MOST_LANDS_TO_FILL_UP)
        };
        deck.review
            .violations
            .iter()
            .any(|violation| violation.can_be_repaired() && !is_unfinished(violation))
            && !deck.file.is_substitute_list()
            && !self.needs_the_user(deck)
    }

    fn open_gaps(&self, deck: &Reviewed) -> usize {
        let is_open = |at: usize| {
            let mut fixes =
                deck.review.fixes.iter().filter(|fix| fix.kind != FixKind::Substitution);
            !fixes.any(|fix| EditedLine::of(fix) == Some(EditedLine::Source(EntryId(at))))
                && !self.decisions_on(deck).verdicts.contains_key(&FixKey::NoCard(EntryId(at)))
        };
        let missing =
            deck.review.violations.iter().filter(|violation| violation.is_of_a_missing_card());
        missing.filter_map(|violation| deck.entry_of(violation)).filter(|&at| is_open(at)).count()
    }

    pub fn give(&mut self, at: usize, key: &FixKey, verdict: Verdict) {
        match self.offer(at, key) {
            Some((number, offer)) if verdict == Verdict::Rejected => {
                self.decline(at, number, &offer)
            }
            _ => {
                self.change(at, |_, decisions| _ = decisions.verdicts.insert(key.clone(), verdict))
            }
        }
    }

    /// Gives a verdict to the open fixes of a deck, but never accepts a guess or a poor stand-in unseen.
    pub fn decide_rest(&mut self, at: usize, verdict: Verdict) {
        let rest = |deck: &Reviewed, decisions: &mut Decisions| {
            let fixes = deck.review.fixes.iter();
            decisions.settle(
                fixes.filter(|fix| verdict == Verdict::Rejected || fix.is_safe_unseen()),
                verdict,
            )
        };
        self.change(at, rest);
        // Undoing the first round takes back the later rounds too, so they record no step.
        for _ in 1..MOST_ROUNDS {
            self.put_in_force(self.changed([&self[at]], rest));
        }
    }

    fn decide_all(&mut self, test: fn(&Fix) -> bool, verdict: Verdict) -> usize {
        let settle = |deck: &Reviewed, decisions: &mut Decisions| {
            decisions.settle(deck.review.fixes.iter().filter(|fix| test(fix)), verdict)
        };
        self.take_step(self.changed(self.iter(), settle), None)
    }

    /// Returns the number of decks that changed.
    pub fn accept_sure(&mut self) -> usize {
        self.decide_all(is_sure, Verdict::Accepted)
    }

    /// Returns the number of decks that changed.
    pub fn reject_guesses(&mut self) -> usize {
        self.decide_all(is_guess, Verdict::Rejected)
    }
}
