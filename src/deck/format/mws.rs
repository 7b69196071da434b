//! This is the format of Magic Workstation's `.mwDeck` files.

use super::{Dialect, apprentice, side_mark};

pub const DIALECT: Dialect = Dialect {
    name: "mws",
    suffix: "mwDeck",
    split_joint: "/",
    sign_strength: 3,
    gap_starts_sideboard: false,
    joins_only_split_cards: true,
    ascii_names: true,
    forgives_accents: true,
    keeps_old_set_codes: true,
    holds_printings: true,
    row: |_, entry| {
        let set =
            entry.printing.as_ref().map(|printing| printing.set.to_uppercase()).unwrap_or_default();
        format!("{}{} [{set}] {}", side_mark(entry), entry.count, entry.name)
    },
    ..apprentice::DIALECT
};
