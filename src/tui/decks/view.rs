//! Draws the Decks tab.

use ratatui::Frame;
use ratatui::layout::{Constraint, Layout, Margin, Rect, Size};
use ratatui::style::Modifier;
use ratatui::text::{Line, Span};
use unicode_width::UnicodeWidthStr;

use super::{Beside, Decks};
use crate::analysis::report;
use crate::analysis::statistics::Statistics;
use crate::documents::decks::OpenDecks;
use crate::review::deck::describe::description;
use crate::text::wording::counted;
use crate::tui::colors::ScreenColors;
use crate::tui::diff::Subject;
use crate::tui::pane::{Areas, Part};
use crate::tui::widgets::{
    Focus, card_text, clipped, cost, curve, inside, pane, put, row, shares, wrap, wrapped,
};
use crate::worker::scan::Reviewed;

const NO_MATCH: &str = "No deck matches.\n\nA filter takes a deck's name, a card (4 Lightning Bolt), a header (player:Ann) or a state \
    (is:guess, is:banned). ! is not, & is and, | is or. Esc clears it.";
const NO_DECKS: &str = "There are no decks in this folder. What would you like to do?\n\n\
    Check, convert or print a deck: paste its list here.\n\n\
    Browse every real card: press 2.\n\n\
    Repair a game's decks: press O and type the game's folder, or drop that folder on this window.\n\n\
    Design cards: press 2 for the Cards tab, and N there to start a set.";

fn statistics(decks: &OpenDecks, deck: &Reviewed) -> Statistics {
    Statistics::of(
        deck.review
            .played
            .iter()
            .map(|&(card, copies)| (&decks.rules.catalog[card].card, copies as usize)),
    )
}

#[derive(Default)]
struct Boxes {
    list: Rect,
    charts: Rect,
    diff: Rect,
    card_text: Rect,
    beside: Rect,
}

impl Boxes {
    fn of(shown: &Decks, areas: Areas) -> Self {
        if !matches!(shown.beside, Beside::Nothing) {
            let whole =
                if areas.list.is_empty() { areas.main } else { areas.list.union(areas.main) };
            let beside = match shown.beside {
                Beside::Figures(_) => report::WIDTH as u16 + 3,
                _ => (whole.width * 11 / 20).max(48),
            };
            // Where both do not fit, the one with the keys has all the room.
            let beside = match whole.width.saturating_sub(beside) {
                ..16 if matches!(&shown.beside, Beside::Figures(view) if !view.has_focus) => 0,
                ..16 => whole.width,
                _ => beside,
            };
            let [diff, beside] =
                Layout::horizontal([Constraint::Fill(1), Constraint::Length(beside)]).areas(whole);
            return Self { diff, beside, ..Self::default() };
        }
        let chart_height = match areas.list.height {
            36.. => 9,
            18.. => 7,
            _ => 0,
        };
        let text_height =
            if shown.part == Part::Main && areas.card.is_empty() && areas.main.height >= 18 {
                5
            } else {
                0
            };
        let above = |height: u16, area: Rect| -> [Rect; 2] {
            Layout::vertical([Constraint::Fill(1), Constraint::Length(height)]).areas(area)
        };
        let [list, charts] = above(chart_height, areas.list);
        let [diff, card_text] = above(text_height, areas.main);
        Self { list, charts, diff, card_text, ..Self::default() }
    }
}

pub fn scroll(shown: &mut Decks, decks: &OpenDecks, areas: Areas, colors: &ScreenColors) {
    if shown.part == Part::List {
        (shown.beside, shown.cards) = Default::default();
    }
    let boxes = Boxes::of(shown, areas);
    if let Some(at) = shown.list.selected() {
        let lines = shown.subject(decks).map(|deck| deck.lines).unwrap_or_default();
        shown.cards.refresh(lines.iter().filter_map(|line| line.card), &decks.rules.catalog);
        match &mut shown.beside {
            Beside::Nothing => {}
            Beside::Adding(adding) => adding.scroll(decks, at, &lines, boxes.beside),
            Beside::Figures(view) => view.refresh(decks, at, inside(boxes.beside).height),
        }
    }
    shown.list.cursor.follow(shown.list.shown.len(), inside(boxes.list).height);
    let Rect { width, height, .. } = inside(boxes.diff);
    let room =
        Size::new(width, height.saturating_sub(catalog_advice(decks, colors, width).len() as u16));
    let focus = shown.part.focus_of(Part::Main);
    shown.move_diff(decks, |pane, deck| pane.scroll(deck, room, focus, colors));
}

