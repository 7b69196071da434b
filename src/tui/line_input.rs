//! This module holds one line of text while the user types it.

use crossterm::event::{Event, KeyEvent};
use ratatui::style::{Modifier, Style};
use ratatui::text::Span;
use tui_input::backend::crossterm::EventHandler;
use tui_input::{Input, InputRequest};

use super::keys::typed;
use crate::text::safe::printable;

const LONGEST: usize = 1000;

#[derive(Clone, Debug, Default)]
pub struct LineInput(Input);

impl LineInput {
    pub fn text(&self) -> &str {
        self.0.value()
    }

    pub fn set(&mut self, text: &str) {
        self.0.reset();
        self.insert(text);
    }

    pub fn insert(&mut self, text: &str) {
        for c in printable(text.trim_matches('\n'))
            .chars()
            .take(LONGEST.saturating_sub(self.text().len()))
        {
            self.0.handle(InputRequest::InsertChar(c));
        }
    }

    pub fn on_key(&mut self, key: KeyEvent) {
        match typed(key) {
            Some(c) => self.insert(&c.to_string()),
            None => _ = self.0.handle_event(&Event::Key(key)),
        }
    }

    /// Returns the text with its cursor. The start is cut off as needed to keep the cursor within `width` cells.
    pub fn spans(&self, width: u16) -> Vec<Span<'static>> {
        let mut chars = self.text().chars();
        let before: String = chars.by_ref().take(self.0.cursor()).collect();
        vec![
            Span::raw(
                super::widgets::tail(&before, usize::from(width.saturating_sub(2))).to_owned(),
            ),
            Span::styled(
                chars.next().unwrap_or(' ').to_string(),
                Style::new().add_modifier(Modifier::REVERSED),
            ),
            Span::raw(chars.as_str().to_owned()),
        ]
    }
}
