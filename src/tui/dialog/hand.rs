//! A sample hand of a deck, to mulligan and to draw from.

use crossterm::event::KeyEvent;
use ratatui::layout::Size;
use ratatui::text::{Line, Span};

use super::{Dialog, Reply};
use crate::analysis::contents::Contents;
use crate::analysis::hand::Game;
use crate::card::Card;
use crate::card::boosters::fresh_seed;
use crate::text::wording::counted;
use crate::tui::colors::Colors;
use crate::tui::keys::{Action, Context, Motion};
use crate::tui::widgets::{Cursor, Focus, cost, row};

pub struct SampleHand {
    game: Game,
    /// Of the deck's lines.
    cards: Vec<Card>,
    cursor: Cursor,
}

impl SampleHand {
    pub fn new(deck: &Contents<'_>) -> Self {
        Self {
            game: Game::new(deck, fresh_seed()),
            cards: deck.lines.iter().map(|line| line.card.clone().into_owned()).collect(),
            cursor: Cursor::default(),
        }
    }
}

impl Dialog for SampleHand {
    fn on_key(&mut self, _: KeyEvent, action: Option<Action>) -> Reply {
        let game = &mut self.game;
        match action {
            Some(Action::Back | Action::Quit) => return Reply::Close,
            Some(Action::SampleHand) => game.deal(0),
            Some(Action::Mulligan) => game.deal(game.mulligans + 1),
            Some(Action::Open) if game.owed() > 0 => game.put_on_the_bottom(self.cursor.at),
            Some(Action::Open) => {
                game.draw();
                self.cursor.go(Motion::Last, game.hand.len());
            }
            Some(Action::Move(motion)) => self.cursor.go(motion, game.hand.len()),
            _ => {}
        }
        self.cursor.at = self.cursor.at.min(game.hand.len().saturating_sub(1));
        Reply::Stay
    }

    fn content(&self, room: Size, colors: &Colors) -> (String, Vec<Line<'static>>) {
        let Game { hand, mulligans, draws, .. } = &self.game;
        let lands =
            counted(hand.iter().filter(|&&at| self.cards[at].front().is_land()).count(), "land");
        let state = match self.game.owed() {
            0 if *draws > 0 => format!(" · {} drawn", counted(*draws, "card")),
            0 if *mulligans > 0 => format!(" · {}", counted(*mulligans, "mulligan")),
            0 => String::new(),
            owed => format!(" · Enter puts {owed} on the bottom"),
        };
        let line = |at: usize| {
            let card = &self.cards[hand[at]];
            let (mark, style) = self.cursor.marker(at, Focus::On);
            let right = if card.front().is_land() {
                vec![Span::styled("land", colors.faint)]
            } else {
                cost(&card.front().cost, colors)
            };
            row(vec![mark], Span::styled(&card.name, style), right, room.width)
        };
        (
            format!("Hand · {lands}{state}"),
            self.cursor.window(hand.len(), room.height).map(line).collect(),
        )
    }

    fn context(&self) -> Context {
        Context::Hand
    }

    fn widest(&self) -> u16 {
        56
    }
}
