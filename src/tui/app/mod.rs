//! Holds the panes, and routes input to them.

mod effects;
mod events;
mod view;

use std::path::PathBuf;
use std::sync::Arc;
use std::sync::mpsc::Sender;

use crossterm::event::{Event, KeyCode, KeyEvent, MouseEvent, MouseEventKind};
use ratatui::layout::Position;

use super::Message;
use super::answer::{Answer, CardAnswer};
use super::cards::Cards;
use super::colors::{Colors, Depth};
use super::decks::{Decks, Reread};
use super::dialog::form::Form;
use super::dialog::help::Help;
use super::dialog::picker::Picker;
use super::dialog::{Dialog, Reply};
use super::effect::{Effect, Errand, Ui};
use super::jobs::Jobs;
use super::keys::{Action, Context, Tab};
use super::pane::{Areas, Input, Pane};
use super::preview::Preview;
use super::quitting::Undone;
use crate::text::{Diagnostic, Outcome};
use crate::worker::{Request, Worker};
use crate::workspace::deck_file::is_spoiler;
use crate::workspace::themes::ThemeWish;
use crate::workspace::watch::Watcher;
use crate::workspace::{Workspace, files};

#[derive(Default)]
struct Panes {
    decks: Decks,
    cards: Cards,
    jobs: Jobs,
}

impl Panes {
    fn of(&self, tab: Tab) -> &dyn Pane {
        match tab {
            Tab::Decks => &self.decks,
            Tab::Cards => &self.cards,
            Tab::Jobs => &self.jobs,
        }
    }

    fn of_mut(&mut self, tab: Tab) -> &mut dyn Pane {
        match tab {
            Tab::Decks => &mut self.decks,
            Tab::Cards => &mut self.cards,
            Tab::Jobs => &mut self.jobs,
        }
    }
}

pub struct App {
    workspace: Workspace,
    worker: Worker,
    watcher: Option<Watcher>,
    colors: Colors,
    depth: Depth,
    sender: Sender<Message>,
    panes: Panes,
    preview: Preview,
    dialog: Option<Box<dyn Dialog>>,
    tab: Tab,
    /// The theme of the set that the preview's renderer was asked for.
    set_theme: ThemeWish,
    areas: Areas,
    /// Whether the view key has swapped a narrow screen's panes.
    swapped: bool,
    /// Whether the user has yet to press a key, so that the tab may still follow what the scan finds.
    untouched: bool,
    quit_when_idle: bool,
    status: Option<Diagnostic>,
    errand: Option<Errand>,
}

impl App {
    pub fn new(workspace: Workspace, depth: Depth, sender: Sender<Message>) -> Outcome<Self> {
        let events: Sender<Message> = sender.clone();
        let worker: Worker = Worker::new(
            Arc::new(move |event| _ = events.send(Message::Worker(event))),
            workspace.home.clone(),
        );
        let is_set = |path: &&PathBuf| -> bool {
            path.is_file()
                && (is_spoiler(path) || path.metadata().is_ok_and(|about| about.len() == 0))
        };
        let set: Option<PathBuf> = workspace.paths.first().filter(is_set).cloned();
        let mut app: Self = Self {
            colors: Colors::load(&workspace, depth)?,
            panes: Panes::default(),
            preview: Preview::new(worker.lane("picture"), sender.clone()),
            depth,
            sender,
            dialog: None,
            tab: if set.is_some() {
                Tab::Cards
            } else {
                Tab::Decks
            },
            set_theme: ThemeWish::None,
            areas: Areas::default(),
            swapped: false,
            untouched: true,
            quit_when_idle: false,
            status: None,
            errand: None,
            watcher: None,
            workspace,
            worker,
        };
        match set {
            Some(set) => app.answer(CardAnswer::Open { set, draft: None }.into()),
            None => app.work(Request::ListDrafts(None)),
        }
        if let Some(source) = app.workspace.to_import.take() {
            app.tab = Tab::Cards;
            app.answer(CardAnswer::Import(source).into());
        }
        app.rescan(Reread::CatalogToo);
        app.load_renderer();
        app.work(Request::Watch);
        Ok(app)
    }

    pub fn take_errand(&mut self) -> Option<Errand> {
        self.errand.take()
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
        let stored: Outcome<()> = self.worker.saver.finish();
        self.worker.saver.release();
        stored
    }

    fn pane(&self) -> &dyn Pane {
        self.panes.of(self.tab)
    }

    fn context(&self) -> Context {
        self.dialog
            .as_ref()
            .map_or_else(|| self.pane().context(), |dialog| dialog.context())
    }

