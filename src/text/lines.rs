//! This module splits a text into lines, whichever way they end.

use std::ops::Range;

#[derive(Clone, Copy, Debug)]
pub struct Line<'a> {
    /// Lines are counted from 1.
    pub number: usize,
    pub start: usize,
    pub text: &'a str,
    /// This is LF, CR LF, a lone CR, or CR CR LF from a file converted twice. It is empty if the text just ends.
    pub ending: &'a str,
}

impl<'a> Line<'a> {
    /// Returns where the line's text lies, without its ending.
    pub fn span(&self) -> Range<usize> {
        self.start..self.start + self.text.len()
    }

    pub fn end(&self) -> usize {
        self.span().end + self.ending.len()
    }

    /// Returns the text without surrounding space or the marks that DOS and joined files leave behind.
    pub fn trimmed(&self) -> &'a str {
        self.text
            .trim_matches(|c: char| c.is_whitespace() || matches!(c, '\u{1A}' | '\u{FEFF}' | '\0'))
    }

    /// Says whether it ends in LF, in CR LF or with the text. Few programs understand a lone CR or CR CR LF.
    pub fn has_usual_ending(&self) -> bool {
        matches!(self.ending, "\n" | "\r\n" | "")
    }

    pub fn is_blank(&self) -> bool {
        self.trimmed().is_empty()
    }
}

pub fn lines(text: &str) -> impl Iterator<Item = Line<'_>> + Clone {
    let mut start = 0;
    let mut number = 0;
    std::iter::from_fn(move || {
        let rest = text.get(start..).filter(|rest| !rest.is_empty())?;
        let length =
            rest.bytes().position(|byte| byte == b'\n' || byte == b'\r').unwrap_or(rest.len());
        let ending = match &rest.as_bytes()[length..] {
            [b'\r', b'\r', b'\n', ..] => 3,
            [b'\r', b'\n', ..] => 2,
            [] => 0,
            _ => 1,
        };
        number += 1;
        let line =
            Line { number, start, text: &rest[..length], ending: &rest[length..length + ending] };
        start += length + ending;
        Some(line)
    })
}

/// Returns the ending of the first line of `text`, or `fallback` if it has none.
pub fn line_ending<'a>(text: &'a str, fallback: &'a str) -> &'a str {
    lines(text)
        .next()
        .map(|line| line.ending)
        .filter(|ending| !ending.is_empty())
        .unwrap_or(fallback)
}

/// This turns byte offsets into line numbers. The offsets must be asked for in rising order.
pub struct LineCounter<'a> {
    bytes: &'a [u8],
    offset: usize,
    line: usize,
}

impl<'a> LineCounter<'a> {
    pub fn new(text: &'a str) -> Self {
        Self { bytes: text.as_bytes(), offset: 0, line: 1 }
    }

    pub fn line_at(&mut self, offset: usize) -> usize {
        while self.offset < offset.min(self.bytes.len()) {
            match &self.bytes[self.offset..] {
                [b'\r', b'\n', ..] | [b'\r', b'\r', b'\n', ..] => {}
                [b'\r' | b'\n', ..] => self.line += 1,
                _ => {}
            }
            self.offset += 1;
        }
        self.line
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_line_ending_ends_one_line() {
        let text = "a\nb\r\nc\rd\r\r\ne";
        assert_eq!(lines(text).map(|line| line.text).collect::<String>(), "abcde");
        assert_eq!(lines(text).count(), 5);
        assert_eq!(LineCounter::new(text).line_at(text.len() - 1), 5);
    }
}
