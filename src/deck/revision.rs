//! This module writes a deck back in its own format, changing only what was asked.

use std::collections::{BTreeMap, BTreeSet};

use itertools::Itertools;

use super::format::card_line::zone_prefix;
use super::{Deck, Entry, Field, Header, Row};
use crate::text::encoding::{Encoding, in_windows_1252};
use crate::text::lines::{line_ending, lines};
use crate::text::splice::{Edit, spliced};
use crate::text::{Diagnostic, Outcome};

#[derive(Clone, Debug, Default)]
pub struct Revision {
    /// The rows are in the order in which they will be written.
    pub rows: Vec<Row>,
    pub fields: BTreeMap<Field, String>,
    pub mendings: BTreeSet<Mending>,
}

/// A mending changes the form of a file and leaves its cards alone.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Mending {
    DropSurplusLines,
    DropStrayLines,
    AddBlankLine,
    /// This separates id, count and name by single tabs.
    UseTabs,
    /// This writes Windows-1252 without a byte order mark.
    UseGameEncoding,
    /// This rewrites the lines that the game would misread.
    MisreadLines,
    /// This puts CR LF in place of the line ends that the game does not know.
    LineEnds,
}

impl Revision {
    pub fn has(&self, mending: Mending) -> bool {
        self.mendings.contains(&mending)
    }
}

impl Deck {
    pub fn revised(&self, revision: &Revision) -> Outcome<Vec<u8>> {
        if let Some(revise) = self.format.dialect().revise {
            return revise(self, &revision.rows);
        }
        let text = self.text();
        let encoding = self.encoding().unwrap_or(Encoding::UTF8);
        let ending = line_ending(text, "\r\n");
        let mut edits = self
            .header
            .as_ref()
            .map(|header| header_edits(header, revision, ending))
            .unwrap_or_default();
        let mut rows = revision.rows.as_slice();
        let mut end = 0;
        // A table's row may hold several entries, such as its plain and its foil copies.
        for entries in self.entries.chunk_by(|first, second| first.spans.row == second.spans.row) {
            end += entries.len();
            let (here, rest) = rows.split_at(rows.iter().take_while(|row| row.place < end).count());
            rows = rest;
            if revision.has(Mending::UseTabs) || !here.iter().map(|row| &row.entry).eq(entries) {
                let written: Vec<String> = here
                    .iter()
                    .map(|row| {
                        if revision.has(Mending::UseTabs) {
                            self.fresh_text(row)
                        } else {
                            self.row_text(row)
                        }
                    })
                    .collect();
                edits.push(row_edit(text, &entries[0], &written, ending));
            }
        }
        for zone in rows.iter().map(|row| row.entry.zone).sorted_unstable().dedup() {
            let written: String = rows
                .iter()
                .filter(|row| row.entry.zone == zone)
                .map(|row| self.row_text(row) + "\n")
                .collect();
            let (span, opened) = (self.format.dialect().open_zone)(self, zone, &written);
            let starts_a_line = span.start == 0 || text[..span.start].ends_with(['\n', '\r']);
            let gap = if starts_a_line { "" } else { "\n" };
            edits.push((span, format!("{gap}{opened}").replace('\n', ending)));
        }
        let game = revision.has(Mending::UseGameEncoding)
            || (encoding == Encoding::UTF8
                && self.text().is_ascii()
                && self.format.dialect().is_loaded_by_the_game);
        let encoding = if game { Encoding::WINDOWS_1252 } else { encoding };
        let mut text = spliced(text, edits);
        if revision.has(Mending::MisreadLines) {
            text = (self.format.dialect().mend_lines)(&text);
        }
        if revision.has(Mending::LineEnds) {
            text = with_usual_endings(&text);
        }
        encoding.encode(&text).map_err(|lost| {
            Diagnostic::error(format!("{} cannot hold the character {lost}", encoding.name()))
        })
    }

    /// Finds the source entry of a moved line, if its text says nothing of its zone and so can move with it.
    fn moved_from(&self, moved: &Entry) -> Option<&Entry> {
        let dialect = self.format.dialect();
        let old = self
            .entries
            .iter()
            .find(|old| !moved.spans.row.is_empty() && old.spans == moved.spans)?;
        let is_silent = !dialect.has_groups
            && (dialect.row)(self, old)
                == (dialect.row)(self, &Entry { zone: moved.zone, ..old.clone() });
        is_silent.then_some(old)
    }

    fn fresh_text(&self, row: &Row) -> String {
        let text = (self.format.dialect().row)(self, &row.entry);
        self.with_zone_prefix(row, self.with_tags(text, &[], &row.entry.tags))
    }

    fn with_tags(&self, text: String, old: &[String], new: &[String]) -> String {
        if old == new { text } else { (self.format.dialect().retag)(self, &text, new) }
    }

