//! Draws the Cards tab.

use ratatui::Frame;
use ratatui::layout::{Constraint, Layout, Margin, Rect};
use ratatui::text::{Line, Span};

use super::document::Document;
use super::editing::{Session, highlights};
use super::{Cards, Order};

use crate::spoiler::edit::{editable_lines, stretches};
use crate::text::Diagnostic;
use crate::text::wording::some_of;
use crate::tui::colors::Colors;
use crate::tui::pane::{Areas, Pane, Part};
use crate::tui::widgets::{Focus, cost, inside, pane, put, row, wrap, wrapped};
use crate::workspace::files;

pub fn scroll(cards: &mut Cards, areas: Areas, colors: &Colors) {
    let ([list, _], _) = list_and_problems(cards, colors, areas);
    cards.list.follow(cards.rows.len(), list.height);
}

/// Without the record's pane, the selected card's problems are said below the list.
fn list_and_problems(
    cards: &Cards,
    colors: &Colors,
    areas: Areas,
) -> ([Rect; 2], Vec<Line<'static>>) {
    let inner: Rect = inside(areas.list);
    let problems: Vec<Line<'static>> = match cards.spoiler().filter(|_| areas.main.is_empty()) {
        Some(spoiler) => problem_lines(
            colors,
            cards
                .places()
                .iter()
                .flat_map(|place| spoiler.diagnostics_of(&place.lines)),
            inner.width,
        ),
        None => Vec::new(),
    };
    (
        Layout::vertical([
            Constraint::Fill(1),
            Constraint::Length(problems.len().min(4) as u16),
        ])
        .areas(inner),
        problems,
    )
}

pub fn draw(cards: &Cards, frame: &mut Frame<'_>, areas: Areas, colors: &Colors) {
    let Some(document) = &cards.document else {
        let whole = areas.list.union(areas.main).union(areas.card);
        let inner = pane(frame, whole, colors, Focus::On, ["Cards", ""]).inner(Margin::new(1, 0));
        let reading = cards.loading.is_some() || !cards.has_looked;
        let message: &str = if reading {
            "Reading…"
        } else {
            "No spoiler list is open.\n\nPress N to start a new set, or O to open one."
        };
        put(frame, inner, wrapped(message, colors.faint, inner.width));
        return;
    };
    draw_list(cards, colors, frame, areas, document);
    let state = if document.changed_on_disk {
        "changed on disk"
    } else if cards.is_unsaved() {
        "unsaved"
    } else {
        ""
    };
    let name = files::name_of(&document.file.path);
    let inner = pane(
        frame,
        areas.main,
        colors,
        cards.part().focus_of(Part::Main),
        [&name, state],
    );
    match &cards.session {
        Some(session) => draw_editor(colors, frame, inner, session),
        None => draw_record(cards, colors, frame, inner, document),
    }
}

