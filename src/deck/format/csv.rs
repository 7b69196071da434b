//! The tables that MTGO and collection sites export. Columns are found by their titles.

use super::{Dialect, Format};
use crate::card::Printing;
use crate::deck::{Deck, Entry, Spans, Zone, copies};
use crate::text::limits::check_field;
use crate::text::lines::LineCounter;
use crate::text::table::{Row, Table, cell_spans};
use crate::text::{Diagnostic, Outcome};

const NAME: &[&str] = &["cardname", "name", "card", "simplename"];
const COUNT: &[&str] = &[
    "quantity",
    "count",
    "qty",
    "amount",
    "totalqty",
    "copies",
    "quantityx",
];
const SET: &[&str] = &["setcode", "editioncode", "setid", "set", "edition"];
const NUMBER: &[&str] = &["collectornumber", "collector", "cardnumber", "number"];
const FOIL: &[&str] = &["foil", "premium", "finish", "printing", "isfoil"];
const SIDEBOARDED: &[&str] = &["sideboarded", "sideboard"];
const ZONE: &[&str] = &["board", "section", "zone"];

pub const DIALECT: Dialect = Dialect {
    format: Format::Csv,
    name: "csv",
    suffix: "csv",
    has_groups: false,
    row: new_row,
    escape: cell,
    missing_count: |_| None,
    ..Dialect::LINES
};

fn cell(name: &str) -> String {
    if name.contains([',', ';', '\t', '|', '"']) {
        format!("\"{}\"", name.replace('"', "\"\""))
    } else {
        name.to_owned()
    }
}

pub fn table(text: &str) -> Option<Table<'_>> {
    Table::find(text, |header| {
        header.column(NAME).is_some()
            && [COUNT, SET]
                .iter()
                .any(|titles| header.column(titles).is_some())
    })
}

pub fn read(text: &str, table: &Table<'_>) -> Outcome<Deck> {
    let mut deck = Deck::empty(Format::Csv);
    let mut lines = LineCounter::new(text);
    let [name, count, set, number, foil, sideboarded, zone] =
        [NAME, COUNT, SET, NUMBER, FOIL, SIDEBOARDED, ZONE]
            .map(|titles| table.header.column(titles));
    let says_yes = |cell: &str| {
        matches!(
            cell.to_lowercase().as_str(),
            "yes" | "y" | "true" | "1" | "x"
        )
    };
    table.each_row(|row: Row<'_>| {
        let (line, written) = (lines.line_at(row.span.start), &text[row.span.clone()]);
        if row.has_stray_quote {
            deck.diagnostics.push(crate::text::table::stray_quote(line));
        }
        let is_total = ["total", "totals", "sum"].iter().any(|word| {
            row.cells()
                .take(2)
                .any(|cell| cell.eq_ignore_ascii_case(word))
        });
        if row.cell(name).is_empty()
            || is_total
            || written.starts_with("```")
            || NAME.contains(&crate::text::fold(row.cell(name)).as_str())
        {
            deck.keep_unknown(line, written);
            return Ok(true);
        }
        let cells = cell_spans(written, table.separator);
        let span = |column: Option<usize>| {
            column
                .and_then(|column| cells.get(column).cloned())
                .unwrap_or(0..0)
        };
        let finish = row.cell(foil).to_lowercase();
        let printing = Printing {
            set: row.cell(set).to_owned(),
            number: Some(row.cell(number).to_owned()).filter(|number| !number.is_empty()),
        };
        check_field(row.cell(name)).map_err(|error| error.at_line(line))?;
        deck.entries.push(Entry {
            zone: if says_yes(row.cell(sideboarded)) {
                Zone::Side
            } else {
                Zone::named(row.cell(zone)).unwrap_or_default()
            },
            count: if count.is_some() {
                copies(row.cell(count)).map_err(|error| error.at_line(line))?
            } else {
                1
            },
            name: row.cell(name).to_owned(),
            id: None,
            foil: says_yes(&finish)
                || (["foil", "etched"].iter().any(|word| finish.contains(word))
                    && !finish.starts_with("non")),
            // Some sites give a set's whole name, which no deck format can use.
            printing: ((2..=6).contains(&printing.set.len()) && !printing.set.contains(' '))
                .then(|| Box::new(printing)),
            line,
            spans: Spans {
                row: row.span.clone(),
                id: 0..0,
                count: span(count),
                name: span(name),
            },
        });
        Ok::<bool, Diagnostic>(true)
    })?;
    Ok(deck)
}

/// A row with only the cells that say which card, how many and where.
fn new_row(deck: &Deck, entry: &Entry) -> String {
    let Some(table) = table(deck.text()) else {
        return cell(&entry.name);
    };
    let mut cells = vec![String::new(); table.header.width()];
    let side = if entry.zone == Zone::Side {
        "Yes"
    } else {
        "No"
    };
    for (titles, value) in [
        (NAME, cell(&entry.name)),
        (COUNT, entry.count.to_string()),
        (SIDEBOARDED, side.into()),
        (ZONE, entry.zone.key().into()),
    ] {
        if let Some(column) = table.header.column(titles) {
            cells[column] = value;
        }
    }
    let repeats = if table.header.column(COUNT).is_some() {
        1
    } else {
        entry.count as usize
    };
    vec![cells.join(&char::from(table.separator).to_string()); repeats]
        .join(crate::text::lines::line_ending(deck.text(), "\n"))
}
