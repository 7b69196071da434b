//! The app holds the documents and the panes, and routes input to them.

pub mod commands;
mod effects;
mod events;
mod footer;
mod options;
mod quitting;
mod real_cards;
mod shell;
mod view;
mod viewer;

use std::path::PathBuf;
use std::sync::Arc;
use std::sync::mpsc::Sender;

use crossterm::event::{Event, KeyCode, KeyEvent, MouseEvent, MouseEventKind};
use ratatui::layout::Position;

use self::shell::{Shell, ShellTab, TabId};
use super::colors::{Depth, ScreenColors};
use super::dialog::Reply;
use super::dialog::help::Help;
use super::effect::{Errand, Ui};
use super::keys::{Context, Input};
use super::pane::Pane;
use super::preview::Preview;
use super::tab::{Asked, Tab};
use super::{Message, cards};
use crate::documents::Documents;
use crate::documents::decks::Reread;
use crate::text::{Diagnostic, Outcome};
use crate::worker::{JobId, Request, Worker};
use crate::workspace::Workspace;
use crate::workspace::deck_file::is_spoiler;
use crate::workspace::themes::ThemeWish;
use crate::workspace::watch::Watcher;

pub struct App {
    workspace: Workspace,
    worker: Worker,
    watcher: Option<Watcher>,
    colors: ScreenColors,
    depth: Depth,
    sender: Sender<Message>,
    open: Documents,
    shell: Shell,
    dialog: Option<Asked<Shell>>,
    /// While the help is open over a dialog, that dialog waits here.
    beneath_help: Option<Asked<Shell>>,
    /// The preview's renderer was last loaded for this theme, which comes from the open set.
    set_theme: ThemeWish,

    /// This is true until the user presses a key. Until then, the app may choose the tab by what the scan finds.
    untouched: bool,

    status: Option<Diagnostic>,
    /// These messages say where each write of this run went.
    written: Vec<String>,
    errand: Option<Errand>,
    /// This job puts originals back. The decks are read again after it, even if no change on disk is reported.
    restoring: Option<JobId>,
}

impl App {
    pub fn new(workspace: Workspace, depth: Depth, sender: Sender<Message>) -> Outcome<Self> {
        let events = sender.clone();
        let worker = Worker::new(
            Arc::new(move |event| _ = events.send(Message::Worker(event))),
            workspace.home.clone(),
        );
        let is_set = |path: &&PathBuf| {
            path.is_file()
                && (is_spoiler(path) || path.metadata().is_ok_and(|about| about.len() == 0))
        };
        let set = workspace.paths.first().filter(is_set).cloned();
        let tab = if set.is_some() { TabId::Cards } else { TabId::Decks };
        let mut app = Self {
            colors: ScreenColors::load(&workspace, depth)?,
            open: Documents::default(),
            shell: Shell::new(tab, Preview::new(worker.lane("picture"), sender.clone())),
            depth,
            sender,
            dialog: None,
            beneath_help: None,

            set_theme: ThemeWish::default(),

            untouched: true,

            status: None,
            written: Vec::new(),
            errand: None,
            restoring: None,
            watcher: None,
            workspace,
            worker,
        };
        match set {
            Some(set) => app.run(|tab| tab.on_cards(|tab| cards::open(tab, set, None))),
            None => app.work(Request::ListDrafts(None)),
        }
        if let Some(source) = app.workspace.to_import.take() {
            app.shell.tab = TabId::Cards;
            app.run(|tab| tab.on_cards(|tab| cards::offer_import(tab, source)));
        }
        app.rescan(Reread::CatalogToo);
        app.load_renderer();
        app.work(Request::Watch);
        Ok(app)
    }

    pub fn take_errand(&mut self) -> Option<Errand> {
        self.errand.take()
    }

    /// Returns the messages that say where the last few writes went.
    pub fn last_words(&self) -> &[String] {
        &self.written[self.written.len().saturating_sub(3)..]
    }

    pub fn wants_mouse(&self) -> bool {
        self.workspace.settings.mouse == Some(true)
    }

    #[cfg(test)]
    pub fn worker(&self) -> &Worker {
        &self.worker
    }

    /// Waits for what must be stored before the program ends.
    pub fn finish(&self) -> Outcome<()> {
        let stored = self.worker.saver.finish();
        self.worker.saver.release();
        stored
    }

    fn pane(&self) -> &dyn Pane {
        self.shell.shown()
    }

    fn context(&self) -> Context {
        self.dialog.as_ref().map_or_else(|| self.pane().context(), |dialog| dialog.context())
    }

