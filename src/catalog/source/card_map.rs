//! This module reads tables that pair ids with cards and sets, in any column order, with or without a header.

use rustc_hash::FxHashMap;

use super::columns::{Columns, NAME, OLD_SET_CODES, Rows, SET, guess_columns, id_of, spaced_rows};
use super::joined::Joined;
use super::printings::{printings, set_codes};
use crate::card::Numbering;
use crate::catalog::{Builder, Identity, Known};
use crate::text::limits::check_field;
use crate::text::lines::{LineCounter, lines};
use crate::text::repair::tidy;
use crate::text::table::{SEPARATORS, TextTable};
use crate::text::{Diagnostic, Outcome};

pub const ID: &[&str] = &["id", "cardid", "mtgoid", "catid", "id1", "objectid", "docid"];

/// Only the tables of today's MTGO have these columns.
const MODERN: &[&str] = &["catid", "mtgofoilid", "multiverseid", "arenaid", "scryfallid"];

fn headed(text: &str) -> Option<TextTable<'_>> {
    TextTable::find(text, |header| {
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
        Diagnostic::error("it is no catalog of a known kind")
            .with_hint("a catalog is a Manalink.csv, a Cards.dat, a card map, a spoiler list, or an MTGJSON, Scryfall or Cockatrice file")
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
            let bytes: Option<Vec<usize>> =
                ["id1", "id2", "id3", "id4"].iter().map(|title| column(&[title])).collect();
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
                lines(text).filter(|line| !line.is_blank() && !line.text.starts_with('#')).take(200)
            };
            let separator = SEPARATORS.into_iter().chain([b'=']).find(|separator| {
                sample().filter(|line| line.text.as_bytes().contains(separator)).count() * 3
                    >= sample().count() * 2
            });
            let rows = separator.map_or_else(
                || Ok(spaced_rows(text)),
                |separator| rows(text, &TextTable::without_header(text, separator)),
            )?;
            let columns = guess_columns(&rows, separator == Some(b',')).ok_or_else(no_catalog)?;
            (rows, columns, separator)
        }
    };
    let mut names = FxHashMap::default();
    let mut clashes = 0;
    for (line, cells) in &rows {
        let cells = columns.rejoined(cells);
        let cell = |column: usize| cells.get(column).map_or("", String::as_str);
        let Some(id) = id_of(&columns.id.iter().map(|&column| cell(column)).collect::<Vec<&str>>())
            .filter(|_| !cell(columns.name).is_empty())
        else {
            if !names.is_empty() && diagnostics.len() < 100 {
                diagnostics.push(
                    Diagnostic::warning("this row lacks an id or a name, and is skipped")
                        .at_line(*line),
                );
            }
            continue;
        };
        let first = names.entry(id).or_insert_with(|| cell(columns.name).to_owned());
        if first != cell(columns.name) {
            clashes += 1;
            diagnostics.extend((clashes < 100).then(|| {
                Diagnostic::warning(format!("id {id} is {first} already, so this row is skipped"))
                    .at_line(*line)
            }));
            continue;
        }
        let set = columns.set.map(cell).filter(|set| !set.is_empty()).map(str::to_owned);
        let card = Joined { name: cell(columns.name), ..Joined::default() }.card();
        builder.add(Known {
            card,
            ids: vec![Identity { set, ..Identity::new(Numbering::OldMtgo, id) }],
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

fn rows(text: &str, table: &TextTable<'_>) -> Outcome<Rows> {
    let mut rows = Rows::new();
    let mut lines = LineCounter::new(text);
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
