//! This module writes corrected copies of decks to the output folder.

use std::path::{Path, PathBuf};

use super::deck_file::DeckFile;
use super::ledger::{COPIES_FILE, Ledger, MadeBy, Origin};
use super::{Workspace, files};
use crate::catalog::Catalog;
use crate::text::{Diagnostic, Outcome, Severity};

/// Threads can share one output folder.
pub struct Output {
    folder: PathBuf,
    /// A deck is in one of these at most.
    subfolders: Vec<&'static str>,
    is_flat: bool,
    ledger: Ledger,
}

impl Output {
    pub fn open(
        workspace: &Workspace,
        catalog: &Catalog,
        subfolders: Vec<&'static str>,
    ) -> Outcome<Self> {
        let folder = workspace.deck_output();
        let holds = |source: &PathBuf| {
            files::resolved(&folder).is_ok_and(|out| {
                files::resolved(source).is_ok_and(|source| source.starts_with(out))
            })
        };
        if let Some(source) = workspace.paths.iter().find(|source| holds(source)) {
            let error = Diagnostic::error(format!(
                "the output folder is or contains the source, {}",
                source.display()
            ));
            return Err(error
                .in_file(&folder)
                .with_hint("sources are never changed; choose another folder with --out"));
        }
        if let Some(deck) = workspace.users_deck_in(&folder, catalog) {
            let error = Diagnostic::error(format!(
                "the output folder holds decks of your own, such as {}",
                files::name_of(&deck)
            ));
            return Err(error.in_file(&folder).with_hint("choose an empty folder with --out"));
        }
        let ledger = Ledger::open(&folder)?;
        if !folder.join(COPIES_FILE).exists() {
            files::write(&folder.join(COPIES_FILE), b"cardwright output, version 1\n")?;
        }
        Ok(Self { ledger, folder, subfolders, is_flat: workspace.settings.flat.unwrap_or(false) })
    }

    pub fn folder(&self) -> &Path {
        &self.folder
    }

    /// Writes a deck's copy, and removes those that earlier runs put in other subfolders.
    pub fn store(&self, file: &DeckFile, subfolder: &str, bytes: &[u8]) -> Outcome<()> {
        let own = if self.is_flat { "" } else { subfolder };
        let origin = Origin::new(&file.path, MadeBy::Fix);
        self.ledger.write(Path::new(own).join(&file.relative), bytes, origin)?;
        for other in self.subfolders.iter().chain(&[""]).filter(|other| **other != own) {
            self.ledger.remove(&Path::new(other).join(&file.relative), origin);
        }
        Ok(())
    }

    /// Reports the user's files that were in the way. Such a copy may pass for a corrected deck, so each is a warning.
    pub fn take_notes(&self) -> Vec<Diagnostic> {
        let warning = |note: Diagnostic| Diagnostic {
            severity: note.severity.max(Severity::Warning),
            ..note
        };
        self.ledger.take_notes().into_iter().map(warning).collect()
    }

    /// Writes the log, and returns where that is.
    pub fn finish(self, log: &str) -> Outcome<PathBuf> {
        let path = files::unused(&self.folder.join(format!("{}.log", files::time_stamp())), "");
        files::write(&path, log.as_bytes()).map(|()| path)
    }
}
