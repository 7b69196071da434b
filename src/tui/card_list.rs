//! This list shows cards from any source, with a filter and as many columns as the width allows.

use ratatui::style::Modifier;
use ratatui::text::{Line, Span};
use unicode_width::UnicodeWidthStr;

use super::colors::ScreenColors;
use super::filter::Filter;
use super::widgets::{Cursor, Focus, card_text, clipped, cost, row};
use crate::card::rich_text::typeset_types;
use crate::card::{Card, RichText, Size, keyword};

const MARKS_WIDTH: usize = 3;
const COST_WIDTH: usize = 5;
const LEAST_NAME: usize = 16;
/// The type's column takes only what a name of this length leaves.
const GOOD_NAME: usize = 24;
/// With fewer cells than this, a type line would be cut before it says anything.
const LEAST_TYPE: usize = 20;
/// A row ends here, so that the eye need not cross a gap from a name to its cost.
const WIDEST_ROW: u16 = 104;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Column {
    Status,
    Type,
    /// This is the last word of the card's types, and is shown where the whole line finds no room.
    Kind,
    Size,
    Rarity,
    Number,
}

impl Column {
    fn widest(self) -> usize {
        match self {
            Self::Rarity => 1,
            Self::Kind => 12,
            Self::Number | Self::Size => 5,
            Self::Status => 6,
            Self::Type => 38,
        }
    }

    fn of(self, card: &Card) -> String {
        match self {
            Self::Status => card.design.status.clone(),
            Self::Type => typeset_types(&card.front().type_line).to_string(),
            Self::Kind => {
                let types = card.front().types_and_subtypes().0;
                types.rsplit(' ').next().unwrap_or("").to_owned()
            }
            Self::Size => card.front().size.as_ref().map(Size::to_string).unwrap_or_default(),
            Self::Rarity if card.is_token() => "T".to_owned(),
            Self::Rarity => card.rarity.letter().into(),
            Self::Number => card
                .number
                .as_deref()
                .and_then(|number| number.split('/').next())
                .unwrap_or("")
                .to_owned(),
        }
    }
}

/// Returns the columns that fit, each with its width. A column that is empty for all cards is left out.
fn columns<'a>(
    cards: impl Iterator<Item = &'a Card> + Clone,
    wanted: &[Column],
    width: u16,
) -> Vec<(Column, usize)> {
    let mut left = usize::from(width).saturating_sub(MARKS_WIDTH + LEAST_NAME + COST_WIDTH);
    let mut columns = Vec::new();
    for &column in wanted {
        if column == Column::Kind && columns.iter().any(|&(have, _)| have == Column::Type) {
            continue;
        }
        let needed = cards
            .clone()
            .take(1000)
            .map(|card| column.of(card).width())
            .max()
            .unwrap_or(0)
            .min(column.widest());
        let taken = if column == Column::Type {
            needed.min(left.saturating_sub(GOOD_NAME - LEAST_NAME + 1))
        } else {
            needed
        };
        if needed > 0 && taken >= needed.min(LEAST_TYPE) && taken < left {
            left -= taken + 1;
            columns.push((column, taken));
        }
    }
    columns.sort_unstable();
    columns
}

fn details(card: &Card, columns: &[(Column, usize)], colors: &ScreenColors) -> Vec<Span<'static>> {
    let mut spans = cost(&card.front().cost, colors);
    for &(column, width) in columns {
        let text = clipped(&column.of(card), width);
        let gap = " ".repeat(width.saturating_sub(text.width()));
        spans.push(match column {
            Column::Status => Span::styled(format!(" {text}{gap}"), colors.accent),
            Column::Type | Column::Kind => Span::styled(format!(" {text}{gap}"), colors.faint),
            _ => Span::styled(format!(" {gap}{text}"), colors.faint),
        });
    }
    spans
}

pub enum Shown<'a> {
    Card(&'a Card),
    /// A row that is no card has a title, and a word for what it is.
    Other(String, &'static str),
}

/// A list gets its cards from a source.
pub trait CardSource {
    type Row: Copy;
    /// The most wanted column comes first.
    const COLUMNS: &[Column];

    fn shown(&self, row: Self::Row) -> Shown<'_>;
    /// Returns the mark that stands before the name, and the space after it.
    fn flag(&self, row: Self::Row, colors: &ScreenColors) -> Span<'static>;

    /// A source may end each row with a remark of this width.
    fn remark_width(&self) -> usize {
        0
    }

    fn remark(&self, _row: Self::Row) -> String {
        String::new()
    }

    /// Returns the cards that the columns are made wide enough for.
    fn sample(&self) -> impl Iterator<Item = &Card> + Clone;
}

pub struct CardList<Row> {
    pub rows: Vec<Row>,
    pub cursor: Cursor,
    pub filter: Filter,
}

impl<Row> Default for CardList<Row> {
    fn default() -> Self {
        Self { rows: Vec::new(), cursor: Cursor::default(), filter: Filter::default() }
    }
}

impl<Row: Copy> CardList<Row> {
    pub fn row(&self) -> Option<Row> {
        self.rows.get(self.cursor.at).copied()
    }

    pub fn go(&mut self, motion: super::keys::Motion) {
        self.cursor.go(motion, self.rows.len());
    }

    pub fn lines<S: CardSource<Row = Row>>(
        &self,
        source: &S,
        room: ratatui::layout::Size,
        focus: Focus,
        colors: &ScreenColors,
    ) -> Vec<Line<'static>> {
        let width = room.width.min(WIDEST_ROW);
        let columns = columns(
            source.sample(),
            S::COLUMNS,
            width.saturating_sub(source.remark_width() as u16),
        );
        let line = |at: usize| {
            let (cursor, style) = self.cursor.marker(at, focus);
            let (name, mut right) = match source.shown(self.rows[at]) {
                Shown::Card(card) => (card.name.clone(), details(card, &columns, colors)),
                Shown::Other(title, kind) => (title, vec![Span::styled(kind, colors.faint)]),
            };
            right.push(Span::styled(source.remark(self.rows[at]), colors.faint));
            row(
                vec![cursor, source.flag(self.rows[at], colors)],
                Span::styled(name, style),
                right,
                width,
            )
        };
        self.cursor.window(self.rows.len(), room.height).map(line).collect()
    }
}

/// Shows a card in a few lines, without its reminders.
pub fn card_lines(card: &Card, width: u16, colors: &ScreenColors) -> Vec<Line<'static>> {
    let face = card.front();
    let size: Vec<Span<'static>> =
        face.size.iter().map(|size| Span::raw(size.to_string())).collect();
    let mut lines = vec![
        row(
            Vec::new(),
            Span::styled(&card.name, colors.base.add_modifier(Modifier::BOLD)),
            cost(&face.cost, colors),
            width,
        ),
        row(Vec::new(), Span::styled(&face.type_line, colors.faint), size, width),
    ];
    let without_reminders = keyword::without_reminders(face.rules.as_str());
    lines.extend(card_text(&RichText::new(without_reminders), false, colors.base, colors, width));
    lines
}
