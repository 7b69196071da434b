//! Opening and saving a set, so that no version of its text is ever lost.

use std::path::PathBuf;
use std::sync::Arc;

use super::Cards;
use super::document::Document;
use crate::spoiler::Listed;
use crate::spoiler::set::header::Header;
use crate::spoiler::set::{Preamble, write};
use crate::text::encoding::Encoding;
use crate::text::safe::file_stem;
use crate::text::{Diagnostic, Outcome, fingerprint, limits};
use crate::tui::answer::CardAnswer;
use crate::tui::dialog::question::Question;
use crate::tui::effect::{Effect, Ui};
use crate::tui::keys::Action;
use crate::worker::{DraftText, Request};
use crate::workspace::changes::Changes;
use crate::workspace::files;
use crate::workspace::spoiler_file::{self, SaveFailure, SpoilerFile};

impl Cards {
    /// Whether the open set's file is gone, with no text of it to lose.
    fn is_gone(&self) -> bool {
        self.path().is_some_and(|path| !path.exists())
            && !self.is_unsaved()
            && self.session.is_none()
            && self.drafts.chosen.is_none()
    }

    /// Reads again what some changed files bear on.
    pub fn on_changed(&mut self, changes: &Changes<'_>, ui: &mut Ui<'_>) {
        if changes.names(crate::workspace::proofreading::FILE_NAME) {
            self.proofing.outdate();
        }
        if changes.may_hold_pictures() {
            self.look_for_pictures(ui.workspace.settings.art.as_deref());
        }
        if self.path().is_some_and(|own| {
            changes.has_a_folder()
                || changes.names("Simplify.txt")
                || changes.any(|path| path == own)
        }) {
            self.reload_set(ui);
        }
    }

    pub fn on_sets_found(&mut self, sets: Vec<PathBuf>, ui: &mut Ui<'_>) {
        let new: Option<PathBuf> = sets
            .iter()
            .find(|path| !self.sets.contains(path))
            .or(sets.first())
            .cloned();
        self.sets = sets;
        self.has_looked = true;
        if let Some(imported) = self.awaited.take_if(|path| self.sets.contains(path)) {
            self.leave_for(imported, None, ui);
            return;
        }
        if let Some(path) = new.filter(|_| {
            (self.is_gone() && !ui.has_dialog)
                || (self.document.is_none() && self.loading.is_none())
        }) {
            self.open_set(path, None, ui);
        }
    }

    /// Opens another set, but only once this one's unsaved text is safe as a draft.
    pub(super) fn leave_for(&mut self, set: PathBuf, draft: Option<PathBuf>, ui: &mut Ui<'_>) {
        if self.is_unsaved() {
            ui.want(Effect::OnceStored(CardAnswer::Open { set, draft }.into()));
        } else {
            self.open_set(set, draft, ui);
        }
    }

    fn close_set(&mut self, ui: &mut Ui<'_>) {
        ui.work(Request::ListDrafts(
            self.document.take().map(|document| document.file.path),
        ));
        self.session = None;
        self.reviewing = None;
        self.loading = None;
        self.filter.clear();
        self.relist(None);
    }

    pub(super) fn open_set(&mut self, path: PathBuf, draft: Option<PathBuf>, ui: &mut Ui<'_>) {
        self.close_set(ui);
        self.drafts.chosen = draft;
        if path.exists() {
            self.loading = Some(path);
            self.reload_set(ui);
        } else {
            self.generation += 1;
            self.show_file(SpoilerFile::absent(&path), ui);
        }
    }

    pub fn reload_set(&mut self, ui: &mut Ui<'_>) {
        let Some(path) = self
            .loading
            .clone()
            .or_else(|| Some(self.document.as_ref()?.file.path.clone()))
        else {
            return;
        };
        self.generation += 1;
        ui.work(Request::LoadSpoiler(self.generation, path));
    }

    pub fn on_spoiler(&mut self, generation: u64, loaded: Outcome<SpoilerFile>, ui: &mut Ui<'_>) {
        if generation != self.generation {
            return;
        }
        self.loading = None;
        let unsaved = self.is_unsaved();
        let file = match loaded {
            Ok(file) => file,
            Err(error) => {
                ui.complain(&error);
                return;
            }
        };
        match &mut self.document {
            Some(document)
                if document.file.fingerprint == file.fingerprint
                    && (unsaved || document.file.simplify == file.simplify) =>
            {
                document.changed_on_disk = false
            }
            // Asking now would take the keys that are being typed, so the question waits for the save.
            Some(document) if unsaved => {
                document.changed_on_disk = true;
                ui.complain(&Diagnostic::warning(
                    "The file has changed on disk. Saving will ask which version to keep.",
                ));
            }
            _ => self.show_file(file, ui),
        }
    }

    /// Shows a file as it is on disk. The selection, and an open editor, stay with their card.
    fn show_file(&mut self, file: SpoilerFile, ui: &mut Ui<'_>) {
        let same_card = self.listed().and_then(|old| {
            file.spoiler
                .cards
                .iter()
                .find(|listed| listed.card.name == old.card.name)
        });
        let shown: Option<&Listed> =
            same_card.or(file.spoiler.cards.first().filter(|_| self.rows.is_empty()));
        let offset: usize = shown.map_or(self.offset(), |listed| listed.places[0].span.start);
        let editing: Option<bool> = self.session.take().map(|session| session.is_whole_file());
        self.drop_review(ui);
        self.cropping = None;
        self.marks.clear();
        self.document = Some(Document::new(file));
        self.look_for_pictures(ui.workspace.settings.art.as_deref());
        self.relist(Some(offset));
        if let Some(whole_file) = editing {
            self.open_editor((!whole_file).then_some(0), ui);
        }
    }

