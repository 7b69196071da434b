//! The text widget. Only this file knows which crate it is.

use std::ops::Range;

use crossterm::event::{KeyCode, KeyEvent, KeyModifiers};
use ratatui::Frame;
use ratatui::layout::Rect;
use ratatui::style::{Modifier, Style};
use tui_textarea::{CursorMove, Input, TextArea, WrapMode};

use crate::tui::keys::typed;

pub struct Editor(TextArea<'static>);

impl Editor {
    pub fn new(lines: Vec<String>, row: usize) -> Self {
        let mut area = TextArea::default();
        let row = row.min(lines.len().saturating_sub(1));
        area.set_lines(lines, (row, 0));
        area.set_wrap_mode(WrapMode::WordOrGlyph);
        area.set_cursor_line_style(Style::new());
        area.set_selection_style(Style::new().add_modifier(Modifier::REVERSED));
        area.set_search_style(Style::new().add_modifier(Modifier::UNDERLINED | Modifier::BOLD));
        area.set_hard_tab_indent(true);
        area.set_max_histories(2000);
        area.set_undo_coalescing(true);
        Self(area)
    }

    pub fn lines(&self) -> &[String] {
        self.0.lines()
    }

    pub fn row(&self) -> usize {
        self.0.cursor().0
    }

    /// The cursor's line, up to the cursor and from it.
    pub fn around_cursor(&self) -> (&str, &str) {
        let ((row, column), lines) = (self.0.cursor(), self.lines());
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
            (_, Some(c)) => self.0.input(Input::from(KeyEvent::from(KeyCode::Char(c)))),
            (KeyCode::Home | KeyCode::End, _) if control => {
                let to = if key.code == KeyCode::Home {
                    [CursorMove::Top, CursorMove::Head]
                } else {
                    [CursorMove::Bottom, CursorMove::End]
                };
                to.into_iter().for_each(|to| self.0.move_cursor(to));
                false
            }
            // A line feed from an unbracketed paste arrives as Ctrl-J.
            (KeyCode::Char('j'), _) if control => self.insert("\n"),
            (KeyCode::Char('w' | 'k' | 'e' | 'h'), _) if control => self.0.input(Input::from(key)),
            (KeyCode::Char(_), _) => false,
            _ => self.0.input(Input::from(key)),
        }
    }

    pub fn insert(&mut self, text: &str) -> bool {
        self.0
            .insert_str(text.replace(|c: char| c.is_control() && !matches!(c, '\n' | '\t'), ""))
    }

    /// Replaces so many characters before the cursor.
    pub fn replace_before_cursor(&mut self, characters: usize, text: &str) {
        self.0.cancel_selection();
        (0..characters).for_each(|_| self.0.move_cursor(CursorMove::Back));
        self.0.delete_str(characters);
        self.insert(text);
    }

    pub fn undo(&mut self, back: bool) -> bool {
        self.0.cancel_selection();
        if back { self.0.undo() } else { self.0.redo() }
    }

    pub fn select_all(&mut self) {
        self.0.select_all();
    }

    /// Selects the last characters of the cursor's line, so that typing replaces them.
    pub fn select_end_of_line(&mut self, characters: usize) {
        self.0.move_cursor(CursorMove::End);
        (0..characters).for_each(|_| self.0.move_cursor(CursorMove::Back));
        self.0.start_selection();
        self.0.move_cursor(CursorMove::End);
    }

    /// The selected text, which is removed if `cut`.
    pub fn take_selection(&mut self, cut: bool) -> Option<String> {
        self.0
            .selection_range()
            .filter(|(start, end)| start != end)?;
        if cut {
            _ = self.0.cut()
        } else {
            self.0.copy()
        }
        Some(self.0.yank_text())
    }

    /// Marks every place that has `text`, in any letter case. An empty text marks none.
    pub fn search_for(&mut self, text: &str) {
        _ = self.0.set_search_pattern(if text.is_empty() {
            String::new()
        } else {
            format!("(?i){}", regex::escape(text))
        });
    }

    pub fn find(&mut self, here_too: bool) -> bool {
        self.0.cancel_selection();
        self.0.search_forward(here_too)
    }

    /// Styles spans of rows, given in bytes. They are set anew after each edit.
    pub fn highlight(&mut self, spans: impl Iterator<Item = (usize, Range<usize>, Style)>) {
        self.0.clear_custom_highlight();
        spans
            .filter(|(_, span, _)| !span.is_empty())
            .for_each(|(row, span, style)| {
                self.0
                    .custom_highlight(((row, span.start), (row, span.end)), style, 1)
            });
    }

    pub fn draw(&self, frame: &mut Frame<'_>, area: Rect) {
        if area.width >= 8 && area.height > 0 {
            frame.render_widget(&self.0, area);
        }
    }
}
