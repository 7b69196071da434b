//! Accepting and rejecting.

use super::diff::key_of_no_card;
use super::{Decks, view};

use crate::review::{Confidence, Decisions, Fix, Verdict};
use crate::review::{FixKind, Violation};
use crate::text::Diagnostic;
use crate::text::wording::counted;
use crate::tui::diff::{DiffPane, Subject};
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
        let without_card: Option<usize> = self
            .entry_under_cursor()
            .filter(|&at| self.current_diff().is_some_and(|deck| deck.is_open(at)));
        match (without_card, verdict) {
            (Some(_), Verdict::Accepted) => {
                self.ask_for_card(ui);
                return;
            }
            (Some(at), Verdict::Rejected) => self.change_current(
                |_, decisions| {
                    decisions.verdicts.insert(key_of_no_card(at), verdict);
                },
                ui,
            ),
            (None, _) => self.give(verdict, ui),
        }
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
        match others.find(|&at| self.needs_the_user(&self.items[self.shown[at]].deck)) {
            Some(at) => {
                self.list.at = at;
                self.show_first_fix();
            }
            None => ui.say(format!("Every fix is decided. {}", self.standing())),
        }
    }

    fn needs_the_user(&self, deck: &Reviewed) -> bool {
        let has_open_line = || {
            deck.review
                .violations
                .iter()
                .any(Violation::is_of_a_missing_card)
                && DiffPane::default().go_to_open(&self.diff_of(deck))
        };
        self.undecided(deck).next().is_some() || has_open_line()
    }

    /// What is still broken, and what to do next.
    pub(super) fn standing(&self) -> String {
        let decks = || {
            self.items
                .iter()
                .map(|item| &item.deck)
                .filter(|deck| !deck.file.is_substitute_list())
        };
        let lacks_cards = |deck: &&Reviewed| -> bool {
            deck.review
                .violations
                .iter()
                .any(Violation::is_of_a_missing_card)
        };
        let missing: usize = decks().filter(lacks_cards).count();
        let others: usize = decks()
            .filter(|deck| {
                !lacks_cards(deck)
                    && (deck.file.deck.is_err() || !deck.review.violations.is_empty())
            })
            .count();
        let mut broken: Vec<String> = Vec::new();
        broken.extend((missing > 0).then(|| {
            format!(
                "{} with missing cards (M lists them)",
                counted(missing, "deck")
            )
        }));
        broken.extend((others > 0).then(|| format!("{} marked ! or ✗", counted(others, "deck"))));
        // The reviews take likely fixes as made, and writing does not.
        if let open @ 1.. = decks().map(|deck| self.undecided(deck).count()).sum() {
            return format!(
                "{} left to review; S accepts the sure ones.",
                counted(open, "fix")
            );
        }
        if broken.is_empty() {
            return "Every deck is playable. w writes copies, W in place.".to_owned();
        }
        format!(
            "Still broken: {}. w writes copies, W in place.",
            broken.join(", and ")
        )
    }

    /// A stand-in is no guess at what a line means, and stays on offer.
    pub(super) fn reject_guesses(&mut self, ui: &mut Ui<'_>) {
        let is_guess = |fix: &&Fix| -> bool {
            fix.confidence == Confidence::Guess && fix.kind != FixKind::StandIn
        };
        let guesses: usize = self
            .items
            .iter()
            .flat_map(|item| self.undecided(&item.deck))
            .filter(is_guess)
            .count();
        let reject = |deck: &Reviewed, decisions: &mut Decisions| {
            decisions.settle(deck.review.fixes.iter().filter(is_guess), Verdict::Rejected)
        };
        let decks: usize = self.decide(self.changed(0..self.items.len(), reject), ui);
        ui.say(format!(
            "Rejected {} in {}. {}",
            counted(guesses, "guess"),
            counted(decks, "deck"),
            self.standing()
        ));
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
                "Accepted {what}, {guesses} of them only a guess at the card or a stand-in. u undoes."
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
        let so_far: String = match () {
            () if self.scanning => {
                " Decks are still being read; press S again for those.".to_owned()
            }
            () if open == sure => format!(" {}", self.standing()),
            () if self
                .items
                .iter()
                .flat_map(|item| self.undecided(&item.deck))
                .any(|fix| fix.kind == FixKind::StandIn) =>
            {
                " M lists the missing cards.".to_owned()
            }
            () => String::new(),
        };
        ui.say(format!(
            "Accepted {} in {}. {} left to review.{so_far}",
            counted(sure, "sure fix"),
            counted(decks, "deck"),
            counted(open - sure, "fix")
        ));
    }
}
