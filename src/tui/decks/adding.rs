//! This search stays open beside a deck while cards are added.

use std::path::Path;
use std::sync::Arc;

use ratatui::Frame;
use ratatui::layout::{Constraint, Layout, Margin, Rect};
use ratatui::text::Line;

use super::{Beside, DeckCommand, DeckTab, Decks, editing, needs};
use crate::card::identity::ColorSet;
use crate::catalog::CardKey;
use crate::deck::Zone;
use crate::documents::decks::OpenDecks;
use crate::review::deck::editing::EditedLine;
use crate::text::wording::{counted, some_of};
use crate::text::{Diagnostic, Outcome};
use crate::tui::card_list::card_lines;
use crate::tui::card_search::CardSearch;
use crate::tui::colors::ScreenColors;
use crate::tui::command::Stage;
use crate::tui::keys::{Context, Input, typed};
use crate::tui::pane::Part;
use crate::tui::widgets::{Focus, inside, pane, put, wrapped};
use crate::workspace::deck_file;

/// This many lines below the list show the marked card.
const CARD_LINES: u16 = 9;

pub const COMMANDS: &[DeckCommand] = &[
    DeckCommand::new(
        "add",
        "a",
        &[Context::Diff],
        "Add cards, from a search that stays open beside the deck",
        |tab| open(tab, ""),
    )
    .needs(&[needs::a_readable_deck, needs::a_catalog])
    .with_real_cards()
    .footer(20, "add cards"),
    DeckCommand::new(
        "like",
        "",
        &[Context::Diff],
        "Find the cards most like this one, to swap one in",
        find_like,
    )
    .needs(&[needs::a_readable_deck, needs::a_catalog])
    .aliases("similar alternative replace"),
    DeckCommand::new(
        "",
        "Enter",
        &[Context::Adding],
        "Add the marked card. A number before its name adds so many.",
        add_marked,
    )
    .footer(1, "add it")
    .step(|pane, _| {
        let swaps = matches!(&pane.beside, Beside::Adding(adding) if adding.replaces.is_some());
        swaps.then(|| (Stage::AtTheCursor, "swap it in".to_owned()))
    }),
    DeckCommand::new(
        "take out",
        "Ctrl-D",
        &[Context::Adding],
        "Take a copy of the marked card out again",
        take_out_marked,
    )
    .footer(3, "take out"),
    DeckCommand::new(
        "next zone",
        "Shift-Tab",
        &[Context::Adding],
        "Add to the next zone, such as the sideboard",
        next_zone,
    )
    .footer(5, "other zone"),
    DeckCommand::new(
        "any card",
        "Ctrl-G",
        &[Context::Adding],
        "Search all cards, or only those of the deck's format and colours",
        switch_limit,
    )
    .footer(4, "all cards"),
    DeckCommand::new("", "Esc", &[Context::Adding], "Return to the deck", close).footer(2, "done"),
];

pub struct Adding {
    pub search: CardSearch,
    zone: Zone,
    /// This is true while the search is kept to the deck's format and colours. `limit` names those in words.
    is_limited: bool,
    limit: String,
    /// After a card is added by its name, the next letter that is typed starts a new search.
    starts_afresh: bool,
    /// The chosen card takes the place of this line, whose card has this name.
    replaces: Option<(EditedLine, String)>,
}

