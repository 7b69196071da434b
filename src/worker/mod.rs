//! Background jobs and their progress. Each kind of job has a thread of its own, so none waits behind another kind.

pub mod lane;
pub mod preview;
mod saver;
pub mod scan;

use std::path::PathBuf;
use std::sync::Arc;

use self::lane::{Lane, Pending};
use self::preview::Fit;
use self::saver::Saver;
use crate::card::Card;
use crate::jobs::Job;
use crate::jobs::Progress;
use crate::jobs::progress::{Cancel, Report};
use crate::render::Renderer;
use crate::text::{Diagnostic, Outcome};
use crate::workspace::Workspace;
use crate::workspace::drafts::LeftDraft;
use crate::workspace::spoiler_file::SpoilerFile;
use crate::workspace::watch::Watcher;

pub use saver::DraftText;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct JobId(pub usize);

/// What a background job has to tell. A result with a generation is dropped once a newer one has been asked for.
pub enum Event {
    Scan(u64, scan::Step),
    Spoiler(u64, Outcome<SpoilerFile>),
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

pub type Tell = Arc<dyn Fn(Event) + Send + Sync>;

pub struct Worker {
    tell: Tell,
    pending: Pending,
    scans: Lane,
    spoilers: Lane,
    chores: Lane,
    fits: Lane,
    exports: Lane,
    pub saver: Saver,
}

impl Worker {
    pub fn new(tell: Tell, home: crate::workspace::Home) -> Self {
        let pending = Pending::default();
        let lane = |name: &str| Lane::new(name, pending.clone(), Arc::clone(&tell));
        let saver = Saver::new(lane("saver"), Arc::clone(&tell), home);
        Self {
            scans: lane("scan").with_helpers(),
            spoilers: lane("spoiler"),
            chores: lane("chores"),
            fits: lane("fit"),
            exports: lane("export").with_helpers(),
            saver,
            tell,
            pending,
        }
    }

    /// A further lane, for work that only a front end knows how to do.
    pub fn lane(&self, name: &str) -> Lane {
        Lane::new(name, self.pending.clone(), Arc::clone(&self.tell))
    }

    #[cfg(test)]
    pub fn is_idle(&self) -> bool {
        self.pending.is_none()
    }

    pub fn scan(&mut self, generation: u64, scan: scan::Scan) {
        let tell = Arc::clone(&self.tell);
        self.scans
            .replace(move |cancel| scan.run(cancel, &|step| tell(Event::Scan(generation, step))));
    }

    pub fn load_spoiler(&mut self, generation: u64, path: PathBuf) {
        let tell = Arc::clone(&self.tell);
        self.spoilers
            .replace(move |_| tell(Event::Spoiler(generation, SpoilerFile::read(&path))));
    }

    pub fn load_renderer(&self, workspace: &Workspace) {
        let (tell, workspace) = (Arc::clone(&self.tell), workspace.clone());
        self.chores
            .queue(move |_| tell(Event::Renderer(workspace.renderer().map(Arc::new))));
    }

    /// Starting to watch a large tree takes a while, so that too is done in the background.
    pub fn watch(&self, workspace: &Workspace) {
        let (tell, changed, workspace) = (
            Arc::clone(&self.tell),
            Arc::clone(&self.tell),
            workspace.clone(),
        );
        self.chores.queue(move |_| {
            tell(Event::Watching(
                workspace.watch(move |paths| changed(Event::Changed(paths))),
            ))
        });
    }

    pub fn fit(&mut self, generation: u64, renderer: Arc<Renderer>, card: Card, side: usize) {
        let tell = Arc::clone(&self.tell);
        self.fits
            .replace(move |_| tell(Event::Fit(generation, preview::fit(&renderer, &card, side))));
    }

    pub fn export(&self, id: JobId, workspace: &Workspace, job: Job) -> Cancel {
        let (tell, workspace) = (Arc::clone(&self.tell), workspace.clone());
        self.exports.queue(move |cancel| {
            let report = Arc::clone(&tell);
            // A hundred reports are all that a bar can show.
            let progress = Progress::new(cancel.clone(), move |done, total| {
                if done.is_multiple_of(total / 100 + 1) {
                    report(Event::Progress(id, done, total));
                }
            });
            tell(Event::Finished(
                id,
                lane::guarded(|| {
                    progress
                        .go_on()
                        .and_then(|()| job.run(&workspace, &progress))
                })
                .flatten(),
            ));
        })
    }
}