    /// Writes a row, keeping whatever is still true of its source text. Another card's printing or id is not kept.
    pub fn row_text(&self, row: &Row) -> String {
        let dialect = self.format.dialect();
        let still_holds = |old: &&Entry| {
            let loses_printing = old.printing.is_some() && row.entry.printing.is_none();
            let loses_id = dialect.has_private_ids
                && crate::text::fold(&old.name) != crate::text::fold(&row.entry.name);
            !(self.text().is_empty() || loses_printing || loses_id)
        };
        let Some(old) =
            self.entry(row.id).or_else(|| self.moved_from(&row.entry)).filter(still_holds)
        else {
            return self.fresh_text(row);
        };
        let written = &self.text()[old.spans.row.clone()];
        let new = &row.entry;
        let mut edits = (dialect.set_apart)(self, old, new.count);
        if let Some(id) = new.id.filter(|_| new.id != old.id && !old.spans.id.is_empty()) {
            edits.push((old.spans.id.clone(), id.to_string()));
        }
        if new.count != old.count && edits.iter().all(|(span, _)| *span != old.spans.count) {
            let count = if old.spans.count.is_empty() {
                (dialect.missing_count)(new.count)
            } else {
                Some(new.count.to_string())
            };
            // A table without a column for counts says "two" by a second row.
            let Some(count) = count else {
                let single = Row { entry: Entry { count: old.count, ..new.clone() }, ..*row };
                return vec![self.row_text(&single); new.count as usize]
                    .join(line_ending(self.text(), "\n"));
            };
            edits.push((old.spans.count.clone(), count));
        }
        if new.name != old.name {
            let gap = if old.spans.name.is_empty() { dialect.before_name } else { "" };
            edits.push((old.spans.name.clone(), format!("{gap}{}", (dialect.escape)(&new.name))));
        }
        self.with_tags(spliced(written, edits), &old.tags, &new.tags)
    }

    /// Gives a new line the zone prefix of the line at its place, if both are in the same zone.
    fn with_zone_prefix(&self, row: &Row, text: String) -> String {
        let beside = self
            .entries
            .get(row.place)
            .and_then(|entry| self.text().get(entry.spans.row.clone()))
            .unwrap_or("");
        match zone_prefix(beside) {
            Some((zone, rest))
                if zone == row.entry.zone
                    && zone_prefix(&text).is_none()
                    && self.format.dialect().has_groups =>
            {
                format!("{}{text}", &beside[..beside.len() - rest.len()])
            }
            _ => text,
        }
    }

    /// Respells `name` in letters that this deck's encoding has.
    pub fn writable(&self, name: &str) -> String {
        let narrow = self.format.dialect().is_loaded_by_the_game
            || self.encoding().is_some_and(|encoding| encoding == Encoding::WINDOWS_1252);
        if narrow { in_windows_1252(name) } else { name.to_owned() }
    }
}

fn with_usual_endings(text: &str) -> String {
    let mut mended = String::with_capacity(text.len());
    for line in lines(text) {
        mended += line.text;
        mended += if line.has_usual_ending() { line.ending } else { "\r\n" };
    }
    mended
}

/// Puts `rows` in the place of an entry, each on a line of its own with the entry's indent.
fn row_edit(text: &str, entry: &Entry, rows: &[String], ending: &str) -> Edit {
    let span = entry.spans.row.clone();
    let before = text[..span.start].trim_end_matches([' ', '\t']);
    if !rows.is_empty() {
        return (span.clone(), rows.join(&format!("{ending}{}", &text[before.len()..span.start])));
    }
    let after = text[span.end..].trim_start_matches([' ', '\t']);
    let rest = ["\r\r\n", "\r\n", "\n", "\r"].iter().find_map(|ending| after.strip_prefix(ending));
    let alone = before.is_empty() || before.ends_with(['\r', '\n']);
    match rest.or(after.is_empty().then_some("")) {
        Some(rest) if alone => (before.len()..text.len() - rest.len(), String::new()),
        _ => (span, String::new()),
    }
}

fn header_edits(header: &Header, revision: &Revision, ending: &str) -> Vec<Edit> {
    let mut edits = Vec::new();
    for (&field, value) in &revision.fields {
        edits.push(match (header.line(field), header.line_before(field)) {
            (Some(line), _) => (line.span.clone(), format!(";{value}")),
            (None, Some(line)) => (line.span.end..line.span.end, format!("{ending};{value}")),
            (None, None) => (0..0, format!(";{value}{ending}")),
        });
    }
    let surplus = header.surplus.iter().filter(|_| revision.has(Mending::DropSurplusLines));
    let strays = header.strays.iter().filter(|_| revision.has(Mending::DropStrayLines));
    edits.extend(surplus.chain(strays).map(|line| (line.span.start..line.end, String::new())));
    if revision.has(Mending::AddBlankLine) {
        let at = header.last_line().map_or(0, |line| line.end);
        edits.push((at..at, ending.to_owned()));
    }
    edits
}
