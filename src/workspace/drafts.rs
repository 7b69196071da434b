//! This module keeps unsaved spoiler text as drafts.
//!
//! A draft's file is named `SET.SCREEN.json`. A screen holds a lock on `SCREEN.lock` while it runs, so that others
//! leave its drafts alone. Any other draft was left behind, as is one that the first release named `SET.json`.
//!
//! A draft holds the whole text, since its set may be changed or gone by the time that it is wanted. A keystroke
//! rewrites only the small file `SET.SCREEN.edit` beside it, which says how the text has changed since.

use std::collections::BTreeMap;
use std::fs::{self, File, TryLockError};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};
use std::time::SystemTime;

use serde::{Deserialize, Serialize};

use super::{Home, files, saved};
use crate::text::{Diagnostic, Outcome, fingerprint, limits};

const VERSION: u32 = 1;
const KIND: &str = "drafts";
const EDIT_SUFFIX: &str = "edit";
/// Once an edit has more bytes than this, the whole text is stored again.
const LONGEST_EDIT: usize = 1500;

/// An edit replaces one stretch of a stored draft.
#[derive(Serialize, Deserialize)]
struct DraftEdit {
    /// This is the fingerprint of the stored text that the edit applies to.
    of: u64,
    start: usize,
    end: usize,
    text: String,
}

impl DraftEdit {
    fn between(stored: &StoredDraft, new: &str) -> Self {
        let old = &stored.draft.text;
        let start = old.floor_char_boundary(
            old.bytes().zip(new.bytes()).take_while(|(old, new)| old == new).count(),
        );
        let same_end = old[start..]
            .bytes()
            .rev()
            .zip(new[start..].bytes().rev())
            .take_while(|(old, new)| old == new)
            .count();
        let end = old.ceil_char_boundary(old.len() - same_end);
        Self {
            of: stored.of,
            start,
            end,
            text: new[start..new.len() - (old.len() - end)].to_owned(),
        }
    }
}

/// This is a draft as its file has it. `of` is the fingerprint of its text.
struct StoredDraft {
    draft: Draft,
    of: u64,
}

