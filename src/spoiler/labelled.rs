//! This module divides a labelled list into records.

use super::label::{self, Label};
use super::record::{Record, RecordLine, Value, is_divider};
use super::{Field, Simplify};
use crate::text::lines::{Line, lines};
use crate::text::wording::quoted;
use crate::text::{Diagnostic, pattern, span_of};

type Labelled<'a> = (Line<'a>, Option<Label>);

struct LabelledReader<'a> {
    text: &'a str,
    records: Vec<Record<'a>>,
    diagnostics: Vec<Diagnostic>,
}

pub fn records<'a>(text: &'a str, simplify: &Simplify) -> (Vec<Record<'a>>, Vec<Diagnostic>) {
    let mut all: Vec<Labelled<'a>> = lines(text)
        .map(|line| (line, simplify.label(line.text).or_else(|| label::find(line.text))))
        .collect();
    // An indented line continues a value whatever it looks like, unless the whole list is indented.
    if all
        .iter()
        .find(|(_, label)| label.is_some())
        .is_some_and(|(line, _)| !is_indented(line.text))
    {
        for (_, label) in all.iter_mut().filter(|(line, _)| is_indented(line.text)) {
            *label = None;
        }
    }
    let blocks: Vec<&[Labelled<'a>]> =
        all.split(|(line, _)| line.is_blank()).filter(|block| !block.is_empty()).collect();
    let mut reader = LabelledReader { text, records: Vec::new(), diagnostics: Vec::new() };
    for (at, block) in blocks.iter().enumerate() {
        let continues = match block.iter().any(|(_, label)| label.is_some()) {
            true => reader.continues_with(block),
            false => {
                let in_text = reader
                    .records
                    .last()
                    .and_then(|record| record.values.last())
                    .is_some_and(|value| value.field.is_text());
                let next_labelled = blocks[at..]
                    .iter()
                    .take(12)
                    .find(|block| block.iter().any(|(_, label)| label.is_some()));
                in_text
                    && (is_indented(block[0].0.text)
                        || next_labelled.is_some_and(|next| reader.continues_with(next)))
            }
        };
        reader.read_block(block, continues);
    }
    (reader.records, reader.diagnostics)
}

fn is_indented(line: &str) -> bool {
    line.trim_start_matches(' ').starts_with('\t') || line.starts_with("          ")
}

impl<'a> LabelledReader<'a> {
    /// Says whether a block continues a record after a blank line. Such a block starts no card and repeats no field.
    fn continues_with(&self, block: &[Labelled<'a>]) -> bool {
        let fields = || block.iter().filter_map(|(_, label)| Some(label.as_ref()?.field));
        let before_name = fields().take_while(|&field| field != Field::Name).count();
        let own_name = fields().nth(before_name).is_some();
        // Fields before a name belong to that name, unless its record has them too.
        let repeated = || {
            fields()
                .take(before_name)
                .any(|field| fields().skip(before_name).any(|later| later == field))
        };
        let is_new = |record: &Record<'_>| {
            fields().take(before_name).all(|field| record.value(field).is_none())
        };
        before_name > 0
            && self.records.last().is_some_and(is_new)
            && (!own_name || (before_name <= 16 && repeated()))
    }

    fn read_block(&mut self, block: &[Labelled<'a>], mut open: bool) {
        let starts_half = |at: usize| {
            is_divider(block[at].0.trimmed())
                && block.get(at + 1).is_some_and(|(_, label)| {
                    label.as_ref().is_some_and(|label| label.field == Field::Name)
                })
        };
        // Dividers between all the cards of a list are decoration.
        let decorated = (0..block.len()).filter(|&at| starts_half(at)).count() > 2;
        let mut flipped = false;
        for (at, (line, label)) in block.iter().enumerate() {
            let current = self.records.last().filter(|_| open);
            let is_last = at + 1 == block.len();
            match label {
                _ if starts_half(at) => {
                    flipped = open && !decorated;
                    open = false;
                }
                None if is_divider(line.trimmed()) && (is_last || !open) => {}
                Some(label) => {
                    if current.is_none_or(|record| {
                        label.field == Field::Name && record.value(Field::Name).is_some()
                    }) {
                        self.records.push(Record {
                            span: line.span(),
                            lines: line.number..line.number,
                            flipped,
                            ..Record::default()
                        });
                        open = true;
                        flipped = false;
                    }
                    self.read_label(line, label);
                }
                None if open => self.read_continuation(line),
                None if self.records.is_empty() => {}
                None => self.report_stray(line),
            }
        }
    }

    fn read_label(&mut self, line: &Line<'a>, label: &Label) {
        let Some(record) = self.records.last_mut() else {
            return;
        };
        record.span.end = line.span().end;
        record.lines.end = line.number + 1;
        let mut next = Some((label.clone(), line.text));
        while let Some((label, text)) = next.take() {
            let mut value = &text[label.span.end..];
            // A line may hold several fields, as in `Rarity: C   Number: 2/350`.
            let gaps = pattern!(r"\S(?:\t| [ \t])")
                .find_iter(value)
                .take(4)
                .filter(|_| !label.field.is_text());
            if let Some((gap, second)) = gaps.map(|gap| gap.end()).find_map(|gap| {
                Some((
                    gap,
                    label::find(&value[gap..])
                        .filter(|found| value[gap..][found.span.clone()].ends_with(':'))?,
                ))
            }) {
                next = Some((second, &value[gap..]));
                value = &value[..gap];
            }
            let piece = RecordLine {
                text: value.trim_start().trim_end_matches([' ', '\t', '\u{1A}']),
                indented: false,
            };
            match record.values.iter_mut().find(|value| value.field == label.field) {
                Some(first)
                    if label.field.is_text()
                        || first
                            .pieces
                            .iter()
                            .all(|piece| matches!(piece.text, "" | "/" | "n/a")) =>
                {
                    first.pieces.retain(|_| label.field.is_text());
                    first.pieces.push(piece);
                }
                // One list labels the colour as a cost too.
                Some(first)
                    if label.field == Field::Cost
                        && super::color_value::parse(first.pieces[0].text).is_some()
                        && crate::card::ManaCost::parse(first.pieces[0].text).is_none()
                        && first.pieces.len() == 1
                        && !piece.text.is_empty() =>
                {
                    first.line = line.number;
                    first.span = span_of(self.text, piece.text);
                    first.pieces = vec![piece];
                }
                Some(_) if piece.text.is_empty() => {}
                Some(first) => {
                    let message = format!(
                        "{} is given twice; the one on line {} is used",
                        label.field.label(),
                        first.line
                    );
                    self.diagnostics.push(Diagnostic::warning(message).at_line(line.number));
                }
                None => record.values.push(Value {
                    field: label.field,
                    label: &text[label.span],
                    line: line.number,
                    span: span_of(self.text, piece.text),
                    pieces: vec![piece],
                }),
            }
        }
    }

    fn read_continuation(&mut self, line: &Line<'a>) {
        let Some(record) = self.records.last_mut() else {
            return;
        };
        record.span.end = line.span().end;
        record.lines.end = line.number + 1;
        let piece = RecordLine { text: line.trimmed(), indented: is_indented(line.text) };
        let unknown_label =
            pattern!(r"^[A-Za-z][A-Za-z /#]{1,20}:").find(piece.text).filter(|_| !piece.indented);
        // Some lists start the rules a line before their label, or leave the label out.
        let opens_rules = !piece.indented
            && record.value(Field::Rules).is_none()
            && record.values.last().is_some_and(|value| {
                value.field == Field::Size && !value.pieces[0].text.is_empty()
            })
            && piece.text.contains(' ')
            && unknown_label
                .is_none_or(|label| pattern!(r"^(?:TAP|[WUBRGTX]+):").is_match(label.as_str()));
        if opens_rules {
            let message =
                format!("{} has no label, and is taken as rules text", quoted(piece.text));
            self.diagnostics.push(Diagnostic::note(message).at_line(line.number));
            return record.values.push(Value {
                field: Field::Rules,
                label: "",
                line: line.number,
                span: span_of(self.text, piece.text),
                pieces: vec![piece],
            });
        }
        let takes_it = |value: &&mut Value<'_>| {
            let may_wrap = piece.indented
                || matches!(value.field, Field::Rarity | Field::Artist | Field::Type)
                || value.pieces[0].text.is_empty();
            value.field.is_text() || (may_wrap && unknown_label.is_none())
        };
        match (record.values.last_mut().filter(takes_it), unknown_label) {
            (Some(value), _) => {
                value.pieces.push(piece);
                value.span.end = span_of(self.text, piece.text).end;
            }
            (None, Some(label)) => {
                let known: Vec<&str> = Field::all().map(Field::label).collect();
                let unknown = crate::text::wording::unknown_name(
                    "field",
                    label.as_str().trim_end_matches(':'),
                    &known,
                );
                let names_a_picture =
                    pattern!(r"(?i-u)\.(?:png|jpe?g|gif|webp)$").is_match(piece.text);
                let unknown = if names_a_picture {
                    unknown.with_hint("did you mean \"Artfile\"?")
                } else {
                    unknown
                };
                self.diagnostics.push(
                    unknown.with_severity(crate::text::Severity::Warning).at_line(line.number),
                );
            }
            (None, None) => self.report_stray(line),
        }
    }

    fn report_stray(&mut self, line: &Line<'_>) {
        let message = format!("{} belongs to no field, and is not printed", quoted(line.trimmed()));
        let is_heading = line.trimmed().split(' ').count() <= 4 && !line.trimmed().ends_with('.');
        self.diagnostics.push(
            if is_heading { Diagnostic::note(message) } else { Diagnostic::warning(message) }
                .at_line(line.number),
        );
    }
}
