//! This module moves through a set's cards, and routes the keys that are not commands.

use std::path::Path;

use ratatui::Frame;
use ratatui::layout::Rect;

use super::{
    CardCommand, CardTab, Cards, Mode, arranging, cropping, editing, importing, needs, reviewing,
    view,
};
use crate::card::Card;
use crate::documents::Documents;
use crate::documents::set::review::Purpose;
use crate::jobs::proofread::Proofread;
use crate::text::Outcome;
use crate::text::wording::counted;
use crate::tui::colors::ScreenColors;
use crate::tui::dialog::balance::{BalanceGrid, Chosen};
use crate::tui::effect::Effect;
use crate::tui::filter::Taken;
use crate::tui::keys::{Context, Input};
use crate::tui::line_input::LineInput;
use crate::tui::pane::{Areas, Pane, Part};
use crate::tui::tab::FollowsUp;
use crate::tui::widgets::Focus;

pub const COMMANDS: &[CardCommand] = &[
    CardCommand::new(
        "filter",
        "/",
        &[Context::CardList],
        "Filter by name, or by a card search",
        |tab| tab.pane.list.filter.start(),
    )
    .needs(&[needs::a_set])
    .footer(11, "filter")
    .aliases("search"),
    CardCommand::new(
        "group",
        "T",
        &[Context::CardList],
        "Sort by file order, name, colour, cost, rarity or number",
        sort,
    )
    .needs(&[needs::some_cards])
    .aliases("sort order"),
    CardCommand::new(
        "figures",
        "i",
        &[Context::CardList],
        "Show the set's counts by colour, rarity, cost, type and keyword, and its skeleton",
        show_balance,
    )
    .needs(&[needs::some_cards])
    .footer(9, "figures")
    .aliases("balance stats"),
    CardCommand::new(
        "turn",
        "t",
        &[Context::CardList, Context::TextDiff],
        "Turn a two-faced card",
        |tab| tab.ui.want(Effect::TurnCard),
    )
    .needs(&[needs::two_faces]),
];

fn sort(tab: &mut CardTab<'_>) -> Outcome<()> {
    tab.pane.order = tab.pane.order.next();
    tab.relist(Some(tab.pane.offset(&tab.open.set)));
    Ok(())
}

fn show_balance(tab: &mut CardTab<'_>) -> Outcome<()> {
    tab.ask(BalanceGrid::new(tab.file()?.balance()?), |tab, chosen| match chosen {
        Chosen::NewRecord(record) => arranging::start_record(tab, &record),
        Chosen::Search(query) => {
            tab.pane.list.filter.set(&query);
            tab.relist(None);
            Ok(())
        }
    })
}

impl FollowsUp for Cards {}

impl Pane for Cards {
    fn context(&self) -> Context {
        match &self.mode {
            _ if self.typed_line().is_some() => Context::Line,
            Mode::Reviewing(reviewing)
                if matches!(reviewing.review().purpose, Purpose::Comparing(_)) =>
            {
                Context::Changes
            }
            Mode::Reviewing(_) => Context::TextDiff,
            Mode::Cropping(_) => Context::Crop,
            Mode::Editing(_) => Context::Editor,
            Mode::List | Mode::AwaitingProofs => Context::CardList,
        }
    }

    fn part(&self) -> Part {
        match self.mode {
            Mode::Editing(_) | Mode::Reviewing(_) => Part::Main,
            _ => Part::List,
        }
    }

    fn progress(&self, open: &Documents) -> Option<String> {
        let cards = counted(open.set.spoiler()?.cards.len(), "card");
        let unsaved = if self.is_unsaved(&open.set) { " · not yet saved" } else { "" };
        let is_bare = matches!(self.mode, Mode::List)
            && self.list.row().is_some_and(|row| super::listing::has_no_art(row, &open.set));
        Some(format!(
            "{cards}{unsaved}{}",
            if is_bare { " · ○ has no art yet, which :art chooses" } else { "" }
        ))
    }

