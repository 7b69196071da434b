//! One value holds all of a command: its name, its words, its keys, where it works, what it needs and what it does.
//!
//! Each feature's file has its own `COMMANDS`, and `app/commands.rs` joins them into the one list.

use super::keys::{Binding, Context};
use super::tab::Tab;
use crate::documents::Documents;
use crate::text::Outcome;

/// An error says why a command cannot work on what is selected.
pub type Readiness = Result<(), &'static str>;

pub type Need<P> = fn(&P, &Documents) -> Readiness;

pub fn require(holds: bool, otherwise: &'static str) -> Readiness {
    if holds { Ok(()) } else { Err(otherwise) }
}

/// A job has these stages, which are best done in this order. The footer starts with the earliest that is open.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Stage {
    /// The real cards come first, since without them a missing card gets only a guess.
    RealCards,
    /// Something can be done for what the cursor is on.
    AtTheCursor,
    SureFixes,
    OtherFixes,
    MissingCards,
    BrokenRules,
    Saving,
    Done,
}

/// A next step is a stage, with the words that say what a key will do about it.
pub type NextStep = (Stage, String);

/// `P` is the pane that the command belongs to.
pub struct Command<P: 'static> {
    pub binding: Binding,
    /// The footer and the list of commands leave the command out unless all of these needs are met.
    pub needs: &'static [Need<P>],
    /// This says whether the command has anything to do with what is selected, and so belongs in the footer.
    pub suits: fn(&P, &Documents) -> bool,
    /// This says what the command would do for the job at hand, or gives None if the job does not need it.
    pub as_a_step: fn(&P, &Documents) -> Option<NextStep>,
    /// If this is set and there are no real cards yet, their download is offered before the command runs.
    pub wants_real_cards: bool,
    pub run: fn(&mut Tab<'_, P>) -> Outcome<()>,
}

impl<P> Command<P> {
    pub const fn new(
        name: &'static str,
        keys: &'static str,
        places: &'static [Context],
        help: &'static str,
        run: fn(&mut Tab<'_, P>) -> Outcome<()>,
    ) -> Self {
        Self {
            binding: Binding::new(name, keys, places, help),
            needs: &[],
            suits: |_, _| true,
            as_a_step: |_, _| None,
            wants_real_cards: false,
            run,
        }
    }

    pub const fn needs(self, needs: &'static [Need<P>]) -> Self {
        Self { needs, ..self }
    }

    pub const fn suits(self, suits: fn(&P, &Documents) -> bool) -> Self {
        Self { suits, ..self }
    }

    pub const fn with_real_cards(self) -> Self {
        Self { wants_real_cards: true, ..self }
    }

    pub const fn footer(self, rank: u8, words: &'static str) -> Self {
        Self { binding: self.binding.footer(rank, words), ..self }
    }

    pub const fn aliases(self, aliases: &'static str) -> Self {
        Self { binding: Binding { aliases, ..self.binding }, ..self }
    }

    pub const fn step(self, as_a_step: fn(&P, &Documents) -> Option<NextStep>) -> Self {
        Self { as_a_step, ..self }
    }

    pub fn readiness(&self, pane: &P, open: &Documents) -> Readiness {
        self.needs.iter().try_for_each(|need| need(pane, open))
    }
}
