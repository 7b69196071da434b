//! This module guesses which columns of a card map without a header hold the id, the name and the set.

use std::collections::BTreeMap;

use rustc_hash::FxHashSet;

use crate::text::lines::lines;
use crate::text::pattern;
use crate::text::repair::tidy;
use crate::text::table::whole_number;

pub const NAME: &[&str] = &["cardname", "name", "card", "title"];
pub const SET: &[&str] = &["set", "setcode", "edition", "expansion", "setname"];
pub const OLD_SET_CODES: [&str; 3] = ["oldcode", "gatherercode", "mtgocode"];

pub type Rows = Vec<(usize, Vec<String>)>;

pub struct Columns {
    /// The id is in one column as a number, or in four columns as bytes with the lowest first.
    pub id: Vec<usize>,
    pub name: usize,
    pub set: Option<usize>,
    /// This is the number of cells in a row. It is set where extra cells can only come from commas in a name.
    pub width: Option<usize>,
}

/// Splits rows that have only spaces as separators. Numbers and a set code are at the ends, with the name between.
pub fn spaced_rows(text: &str) -> Rows {
    let is_mark = |word: &&&str| pattern!(r"^(?:[0-9]+|[\[(]?[A-Z0-9]{2,5}[\])]?)$").is_match(word);
    let words: Vec<(usize, Vec<&str>)> = lines(text)
        .filter(|line| !line.is_blank() && line.text.len() < 400 && !line.text.starts_with('#'))
        .map(|line| (line.number, line.text.split_whitespace().collect()))
        .collect();
    let usual = |count: &dyn Fn(&[&str]) -> usize| {
        commonest(words.iter().map(|(_, words)| count(words))).unwrap_or(0)
    };
    let before = usual(&|words| words.iter().take_while(is_mark).count());
    let after = usual(&|words| words.iter().rev().take_while(is_mark).count());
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
    words.iter().map(|(line, words)| (*line, cells(words))).collect()
}

/// Returns the commonest number. A tie goes to the smallest.
pub fn commonest(numbers: impl Iterator<Item = usize>) -> Option<usize> {
    let mut tally: BTreeMap<usize, usize> = BTreeMap::new();
    for number in numbers {
        *tally.entry(number).or_default() += 1;
    }
    tally.into_iter().rev().max_by_key(|(_, times)| *times).map(|(number, _)| number)
}

pub fn id_of(cells: &[&str]) -> Option<u32> {
    let bytes: Vec<&str> =
        cells.iter().flat_map(|cell| cell.split([' ', '.', ',', '-', ':'])).collect();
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

pub fn guess_columns(rows: &Rows, commas: bool) -> Option<Columns> {
    let width =
        commonest(rows.iter().map(|(_, cells)| cells.len()).filter(|&width| width > 1))?.min(32);
    let usual: Vec<&Vec<String>> =
        rows.iter().map(|(_, cells)| cells).filter(|cells| cells.len() == width).collect();
    let mostly = |column: usize, test: &dyn Fn(&str) -> bool| {
        usual.iter().filter(|cells| test(&cells[column])).count() * 3 >= usual.len() * 2
    };
    let distinct = |column: usize| {
        usual.iter().map(|cells| &cells[column]).collect::<FxHashSet<&String>>().len()
    };
    let (numbers, words): (Vec<usize>, Vec<usize>) = (0..width)
        .filter(|&column| !mostly(column, &str::is_empty))
        .partition(|&column| mostly(column, &|cell| id_of(&[cell]).is_some()));
    let bytes = numbers.windows(4).find(|four| {
        four[3] - four[0] == 3
            && four.iter().all(|&column| mostly(column, &|cell| cell.parse::<u8>().is_ok()))
    });
    let id = bytes
        .map(<[usize]>::to_vec)
        .or_else(|| Some(vec![*numbers.iter().rev().max_by_key(|&&column| distinct(column))?]))?;
    let is_code = |column: usize| {
        mostly(column, &|cell| {
            cell.len() <= 5 && (cell.len() <= 3 || !cell.contains(char::is_lowercase))
        })
    };
    let name = *words.iter().rev().max_by_key(|&&column| (!is_code(column), distinct(column)))?;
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
    /// Returns the cells after rejoining a name that was split at its own commas.
    pub fn rejoined(&self, cells: &[String]) -> Vec<String> {
        let mut cells = cells.to_vec();
        while self.width.is_some_and(|width| cells.len() > width)
            && cells.last().is_some_and(String::is_empty)
        {
            cells.pop();
        }
        if let Some(surplus) = self.width.and_then(|width| cells.len().checked_sub(width)) {
            let name =
                cells.drain(self.name..=self.name + surplus).collect::<Vec<String>>().join(", ");
            cells.insert(self.name, name);
        }
        cells
    }

    pub fn described(&self, separator: Option<u8>) -> String {
        let id = match self.id.as_slice() {
            [first, .., last] => {
                format!("the id's four bytes in columns {} to {}", first + 1, last + 1)
            }
            one => format!("the id in column {}", one.first().map_or(0, |column| column + 1)),
        };
        let set = self
            .set
            .map_or("no set".to_owned(), |column| format!("the set in column {}", column + 1));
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
