//! This module keeps the originals of the decks and sets that a run changes, in a dated folder, and puts them back.

use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};
use walkdir::WalkDir;

use super::ledger::Checksum;
use super::scan::is_scratch;
use super::{OUTPUT_FOLDER, files};
use crate::text::{Diagnostic, Outcome, Severity, fingerprint, limits};

const PREFIX: &str = "originals-";
/// A run can be undone for as long as its folder has this file.
const RECORD: &str = ".cardwright-replaced";
/// Version 1 has no `place`, and only paths that are UTF-8.
const VERSION: u32 = 2;

pub struct Rewrite {
    pub path: PathBuf,
    /// The original is kept under this path in the dated folder.
    pub relative: PathBuf,
    /// This is the fingerprint of the bytes that the new ones were made from.
    pub seen: u64,
    pub bytes: Vec<u8>,
}

#[derive(Serialize, Deserialize)]
struct RunRecord {
    version: u32,
    /// This orders a folder's runs, even if the clock has been set back.
    number: usize,
    /// This orders the runs of different folders. It counts nanoseconds from 1970.
    #[serde(default)]
    time: i128,
    /// This is true once the run has been undone, except for files that were edited since.
    #[serde(default)]
    undone: bool,
    /// This is the fingerprint of the dated folder's own path, so it does not match in a copy of the folder.
    #[serde(default)]
    place: Option<u64>,
    /// These decks and sets have not been put back yet.
    decks: Vec<Replaced>,
}

#[derive(Serialize, Deserialize)]
struct Replaced {
    /// This path starts at the opened folder, so that the two can be moved together.
    #[serde(with = "any_path")]
    deck: PathBuf,
    /// This path starts at the dated folder.
    #[serde(with = "any_path")]
    original: PathBuf,
    written: Written,
}

#[derive(Serialize, Deserialize)]
#[serde(untagged)]
enum Written {
    Checksum(Checksum),
    /// Version 1 has this in place of the ledger's checksum.
    Fingerprint(u64),
}

impl Written {
    fn is(&self, bytes: &[u8]) -> bool {
        match *self {
            Self::Checksum(sum) => sum == Checksum::of(bytes),
            Self::Fingerprint(mark) => mark == fingerprint(bytes),
        }
    }
}

/// This module stores a path as text, or as the system's own units if it is not UTF-8.
mod any_path {
    use std::ffi::OsString;
    use std::path::{Path, PathBuf};

    use serde::{Deserialize, Deserializer, Serialize, Serializer};

    #[derive(Deserialize)]
    #[serde(untagged)]
    enum Stored {
        Text(PathBuf),
        Units(OsString),
    }

    pub fn serialize<S: Serializer>(path: &Path, out: S) -> Result<S::Ok, S::Error> {
        match path.to_str() {
            Some(text) => text.serialize(out),
            None => path.as_os_str().serialize(out),
        }
    }

    pub fn deserialize<'de, D: Deserializer<'de>>(source: D) -> Result<PathBuf, D::Error> {
        Ok(match Stored::deserialize(source)? {
            Stored::Text(path) => path,
            Stored::Units(units) => units.into(),
        })
    }
}

pub struct Originals {
    opened: PathBuf,
    pub folder: PathBuf,
    record: RunRecord,
}

impl Rewrite {
    /// Returns the file's bytes, if they are still those that were seen.
    fn original(&self) -> Outcome<Vec<u8>> {
        let bytes = files::read(&self.path, limits::SPOILER)?;
        if fingerprint(&bytes) == self.seen {
            return Ok(bytes);
        }
        let changed = Diagnostic::error("it changed on disk after it was read, and is not written");
        Err(changed.in_file(&self.path).with_hint("try again"))
    }
}

/// Returns the path from a folder to a file. A link to the file stays a link, as the user named it.
fn way_to(file: &Path, from: &Path) -> PathBuf {
    let whole = |folder: &Path| files::resolved(folder).unwrap_or_else(|_| folder.to_owned());
    match file.strip_prefix(from) {
        Ok(below) => below.to_owned(),
        Err(_) => files::way_from(
            &whole(from),
            &whole(files::folder_of(file)).join(file.file_name().unwrap_or_default()),
        ),
    }
}

