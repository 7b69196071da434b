//! This module reads and writes spreadsheets with a card in each row. A cell is read as if it were typed into a set.

pub mod columns;
mod grid;

use std::collections::BTreeMap;

use itertools::Itertools;

use self::columns::{Column, Mapping, Meaning, telling_titles};
use self::grid::{ROWS_BEFORE_HEADER, SheetRows};
use super::{ExportOrder, Imported};
use crate::spoiler::Field;
use crate::spoiler::set::write::{self, Fields};
use crate::spoiler::set::{Preamble, header::yes_or_no};
use crate::text::wording::{counted, quoted, some_of};
use crate::text::{Diagnostic, Outcome, fold, pattern};

/// A spreadsheet takes a cell that starts with one of these for a formula, unless a `'` stands before it.
const FORMULA_STARTS: [char; 4] = ['=', '+', '-', '@'];

/// Says whether a text starts like a table of cards. A deck's table differs in having counts and no rules.
pub fn recognises(head: &str) -> bool {
    let titles = grid::of_text(head, &|_| false)
        .ok()
        .and_then(|grid| Some(grid.into_iter().next()?.1))
        .unwrap_or_default();
    let has = |field: Field| {
        titles.iter().any(|title| {
            Column::titled(title).is_some_and(|column| column.meaning == Meaning::Field(field))
        })
    };
    has(Field::Name)
        && has(Field::Rules)
        && !titles
            .iter()
            .any(|title| ["count", "quantity", "qty", "fullname"].contains(&fold(title).as_str()))
}

pub fn read_text(text: &str, mapping: &Mapping) -> Outcome<Imported> {
    read(&grid::of_text(text, &|title| mapping.of(title).is_some())?, mapping)
}

/// Takes every sheet that is shown and has cards.
pub fn read_workbook(bytes: &[u8], mapping: &Mapping) -> Outcome<Imported> {
    let mut all = Imported::default();
    let mut refusal = None;
    for (name, grid) in grid::of_workbook(bytes)? {
        let read = match grid {
            Some(grid) if grid.is_empty() => continue,
            Some(grid) => read(&grid, mapping),
            None => Err(Diagnostic::error("it is hidden")),
        };
        match read {
            Ok(sheet) => {
                all.notes.push(Diagnostic::note(format!(
                    "the sheet {} has {}",
                    quoted(&name),
                    counted(sheet.cards.len(), "card")
                )));
                all.notes.extend(sheet.notes);
                all.cards.extend(sheet.cards);
            }
            Err(error) => {
                all.notes.push(Diagnostic::note(format!(
                    "the sheet {} is passed over: {}",
                    quoted(&name),
                    error.message
                )));
                refusal.get_or_insert(error);
            }
        }
    }
    refusal.filter(|_| all.cards.is_empty()).map_or(Ok(all), Err)
}

/// Returns each visible sheet of a workbook as comma-separated text.
pub fn as_tables(bytes: &[u8]) -> Outcome<Vec<String>> {
    let text_of = |grid: SheetRows| {
        let mut table = csv::WriterBuilder::new().flexible(true).from_writer(Vec::new());
        // Writing to memory cannot fail.
        grid.iter().for_each(|(_, cells)| _ = table.write_record(cells));
        String::from_utf8_lossy(&table.into_inner().unwrap_or_default()).into_owned()
    };
    Ok(grid::of_workbook(bytes)?.into_iter().filter_map(|(_, grid)| grid).map(text_of).collect())
}

/// Gives each column a meaning. The user's mapping comes first. If two titles have the same meaning, the more exact one
/// gets it, or else the first.
fn columns_of(titles: &[String], mapping: &Mapping) -> Vec<Column> {
    let mut columns: Vec<Column> =
        titles.iter().map(|title| mapping.of(title).unwrap_or(Column::UNKNOWN)).collect();
    let mut open: Vec<_> =
        titles.iter().enumerate().filter(|(_, title)| mapping.of(title).is_none()).collect();
    // If another column is about mana, one titled "Cost" holds a mana value or a price.
    open.sort_by_cached_key(|(_, title)| (Column::is_loose(title), fold(title) == "cost"));
    for (at, title) in open {
        columns[at] = Column::titled(title)
            .filter(|column| {
                column.meaning != Meaning::Dropped
                    && (column.meaning == Meaning::Field(Field::Notes) || !columns.contains(column))
            })
            .unwrap_or(Column::UNKNOWN);
    }
    columns
}

