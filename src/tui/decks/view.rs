//! This module draws the Decks tab.

use ratatui::Frame;
use ratatui::layout::{Constraint, Layout, Margin, Rect};
use ratatui::text::Span;
use unicode_width::UnicodeWidthStr;

use super::{Beside, Decks, progress};
use crate::analysis::report;
use crate::analysis::statistics::Statistics;
use crate::documents::decks::OpenDecks;
use crate::review::deck::describe::description;
use crate::text::wording::counted;
use crate::tui::colors::ScreenColors;
use crate::tui::diff::{Subject, rows_and_why};
use crate::tui::pane::{Areas, Part};
use crate::tui::widgets::{Focus, clipped, inside, pane, put, row, wrapped};
use crate::worker::scan::Reviewed;

const NO_MATCH: &str = "No deck matches.\n\nA filter takes a deck's name, a card (4 Lightning Bolt), a header (player:Ann) or a state \
    (is:guess, is:banned). ! is not, & is and, | is or. Esc clears it.";
const NO_DECKS: &str = "There are no decks in this folder. What would you like to do?\n\n\
    Check, convert or print a deck: paste its list here.\n\n\
    Browse every real card: press 2.\n\n\
    Repair a game's decks: press O and type the game's folder, or drop that folder on this window.\n\n\
    Design cards: press 2 for the Cards tab, and N there to start a set.";

#[derive(Default)]
struct Boxes {
    list: Rect,

    diff: Rect,

    beside: Rect,
}

impl Boxes {
    fn of(shown: &Decks, areas: Areas) -> Self {
        if !matches!(shown.beside, Beside::Nothing) {
            let whole =
                if areas.list.is_empty() { areas.main } else { areas.list.union(areas.main) };
            let beside = match shown.beside {
                Beside::Figures(_) => report::WIDTH as u16 + 3,
                Beside::Missing(_) => whole.width,
                _ => (whole.width * 11 / 20).max(48),
            };
            // If the two panes do not both fit, the one with the focus gets all the room.
            let beside = match whole.width.saturating_sub(beside) {
                ..16 if matches!(&shown.beside, Beside::Figures(view) if !view.has_focus) => 0,
                ..16 => whole.width,
                _ => beside,
            };
            let [diff, beside] =
                Layout::horizontal([Constraint::Fill(1), Constraint::Length(beside)]).areas(whole);
            return Self { diff, beside, ..Self::default() };
        }
        Self { list: areas.list, diff: areas.main, ..Self::default() }
    }
}

pub fn scroll(shown: &mut Decks, decks: &OpenDecks, areas: Areas) {
    if shown.part == Part::List && !matches!(shown.beside, Beside::Missing(_)) {
        shown.beside = Beside::Nothing;
        shown.cards = Default::default();
        shown.is_unfolded = false;
    }
    let boxes = Boxes::of(shown, areas);
    if let Some(at) = shown.list.selected() {
        let lines = shown.subject(decks).map(|deck| deck.lines).unwrap_or_default();
        shown.cards.refresh(lines.iter().filter_map(|line| line.card), &decks.rules.catalog);
        match &mut shown.beside {
            Beside::Nothing => {}
            Beside::Adding(adding) => adding.scroll(decks, at, &lines, boxes.beside),
            Beside::Figures(view) => view.refresh(decks, at, inside(boxes.beside).height),
            Beside::Missing(table) => table.scroll(boxes.beside),
        }
    }
    shown.list.cursor.follow(shown.list.shown.len(), inside(boxes.list).height);
    let focus = focus_of_the_deck(shown);
    shown.move_diff(decks, |pane, deck| pane.scroll(deck, boxes.diff, focus));
}

pub fn area_of_the_cursor(shown: &Decks, decks: &OpenDecks, areas: Areas) -> Rect {
    let boxes = Boxes::of(shown, areas);
    match (&shown.beside, shown.subject(decks)) {
        (_, Some(deck)) if focus_of_the_deck(shown) == Focus::On => {
            shown.diff.areas(&deck, boxes.diff, Focus::On)[0]
        }
        (Beside::Nothing, _) => boxes.list,
        (Beside::Missing(_), _) => rows_and_why(boxes.beside)[0],
        _ => boxes.beside,
    }
}

fn focus_of_the_deck(shown: &Decks) -> Focus {
    match &shown.beside {
        Beside::Nothing => shown.part.focus_of(Part::Main),
        Beside::Figures(view) if !view.has_focus => Focus::On,
        _ => Focus::Off,
    }
}

