//! This module reads the rows of a spreadsheet from delimited text or from a workbook.

use std::io::Cursor;

use calamine::{Data, Ods, Reader, Sheet, SheetVisible, Xlsx};

use super::columns::telling_titles;
use crate::exchange::packed;
use crate::text::lines::{LineCounter, lines};
use crate::text::table::{TextTable, cells};
use crate::text::wording::quoted;
use crate::text::xml::{self, Element};
use crate::text::{Diagnostic, Outcome, limits};

const SEPARATORS: [u8; 8] = *b",;\t|%^~@";
const MOST_COLUMNS: usize = 500;
const MOST_CELLS: usize = 4_000_000;
pub const ROWS_BEFORE_HEADER: usize = 30;

/// This lists the rows that hold anything, each with its number.
pub type SheetRows = Vec<(usize, Vec<String>)>;

/// Reads rows from the line that looks most like a header on. `is_named` says whether the user has mapped a title.
pub fn of_text(text: &str, is_named: &dyn Fn(&str) -> bool) -> Outcome<SheetRows> {
    let candidates = lines(text)
        .filter(|line| !line.is_blank())
        .take(ROWS_BEFORE_HEADER)
        .filter(|line| line.text.len() < 1 << 16);
    let scored = candidates.flat_map(|line| {
        SEPARATORS.map(|separator| {
            (telling_titles(&cells(line.text, separator), is_named), line, separator)
        })
    });
    let Some((_, header, separator)) =
        scored.reduce(|best, next| if next.0 > best.0 { next } else { best })
    else {
        return Ok(SheetRows::new());
    };
    let mut grid = SheetRows::new();
    let mut counter = LineCounter::new(text);
    TextTable::starting_at(text, &header, separator).each_row(|row| {
        let cells = row.cells().take(MOST_COLUMNS).map(str::to_owned).collect();
        grid.push((counter.line_at(row.span.start), cells));
        limits::check_card_count(grid.len()).map(|()| true)
    })?;
    Ok(grid)
}

/// Returns a cell's text. A date is written as a date, since it is probably a size such as 2/3 that was misread.
fn shown(cell: &Data) -> String {
    match cell {
        Data::DateTime(date) => {
            let (year, month, day, ..) = date.to_ymd_hms_milli();
            format!("{year}-{month:02}-{day:02}")
        }
        other => other.to_string().trim().to_owned(),
    }
}

fn put(grid: &mut SheetRows, (row, column): (usize, usize), cell: &Data) -> Outcome<()> {
    let text = shown(cell);
    if text.is_empty() || column >= MOST_COLUMNS {
        return Ok(());
    }
    if grid.last().is_none_or(|(number, _)| *number != row + 1) {
        grid.push((row + 1, Vec::new()));
    }
    if let Some((_, cells)) = grid.last_mut() {
        cells.resize(cells.len().max(column + 1), String::new());
        cells[column] = text;
    }
    limits::check_card_count(grid.len())
}

/// The library holds a sheet of an ods file as a full rectangle, so one far-off cell would cost gigabytes.
fn check_extent(content: &[u8]) -> Outcome<()> {
    let mut row = 0_usize;
    let mut column = 0_usize;
    let mut width = 0_usize;
    let mut height = 0_usize;
    let mut cells = 0_usize;
    xml::walk(content, limits::PACKAGE, |element, around| {
        let repeats = |element: &Element, name| {
            element.attribute(name).and_then(|count| count.parse().ok()).unwrap_or(1_usize)
        };
        match element.name.as_str() {
            "table-cell" | "covered-table-cell" => {
                column = column.saturating_add(repeats(&element, "table:number-columns-repeated"));
                if element.attribute("office:value-type").is_some()
                    || element.attribute("table:formula").is_some()
                {
                    let rows =
                        around.last().map_or(1, |row| repeats(row, "table:number-rows-repeated"));
                    width = width.max(column);
                    height = row.saturating_add(rows);
                }
            }
            "table-row" => {
                row = row.saturating_add(repeats(&element, "table:number-rows-repeated"));
                column = 0;
            }
            "table" => {
                cells = cells.saturating_add(width.saturating_mul(height));
                if cells > MOST_CELLS {
                    let sheet = quoted(element.attribute("table:name").unwrap_or(""));
                    let message = format!(
                        "the sheet {sheet} reaches to row {height} and column {width}; the limit is 4 million cells"
                    );
                    return Err(Diagnostic::error(message)
                        .with_hint("delete the cells far from the cards, or save it as xlsx"));
                }
                row = 0;
                width = 0;
                height = 0;
            }
            _ => {}
        }
        Ok(())
    })
}

fn hidden(sheets: &[Sheet]) -> Vec<String> {
    sheets
        .iter()
        .filter(|sheet| sheet.visible != SheetVisible::Visible)
        .map(|sheet| sheet.name.clone())
        .collect()
}

/// Returns each sheet of an xlsx or ods file with its name. A hidden sheet has None in place of its rows.
pub fn of_workbook(bytes: &[u8]) -> Outcome<Vec<(String, Option<SheetRows>)>> {
    let broken = |cause: &dyn std::fmt::Display| {
        Diagnostic::error(format!("the spreadsheet cannot be read: {cause}"))
            .with_hint("save it as xlsx, ods or CSV")
    };
    let mut sheets = Vec::new();
    if let Some(content) = packed::unpack(bytes)?.get("content.xml") {
        check_extent(content)?;
        let mut book = Ods::new(Cursor::new(bytes)).map_err(|error| broken(&error))?;
        let hidden = hidden(book.sheets_metadata());
        for (name, range) in book.worksheets() {
            let (top, left) = range.start().unwrap_or_default();
            let mut grid = SheetRows::new();
            for (row, column, cell) in range.used_cells() {
                put(&mut grid, (top as usize + row, left as usize + column), cell)?;
            }
            sheets.push((name.clone(), Some(grid).filter(|_| !hidden.contains(&name))));
        }
        return Ok(sheets);
    }
    let mut book = Xlsx::new(Cursor::new(bytes)).map_err(|error| broken(&error))?;
    let hidden = hidden(book.sheets_metadata());
    for name in book.sheet_names() {
        // A chart has no cells.
        let Ok(mut reader) = book.worksheet_cells_reader(&name) else {
            continue;
        };
        let mut grid = SheetRows::new();
        while let Some(cell) = reader.next_cell().map_err(|error| broken(&error))? {
            put(
                &mut grid,
                (cell.get_position().0 as usize, cell.get_position().1 as usize),
                &cell.get_value().clone().into(),
            )?;
        }
        sheets.push((name.clone(), Some(grid).filter(|_| !hidden.contains(&name))));
    }
    Ok(sheets)
}
