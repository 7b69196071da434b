//! This module finds the decisions on a deck that has been renamed, or moved to a folder next to its own.

use std::path::{Path, PathBuf};

use super::{DecisionFiles, SavedDecisions};
use crate::review::deck::kinship::Kinship;
use crate::review::deck::replay;
use crate::workspace::deck_file::DeckFile;
use crate::workspace::files;

/// A stray holds decisions whose deck no longer has the name that they are filed under.
#[derive(Clone)]
pub struct Stray {
    folder: PathBuf,
    key: String,
    saved: SavedDecisions,
}

/// Says whether two folders are the same, or one lies directly in the other, or both have the same parent.
fn are_near(first: &Path, second: &Path) -> bool {
    first.parent() == second.parent()
        || first.parent() == Some(second)
        || second.parent() == Some(first)
}

/// Says whether a file is gone, or holds a deck that has nothing to do with the decisions.
fn has_left(path: &Path, saved: &SavedDecisions) -> bool {
    if !path.exists() {
        return true;
    }
    let is_unchanged = files::read(path, crate::text::limits::DECK)
        .is_ok_and(|bytes| crate::text::fingerprint(&bytes) == saved.fingerprint);
    let read = || DeckFile::read(path, path, &Default::default(), &Default::default());
    !is_unchanged && read().deck.is_ok_and(|deck| saved.kinship(&deck) == Kinship::Unrelated)
}

impl DecisionFiles<'_> {
    fn strays_near(&mut self, deck: &Path) -> &[Stray] {
        let own = files::folder_of(deck);
        if !self.strays.contains_key(own) {
            let whole = files::resolved(own).unwrap_or_default();
            let mut folders = self.subjects().to_vec();
            folders.retain(|folder| are_near(folder, &whole) && folder.exists());
            let mut strays = Vec::new();
            for folder in folders {
                for (key, saved) in &*self.load(&folder) {
                    // A key with a backslash may spell out a name that is not UTF-8, and so names no file.
                    if saved.fingerprint != 0
                        && !key.contains('\\')
                        && has_left(&folder.join(key), saved)
                    {
                        strays.push(Stray {
                            folder: folder.clone(),
                            key: key.clone(),
                            saved: saved.clone(),
                        });
                    }
                }
            }
            self.strays.insert(own.to_owned(), strays);
        }
        &self.strays[own]
    }

    /// Finds the decisions on a deck, under its own name or an earlier one.
    ///
    /// If the contents have changed as well as the name, the deck may be only a variant of one that was deleted. The
    /// user is then asked about the edits again.
    pub fn of_deck(&mut self, file: &DeckFile) -> Option<SavedDecisions> {
        if let Some(own) = self.of(&file.path) {
            return Some(own);
        }
        let deck = file.deck.as_ref().ok()?;
        let mut strays = self.strays_near(&file.path).iter().map(|stray| &stray.saved);
        if let Some(same) = strays.clone().find(|saved| saved.fingerprint == file.fingerprint) {
            return Some(same.clone());
        }
        let cards = std::cell::LazyCell::new(|| crate::review::deck::kinship::CardPrints::of(deck));
        let is_alike = |saved: &&SavedDecisions| {
            !saved.decisions.choices.is_empty()
                && saved.cards.as_ref().is_some_and(|own| {
                    own.shared_with(&cards) > 0 && own.kinship(&cards) == Kinship::Same
                })
        };
        let alike = strays.find(is_alike)?;
        Some(SavedDecisions::new(file, replay::in_doubt(alike.on(file))))
    }

    /// Removes the entry that a renamed deck has taken over, and returns the folder that it was filed for.
    pub(super) fn forget_stray(&mut self, deck: &Path, fingerprint: u64) -> Option<PathBuf> {
        let mut strays = self.strays_near(deck).iter();
        let Stray { folder, key, .. } =
            strays.find(|stray| stray.saved.fingerprint == fingerprint)?.clone();
        self.load(&folder).remove(&key).map(|_| folder)
    }
}
