//! Where the keys and answers of the Cards tab go.

use std::path::Path;

use ratatui::Frame;

use super::reviewing::Purpose;
use super::{Cards, revising, view};
use crate::card::Card;
use crate::card::balance::Balance;
use crate::jobs::Job;
use crate::jobs::print::Print;
use crate::jobs::printable::PrintOptions;
use crate::jobs::render::Wanted;
use crate::review::history::Travel;
use crate::text::Outcome;
use crate::tui::answer::{CardAnswer, Extent};
use crate::tui::colors::Colors;
use crate::tui::dialog::balance::BalanceGrid;
use crate::tui::dialog::form::Form;
use crate::tui::dialog::picker::{Choice, Picker};
use crate::tui::dialog::question::Question;
use crate::tui::effect::{Effect, Errand, Ui};
use crate::tui::filter::Taken;
use crate::tui::keys::{Action, Context};
use crate::tui::line_input::LineInput;
use crate::tui::pane::{Areas, Input, Pane, Part};
use crate::workspace::files;
use crate::workspace::spoiler_file::SpoilerFile;

impl Pane for Cards {
    fn context(&self) -> Context {
        match self.part() {
            _ if self.typed_line().is_some() => Context::Line,
            _ if let Some(reviewing) = &self.reviewing => match reviewing.proposals.purpose {
                Purpose::Deciding | Purpose::Proofreading => Context::TextDiff,
                Purpose::Comparing(_) => Context::Changes,
            },
            _ if self.cropping.is_some() => Context::Crop,
            Part::List => Context::CardList,
            Part::Main => Context::Editor,
        }
    }

    fn part(&self) -> Part {
        if self.session.is_some() || self.reviewing.is_some() {
            Part::Main
        } else {
            Part::List
        }
    }

    fn handle(&mut self, input: Input<'_>, ui: &mut Ui<'_>) {
        if self.cropping.is_some() {
            if let Input::Action(action) = input {
                self.crop(action, ui);
            }
            return;
        }
        if let Input::Click(row) = input {
            self.close_editor();
            self.finish_review(ui);
            self.list.click(row, self.rows.len());
            return;
        }
        if self.session.is_some() {
            self.edit(input, ui);
            return;
        }
        if self.reviewing.is_some() {
            if let Input::Action(action) = input {
                self.act_in_review(action, ui);
            }
            return;
        }
        if matches!(input, Input::Action(Action::Back)) && self.filter.text().is_empty() {
            self.marks.clear();
        }
        match (self.filter.take(input), input) {
            (Taken::Changed, _) => self.relist(None),
            (Taken::No, Input::Action(action)) => self.act(action, ui),
            (Taken::No, Input::Paste(text)) if crate::spoiler::recognises(text) => {
                self.add_record(text.trim(), ui)
            }
            (Taken::No, Input::Paste(text)) => self.paste_rows(text, ui),
            _ => {}
        }
    }

    fn scroll(&mut self, areas: Areas, colors: &Colors) {
        view::scroll(self, areas, colors);
    }

    fn draw(&self, frame: &mut Frame<'_>, areas: Areas, colors: &Colors) {
        view::draw(self, frame, areas, colors);
    }

    fn typed_line(&self) -> Option<(&'static str, &LineInput)> {
        match &self.session {
            Some(session) => session.find.as_ref().map(|find| (" Find: ", find)),
            None => self.filter.typed_line(),
        }
    }

    fn previewed(&self) -> Option<(&Card, &Path)> {
        self.card().zip(self.path())
    }
}

impl Cards {
    pub(super) fn act(&mut self, action: Action, ui: &mut Ui<'_>) {
        match (action, self.file()) {
            (Action::Drafts, _) => self.list_drafts(ui),
            (Action::Import, _) => self.ask_what_to_import(ui),
            (Action::OpenSet, _) => self.ask_for_set(ui),
            (Action::NewSet, _) if self.is_unsaved() => {
                ui.open(Question::new("This set has unsaved changes.").or(
                    's',
                    "save them, then start the new one",
                    CardAnswer::SaveThen(action),
                ));
            }
            (Action::NewSet, _) | (Action::Add | Action::Open, None) if self.loading.is_none() => {
                ui.open(
                    Picker::new(
                        "New set",
                        "Its name, which becomes a text file in this folder.",
                    )
                    .or_typed(CardAnswer::NewSet),
                );
            }
            (_, Some(file)) => self.act_on_set(action, &file, ui),
            (_, None) => {}
        }
    }

