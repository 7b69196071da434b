//! Cockatrice's `.cod`.

use super::mtgo::{attribute_value, entry_of};
use super::{Dialect, Format, Reader, is_xml, piles_of, rows_of};
use crate::card::Printing;
use crate::deck::{Deck, Entry, Zone};
use crate::text::lines::LineCounter;
use crate::text::safe::escaped;
use crate::text::{Outcome, limits, xml};

pub const DIALECT: Dialect = Dialect {
    name: "cockatrice",
    suffix: "cod",
    reader: Reader::Text(|text| {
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
    row: |_, entry| {
        let attribute = |name: &str, value: Option<&String>| {
            value
                .map(|value| format!(r#" {name}="{}""#, escaped(value)))
                .unwrap_or_default()
        };
        let printing = entry.printing.as_deref();
        let set = attribute("setShortName", printing.map(|printing| &printing.set));
        let number = attribute(
            "collectorNumber",
            printing.and_then(|printing| printing.number.as_ref()),
        );
        format!(
            r#"<card number="{}" name="{}"{set}{number}/>"#,
            entry.count,
            escaped(&entry.name)
        )
    },
    escape: attribute_value,
    open_zone: |deck, zone, rows| super::dialect::before_last_tag(deck, zone_element(zone, rows)),
    missing_count: |count| Some(format!(r#" number="{count}""#)),
    write: Some(write),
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
                let printing = element.attribute("setShortName").map(|set| {
                    Box::new(Printing {
                        set: set.to_owned(),
                        number,
                    })
                });
                // A zone of another name is kept beside the deck, not in it.
                let zone =
                    Zone::named(parent.attribute("name").unwrap_or("main")).unwrap_or(Zone::Maybe);
                deck.entries.push(Entry {
                    zone,
                    printing,
                    ..entry
                });
            }
            _ => {}
        }
        Ok(())
    })?;
    Ok(deck)
}

fn zone_element(zone: Zone, rows: &str) -> String {
    let rows: String = rows.lines().map(|row| format!("        {row}\n")).collect();
    format!("    <zone name=\"{}\">\n{rows}    </zone>\n", zone.key())
}

fn write(deck: &Deck) -> Outcome<Vec<u8>> {
    let comments: Vec<String> = deck
        .comments
        .iter()
        .map(|comment| escaped(comment))
        .collect();
    let mut text = format!(
        "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<cockatrice_deck version=\"1\">\n    <deckname>{}</deckname>\n    <comments>{}</comments>\n",
        escaped(deck.name.as_deref().unwrap_or("")),
        comments.join("\n")
    );
    for zone in [Zone::Main, Zone::Side].into_iter().chain(piles_of(deck)) {
        let rows = rows_of(deck, zone);
        if !rows.is_empty() {
            text += &zone_element(zone, &rows);
        }
    }
    Ok((text + "</cockatrice_deck>\n").into_bytes())
}
