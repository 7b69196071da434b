//! Plain text as Magic Online writes it: the sideboard follows a blank line.

use super::{Dialect, rows_of};
use crate::deck::Zone;

pub const DIALECT: Dialect = Dialect {
    split_joint: "/",
    write: Some(|deck| {
        let text = match (rows_of(deck, Zone::Main), rows_of(deck, Zone::Side)) {
            (main, side) if side.is_empty() => main,
            (main, side) if main.is_empty() => format!("Sideboard\n{side}"),
            (main, side) => format!("{main}\n{side}"),
        };
        Ok(text.into_bytes())
    }),
    ..Dialect::LINES
};
