//! Tables that pair ids with cards and sets, in any column order, with or without a header.

use std::collections::BTreeMap;

use rustc_hash::{FxHashMap, FxHashSet};

use super::joined::Joined;
use crate::card::{Numbering, Printing};
use crate::catalog::{Builder, Detail, Identity, Known};
use crate::text::limits::check_field;
use crate::text::lines::{LineCounter, lines};
use crate::text::repair::tidy;
use crate::text::table::{SEPARATORS, Table, whole_number};
use crate::text::{Diagnostic, Outcome, pattern};

const NAME: &[&str] = &["cardname", "name", "card", "title"];
const ID: &[&str] = &[
    "id", "cardid", "mtgoid", "catid", "id1", "objectid", "docid",
];
const SET: &[&str] = &["set", "setcode", "edition", "expansion", "setname"];
const OLD_SET_CODES: [&str; 3] = ["oldcode", "gatherercode", "mtgocode"];
/// Columns that only tables of today's MTGO have.
const MODERN: &[&str] = &[
    "catid",
    "mtgofoilid",
    "multiverseid",
    "arenaid",
    "scryfallid",
];

/// Each row's line and cells.
type Rows = Vec<(usize, Vec<String>)>;

struct Columns {
    /// One number, or four bytes with the lowest first.
    id: Vec<usize>,
    name: usize,
    set: Option<usize>,
    /// How many cells a row has, where a surplus can only be commas in a name.
    width: Option<usize>,
}

fn headed(text: &str) -> Option<Table<'_>> {
    Table::find(text, |header| {
        header.column(NAME).is_some()
            && (header.column(ID).is_some() || header.column(&OLD_SET_CODES).is_some())
    })
}

pub fn has_header(text: &str) -> bool {
    headed(text).is_some()
}

pub fn read(
    text: &str,
    builder: &mut Builder,
    diagnostics: &mut Vec<Diagnostic>,
) -> Outcome<String> {
    let no_catalog = || {
        Diagnostic::error("it is no catalog of a known kind").with_hint("a catalog is a Manalink.csv, a Cards.dat, a card map, a spoiler list, or an MTGJSON, Scryfall or Cockatrice file")
    };
    let (rows, columns, parted_by) = match headed(text) {
        Some(table) if table.header.column(ID).is_none() => {
            return set_codes(&rows(text, &table)?, &table, builder);
        }
        Some(table) if table.header.column(MODERN).is_some() => {
            return printings(&rows(text, &table)?, &table, builder);
        }
        Some(table) => {
            let column = |titles: &[&str]| table.header.column(titles);
            let bytes: Option<Vec<usize>> = ["id1", "id2", "id3", "id4"]
                .iter()
                .map(|title| column(&[title]))
                .collect();
            let id = bytes.unwrap_or_else(|| column(ID).into_iter().collect());
            let columns = Columns {
                id,
                name: column(NAME).unwrap_or(0),
                set: column(SET),
                width: (table.separator == b',').then(|| table.header.width()),
            };
            (rows(text, &table)?, columns, Some(table.separator))
        }
        None => {
            let sample = || {
                lines(text)
                    .filter(|line| !line.is_blank() && !line.text.starts_with('#'))
                    .take(200)
            };
            let separator = SEPARATORS.into_iter().chain([b'=']).find(|separator| {
                sample()
                    .filter(|line| line.text.as_bytes().contains(separator))
                    .count()
                    * 3
                    >= sample().count() * 2
            });
            let rows = separator.map_or_else(
                || Ok(spaced_rows(text)),
                |separator| rows(text, &Table::without_header(text, separator)),
            )?;
            let columns = guess_columns(&rows, separator == Some(b',')).ok_or_else(no_catalog)?;
            (rows, columns, separator)
        }
    };
    let (mut names, mut clashes) = (FxHashMap::default(), 0);
    for (line, cells) in &rows {
        let cells = columns.rejoined(cells);
        let cell = |column: usize| cells.get(column).map_or("", String::as_str);
        let Some(id) = id_of(
            &columns
                .id
                .iter()
                .map(|&column| cell(column))
                .collect::<Vec<&str>>(),
        )
        .filter(|_| !cell(columns.name).is_empty()) else {
            if !names.is_empty() && diagnostics.len() < 100 {
                diagnostics.push(
                    Diagnostic::warning("this row lacks an id or a name, and is skipped")
                        .at_line(*line),
                );
            }
            continue;
        };
        let first: &String = names
            .entry(id)
            .or_insert_with(|| cell(columns.name).to_owned());
        if first != cell(columns.name) {
            clashes += 1;
            diagnostics.extend((clashes < 100).then(|| {
                Diagnostic::warning(format!(
                    "id {id} is {first} already, so this row is skipped"
                ))
                .at_line(*line)
            }));
            continue;
        }
        let set = columns
            .set
            .map(cell)
            .filter(|set| !set.is_empty())
            .map(str::to_owned);
        let card = Joined {
            name: cell(columns.name),
            ..Joined::default()
        }
        .card();
        builder.add(Known {
            card,
            ids: vec![Identity {
                set,
                ..Identity::new(Numbering::OldMtgo, id)
            }],
            ..Known::default()
        })?;
    }
    // A deck looks like a map too, but gives one number to many cards.
    if clashes > names.len() / 2 {
        return Err(no_catalog());
    }
    let understood = columns.described(parted_by);
    diagnostics.insert(0, Diagnostic::note(format!("read as {understood}")));
    Ok(understood)
}

