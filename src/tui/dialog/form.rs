//! Rows of values that keys change: the options, and the choices for pictures or a print.

use crossterm::event::KeyEvent;
use ratatui::layout::Size;
use ratatui::text::{Line, Span};

use super::{Dialog, Reply};

use crate::jobs::render::Wanted;
use crate::review::Rules;
use crate::tui::answer::{Answer, CardAnswer, DeckAnswer, Extent};
use crate::tui::colors::Colors;
use crate::tui::form_row::{self, Row, Values};
use crate::tui::keys::{Action, Context, Direction};
use crate::tui::widgets::{Cursor, Focus, row};
use crate::workspace::Workspace;

#[derive(Clone, Copy)]
enum Purpose {
    Options,
    Render(Extent, Wanted),
    PrintDeck,
    /// With the number of cards that are marked.
    PrintSet(usize),
}

pub struct Form {
    purpose: Purpose,
    rows: Vec<Row>,
    values: Values,
    cursor: Cursor,
}

impl Form {
    fn new(purpose: Purpose, workspace: &Workspace, rows: Vec<Row>) -> Self {
        Self { purpose, rows, values: Values::of(workspace), cursor: Cursor::default() }
    }

    pub fn options(workspace: &Workspace, rules: &Rules) -> Self {
        let mut rows = vec![
            Row::Describe,
            Row::ArtifactPercent,
            Row::Sort,
            Row::Substitute,
            Row::MinSize,
            Row::Format,
            Row::Flat,
        ];
        rows.extend(form_row::lists(rules));
        rows.extend([Row::Theme, Row::Border, Row::Colors, Row::Mouse]);
        Self::new(Purpose::Options, workspace, rows)
    }

    pub fn render(workspace: &Workspace, extent: Extent, wanted: Wanted) -> Self {
        Self::new(
            Purpose::Render(extent, wanted),
            workspace,
            vec![Row::Dpi, Row::Theme, Row::Border, Row::Number, Row::Small],
        )
    }

    pub fn print_deck(workspace: &Workspace) -> Self {
        Self::print(
            Purpose::PrintDeck,
            workspace,
            [Row::Sideboard, Row::SkipMissing]
                .into_iter()
                .chain(workspace.home.fetched().map(|_| Row::Scans)),
        )
    }

    /// Prints only what an older version of the deck lacks.
    pub fn since(mut self, older: crate::jobs::decks::Decided) -> Self {
        self.values.print.since = Some(older);
        self
    }

    /// Prints only what the collection lacks, of the sideboard too.
    pub fn lacking(mut self) -> Self {
        (self.values.print.lacking, self.values.print.sideboard) = (true, true);
        self
    }

    pub fn print_set(workspace: &Workspace, marked: usize) -> Self {
        Self::print(Purpose::PrintSet(marked), workspace, [Row::Copies])
    }

    fn print(purpose: Purpose, workspace: &Workspace, own: impl IntoIterator<Item = Row>) -> Self {
        let mut rows =
            vec![Row::Paper, Row::SkipBasics, Row::Backs, Row::NoMarks, Row::Gap, Row::Bleed];
        rows.extend(own);
        rows.extend([
            Row::Tokens,
            Row::ShiftRight,
            Row::ShiftUp,
            Row::Dpi,
            Row::Theme,
            Row::Border,
        ]);
        Self::new(purpose, workspace, rows)
    }

    fn change(&mut self, direction: Direction) -> Reply {
        match self.rows[self.cursor.at].change(&mut self.values, direction) {
            Some(changed) => Reply::Change(Answer::Settings(Box::new(changed))),
            None => Reply::Stay,
        }
    }
}

impl Dialog for Form {
    fn on_key(&mut self, _: KeyEvent, action: Option<Action>) -> Reply {
        match (action, self.purpose) {
            (Some(Action::Back | Action::Quit), _) => Reply::Close,
            (Some(Action::Open), Purpose::Options) => self.change(Direction::Forward),
            (Some(Action::Open), Purpose::Render(extent, wanted)) => {
                let number = self.values.number;
                Reply::Answer(CardAnswer::Render(extent, Wanted { number, ..wanted }).into())
            }
            (Some(Action::Open), Purpose::PrintDeck) => {
                Reply::Answer(DeckAnswer::Print(self.values.print.clone()).into())
            }
            (Some(Action::Open), Purpose::PrintSet(_)) => {
                Reply::Answer(CardAnswer::Print(self.values.print.clone()).into())
            }
            (Some(Action::Change(direction)), _) => self.change(direction),
            (Some(Action::Move(motion)), _) => {
                self.cursor.go(motion, self.rows.len());
                Reply::Stay
            }
            _ => Reply::Stay,
        }
    }

    fn scroll(&mut self, room: Size, _: &Colors) {
        self.cursor.follow(self.rows.len(), room.height);
    }

    fn content(&self, room: Size, colors: &Colors) -> (String, Vec<Line<'static>>) {
        let title = match self.purpose {
            Purpose::Options => "Options",
            Purpose::Render(..) => "Pictures · Enter starts",
            Purpose::PrintDeck if self.values.print.since.is_some() => {
                "Print the new cards to PDF · Enter starts"
            }
            Purpose::PrintDeck if self.values.print.lacking => {
                "Print the cards that you lack · Enter starts"
            }
            Purpose::PrintSet(marked @ 1..) => &format!(
                "Print {} to PDF · Enter starts",
                crate::text::wording::counted(marked, "marked card")
            ),
            Purpose::PrintDeck | Purpose::PrintSet(_) => "Print to PDF · Enter starts",
        };
        let line = |at: usize| {
            let (label, value) = self.rows[at].shown(&self.values);
            let (mark, style) = self.cursor.marker(at, Focus::On);
            row(
                vec![mark],
                Span::styled(label, style),
                vec![Span::styled(value, colors.accent.patch(style))],
                room.width,
            )
        };
        (title.to_owned(), self.cursor.window(self.rows.len(), room.height).map(line).collect())
    }

    fn context(&self) -> Context {
        Context::Form
    }
}
