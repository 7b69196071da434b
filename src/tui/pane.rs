//! A pane shows a document in a tab, and turns keys into its operations. It knows neither the app nor another pane.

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

/// This says where a tab's parts are on the screen. A part that is not shown has an empty area.
#[derive(Clone, Copy, Debug, Default)]
pub struct Areas {
    pub list: Rect,
    /// This area shows the diff, the record or a job's messages.
    pub main: Rect,
    pub card: Rect,
}

/// Keys go to one of these parts of a tab.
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
    /// Says which keys work at the moment.
    fn context(&self) -> Context;

    fn part(&self) -> Part;

    /// Says whether Esc has anything to leave or to clear.
    fn can_go_back(&self) -> bool;

    /// Handles a paste, a click, or a key that is not a command.
    fn handle(tab: &mut Tab<'_, Self>, input: Input<'_>) -> Outcome<()>
    where
        Self: Sized;

    /// Scrolls so that the cursors show in these areas. It is called before each drawing, which may change nothing.
    fn scroll(&mut self, open: &Documents, areas: Areas, colors: &ScreenColors);

    fn draw(&self, open: &Documents, frame: &mut Frame<'_>, areas: Areas, colors: &ScreenColors);

    /// Returns the area of the list that the arrow keys move in.
    fn area_of_the_cursor(&self, _open: &Documents, areas: Areas) -> Rect {
        match self.part() {
            Part::List => areas.list,
            Part::Main => areas.main,
        }
    }

    /// Says how far along the whole job is, for the row above the footer.
    fn progress(&self, _open: &Documents) -> Option<String> {
        None
    }

    /// Returns the label and the text of the line that is being typed.
    fn typed_line(&self) -> Option<(&'static str, &LineInput)> {
        None
    }

    /// Returns the card to preview, and the file beside which its art lies.
    fn previewed<'a>(&'a self, _open: &'a Documents) -> Option<(&'a Card, &'a Path)> {
        None
    }
}
