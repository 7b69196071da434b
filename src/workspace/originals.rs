//! Keeps the originals of the decks and sets that a run changes, in a dated folder, and puts them back.

use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};
use walkdir::WalkDir;

use super::scan::is_scratch;
use super::{OUTPUT_FOLDER, files};
use crate::text::{Diagnostic, Outcome, Severity, fingerprint, limits};

const PREFIX: &str = "originals-";
/// A run can be undone for as long as its folder has this file.
const RECORD: &str = ".cardwright-replaced";
const VERSION: u32 = 1;

/// New bytes for a file of the user's.
pub struct Rewrite {
    pub path: PathBuf,
    /// Its original's place in the dated folder.
    pub relative: PathBuf,
    /// The fingerprint of the bytes that the new ones were made from.
    pub seen: u64,
    pub bytes: Vec<u8>,
}

#[derive(Serialize, Deserialize)]
struct Record {
    version: u32,
    /// Orders a folder's runs, which a clock that is set back would not.
    number: usize,
    /// Orders the runs of different folders, in nanoseconds from 1970.
    #[serde(default)]
    time: i128,
    /// Whether it has been undone, except for files that were edited since.
    #[serde(default)]
    undone: bool,
    /// Those that are not put back yet, sets too.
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

impl Rewrite {
    /// The file's bytes, if they are still those that were seen.
    fn original(&self) -> Outcome<Vec<u8>> {
        let bytes = files::read(&self.path, limits::SPOILER)?;
        if fingerprint(&bytes) == self.seen {
            return Ok(bytes);
        }
        let changed = Diagnostic::error("it changed on disk after it was read, and is not written");
        Err(changed.in_file(&self.path).with_hint("try again"))
    }
}

impl Originals {
    /// Keeps the files as they are, with a record of what is to replace each. Nothing is replaced yet.
    pub fn keep(opened: &Path, rewrites: &[&Rewrite]) -> Outcome<Self> {
        let numbers = Self::runs(opened)?
            .into_iter()
            .map(|run| run.record.number + 1);
        let dated = opened
            .join(OUTPUT_FOLDER)
            .join(format!("{PREFIX}{}", files::time_stamp()));
        let mut run = Self {
            opened: opened.to_owned(),
            folder: files::unused(&dated, ""),
            record: Record {
                version: VERSION,
                number: numbers.max().unwrap_or(0),
                time: jiff::Timestamp::now().as_nanosecond(),
                undone: false,
                decks: Vec::new(),
            },
        };
        for rewrite in rewrites {
            // One that has changed is not replaced either.
            let Ok(bytes) = rewrite.original() else {
                continue;
            };
            let kept = files::unused(&run.folder.join(&rewrite.relative), "");
            files::keep_original(&kept, &bytes, &rewrite.path)?;
            let [opened, whole] = [opened, &rewrite.path]
                .map(|path| std::path::absolute(path).unwrap_or_else(|_| path.to_owned()));
            run.record.decks.push(Replaced {
                deck: whole.strip_prefix(opened).unwrap_or(&whole).to_owned(),
                original: rewrite
                    .relative
                    .with_file_name(kept.file_name().unwrap_or_default()),
                written: fingerprint(&rewrite.bytes),
            });
        }
        run.store().map(|()| run)
    }

    /// Replaces a file whose original has been kept.
    pub fn replace(&self, rewrite: &Rewrite) -> Outcome<()> {
        rewrite.original()?;
        files::write_durably(&rewrite.path, &rewrite.bytes)
    }

    /// Replaces one file, as a run of its own. Returns a note on how to undo that.
    pub fn rewrite(rewrite: &Rewrite) -> Outcome<Diagnostic> {
        let run = Self::keep(files::folder_of(&rewrite.path), &[rewrite])?;
        run.replace(rewrite).map(|()| run.how_to_undo())
    }

    pub fn how_to_undo(&self) -> Diagnostic {
        Diagnostic::note(format!(
            "to undo this, run: cardwright restore \"{}\"",
            self.opened.display()
        ))
    }

    pub fn write_log(&self, text: &str) -> Outcome<()> {
        files::write(
            &files::unused(&self.folder.join("changes.log"), ""),
            text.as_bytes(),
        )
    }

