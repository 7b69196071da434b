//! This module makes a deck of the game from a list, once its names and its missing cards are settled.

use std::sync::Arc;

use super::OpenDecks;
use crate::deck::Format;
use crate::jobs::Job;
use crate::review::deck::key::{Aspect, Topic};
use crate::review::deck::{Decisions, FixKind};
use crate::review::proposals::Confidence;
use crate::text::Outcome;

/// A conversion follows a list that is waiting to become a deck of the game.
pub struct Conversion {
    key: String,
    to: Format,
    /// These are the list's own decisions, which it gets back afterwards.
    before: Decisions,
    /// This is the version of the decks that was last looked at, so that each step is reported only once.
    looked_at: Option<u64>,
    has_told_of_missing_cards: bool,
}

pub enum ConversionStep {
    DecideNames,
    SettleMissingCards { is_news: bool },
    Write(String, Box<Job>),
}

/// Returns the decisions that are to be stored. Those made for a conversion are left out, since they end with it.
pub(super) fn lasting(mut decisions: Decisions) -> Decisions {
    if decisions.choice(&Topic::ForTheGame).is_some() {
        let lasts =
            |topic: &Topic| !matches!(topic, Topic::ForTheGame | Topic::Line(_, Aspect::StandIn));
        decisions.verdicts.retain(|key, _| key.topic().is_none_or(lasts));
        decisions.choices.retain(|topic, _| lasts(topic));
    }
    decisions
}

impl OpenDecks {
    /// Starts to save a deck in another format. [`Self::conversion_step`] says what comes next.
    pub fn convert(&mut self, at: usize, to: Format) -> Outcome<Option<ConversionStep>> {
        let is_the_games = |format: Format| format.dialect().labelled_ids().is_some();
        if !is_the_games(to) || is_the_games(self.source(at)?.format) || !self.has_a_game() {
            return Ok(Some(self.writing(at, to)));
        }
        self.give_up_converting();
        let before = self.mean_for_the_game(at, to);
        let key = self[at].key.clone();
        self.conversion =
            Some(Conversion { key, to, before, looked_at: None, has_told_of_missing_cards: false });
        Ok(self.conversion_step(at))
    }

    pub fn is_being_converted(&self, at: usize) -> bool {
        self.conversion.as_ref().is_some_and(|conversion| conversion.key == self[at].key)
    }

    /// Returns what stands in the way of a deck's conversion, or else the job that ends it. Returns None if nothing has
    /// changed since the last call.
    pub fn conversion_step(&mut self, at: usize) -> Option<ConversionStep> {
        if !self.is_being_converted(at) {
            return None;
        }
        let deck = &self[at];
        let now = Some(self.version());
        let has_doubts = self
            .undecided(deck)
            .any(|fix| fix.kind == FixKind::Card && fix.confidence < Confidence::Sure);
        let lacks_cards = deck
            .review
            .violations
            .iter()
            .any(|violation| violation.is_of_a_missing_card() && deck.is_in_play(violation));
        let conversion =
            self.conversion.as_mut().filter(|conversion| conversion.looked_at != now)?;
        conversion.looked_at = now;
        if has_doubts {
            return Some(ConversionStep::DecideNames);
        }
        if lacks_cards {
            let is_news = !std::mem::replace(&mut conversion.has_told_of_missing_cards, true);
            return Some(ConversionStep::SettleMissingCards { is_news });
        }
        let Conversion { to, before, .. } = self.conversion.take()?;
        let writing = self.writing(at, to);
        self.leave_the_game(at, &before);
        Some(writing)
    }

    /// Ends a conversion that still waits, so that its stand-ins are not saved into the list itself.
    pub fn give_up_converting(&mut self) {
        if let Some(Conversion { key, before, .. }) = self.conversion.take()
            && let Some(at) = self.position(&key)
        {
            self.leave_the_game(at, &before);
        }
    }

    fn writing(&self, at: usize, to: Format) -> ConversionStep {
        let deck = self.decided(&self[at]);
        let title = format!("Save {} as {}", deck.file.stem(), to.name());
        ConversionStep::Write(
            title,
            Box::new(Job::Convert { deck, rules: Arc::clone(&self.rules), to }),
        )
    }

    /// Makes a list's review offer stand-ins for the cards that the game lacks. Returns the decisions as they were.
    fn mean_for_the_game(&mut self, at: usize, format: Format) -> Decisions {
        let before = self.decisions_on(&self[at]).clone();
        self.put_in_force(self.changed([&self[at]], |_, decisions| {
            decisions.choose(&Topic::ForTheGame, format.name())
        }));
        before
    }

    /// Takes back what was decided only for the game, so that the list keeps its own cards. The decisions on which card
    /// each name means are kept.
    fn leave_the_game(&mut self, at: usize, before: &Decisions) {
        let is_of_a_name = |topic: &Topic| matches!(topic, Topic::Line(_, Aspect::Card));
        self.put_in_force(self.changed([&self[at]], |_, decisions| {
            decisions.verdicts.retain(|key, _| key.topic().is_some_and(is_of_a_name));
            decisions.choices.retain(|topic, _| is_of_a_name(topic));
            let Decisions { verdicts, choices } = before.clone();
            decisions.verdicts.extend(
                verdicts.into_iter().filter(|(key, _)| !key.topic().is_some_and(is_of_a_name)),
            );
            decisions.choices.extend(choices.into_iter().filter(|(topic, _)| !is_of_a_name(topic)));
            decisions.forget(&Topic::ForTheGame);
        }));
        // Earlier steps would bring the stand-ins back.
        self.history = Default::default();
    }
}
