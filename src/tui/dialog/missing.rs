//! The table of missing cards, with the marked one beside a stand-in.

use std::sync::Arc;

use ratatui::layout::Size;
use ratatui::text::{Line, Span};

use super::{Dialog, DialogKey, Reply, press};
use crate::documents::decks::missing::{Missing, Settlement};
use crate::likeness::{Comparison, Grade};
use crate::review::deck::Rules;
use crate::text::wording::counted;
use crate::tui::card_list::card_lines;
use crate::tui::colors::ScreenColors;
use crate::tui::keys::{Context, Input, Motion};
use crate::tui::widgets::{Cursor, Focus, clipped, row, wrapped};

/// Below the table: a reason, and the two cards.
const DETAIL_LINES: u16 = 10;

const HERE: &[Context] = &[Context::Missing];

/// What the user wants done. The table answers with this, and with the row to open again at.
#[derive(Clone)]
pub enum Wish {
    Settle(Option<String>, Settlement),
    Choose(String),
    Undo,
    Download,
}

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

    fn offered(&self) -> Option<String> {
        self.rows[self.cursor.at].offers.get(self.offer).cloned()
    }

    fn wish(&self, wish: Wish) -> Reply<(Wish, usize)> {
        Reply::Answer((wish, self.cursor.at))
    }

    fn settle(&self, how: Settlement) -> Reply<(Wish, usize)> {
        self.wish(Wish::Settle(Some(self.rows[self.cursor.at].name.clone()), how))
    }

    fn accept(&mut self) -> Reply<(Wish, usize)> {
        match self.offered() {
            None if self.rules.fullest(&self.rows[self.cursor.at].name).is_none() => {
                self.wish(Wish::Download)
            }
            Some(name) if self.offer > 0 => self.settle(Settlement::Offered(name)),
            _ => self.settle(Settlement::Best),
        }
    }

    fn step(&mut self, motion: Motion) -> Reply<(Wish, usize)> {
        self.offer = motion.from(self.offer, self.rows[self.cursor.at].offers.len());
        Reply::Stay
    }

    fn table_height(&self, room: Size) -> u16 {
        room.height.saturating_sub(DETAIL_LINES).max(1).min(self.rows.len().min(30) as u16)
    }

    fn detail(&self, width: u16, colors: &ScreenColors) -> Vec<Line<'static>> {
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

pub const KEYS: &[DialogKey<MissingTable>] = &[
    DialogKey::new(
        "accept",
        "y Enter",
        HERE,
        "Put the stand-in shown in every deck that it fits; for the first, each deck's best",
        MissingTable::accept,
    ),
    DialogKey::new("other", "Right l", HERE, "Show the next stand-in", |table| {
        table.step(Motion::Down)
    }),
    DialogKey::new("", "Left h", HERE, "Show the previous stand-in", |table| {
        table.step(Motion::Up)
    }),
    DialogKey::new("choose", "e", HERE, "Choose any card, for every deck", |table| {
        table.wish(Wish::Choose(table.rows[table.cursor.at].name.clone()))
    }),
    DialogKey::new("land", "b", HERE, "Put in a basic land of each deck's colours", |table| {
        table.settle(Settlement::BasicLand)
    }),
    DialogKey::new("drop", "d Delete", HERE, "Drop the card's lines", |table| {
        table.settle(Settlement::Drop)
    }),
    DialogKey::new(
        "keep",
        "m",
        HERE,
        "Accept the stand-in shown, and offer it first in this game version from now on",
        |table| table.offered().map_or(Reply::Stay, |name| table.settle(Settlement::Kept(name))),
    ),
    DialogKey::new(
        "all",
        "A",
        HERE,
        "Accept the best stand-in for every missing card, unless it is poor",
        |_| Reply::Answer((Wish::Settle(None, Settlement::Good), 0)),
    ),
    DialogKey::new("undo", "u", HERE, "Undo", |table| table.wish(Wish::Undo)),
];

impl Dialog for MissingTable {
    type Answer = (Wish, usize);

    fn on_input(&mut self, input: Input<'_>) -> Reply<Self::Answer> {
        if let Input::Move(motion) = input {
            self.cursor.go(motion, self.rows.len());
            self.offer = 0;
        }
        press(self, KEYS, input)
    }

    fn scroll(&mut self, room: Size, _: &ScreenColors) {
        self.cursor.follow(self.rows.len(), self.table_height(room));
    }

    fn content(&self, room: Size, colors: &ScreenColors) -> (String, Vec<Line<'static>>) {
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
