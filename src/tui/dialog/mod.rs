//! What opens over a tab and takes its keys. A dialog owns its state, and ends with an answer or without.

pub mod balance;
pub mod commands;
pub mod comparison;
pub mod form;
pub mod hand;
pub mod help;
pub mod missing;
pub mod paste;
pub mod picker;
pub mod precedent;
pub mod question;

use crossterm::event::KeyEvent;
use ratatui::Frame;
use ratatui::layout::{Constraint, Margin, Rect, Size};
use ratatui::text::Line;
use ratatui::widgets::Clear;

use super::answer::Answer;
use super::colors::Colors;
use super::keys::{Action, Context};
use super::widgets::{Focus, pane, put};

const USUAL_WIDTH: u16 = 68;

#[derive(Debug)]
pub enum Reply {
    Stay,
    Close,
    /// Closes, unless the answer is refused.
    Answer(Answer),
    /// Stays open.
    Change(Answer),
}

pub trait Dialog {
    fn on_key(&mut self, key: KeyEvent, action: Option<Action>) -> Reply;
    /// Its title and lines. Those that do not fit are cut off.
    fn content(&self, room: Size, colors: &Colors) -> (String, Vec<Line<'static>>);

    fn context(&self) -> Context {
        Context::Global
    }

    fn on_paste(&mut self, _text: &str) -> Reply {
        Reply::Stay
    }

    /// Scrolls so that its cursor shows. It comes before each drawing.
    fn scroll(&mut self, _room: Size, _colors: &Colors) {}

    /// With its border.
    fn widest(&self) -> u16 {
        USUAL_WIDTH
    }
}

/// The most room that a dialog has within its border.
pub fn room(dialog: &dyn Dialog, body: Rect) -> Size {
    Size::new(body.width.min(dialog.widest()).saturating_sub(4), body.height.saturating_sub(2))
}

pub fn draw(dialog: &dyn Dialog, frame: &mut Frame<'_>, body: Rect, colors: &Colors) {
    let room = room(dialog, body);
    let (title, lines) = dialog.content(room, colors);
    let height = lines.len().min(room.height.into()) as u16;
    let area = body.centered(Constraint::Length(room.width + 4), Constraint::Length(height + 2));
    frame.render_widget(Clear, area);
    frame.buffer_mut().set_style(area, colors.base);
    let inner = pane(frame, area, colors, Focus::On, [&title, ""]);
    put(frame, inner.inner(Margin::new(1, 0)), lines);
}
