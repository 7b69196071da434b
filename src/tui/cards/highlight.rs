//! This module colours the labels, symbols and comments in a record's lines.

use std::ops::Range;

use ratatui::style::Style;

use crate::card::ManaCost;
use crate::spoiler::markup::{Bare, symbols_in};
use crate::spoiler::set::text::{CardTextReader, Voice};
use crate::spoiler::{Field, Spoiler};
use crate::text::{pattern, span_of};
use crate::tui::colors::ScreenColors;

const LONGEST_LINE: usize = 4000;

fn symbols(value: &str, field: Option<Field>, spoiler: &Spoiler) -> Vec<Range<usize>> {
    match field {
        Some(Field::Cost) => ManaCost::parse(value).map(|_| 0..value.len()).into_iter().collect(),
        Some(Field::Rules | Field::Reminder) if spoiler.style.is_set => {
            let reader =
                CardTextReader { name: "", voice: Voice::Rules, preamble: &spoiler.preamble };
            let braced = pattern!(r"\{[^{}]{1,16}\}|~").find_iter(value).map(|found| found.range());
            reader.shorthand(value).into_iter().map(|(span, _)| span).chain(braced).collect()
        }
        Some(Field::Rules | Field::Rulings) | None if !spoiler.style.is_set => {
            symbols_in(value, Bare::ByTheManual).into_iter().map(|(span, _)| span).collect()
        }
        _ => Vec::new(),
    }
}

/// Returns each highlight as a row, a span of bytes and a style. Text that never appears on the card is faint.
pub fn highlights(
    lines: &[String],
    spoiler: &Spoiler,
    colors: &ScreenColors,
) -> Vec<(usize, Range<usize>, Style)> {
    let mut marks = Vec::new();
    let mut field = None;
    for (row, line) in lines.iter().enumerate().filter(|(_, line)| line.len() < LONGEST_LINE) {
        if spoiler.style.is_set && line.trim_start().starts_with('#') {
            marks.push((row, 0..line.len(), colors.faint));
            continue;
        }
        let mut value = line.trim();
        match spoiler.style.label(line) {
            Some(label) => {
                field = Some(label.field);
                value = line[label.span.end..].trim();
                marks.push((row, label.span, colors.accent));
            }
            None if line.is_empty() => field = None,
            None => {}
        }
        let whole = span_of(line, value);
        if matches!(field, Some(Field::Notes | Field::Status | Field::Tags)) {
            marks.push((row, whole.clone(), colors.faint));
        }
        marks.extend(
            symbols(value, field, spoiler)
                .into_iter()
                .map(|span| (row, whole.start + span.start..whole.start + span.end, colors.symbol)),
        );
    }
    marks
}
