//! The diff shows a row for each proposal, and below the rows a pane that explains the selected one.

mod rows;
mod subject;
pub mod why;

use ratatui::Frame;
use ratatui::layout::{Constraint, Layout, Margin, Rect};
use ratatui::style::Modifier;
use ratatui::text::Line;

use super::colors::ScreenColors;
use super::keys::Motion;
use super::widgets::{Cursor, Focus, inside, pane, put};
use crate::review::proposals::{Kind, Proposal};

pub use self::rows::{labelled, marked_label};
pub use self::subject::{Block, Gist, PlainLine, Subject};

/// A list flows into columns of at least this width, if it does not fit in one.
const NARROWEST_COLUMN: u16 = 38;

#[derive(Clone, Copy, Debug, Default)]
pub struct DiffPane {
    /// The cursor's position counts blocks, but its offset counts rows on the screen.
    cursor: Cursor,
}

/// A row on the screen is a block or its heading. Either holds the index of that block.
#[derive(Clone, Copy, PartialEq, Eq)]
enum ShownRow {
    Heading(usize),
    Block(usize),
}

fn shown_rows(subject: &impl Subject) -> Vec<ShownRow> {
    let rows_of = |(at, &block): (usize, &Block)| {
        subject
            .heading(block)
            .map(|_| ShownRow::Heading(at))
            .into_iter()
            .chain([ShownRow::Block(at)])
    };
    subject.blocks().iter().enumerate().flat_map(rows_of).collect()
}

fn columns(subject: &impl Subject, rows: usize, room: Rect) -> usize {
    let most = if subject.is_a_list() { room.width / NARROWEST_COLUMN } else { 1 };
    rows.div_ceil(room.height.max(1).into()).min(most.into()).max(1)
}

/// Divides an area between some rows and their explanation, which stands beside them where there is room. The borders
/// stay where they are from deck to deck, which is calm to look at and cheap to send.
pub fn rows_and_why(area: Rect) -> [Rect; 2] {
    const ROOM_FOR_BOTH: u16 = 120;
    if area.width >= ROOM_FOR_BOTH {
        return Layout::horizontal([Constraint::Fill(6), Constraint::Fill(5)]).areas(area);
    }
    let why = (area.height * 10 / 21).min(16);
    Layout::vertical([Constraint::Fill(1), Constraint::Length(why)]).areas(area)
}

fn proposal_at<S: Subject>(subject: &S, at: usize) -> Option<&Proposal<S::Kind>> {
    match subject.blocks().get(at)? {
        Block::Proposal(at) => subject.proposals().get(*at),
        _ => None,
    }
}

fn is_open(subject: &impl Subject, at: usize) -> bool {
    match subject.blocks()[at] {
        Block::Item(item) => subject.is_open(item),
        _ => proposal_at(subject, at).is_some_and(|proposal| subject.verdict(proposal).is_none()),
    }
}

impl DiffPane {
    /// Starts with the cursor on the first proposal without a verdict, or else on the first proposal.
    pub fn at_start(subject: &impl Subject) -> Self {
        let all = || 0..subject.blocks().len();
        let first = all()
            .find(|&at| is_open(subject, at))
            .or_else(|| all().find(|&at| proposal_at(subject, at).is_some()));
        Self { cursor: Cursor { at: first.unwrap_or(0), offset: 0 } }
    }

    pub fn block(self, subject: &impl Subject) -> Option<Block> {
        subject.blocks().get(self.cursor.at).copied()
    }

    pub fn go(&mut self, motion: Motion, subject: &impl Subject) {
        self.cursor.go(motion, subject.blocks().len());
    }

    /// Goes to the last block that passes a test, if any does.
    pub fn go_to_block(&mut self, subject: &impl Subject, test: impl Fn(Block) -> bool) {
        self.cursor.at =
            subject.blocks().iter().rposition(|block| test(*block)).unwrap_or(self.cursor.at);
    }

    pub fn go_to<S: Subject>(&mut self, key: &<S::Kind as Kind>::Key, subject: &S) {
        if let Some(at) = (0..subject.blocks().len())
            .find(|&at| proposal_at(subject, at).is_some_and(|proposal| proposal.key == *key))
        {
            self.cursor.at = at;
        }
    }

    /// Moves on to the next proposal without a verdict, wrapping round to the top. Returns whether there is one.
    pub fn go_to_open(&mut self, subject: &impl Subject) -> bool {
        let length = subject.blocks().len();
        let from = self.cursor.at.min(subject.blocks().len());
        let next = (from..length).chain(0..from).find(|&at| is_open(subject, at));
        self.cursor.at = next.unwrap_or(self.cursor.at);
        next.is_some()
    }

    /// Moves down to the next proposal without a verdict. Returns whether there is one.
    pub fn go_to_next_open(&mut self, subject: &impl Subject) -> bool {
        let next = (self.cursor.at + 1..subject.blocks().len()).find(|&at| is_open(subject, at));
        self.cursor.at = next.unwrap_or(self.cursor.at);
        next.is_some()
    }