    fn store(&self) -> Outcome<()> {
        let path = self.folder.join(RECORD);
        if self.record.decks.is_empty() {
            return super::saved::remove(&path);
        }
        let text = serde_json::to_vec(&self.record)
            .map_err(|error| Diagnostic::error(format!("the run cannot be recorded: {error}")))?;
        files::write_durably(&path, &text)
    }

    /// Those that were started in a folder.
    fn runs(opened: &Path) -> Outcome<Vec<Self>> {
        let folders = files::entries(&opened.join(OUTPUT_FOLDER)).into_iter();
        let run = |folder: PathBuf| {
            let path = folder.join(RECORD);
            let record =
                serde_json::from_slice::<Record>(&files::read(&path, limits::SAVED_STATE)?);
            let record = record
                .ok()
                .filter(|record| record.version <= VERSION)
                .ok_or_else(|| {
                    Diagnostic::error("it is damaged, or from a newer Cardwright")
                        .in_file(&path)
                        .with_hint("remove it; the originals beside it can be copied back by hand")
                })?;
            Ok(Self {
                opened: opened.to_owned(),
                folder,
                record,
            })
        };
        folders
            .filter(|folder| {
                files::name_of(folder).starts_with(PREFIX) && folder.join(RECORD).exists()
            })
            .map(run)
            .collect()
    }

    /// The last run in or below a folder that has anything left to put back.
    pub fn latest(folder: &Path) -> Outcome<Option<Self>> {
        let may_hold_decks = |entry: &walkdir::DirEntry| {
            entry.depth() == 0
                || (entry.file_type().is_dir()
                    && entry.file_name() != OUTPUT_FOLDER
                    && !is_scratch(entry.path()))
        };
        let mut last_of_each = Vec::new();
        for opened in WalkDir::new(folder)
            .into_iter()
            .filter_entry(may_hold_decks)
            .flatten()
        {
            let runs = Self::runs(opened.path())?.into_iter().filter(Self::is_open);
            last_of_each.extend(runs.max_by_key(|run| run.record.number));
        }
        Ok(last_of_each.into_iter().max_by_key(|run| run.record.time))
    }

    fn is_open(&self) -> bool {
        let is_as_written = |file: &Replaced| {
            files::read(&self.opened.join(&file.deck), limits::SPOILER)
                .is_ok_and(|now| fingerprint(&now) == file.written)
        };
        !self.record.undone || self.record.decks.iter().any(is_as_written)
    }

    /// Returns how many files are as they were, and why any other is not. Those stay in the record, for another try.
    pub fn restore(mut self) -> Outcome<(usize, Vec<Diagnostic>)> {
        let (mut count, mut problems) = (0, Vec::new());
        for file in std::mem::take(&mut self.record.decks) {
            match self.restore_one(&file) {
                Ok(()) => count += 1,
                Err(problem) => {
                    problems.push(problem);
                    self.record.decks.push(file);
                }
            }
        }
        // An edit is meant, and lets the run before this one have its turn. An error may pass.
        self.record.undone = problems
            .iter()
            .all(|problem| problem.severity < Severity::Error);
        self.store().map(|()| (count, problems))
    }

    fn restore_one(&self, replaced: &Replaced) -> Outcome<()> {
        let (path, kept) = (
            self.opened.join(&replaced.deck),
            self.folder.join(&replaced.original),
        );
        let stuck = |error: Diagnostic| {
            let record = self.folder.join(RECORD);
            error.with_hint(format!(
                "put it back and restore again, or remove {} to pass over this run",
                record.display()
            ))
        };
        if !path.exists() {
            let message = "it has been moved or deleted since; if it comes back, restore again";
            return Err(Diagnostic::warning(message)
                .in_file(&path)
                .with_hint(format!("its original is {}", kept.display())));
        }
        let original = files::read(&kept, limits::SPOILER).map_err(stuck)?;
        match files::read(&path, limits::SPOILER).map_err(stuck)? {
            now if now == original => Ok(()),
            now if fingerprint(&now) == replaced.written => files::write_durably(&path, &original),
            _ => Err(
                Diagnostic::warning("it has been edited since, so it is left alone")
                    .in_file(&path)
                    .with_hint(format!("its original is {}", kept.display())),
            ),
        }
    }
}
