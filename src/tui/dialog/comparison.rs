//! How one deck differs from another.

use crossterm::event::KeyEvent;
use ratatui::layout::Size;
use ratatui::text::Line;

use super::{Dialog, Reply};
use crate::review::compare::Change;
use crate::tui::answer::DeckAnswer;
use crate::tui::colors::Colors;
use crate::tui::keys::{Action, Context};
use crate::tui::widgets::clipped;

pub struct Comparison {
    title: String,
    /// The key of the older deck.
    older: String,
    changes: Vec<Change>,
    skipped: usize,
}

impl Comparison {
    pub fn new(title: String, older: String, changes: Vec<Change>) -> Self {
        Self { title, older, changes, skipped: 0 }
    }

    fn lines(&self, width: u16, colors: &Colors) -> Vec<Line<'static>> {
        let mut lines = Vec::new();
        for zone in self.changes.chunk_by(|first, second| first.zone == second.zone) {
            lines.push(Line::styled(zone[0].zone.title(), colors.accent));
            for change in zone {
                lines.push(Line::styled(
                    clipped(&format!("  {change}"), width.into()),
                    if change.after > change.before { colors.added } else { colors.removed },
                ));
            }
        }
        if lines.is_empty() {
            lines.push(Line::raw("The decks hold the same cards."));
        }
        lines
    }
}

impl Dialog for Comparison {
    fn on_key(&mut self, _: KeyEvent, action: Option<Action>) -> Reply {
        match action {
            Some(Action::Print) => Reply::Answer(DeckAnswer::PrintSince(self.older.clone()).into()),
            Some(Action::Back | Action::Quit) => Reply::Close,
            Some(Action::Move(motion)) => {
                self.skipped = motion.from(self.skipped, 2 * self.changes.len());
                Reply::Stay
            }
            _ => Reply::Stay,
        }
    }

    fn scroll(&mut self, room: Size, colors: &Colors) {
        self.skipped = self
            .skipped
            .min(self.lines(room.width, colors).len().saturating_sub(room.height.into()));
    }

    fn content(&self, room: Size, colors: &Colors) -> (String, Vec<Line<'static>>) {
        let lines: Vec<Line<'static>> =
            self.lines(room.width, colors).into_iter().skip(self.skipped).collect();
        (
            format!(
                "{}{}",
                self.title,
                if lines.len() > room.height.into() { " · j for more" } else { "" }
            ),
            lines,
        )
    }

    fn context(&self) -> Context {
        Context::Comparison
    }
}
