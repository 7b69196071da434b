//! The editor holds the text being edited, and wraps it into rows. Only this file knows which crate stores the text.

use std::ops::Range;

use crossterm::event::{KeyCode, KeyEvent, KeyModifiers};
use ratatui::layout::Size;
use ratatui::style::{Modifier, Style};
use ratatui::text::Line;
use tui_textarea::{CursorMove, Input, TextArea};

use super::wrapping::{self, WrappedRow};
use crate::review::proposals::history::Travel;
use crate::spoiler;
use crate::tui::keys::{Direction, typed};

/// A spot is the index of a line, and of one of the rows that it wraps into.
type Spot = (usize, usize);

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Start {
    AtCursor,
    PastCursor,
}

pub struct Editor {
    area: TextArea<'static>,
    sought: Option<regex::Regex>,
    style: spoiler::Style,
    /// Each mark is a line, a span of its bytes, and the style for that span.
    marks: Vec<(usize, Range<usize>, Style)>,
    room: Size,
    top: Spot,
    /// The cursor tries to keep to this column while it moves up and down.
    goal: Option<usize>,
}

impl Editor {
    pub fn new(lines: Vec<String>, row: usize, style: spoiler::Style) -> Self {
        let mut area = TextArea::default();
        let row = row.min(lines.len().saturating_sub(1));
        area.set_lines(lines, (row, 0));
        area.set_hard_tab_indent(true);
        area.set_max_histories(2000);
        area.set_undo_coalescing(true);
        Self {
            area,
            sought: None,
            style,
            marks: Vec::new(),
            room: Size::new(80, 20),
            top: (row, 0),
            goal: None,
        }
    }

    pub fn lines(&self) -> &[String] {
        self.area.lines()
    }

    pub fn row(&self) -> usize {
        self.area.cursor().0
    }

    /// Returns the cursor's line in two parts, before the cursor and from it on.
    pub fn around_cursor(&self) -> (&str, &str) {
        let (row, column) = self.area.cursor();
        let lines = self.lines();
        lines[row]
            .split_at(lines[row].char_indices().nth(column).map_or(lines[row].len(), |(at, _)| at))
    }

    /// Handles a key that types, deletes, moves or selects. Returns whether the text changed.
    pub fn on_key(&mut self, key: KeyEvent) -> bool {
        let control = key.modifiers.contains(KeyModifiers::CONTROL);
        let goal = self.goal.take();
        match (key.code, typed(key)) {
            (KeyCode::Up | KeyCode::Down | KeyCode::PageUp | KeyCode::PageDown, _) => {
                match (key.modifiers.contains(KeyModifiers::SHIFT), self.area.is_selecting()) {
                    (true, false) => self.area.start_selection(),
                    (true, true) => {}
                    (false, _) => self.area.cancel_selection(),
                }
                let direction = if matches!(key.code, KeyCode::Up | KeyCode::PageUp) {
                    Direction::Back
                } else {
                    Direction::Forward
                };
                let rows = if matches!(key.code, KeyCode::Up | KeyCode::Down) {
                    1
                } else {
                    self.room.height
                };
                self.move_by(rows, direction, goal);
                false
            }
            (_, Some(c)) if c.is_control() => false,
            (_, Some(c)) => self.area.input(Input::from(KeyEvent::from(KeyCode::Char(c)))),
            (KeyCode::Home | KeyCode::End, _) if control => {
                let to = if key.code == KeyCode::Home {
                    [CursorMove::Top, CursorMove::Head]
                } else {
                    [CursorMove::Bottom, CursorMove::End]
                };
                for to in to {
                    self.area.move_cursor(to);
                }
                false
            }
            // A line feed from an unbracketed paste arrives as Ctrl-J.
            (KeyCode::Char('j'), _) if control => self.insert("\n"),
            (KeyCode::Char('w' | 'k' | 'e' | 'h'), _) if control => {
                self.area.input(Input::from(key))
            }
            (KeyCode::Char(_), _) => false,
            _ => self.area.input(Input::from(key)),
        }
    }

