//! The header is the eight lines that open a PlayDeck.

use std::ops::Range;

use crate::text::pattern;

pub const EDITION: &str = "4th Edition";

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, strum::IntoStaticStr)]
#[strum(serialize_all = "kebab-case")]
pub enum Field {
    Name,
    Description,
    Player,
    Email,
    Date,
    Face,
    Edition,
    Comments,
}

impl Field {
    pub const ALL: [Self; 8] = [
        Self::Name,
        Self::Description,
        Self::Player,
        Self::Email,
        Self::Date,
        Self::Face,
        Self::Edition,
        Self::Comments,
    ];

    /// Returns the field's name on the command line and in a search.
    pub fn key(self) -> &'static str {
        self.into()
    }

    pub fn named(key: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|field| field.key().eq_ignore_ascii_case(key.trim()))
    }

    /// Returns the most characters that DeckBuilder accepts in the field.
    pub fn longest(self) -> usize {
        match self {
            Self::Name => 28,
            Self::Description => 18,
            Self::Player | Self::Email => 78,
            Self::Date => 19,
            Self::Face => 2,
            Self::Edition => 11,
            Self::Comments => 398,
        }
    }
}

#[derive(Clone, Debug)]
pub struct HeaderLine {
    /// The value is what follows the semicolon.
    pub value: String,
    pub number: usize,
    pub span: Range<usize>,
    /// The next line starts at this offset.
    pub end: usize,
}

#[derive(Clone, Debug, Default)]
pub struct Header {
    fields: [Option<HeaderLine>; 8],
    /// These lines are left over when the eight fields are filled.
    pub surplus: Vec<HeaderLine>,
    pub blank_line_follows: bool,
    /// These are blank lines and other text above or among the eight. They shift the lines that the game counts.
    pub strays: Vec<HeaderLine>,
}

/// Says whether a line has more words than any face value or edition.
pub fn is_prose(value: &str) -> bool {
    value.split_whitespace().count() > 2
}

impl Header {
    /// Gives each line its field. Where lines are missing or extra, the edition and the face value show which.
    pub fn aligned(mut lines: Vec<HeaderLine>) -> Self {
        let mut header = Self::default();
        let is_face =
            |line: &HeaderLine| line.value.trim().parse::<i16>().is_ok_and(|face| face < 1000);
        let is_edition =
            |line: &HeaderLine| pattern!(r"(?i-u)^ *[a-z0-9]+ +edition *$").is_match(&line.value);
        let after_face =
            || (2..lines.len()).find(|&at| is_face(&lines[at - 1]) && is_edition(&lines[at]));
        let edition = match lines.len() {
            8 if lines[6].value == EDITION || after_face().is_none() => Some(6),
            _ => after_face().or_else(|| lines.iter().rposition(is_edition)),
        };
        let face = match edition {
            Some(at) => at.checked_sub(1).filter(|&before| at == 6 || is_face(&lines[before])),
            None => lines.iter().take(6).rposition(is_face).filter(|&at| at > 0),
        };
        let mut tail =
            lines.split_off(face.or(edition).unwrap_or(lines.len().min(5))).into_iter().peekable();
        header.fields[Field::Face as usize] = tail
            .next_if(|line| face.is_some() || (edition.is_none() && line.value.trim().len() <= 4));
        let has_more = tail.len() > 1;
        header.fields[Field::Edition as usize] =
            tail.next_if(|line| edition.is_some() || (has_more && !is_prose(&line.value)));
        header.fields[Field::Comments as usize] = tail.next();
        if (2..5).contains(&lines.len()) {
            header.fields[Field::Date as usize] =
                lines.pop_if(|line| pattern!(r"(19|20)[0-9]{2}$").is_match(&line.value));
        }
        header.surplus = lines.split_off(lines.len().min(5)).into_iter().chain(tail).collect();
        for (field, line) in header.fields.iter_mut().zip(lines) {
            *field = Some(line);
        }
        header
    }

    pub fn line(&self, field: Field) -> Option<&HeaderLine> {
        self.fields[field as usize].as_ref()
    }

    pub fn value(&self, field: Field) -> &str {
        self.line(field).map_or("", |line| &line.value)
    }

    pub fn line_before(&self, field: Field) -> Option<&HeaderLine> {
        self.fields[..field as usize].iter().flatten().last()
    }

    pub fn last_line(&self) -> Option<&HeaderLine> {
        self.fields.iter().flatten().chain(&self.surplus).max_by_key(|line| line.number)
    }
}
