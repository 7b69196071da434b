//! The saver stores decisions, drafts and settings as they change, without making a key press wait for the disk.

use std::collections::BTreeMap;
use std::ops::Range;
use std::path::PathBuf;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use super::lane::Lane;
use super::{Event, Tell};
use crate::text::Outcome;
use crate::text::splice::spliced;
use crate::workspace::decisions::DecisionChange;
use crate::workspace::drafts::{Draft, Drafts};
use crate::workspace::{Home, settings};

/// A draft's text is a set's text with one stretch replaced. The saver puts it together, so that the thread that reads
/// keys does not have to.
pub struct DraftText {
    pub fingerprint: u64,
    pub base: Arc<String>,
    pub edit: (Range<usize>, String),
}

/// These changes are not yet stored. Those that come while the disk is busy are stored together.
#[derive(Default)]
struct Unstored {
    decisions: BTreeMap<PathBuf, DecisionChange>,
    drafts: BTreeMap<PathBuf, Option<DraftText>>,
    /// These files hold drafts that have been taken up or discarded. They are removed once the other drafts are stored.
    superseded: Vec<PathBuf>,
}

impl Unstored {
    fn add(&mut self, later: Self) {
        for (deck, change) in later.decisions {
            match self
                .decisions
                .get_mut(&deck)
                .filter(|earlier| earlier.after.fingerprint == change.after.fingerprint)
            {
                Some(earlier) => earlier.after = change.after,
                None => _ = self.decisions.insert(deck, change),
            }
        }
        self.drafts.extend(later.drafts);
        self.superseded.extend(later.superseded);
    }
}

struct Store {
    home: Home,
    drafts: Drafts,
    unstored: Mutex<Unstored>,
}

impl Store {
    fn unstored(&self) -> MutexGuard<'_, Unstored> {
        self.unstored.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Stores the waiting changes. What cannot be stored waits for the next try.
    fn flush(&self) -> Outcome<()> {
        let mut taken = std::mem::take(&mut *self.unstored());
        let whole = |draft: &DraftText| Draft {
            fingerprint: draft.fingerprint,
            text: spliced(&draft.base, vec![draft.edit.clone()]),
        };
        let drafts = taken.drafts.iter().try_for_each(|(set, draft)| {
            self.drafts.store(set, draft.as_ref().map(whole).as_ref())
        });
        let drafts = drafts
            .and_then(|()| taken.superseded.iter().try_for_each(|file| self.drafts.remove(file)));
        let decisions = if taken.decisions.is_empty() {
            Ok(())
        } else {
            self.home.store_decisions(&taken.decisions)
        };
        if drafts.is_ok() {
            (taken.drafts, taken.superseded) = Default::default();
        }
        if decisions.is_ok() {
            taken.decisions.clear();
        }
        let mut unstored = self.unstored();
        taken.add(std::mem::take(&mut unstored));
        *unstored = taken;
        drafts.and(decisions)
    }
}

pub struct Saver {
    lane: Lane,
    tell: Tell,
    store: Arc<Store>,
}

impl Saver {
    pub fn new(lane: Lane, tell: Tell, home: Home) -> Self {
        let store = Store { drafts: Drafts::new(home.clone()), home, unstored: Mutex::default() };
        Self { lane, tell, store: Arc::new(store) }
    }

    pub fn decisions(&self, decisions: BTreeMap<PathBuf, DecisionChange>) {
        self.note(Unstored { decisions, ..Unstored::default() });
    }

    /// Stores a set's draft, or removes it if `draft` is None.
    pub fn draft(&self, set: PathBuf, draft: Option<DraftText>) {
        self.note(Unstored { drafts: [(set, draft)].into(), ..Unstored::default() });
    }

    pub fn supersede(&self, stored_at: PathBuf) {
        self.note(Unstored { superseded: vec![stored_at], ..Unstored::default() });
    }

    /// Reports the drafts that were left behind, including this screen's draft of the set that it is `leaving`.
    pub fn list_drafts(&self, leaving: Option<PathBuf>) {
        let store = Arc::clone(&self.store);
        let tell = Arc::clone(&self.tell);
        self.lane.queue(move |_| {
            if let Some(set) = leaving {
                store.drafts.leave(&set);
            }
            let (left, troubles) = store.drafts.left_behind();
            tell(Event::Drafts(left));
            for trouble in troubles {
                tell(Event::Trouble(trouble));
            }
        });
    }

    pub fn settings(&self, folder: PathBuf, changed: settings::Settings) {
        self.run(move |store| settings::store(&folder, &store.home, &changed));
    }

    /// Waits until everything is stored, or says why it cannot be.
    pub fn finish(&self) -> Outcome<()> {
        self.lane.finish();
        self.store.flush()
    }

    /// Lets other screens take up this screen's drafts.
    pub fn release(&self) {
        self.store.drafts.release();
    }

    fn note(&self, change: Unstored) {
        self.store.unstored().add(change);
        self.run(Store::flush);
    }

    fn run(&self, work: impl FnOnce(&Store) -> Outcome<()> + Send + 'static) {
        let store = Arc::clone(&self.store);
        let tell = Arc::clone(&self.tell);
        self.lane
            .queue(move |_| work(&store).unwrap_or_else(|trouble| tell(Event::Trouble(trouble))));
    }
}