fn read(grid: &SheetRows, mapping: &Mapping) -> Outcome<Imported> {
    let is_named = |title: &str| mapping.of(title).is_some();
    let header = (0..grid.len().min(ROWS_BEFORE_HEADER))
        .rev()
        .max_by_key(|&at| telling_titles(&grid[at].1, &is_named))
        .ok_or_else(|| Diagnostic::error("it is empty"))?;
    let (line, written) = &grid[header];
    let rows = &grid[header + 1..];
    let width = grid.iter().map(|(_, cells)| cells.len()).max().unwrap_or(0);
    let titles: Vec<String> = (0..width)
        .map(|at| {
            written
                .get(at)
                .filter(|title| !title.is_empty())
                .cloned()
                .unwrap_or_else(|| format!("Column {}", at + 1))
        })
        .collect();
    let columns = columns_of(&titles, mapping);
    if !columns.contains(&Column { face: 0, meaning: Meaning::Field(Field::Name) }) {
        let message = format!(
            "no column has the cards' names; the titles are {}",
            some_of(&titles.iter().map(|title| quoted(title)).collect::<Vec<String>>(), 5)
        );
        return Err(Diagnostic::error(message)
            .at_line(*line)
            .with_hint("title one Name, or name it with --column 'TITLE=name'"));
    }
    let mut imported = Imported::default();
    let (unknown, known): (Vec<usize>, Vec<usize>) = (0..width)
        .filter(|&at| {
            grid[header..]
                .iter()
                .any(|(_, cells)| cells.get(at).is_some_and(|cell| !cell.is_empty()))
        })
        .partition(|&at| columns[at] == Column::UNKNOWN);
    let known: Vec<String> =
        known.into_iter().map(|at| format!("{} is {}", titles[at], columns[at].words())).collect();
    imported.notes.push(Diagnostic::note(format!("columns: {}", known.join(", "))));
    if !unknown.is_empty() {
        let unknown: Vec<&str> = unknown.into_iter().map(|at| titles[at].as_str()).collect();
        imported.notes.push(
            Diagnostic::note(format!("kept as notes: {}", some_of(&unknown, 30)))
                .with_hint("--column 'TITLE=FIELD' maps one, and 'TITLE=none' drops it"),
        );
    }
    let mut passed_over: usize = 0;
    let mut bare: Vec<String> = Vec::new();
    // Some sheets repeat their titles above each colour, and not always to the letter.
    let is_header = |cells: &[String]| {
        let repeated = cells
            .iter()
            .zip(&columns)
            .filter(|(cell, column)| Column::titled(cell) == Some(**column));
        cells == written || repeated.count() >= 3
    };
    for (line, cells) in rows.iter().filter(|(_, cells)| !is_header(cells)) {
        let mut row = SheetRow::of(cells, &columns, &titles);
        let warnings = row.set_accidents_aside().into_iter();
        imported.notes.extend(warnings.map(|warning| warning.at_line(*line)));
        bare.extend(row.bare_name().map(quoted));
        match row.card(&format!("Untitled {line}")) {
            Some(card) => imported.cards.push(card),
            None => passed_over += 1,
        }
    }
    if !bare.is_empty() {
        let message = format!(
            "these have no type, cost or rules, and may be headings or sums: {}",
            some_of(&bare, 12)
        );
        imported.notes.push(Diagnostic::note(message));
    }
    if passed_over > 0 {
        imported.notes.push(Diagnostic::note(format!(
            "passed over {} without a name, type, cost or rules",
            counted(passed_over, "row")
        )));
    }
    Ok(imported)
}

struct SheetRow(BTreeMap<Column, String>);

impl SheetRow {
    fn of(cells: &[String], columns: &[Column], titles: &[String]) -> Self {
        let mut values: BTreeMap<Column, String> = BTreeMap::new();
        for ((cell, &column), title) in
            cells.iter().zip(columns).zip(titles).filter(|((cell, _), _)| {
                !pattern!(r"^(?:[-–—]*|[Nn]/[Aa]|NA|NaN|nan|null|NULL)$").is_match(cell)
            })
        {
            if cell == "None"
                && matches!(
                    column.meaning,
                    Meaning::Power
                        | Meaning::Toughness
                        | Meaning::Field(Field::Loyalty | Field::Defense | Field::Size)
                )
            {
                continue;
            }
            let cell: &str = cell
                .strip_prefix('\'')
                .filter(|rest| rest.starts_with(FORMULA_STARTS))
                .unwrap_or(cell);
            // Some programs write every number with a point.
            let cell: &str = cell
                .strip_suffix(".0")
                .filter(|whole| whole.parse::<i32>().is_ok())
                .unwrap_or(cell);
            let (column, text): (Column, String) = match column.meaning {
                Meaning::Unknown => (
                    Column { face: 0, meaning: Meaning::Field(Field::Notes) },
                    format!("{title}: {cell}"),
                ),
                _ => (column, cell.to_owned()),
            };
            values.entry(column).and_modify(|have| *have += &format!("\n{text}")).or_insert(text);
        }
        Self(values)
    }

