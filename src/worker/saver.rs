//! Stores decisions, drafts and settings as they change, without making a key wait for the disk.

use std::ops::Range;
use std::path::PathBuf;
use std::sync::{Arc, Mutex, PoisonError};

use rustc_hash::FxHashMap;

use super::lane::Lane;
use super::{Event, Tell};
use crate::text::Outcome;
use crate::workspace::decisions::Change;
use crate::workspace::drafts::Draft;
use crate::workspace::{Workspace, settings};

/// A list's text with one stretch replaced. The whole is put together off the thread that reads keys.
pub struct DraftText {
    pub fingerprint: u64,
    pub base: Arc<String>,
    pub edit: (Range<usize>, String),
}

/// Changes that are not yet stored. Those that come while the disk is busy are stored together.
#[derive(Default)]
struct Unstored {
    decisions: std::collections::BTreeMap<PathBuf, Change>,
    drafts: FxHashMap<PathBuf, Option<DraftText>>,
}

pub struct Saver {
    lane: Lane,
    tell: Tell,
    unstored: Arc<Mutex<Unstored>>,
}

impl Saver {
    pub fn new(lane: Lane, tell: Tell) -> Self {
        Self {
            lane,
            tell,
            unstored: Arc::default(),
        }
    }

    pub fn decisions(&self, workspace: &Workspace, changes: Vec<(PathBuf, Change)>) {
        self.note(workspace, |unstored| {
            for (deck, change) in changes {
                match unstored
                    .decisions
                    .get_mut(&deck)
                    .filter(|earlier| earlier.after.fingerprint == change.after.fingerprint)
                {
                    Some(earlier) => earlier.after = change.after,
                    None => _ = unstored.decisions.insert(deck, change),
                }
            }
        });
    }

    /// None removes the draft.
    pub fn draft(&self, workspace: &Workspace, spoiler: PathBuf, draft: Option<DraftText>) {
        self.note(workspace, |unstored| {
            _ = unstored.drafts.insert(spoiler, draft)
        });
    }

    pub fn setting(&self, workspace: &Workspace, key: &'static str, value: toml::Value) {
        let (folder, home) = (workspace.folder.clone(), workspace.home.clone());
        self.run(move || settings::store(&folder, &home, key, &value));
    }

    /// Waits until everything is stored.
    pub fn finish(&self) {
        self.lane.finish();
    }

    fn note(&self, workspace: &Workspace, change: impl FnOnce(&mut Unstored)) {
        change(&mut self.unstored.lock().unwrap_or_else(PoisonError::into_inner));
        let (unstored, home) = (Arc::clone(&self.unstored), workspace.home.clone());
        self.run(move || {
            let Unstored { decisions, drafts } =
                std::mem::take(&mut *unstored.lock().unwrap_or_else(PoisonError::into_inner));
            let whole = |draft: DraftText| Draft {
                fingerprint: draft.fingerprint,
                text: crate::text::splice::spliced(&draft.base, vec![draft.edit]),
            };
            let drafts = drafts
                .into_iter()
                .try_for_each(|(spoiler, draft)| home.store_draft(&spoiler, draft.map(whole)));
            if decisions.is_empty() {
                drafts
            } else {
                home.store_decisions(&decisions).and(drafts)
            }
        });
    }

    fn run(&self, store: impl FnOnce() -> Outcome<()> + Send + 'static) {
        let tell = Arc::clone(&self.tell);
        self.lane
            .queue(move |_| store().unwrap_or_else(|trouble| tell(Event::Trouble(trouble))));
    }
}
