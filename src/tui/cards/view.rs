//! This module draws the Cards tab.

use ratatui::Frame;
use ratatui::layout::{Constraint, Layout, Margin, Rect};
use ratatui::style::Style;
use ratatui::text::{Line, Span};

use super::highlight::highlights;
use super::listing::{self, SetRows};
use super::session::Session;
use super::{Cards, Mode, wrapping};
use crate::documents::set::order::{ListOrder, SetRow};
use crate::documents::set::{Document, OpenSet};
use crate::spoiler::edit::{editable_lines, stretches};
use crate::text::Diagnostic;
use crate::text::wording::some_of;
use crate::tui::colors::ScreenColors;
use crate::tui::pane::{Areas, Pane, Part};
use crate::tui::widgets::{Cursor, Focus, hanging, inside, pane, put, wrapped};
use crate::workspace::files;

/// This many lines are enough for the longest message on a screen of 80 by 24.
const MOST_PROBLEM_LINES: usize = 6;

pub fn scroll(cards: &mut Cards, set: &OpenSet, areas: Areas, colors: &ScreenColors) {
    let ([list, _], _) = list_and_problems(cards, set, colors, areas);
    cards.list.cursor.follow(cards.list.rows.len(), list.height);
    if let Mode::Editing(session) = &mut cards.mode {
        let ([text, _], _) = text_and_advice(session, colors, inside(areas.main));
        session.editor.scroll(text.as_size());
    }
    if let Mode::Reviewing(reviewing) = &mut cards.mode {
        reviewing.pane.scroll(&reviewing.diff, areas.main, Focus::On);
    }
}

/// Lays out the list. If the record's pane is not shown, the selected card's problems go below the list.
fn list_and_problems(
    cards: &Cards,
    set: &OpenSet,
    colors: &ScreenColors,
    areas: Areas,
) -> ([Rect; 2], Vec<Line<'static>>) {
    let inner = inside(areas.list);
    let problems = if areas.main.is_empty() {
        problem_lines(
            colors,
            cards.list.row().into_iter().flat_map(|row| listing::problems(row, set)),
            inner.width,
        )
    } else {
        Vec::new()
    };
    (
        Layout::vertical([
            Constraint::Fill(1),
            Constraint::Length(problems.len().min(MOST_PROBLEM_LINES) as u16),
        ])
        .areas(inner),
        problems,
    )
}

pub fn draw(
    cards: &Cards,
    set: &OpenSet,
    frame: &mut Frame<'_>,
    areas: Areas,
    colors: &ScreenColors,
) {
    let Some(document) = &set.document else {
        let whole = areas.list.union(areas.main).union(areas.card);
        let inner = pane(frame, whole, colors, Focus::On, ["Cards", ""]).inner(Margin::new(1, 0));
        let reading = set.loading.is_some() || set.found.is_none();
        let message = if reading {
            "Reading…"
        } else if set.others().is_empty() {
            "No set is open.\n\nPress N to start a new set, or I to import one from Magic Set Editor or a spreadsheet."
        } else {
            "No set is open.\n\nPress N to start a new set, O to open one, or I to import one from Magic Set Editor or a spreadsheet."
        };
        let mut lines = wrapped(message, colors.faint, inner.width);
        if !reading {
            let offer = format!(
                "Press Enter to download every real card ({}), and browse them here.",
                crate::jobs::fetch::ROUGH_SIZE
            );
            lines.push(Line::default());
            lines.extend(wrapped(&offer, colors.base, inner.width));
        }
        put(frame, inner, lines);
        return;
    };
    draw_list(cards, set, colors, frame, areas, document);
    if let Mode::Reviewing(reviewing) = &cards.mode {
        reviewing.pane.draw(
            &reviewing.diff,
            frame,
            areas.main,
            Focus::On,
            |_| reviewing.title.clone(),
            colors,
        );
        return;
    }
    let state = if document.changed_on_disk {
        "changed on disk"
    } else if cards.is_unsaved(set) {
        "unsaved"
    } else {
        ""
    };
    let name = files::name_of(&document.file.path);
    let inner = pane(frame, areas.main, colors, cards.part().focus_of(Part::Main), [&name, state]);
    match &cards.mode {
        Mode::Editing(session) => draw_editor(colors, frame, inner, session),
        _ => draw_record(cards, set, colors, frame, inner, document),
    }
}