pub fn draw(
    shown: &Decks,
    decks: &OpenDecks,
    frame: &mut Frame<'_>,
    areas: Areas,
    colors: &ScreenColors,
) {
    let boxes = Boxes::of(shown, areas);
    let current = shown.list.selected().map(|at| &decks[at]);
    let cards = current.map(|deck| statistics(decks, deck));
    draw_list(shown, decks, colors, frame, boxes.list);
    let inner = pane(frame, boxes.charts, colors, Focus::Off, ["Curve and colours", ""]);
    if let Some(cards) = cards.as_ref().filter(|cards| !cards.colors.is_empty()) {
        let [bars, below] =
            Layout::vertical([Constraint::Fill(1), Constraint::Length(1)]).areas(inner);
        frame.render_widget(curve(cards, colors, inner.width), bars);
        put(frame, below, vec![shares(cards, colors)]);
    }
    match current {
        Some(deck) => draw_diff(shown, decks, colors, frame, boxes.diff, deck, cards.as_ref()),
        None => draw_nothing(shown, decks, colors, frame, boxes.diff),
    }
    draw_card_text(shown, decks, colors, frame, boxes.card_text);
    match &shown.beside {
        Beside::Nothing => {}
        Beside::Adding(adding) => adding.draw(frame, boxes.beside, colors),
        Beside::Figures(view) => {
            let focus = if view.has_focus { Focus::On } else { Focus::Off };
            let more = if view.table.len() > inside(boxes.beside).height.into() {
                "j for more"
            } else {
                ""
            };
            let inner = pane(frame, boxes.beside, colors, focus, ["Figures", more]);
            put(frame, inner, view.grid.lines(&view.table, focus, colors));
        }
    }
}

fn draw_list(
    shown: &Decks,
    decks: &OpenDecks,
    colors: &ScreenColors,
    frame: &mut Frame<'_>,
    area: Rect,
) {
    let focus = shown.part.focus_of(Part::List);
    let title =
        shown.list.cursor.title("Decks", shown.list.shown.len(), "", shown.list.filter.text());
    let inner = pane(frame, area, colors, focus, [&title, ""]);
    let line = |at: usize| {
        let deck = &decks[shown.list.shown[at]];
        let (mark, style) = shown.list.cursor.marker(at, focus);
        let open = decks.undecided(deck).count();
        let (sign, state, color) = match deck.review.violations.first() {
            _ if deck.file.deck.is_err() => ("✗", "invalid".to_owned(), colors.removed),
            _ if open > 0 => ("●", open.to_string(), colors.accent),
            Some(violation) => (
                "!",
                violation.kind.word().trim_start_matches("too-many-").to_owned(),
                colors.warning,
            ),
            None if decks.rules.catalog.is_empty() => ("·", String::new(), colors.faint),
            None => ("✓", String::new(), colors.added),
        };
        // Where a path is too long, its folders go first: they are what neighbours share.
        let fits = deck.label().width() + state.len() + 4 <= usize::from(inner.width);
        let name = match deck.label().rsplit_once(std::path::MAIN_SEPARATOR) {
            Some((_, name)) if !fits => format!("…{}{name}", std::path::MAIN_SEPARATOR),
            _ => deck.label().to_owned(),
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
        shown.list.cursor.window(shown.list.shown.len(), inner.height).map(line).collect(),
    );
}

fn catalog_advice(decks: &OpenDecks, colors: &ScreenColors, width: u16) -> Vec<Line<'static>> {
    if !decks.catalog.catalog.is_empty() || decks.scan.wants_catalog {
        return Vec::new();
    }
    let cause = decks
        .catalog
        .notes
        .first()
        .map_or("No catalog was found".to_owned(), |error| error.brief());
    [
        wrapped(
            &format!("{cause}, so cards are not checked. Type :download for every real card, or press c for a game's Manalink.csv."),
            colors.warning,
            width,
        ),
        vec![Line::default()],
    ]
    .concat()
}