    fn can_go_back(&self) -> bool {
        let is_plain_list =
            matches!(self.mode, Mode::List | Mode::AwaitingProofs) && self.typed_line().is_none();
        !is_plain_list || !self.marks.is_empty() || !self.list.filter.text().is_empty()
    }

    fn handle(tab: &mut CardTab<'_>, input: Input<'_>) -> Outcome<()> {
        match (&tab.pane.mode, input) {
            (Mode::Cropping(_), _) => cropping::handle(tab, input),
            (_, Input::Click(row)) => {
                editing::close(tab);
                reviewing::finish(tab)?;
                tab.pane.list.cursor.click(row, tab.pane.list.rows.len());
                Ok(())
            }
            (Mode::Editing(_), _) => editing::handle(tab, input),
            (Mode::Reviewing(_), _) => reviewing::handle(tab, input),
            (Mode::List | Mode::AwaitingProofs, _) => in_list(tab, input),
        }
    }

    fn scroll(&mut self, open: &Documents, areas: Areas, colors: &ScreenColors) {
        view::scroll(self, &open.set, areas, colors);
    }

    fn draw(&self, open: &Documents, frame: &mut Frame<'_>, areas: Areas, colors: &ScreenColors) {
        view::draw(self, &open.set, frame, areas, colors);
    }

    fn area_of_the_cursor(&self, _: &Documents, areas: Areas) -> Rect {
        match &self.mode {
            Mode::Reviewing(own) => own.pane.areas(&own.diff, areas.main, Focus::On)[0],
            Mode::Editing(_) => areas.main,
            _ => areas.list,
        }
    }

    fn typed_line(&self) -> Option<(&'static str, &LineInput)> {
        match &self.mode {
            Mode::Editing(session) => session.find.as_ref().map(|find| (" Find: ", find)),
            _ => self.list.filter.typed_line(),
        }
    }

    fn previewed<'a>(&'a self, open: &'a Documents) -> Option<(&'a Card, &'a Path)> {
        self.card(&open.set).zip(open.set.path())
    }
}

fn in_list(tab: &mut CardTab<'_>, input: Input<'_>) -> Outcome<()> {
    if input == Input::Back && tab.pane.list.filter.text().is_empty() {
        tab.pane.marks.clear();
    }
    match (tab.pane.list.filter.take(input), input) {
        (_, Input::Complete) => {
            tab.pane.list.filter.complete(&Default::default());
            tab.relist(None);
        }
        (Taken::Changed, _) => tab.relist(None),
        (Taken::No, Input::Move(motion)) => tab.pane.list.go(motion),
        (Taken::No, Input::Paste(text)) if crate::spoiler::recognises(text) => {
            arranging::add_record(tab, text.trim())?
        }
        (Taken::No, Input::Paste(text)) => importing::paste_rows(tab, text)?,
        _ => {}
    }
    Ok(())
}

/// Takes the result of proofreading the set, and updates what is shown.
pub fn on_proofread(tab: &mut CardTab<'_>, read: Box<Proofread>) -> Outcome<()> {
    match tab.open.set.proofing.on_read(read) {
        (_, more @ 1..) => {
            let is_unsaved = tab.pane.is_unsaved(&tab.open.set);
            let rest = if is_unsaved { " Press Ctrl-S to save, or u to undo." } else { "" };
            tab.ui.say(format!(
                "The changes are made, and P now shows {}.{rest}",
                counted(more, "new fix")
            ))
        }
        (Some(note), _) => tab.ui.tell(note),
        _ => {}
    }
    match tab.pane.mode {
        Mode::Editing(_) => editing::mark_up(tab),
        Mode::AwaitingProofs if tab.ui.has_dialog => tab.pane.mode = Mode::List,
        Mode::AwaitingProofs => reviewing::review_proofs(tab)?,
        _ if tab.pane.list.filter.text().trim() == "!" => {
            tab.relist(Some(tab.pane.offset(&tab.open.set)))
        }
        _ => {}
    }
    Ok(())
}
