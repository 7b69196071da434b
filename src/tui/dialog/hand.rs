//! This dialog deals a sample hand, from which the user can mulligan and draw.

use ratatui::layout::Size;
use ratatui::text::{Line, Span};

use super::{Dialog, DialogKey, Reply, press};
use crate::analysis::contents::Contents;
use crate::analysis::hand::Game;
use crate::card::Card;
use crate::card::boosters::fresh_seed;
use crate::text::wording::counted;
use crate::tui::colors::ScreenColors;
use crate::tui::keys::{Context, Input, Motion};
use crate::tui::widgets::{Cursor, Focus, cost, row};

pub struct SampleHand {
    game: Game,
    /// There is one card for each of the deck's lines.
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

    fn deal(&mut self, mulligans: usize) -> Reply<()> {
        self.game.deal(mulligans);
        Reply::Stay
    }

    fn draw(&mut self) -> Reply<()> {
        if self.game.owed() > 0 {
            self.game.put_on_the_bottom(self.cursor.at);
        } else {
            self.game.draw();
            self.cursor.go(Motion::Last, self.game.hand.len());
        }
        Reply::Stay
    }
}

pub const KEYS: &[DialogKey<SampleHand>] = &[
    DialogKey::new(
        "",
        "Enter",
        &[Context::Hand],
        "Draw a card, or after a mulligan put the marked one on the bottom",
        SampleHand::draw,
    )
    .footer(1, "draw a card"),
    DialogKey::new(
        "reject",
        "n",
        &[Context::Hand],
        "Reject this hand, and take a London mulligan",
        |hand: &mut SampleHand| hand.deal(hand.game.mulligans + 1),
    )
    .footer(2, "mulligan"),
    DialogKey::new("new", "N", &[Context::Hand], "Deal a new hand", |hand: &mut SampleHand| {
        hand.deal(0)
    })
    .footer(3, "new hand"),
];

impl Dialog for SampleHand {
    type Answer = ();

    fn on_input(&mut self, input: Input<'_>) -> Reply<Self::Answer> {
        if let Input::Move(motion) = input {
            self.cursor.go(motion, self.game.hand.len());
        }
        let reply = press(self, KEYS, input);
        self.cursor.at = self.cursor.at.min(self.game.hand.len().saturating_sub(1));
        reply
    }

    fn content(&self, room: Size, colors: &ScreenColors) -> (String, Vec<Line<'static>>) {
        let Game { hand, mulligans, draws, .. } = &self.game;
        let lands =
            counted(hand.iter().filter(|&&at| self.cards[at].front().is_land()).count(), "land");
        let state = match self.game.owed() {
            0 if *draws > 0 => format!(" · {} drawn", counted(*draws, "card")),
            0 if *mulligans > 0 => format!(" · {}", counted(*mulligans, "mulligan")),
            0 => String::new(),
            owed => format!(" · {owed} to go to the bottom"),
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

    fn words_for_enter(&self) -> Option<&'static str> {
        (self.game.owed() > 0).then_some("put it on the bottom")
    }

    fn context(&self) -> Context {
        Context::Hand
    }

    fn widest(&self) -> u16 {
        56
    }
}
