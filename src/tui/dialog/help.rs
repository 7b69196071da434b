//! The keys that work in one place.

use ratatui::layout::Size;
use ratatui::text::{Line, Span};

use super::{Dialog, Reply};
use crate::tui::colors::ScreenColors;
use crate::tui::keys::{Binding, Context, Input};
use crate::tui::widgets::wrap;

const KEYS_WIDTH: usize = 16;

pub struct Help {
    of: Context,
    bindings: Vec<Binding>,
    skipped: usize,
    /// How many lines find no room.
    hidden: usize,
}

impl Help {
    pub fn of(context: Context, bindings: Vec<Binding>) -> Self {
        Self { of: context, bindings, skipped: 0, hidden: usize::MAX - 1 }
    }

    fn lines(&self, width: u16, colors: &ScreenColors) -> Vec<Line<'static>> {
        let mut lines = Vec::new();
        for context in self.of.chain() {
            if !lines.is_empty() {
                lines.push(Line::default());
            }
            lines.push(Line::styled(context.title(), colors.faint));
            for binding in self.bindings.iter().filter(|binding| binding.places.contains(&context))
            {
                let mut keys = binding.ways();
                for mut line in
                    wrap(vec![Span::raw(binding.help)], width.saturating_sub(KEYS_WIDTH as u16))
                {
                    line.spans
                        .insert(0, Span::styled(format!("{keys:KEYS_WIDTH$}"), colors.accent));
                    lines.push(line);
                    keys.clear();
                }
            }
        }
        lines
    }
}

impl Dialog for Help {
    type Answer = ();

    fn on_input(&mut self, input: Input<'_>) -> Reply<Self::Answer> {
        let Input::Move(motion) = input else { return Reply::Close };
        self.skipped = motion.from(self.skipped.min(usize::from(u16::MAX)), self.hidden + 1);
        Reply::Stay
    }

    fn scroll(&mut self, room: Size, colors: &ScreenColors) {
        self.hidden = self.lines(room.width, colors).len().saturating_sub(room.height.into());
        self.skipped = self.skipped.min(self.hidden);
    }

    fn content(&self, room: Size, colors: &ScreenColors) -> (String, Vec<Line<'static>>) {
        let title = if self.skipped < self.hidden { "Keys · j for more" } else { "Keys" };
        (title.to_owned(), self.lines(room.width, colors).into_iter().skip(self.skipped).collect())
    }

    fn widest(&self) -> u16 {
        92
    }
}
