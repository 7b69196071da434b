//! The worker runs background jobs. Each kind of job has its own thread, so none waits behind another kind.

pub mod lane;
pub mod preview;
mod saver;
pub mod scan;

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use self::lane::{Lane, Pending};
use self::preview::Fit;
pub use self::saver::Saver;
use crate::card::Card;
use crate::catalog::Catalog;
use crate::jobs::Job;
use crate::jobs::Progress;
use crate::jobs::progress::{Cancel, Report};
use crate::jobs::proofread::Proofread;
use crate::render::Renderer;
use crate::text::{Diagnostic, Outcome};
use crate::workspace::decisions::DecisionChange;
use crate::workspace::drafts::LeftDraft;
use crate::workspace::spoiler_file::SpoilerFile;
use crate::workspace::watch::Watcher;
use crate::workspace::{Settings, Workspace};

pub use saver::DraftText;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct JobId(pub usize);

/// An event is a message from a background job. A result is dropped once a newer generation has been asked for.
pub enum Event {
    Scan(u64, scan::ScanStep),
    Spoiler(u64, Outcome<SpoilerFile>),
    Proofread(u64, Box<Proofread>),
    Drafts(Vec<LeftDraft>),
    Renderer(Outcome<Arc<Renderer>>),
    Fit(u64, Fit),
    Progress(JobId, usize, usize),
    Finished(JobId, Outcome<Report>),
    Watching(Option<Watcher>),
    Changed(Vec<PathBuf>),
    /// Something went wrong that belongs to no job.
    Trouble(Diagnostic),
}

/// A request asks for background work that the Jobs tab does not list. Its generation number comes back with the
/// result.
pub enum Request {
    Scan(u64, scan::Scan),
    LoadSpoiler(u64, PathBuf),
    Proofread(u64, SpoilerFile, Arc<Catalog>),
    /// This loads a renderer with the theme of the set that is shown.
    LoadRenderer(crate::workspace::themes::ThemeWish),
    Watch,
    Fit {
        generation: u64,
        renderer: Arc<Renderer>,
        card: Box<Card>,
        side: usize,
    },
    StoreDecisions(BTreeMap<PathBuf, DecisionChange>),
    /// This stores a set's draft, or removes it if the text is None.
    StoreDraft(PathBuf, Option<DraftText>),
    /// This removes a draft that has been taken up or discarded. The path is the file that the draft is stored in.
    SupersedeDraft(PathBuf),
    /// This lists the drafts that were left behind, including that of the given set, which this screen is leaving.
    ListDrafts(Option<PathBuf>),
    StoreSettings(Box<Settings>),
}

pub type Tell = Arc<dyn Fn(Event) + Send + Sync>;

pub struct Worker {
    tell: Tell,
    is_heard: Arc<AtomicBool>,
    pending: Pending,
    scans: Lane,
    spoilers: Lane,
    proofs: Lane,
    chores: Lane,
    fits: Lane,
    exports: Lane,
    pub saver: Saver,
}

impl Worker {
    pub fn new(tell: Tell, home: crate::workspace::Home) -> Self {
        let is_heard: Arc<AtomicBool> = Arc::new(true.into());
        let switch = Arc::clone(&is_heard);
        let tell: Tell = Arc::new(move |event| {
            if switch.load(Ordering::Relaxed) {
                tell(event);
            }
        });
        let pending = Pending::default();
        let lane = |name: &str| Lane::new(name, pending.clone(), Arc::clone(&tell));
        let saver = Saver::new(lane("saver"), Arc::clone(&tell), home);
        Self {
            scans: lane("scan").with_helpers(),
            spoilers: lane("spoiler"),
            proofs: lane("proofread").with_helpers(),
            chores: lane("chores"),
            fits: lane("fit"),
            exports: lane("export").with_helpers(),
            saver,
            is_heard,
            tell,
            pending,
        }
    }

    /// Stops passing on events, for when the results of the remaining jobs are no longer wanted.
    pub fn fall_silent(&self) {
        self.is_heard.store(false, Ordering::Relaxed);
    }

    /// Starts a further lane, for work that only a front end knows how to do.
    pub fn lane(&self, name: &str) -> Lane {
        Lane::new(name, self.pending.clone(), Arc::clone(&self.tell))
    }

    #[cfg(test)]
    pub fn is_idle(&self) -> bool {
        self.pending.is_none()
    }

    pub fn take(&mut self, request: Request, workspace: &Workspace) {
        let tell = Arc::clone(&self.tell);
        match request {
            Request::Scan(generation, scan) => {
                let workspace = workspace.clone();
                self.scans.replace(move |cancel| {
                    scan.run(&workspace, cancel, &|step| tell(Event::Scan(generation, step)))
                });
            }
            Request::LoadSpoiler(generation, path) => self
                .spoilers
                .replace(move |_| tell(Event::Spoiler(generation, SpoilerFile::read(&path)))),
            Request::Proofread(generation, file, catalog) => {
                let workspace = workspace.clone();
                self.proofs.replace(move |_| {
                    tell(Event::Proofread(
                        generation,
                        Box::new(Proofread::of(file, &catalog, &workspace)),
                    ))
                });
            }
            Request::LoadRenderer(theme) => {
                let workspace = workspace.clone();
                self.chores.queue(move |_| {
                    tell(Event::Renderer(workspace.renderer(&theme).map(Arc::new)))
                });
            }
            // Starting to watch a large tree takes a while.
            Request::Watch => {
                let changed = Arc::clone(&tell);
                let workspace = workspace.clone();
                self.chores.queue(move |_| {
                    tell(Event::Watching(
                        workspace.watch(move |paths| changed(Event::Changed(paths))),
                    ))
                });
            }
            Request::Fit { generation, renderer, card, side } => self.fits.replace(move |_| {
                tell(Event::Fit(generation, preview::fit(&renderer, &card, side)))
            }),
            Request::StoreDecisions(changes) => self.saver.decisions(changes),
            Request::StoreDraft(set, draft) => self.saver.draft(set, draft),
            Request::SupersedeDraft(stored_at) => self.saver.supersede(stored_at),
            Request::ListDrafts(leaving) => self.saver.list_drafts(leaving),
            Request::StoreSettings(settings) => {
                self.saver.settings(workspace.folder.clone(), *settings)
            }
        }
    }

    pub fn start(&self, id: JobId, workspace: &Workspace, job: Job) -> Cancel {
        let tell = Arc::clone(&self.tell);
        let workspace = workspace.clone();
        self.exports.queue(move |cancel| {
            let report = Arc::clone(&tell);
            // Progress is reported about a hundred times at most, since a bar can show no more.
            let progress = Progress::new(cancel.clone(), move |done, total| {
                if done.is_multiple_of(total / 100 + 1) {
                    report(Event::Progress(id, done, total));
                }
            });
            tell(Event::Finished(
                id,
                lane::guarded(|| progress.go_on().and_then(|()| job.run(&workspace, &progress)))
                    .flatten(),
            ));
        })
    }
}
