//! Where the keys and answers of the Cards tab go.

use std::path::Path;

use ratatui::Frame;

use super::{
    CardTab, Cards, Mode, arranging, cropping, editing, exchanging, precedent, refusals, revising,
    saving, view,
};
use crate::card::Card;
use crate::documents::Documents;
use crate::documents::set::review::Purpose;
use crate::jobs::proofread::Proofread;
use crate::jobs::render::Wanted;
use crate::text::Outcome;
use crate::text::wording::counted;
use crate::tui::answer::{CardAnswer, Extent};
use crate::tui::colors::Colors;
use crate::tui::dialog::balance::BalanceGrid;
use crate::tui::dialog::form::Form;
use crate::tui::effect::{Effect, Ui};
use crate::tui::filter::Taken;
use crate::tui::keys::{Action, Context};
use crate::tui::line_input::LineInput;
use crate::tui::pane::{Areas, Input, Pane, Part};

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

    fn refusal(&self, action: Action, open: &Documents) -> Option<String> {
        let why = refusals::of(self, action, &open.set)?;
        Some(why.to_owned())
    }

    fn handle(&mut self, input: Input<'_>, open: &mut Documents, ui: &Ui<'_>) -> Outcome<()> {
        let tab =
            &mut CardTab { pane: self, set: &mut open.set, catalog: &open.decks.rules.catalog, ui };
        match (&tab.pane.mode, input) {
            (Mode::Cropping(_), Input::Action(action)) => cropping::act(tab, action),
            (Mode::Cropping(_), _) => {}
            (_, Input::Click(row)) => {
                editing::close(tab);
                revising::finish(tab);
                tab.pane.list.cursor.click(row, tab.pane.list.rows.len());
            }
            (
                Mode::Editing(_) | Mode::Reviewing(_),
                Input::Action(action @ (Action::Save | Action::RenderCard)),
            ) => act(tab, action)?,
            (Mode::Editing(_), _) => editing::edit(tab, input)?,
            (Mode::Reviewing(_), Input::Action(action)) => revising::act(tab, action)?,
            (Mode::Reviewing(_), _) => {}
            (Mode::List | Mode::AwaitingProofs, _) => in_list(tab, input)?,
        }
        Ok(())
    }

    fn scroll(&mut self, open: &Documents, areas: Areas, colors: &Colors) {
        view::scroll(self, &open.set, areas, colors);
    }

    fn draw(&self, open: &Documents, frame: &mut Frame<'_>, areas: Areas, colors: &Colors) {
        view::draw(self, &open.set, frame, areas, colors);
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
    if matches!(input, Input::Action(Action::Back)) && tab.pane.list.filter.text().is_empty() {
        tab.pane.marks.clear();
    }
    match (tab.pane.list.filter.take(input), input) {
        (_, Input::Action(Action::Complete)) => {
            tab.pane.list.filter.complete(&Default::default());
            tab.relist(None);
        }
        (Taken::Changed, _) => tab.relist(None),
        (Taken::No, Input::Action(action)) => act(tab, action)?,
        (Taken::No, Input::Paste(text)) if crate::spoiler::recognises(text) => {
            arranging::add_record(tab, text.trim())?
        }
        (Taken::No, Input::Paste(text)) => exchanging::paste_rows(tab, text)?,
        _ => {}
    }
    Ok(())
}

fn act(tab: &mut CardTab<'_>, action: Action) -> Outcome<()> {
    match action {
        Action::Move(motion) => tab.pane.list.go(motion),
        Action::Drafts => saving::list_drafts(tab),
        Action::OpenSet => saving::ask_for_set(tab),
        Action::NewSet => saving::ask_for_new_set(tab),
        Action::Save => _ = saving::save(tab),
        Action::EditOutside => saving::open_in_editor(tab)?,
        Action::Open => editing::open(tab, Some(0)),
        Action::EditFile => editing::open(tab, None),
        Action::Add => arranging::ask_what_to_add(tab)?,
        Action::Duplicate => arranging::duplicate(tab)?,
        Action::Delete => arranging::delete(tab)?,
        Action::Renumber => arranging::renumber(tab)?,
        Action::Toggle => arranging::toggle_mark(tab.pane),
        Action::MarkAll => arranging::toggle_all_marks(tab)?,
        Action::Shift(direction) => arranging::shift(tab, direction)?,
        Action::StoreOrder => arranging::store_order(tab)?,
        Action::SetField => arranging::ask_for_field(tab)?,
        Action::Crop => cropping::start(tab),
        Action::Proofread => revising::review_proofs(tab),
        Action::Replace => revising::ask_what_to_find(tab.ui),
        Action::Compare => revising::ask_what_to_compare(tab),
        Action::Travel(travel) => {
            let offset = tab.set.travel(travel)?;
            tab.pane.marks.clear();
            tab.relist(Some(offset));
        }
        Action::Sort => {
            tab.pane.order = tab.pane.order.next();
            tab.relist(Some(tab.pane.offset(tab.set)));
        }
        Action::Statistics => tab.ui.open(BalanceGrid::new(tab.file()?.balance()?)),
        Action::RenderCard => exchanging::render(tab, Extent::ThisCard, Wanted::default())?,
        Action::RenderSet => exchanging::render(tab, Extent::WholeSet, Wanted::default())?,
        Action::Import => exchanging::ask_what_to_import(tab),
        Action::Export => exchanging::ask_what_to_export(tab.ui),
        Action::Print => tab.ui.open(Form::print_set(tab.ui.workspace, tab.pane.marks.len())),
        Action::Turn => tab.ui.want(Effect::TurnCard),
        _ => {}
    }
    Ok(())
}

