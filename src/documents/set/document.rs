//! A document is a spoiler's text with its unsaved changes and their history.

use std::sync::Arc;

use crate::review::proposals::history::{History, Travel};
use crate::spoiler::Spoiler;
use crate::workspace::spoiler_file::SpoilerFile;

/// The history may hold this much text; the oldest steps go first.
const HISTORY_BYTES: usize = 128 << 20;

/// A step holds a whole text, and the offset of the record that was selected in it.
type TextStep = (Arc<String>, usize);

pub struct Document {
    /// Its text and cards are the edited ones; its fingerprint is still that of the file on disk.
    pub file: SpoilerFile,
    pub saved: Arc<String>,
    pub changed_on_disk: bool,
    /// This is true while the text comes from a draft of an older file, so that `saved` is not what it was made from.
    pub is_of_an_older_file: bool,
    history: History<TextStep>,
}

impl Document {
    pub fn new(file: SpoilerFile) -> Self {
        Self {
            saved: Arc::clone(&file.text),
            file,
            changed_on_disk: false,
            is_of_an_older_file: false,
            history: History::default(),
        }
    }

    pub fn is_unsaved(&self) -> bool {
        !Arc::ptr_eq(&self.saved, &self.file.text)
    }

    fn set_text(&mut self, text: Arc<String>) -> Arc<String> {
        self.file.spoiler = Arc::new(Spoiler::parse(&text, &self.file.simplify));
        std::mem::replace(
            &mut self.file.text,
            if text == self.saved { Arc::clone(&self.saved) } else { text },
        )
    }

    /// Replaces the text in one step that can be undone. `offset` is where the selection was.
    pub fn change(&mut self, text: String, offset: usize) {
        let old = self.set_text(Arc::new(text));
        let kept = (HISTORY_BYTES / old.len().max(1)).clamp(1, 200);
        self.history.record((old, offset));
        self.history.keep(kept);
    }

    pub fn can_travel(&self, travel: Travel) -> bool {
        self.history.has(travel)
    }

    /// Undoes or redoes a step, and returns the offset to select.
    pub fn step(&mut self, travel: Travel) -> Option<usize> {
        let (text, offset) = self.history.take(travel)?;
        let old = self.set_text(text);
        self.history.taken(travel, (old, offset));
        Some(offset)
    }
}
