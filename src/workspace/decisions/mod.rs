//! This module stores what the user has decided about each deck, in one file for each folder of decks.
//!
//! Version 1 filed a deck under whichever folder was opened, so the files for the folders above a deck are read too. An
//! entry found there moves down at its next change. The entries of a moved or renamed folder are copied, since the
//! folder may only be on a drive that is not plugged in. Version 2 has no `lines`, and version 3 has no `cards`.

mod renamed;
mod version1;

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use itertools::Itertools;
use serde::{Deserialize, Serialize};

use super::deck_file::DeckFile;
use super::{Home, files, saved};
use crate::deck::Deck;
use crate::review::deck::Decisions;
use crate::review::deck::kinship::{CardPrints, Kinship};
use crate::review::deck::replay::{self, SeenLines};
use crate::text::{Diagnostic, Outcome, fingerprint, limits};

const VERSION: u32 = 4;

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct SavedDecisions {
    /// This identifies the bytes that the decisions were made on. A set has 0, as its rejections hold for any text.
    pub fingerprint: u64,
    #[serde(deserialize_with = "version1::any_version")]
    pub decisions: Decisions,
    /// This is true if the deck has been written with exactly these decisions.
    pub written: bool,
    /// This is true if the deck was written into its own file. Version 2 does not record it.
    pub in_place: Option<bool>,
    /// These lines let the decisions be carried over when the file changes.
    #[serde(default, skip_serializing_if = "SeenLines::is_empty")]
    pub lines: SeenLines,
    /// These cards identify the deck after its bytes or its name have changed.
    #[serde(default)]
    pub cards: Option<CardPrints>,
}

impl SavedDecisions {
    pub fn new(file: &DeckFile, decisions: Decisions) -> Self {
        let deck = file.deck.as_ref().ok().filter(|_| !decisions.is_empty());
        Self {
            fingerprint: file.fingerprint,
            lines: deck.map(|deck| replay::seen_lines(&decisions, deck)).unwrap_or_default(),
            cards: file.deck.as_ref().ok().map(CardPrints::of),
            decisions,
            written: false,
            in_place: Some(false),
        }
    }

    /// Says whether the decisions were written into the deck's own file, so that no edit is left to make.
    fn are_spent(&self) -> bool {
        self.written && self.in_place != Some(false)
    }

    fn kinship(&self, deck: &Deck) -> Kinship {
        let now = CardPrints::of(deck);
        match &self.cards {
            // Writing the decisions may itself have replaced most of the cards.
            Some(cards) if self.are_spent() && cards.shared_with(&now) > 0 => Kinship::Same,
            Some(cards) => cards.kinship(&now),
            None if replay::has_seen_cards(&self.lines, deck) => Kinship::Same,
            None => Kinship::Doubtful,
        }
    }

    /// Returns the decisions that hold for a file that may have changed. Another deck under the same name gets none.
    pub fn on(&self, file: &DeckFile) -> Decisions {
        if self.fingerprint == file.fingerprint {
            return self.decisions.clone();
        }
        let Ok(deck) = &file.deck else {
            return Decisions::default();
        };
        let replayed = || replay::replayed(&self.decisions, &self.lines, self.are_spent(), deck);
        match self.kinship(deck) {
            Kinship::Same => replayed(),
            Kinship::Doubtful => replay::in_doubt(replayed()),
            Kinship::Unrelated => Decisions::default(),
        }
    }
}

/// The key is the deck's path below the folder.
pub type FolderDecisions = BTreeMap<String, SavedDecisions>;

/// This is what one screen did to a deck's decisions. Storing only the difference keeps those of other screens.
#[derive(Clone, Debug)]
pub struct DecisionChange {
    pub before: Decisions,
    pub after: SavedDecisions,
}

/// This reads each file of decisions only once.
pub struct DecisionFiles<'a> {
    home: &'a Home,
    by_folder: BTreeMap<PathBuf, FolderDecisions>,
    /// For a deck's folder, this lists the folders that may hold its decisions, each with the path down from there. The
    /// deck's own folder is first.
    places: BTreeMap<PathBuf, Vec<(PathBuf, PathBuf)>>,
    /// This lists the folders that have decisions, once they have been looked up.
    subjects: Option<Vec<PathBuf>>,
    /// These are the folders among `subjects` that no longer exist.
    gone: Option<Vec<PathBuf>>,
    /// For a deck's folder, this lists the decisions in and near it whose decks are no longer under their old names.
    strays: BTreeMap<PathBuf, Vec<renamed::Stray>>,
    pub troubles: Vec<Diagnostic>,
}

/// Returns the key for a deck's path. Bytes that are not UTF-8 are spelt out, so that two such names stay apart.
pub fn key_of(relative: &Path) -> String {
    let spelt_out = || relative.as_os_str().as_encoded_bytes().escape_ascii().to_string();
    relative.to_str().map_or_else(spelt_out, str::to_owned)
}

impl DeckFile {
    /// A deck's key is its path below the opened folder.
    pub fn key(&self) -> String {
        key_of(&self.relative)
    }

    pub fn decisions_in(&self, saved: &FolderDecisions) -> Decisions {
        saved.get(&self.key()).map(|saved| saved.on(self)).unwrap_or_default()
    }
}