    pub fn new_set(&mut self, name: &str, ui: &mut Ui<'_>) -> Outcome<()> {
        let path = ui.workspace.folder.join(format!(
            "{}.txt",
            if name.is_empty() {
                "new_set".to_owned()
            } else {
                file_stem(name.trim_end_matches(".txt"))
            }
        ));
        if path.exists() {
            return Err(Diagnostic::error("there is a file of that name already").in_file(&path));
        }
        let title: String = if name.is_empty() {
            "New Set"
        } else {
            name.trim_end_matches(".txt")
        }
        .to_owned();
        let header: Header = Header {
            code: Some(
                title
                    .chars()
                    .filter(|c| c.is_alphanumeric())
                    .take(3)
                    .collect::<String>()
                    .to_uppercase(),
            ),
            name: Some(title),
            ..Header::default()
        };
        files::write_durably(
            &path,
            write::set(&Preamble::new(header, Vec::new()), []).as_bytes(),
        )?;
        let file = SpoilerFile::read(&path)?;
        *self = Self {
            has_looked: self.has_looked,
            sets: [self.sets.as_slice(), &[path]].concat(),
            generation: self.generation + 1,
            drafts: std::mem::take(&mut self.drafts),
            ..Default::default()
        };
        self.show_file(file, ui);
        self.act(Action::Add, ui);
        Ok(())
    }

    /// Stores the document's unsaved text as a draft, or removes the draft if there is none.
    pub(super) fn store_draft(&self, ui: &mut Ui<'_>) {
        let Some(document) = &self.document else {
            return;
        };
        let draft = DraftText {
            fingerprint: document.file.fingerprint,
            base: Arc::clone(&document.file.text),
            edit: (0..0, String::new()),
        };
        ui.work(Request::StoreDraft(
            document.file.path.clone(),
            document.is_unsaved().then_some(draft),
        ));
    }

    pub fn discard_changes(&mut self, ui: &mut Ui<'_>) {
        self.reviewing = None;
        self.session = None;
        if let Some(document) = self
            .document
            .as_mut()
            .filter(|document| document.is_unsaved())
        {
            document.change(document.saved.to_string(), 0);
            self.relist(Some(0));
        }
        self.store_draft(ui);
    }

    /// Returns whether the file now holds the text. If not, the user has been asked or told why.
    pub fn save_set(&mut self, ui: &mut Ui<'_>) -> bool {
        self.finish_review(ui);
        self.commit();
        let Some(document) = &mut self.document else {
            return false;
        };
        if !document.is_unsaved() && document.file.path.exists() {
            ui.say("There is nothing to save.");
            return true;
        }
        let (name, file) = (files::name_of(&document.file.path), &mut document.file);
        match spoiler_file::save(&file.path, &file.text, file.encoding, file.fingerprint) {
            Ok(saved) => {
                (file.fingerprint, document.saved, document.changed_on_disk) =
                    (saved, Arc::clone(&file.text), false);
                // A read that began before the save would bring the old text back.
                self.generation += 1;
                self.store_draft(ui);
                ui.say(format!("Saved {name}."));
                return true;
            }
            Err(SaveFailure::CannotHold(c)) => {
                let question = format!(
                    "{name} is in {}, which cannot hold the character {c}.",
                    file.encoding.name()
                );
                ui.open(Question::new(question).or(
                    'y',
                    "save it as UTF-8",
                    CardAnswer::SaveAsUtf8,
                ));
            }
            Err(SaveFailure::ChangedOnDisk) => {
                let question = format!(
                    "{name} has changed on disk since it was opened. The version that you do not choose is kept beside it."
                );
                ui.open(
                    Question::new(question)
                        .or('m', "save mine", CardAnswer::KeepMine)
                        .or('t', "take the one on disk", CardAnswer::TakeTheirs),
                );
            }
            Err(SaveFailure::Other(error)) => ui.complain(&error),
        }
        false
    }

    pub fn save_as_utf8(&mut self, ui: &mut Ui<'_>) {
        if let Some(document) = &mut self.document {
            document.file.encoding = Encoding::UTF8;
        }
        self.save_set(ui);
    }

    pub fn keep_mine(&mut self, ui: &mut Ui<'_>) {
        let Some(file) = self.document.as_mut().map(|document| &mut document.file) else {
            return;
        };
        match files::read(&file.path, limits::SPOILER).and_then(|theirs| {
            Ok((
                spoiler_file::keep_beside(&file.path, "theirs", &theirs)?,
                fingerprint(&theirs),
            ))
        }) {
            Ok((beside, seen)) => {
                file.fingerprint = seen;
                if self.save_set(ui) {
                    ui.say(format!(
                        "Saved. The other version is {}.",
                        files::name_of(&beside)
                    ));
                }
            }
            Err(error) => ui.complain(&error),
        }
    }

    pub fn take_theirs(&mut self, ui: &mut Ui<'_>) {
        let Some(file) = self.document.as_ref().map(|document| &document.file) else {
            return;
        };
        let mine = file
            .encoding
            .encode(&file.text)
            .unwrap_or_else(|_| file.text.as_bytes().to_vec());
        match SpoilerFile::read(&file.path).and_then(|theirs| {
            Ok((
                spoiler_file::keep_beside(&file.path, "mine", &mine)?,
                theirs,
            ))
        }) {
            Ok((beside, theirs)) => {
                self.show_file(theirs, ui);
                self.store_draft(ui);
                ui.say(format!(
                    "Your version is kept as {}.",
                    files::name_of(&beside)
                ));
            }
            Err(error) => ui.complain(&error),
        }
    }
}
