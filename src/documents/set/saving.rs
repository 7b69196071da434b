//! This module opens and saves a set in such a way that no version of its text is ever lost.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::{Document, OpenSet};
use crate::spoiler::set::header::SetHeader;
use crate::spoiler::set::{Preamble, write};
use crate::text::encoding::Encoding;
use crate::text::safe::file_stem;
use crate::text::{Diagnostic, Outcome};
use crate::worker::Request;
use crate::workspace::changes::Changes;
use crate::workspace::spoiler_file::{self, SaveFailure, SpoilerFile};
use crate::workspace::{files, proofreading};

impl OpenSet {
    /// Reads again whatever the changed files affect.
    pub fn on_changed(&mut self, changes: &Changes<'_>, art: Option<&Path>) {
        if changes.names(proofreading::FILE_NAME) {
            self.proofing.outdate();
        }
        if changes.may_hold_pictures() {
            self.look_for_pictures(art);
        }
        if self.path().is_some_and(|own| {
            changes.has_a_folder()
                || changes.names("Simplify.txt")
                || changes.any(|path| path == own)
        }) {
            self.reload();
        }
    }

    /// Takes in the sets that a scan found, and returns the one to open. That is the awaited set if it is there.
    /// Otherwise it is any set, provided that none is open, or that the open one's file is gone and `may_go` is true.
    pub fn on_found(&mut self, sets: Vec<PathBuf>, may_go: bool) -> Option<PathBuf> {
        let new = sets.iter().find(|path| !self.others().contains(path)).or(sets.first()).cloned();
        let awaited = self.awaited.take_if(|path| sets.contains(path));
        self.found = Some(sets);
        let is_free = match self.path() {
            Some(path) => {
                may_go && !path.exists() && !self.is_unsaved() && self.drafts.chosen.is_none()
            }
            None => self.loading.is_none(),
        };
        awaited.or(new.filter(|_| is_free))
    }

    /// Opens a set in place of the open one, whose unsaved text stays as a draft. `draft` is a draft of the new set
    /// that the user is to be offered.
    pub fn open(&mut self, path: PathBuf, draft: Option<PathBuf>) {
        let left = self.document.take().map(|document| document.file.path);
        self.requests.push(Request::ListDrafts(left));
        self.drafts.chosen = draft;
        self.edition += 1;
        self.loading = Some(path.clone());
        if path.exists() {
            self.reload();
        } else {
            self.show(SpoilerFile::absent(&path));
        }
    }

    pub fn reload(&mut self) {
        if let Some(path) = self.loading.as_deref().or(self.path()).map(Path::to_owned) {
            self.generation += 1;
            self.requests.push(Request::LoadSpoiler(self.generation, path));
        }
    }

    /// Takes in a set that has been read. `is_unsaved` also counts an edit that the user has not finished.
    pub fn on_loaded(
        &mut self,
        generation: u64,
        loaded: Outcome<SpoilerFile>,
        is_unsaved: bool,
    ) -> Outcome<()> {
        if generation != self.generation {
            return Ok(());
        }
        self.loading = None;
        let file = loaded?;
        match &mut self.document {
            Some(document)
                if document.file.fingerprint == file.fingerprint
                    && (is_unsaved || document.file.simplify == file.simplify) =>
            {
                document.changed_on_disk = false;
            }
            // Asking now would take the keys that are being typed, so the question waits for the save.
            Some(document) if is_unsaved => {
                document.changed_on_disk = true;
                return Err(Diagnostic::warning(
                    "The file has changed on disk. Saving will merge those changes with yours.",
                ));
            }
            _ => self.show(file),
        }
        Ok(())
    }

    pub(super) fn show(&mut self, file: SpoilerFile) {
        self.document = Some(Document::new(file));
        self.loading = None;
        self.generation += 1;
        self.edition += 1;
    }

    pub fn create(&mut self, folder: &Path, name: &str) -> Outcome<()> {
        let (title, stem) = match name.trim_end_matches(".txt") {
            "" => ("New Set", "new_set".to_owned()),
            title => (title, file_stem(title)),
        };
        let path = folder.join(format!("{stem}.txt"));
        if path.exists() {
            return Err(Diagnostic::error("there is a file of that name already").in_file(&path));
        }
        let code: String = title.chars().filter(|c| c.is_alphanumeric()).take(3).collect();
        let header = SetHeader {
            code: Some(code.to_uppercase()),
            name: Some(title.to_owned()),
            ..SetHeader::default()
        };
        files::write_durably(&path, write::set(&Preamble::new(header, Vec::new()), []).as_bytes())?;
        self.show(SpoilerFile::read(&path)?);
        self.found.get_or_insert_default().push(path);
        Ok(())
    }

    /// Returns whether there was anything to save.
    pub fn save(&mut self) -> Result<bool, SaveFailure> {
        let Some(document) = self
            .document
            .as_mut()
            .filter(|document| document.is_unsaved() || !document.file.path.exists())
        else {
            return Ok(false);
        };
        let file = &mut document.file;
        file.fingerprint =
            spoiler_file::save(&file.path, &file.text, file.encoding, file.fingerprint)?;
        document.saved = Arc::clone(&file.text);
        document.changed_on_disk = false;
        document.is_of_an_older_file = false;
        // A read that began before the save would bring the old text back.
        self.generation += 1;
        self.store_draft(0..0, String::new());
        Ok(true)
    }

    pub fn switch_to_utf8(&mut self) {
        if let Some(document) = &mut self.document {
            document.file.encoding = Encoding::UTF8;
        }
    }
}
