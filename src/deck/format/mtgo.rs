//! This is the format of Magic Online's `.dek` files.

use maud::{PreEscaped, html};

use super::{DeckReader, Dialect, Format, KnownBy, is_xml, rows_of};
use crate::card::{CardId, Numbering};
use crate::deck::{Deck, Entry, Spans, Zone, copies};
use crate::text::lines::LineCounter;
use crate::text::safe::{document, escaped, self_closed};
use crate::text::xml::{self, Element, attribute_span};
use crate::text::{Diagnostic, Outcome, limits};

pub const COMMANDER: &str = "16777728";

pub const DIALECT: Dialect = Dialect {
    name: "mtgo",
    suffix: "dek",
    // Any XML that no other format claims ends up here, where an error says why it is not a deck.
    reader: DeckReader::Text(|text| is_xml(text).then(|| read(text))),
    known_by: KnownBy::NameAndId(Numbering::Mtgo),
    joins_only_split_cards: true,
    forgives_accents: true,
    split_joint: "/",
    holds_printings: true,
    has_groups: false,
    zone: |zone| {
        if zone == Zone::Commander { Some(zone) } else { (Dialect::LINES.zone)(zone) }
    },
    row: |_, entry| {
        let id = entry.id.unwrap_or(CardId(0));
        let side = entry.zone != Zone::Main;
        let note = if entry.zone == Zone::Commander { COMMANDER } else { "0" };
        self_closed(
            html! { Cards CatID=(id) Quantity=(entry.count) Sideboard=(side) Name=(entry.name) Annotation=(note); },
            " />",
        )
    },
    escape: attribute_value,
    open_zone: |deck, _, rows| super::dialect::before_last_tag(deck, rows.to_owned()),
    missing_count: |count| Some(format!(r#" Quantity="{count}""#)),
    write: Some(|deck| {
        let rows =
            [Zone::Main, Zone::Side, Zone::Commander].map(|zone| rows_of(deck, zone)).concat();
        let markup = html! {
            (PreEscaped(r#"<?xml version="1.0" encoding="utf-8"?>"#)) "\n"
            Deck {
                "\n  " NetDeckID { "0" }
                "\n  " PreconstructedDeckID { "0" }
                @for row in rows.lines() { "\n  " (PreEscaped(row)) } "\n"
            } "\n"
        };
        Ok(document(markup).into_bytes())
    }),
    ..Dialect::LINES
};

/// Escapes a name so that it can stand between either kind of quotes.
pub fn attribute_value(name: &str) -> String {
    escaped(name).replace('\'', "&apos;")
}

/// Reads an element as an entry. The element needs a name, and stands for one copy if it has no count.
pub fn entry_of(
    element: &Element,
    text: &str,
    count_attribute: &str,
    line: usize,
) -> Outcome<Entry> {
    let row = text.get(element.span.clone()).unwrap_or("");
    let after_tag = row.find(char::is_whitespace).unwrap_or(0);
    let span = |name: &str| attribute_span(row, name).unwrap_or(after_tag..after_tag);
    let name = element
        .attribute("name")
        .ok_or_else(|| Diagnostic::error("this card has no name").at_line(line))?;
    Ok(Entry {
        count: element
            .attribute(count_attribute)
            .map_or(Ok(1), copies)
            .map_err(|error| error.at_line(line))?,
        name: name.to_owned(),
        line,
        spans: Spans {
            row: element.span.clone(),
            id: span("CatID"),
            count: span(count_attribute),
            name: span("name"),
        },
        ..Entry::default()
    })
}

pub fn read(text: &str) -> Outcome<Deck> {
    let mut deck = Deck::empty(Format::Mtgo);
    let mut lines = LineCounter::new(text);
    xml::walk(text.as_bytes(), limits::DECK, |element, around| {
        let root = around.first().unwrap_or(&element);
        if root.name != "deck" {
            return Err(Diagnostic::error(format!(
                "it is XML, but <{}> opens neither an MTGO nor a Cockatrice deck",
                root.name
            )));
        }
        if element.name == "card" {
            return Err(Diagnostic::error(
                "it is an XML deck of a program other than MTGO, Cockatrice or OCTGN",
            )
            .with_hint("export it as text"));
        }
        if element.name == "cards" && around.len() == 1 {
            let zone = match element.attribute("Sideboard") {
                _ if element.attribute("Annotation") == Some(COMMANDER) => Zone::Commander,
                Some(side) if side.eq_ignore_ascii_case("true") => Zone::Side,
                _ => Zone::Main,
            };
            let id = element.attribute("CatID").and_then(|id| id.parse().ok()).map(CardId);
            deck.entries.push(Entry {
                zone,
                id,
                ..entry_of(&element, text, "Quantity", lines.line_at(element.span.start))?
            });
        }
        Ok(())
    })?;
    if deck.entries.is_empty() && !text.contains("<Deck") {
        return Err(Diagnostic::error("it is XML without a deck").at_line(1));
    }
    Ok(deck)
}
