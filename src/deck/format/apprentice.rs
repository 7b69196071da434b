//! This is the format of Apprentice's `.dec` files.

use super::{Dialect, rows_of, side_mark};
use crate::deck::{Deck, Zone};
use crate::text::Outcome;

pub const DIALECT: Dialect = Dialect {
    name: "apprentice",
    suffix: "dec",
    sign_strength: 1,
    open_zone: |deck, _, rows| super::dialect::at_end(deck, rows.to_owned()),
    heading: Some(|zone| match zone {
        Zone::Main | Zone::Side | Zone::Maybe => format!("// {}", zone.title()),
        _ => zone.title().to_owned(),
    }),
    holds_comments: true,
    row: |_, entry| format!("{}{} {}", side_mark(entry), entry.count, entry.name),
    write: Some(write),
    ..Dialect::LINES
};

/// Writes the name and the comments, and then the rows in the deck's format.
pub fn write(deck: &Deck) -> Outcome<Vec<u8>> {
    let comments: String = deck.comments.iter().map(|comment| format!("// {comment}\n")).collect();
    let main = rows_of(deck, Zone::Main);
    let side = rows_of(deck, Zone::Side);
    Ok(format!("// NAME: {}\n{comments}{main}{side}", deck.name.as_deref().unwrap_or(""))
        .into_bytes())
}
