//! What the keys of the card list do.

use super::Row;
use crate::jobs::Job;
use crate::jobs::print::PrintOptions;
use crate::jobs::print::{Print, Source};
use crate::jobs::render::Wanted;
use crate::spoiler::edit::{with_record, without};
use crate::text::wording::counted;
use crate::tui::app::{App, Errand};
use crate::tui::dialog::{Answer, Dialog};
use crate::tui::form::Kind;
use crate::tui::keys::Action;
use crate::tui::picker::Purpose;
use crate::workspace::decisions::FolderDecisions;
use crate::workspace::files;

impl App {
    pub fn act_on_cards(&mut self, action: Action) {
        let Some(file) = self
            .cards
            .file()
            .filter(|_| !matches!(action, Action::NewSet | Action::OpenSet | Action::Drafts))
        else {
            return self.act_without_a_set(action);
        };
        let (spoiler, text, offset) = (&file.spoiler, &file.text, self.cards.offset());
        match action {
            Action::Move(motion) => self.cards.list.go(motion, self.cards.rows.len()),
            Action::Open => self.open_editor(Some(0)),
            Action::EditFile => self.open_editor(None),
            Action::Back => self.change_filter(|filter| filter.set("")),
            Action::Add => {
                self.add_record(&spoiler.blank_record(text));
                self.open_editor(Some(0));
                self.cards.session.iter_mut().for_each(|session| {
                    session
                        .editor
                        .select_end_of_line(crate::spoiler::edit::NEW_NAME.len())
                });
            }
            Action::Duplicate => self
                .cards
                .listed()
                .map(|listed| spoiler.copy_of(text, listed))
                .into_iter()
                .for_each(|copy| self.add_record(&copy)),
            Action::Delete if !self.cards.places().is_empty() => {
                let name = self
                    .cards
                    .listed()
                    .map_or("the record".to_owned(), |listed| listed.card.name.clone());
                let (at, shorter) = (self.cards.list.at, without(text, self.cards.places()));
                self.change_text(shorter, offset);
                self.cards.list.at = at.min(self.cards.rows.len().saturating_sub(1));
                self.say(format!("Deleted {name}. u undoes it."));
            }
            Action::Renumber => {
                let order: Vec<_> = self
                    .cards
                    .order
                    .arrange(spoiler)
                    .into_iter()
                    .filter_map(|row| row.listed(spoiler))
                    .collect();
                let at = self.cards.list.at;
                self.change_text(spoiler.renumbered(text, &order), offset);
                self.cards.list.at = at.min(self.cards.rows.len().saturating_sub(1));
                self.say(format!(
                    "Numbered {} by {}. u undoes it.",
                    counted(order.len(), "card"),
                    self.cards.order.word()
                ));
            }
            Action::Undo | Action::Redo => match self
                .cards
                .document
                .as_mut()
                .and_then(|document| document.step(action == Action::Undo))
            {
                Some(offset) => {
                    self.cards.relist(Some(offset));
                    self.store_draft();
                }
                None => self.say(if action == Action::Undo {
                    "Nothing to undo."
                } else {
                    "Nothing to redo."
                }),
            },
            Action::Sort => {
                self.cards.order = self.cards.order.next();
                self.cards.relist(Some(offset));
            }
            Action::Save => _ = self.save_set(),
            Action::Statistics => self.dialog = Some(Dialog::Statistics),
            Action::RenderCard | Action::RenderSet => {
                self.export_images(action == Action::RenderCard, Wanted::default())
            }
            Action::Export => self.open_form(Kind::Export),
            Action::Print => self.open_form(Kind::Print),
            Action::EditOutside if self.cards.is_unsaved() => {
                self.dialog = Some(Dialog::ask(
                    "Your editor reads the file, which lacks the unsaved changes.",
                    [('s', "save, then open it", Answer::SaveThen(action))],
                ))
            }
            Action::EditOutside => {
                self.errand = Some(Errand::Edit(
                    file.path.clone(),
                    self.cards
                        .places()
                        .first()
                        .map_or(1, |place| place.lines.start),
                ))
            }
            _ => {}
        }
    }

    fn act_without_a_set(&mut self, action: Action) {
        match action {
            Action::NewSet if self.cards.is_unsaved() => {
                self.dialog = Some(Dialog::ask(
                    "This set has unsaved changes.",
                    [(
                        's',
                        "save them, then start the new one",
                        Answer::SaveThen(action),
                    )],
                ))
            }
            Action::NewSet | Action::Add | Action::Open if self.cards.loading.is_none() => self
                .pick(
                    "New set",
                    "Its name, which becomes a text file in this folder.",
                    Purpose::NewSet,
                    "",
                ),
            Action::Drafts => self.list_drafts(),
            Action::OpenSet => self.pick("Open a set", "", Purpose::OpenSet, ""),
            _ => {}
        }
    }

    /// Replaces the document's text, and selects the record at an offset of the new one.
    fn change_text(&mut self, text: String, select: usize) {
        let before = self.cards.offset();
        self.cards
            .document
            .iter_mut()
            .for_each(|document| document.change(text.clone(), before));
        self.cards.relist(Some(select));
        self.store_draft();
    }

    /// Adds a record after the selected card.
    pub(super) fn add_record(&mut self, record: &str) {
        let Some(text) = self
            .cards
            .document
            .as_ref()
            .map(|document| &document.file.text)
        else {
            return self.say("Press N to start a set first.");
        };
        let (text, span) = with_record(
            text,
            self.cards
                .places()
                .last()
                .map_or(text.len(), |place| place.span.end),
            record,
        );
        self.cards.filter.set("");
        self.change_text(text, span.start);
    }

    /// Renders the text as it is on the screen, saved or not.
    pub fn export_images(&mut self, this_card: bool, wanted: Wanted) {
        self.commit();
        let Some(file) = self.cards.file() else {
            return;
        };
        let (card, name) = match (self.cards.row(), this_card) {
            (Some(Row::Card(at)), true) => (Some(at), file.spoiler.cards[at].card.name.clone()),
            (_, false) if !file.spoiler.cards.is_empty() => (None, files::stem_of(&file.path)),
            _ => return self.say("There is no card to render."),
        };
        self.start(
            format!("Render {name}"),
            Job::Render { file, card, wanted },
            FolderDecisions::new(),
        );
    }

    pub fn print_set(&mut self, options: PrintOptions) {
        let Some(file) = self.cards.file() else {
            return;
        };
        self.start(
            format!("Print {}", files::stem_of(&file.path)),
            Job::Print(Print {
                source: Source::Set(file),
                options,
                out: None,
            }),
            FolderDecisions::new(),
        );
    }
}