impl Originals {
    /// Keeps the files as they are, with a record of what is to replace each. Nothing is replaced yet.
    pub fn keep(opened: &Path, rewrites: &[&Rewrite]) -> Outcome<Self> {
        let numbers = Self::runs(opened)?.into_iter().map(|run| run.record.number + 1);
        let dated = opened.join(OUTPUT_FOLDER).join(format!("{PREFIX}{}", files::time_stamp()));
        let mut run = Self {
            opened: opened.to_owned(),
            folder: files::unused(&dated, ""),
            record: RunRecord {
                version: VERSION,
                number: numbers.max().unwrap_or(0),
                time: jiff::Timestamp::now().as_nanosecond(),
                undone: false,
                place: None,
                decks: Vec::new(),
            },
        };
        for rewrite in rewrites {
            // A file that has changed is skipped, since it will not be replaced either.
            let Ok(bytes) = rewrite.original() else {
                continue;
            };
            let kept = files::unused(&run.folder.join(&rewrite.relative), "");
            files::keep_original(&kept, &bytes, &rewrite.path)?;

            run.record.decks.push(Replaced {
                deck: way_to(&rewrite.path, opened),
                original: rewrite.relative.with_file_name(kept.file_name().unwrap_or_default()),
                written: Written::Checksum(Checksum::of(&rewrite.bytes)),
            });
        }
        run.record.place = run.present_place();
        run.store().map(|()| run)
    }

    fn present_place(&self) -> Option<u64> {
        let whole = files::resolved(&self.folder).ok()?;
        Some(fingerprint(whole.as_os_str().as_encoded_bytes()))
    }

    /// A record that has been copied, or has come from someone else, may name any file. So it is trusted only for files
    /// in the folder that the user asked to restore.
    fn may_restore(&self, path: &Path, asked: &Path) -> bool {
        files::lies_under(path, asked)
            || (self.record.place.is_some() && self.record.place == self.present_place())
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
        files::write(&files::unused(&self.folder.join("changes.log"), ""), text.as_bytes())
    }

    fn store(&self) -> Outcome<()> {
        let path = self.folder.join(RECORD);
        if self.record.decks.is_empty() {
            return super::saved::remove(&path);
        }
        let text = serde_json::to_vec(&self.record)
            .map_err(|error| Diagnostic::error(format!("the run cannot be recorded: {error}")))?;
        files::replace(&path, files::Care::UsersFile, |out| out.write_all(&text))
    }

    fn runs(opened: &Path) -> Outcome<Vec<Self>> {
        let folders = files::entries(&opened.join(OUTPUT_FOLDER)).into_iter();
        let run = |folder: PathBuf| {
            let path = folder.join(RECORD);
            let record =
                serde_json::from_slice::<RunRecord>(&files::read(&path, limits::SAVED_STATE)?);
            let record =
                record.ok().filter(|record| record.version <= VERSION).ok_or_else(|| {
                    Diagnostic::error("it is damaged, or from a newer Cardwright")
                        .in_file(&path)
                        .with_hint("remove it; the originals beside it can be copied back by hand")
                })?;
            Ok(Self { opened: opened.to_owned(), folder, record })
        };
        folders
            .filter(|folder| {
                files::name_of(folder).starts_with(PREFIX) && folder.join(RECORD).exists()
            })
            .map(run)
            .collect()
    }

