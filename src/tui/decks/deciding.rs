//! Accepting and rejecting.

use super::{Decks, view};
use crate::review::{Confidence, Decisions, Fix, Verdict};
use crate::text::Diagnostic;
use crate::text::wording::counted;
use crate::tui::effect::Ui;
use crate::worker::scan::Reviewed;

/// Accepting a fix can bring up another that depends on it, but never without end.
const MOST_ROUNDS: usize = 8;

impl Decks {
    fn give(&mut self, verdict: Verdict, ui: &mut Ui<'_>) {
        let Some(key) = self.fix_under_cursor().map(|fix| fix.key.clone()) else {
            return;
        };
        let record = |_: &Reviewed, decisions: &mut Decisions| {
            decisions.verdicts.insert(key.clone(), verdict);
        };
        self.change_current(record, ui);
        self.go_to_fix(&key);
    }

    pub(super) fn decide_and_go_on(&mut self, verdict: Verdict, ui: &mut Ui<'_>) {
        self.give(verdict, ui);
        self.go_to_undecided(ui);
    }

    pub(super) fn toggle(&mut self, ui: &mut Ui<'_>) {
        match self
            .current()
            .zip(self.fix_under_cursor())
            .map(|(deck, fix)| self.decisions_on(deck).verdict(fix))
        {
            Some(Some(Verdict::Accepted)) => self.give(Verdict::Rejected, ui),
            Some(_) => self.give(Verdict::Accepted, ui),
            None => self.go_to_undecided(ui),
        }
    }

    pub(super) fn go_to_fix(&mut self, key: &str) {
        self.move_diff(|pane, deck| pane.go_to(key, deck));
    }

    /// Moves on to the next fix without a verdict, in this deck and then in those after it.
    fn go_to_undecided(&mut self, ui: &mut Ui<'_>) {
        let mut stays: bool = true;
        self.move_diff(|pane, deck| stays = pane.go_to_open(deck));
        if stays || self.is_on_pasted_deck() {
            return;
        }
        let mut others = (self.list.at..self.shown.len()).chain(0..self.list.at);
        match others.find(|&at| {
            self.undecided(&self.items[self.shown[at]].deck)
                .next()
                .is_some()
        }) {
            Some(at) => {
                self.list.at = at;
                self.show_first_fix();
            }
            None => ui.say("Every fix is decided. w writes the decks."),
        }
    }

    pub(super) fn decide_rest(&mut self, verdict: Verdict, ui: &mut Ui<'_>) {
        let Some(deck) = self.current() else { return };
        let guesses: usize = self
            .undecided(deck)
            .filter(|fix| fix.confidence == Confidence::Guess)
            .count();
        let what: String = format!(
            "{} in {}",
            counted(self.undecided(deck).count(), "fix"),
            view::label(deck)
        );
        let rest = |deck: &Reviewed, decisions: &mut Decisions| {
            decisions.settle(&deck.review.fixes, verdict)
        };
        self.change_current(rest, ui);
        // The first round's step takes the later ones back too.
        for _ in 1..MOST_ROUNDS {
            self.put_in_force(self.changed(self.selected(), rest), ui);
        }
        self.go_to_undecided(ui);
        match (verdict, guesses) {
            (Verdict::Rejected, _) => ui.say(format!("Rejected {what}.")),
            (Verdict::Accepted, 0) => ui.say(format!("Accepted {what}.")),
            (Verdict::Accepted, _) => ui.complain(&Diagnostic::warning(format!(
                "Accepted {what}, {guesses} of them only a guess at the card. u undoes."
            ))),
        }
    }

    pub(super) fn accept_sure(&mut self, ui: &mut Ui<'_>) {
        let is_sure = |fix: &&Fix| -> bool { fix.confidence == Confidence::Sure };
        let undecided = || {
            self.items
                .iter()
                .flat_map(|item| self.undecided(&item.deck))
        };
        let (open, sure): (usize, usize) =
            (undecided().count(), undecided().filter(is_sure).count());
        let accept = |deck: &Reviewed, decisions: &mut Decisions| {
            decisions.settle(deck.review.fixes.iter().filter(is_sure), Verdict::Accepted)
        };
        let decks: usize = self.decide(self.changed(0..self.items.len(), accept), ui);
        if open > sure {
            self.go_to_undecided(ui);
        }
        let so_far: &str = if self.scanning {
            " Decks are still being read; press S again for those."
        } else {
            ""
        };
        ui.say(format!(
            "Accepted {} in {}. {} left to review.{so_far}",
            counted(sure, "sure fix"),
            counted(decks, "deck"),
            counted(open - sure, "fix")
        ));
    }
}