fn draw_nothing(
    shown: &Decks,
    decks: &OpenDecks,
    colors: &ScreenColors,
    frame: &mut Frame<'_>,
    area: Rect,
) {
    let inner = pane(frame, area, colors, Focus::Off, ["", ""]).inner(Margin::new(1, 0));
    let typed = shown.list.filter.text();
    let refusal = crate::review::deck::search::Query::parse(typed)
        .err()
        .filter(|_| !typed.trim().starts_with("is:"))
        .map(|error| error.explanation());
    let message = match &refusal {
        _ if decks.scan.is_running => "Reading the folder…",
        Some(refusal) => refusal,
        None if decks.is_empty() => NO_DECKS,
        None => NO_MATCH,
    };
    put(
        frame,
        inner,
        [
            if decks.is_empty() && decks.catalog.notes.is_empty() {
                Vec::new()
            } else {
                catalog_advice(decks, colors, inner.width)
            },
            wrapped(
                message,
                if decks.is_empty() { colors.base } else { colors.faint },
                inner.width,
            ),
        ]
        .concat(),
    );
}

fn draw_diff(
    shown: &Decks,
    decks: &OpenDecks,
    colors: &ScreenColors,
    frame: &mut Frame<'_>,
    area: Rect,
    deck: &Reviewed,
    cards: Option<&Statistics>,
) {
    let (Some(diff), focus) = (shown.subject(decks), shown.part.focus_of(Part::Main)) else {
        return;
    };
    let facts = deck.file.deck.as_ref().ok().map(|source| {
        let colors = cards
            .filter(|cards| !cards.colors.is_empty())
            .map(|cards| description(cards, decks.rules.options.artifact_percent));
        [
            deck.review.format.map(|format| format.name.to_owned()),
            colors,
            (!source.format.dialect().is_loaded_by_the_game)
                .then(|| source.format.name().to_owned()),
        ]
        .into_iter()
        .flatten()
        .map(|fact| format!(" · {fact}"))
        .collect::<String>()
    });
    let place = match shown.diff.number(&diff).filter(|_| focus == Focus::On) {
        Some(number) => format!("fix {number} of {}", diff.fixes),
        _ if diff.fixes == 0 => String::new(),
        _ => counted(diff.fixes, "fix"),
    };
    // The name gives way to the count, and the other facts to both.
    let size = if facts.is_some() {
        format!(" · {}", counted(deck.review.size, "card"))
    } else {
        String::new()
    };
    let room = usize::from(area.width)
        .saturating_sub(5 + size.width() + if place.is_empty() { 0 } else { place.len() + 3 });
    let rest = match shown.cards.filter.text() {
        "" => facts.unwrap_or_default(),
        typed => format!(" /{typed}"),
    };
    let title = format!("{}{size}{rest}", clipped(deck.label(), room));
    let has_keys = matches!(
        &shown.beside,
        Beside::Nothing | Beside::Figures(super::figures::FiguresView { has_focus: false, .. })
    );
    let inner =
        pane(frame, area, colors, if has_keys { focus } else { Focus::Off }, [&title, &place]);
    let mut lines = catalog_advice(decks, colors, inner.width);
    let room = Size::new(inner.width, inner.height.saturating_sub(lines.len() as u16));
    match &shown.cards.fault {
        Some(fault) => lines.extend(wrapped(&fault.explanation(), colors.warning, inner.width)),
        None if diff.blocks().is_empty() => lines.extend(wrapped(
            "No card of this deck matches. Esc clears the filter.",
            colors.faint,
            inner.width,
        )),
        None => lines.extend(shown.diff.lines(&diff, room, focus, colors)),
    }
    put(frame, inner, lines);
}

fn draw_card_text(
    shown: &Decks,
    decks: &OpenDecks,
    colors: &ScreenColors,
    frame: &mut Frame<'_>,
    area: Rect,
) {
    let inner = pane(frame, area, colors, Focus::Off, ["", ""]).inner(Margin::new(1, 0));
    let Some(face) = shown.card(decks).map(|card| card.front()) else {
        return;
    };
    let size = face.size.as_ref().map(|size| format!(" {size}")).unwrap_or_default();
    let name = Span::styled(format!("{} ", face.name), colors.base.add_modifier(Modifier::BOLD));
    let heading = [
        vec![name],
        cost(&face.cost, colors),
        vec![Span::styled(format!(" {}{size}", face.type_line), colors.faint)],
    ]
    .concat();
    let rules = crate::card::RichText::new(face.rules.as_str().replace('\n', " · "));
    put(
        frame,
        inner,
        wrap(heading, inner.width)
            .into_iter()
            .take(1)
            .chain(card_text(&rules, false, colors.base, colors, inner.width))
            .collect(),
    );
}
