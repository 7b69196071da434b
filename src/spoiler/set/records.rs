//! This module divides a set into records: its header, its keywords and the faces of its cards.

use crate::spoiler::Field;
use crate::spoiler::label::{self, Label};
use crate::spoiler::record::{Record, RecordLine, Value, is_divider};
use crate::text::lines::{Line, lines};
use crate::text::wording::{quoted, unknown_name};
use crate::text::{Diagnostic, Severity, pattern, span_of};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    Header,
    Keyword,
    Symbol,
    Face,
}

impl Kind {
    pub fn of(record: &Record<'_>) -> Self {
        if record.value(Field::Name).is_some() || record.flipped {
            Self::Face
        } else if record.value(Field::Keyword).is_some() {
            Self::Keyword
        } else if record.value(Field::ManaSymbol).is_some() {
            Self::Symbol
        } else if record
            .values
            .iter()
            .any(|value| matches!(value.field, Field::Format | Field::SetName))
        {
            Self::Header
        } else {
            Self::Face
        }
    }

    fn fields(self) -> &'static [Field] {
        match self {
            Self::Header => &Field::OF_A_HEADER,
            Self::Keyword => &Field::OF_A_KEYWORD,
            Self::Symbol => &Field::OF_A_SYMBOL,
            Self::Face => &Field::OF_A_FACE,
        }
    }
}

/// This says what the next indented line would continue.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Open {
    Nothing,
    Value,
    /// The line before got a warning and is left off the card.
    Ignored,
}

struct RecordReader<'a> {
    text: &'a str,
    records: Vec<Record<'a>>,
    diagnostics: Vec<Diagnostic>,
    open: Open,
    /// This is true once an empty line has ended the last record.
    is_ended: bool,
    /// This is the divider that stands before the next record, if there is one.
    divider: Option<Line<'a>>,
}

pub fn read(text: &str) -> (Vec<Record<'_>>, Vec<Diagnostic>) {
    let indent = |line: &Line<'_>| line.text.chars().take_while(|c| c.is_whitespace()).count();
    // A whole text may be indented, as when it is copied from a web page.
    let margin = lines(text)
        .find(|line| label::of_set(line.trimmed()).is_some())
        .map_or(0, |line| indent(&line));
    let mut reader = RecordReader {
        text,
        records: Vec::new(),
        diagnostics: Vec::new(),
        open: Open::Nothing,
        is_ended: true,
        divider: None,
    };
    for line in lines(text) {
        match line.trimmed() {
            // A line of only spaces ends no record, since the Enter key leaves such a line in the middle of a card.
            "" => reader.is_ended |= line.text.is_empty(),
            comment if comment.starts_with('#') => reader.extend_over(&line),
            dashes if is_divider(dashes) => reader.read_divider(line),
            _ if indent(&line) > margin => reader.read_continuation(&line),
            words => match label::of_set(words) {
                Some(label) => reader.read_label(&line, &label),
                None => reader.read_unknown(&line),
            },
        }
    }
    for record in &mut reader.records {
        let fields = Kind::of(record).fields();
        for stray in record.values.extract_if(.., |value| !fields.contains(&value.field)) {
            let message = format!("{} means nothing in this record", stray.field.label());
            reader.diagnostics.push(Diagnostic::warning(message).at_line(stray.line));
        }
    }
    (reader.records, reader.diagnostics)
}

impl<'a> RecordReader<'a> {
    fn warn(&mut self, line: &Line<'_>, warning: Diagnostic) {
        self.diagnostics.push(warning.with_severity(Severity::Warning).at_line(line.number));
    }

    /// Makes a line part of the record that is being read, if one is.
    fn extend_over(&mut self, line: &Line<'_>) {
        if let Some(record) = self.records.last_mut().filter(|_| !self.is_ended) {
            record.span.end = line.span().end;
            record.lines.end = line.number + 1;
        }
    }

    fn read_divider(&mut self, line: Line<'a>) {
        self.open = Open::Nothing;
        if self.records.last().is_some_and(|record| Kind::of(record) == Kind::Face) {
            self.extend_over(&line);
            self.divider = Some(line);
        }
    }

    fn read_label(&mut self, line: &Line<'a>, label: &Label) {
        let starts_another = |record: &Record<'_>| {
            label.field.names_a_record()
                && (record.value(Field::Name).is_some() || Kind::of(record) != Kind::Face)
        };
        let divider = self.divider.take();
        if self.is_ended || divider.is_some() || self.records.last().is_none_or(starts_another) {
            let joins = divider.is_some()
                && !matches!(label.field, Field::Keyword | Field::ManaSymbol)
                && self.records.last().is_some_and(|record| Kind::of(record) == Kind::Face);
            if let (Some(divider), Some(before)) = (divider, self.records.last_mut()) {
                // The previous face ends above the divider, so that a field added to it goes there.
                before.span.end = before
                    .span
                    .end
                    .min(self.text[..divider.start].trim_end_matches(['\r', '\n']).len());
            }
            self.records.push(Record {
                span: line.span(),
                lines: line.number..line.number,
                flipped: joins,
                ..Record::default()
            });
        }
        self.is_ended = false;
        self.extend_over(line);
        let Some(record) = self.records.last_mut() else {
            return;
        };
        let (name, _) = line.trimmed().split_at(label.span.end);
        let written = self.text[span_of(self.text, name).end..line.span().end]
            .trim_start()
            .trim_end_matches([' ', '\t', '\u{1A}']);
        if let Some(first) = record.value(label.field) {
            let message = format!(
                "{} is given twice; the one on line {} is used",
                label.field.label(),
                first.line
            );
            self.open = Open::Ignored;
            self.warn(line, Diagnostic::warning(message));
            return;
        }
        record.values.push(Value {
            field: label.field,
            label: name,
            line: line.number,
            span: span_of(self.text, written),
            pieces: vec![RecordLine { text: written, indented: false }],
        });
        self.open = Open::Value;
    }

    fn read_continuation(&mut self, line: &Line<'a>) {
        let is_label = label::of_set(line.trimmed()).is_some();
        let value = self.records.last_mut().and_then(|record| record.values.last_mut());
        match (self.open, value) {
            (Open::Value, Some(value)) => {
                value.pieces.push(RecordLine { text: line.trimmed(), indented: true });
                value.span.end = span_of(self.text, line.trimmed()).end;
                if is_label && value.field != Field::Notes {
                    let message =
                        format!("this line is indented, so it is part of {}", value.field.label());
                    self.warn(
                        line,
                        Diagnostic::warning(message).with_hint("start a label at the margin"),
                    );
                }
                self.is_ended = false;
                self.extend_over(line);
            }
            (Open::Ignored, _) => self.extend_over(line),
            _ => self.read_unknown(line),
        }
    }

    fn read_unknown(&mut self, line: &Line<'_>) {
        self.open = Open::Ignored;
        let Some(record) = self.records.last() else {
            return;
        };
        let warning = match pattern!(r"^([A-Za-z][A-Za-z /#]{2,20}):").captures(line.trimmed()) {
            Some(found) => {
                let known: Vec<&str> =
                    Kind::of(record).fields().iter().map(|field| field.label()).collect();
                let unknown = unknown_name("field", &found[1], &known);
                if unknown.hint.as_ref().is_some_and(|hint| hint.ends_with('?')) {
                    unknown
                } else {
                    unknown.with_hint("it stays off the card; indent it if it is text")
                }
            }
            None => Diagnostic::warning(format!("{} belongs to no field", quoted(line.trimmed())))
                .with_hint("indent it to go on with the value above"),
        };
        self.warn(line, warning);
        self.extend_over(line);
    }
}
