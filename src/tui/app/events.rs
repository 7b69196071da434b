//! Routes what the worker has to tell, and what has changed on disk.

use std::path::{Path, PathBuf};

use super::App;
use crate::text::Outcome;
use crate::tui::Message;

use crate::worker::{Event, Request};
use crate::workspace::changes::Changes;
use crate::workspace::{Settings, settings};

impl App {
    pub fn on_message(&mut self, message: Message) {
        match message {
            Message::Graphics(graphics) => self.preview.graphics = graphics,
            Message::Picture(generation, picture) => self.preview.on_picture(generation, *picture),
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
            Event::Scan(generation, step) => {
                self.run(|panes, ui| panes.decks.on_scan(generation, step, ui))
            }
            Event::Spoiler(generation, loaded) => {
                self.run(|panes, ui| panes.cards.on_spoiler(generation, loaded, ui))
            }
            Event::Drafts(left) => self.run(|panes, ui| panes.cards.on_drafts(left, ui)),
            Event::Proofread(generation, read) => {
                self.run(|panes, ui| panes.cards.on_proofread(generation, read, ui))
            }
            Event::Renderer(Ok(renderer)) => {
                self.preview.set_renderer(renderer);
                self.panes.cards.proofing.outdate();
            }
            Event::Fit(generation, fit) => self.preview.on_fit(generation, fit),
            Event::Progress(id, done, total) => self.panes.jobs.on_progress(id, done, total),
            Event::Finished(id, outcome) => {
                let mut has_failed: bool = false;
                self.run(|panes, ui| match panes.jobs.on_finished(id, outcome, ui) {
                    Some(written) => panes.decks.mark_written(written, ui),
                    None => has_failed = true,
                });
                self.quit_when_idle &= !has_failed;
            }
            Event::Watching(watcher) => self.watcher = watcher,
            Event::Changed(paths) => self.on_changed(&paths),
            Event::Renderer(Err(trouble)) | Event::Trouble(trouble) => {
                self.status = Some(trouble.clone());
                self.panes.jobs.note_trouble(trouble);
            }
        }
    }

    pub fn after_external_edit(&mut self, outcome: Outcome<()>) {
        self.status = outcome.err();
        self.rescan(crate::tui::decks::Reread::Decks);
        self.run(|panes, ui| panes.cards.reload_set(ui));
    }

    fn on_changed(&mut self, paths: &[PathBuf]) {
        let changes: Changes<'_> = Changes(paths);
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
            self.preview.forget();
        }
        self.run(|panes, ui| {
            panes.cards.on_changed(&changes, ui);
            panes.decks.on_changed(&changes, panes.cards.path(), ui);
        });
    }

    /// Takes over what the folder's settings file now says.
    fn reload_settings(&mut self) {
        // A failure to store has been told already.
        _ = self.worker.saver.finish();
        match Settings::load(&self.workspace.folder, &self.workspace.home) {
            Ok(stored) => self.workspace.settings = self.workspace.flags.clone().or(stored),
            Err(error) => self.status = Some(error),
        }
    }
}