    /// Lends the panes and the documents to some work, and then carries out the effects that it has asked for.
    fn try_to(&mut self, work: impl FnOnce(&mut ShellTab<'_>) -> Outcome<()>) -> Outcome<()> {
        let ui = Ui::new(&self.workspace, &self.colors, &self.worker.saver, self.dialog.is_some());
        let mut tab = Tab::new(&mut self.shell, &mut self.open, &ui);
        let outcome = work(&mut tab);
        self.dialog = tab.into_dialog().or(self.dialog.take());
        let effects = ui.into_effects();
        self.hand_over_requests();
        effects.into_iter().try_for_each(|effect| self.carry_out(effect)).and(outcome)
    }

    /// Does the same as `try_to`, and shows a failure in the status line.
    fn run(&mut self, work: impl FnOnce(&mut ShellTab<'_>) -> Outcome<()>) {
        if let Err(refusal) = self.try_to(work) {
            self.status = Some(refusal);
        }
    }

    pub fn suspend(&mut self) {
        self.errand = Some(Errand::Suspend);
    }

    fn hand_over_requests(&mut self) {
        for request in self.open.take_requests() {
            self.work(request);
        }
    }

    pub fn on_input(&mut self, event: Event) {
        match event {
            _ if self.errand == Some(Errand::Quit) => {}
            Event::Key(key) => {
                self.untouched = false;
                self.status = None;
                self.on_key(key);
            }
            Event::Paste(text) => {
                self.give(Input::Paste(&crate::tui::input::with_plain_line_ends(&text)));
            }
            Event::Mouse(mouse) => self.on_mouse(mouse),
            _ => {}
        }
        self.when_idle();
    }

    /// Says whether an event would only move a cursor.
    pub fn only_moves(&self, event: &Event) -> bool {
        let is_the_wheel = event.as_mouse_event().is_some_and(|mouse| {
            matches!(mouse.kind, MouseEventKind::ScrollDown | MouseEventKind::ScrollUp)
        });
        is_the_wheel
            || event
                .as_key_event()
                .is_some_and(|key| matches!(self.context().input(key), Input::Move(_)))
    }

    fn on_key(&mut self, key: KeyEvent) {
        let context = self.context();
        let command = commands::ALL.iter().find(|command| command.binding.answers(key, context));
        match (command, context.input(key)) {
            (Some(command), _)
                if self.dialog.is_some()
                    && command.binding.name == commands::HELP
                    && self.beneath_help.is_none() =>
            {
                self.beneath_help = self.dialog.take();
                self.run(|tab| tab.show(Help::of(context, commands::bindings())));
            }
            (Some(command), _)
                if self.dialog.is_some() && command.binding.name != commands::HELP =>
            {
                self.dialog = None;
                self.beneath_help = None;
                self.run(|tab| command.perform(tab));
            }
            (_, input) if self.dialog.is_some() => self.give(input),
            _ if key.code == KeyCode::Enter && self.shell.is_blank(&self.open) => {
                self.run(real_cards::ask_to_download)
            }
            (Some(command), _) => self.run(|tab| command.perform(tab)),
            (None, Input::Key(_)) if !context.is_typed_in() => {
                self.status = Some(Diagnostic::note(commands::excuse(context, key)))
            }
            (None, input) => self.give(input),
        }
    }

    /// Hands input to the open dialog, or else to the pane that is shown.
    fn give(&mut self, input: Input<'_>) {
        match self.dialog.as_mut().map(|dialog| dialog.on_input(input)) {
            None => self.run(|tab| tab.give(input)),
            Some(Reply::Stay) => {}
            Some(Reply::Close) => self.dialog = self.beneath_help.take(),
            Some(Reply::Change(next)) => self.run(&*next),
            Some(Reply::Answer(next)) => {
                let dialog = self.dialog.take();
                if let Err(refusal) = self.try_to(&*next) {
                    self.status = Some(refusal);
                    self.dialog = dialog;
                }
            }
        }
    }

    fn on_mouse(&mut self, mouse: MouseEvent) {
        let at = Position::new(mouse.column, mouse.row);
        let context = self.context();
        match mouse.kind {
            MouseEventKind::ScrollDown => self.on_key(KeyCode::Down.into()),
            MouseEventKind::ScrollUp => self.on_key(KeyCode::Up.into()),
            MouseEventKind::Down(_) if self.dialog.is_none() && context != Context::Line => {
                if let Some(tab) = view::tab_at(at).filter(|_| context != Context::Editor) {
                    self.run(|shell| shell.pane.switch_to(tab));
                } else if self.shell.areas.list.contains(at) {
                    self.give(Input::Click(at.y.saturating_sub(self.shell.areas.list.y + 1)));
                } else if self.shell.areas.main.contains(at)
                    && matches!(context, Context::DeckList | Context::CardList)
                {
                    self.on_key(KeyCode::Enter.into());
                }
            }
            _ => {}
        }
    }

    /// Does the things that wait until nothing else has the user's attention, or until the jobs are done.
    fn when_idle(&mut self) {
        let Documents { decks, set } = &self.open;
        if self.untouched
            && !decks.scan.is_running
            && decks.is_empty()
            && set.has_work(&self.workspace.folder)
        {
            self.shell.tab = TabId::Cards;
        }
        self.shell.settle_tab(&self.open);
        let set_theme = self
            .open
            .set
            .file()
            .filter(|_| self.shell.tab == TabId::Cards)
            .map(|file| file.theme())
            .unwrap_or_default();
        if set_theme != self.set_theme {
            self.set_theme = set_theme;
            self.load_renderer();
        }
        if self.shell.tab == TabId::Cards
            && std::mem::take(&mut self.shell.preview.graphics.is_blocked)
            && self.workspace.home.is_first_time("tmux-advised")
        {
            self.status = Some(Diagnostic::note(super::tmux::ADVICE));
        }
        if matches!(self.shell.tab, TabId::Cards | TabId::Catalog) && self.dialog.is_none() {
            self.run(|tab| tab.on_cards(cards::ask_about_draft));
        }
        if self.shell.tab == TabId::Decks
            && self.dialog.is_none()
            && !self.open.decks.scan.is_running
        {
            let is_untouched = self.untouched;
            self.run(|tab| real_cards::when_idle(tab, is_untouched));
        }
        if self.shell.quits_when_idle
            && self.shell.jobs.running() == 0
            && !self.shell.decks.waits_for_the_scan()
        {
            self.errand = Some(Errand::Quit);
        }
    }
}
