//! This dialog shows how one deck differs from another.

use ratatui::layout::Size;
use ratatui::style::Modifier;
use ratatui::text::{Line, Span};

use super::{Dialog, DialogKey, Reply, press};
use crate::review::deck::compare::CountChange;
use crate::tui::colors::ScreenColors;
use crate::tui::keys::{Context, Input};
use crate::tui::widgets::clipped;

pub struct Comparison {
    title: String,
    changes: Vec<CountChange>,
    skipped: usize,
}

impl Comparison {
    pub fn new(title: String, changes: Vec<CountChange>) -> Self {
        Self { title, changes, skipped: 0 }
    }

    fn lines(&self, width: u16, colors: &ScreenColors) -> Vec<Line<'static>> {
        let mut lines = Vec::new();
        for zone in self.changes.chunk_by(|first, second| first.zone == second.zone) {
            lines.push(Line::styled(zone[0].zone.title(), Modifier::BOLD));
            for change in zone {
                let text = clipped(&change.to_string(), usize::from(width).saturating_sub(2));
                let (count, name) = text.split_once(' ').unwrap_or((&text, ""));
                let mark = if change.after > change.before { colors.added } else { colors.removed };
                lines.push(Line::from(vec![
                    Span::styled(format!("  {count} "), mark),
                    Span::raw(name.to_owned()),
                ]));
            }
        }
        if lines.is_empty() {
            lines.push(Line::raw("The decks hold the same cards."));
        }
        lines
    }
}

pub const KEYS: &[DialogKey<Comparison>] = &[DialogKey::new(
    "print",
    "p",
    &[Context::Comparison],
    "Print only the cards that the older deck lacks",
    |_| Reply::Answer(()),
)
.footer(1, "print the new cards")];

impl Dialog for Comparison {
    type Answer = ();

    fn on_input(&mut self, input: Input<'_>) -> Reply<Self::Answer> {
        if let Input::Move(motion) = input {
            self.skipped = motion.from(self.skipped, 2 * self.changes.len());
        }
        press(self, KEYS, input)
    }

    fn scroll(&mut self, room: Size, colors: &ScreenColors) {
        self.skipped = self
            .skipped
            .min(self.lines(room.width, colors).len().saturating_sub(room.height.into()));
    }

    fn content(&self, room: Size, colors: &ScreenColors) -> (String, Vec<Line<'static>>) {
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
