//! Routes what the worker has to tell, and what has changed on disk.

use std::path::{Path, PathBuf};

use super::App;
use crate::text::Outcome;
use crate::tui::Message;
use crate::tui::decks::Reread;
use crate::worker::{Event, Request};
use crate::workspace::pictures::is_picture;
use crate::workspace::{Settings, files, settings};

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
            Event::Renderer(Ok(renderer)) => self.preview.set_renderer(renderer),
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
        self.run(|panes, ui| panes.cards.reload_set(ui));
    }

    fn on_changed(&mut self, paths: &[PathBuf]) {
        let any = |test: &dyn Fn(&Path) -> bool| -> bool { paths.iter().any(|path| test(path)) };
        let named =
            |name: &str| -> bool { any(&|path| files::name_of(path).eq_ignore_ascii_case(name)) };
        // A folder that is new, moved or removed may hold anything.
        let folder_changed: bool = any(&|path| path.is_dir() || path.extension().is_none());
        if named(settings::FILE_NAME) {
            self.reload_settings();
        }
        if folder_changed || any(&|path| self.workspace.is_of_a_theme(path)) {
            self.work(Request::LoadRenderer);
            self.reload_colors();
        }
        if folder_changed || any(&Path::is_symlink) {
            self.work(Request::Watch);
        }
        if folder_changed || any(&is_picture) {
            self.panes
                .cards
                .look_for_pictures(self.workspace.settings.art.as_deref());
            self.preview.forget();
        }
        let own_set: Option<PathBuf> = self.panes.cards.path().map(Path::to_owned);
        if own_set.is_some()
            && (folder_changed
                || named("Simplify.txt")
                || any(&|path| Some(path) == own_set.as_deref()))
        {
            self.run(|panes, ui| panes.cards.reload_set(ui));
        }
        let is_a_catalog_in_use: bool = any(&|path| {
            self.panes
                .decks
                .catalog()
                .files
                .iter()
                .any(|file| file == path)
        });
        if is_a_catalog_in_use
            || [
                "Manalink.csv",
                "Cards.dat",
                "cardmap.txt",
                settings::FILE_NAME,
            ]
            .into_iter()
            .any(named)
        {
            self.rescan(Reread::CatalogToo);
        } else if any(&|path| {
            !is_picture(path) && (Some(path) != own_set.as_deref() || !path.exists())
        }) {
            self.rescan(Reread::Decks);
        }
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
