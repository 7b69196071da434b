//! A command is one value: its name, its words, its keys, where it works, what it needs and what it does.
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

/// `P` is the pane that the command belongs to.
pub struct Command<P: 'static> {
    pub binding: Binding,
    /// The footer and the list of commands leave it out unless all of these are met.
    pub needs: &'static [Need<P>],
    /// Whether it has anything to do with what is selected, and so belongs in the footer.
    pub suits: fn(&P, &Documents) -> bool,
    /// Whether the download is offered first, if there are no cards yet.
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

    pub const fn rank(self, rank: u8) -> Self {
        Self { binding: Binding { rank, ..self.binding }, ..self }
    }

    /// The same command, with other keys in other places.
    pub const fn elsewhere(self, keys: &'static str, places: &'static [Context]) -> Self {
        Self { binding: Binding { keys, places, ..self.binding }, ..self }
    }

    pub fn readiness(&self, pane: &P, open: &Documents) -> Readiness {
        self.needs.iter().try_for_each(|need| need(pane, open))
    }
}