    fn act_on_set(&mut self, action: Action, file: &SpoilerFile, ui: &mut Ui<'_>) {
        let (spoiler, text, offset) = (&file.spoiler, &file.text, self.offset());
        match action {
            Action::Move(motion) => self.list.go(motion, self.rows.len()),
            Action::Open => self.open_editor(Some(0), ui),
            Action::EditFile => self.open_editor(None, ui),
            Action::Add => self.ask_what_to_add(file, ui),
            Action::Duplicate if let Some(listed) = self.listed() => {
                self.add_record(&spoiler.copy_of(text, listed), ui)
            }
            Action::Delete => self.delete(file, ui),
            Action::Renumber => self.renumber(file, ui),
            Action::Crop => self.start_cropping(ui),
            Action::Toggle => self.toggle_mark(),
            Action::MarkAll => self.toggle_all_marks(),
            Action::Shift(direction) => self.shift(direction, file, ui),
            Action::StoreOrder => self.store_order(file, ui),
            Action::SetField => self.ask_for_field(file, ui),
            Action::Proofread => self.review_proofs(ui),
            Action::Replace => revising::ask_what_to_find(ui),
            Action::Compare => self.ask_what_to_compare(ui),
            Action::Travel(travel) => self.travel(travel, ui),
            Action::Sort => {
                self.order = self.order.next();
                self.relist(Some(offset));
            }
            Action::Save => {
                self.save_set(ui);
            }
            Action::Statistics => ui.open(BalanceGrid::new(Balance::of(
                spoiler.each_card(),
                spoiler.preamble.keywords(),
            ))),
            Action::RenderCard => self.render(Extent::ThisCard, Wanted::default(), ui),
            Action::RenderSet => self.render(Extent::WholeSet, Wanted::default(), ui),
            Action::Export => super::exchanging::ask_what_to_export(ui),
            Action::Print => ui.open(Form::print_set(ui.workspace, self.marks.len())),
            Action::Turn => ui.want(Effect::TurnCard),
            Action::EditOutside if self.is_unsaved() => {
                ui.open(
                    Question::new("Your editor reads the file, which lacks the unsaved changes.")
                        .or('s', "save, then open it", CardAnswer::SaveThen(action)),
                );
            }
            Action::EditOutside => ui.want(Effect::Errand(Errand::Edit(
                file.path.clone(),
                self.places().first().map_or(1, |place| place.lines.start),
            ))),
            _ => {}
        }
    }

