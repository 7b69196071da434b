//! Draws the Cards tab.

use ratatui::Frame;
use ratatui::layout::{Constraint, Layout, Margin, Rect};
use ratatui::text::{Line, Span};

use super::Order;
use super::document::Document;
use super::editing::{Session, highlights};
use crate::card::statistics::Statistics;
use crate::spoiler::edit::{editable_lines, stretches};
use crate::text::Diagnostic;
use crate::text::wording::{counted, some_of};
use crate::tui::app::App;
use crate::tui::widgets::{clipped, cost, curve, marker, pane, put, row, wrap, wrapped};
use crate::workspace::files;

pub fn draw(app: &App, frame: &mut Frame<'_>) {
    let Some(document) = &app.cards.document else {
        let whole = app.panes.list.union(app.panes.main).union(app.panes.card);
        let inner = pane(frame, whole, &app.colors, true, ["Cards", ""]).inner(Margin::new(1, 0));
        let reading = app.cards.loading.is_some() || app.decks.scanning;
        return put(
            frame,
            inner,
            wrapped(
                if reading {
                    "Reading…"
                } else {
                    "No spoiler list is open.\n\nPress N to start a new set, or O to open one."
                },
                app.colors.faint,
                inner.width,
            ),
        );
    };
    draw_list(app, frame, document);
    let state = if document.changed_on_disk {
        "changed on disk"
    } else if app.cards.is_unsaved() {
        "unsaved"
    } else {
        ""
    };
    let name = files::name_of(&document.file.path);
    let inner = pane(
        frame,
        app.panes.main,
        &app.colors,
        app.cards.session.is_some(),
        [&name, state],
    );
    match &app.cards.session {
        Some(session) => draw_editor(app, frame, inner, session),
        None => draw_record(app, frame, inner, document),
    }
    app.preview.draw(app, frame, app.panes.card);
}

fn draw_list(app: &App, frame: &mut Frame<'_>, document: &Document) {
    let (cards, spoiler, focused) = (
        &app.cards,
        &document.file.spoiler,
        app.cards.session.is_none(),
    );
    let order = if cards.order == Order::File {
        String::new()
    } else {
        format!(" by {}", cards.order.word())
    };
    let title = cards
        .list
        .title("Cards", cards.rows.len(), &order, cards.filter.text());
    let unsaved = if app.panes.main.is_empty() && cards.is_unsaved() {
        "unsaved"
    } else {
        ""
    };
    let inner = pane(
        frame,
        app.panes.list,
        &app.colors,
        focused,
        [&title, unsaved],
    );
    // Without the record's pane, the selected card's problems are said below the list.
    let problems = if app.panes.main.is_empty() {
        problem_lines(
            app,
            cards
                .places()
                .iter()
                .flat_map(|place| spoiler.diagnostics_of(&place.lines)),
            inner.width,
        )
    } else {
        Vec::new()
    };
    let [list, below] = Layout::vertical([
        Constraint::Fill(1),
        Constraint::Length(problems.len().min(4) as u16),
    ])
    .areas(inner);
    let line = |at: usize| {
        let (entry, (mark, style)) = (cards.rows[at], marker(at == cards.list.at, focused));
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
                    Span::styled(if troubled { "!" } else { " " }, app.colors.warning),
                ],
                Span::styled(card.name.as_str(), style),
                cost(&card.front().cost, &app.colors),
                list.width,
            ),
            None => row(
                vec![mark, Span::styled("✗", app.colors.removed)],
                Span::styled(
                    format!("record at line {}", entry.places(spoiler)[0].lines.start),
                    style,
                ),
                Vec::new(),
                list.width,
            ),
        }
    };
    let empty = if cards.filter.text().is_empty() {
        "No cards yet. Press a to add one."
    } else {
        "No card matches. Esc clears the filter."
    };
    put(
        frame,
        list,
        if cards.rows.is_empty() {
            wrapped(empty, app.colors.faint, list.width)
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
    app: &App,
    problems: impl Iterator<Item = &'a Diagnostic>,
    width: u16,
) -> Vec<Line<'static>> {
    problems
        .take(4)
        .flat_map(|problem| {
            wrapped(
                &format!("! {}", problem.explanation()),
                app.colors.warning,
                width,
            )
        })
        .collect()
}

fn draw_record(app: &App, frame: &mut Frame<'_>, area: Rect, document: &Document) {
    let (text, places) = (&document.file.text, app.cards.places());
    let records: Vec<String> = stretches(text, places)
        .iter()
        .map(|place| editable_lines(&text[place.span.clone()]))
        .collect::<Vec<Vec<String>>>()
        .join(&String::new());
    let marks: Vec<_> = highlights(
        &records[..records.len().min(area.height.into())],
        &app.colors,
    )
    .collect();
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
        app,
        places
            .iter()
            .flat_map(|place| document.file.spoiler.diagnostics_of(&place.lines)),
        area.width,
    ));
    put(frame, area, lines);
}

fn draw_editor(app: &App, frame: &mut Frame<'_>, area: Rect, session: &Session) {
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
                app.colors.faint,
                below.width,
            )
        }
        None => problem_lines(
            app,
            problems.into_iter().map(|(_, problem)| problem),
            below.width,
        ),
    };
    put(frame, below, lines);
}

pub fn statistics(app: &App, width: u16) -> Vec<Line<'static>> {
    let cards = Statistics::of(
        app.cards
            .spoiler()
            .into_iter()
            .flat_map(|spoiler| &spoiler.cards)
            .map(|listed| (&listed.card, 1)),
    );
    let total: usize = cards.colors.values().sum();
    let most = cards.colors.values().copied().max().unwrap_or(1);
    let bar = |(&group, &count): (&crate::card::color::ColorGroup, &usize)| {
        let length = (count * usize::from(width.saturating_sub(16))).div_ceil(most);
        let fill = if app.colors.depth == crate::tui::colors::Depth::None {
            "█"
        } else {
            " "
        };
        Line::from(vec![
            Span::raw(format!("{:<9}{count:>5} ", group.word())),
            Span::styled(fill.repeat(length), app.colors.group(group)),
        ])
    };
    let rarities: Vec<String> = cards
        .rarities
        .iter()
        .map(|(rarity, count)| format!("{count} {}", rarity.word()))
        .collect();
    let heading = [
        Line::raw(clipped(
            &format!("{}: {}", counted(total, "card"), rarities.join(", ")),
            width.into(),
        )),
        Line::default(),
    ];
    let counts = Line::raw(
        cards
            .curve
            .map(|count| format!("{count:<0$}", usize::from(width / 8).clamp(2, 5)))
            .concat(),
    );
    heading
        .into_iter()
        .chain([counts])
        .chain(curve(&cards, &app.colors, width, 4))
        .chain([Line::default()])
        .chain(cards.colors.iter().map(bar))
        .collect()
}
