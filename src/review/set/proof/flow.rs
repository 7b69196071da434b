//! A flow is a field's text as it reads, however it was typed. It can map an edit back to the bytes of the file.

use std::ops::Range;

use similar::DiffTag;

use crate::card::keyword;
use crate::spoiler::Style;
use crate::text::pattern;
use crate::text::splice::{Edit, spliced};

/// Its text has `~` for the card's name, straight quotes, a space where a line only wraps, and `\n` between paragraphs.
pub struct Flow<'a> {
    pub text: String,
    pub is_a_reminder: bool,
    pub style: Style,
    source: &'a str,
    /// Each byte of the text stands for one of these spans of the source.
    origins: Vec<Range<usize>>,
    /// This is the card's name as the source writes it.
    pub name: &'a str,
}

fn is_inside_a_word(text: &str, span: &Range<usize>) -> bool {
    text[..span.start].ends_with(char::is_alphanumeric)
        || text[span.end..].starts_with(char::is_alphanumeric)
}

/// An old list wraps its lines, so a line's end is a paragraph's only after a sentence or keywords.
fn ends_a_paragraph(before: &str) -> bool {
    let line = before.rsplit('\n').next().unwrap_or("");
    line.ends_with(['.', ')', '"']) || keyword::is_whole_ability(line)
}

impl<'a> Flow<'a> {
    /// Reads the field's value that lies at `span` in `source`.
    pub fn new(source: &'a str, span: Range<usize>, name: &'a str, style: Style) -> Self {
        let mut flow = Self {
            text: String::with_capacity(span.len()),
            is_a_reminder: false,
            style,
            source,
            origins: Vec::with_capacity(span.len()),
            name,
        };
        let mut at = span.start;
        while let Some(next) = source[at..span.end].chars().next() {
            let rest = &source[at..span.end];
            let own_name =
                [name, "CARDNAME", "<this>", "<short>", if style.is_set { "~" } else { "~this~" }]
                    .into_iter()
                    .find(|written| {
                        !written.is_empty()
                            && rest.starts_with(written)
                            && !is_inside_a_word(source, &(at..at + written.len()))
                    });
            let (length, read): (usize, &str) = match next {
                _ if let Some(written) = own_name => {
                    flow.name = written;
                    (written.len(), "~")
                }
                // In an old list, a tilde switches italics on or off.
                '~' if !style.is_set => (1, "*"),
                '’' | '‘' => (next.len_utf8(), "'"),
                '“' | '”' => (next.len_utf8(), "\""),
                _ if next.is_whitespace() => flow.gap(rest),
                _ => (next.len_utf8(), &rest[..next.len_utf8()]),
            };
            flow.text += read;
            flow.origins.extend(std::iter::repeat_n(at..at + length, read.len()));
            at += length;
        }
        flow
    }

    /// Measures the white space at the start of a text, with any comments of a set, and says what it reads as.
    fn gap(&self, text: &str) -> (usize, &'static str) {
        let style = self.style;
        let mut length = text.len() - text.trim_start().len();
        let has_break = text[..length].contains(['\n', '\r']);
        while style.is_set && has_break && text[length..].starts_with('#') {
            let after = text[length..].trim_start_matches(|c: char| !matches!(c, '\n' | '\r'));
            length = text.len() - after.trim_start().len();
        }
        match () {
            () if self.text.is_empty() || length == text.len() => (length, ""),
            () if style.is_set && has_break => (length, "\n"),
            () if !style.is_set && (has_break || length > 1) && ends_a_paragraph(&self.text) => {
                (length, "\n")
            }
            () => (length, " "),
        }
    }

    pub fn paragraph_at(&self, offset: usize) -> &str {
        let start = self.text[..offset].rfind('\n').map_or(0, |at| at + 1);
        self.text[start..].split('\n').next().unwrap_or("")
    }

    pub fn is_in_a_reminder(&self, offset: usize) -> bool {
        let before = &self.text[..offset];
        self.is_a_reminder || before.rfind('(') > before.rfind(')')
    }

    /// Returns the line end and indent that start a new paragraph of this value in the source.
    fn paragraph_break(&self) -> String {
        let line = self.source[..self.origins[0].start].rsplit(['\n', '\r']).next().unwrap_or("");
        let indent: String = line.chars().map(|c| if c == '\t' { c } else { ' ' }).collect();
        format!("{}{indent}", crate::text::lines::line_ending(self.source, "\n"))
    }

    pub fn starts_a_sentence(&self, offset: usize) -> bool {
        let before = &self.text[..offset];
        before.is_empty()
            || before.ends_with(['\n', '(', '—'])
            || [". ", ": ", ") ", " \"", ".\" ", "— ", "- ", "• ", "* "]
                .iter()
                .any(|end| before.ends_with(end))
    }

    fn in_source(&self, span: Range<usize>) -> Range<usize> {
        if !span.is_empty() {
            return self.origins[span.start].start..self.origins[span.end - 1].end;
        }
        let at = span
            .start
            .checked_sub(1)
            .map_or(self.origins[0].start, |before| self.origins[before].end);
        at..at
    }

    /// Returns the edit of the source that puts `new` in place of a span of the text. Unchanged words keep their bytes.
    pub fn edit(&self, span: Range<usize>, new: &str) -> Option<Edit> {
        let old_words = pieces(&self.text[span.clone()]);
        let new_words = pieces(new);
        let offset = |word: usize| {
            span.start + old_words[..word].iter().map(|word| word.len()).sum::<usize>()
        };
        let mut edits = Vec::new();
        for step in crate::text::difference::steps(&old_words, &new_words)
            .iter()
            .filter(|step| step.tag() != DiffTag::Equal)
        {
            let old = self.in_source(offset(step.old_range().start)..offset(step.old_range().end));
            let new = new_words[step.new_range()].concat().replace('~', self.name);
            edits.push((
                old,
                if new.contains('\n') { new.replace('\n', &self.paragraph_break()) } else { new },
            ));
        }
        let mut whole = edits.first()?.0.start..edits.last()?.0.end;
        let old = &self.source[whole.clone()];
        let mut text = spliced(
            old,
            edits
                .into_iter()
                .map(|(span, new)| (span.start - whole.start..span.end - whole.start, new))
                .collect(),
        );
        // Two wrapped lines that became one might be too long to be read as wrapped.
        if let Some(wrap) =
            pattern!(r" *[\r\n]\s*").find(old).filter(|_| !text.contains(['\r', '\n']))
        {
            if text.contains(' ') {
                text = text.replacen(' ', wrap.as_str(), 1);
            } else if pattern!(r"^ \S").is_match(&self.source[whole.end..]) {
                whole.end += 1;
                text += wrap.as_str();
            }
        }
        Some((whole, text))
    }
}

/// Splits a text into words, symbols, and single characters for all the rest.
fn pieces(text: &str) -> Vec<&str> {
    pattern!(r"(?s)\{[A-Z0-9/]+\}|[A-Za-z0-9]+|.")
        .find_iter(text)
        .map(|found| found.as_str())
        .collect()
}
