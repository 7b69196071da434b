//! This module chooses the folder for a written deck by the deck's worst problem.

use super::{Review, ViolationKind};

/// The categories run from best to worst. Decks in the first three can be copied into the game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Category {
    Rebuilt,
    FixDescription,
    FixDeck,
    Illegal,
    Unplayable,
    Unmatched,
    Invalid,
}

impl Category {
    pub const ALL: [Self; 7] = [
        Self::Rebuilt,
        Self::FixDescription,
        Self::FixDeck,
        Self::Illegal,
        Self::Unplayable,
        Self::Unmatched,
        Self::Invalid,
    ];

    pub fn of(review: &Review) -> Self {
        let applied = review.fixes.iter().filter(|fix| fix.applied);
        let by_fixes = applied
            .map(|fix| if fix.kind.is_header() { Self::FixDescription } else { Self::FixDeck });
        let by_violations = review.violations.iter().map(|violation| match violation.kind {
            ViolationKind::Unmatched => Self::Unmatched,
            ViolationKind::TooSmall if review.is_too_small_to_load => Self::Unplayable,
            ViolationKind::Unloadable
            | ViolationKind::Uncoded
            | ViolationKind::TooManyEntries
            | ViolationKind::TooManyCards
            | ViolationKind::Encoding => Self::Unplayable,
            ViolationKind::Banned
            | ViolationKind::Restricted
            | ViolationKind::NotLegal
            | ViolationKind::TooLarge
            | ViolationKind::SideboardSize
            | ViolationKind::Commander
            | ViolationKind::ColorIdentity
            | ViolationKind::Companion
            | ViolationKind::TooSmall => Self::Illegal,
            ViolationKind::TooManyCopies if review.format.is_some() => Self::Illegal,
            // The game plays these, and its own enemy decks have more than four of a card.
            ViolationKind::TooManyCopies | ViolationKind::LongName => Self::Rebuilt,
        });
        // Without a catalog, or in a substitution list, no line is known to play the card that it names.
        let unchecked = review.cards.iter().all(Option::is_none).then_some(Self::Unmatched);
        by_fixes.chain(by_violations).chain(unchecked).max().unwrap_or(Self::Rebuilt)
    }

    pub fn folder(self) -> &'static str {
        match self {
            Self::Rebuilt => "Rebuilt",
            Self::FixDescription => "FixDescription",
            Self::FixDeck => "FixDeck",
            Self::Illegal => "Illegal",
            Self::Unplayable => "Unplayable",
            Self::Unmatched => "Unmatched",
            Self::Invalid => "Invalid",
        }
    }
}
