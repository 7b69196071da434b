//! A folder's record has a line for each file that Cardwright made there: its checksum, source, stamp, job and name.
//!
//! Version 2 has no job, and version 1 no stamp either.

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::io::{self, Read, Seek, Write};
use std::path::{Component, Path, PathBuf};

use rustc_hash::{FxHashMap, FxHashSet};
use serde::{Deserialize, Serialize};

use crate::text::{Diagnostic, Outcome, fingerprint, limits};
use crate::workspace::files;

pub const FILE_NAME: &str = ".cardwright-files";
/// This file marks a folder of corrected copies, which is not searched for decks. In a folder from an older version, it
/// also holds the record of those copies.
pub const COPIES_FILE: &str = ".cardwright-output";
const OPENING: &str = "cardwright files, version ";
const VERSION: usize = 3;
const NONE: &str = "-";

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum MadeBy {
    Fix,
    Convert,
    Render,
    Print,
    Boosters,
    Import,
    Log,
    /// The number is the fingerprint of the export target's name.
    Export(u64),
    Tune,
}

/// The two numbers are a checksum of the bytes and their length.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Checksum(u32, u32);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Mark {
    pub content: Checksum,
    /// This is one of the two numbers from [`source_marks`].
    pub source: u64,
    pub stamp: Option<u64>,
    pub job: Option<MadeBy>,
}

#[derive(Default)]
pub struct FolderRecord {
    /// This is the locked file. It is None if the record is only read.
    file: Option<File>,
    /// The key is the path below the folder. A file has several marks if a run was stopped while replacing it.
    marks: BTreeMap<String, Vec<Mark>>,
    /// This holds the lines of [`COPIES_FILE`]. It maps the fingerprint of a path to the fingerprints of its contents,
    /// each mixed with that of its source's path.
    older_copies: FxHashMap<u64, FxHashSet<u64>>,
}

impl From<&flate2::Crc> for Checksum {
    fn from(sum: &flate2::Crc) -> Self {
        Self(sum.sum(), sum.amount())
    }
}

impl Checksum {
    pub fn of(bytes: &[u8]) -> Self {
        let mut sum = flate2::Crc::new();
        sum.update(bytes);
        Self::from(&sum)
    }

    pub fn of_file(path: &Path) -> Outcome<Self> {
        let mut sum = flate2::CrcWriter::new(io::sink());
        let copied = io::copy(&mut files::open(path)?.0, &mut sum);
        copied.map_err(|error| Diagnostic::io("read", path, &error))?;
        Ok(Self::from(sum.crc()))
    }
}

fn path_mark(path: &Path) -> u64 {
    fingerprint(path.as_os_str().as_encoded_bytes())
}

/// Returns the two numbers that can stand for a source in a folder's record. The first is made from the relative path,
/// so that the two can be moved together. The second is made from the absolute path, by which version 2 named a source
/// outside the folder.
pub fn source_marks(folder: &Path, source: &Path) -> [u64; 2] {
    let source = files::resolved(source).unwrap_or_else(|_| source.to_owned());
    [path_mark(&files::way_from(folder, &source)), path_mark(&source)]
}

fn key(name: &Path) -> String {
    let name = name.to_string_lossy().replace(std::path::MAIN_SEPARATOR, "/");
    name.replace(['\r', '\n'], "\u{FFFD}")
}

fn number(text: &str) -> Option<u64> {
    u64::from_str_radix(text, 16).ok()
}

impl Mark {
    /// A mark of an earlier version names no job. It may be from any job but `fix`, which then had a record of its own.
    pub fn is_by(&self, job: MadeBy) -> bool {
        self.job.map_or(job != MadeBy::Fix, |own| own == job)
    }

    fn parse(line: &str, version: usize) -> Option<(&str, Self)> {
        let mut fields: Vec<&str> = line.splitn(version + 2, ' ').collect();
        let name = fields.pop().filter(|_| fields.len() == version + 1)?;
        let (sum, length) = fields[0].split_once('-')?;
        let mark = Self {
            content: Checksum(number(sum)? as u32, number(length)? as u32),
            source: number(fields[1])?,
            stamp: fields.get(2).and_then(|stamp| number(stamp)),
            job: fields.get(3).and_then(|job| serde_json::from_str(job).ok()),
        };
        let stays_inside =
            Path::new(name).components().all(|part| matches!(part, Component::Normal(_)));
        stays_inside.then_some((name, mark))
    }

    fn line(&self, name: &str) -> String {
        let Self { content: Checksum(sum, length), source, .. } = self;
        let stamp = self.stamp.map_or(NONE.to_owned(), |stamp| format!("{stamp:x}"));
        let job = serde_json::to_string(&self.job).unwrap_or_default();
        format!("{sum:08x}-{length:x} {source:x} {stamp} {job} {name}\n")
    }
}

