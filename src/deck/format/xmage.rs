//! This is the format of XMage's `.dck` files.

use super::card_line::UNKNOWN_SET;
use super::line_item::OwnLine;
use super::{DeckReader, Dialect, rows_of, side_mark};
use crate::deck::Zone;

pub const DIALECT: Dialect = Dialect {
    name: "xmage",
    suffix: "dck",
    reader: DeckReader::Lines(|line| {
        (line.starts_with("LAYOUT ") || line.starts_with("AUTHOR:")).then_some(OwnLine::Setting)
    }),
    sign_strength: 4,
    open_zone: |deck, _, rows| super::dialect::at_end(deck, rows.to_owned()),
    gap_starts_sideboard: false,
    joins_only_split_cards: true,
    refuses_joined_names: true,
    forgives_accents: true,
    // XMage skips a line without a printing, but goes by the name when the printing is one that it does not know.
    needs_printings: true,
    most_on_a_line: 99,
    ascii_names: true,
    holds_printings: true,
    holds_comments: true,
    row: |_, entry| {
        let printing = entry.printing.as_deref();
        let set = printing.map_or(UNKNOWN_SET.to_owned(), |printing| printing.set.to_uppercase());
        let number = printing
            .and_then(|printing| printing.number.as_deref())
            .filter(|number| number.is_ascii())
            .unwrap_or("0");
        format!("{}{} [{set}:{number}] {}", side_mark(entry), entry.count, entry.name)
    },
    write: Some(|deck| {
        let name = deck.name.as_ref().map(|name| format!("NAME:{name}\n")).unwrap_or_default();
        let comments: String =
            deck.comments.iter().map(|comment| format!("# {comment}\n")).collect();
        Ok(format!("{name}{comments}{}{}", rows_of(deck, Zone::Main), rows_of(deck, Zone::Side))
            .into_bytes())
    }),
    ..Dialect::LINES
};
