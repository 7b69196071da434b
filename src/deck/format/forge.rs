//! This is the format of Forge's `.dck` files.

use super::line_item::OwnLine;
use super::{DeckReader, Dialect, piles_of, rows_of};
use crate::deck::Zone;
use crate::deck::zone::Pile;

/// Returns Forge's name for a zone, if Forge has the zone.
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

/// A line in square brackets opens a section.
fn own_line(line: &str) -> Option<OwnLine> {
    let name = line.strip_prefix('[')?.strip_suffix(']')?.to_lowercase();
    match name.as_str() {
        _ if name.contains(['[', ']']) => None,
        "metadata" | "quest" | "duel" | "general" => Some(OwnLine::OpensSettings),
        "conspiracy" => Some(OwnLine::Zone(Zone::Pile(Pile::Conspiracies))),
        _ => Some(Zone::named(&name).map_or(OwnLine::Category, OwnLine::Zone)),
    }
}

pub const DIALECT: Dialect = Dialect {
    name: "forge",
    suffix: "dck",
    reader: DeckReader::Lines(own_line),
    sign_strength: 5,
    open_zone: |deck, zone, rows| {
        super::dialect::at_end(deck, format!("[{}]\n{rows}", section(zone).unwrap_or(zone.title())))
    },
    gap_starts_sideboard: false,
    joins_only_split_cards: true,
    refuses_joined_names: true,
    holds_foils: true,
    holds_printings: true,
    zone: |zone| section(zone).map(|_| zone).or_else(|| (Dialect::LINES.zone)(zone)),
    row: |_, entry| {
        let printing = entry.printing.as_ref().map(|printing| {
            let number = printing.number.as_ref().map(|number| format!("|[{number}]"));
            format!("|{}{}", printing.set.to_uppercase(), number.unwrap_or_default())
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
        let mut text = format!("[metadata]\nName={}\n", deck.name.as_deref().unwrap_or("Deck"));
        for zone in [Zone::Commander, Zone::Main, Zone::Side].into_iter().chain(piles_of(deck)) {
            let rows = rows_of(deck, zone);
            if let Some(heading) = section(zone).filter(|_| !rows.is_empty()) {
                text += &format!("[{heading}]\n{rows}");
            }
        }
        Ok(text.into_bytes())
    }),
    ..Dialect::LINES
};
