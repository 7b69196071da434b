//! This is OCTGN's `.o8d` format. It knows a card by an id that no catalog has, so decks are not converted to it.

use maud::{PreEscaped, html};

use super::dialect::before_last_tag;
use super::{DeckReader, Dialect, Format, is_xml};
use crate::deck::zone::Pile;
use crate::deck::{Deck, Entry, Spans, Zone, copies};
use crate::text::lines::LineCounter;
use crate::text::safe::{document, escaped};
use crate::text::xml::{self, Element, attribute_span};
use crate::text::{Outcome, limits};

/// OCTGN refuses a file with a card that has no id, and goes by the name where it does not know one.
const NO_ID: &str = "00000000-0000-0000-0000-000000000000";

const PLANES: &str = "Planes/Schemes";

pub const DIALECT: Dialect = Dialect {
    name: "octgn",
    suffix: "o8d",
    reader: DeckReader::Text(|text| recognises(text).then(|| read(text))),
    has_groups: false,
    has_private_ids: true,
    row: |_, entry| document(html! { card qty=(entry.count) id=(NO_ID) { (entry.name) } }),
    escape: escaped,
    missing_count: |count| Some(format!(r#" qty="{count}""#)),
    open_zone: |deck, zone, rows| {
        let name = match zone {
            Zone::Main => "Main",
            Zone::Commander => "Command Zone",
            Zone::Pile(Pile::Planes | Pile::Schemes) => PLANES,
            _ => zone.title(),
        };
        before_last_tag(deck, html! { section name=(name) { "\n" (PreEscaped(rows)) } "\n" }.0)
    },
    ..Dialect::LINES
};

pub fn recognises(text: &str) -> bool {
    is_xml(text) && text.contains("<deck") && text.contains("<section")
}

fn read(text: &str) -> Outcome<Deck> {
    let mut deck = Deck::empty(Format::Octgn);
    let mut lines = LineCounter::new(text);
    xml::walk(text.as_bytes(), limits::DECK, |element, around| {
        match (element.name.as_str(), around.last()) {
            ("notes", _) => deck.comments.extend(element.text.trim().lines().map(str::to_owned)),
            ("card", Some(section)) if section.name == "section" => {
                let line = lines.line_at(element.span.start);
                let zone = match section.attribute("name").unwrap_or("main") {
                    PLANES => Zone::Pile(Pile::Planes),
                    name => Zone::named(name).unwrap_or(Zone::Maybe),
                };
                deck.entries.push(Entry {
                    zone,
                    line,
                    ..entry(&element, text).map_err(|error| error.at_line(line))?
                });
            }
            _ => {}
        }
        Ok(())
    })?;
    Ok(deck)
}

fn entry(card: &Element, text: &str) -> Outcome<Entry> {
    let row = text.get(card.span.clone()).unwrap_or("");
    let name_start = row.find('>').map_or(0, |at| at + 1);
    let after_tag = row.find([' ', '>', '/']).unwrap_or(0);
    Ok(Entry {
        count: card.attribute("qty").map_or(Ok(1), copies)?,
        name: card.text.trim().to_owned(),
        spans: Spans {
            row: card.span.clone(),
            id: 0..0,
            count: attribute_span(row, "qty").unwrap_or(after_tag..after_tag),
            name: name_start..row.rfind("</").unwrap_or(name_start).max(name_start),
        },
        ..Entry::default()
    })
}
