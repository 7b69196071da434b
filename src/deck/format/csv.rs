//! This is the format of the tables that MTGO and collection sites export. Columns are found by their titles.

use std::collections::BTreeSet;

use super::csv_columns::{Columns, NAME, may_change_the_meaning};
use super::{Dialect, Format, mtgo, tags};
use crate::card::Printing;
use crate::deck::{Deck, Entry, Spans, Zone, copies};
use crate::text::limits::check_field;
use crate::text::lines::{LineCounter, line_ending};
use crate::text::splice::Edit;
use crate::text::table::{TableRow, TextTable, cell_spans, stray_quote, whole_number};
use crate::text::wording::quoted;
use crate::text::{Diagnostic, Outcome, fold};

pub const DIALECT: Dialect = Dialect {
    open_zone: |deck, _, rows| super::dialect::at_end(deck, rows.to_owned()),
    reader: super::DeckReader::Text(|text| {
        // A Manalink deck's header may look like a table's.
        let is_anothers = super::is_xml(text) || super::manalink::recognises(text);
        table(if is_anothers { "" } else { text })
            .map(|(table, columns)| read(text, &table, &columns, Err))
    }),
    name: "csv",
    suffix: "csv",
    has_groups: false,
    row: new_row,
    escape: cell,
    missing_count: |_| None,
    set_apart,
    holds_foils: true,
    holds_tags: true,
    retag,
    holds_printings: true,
    zone: |zone| {
        if matches!(zone, Zone::Section(_)) { (Dialect::LINES.zone)(zone) } else { Some(zone) }
    },
    write: Some(|deck| Ok(for_moxfield(deck).into_bytes())),
    ..Dialect::LINES
};

/// Moxfield's own columns have no zone, so one is added where the deck needs it.
fn for_moxfield(deck: &Deck) -> String {
    let has_zones = deck.entries.iter().any(|entry| entry.zone != Zone::Main);
    let has_tags = deck.entries.iter().any(|entry| !entry.tags.is_empty());
    let mut text = format!(
        "Count,Name,Edition,Collector Number,Foil{}{}\r\n",
        if has_zones { ",Board" } else { "" },
        if has_tags { ",Tags" } else { "" }
    );
    for entry in &deck.entries {
        let printing = entry.printing.as_deref();
        let mut cells = vec![
            entry.count.to_string(),
            cell(&as_text(&entry.name)),
            as_text(&printing.map(|printing| printing.set.to_lowercase()).unwrap_or_default()),
            as_text(printing.and_then(|printing| printing.number.as_deref()).unwrap_or("")),
            if entry.foil { "foil" } else { "" }.to_owned(),
        ];
        cells.extend(has_zones.then(|| entry.zone.key().to_owned()));
        cells.extend(has_tags.then(|| cell(&as_text(&entry.tags.join(",")))));
        text += &(cells.join(",") + "\r\n");
    }
    text
}

/// Keeps a spreadsheet from running a cell as a formula. `+2 Mace` calls nothing, and must stay a card's name.
fn as_text(cell: &str) -> String {
    let could_run = cell.starts_with(['=', '@'])
        || (cell.starts_with(['+', '-']) && cell.contains(['(', '|', '!', '=']));
    if could_run { format!("'{cell}") } else { cell.to_owned() }
}

fn cell(name: &str) -> String {
    if name.contains([',', ';', '\t', '|', '"']) {
        format!("\"{}\"", name.replace('"', "\"\""))
    } else {
        name.to_owned()
    }
}

pub fn table(text: &str) -> Option<(TextTable<'_>, Columns)> {
    let table = TextTable::find(text, |header| Columns::of(header).is_some())?;
    Columns::of(&table.header).map(|columns| (table, columns))
}

fn says_yes(cell: &str) -> bool {
    ["yes", "y", "true", "1", "x"].iter().any(|word| cell.eq_ignore_ascii_case(word))
}

