//! Opening and saving a set, so that no version of its text is ever lost.

use std::path::PathBuf;
use std::sync::Arc;

use super::document::Document;
use crate::text::encoding::Encoding;
use crate::text::safe::file_stem;
use crate::text::{Diagnostic, Outcome, fingerprint, limits};
use crate::tui::app::{App, Tab};
use crate::tui::dialog::{Answer, Dialog};
use crate::tui::keys::Action;
use crate::worker::{DraftText, Loaded};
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
            && cards.session.is_none();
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
    pub fn open_set(&mut self, path: PathBuf) {
        let cards = &mut self.cards;
        (cards.document, cards.session, cards.loading) = (None, None, Some(path));
        cards.offered = None;
        cards.filter.set("");
        cards.relist(None);
        self.worker.saver.finish();
        self.reload_set();
    }

    pub fn switch_set(&mut self, path: PathBuf) {
        if !self.cards.is_unsaved() {
            return self.open_set(path);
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
        self.worker
            .load_spoiler(cards.generation, &self.workspace, path);
    }

    pub fn on_spoiler(&mut self, generation: u64, loaded: Outcome<Box<Loaded>>) {
        if generation != self.cards.generation {
            return;
        }
        let (first, unsaved) = (self.cards.loading.take().is_some(), self.cards.is_unsaved());
        let Loaded { file, draft } = match loaded {
            Ok(loaded) => *loaded,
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
        let differs = |text: &str| {
            self.cards
                .document
                .as_ref()
                .is_some_and(|document| *document.file.text != text)
        };
        if let Some(draft) = draft.filter(|draft| first && differs(&draft.text)) {
            self.cards.offered = Some(draft);
            if self.tab != Tab::Cards {
                self.say("A set has unsaved text from an earlier run. Press 2 to restore it.");
            }
            self.ask_about_draft();
        }
    }

    /// Asks only on the Cards tab, so that keys meant for a deck or a dialog cannot answer.
    pub fn ask_about_draft(&mut self) {
        let is_due =
            self.cards.offered.is_some() && self.tab == Tab::Cards && self.dialog.is_none();
        if let Some(document) = self.cards.document.as_ref().filter(|_| is_due) {
            self.dialog = Some(Dialog::ask(
                format!(
                    "{} has unsaved text from an earlier run.",
                    files::name_of(&document.file.path)
                ),
                [
                    ('y', "restore it", Answer::RestoreDraft),
                    ('d', "discard it", Answer::DiscardDraft),
                ],
            ));
        }
    }

    /// The draft passes through the document, so that undo can bring it back.
    pub fn discard_draft(&mut self) {
        if let (Some(draft), Some(document)) = (self.cards.offered.take(), &mut self.cards.document)
        {
            document.change(draft.text, 0);
        }
        self.discard_changes();
        self.say("Discarded. u brings it back.");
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
            &self.workspace,
            document.file.path.clone(),
            document.is_unsaved().then_some(draft),
        );
    }

    pub fn restore_draft(&mut self) {
        self.close_editor();
        let (Some(draft), Some(document)) = (self.cards.offered.take(), &mut self.cards.document)
        else {
            return;
        };
        let first_change = document
            .file
            .text
            .bytes()
            .zip(draft.text.bytes())
            .take_while(|(old, new)| old == new)
            .count();
        // A draft of an older file must not replace the newer one unasked.
        (document.changed_on_disk, document.file.fingerprint) = (
            draft.fingerprint != document.file.fingerprint,
            draft.fingerprint,
        );
        document.change(draft.text, first_change);
        self.cards.relist(Some(first_change));
        self.tab = Tab::Cards;
        self.say("Restored. Ctrl-S saves it, and u takes it back.");
    }

    pub fn discard_changes(&mut self) {
        (self.cards.session, self.cards.offered) = (None, None);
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
