//! This module defines the kinds of proposal for a deck, and the edits that they make.

use serde::Serialize;

use super::key::FixKey;
use crate::catalog::CardKey;
use crate::deck::revision::Mending;
use crate::deck::{Entry, EntryId, Field};
use crate::review::proposals::{Kind, Proposal, Stress};

pub type Fix = Proposal<FixKind>;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum FixKind {
    Card,
    StandIn,
    Edit,
    /// The user has asked for another split of the basic lands.
    Basics,
    /// Tuning offers a card, which the user has asked for too.
    Tuning,
    Substitution,
    Sort,
    /// The fix changes the spacing or the endings of lines.
    Layout,
    Header,
    Description,
    Encoding,
}

#[derive(Clone, Debug)]
pub enum Edit {
    /// This gives a line another card, or another spelling of the same card.
    Replace(EntryId, Box<Entry>, CardKey),
    /// A count of zero removes the line.
    Count(EntryId, u32),
    /// This adds a line after the line `after`, or else after the last line of its zone.
    Add {
        entry: Box<Entry>,
        card: Option<CardKey>,
        after: Option<EntryId>,
    },
    Tags(EntryId, Box<[String]>),
    /// This puts a run of neighbouring lines into the given order.
    Order(Vec<EntryId>),
    Field(Field, String),
    Mend(Mending),
}

impl Kind for FixKind {
    type Edit = Edit;
    type Key = FixKey;

    fn label(self) -> Option<&'static str> {
        match self {
            Self::Edit => Some("yours"),
            Self::Tuning => Some("offer"),
            _ => None,
        }
    }

    fn stress(self) -> Stress {
        match self {
            Self::Layout => Stress::Spacing,
            Self::Sort => Stress::Order,
            _ => Stress::Words,
        }
    }
}

impl FixKind {
    /// Says whether the fix makes a different deck. The other fixes only correct how the same deck is written.
    pub fn is_alteration(self) -> bool {
        matches!(self, Self::Substitution | Self::Sort)
    }

    pub fn is_header(self) -> bool {
        matches!(self, Self::Header | Self::Description | Self::Encoding)
    }
}
