//! A dialog opens over a tab and takes its keys. It owns its state, and ends with an answer or without one.

pub mod balance;
pub mod comparison;
pub mod form;
pub mod hand;
pub mod help;
pub mod paste;
pub mod picker;
pub mod precedent;
pub mod question;

use ratatui::Frame;
use ratatui::layout::{Constraint, Margin, Rect, Size};
use ratatui::style::Modifier;
use ratatui::text::Line;
use ratatui::widgets::Clear;

use super::colors::ScreenColors;
use super::keys::{Binding, Context, Input};
use super::widgets::{Focus, pane, put};

const USUAL_WIDTH: u16 = 68;

pub enum Reply<A> {
    Stay,
    Close,
    /// The dialog closes, unless the answer is refused.
    Answer(A),
    /// The dialog stays open.
    Change(A),
}

pub trait Dialog {
    type Answer;

    fn on_input(&mut self, input: Input<'_>) -> Reply<Self::Answer>;
    /// Returns the title and the lines. Lines that do not fit are cut off.
    fn content(&self, room: Size, colors: &ScreenColors) -> (String, Vec<Line<'static>>);

    fn context(&self) -> Context {
        Context::Dialog
    }

    /// Says what Enter does now, where the footer's usual word would say too little.
    fn words_for_enter(&self) -> Option<&'static str> {
        None
    }

    /// Scrolls so that the cursor shows. It is called before each drawing.
    fn scroll(&mut self, _room: Size, _colors: &ScreenColors) {}

    /// Returns the most columns that the dialog takes, with its border.
    fn widest(&self) -> u16 {
        USUAL_WIDTH
    }
}

/// This key works in one dialog only.
pub struct DialogKey<D: Dialog> {
    pub binding: Binding,
    run: fn(&mut D) -> Reply<D::Answer>,
}

impl<D: Dialog> DialogKey<D> {
    const fn new(
        name: &'static str,
        keys: &'static str,
        places: &'static [Context],
        help: &'static str,
        run: fn(&mut D) -> Reply<D::Answer>,
    ) -> Self {
        Self { binding: Binding::new(name, keys, places, help), run }
    }

    const fn footer(self, rank: u8, words: &'static str) -> Self {
        Self { binding: self.binding.footer(rank, words), ..self }
    }
}

/// Runs the one of a dialog's own keys that was pressed. Esc closes it.
fn press<D: Dialog>(dialog: &mut D, keys: &[DialogKey<D>], input: Input<'_>) -> Reply<D::Answer> {
    match input {
        Input::Back => Reply::Close,
        Input::Key(key) if let Some(own) = keys.iter().find(|own| own.binding.has(key)) => {
            (own.run)(dialog)
        }
        _ => Reply::Stay,
    }
}

/// This wraps a dialog, and turns its answers into others.
pub struct Mapped<A, B> {
    pub dialog: Box<dyn Dialog<Answer = A>>,
    pub map: Box<dyn Fn(A) -> B>,
}

impl<A, B> Dialog for Mapped<A, B> {
    type Answer = B;

    fn on_input(&mut self, input: Input<'_>) -> Reply<B> {
        match self.dialog.on_input(input) {
            Reply::Stay => Reply::Stay,
            Reply::Close => Reply::Close,
            Reply::Answer(answer) => Reply::Answer((self.map)(answer)),
            Reply::Change(answer) => Reply::Change((self.map)(answer)),
        }
    }

    fn content(&self, room: Size, colors: &ScreenColors) -> (String, Vec<Line<'static>>) {
        self.dialog.content(room, colors)
    }

    fn context(&self) -> Context {
        self.dialog.context()
    }

    fn scroll(&mut self, room: Size, colors: &ScreenColors) {
        self.dialog.scroll(room, colors);
    }

    fn widest(&self) -> u16 {
        self.dialog.widest()
    }

    fn words_for_enter(&self) -> Option<&'static str> {
        self.dialog.words_for_enter()
    }
}

/// Returns the most room that a dialog has within its border.
pub fn room<A>(dialog: &dyn Dialog<Answer = A>, body: Rect) -> Size {
    Size::new(body.width.min(dialog.widest()).saturating_sub(4), body.height.saturating_sub(2))
}

pub fn draw<A>(
    dialog: &dyn Dialog<Answer = A>,
    frame: &mut Frame<'_>,
    body: Rect,
    colors: &ScreenColors,
) {
    let room = room(dialog, body);
    let (title, lines) = dialog.content(room, colors);
    let height = lines.len().min(room.height.into()) as u16;
    let area = body.centered(Constraint::Length(room.width + 4), Constraint::Length(height + 2));
    let behind =
        colors.base.patch(colors.faint).remove_modifier(Modifier::BOLD | Modifier::REVERSED);
    frame.buffer_mut().set_style(body, behind);
    // Without their colours, the blocks of a card's picture and border would be stripes.
    for place in body.positions() {
        let cell = &mut frame.buffer_mut()[place];
        if cell.symbol().starts_with(|block| ('▀'..='▟').contains(&block)) {
            cell.set_symbol(" ");
        }
    }
    frame.render_widget(Clear, area);
    frame.buffer_mut().set_style(area, colors.base);
    let inner = pane(frame, area, colors, Focus::On, [&title, ""]);
    put(frame, inner.inner(Margin::new(1, 0)), lines);
}
