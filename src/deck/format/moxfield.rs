//! Moxfield imports and exports these lists, which keep each card's printing, finish and tags.

use super::{Dialect, rows_of};
use crate::card::Printing;
use crate::deck::{Entry, Zone};

pub fn row(entry: &Entry) -> String {
    let mut row = format!("{} {}", entry.count, entry.name);
    if let Some(Printing { set, number }) = entry.printing.as_deref() {
        row += &format!(" ({})", set.to_uppercase());
        row.extend(number.iter().map(|number| format!(" {number}")));
    }
    if entry.foil {
        row += " *F*";
    }
    if entry.zone == Zone::Commander {
        row += " #!Commander";
    }
    entry.tags.iter().fold(row, |row, tag| row + " #" + tag)
}

pub const DIALECT: Dialect = Dialect {
    name: "moxfield",
    holds_foils: true,
    holds_printings: true,
    holds_tags: true,
    zone: |zone| if zone == Zone::Commander { Some(zone) } else { (Dialect::LINES.zone)(zone) },
    row: |_, entry| row(entry),
    write: Some(|deck| {
        let mut text = rows_of(deck, Zone::Commander) + &rows_of(deck, Zone::Main);
        if let side = rows_of(deck, Zone::Side)
            && !side.is_empty()
        {
            text += &format!("\nSIDEBOARD:\n{side}");
        }
        Ok(text.into_bytes())
    }),
    ..Dialect::LINES
};
