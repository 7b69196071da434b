//! Where the keys and answers of the Decks tab go, and the jobs that they start.

use std::path::Path;
use std::sync::Arc;

use ratatui::Frame;

use super::diff::Grouping;
use super::{Decks, view};
use crate::card::Card;
use crate::deck::Format;
use crate::jobs::Job;
use crate::jobs::decks::Decided;
use crate::jobs::print::Print;
use crate::jobs::printable::{PrintOptions, Source};
use crate::review::history::Travel;
use crate::text::Outcome;
use crate::text::wording::counted;
use crate::tui::answer::DeckAnswer;
use crate::tui::colors::Colors;
use crate::tui::dialog::form::Form;
use crate::tui::dialog::paste::Paste;
use crate::tui::dialog::picker::{Choice, Picker};
use crate::tui::dialog::question::Question;
use crate::tui::effect::{Effect, Ui};
use crate::tui::filter::Taken;
use crate::tui::keys::Direction;
use crate::tui::keys::{Action, Context, Motion};
use crate::tui::line_input::LineInput;
use crate::tui::pane::{Areas, Input, Pane, Part};
use crate::worker::scan::Reviewed;

impl Pane for Decks {
    fn context(&self) -> Context {
        match self.part {
            _ if self.typed_line().is_some() => Context::Line,
            Part::List => Context::DeckList,
            Part::Main => Context::Diff,
        }
    }

    fn part(&self) -> Part {
        self.part
    }

    fn handle(&mut self, input: Input<'_>, ui: &mut Ui<'_>) {
        if self.part == Part::Main && matches!(input, Input::Action(Action::Back)) {
            self.part = Part::List;
            return;
        }
        match (self.filter.take(input), input) {
            (Taken::Changed, _) => self.refilter(),
            (Taken::Unchanged, _) => self.part = Part::List,
            (Taken::No, Input::Action(action)) => self
                .act(action, ui)
                .unwrap_or_else(|refusal| ui.complain(&refusal)),
            (Taken::No, Input::Paste(text))
                if let path = crate::workspace::files::typed_path(text)
                    && path.is_absolute()
                    && path.exists() =>
            {
                ui.want(crate::tui::effect::Effect::GoTo(path))
            }
            (Taken::No, Input::Paste(text)) => self.offer_pasted_deck(text, ui),
            (Taken::No, Input::Click(row)) => {
                self.part = Part::List;
                self.list.click(row, self.shown.len());
                self.show_first_fix();
            }
            (Taken::No, Input::Key(_)) => {}
        }
    }

    fn scroll(&mut self, areas: Areas, colors: &Colors) {
        view::scroll(self, areas, colors);
    }

    fn draw(&self, frame: &mut Frame<'_>, areas: Areas, colors: &Colors) {
        view::draw(self, frame, areas, colors);
    }

    fn typed_line(&self) -> Option<(&'static str, &LineInput)> {
        self.filter.typed_line()
    }

    fn previewed(&self) -> Option<(&Card, &Path)> {
        Some((self.card_under_cursor()?, &self.current()?.file.path))
    }
}