impl Adding {
    fn apply_limit(&mut self, decks: &OpenDecks, at: usize) -> Outcome<()> {
        let rules = &decks.rules;
        let numbering = decks.source(at)?.format.dialect().numbering();
        let format =
            decks[at].review.format.filter(|format| self.is_limited && !format.rules.any_card);
        let leads = self.zone == Zone::Commander;
        let colors = decks.contents(at)?.colors().filter(|_| self.is_limited && !leads);
        let held = self.replaces.as_ref().map_or(&[][..], |_| &decks[at].review.played);
        let is_allowed = |&(key, identity): &(CardKey, ColorSet)| {
            held.iter().all(|&(own, _)| own != key)
                && colors.is_none_or(|colors| identity.is_within(colors))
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

    pub fn draw(&self, frame: &mut Frame<'_>, area: Rect, colors: &ScreenColors) {
        let search = &self.search;
        let [list, below] = Self::boxes(area);
        let title = match &self.replaces {
            Some((_, name)) => format!("In place of {name}"),
            None => format!("Add to the {}", self.zone.in_a_sentence()),
        };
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
                "It finds only {} outside the deck's format or colours. Ctrl-G searches all cards.",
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

/// Opens the search for the zone of the marked line, with `text` already typed.
pub fn open(tab: &mut DeckTab<'_>, text: &str) -> Outcome<()> {
    open_for(tab, text, None)
}

fn open_for(
    tab: &mut DeckTab<'_>,
    text: &str,
    replaces: Option<(EditedLine, String)>,
) -> Outcome<()> {
    let at = tab.selected()?;
    let source = tab.open.decks.source(at)?;
    let marked =
        tab.line().map(|line| line.zone(source, tab.open.decks.decisions_on(&tab.open.decks[at])));
    let zone = marked
        .ok()
        .filter(|zone| replaces.is_some() || !matches!(zone, Zone::Commander | Zone::Companion))
        .unwrap_or_default();
    let mut adding = Adding {
        search: CardSearch::default(),
        zone,
        is_limited: true,
        limit: String::new(),
        starts_afresh: false,
        replaces,
    };
    adding.search.list.filter.set(text);
    adding.search.list.filter.start()?;
    adding.apply_limit(&tab.open.decks, at)?;
    tab.pane.cards.filter.clear();
    tab.pane.part = Part::Main;
    tab.pane.beside = Beside::Adding(Box::new(adding));
    Ok(())
}

fn find_like(tab: &mut DeckTab<'_>) -> Outcome<()> {
    let card =
        tab.pane.card(&tab.open.decks).ok_or_else(|| Diagnostic::note("Move to a card first."))?;
    let name = card.name.clone();
    // Most cards that are like a commander cannot take its place.
    let leads = tab
        .open
        .decks
        .contents(tab.selected()?)?
        .lines
        .iter()
        .any(|line| line.leads() && line.card.name == name);
    open_for(
        tab,
        &crate::card::query::like(&name),
        tab.line().ok().filter(|_| !leads).map(|line| (line, name)),
    )
}

fn search_of(pane: &mut Decks) -> Outcome<&mut Adding> {
    match &mut pane.beside {
        Beside::Adding(adding) => Ok(adding),
        _ => Err(Diagnostic::note("The search is closed.")),
    }
}

impl Adding {
    fn marked_name(&self) -> Outcome<String> {
        let card = self.search.card().filter(|_| self.search.is_current());
        card.map(|card| card.name.clone()).ok_or_else(|| Diagnostic::note("No card is marked."))
    }
}

fn add_marked(tab: &mut DeckTab<'_>) -> Outcome<()> {
    let at = tab.selected()?;
    let adding = search_of(tab.pane)?;
    let card = adding
        .search
        .list
        .row()
        .filter(|_| adding.search.is_current())
        .ok_or_else(|| Diagnostic::note("No card is marked."))?;
    if let Some((old, name)) = adding.replaces.clone() {
        let line = tab.open.decks.swap_card(at, &old, card, &tab.ui.workspace.settings)?;
        tab.ui.say(format!(
            "{} takes the place of {name}.",
            tab.open.decks.rules.catalog.name_of(card)
        ));
        close(tab)?;
        editing::go_to(tab, &line);
        return Ok(());
    }
    let copies = adding.search.count_and_search().0;
    let line =
        tab.open.decks.add_cards(at, &[(copies, card, adding.zone)], &tab.ui.workspace.settings)?;
    adding.starts_afresh = !adding.search.list.filter.text().contains([':', '<', '>', '=']);
    line.inspect(|line| editing::go_to(tab, line));
    Ok(())
}

/// Adds every card of a pasted list, and names those that the catalog does not know.
fn add_list(tab: &mut DeckTab<'_>, text: &str, zone: Zone) -> Outcome<()> {
    let settings = &tab.ui.workspace.settings;
    let catalog = Arc::clone(&tab.open.decks.rules.catalog);
    let list = deck_file::parse(text.as_bytes(), Path::new("the pasted text"), &catalog, settings)?;
    let mut cards = Vec::new();
    let mut unknown = Vec::new();
    for entry in &list.entries {
        match catalog.find_or_front(&entry.name) {
            Some(card) => cards.push((
                entry.count,
                card,
                if entry.zone == Zone::Main { zone } else { entry.zone },
            )),
            None => unknown.push(entry.name.as_str()),
        }
    }
    let line = tab.open.decks.add_cards(tab.selected()?, &cards, settings)?;
    line.inspect(|line| editing::go_to(tab, line));
    let added = counted(cards.iter().map(|(copies, ..)| *copies as usize).sum(), "card");
    tab.ui.tell(match unknown.as_slice() {
        [] => Diagnostic::note(format!("Added {added}.")),
        names => Diagnostic::warning(format!(
            "Added {added}. These names are unknown, and left out: {}.",
            some_of(names, 5)
        )),
    });
    Ok(())
}

fn take_out_marked(tab: &mut DeckTab<'_>) -> Outcome<()> {
    let lines = tab.pane.subject(&tab.open.decks).map(|deck| deck.lines).unwrap_or_default();
    let adding = search_of(tab.pane)?;
    let name = adding.marked_name()?;
    let line = lines.into_iter().rfind(|line| {
        line.card == adding.search.list.row()
            && line.entry.zone == adding.zone
            && line.entry.count > 0
    });
    let line = line.ok_or_else(|| {
        Diagnostic::note(format!("The {} has no {name}.", adding.zone.in_a_sentence()))
    })?;
    editing::change_count(tab, line.target, |count| count.saturating_sub(1))
}

fn next_zone(tab: &mut DeckTab<'_>) -> Outcome<()> {
    let at = tab.selected()?;
    let adding = search_of(tab.pane)?;
    let mut from_this =
        tab.open.decks.zones(at)?.into_iter().skip_while(|&zone| zone != adding.zone);
    adding.zone = from_this.nth(1).unwrap_or_default();
    adding.apply_limit(&tab.open.decks, at)
}

fn switch_limit(tab: &mut DeckTab<'_>) -> Outcome<()> {
    let at = tab.selected()?;
    let adding = search_of(tab.pane)?;
    adding.is_limited = !adding.is_limited;
    adding.apply_limit(&tab.open.decks, at)
}

fn close(tab: &mut DeckTab<'_>) -> Outcome<()> {
    tab.pane.beside = Beside::Nothing;
    Ok(())
}

pub fn handle(tab: &mut DeckTab<'_>, input: Input<'_>) -> Outcome<()> {
    let adding = search_of(tab.pane)?;
    match input {
        Input::Click(_) => return Ok(()),
        Input::Paste(text) if text.trim().contains('\n') => {
            let zone = adding.zone;
            return add_list(tab, text, zone);
        }
        Input::Key(key) if typed(key).is_none() => adding.starts_afresh = false,
        Input::Key(_) | Input::Paste(_) if std::mem::take(&mut adding.starts_afresh) => {
            adding.search.list.filter.clear()
        }
        _ => {}
    }
    adding.search.take(input, &[]);
    Ok(())
}
