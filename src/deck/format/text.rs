//! This is plain text as Magic Online writes it, in which the sideboard follows a blank line.

use super::{Dialect, piles_of, rows_of};
use crate::deck::Zone;

pub const DIALECT: Dialect = Dialect {
    split_joint: "/",
    forgives_accents: true,
    retag: super::tags::retagged,
    heading: Some(|zone| zone.title().to_owned()),
    zone: |zone| match zone {
        Zone::Pile(_) => Some(zone),
        _ => (Dialect::LINES.zone)(zone),
    },
    write: Some(|deck| {
        let has_piles = piles_of(deck).next().is_some();
        let mut text = match (rows_of(deck, Zone::Main), rows_of(deck, Zone::Side)) {
            (main, side) if side.is_empty() => main,
            (main, side) if main.is_empty() => format!("Sideboard\n{side}"),
            (main, side) if has_piles => format!("{main}\nSIDEBOARD:\n{side}"),
            (main, side) => format!("{main}\n{side}"),
        };
        for pile in piles_of(deck) {
            text += &format!("\n{}:\n{}", pile.title().to_uppercase(), rows_of(deck, pile));
        }
        Ok(text.into_bytes())
    }),
    ..Dialect::LINES
};