pub fn answer(tab: &mut CardTab<'_>, answer: CardAnswer) -> Outcome<()> {
    match answer {
        CardAnswer::SaveThen(action) => {
            if saving::save(tab) {
                tab.ui.want(Effect::Act(action));
            }
        }
        CardAnswer::DiscardThen(action) => {
            tab.pane.mode = Mode::List;
            tab.set.discard_changes();
            tab.relist(Some(0));
            tab.ui.want(Effect::Act(action));
        }
        CardAnswer::SaveAsUtf8 => {
            tab.set.switch_to_utf8();
            saving::save(tab);
        }
        CardAnswer::KeepMine => saving::keep_mine(tab)?,
        CardAnswer::TakeTheirs => saving::take_theirs(tab)?,
        CardAnswer::ChooseDraft(stored_at) => saving::choose_draft(tab, stored_at),
        CardAnswer::RestoreDraft(stored_at) => saving::restore_draft(tab, &stored_at),
        CardAnswer::DiscardDraft(stored_at) => {
            tab.set.discard_draft(&stored_at);
            tab.ui.say("Discarded. u brings it back.");
        }
        CardAnswer::NewSet(name) => {
            saving::new_set(tab, &name).and_then(|()| arranging::ask_what_to_add(tab))?
        }
        CardAnswer::SwitchTo(set) => saving::switch_to(tab, set),
        CardAnswer::LeaveFor(set) => saving::leave_for(tab, set, None),
        CardAnswer::Open { set, draft } => saving::open(tab, set, draft),
        CardAnswer::Wording(text) => precedent::take(tab, &text),
        CardAnswer::Add(record) => arranging::start_record(tab, &record)?,
        CardAnswer::Filter(query) => {
            tab.pane.list.filter.set(&query);
            tab.relist(None);
        }
        CardAnswer::Field(field) => arranging::ask_for_value(tab.ui, field),
        CardAnswer::FieldValue(field, value) => arranging::set_field(tab, field, &value)?,
        CardAnswer::Find(sought) => revising::ask_for_new_text(sought, tab.ui)?,
        CardAnswer::ReplaceWith(sought, new) => revising::ask_for_fields(&sought, &new, tab.ui)?,
        CardAnswer::Replace(replacement) => {
            editing::close(tab);
            revising::review_replacing(tab, &replacement)?;
        }
        CardAnswer::Compare(older) => revising::compare(tab, older)?,
        CardAnswer::Import(source) => exchanging::offer_import(tab, source)?,
        CardAnswer::ImportQuery(source, existing) => {
            exchanging::ask_for_query(source, existing, tab.ui)
        }
        CardAnswer::StartImport(source, existing, query) => {
            exchanging::start_import(tab, source, existing, query)
        }
        CardAnswer::Export(target) => exchanging::ask_for_address(tab, target)?,
        CardAnswer::ExportHosted(target, address) => exchanging::export(tab, target, address)?,
        CardAnswer::Boosters(wanted) => exchanging::deal(tab, wanted)?,
        CardAnswer::AskHowToRender(extent, wanted) => {
            tab.ui.open(Form::render(tab.ui.workspace, extent, wanted))
        }
        CardAnswer::Render(extent, wanted) => exchanging::render(tab, extent, wanted)?,
        CardAnswer::Print(options) => exchanging::print(tab, options)?,
    }
    Ok(())
}

/// Takes the current reading of the set.
pub fn on_proofread(tab: &mut CardTab<'_>, read: Box<Proofread>) {
    match tab.set.proofing.on_read(read) {
        (_, more @ 1..) => tab.ui.say(format!(
            "The changes are made, and P now shows {}. Ctrl-S saves; u undoes.",
            counted(more, "new fix")
        )),
        (Some(note), _) => tab.ui.tell(note),
        _ => {}
    }
    match tab.pane.mode {
        Mode::Editing(_) => editing::mark_up(tab),
        Mode::AwaitingProofs if tab.ui.has_dialog => tab.pane.mode = Mode::List,
        Mode::AwaitingProofs => revising::review_proofs(tab),
        _ if tab.pane.list.filter.text().trim() == "!" => {
            tab.relist(Some(tab.pane.offset(tab.set)))
        }
        _ => {}
    }
}
