//! One line of typed text.

use crossterm::event::{KeyCode, KeyEvent, KeyModifiers};
use ratatui::style::{Modifier, Style};
use ratatui::text::Span;
use unicode_segmentation::UnicodeSegmentation;

use super::keys::typed;
use crate::text::safe::printable;

const LONGEST: usize = 1000;

#[derive(Clone, Debug, Default)]
pub struct LineInput {
    text: String,
    /// A byte offset.
    cursor: usize,
}

impl LineInput {
    pub fn text(&self) -> &str {
        &self.text
    }

    pub fn set(&mut self, text: &str) {
        *self = Self::default();
        self.insert(text);
    }

    pub fn insert(&mut self, text: &str) {
        let text = printable(text.trim_matches('\n'));
        let text = &text[..text.floor_char_boundary(LONGEST.saturating_sub(self.text.len()))];
        self.text.insert_str(self.cursor, text);
        self.cursor += text.len();
    }

    fn next(&self) -> usize {
        self.cursor
            + self.text[self.cursor..]
                .graphemes(true)
                .next()
                .map_or(0, str::len)
    }

    pub fn on_key(&mut self, key: KeyEvent) {
        let before = &self.text[..self.cursor];
        let previous = self.cursor - before.graphemes(true).next_back().map_or(0, str::len);
        let word_start: usize = before.trim_end().rfind(' ').map_or(0, |space| space + 1);
        match (key.code, typed(key)) {
            (_, Some(c)) => self.insert(&c.to_string()),
            (KeyCode::Left, _) => self.cursor = previous,
            (KeyCode::Right, _) => self.cursor = self.next(),
            (KeyCode::Home | KeyCode::Char('a'), _) => self.cursor = 0,
            (KeyCode::End | KeyCode::Char('e'), _) => self.cursor = self.text.len(),
            (KeyCode::Backspace | KeyCode::Char('h'), _) => self.remove(previous..self.cursor),
            (KeyCode::Delete, _) => self.remove(self.cursor..self.next()),
            (KeyCode::Char('u'), _) => self.remove(0..self.cursor),
            (KeyCode::Char('w'), _) if key.modifiers.contains(KeyModifiers::CONTROL) => {
                self.remove(word_start..self.cursor)
            }
            _ => {}
        }
    }

    fn remove(&mut self, span: std::ops::Range<usize>) {
        self.cursor = span.start;
        self.text.replace_range(span, "");
    }

    /// The text with its cursor, from far enough in that the cursor lies within `width` cells.
    pub fn spans(&self, width: u16) -> Vec<Span<'static>> {
        let under = Some(&self.text[self.cursor..self.next()])
            .filter(|under| !under.is_empty())
            .unwrap_or(" ");
        let before = super::widgets::tail(
            &self.text[..self.cursor],
            usize::from(width.saturating_sub(2)),
        );
        vec![
            Span::raw(before.to_owned()),
            Span::styled(
                under.to_owned(),
                Style::new().add_modifier(Modifier::REVERSED),
            ),
            Span::raw(self.text[self.next()..].to_owned()),
        ]
    }
}
