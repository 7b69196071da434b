//! Where the keys, the answers and the scan's news of the Decks tab go.

use std::path::Path;

use ratatui::Frame;

use super::{
    Beside, DeckTab, Decks, adding, catalogs, choosing, converting, deciding, editing, files,
    missing, pasting, refusals, starting, tuning, view,
};
use crate::card::Card;
use crate::deck::Format;
use crate::documents::Documents;
use crate::jobs::Job;
use crate::review::history::Travel;
use crate::text::Outcome;
use crate::tui::answer::DeckAnswer;
use crate::tui::colors::Colors;
use crate::tui::dialog::form::Form;
use crate::tui::dialog::paste::Paste;
use crate::tui::effect::{Effect, Ui};
use crate::tui::filter::Taken;
use crate::tui::keys::{Action, Context, Direction, Motion};
use crate::tui::line_input::LineInput;
use crate::tui::pane::{Areas, Input, Pane, Part};
use crate::worker::scan::Step;
use crate::workspace::files::typed_path;

impl Pane for Decks {
    fn context(&self) -> Context {
        match self.part {
            _ if matches!(self.beside, Beside::Adding(_)) => Context::Adding,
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

    fn refusal(&self, action: Action, open: &Documents) -> Option<String> {
        let why = refusals::of(self, action, &open.decks)?;
        Some(match action {
            Action::AcceptSure if !open.decks.is_empty() => {
                format!("{why} {}", deciding::standing(open.decks.tally()))
            }
            _ => why.to_owned(),
        })
    }

    fn suits(&self, action: Action, Documents { decks, .. }: &Documents) -> bool {
        match (action, self.list.selected()) {
            (Action::Decide(_), Some(at)) => {
                self.fix(decks).is_some() || decks.needs_the_user(&decks[at])
            }
            (Action::Restore | Action::View, None) => false,
            _ => true,
        }
    }

    fn handle(&mut self, input: Input<'_>, open: &mut Documents, ui: &Ui<'_>) -> Outcome<()> {
        let tab = &mut DeckTab { pane: self, decks: &mut open.decks, ui };
        if tab.pane.part == Part::Main && in_deck(tab, input)? {
            return Ok(());
        }
        match (tab.pane.list.filter.take(input), input) {
            (Taken::Changed, _) => refilter(tab),
            (Taken::Unchanged, _) => tab.pane.part = Part::List,
            (Taken::No, Input::Action(action)) => act(tab, action)?,
            (Taken::No, Input::Paste(text))
                if let path = typed_path(text)
                    && path.is_absolute()
                    && path.exists() =>
            {
                ui.want(Effect::GoTo(path))
            }
            (Taken::No, Input::Paste(text)) => pasting::offer(tab, text)?,
            (Taken::No, Input::Click(row)) => {
                tab.pane.part = Part::List;
                tab.pane.list.cursor.click(row, tab.pane.list.shown.len());
                tab.show_first_fix();
            }
            (Taken::No, Input::Key(_)) => {}
        }
        Ok(())
    }

    fn scroll(&mut self, open: &Documents, areas: Areas, colors: &Colors) {
        view::scroll(self, &open.decks, areas, colors);
    }

    fn draw(&self, open: &Documents, frame: &mut Frame<'_>, areas: Areas, colors: &Colors) {
        view::draw(self, &open.decks, frame, areas, colors);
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
        Input::Action(action) if tuning::act(tab, action) => {}
        Input::Action(Action::Back) if !is_filtered => {
            if matches!(std::mem::take(&mut tab.pane.beside), Beside::Nothing) {
                tab.pane.part = Part::List;
            }
        }
        Input::Action(Action::Complete) => {
            _ = tab.pane.cards.filter.complete(tab.decks.rules.catalog.vocabulary())
        }
        _ => match tab.pane.cards.filter.take(input) {
            Taken::No => return Ok(false),
            Taken::Changed => tab.pane.diff = Default::default(),
            Taken::Unchanged => tuning::leave_figures(tab),
        },
    }
    Ok(true)
}

/// The cursor goes to the top, unless the filter is cleared.
fn refilter(tab: &mut DeckTab<'_>) {
    let list = &mut tab.pane.list;
    let selected = list.selected();
    if !list.refresh(tab.decks, selected.filter(|_| list.filter.text().is_empty())) {
        tab.pane.part = Part::List;
    }
    if selected != list.selected() {
        list.cursor.at = 0;
        tab.show_first_fix();
    }
}

fn move_in_list(tab: &mut DeckTab<'_>, motion: Motion) {
    tab.pane.list.cursor.go(motion, tab.pane.list.shown.len());
    tab.show_first_fix();
}

fn act(tab: &mut DeckTab<'_>, action: Action) -> Outcome<()> {
    match action {
        Action::Move(motion) if tab.pane.part == Part::List => move_in_list(tab, motion),
        Action::Move(motion) => tab.move_diff(|pane, deck| pane.go(motion, deck)),
        Action::NextDeck(direction) => move_in_list(tab, direction.motion()),
        Action::NextFix(direction) => tab.move_diff(|pane, deck| pane.step(direction, deck)),
        Action::Open if tab.selected().is_ok() => {
            tab.pane.part = Part::Main;
            tab.show_first_fix();
        }
        Action::Sort => {
            let line = tab.line();
            let shown = tab.pane.subject(tab.decks).map(|deck| deck.grouping.next());
            tab.pane.grouping = shown;
            tab.show_first_fix();
            line.iter().for_each(|line| editing::go_to(tab, line));
            shown.inspect(|shown| tab.ui.say(format!("The cards are shown {}.", shown.words())));
        }
        Action::Statistics => tuning::switch(tab),
        Action::SampleHand => tuning::deal(tab)?,
        Action::Odds => tuning::ask_for_odds(tab)?,
        Action::SplitLands => tuning::propose_basics(tab)?,
        Action::UseAsCollection => tuning::ask_for_collection(tab),
        Action::ShoppingList => tuning::copy_shopping_list(tab)?,
        Action::PrintLacking => tuning::print_lacking(tab)?,
        Action::Tag => editing::ask_for_tags(tab)?,
        Action::Like
            if let Some(search) =
                tab.pane.card(tab.decks).map(|card| crate::card::query::like(&card.name)) =>
        {
            adding::open(tab, &search)?
        }
        Action::Decide(verdict) => deciding::decide_and_go_on(tab, verdict)?,
        Action::Toggle => deciding::toggle(tab)?,
        Action::DecideRest(verdict) => deciding::decide_rest(tab, verdict)?,
        Action::AcceptSure => deciding::accept_sure(tab),
        Action::RejectGuesses => deciding::reject_guesses(tab),
        Action::Travel(travel) => deciding::travel(tab, travel)?,
        Action::Choose => choosing::ask_for_card(tab)?,
        Action::Remember => choosing::remember(tab)?,
        Action::SetField => choosing::ask_for_field(tab),
        Action::PlayFormat => choosing::ask_for_play_format(tab)?,
        Action::MissingCards => missing::show(tab, 0)?,
        Action::Add => adding::open(tab, "")?,
        Action::Change(Direction::Forward) => {
            editing::change_count(tab, tab.line()?, |count| count + 1)?
        }
        Action::Change(Direction::Back) => {
            editing::change_count(tab, tab.line()?, |count| count.saturating_sub(1))?
        }
        Action::Delete => editing::change_count(tab, tab.line()?, |_| 0)?,
        Action::MoveLine => editing::ask_for_zone(tab)?,
        Action::Repair => editing::repair(tab)?,
        Action::NewDeck => starting::ask_for_name(tab),
        Action::Rename => files::ask_for_name(tab)?,
        Action::Save => files::save(tab)?,
        Action::Write => files::write_copies(tab),
        Action::WriteInPlace => files::ask_to_replace(tab),
        Action::Restore => files::ask_to_restore(tab),
        Action::EditOutside => files::open_in_editor(tab)?,
        Action::SaveAs => files::ask_for_format(tab),
        Action::Export => files::ask_for_target(tab),
        Action::Copy => files::ask_to_copy(tab),
        Action::Compare => files::ask_to_compare(tab)?,
        Action::Catalog => catalogs::ask(tab),
        Action::PasteDeck => tab.ui.open(Paste::default()),
        Action::Print => tab.ui.open(Form::print_deck(tab.ui.workspace)),
        Action::Turn => tab.ui.want(Effect::TurnCard),
        _ => {}
    }
    if matches!(action, Action::Decide(_) | Action::Toggle | Action::DecideRest(_)) {
        converting::go_on(tab)?;
    }
    Ok(())
}

pub fn answer(tab: &mut DeckTab<'_>, answer: DeckAnswer) -> Outcome<()> {
    match answer {
        DeckAnswer::Card { deck, entry, name } => choosing::choose_card(tab, &deck, entry, &name)?,
        DeckAnswer::Tags(deck, line, typed) => {
            tab.decks.set_tags(
                tab.decks.place_of(&deck)?,
                &line,
                &typed,
                &tab.ui.workspace.settings,
            )?;
            editing::go_to(tab, &line);
        }
        DeckAnswer::List(listed) => tuning::list(tab, listed),
        DeckAnswer::Collection(path) => tuning::use_collection(tab, &path)?,
        DeckAnswer::Move { deck, line, zone } => editing::move_line(tab, &deck, &line, zone)?,
        DeckAnswer::DropLine(deck, line) => {
            tab.decks.place_of(&deck)?;
            editing::change_count(tab, line, |_| 0)?;
            converting::go_on(tab)?;
        }
        DeckAnswer::Settle { card, how, row } => missing::settle(tab, card.as_deref(), &how, row)?,
        DeckAnswer::AskStandIn { card, row } => missing::ask_for_stand_in(tab, card, row),
        DeckAnswer::UndoInTable(row) => {
            deciding::travel(tab, Travel::Undo).and_then(|()| missing::show(tab, row))?
        }
        DeckAnswer::WriteInPlace => files::write_in_place(tab),
        DeckAnswer::Restore => tab.ui.start("Put back the originals", Job::Restore),
        DeckAnswer::NameDeck(name) => starting::ask_for_format(tab, &name),
        DeckAnswer::FormatOfNew(deck) => starting::ask_for_card(tab, deck),
        DeckAnswer::NewDeck(deck, card) => starting::start(tab, &deck, &card)?,
        DeckAnswer::Rename(deck, name) => files::rename(tab, &deck, &name)?,
        DeckAnswer::PlayFormat(deck, name) => {
            tab.decks.set_play_format(tab.decks.place_of(&deck)?, name)
        }
        DeckAnswer::Copy(format) => files::copy(tab, format)?,
        DeckAnswer::Compare(older) => files::compare(tab, older)?,
        DeckAnswer::PrintSince(older) => {
            tab.ui.open(Form::print_deck(tab.ui.workspace).since(files::by_key(tab, &older)?))
        }
        DeckAnswer::SaveAs(name) => converting::start(tab, Format::named(&name)?)?,
        DeckAnswer::Export { target, skip_missing, scans } => {
            files::export(tab, target, skip_missing, scans)?
        }
        DeckAnswer::Print(options) => files::print(tab, options)?,
        DeckAnswer::Catalog(name) => catalogs::choose(tab, &name)?,
        DeckAnswer::UseCatalogs(names) => catalogs::switch_to(tab, names),
        DeckAnswer::Field(field) => choosing::ask_for_value(tab, field),
        DeckAnswer::FieldValue(field, value) => choosing::set_field(tab, field, &value)?,
        DeckAnswer::Pasted(text) => pasting::offer(tab, &text)?,
        DeckAnswer::KeepPasted { name, text } => pasting::keep(tab, &name, text)?,
    }
    Ok(())
}

/// Takes a step of the current scan, and keeps the cursor on its deck.
pub fn on_scan(tab: &mut DeckTab<'_>, step: Step) -> Outcome<()> {
    let seen = |tab: &DeckTab<'_>| tab.selected().ok().map(|at| tab.decks.seen(at));
    let shown = seen(tab);
    let has_new_rules = matches!(step, Step::Rules(..));
    if let Some(news) = tab.decks.on_scan(step) {
        tab.ui.tell(news);
    }
    let kept = shown.as_ref().and_then(|shown| tab.decks.position(&shown.key));
    if let Some(at) = kept.filter(|_| has_new_rules) {
        tab.decks.review_again(at);
    }
    if !tab.pane.list.refresh(tab.decks, kept) {
        tab.pane.part = Part::List;
    }
    if seen(tab) != shown {
        tab.show_first_fix();
    }
    if tab.decks.scan.is_running {
        return Ok(());
    }
    if let Some(key) = tab.pane.waiting.selection.take() {
        tab.select(&key);
    }
    if std::mem::take(&mut tab.pane.waiting.copies) {
        files::write_copies(tab);
    }
    pasting::on_read(tab)?;
    starting::on_read(tab)?;
    converting::go_on(tab)
}
