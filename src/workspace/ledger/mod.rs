//! The ledger knows which files Cardwright wrote and whether they have changed. Every job writes its output through it.
//!
//! A file is replaced or removed only if its folder's record shows that Cardwright wrote those very bytes, from the
//! same source and in the same job. Any other is copied first. So a lost record costs a spare copy, but never a file.

mod record;

use std::collections::BTreeMap;
use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};

use rustc_hash::FxHashSet;

pub use self::record::{COPIES_FILE, Checksum, MadeBy};
use self::record::{FolderRecord, Mark};
use super::files::{self, Care};
use super::pipes;
use crate::text::{Diagnostic, Outcome};

/// An origin says what a file is made from, and by which job.
#[derive(Clone, Copy)]
pub struct Origin<'a> {
    pub source: &'a Path,
    pub job: MadeBy,
    /// This number changes whenever the file would change.
    pub stamp: Option<u64>,
}

/// A ledger writes in one folder, which it locks against other runs for as long as it lives. Threads can share it.
pub struct Ledger {
    folder: PathBuf,
    /// This is the folder's absolute path without links. Sources are named relative to it.
    whole: PathBuf,
    /// Files that are in the way are kept in this folder. If it is None, they are kept beside the output.
    shelf: Option<PathBuf>,
    record: Mutex<FolderRecord>,
    notes: Mutex<Vec<Diagnostic>>,
}

impl<'a> Origin<'a> {
    pub fn new(source: &'a Path, job: MadeBy) -> Self {
        Self { source, job, stamp: None }
    }
}

/// Keeps a copy of a file under `name` and `.bak`, unless an earlier copy has the same bytes.
fn keep(path: &Path, content: Checksum, name: &Path) -> Outcome<Diagnostic> {
    let first = name.with_added_extension("bak");
    let is_fit = |copy: &PathBuf| {
        fs::symlink_metadata(copy).is_err() || Checksum::of_file(copy).ok() == Some(content)
    };
    let copy = files::numbered(&first, "").find(is_fit).unwrap_or_default();
    if !copy.exists() {
        let (mut old, _) = files::open(path)?;
        files::replace(&copy, Care::CopyOf(path), |out| io::copy(&mut old, out))?;
    }
    let place = if name == path { files::name_of(&copy) } else { copy.display().to_string() };
    Ok(Diagnostic::note(format!("the file that had this name is kept as {place}")).in_file(path))
}

/// Writes a file that is the user's from then on, and so is in no record. Whatever else had its name is kept.
pub fn hand_over(path: &Path, bytes: &[u8]) -> Outcome<Option<Diagnostic>> {
    let old = path.is_file().then(|| Checksum::of_file(path)).transpose()?;
    let old = old.filter(|old| *old != Checksum::of(bytes));
    let note = old.map(|old| keep(path, old, path)).transpose()?;
    files::write_durably(path, bytes).map(|()| note)
}

impl Ledger {
    /// Waits until no other Cardwright is writing to the folder.
    pub fn open(folder: &Path) -> Outcome<Self> {
        let failure = |error: io::Error| Diagnostic::io("write to", folder, &error);
        Ok(Self {
            record: FolderRecord::lock(folder).map_err(failure)?.into(),
            whole: files::resolved(folder).map_err(failure)?,
            folder: folder.to_owned(),
            shelf: None,
            notes: Mutex::default(),
        })
    }

    /// Sends files that are in the way to `shelf`, because a folder for other people must hold nothing but the output.
    pub fn for_others(mut self, shelf: PathBuf) -> Self {
        self.shelf = Some(shelf);
        self
    }

    pub fn folder(&self) -> &Path {
        &self.folder
    }

    fn record(&self) -> MutexGuard<'_, FolderRecord> {
        self.record.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn note(&self, note: Diagnostic) {
        self.notes.lock().unwrap_or_else(PoisonError::into_inner).push(note);
    }

    /// Returns notes on the files that have been kept or left in place since the last call.
    pub fn take_notes(&self) -> Vec<Diagnostic> {
        let mut notes =
            std::mem::take(&mut *self.notes.lock().unwrap_or_else(PoisonError::into_inner));
        notes.sort_by_cached_key(|note| note.file.clone());
        notes
    }

    fn is_own(&self, name: &Path, content: Checksum, origin: Origin<'_>) -> bool {
        let sources = record::source_marks(&self.whole, origin.source);
        // A log tells of the last run, whichever source that run had.
        let is_it = |mark: &Mark| {
            mark.content == content
                && mark.is_by(origin.job)
                && (origin.job == MadeBy::Log || sources.contains(&mark.source))
        };
        let record = self.record();
        record.marks(name).iter().any(is_it)
            || (origin.job == MadeBy::Fix
                && record.has_older_copy(&self.whole, name, origin.source))
    }

