//! This module moves through the decks and their lines, and handles the keys that are not commands.

use std::path::Path;

use ratatui::Frame;
use ratatui::layout::Rect;

use super::{
    Beside, DeckCommand, DeckTab, Decks, adding, converting, editing, figures, missing, needs,
    pasting, progress, view,
};
use crate::card::Card;
use crate::documents::Documents;
use crate::text::Outcome;
use crate::tui::colors::ScreenColors;
use crate::tui::command::{Readiness, require};
use crate::tui::effect::Effect;
use crate::tui::filter::Taken;
use crate::tui::keys::{Context, Input, Motion};
use crate::tui::line_input::LineInput;
use crate::tui::pane::{Areas, Pane, Part};
use crate::tui::tab::FollowsUp;
use crate::worker::scan::ScanStep;
use crate::workspace::files::typed_path;

pub const COMMANDS: &[DeckCommand] = &[
    DeckCommand::new("", "Enter Right l", &[Context::DeckList], "Open the deck", open)
        .needs(&[needs::a_deck])
        .footer(15, "open"),
    DeckCommand::new(
        "filter",
        "/",
        &[Context::DeckList],
        "Filter the decks by name, card, count and header",
        |tab| tab.pane.list.filter.start(),
    )
    .needs(&[needs::any_decks])
    .footer(38, "filter")
    .aliases("search find"),
    DeckCommand::new(
        "filter",
        "/",
        &[Context::Diff, Context::Figures],
        "Show only the deck's cards that a card search or a #tag finds",
        filter_cards,
    )
    .aliases("search find"),
    DeckCommand::new(
        "whole deck",
        "Enter",
        &[Context::Diff],
        "Show the whole deck, or only what needs a review",
        fold,
    )
    .needs(&[a_deck_under_review])
    .footer(14, "whole deck or fixes"),
    DeckCommand::new("next deck", "]", &[Context::Decks], "Go to the next deck", |tab| {
        move_in_list(tab, Motion::Down)
    })
    .needs(&[needs::a_deck]),
    DeckCommand::new("previous deck", "[", &[Context::Decks], "Go to the previous deck", |tab| {
        move_in_list(tab, Motion::Up)
    })
    .needs(&[needs::a_deck]),
    DeckCommand::new(
        "group",
        "T",
        &[Context::Decks],
        "Group the cards by type, cost, role or tag, or show them as written",
        regroup,
    )
    .needs(&[needs::a_readable_deck])
    .aliases("sort order"),
    DeckCommand::new("turn", "t", &[Context::Decks], "Turn a two-faced card", |tab| {
        tab.ui.want(Effect::TurnCard)
    })
    .needs(&[needs::a_readable_deck, two_sides]),
];

fn two_sides(pane: &Decks, open: &Documents) -> Readiness {
    require(
        pane.card(&open.decks).is_some_and(|card| card.sides().len() > 1),
        "This card has one side.",
    )
}

fn open(tab: &mut DeckTab<'_>) -> Outcome<()> {
    tab.pane.part = Part::Main;
    tab.show_first_fix();
    Ok(())
}

fn filter_cards(tab: &mut DeckTab<'_>) -> Outcome<()> {
    figures::leave(tab);
    tab.pane.cards.filter.start()
}

fn move_in_list(tab: &mut DeckTab<'_>, motion: Motion) -> Outcome<()> {
    tab.pane.list.cursor.go(motion, tab.pane.list.shown.len());
    tab.show_first_fix();
    Ok(())
}

fn regroup(tab: &mut DeckTab<'_>) -> Outcome<()> {
    let is_a_list = tab.pane.subject(&tab.open.decks).is_some_and(|deck| !deck.is_folded);
    show_anew(tab, |pane| {
        pane.grouping = if is_a_list { pane.grouping.next() } else { pane.grouping };
        pane.is_unfolded = true;
        pane.part = Part::Main;
    });
    tab.ui.say(format!("The cards are shown {}.", tab.pane.grouping.words()));
    Ok(())
}

fn fold(tab: &mut DeckTab<'_>) -> Outcome<()> {
    show_anew(tab, |pane| pane.is_unfolded = !pane.is_unfolded);
    Ok(())
}

/// Changes how the deck is shown, and keeps the cursor on its line.
fn show_anew(tab: &mut DeckTab<'_>, change: impl FnOnce(&mut Decks)) {
    let line = tab.line();
    change(tab.pane);
    tab.show_first_fix();
    line.iter().for_each(|line| editing::go_to(tab, line));
}

fn a_deck_under_review(pane: &Decks, open: &Documents) -> Readiness {
    require(
        pane.subject(&open.decks).is_some_and(|deck| deck.needs_a_review),
        "The whole deck is shown already.",
    )
}

impl FollowsUp for Decks {
    fn follow_up(tab: &mut DeckTab<'_>) -> Outcome<()> {
        while !tab.open.decks.scan.is_running
            && let Some(next) = tab.pane.waiting.pop_front()
        {
            next(tab)?;
        }
        missing::keep_current(tab);
        converting::go_on(tab)
    }
}

impl Pane for Decks {
    fn context(&self) -> Context {
        match self.part {
            _ if matches!(self.beside, Beside::Adding(_)) => Context::Adding,
            _ if matches!(self.beside, Beside::Missing(_)) => Context::Missing,
            _ if self.typed_line().is_some() => Context::Line,
            _ if matches!(&self.beside, Beside::Figures(view) if view.has_focus) => {
                Context::Figures
            }
            Part::List => Context::DeckList,
            Part::Main => Context::Diff,
        }
    }

