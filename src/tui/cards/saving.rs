//! Opening and saving a set, so that no version of its text is ever lost.

use std::path::PathBuf;
use std::sync::Arc;

use super::document::Document;
use crate::text::encoding::Encoding;
use crate::text::safe::file_stem;
use crate::text::{Diagnostic, Outcome, fingerprint, limits};
use crate::tui::app::App;
use crate::tui::dialog::{Answer, Dialog};
use crate::tui::keys::Action;
use crate::worker::DraftText;
use crate::workspace::files;
use crate::workspace::spoiler_file::{self, SaveFailure, SpoilerFile};

impl App {
    pub fn on_sets_found(&mut self, sets: Vec<PathBuf>) {
        let cards = &mut self.cards;
        let is_gone = cards
            .document
            .as_ref()
            .is_some_and(|document| !document.file.path.exists())
            && !cards.is_unsaved()
            && cards.session.is_none()
            && self.dialog.is_none();
        let new = sets
            .iter()
            .find(|path| !cards.sets.contains(path))
            .or(sets.first())
            .cloned();
        cards.sets = sets;
        if let Some(path) =
            new.filter(|_| is_gone || (cards.document.is_none() && cards.loading.is_none()))
        {
            self.open_set(path);
        }
    }

    /// Opens a set in place of the current one, whose unsaved text stays as its draft.
    /// Returns false, having said why, if that text could not be stored.
    pub fn open_set(&mut self, path: PathBuf) -> bool {
        if let Err(error) = self.worker.saver.finish()
            && self.cards.is_unsaved()
        {
            self.complain(&error);
            return false;
        }
        let cards = &mut self.cards;
        self.worker
            .saver
            .list_drafts(cards.document.take().map(|document| document.file.path));
        (cards.session, cards.loading) = (None, None);
        cards.filter.set("");
        cards.relist(None);
        if path.exists() {
            cards.loading = Some(path);
            self.reload_set();
        } else {
            cards.generation += 1;
            self.show_file(SpoilerFile::absent(&path));
        }
        true
    }

    pub fn switch_set(&mut self, path: PathBuf) {
        if !self.cards.is_unsaved() {
            self.open_set(path);
            return;
        }
        self.dialog = Some(Dialog::ask(
            "This set has unsaved changes.",
            [
                (
                    's',
                    "save them, then choose again",
                    Answer::SaveThen(Action::OpenSet),
                ),
                ('k', "keep them as a draft", Answer::LeaveFor(path)),
            ],
        ));
    }

    pub fn reload_set(&mut self) {
        let cards = &mut self.cards;
        let Some(path) = cards
            .loading
            .clone()
            .or_else(|| Some(cards.document.as_ref()?.file.path.clone()))
        else {
            return;
        };
        cards.generation += 1;
        self.worker.load_spoiler(cards.generation, path);
    }

    pub fn on_spoiler(&mut self, generation: u64, loaded: Outcome<SpoilerFile>) {
        if generation != self.cards.generation {
            return;
        }
        self.cards.loading = None;
        let unsaved = self.cards.is_unsaved();
        let file = match loaded {
            Ok(file) => file,
            Err(error) => return self.complain(&error),
        };
        match &mut self.cards.document {
            Some(document)
                if document.file.fingerprint == file.fingerprint
                    && (unsaved || document.file.simplify == file.simplify) =>
            {
                document.changed_on_disk = false
            }
            // Asking now would take the keys that are being typed, so the question waits for the save.
            Some(document) if unsaved => {
                document.changed_on_disk = true;
                self.complain(&Diagnostic::warning(
                    "The file has changed on disk. Saving will ask which version to keep.",
                ));
            }
            _ => self.show_file(file),
        }
    }

    /// Shows a file as it is on disk. The selection, and an open editor, stay with their card.
    fn show_file(&mut self, file: SpoilerFile) {
        let cards = &mut self.cards;
        let same_card = cards.listed().and_then(|old| {
            file.spoiler
                .cards
                .iter()
                .find(|listed| listed.card.name == old.card.name)
        });
        let offset = same_card.map_or(cards.offset(), |listed| listed.places[0].span.start);
        let editing = cards.session.take().map(|session| session.whole_file);
        cards.document = Some(Document::new(file));
        cards.look_for_pictures(self.workspace.settings.art.as_deref());
        cards.relist(Some(offset));
        editing
            .into_iter()
            .for_each(|whole_file| self.open_editor((!whole_file).then_some(0)));
    }