/// Loads a draft, and applies the edit that is stored beside it.
fn load(path: &Path) -> Outcome<Option<saved::Envelope<Draft>>> {
    let Some(mut whole) = saved::load::<Draft>(path, VERSION)? else {
        return Ok(None);
    };
    let text = &mut whole.work.text;
    let edit = saved::load(&path.with_extension(EDIT_SUFFIX), VERSION).ok().flatten();
    if let Some(DraftEdit { of, start, end, text: new }) = edit.map(|envelope| envelope.work)
        && of == fingerprint(text.as_bytes())
        && text.get(start..end).is_some()
    {
        text.replace_range(start..end, &new);
    }
    Ok(Some(whole))
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Draft {
    /// This identifies the bytes of the file that the text grew from.
    pub fingerprint: u64,
    pub text: String,
}

/// A left draft belongs to no running screen.
#[derive(Clone, Debug)]
pub struct LeftDraft {
    pub stored_at: PathBuf,
    /// The draft's set had this path, but may be gone.
    pub set: PathBuf,
    pub time: SystemTime,
    pub draft: Draft,
}

impl LeftDraft {
    /// Says whether the draft grew from this file, which may have had another name then.
    pub fn is_of(&self, set: &Path, contents: u64) -> bool {
        let was_moved = !self.set.exists()
            && contents == self.draft.fingerprint
            && contents != fingerprint(b"");
        self.set == Path::new(&*set.to_string_lossy())
            || files::same_file(&self.set, set)
            || was_moved
    }

    /// Returns the draft's file: the original, or the same file under a new name in `sets`, or a new one in `folder`.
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

pub struct Drafts {
    home: Home,
    screen: String,
    lock: Mutex<Option<File>>,
    stored: Mutex<BTreeMap<PathBuf, StoredDraft>>,
}

impl Drafts {
    pub fn new(home: Home) -> Self {
        let began = SystemTime::now().duration_since(SystemTime::UNIX_EPOCH).unwrap_or_default();
        Self {
            home,
            screen: format!("{:x}-{:x}", std::process::id(), began.as_nanos()),
            lock: Mutex::default(),
            stored: Mutex::default(),
        }
    }

    fn lock_of(&self, screen: &str) -> PathBuf {
        self.home.0.join(KIND).join(format!("{screen}.lock"))
    }

    fn own_file(&self, set: &Path) -> PathBuf {
        self.home.saved(KIND, set).with_extension(format!("{}.json", self.screen))
    }

    /// Stores a set's draft, or removes it if `draft` is None.
    pub fn store(&self, set: &Path, draft: Option<&Draft>) -> Outcome<()> {
        let file = self.own_file(set);
        let mut stored = self.stored.lock().unwrap_or_else(PoisonError::into_inner);
        let Some(draft) = draft else {
            stored.remove(set);
            return self.remove(&file);
        };
        let mut lock = self.lock.lock().unwrap_or_else(PoisonError::into_inner);
        if lock.is_none() {
            let path = self.lock_of(&self.screen);
            // Some network file systems have no locks. The only harm is that another screen is offered this draft too.
            *lock = fs::create_dir_all(files::folder_of(&path))
                .and_then(|()| File::create(&path))
                .ok()
                .filter(|file| file.lock().is_ok());
        }
        let base = stored
            .get(set)
            .filter(|base| base.draft.fingerprint == draft.fingerprint && file.exists());
        if let Some(edit) = base
            .map(|base| DraftEdit::between(base, &draft.text))
            .filter(|edit| edit.text.len() <= LONGEST_EDIT)
        {
            return saved::store(&file.with_extension(EDIT_SUFFIX), VERSION, set, edit);
        }
        saved::store(&file, VERSION, set, draft)?;
        stored.insert(
            set.to_owned(),
            StoredDraft { draft: draft.clone(), of: fingerprint(draft.text.as_bytes()) },
        );
        saved::remove(&file.with_extension(EDIT_SUFFIX))
    }

    /// Leaves a set's draft behind, as when the screen goes on to another set.
    pub fn leave(&self, set: &Path) {
        let own = self.own_file(set);
        let left = files::unused(&own, "-left");
        _ = fs::rename(&own, &left);
        _ = fs::rename(own.with_extension(EDIT_SUFFIX), left.with_extension(EDIT_SUFFIX));
    }

    /// Leaves all drafts behind, as the end of the process does.
    pub fn release(&self) {
        if self.lock.lock().unwrap_or_else(PoisonError::into_inner).take().is_some() {
            _ = fs::remove_file(self.lock_of(&self.screen));
        }
    }

    pub fn remove(&self, stored_at: &Path) -> Outcome<()> {
        saved::remove(stored_at)?;
        saved::remove(&stored_at.with_extension(EDIT_SUFFIX))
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

    /// Returns the drafts that were left behind, newest first, and errors for those that could not be read. A draft is
    /// removed if its set's file already has the same text.
    pub fn left_behind(&self) -> (Vec<LeftDraft>, Vec<Diagnostic>) {
        let mut left = Vec::new();
        let mut troubles = Vec::new();
        for path in files::entries(&self.home.0.join(KIND)) {
            let stem = files::stem_of(&path);
            let is_in_use = || {
                stem.split_once('.')
                    .is_some_and(|(_, screen)| screen == self.screen || self.is_running(screen))
            };
            if files::suffix_of(&path) != "json" || stem.contains(saved::SET_ASIDE) || is_in_use() {
                continue;
            }
            match load(&path) {
                Ok(Some(envelope))
                    if files::read_text(envelope.subject.as_ref(), limits::SPOILER)
                        .is_ok_and(|text| text == envelope.work.text) =>
                {
                    troubles.extend(self.remove(&path).err());
                }
                Ok(envelope) => left.extend(envelope.map(|envelope| {
                    LeftDraft {
                        set: envelope.subject.into(),
                        time: fs::metadata(path.with_extension(EDIT_SUFFIX))
                            .or_else(|_| fs::metadata(&path))
                            .and_then(|about| about.modified())
                            .unwrap_or(SystemTime::UNIX_EPOCH),
                        draft: envelope.work,
                        stored_at: path,
                    }
                })),
                Err(trouble) => troubles.push(trouble),
            }
        }
        left.sort_by_cached_key(|draft| std::cmp::Reverse(draft.time));
        (left, troubles)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_key_stores_only_what_changed_and_the_draft_comes_back_whole() {
        let root = tempfile::tempdir().unwrap();
        let drafts = Drafts::new(Home(root.path().into()));
        let set = root.path().join("set.txt");
        let draft = |typed: &str| Draft {
            fingerprint: 1,
            text: format!("{0}{typed}{0}", "é".repeat(9000)),
        };
        drafts.store(&set, Some(&draft("a"))).unwrap();
        let whole = fs::read(drafts.own_file(&set)).unwrap();
        drafts.store(&set, Some(&draft("è"))).unwrap();
        assert_eq!(fs::read(drafts.own_file(&set)).unwrap(), whole);
        assert!(fs::read(drafts.own_file(&set).with_extension(EDIT_SUFFIX)).unwrap().len() < 300);
        drafts.leave(&set);
        let (left, _) = drafts.left_behind();
        assert_eq!(left[0].draft.text, draft("è").text);
        drafts.remove(&left[0].stored_at).unwrap();
        drafts.release();
        assert_eq!(files::entries(&root.path().join(KIND)), [] as [PathBuf; 0]);
    }
}
