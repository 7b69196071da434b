//! The search beside a deck, which stays open while cards are added.

use std::sync::Arc;

use ratatui::Frame;
use ratatui::layout::{Constraint, Layout, Margin, Rect};
use ratatui::text::Line;

use super::{Beside, DeckTab, editing};
use crate::card::identity::ColorSet;
use crate::catalog::CardKey;
use crate::deck::Zone;
use crate::documents::decks::OpenDecks;
use crate::review::editing::Target;
use crate::text::wording::counted;
use crate::text::{Diagnostic, Outcome};
use crate::tui::card_list::card_lines;
use crate::tui::card_search::CardSearch;
use crate::tui::colors::Colors;
use crate::tui::keys::{Action, typed};
use crate::tui::pane::{Input, Part};
use crate::tui::widgets::{Focus, inside, pane, put, wrapped};

/// Below the list, for the marked card.
const CARD_LINES: u16 = 9;

pub struct Adding {
    pub search: CardSearch,
    zone: Zone,
    /// Whether the search is kept to the deck's format and colours, and those in words.
    is_limited: bool,
    limit: String,
    /// After a card is added by its name, the next letter starts another.
    starts_afresh: bool,
}

impl Adding {
    fn apply_limit(&mut self, decks: &OpenDecks, at: usize) -> Outcome<()> {
        let rules = &decks.rules;
        let numbering = decks.source(at)?.format.dialect().numbering();
        let format =
            decks[at].review.format.filter(|format| self.is_limited && !format.rules.any_card);
        let leads = self.zone == Zone::Commander;
        let colors = decks.contents(at)?.colors().filter(|_| self.is_limited && !leads);
        let is_allowed = |&(key, identity): &(CardKey, ColorSet)| {
            colors.is_none_or(|colors| identity.is_within(colors))
                && numbering.is_none_or(|numbering| {
                    rules.catalog[key]
                        .identity(numbering, None)
                        .is_some_and(|own| !(self.is_limited && own.uncoded))
                })
                && format.is_none_or(|format| rules.allows(format, key, leads))
        };
        self.search.allowed =
            Some(rules.catalog.identities().filter(is_allowed).map(|(key, _)| key).collect());
        let colors =
            colors.map(
                |colors| {
                    if colors.len() == 0 { "colourless".to_owned() } else { colors.letters() }
                },
            );
        self.limit = format
            .map(|format| format.name.to_owned())
            .into_iter()
            .chain(colors)
            .collect::<Vec<_>>()
            .join(" ");
        let text = self.search.list.filter.text().to_owned();
        self.search.search_for(&text, &rules.catalog, &[]);
        Ok(())
    }

    fn boxes(area: Rect) -> [Rect; 2] {
        Layout::vertical([Constraint::Fill(1), Constraint::Length(CARD_LINES.min(area.height / 2))])
            .areas(inside(area))
    }

    pub fn scroll(
        &mut self,
        decks: &OpenDecks,
        at: usize,
        lines: &[super::lines::DeckLine],
        area: Rect,
    ) {
        if !Arc::ptr_eq(&self.search.catalog, &decks.rules.catalog) {
            _ = self.apply_limit(decks, at);
        }
        self.search.copies.clear();
        for line in lines.iter().filter(|line| line.entry.count > 0) {
            line.card
                .inspect(|&card| *self.search.copies.entry(card).or_default() += line.entry.count);
        }
        self.search.list.cursor.follow(self.search.list.rows.len(), Self::boxes(area)[0].height);
    }

