//! Writes decks over their own files, keeping the originals in a dated folder, and puts those back.

use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use super::deck_file::DeckFile;
use super::{OUTPUT_FOLDER, files};
use crate::text::{Diagnostic, Outcome, fingerprint, limits};

const PREFIX: &str = "originals-";
/// A run can be undone for as long as its folder has this file.
const RECORD: &str = ".cardwright-replaced";
const VERSION: u32 = 1;

#[derive(Serialize, Deserialize)]
struct Record {
    version: u32,
    /// Orders the runs, which a clock that is set back would not.
    number: usize,
    decks: Vec<Replaced>,
}

#[derive(Serialize, Deserialize)]
struct Replaced {
    /// From the opened folder where it lies below that, so that the folder can be moved.
    deck: PathBuf,
    /// From the dated folder.
    original: PathBuf,
    /// The fingerprint of what was written.
    written: u64,
}

/// One run's dated folder.
pub struct Originals {
    opened: PathBuf,
    pub folder: PathBuf,
    record: Record,
}

impl Originals {
    /// Keeps the decks as they are, with a record of what is to replace each. Nothing is replaced yet.
    pub fn keep(opened: &Path, decks: &[(&DeckFile, &[u8])]) -> Outcome<Self> {
        let number: usize = Self::latest(opened)?.map_or(0, |latest| latest.record.number + 1);
        let folder: PathBuf = files::unused(
            &opened
                .join(OUTPUT_FOLDER)
                .join(format!("{PREFIX}{}", files::time_stamp())),
            "",
        );
        let mut record: Record = Record {
            version: VERSION,
            number,
            decks: Vec::new(),
        };
        for (file, bytes) in decks {
            let original: Vec<u8> = file.deck.as_ref().map_err(Clone::clone)?.source_bytes();
            let on_disk: Option<Vec<u8>> = files::read(&file.path, limits::DECK)
                .ok()
                .filter(|bytes| fingerprint(bytes) == file.fingerprint);
            files::keep_original(
                &folder.join(&file.relative),
                &on_disk.unwrap_or(original),
                &file.path,
            )?;
            let whole: PathBuf =
                std::path::absolute(&file.path).unwrap_or_else(|_| file.path.clone());
            let deck: PathBuf = file.path.strip_prefix(opened).map_or(whole, Path::to_owned);
            record.decks.push(Replaced {
                deck,
                original: file.relative.clone(),
                written: fingerprint(bytes),
            });
        }
        let text: Vec<u8> = serde_json::to_vec(&record).map_err(|error| {
            Diagnostic::error(format!(
                "nothing was replaced, since it could not be recorded: {error}"
            ))
        })?;
        files::write_durably(&folder.join(RECORD), &text)?;
        Ok(Self {
            opened: opened.to_owned(),
            folder,
            record,
        })
    }

    /// The last run that has not been undone.
    pub fn latest(opened: &Path) -> Outcome<Option<Self>> {
        let mut runs: Vec<Self> = Vec::new();
        for folder in files::entries(&opened.join(OUTPUT_FOLDER)) {
            let path: PathBuf = folder.join(RECORD);
            if !files::name_of(&folder).starts_with(PREFIX) || !path.exists() {
                continue;
            }
            let record: Option<Record> =
                serde_json::from_slice(&files::read(&path, limits::SAVED_STATE)?)
                    .ok()
                    .filter(|record: &Record| record.version <= VERSION);
            let unreadable = || {
                Diagnostic::error("it is damaged, or from a newer Cardwright")
                    .in_file(&path)
                    .with_hint("remove it; the originals beside it can be copied back by hand")
            };
            runs.push(Self {
                opened: opened.to_owned(),
                record: record.ok_or_else(unreadable)?,
                folder,
            });
        }
        Ok(runs.into_iter().max_by_key(|run| run.record.number))
    }

    /// Returns how many decks are as they were, and why any other is not. Only a run with no such deck is done with.
    pub fn restore(self) -> Outcome<(usize, Vec<Diagnostic>)> {
        let mut problems: Vec<Diagnostic> = Vec::new();
        for replaced in &self.record.decks {
            problems.extend(self.restore_one(replaced).err());
        }
        // An edited deck is a warning, and stays edited. An error may pass, so the run can be undone again.
        if problems
            .iter()
            .all(|problem| problem.severity < crate::text::Severity::Error)
        {
            let path: PathBuf = self.folder.join(RECORD);
            std::fs::remove_file(&path).map_err(|error| Diagnostic::io("remove", &path, &error))?;
        }
        Ok((self.record.decks.len() - problems.len(), problems))
    }

    fn restore_one(&self, replaced: &Replaced) -> Outcome<()> {
        let (path, kept): (PathBuf, PathBuf) = (
            self.opened.join(&replaced.deck),
            self.folder.join(&replaced.original),
        );
        let original: Vec<u8> = files::read(&kept, limits::DECK)?;
        match files::read(&path, limits::DECK) {
            Ok(now) if now == original => Ok(()),
            Ok(now) if fingerprint(&now) == replaced.written => {
                files::write_durably(&path, &original)
            }
            _ => Err(
                Diagnostic::warning("it has been edited or moved since, so it is left alone")
                    .in_file(&path)
                    .with_hint(format!("its original is {}", kept.display())),
            ),
        }
    }
}
