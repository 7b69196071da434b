//! Forge's `.dck`.

use super::{Dialect, Format, piles_of, rows_of};
use crate::deck::Zone;
use crate::deck::zone::Pile;

/// Forge's name for a zone, if it has the zone.
fn section(zone: Zone) -> Option<&'static str> {
    match zone {
        Zone::Main => Some("Main"),
        Zone::Pile(Pile::Conspiracies) => Some("Conspiracy"),
        Zone::Pile(Pile::Dungeons) => Some("Dungeon"),
        Zone::Pile(Pile::Stickers | Pile::Tokens) => None,
        Zone::Commander | Zone::Side | Zone::Pile(_) => Some(zone.title()),
        _ => None,
    }
}

pub fn zone_of_section(name: &str) -> Option<Zone> {
    Zone::named(name).or_else(|| {
        name.eq_ignore_ascii_case("Conspiracy")
            .then_some(Zone::Pile(Pile::Conspiracies))
    })
}

pub const DIALECT: Dialect = Dialect {
    format: Format::Forge,
    name: "forge",
    suffix: "dck",
    refuses_joined_names: true,
    holds_foils: true,
    holds_printings: true,
    zone: |zone| {
        section(zone)
            .map(|_| zone)
            .or_else(|| (Dialect::LINES.zone)(zone))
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
        for zone in [Zone::Commander, Zone::Main, Zone::Side]
            .into_iter()
            .chain(piles_of(deck))
        {
            let rows = rows_of(deck, zone);
            if let Some(heading) = section(zone).filter(|_| !rows.is_empty()) {
                text += &format!("[{heading}]\n{rows}");
            }
        }
        Ok(text.into_bytes())
    }),
    ..Dialect::LINES
};
