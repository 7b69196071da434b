//! Magic Workstation's `.mwDeck`.

use super::{Dialect, Format, apprentice, side_mark};

pub const DIALECT: Dialect = Dialect {
    format: Format::Mws,
    name: "mws",
    suffix: "mwDeck",
    split_joint: "/",
    ascii_names: true,
    holds_printings: true,
    row: |_, entry| {
        let set = entry
            .printing
            .as_ref()
            .map(|printing| printing.set.to_uppercase())
            .unwrap_or_default();
        format!("{}{} [{set}] {}", side_mark(entry), entry.count, entry.name)
    },
    ..apprentice::DIALECT
};
