//! Holds the documents and the panes, and routes input to them.

mod effects;
mod events;
mod real_cards;
mod view;

use std::path::PathBuf;
use std::sync::Arc;
use std::sync::mpsc::Sender;

use crossterm::event::{Event, KeyCode, KeyEvent, MouseEvent, MouseEventKind};
use ratatui::layout::Position;

use super::Message;
use super::answer::{Answer, CardAnswer};
use super::browser::Browser;
use super::cards::{self, CardTab, Cards};
use super::colors::{Colors, Depth};
use super::decks::{DeckTab, Decks};
use super::dialog::form::Form;
use super::dialog::help::Help;
use super::dialog::picker::Picker;
use super::dialog::{Dialog, Reply, commands};
use super::effect::{Errand, Ui};
use super::jobs::Jobs;
use super::keys::{Action, Binding, Context, Tab};
use super::pane::{Areas, Input, Pane};
use super::preview::Preview;
use super::quitting::Undone;
use crate::documents::Documents;
use crate::documents::decks::Reread;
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
    browser: Browser,
    jobs: Jobs,
}

impl Panes {
    fn of(&self, tab: Tab) -> &dyn Pane {
        match tab {
            Tab::Decks => &self.decks,
            Tab::Cards => &self.cards,
            Tab::Catalog => &self.browser,
            Tab::Jobs => &self.jobs,
        }
    }

