//! Forge's `.dck`.

use super::{Dialect, Format, rows_of};
use crate::deck::Zone;

pub const DIALECT: Dialect = Dialect {
    format: Format::Forge,
    name: "forge",
    suffix: "dck",
    holds_foils: true,
    holds_printings: true,
    zone: |zone| {
        if zone == Zone::Commander {
            Some(zone)
        } else {
            (Dialect::LINES.zone)(zone)
        }
    },
    row: |_, entry| {
        let printing = entry.printing.as_ref().map(|printing| {
            let number = printing
                .number
                .as_ref()
                .map(|number| format!("|[{number}]"));
            format!(
                "|{}{}",
                printing.set.to_uppercase(),
                number.unwrap_or_default()
            )
        });
        format!(
            "{} {}{}{}",
            entry.count,
            entry.name,
            if entry.foil { "+" } else { "" },
            printing.unwrap_or_default()
        )
    },
    write: Some(|deck| {
        let mut text = format!(
            "[metadata]\nName={}\n",
            deck.name.as_deref().unwrap_or("Deck")
        );
        for (zone, heading) in [
            (Zone::Commander, "Commander"),
            (Zone::Main, "Main"),
            (Zone::Side, "Sideboard"),
        ] {
            let rows = rows_of(deck, zone);
            if !rows.is_empty() {
                text += &format!("[{heading}]\n{rows}");
            }
        }
        Ok(text.into_bytes())
    }),
    ..Dialect::LINES
};
