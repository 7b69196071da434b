//! Draws the Decks tab.

use ratatui::Frame;
use ratatui::layout::{Constraint, Layout, Margin, Rect};
use ratatui::style::Modifier;
use ratatui::text::{Line, Span};
use unicode_width::UnicodeWidthStr;

use super::Decks;
use super::diff::{Block, Painter, blocks};
use crate::card::statistics::Statistics;
use crate::deck::Deck;
use crate::review::describe::description;
use crate::text::wording::counted;
use crate::tui::app::App;
use crate::tui::widgets::{card_text, cost, curve, marker, pane, put, row, shares, wrap, wrapped};
use crate::worker::scan::Reviewed;

/// A deck's path without the suffix that nearly all have.
pub fn label(deck: &Reviewed) -> &str {
    deck.key
        .rsplit_once('.')
        .filter(|(_, suffix)| suffix.eq_ignore_ascii_case("dck"))
        .map_or(&deck.key, |(stem, _)| stem)
}

/// What the filter's `is:` knows a deck by.
pub fn state_words<'a>(
    decks: &'a Decks,
    deck: &'a Reviewed,
) -> impl Iterator<Item = &'static str> + 'a {
    let states = [
        (deck.file.deck.is_err(), "invalid"),
        (decks.undecided(deck).next().is_some(), "undecided"),
        (
            deck.review.fixes.is_empty()
                && deck.review.violations.is_empty()
                && deck.file.deck.is_ok(),
            "ok",
        ),
    ];
    let levels = decks.undecided(deck).map(|fix| fix.confidence.word());
    states
        .into_iter()
        .filter(|(holds, _)| *holds)
        .map(|(_, word)| word)
        .chain(levels)
        .chain(
            deck.review
                .violations
                .iter()
                .map(|violation| violation.kind.word()),
        )
}

fn statistics(app: &App, reviewed: &Reviewed, deck: &Deck) -> Statistics {
    let doubted: Vec<usize> = reviewed
        .review
        .fixes
        .iter()
        .filter(|fix| fix.confidence == crate::review::Confidence::Guess && !fix.applied)
        .filter_map(|fix| fix.place)
        .collect();
    let played = deck
        .entries
        .iter()
        .zip(&reviewed.review.cards)
        .enumerate()
        .filter(|(at, (entry, _))| entry.zone.is_played() && doubted.binary_search(at).is_err())
        .map(|(_, line)| line);
    Statistics::of(played.filter_map(|(entry, card)| {
        Some((
            &app.decks.rules.catalog[(*card)?].card,
            entry.count as usize,
        ))
    }))
}

pub fn draw(app: &App, frame: &mut Frame<'_>) {
    let cards = app
        .decks
        .current()
        .zip(app.decks.current_deck())
        .map(|(reviewed, deck)| statistics(app, reviewed, deck));
    let chart_height = if app.panes.list.height >= 36 {
        8
    } else if app.panes.list.height >= 18 {
        6
    } else {
        0
    };
    let [list, charts] = Layout::vertical([Constraint::Fill(1), Constraint::Length(chart_height)])
        .areas(app.panes.list);
    draw_list(app, frame, list);
    let inner = pane(frame, charts, &app.colors, false, ["Curve and colours", ""]);
    if let Some(cards) = cards.as_ref().filter(|cards| !cards.colors.is_empty()) {
        let bars = curve(
            cards,
            &app.colors,
            inner.width,
            usize::from(inner.height.saturating_sub(2)),
        );
        put(
            frame,
            inner,
            bars.into_iter()
                .chain([shares(cards, &app.colors, inner.width)])
                .collect(),
        );
    }
    let text_height =
        if app.decks.in_diff && app.panes.card.is_empty() && app.panes.main.height >= 18 {
            5
        } else {
            0
        };
    let [diff, text] = Layout::vertical([Constraint::Fill(1), Constraint::Length(text_height)])
        .areas(app.panes.main);
    match app.decks.current() {
        Some(deck) => draw_diff(app, frame, diff, deck, cards.as_ref()),
        None => draw_nothing(app, frame, diff),
    }
    draw_card_text(app, frame, text);
    app.preview.draw(app, frame, app.panes.card);
}

fn draw_list(app: &App, frame: &mut Frame<'_>, area: Rect) {
    let (decks, colors) = (&app.decks, &app.colors);
    let title = decks
        .list
        .title("Decks", decks.shown.len(), "", decks.filter.text());
    let inner = pane(frame, area, colors, !decks.in_diff, [&title, ""]);
    let line = |at: usize| {
        let (deck, (mark, style)) = (
            &decks.items[decks.shown[at]].deck,
            marker(at == decks.list.at, !decks.in_diff),
        );
        let open = decks.undecided(deck).count();
        let (sign, state, color) = match deck.review.violations.first() {
            _ if deck.file.deck.is_err() => ("✗", "invalid".to_owned(), colors.removed),
            _ if open > 0 => ("●", open.to_string(), colors.accent),
            Some(violation) => (
                "!",
                violation
                    .kind
                    .word()
                    .trim_start_matches("too-many-")
                    .to_owned(),
                colors.warning,
            ),
            None if decks.rules.catalog.is_empty() => ("·", String::new(), colors.faint),
            None => ("✓", String::new(), colors.added),
        };
        // Where a path is too long, its folders go first: they are what neighbours share.
        let fits = label(deck).width() + state.len() + 4 <= usize::from(inner.width);
        let name = match label(deck).rsplit_once(std::path::MAIN_SEPARATOR) {
            Some((_, name)) if !fits => format!("…{}{name}", std::path::MAIN_SEPARATOR),
            _ => label(deck).to_owned(),
        };
        row(
            vec![mark, Span::styled(format!("{sign} "), color)],
            Span::styled(name, style),
            vec![Span::styled(state, color)],
            inner.width,
        )
    };
    put(
        frame,
        inner,
        decks
            .list
            .window(decks.shown.len(), inner.height)
            .map(line)
            .collect(),
    );
}

