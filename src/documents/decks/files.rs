//! This module starts and renames the files of decks, and makes the jobs that write them.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::{OpenDecks, Reread};
use crate::card::Numbering;
use crate::deck::Format;
use crate::jobs::Job;
use crate::jobs::convert::Convert;
use crate::review::deck::naming::name_for;
use crate::review::deck::{Assumed, Decisions};
use crate::text::safe::file_stem;
use crate::text::{Diagnostic, Outcome};
use crate::worker::Request;
use crate::workspace::decisions::{DecisionChange, FolderDecisions, SavedDecisions, key_of};
use crate::workspace::{Workspace, files};

/// Windows refuses these characters in a file name.
const REFUSED: [char; 9] = ['/', '\\', ':', '*', '?', '"', '<', '>', '|'];

fn renamed(path: &Path, stem: &str) -> PathBuf {
    path.with_file_name(stem).with_added_extension(path.extension().unwrap_or_default())
}

impl OpenDecks {
    /// Says whether the catalog in use is that of a Manalink game.
    pub fn has_a_game(&self) -> bool {
        self.rules.catalog.has_ids(Numbering::Manalink)
    }

    /// A new deck has the game's format if there is a game, and is plain text otherwise.
    pub fn new_format(&self) -> Format {
        if self.has_a_game() { Format::Manalink } else { Format::Text }
    }

    /// Writes a new deck under a free name. `bytes` is given that name, without its suffix.
    fn create(
        &self,
        folder: &Path,
        name: &str,
        format: Format,
        bytes: impl FnOnce(&str) -> Outcome<Vec<u8>>,
    ) -> Outcome<PathBuf> {
        let stem = file_stem(name).replace('_', " ");
        let path = files::unused(&folder.join(format!("{stem}.{}", format.dialect().suffix)), "");
        files::write_durably(&path, &bytes(&files::stem_of(&path))?)?;
        Ok(path)
    }

    /// Writes a new deck that has its first card, or its commanders.
    pub fn start(
        &self,
        workspace: &Workspace,
        name: &str,
        cards: &[&str],
        leads: bool,
    ) -> Outcome<PathBuf> {
        let catalog = &self.rules.catalog;
        let mut list = if leads { "Commander\n" } else { "" }.to_owned();
        for name in cards {
            let card = catalog
                .find(name)
                .ok_or_else(|| Diagnostic::error(format!("the catalog no longer has {name}")))?;
            list += &format!("1 {}\n", name_for(&catalog[card], Format::Text));
        }
        let format = self.new_format();
        self.create(&workspace.folder, name, format, |stem| match format {
            Format::Text => Ok(list.into_bytes()),
            _ => self.converter(format, workspace).of_list(&list, stem, workspace),
        })
    }

    /// Keeps a pasted list as a file of the folder, so that it can be reviewed like any other.
    pub fn keep_pasted(&self, folder: &Path, name: &str, text: &str) -> Outcome<PathBuf> {
        let name = if name.is_empty() { "Pasted" } else { name };
        self.create(folder, name, Format::Text, |_| Ok(text.into()))
    }

    pub fn converter(&self, to: Format, workspace: &Workspace) -> Convert {
        Convert::new(to, &self.rules, Assumed::AS_IT_PLAYS, workspace)
    }

    /// Renames a deck's file and keeps the decisions on it. Returns its new key and path.
    pub fn rename(&mut self, at: usize, name: &str) -> Outcome<(String, PathBuf)> {
        if name.is_empty() || name.starts_with('.') || name.contains(REFUSED) {
            return Err(Diagnostic::error(
                "a name cannot be empty, start with a dot, or hold any of / \\ : * ? \" < > |",
            ));
        }
        let deck = &self.items[at].deck;
        let key = key_of(&renamed(&deck.file.relative, name));
        let path = renamed(&deck.file.path, name);
        let saved = SavedDecisions::new(&deck.file, self.decisions_on(deck).clone());
        files::rename(&deck.file.path, &path)?;
        let change = DecisionChange { before: Decisions::default(), after: saved.clone() };
        self.requests.push(Request::StoreDecisions(BTreeMap::from([(path.clone(), change)])));
        self.decisions.remove(&deck.key);
        self.decisions.insert(key.clone(), saved);
        // The steps of the history name the deck by its old key.
        self.history = Default::default();
        self.rescan(Reread::Decks);
        Ok((key, path))
    }

    /// Returns the job that writes copies of all decks, and the decisions that the copies will hold.
    pub fn write_copies(&mut self) -> (Job, FolderDecisions) {
        self.give_up_converting();
        let job = Job::Fix {
            decks: self.iter().map(|deck| self.decided(deck)).collect(),
            rules: Arc::clone(&self.rules),
            notes: self.notes.clone(),
        };
        (job, self.decisions.clone())
    }

    /// Returns the job that writes decks into their own files, and the decisions that the files will hold. It covers
    /// the deck at `only`, or all decks if that is None.
    pub fn write_in_place(&mut self, only: Option<usize>) -> (Job, FolderDecisions) {
        self.give_up_converting();
        let decks = || self.iter().filter(|deck| only.is_none_or(|at| self[at].key == deck.key));
        let job = Job::InPlace {
            decks: decks().map(|deck| self.decided(deck)).collect(),
            rules: Arc::clone(&self.rules),
            notes: self.notes.clone(),
        };
        let written = decks()
            .filter_map(|deck| Some((deck.key.clone(), self.decisions.get(&deck.key)?.clone())))
            .collect();
        let replaced: Vec<String> = decks()
            .filter(|deck| self.has_accepted_fixes(deck))
            .map(|deck| deck.key.clone())
            .collect();
        // An earlier save may still be running.
        self.replacing.extend(replaced);
        (job, written)
    }
}
