//! This module breaks a record's lines into the rows of a pane. A wrapped row hangs under its value, behind a mark.

use std::ops::Range;

use ratatui::style::Style;
use ratatui::text::{Line, Span};
use unicode_segmentation::UnicodeSegmentation;
use unicode_width::UnicodeWidthStr;

use crate::spoiler;

const TAB_STOP: usize = 4;
const WRAP_MARK: &str = "↳ ";

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct WrappedRow {
    pub span: Range<usize>,
    /// The row's text starts in this column.
    pub indent: usize,
}

/// Returns the column that follows a letter which starts in `column`.
fn advanced(column: usize, letter: &str) -> usize {
    match letter {
        "\t" => (column / TAB_STOP + 1) * TAB_STOP,
        _ => column + letter.width().max(1),
    }
}

fn end_column(start: usize, text: &str) -> usize {
    text.graphemes(true).fold(start, advanced)
}

/// Returns the byte at which a line's value starts.
pub fn value_start(line: &str, style: spoiler::Style) -> usize {
    let after_label = style.label(line).map_or(0, |label| label.span.end);
    line.len() - line[after_label..].trim_start().len()
}

pub fn value_column(line: &str, style: spoiler::Style) -> usize {
    end_column(0, &line[..value_start(line, style)])
}

/// Wraps a line into one row or more. The last cell of each row is left free for the cursor.
pub fn rows(line: &str, style: spoiler::Style, width: u16) -> Vec<WrappedRow> {
    let width = usize::from(width).saturating_sub(1).max(4);
    let value = value_start(line, style);
    let hang = value_column(line, style).min(width / 2).max(2);
    let mut rows = Vec::new();
    let mut row = WrappedRow { span: 0..0, indent: 0 };
    let mut column = 0;
    let mut word_start = 0;
    for (at, letter) in line.grapheme_indices(true) {
        let room = width + usize::from(letter == " ");
        if advanced(column, letter) > room && at > row.span.start {
            let cut = if word_start > row.span.start.max(value) && letter != " " {
                word_start
            } else {
                at
            };
            rows.push(WrappedRow { span: row.span.start..cut, ..row });
            row = WrappedRow { span: cut..cut, indent: hang };
            column = end_column(hang, &line[cut..at]);
        }
        column = advanced(column, letter);
        if letter == " " {
            word_start = at + 1;
        }
    }
    let is_full = column > width;
    rows.push(WrappedRow { span: row.span.start..line.len(), ..row });
    rows.extend(is_full.then_some(WrappedRow { span: line.len()..line.len(), indent: hang }));
    rows
}

/// Returns the index of the row that holds a byte of the line.
pub fn row_of(rows: &[WrappedRow], byte: usize) -> usize {
    rows.partition_point(|row| row.span.start <= byte).saturating_sub(1)
}

impl WrappedRow {
    pub fn column_of(&self, line: &str, byte: usize) -> usize {
        end_column(self.indent, &line[self.span.start..byte])
    }

    /// Returns the byte of this row that is nearest to a column.
    pub fn byte_at(&self, line: &str, wanted: usize) -> usize {
        let mut column = self.indent;
        let mut last = self.span.start;
        for (at, letter) in line[self.span.clone()].grapheme_indices(true) {
            column = advanced(column, letter);
            last = self.span.start + at;
            if column > wanted {
                return last;
            }
        }
        if self.span.end == line.len() { line.len() } else { last }
    }

    /// Styles this row. Later marks lie over earlier ones, and a mark at the line's end shows on a space.
    pub fn painted(
        &self,
        line: &str,
        marks: &[(Range<usize>, Style)],
        faint: Style,
    ) -> Line<'static> {
        let mut spans = Vec::new();
        if self.indent > 0 {
            spans.push(Span::styled(format!("{WRAP_MARK:>0$}", self.indent), faint));
        }
        let letters = line[self.span.clone()]
            .grapheme_indices(true)
            .map(|(at, letter)| (self.span.start + at, letter));
        let mut column = self.indent;
        for (at, letter) in
            letters.chain((self.span.end == line.len()).then_some((line.len(), " ")))
        {
            let over =
                marks.iter().filter(|(span, _)| span.start < at + letter.len() && at < span.end);
            let style = over.fold(Style::new(), |style, (_, mark)| style.patch(*mark));
            let cells = advanced(column, letter) - column;
            let shown = match letter {
                "\t" => " ".repeat(cells),
                _ if letter.width() == 0 || letter.contains(char::is_control) => "?".to_owned(),
                _ => letter.to_owned(),
            };
            column += cells;
            match spans.last_mut().filter(|last| last.style == style) {
                Some(last) => last.content.to_mut().push_str(&shown),
                None => spans.push(Span::styled(shown, style)),
            }
        }
        Line::from(spans)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn shown(line: &str, width: u16) -> Vec<String> {
        rows(line, spoiler::Style::SET, width)
            .iter()
            .map(|row| row.painted(line, &[], Style::new()).to_string().trim_end().to_owned())
            .collect()
    }

    #[test]
    fn a_wrapped_row_hangs_under_its_value() {
        assert_eq!(
            shown("Notes: far too strong today", 20),
            ["Notes: far too", "     ↳ strong today"]
        );
        assert_eq!(shown("\tabcdefghijkl", 11), ["    abcdef", "  ↳ ghijkl"]);
    }

    #[test]
    fn a_column_leads_back_to_its_byte() {
        let line = "Notes:\t火の玉 and éclairs for all";
        let rows = rows(line, spoiler::Style::SET, 18);
        for (byte, _) in line.char_indices() {
            let row = &rows[row_of(&rows, byte)];
            assert_eq!(row.byte_at(line, row.column_of(line, byte)), byte);
        }
    }
}