impl<'a> DecisionFiles<'a> {
    pub fn new(home: &'a Home) -> Self {
        Self {
            home,
            by_folder: BTreeMap::new(),
            places: BTreeMap::new(),
            subjects: None,
            gone: None,
            strays: BTreeMap::new(),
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

    fn subjects(&mut self) -> &[PathBuf] {
        self.subjects.get_or_insert_with(|| {
            let stored = files::entries(&self.home.0.join("decisions"));
            stored.iter().filter_map(|path| saved::subject_of(path)).collect()
        })
    }

    /// Finds where a folder was before it was moved or renamed. Such a place no longer exists, and held a file with the
    /// same name and bytes as one here.
    fn earlier_places(&mut self, folder: &Path) -> Vec<PathBuf> {
        if self.gone.is_none() {
            let subjects = self.subjects().iter();
            self.gone = Some(subjects.filter(|subject| !subject.exists()).cloned().collect());
        }
        let mut gone = self.gone.clone().unwrap_or_default();
        let has_its_own =
            files::resolved(folder).is_ok_and(|own| self.home.saved("decisions", &own).exists());
        let here = if gone.is_empty() || has_its_own { Vec::new() } else { files::entries(folder) };
        gone.retain(|old| {
            let stored = &*self.load(old);
            here.iter().any(|path| {
                stored.get(&key_of(Path::new(path.file_name().unwrap_or_default()))).is_some_and(
                    |saved| {
                        saved.fingerprint == 0
                            || files::read(path, limits::DECK)
                                .is_ok_and(|bytes| fingerprint(&bytes) == saved.fingerprint)
                    },
                )
            })
        });
        gone
    }

    /// Lists each folder whose file of decisions may have the deck, with the deck's key there.
    fn places_of(&mut self, deck: &Path) -> Vec<(PathBuf, String)> {
        let folder = files::folder_of(deck);
        if !self.places.contains_key(folder) {
            let mut places = Vec::new();
            for own in [files::resolved(folder), std::path::absolute(folder)].into_iter().flatten()
            {
                for above in own.ancestors() {
                    let place =
                        (above.to_owned(), own.strip_prefix(above).unwrap_or(&own).to_owned());
                    if places.is_empty()
                        || (!places.contains(&place) && !self.load(above).is_empty())
                    {
                        places.push(place);
                    }
                }
            }
            places.extend(self.earlier_places(folder).into_iter().map(|old| (old, PathBuf::new())));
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

    /// Files all that a moved folder had under its new place. Returns the folders whose files have changed.
    fn take_over(&mut self, folder: &Path) -> Vec<PathBuf> {
        let mut places = self.places[folder].clone().into_iter();
        let own = places.next().unwrap_or_default().0;
        let mut changed = Vec::new();
        for (old, _) in places {
            if self.gone.as_ref().is_some_and(|gone| gone.contains(&old)) {
                for (key, saved) in self.load(&old).clone() {
                    self.load(&own).entry(key).or_insert(saved);
                }
                changed.push(own.clone());
            }
        }
        changed
    }

    /// Returns the folders whose files have changed.
    fn apply(
        &mut self,
        deck: &Path,
        DecisionChange { before, after }: &DecisionChange,
    ) -> Vec<PathBuf> {
        let stored = self.of(deck).filter(|stored| stored.fingerprint == after.fingerprint);
        let (mut decisions, mut lines) = stored.map_or_else(
            || (before.clone(), SeenLines::new()),
            |stored| (stored.decisions, stored.lines),
        );
        lines.extend(after.lines.clone());
        decisions.follow(before, &after.decisions);
        let places = self.places_of(deck);
        let mut changed = self.take_over(files::folder_of(deck));
        if self.of(deck).is_none() {
            changed.extend(self.forget_stray(deck, after.fingerprint));
        }
        for (folder, key) in places.iter().filter(|(folder, _)| folder.exists()) {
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
                    in_place: after.in_place,
                    lines,
                    cards: after.cards.clone(),
                },
            );
            changed.push(folder);
        }
        changed
    }
}

impl Home {
    /// Stores changes to some decks, which are given by their paths.
    pub fn store_decisions(&self, changes: &BTreeMap<PathBuf, DecisionChange>) -> Outcome<()> {
        self.exclusively(|| {
            let mut files = DecisionFiles::new(self);
            let changed: Vec<PathBuf> = changes
                .iter()
                .flat_map(|(deck, change)| files.apply(deck, change))
                .sorted_unstable()
                .dedup()
                .collect();
            // A file that is there and could not be read must not be replaced.
            if let Some(error) = files
                .troubles
                .iter()
                .find(|trouble| trouble.severity == crate::text::Severity::Error)
            {
                return Err(error.clone());
            }
            // An entry is in its new file before it leaves its old one, which is further up.
            for folder in changed.iter().rev() {
                let path = self.saved("decisions", folder);
                let all = &files.by_folder[folder];
                // An empty file keeps the decisions of a folder that is gone from being taken over again.
                if all.is_empty() && files.gone.as_ref().is_none_or(Vec::is_empty) {
                    saved::remove(&path)?
                } else {
                    saved::store(&path, VERSION, folder, all)?
                }
            }
            Ok(())
        })
    }
}