pub fn draw(
    shown: &Decks,
    decks: &OpenDecks,
    frame: &mut Frame<'_>,
    areas: Areas,
    colors: &ScreenColors,
) {
    let boxes = Boxes::of(shown, areas);
    draw_list(shown, decks, colors, frame, boxes.list);
    match shown.list.selected() {
        Some(at) => draw_deck(shown, decks, &decks[at], frame, boxes.diff, colors),
        None => draw_nothing(shown, decks, colors, frame, boxes.diff),
    }
    match &shown.beside {
        Beside::Nothing => {}
        Beside::Adding(adding) => adding.draw(frame, boxes.beside, colors),
        Beside::Missing(table) => table.draw(&decks.rules, frame, boxes.beside, colors),
        Beside::Figures(view) => {
            let focus = if view.has_focus { Focus::On } else { Focus::Off };
            let has_more = view.table.len() > inside(boxes.beside).height.into();
            let inner = pane(
                frame,
                boxes.beside,
                colors,
                focus,
                ["Figures", if has_more { "more below" } else { "" }],
            );
            put(frame, inner, view.grid.lines(&view.table, focus, colors));
        }
    }
}

/// Returns the facts that follow a deck's name in the title, with the most important first.
fn facts(shown: &Decks, decks: &OpenDecks, deck: &Reviewed) -> Vec<String> {
    if deck.file.deck.is_err() {
        return Vec::new();
    }
    let review = &deck.review;
    let cards = Statistics::of(
        review
            .played
            .iter()
            .map(|&(card, copies)| (&decks.rules.catalog[card].card, copies as usize)),
    );
    let colors = (!cards.colors.is_empty()).then(|| {
        description(&cards, decks.rules.options.artifact_percent)
            .to_lowercase()
            .replace("golden", "multicolour")
    });
    let filter = Some(shown.cards.filter.text()).filter(|typed| !typed.is_empty());
    let facts = [
        filter.map(|typed| format!("/{typed}")),
        Some(counted(review.judged_size, "card")),
        review.format.map(|format| format.name.to_owned()),
        colors,
    ];
    facts.into_iter().flatten().collect()
}

fn draw_deck(
    shown: &Decks,
    decks: &OpenDecks,
    deck: &Reviewed,
    frame: &mut Frame<'_>,
    area: Rect,
    colors: &ScreenColors,
) {
    let Some(diff) = shown.subject(decks) else { return };
    let focus = focus_of_the_deck(shown);
    let facts = facts(shown, decks, deck);
    // The name is cut to make room for the first fact. The other facts are shown only if they fit.
    let title = |room: usize| {
        let name = clipped(
            deck.label(),
            room.saturating_sub(facts.first().map_or(0, |first| first.width() + 3)),
        );
        facts.iter().fold(name, |title, fact| {
            if title.width() + fact.width() + 3 <= room {
                format!("{title} · {fact}")
            } else {
                title
            }
        })
    };
    let obstacle = match &shown.cards.fault {
        Some(fault) => fault.explanation(),
        None if diff.blocks().is_empty() => {
            "No card of this deck matches. Esc clears the filter.".to_owned()
        }
        None => return shown.diff.draw(&diff, frame, area, focus, title, colors),
    };
    let inner = pane(frame, area, colors, focus, [&title(area.width.into()), ""]);
    put(frame, inner, wrapped(&obstacle, colors.base, inner.width));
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
        let (sign, open) = progress::mark(decks, deck, colors);
        let state = if open > 0 { open.to_string() } else { String::new() };
        // A path that is too long loses its folders first, because neighbouring decks share those.
        let fits = deck.label().width() + state.len() + 4 <= usize::from(inner.width);
        let name = match deck.label().rsplit_once(std::path::MAIN_SEPARATOR) {
            Some((_, name)) if !fits => format!("…{}{name}", std::path::MAIN_SEPARATOR),
            _ => deck.label().to_owned(),
        };
        row(
            vec![mark, sign],
            Span::styled(name, style),
            vec![Span::styled(state, colors.faint)],
            inner.width,
        )
    };
    put(
        frame,
        inner,
        shown.list.cursor.window(shown.list.shown.len(), inner.height).map(line).collect(),
    );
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
    let cause = decks
        .catalog
        .notes
        .first()
        .map(|error| format!("{}.\n\n", error.brief()))
        .unwrap_or_default();
    put(frame, inner, wrapped(&(cause + message), colors.base, inner.width));
}
