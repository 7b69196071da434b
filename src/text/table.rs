//! Delimited tables as spreadsheets save them: any separator, and a title above the header.

use std::ops::Range;

use csv::StringRecord;
use unicode_normalization::UnicodeNormalization;

use super::lines::lines;
use super::pattern;
use super::repair::repaired;

pub const SEPARATORS: [u8; 4] = [b';', b'\t', b',', b'|'];
const LINES_BEFORE_HEADER: usize = 30;

/// Column titles, compared without case, spaces or punctuation.
#[derive(Clone, Debug)]
pub struct Header(Vec<String>);

impl Header {
    pub fn new(record: &StringRecord) -> Self {
        let key = |title: &str| {
            repaired(title)
                .to_lowercase()
                .replace(|c: char| !c.is_alphanumeric(), "")
        };
        Self(record.iter().map(key).collect())
    }

    pub fn width(&self) -> usize {
        self.0.len()
    }

    /// The column with the first of `titles` that the table has. Titles are lower-case letters and digits.
    pub fn column(&self, titles: &[&str]) -> Option<usize> {
        titles
            .iter()
            .find_map(|title| self.0.iter().position(|have| have == title))
    }
}

pub struct Table<'a> {
    text: &'a str,
    body: usize,
    pub separator: u8,
    pub header: Header,
}

/// One row, and where it lies in the text.
pub struct Row<'a> {
    record: &'a StringRecord,
    pub span: Range<usize>,
}

impl Row<'_> {
    /// The trimmed cell, empty where the table has no such column or the row is short.
    pub fn cell(&self, column: impl Into<Option<usize>>) -> &str {
        column
            .into()
            .and_then(|column| self.record.get(column))
            .unwrap_or("")
            .trim()
    }

    pub fn cells(&self) -> impl Iterator<Item = &str> {
        self.record.iter().map(str::trim)
    }
}

impl<'a> Table<'a> {
    /// Finds the line, and the separator, that make a header which `accepts` takes.
    pub fn find(text: &'a str, accepts: impl Fn(&Header) -> bool) -> Option<Self> {
        let candidates = lines(text)
            .filter(|line| !line.is_blank())
            .take(LINES_BEFORE_HEADER);
        candidates
            .filter(|line| line.text.len() < 1 << 16)
            .find_map(|line| {
                let present = SEPARATORS
                    .into_iter()
                    .filter(|separator| line.text.as_bytes().contains(separator));
                present.into_iter().find_map(|separator| {
                    let header = Header::new(&reader(line.text, separator).records().next()?.ok()?);
                    accepts(&header).then(|| Self {
                        text,
                        body: line.end(),
                        separator,
                        header,
                    })
                })
            })
    }

    pub fn without_header(text: &'a str, separator: u8) -> Self {
        Self {
            text,
            body: 0,
            separator,
            header: Header(Vec::new()),
        }
    }

    /// Visits each row that holds anything, until `visit` fails or returns false.
    pub fn each_row<E>(&self, mut visit: impl FnMut(Row<'_>) -> Result<bool, E>) -> Result<(), E> {
        let mut reader = reader(&self.text[self.body..], self.separator);
        let mut record = StringRecord::new();
        let mut start = self.body;
        // Text in memory with rows of any length leaves the reader nothing to fail on.
        while reader.read_record(&mut record).unwrap_or(false) {
            let end = self.body + reader.position().byte() as usize;
            let written = self
                .text
                .get(start..end)
                .unwrap_or(&self.text[..0])
                .trim_matches(['\r', '\n']);
            let row = Row {
                record: &record,
                span: super::span_of(self.text, written),
            };
            start = end;
            if row.cells().any(|cell| !cell.is_empty()) && !visit(row)? {
                break;
            }
        }
        Ok(())
    }
}

fn reader(text: &str, separator: u8) -> csv::Reader<&[u8]> {
    csv::ReaderBuilder::new()
        .delimiter(separator)
        .has_headers(false)
        .flexible(true)
        .from_reader(text.as_bytes())
}

/// Where each cell of a written row lies in it, quotes included.
pub fn cell_spans(row: &str, separator: u8) -> Vec<Range<usize>> {
    let (mut spans, mut start, mut quoted) = (Vec::new(), 0, false);
    for (at, byte) in row.bytes().enumerate() {
        if byte == b'"' && row[start..].starts_with('"') {
            quoted = !quoted;
        } else if byte == separator && !quoted {
            spans.push(start..at);
            start = at + 1;
        }
    }
    spans.push(start..row.len());
    spans
}

/// A whole number as a spreadsheet may write it: `1234`, `1,234`, `1 234`, `1234.0`, `'1234` or `1.234E+03`.
pub fn whole_number(cell: &str) -> Option<u32> {
    if let Ok(number) = cell.parse() {
        return Some(number);
    }
    let cell: String = cell.nfkc().collect();
    let cell = cell
        .trim()
        .trim_start_matches(['\'', '='])
        .trim_matches('"');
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_header_is_found_below_a_title_with_any_separator() {
        for separator in [";", ",", "\t", "|"] {
            let text = "My cards\r\rID;Full Name\r7;\"A, B\"\r;\r".replace(';', separator);
            let table =
                Table::find(&text, |header| header.column(&["fullname"]).is_some()).unwrap();
            let mut names = Vec::new();
            let read = table.each_row(|row| {
                names.push(row.cell(1).to_owned());
                Ok::<_, ()>(true)
            });
            assert_eq!((read, names), (Ok(()), vec!["A, B".to_owned()]));
        }
    }

    #[test]
    fn spreadsheet_numbers_are_whole_numbers() {
        assert_eq!(
            [
                "1,234",
                "1234.0",
                "'1234",
                "1.234",
                "1\u{A0}234",
                "1.2340E+03",
                "１２３４"
            ]
            .map(whole_number),
            [Some(1234); 7]
        );
        assert_eq!(
            ["1.5", "-1", "", "four", "1.23E+04"].map(whole_number),
            [None; 5]
        );
    }
}
