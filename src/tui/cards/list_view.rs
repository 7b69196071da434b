//! The lines of the card list, with as many columns as the width allows.

use ratatui::text::{Line, Span};
use unicode_width::UnicodeWidthStr;

use super::{Cards, Row};
use crate::card::{Card, Size};
use crate::spoiler::{Field, Place, Spoiler};
use crate::tui::colors::Colors;
use crate::tui::widgets::{Focus, clipped, cost, row};
use crate::workspace::spoiler_file::SpoilerFile;

const MARKS_WIDTH: usize = 2;
const COST_WIDTH: usize = 5;
const LEAST_NAME: usize = 16;
/// The type's column takes only what a name of this length leaves.
const GOOD_NAME: usize = 24;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Column {
    Status,
    Type,
    Size,
    Rarity,
    Number,
}

impl Column {
    fn of(self, card: &Card) -> String {
        match self {
            Self::Status => card.design.status.clone(),
            Self::Type => card.front().type_line.clone(),
            Self::Size => card
                .front()
                .size
                .as_ref()
                .map(Size::to_string)
                .unwrap_or_default(),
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

/// Those that fit, each with its width, in the order shown. One that is empty for all cards is left out.
fn columns(spoiler: &Spoiler, width: u16) -> Vec<(Column, usize)> {
    let mut left: usize = usize::from(width).saturating_sub(MARKS_WIDTH + LEAST_NAME + COST_WIDTH);
    let mut columns: Vec<(Column, usize)> = Vec::new();
    for (column, most) in [
        (Column::Rarity, 1),
        (Column::Number, 5),
        (Column::Status, 6),
        (Column::Size, 5),
        (Column::Type, 30),
    ] {
        let needed: usize = spoiler
            .each_card()
            .take(1000)
            .map(|card| column.of(card).width())
            .max()
            .unwrap_or(0)
            .min(most);
        let taken: usize = if column == Column::Type {
            needed.min(left.saturating_sub(GOOD_NAME - LEAST_NAME + 1))
        } else {
            needed
        };
        if needed > 0 && taken >= needed.min(8) && taken < left {
            left -= taken + 1;
            columns.push((column, taken));
        }
    }
    columns.sort_unstable();
    columns
}

fn details(card: &Card, columns: &[(Column, usize)], colors: &Colors) -> Vec<Span<'static>> {
    let mut spans: Vec<Span<'static>> = cost(&card.front().cost, colors);
    for &(column, width) in columns {
        let text: String = clipped(&column.of(card), width);
        let gap: String = " ".repeat(width.saturating_sub(text.width()));
        spans.push(match column {
            Column::Status => Span::styled(format!(" {text}{gap}"), colors.accent),
            Column::Type => Span::styled(format!(" {text}{gap}"), colors.faint),
            _ => Span::styled(format!(" {gap}{text}"), colors.faint),
        });
    }
    spans
}

pub fn lines(
    cards: &Cards,
    file: &SpoilerFile,
    room: ratatui::layout::Size,
    focus: Focus,
    colors: &Colors,
) -> Vec<Line<'static>> {
    let spoiler: &Spoiler = &file.spoiler;
    let columns: Vec<(Column, usize)> = columns(spoiler, room.width);
    let line = |at: usize| -> Line<'static> {
        let (entry, (cursor, style)) = (cards.rows[at], cards.list.marker(at, focus));
        let place: &Place = &entry.places(spoiler)[0];
        let flag: Span<'static> = match entry {
            Row::Broken(_) => Span::styled("✗", colors.removed),
            Row::Card(card) if cards.marks.contains(&card) => Span::styled("●", colors.accent),
            _ => Span::styled(
                if cards.is_troubled(entry, spoiler) {
                    "!"
                } else {
                    " "
                },
                colors.warning,
            ),
        };
        let typed: Option<&Card> = cards
            .session
            .as_ref()
            .filter(|session| at == cards.list.at && !session.is_whole_file())
            .and_then(|session| session.card.as_ref());
        let (name, right): (String, Vec<Span<'static>>) = match (
            entry,
            typed.or(entry.listed(spoiler).map(|listed| &listed.card)),
        ) {
            (Row::Other(_), _) => {
                let kind: &str = if place.span_of(Field::Keyword).is_some() {
                    "keyword"
                } else {
                    "header"
                };
                let name: Option<&str> = place.span_of(Field::SetName).map(|span| &file.text[span]);
                (
                    name.unwrap_or(place.title(&file.text)).to_owned(),
                    vec![Span::styled(kind, colors.faint)],
                )
            }
            (_, Some(card)) => (card.name.clone(), details(card, &columns, colors)),
            (_, None) => (format!("record at line {}", place.lines.start), Vec::new()),
        };
        row(
            vec![cursor, flag],
            Span::styled(name, style),
            right,
            room.width,
        )
    };
    cards
        .list
        .window(cards.rows.len(), room.height)
        .map(line)
        .collect()
}
