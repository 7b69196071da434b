//! These types say what a line of a list can be.

use super::card_line::CardLine;
use crate::deck::Zone;

pub enum LineItem<'a> {
    Blank,
    Card(CardLine),
    Zone(Zone),
    /// The line is a heading such as `Creatures (12)`, within whichever zone is open.
    Category,
    Comment(&'a str),
    Name(&'a str),
    /// The line is a program's own note, such as XMage's layout.
    Setting,
    Unknown,
}

/// This is a line that only one format has.
pub enum OwnLine {
    /// The lines below this heading are settings, until a card or a zone comes.
    OpensSettings,
    Zone(Zone),
    Category,
    Setting,
}

pub type LineHook = fn(&str) -> Option<OwnLine>;