impl Decks {
    fn act(&mut self, action: Action, ui: &mut Ui<'_>) -> Outcome<()> {
        let has_deck: bool = self.current_deck().is_some();
        match action {
            Action::Move(motion) if self.part == Part::List => self.move_in_list(motion),
            Action::Move(motion) => self.move_diff(|pane, deck| pane.go(motion, deck)),
            Action::NextDeck(direction) => self.move_in_list(direction.motion()),
            Action::NextFix(direction) => self.move_diff(|pane, deck| pane.step(direction, deck)),
            Action::Open if self.current().is_some() => {
                self.part = Part::Main;
                self.show_first_fix();
            }
            Action::Decide(verdict) => self.decide_and_go_on(verdict, ui),
            Action::Toggle => self.toggle(ui),
            Action::DecideRest(verdict) => self.decide_rest(verdict, ui),
            Action::AcceptSure => self.accept_sure(ui),
            Action::Choose => self.ask_for_card(ui),
            Action::Remember => self.remember_spelling(ui)?,
            Action::RejectGuesses => self.reject_guesses(ui),
            Action::MissingCards => self.show_missing(0, ui)?,
            Action::Add => self.need_catalog().map(|()| self.ask_to_add(ui))?,
            Action::NewDeck => {
                self.need_catalog()?;
                ui.open(
                    Picker::new(
                        "New deck",
                        format!(
                            "Its name, which becomes a file in this folder, in the format {}.",
                            self.new_format().name()
                        ),
                    )
                    .or_typed(DeckAnswer::NameDeck),
                );
            }
            Action::Rename if has_deck => self.ask_for_name(ui),
            Action::WriteInPlace => self.ask_to_replace(ui),
            Action::Restore => ui.open(
                Question::new("This puts back the decks that were last written in place, except those edited since.").or(
                    'y',
                    "put them back",
                    DeckAnswer::Restore,
                ),
            ),
            Action::EditOutside => self.open_in_editor(ui),
            Action::PlayFormat if has_deck => self.ask_for_play_format(ui),
            Action::Copy if has_deck => Self::ask_to_copy(ui),
            Action::Compare if has_deck => self.ask_to_compare(ui),
            Action::Change(Direction::Forward) => self.change_count(|count| count + 1, ui)?,
            Action::Change(Direction::Back) => {
                self.change_count(|count| count.saturating_sub(1), ui)?
            }
            Action::Delete => self.change_count(|_| 0, ui)?,
            Action::MoveLine => self.ask_for_zone(ui)?,
            Action::Repair => self.repair(ui)?,
            Action::Sort => {
                self.grouping = if self.grouping == Grouping::ByType {
                    Grouping::AsWritten
                } else {
                    Grouping::ByType
                };
                self.show_first_fix();
            }
            Action::Travel(travel) => self.travel(travel, ui),
            Action::Write => self.write_decks(ui),
            Action::Catalog => self.ask_for_catalog(ui),
            Action::SetField => Self::ask_for_field(ui),
            Action::PasteDeck => ui.open(Paste::default()),
            Action::SaveAs if has_deck => Self::ask_for_format(ui),
            Action::Export if has_deck => {
                let targets = crate::exchange::TARGETS
                    .iter()
                    .enumerate()
                    .filter(|(_, target)| ["tts", "mpc", "gallery"].contains(&target.name));
                let choices = [(false, ""), (true, "Skip cards that the catalog lacks")].into_iter().flat_map(|(skips, about)| {
                    targets.clone().map(move |(at, target)| Choice::new(target.about, about, DeckAnswer::Export(at, skips)))
                });
                ui.open(Picker::new("Export this deck", "").among(choices.collect()));
            }
            Action::Print if has_deck => ui.open(Form::print_deck(ui.workspace)),
            Action::Turn => ui.want(Effect::TurnCard),
            _ => {}
        }
        if matches!(
            action,
            Action::Decide(_) | Action::Toggle | Action::DecideRest(_)
        ) {
            self.convert_pasted_deck(ui);
        }
        Ok(())
    }

    pub fn answer(&mut self, answer: DeckAnswer, ui: &mut Ui<'_>) -> Outcome<()> {
        match answer {
            DeckAnswer::Export(target, skips) => {
                self.export_deck(&crate::exchange::TARGETS[target], skips, ui)
            }
            DeckAnswer::Card { deck, entry, name } => self.choose_card(&deck, entry, &name, ui)?,
            DeckAnswer::Add { deck, zone, name } => self.add_card(&deck, zone, &name, ui)?,
            DeckAnswer::Move { deck, line, zone } => self.move_line(&deck, &line, zone, ui)?,
            DeckAnswer::DropLine(deck) => {
                self.still_current(&deck)?;
                self.change_count(|_| 0, ui)?;
                self.convert_pasted_deck(ui);
            }
            DeckAnswer::Settle { card, how, row } => {
                self.settle(card.as_deref(), &how, ui)?;
                if self.show_missing(row, ui).is_err() {
                    ui.say(format!("No card is missing now. {}", self.standing()));
                }
            }
            DeckAnswer::AskStandIn { card, row } => self.ask_for_stand_in(card, row, ui),
            DeckAnswer::UndoInTable(row) => {
                self.travel(Travel::Undo, ui);
                self.show_missing(row, ui)
                    .unwrap_or_else(|none| ui.complain(&none));
            }
            DeckAnswer::WriteInPlace => self.write_in_place(ui),
            DeckAnswer::Restore => ui.start("Put back the originals".to_owned(), Job::Restore),
            DeckAnswer::NameDeck(name) => self.ask_for_first_card(name, ui),
            DeckAnswer::NewDeck { name, card } => self.start_deck(&name, &card, ui)?,
            DeckAnswer::Rename(deck, name) => self.rename(&deck, &name, ui)?,
            DeckAnswer::PlayFormat(deck, name) => self.set_play_format(&deck, name, ui)?,
            DeckAnswer::Copy(format) => self.copy(format, ui)?,
            DeckAnswer::Compare(older) => self.compare(older, ui)?,
            DeckAnswer::PrintSince(older) => self.print_since(&older, ui)?,
            DeckAnswer::Catalog(name) => self.choose_catalog(&name, ui)?,
            DeckAnswer::UseCatalogs(names) => self.use_catalogs(names, ui),
            DeckAnswer::SaveAs(name) => self.save_deck_as(Format::named(&name)?, ui),
            DeckAnswer::Field(field) => self.ask_field_value(field, ui),
            DeckAnswer::FieldValue(field, value) => self.set_field(field, &value, ui)?,
            DeckAnswer::Pasted(text) => self.offer_pasted_deck(&text, ui),
            DeckAnswer::KeepPasted { name, text } => self.keep_pasted_deck(&name, &text, ui)?,
            DeckAnswer::Print(options) => self.print_deck(options, ui),
        }
        Ok(())
    }

