//! This module lists the open set. It decides which rows pass the filter, and what each row shows.

use ratatui::text::Span;

use super::{Cards, Mode};
use crate::card::Card;
use crate::card::query::{Query, Standing, Unlisted};
use crate::catalog::Catalog;
use crate::documents::set::OpenSet;
use crate::documents::set::order::SetRow;
use crate::spoiler::{Field, Spoiler};
use crate::text::Diagnostic;
use crate::tui::card_list::{CardSource, Column, Shown};
use crate::tui::colors::ScreenColors;
use crate::tui::widgets::Fuzzy;
use crate::workspace::spoiler_file::SpoilerFile;

pub struct SetRows<'a> {
    pub pane: &'a Cards,
    pub set: &'a OpenSet,
    pub file: &'a SpoilerFile,
}

/// Returns what is wrong with a row's text, and what proofreading finds in it.
pub fn problems(row: SetRow, set: &OpenSet) -> impl Iterator<Item = &Diagnostic> {
    set.spoiler().into_iter().flat_map(move |spoiler| {
        let of_text =
            row.places(spoiler).iter().flat_map(|place| spoiler.diagnostics_of(&place.lines));
        of_text.chain(
            row.listed(spoiler).into_iter().flat_map(|listed| set.proofing.about(&listed.card)),
        )
    })
}

/// Says whether a row has a problem, or names art that is missing.
fn is_troubled(row: SetRow, set: &OpenSet, spoiler: &Spoiler) -> bool {
    let lacks_art = || {
        set.pictures
            .as_ref()
            .zip(row.listed(spoiler))
            .is_some_and(|(pictures, listed)| pictures.lacks_art(&listed.card))
    };
    problems(row, set).any(Diagnostic::is_problem) || lacks_art()
}

pub fn has_no_art(row: SetRow, set: &OpenSet) -> bool {
    let listed = set.spoiler().and_then(|spoiler| row.listed(spoiler));
    set.pictures
        .as_ref()
        .zip(listed)
        .is_some_and(|(pictures, listed)| !pictures.is_illustrated(&listed.card))
}

impl CardSource for SetRows<'_> {
    type Row = SetRow;
    const COLUMNS: &'static [Column] =
        &[Column::Rarity, Column::Number, Column::Status, Column::Size, Column::Type];

    fn shown(&self, row: SetRow) -> Shown<'_> {
        let SpoilerFile { spoiler, text, .. } = self.file;
        let place = &row.places(spoiler)[0];
        let typed = match &self.pane.mode {
            Mode::Editing(session)
                if self.pane.list.row() == Some(row) && !session.is_whole_file() =>
            {
                session.card.as_ref()
            }
            _ => None,
        };
        match (row, typed.or(row.listed(spoiler).map(|listed| &listed.card))) {
            (SetRow::Other(_), _) => {
                let name =
                    place.span_of(Field::SetName).map_or(place.title(text), |span| &text[span]);
                Shown::Other(
                    name.to_owned(),
                    if place.span_of(Field::Keyword).is_some() {
                        "keyword"
                    } else if place.span_of(Field::ManaSymbol).is_some() {
                        "symbol"
                    } else {
                        "header"
                    },
                )
            }
            (_, Some(card)) => Shown::Card(card),
            (_, None) => Shown::Other(format!("record at line {}", place.lines.start), ""),
        }
    }

    fn flag(&self, row: SetRow, colors: &ScreenColors) -> Span<'static> {
        match row {
            SetRow::Broken(_) => Span::styled("✗ ", colors.removed),
            SetRow::Card(card) if self.pane.marks.contains(&card) => {
                Span::styled("● ", colors.accent)
            }
            _ if is_troubled(row, self.set, &self.file.spoiler) => {
                Span::styled("! ", colors.warning)
            }
            _ if has_no_art(row, self.set) => Span::styled("○ ", colors.faint),
            _ => Span::raw("  "),
        }
    }

    fn sample(&self) -> impl Iterator<Item = &Card> + Clone {
        self.file.spoiler.each_card()
    }
}

/// Returns the rows that match what is typed, with the best match first.
fn filtered(
    rows: Vec<SetRow>,
    typed: &str,
    query: Option<&Query>,
    set: &OpenSet,
    spoiler: &Spoiler,
) -> Vec<SetRow> {
    let standing = set.pictures.as_ref().map_or(&Unlisted as &dyn Standing, |pictures| pictures);
    let mut fuzzy = Fuzzy::new(typed);
    let search = query.filter(|query| !query.is_plain()).map(|query| (query, query.nearness()));
    let has = |text: &str| {
        text.as_bytes().windows(typed.len()).any(|part| part.eq_ignore_ascii_case(typed.as_bytes()))
    };
    let in_text = |card: &Card| {
        typed.len() > 2
            && card.faces.iter().any(|face| has(&face.type_line) || has(face.rules.as_str()))
    };
    let mut rank = |row: SetRow| {
        if typed == "!" {
            return is_troubled(row, set, spoiler).then_some(0);
        }
        let card = &row.listed(spoiler)?.card;
        match &search {
            Some((query, nearness)) => (query.matches(card, standing) || has(&card.name))
                .then(|| u32::MAX - nearness(card)),
            None if has(&card.name) => Some(u32::MAX),
            None => fuzzy
                .score(&card.name)
                .map(|score| score + 1)
                .or_else(|| in_text(card).then_some(0)),
        }
    };
    let mut ranked: Vec<_> = rows.into_iter().filter_map(|row| Some((rank(row)?, row))).collect();
    ranked.sort_by_cached_key(|(rank, _)| std::cmp::Reverse(*rank));
    ranked.into_iter().map(|(_, row)| row).collect()
}

/// Sorts and filters the list. The cursor goes to the record nearest to the offset `near`. Without an offset, it stays
/// on its row if nothing is filtered, and otherwise goes to the first card.
pub fn refresh(pane: &mut Cards, set: &OpenSet, catalog: &Catalog, near: Option<usize>) {
    let list = &mut pane.list;
    let Some(spoiler) = set.spoiler() else {
        return list.rows.clear();
    };
    let typed = list.filter.text().trim().to_lowercase();
    let kept = list.row().filter(|_| typed.is_empty());
    list.rows = pane.order.arrange(spoiler);
    if !typed.is_empty() {
        let query = catalog.query_of_a_set(&typed, &spoiler.each_card().collect::<Vec<_>>());
        list.rows =
            filtered(std::mem::take(&mut list.rows), &typed, query.as_ref().ok(), set, spoiler);
        pane.fault = query.err();
    }
    let distance = |row: SetRow, offset: usize| {
        row.places(spoiler)
            .iter()
            .map(|place| offset.abs_diff(offset.clamp(place.span.start, place.span.end)))
            .min()
    };
    let nearest = near
        .and_then(|offset| (0..list.rows.len()).min_by_key(|&at| distance(list.rows[at], offset)));
    let same = || list.rows.iter().position(|row| Some(*row) == kept);
    list.cursor.at = nearest
        .or_else(same)
        .or_else(|| list.rows.iter().position(|row| row.card().is_some()))
        .unwrap_or(0);
}