    /// Moves a formula's error to the notes, and also a date that the spreadsheet made of a size such as 2/3.
    fn set_accidents_aside(&mut self) -> Vec<Diagnostic> {
        let accident = |column: &Column, value: &str| {
            let is_size = matches!(
                column.meaning,
                Meaning::Power
                    | Meaning::Toughness
                    | Meaning::Field(Field::Size | Field::Loyalty | Field::Cost)
            );
            if pattern!(r"^#(?:[A-Z0-9/]+[!?]|N/A)$|^Err:[0-9]+$").is_match(value) {
                Some("a formula's error")
            } else {
                let date = pattern!(
                    r"^[0-9]{1,4}[-/.][0-9]{1,2}[-/.][0-9]{2,4}(?: [0-9:]+)?$|^[0-9]{1,2}[- ][A-Z][a-z]{2}$|^[A-Z][a-z]{2}[- ][0-9]{1,2}$"
                );
                (is_size && date.is_match(value))
                    .then_some("a date, which a spreadsheet makes of a size such as 2/3")
            }
        };
        let mut messages = Vec::new();
        self.0.retain(|column, value| {
            let found = accident(column, value);
            messages.extend(found.map(|what| format!("{} holds {value}, {what}", column.words())));
            found.is_none()
        });
        for message in &messages {
            *self
                .0
                .entry(Column { face: 0, meaning: Meaning::Field(Field::Notes) })
                .or_default() += &format!("\n{message}");
        }
        messages
            .into_iter()
            .map(|message| {
                Diagnostic::warning(message)
                    .with_hint("it is left out, and kept in the card's notes")
            })
            .collect()
    }

    /// Returns the row's name, if the row has no type, cost or rules.
    fn bare_name(&self) -> Option<&str> {
        let cell = |field: Field| self.0.get(&Column { face: 0, meaning: Meaning::Field(field) });
        let is_bare =
            [Field::Type, Field::Cost, Field::Rules].into_iter().all(|field| cell(field).is_none());
        cell(Field::Name).filter(|_| is_bare).map(String::as_str)
    }

    fn take(&mut self, face: usize, meaning: Meaning) -> String {
        self.0.remove(&Column { face, meaning }).unwrap_or_default()
    }

    fn face(&mut self, face: usize, untitled: &str) -> Option<Fields> {
        let [supertype, types, subtype, power, toughness, token] = [
            Meaning::Supertype,
            Meaning::Field(Field::Type),
            Meaning::Subtype,
            Meaning::Power,
            Meaning::Toughness,
            Meaning::IsToken,
        ]
        .map(|meaning| self.take(face, meaning));
        let rarity = self.0.get(&Column { face, meaning: Meaning::Field(Field::Rarity) });
        let mut is_token = yes_or_no(&token) == Some(true)
            || ["1", "x", "y"].contains(&fold(&token).as_str())
            || rarity.is_some_and(|rarity| fold(rarity) == "token");
        if let Some(color) = self.0.get_mut(&Column { face, meaning: Meaning::Field(Field::Color) })
            && let Some(rest) = crate::text::strip_prefix_any_case(color, "token")
        {
            *color = rest.to_owned();
            is_token = true;
        }
        let mut types = format!("{supertype} {types}");
        if is_token && !types.to_lowercase().contains("token") {
            types.insert_str(0, "Token ");
        }
        let type_line = crate::text::repair::tidy(&if subtype.is_empty() {
            types
        } else {
            format!("{types} - {subtype}")
        });
        let size = if power.is_empty() && toughness.is_empty() {
            self.take(face, Meaning::Field(Field::Size))
        } else {
            format!("{power}/{toughness}")
        };
        // A sheet without a column for loyalty or defense keeps them with the toughness.
        let corner = [("planeswalker", Field::Loyalty), ("battle", Field::Defense)]
            .into_iter()
            .find(|(kind, _)| {
                power.is_empty() && !toughness.is_empty() && type_line.to_lowercase().contains(kind)
            })
            .map(|(_, field)| field);
        let is_split = self
            .0
            .get(&Column { face, meaning: Meaning::Field(Field::Name) })
            .is_some_and(|name| name.contains("//"));
        let mut fields = Fields::new();
        for field in Field::OF_A_FACE {
            let value = match field {
                Field::Type => type_line.clone(),
                _ if Some(field) == corner => toughness.clone(),
                Field::Size if corner.is_some() => String::new(),
                Field::Size => size.clone(),
                Field::Rules if !is_split => {
                    self.take(face, Meaning::Field(field)).replace(" // ", "\n")
                }
                _ => self.take(face, Meaning::Field(field)),
            };
            fields.extend(write::as_typed(field, &value).map(|value| (field, value)));
        }
        if !fields.iter().any(|(field, _)| {
            matches!(field, Field::Name | Field::Type | Field::Cost | Field::Rules)
        }) {
            return None;
        }
        if fields[0].0 != Field::Name {
            fields.insert(0, (Field::Name, untitled.to_owned()));
        }
        Some(fields)
    }