fn draw_list(
    cards: &Cards,
    set: &OpenSet,
    colors: &ScreenColors,
    frame: &mut Frame<'_>,
    areas: Areas,
    document: &Document,
) {
    let focus = cards.part().focus_of(Part::List);
    let order = if cards.order == ListOrder::File {
        String::new()
    } else {
        format!(" by {}", cards.order.word())
    };
    let others = cards.list.rows.iter().take_while(|row| matches!(row, SetRow::Other(_))).count();
    let title = Cursor { at: cards.list.cursor.at.saturating_sub(others), ..cards.list.cursor }
        .title("Cards", cards.list.rows.len() - others, &order, cards.list.filter.text());
    let state = match cards.marks.len() {
        0 if areas.main.is_empty() && cards.is_unsaved(set) => "unsaved".to_owned(),
        0 => String::new(),
        marked => format!("{marked} marked"),
    };
    pane(frame, areas.list, colors, focus, [&title, &state]);
    let ([list, below], problems) = list_and_problems(cards, set, colors, areas);
    let empty = match &cards.fault {
        _ if cards.list.filter.text().is_empty() => "No cards yet. Press a to add one.".to_owned(),
        None => "No card matches. Esc clears the filter.".to_owned(),
        Some(fault) => fault.explanation(),
    };
    put(
        frame,
        list,
        if cards.list.rows.is_empty() {
            wrapped(&empty, colors.faint, list.width)
        } else {
            cards.list.lines(
                &SetRows { pane: cards, set, file: &document.file },
                list.as_size(),
                focus,
                colors,
            )
        },
    );
    put(frame, below, problems);
}

fn problem_lines<'a>(
    colors: &ScreenColors,
    problems: impl Iterator<Item = &'a Diagnostic>,
    width: u16,
) -> Vec<Line<'static>> {
    problems
        .take(4)
        .flat_map(|problem| {
            hanging(
                wrapped(&problem.explanation(), colors.base, width.saturating_sub(2)),
                &Span::styled("! ", colors.warning),
            )
        })
        .collect()
}

fn draw_record(
    cards: &Cards,
    set: &OpenSet,
    colors: &ScreenColors,
    frame: &mut Frame<'_>,
    area: Rect,
    document: &Document,
) {
    let text = &document.file.text;
    let places = cards.places(set);
    let records = stretches(text, places)
        .iter()
        .map(|place| editable_lines(&text[place.span.clone()]))
        .collect::<Vec<Vec<String>>>()
        .join(&String::new());
    let marks = highlights(
        &records[..records.len().min(area.height.into())],
        &document.file.spoiler,
        colors,
    );
    let line = |(at, line): (usize, &String)| -> Vec<Line<'static>> {
        let own: Vec<(std::ops::Range<usize>, Style)> = marks
            .iter()
            .filter(|(row, ..)| *row == at)
            .map(|(_, span, style)| (span.clone(), *style))
            .collect();
        let rows = wrapping::rows(line, document.file.spoiler.style, area.width);
        rows.iter()
            .take(area.height.into())
            .map(|row| row.painted(line, &own, colors.faint))
            .collect()
    };
    let mut lines: Vec<Line<'_>> =
        records.iter().take(area.height.into()).enumerate().flat_map(line).collect();
    lines.push(Line::default());
    lines.extend(problem_lines(
        colors,
        cards.list.row().into_iter().flat_map(|row| listing::problems(row, set)),
        area.width,
    ));
    put(frame, area, lines);
}

fn draw_editor(colors: &ScreenColors, frame: &mut Frame<'_>, area: Rect, session: &Session) {
    let ([text, below], advice) = text_and_advice(session, colors, area);
    put(frame, text, session.editor.shown(colors.faint));
    put(frame, below, advice);
}

/// Lays out the text and the advice below it, which is what Tab would complete, or else the nearest problems.
fn text_and_advice(
    session: &Session,
    colors: &ScreenColors,
    area: Rect,
) -> ([Rect; 2], Vec<Line<'static>>) {
    let mut problems: Vec<&(usize, Diagnostic)> = session.problems.iter().collect();
    problems.sort_by_cached_key(|(row, _)| row.abs_diff(session.editor.row()));
    let lines = match &session.completion {
        Some(completion) => {
            let names: Vec<&str> = completion
                .candidates
                .iter()
                .map(|name| name.trim_end_matches([':', ' ']))
                .collect();
            wrapped(&format!("Tab: {}", some_of(&names, 6)), colors.faint, area.width)
        }
        None => problem_lines(colors, problems.into_iter().map(|(_, problem)| problem), area.width),
    };
    let height = (lines.len().clamp(1, MOST_PROBLEM_LINES) as u16).min(area.height / 3);
    (Layout::vertical([Constraint::Fill(1), Constraint::Length(height)]).areas(area), lines)
}
