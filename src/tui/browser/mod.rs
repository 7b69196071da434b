//! The browser shows the catalog in the Cards tab. It searches as you type, and describes the card under the cursor.

mod details;

use std::path::Path;
use std::sync::Arc;

use ratatui::Frame;
use ratatui::layout::{Constraint, Layout, Margin, Rect};
use ratatui::text::Line;

use super::card_list::card_lines;
use super::card_search::CardSearch;
use super::colors::ScreenColors;
use super::command::{Command, Readiness, require};
use super::effect::Effect;
use super::keys::{Context, Input};
use super::line_input::LineInput;
use super::pane::{Areas, Pane, Part};
use super::tab::{FollowsUp, Tab};
use super::widgets::{Focus, inside, pane, put, wrapped};
use crate::card::Card;
use crate::documents::Documents;
use crate::documents::decks::OpenDecks;
use crate::documents::set::OpenSet;
use crate::text::Outcome;

/// The summary takes this many lines below the list, when there is no pane for the details.
const SUMMARY_LINES: u16 = 5;

#[derive(Default)]
pub struct Browser {
    search: CardSearch,
}

pub const COMMANDS: &[Command<Browser>] = &[
    Command::<Browser>::new(
        "filter",
        "/",
        &[Context::Catalog],
        "Search as on Scryfall; Tab completes keywords and tags",
        |tab| tab.pane.search.list.filter.start(),
    )
    .footer(1, "search")
    .aliases("search find"),
    Command::<Browser>::new("turn", "t", &[Context::Catalog], "Turn a two-faced card", |tab| {
        tab.ui.want(Effect::TurnCard)
    })
    .needs(&[two_sides])
    .footer(2, "turn"),
];

fn two_sides(pane: &Browser, _: &Documents) -> Readiness {
    require(
        pane.search.card().is_some_and(|card| card.sides().len() > 1),
        "This card has one side.",
    )
}

impl FollowsUp for Browser {}

fn own_cards(set: &OpenSet) -> Vec<&Card> {
    set.spoiler().into_iter().flat_map(|set| set.each_card()).collect()
}

impl Browser {
    pub fn search_for(&mut self, text: &str, decks: &OpenDecks, set: &OpenSet) {
        self.search.search_for(text, &decks.rules.catalog, &own_cards(set));
    }

    fn list_and_summary(&self, areas: Areas) -> [Rect; 2] {
        let below =
            if areas.main.is_empty() || self.search.has_advice() { SUMMARY_LINES } else { 0 };
        Layout::vertical([Constraint::Fill(1), Constraint::Length(below)]).areas(inside(areas.list))
    }
}

impl Pane for Browser {
    fn context(&self) -> Context {
        if self.typed_line().is_some() { Context::Line } else { Context::Catalog }
    }

    fn part(&self) -> Part {
        Part::List
    }

    fn can_go_back(&self) -> bool {
        self.typed_line().is_some() || !self.search.list.filter.text().is_empty()
    }

    fn handle(tab: &mut Tab<'_, Self>, input: Input<'_>) -> Outcome<()> {
        tab.pane.search.take(input, &own_cards(&tab.open.set));
        Ok(())
    }

    fn scroll(&mut self, open: &Documents, areas: Areas, _: &ScreenColors) {
        if !Arc::ptr_eq(&self.search.catalog, &open.decks.rules.catalog) {
            let typed = self.search.list.filter.text().to_owned();
            self.search_for(&typed, &open.decks, &open.set);
        }
        self.search
            .list
            .cursor
            .follow(self.search.list.rows.len(), self.list_and_summary(areas)[0].height);
    }

    fn draw(&self, open: &Documents, frame: &mut Frame<'_>, areas: Areas, colors: &ScreenColors) {
        let title = self.search.list.cursor.title(
            "Catalog",
            self.search.list.rows.len(),
            "",
            self.search.list.filter.text(),
        );
        pane(frame, areas.list, colors, Focus::On, [&title, ""]);
        let [list, below] = self.list_and_summary(areas);
        let below = below.inner(Margin::new(1, 0));
        let rows = match self.search.list.row() {
            Some(_) => self.search.list.lines(&self.search, list.as_size(), Focus::On, colors),
            None => wrapped("No card matches. Esc clears the search.", colors.faint, list.width),
        };
        put(frame, list, rows);
        let main = pane(frame, areas.main, colors, Focus::Off, ["About the card", ""])
            .inner(Margin::new(1, 0));
        let mut summary = Vec::new();
        match self.search.list.row() {
            Some(key) if areas.main.is_empty() => {
                summary = details::summary(&open.decks, key, colors, below.width)
            }
            Some(key) => {
                let mut lines = Vec::new();
                if areas.card.is_empty() {
                    lines = card_lines(&self.search.catalog[key].card, main.width, colors);
                    lines.push(Line::default());
                }
                lines.extend(details::in_full(&open.decks, key, colors, main.width));
                put(frame, main, lines)
            }
            None => {}
        }
        put(frame, below, self.search.advice(colors, below.width).unwrap_or(summary));
    }

    fn typed_line(&self) -> Option<(&'static str, &LineInput)> {
        self.search.list.filter.typed_line()
    }

    fn previewed<'a>(&'a self, _: &'a Documents) -> Option<(&'a Card, &'a Path)> {
        Some((self.search.card()?, Path::new("catalog")))
    }
}
