//! The table of missing cards has a row for each, and shows the selected one beside its stand-in.

use ratatui::Frame;
use ratatui::layout::{Margin, Rect, Size};
use ratatui::text::{Line, Span};

use crate::card::Card;
use crate::documents::decks::missing::Missing;
use crate::likeness::{Comparison, Grade};
use crate::review::deck::Rules;
use crate::text::wording::{counted, grouped};
use crate::tui::colors::ScreenColors;
use crate::tui::diff::{Gist, labelled, marked_label, rows_and_why, why};
use crate::tui::widgets::{Cursor, Focus, inside, pane, put, wrapped};

#[derive(Default)]
pub struct MissingTable {
    pub rows: Vec<Missing>,
    pub cursor: Cursor,
    /// This is the index of the offer that the marked row shows.
    pub offer: usize,
    /// The rows were made from this version of the decks.
    pub made_from: Option<u64>,
}

impl MissingTable {
    pub fn marked(&self) -> Option<&Missing> {
        self.rows.get(self.cursor.at)
    }

    pub fn offered(&self) -> Option<&String> {
        self.marked()?.offers.get(self.offer)
    }

    pub fn scroll(&mut self, area: Rect) {
        self.cursor.follow(self.rows.len(), inside(rows_and_why(area)[0]).height);
    }

    pub fn draw(&self, rules: &Rules, frame: &mut Frame<'_>, area: Rect, colors: &ScreenColors) {
        const DECKS_WIDTH: u16 = 12;
        let [upper, lower] = rows_and_why(area);
        let place = format!("{} of {}", self.cursor.at + 1, grouped(self.rows.len()));
        let room = pane(frame, upper, colors, Focus::On, ["Cards that the game lacks", &place]);
        let line = |at: usize| {
            let missing = &self.rows[at];
            let offer = if at == self.cursor.at { self.offer } else { 0 };
            let new = missing.offers.get(offer).cloned().unwrap_or_default();
            let grade = if offer == 0 {
                missing.grade
            } else {
                self.comparison(rules).map(|shown| shown.grade)
            };
            let label = marked_label(Span::raw(""), grade.map_or("", Grade::word));
            let gist = Gist { about: String::new(), old: missing.name.clone(), new };
            let mut line = labelled(
                self.cursor.marker(at, Focus::On),
                label,
                gist,
                colors.added,
                room.width.saturating_sub(DECKS_WIDTH).min(90),
            );
            line.spans.push(Span::styled(
                format!("{:>11}", counted(missing.decks, "deck")),
                colors.faint,
            ));
            line
        };
        put(frame, room, self.cursor.window(self.rows.len(), room.height).map(line).collect());
        let offers = self.marked().map_or(0, |marked| marked.offers.len());
        let place = if offers > 1 {
            format!("stand-in {} of {offers}", self.offer + 1)
        } else {
            String::new()
        };
        let room = pane(frame, lower, colors, Focus::Off, ["Why", &place]).inner(Margin::new(1, 0));
        put(frame, room, self.explanation(rules, room.as_size(), colors));
    }

    fn comparison(&self, rules: &Rules) -> Option<Comparison> {
        Some(rules.comparison(&self.marked()?.name, rules.catalog.find(self.offered()?)?))
    }

    fn explanation(&self, rules: &Rules, room: Size, colors: &ScreenColors) -> Vec<Line<'static>> {
        let Some(marked) = self.marked() else { return Vec::new() };
        let missing = rules.fullest(&marked.name);
        let offered = self
            .offered()
            .and_then(|name| rules.catalog.find(name))
            .map(|card| &rules.catalog[card]);
        let text = match (missing, offered.zip(self.comparison(rules))) {
            (_, Some((known, comparison))) => comparison.sentences(&known.card.name),
            (Some(_), None) => "No card of the game can take its place.".to_owned(),
            (None, None) => {
                "No catalog says what this card is, so no stand-in can be sought.".to_owned()
            }
        };
        let cards: Vec<&Card> =
            missing.into_iter().chain(offered).map(|known| &known.card).collect();
        why::with_cards(wrapped(&text, colors.base, room.width), &cards, room, colors)
    }
}