    pub fn draw(&self, frame: &mut Frame<'_>, area: Rect, colors: &Colors) {
        let search = &self.search;
        let [list, below] = Self::boxes(area);
        let title = format!("Add to the {}", self.zone.in_a_sentence());
        pane(
            frame,
            area,
            colors,
            Focus::On,
            [&search.list.cursor.title(&title, search.list.rows.len(), "", ""), &self.limit],
        );
        let below = below.inner(Margin::new(1, 0));
        let nothing = match search.left_out {
            0 => "No card matches. Type a name, or a search such as t:dragon mv<=5.".to_owned(),
            more if self.is_limited => format!(
                "It finds only {} outside the deck's format or colours. Ctrl-F searches all cards.",
                counted(more, "card")
            ),
            _ => "This deck's file needs an id, and the catalog has none for that card.".to_owned(),
        };
        let rows = match search.card() {
            Some(_) => search.list.lines(search, list.as_size(), Focus::On, colors),
            None => wrapped(&nothing, colors.faint, list.width),
        };
        put(frame, list, rows);
        let card = || Some(card_lines(search.card()?, below.width, colors));
        let mut lines = vec![Line::styled("─".repeat(below.width.into()), colors.faint)];
        lines.extend(search.advice(colors, below.width).or_else(card).unwrap_or_default());
        put(frame, below, lines);
    }
}

/// Opens it for the zone of the marked line, with some text typed.
pub fn open(tab: &mut DeckTab<'_>, text: &str) -> Outcome<()> {
    let at = tab.selected()?;
    let source = tab.decks.source(at)?;
    let marked = tab.line().map(|line| line.zone(source, tab.decks.decisions_on(&tab.decks[at])));
    let zone = marked
        .ok()
        .filter(|zone| !matches!(zone, Zone::Commander | Zone::Companion))
        .unwrap_or_default();
    let mut adding = Adding {
        search: CardSearch::default(),
        zone,
        is_limited: true,
        limit: String::new(),
        starts_afresh: false,
    };
    adding.search.list.filter.set(text);
    adding.search.take(Input::Action(Action::Filter), &[]);
    adding.apply_limit(tab.decks, at)?;
    tab.pane.cards.filter.clear();
    (tab.pane.part, tab.pane.beside) = (Part::Main, Beside::Adding(Box::new(adding)));
    Ok(())
}

pub fn handle(tab: &mut DeckTab<'_>, input: Input<'_>) -> Outcome<()> {
    let at = tab.selected()?;
    let settings = &tab.ui.workspace.settings;
    let Beside::Adding(adding) = &mut tab.pane.beside else {
        return Ok(());
    };
    let marked =
        adding.search.card().filter(|_| adding.search.is_current()).map(|card| card.name.clone());
    let marked = || marked.ok_or_else(|| Diagnostic::note("No card is marked."));
    match input {
        Input::Action(Action::Back) => tab.pane.beside = Beside::Nothing,
        Input::Action(Action::Open) => {
            let line = tab.decks.add_card(at, &marked()?, adding.zone, settings)?;
            adding.starts_afresh = !adding.search.list.filter.text().contains([':', '<', '>', '=']);
            editing::go_to(tab, &line);
        }
        Input::Action(Action::Delete) => {
            let name = marked()?;
            let card = adding.search.list.row();
            let zone = adding.zone;
            let lines = tab.pane.subject(tab.decks).map(|deck| deck.lines).unwrap_or_default();
            let line: Option<Target> = lines
                .into_iter()
                .rfind(|line| line.card == card && line.entry.zone == zone && line.entry.count > 0)
                .map(|line| line.target);
            let line = line.ok_or_else(|| {
                Diagnostic::note(format!("The {} has no {name}.", zone.in_a_sentence()))
            })?;
            editing::change_count(tab, line, |count| count.saturating_sub(1))?;
        }
        Input::Action(Action::MoveLine) => {
            let zones = tab.decks.zones(at)?;
            adding.zone = zones
                .iter()
                .copied()
                .skip_while(|&zone| zone != adding.zone)
                .nth(1)
                .unwrap_or_default();
            adding.apply_limit(tab.decks, at)?;
        }
        Input::Action(Action::Widen) => {
            adding.is_limited = !adding.is_limited;
            adding.apply_limit(tab.decks, at)?;
        }
        Input::Click(_) => {}
        _ => {
            if matches!(input, Input::Key(_) | Input::Paste(_))
                && std::mem::take(&mut adding.starts_afresh)
                && !matches!(input, Input::Key(key) if typed(key).is_none())
            {
                adding.search.list.filter.clear();
            }
            adding.search.take(input, &[]);
        }
    }
    Ok(())
}
