//! The text widget. Only this file knows which crate it is.

use std::ops::Range;

use crossterm::event::{KeyCode, KeyEvent, KeyModifiers};
use ratatui::Frame;
use ratatui::layout::Rect;
use ratatui::style::{Modifier, Style};
use tui_textarea::{CursorMove, Input, TextArea, WrapMode};

use crate::review::history::Travel;
use crate::tui::keys::typed;

/// Where a search starts.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Start {
    AtCursor,
    PastCursor,
}

pub struct Editor {
    area: TextArea<'static>,
    /// The widget's own marking of matches overflows on a wrapped line, so it has the pattern only while it searches.
    sought: Option<regex::Regex>,
}

impl Editor {
    pub fn new(lines: Vec<String>, row: usize) -> Self {
        let mut area = TextArea::default();
        let row = row.min(lines.len().saturating_sub(1));
        area.set_lines(lines, (row, 0));
        area.set_wrap_mode(WrapMode::WordOrGlyph);
        area.set_cursor_line_style(Style::new());
        area.set_selection_style(Style::new().add_modifier(Modifier::REVERSED));

        area.set_hard_tab_indent(true);
        area.set_max_histories(2000);
        area.set_undo_coalescing(true);
        Self { area, sought: None }
    }

    pub fn lines(&self) -> &[String] {
        self.area.lines()
    }

    pub fn row(&self) -> usize {
        self.area.cursor().0
    }

    /// The cursor's line, up to the cursor and from it.
    pub fn around_cursor(&self) -> (&str, &str) {
        let ((row, column), lines) = (self.area.cursor(), self.lines());
        lines[row].split_at(
            lines[row]
                .char_indices()
                .nth(column)
                .map_or(lines[row].len(), |(at, _)| at),
        )
    }

    /// Handles a key that types, deletes, moves or selects. Returns whether the text changed.
    pub fn on_key(&mut self, key: KeyEvent) -> bool {
        let control = key.modifiers.contains(KeyModifiers::CONTROL);
        match (key.code, typed(key)) {
            (_, Some(c)) if c.is_control() => false,
            (_, Some(c)) => self
                .area
                .input(Input::from(KeyEvent::from(KeyCode::Char(c)))),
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

    /// Replaces so many characters before the cursor.
    pub fn replace_before_cursor(&mut self, characters: usize, text: &str) {
        self.area.cancel_selection();
        for _ in 0..characters {
            self.area.move_cursor(CursorMove::Back);
        }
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
        for _ in self.row()..row {
            self.area.move_cursor(CursorMove::End);
            self.area.move_cursor(CursorMove::Forward);
        }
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
        self.area
            .selection_range()
            .is_some_and(|(start, end)| start != end)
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
        _ = self
            .area
            .set_search_pattern(self.sought.as_ref().map_or("", regex::Regex::as_str));
        let found = self.area.search_forward(start == Start::AtCursor);
        _ = self.area.set_search_pattern("");
        found
    }

    /// Styles spans of rows, given in bytes, and what is sought in `rows`. They are set anew after each edit.
    pub fn highlight(
        &mut self,
        rows: Range<usize>,
        spans: impl Iterator<Item = (usize, Range<usize>, Style)>,
    ) {
        self.area.clear_custom_highlight();
        let (marked, lines) = (
            Style::new().add_modifier(Modifier::UNDERLINED | Modifier::BOLD),
            self.area.lines(),
        );
        let found: Vec<(usize, Range<usize>, Style)> = rows
            .flat_map(|row| {
                self.sought
                    .iter()
                    .flat_map(move |sought| sought.find_iter(&lines[row]))
                    .map(move |found| (row, found.range(), marked))
            })
            .collect();
        for (row, span, style) in spans.chain(found).filter(|(_, span, _)| !span.is_empty()) {
            self.area
                .custom_highlight(((row, span.start), (row, span.end)), style, 1);
        }
    }

    pub fn draw(&self, frame: &mut Frame<'_>, area: Rect) {
        if area.width >= 8 && area.height > 0 {
            frame.render_widget(&self.area, area);
        }
    }
}