/// `on_bad_row` either passes a row's error on, which ends the reading, or gives the warning that is kept in its place.
pub fn read(
    text: &str,
    table: &TextTable<'_>,
    columns: &Columns,
    on_bad_row: fn(Diagnostic) -> Outcome<Diagnostic>,
) -> Outcome<Deck> {
    let mut deck = Deck::empty(Format::Csv);
    let mut lines = LineCounter::new(text);
    let mut unused = BTreeSet::new();
    let mut boards = BTreeSet::new();
    let titles = table.header.titles();
    let telling: Vec<bool> = titles.iter().map(|title| may_change_the_meaning(title)).collect();
    table.each_row(|row: TableRow<'_>| {
        let line = lines.line_at(row.span.start);
        let written = &text[row.span.clone()];
        let name = row.cell(columns.name);
        let is_total = row.cells().take(2).any(|cell| {
            ["total", "totals", "sum"].iter().any(|word| cell.eq_ignore_ascii_case(word))
        });
        if name.is_empty()
            || is_total
            || written.starts_with("```")
            || NAME.contains(&fold(name).as_str())
        {
            deck.keep_unknown(line, written);
            return Ok(true);
        }
        if name.contains(['\r', '\n']) {
            let error = Diagnostic::error("a card's name runs over several lines")
                .with_hint("look for a stray quote");
            deck.diagnostics.push(on_bad_row(error.at_line(line))?);
            return Ok(true);
        }
        if row.has_stray_quote {
            deck.diagnostics.push(stray_quote(line));
        }
        let board = row.cell(columns.board);
        if !board.is_empty()
            && Zone::named(board).is_none()
            && boards.len() < 20
            && boards.insert(board.to_owned())
        {
            let message = format!(
                "the board {} is not known, so its cards are taken as the maybeboard",
                quoted(board)
            );
            deck.diagnostics.push(Diagnostic::warning(message).at_line(line));
        }
        for (column, cell) in row.cells().enumerate().take(titles.len()) {
            // Where no column is known to count, any small numbers may be the counts.
            let may_count = columns.counts.is_empty()
                && !titles[column].ends_with("id")
                && !["cmc", "mv", "manavalue", "power", "toughness"]
                    .contains(&titles[column].as_str())
                && matches!(whole_number(cell), Some(2..100));
            if (may_count
                || (telling[column]
                    && !["", "0", "no", "false"].contains(&cell.to_lowercase().as_str())))
                && !columns.is_used(column)
            {
                unused.insert(column);
            }
        }
        let entries = check_field(name)
            .and_then(|()| entries_of(&row, columns, &cell_spans(written, table.separator)));
        match entries {
            Ok(entries) => {
                deck.entries.extend(entries.into_iter().map(|entry| Entry { line, ..entry }))
            }
            Err(error) => deck.diagnostics.push(on_bad_row(error.at_line(line))?),
        }
        Ok::<bool, Diagnostic>(true)
    })?;
    deck.diagnostics.extend(unused.into_iter().map(|column| {
        Diagnostic::warning(format!(
            "column {}, {}, is not used",
            column + 1,
            quoted(&titles[column])
        ))
        .with_hint("if it matters, give it the title Count, Foil or Board")
    }));
    Ok(deck)
}

/// Makes an entry for each count column in which the row has copies.
fn entries_of(
    row: &TableRow<'_>,
    columns: &Columns,
    cells: &[std::ops::Range<usize>],
) -> Outcome<Vec<Entry>> {
    let span = |column: usize| cells.get(column).cloned().unwrap_or(0..0);
    let finish = row.cell(columns.foil).to_lowercase();
    let set = row.cell(columns.set);
    // MTGO writes a number with the size of its set.
    let number = row.cell(columns.number).split('/').next().filter(|number| !number.is_empty());
    let one = Entry {
        zone: zone_of(row, columns),
        tags: tags::listed(row.cell(columns.tags.or(columns.category))).collect(),
        count: 1,
        name: row.cell(columns.name).to_owned(),
        foil: says_yes(&finish)
            || (["foil", "etched", "premium"].iter().any(|word| finish.contains(word))
                && !finish.starts_with("no")),
        // Some sites give a set's whole name, which no deck format can use.
        printing: ((2..=6).contains(&set.len()) && !set.contains(' '))
            .then(|| Box::new(Printing { set: set.to_owned(), number: number.map(str::to_owned) })),
        spans: Spans { row: row.span.clone(), id: 0..0, count: 0..0, name: span(columns.name) },
        ..Entry::default()
    };
    let mut entries = Vec::new();
    for counted in &columns.counts {
        let written = row.cell(counted.column);
        let mut entry = one.clone();
        entry.count =
            if written.is_empty() && columns.counts.len() > 1 { 0 } else { copies(written)? };
        entry.zone = counted.zone.unwrap_or(one.zone);
        entry.foil |= counted.foil;
        entry.spans.count = span(counted.column);
        entries.push(entry);
    }
    match entries.split_first_mut() {
        None => return Ok(vec![one]),
        Some((plain, others)) if columns.total == Some(columns.counts[0].column) => {
            plain.count = plain.count.saturating_sub(others.iter().map(|entry| entry.count).sum());
        }
        Some(_) => {}
    }
    if entries.iter().any(|entry| entry.count > 0) {
        entries.retain(|entry| entry.count > 0);
    } else {
        entries.truncate(1);
    }
    Ok(entries)
}

