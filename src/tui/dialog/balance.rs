//! A set's balance, as a grid whose cells lead to their cards.

use crossterm::event::KeyEvent;
use ratatui::layout::Size;
use ratatui::text::Line;

use super::{Dialog, Reply};
use crate::analysis::balance::Balance;
use crate::text::wording::counted;
use crate::tui::answer::CardAnswer;
use crate::tui::colors::Colors;
use crate::tui::grid::Grid;
use crate::tui::keys::{Action, Context};
use crate::tui::widgets::Focus;

pub struct BalanceGrid {
    balance: Balance,
    width: usize,
    grid: Grid,
}

impl BalanceGrid {
    pub fn new(balance: Balance) -> Self {
        Self {
            balance,
            width: 76,
            grid: Grid::default(),
        }
    }
}

impl Dialog for BalanceGrid {
    fn on_key(&mut self, _: KeyEvent, action: Option<Action>) -> Reply {
        let table = self.balance.table(self.width);
        match (action, self.grid.marked(&table)) {
            (Some(Action::Back | Action::Quit), _) => return Reply::Close,
            (Some(Action::Open), Some(count)) => {
                return Reply::Answer(CardAnswer::Filter(count.query.clone()).into());
            }
            (Some(action), _) => self.grid.act(action, &table),
            (None, _) => {}
        }
        Reply::Stay
    }

    fn scroll(&mut self, room: Size, _: &Colors) {
        self.width = room.width.into();
        self.grid
            .scroll(&self.balance.table(self.width), room.height);
    }

    fn content(&self, _: Size, colors: &Colors) -> (String, Vec<Line<'static>>) {
        let table = self.balance.table(self.width);
        let cards = self.grid.marked(&table).map_or(0, |count| count.cards);
        (
            format!("Balance · Enter lists {}", counted(cards, "card")),
            self.grid.lines(&table, Focus::On, colors),
        )
    }

    fn context(&self) -> Context {
        Context::Balance
    }

    fn widest(&self) -> u16 {
        80
    }
}
