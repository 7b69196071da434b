//! This cursor moves over the counts of a table, whose rows come laid out as they are for the command line.

use ratatui::style::Modifier;
use ratatui::text::{Line, Span};

use super::colors::ScreenColors;
use super::keys::{Direction, Motion};
use super::widgets::Focus;
use crate::analysis::table::{Cell, Table};
use crate::card::color::ColorGroup;
use crate::text::pattern;

#[derive(Clone, Copy, Default)]
pub struct GridCursor {
    /// This is the index of the stop that has the cursor.
    at: usize,
    skipped: usize,
}

/// A stop is a cell that the cursor can be on.
#[derive(Clone, Copy)]
struct Stop {
    row: usize,
    cell: usize,
    /// The cell's text ends at this column.
    column: usize,
}

fn stops<T>(table: &Table<T>) -> Vec<Stop> {
    let mut stops = Vec::new();
    for (row, cells) in table.iter().enumerate() {
        let mut column = 0;
        for (cell, Cell { text, count }) in cells.iter().enumerate() {
            column += text.chars().count();
            stops.extend(count.as_ref().map(|_| Stop { row, cell, column }));
        }
    }
    stops
}

impl GridCursor {
    fn stop<T>(self, table: &Table<T>) -> Option<Stop> {
        let stops = stops(table);
        stops.get(self.at).or(stops.last()).copied()
    }

    pub fn marked<T>(self, table: &Table<T>) -> Option<&T> {
        let stop = self.stop(table)?;
        table[stop.row][stop.cell].count.as_ref()
    }

    pub fn step<T>(&mut self, direction: Direction, table: &Table<T>) {
        self.at = direction.motion().from(self.at, stops(table).len());
    }

    /// Goes to the nearest count of the row above or below.
    pub fn go<T>(&mut self, motion: Motion, table: &Table<T>) {
        let stops = stops(table);
        let Some(from) = self.stop(table) else { return };
        if matches!(motion, Motion::First | Motion::Last) {
            return self.at = motion.from(self.at, stops.len());
        }
        let is_up = matches!(motion, Motion::Up | Motion::PageUp);
        let beyond = (0..stops.len())
            .filter(|&at| stops[at].row != from.row && (stops[at].row < from.row) == is_up);
        let distance = |&at: &usize| {
            (stops[at].row.abs_diff(from.row), stops[at].column.abs_diff(from.column))
        };
        self.at = beyond.min_by_key(distance).unwrap_or(self.at);
    }

    /// Keeps the cursor in sight. On the last count, it also shows all the rows that follow.
    pub fn scroll<T>(&mut self, table: &Table<T>, height: u16) {
        let row = self.stop(table).map_or(0, |stop| stop.row);
        let last = if stops(table).last().is_some_and(|last| last.row == row) {
            table.len()
        } else {
            row + 1
        };
        self.skipped = last.saturating_sub(height.into()).min(row);
    }

    pub fn lines<T>(
        self,
        table: &Table<T>,
        focus: Focus,
        colors: &ScreenColors,
    ) -> Vec<Line<'static>> {
        let stop =
            self.stop(table).filter(|_| focus == Focus::On).map(|stop| (stop.row, stop.cell));
        let line = |(row, cells): (usize, &Vec<Cell<T>>)| {
            let span = |(at, Cell { text, count }): (usize, &Cell<T>)| {
                let group = ColorGroup::ALL.into_iter().find(|group| group.word() == text.trim());
                let style = match (count, group) {
                    _ if stop == Some((row, at)) => colors.base.add_modifier(Modifier::REVERSED),
                    _ if text.trim() == "·" => colors.faint,
                    (None, Some(group)) => colors.group(group),
                    (None, None) if text.starts_with(char::is_alphabetic) => {
                        colors.base.add_modifier(Modifier::BOLD)
                    }
                    (None, None) => colors.faint,
                    (Some(_), _) => colors.base,
                };
                // A bar keeps its own colour where it is selected, and only the mark of a warning has that of warnings.
                let part = |part: regex::Match<'_>| match part.as_str() {
                    "!" => Span::styled("!", colors.warning.add_modifier(Modifier::BOLD)),
                    bar if bar.starts_with('█') => Span::styled(bar.to_owned(), colors.accent),
                    other => Span::styled(other.to_owned(), style),
                };
                pattern!("█+|!|[^█!]+").find_iter(text).map(part).collect::<Vec<_>>()
            };
            cells.iter().enumerate().flat_map(span).collect()
        };
        table.iter().enumerate().skip(self.skipped).map(line).collect()
    }
}
