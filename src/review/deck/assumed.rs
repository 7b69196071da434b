//! This module says what a deck is while some of its fixes have no verdict.

use super::stand_in::StandIns;
use super::{Decisions, Fix, FixKind, Options};
use crate::review::proposals::Confidence;

/// These are the fixes that a review applies although nobody has accepted them.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Assumed {
    /// A fix must be at least this certain. With None, only accepted fixes are applied.
    least: Option<Confidence>,
    /// If this is true, a trade or a sort needs a verdict, however certain it is.
    pub(super) corrects_only: bool,
}

impl Assumed {
    pub const NOTHING: Self = Self::fixes(None);
    /// The screen shows a deck like this, and `check` judges it so. What follows from a likely fix can then be seen
    /// before the fix is accepted.
    pub const AS_SHOWN: Self = Self::fixes(Some(Confidence::Likely));
    /// A deck is printed, compared and counted like this, since nobody is there to see a wrong card.
    pub const AS_IT_PLAYS: Self = Self::corrections(Some(Confidence::Sure));
    /// Tuning only proposes, so it may take a misspelt line for its likely card. It works on the user's own cards, not
    /// on those that a list would trade them for.
    pub const FOR_TUNING: Self = Self::corrections(Some(Confidence::Likely));

    pub const fn fixes(least: Option<Confidence>) -> Self {
        Self { least, corrects_only: false }
    }

    /// Converting and printing must not turn the user's deck into another one unasked.
    pub const fn corrections(least: Option<Confidence>) -> Self {
        Self { least, corrects_only: true }
    }

    /// Says whether a review applies a fix, by its verdict or else because it is assumed.
    pub fn applies(self, fix: &Fix, decisions: &Decisions, options: &Options) -> bool {
        decisions.applies(fix, self.least_for(fix.kind, options))
    }

    /// Returns how certain a fix of this kind must be, or None if it needs a verdict.
    fn least_for(self, kind: FixKind, options: &Options) -> Option<Confidence> {
        match kind {
            FixKind::StandIn if options.stand_ins == StandIns::Applied => {
                self.least.and(Some(Confidence::Guess))
            }
            FixKind::StandIn | FixKind::Edit | FixKind::Basics | FixKind::Tuning => None,
            _ if kind.is_alteration() && self.corrects_only => None,
            _ => self.least,
        }
    }
}
