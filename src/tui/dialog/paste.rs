//! Gathers a deck list in a terminal that sends a paste as keys.

use crossterm::event::{KeyCode, KeyEvent};
use ratatui::layout::Size;
use ratatui::text::Line;

use super::{Dialog, Reply};
use crate::text::wording::counted;
use crate::tui::answer::DeckAnswer;
use crate::tui::colors::Colors;
use crate::tui::keys::{Action, Context, typed};
use crate::tui::widgets::wrapped;

#[derive(Default)]
pub struct Paste(String);

impl Dialog for Paste {
    fn on_key(&mut self, key: KeyEvent, action: Option<Action>) -> Reply {
        match (typed(key), key.code) {
            _ if action == Some(Action::Back) => return Reply::Close,
            _ if Context::Editor.action(key) == Some(Action::Save) => return self.on_paste(""),
            (Some(c), _) => self.0.push(c),
            // A line feed arrives as Ctrl-J.
            (None, KeyCode::Enter | KeyCode::Char('j')) => self.0.push('\n'),
            (None, KeyCode::Tab) => self.0.push('\t'),
            _ => {}
        }
        Reply::Stay
    }

    fn on_paste(&mut self, text: &str) -> Reply {
        Reply::Answer(DeckAnswer::Pasted(self.0.clone() + text).into())
    }

    fn content(&self, room: Size, colors: &Colors) -> (String, Vec<Line<'static>>) {
        let advice = format!(
            "Paste the list now, then press Ctrl-S. So far: {}.",
            counted(self.0.lines().count(), "line")
        );
        (
            "Paste a deck".to_owned(),
            wrapped(&advice, colors.base, room.width),
        )
    }

    fn context(&self) -> Context {
        Context::Line
    }
}