    pub fn insert(&mut self, text: &str) -> bool {
        self.area
            .insert_str(text.replace(|c: char| c.is_control() && !matches!(c, '\n' | '\t'), ""))
    }

    /// Replaces the given number of characters before the cursor.
    pub fn replace_before_cursor(&mut self, characters: usize, text: &str) {
        self.area.cancel_selection();
        for _ in 0..characters {
            self.area.move_cursor(CursorMove::Back);
        }
        self.area.delete_str(characters);
        self.insert(text);
    }

    /// Replaces the given number of characters, starting at a byte of a row.
    pub fn replace(&mut self, row: usize, byte: usize, characters: usize, text: &str) {
        self.area.cancel_selection();
        self.move_to(row, byte);
        self.area.delete_str(characters);
        self.insert(text);
    }

    pub fn travel(&mut self, travel: Travel) -> bool {
        self.area.cancel_selection();
        match travel {
            Travel::Undo => self.area.undo(),
            Travel::Redo => self.area.redo(),
        }
    }

    pub fn go_to_end_of(&mut self, row: usize) {
        self.area.cancel_selection();
        self.move_to(row, 0);
        self.area.move_cursor(CursorMove::End);
    }

    pub fn select_all(&mut self) {
        self.area.select_all();
    }

    /// Selects the last characters of the cursor's line, so that typing replaces them.
    pub fn select_end_of_line(&mut self, characters: usize) {
        self.area.move_cursor(CursorMove::End);
        for _ in 0..characters {
            self.area.move_cursor(CursorMove::Back);
        }
        self.area.start_selection();
        self.area.move_cursor(CursorMove::End);
    }

    fn has_selection(&self) -> bool {
        self.area.selection_range().is_some_and(|(start, end)| start != end)
    }

    pub fn copy(&mut self) -> Option<String> {
        if !self.has_selection() {
            return None;
        }
        self.area.copy();
        Some(self.area.yank_text())
    }

    pub fn cut(&mut self) -> Option<String> {
        (self.has_selection() && self.area.cut()).then(|| self.area.yank_text())
    }

    /// Marks every place that has `text`, in any letter case. An empty text marks none.
    pub fn search_for(&mut self, text: &str) {
        let pattern = regex::Regex::new(&format!("(?i){}", regex::escape(text)));
        self.sought = pattern.ok().filter(|_| !text.is_empty());
    }

    pub fn find(&mut self, start: Start) -> bool {
        self.area.cancel_selection();
        _ = self.area.set_search_pattern(self.sought.as_ref().map_or("", regex::Regex::as_str));
        let found = self.area.search_forward(start == Start::AtCursor);
        _ = self.area.set_search_pattern("");
        found
    }

    /// Styles these spans of bytes, and the search's matches in `rows`. The styles are set anew after each edit.
    pub fn highlight(
        &mut self,
        rows: Range<usize>,
        spans: impl Iterator<Item = (usize, Range<usize>, Style)>,
    ) {
        self.marks = spans.collect();
        let Some(sought) = &self.sought else { return };
        let marked = Style::new().add_modifier(Modifier::UNDERLINED | Modifier::BOLD);
        for row in rows {
            self.marks.extend(
                sought.find_iter(&self.area.lines()[row]).map(|found| (row, found.range(), marked)),
            );
        }
    }

    fn rows_of(&self, line: usize) -> Vec<WrappedRow> {
        wrapping::rows(&self.lines()[line], self.style, self.room.width)
    }

    fn cursor_spot(&self) -> Spot {
        (self.row(), wrapping::row_of(&self.rows_of(self.row()), self.around_cursor().0.len()))
    }

