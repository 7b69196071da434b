//! This is the format of Cockatrice's `.cod` files.

use maud::{PreEscaped, html};

use super::mtgo::{attribute_value, entry_of};
use super::{DeckReader, Dialect, Format, is_xml, piles_of};
use crate::card::Printing;
use crate::deck::{Deck, Entry, Zone};
use crate::text::lines::LineCounter;
use crate::text::safe::{document, self_closed};
use crate::text::{Outcome, limits, xml};

pub const DIALECT: Dialect = Dialect {
    name: "cockatrice",
    suffix: "cod",
    reader: DeckReader::Text(|text| {
        (is_xml(text) && text.contains("<cockatrice_deck")).then(|| read(text))
    }),
    names_adventures: true,
    holds_printings: true,
    holds_comments: true,
    has_groups: false,
    zone: |zone| match zone {
        Zone::Pile(_) => Some(zone),
        _ => (Dialect::LINES.zone)(zone),
    },
    row: |_, entry| row(entry, None),
    escape: attribute_value,
    open_zone: |deck, zone, rows| super::dialect::before_last_tag(deck, zone_element(zone, rows)),
    missing_count: |count| Some(format!(r#" number="{count}""#)),
    write: Some(|deck| write_with_ids(deck, &|_| None)),
    ..Dialect::LINES
};

pub fn read(text: &str) -> Outcome<Deck> {
    let mut deck = Deck::empty(Format::Cockatrice);
    let mut lines = LineCounter::new(text);
    xml::walk(text.as_bytes(), limits::DECK, |element, around| {
        let inside = element.text.trim();
        match (element.name.as_str(), around.last()) {
            ("deckname", _) if !inside.is_empty() => deck.name = Some(inside.to_owned()),
            ("comments", _) => deck.comments.extend(inside.lines().map(str::to_owned)),
            ("card", Some(parent)) if parent.name == "zone" => {
                let entry = entry_of(&element, text, "number", lines.line_at(element.span.start))?;
                let number = element.attribute("collectorNumber").map(str::to_owned);
                let printing = element
                    .attribute("setShortName")
                    .map(|set| Box::new(Printing { set: set.to_owned(), number }));
                // A zone of another name is kept beside the deck, not in it.
                let zone =
                    Zone::named(parent.attribute("name").unwrap_or("main")).unwrap_or(Zone::Maybe);
                deck.entries.push(Entry { zone, printing, ..entry });
            }
            _ => {}
        }
        Ok(())
    })?;
    Ok(deck)
}

fn zone_element(zone: Zone, rows: &str) -> String {
    document(html! {
        "    " zone name=(zone.key()) {
            @for row in rows.lines() { "\n        " (PreEscaped(row)) }
            "\n    "
        } "\n"
    })
}

fn row(entry: &Entry, uuid: Option<&str>) -> String {
    let printing = entry.printing.as_deref();
    let set = printing.map(|printing| &printing.set);
    let number = printing.and_then(|printing| printing.number.as_ref());
    self_closed(
        html! { card number=(entry.count) name=(entry.name) setShortName=[set] collectorNumber=[number] uuid=[uuid]; },
        "/>",
    )
}

/// `id_of` gives the id by which Cockatrice chooses a line's printing.
pub fn write_with_ids<'a>(
    deck: &Deck,
    id_of: &dyn Fn(&Entry) -> Option<&'a str>,
) -> Outcome<Vec<u8>> {
    let rows_of = |zone: Zone| -> String {
        deck.entries
            .iter()
            .filter(|entry| entry.zone == zone)
            .map(|entry| row(entry, id_of(entry)) + "\n")
            .collect()
    };
    let zones = [Zone::Main, Zone::Side].into_iter().chain(piles_of(deck));
    let filled = zones.map(|zone| (zone, rows_of(zone))).filter(|(_, rows)| !rows.is_empty());
    let markup = html! {
        (PreEscaped(r#"<?xml version="1.0" encoding="UTF-8"?>"#)) "\n"
        cockatrice_deck version="1" {
            "\n    " deckname { (deck.name.as_deref().unwrap_or("")) }
            "\n    " comments { (deck.comments.join("\n")) } "\n"
            @for (zone, rows) in filled { (PreEscaped(zone_element(zone, &rows))) }
        } "\n"
    };
    Ok(document(markup).into_bytes())
}
