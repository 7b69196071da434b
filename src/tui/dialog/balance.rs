//! A set's balance, as a grid whose cells lead to their cards.

use crossterm::event::KeyEvent;
use ratatui::layout::Size;
use ratatui::style::Modifier;
use ratatui::text::{Line, Span};

use super::{Dialog, Reply};
use crate::analysis::balance::{Balance, Cell};
use crate::card::color::ColorGroup;
use crate::text::wording::counted;
use crate::tui::answer::CardAnswer;
use crate::tui::colors::Colors;
use crate::tui::keys::{Action, Context, Direction, Motion};

pub struct BalanceGrid {
    balance: Balance,
    width: usize,
    /// Which of the stops has the cursor.
    at: usize,
    skipped: usize,
}

/// A cell that the cursor can be on.
struct Stop {
    row: usize,
    cell: usize,
    /// Where its text ends.
    column: usize,
}

impl BalanceGrid {
    pub fn new(balance: Balance) -> Self {
        Self {
            balance,
            width: 76,
            at: 0,
            skipped: 0,
        }
    }

    fn stops(&self) -> Vec<Stop> {
        let mut stops = Vec::new();
        for (row, cells) in self.balance.table(self.width).iter().enumerate() {
            let mut column = 0;
            for (cell, Cell { text, count }) in cells.iter().enumerate() {
                column += text.chars().count();
                stops.extend(count.map(|_| Stop { row, cell, column }));
            }
        }
        stops
    }

    fn moved(&self, motion: Motion) -> usize {
        let stops = self.stops();
        let from = &stops[self.at];
        let beyond = |stop: &Stop| {
            if matches!(motion, Motion::Up | Motion::PageUp) {
                stop.row < from.row
            } else {
                stop.row > from.row
            }
        };
        let nearest = (0..stops.len())
            .filter(|&at| beyond(&stops[at]))
            .min_by_key(|&at| {
                (
                    stops[at].row.abs_diff(from.row),
                    stops[at].column.abs_diff(from.column),
                )
            });
        match motion {
            Motion::First | Motion::Last => motion.from(self.at, stops.len()),
            _ => nearest.unwrap_or(self.at),
        }
    }
}

impl Dialog for BalanceGrid {
    fn on_key(&mut self, _: KeyEvent, action: Option<Action>) -> Reply {
        match action {
            Some(Action::Back | Action::Quit) => return Reply::Close,
            Some(Action::Open) => {
                let stop = &self.stops()[self.at];
                let count = self.balance.table(self.width)[stop.row][stop.cell].count;
                return Reply::Answer(
                    CardAnswer::Filter(count.map(|count| count.query.clone()).unwrap_or_default())
                        .into(),
                );
            }
            Some(Action::Move(motion)) => self.at = self.moved(motion),
            Some(Action::Change(direction)) => {
                self.at = Direction::motion(direction).from(self.at, self.stops().len())
            }
            _ => {}
        }
        Reply::Stay
    }

    fn scroll(&mut self, room: Size, _: &Colors) {
        self.width = room.width.into();
        let row = self.stops()[self.at].row;
        self.skipped = (row + 1).saturating_sub(room.height.into());
    }

    fn content(&self, _: Size, colors: &Colors) -> (String, Vec<Line<'static>>) {
        let (stop, table) = (&self.stops()[self.at], self.balance.table(self.width));
        let line = |(row, cells): (usize, &Vec<Cell<'_>>)| {
            let mut spans = Vec::new();
            for (at, Cell { text, count }) in cells.iter().enumerate() {
                let group = ColorGroup::ALL
                    .into_iter()
                    .find(|group| group.word() == text.trim());
                let style = match count {
                    _ if (row, at) == (stop.row, stop.cell) => {
                        colors.base.add_modifier(Modifier::REVERSED)
                    }
                    Some(count) if count.cards == 0 => colors.faint,
                    Some(_) => colors.base,
                    None => group.map_or(colors.accent, |group| colors.group(group)),
                };
                spans.push(Span::styled(text.clone(), style));
            }
            Line::from(spans)
        };
        let cards = table[stop.row][stop.cell]
            .count
            .map_or(0, |count| count.cards);
        (
            format!("Balance · Enter lists {}", counted(cards, "card")),
            table
                .iter()
                .enumerate()
                .skip(self.skipped)
                .map(line)
                .collect(),
        )
    }

    fn context(&self) -> Context {
        Context::Balance
    }

    fn widest(&self) -> u16 {
        80
    }
}
