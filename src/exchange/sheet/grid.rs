//! The rows of a spreadsheet, from delimited text or from a workbook.

use std::io::Cursor;

use calamine::{Data, Ods, Reader, Xlsx};

use super::columns::telling_titles;
use crate::exchange::packed;
use crate::text::lines::{LineCounter, lines};
use crate::text::table::{Table, cells};
use crate::text::{Diagnostic, Outcome, limits};

/// With the first three, a cell may stand in quotes. Whoever chose another did so to need none.
const SEPARATORS: [u8; 8] = *b",;\t|%^~@";
const MOST_COLUMNS: usize = 500;
pub const ROWS_BEFORE_HEADER: usize = 30;

/// Each row that holds anything, with its number.
pub type Grid = Vec<(usize, Vec<String>)>;

/// From the line that looks most like a header. `is_named` says whether the user has named a title.
pub fn of_text(text: &str, is_named: &dyn Fn(&str) -> bool) -> Outcome<Grid> {
    let candidates = lines(text)
        .filter(|line| !line.is_blank())
        .take(ROWS_BEFORE_HEADER)
        .filter(|line| line.text.len() < 1 << 16);
    let scored = candidates.flat_map(|line| {
        SEPARATORS.map(|separator| {
            (
                telling_titles(&cells(line.text, separator), is_named),
                line,
                separator,
            )
        })
    });
    let Some((_, header, separator)) =
        scored.reduce(|best, next| if next.0 > best.0 { next } else { best })
    else {
        return Ok(Grid::new());
    };
    let mut grid: Grid = Grid::new();
    if SEPARATORS[..3].contains(&separator) {
        let mut counter: LineCounter<'_> = LineCounter::new(text);
        Table::starting_at(text, &header, separator).each_row(|row| {
            grid.push((
                counter.line_at(row.span.start),
                row.cells().take(MOST_COLUMNS).map(str::to_owned).collect(),
            ));
            limits::check_card_count(grid.len()).map(|()| true)
        })?;
        return Ok(grid);
    }
    for line in lines(text)
        .skip(header.number - 1)
        .filter(|line| !line.is_blank())
    {
        grid.push((
            line.number,
            line.text
                .split(char::from(separator))
                .take(MOST_COLUMNS)
                .map(|cell| cell.trim().to_owned())
                .collect(),
        ));
        limits::check_card_count(grid.len())?;
    }
    Ok(grid)
}

/// A date stays plain as one, since it is most likely a size such as 2/3 that the program took for one.
fn shown(cell: &Data) -> String {
    match cell {
        Data::Error(_) => String::new(),
        Data::DateTime(date) => {
            let (year, month, day, ..) = date.to_ymd_hms_milli();
            format!("{year}-{month:02}-{day:02}")
        }
        other => other.to_string().trim().to_owned(),
    }
}

fn put(grid: &mut Grid, (row, column): (usize, usize), cell: &Data) -> Outcome<()> {
    let text: String = shown(cell);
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

/// Each sheet of an xlsx or ods file, with its name.
pub fn of_workbook(bytes: &[u8]) -> Outcome<Vec<(String, Grid)>> {
    let broken = |cause: &dyn std::fmt::Display| -> Diagnostic {
        Diagnostic::error(format!("the spreadsheet cannot be read: {cause}"))
            .with_hint("save it as xlsx, ods or CSV")
    };
    let mut sheets: Vec<(String, Grid)> = Vec::new();
    if packed::unpack(bytes)?.contains_key("content.xml") {
        let mut book: Ods<Cursor<&[u8]>> =
            Ods::new(Cursor::new(bytes)).map_err(|error| broken(&error))?;
        for (name, range) in book.worksheets() {
            let ((top, left), mut grid): ((u32, u32), Grid) =
                (range.start().unwrap_or_default(), Grid::new());
            for (row, column, cell) in range.used_cells() {
                put(
                    &mut grid,
                    (top as usize + row, left as usize + column),
                    cell,
                )?;
            }
            sheets.push((name, grid));
        }
        return Ok(sheets);
    }
    let mut book: Xlsx<Cursor<&[u8]>> =
        Xlsx::new(Cursor::new(bytes)).map_err(|error| broken(&error))?;
    for name in book.sheet_names() {
        // A chart has no cells.
        let Ok(mut reader) = book.worksheet_cells_reader(&name) else {
            continue;
        };
        let mut grid: Grid = Grid::new();
        while let Some(cell) = reader.next_cell().map_err(|error| broken(&error))? {
            put(
                &mut grid,
                (
                    cell.get_position().0 as usize,
                    cell.get_position().1 as usize,
                ),
                &cell.get_value().clone().into(),
            )?;
        }
        sheets.push((name, grid));
    }
    Ok(sheets)
}
