//! The output folder's record of which files are this program's own copies. Holding it locks the folder.
//!
//! A line is added before each copy is written, so a killed run leaves no copy that the next takes for a stranger's.

use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

use rustc_hash::FxHashMap;

use super::files;
use crate::text::{Diagnostic, Outcome, Severity, fingerprint, limits};

pub const FILE_NAME: &str = ".cardwright-output";
const OPENING: &str = "cardwright output, version 1\n";

pub struct Ledger {
    folder: PathBuf,
    file: File,
    /// The folder above, from which sources are named, so that the two can be moved together.
    above: PathBuf,
    /// By a fingerprint of the path, fingerprints of the contents that were written there and of their sources' names.
    own: std::sync::Mutex<FxHashMap<u64, Vec<u64>>>,
}

fn key(relative: &Path) -> u64 {
    fingerprint(relative.as_os_str().as_encoded_bytes())
}

impl Ledger {
    /// Waits until no other Cardwright is writing to the folder.
    pub fn open(folder: &Path) -> Outcome<Self> {
        let open = || {
            fs::create_dir_all(folder)?;
            let mut file = File::options()
                .read(true)
                .write(true)
                .create(true)
                .truncate(false)
                .open(folder.join(FILE_NAME))?;
            // Some network file systems have no locks; the run then goes on without one.
            _ = file.lock();
            let mut bytes = Vec::new();
            (&file)
                .take(limits::SAVED_STATE.bytes)
                .read_to_end(&mut bytes)?;
            file.write_all(if bytes.is_empty() { OPENING } else { "\n" }.as_bytes())?;
            io::Result::Ok((file, bytes))
        };
        let (file, bytes) = open().map_err(|error| Diagnostic::io("write to", folder, &error))?;
        let mut own: FxHashMap<u64, Vec<u64>> = FxHashMap::default();
        let number = |text: &str| u64::from_str_radix(text, 16).ok();
        for (path, content) in String::from_utf8_lossy(&bytes).lines().filter_map(|line| {
            line.split_once(' ')
                .and_then(|(path, content)| number(path).zip(number(content)))
        }) {
            own.entry(path).or_default().push(content);
        }
        let folders = walkdir::WalkDir::new(folder)
            .into_iter()
            .flatten()
            .filter(|entry| entry.file_type().is_dir());
        for entry in folders {
            files::sweep(entry.path(), std::time::Duration::from_secs(2));
        }
        Ok(Self {
            folder: folder.to_owned(),
            above: files::resolved(&folder.join("..")).unwrap_or_default(),
            file,
            own: own.into(),
        })
    }

    /// What stands for a source in the record, so that one deck's copy is never taken for its namesake's.
    fn origin(&self, source: &Path) -> u64 {
        let source = files::resolved(source).unwrap_or_else(|_| source.to_owned());
        key(source.strip_prefix(&self.above).unwrap_or(&source))
    }

    fn is_own(&self, relative: &Path, content: &[u8], origin: u64) -> bool {
        self.own.lock().is_ok_and(|own| {
            own.get(&key(relative))
                .is_some_and(|contents| contents.contains(&(fingerprint(content) ^ origin)))
        })
    }

    /// Writes a copy of `source`. A file there that someone else wrote or edited is kept beside it, and reported.
    pub fn write(
        &self,
        relative: &Path,
        bytes: &[u8],
        source: &Path,
    ) -> Outcome<Option<Diagnostic>> {
        let path = self.folder.join(relative);
        let old = path
            .exists()
            .then(|| files::read(&path, limits::DECK))
            .transpose()?;
        if old.is_some() && files::same_file(&path, source) {
            return Err(Diagnostic::error(
                "a link makes this the source deck itself, which is never changed",
            )
            .in_file(&path));
        }
        let (mut kept, origin) = (None, self.origin(source));
        if old
            .as_deref()
            .is_some_and(|old| old != bytes && !self.is_own(relative, old, origin))
        {
            let note =
                files::keep_as_backup(&path, "it was edited, or is no copy of this deck, and")?;
            kept = Some(note.with_severity(Severity::Warning));
        }
        if !self.is_own(relative, bytes, origin) {
            let content = fingerprint(bytes) ^ origin;
            let mut own = self
                .own
                .lock()
                .unwrap_or_else(std::sync::PoisonError::into_inner);
            own.entry(key(relative)).or_default().push(content);
            (&self.file)
                .write_all(format!("{:x} {content:x}\n", key(relative)).as_bytes())
                .map_err(|error| Diagnostic::io("write", &path, &error))?;
        }
        if old.as_deref() != Some(bytes) {
            files::write(&path, bytes)?;
        }
        Ok(kept)
    }

    /// Removes an earlier run's copy, unless it has been edited since.
    pub fn remove_own(&self, relative: &Path, source: &Path) -> Option<Diagnostic> {
        let path = self.folder.join(relative);
        if !self
            .own
            .lock()
            .is_ok_and(|own| own.contains_key(&key(relative)))
            || files::same_file(&path, source)
        {
            return None;
        }
        if !self.is_own(
            relative,
            &files::read(&path, limits::DECK).ok()?,
            self.origin(source),
        ) {
            return Some(
                Diagnostic::warning("this older copy has been edited, or is of another deck, so it is left in place")
                    .in_file(&path),
            );
        }
        fs::remove_file(&path)
            .err()
            .map(|error| Diagnostic::io("remove", &path, &error))
    }

    /// Removes the folders that removing copies has emptied.
    pub fn prune(&self, below: &str) {
        let folders = walkdir::WalkDir::new(self.folder.join(below))
            .contents_first(true)
            .into_iter()
            .flatten();
        for entry in folders.filter(|entry| entry.file_type().is_dir()) {
            _ = fs::remove_dir(entry.path());
        }
    }
}
