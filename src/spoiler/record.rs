//! These types hold a record's fields as they were written, and the habits of the list that the record is in.

use std::ops::Range;

use super::{Field, Place, label};
use crate::text::lines::lines;
use crate::text::pattern;

/// A style belongs to a whole list. It decides where records and cards begin, but never how their text is read.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Style {
    pub labelled: bool,
    /// The list uses GenCard's own fields, so two records that share a number make a split card.
    pub gencard: bool,
    /// The list is in the set format, where nothing is guessed.
    pub is_set: bool,
}

impl Default for Style {
    fn default() -> Self {
        Self { labelled: true, gencard: false, is_set: false }
    }
}

impl Style {
    pub const SET: Self = Self { labelled: true, gencard: false, is_set: true };

    /// Returns the label that a line starts with, unless the line continues a value.
    pub fn label(self, line: &str) -> Option<label::Label> {
        if self.is_set {
            label::of_set(line)
        } else {
            label::find(line).filter(|_| !line.starts_with('\t') && !line.starts_with("          "))
        }
    }

    /// Returns the fields that a card may have.
    pub fn fields(self) -> Vec<Field> {
        if self.is_set { Field::OF_A_FACE.to_vec() } else { Field::all().collect() }
    }

    pub fn of(text: &str) -> Self {
        let mut fields = lines(text).take(3000).filter_map(|line| label::find(line.text));
        let labelled = fields.any(|label| matches!(label.field, Field::Name | Field::Type))
            || text.trim().is_empty();
        Self { labelled, gencard: false, is_set: false }
    }
}

/// Habits are the signs in one record of how its text should be read.
#[derive(Clone, Copy, Debug)]
pub struct Habits {
    /// The record has one of GenCard's own fields, so the rules of GenCard's manual are followed exactly.
    pub gencard: bool,
    /// The record's lines are never wrapped, so each line is a paragraph.
    pub unwrapped: bool,
    /// Two spaces separate paragraphs, as in Magic Workstation's lists.
    pub workstation: bool,
}

/// No list wraps its values at more than this.
const WIDEST_WRAP: usize = 100;

#[derive(Clone, Copy, Debug)]
pub struct RecordLine<'a> {
    pub text: &'a str,
    /// This is true if the line is indented in the way that GenCard's manual asks of a continued line.
    pub indented: bool,
}

#[derive(Clone, Debug)]
pub struct Value<'a> {
    pub field: Field,
    pub label: &'a str,
    pub line: usize,
    pub span: Range<usize>,
    pub pieces: Vec<RecordLine<'a>>,
}

#[derive(Clone, Debug, Default)]
pub struct Record<'a> {
    pub values: Vec<Value<'a>>,
    pub span: Range<usize>,
    pub lines: Range<usize>,
    pub flipped: bool,
    /// This is what an Oracle dump says in brackets about the card's other half.
    pub note: Option<&'a str>,
}

impl<'a> Record<'a> {
    pub fn value(&self, field: Field) -> Option<&Value<'a>> {
        self.values.iter().find(|value| value.field == field)
    }

    pub fn habits(&self) -> Habits {
        let pieces = || self.values.iter().flat_map(|value| &value.pieces);
        let has_label = |field: Field, label: &str| {
            self.value(field).is_some_and(|value| value.label.starts_with(label))
        };
        let has_its_labels =
            has_label(Field::Type, "Type & Class") && has_label(Field::Rules, "Card Text");
        Habits {
            gencard: self.has_gencard_field(),
            unwrapped: self.values.iter().all(|value| value.label.is_empty())
                || pieces().any(|piece| piece.text.len() > WIDEST_WRAP),
            workstation: (has_its_labels
                && self.value(Field::Rules).is_some_and(|rules| rules.pieces.len() == 1))
                || pieces().any(|piece| pattern!(r"%[WUBRGTwubrgt0-9]").is_match(piece.text)),
        }
    }

    pub fn has_gencard_field(&self) -> bool {
        self.flipped || self.values.iter().any(|value| value.field.is_gencard())
    }

    pub fn place(&self) -> Place {
        let fields = self.values.iter().map(|value| (value.field, value.span.clone())).collect();
        Place { span: self.span.clone(), lines: self.lines.clone(), fields, flipped: self.flipped }
    }
}

/// Says whether a line is three or more dashes or slashes and nothing else.
pub fn is_divider(text: &str) -> bool {
    text.len() >= 3
        && (text.bytes().all(|byte| byte == b'-') || text.bytes().all(|byte| byte == b'/'))
}