    fn part(&self) -> Part {
        self.part
    }

    fn progress(&self, open: &Documents) -> Option<String> {
        progress::of(&open.decks)
    }

    fn can_go_back(&self) -> bool {
        matches!(self.beside, Beside::Missing(_))
            || self.part == Part::Main
            || self.typed_line().is_some()
            || !self.list.filter.text().is_empty()
    }

    fn handle(tab: &mut DeckTab<'_>, input: Input<'_>) -> Outcome<()> {
        if let Beside::Missing(_) = tab.pane.beside {
            return missing::handle(tab, input);
        }
        if tab.pane.part == Part::Main && in_deck(tab, input)? {
            return Ok(());
        }
        match (tab.pane.list.filter.take(input), input) {
            (Taken::Changed, _) => refilter(tab),
            (Taken::Unchanged, _) => tab.pane.part = Part::List,
            (Taken::No, Input::Move(motion)) if tab.pane.part == Part::List => {
                move_in_list(tab, motion)?
            }
            (Taken::No, Input::Move(motion)) => tab.move_diff(|pane, deck| pane.go(motion, deck)),
            (Taken::No, Input::Paste(text))
                if let path = typed_path(text)
                    && path.is_absolute()
                    && path.exists() =>
            {
                tab.ui.want(Effect::GoTo(path))?
            }
            (Taken::No, Input::Paste(text)) => pasting::offer(tab, text)?,
            (Taken::No, Input::Click(row)) => {
                tab.pane.part = Part::List;
                tab.pane.list.cursor.click(row, tab.pane.list.shown.len());
                tab.show_first_fix();
            }
            (Taken::No, _) => {}
        }
        Ok(())
    }

    fn scroll(&mut self, open: &Documents, areas: Areas, _: &ScreenColors) {
        view::scroll(self, &open.decks, areas);
    }

    fn draw(&self, open: &Documents, frame: &mut Frame<'_>, areas: Areas, colors: &ScreenColors) {
        view::draw(self, &open.decks, frame, areas, colors);
    }

    fn area_of_the_cursor(&self, open: &Documents, areas: Areas) -> Rect {
        view::area_of_the_cursor(self, &open.decks, areas)
    }

    fn typed_line(&self) -> Option<(&'static str, &LineInput)> {
        match &self.beside {
            Beside::Adding(adding) => adding.search.list.filter.typed_line(),
            _ => self.list.filter.typed_line().or(self.cards.filter.typed_line()),
        }
    }

    fn previewed<'a>(&'a self, open: &'a Documents) -> Option<(&'a Card, &'a Path)> {
        Some((self.card(&open.decks)?, &open.decks[self.list.selected()?].file.path))
    }
}

/// Returns whether the input was for the open deck's filter, for what is beside it, or for leaving it.
fn in_deck(tab: &mut DeckTab<'_>, input: Input<'_>) -> Outcome<bool> {
    let is_filtered =
        !tab.pane.cards.filter.text().is_empty() || tab.pane.cards.filter.typed_line().is_some();
    match input {
        _ if matches!(tab.pane.beside, Beside::Adding(_)) => adding::handle(tab, input)?,
        Input::Click(_) if matches!(tab.pane.beside, Beside::Figures(_)) => {}
        _ if figures::handle(tab, input) => {}
        Input::Back if !is_filtered => {
            if matches!(std::mem::take(&mut tab.pane.beside), Beside::Nothing) {
                tab.pane.part = Part::List;
            }
        }
        Input::Complete => {
            _ = tab.pane.cards.filter.complete(tab.open.decks.rules.catalog.vocabulary())
        }
        _ => match tab.pane.cards.filter.take(input) {
            Taken::No => return Ok(false),
            Taken::Changed => tab.pane.diff = Default::default(),
            Taken::Unchanged => {}
        },
    }
    Ok(true)
}

/// Applies the filter to the list of decks. The cursor goes to the top, unless the filter was cleared.
fn refilter(tab: &mut DeckTab<'_>) {
    let list = &mut tab.pane.list;
    let selected = list.selected();
    if !list.refresh(&tab.open.decks, selected.filter(|_| list.filter.text().is_empty())) {
        tab.pane.part = Part::List;
    }
    if selected != list.selected() {
        list.cursor.at = 0;
        tab.show_first_fix();
    }
}

/// Takes in a step of the current scan, and keeps the cursor on its deck.
pub fn on_scan(tab: &mut DeckTab<'_>, step: ScanStep) -> Outcome<()> {
    let seen = |tab: &DeckTab<'_>| tab.selected().ok().map(|at| tab.open.decks.seen(at));
    let shown = seen(tab);
    let has_new_rules = matches!(step, ScanStep::Rules(..));
    if let Some(news) = tab.open.decks.on_scan(step) {
        tab.ui.tell(news);
    }
    let kept = shown.as_ref().and_then(|shown| tab.open.decks.position(&shown.key));
    if let Some(at) = kept.filter(|_| has_new_rules) {
        tab.open.decks.review_again(at);
    }
    if !tab.pane.list.refresh(&tab.open.decks, kept) {
        tab.pane.part = Part::List;
    }
    if seen(tab) != shown {
        tab.show_first_fix();
    }
    Ok(())
}
