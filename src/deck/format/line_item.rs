//! What a line of a list can be.

use super::card_line::CardLine;
use crate::deck::Zone;

pub enum LineItem<'a> {
    Blank,
    Card(CardLine),
    Zone(Zone),
    /// A heading such as `Creatures (12)`, within whichever zone is open.
    Category,
    Comment(&'a str),
    Name(&'a str),
    /// A program's own notes, such as XMage's layout.
    Setting,
    Unknown,
}

/// A line that only one format has.
pub enum OwnLine {
    /// A heading, below which lines are settings until a card or a zone comes.
    OpensSettings,
    Zone(Zone),
    Category,
    Setting,
}

pub type LineHook = fn(&str) -> Option<OwnLine>;