fn catalog_advice(app: &App, width: u16) -> Vec<Line<'static>> {
    if !app.decks.catalog.catalog.is_empty() || app.decks.catalog_wanted {
        return Vec::new();
    }
    let cause = app
        .decks
        .catalog
        .notes
        .first()
        .map_or("No catalog was found".to_owned(), |error| error.brief());
    [wrapped(&format!("{cause}, so cards are not checked. Press c to choose one, such as the game's Manalink.csv."), app.colors.warning, width), vec![Line::default()]].concat()
}

fn draw_nothing(app: &App, frame: &mut Frame<'_>, area: Rect) {
    let inner = pane(frame, area, &app.colors, false, ["", ""]).inner(Margin::new(1, 0));
    let typed = app.decks.filter.text();
    let refusal = crate::review::search::Query::parse(typed)
        .err()
        .filter(|_| !typed.trim().starts_with("is:"))
        .map(|error| error.explanation());
    let message = match () {
        () if app.decks.scanning => "Reading the folder…",
        () if let Some(refusal) = &refusal => refusal,
        () if !app.decks.items.is_empty() => {
            "No deck matches.\n\nA filter takes a deck's name, a card (4 Lightning Bolt), a header (player:Ann) or a state (is:guess, is:banned). ! is not, & is and, | is or. Esc clears it."
        }
        () => {
            "There are no decks in this folder.\n\nPaste a deck list here to make one, or press 2 for cards."
        }
    };
    put(
        frame,
        inner,
        [
            catalog_advice(app, inner.width),
            wrapped(message, app.colors.faint, inner.width),
        ]
        .concat(),
    );
}

fn draw_diff(
    app: &App,
    frame: &mut Frame<'_>,
    area: Rect,
    deck: &Reviewed,
    cards: Option<&Statistics>,
) {
    let (decks, blocks) = (&app.decks, blocks(deck));
    let cursor = decks.diff.at.min(blocks.len().saturating_sub(1));
    let facts = deck.file.deck.as_ref().ok().map(|source| {
        let size = counted(
            source
                .entries
                .iter()
                .filter(|entry| entry.zone.is_played())
                .map(|entry| entry.count as usize)
                .sum(),
            "card",
        );
        let colors = cards
            .filter(|cards| !cards.colors.is_empty())
            .map(|cards| description(cards, decks.rules.options.artifact_percent));
        [
            Some(size),
            colors,
            (!source.format.dialect().is_loaded_by_the_game)
                .then(|| source.format.name().to_owned()),
        ]
        .into_iter()
        .flatten()
        .map(|fact| format!(" · {fact}"))
        .collect::<String>()
    });
    let place = match blocks.get(cursor).filter(|_| decks.in_diff) {
        Some(Block::Fix(_)) => format!(
            "fix {} of {}",
            blocks[..=cursor]
                .iter()
                .filter(|block| matches!(block, Block::Fix(_)))
                .count(),
            deck.review.fixes.len()
        ),
        _ if deck.review.fixes.is_empty() => String::new(),
        _ => counted(deck.review.fixes.len(), "fix"),
    };
    let inner = pane(
        frame,
        area,
        &app.colors,
        decks.in_diff,
        [
            &format!("{}{}", label(deck), facts.unwrap_or_default()),
            &place,
        ],
    );
    let painter = Painter {
        deck,
        colors: &app.colors,
        width: inner.width,
        verdict: &|fix| decks.verdict(deck, fix),
    };
    let paint = |at: usize| painter.lines(blocks[at], decks.in_diff && at == cursor);
    let mut lines = catalog_advice(app, inner.width);
    let height = usize::from(inner.height).saturating_sub(lines.len());
    // The first block shown: no later than the cursor, and late enough for the cursor's block and a line more to fit.
    let mut used = 1;
    let fitting = (0..(cursor + 1).min(blocks.len())).rev().take_while(|&at| {
        used += paint(at).len();
        used <= height
    });
    let keeps_violations =
        !decks.in_diff && (!deck.review.violations.is_empty() || deck.file.deck.is_err());
    let first = if keeps_violations {
        0
    } else {
        decks
            .diff
            .offset
            .get()
            .min(cursor)
            .max(fitting.last().unwrap_or(cursor))
    };
    decks.diff.offset.set(first);
    lines.extend((first..blocks.len()).flat_map(paint).take(height));
    put(frame, inner, lines);
}

fn draw_card_text(app: &App, frame: &mut Frame<'_>, area: Rect) {
    let inner = pane(frame, area, &app.colors, false, ["", ""]).inner(Margin::new(1, 0));
    let Some(face) = app.decks.card_under_cursor().map(|card| card.front()) else {
        return;
    };
    let size = face
        .size
        .as_ref()
        .map(|size| format!(" {size}"))
        .unwrap_or_default();
    let name = Span::styled(
        format!("{} ", face.name),
        app.colors.base.add_modifier(Modifier::BOLD),
    );
    let heading = [
        vec![name],
        cost(&face.cost, &app.colors),
        vec![Span::styled(
            format!(" {}{size}", face.type_line),
            app.colors.faint,
        )],
    ]
    .concat();
    let rules = crate::card::RichText::new(face.rules.as_str().replace('\n', " · "));
    put(
        frame,
        inner,
        wrap(heading, inner.width)
            .into_iter()
            .take(1)
            .chain(card_text(
                &rules,
                false,
                app.colors.base,
                &app.colors,
                inner.width,
            ))
            .collect(),
    );
}
