//! This module passes on the worker's messages, and the changes on disk, to the parts that they concern.

use std::path::{Path, PathBuf};

use super::App;
use crate::documents::decks::Reread;
use crate::text::Outcome;
use crate::tui::{Message, cards, decks};
use crate::worker::scan::ScanStep;

use crate::worker::{Event, Request};
use crate::workspace::changes::Changes;
use crate::workspace::{Settings, settings};

impl App {
    pub fn on_message(&mut self, message: Message) {
        match message {
            Message::Graphics(graphics) => {
                self.shell.preview.graphics = graphics;
                self.when_idle();
            }
            Message::Picture(generation, picture) => {
                self.shell.preview.on_picture(generation, *picture)
            }
            Message::Worker(event) => {
                self.on_event(event);
                self.when_idle();
            }
            // The loop that owns the terminal takes these.
            Message::Input(..) | Message::Signal(_) => {}
        }
    }

    fn on_event(&mut self, event: Event) {
        match event {
            Event::Scan(generation, step) if generation == self.open.decks.scan.generation => {
                self.on_scan(step)
            }
            Event::Proofread(generation, read)
                if generation == self.open.set.proofing.generation =>
            {
                self.run(|tab| tab.on_cards(|tab| cards::on_proofread(tab, read)))
            }
            Event::Scan(..) | Event::Proofread(..) => {}
            Event::Spoiler(generation, loaded) => {
                self.run(|tab| tab.on_cards(|tab| cards::on_loaded(tab, generation, loaded)))
            }
            Event::Drafts(left) => self.run(|tab| tab.on_cards(|tab| cards::on_drafts(tab, left))),
            Event::Renderer(Ok(renderer)) => {
                self.shell.preview.set_renderer(renderer);
                self.open.set.proofing.outdate();
            }
            Event::Fit(generation, fit) => self.shell.preview.on_fit(generation, fit),
            Event::Progress(id, done, total) => self.shell.jobs.on_progress(id, done, total),
            Event::Finished(id, outcome) => {
                self.shell.quits_when_idle &= outcome.is_ok();
                if self.restoring == Some(id) {
                    self.rescan(Reread::Decks);
                }
                if self.shell.real.download.take_if(|download| *download == id).is_some() {
                    self.rescan(Reread::CatalogToo);
                } else {
                    self.written.extend(outcome.iter().map(|report| report.summary.clone()));
                }
                self.run(|tab| {
                    tab.open.decks.mark_written(tab.pane.jobs.on_finished(id, outcome, tab.ui));
                    Ok(())
                });
            }
            Event::Watching(watcher) => self.watcher = watcher,
            Event::Changed(paths) => self.on_changed(&paths),
            Event::Renderer(Err(trouble)) | Event::Trouble(trouble) => {
                self.status = Some(trouble.clone());
                self.shell.jobs.note_trouble(trouble);
            }
        }
    }

    fn on_scan(&mut self, step: ScanStep) {
        if let ScanStep::Done(sets, _) = &step {
            self.run(|tab| tab.on_cards(|tab| cards::on_found(tab, sets.clone())));
        }
        self.run(|tab| tab.on_decks(|tab| decks::on_scan(tab, step)));
        self.shell.jobs.set_notes(self.open.decks.notes.clone());
    }

    pub fn after_external_edit(&mut self, outcome: Outcome<()>) {
        self.status = outcome.err();
        self.open.set.reload();
        self.rescan(Reread::Decks);
    }

    fn on_changed(&mut self, paths: &[PathBuf]) {
        let changes = Changes(paths);
        if changes.names(settings::FILE_NAME) {
            self.reload_settings();
        }
        if changes.has_a_folder() || changes.any(|path| self.workspace.is_of_a_theme(path)) {
            self.load_renderer();
            self.reload_colors();
        }
        if changes.has_a_folder() || changes.any(Path::is_symlink) {
            self.work(Request::Watch);
        }
        if changes.may_hold_pictures() {
            self.shell.preview.forget();
        }
        self.open.set.on_changed(&changes, self.workspace.settings.art.as_deref());
        self.open.decks.on_changed(&changes, self.open.set.path());
        self.hand_over_requests();
    }

    /// Reads the folder's settings file again, and takes over what it says.
    fn reload_settings(&mut self) {
        // If storing has failed, the user has already been told.
        _ = self.worker.saver.finish();
        match Settings::load(&self.workspace.folder, &self.workspace.home) {
            Ok(stored) => self.workspace.settings = self.workspace.flags.clone().or(stored),
            Err(error) => self.status = Some(error),
        }
    }
}