    fn keep(&self, name: &Path, content: Checksum) -> Outcome<()> {
        let place = self.shelf.as_ref().unwrap_or(&self.folder).join(name);
        keep(&self.folder.join(name), content, &place).map(|note| self.note(note))
    }

    /// Keeps a copy of the file with that name unless it is ours, and records the file that will replace it.
    fn make_way(&self, name: &Path, content: Checksum, origin: Origin<'_>) -> Outcome<()> {
        let path = self.folder.join(name);
        let old = path.is_file().then(|| Checksum::of_file(&path)).transpose()?;
        if old.is_some() && files::same_file(&path, origin.source) {
            let refusal = Diagnostic::error("this is the source itself, which is never changed");
            return Err(refusal.in_file(&path).with_hint("choose another place with --out"));
        }
        if let Some(old) = old.filter(|&old| old != content && !self.is_own(name, old, origin)) {
            self.keep(name, old)?;
        }
        let mark = Mark {
            content,
            source: record::source_marks(&self.whole, origin.source)[0],
            stamp: origin.stamp,
            job: Some(origin.job),
        };
        // The record comes first, so that a killed run leaves no file that the next run takes for the user's.
        let added = self.record().add(name, mark);
        added.map_err(|error| Diagnostic::io("write", &path, &error))
    }

    /// `name` is a path below the folder.
    pub fn write(&self, name: impl AsRef<Path>, bytes: &[u8], origin: Origin<'_>) -> Outcome<()> {
        let name = name.as_ref();
        let content = Checksum::of(bytes);
        let path = self.folder.join(name);
        if fs::metadata(&path).is_ok_and(|old| old.len() == bytes.len() as u64)
            && Checksum::of_file(&path) == Ok(content)
        {
            return self.make_way(name, content, origin).map(|()| self.record().settle(name));
        }
        self.stream(name, origin, |out| out.write_all(bytes))
    }

    /// Works like [`Self::write`], for a file that is too large to hold in memory.
    pub fn stream<T>(
        &self,
        name: &Path,
        origin: Origin<'_>,
        fill: impl FnOnce(&mut dyn Write) -> io::Result<T>,
    ) -> Outcome<T> {
        let result = files::replace(&self.folder.join(name), Care::CanBeMadeAgain, |out| {
            let mut out = flate2::CrcWriter::new(out);
            let result = fill(&mut out)?;
            let made = self.make_way(name, Checksum::from(out.crc()), origin);
            made.map(|()| result).map_err(|error| io::Error::other(error.message))
        })?;
        self.record().settle(name);
        Ok(result)
    }

    /// Says whether a file still holds what was made under this stamp.
    pub fn is_up_to_date(&self, name: &Path, stamp: u64) -> bool {
        let marks = self.record().marks(name).to_vec();
        let mut stamped = marks.iter().filter(|mark| mark.stamp == Some(stamp));
        stamped.any(|mark| Checksum::of_file(&self.folder.join(name)).ok() == Some(mark.content))
    }

    /// Returns the names of the files that were made from the other files beside `source`.
    pub fn of_neighbours(&self, source: &Path) -> Vec<PathBuf> {
        let own = record::source_marks(&self.whole, source);
        let mut made = self.record().names(|mark| !own.contains(&mark.source));
        if !made.is_empty() {
            let others = files::entries(files::folder_of(source));
            let others = others.iter().flat_map(|other| record::source_marks(&self.whole, other));
            let others: FxHashSet<u64> = others.filter(|mark| !own.contains(mark)).collect();
            made = self.record().names(|mark| others.contains(&mark.source));
        }
        made
    }

    /// Removes a file that the job made from the source, unless it has changed since. Returns whether it is gone.
    pub fn remove(&self, name: &Path, origin: Origin<'_>) -> bool {
        let path = self.folder.join(name);
        if !self.record().knows(name, origin.job) || files::same_file(&path, origin.source) {
            return false;
        }
        let Ok(content) = Checksum::of_file(&path) else {
            self.record().forget(name);
            return false;
        };
        let spared = match (self.is_own(name, content, origin), &self.shelf) {
            (true, _) => Ok(()),
            (false, Some(_)) => self.keep(name, content),
            (false, None) => Err(Diagnostic::note(
                "this older file has been changed, or is of another source, so it is left in place",
            )
            .in_file(&path)),
        };
        let removed = spared.and_then(|()| {
            fs::remove_file(&path).map_err(|error| Diagnostic::io("remove", &path, &error))
        });
        self.record().forget(name);
        for folder in name.ancestors().skip(1).filter(|folder| folder.file_name().is_some()) {
            _ = fs::remove_dir(self.folder.join(folder));
        }
        removed.map_err(|note| self.note(note)).is_ok()
    }

