//! This module reads the values of one record and reports what is wrong with them.

use crate::spoiler::Field;
use crate::spoiler::record::Record;
use crate::text::limits::check_field;
use crate::text::safe::printable;
use crate::text::wording::quoted;
use crate::text::{Diagnostic, Outcome};

pub struct Values<'a> {
    pub record: &'a Record<'a>,
    pub diagnostics: &'a mut Vec<Diagnostic>,
}

impl<'a> Values<'a> {
    pub fn check_lengths(&self) -> Outcome<()> {
        for value in &self.record.values {
            let whole: String = value.pieces.iter().map(|piece| piece.text).collect();
            check_field(&whole).map_err(|error| error.at_line(value.line))?;
        }
        Ok(())
    }

    pub fn paragraphs(&self, field: Field) -> Vec<&'a str> {
        let pieces = self.record.value(field).into_iter().flat_map(|value| &value.pieces);
        pieces.map(|piece| piece.text.trim()).filter(|text| !text.is_empty()).collect()
    }

    pub fn line(&self, field: Field) -> Option<String> {
        let text = printable(&self.paragraphs(field).join(" ")).trim().to_owned();
        (!text.is_empty()).then_some(text)
    }

    pub fn line_of(&self, field: Field) -> usize {
        self.record.value(field).map_or(self.record.lines.start, |value| value.line)
    }

    pub fn warn(&mut self, field: Field, message: String, hint: &str) {
        let line = self.line_of(field);
        self.diagnostics.push(Diagnostic::warning(message).with_hint(hint).at_line(line));
    }

    /// Reads a value that must have a certain form. Any other value gets a warning and is left off.
    pub fn parsed<T>(
        &mut self,
        field: Field,
        parse: impl FnOnce(&str) -> Option<T>,
        hint: &str,
    ) -> Option<T> {
        let text = self.line(field)?;
        let value = parse(&text);
        if value.is_none() {
            self.warn(
                field,
                format!("{}: {} is not understood", field.label(), quoted(&text)),
                hint,
            );
        }
        value
    }
}
