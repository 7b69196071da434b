//! This module puts tuning's offers among a deck's proposals, and replaces those that are rejected.

use super::OpenDecks;
use crate::jobs::tune::tuner;
use crate::review::deck::Decisions;
use crate::review::deck::key::FixKey;
use crate::review::deck::tuning::offer::{self, Offer};
use crate::review::deck::tuning::{Advice, Tuner, Wishes};
use crate::text::{Diagnostic, Outcome};

impl OpenDecks {
    fn tuner(&self, at: usize, decisions: &Decisions, wishes: Wishes) -> Outcome<Tuner<'_>> {
        tuner(&self[at].file, decisions, &self.rules, wishes)
    }

    /// Puts new offers in place of those that wait. Returns how many they are, and the notes on their limits.
    pub fn tune(&mut self, at: usize, wishes: Wishes) -> Outcome<(usize, Vec<String>)> {
        let tuner = self.tuner(at, self.decisions_on(&self[at]), wishes)?;
        let notes = tuner.notes();
        let plan = tuner.plan();
        self.change(at, |_, decisions| offer::start(&plan, wishes, decisions));
        Ok((plan.len(), notes))
    }

    /// Returns the offer that a fix stands for, with its number.
    pub fn offer(&self, at: usize, key: &FixKey) -> Option<(u32, Offer)> {
        let wanted = offer::number_of(key)?;
        offer::all(self.decisions_on(&self[at])).find(|(number, _)| *number == wanted)
    }

    /// Turns an offer down, and puts the next best in its place.
    pub(super) fn decline(&mut self, at: usize, number: u32, rejected: &Offer) {
        let mut decisions = self.decisions_on(&self[at]).clone();
        rejected.decline(&mut decisions);
        offer::put(number, &[], &mut decisions);
        let open = Vec::from_iter(offer::all(&decisions).map(|(_, offer)| offer));
        // The catalog may have lost its ranks since the offer was made, and then nothing takes its place.
        if let Ok(tuner) = self.tuner(at, &decisions, offer::wishes(&decisions)) {
            offer::put(number, &tuner.instead_of(rejected, &open), &mut decisions);
        }
        self.change(at, |_, old| old.clone_from(&decisions));
    }

    /// Returns the spells that no offer cuts yet, the least played first.
    pub fn other_cuts(&self, at: usize) -> Outcome<Vec<Advice>> {
        let decisions = self.decisions_on(&self[at]);
        let mut cuts = self.tuner(at, decisions, offer::wishes(decisions))?.best_to_cut(usize::MAX);
        let taken = Vec::from_iter(offer::all(decisions).flat_map(|(_, offer)| offer.cut));
        cuts.retain(|cut| taken.iter().all(|(name, _)| *name != cut.name));
        Ok(cuts)
    }

    /// Makes a swap cut another card.
    pub fn change_cut(&mut self, at: usize, key: &FixKey, cut: &str) -> Outcome<()> {
        let gone = || Diagnostic::note("That offer is no longer open.");
        let (number, swap) = self.offer(at, key).ok_or_else(gone)?;
        let decisions = self.decisions_on(&self[at]);
        let changed = self
            .tuner(at, decisions, offer::wishes(decisions))?
            .with_cut(&swap, cut)
            .ok_or_else(gone)?;
        self.change(at, |_, decisions| {
            offer::put(number, std::slice::from_ref(&changed), decisions)
        });
        Ok(())
    }
}
