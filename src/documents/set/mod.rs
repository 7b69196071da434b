//! This module holds the open set with its text and history, and knows the other sets and drafts around it.

mod document;
mod drafts;
mod merging;
pub mod order;
mod proofing;
pub mod review;
mod saving;

use std::ops::Range;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use crate::review::proposals::history::Travel;
use crate::spoiler::Spoiler;
use crate::text::{Diagnostic, Outcome};
use crate::worker::{DraftText, Request};
use crate::workspace::pictures::Folders;
use crate::workspace::spoiler_file::SpoilerFile;

pub use self::document::Document;
pub use self::drafts::{Drafts, Offer};
pub use self::proofing::Proofing;

#[derive(Default)]
pub struct OpenSet {
    pub document: Option<Document>,
    /// This counts how often the document has been replaced or closed, which makes every place in it invalid.
    pub edition: u64,
    /// These are the pictures around the set, as they were at the last change on disk.
    pub pictures: Option<Folders>,
    /// This lists the spoilers of the workspace, once a scan has looked for them.
    pub found: Option<Vec<PathBuf>>,
    /// An import is making this set, which is opened once it is there.
    pub awaited: Option<PathBuf>,
    pub loading: Option<PathBuf>,
    /// This numbers the latest request to read the set. The answer to any other is stale.
    generation: u64,
    pub drafts: Drafts,
    pub proofing: Proofing,
    pub(super) requests: Vec<Request>,
}

impl OpenSet {
    /// Returns the set with its changes, whether they are saved or not.
    pub fn file(&self) -> Option<&SpoilerFile> {
        self.document.as_ref().map(|document| &document.file)
    }

    pub fn spoiler(&self) -> Option<&Spoiler> {
        self.file().map(|file| &*file.spoiler)
    }

    pub fn path(&self) -> Option<&Path> {
        self.file().map(|file| file.path.as_path())
    }

    pub fn others(&self) -> &[PathBuf] {
        self.found.as_deref().unwrap_or_default()
    }

    pub fn is_unsaved(&self) -> bool {
        self.document.as_ref().is_some_and(Document::is_unsaved)
    }

    pub fn look_for_pictures(&mut self, art: Option<&Path>) {
        self.pictures = self.path().map(|path| Folders::new(path, art));
    }

    /// Replaces the text in one step that can be undone. `offset` is where an undo leads back to.
    pub fn change(&mut self, text: String, offset: usize) {
        if let Some(document) = &mut self.document {
            document.change(text, offset);
        }
        self.store_draft(0..0, String::new());
    }

    /// Adds the lines to a new text that let each card which it renames keep its art.
    pub fn keeping_art(&self, text: String) -> String {
        match self.file().zip(self.pictures.as_ref()) {
            Some((file, pictures)) => file.keeping_art(text, pictures),
            None => text,
        }
    }

    /// Undoes or redoes a step, and returns the offset of the record that the step was about.
    pub fn travel(&mut self, travel: Travel) -> Outcome<usize> {
        let offset = self.document.as_mut().and_then(|document| document.step(travel));
        self.store_draft(0..0, String::new());
        offset.ok_or_else(|| Diagnostic::note(format!("Nothing to {}.", travel.word())))
    }

    pub fn discard_changes(&mut self) {
        match self.document.as_ref().filter(|document| document.is_unsaved()) {
            Some(document) => self.change(document.saved.to_string(), 0),
            None => self.store_draft(0..0, String::new()),
        }
    }

    /// Stores the text as a draft, with `typed` in place of `stretch`. A text that equals the saved one gets no draft.
    pub fn store_draft(&mut self, stretch: Range<usize>, typed: String) {
        let Some(Document { file, .. }) = &self.document else {
            return;
        };
        let is_unsaved = self.is_unsaved() || typed != file.text[stretch.clone()];
        let draft = DraftText {
            fingerprint: file.fingerprint,
            base: Arc::clone(&file.text),
            edit: (stretch, typed),
        };
        self.requests.push(Request::StoreDraft(file.path.clone(), is_unsaved.then_some(draft)));
    }
}
