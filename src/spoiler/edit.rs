//! These functions change part of a list's text and leave every other byte as it was.

use std::ops::Range;

use similar::DiffOp;

use super::{Field, Listed, Place, Spoiler, Style};
use crate::card::design::numbers;
use crate::text::lines::{Line, line_ending, lines};
use crate::text::splice::spliced;

pub const NEW_NAME: &str = "New Card";

/// Returns the lines of a stretch of text as an editor shows them.
pub fn editable_lines(text: &str) -> Vec<String> {
    let mut shown: Vec<String> = lines(text).map(|line| line.text.to_owned()).collect();
    if text.is_empty() || text.ends_with(['\n', '\r']) {
        shown.push(String::new());
    }
    shown
}

/// Returns `old` changed to read as `edited`. Lines that stay keep their own endings, and new ones get `ending`.
pub fn with_lines(old: &str, edited: &[String], ending: &str) -> String {
    let mut before: Vec<Line<'_>> = lines(old).collect();
    if old.is_empty() || old.ends_with(['\n', '\r']) {
        before.push(Line { number: 0, start: old.len(), text: "", ending: "" });
    }
    let old_texts: Vec<&str> = before.iter().map(|line| line.text).collect();
    let new_texts: Vec<&str> = edited.iter().map(String::as_str).collect();
    let mut endings = vec![ending; edited.len()];
    for op in crate::text::difference::steps(&old_texts, &new_texts) {
        if matches!(op, DiffOp::Equal { .. } | DiffOp::Replace { .. }) {
            let kept = op
                .old_range()
                .zip(op.new_range())
                .filter(|&(old, _)| !before[old].ending.is_empty());
            for (old, new) in kept {
                endings[new] = before[old].ending;
            }
        }
    }
    endings.pop();
    edited
        .iter()
        .zip(endings.into_iter().chain([""]))
        .flat_map(|(line, ending)| [line.as_str(), ending])
        .collect()
}

/// Groups a card's records into runs of neighbours, each of which can be edited as one stretch of text.
pub fn stretches(text: &str, places: &[Place]) -> Vec<Place> {
    let only_divider =
        |between: &str| between.chars().all(|c| c.is_whitespace() || matches!(c, '-' | '/'));
    let runs = places.chunk_by(|first, second| {
        text.get(first.span.end..second.span.start).is_some_and(only_divider)
    });
    runs.map(Place::around).collect()
}

/// Inserts `record` as a card of its own at the offset `after`. Returns the new text and the record's span in it.
pub fn with_record(text: &str, after: usize, record: &str) -> (String, Range<usize>) {
    let ending = line_ending(text, "\n");
    let record = editable_lines(record).join(ending);
    let gap = if text[..after].trim().is_empty() { String::new() } else { ending.repeat(2) };
    let closing = if after == text.len() { ending } else { "" };
    let start = after + gap.len();
    (
        format!("{}{gap}{record}{closing}{}", &text[..after], &text[after..]),
        start..start + record.len(),
    )
}

/// Returns the text without these records and the blank lines after each.
pub fn without(text: &str, places: &[Place]) -> String {
    let edit = |place: Place| {
        let blank = lines(&text[place.span.end..])
            .take_while(Line::is_blank)
            .last()
            .map_or(0, |line| line.end());
        (place.span.start..place.span.end + blank, String::new())
    };
    spliced(text, stretches(text, places).into_iter().map(edit).collect())
}

impl Spoiler {
    /// Returns a record for a new card, with its labels spelt as on the list's first card.
    pub fn blank_record(&self, text: &str) -> String {
        if !self.style.labelled {
            return format!("{NEW_NAME}\n1\nArtifact");
        }
        let model = self.cards.first().map_or(&[][..], |listed| &listed.places[0].fields);
        let line = |field: Field| {
            let own = model
                .iter()
                .find(|(have, _)| *have == field)
                .and_then(|(_, span)| text[..span.start].rsplit(['\n', '\r']).next());
            let label = own
                .filter(|own| own.matches(':').count() == 1 && own.ends_with([' ', '\t']))
                .map_or_else(|| format!("{}: ", field.label()), str::to_owned);
            if field == Field::Name { label + NEW_NAME } else { label }
        };
        [
            Field::Name,
            Field::Cost,
            Field::Type,
            Field::Size,
            Field::Rules,
            Field::Flavor,
            Field::Rarity,
        ]
        .map(line)
        .join("\n")
    }

    /// Returns the text that goes before a new field's value.
    pub fn label_of(&self, field: Field) -> String {
        match self.style {
            Style { is_set: true, .. } => super::set::write::line(field, ""),
            Style { labelled: true, .. } => format!("{}: ", field.label()),
            _ => String::new(),
        }
    }

    /// Numbers the cards in the order given, and the tokens separately. The records of one card share a number.
    pub fn renumbered(&self, text: &str, order: &[&Listed]) -> String {
        let ending = line_ending(text, "\n");
        let label = self.label_of(Field::Number);
        let mut edits = Vec::new();
        for (listed, number) in order.iter().zip(numbers(order.iter().map(|listed| &listed.card))) {
            let Some(number) = number else { continue };
            edits.extend(listed.places.iter().filter_map(|place| {
                match place.fields.iter().find(|(field, _)| *field == Field::Number) {
                    Some((_, span)) if text[span.clone()].starts_with('#') => {
                        Some((span.clone(), format!("#{number}")))
                    }
                    Some((_, span)) if span.is_empty() => {
                        Some((span.clone(), format!(" {number}")))
                    }
                    Some((_, span)) => Some((span.clone(), number.clone())),
                    None if place.flipped => None,
                    None => {
                        // Without labels, a list of printings must stay the last line.
                        let printings = place.fields.iter().find(|(field, span)| {
                            *field == Field::Rarity
                                && span.end == place.span.end
                                && !self.style.labelled
                        });
                        Some(match printings {
                            Some((_, span)) => {
                                (span.start..span.start, format!("{number}{ending}"))
                            }
                            None => {
                                (place.span.end..place.span.end, format!("{ending}{label}{number}"))
                            }
                        })
                    }
                }
            }));
        }
        spliced(text, edits)
    }

    /// Returns a copy of a card's records with a new name and number, so that the copy joins no other card.
    pub fn copy_of(&self, text: &str, listed: &Listed) -> String {
        let number =
            |listed: &Listed| listed.card.number.as_deref()?.split('/').next()?.parse::<u32>().ok();
        let next = self.cards.iter().filter_map(number).max().unwrap_or(0).saturating_add(1);
        let copy = |stretch: Place| {
            let fields = listed
                .places
                .iter()
                .flat_map(|place| &place.fields)
                .filter(|(_, span)| stretch.span.contains(&span.start));
            let edits = fields.filter_map(|(field, span)| {
                let span = span.start - stretch.span.start..span.end - stretch.span.start;
                match field {
                    Field::Name | Field::SaveAs if !span.is_empty() => {
                        Some((span.end..span.end, " Copy".to_owned()))
                    }
                    Field::Number if !span.is_empty() => Some((span, next.to_string())),
                    _ => None,
                }
            });
            spliced(&text[stretch.span.clone()], edits.collect())
        };
        stretches(text, &listed.places).into_iter().map(copy).collect::<Vec<String>>().join("\n\n")
    }
}
