//! This module reads delimited tables as spreadsheets save them, with any separator and any title above the header.

use std::io::Cursor;
use std::ops::Range;

use csv::StringRecord;
use unicode_normalization::UnicodeNormalization;

use super::lines::{Line, lines};
use super::pattern;
use super::repair::repaired;

pub const SEPARATORS: [u8; 4] = [b';', b'\t', b',', b'|'];
const LINES_BEFORE_HEADER: usize = 30;

/// Column titles are compared without case, spaces or punctuation.
#[derive(Clone, Debug)]
pub struct ColumnTitles(Vec<String>);

impl ColumnTitles {
    pub fn new(record: &StringRecord) -> Self {
        let key = |title: &str| {
            repaired(title).to_lowercase().replace(|c: char| !c.is_alphanumeric(), "")
        };
        Self(record.iter().map(key).collect())
    }

    pub fn titles(&self) -> &[String] {
        &self.0
    }

    pub fn width(&self) -> usize {
        self.0.len()
    }

    /// Returns the column of the first of `titles` that the table has. Titles must be lower-case letters and digits.
    pub fn column(&self, titles: &[&str]) -> Option<usize> {
        titles.iter().find_map(|title| self.0.iter().position(|have| have == title))
    }
}

pub struct TextTable<'a> {
    text: &'a str,
    body: usize,
    pub separator: u8,
    pub header: ColumnTitles,
}

pub struct TableRow<'a> {
    record: &'a StringRecord,
    pub span: Range<usize>,
    /// This is true if a quote opens in the row and never closes. The row then ends with its line.
    pub has_stray_quote: bool,
}

pub fn stray_quote(line: usize) -> super::Diagnostic {
    super::Diagnostic::warning("a quote opens here and never closes, so it is passed over")
        .at_line(line)
        .with_hint("check this row")
}

impl TableRow<'_> {
    /// Returns the trimmed cell, which is empty where the table has no such column or the row is short.
    pub fn cell(&self, column: impl Into<Option<usize>>) -> &str {
        column.into().and_then(|column| self.record.get(column)).unwrap_or("").trim()
    }

    pub fn cells(&self) -> impl Iterator<Item = &str> {
        self.record.iter().map(str::trim)
    }
}

impl<'a> TextTable<'a> {
    /// Finds the line, and the separator, that make a header which `accepts` takes.
    pub fn find(text: &'a str, accepts: impl Fn(&ColumnTitles) -> bool) -> Option<Self> {
        let candidates = lines(text).filter(|line| !line.is_blank()).take(LINES_BEFORE_HEADER);
        candidates.filter(|line| line.text.len() < 1 << 16).find_map(|line| {
            let present =
                SEPARATORS.into_iter().filter(|separator| line.text.as_bytes().contains(separator));
            present.into_iter().find_map(|separator| {
                let header = ColumnTitles::new(&cells_of(line.text, separator));
                accepts(&header).then(|| Self { text, body: line.end(), separator, header })
            })
        })
    }

    /// Makes a table of the rows from `line` on. That line is both the first row and the header, which says how many
    /// cells a row has.
    pub fn starting_at(text: &'a str, line: &Line<'_>, separator: u8) -> Self {
        Self {
            text,
            body: line.start,
            separator,
            header: ColumnTitles::new(&cells_of(line.text, separator)),
        }
    }

    pub fn without_header(text: &'a str, separator: u8) -> Self {
        Self { text, body: 0, separator, header: ColumnTitles(Vec::new()) }
    }

