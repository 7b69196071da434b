//! What the user has decided about each deck, in a file for the folder that the deck lies in.
//!
//! Version 1 filed a deck under whichever folder was opened, so the folders above a deck are read too. An entry found
//! there moves down at its next change.

mod version1;

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use super::{Home, files, saved};
use crate::review::Decisions;
use crate::text::{Diagnostic, Outcome};

const VERSION: u32 = 2;

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct SavedDecisions {
    /// Of the deck's bytes: the decisions hold for no others.
    pub fingerprint: u64,
    #[serde(deserialize_with = "version1::any_version")]
    pub decisions: Decisions,
    /// Whether the deck has been written with just these.
    pub written: bool,
}

/// By the deck's path below a folder.
pub type FolderDecisions = BTreeMap<String, SavedDecisions>;

/// What one screen did to a deck's decisions. Only the difference is stored, so that another screen's stay.
#[derive(Clone, Debug)]
pub struct Change {
    pub before: Decisions,
    pub after: SavedDecisions,
}

/// The files of decisions, each read once.
pub struct DecisionFiles<'a> {
    home: &'a Home,
    by_folder: BTreeMap<PathBuf, FolderDecisions>,
    /// For a deck's folder, the folders that may hold its decisions, each with the way down from there. Its own is first.
    places: BTreeMap<PathBuf, Vec<(PathBuf, PathBuf)>>,
    pub troubles: Vec<Diagnostic>,
}

/// A deck's path as it is filed. Bytes that are not UTF-8 are spelt out, so that two such names stay apart.
pub fn key_of(relative: &Path) -> String {
    let spelt_out = || {
        relative
            .as_os_str()
            .as_encoded_bytes()
            .escape_ascii()
            .to_string()
    };
    relative.to_str().map_or_else(spelt_out, str::to_owned)
}

impl<'a> DecisionFiles<'a> {
    pub fn new(home: &'a Home) -> Self {
        Self {
            home,
            by_folder: BTreeMap::new(),
            places: BTreeMap::new(),
            troubles: Vec::new(),
        }
    }

    fn load(&mut self, folder: &Path) -> &mut FolderDecisions {
        self.by_folder.entry(folder.to_owned()).or_insert_with(|| {
            let loaded =
                saved::load::<FolderDecisions>(&self.home.saved("decisions", folder), VERSION);
            match loaded {
                Ok(envelope) => envelope.map(|envelope| envelope.work).unwrap_or_default(),
                Err(trouble) => {
                    self.troubles.push(trouble);
                    FolderDecisions::new()
                }
            }
        })
    }

    /// Each folder whose file may have the deck, with the deck's key there.
    fn places_of(&mut self, deck: &Path) -> Vec<(PathBuf, String)> {
        let folder = files::folder_of(deck);
        if !self.places.contains_key(folder) {
            let mut places = Vec::new();
            for own in [files::resolved(folder), std::path::absolute(folder)]
                .into_iter()
                .flatten()
            {
                for above in own.ancestors() {
                    let place = (
                        above.to_owned(),
                        own.strip_prefix(above).unwrap_or(&own).to_owned(),
                    );
                    if places.is_empty()
                        || (!places.contains(&place) && !self.load(above).is_empty())
                    {
                        places.push(place);
                    }
                }
            }
            self.places.insert(folder.to_owned(), places);
        }
        let name = deck.file_name().unwrap_or_default();
        self.places[folder]
            .iter()
            .map(|(folder, down)| (folder.clone(), key_of(&down.join(name))))
            .collect()
    }

    pub fn of(&mut self, deck: &Path) -> Option<SavedDecisions> {
        self.places_of(deck)
            .into_iter()
            .find_map(|(folder, key)| self.load(&folder).get(&key).cloned())
    }

    /// Returns the folders whose files have changed.
    fn apply(&mut self, deck: &Path, Change { before, after }: &Change) -> Vec<PathBuf> {
        let stored = self
            .of(deck)
            .filter(|stored| stored.fingerprint == after.fingerprint);
        let mut decisions = stored.map_or_else(|| before.clone(), |stored| stored.decisions);
        decisions.follow(before, &after.decisions);
        let places = self.places_of(deck);
        let mut changed = Vec::new();
        for (folder, key) in &places {
            changed.extend(self.load(folder).remove(key).map(|_| folder.clone()));
        }
        if let Some((folder, key)) = places.into_iter().next().filter(|_| !decisions.is_empty()) {
            let written = after.written && decisions == after.decisions;
            self.load(&folder).insert(
                key,
                SavedDecisions {
                    fingerprint: after.fingerprint,
                    decisions,
                    written,
                },
            );
            changed.push(folder);
        }
        changed
    }
}

impl Home {
    /// Stores changes to some decks, which are given by their paths.
    pub fn store_decisions(&self, changes: &BTreeMap<PathBuf, Change>) -> Outcome<()> {
        self.exclusively(|| {
            let mut files = DecisionFiles::new(self);
            let changed: BTreeSet<PathBuf> = changes
                .iter()
                .flat_map(|(deck, change)| files.apply(deck, change))
                .collect();
            // A file that is there and could not be read must not be replaced.
            if let Some(error) = files
                .troubles
                .iter()
                .find(|trouble| trouble.severity == crate::text::Severity::Error)
            {
                return Err(error.clone());
            }
            // The deepest first, so that an entry is in its new file before it leaves its old one.
            for folder in changed.iter().rev() {
                let (path, all) = (self.saved("decisions", folder), &files.by_folder[folder]);
                if all.is_empty() {
                    saved::remove(&path)?
                } else {
                    saved::store(&path, VERSION, folder, all)?
                }
            }
            Ok(())
        })
    }
}