fn rows(text: &str, table: &Table<'_>) -> Outcome<Rows> {
    let (mut rows, mut lines) = (Rows::new(), LineCounter::new(text));
    table.each_row(|row| {
        let line = lines.line_at(row.span.start);
        check_field(&text[row.span.clone()]).map_err(|error| error.at_line(line))?;
        rows.extend(
            (!row.cell(0).starts_with('#')).then(|| (line, row.cells().map(tidy).collect())),
        );
        Ok::<bool, Diagnostic>(true)
    })?;
    Ok(rows)
}

/// Rows parted by spaces alone: numbers and a set code at either end, and the name between them.
fn spaced_rows(text: &str) -> Rows {
    let is_mark = |word: &&&str| pattern!(r"^(?:[0-9]+|[\[(]?[A-Z0-9]{2,5}[\])]?)$").is_match(word);
    let words: Vec<(usize, Vec<&str>)> = lines(text)
        .filter(|line| !line.is_blank() && line.text.len() < 400 && !line.text.starts_with('#'))
        .map(|line| (line.number, line.text.split_whitespace().collect()))
        .collect();
    let usual = |count: &dyn Fn(&[&str]) -> usize| {
        commonest(words.iter().map(|(_, words)| count(words))).unwrap_or(0)
    };
    let (before, after) = (
        usual(&|words| words.iter().take_while(is_mark).count()),
        usual(&|words| words.iter().rev().take_while(is_mark).count()),
    );
    let cells = |words: &[&str]| {
        let mark = |word: &&str| word.trim_matches(['[', ']', '(', ')']).to_owned();
        let Some(name) = words.get(before..words.len().saturating_sub(after)) else {
            return Vec::new();
        };
        words[..before]
            .iter()
            .map(mark)
            .chain([tidy(&name.join(" "))])
            .chain(words[before + name.len()..].iter().map(mark))
            .collect()
    };
    words
        .iter()
        .map(|(line, words)| (*line, cells(words)))
        .collect()
}

/// The commonest number, and of equally common ones the smallest.
fn commonest(numbers: impl Iterator<Item = usize>) -> Option<usize> {
    let mut tally: BTreeMap<usize, usize> = BTreeMap::new();
    numbers.for_each(|number| *tally.entry(number).or_default() += 1);
    tally
        .into_iter()
        .rev()
        .max_by_key(|(_, times)| *times)
        .map(|(number, _)| number)
}

fn id_of(cells: &[&str]) -> Option<u32> {
    let bytes: Vec<&str> = cells
        .iter()
        .flat_map(|cell| cell.split([' ', '.', ',', '-', ':']))
        .collect();
    match (cells, bytes.as_slice()) {
        (_, [a, b, c, d]) => Some(u32::from_le_bytes([
            a.parse().ok()?,
            b.parse().ok()?,
            c.parse().ok()?,
            d.parse().ok()?,
        ])),
        ([number], _) => whole_number(number),
        _ => None,
    }
}

