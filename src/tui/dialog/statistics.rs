//! A set's rarities, curve and colours.

use crossterm::event::KeyEvent;
use ratatui::layout::Size;
use ratatui::text::{Line, Span};

use super::{Dialog, Reply};
use crate::card::statistics::Statistics;
use crate::text::wording::counted;
use crate::tui::colors::{Colors, Depth};
use crate::tui::keys::Action;
use crate::tui::widgets::{clipped, curve};

impl Dialog for Statistics {
    fn on_key(&mut self, _: KeyEvent, _: Option<Action>) -> Reply {
        Reply::Close
    }

    fn content(&self, Size { width, .. }: Size, colors: &Colors) -> (String, Vec<Line<'static>>) {
        let rarities: Vec<String> = self
            .rarities
            .iter()
            .map(|(rarity, count)| format!("{count} {}", rarity.word()))
            .collect();
        let heading: String = format!(
            "{}: {}",
            counted(self.colors.values().sum(), "card"),
            rarities.join(", ")
        );
        let column: usize = usize::from(width / 8).clamp(2, 5);
        let mut lines: Vec<Line<'static>> = vec![
            Line::raw(clipped(&heading, width.into())),
            Line::default(),
            Line::raw(self.curve.map(|count| format!("{count:<column$}")).concat()),
        ];
        lines.extend(curve(self, colors, width, 4));
        lines.push(Line::default());
        let most: usize = self.colors.values().copied().max().unwrap_or(1);
        let fill: &str = if colors.depth == Depth::None {
            "█"
        } else {
            " "
        };
        for (&group, &count) in &self.colors {
            let length: usize = (count * usize::from(width.saturating_sub(16))).div_ceil(most);
            lines.push(Line::from(vec![
                Span::raw(format!("{:<9}{count:>5} ", group.word())),
                Span::styled(fill.repeat(length), colors.group(group)),
            ]));
        }
        ("The set".to_owned(), lines)
    }
}