    /// Lets the panes handle something, and does what they want.
    fn run(&mut self, handle: impl FnOnce(&mut Panes, &mut Ui<'_>)) {
        let effects: Vec<Effect> = Ui::run(&self.workspace, &self.colors, |ui| {
            ui.has_dialog = self.dialog.is_some();
            handle(&mut self.panes, ui);
        });
        for effect in effects {
            self.carry_out(effect);
        }
    }

    fn give(&mut self, input: Input<'_>) {
        let tab: Tab = self.tab;
        self.run(|panes, ui| panes.of_mut(tab).handle(input, ui));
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
                let text: String = text.replace("\r\n", "\n").replace('\r', "\n");
                match self.dialog.as_mut().map(|dialog| dialog.on_paste(&text)) {
                    Some(reply) => self.on_reply(reply),
                    None => self.give(Input::Paste(&text)),
                }
            }
            Event::Mouse(mouse) => self.on_mouse(mouse),
            _ => {}
        }
        self.when_idle();
    }

    fn on_key(&mut self, key: KeyEvent) {
        let action: Option<Action> = self.context().action(key);
        match (
            self.dialog
                .as_mut()
                .map(|dialog| dialog.on_key(key, action)),
            action,
        ) {
            (Some(reply), _) => self.on_reply(reply),
            (None, Some(action)) => self.act(action),
            (None, None) => self.give(Input::Key(key)),
        }
    }

    fn on_reply(&mut self, reply: Reply) {
        match reply {
            Reply::Stay => {}
            Reply::Close => self.dialog = None,
            Reply::Change(answer) => self.answer(answer),
            Reply::Answer(answer) => {
                let dialog: Option<Box<dyn Dialog>> = self.dialog.take();
                if let Err(refusal) = self.try_answer(answer) {
                    self.status = Some(refusal);
                    self.dialog = dialog;
                }
            }
        }
    }

    pub fn act(&mut self, action: Action) {
        match action {
            Action::Tab(tab) => {
                self.tab = tab;
                self.swapped = false;
            }
            Action::Help => self.dialog = Some(Box::new(Help::of(self.pane().context()))),
            Action::OpenFolder => {
                let (here, advice): (PathBuf, &str) = (
                    self.workspace.folder.clone(),
                    "Type its path, or drop it on this window. A game's folder brings its decks and its catalog.",
                );
                let picker: Picker = Picker::new("Open another folder", advice);
                self.dialog =
                    Some(Box::new(picker.or_typed(move |path| {
                        Answer::GoTo(here.join(files::typed_path(&path)))
                    })));
            }
            Action::Options => {
                self.dialog = Some(Box::new(Form::options(
                    &self.workspace,
                    self.panes.decks.rules(),
                )))
            }
            Action::Quit => match self.undone().question() {
                Some(question) => self.dialog = Some(Box::new(question)),
                None => self.leave(),
            },
            Action::Suspend => self.errand = Some(Errand::Suspend),
            Action::Redraw => self.errand = Some(Errand::Redraw),
            Action::View => self.swapped = !self.swapped,
            _ => self.give(Input::Action(action)),
        }
    }

    fn on_mouse(&mut self, mouse: MouseEvent) {
        let (at, context): (Position, Context) =
            (Position::new(mouse.column, mouse.row), self.context());
        match mouse.kind {
            MouseEventKind::ScrollDown => self.on_key(KeyCode::Down.into()),
            MouseEventKind::ScrollUp => self.on_key(KeyCode::Up.into()),
            MouseEventKind::Down(_) if self.dialog.is_none() && context != Context::Line => {
                if let Some(tab) = view::tab_at(at).filter(|_| context != Context::Editor) {
                    self.act(Action::Tab(tab));
                } else if self.areas.list.contains(at) {
                    self.give(Input::Click(at.y.saturating_sub(self.areas.list.y + 1)));
                } else if self.areas.main.contains(at)
                    && matches!(context, Context::DeckList | Context::CardList)
                {
                    self.act(Action::Open);
                }
            }
            _ => {}
        }
    }

    /// What waits until nothing else has the user's attention, or until the jobs are done.
    fn when_idle(&mut self) {
        let has_no_decks: bool = !self.panes.decks.is_scanning() && self.panes.decks.is_empty();
        if self.untouched && has_no_decks && self.panes.cards.has_work(&self.workspace) {
            self.tab = Tab::Cards;
        }
        let set_theme: ThemeWish = self
            .panes
            .cards
            .theme()
            .filter(|_| self.tab == Tab::Cards)
            .unwrap_or_default();
        if set_theme != self.set_theme {
            self.set_theme = set_theme;
            self.load_renderer();
        }
        if self.tab == Tab::Cards && self.dialog.is_none() {
            self.run(|panes, ui| panes.cards.ask_about_draft(ui));
        }
        if self.quit_when_idle
            && self.panes.jobs.running() == 0
            && !self.panes.decks.waits_to_write()
        {
            self.errand = Some(Errand::Quit);
        }
    }

    fn undone(&self) -> Undone {
        Undone {
            has_unsaved_text: self.panes.cards.is_unsaved(),
            unwritten_decks: self.panes.decks.unwritten(),
            running_jobs: self.panes.jobs.running(),
        }
    }

    /// Ends the program, unless that would lose what the user was told is kept.
    fn leave(&mut self) {
        match self.worker.saver.finish() {
            Ok(()) => self.errand = Some(Errand::Quit),
            Err(error) => self.dialog = Some(Box::new(self.undone().question_on_failure(&error))),
        }
    }
}