    fn card(&mut self, untitled: &str) -> Option<String> {
        let mut faces = vec![self.face(0, untitled)?];
        faces.extend((1..5).filter_map(|face| self.face(face, untitled)));
        // If no layout is stated, a second face is the card's back, unless the types make it something else.
        let says_more = |(field, value): &(Field, String)| {
            *field == Field::Layout
                || (*field == Field::Type && pattern!(r"Adventure|Omen|Room").is_match(value))
        };
        if faces.len() > 1 && !faces.iter().flatten().any(says_more) {
            faces[0].push((Field::Layout, "transform".to_owned()));
        }
        Some(write::joined(&faces))
    }
}

pub fn write(order: &ExportOrder<'_>) -> Outcome<String> {
    let mut rows = Vec::new();
    for card in order.each_card() {
        let mut row = BTreeMap::new();
        for (face, fields) in write::card(card, &Preamble::default()).into_iter().enumerate() {
            for (field, value) in fields {
                // Power and toughness get a cell each, since a spreadsheet would take 2/3 for a date.
                match value.split_once('/').filter(|_| field == Field::Size) {
                    Some((power, toughness)) => row
                        .extend([(Meaning::Power, power), (Meaning::Toughness, toughness)].map(
                            |(meaning, figure)| (Column { face, meaning }, figure.to_owned()),
                        )),
                    None if field == Field::Number => {
                        _ = row.insert(
                            Column { face, meaning: Meaning::Field(field) },
                            value.split('/').next().unwrap_or("").to_owned(),
                        )
                    }
                    None => _ = row.insert(Column { face, meaning: Meaning::Field(field) }, value),
                }
            }
        }
        row.extend(write::layout_word(card).map(|word| {
            (Column { face: 0, meaning: Meaning::Field(Field::Layout) }, word.to_owned())
        }));
        rows.push(row);
    }
    let rules = Column { face: 0, meaning: Meaning::Field(Field::Rules) };
    let columns: Vec<Column> = rows
        .iter()
        .flat_map(|row| row.keys().copied())
        .chain([rules])
        .sorted_unstable()
        .dedup()
        .collect();
    let cell =
        |text: Option<&String>| {
            text.map(|text| {
                if text.starts_with(FORMULA_STARTS) { format!("'{text}") } else { text.clone() }
            })
            .unwrap_or_default()
        };
    // Without a byte order mark, Excel takes the text for Windows-1252.
    let mut table = csv::Writer::from_writer("\u{FEFF}".as_bytes().to_vec());
    let records = rows
        .iter()
        .map(|row| columns.iter().map(|column| cell(row.get(column))).collect::<Vec<String>>());
    let failed = |cause: &dyn std::fmt::Display| {
        Diagnostic::error(format!("cannot make the table: {cause}"))
    };
    for record in [columns.iter().map(|column| column.words()).collect()].into_iter().chain(records)
    {
        table.write_record(record).map_err(|error| failed(&error))?;
    }
    order.works.put(
        &format!("{}.csv", order.stem),
        &table.into_inner().map_err(|error| failed(&error))?,
    )?;
    Ok(format!(
        "Open {}.csv in any spreadsheet program. It has no pictures; `import` reads it again.",
        order.stem
    ))
}