    /// Returns the spot that is `rows` rows away, stopping at the first or the last row.
    fn spot_from(&self, (mut line, mut row): Spot, rows: u16, direction: Direction) -> Spot {
        let mut length = self.rows_of(line).len();
        for _ in 0..rows {
            match direction {
                Direction::Back if row > 0 => row -= 1,
                Direction::Forward if row + 1 < length => row += 1,
                Direction::Back if line > 0 => {
                    line -= 1;
                    row = self.rows_of(line).len() - 1;
                }
                Direction::Forward if line + 1 < self.lines().len() => {
                    line += 1;
                    row = 0;
                    length = self.rows_of(line).len();
                }
                _ => break,
            }
        }
        (line, row)
    }

    fn move_by(&mut self, rows: u16, direction: Direction, goal: Option<usize>) {
        let from = self.cursor_spot();
        let goal = goal.unwrap_or_else(|| {
            self.rows_of(from.0)[from.1]
                .column_of(&self.lines()[from.0], self.around_cursor().0.len())
        });
        let (line, row) = self.spot_from(from, rows, direction);
        self.move_to(line, self.rows_of(line)[row].byte_at(&self.lines()[line], goal));
        self.goal = Some(goal);
    }

    pub fn move_to(&mut self, line: usize, byte: usize) {
        let column = self.lines()[line][..byte].chars().count();
        if let (Ok(line), Ok(column)) = (u16::try_from(line), u16::try_from(column)) {
            self.area.move_cursor(CursorMove::Jump(line, column));
            return;
        }
        // A jump takes only 16-bit positions, so the cursor walks to a place beyond them.
        for _ in 0..line.abs_diff(self.row()) {
            self.area.move_cursor(if line < self.row() {
                CursorMove::Up
            } else {
                CursorMove::Down
            });
        }
        self.area.move_cursor(CursorMove::Head);
        for _ in 0..column.min(4000) {
            self.area.move_cursor(CursorMove::Forward);
        }
    }

    /// Keeps the cursor in view.
    pub fn scroll(&mut self, room: Size) {
        self.room = room;
        let cursor = self.cursor_spot();
        let earliest = self.spot_from(cursor, room.height.saturating_sub(1), Direction::Back);
        self.top = self.top.clamp(earliest, cursor);
    }

    fn marks_of(&self, line: usize) -> Vec<(Range<usize>, Style)> {
        let own = self.marks.iter().filter(|(row, ..)| *row == line);
        let mut marks: Vec<(Range<usize>, Style)> =
            own.map(|(_, span, style)| (span.clone(), *style)).collect();
        let text = &self.lines()[line];
        let byte = |(row, column): (usize, usize)| match row.cmp(&line) {
            std::cmp::Ordering::Less => 0,
            std::cmp::Ordering::Equal => {
                text.char_indices().nth(column).map_or(text.len(), |(at, _)| at)
            }
            std::cmp::Ordering::Greater => text.len() + 1,
        };
        let reversed = Style::new().add_modifier(Modifier::REVERSED);
        marks.extend(
            self.area.selection_range().map(|(start, end)| (byte(start)..byte(end), reversed)),
        );
        marks.extend(
            (line == self.row()).then(|| byte(self.area.cursor())).map(|at| (at..at + 1, reversed)),
        );
        marks
    }

    pub fn shown(&self, faint: Style) -> Vec<Line<'static>> {
        let mut shown = Vec::new();
        for line in self.top.0..self.lines().len() {
            let left = usize::from(self.room.height) - shown.len();
            if left == 0 {
                break;
            }
            let marks: Vec<(Range<usize>, Style)> = self.marks_of(line);
            let skipped: usize = if line == self.top.0 { self.top.1 } else { 0 };
            shown.extend(
                self.rows_of(line)
                    .iter()
                    .skip(skipped)
                    .take(left)
                    .map(|row| row.painted(&self.lines()[line], &marks, faint)),
            );
        }
        shown
    }
}
