//! The state of the screen, and where each key and message goes.

use std::path::PathBuf;
use std::sync::Arc;
use std::sync::mpsc::Sender;

use crossterm::event::{Event, KeyEvent, MouseEvent, MouseEventKind};
use ratatui::layout::{Position, Rect};

use super::Message;
use super::cards::Cards;
use super::colors::{Colors, Depth};
use super::decks::Decks;
use super::dialog::{Answer, Dialog};
use super::jobs::Jobs;
use super::keys::{Action, Context, Motion};
use super::preview::Preview;
use super::view::{self, Panes};
use crate::text::wording::counted;
use crate::text::{Diagnostic, Outcome, Severity};
use crate::worker::{self, Worker};
use crate::workspace::Workspace;
use crate::workspace::deck_file::is_spoiler;
use crate::workspace::watch::Watcher;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tab {
    Decks,
    Cards,
    Jobs,
}

/// What only the loop that owns the terminal can do.
#[derive(Debug, PartialEq, Eq)]
pub enum Errand {
    Quit,
    Suspend,
    Redraw,
    Edit(PathBuf, usize),
    Mouse(bool),
}

pub struct App {
    pub workspace: Workspace,
    pub worker: Worker,
    pub colors: Colors,
    pub tab: Tab,
    /// Whether the user has yet to press a key, so that the tab may still follow what the scan finds.
    pub untouched: bool,
    pub decks: Decks,
    pub cards: Cards,
    pub jobs: Jobs,
    pub preview: Preview,
    pub dialog: Option<Dialog>,
    /// Whether keys go to the filter of the tab.
    pub filtering: bool,
    /// Whether the view key has swapped a narrow screen's panes.
    pub swapped: bool,
    pub status: Option<(Severity, String)>,
    pub watcher: Option<Watcher>,
    pub errand: Option<Errand>,
    pub panes: Panes,
}

impl App {
    pub fn new(workspace: Workspace, depth: Depth, sender: Sender<Message>) -> Outcome<Self> {
        let events = sender.clone();
        let worker = Worker::new(
            Arc::new(move |event| _ = events.send(Message::Worker(event))),
            workspace.home.clone(),
        );
        let spoiler = workspace
            .paths
            .first()
            .filter(|path| {
                path.is_file()
                    && (is_spoiler(path) || path.metadata().is_ok_and(|about| about.len() == 0))
            })
            .cloned();
        let mut app = Self {
            colors: Colors::load(&workspace, depth)?,
            tab: if spoiler.is_some() {
                Tab::Cards
            } else {
                Tab::Decks
            },
            untouched: true,
            decks: Decks::default(),
            cards: Cards::default(),
            jobs: Jobs::default(),
            preview: Preview::new(worker.lane("picture"), sender),
            dialog: None,
            filtering: false,
            swapped: false,
            status: None,
            watcher: None,
            errand: None,
            panes: Panes::default(),
            workspace,
            worker,
        };
        match spoiler {
            Some(path) => _ = app.open_set(path),
            None => app.worker.saver.list_drafts(None),
        }
        app.rescan(true);
        app.worker.load_renderer(&app.workspace);
        app.worker.watch(&app.workspace);
        Ok(app)
    }

    pub fn say(&mut self, message: impl Into<String>) {
        self.status = Some((Severity::Note, message.into()));
    }

    pub fn complain(&mut self, diagnostic: &Diagnostic) {
        self.status = Some((diagnostic.severity, diagnostic.brief()));
    }

    /// Changes a setting, and stores it for this folder.
    pub fn set(&mut self, key: &'static str, value: impl Into<toml::Value>) {
        let value = value.into();
        self.workspace.settings.change(key, &value);
        self.workspace.flags.change(key, &value);
        self.worker
            .saver
            .setting(self.workspace.folder.clone(), key, value);
    }

    pub fn context(&self) -> Context {
        match (&self.dialog, self.tab) {
            (Some(dialog), _) => dialog.context(),
            (None, _) => self.tab_context(),
        }
    }

    pub fn tab_context(&self) -> Context {
        match self.tab {
            _ if self.filtering => Context::Line,
            Tab::Decks if self.decks.in_diff => Context::Diff,
            Tab::Decks => Context::DeckList,
            Tab::Cards => self
                .cards
                .session
                .as_ref()
                .map_or(Context::CardList, |session| {
                    if session.find.is_some() {
                        Context::Line
                    } else {
                        Context::Editor
                    }
                }),
            Tab::Jobs => Context::Jobs,
        }
    }