    /// Moves down to the next proposal that has no verdict and passes a test. Returns whether there is one.
    pub fn go_down_to<S: Subject>(
        &mut self,
        subject: &S,
        from_the_top: bool,
        test: impl Fn(&Proposal<S::Kind>) -> bool,
    ) -> bool {
        let from = if from_the_top { 0 } else { self.cursor.at + 1 };
        let next = (from..subject.blocks().len())
            .find(|&at| is_open(subject, at) && proposal_at(subject, at).is_some_and(&test));
        self.cursor.at = next.unwrap_or(self.cursor.at);
        next.is_some()
    }

    /// Returns the areas of the rows and of the explanation. In a list, the explanation gets only a card's room.
    pub fn areas(self, subject: &impl Subject, area: Rect, focus: Focus) -> [Rect; 2] {
        let why = match self.block(subject) {
            _ if area.width < 30 || area.height < 10 => 0,
            None => 0,
            Some(_) if !subject.is_a_list() => return rows_and_why(area),
            Some(Block::Item(_)) if focus == Focus::Off => 0,
            Some(Block::Item(_)) => (area.height / 3).min(8),
            Some(_) => (area.height / 3).min(12),
        };
        Layout::vertical([Constraint::Fill(1), Constraint::Length(why)]).areas(area)
    }

    /// Scrolls to show the cursor's row, and its heading if it has one.
    pub fn scroll(&mut self, subject: &impl Subject, area: Rect, focus: Focus) {
        self.cursor.at = self.cursor.at.min(subject.blocks().len().saturating_sub(1));
        let room = inside(self.areas(subject, area, focus)[0]);
        let rows = shown_rows(subject);
        let height = usize::from(room.height.max(1));
        let capacity = height * columns(subject, rows.len(), room);
        let last = rows.iter().position(|row| *row == ShownRow::Block(self.cursor.at)).unwrap_or(0);
        let mut on_the_row = Cursor { at: last, ..self.cursor };
        on_the_row.follow(rows.len(), capacity as u16);
        let with_its_heading = last.saturating_sub(usize::from(capacity > 1));
        self.cursor.offset = on_the_row.offset.min(with_its_heading);
    }

    /// Draws both panes. The upper one has `title` on the left, and on the right how many proposals are decided.
    pub fn draw(
        self,
        subject: &impl Subject,
        frame: &mut Frame<'_>,
        area: Rect,
        focus: Focus,
        title: impl Fn(usize) -> String,
        colors: &ScreenColors,
    ) {
        let [upper, lower] = self.areas(subject, area, focus);
        let progress = progress(subject);
        let title = title(usize::from(area.width).saturating_sub(7 + progress.len()));
        let room = pane(frame, upper, colors, focus, [&title, &progress]);
        let rows = shown_rows(subject);
        let count = columns(subject, rows.len(), room);
        let places = Layout::horizontal(vec![Constraint::Fill(1); count]).spacing(1).split(room);
        let rest = rows.get(self.cursor.offset..).unwrap_or_default();
        for (column, place) in rest.chunks(room.height.max(1).into()).zip(places.iter()) {
            let line = |row: &ShownRow| match *row {
                ShownRow::Heading(at) => Line::styled(
                    format!(" {}", subject.heading(subject.blocks()[at]).unwrap_or("")),
                    Modifier::BOLD,
                ),
                ShownRow::Block(at) => {
                    let is_marked = focus == Focus::On || !lower.is_empty();
                    let marker = self.cursor.marker(if is_marked { at } else { usize::MAX }, focus);
                    rows::row_of(subject, subject.blocks()[at], marker, place.width, colors)
                }
            };
            put(frame, *place, column.iter().map(line).collect());
        }
        if let Some(block) = self.block(subject) {
            let title = if matches!(block, Block::Item(_)) && subject.note(block).is_none() {
                "Card"
            } else {
                "Why"
            };
            let room = pane(frame, lower, colors, Focus::Off, [title, ""]).inner(Margin::new(1, 0));
            put(frame, room, why::of(subject, block, room.as_size(), colors));
        }
    }
}

fn progress(subject: &impl Subject) -> String {
    let proposals = (0..subject.blocks().len()).filter_map(|at| proposal_at(subject, at));
    let shown = Vec::from_iter(proposals.filter(|proposal| !subject.label(proposal).is_empty()));
    let done = shown.iter().filter(|proposal| subject.verdict(proposal).is_some()).count();
    match shown.len() {
        0 => String::new(),
        all if shown.iter().any(|proposal| subject.leaves_when_decided(proposal)) => {
            format!("{} left", all - done)
        }
        all => format!("{done} of {all} done"),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_gist_has_only_the_words_that_differ() {
        for (before, after, old, new) in [
            ("Draw too cards.", "Draw two cards.", "too", "two"),
            ("Scry 1 then draw.", "Scry 1 and then draw.", "1", "1 and"),
            ("", "Flying", "", "Flying"),
        ] {
            let gist = Gist::of_texts(String::new(), before, after);
            assert_eq!((gist.old.as_str(), gist.new.as_str()), (old, new));
        }
    }
}
