//! Unsaved spoiler text.
//!
//! A draft's file is named `SET.SCREEN.json`. A screen holds a lock on `SCREEN.lock` while it runs, so that others leave
//! its drafts alone. Any other draft was left behind, as is one that the first release named `SET.json`.

use std::fs::{self, File, TryLockError};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};
use std::time::SystemTime;

use serde::{Deserialize, Serialize};

use super::{Home, files, saved};
use crate::text::{Diagnostic, Outcome, fingerprint, limits};

const VERSION: u32 = 1;
const KIND: &str = "drafts";

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Draft {
    /// Of the file that the text grew from.
    pub fingerprint: u64,
    pub text: String,
}

/// A draft that no running screen has.
#[derive(Clone, Debug)]
pub struct LeftDraft {
    pub stored_at: PathBuf,
    /// Where its set was, which may be gone.
    pub set: PathBuf,
    pub time: SystemTime,
    pub draft: Draft,
}

impl LeftDraft {
    /// Whether it grew from this file, which may have had another name then.
    pub fn is_of(&self, set: &Path, contents: u64) -> bool {
        let was_moved = !self.set.exists()
            && contents == self.draft.fingerprint
            && contents != fingerprint(b"");
        self.set == Path::new(&*set.to_string_lossy())
            || files::same_file(&self.set, set)
            || was_moved
    }

    /// The file that it belongs to now: its own, one of `sets` that is that one renamed, or a new one in `folder`.
    pub fn home_among(&self, sets: &[PathBuf], folder: &Path) -> PathBuf {
        if self.set.exists() {
            return self.set.clone();
        }
        let is_it = |set: &&PathBuf| {
            files::read(set, limits::SPOILER)
                .is_ok_and(|bytes| self.is_of(set, fingerprint(&bytes)))
        };
        sets.iter()
            .find(is_it)
            .cloned()
            .unwrap_or_else(|| folder.join(self.set.file_name().unwrap_or_default()))
    }
}

/// One screen's drafts.
pub struct Drafts {
    home: Home,
    screen: String,
    lock: Mutex<Option<File>>,
}

impl Drafts {
    pub fn new(home: Home) -> Self {
        let began = SystemTime::now()
            .duration_since(SystemTime::UNIX_EPOCH)
            .unwrap_or_default();
        Self {
            home,
            screen: format!("{:x}-{:x}", std::process::id(), began.as_nanos()),
            lock: Mutex::default(),
        }
    }

    fn lock_of(&self, screen: &str) -> PathBuf {
        self.home.0.join(KIND).join(format!("{screen}.lock"))
    }

    fn own_file(&self, set: &Path) -> PathBuf {
        self.home
            .saved(KIND, set)
            .with_extension(format!("{}.json", self.screen))
    }

    /// Stores a set's draft, or with None removes it.
    pub fn store(&self, set: &Path, draft: Option<&Draft>) -> Outcome<()> {
        let Some(draft) = draft else {
            return saved::remove(&self.own_file(set));
        };
        let mut lock = self.lock.lock().unwrap_or_else(PoisonError::into_inner);
        if lock.is_none() {
            let path = self.lock_of(&self.screen);
            // Without locks, as on some network file systems, another screen is only offered this draft too.
            *lock = fs::create_dir_all(files::folder_of(&path))
                .and_then(|()| File::create(&path))
                .ok()
                .filter(|file| file.lock().is_ok());
        }
        saved::store(&self.own_file(set), VERSION, set, draft)
    }

    /// Leaves a set's draft behind, as when the screen goes on to another set.
    pub fn leave(&self, set: &Path) {
        let own = self.own_file(set);
        _ = fs::rename(&own, files::unused(&own, "-left"));
    }

    /// Leaves all drafts behind, as the end of the process does.
    pub fn release(&self) {
        if self
            .lock
            .lock()
            .unwrap_or_else(PoisonError::into_inner)
            .take()
            .is_some()
        {
            _ = fs::remove_file(self.lock_of(&self.screen));
        }
    }

    pub fn remove(&self, stored_at: &Path) -> Outcome<()> {
        saved::remove(stored_at)
    }

    fn is_running(&self, screen: &str) -> bool {
        let path = self.lock_of(screen);
        let is_held = File::open(&path)
            .is_ok_and(|file| matches!(file.try_lock(), Err(TryLockError::WouldBlock)));
        if !is_held {
            _ = fs::remove_file(path);
        }
        is_held
    }

    /// The newest first, and what could not be read. A draft that its file has caught up with is removed.
    pub fn left_behind(&self) -> (Vec<LeftDraft>, Vec<Diagnostic>) {
        let (mut left, mut troubles) = (Vec::new(), Vec::new());
        for path in files::entries(&self.home.0.join(KIND)) {
            let stem = files::stem_of(&path);
            let is_in_use = || {
                stem.split_once('.')
                    .is_some_and(|(_, screen)| screen == self.screen || self.is_running(screen))
            };
            if files::suffix_of(&path) != "json" || stem.contains(saved::SET_ASIDE) || is_in_use() {
                continue;
            }
            match saved::load::<Draft>(&path, VERSION) {
                Ok(Some(envelope))
                    if files::read_text(envelope.subject.as_ref(), limits::SPOILER)
                        .is_ok_and(|text| text == envelope.work.text) =>
                {
                    troubles.extend(saved::remove(&path).err());
                }
                Ok(envelope) => left.extend(envelope.map(|envelope| {
                    LeftDraft {
                        set: envelope.subject.into(),
                        time: fs::metadata(&path)
                            .and_then(|about| about.modified())
                            .unwrap_or(SystemTime::UNIX_EPOCH),
                        draft: envelope.work,
                        stored_at: path,
                    }
                })),
                Err(trouble) => troubles.push(trouble),
            }
        }
        left.sort_by_key(|draft| std::cmp::Reverse(draft.time));
        (left, troubles)
    }
}