    /// Settles what depends on the screen's size, before a frame is drawn.
    pub fn prepare(&mut self, screen: Rect) {
        self.panes = view::panes(self, screen);
        self.refresh_preview();
    }

    /// Waits for what must be stored before the program ends.
    pub fn finish(&self) -> Outcome<()> {
        let stored = self.worker.saver.finish();
        self.worker.saver.release();
        stored
    }

    /// Ends the program, unless that would lose what the user was told is kept.
    pub fn leave(&mut self) {
        let Err(error) = self.worker.saver.finish() else {
            self.errand = Some(Errand::Quit);
            return;
        };
        let save =
            self.cards
                .is_unsaved()
                .then_some(('s', "save the set and quit", Answer::SaveAndQuit));
        self.dialog = Some(Dialog::ask(
            format!("Your work cannot be kept for next time: {}.", error.message),
            save.into_iter().chain([
                ('r', "try again", Answer::Quit),
                ('d', "quit, and lose it", Answer::QuitAnyway),
            ]),
        ));
    }

    pub fn on_message(&mut self, message: Message) {
        match message {
            Message::Graphics(graphics) => self.preview.graphics = graphics,
            Message::Picture(generation, picture) => self.preview.on_picture(generation, *picture),
            Message::Worker(event) => {
                self.on_event(event);
                self.ask_about_draft();
            }
            Message::Input(events, _) => events.into_iter().for_each(|event| self.on_input(event)),
            Message::Signal(_) => {}
        }
    }

    fn on_event(&mut self, event: worker::Event) {
        match event {
            worker::Event::Scan(generation, step) => self.on_scan(generation, step),
            worker::Event::Spoiler(generation, loaded) => self.on_spoiler(generation, loaded),
            worker::Event::Drafts(left) => self.on_drafts(left),
            worker::Event::Renderer(Ok(renderer)) => self.preview.set_renderer(renderer),
            worker::Event::Fit(generation, fit) => self.preview.on_fit(generation, fit),
            worker::Event::Progress(id, done, total) => self.jobs.on_progress(id, done, total),
            worker::Event::Finished(id, outcome) => self.on_finished(id, outcome),
            worker::Event::Watching(watcher) => self.watcher = watcher,
            worker::Event::Changed(paths) => self.on_changed(&paths),
            worker::Event::Renderer(Err(trouble)) | worker::Event::Trouble(trouble) => {
                self.complain(&trouble);
                self.jobs.note_trouble(trouble);
            }
        }
    }

    pub fn on_input(&mut self, event: Event) {
        match event {
            _ if self.errand == Some(Errand::Quit) => {}
            Event::Key(key) => {
                (self.untouched, self.status) = (false, None);
                self.on_key(key);
            }
            Event::Paste(text) => self.on_paste(&text.replace("\r\n", "\n").replace('\r', "\n")),
            Event::Mouse(mouse) => self.on_mouse(mouse),
            _ => {}
        }
        self.ask_about_draft();
    }

    fn on_key(&mut self, key: KeyEvent) {
        let action = self.context().action(key);
        match (self.dialog.take(), action) {
            (Some(dialog), _) => self.on_dialog_key(dialog, key, action),
            (None, _) if self.filtering => self.on_filter_key(key, action),
            (None, _) if self.tab == Tab::Cards && self.cards.session.is_some() => {
                self.on_editor_key(key, action)
            }
            (None, Some(action)) => self.act(action),
            (None, None) => {}
        }
    }

    pub fn act(&mut self, action: Action) {
        match (action, self.tab) {
            (Action::Tab(tab), _) => (self.tab, self.swapped) = (tab, false),
            (Action::Help, _) => self.dialog = Some(Dialog::Help(self.tab_context(), 0)),
            (Action::Quit, _) => self.quit(),
            (Action::Suspend, _) => self.errand = Some(Errand::Suspend),
            (Action::Redraw, _) => self.errand = Some(Errand::Redraw),
            (Action::View, _) => self.swapped = !self.swapped,
            (Action::Turn, _) => self.preview.turn(),
            (Action::Options, _) => self.open_form(super::form::Kind::Options),
            (Action::Filter, Tab::Decks | Tab::Cards) => {
                (self.filtering, self.decks.in_diff) = (true, false)
            }
            (_, Tab::Decks) => self.act_on_decks(action),
            (_, Tab::Cards) => self.act_on_cards(action),
            (_, Tab::Jobs) => self.jobs.act(action),
        }
    }