fn zone_of(row: &TableRow<'_>, columns: &Columns) -> Zone {
    let flagged =
        columns.flags.iter().find(|(column, _)| says_yes(row.cell(*column))).map(|(_, zone)| *zone);
    let board = Some(row.cell(columns.board))
        .filter(|board| !board.is_empty())
        .map(|board| Zone::named(board).unwrap_or(Zone::Maybe));
    let category = || Zone::of_category(row.cell(columns.category).split([',', ';']).next()?);
    let annotated = (row.cell(columns.annotation) == mtgo::COMMANDER).then_some(Zone::Commander);
    // ManaBox exports its lists of wishes among the binders.
    let wished = row.cell(columns.binder_type).eq_ignore_ascii_case("list").then_some(Zone::Maybe);
    annotated.or(wished).or(flagged).or(board).or_else(category).unwrap_or_default()
}

fn retag(deck: &Deck, row: &str, tags: &[String]) -> String {
    let retagged = || {
        let (table, columns) = table(deck.text())?;
        let span =
            cell_spans(row, table.separator).get(columns.tags.or(columns.category)?)?.clone();
        let zones = row[span.clone()]
            .trim_matches('"')
            .split([',', ';'])
            .filter(|word| Zone::of_category(word).is_some());
        let all: Vec<&str> = zones.chain(tags.iter().map(String::as_str)).collect();
        Some(crate::text::splice::spliced(row, vec![(span, cell(&as_text(&all.join(","))))]))
    };
    retagged().unwrap_or_else(|| row.to_owned())
}

/// Empties the other counts of the entry's row, and keeps its total true.
fn set_apart(deck: &Deck, entry: &Entry, count: u32) -> Vec<Edit> {
    let Some((table, columns)) = table(deck.text())
        .filter(|(_, columns)| columns.counts.len() > 1 || columns.total.is_some())
    else {
        return Vec::new();
    };
    let written = &deck.text()[entry.spans.row.clone()];
    let cells = cell_spans(written, table.separator).into_iter().enumerate();
    cells
        .filter_map(|(column, span)| {
            let is_count = columns.counts.iter().any(|counted| counted.column == column);
            if columns.total == Some(column) {
                Some((span, count.to_string()))
            } else {
                (is_count && span != entry.spans.count && !span.is_empty())
                    .then(|| (span, "0".to_owned()))
            }
        })
        .collect()
}

/// Writes a row that says which card, how many and where. A line that has moved keeps its other cells too.
fn new_row(deck: &Deck, entry: &Entry) -> String {
    let Some((table, columns)) = table(deck.text()) else {
        return cell(&entry.name);
    };
    let mut cells = vec![String::new(); table.header.width()];
    if deck.entries.iter().any(|old| old.spans == entry.spans && old.name == entry.name) {
        let written = &deck.text()[entry.spans.row.clone()];
        for (cell, span) in cells.iter_mut().zip(cell_spans(written, table.separator)) {
            written[span].clone_into(cell);
        }
        for column in columns.counts.iter().map(|counted| counted.column).chain(columns.annotation)
        {
            "0".clone_into(&mut cells[column]);
        }
    }
    cells[columns.name] = cell(&entry.name);
    let counted = columns
        .counts
        .iter()
        .find(|counted| {
            counted.zone == Some(entry.zone)
                || (entry.zone == Zone::Main && entry.foil && counted.foil)
        })
        .or(columns.counts.first());
    for column in counted.map(|counted| counted.column).into_iter().chain(columns.total) {
        cells[column] = entry.count.to_string();
    }
    for &(column, zone) in &columns.flags {
        cells[column] = if entry.zone == zone { "Yes" } else { "No" }.to_owned();
    }
    if let Some(column) = columns.board.or(columns.category.filter(|_| entry.zone != Zone::Main)) {
        cells[column] = entry.zone.key().to_owned();
    }
    let repeats = if counted.is_some() { 1 } else { entry.count as usize };
    vec![cells.join(&char::from(table.separator).to_string()); repeats]
        .join(line_ending(deck.text(), "\n"))
}