    /// Returns the kept copies of a file from before each save, the latest first, with the time of that save.
    pub fn of_file(path: &Path, opened: &Path) -> Outcome<Vec<(String, PathBuf)>> {
        let own_folder = files::folder_of(path);
        let mut runs = Self::runs(opened)?;
        if !files::same_file(own_folder, opened) {
            runs.extend(Self::runs(own_folder)?);
        }
        runs.sort_by_cached_key(|run| std::cmp::Reverse(run.record.time));
        let kept = |run: Self| {
            let is_it = |file: &&Replaced| {
                file.deck.file_name() == path.file_name()
                    && files::same_file(&run.opened.join(&file.deck), path)
            };
            let kept = run.folder.join(&run.record.decks.iter().find(is_it)?.original);
            Some((run.time()?, kept))
        };
        // A save that failed has kept a copy too.
        let now = files::read(path, limits::SPOILER).ok();
        let differs =
            |(_, kept): &(String, PathBuf)| files::read(kept, limits::SPOILER).ok() != now;
        Ok(runs.into_iter().filter_map(kept).filter(differs).collect())
    }

    /// Returns the local time of the run, which its folder is named after.
    pub fn time(&self) -> Option<String> {
        let name = files::name_of(&self.folder);
        let (day, time) = name.strip_prefix(PREFIX)?.split_once('_')?;
        Some(format!("{day} {}", time.get(..8)?.replace('-', ":")))
    }

    /// Returns the names of the files that are not put back yet.
    pub fn names(&self) -> Vec<String> {
        self.record.decks.iter().map(|file| files::name_of(&file.deck)).collect()
    }

    /// Finds the last run in or below a folder that has anything left to put back.
    pub fn latest(folder: &Path) -> Outcome<Option<Self>> {
        let may_hold_decks = |entry: &walkdir::DirEntry| {
            entry.depth() == 0
                || (entry.file_type().is_dir()
                    && entry.file_name() != OUTPUT_FOLDER
                    && !is_scratch(entry.path()))
        };
        let mut last_of_each = Vec::new();
        for opened in WalkDir::new(folder).into_iter().filter_entry(may_hold_decks).flatten() {
            let runs = Self::runs(opened.path())?.into_iter().filter(|run| run.is_open(folder));
            last_of_each.extend(runs.max_by_key(|run| run.record.number));
        }
        Ok(last_of_each.into_iter().max_by_key(|run| run.record.time))
    }

    fn is_open(&self, asked: &Path) -> bool {
        let is_as_written = |file: &Replaced| {
            let path = self.opened.join(&file.deck);
            self.may_restore(&path, asked)
                && files::read(&path, limits::SPOILER).is_ok_and(|now| file.written.is(&now))
        };
        !self.record.undone || self.record.decks.iter().any(is_as_written)
    }

    /// Puts the originals back, and returns how many are restored and why any other is not. Those others stay in the
    /// record, for another try.
    pub fn restore(mut self, asked: &Path) -> Outcome<(usize, Vec<Diagnostic>)> {
        let mut count = 0;
        let mut problems = Vec::new();
        for file in std::mem::take(&mut self.record.decks) {
            match self.restore_one(&file, asked) {
                Ok(()) => count += 1,
                Err(problem) => {
                    problems.push(problem);
                    self.record.decks.push(file);
                }
            }
        }
        // A file that the user edited on purpose does not keep the run before this one from being undone. An error
        // does, because it may be gone at the next try.
        self.record.undone = problems.iter().all(|problem| problem.severity < Severity::Error);
        self.store().map(|()| (count, problems))
    }

    fn restore_one(&self, replaced: &Replaced, asked: &Path) -> Outcome<()> {
        let path = self.opened.join(&replaced.deck);
        let kept = self.folder.join(&replaced.original);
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
        if !self.may_restore(&path, asked) || !self.may_restore(&kept, asked) {
            return Err(Diagnostic::warning(
                "it lies outside the folder that is being restored, so it is left alone",
            )
            .in_file(&path)
            .with_hint("to put it back too, restore a folder that holds it and its original"));
        }
        let original = files::read(&kept, limits::SPOILER).map_err(stuck)?;
        match files::read(&path, limits::SPOILER).map_err(stuck)? {
            now if now == original => Ok(()),
            now if replaced.written.is(&now) => files::write_durably(&path, &original),
            _ => Err(Diagnostic::warning("it has been edited since, so it is left alone")
                .in_file(&path)
                .with_hint(format!("its original is {}", kept.display()))),
        }
    }
}