fn draw_list(
    cards: &Cards,
    colors: &Colors,
    frame: &mut Frame<'_>,
    areas: Areas,
    document: &Document,
) {
    let (spoiler, focus) = (&document.file.spoiler, cards.part().focus_of(Part::List));
    let order = if cards.order == Order::File {
        String::new()
    } else {
        format!(" by {}", cards.order.word())
    };
    let title = cards
        .list
        .title("Cards", cards.rows.len(), &order, cards.filter.text());
    let unsaved = if areas.main.is_empty() && cards.is_unsaved() {
        "unsaved"
    } else {
        ""
    };
    pane(frame, areas.list, colors, focus, [&title, unsaved]);
    let ([list, below], problems): ([Rect; 2], Vec<Line<'static>>) =
        list_and_problems(cards, colors, areas);
    let line = |at: usize| {
        let (entry, (mark, style)) = (cards.rows[at], cards.list.marker(at, focus));
        let troubled = cards.is_troubled(entry, spoiler);
        let typed = cards
            .session
            .as_ref()
            .filter(|session| at == cards.list.at && !session.whole_file)
            .and_then(|session| session.card.as_ref());
        match typed.or(entry.listed(spoiler).map(|listed| &listed.card)) {
            Some(card) => row(
                vec![
                    mark,
                    Span::styled(if troubled { "!" } else { " " }, colors.warning),
                ],
                Span::styled(card.name.as_str(), style),
                cost(&card.front().cost, colors),
                list.width,
            ),
            None => row(
                vec![mark, Span::styled("✗", colors.removed)],
                Span::styled(
                    format!("record at line {}", entry.places(spoiler)[0].lines.start),
                    style,
                ),
                Vec::new(),
                list.width,
            ),
        }
    };
    let empty: String = match crate::card::query::Query::parse(cards.filter.text(), &[]) {
        _ if cards.filter.text().is_empty() => "No cards yet. Press a to add one.".to_owned(),
        Ok(_) => "No card matches. Esc clears the filter.".to_owned(),
        Err(fault) => fault.explanation(),
    };
    put(
        frame,
        list,
        if cards.rows.is_empty() {
            wrapped(&empty, colors.faint, list.width)
        } else {
            cards
                .list
                .window(cards.rows.len(), list.height)
                .map(line)
                .collect()
        },
    );
    put(frame, below, problems);
}

fn problem_lines<'a>(
    colors: &Colors,
    problems: impl Iterator<Item = &'a Diagnostic>,
    width: u16,
) -> Vec<Line<'static>> {
    problems
        .take(4)
        .flat_map(|problem| {
            wrapped(
                &format!("! {}", problem.explanation()),
                colors.warning,
                width,
            )
        })
        .collect()
}

fn draw_record(
    cards: &Cards,
    colors: &Colors,
    frame: &mut Frame<'_>,
    area: Rect,
    document: &Document,
) {
    let (text, places) = (&document.file.text, cards.places());
    let records: Vec<String> = stretches(text, places)
        .iter()
        .map(|place| editable_lines(&text[place.span.clone()]))
        .collect::<Vec<Vec<String>>>()
        .join(&String::new());
    let marks: Vec<_> =
        highlights(&records[..records.len().min(area.height.into())], colors).collect();
    let line = |(at, line): (usize, &String)| {
        let (mut spans, mut done) = (Vec::new(), 0);
        for (_, span, style) in marks.iter().filter(|(row, ..)| *row == at) {
            spans.extend([
                Span::raw(&line[done..span.start]),
                Span::styled(&line[span.clone()], *style),
            ]);
            done = span.end;
        }
        wrap([spans, vec![Span::raw(&line[done..])]].concat(), area.width)
    };
    let mut lines: Vec<Line<'_>> = records
        .iter()
        .take(area.height.into())
        .enumerate()
        .flat_map(line)
        .collect();
    lines.push(Line::default());
    lines.extend(problem_lines(
        colors,
        places
            .iter()
            .flat_map(|place| document.file.spoiler.diagnostics_of(&place.lines)),
        area.width,
    ));
    put(frame, area, lines);
}

fn draw_editor(colors: &Colors, frame: &mut Frame<'_>, area: Rect, session: &Session) {
    let [text, below] = Layout::vertical([
        Constraint::Fill(1),
        Constraint::Length(if area.height >= 10 { 3 } else { 1 }),
    ])
    .areas(area);
    session.editor.draw(frame, text);
    let mut problems: Vec<&(usize, Diagnostic)> = session.problems.iter().collect();
    problems.sort_by_key(|(row, _)| row.abs_diff(session.editor.row()));
    let lines = match &session.completion {
        Some(completion) => {
            let names: Vec<&str> = completion
                .candidates
                .iter()
                .map(|name| name.trim_end_matches([':', ' ']))
                .collect();
            wrapped(
                &format!("Tab: {}", some_of(&names, 6)),
                colors.faint,
                below.width,
            )
        }
        None => problem_lines(
            colors,
            problems.into_iter().map(|(_, problem)| problem),
            below.width,
        ),
    };
    put(frame, below, lines);
}
