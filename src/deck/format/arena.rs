//! This is the format that Magic Arena exports.

use super::line_item::OwnLine;
use super::{DeckReader, Dialect, Title, rows_of};
use crate::card::Printing;
use crate::deck::Zone;

/// Arena names its Alchemy sets by year. Elsewhere each is known as Y plus the code of the set that it follows.
const ALCHEMY_YEARS: [(&str, &[&str]); 5] = [
    ("Y22", &["YMID", "YVOW", "YNEO", "YSNC"]),
    ("Y23", &["YDMU", "YBRO", "YONE", "YMOM"]),
    ("Y24", &["YWOE", "YLCI", "YMKM", "YOTJ"]),
    ("Y25", &["YBLB", "YDSK", "YDFT", "YTDM", "YEOE"]),
    ("Y26", &["YECL", "YSOS"]),
];

fn set_code(set: &str) -> String {
    let set = set.to_uppercase();
    match ALCHEMY_YEARS.iter().find(|(_, sets)| sets.contains(&set.as_str())) {
        Some((year, _)) => (*year).to_owned(),
        None if set == "DOM" => "DAR".to_owned(),
        None => set,
    }
}

pub const DIALECT: Dialect = Dialect {
    name: "arena",
    reader: DeckReader::Lines(|line| {
        line.eq_ignore_ascii_case("about").then_some(OwnLine::OpensSettings)
    }),
    sign_strength: 2,
    translates_names: true,
    retag: super::tags::retagged,
    heading: Some(|zone| zone.title().to_owned()),
    title: Title::Own,
    aftermath_joint: Some(" /// "),
    holds_printings: true,
    needs_numbers: true,
    zone: |zone| {
        if matches!(zone, Zone::Commander | Zone::Companion) {
            Some(zone)
        } else {
            (Dialect::LINES.zone)(zone)
        }
    },
    row: |_, entry| match entry.printing.as_deref() {
        Some(Printing { set, number: Some(number) }) => {
            format!("{} {} ({}) {number}", entry.count, entry.name, set_code(set))
        }
        _ => format!("{} {}", entry.count, entry.name),
    },
    write: Some(|deck| {
        let about = deck.name.as_ref().map(|name| format!("About\nName {name}\n"));
        let zones = [Zone::Commander, Zone::Companion, Zone::Main, Zone::Side]
            .map(|zone| (zone, rows_of(deck, zone)));
        let zones = zones
            .into_iter()
            .filter(|(_, rows)| !rows.is_empty())
            .map(|(zone, rows)| format!("{}\n{rows}", zone.title()));
        Ok(about.into_iter().chain(zones).collect::<Vec<String>>().join("\n").into_bytes())
    }),
    ..Dialect::LINES
};
