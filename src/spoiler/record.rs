//! A record's fields as written, and the habits of the list that it is in.

use std::ops::Range;

use super::{Field, Place, label};
use crate::text::lines::lines;
use crate::text::pattern;

/// What a whole list shows about how each of its records is meant.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Style {
    pub labelled: bool,
    /// It uses GenCard's own fields, so the manual's rules hold to the letter.
    pub gencard: bool,
    /// Its lines are never wrapped, so a line is a paragraph.
    pub unwrapped: bool,
    /// Magic Workstation's: symbols follow a `%`, and two spaces part paragraphs.
    pub workstation: bool,
    /// It has no labels, but flavour text and artists all the same.
    pub has_credits: bool,
}

impl Default for Style {
    fn default() -> Self {
        Self {
            labelled: true,
            gencard: false,
            unwrapped: false,
            workstation: false,
            has_credits: false,
        }
    }
}

impl Style {
    pub fn of(text: &str) -> Self {
        let sample = || lines(text).take(3000);
        let fields: Vec<Field> = sample()
            .filter_map(|line| Some(label::find(line.text)?.field))
            .collect();
        let credits = fields
            .iter()
            .filter(|&&field| field == Field::Artist)
            .count();
        let labelled = fields.contains(&Field::Name)
            || fields.contains(&Field::Type)
            || text.trim().is_empty();
        let long_lines = sample().filter(|line| line.text.len() > 110).count();
        let percents = sample()
            .filter(|line| pattern!(r"%[WUBRGTwubrgt0-9]").is_match(line.text))
            .count();
        Self {
            labelled,
            gencard: false,
            unwrapped: !labelled || long_lines * 50 > sample().count(),
            workstation: percents >= 3,
            has_credits: !labelled && credits > 0,
        }
    }
}

/// One line of a value.
#[derive(Clone, Copy, Debug)]
pub struct Piece<'a> {
    pub text: &'a str,
    /// Whether it is indented as the manual asks of a continued line.
    pub indented: bool,
}

#[derive(Clone, Debug)]
pub struct Value<'a> {
    pub field: Field,
    pub label: &'a str,
    pub line: usize,
    pub span: Range<usize>,
    pub pieces: Vec<Piece<'a>>,
}

#[derive(Clone, Debug, Default)]
pub struct Record<'a> {
    pub values: Vec<Value<'a>>,
    pub span: Range<usize>,
    pub lines: Range<usize>,
    pub flipped: bool,
    /// What an Oracle dump says in brackets about the card's other half.
    pub note: Option<&'a str>,
}

impl<'a> Record<'a> {
    pub fn value(&self, field: Field) -> Option<&Value<'a>> {
        self.values.iter().find(|value| value.field == field)
    }

    pub fn has_gencard_field(&self) -> bool {
        self.flipped || self.values.iter().any(|value| value.field.is_gencard())
    }

    pub fn place(&self) -> Place {
        let fields = self
            .values
            .iter()
            .map(|value| (value.field, value.span.clone()))
            .collect();
        Place {
            span: self.span.clone(),
            lines: self.lines.clone(),
            fields,
            flipped: self.flipped,
        }
    }
}

/// Whether a line is three or more dashes or slashes and nothing else.
pub fn is_divider(text: &str) -> bool {
    text.len() >= 3
        && (text.bytes().all(|byte| byte == b'-') || text.bytes().all(|byte| byte == b'/'))
}