    fn move_in_list(&mut self, motion: Motion) {
        self.list.go(motion, self.shown.len());
        self.show_first_fix();
    }

    pub(super) fn decided(&self, deck: &Reviewed) -> Decided {
        Decided {
            file: Arc::clone(&deck.file),
            decisions: self.decisions_on(deck).clone(),
        }
    }

    pub fn write_decks(&mut self, ui: &mut Ui<'_>) {
        if self.scanning {
            self.write_after_scan = true;
            ui.say("Writing as soon as every deck is read…");
        } else if self.items.is_empty() {
            ui.say("There are no decks to write.");
        } else {
            let decks: Vec<Decided> = self
                .items
                .iter()
                .map(|item| self.decided(&item.deck))
                .collect();
            let title: String = format!("Write {}", counted(decks.len(), "deck"));
            let job: Job = Job::Fix {
                decks,
                rules: Arc::clone(&self.rules),
                notes: self.notes.clone(),
            };
            ui.want(Effect::Start {
                title,
                job: Box::new(job),
                writes: self.decisions.clone(),
            });
        }
    }

    fn ask_for_format(ui: &mut Ui<'_>) {
        let choice = |format: Format| -> Choice {
            Choice::new(
                format.name(),
                format!(".{}", format.dialect().suffix),
                DeckAnswer::SaveAs(format.name().to_owned()),
            )
        };
        let picker: Picker = Picker::new(
            "Save as",
            "With the fixes that are accepted, and the sure corrections.",
        );
        ui.open(
            picker
                .among(Format::writable().map(choice).collect())
                .or_typed(DeckAnswer::SaveAs),
        );
    }

    pub(super) fn save_deck_as(&self, to: Format, ui: &mut Ui<'_>) {
        if let Some(deck) = self.current() {
            ui.start(
                format!("Save {} as {}", deck.file.stem(), to.name()),
                Job::Convert {
                    deck: self.decided(deck),
                    rules: Arc::clone(&self.rules),
                    to,
                },
            );
        }
    }

    fn export_deck(
        &self,
        target: &'static crate::exchange::Target,
        skip_missing: bool,
        ui: &mut Ui<'_>,
    ) {
        if let Some(deck) = self.current() {
            let source: Source = Source::Deck(self.decided(deck), Arc::clone(&self.rules));
            ui.start(
                format!("Export {}", deck.file.stem()),
                Job::Export(crate::jobs::export::Export {
                    source,
                    target,
                    out: None,
                    base_url: None,
                    dpi: None,
                    skip_missing,
                }),
            );
        }
    }

    fn print_deck(&self, options: PrintOptions, ui: &mut Ui<'_>) {
        if let Some(deck) = self.current() {
            let source: Source = Source::Deck(self.decided(deck), Arc::clone(&self.rules));
            ui.start(
                format!("Print {}", deck.file.stem()),
                Job::Print(Print {
                    source,
                    options,
                    out: None,
                }),
            );
        }
    }
}
