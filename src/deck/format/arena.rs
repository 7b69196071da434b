//! Magic Arena's export.

use super::{Dialect, Format, rows_of};
use crate::deck::Zone;

pub const DIALECT: Dialect = Dialect {
    format: Format::Arena,
    name: "arena",
    holds_printings: true,
    zone: |zone| {
        if matches!(zone, Zone::Commander | Zone::Companion) {
            Some(zone)
        } else {
            (Dialect::LINES.zone)(zone)
        }
    },
    row: |_, entry| {
        // A long code without a number would read as part of the name.
        let printing = entry
            .printing
            .as_ref()
            .filter(|printing| printing.number.is_some() || printing.set.len() <= 4)
            .map(|printing| {
                let set = if printing.set.eq_ignore_ascii_case("DOM") {
                    "DAR".to_owned()
                } else {
                    printing.set.to_uppercase()
                };
                format!(" ({set}) {}", printing.number.as_deref().unwrap_or(""))
            });
        format!(
            "{} {}{}",
            entry.count,
            entry.name,
            printing.as_deref().unwrap_or("").trim_end()
        )
    },
    write: Some(|deck| {
        let about = deck
            .name
            .as_ref()
            .map(|name| format!("About\nName {name}\n"));
        let zones = [Zone::Commander, Zone::Companion, Zone::Main, Zone::Side]
            .map(|zone| (zone, rows_of(deck, zone)));
        let zones = zones
            .into_iter()
            .filter(|(_, rows)| !rows.is_empty())
            .map(|(zone, rows)| format!("{}\n{rows}", zone.title()));
        Ok(about
            .into_iter()
            .chain(zones)
            .collect::<Vec<String>>()
            .join("\n")
            .into_bytes())
    }),
    ..Dialect::LINES
};