    pub fn answer(&mut self, answer: CardAnswer, ui: &mut Ui<'_>) -> Outcome<()> {
        match answer {
            CardAnswer::SaveThen(action) => {
                if self.save_set(ui) {
                    ui.want(Effect::Act(action));
                }
            }
            CardAnswer::DiscardThen(action) => {
                self.discard_changes(ui);
                ui.want(Effect::Act(action));
            }
            CardAnswer::SaveAsUtf8 => self.save_as_utf8(ui),
            CardAnswer::KeepMine => self.keep_mine(ui),
            CardAnswer::TakeTheirs => self.take_theirs(ui),
            CardAnswer::ChooseDraft(stored_at) => self.choose_draft(stored_at, ui),
            CardAnswer::RestoreDraft(stored_at) => self.restore_draft(&stored_at, ui),
            CardAnswer::DiscardDraft(stored_at) => self.discard_draft(&stored_at, ui),
            CardAnswer::NewSet(name) => self.new_set(&name, ui)?,
            CardAnswer::SwitchTo(set) if self.is_unsaved() => ui.open(
                Question::new("This set has unsaved changes.")
                    .or(
                        's',
                        "save them, then choose again",
                        CardAnswer::SaveThen(Action::OpenSet),
                    )
                    .or('k', "keep them as a draft", CardAnswer::LeaveFor(set)),
            ),
            CardAnswer::SwitchTo(set) | CardAnswer::LeaveFor(set) => self.leave_for(set, None, ui),
            CardAnswer::Open { set, draft } => self.open_set(set, draft, ui),
            CardAnswer::Add(record) => self.start_record(&record, ui),
            CardAnswer::Filter(query) => {
                self.filter.set(&query);
                self.relist(None);
            }
            CardAnswer::Field(field) => ui.open(
                Picker::new(field.label(), "Its value. None removes the field.")
                    .or_typed(move |value| CardAnswer::FieldValue(field, value)),
            ),
            CardAnswer::FieldValue(field, value) => self.set_field(field, &value, ui),
            CardAnswer::Find(sought) => revising::ask_for_new_text(sought, ui)?,
            CardAnswer::ReplaceWith(sought, new) => revising::ask_for_fields(&sought, &new, ui)?,
            CardAnswer::Replace(replacement) => self.review_replacing(&replacement, ui)?,
            CardAnswer::Compare(older) => self.compare(older, ui)?,
            CardAnswer::Import(source) => self.offer_import(source, ui)?,
            CardAnswer::ImportQuery(source, existing) => {
                super::exchanging::ask_for_query(source, existing, ui)
            }
            CardAnswer::StartImport(source, existing, query) => {
                self.start_import(source, existing, query, ui)
            }
            CardAnswer::Export(target) => self.ask_for_address(target, ui),
            CardAnswer::ExportHosted(target, address) => self.export(target, address, ui),
            CardAnswer::Boosters(wanted) => self.deal(wanted, ui),
            CardAnswer::AskHowToRender(extent, wanted) => {
                ui.open(Form::render(ui.workspace, extent, wanted))
            }
            CardAnswer::Render(extent, wanted) => self.render(extent, wanted, ui),
            CardAnswer::Print(options) => self.print(options, ui),
        }
        Ok(())
    }

    fn ask_for_set(&self, ui: &mut Ui<'_>) {
        let mut choices: Vec<Choice> = Vec::new();
        for path in &self.sets {
            choices.push(Choice::new(
                path.strip_prefix(&ui.workspace.folder)
                    .unwrap_or(path)
                    .to_string_lossy(),
                "",
                CardAnswer::SwitchTo(path.clone()),
            ));
        }
        ui.open(Picker::new("Open a set", "").among(choices));
    }

    fn travel(&mut self, travel: Travel, ui: &mut Ui<'_>) {
        match self
            .document
            .as_mut()
            .and_then(|document| document.step(travel))
        {
            Some(offset) => {
                self.marks.clear();
                self.relist(Some(offset));
                self.store_draft(ui);
            }
            None => ui.say(format!("Nothing to {}.", travel.word())),
        }
    }

    /// Replaces the document's text, and selects the record at an offset of the new one.
    pub(super) fn change_text(&mut self, text: String, select: usize, ui: &mut Ui<'_>) {
        self.marks.clear();
        let before: usize = self.offset();
        if let Some(document) = &mut self.document {
            document.change(text, before);
        }
        self.relist(Some(select));
        self.store_draft(ui);
    }

    /// Replaces the document's text, and leaves the cursor on its row of the list.
    pub(super) fn change_text_staying(&mut self, text: String, ui: &mut Ui<'_>) {
        let at: usize = self.list.at;
        self.change_text(text, self.offset(), ui);
        self.list.at = at.min(self.rows.len().saturating_sub(1));
    }

    /// Renders the text as it is on the screen, saved or not.
    fn render(&mut self, extent: Extent, wanted: Wanted, ui: &mut Ui<'_>) {
        self.commit();
        let Some(file) = self.file() else { return };
        let (what, cards): (String, Vec<usize>) = match extent {
            Extent::ThisCard => (self.chosen_words(&file), self.chosen()),
            Extent::WholeSet => (files::stem_of(&file.path), file.spoiler.uncut()),
        };
        if cards.is_empty() {
            ui.say("There is no card to render.");
        } else {
            ui.start(
                format!("Render {what}"),
                Job::Render {
                    file,
                    cards,
                    wanted,
                },
            );
        }
    }

    fn print(&self, options: PrintOptions, ui: &mut Ui<'_>) {
        if let Some((what, source)) = self.marked_or_all() {
            ui.start(
                format!("Print {what}"),
                Job::Print(Print {
                    source,
                    options,
                    out: None,
                }),
            );
        }
    }
}