/// The record is written in place, so no other file may have its name. A link is removed, which leaves its target
/// alone, and any other file is kept as `.bak`.
fn make_room(path: &Path) -> io::Result<()> {
    let is_foreign = |head: String| !OPENING.starts_with(&head) && !head.starts_with(OPENING);
    if path.is_symlink() {
        fs::remove_file(path)
    } else if files::head(path).is_ok_and(is_foreign) {
        fs::rename(path, files::unused(&path.with_added_extension("bak"), ""))
    } else {
        Ok(())
    }
}

impl FolderRecord {
    fn parse(text: &str) -> Self {
        let mut record = Self::default();
        let mut lines = text.lines();
        let version = lines.next().and_then(|line| line.strip_prefix(OPENING)?.parse().ok());
        if let Some(version @ 1..=VERSION) = version {
            for (name, mark) in lines.filter_map(|line| Mark::parse(line, version)) {
                record.marks.entry(name.to_owned()).or_default().push(mark);
            }
        }
        record
    }

    pub fn read(folder: &Path) -> Self {
        Self::parse(
            &files::read_text(&folder.join(FILE_NAME), limits::SAVED_STATE).unwrap_or_default(),
        )
    }

    /// Opens and locks a folder's record, and waits if another run has it.
    pub fn lock(folder: &Path) -> io::Result<Self> {
        fs::create_dir_all(folder)?;
        make_room(&folder.join(FILE_NAME))?;
        let file = File::options()
            .read(true)
            .write(true)
            .create(true)
            .truncate(false)
            .open(folder.join(FILE_NAME))?;
        // Some network file systems have no locks; the run then goes on without one.
        _ = file.lock();
        let mut bytes = Vec::new();
        (&file).take(limits::SAVED_STATE.bytes).read_to_end(&mut bytes)?;
        let mut record = Self { file: Some(file), ..Self::parse(&String::from_utf8_lossy(&bytes)) };
        let older =
            files::read_text(&folder.join(COPIES_FILE), limits::SAVED_STATE).unwrap_or_default();
        let pairs = older.lines().filter_map(|line| line.split_once(' '));
        for (path, content) in pairs.filter_map(|(path, content)| number(path).zip(number(content)))
        {
            record.older_copies.entry(path).or_default().insert(content);
        }
        record.shorten().map(|()| record)
    }

    pub fn text(&self) -> String {
        let lines =
            self.marks.iter().flat_map(|(name, marks)| marks.iter().map(|mark| mark.line(name)));
        format!("{OPENING}{VERSION}\n{}", lines.collect::<String>())
    }

    /// Rewrites the record in place, without the lines that no longer hold. A rename would lose the lock.
    pub fn shorten(&mut self) -> io::Result<()> {
        let text = self.text();
        self.file.iter().try_for_each(|mut file| {
            file.rewind()?;
            file.write_all(text.as_bytes())?;
            file.set_len(text.len() as u64)
        })
    }

    /// Returns a file's marks, with the latest last.
    pub fn marks(&self, name: &Path) -> &[Mark] {
        self.marks.get(&key(name)).map_or(&[], Vec::as_slice)
    }

    pub fn names(&self, is_wanted: impl Fn(&Mark) -> bool) -> Vec<PathBuf> {
        let wanted = self.marks.iter().filter(|(_, marks)| marks.last().is_some_and(&is_wanted));
        wanted.map(|(name, _)| name.into()).collect()
    }

    /// Says whether that job may have made the file.
    pub fn knows(&self, name: &Path, job: MadeBy) -> bool {
        match self.marks(name).last() {
            Some(mark) => mark.is_by(job),
            None => job == MadeBy::Fix && self.older_copies.contains_key(&path_mark(name)),
        }
    }

    /// Says whether [`COPIES_FILE`] lists this file as a copy of that deck.
    pub fn has_older_copy(&self, folder: &Path, name: &Path, source: &Path) -> bool {
        self.older_copies.get(&path_mark(name)).is_some_and(|contents| {
            let source = files::resolved(source).unwrap_or_else(|_| source.to_owned());
            let origin =
                path_mark(source.strip_prefix(files::folder_of(folder)).unwrap_or(&source));
            let bytes = files::read(&folder.join(name), limits::DECK);
            bytes.is_ok_and(|bytes| contents.contains(&(fingerprint(&bytes) ^ origin)))
        })
    }

    /// Notes what a file is about to become. Until [`Self::settle`], it may still be what it was.
    pub fn add(&mut self, name: &Path, mark: Mark) -> io::Result<()> {
        let name = key(name);
        let marks = self.marks.entry(name.clone()).or_default();
        if marks.last() == Some(&mark) {
            return Ok(());
        }
        marks.push(mark);
        self.file.iter().try_for_each(|mut file| file.write_all(mark.line(&name).as_bytes()))
    }

    pub fn settle(&mut self, name: &Path) {
        if let Some(marks) = self.marks.get_mut(&key(name)) {
            marks.drain(..marks.len().saturating_sub(1));
        }
    }

    pub fn forget(&mut self, name: &Path) {
        self.marks.remove(&key(name));
    }
}
