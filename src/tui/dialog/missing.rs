//! The table of missing cards, with the marked one beside a stand-in.

use std::sync::Arc;

use crossterm::event::KeyEvent;
use ratatui::layout::Size;

use ratatui::text::{Line, Span};

use super::{Dialog, Reply};
use crate::documents::decks::missing::{Missing, Settlement};
use crate::likeness::{Comparison, Grade};
use crate::review::{Rules, Verdict};
use crate::text::wording::counted;
use crate::tui::answer::{Answer, DeckAnswer};
use crate::tui::card_list::card_lines;
use crate::tui::colors::Colors;
use crate::tui::keys::{Action, Context};
use crate::tui::widgets::{Cursor, Focus, clipped, row, wrapped};

/// Below the table: a reason, and the two cards.
const DETAIL_LINES: u16 = 10;

pub struct MissingTable {
    /// Never empty.
    rows: Vec<Missing>,
    cursor: Cursor,
    /// Which of the marked row's offers is shown.
    offer: usize,
    rules: Arc<Rules>,
}

impl MissingTable {
    pub fn new(rows: Vec<Missing>, row: usize, rules: Arc<Rules>) -> Self {
        Self {
            cursor: Cursor { at: row.min(rows.len().saturating_sub(1)), offset: 0 },
            rows,
            offer: 0,
            rules,
        }
    }

    fn table_height(&self, room: Size) -> u16 {
        room.height.saturating_sub(DETAIL_LINES).max(1).min(self.rows.len().min(30) as u16)
    }

    fn detail(&self, width: u16, colors: &Colors) -> Vec<Line<'static>> {
        let marked = &self.rows[self.cursor.at];
        let offered = marked.offers.get(self.offer).and_then(|name| self.rules.catalog.find(name));
        let (Some(missing), Some(offered)) = (self.rules.fullest(&marked.name), offered) else {
            let advice = match self.rules.fullest(&marked.name) {
                Some(_) => {
                    "No card of the game can take its place. e chooses a card, and d drops the lines."
                }
                None => {
                    "No catalog says what this card is. Enter downloads the real cards, to find a stand-in. e chooses a card, and d drops the lines."
                }
            };
            return wrapped(advice, colors.warning, width);
        };
        let Comparison { grade, reason } = self.rules.comparison(&marked.name, offered);
        let reason =
            format!("‹ {} of {} › {}: {reason}", self.offer + 1, marked.offers.len(), grade.word());
        let mut lines = wrapped(&reason, colors.accent, width);
        lines.truncate(2);
        let half = width.saturating_sub(3) / 2;
        let [mut left, mut right] = [&missing.card, &self.rules.catalog[offered].card]
            .map(|card| card_lines(card, half, colors).into_iter());
        for _ in 1 + lines.len() as u16..DETAIL_LINES {
            let mut line = left.next().unwrap_or_default();
            line.spans
                .push(Span::raw(" ".repeat(usize::from(half + 1).saturating_sub(line.width()))));
            line.spans.push(Span::styled("│ ", colors.faint));
            line.spans.extend(right.next().unwrap_or_default().spans);
            lines.push(line);
        }
        lines
    }
}

impl Dialog for MissingTable {
    fn on_key(&mut self, _: KeyEvent, action: Option<Action>) -> Reply {
        let marked = &self.rows[self.cursor.at];
        let row = self.cursor.at;
        let settle = |how: Settlement| {
            Reply::Answer(DeckAnswer::Settle { card: Some(marked.name.clone()), how, row }.into())
        };
        match (action, marked.offers.get(self.offer)) {
            (Some(Action::Back | Action::Quit), _) => Reply::Close,
            (Some(Action::Decide(Verdict::Accepted)), None)
                if self.rules.fullest(&marked.name).is_none() =>
            {
                Reply::Answer(Answer::Act(Action::Download))
            }
            (Some(Action::Decide(Verdict::Accepted)), Some(name)) if self.offer > 0 => {
                settle(Settlement::Offered(name.clone()))
            }
            (Some(Action::Decide(Verdict::Accepted)), _) => settle(Settlement::Best),
            (Some(Action::Remember), Some(name)) => settle(Settlement::Kept(name.clone())),
            (Some(Action::BasicLand), _) => settle(Settlement::BasicLand),
            (Some(Action::Delete), _) => settle(Settlement::Drop),
            (Some(Action::DecideRest(_)), _) => Reply::Answer(
                DeckAnswer::Settle { card: None, how: Settlement::Good, row: 0 }.into(),
            ),
            (Some(Action::Choose), _) => {
                Reply::Answer(DeckAnswer::AskStandIn { card: marked.name.clone(), row }.into())
            }
            (Some(Action::Travel(_)), _) => Reply::Answer(DeckAnswer::UndoInTable(row).into()),
            (Some(Action::Change(direction)), _) => {
                self.offer = direction.motion().from(self.offer, marked.offers.len());
                Reply::Stay
            }
            (Some(Action::Move(motion)), _) => {
                self.cursor.go(motion, self.rows.len());
                self.offer = 0;
                Reply::Stay
            }
            _ => Reply::Stay,
        }
    }

    fn scroll(&mut self, room: Size, _: &Colors) {
        self.cursor.follow(self.rows.len(), self.table_height(room));
    }

    fn content(&self, room: Size, colors: &Colors) -> (String, Vec<Line<'static>>) {
        let mut lines = Vec::new();
        for at in self.cursor.window(self.rows.len(), self.table_height(room)) {
            let missing = &self.rows[at];
            let (mark, style) = self.cursor.marker(at, Focus::On);
            let mut line = row(
                vec![mark],
                Span::styled(&missing.name, style),
                vec![
                    Span::styled(format!("{:>9}  ", counted(missing.decks, "deck")), colors.faint),
                    Span::styled(
                        format!("{:6}", missing.grade.map_or("", Grade::word)),
                        if missing.grade == Some(Grade::Poor) {
                            colors.warning
                        } else {
                            colors.added
                        },
                    ),
                ],
                room.width / 2 + 8,
            );
            line.spans.push(Span::raw(clipped(
                &missing.offers.join(" · "),
                usize::from(room.width / 2).saturating_sub(8),
            )));
            lines.push(line);
        }
        let full = lines.len() + usize::from(DETAIL_LINES);
        lines.push(Line::styled("─".repeat(room.width.into()), colors.faint));
        lines.extend(self.detail(room.width, colors));
        lines.resize(full, Line::default());
        (self.cursor.title("Missing cards", self.rows.len(), "", ""), lines)
    }

    fn context(&self) -> Context {
        Context::Missing
    }

    fn widest(&self) -> u16 {
        120
    }
}
