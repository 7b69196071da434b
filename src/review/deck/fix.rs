//! The proposals for a deck: their kinds and their edits.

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
    /// The user's own.
    Edit,
    /// Another split of the basic lands, which the user has asked for.
    Basics,
    Substitution,
    Sort,
    /// The spacing of card lines.
    Layout,
    Header,
    Description,
    Encoding,
}

#[derive(Clone, Debug)]
pub enum Edit {
    /// Gives a line another card, or another spelling of its own.
    Replace(EntryId, Box<Entry>, CardKey),
    /// A count of zero removes the line.
    Count(EntryId, u32),
    /// A new line after another, or else after the last of its zone.
    Add {
        entry: Box<Entry>,
        card: Option<CardKey>,
        after: Option<EntryId>,
    },
    Tags(EntryId, Box<[String]>),
    /// Puts lines that stand together in this order.
    Order(Vec<EntryId>),
    Field(Field, String),
    Mend(Mending),
}

impl Kind for FixKind {
    type Edit = Edit;
    type Key = FixKey;

    fn label(self) -> Option<&'static str> {
        (self == Self::Edit).then_some("yours")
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
    /// Whether it makes another deck of it, where other fixes put right how the same deck is written.
    pub fn is_alteration(self) -> bool {
        matches!(self, Self::Substitution | Self::Sort)
    }

    /// Whether it leaves the card lines alone.
    pub fn is_header(self) -> bool {
        matches!(self, Self::Header | Self::Description | Self::Encoding)
    }
}
