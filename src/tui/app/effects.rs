//! This module carries out the effects that panes and dialogs ask for.

use super::{App, real_cards};
use crate::documents::decks::Reread;
use crate::jobs::Job;
use crate::text::{Diagnostic, Outcome};
use crate::tui::colors::ScreenColors;
use crate::tui::effect::{Effect, Errand};
use crate::worker::Request;
use crate::workspace::Settings;

impl App {
    pub(super) fn carry_out(&mut self, effect: Effect) -> Outcome<()> {
        match effect {
            Effect::Say(message) => self.status = Some(message),

            Effect::Start { title, job, writes } => {
                if matches!(*job, Job::Restore) {
                    self.restoring = Some(self.shell.jobs.next_id());
                }
                self.status = Some(Diagnostic::note(format!("{title}…")));
                self.shell
                    .jobs
                    .add(title, writes, |id| self.worker.start(id, &self.workspace, *job));
            }
            Effect::Wrote(message) => {
                self.written.push(message.clone());
                self.status = Some(Diagnostic::note(message));
            }
            Effect::Errand(errand) => self.errand = Some(errand),

            Effect::GoTo(path) => self.go_to(&path)?,
            Effect::Change(settings) => self.change(*settings),

            Effect::Include(path) => self.workspace.paths.push(path),
            Effect::Moved { from, to } => {
                if let Some(opened) = self.workspace.paths.iter_mut().find(|path| **path == from) {
                    *opened = to;
                }
            }
            Effect::NeedCards => self.try_to(real_cards::offer_once)?,

            Effect::TurnCard => self.shell.preview.turn(),
            Effect::ShowFace(side) => self.shell.preview.turn_to(side),
        }
        Ok(())
    }

    pub(super) fn work(&mut self, request: Request) {
        self.worker.take(request, &self.workspace);
    }

    pub(super) fn load_renderer(&mut self) {
        self.work(Request::LoadRenderer(self.set_theme.clone()));
    }

    pub(super) fn rescan(&mut self, what: Reread) {
        self.open.decks.rescan(what);
        self.hand_over_requests();
    }

    /// Starts afresh in another folder or file. Decisions are stored first, as they are on quitting.
    fn go_to(&mut self, path: &std::path::Path) -> Outcome<()> {
        if self.shell.cards.is_unsaved(&self.open.set) {
            return Err(Diagnostic::error("save the open set first"));
        }
        if self.shell.jobs.running() > 0 || self.open.decks.scan.is_running {
            return Err(Diagnostic::error("wait until the work in this folder is done"));
        }
        let flags = Settings {
            preview: self.workspace.flags.preview,
            mouse: self.workspace.settings.mouse,
            ..Settings::default()
        };
        let workspace =
            crate::workspace::Workspace::open_existing(path, flags, self.workspace.home.clone())?;
        self.worker.saver.finish()?;
        let mut new = Self::new(workspace, self.depth, self.sender.clone())?;
        self.finish()?;
        self.worker.fall_silent();
        new.shell.preview.graphics = std::mem::take(&mut self.shell.preview.graphics);
        *self = new;
        Ok(())
    }

    /// Puts settings in force, stores them for this folder, and reads again what depends on them.
    fn change(&mut self, new: Settings) {
        self.workspace.change(&new);
        if new.theme.is_some() || new.border.is_some() {
            self.load_renderer();
        }
        if new.colors.is_some() {
            self.reload_colors();
        }
        if new.mouse.is_some() {
            self.errand = Some(Errand::Mouse);
        }
        if new.cards.is_some() || new.collection.is_some() {
            self.rescan(Reread::CatalogToo);
            self.work(Request::Watch);
        } else if new.bears_on_reviews() {
            self.rescan(Reread::Decks);
        }
        self.work(Request::StoreSettings(Box::new(new)));
    }

    pub(super) fn reload_colors(&mut self) {
        match ScreenColors::load(&self.workspace, self.colors.depth) {
            Ok(colors) => self.colors = colors,
            Err(error) => self.status = Some(error),
        }
    }
}