    fn of_mut(&mut self, tab: Tab) -> &mut dyn Pane {
        match tab {
            Tab::Decks => &mut self.decks,
            Tab::Cards => &mut self.cards,
            Tab::Catalog => &mut self.browser,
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
    open: Documents,
    panes: Panes,
    preview: Preview,
    real: real_cards::RealCards,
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
    /// Where each write of this run went.
    written: Vec<String>,
    errand: Option<Errand>,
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
        let mut app = Self {
            colors: Colors::load(&workspace, depth)?,
            open: Documents::default(),
            panes: Panes::default(),
            preview: Preview::new(worker.lane("picture"), sender.clone()),
            real: Default::default(),
            depth,
            sender,
            dialog: None,
            tab: if set.is_some() { Tab::Cards } else { Tab::Decks },
            set_theme: ThemeWish::default(),
            areas: Areas::default(),
            swapped: false,
            untouched: true,
            quit_when_idle: false,
            status: None,
            written: Vec::new(),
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

    /// Where the files went that were written last.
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
        self.panes.of(self.tab)
    }

    fn context(&self) -> Context {
        self.dialog.as_ref().map_or_else(|| self.pane().context(), |dialog| dialog.context())
    }

    /// Lets the panes handle something, and does what they and the documents want.
    fn run<T>(&mut self, handle: impl FnOnce(&mut Panes, &mut Documents, &Ui<'_>) -> T) -> T {
        let ui = Ui::new(&self.workspace, &self.colors, self.dialog.is_some());
        let outcome = handle(&mut self.panes, &mut self.open, &ui);
        let effects = ui.into_effects();
        self.hand_over_requests();
        for effect in effects {
            self.carry_out(effect);
        }
        outcome
    }

    fn hand_over_requests(&mut self) {
        for request in self.open.take_requests() {
            self.work(request);
        }
    }

    fn on_decks<T>(&mut self, handle: impl FnOnce(&mut DeckTab<'_>) -> T) -> T {
        self.run(|panes, open, ui| {
            handle(&mut DeckTab { pane: &mut panes.decks, decks: &mut open.decks, ui })
        })
    }

    fn on_cards<T>(&mut self, handle: impl FnOnce(&mut CardTab<'_>) -> T) -> T {
        self.run(|panes, open, ui| {
            handle(&mut CardTab {
                pane: &mut panes.cards,
                set: &mut open.set,
                catalog: &open.decks.rules.catalog,
                ui,
            })
        })
    }

    fn report(&mut self, outcome: Outcome<()>) {
        if let Err(refusal) = outcome {
            self.status = Some(refusal);
        }
    }

    /// The commands that open a set are the set's, though the catalog is shown.
    fn taker_of(&self, input: Input<'_>) -> Tab {
        match (self.tab, input) {
            (
                Tab::Catalog,
                Input::Action(Action::NewSet | Action::OpenSet | Action::Import | Action::Drafts),
            ) => Tab::Cards,
            (tab, _) => tab,
        }
    }

    fn give(&mut self, input: Input<'_>) {
        let tab = self.taker_of(input);
        let outcome = self.run(|panes, open, ui| panes.of_mut(tab).handle(input, open, ui));
        self.report(outcome);
    }

    /// Why an action cannot work now, if it cannot.
    fn refusal(&self, action: Action) -> Option<String> {
        match action {
            Action::View
                if [self.areas.list, self.areas.main, self.areas.card]
                    .iter()
                    .all(|area| !area.is_empty()) =>
            {
                Some("This window is wide enough to show everything.".to_owned())
            }
            Action::View
            | Action::Tab(_)
            | Action::Help
            | Action::Commands
            | Action::OpenFolder
            | Action::Options
            | Action::Quit
            | Action::Suspend
            | Action::Redraw => None,
            Action::Download
            | Action::Scans
            | Action::Browse
            | Action::Like
            | Action::Precedent => self.refusal_about_real_cards(action).map(str::to_owned),
            _ => self.panes.of(self.taker_of(Input::Action(action))).refusal(action, &self.open),
        }
    }

    /// Those that work on what is selected, the most used first.
    fn commands(&self) -> impl Iterator<Item = &'static Binding> {
        let named = self.pane().context().bindings().filter(|binding| {
            !binding.name.is_empty() && binding.action != Action::Tab(self.tab.numbered())
        });
        named.filter(|binding| self.refusal(binding.action).is_none())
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
                let text = text.replace("\r\n", "\n").replace('\r', "\n");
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
        let action = self.context().action(key);
        match (self.dialog.as_mut().map(|dialog| dialog.on_key(key, action)), action) {
            (Some(reply), _) => self.on_reply(reply),
            (None, Some(action)) => self.act(action),
            (None, None) if self.context().is_typed_in() => self.give(Input::Key(key)),
            (None, None) => self.status = Some(Diagnostic::note(self.context().excuse(key))),
        }
    }

    fn on_reply(&mut self, reply: Reply) {
        match reply {
            Reply::Stay => {}
            Reply::Close => self.dialog = None,
            Reply::Change(answer) => self.answer(answer),
            Reply::Answer(answer) => {
                let dialog = self.dialog.take();
                if let Err(refusal) = self.try_answer(answer) {
                    self.status = Some(refusal);
                    self.dialog = dialog;
                }
            }
        }
    }

    pub fn act(&mut self, action: Action) {
        let needs_cards = match action {
            Action::NewDeck | Action::Add | Action::Choose | Action::Print | Action::Export => {
                self.tab == Tab::Decks
            }
            _ => action == Action::Precedent,
        };
        match action {
            Action::Open if self.is_blank() => self.ask_to_download(),
            _ if needs_cards && self.offer_cards() => {}
            _ if let Some(why) = self.refusal(action) => self.status = Some(Diagnostic::note(why)),
            Action::Commands => {
                let others = self.commands().filter(|command| command.action != action);
                self.dialog = Some(Box::new(commands::picker(others.collect())));
            }
            Action::Tab(tab) => {
                self.tab = tab;
                self.swapped = false;
            }
            Action::Download => self.ask_to_download(),
            Action::Scans => self.ask_about_scans(),
            Action::Like if self.tab != Tab::Decks => self.find_like(),
            Action::Browse => self.real.is_preferred = self.tab == Tab::Cards,
            Action::Help => self.dialog = Some(Box::new(Help::of(self.pane().context()))),
            Action::OpenFolder => {
                let here = self.workspace.folder.clone();
                let advice = "Type its path, or drop it on this window. A game's folder brings its decks and its catalog.";
                let picker = Picker::new("Open another folder", advice);
                self.dialog = Some(Box::new(
                    picker.or_typed(move |path| Answer::GoTo(here.join(files::typed_path(&path)))),
                ));
            }
            Action::Options => {
                self.dialog = Some(Box::new(Form::options(&self.workspace, &self.open.decks.rules)))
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
        let at = Position::new(mouse.column, mouse.row);
        let context = self.context();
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
        let Documents { decks, set } = &self.open;
        if self.untouched
            && !decks.scan.is_running
            && decks.is_empty()
            && set.has_work(&self.workspace.folder)
        {
            self.tab = Tab::Cards;
        }
        self.settle_tab();
        let set_theme = self
            .open
            .set
            .file()
            .filter(|_| self.tab == Tab::Cards)
            .map(|file| file.theme())
            .unwrap_or_default();
        if set_theme != self.set_theme {
            self.set_theme = set_theme;
            self.load_renderer();
        }
        if matches!(self.tab, Tab::Cards | Tab::Catalog) && self.dialog.is_none() {
            self.on_cards(cards::ask_about_draft);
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
            has_unsaved_text: self.panes.cards.is_unsaved(&self.open.set),
            decks: self.open.decks.tally(),
            is_reading: self.open.decks.scan.is_running,
            output: self.workspace.short(&self.workspace.deck_output()),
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
