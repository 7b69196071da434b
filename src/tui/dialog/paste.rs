//! This dialog gathers a deck list in a terminal that sends a paste as keys.

use std::time::{Duration, Instant};

use crossterm::event::{KeyCode, KeyEvent};
use ratatui::layout::Size;
use ratatui::text::Line;

use super::{Dialog, Reply};
use crate::text::wording::counted;
use crate::tui::colors::ScreenColors;
use crate::tui::keys::{Context, Input, name_of, typed};
use crate::tui::widgets::wrapped;

/// The keys of a paste come closer together than this, and nobody's fingers do.
const BURST: Duration = Duration::from_millis(5);
/// A paste has ended when no key has come for so long.
const PAUSE: Duration = Duration::from_millis(500);

#[derive(Default)]
pub struct Paste {
    text: String,
    last_key: Option<Instant>,
    /// This is true if the last key came in a burst.
    was_pasted: bool,
}

impl Paste {
    /// A list's own line ends arrive as Enter too. The user's comes after a pause: behind a paste, or on an empty line.
    fn ends_with(&mut self, key: KeyEvent, now: Instant) -> bool {
        let gap = self.last_key.replace(now).map_or(PAUSE, |last| now - last);
        let follows_a_paste = std::mem::replace(&mut self.was_pasted, gap < BURST);
        let ends = key.code == KeyCode::Enter
            && gap >= PAUSE
            && !self.text.trim().is_empty()
            && (follows_a_paste || self.text.ends_with('\n'));
        match (typed(key), key.code) {
            _ if ends => {}
            (Some(c), _) => self.text.push(c),
            // A line feed arrives as Ctrl-J.
            (None, KeyCode::Enter | KeyCode::Char('j')) => self.text.push('\n'),
            (None, KeyCode::Tab) => self.text.push('\t'),
            _ => {}
        }
        ends
    }
}

impl Dialog for Paste {
    type Answer = String;

    fn on_input(&mut self, input: Input<'_>) -> Reply<Self::Answer> {
        let key = match input {
            Input::Back => return Reply::Close,
            Input::Paste(text) => return Reply::Answer(self.text.clone() + text),
            Input::Key(key) => key,
            Input::Enter => KeyCode::Enter.into(),
            Input::Complete => KeyCode::Tab.into(),
            Input::Move(_) | Input::Click(_) => return Reply::Stay,
        };
        if name_of(key) == "Ctrl-S" || self.ends_with(key, Instant::now()) {
            Reply::Answer(self.text.clone())
        } else {
            Reply::Stay
        }
    }

    fn content(&self, room: Size, colors: &ScreenColors) -> (String, Vec<Line<'static>>) {
        let advice = format!(
            "Paste the list now, then press Enter. So far: {}.",
            counted(self.text.lines().count(), "line")
        );
        ("Paste a deck".to_owned(), wrapped(&advice, colors.base, room.width))
    }

    fn context(&self) -> Context {
        Context::Line
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_an_enter_after_a_pause_ends_a_paste() {
        let mut paste = Paste::default();
        let now = Instant::now();
        for c in "4 Ox\n\n2 Imp".chars() {
            let key = if c == '\n' { KeyCode::Enter } else { KeyCode::Char(c) };
            assert!(!paste.ends_with(key.into(), now));
        }
        assert!(paste.ends_with(KeyCode::Enter.into(), now + PAUSE));
        assert_eq!(paste.text, "4 Ox\n\n2 Imp");
    }
}