    fn on_filter_key(&mut self, key: KeyEvent, action: Option<Action>) {
        match action {
            Some(Action::Open) => self.filtering = false,
            Some(motion @ Action::Move(_)) => self.act(motion),
            Some(Action::Back) => {
                self.filtering = false;
                self.change_filter(|filter| filter.set(""));
            }
            _ => self.change_filter(|filter| filter.on_key(key)),
        }
    }

    pub fn change_filter(&mut self, change: impl FnOnce(&mut super::line_input::LineInput)) {
        if self.tab == Tab::Decks {
            change(&mut self.decks.filter);
            self.decks.refilter(true);
        } else {
            change(&mut self.cards.filter);
            self.cards.relist(None);
        }
    }

    fn on_paste(&mut self, text: &str) {
        match (self.dialog.take(), self.tab) {
            (Some(dialog), _) => self.on_dialog_paste(dialog, text),
            (None, _) if self.filtering => self.change_filter(|filter| filter.insert(text)),
            (None, Tab::Cards) => self.paste_into_cards(text),
            (None, Tab::Decks) => self.offer_pasted_deck(text),
            (None, Tab::Jobs) => {}
        }
    }

    fn on_mouse(&mut self, mouse: MouseEvent) {
        let at = Position::new(mouse.column, mouse.row);
        let editing = self.tab_context() == Context::Editor;
        match mouse.kind {
            MouseEventKind::ScrollDown => self.on_key(crossterm::event::KeyCode::Down.into()),
            MouseEventKind::ScrollUp => self.on_key(crossterm::event::KeyCode::Up.into()),
            MouseEventKind::Down(_) if self.dialog.is_some() || self.filtering => {}
            MouseEventKind::Down(_) if at.y == 0 && !editing => view::tab_at(at.x)
                .into_iter()
                .for_each(|tab| self.act(Action::Tab(tab))),
            MouseEventKind::Down(_) if self.panes.list.contains(at) => {
                if editing {
                    self.close_editor();
                }
                self.decks.in_diff &= self.tab != Tab::Decks;
                let list = match self.tab {
                    Tab::Decks => &self.decks.list,
                    Tab::Cards => &self.cards.list,
                    Tab::Jobs => &self.jobs.list,
                };
                let steps = list.rows_to(at.y.saturating_sub(self.panes.list.y + 1));
                (0..steps.unsigned_abs()).for_each(|_| {
                    self.act(Action::Move(if steps < 0 {
                        Motion::Up
                    } else {
                        Motion::Down
                    }))
                });
            }
            MouseEventKind::Down(_)
                if self.panes.main.contains(at)
                    && matches!(self.tab_context(), Context::DeckList | Context::CardList) =>
            {
                self.act(Action::Open)
            }
            _ => {}
        }
    }

    /// Quits, or asks about the first thing that quitting would leave undone.
    pub fn quit(&mut self) {
        let unwritten = self.decks.unwritten();
        self.dialog = Some(match () {
            () if self.cards.is_unsaved() => Dialog::ask(
                "The list has unsaved changes.",
                [
                    ('s', "save and quit", Answer::SaveAndQuit),
                    ('q', "quit, and keep them as a draft", Answer::Quit),
                    ('d', "discard them and quit", Answer::DiscardAndQuit),
                ],
            ),
            () if unwritten > 0 => Dialog::ask(
                format!(
                    "Decisions on {} are not written. They are kept for next time.",
                    counted(unwritten, "deck")
                ),
                [
                    ('w', "write and quit", Answer::WriteAndQuit),
                    ('y', "quit without writing", Answer::Quit),
                ],
            ),
            () if self.jobs.running() > 0 => Dialog::ask(
                "A job is still running.",
                [
                    ('w', "quit when it ends", Answer::QuitWhenIdle),
                    ('y', "quit now", Answer::Quit),
                ],
            ),
            () => return self.leave(),
        });
    }
}
