//! What each tab does for the app. A pane shows a document and turns keys into its operations. It knows neither the app nor another pane.

use std::path::Path;

use ratatui::Frame;
use ratatui::layout::Rect;

use super::colors::ScreenColors;
use super::keys::{Context, Input};
use super::line_input::LineInput;
use super::tab::Tab;
use super::widgets::Focus;
use crate::card::Card;
use crate::documents::Documents;
use crate::text::Outcome;

/// Where a tab's parts are. One that is not shown is empty.
#[derive(Clone, Copy, Debug, Default)]
pub struct Areas {
    pub list: Rect,
    /// The diff, the record or a job's messages.
    pub main: Rect,
    pub card: Rect,
}

/// The part of a tab that keys go to.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Part {
    #[default]
    List,
    Main,
}

impl Part {
    pub fn focus_of(self, part: Self) -> Focus {
        if self == part { Focus::On } else { Focus::Off }
    }
}

pub trait Pane {
    /// Which keys work now.
    fn context(&self) -> Context;

    fn part(&self) -> Part;

    /// Whether Esc has anything to leave or to clear.
    fn can_go_back(&self) -> bool;

    /// Takes a key that is no command, a paste or a click.
    fn handle(tab: &mut Tab<'_, Self>, input: Input<'_>) -> Outcome<()>
    where
        Self: Sized;

    /// Scrolls so that the cursors show in these areas. It comes before each drawing, which changes nothing.
    fn scroll(&mut self, open: &Documents, areas: Areas, colors: &ScreenColors);

    fn draw(&self, open: &Documents, frame: &mut Frame<'_>, areas: Areas, colors: &ScreenColors);

    /// How far the whole job is, for the row above the footer.
    fn progress(&self, _open: &Documents) -> Option<String> {
        None
    }

    /// The line being typed, after its label.
    fn typed_line(&self) -> Option<(&'static str, &LineInput)> {
        None
    }

    /// The card to preview, and the file beside which its art lies.
    fn previewed<'a>(&'a self, _open: &'a Documents) -> Option<(&'a Card, &'a Path)> {
        None
    }
}
