//! A folder's record of the images and converted decks that this program made there, and from what.
//!
//! A file counts as ours only while it has the bytes that were written. A record that is lost costs nothing but that.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};

use super::files;
use crate::text::{Diagnostic, Outcome, fingerprint, limits};

pub const FILE_NAME: &str = ".cardwright-files";
const OPENING: &str = "cardwright files, version 2";
/// Its lines have no stamp.
const FIRST_OPENING: &str = "cardwright files, version 1";
const NO_STAMP: &str = "-";

#[derive(Clone)]
struct Mark {
    content: String,
    source: String,
    /// Of all that it was made from.
    stamp: Option<u64>,
}

pub struct Made {
    folder: PathBuf,
    /// By the path below the folder, with forward slashes.
    marks: Mutex<BTreeMap<String, Mark>>,
}

fn content_mark(bytes: &[u8]) -> String {
    format!("{:08x}-{:x}", crc32fast::hash(bytes), bytes.len())
}

impl Made {
    pub fn open(folder: &Path) -> Self {
        let text =
            files::read_text(&folder.join(FILE_NAME), limits::SAVED_STATE).unwrap_or_default();
        let mark = |line: &str| {
            let (content, rest) = line.split_once(' ')?;
            let (source, rest) = rest.split_once(' ')?;
            let (stamp, name): (&str, &str) = if text.starts_with(FIRST_OPENING) {
                (NO_STAMP, rest)
            } else {
                rest.split_once(' ')?
            };
            let stays_inside = Path::new(name)
                .components()
                .all(|part| matches!(part, std::path::Component::Normal(_)));
            stays_inside.then(|| {
                (
                    name.to_owned(),
                    Mark {
                        content: content.to_owned(),
                        source: source.to_owned(),
                        stamp: u64::from_str_radix(stamp, 16).ok(),
                    },
                )
            })
        };
        let marks = text
            .strip_prefix(OPENING)
            .or_else(|| text.strip_prefix(FIRST_OPENING))
            .unwrap_or("")
            .lines()
            .filter_map(mark)
            .collect();
        Self {
            folder: folder.to_owned(),
            marks: Mutex::new(marks),
        }
    }

    fn marks(&self) -> MutexGuard<'_, BTreeMap<String, Mark>> {
        self.marks.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn name_of(&self, path: &Path) -> Option<String> {
        let name = path.strip_prefix(&self.folder).ok()?.to_str()?;
        (!name.contains(['\r', '\n'])).then(|| name.replace(std::path::MAIN_SEPARATOR, "/"))
    }

    /// A source is named from the folder, so that the two can be moved together.
    fn source_mark(&self, source: &Path) -> String {
        let [folder, source] = [&self.folder, source]
            .map(|path| files::resolved(path).unwrap_or_else(|_| path.to_owned()));
        format!(
            "{:x}",
            fingerprint(
                source
                    .strip_prefix(folder)
                    .unwrap_or(&source)
                    .as_os_str()
                    .as_encoded_bytes()
            )
        )
    }

    /// Writes a file below the folder, and notes what it was made from.
    pub fn write(&self, path: &Path, bytes: &[u8], source: &Path) -> Outcome<()> {
        self.write_stamped(path, bytes, source, None)
    }

    /// As [`Self::write`], and keeps a file of that name that is not ours. Returns a note on that.
    pub fn write_keeping(
        &self,
        path: &Path,
        bytes: &[u8],
        source: &Path,
    ) -> Outcome<Option<Diagnostic>> {
        let note: Option<Diagnostic> = (path.exists() && !self.is_own(path))
            .then(|| files::keep_as_backup(path, "the file that had this name"))
            .transpose()?;
        self.write(path, bytes, source).map(|()| note)
    }

    /// Keeps a file that was made here and that someone has changed since. Returns a note on that.
    pub fn keep_if_retouched(&self, path: &Path) -> Outcome<Option<Diagnostic>> {
        let mark: Option<(String, Mark)> = self
            .name_of(path)
            .and_then(|name| Some((name.clone(), self.marks().get(&name)?.clone())));
        let is_retouched: bool =
            mark.is_some_and(|(name, mark)| path.is_file() && !self.is_unchanged(&name, &mark));
        is_retouched
            .then(|| files::keep_as_backup(path, "your changed picture"))
            .transpose()
    }

    /// Whether a file is still what was made under this stamp.
    pub fn is_up_to_date(&self, path: &Path, stamp: u64) -> bool {
        let Some(name) = self.name_of(path) else {
            return false;
        };
        let mark: Option<Mark> = self
            .marks()
            .get(&name)
            .filter(|mark| mark.stamp == Some(stamp))
            .cloned();
        mark.is_some_and(|mark| self.is_unchanged(&name, &mark))
    }

    pub fn write_stamped(
        &self,
        path: &Path,
        bytes: &[u8],
        source: &Path,
        stamp: Option<u64>,
    ) -> Outcome<()> {
        files::write(path, bytes)?;
        if let Some(name) = self.name_of(path) {
            let mark = Mark {
                content: content_mark(bytes),
                source: self.source_mark(source),
                stamp,
            };
            self.marks().insert(name, mark);
        }
        Ok(())
    }

    fn is_unchanged(&self, name: &str, mark: &Mark) -> bool {
        files::read(&self.folder.join(name), limits::PICTURE_FILE)
            .is_ok_and(|bytes| content_mark(&bytes) == mark.content)
    }

    pub fn is_own(&self, path: &Path) -> bool {
        self.name_of(path).is_some_and(|name| {
            self.marks()
                .get(&name)
                .is_some_and(|mark| self.is_unchanged(&name, mark))
        })
    }

    /// Removes what was made from `source` and has since become stale, by its name. Returns how many files that was.
    pub fn clear(&self, source: &Path, is_stale: impl Fn(&str) -> bool) -> usize {
        let (source, mut removed) = (self.source_mark(source), 0);
        self.marks().retain(|name, mark| {
            let goes = mark.source == source && is_stale(name);
            if goes
                && self.is_unchanged(name, mark)
                && std::fs::remove_file(self.folder.join(name)).is_ok()
            {
                removed += 1;
            }
            !goes
        });
        removed
    }

    pub fn store(&self) -> Outcome<()> {
        let lines: String = self
            .marks()
            .iter()
            .map(|(name, mark)| {
                let stamp: String = mark
                    .stamp
                    .map_or(NO_STAMP.to_owned(), |stamp| format!("{stamp:x}"));
                format!("{} {} {stamp} {name}\n", mark.content, mark.source)
            })
            .collect();
        let path = self.folder.join(FILE_NAME);
        if lines.is_empty() && !path.exists() {
            return Ok(());
        }
        files::write(&path, format!("{OPENING}\n{lines}").as_bytes())
    }
}

/// The records of every folder that some files lie in or below.
#[derive(Default)]
pub struct Records(Mutex<BTreeMap<PathBuf, Made>>);

impl Records {
    pub fn is_own(&self, path: &Path) -> bool {
        let mut records = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        path.ancestors().skip(1).any(|folder| {
            records
                .entry(folder.to_owned())
                .or_insert_with(|| Made::open(folder))
                .is_own(path)
        })
    }
}