fn guess_columns(rows: &Rows, commas: bool) -> Option<Columns> {
    let width = commonest(
        rows.iter()
            .map(|(_, cells)| cells.len())
            .filter(|&width| width > 1),
    )?
    .min(32);
    let usual: Vec<&Vec<String>> = rows
        .iter()
        .map(|(_, cells)| cells)
        .filter(|cells| cells.len() == width)
        .collect();
    let mostly = |column: usize, test: &dyn Fn(&str) -> bool| {
        usual.iter().filter(|cells| test(&cells[column])).count() * 3 >= usual.len() * 2
    };
    let distinct = |column: usize| {
        usual
            .iter()
            .map(|cells| &cells[column])
            .collect::<FxHashSet<&String>>()
            .len()
    };
    let (numbers, words): (Vec<usize>, Vec<usize>) = (0..width)
        .filter(|&column| !mostly(column, &str::is_empty))
        .partition(|&column| mostly(column, &|cell| id_of(&[cell]).is_some()));
    let bytes = numbers.windows(4).find(|four| {
        four[3] - four[0] == 3
            && four
                .iter()
                .all(|&column| mostly(column, &|cell| cell.parse::<u8>().is_ok()))
    });
    let id = bytes.map(<[usize]>::to_vec).or_else(|| {
        Some(vec![
            *numbers
                .iter()
                .rev()
                .max_by_key(|&&column| distinct(column))?,
        ])
    })?;
    let is_code = |column: usize| {
        mostly(column, &|cell| {
            cell.len() <= 5 && (cell.len() <= 3 || !cell.contains(char::is_lowercase))
        })
    };
    let name = *words
        .iter()
        .rev()
        .max_by_key(|&&column| (!is_code(column), distinct(column)))?;
    let set = words
        .iter()
        .copied()
        .filter(|&column| column != name)
        .min_by_key(|&column| !is_code(column));
    (usual.len() * 2 >= rows.len() || rows.len() < 8).then_some(Columns {
        id,
        name,
        set,
        width: commas.then_some(width),
    })
}

impl Columns {
    /// The cells, with a name that was parted at its own commas put together again.
    fn rejoined(&self, cells: &[String]) -> Vec<String> {
        let mut cells = cells.to_vec();
        while self.width.is_some_and(|width| cells.len() > width)
            && cells.last().is_some_and(String::is_empty)
        {
            cells.pop();
        }
        if let Some(surplus) = self.width.and_then(|width| cells.len().checked_sub(width)) {
            let name = cells
                .drain(self.name..=self.name + surplus)
                .collect::<Vec<String>>()
                .join(", ");
            cells.insert(self.name, name);
        }
        cells
    }

    fn described(&self, separator: Option<u8>) -> String {
        let id = match self.id.as_slice() {
            [first, .., last] => format!(
                "the id's four bytes in columns {} to {}",
                first + 1,
                last + 1
            ),
            one => format!(
                "the id in column {}",
                one.first().map_or(0, |column| column + 1)
            ),
        };
        let set = self.set.map_or("no set".to_owned(), |column| {
            format!("the set in column {}", column + 1)
        });
        let parted_by = match separator {
            Some(b'\t') => "tabs".to_owned(),
            Some(separator) => format!("\"{}\"", char::from(separator)),
            None => "spaces".to_owned(),
        };
        format!(
            "a card map parted by {parted_by}, with {id}, the name in column {} and {set}",
            self.name + 1
        )
    }
}

fn printings(rows: &Rows, table: &Table<'_>, builder: &mut Builder) -> Outcome<String> {
    let titles: [&[&str]; 6] = [
        NAME,
        SET,
        &["number", "collectornumber"],
        &["layout"],
        &["mtgoid", "catid"],
        &["mtgofoilid"],
    ];
    let columns = titles.map(|titles| table.header.column(titles));
    for (_, cells) in rows {
        let [name, set, number, layout, id, foil_id] = columns.map(|column| {
            column
                .and_then(|column| cells.get(column))
                .map_or("", String::as_str)
        });
        let identity = |id: &str| {
            Some(Identity {
                set: Some(set.to_owned()),
                ..Identity::new(Numbering::Mtgo, whole_number(id)?)
            })
        };
        let printing = (!set.is_empty()).then(|| Printing {
            set: set.to_owned(),
            number: Some(number.to_owned()).filter(|number| !number.is_empty()),
        });
        if !name.is_empty() {
            let card = Joined {
                name,
                layout,
                ..Joined::default()
            }
            .card();
            builder.add(Known {
                card,
                detail: Detail::NameOnly,
                ids: [id, foil_id].into_iter().filter_map(identity).collect(),
                printing,
                ..Known::default()
            })?;
        }
    }
    Ok("a table of printings with today's MTGO ids".to_owned())
}

fn set_codes(rows: &Rows, table: &Table<'_>, builder: &mut Builder) -> Outcome<String> {
    let cell = |cells: &[String], title: &str| {
        table
            .header
            .column(&[title])
            .and_then(|column| cells.get(column))
            .filter(|code| !code.is_empty())
            .cloned()
    };
    // A current code comes first, so that it is never taken for another set's old one.
    for title in ["code"].into_iter().chain(OLD_SET_CODES) {
        let pairs = rows
            .iter()
            .filter_map(|(_, cells)| cell(cells, title).zip(cell(cells, "code")));
        pairs.for_each(|(old, current)| builder.add_set_code(&old, &current));
    }
    Ok("a table of set codes".to_owned())
}
