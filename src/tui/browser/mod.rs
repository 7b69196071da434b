//! The Cards tab when it shows the catalog: a search as you type, and what is known of the card under the cursor.

mod details;

use std::path::Path;
use std::sync::Arc;

use ratatui::Frame;
use ratatui::layout::{Constraint, Layout, Margin, Rect};
use ratatui::text::{Line, Span};

use super::card_list::{CardList, CardSource, Column, Shown};
use super::colors::Colors;
use super::effect::{Effect, Ui};
use super::filter::Taken;
use super::keys::{Action, Context};
use super::line_input::LineInput;
use super::pane::{Areas, Input, Pane, Part};
use super::widgets::{Focus, inside, pane, put, wrapped};
use crate::card::Card;

use crate::catalog::{CardKey, Catalog};
use crate::documents::Documents;
use crate::text::wording::some_of;
use crate::text::{Diagnostic, Outcome, fold};

/// Below the list, where there is no pane for the details.
const SUMMARY_LINES: u16 = 5;

#[derive(Default)]
pub struct Browser {
    /// The one that the rows are of.
    catalog: Arc<Catalog>,
    list: CardList<CardKey>,
    /// What is wrong with the search. The last good one stays listed meanwhile.
    fault: Option<Diagnostic>,
    /// What the last Tab could not choose between.
    completions: Vec<String>,
}

impl CardSource for Browser {
    type Row = CardKey;
    const COLUMNS: &[Column] = &[Column::Size, Column::Type, Column::Kind, Column::Rarity];

    fn shown(&self, key: CardKey) -> Shown<'_> {
        Shown::Card(&self.catalog[key].card)
    }

    fn flag(&self, _: CardKey, _: &Colors) -> Span<'static> {
        Span::raw(" ")
    }

    fn sample(&self) -> impl Iterator<Item = &Card> + Clone {
        self.list
            .rows
            .iter()
            .take(200)
            .map(|&key| &self.catalog[key].card)
    }
}

impl Browser {
    pub fn search_for(&mut self, text: &str, open: &Documents) {
        self.catalog = Arc::clone(&open.decks.rules.catalog);
        self.list.rows.clear();
        self.list.filter.set(text);
        self.search(open);
    }

    fn search(&mut self, open: &Documents) {
        let own: Vec<&Card> = open
            .set
            .spoiler()
            .into_iter()
            .flat_map(|set| set.each_card())
            .collect();
        let typed = self.list.filter.text();
        let query = match self.catalog.query(typed, &own) {
            Ok(query) => query,
            Err(fault) => return self.fault = Some(fault),
        };
        let mut rows: Vec<CardKey> = self.catalog.search(&query).collect();
        if query.is_plain() && rows.is_empty() {
            rows.extend(self.catalog.named_like(typed));
        } else if query.is_plain() {
            // The names that start with what is typed lie together, and come first.
            let (start, name) = (fold(typed), |key: &CardKey| {
                fold(&self.catalog[*key].card.name)
            });
            let first = rows.partition_point(|key| name(key) < start);
            let count = rows[first..].partition_point(|key| name(key).starts_with(&start));
            rows[..first + count].rotate_left(first);
        }
        (self.list.rows, self.list.cursor, self.fault) = (rows, Default::default(), None);
    }

    fn list_and_summary(&self, areas: Areas) -> [Rect; 2] {
        let has_advice = self.fault.is_some() || self.completions.len() > 1;
        let below = if areas.main.is_empty() || has_advice {
            SUMMARY_LINES
        } else {
            0
        };
        Layout::vertical([Constraint::Fill(1), Constraint::Length(below)]).areas(inside(areas.list))
    }

    fn advice(&self, colors: &Colors, width: u16) -> Option<Vec<Line<'static>>> {
        if self.completions.len() > 1 {
            return Some(wrapped(
                &format!("Tab: {}", some_of(&self.completions, 6)),
                colors.faint,
                width,
            ));
        }
        Some(wrapped(
            &self.fault.as_ref()?.explanation(),
            colors.warning,
            width,
        ))
    }
}

impl Pane for Browser {
    fn context(&self) -> Context {
        if self.typed_line().is_some() {
            Context::Line
        } else {
            Context::Catalog
        }
    }

    fn part(&self) -> Part {
        Part::List
    }

    fn refusal(&self, action: Action, open: &Documents) -> Option<String> {
        let why = match action {
            Action::Turn
                if self
                    .previewed(open)
                    .is_none_or(|(card, _)| card.sides().len() < 2) =>
            {
                "This card has one side."
            }
            Action::Back if self.typed_line().is_none() && self.list.filter.text().is_empty() => {
                "This is the top. q quits."
            }
            _ => return None,
        };
        Some(why.to_owned())
    }

    fn handle(&mut self, input: Input<'_>, open: &mut Documents, ui: &Ui<'_>) -> Outcome<()> {
        self.completions.clear();
        match (self.list.filter.take(input), input) {
            (_, Input::Action(Action::Complete)) => {
                self.completions = self.list.filter.complete(self.catalog.vocabulary());
                self.search(open);
            }
            (Taken::Changed, _) => self.search(open),
            (Taken::No, Input::Action(Action::Move(motion))) => self.list.go(motion),
            (Taken::No, Input::Action(Action::Turn)) => ui.want(Effect::TurnCard),
            (Taken::No, Input::Click(row)) => self.list.cursor.click(row, self.list.rows.len()),
            _ => {}
        }
        Ok(())
    }

    fn scroll(&mut self, open: &Documents, areas: Areas, _: &Colors) {
        if !Arc::ptr_eq(&self.catalog, &open.decks.rules.catalog) {
            let typed = self.list.filter.text().to_owned();
            self.search_for(&typed, open);
        }
        self.list
            .cursor
            .follow(self.list.rows.len(), self.list_and_summary(areas)[0].height);
    }

    fn draw(&self, _: &Documents, frame: &mut Frame<'_>, areas: Areas, colors: &Colors) {
        let title =
            self.list
                .cursor
                .title("Catalog", self.list.rows.len(), "", self.list.filter.text());
        pane(frame, areas.list, colors, Focus::On, [&title, ""]);
        let [list, below] = self.list_and_summary(areas);
        let below = below.inner(Margin::new(1, 0));
        let rows = match self.list.row() {
            Some(_) => self.list.lines(self, list.as_size(), Focus::On, colors),
            None => wrapped(
                "No card matches. Esc clears the search.",
                colors.faint,
                list.width,
            ),
        };
        put(frame, list, rows);
        let main = pane(
            frame,
            areas.main,
            colors,
            Focus::Off,
            ["About the card", ""],
        )
        .inner(Margin::new(1, 0));
        let mut summary = Vec::new();
        match self.list.row() {
            Some(key) if areas.main.is_empty() => {
                summary = details::summary(&self.catalog, key, colors, below.width)
            }
            Some(key) => put(
                frame,
                main,
                details::in_full(&self.catalog, key, colors, main.width),
            ),
            None => {}
        }
        put(
            frame,
            below,
            self.advice(colors, below.width).unwrap_or(summary),
        );
    }

    fn typed_line(&self) -> Option<(&'static str, &LineInput)> {
        self.list.filter.typed_line()
    }

    fn previewed<'a>(&'a self, _: &'a Documents) -> Option<(&'a Card, &'a Path)> {
        Some((&self.catalog[self.list.row()?].card, Path::new("catalog")))
    }
}
