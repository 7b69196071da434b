//! This module offers and restores drafts, which are the unsaved texts that earlier runs left behind.

use std::path::{Path, PathBuf};

use super::OpenSet;
use crate::worker::Request;
use crate::workspace::drafts::LeftDraft;

/// A draft is named by the file that it is stored in.
#[derive(Default)]
pub struct Drafts {
    /// This is None until the drafts have been listed.
    listed: Option<Vec<LeftDraft>>,
    offered: Vec<PathBuf>,
    /// This holds the draft that the user chose, while its set is being opened.
    pub chosen: Option<PathBuf>,
}

pub enum Offer {
    Own(PathBuf),
    All,
}

/// Says whether a draft's set is in this folder, or no longer exists.
fn is_local(left: &LeftDraft, folder: &Path) -> bool {
    left.set.starts_with(folder) || !left.set.exists()
}

impl Drafts {
    pub fn all(&self) -> &[LeftDraft] {
        self.listed.as_deref().unwrap_or_default()
    }

    pub fn find(&self, stored_at: &Path) -> Option<&LeftDraft> {
        self.all().iter().find(|left| left.stored_at == stored_at)
    }

    /// Returns whether this is the first listing.
    pub fn on_listed(&mut self, left: Vec<LeftDraft>) -> bool {
        self.listed.replace(left).is_none()
    }

    pub fn mark_all_offered(&mut self) {
        self.offered.extend(self.listed.iter().flatten().map(|left| left.stored_at.clone()));
    }
}

impl OpenSet {
    pub fn has_work(&self, folder: &Path) -> bool {
        !self.others().is_empty() || self.drafts.all().iter().any(|left| is_local(left, folder))
    }

    /// Returns the next offer of drafts that the user has not been asked about.
    pub fn next_offer(&mut self, folder: &Path) -> Option<Offer> {
        let drafts = &self.drafts;
        let mut new = drafts.all().iter().filter(|left| !drafts.offered.contains(&left.stored_at));
        let own = self.file().and_then(|file| {
            let chosen = drafts.chosen.as_ref().and_then(|chosen| drafts.find(chosen));
            chosen.or_else(|| {
                new.clone()
                    .find(|left| !self.is_unsaved() && left.is_of(&file.path, file.fingerprint))
            })
        });
        match own.map(|left| left.stored_at.clone()) {
            _ if self.loading.is_some() => None,
            Some(stored_at) => {
                self.drafts.chosen = None;
                self.drafts.offered.push(stored_at.clone());
                Some(Offer::Own(stored_at))
            }
            None => (self.found.is_some()
                && drafts.offered.is_empty()
                && new.any(|left| is_local(left, folder)))
            .then_some(Offer::All),
        }
    }

    fn take_draft(&mut self, stored_at: &Path) -> Option<LeftDraft> {
        let all = self.drafts.listed.as_mut().filter(|_| self.document.is_some())?;
        all.iter().position(|left| left.stored_at == stored_at).map(|at| all.remove(at))
    }

    /// Restores a draft, and returns the offset of its first change.
    pub fn restore_draft(&mut self, stored_at: &Path) -> Option<usize> {
        let draft = self.take_draft(stored_at)?.draft;
        let document = self.document.as_mut()?;
        let first_change = document
            .file
            .text
            .bytes()
            .zip(draft.text.bytes())
            .take_while(|(old, new)| old == new)
            .count();
        // A draft of an older file must not replace the newer one unasked.
        document.changed_on_disk =
            draft.fingerprint != document.file.fingerprint && document.file.path.exists();
        document.is_of_an_older_file = document.changed_on_disk;
        document.file.fingerprint = draft.fingerprint;
        self.change(draft.text, first_change);
        self.requests.push(Request::SupersedeDraft(stored_at.to_owned()));
        Some(first_change)
    }

    /// The draft passes through the document, so that undo can bring it back.
    pub fn discard_draft(&mut self, stored_at: &Path) {
        if let (Some(left), Some(document)) = (self.take_draft(stored_at), &mut self.document) {
            let current = document.file.text.to_string();
            document.change(left.draft.text, 0);
            document.change(current, 0);
            self.requests.push(Request::SupersedeDraft(stored_at.to_owned()));
        }
    }
}
