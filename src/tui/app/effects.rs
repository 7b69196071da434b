//! Does what panes and dialogs want done.

use super::App;
use crate::documents::decks::Reread;
use crate::text::{Diagnostic, Outcome};
use crate::tui::answer::{Answer, QuitAnswer};
use crate::tui::colors::Colors;
use crate::tui::effect::{Effect, Errand};
use crate::tui::{cards, decks};

use crate::worker::Request;
use crate::workspace::Settings;

impl App {
    pub(super) fn carry_out(&mut self, effect: Effect) {
        match effect {
            Effect::Say(message) => self.status = Some(message),
            Effect::Open(dialog) => self.dialog = Some(dialog),
            Effect::Start { title, job, writes } => {
                self.status = Some(Diagnostic::note(format!("{title}…")));
                self.panes
                    .jobs
                    .add(title, writes, |id| self.worker.start(id, &self.workspace, *job));
            }
            Effect::Wrote(message) => {
                self.written.push(message.clone());
                self.status = Some(Diagnostic::note(message));
            }
            Effect::Errand(errand) => self.errand = Some(errand),
            Effect::Act(action) => self.act(action),
            Effect::GoTo(path) => self.answer(Answer::GoTo(path)),
            Effect::Change(settings) => self.change(*settings),
            Effect::OnceStored(answer) => match self.worker.saver.finish() {
                Ok(()) => self.answer(answer),
                Err(error) => self.status = Some(error),
            },
            Effect::Include(path) => self.workspace.paths.push(path),
            Effect::Moved { from, to } => {
                if let Some(opened) = self.workspace.paths.iter_mut().find(|path| **path == from) {
                    *opened = to;
                }
            }
            Effect::NeedCards => _ = self.offer_cards(),
            Effect::TurnCard => self.preview.turn(),
            Effect::ShowFace(side) => self.preview.turn_to(side),
        }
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

    pub(super) fn answer(&mut self, answer: Answer) {
        let outcome = self.try_answer(answer);
        self.report(outcome);
    }

    /// An error says why the answer will not do.
    pub(super) fn try_answer(&mut self, answer: Answer) -> Outcome<()> {
        match answer {
            Answer::Decks(answer) => self.on_decks(|tab| decks::answer(tab, answer))?,
            Answer::Cards(answer) => self.on_cards(|tab| cards::answer(tab, answer))?,
            Answer::Download => self.download(),
            Answer::ShowScans => self.show_scans(true),
            Answer::GoTo(path) => self.go_to(&path)?,
            Answer::Act(action) => self.act(action),
            Answer::Settings(settings) => self.change(*settings),
            Answer::Quit(QuitAnswer::Now) => self.leave(),
            Answer::Quit(QuitAnswer::Anyway) => self.errand = Some(Errand::Quit),
            Answer::Quit(QuitAnswer::WhenIdle) => self.quit_when_idle = true,
            Answer::Quit(how @ (QuitAnswer::AfterWriting | QuitAnswer::AfterWritingInPlace)) => {
                let write = if how == QuitAnswer::AfterWriting {
                    decks::write_copies
                } else {
                    decks::write_in_place
                };
                self.on_decks(write);
                self.quit_when_idle = true;
            }
        }
        Ok(())
    }

    /// Starts afresh somewhere else. Decisions are stored, as they are on quitting.
    fn go_to(&mut self, path: &std::path::Path) -> Outcome<()> {
        if self.panes.cards.is_unsaved(&self.open.set) {
            return Err(Diagnostic::error("save the open set first"));
        }
        if self.panes.jobs.running() > 0 || self.open.decks.scan.is_running {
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
        new.preview.graphics = std::mem::take(&mut self.preview.graphics);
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
        match Colors::load(&self.workspace, self.colors.depth) {
            Ok(colors) => self.colors = colors,
            Err(error) => self.status = Some(error),
        }
    }
}