    pub fn new_set(&mut self, name: &str) -> Outcome<()> {
        let path = self.workspace.folder.join(format!(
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
        files::write_durably(&path, b"")?;
        let file = SpoilerFile::read(&path)?;
        self.cards = super::Cards {
            sets: [self.cards.sets.as_slice(), &[path]].concat(),
            generation: self.cards.generation + 1,
            drafts: std::mem::take(&mut self.cards.drafts),
            ..Default::default()
        };
        self.show_file(file);
        self.act_on_cards(Action::Add);
        Ok(())
    }

    /// Stores the document's unsaved text as a draft, or removes the draft if there is none.
    pub(super) fn store_draft(&self) {
        let Some(document) = &self.cards.document else {
            return;
        };
        let draft = DraftText {
            fingerprint: document.file.fingerprint,
            base: Arc::clone(&document.file.text),
            edit: (0..0, String::new()),
        };
        self.worker.saver.draft(
            document.file.path.clone(),
            document.is_unsaved().then_some(draft),
        );
    }

    pub fn discard_changes(&mut self) {
        self.cards.session = None;
        if let Some(document) = self
            .cards
            .document
            .as_mut()
            .filter(|document| document.is_unsaved())
        {
            document.change(document.saved.to_string(), 0);
            self.cards.relist(Some(0));
        }
        self.store_draft();
    }

    /// Returns whether the file now holds the text. If not, the user has been asked or told why.
    pub fn save_set(&mut self) -> bool {
        self.commit();
        let Some(document) = &mut self.cards.document else {
            return false;
        };
        if !document.is_unsaved() && document.file.path.exists() {
            self.say("There is nothing to save.");
            return true;
        }
        let (name, file) = (files::name_of(&document.file.path), &mut document.file);
        match spoiler_file::save(&file.path, &file.text, file.encoding, file.fingerprint) {
            Ok(saved) => {
                (file.fingerprint, document.saved, document.changed_on_disk) =
                    (saved, Arc::clone(&file.text), false);
                // A read that began before the save would bring the old text back.
                self.cards.generation += 1;
                self.store_draft();
                self.say(format!("Saved {name}."));
                return true;
            }
            Err(SaveFailure::CannotHold(c)) => {
                let question = format!(
                    "{name} is in {}, which cannot hold the character {c}.",
                    file.encoding.name()
                );
                self.dialog = Some(Dialog::ask(
                    question,
                    [('y', "save it as UTF-8", Answer::SaveAsUtf8)],
                ));
            }
            Err(SaveFailure::ChangedOnDisk) => {
                let question = format!(
                    "{name} has changed on disk since it was opened. The version that you do not choose is kept beside it."
                );
                self.dialog = Some(Dialog::ask(
                    question,
                    [
                        ('m', "save mine", Answer::KeepMine),
                        ('t', "take the one on disk", Answer::TakeTheirs),
                    ],
                ));
            }
            Err(SaveFailure::Other(error)) => self.complain(&error),
        }
        false
    }

    pub fn save_as_utf8(&mut self) {
        self.cards
            .document
            .iter_mut()
            .for_each(|document| document.file.encoding = Encoding::UTF8);
        self.save_set();
    }

    pub fn keep_mine(&mut self) {
        let Some(file) = self
            .cards
            .document
            .as_mut()
            .map(|document| &mut document.file)
        else {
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
                self.save_set().then(|| {
                    self.say(format!(
                        "Saved. The other version is {}.",
                        files::name_of(&beside)
                    ))
                });
            }
            Err(error) => self.complain(&error),
        }
    }

    pub fn take_theirs(&mut self) {
        let Some(file) = self.cards.document.as_ref().map(|document| &document.file) else {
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
                self.show_file(theirs);
                self.store_draft();
                self.say(format!(
                    "Your version is kept as {}.",
                    files::name_of(&beside)
                ));
            }
            Err(error) => self.complain(&error),
        }
    }

    pub fn after_external_edit(&mut self, outcome: Outcome<()>) {
        outcome.unwrap_or_else(|error| self.complain(&error));
        self.reload_set();
    }
}