    /// Removes what the job made from the source and is now stale. Returns how many files that was.
    pub fn clear(&self, origin: Origin<'_>, is_stale: impl Fn(&Path) -> bool) -> usize {
        let sources = record::source_marks(&self.whole, origin.source);
        // What came through a pipe before may have been any other set.
        if pipes::is_pipe(origin.source) {
            return 0;
        }
        let made = self.record().names(|mark| sources.contains(&mark.source));
        let stale = made.iter().filter(|name| is_stale(name));
        stale.filter(|name| self.remove(name, origin)).count()
    }

    /// Says whether the record names the job that made a file. Records of the first two versions do not.
    pub fn knows_job_of(&self, name: &Path) -> bool {
        self.record().marks(name).last().is_some_and(|mark| mark.job.is_some())
    }
}

impl Drop for Ledger {
    fn drop(&mut self) {
        let names = self.record().names(|_| true);
        let folders: FxHashSet<&Path> = names.iter().filter_map(|name| name.parent()).collect();
        for folder in folders {
            // The folder itself may hold sources, which are saved without its lock.
            let seconds = if folder.file_name().is_some() { 0 } else { 2 };
            files::sweep(&self.folder.join(folder), std::time::Duration::from_secs(seconds));
        }
        // A record that cannot be shortened still holds.
        _ = self.record().shorten();
    }
}

/// This holds the records of every folder that some files lie in or below. They are only read.
#[derive(Default)]
pub struct Records(BTreeMap<PathBuf, FolderRecord>);

impl Records {
    /// Says whether a file was written by a job other than `fix`, such as a conversion, and is unchanged.
    pub fn is_derived(&mut self, path: &Path) -> bool {
        path.ancestors().skip(1).any(|folder| {
            let record =
                self.0.entry(folder.to_owned()).or_insert_with(|| FolderRecord::read(folder));
            let mut marks = record.marks(path.strip_prefix(folder).unwrap_or(path)).iter();
            marks.any(|mark| {
                mark.job != Some(MadeBy::Fix) && Checksum::of_file(path).ok() == Some(mark.content)
            })
        })
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    proptest! {
        #![proptest_config(ProptestConfig { cases: 60, rng_seed: proptest::test_runner::RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

        /// Each step says who acts on which of two files. A source writes or removes, and the user overwrites.
        #[test]
        fn no_write_or_removal_loses_what_another_wrote(steps in prop::collection::vec((0..5_usize, 0..2_usize), 1..14)) {
            let root = tempfile::tempdir().unwrap();
            let sources = ["a.txt", "b.txt"].map(|name| root.path().join(name));
            let mut authors = [None, None];
            let mut must_survive = Vec::new();
            for (step, &(actor, file)) in steps.iter().enumerate() {
                let name = PathBuf::from(format!("{file}.png"));
                let text = format!("step {step}");
                let path = root.path().join(&name);
                let author = actor / 2;
                if author == 2 {
                    must_survive.retain(|old| fs::read_to_string(&path).ok().as_ref() != Some(old));
                    fs::write(&path, &text).unwrap();
                    authors[file] = Some(author);
                    continue;
                }
                if authors[file] != Some(author) {
                    must_survive.extend(fs::read_to_string(&path));
                }
                let ledger = Ledger::open(root.path()).unwrap();
                let origin = Origin::new(&sources[author], MadeBy::Render);
                if actor % 2 == 0 {
                    ledger.write(&name, text.as_bytes(), origin).unwrap();
                    authors[file] = Some(author);
                } else if !ledger.remove(&name, origin) {
                    must_survive.retain(|old| fs::read_to_string(&path).ok().as_ref() != Some(old));
                    prop_assert!(authors[file].is_none() || authors[file] != Some(author) || !path.exists());
                    authors[file] = authors[file].and(Some(2));
                }
            }
            let kept: Vec<String> = files::entries(root.path()).iter().flat_map(fs::read_to_string).collect();
            prop_assert!(must_survive.iter().all(|text| kept.contains(text)), "{must_survive:?} in {kept:?}");
        }
    }

    #[test]
    fn a_killed_run_and_a_moved_folder_leave_the_files_ours() {
        let root = tempfile::tempdir().unwrap();
        let run = |project: &str, text: &str| {
            let source = root.path().join(project).join("set.txt");
            let out = root.path().join(project).join("out");
            files::write(&source, b"").unwrap();
            let ledger = Ledger::open(&out).unwrap();
            ledger.write("a", text.as_bytes(), Origin::new(&source, MadeBy::Render)).unwrap();
            // This is all that a kill would leave of the record.
            let record = out.join(record::FILE_NAME);
            let unshortened = ledger.record().text();
            drop(ledger);
            fs::write(record, unshortened).unwrap();
            files::entries(&out).len()
        };
        assert_eq!(run("here", "first"), 2);
        fs::rename(root.path().join("here"), root.path().join("there")).unwrap();
        assert_eq!(run("there", "second"), 2);
    }
}