    /// Visits each row that holds anything, until `visit` fails or returns false.
    pub fn each_row<E>(
        &self,
        mut visit: impl FnMut(TableRow<'_>) -> Result<bool, E>,
    ) -> Result<(), E> {
        let body = &self.text[self.body..];
        let mut reader = csv::ReaderBuilder::new()
            .delimiter(self.separator)
            .has_headers(false)
            .flexible(true)
            .from_reader(Cursor::new(body));
        let mut record = StringRecord::new();
        let mut start = 0;
        // The reader cannot fail, since the text is in memory and rows may have any length.
        while reader.read_record(&mut record).unwrap_or(false) {
            let end = reader.position().byte() as usize;
            let mut written = body.get(start..end).unwrap_or(&body[..0]).trim_matches(['\r', '\n']);
            start = end;
            let has_quotes = written.contains('"');
            let has_stray_quote = has_quotes && self.has_stray_quote(written);
            if has_stray_quote {
                written = lines(written).next().map_or(written, |line| line.text);
                start = super::span_of(body, written).end;
                let mut position = csv::Position::new();
                position.set_byte(start as u64);
                _ = reader.seek(position);
            }
            if has_stray_quote
                || (has_quotes
                    && record
                        .iter()
                        .any(|cell| cell.starts_with(' ') && cell.trim_start().starts_with('"')))
            {
                record = cells_of(written, self.separator);
            }
            let row = TableRow {
                record: &record,
                span: super::span_of(self.text, written),
                has_stray_quote,
            };
            if row.cells().any(|cell| !cell.is_empty()) && !visit(row)? {
                break;
            }
        }
        Ok(())
    }

    /// Says whether a quote opens a cell and never closes. A cell may hold line breaks only if its closing quote ends
    /// it.
    fn has_stray_quote(&self, written: &str) -> bool {
        let several_lines = written.contains(['\r', '\n']);
        let is_open = |span: Range<usize>| {
            let cell = written[span].trim();
            cell.starts_with('"')
                && closing_quote(cell, self.separator).is_none()
                && (several_lines || cell.matches('"').count() % 2 == 1)
        };
        cell_spans(written, self.separator).into_iter().any(is_open)
    }
}

/// Finds the quote that closes the one at the start of `text`, if it also ends the cell.
fn closing_quote(text: &str, separator: u8) -> Option<usize> {
    let mut at = 1;
    loop {
        at += text[at..].find('"')?;
        match &text.as_bytes()[at + 1..] {
            [b'"', ..] => at += 2,
            rest => {
                return rest
                    .iter()
                    .find(|&&byte| byte != b' ')
                    .is_none_or(|&next| next == separator)
                    .then_some(at);
            }
        }
    }
}

/// Reads the cells of one row, more forgivingly than the standard asks.
fn cells_of(row: &str, separator: u8) -> StringRecord {
    let unquoted = |span: Range<usize>| {
        let cell = row[span].trim();
        cell.strip_prefix('"').map_or(cell.to_owned(), |rest| {
            rest.strip_suffix('"').unwrap_or(rest).replace("\"\"", "\"")
        })
    };
    cell_spans(row, separator).into_iter().map(unquoted).collect()
}

/// Returns where each cell of a written row lies in it, with its quotes.
pub fn cell_spans(row: &str, separator: u8) -> Vec<Range<usize>> {
    let mut spans = Vec::new();
    let mut start = 0;
    loop {
        let cell = row[start..].trim_start_matches(' ');
        let quoted = cell.starts_with('"').then(|| closing_quote(cell, separator)).flatten();
        let from = row.len() - cell.len() + quoted.unwrap_or(0);
        let end = row[from..].find(char::from(separator)).map_or(row.len(), |at| from + at);
        spans.push(start..end);
        if end == row.len() {
            return spans;
        }
        start = end + 1;
    }
}

/// Reads a whole number as a spreadsheet may write it: `1234`, `1,234`, `1 234`, `1234.0`, `'1234` or `1.234E+03`.
pub fn whole_number(cell: &str) -> Option<u32> {
    if let Ok(number) = cell.parse() {
        return Some(number);
    }
    let cell: String = cell.nfkc().collect();
    let cell = cell.trim().trim_start_matches(['\'', '=']).trim_matches('"');
    if let Some(found) = pattern!(r"^([0-9])[.,]?([0-9]*)[eE]\+?([0-9]{1,2})$").captures(cell) {
        // `1.23E+04` has lost digits, and as an id would be another card's.
        let (whole, rest) = found[2].split_at_checked(found[3].parse().ok()?)?;
        return format!("{}{whole}", &found[1])
            .parse()
            .ok()
            .filter(|_| rest.bytes().all(|digit| digit == b'0'));
    }
    let cell = [".0", ".00", ",0", ",00"]
        .iter()
        .find_map(|zeros| cell.strip_suffix(zeros))
        .unwrap_or(cell);
    let groups: Vec<&str> = cell.split([',', '.', ' ', '\'', '’']).collect();
    let regular = !groups[0].is_empty() && groups[1..].iter().all(|group| group.len() == 3);
    groups.concat().parse().ok().filter(|_| regular)
}

/// Returns the cells of one line, without the empty ones that a spreadsheet adds at its end.
pub fn cells(line: &str, separator: u8) -> Vec<String> {
    let mut cells: Vec<String> =
        cells_of(line, separator).iter().map(super::repair::tidy).collect();
    while cells.pop_if(|cell| cell.is_empty()).is_some() {}
    cells
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_header_is_found_below_a_title_with_any_separator() {
        for separator in [";", ",", "\t", "|"] {
            let text = "My cards\r\rID;Full Name\r7;\"A, B\"\r;\r".replace(';', separator);
            let table =
                TextTable::find(&text, |header| header.column(&["fullname"]).is_some()).unwrap();
            let mut names = Vec::new();
            let read = table.each_row(|row| {
                names.push(row.cell(1).to_owned());
                Ok::<_, ()>(true)
            });
            assert_eq!((read, names), (Ok(()), vec!["A, B".to_owned()]));
        }
    }

    /// Returns each row's cells, with a `!` after a row that has a stray quote.
    fn rows(body: &str) -> String {
        let text = format!("Count,Name\n{body}");
        let mut rows = Vec::new();
        let read = TextTable::find(&text, |_| true).unwrap().each_row(|row| {
            rows.push(
                row.cells().collect::<Vec<_>>().join("+")
                    + if row.has_stray_quote { "!" } else { "" },
            );
            Ok::<_, ()>(true)
        });
        assert_eq!(read, Ok(()));
        rows.join("|")
    }

    #[test]
    fn a_stray_quote_costs_no_later_row() {
        assert_eq!(rows("4,\"Angel\n2,Terror\n"), "4+Angel!|2+Terror");
        assert_eq!(rows("4,\"Angel\r\n2,\"A, B\"\r\n1,C"), "4+Angel!|2+A, B|1+C");
        assert_eq!(rows("2,Terror\n4,\"Angel"), "2+Terror|4+Angel!");
    }

    #[test]
    fn a_quoted_cell_may_follow_a_space_or_hold_lines() {
        assert_eq!(rows("2, \"A, \"\"B\"\"\" , 3\n"), "2+A, \"B\"+3");
        assert_eq!(rows("2,\"A,\nB, b\"\n1,\"C\" D\n"), "2+A,\nB, b|1+C D");
    }

    #[test]
    fn spreadsheet_numbers_are_whole_numbers() {
        assert_eq!(
            ["1,234", "1234.0", "'1234", "1.234", "1\u{A0}234", "1.2340E+03", "１２３４"]
                .map(whole_number),
            [Some(1234); 7]
        );
        assert_eq!(["1.5", "-1", "", "four", "1.23E+04"].map(whole_number), [None; 5]);
    }
}
