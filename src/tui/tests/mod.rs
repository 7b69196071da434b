//! These tests drive the screen with scripted keys, on a copy of the demo.

mod browsing;
mod building;
mod cards;
mod decks;
mod designing;
mod editing;
mod exchanging;
mod keys;
mod learning;
mod proofreading;
mod random;
mod sets;
mod standing_in;
mod tuning;
mod watching;

use std::path::PathBuf;
use std::sync::mpsc;
use std::time::{Duration, Instant};

use crossterm::event::{Event, KeyCode, KeyEvent, KeyModifiers};
use ratatui::Terminal;
use ratatui::backend::TestBackend;
use ratatui::layout::Rect;

use super::Message;
use super::app::App;
use super::colors::Depth;
use crate::worker;
use crate::workspace::{Home, Settings, Workspace, demo};

struct Session {
    app: App,
    messages: mpsc::Receiver<Message>,
    size: (u16, u16),
    /// Changes on disk are reported at unpredictable times, so only a test that waits for one is told of them.
    watching: bool,
    /// These changes came before the test began to wait.
    held_back: Vec<Message>,
    root: std::rc::Rc<tempfile::TempDir>,
}

/// Turns a script into keys. Letters stand for themselves, and other keys are written like `<Enter>` or `<C-s>`.
fn events(script: &str) -> Vec<Event> {
    let key = |token: &str| match token {
        "<Enter>" => KeyCode::Enter.into(),
        "<Esc>" => KeyCode::Esc.into(),
        "<Tab>" => KeyCode::Tab.into(),
        "<Up>" => KeyCode::Up.into(),
        "<Down>" => KeyCode::Down.into(),
        "<End>" => KeyCode::End.into(),
        "<Home>" => KeyCode::Home.into(),
        "<Five>" => KeyCode::F(5).into(),
        "<BS>" => KeyCode::Backspace.into(),
        "<S-Right>" => KeyEvent::new(KeyCode::Right, KeyModifiers::SHIFT),
        _ if token.starts_with("<C-") => {
            KeyEvent::new(KeyCode::Char(token.chars().nth(3).unwrap()), KeyModifiers::CONTROL)
        }
        _ => KeyCode::Char(token.chars().next().unwrap()).into(),
    };
    crate::text::pattern!(r"<[A-Z][A-Za-z-]+>|.")
        .find_iter(script)
        .map(|token| Event::Key(key(token.as_str())))
        .collect()
}

impl Session {
    fn demo() -> Self {
        Self::prepared("", |_| {})
    }

    /// Opens `path` within the demo, once `prepare` has changed its files.
    fn prepared(path: &str, prepare: impl FnOnce(&std::path::Path)) -> Self {
        let root = tempfile::tempdir().unwrap();
        demo::unpack(&root.path().join("demo")).unwrap();
        prepare(&root.path().join("demo"));
        Self::open(root.into(), path)
    }

    /// Starts the app as if the download had been offered before.
    fn open(root: std::rc::Rc<tempfile::TempDir>, path: &str) -> Self {
        Home(root.path().join("home")).is_first_offer();
        Self::first_start(root, path)
    }

    fn first_start(root: std::rc::Rc<tempfile::TempDir>, path: &str) -> Self {
        let workspace = Workspace::open_existing(
            &root.path().join("demo").join(path),
            Settings::default(),
            Home(root.path().join("home")),
        )
        .unwrap();
        let (sender, messages) = mpsc::channel();
        let mut session = Self {
            app: App::new(workspace, Depth::True, sender).unwrap(),
            messages,
            size: (80, 24),
            watching: false,
            held_back: Vec::new(),
            root,
        };
        session.settle();
        session
    }

    /// Starts the app again as if it had been killed, so nothing is done on the way out.
    fn reopened(&self, path: &str) -> Self {
        self.app.worker().saver.release();
        Self::open(self.root.clone(), path)
    }

    fn settle(&mut self) {
        loop {
            self.app.prepare(Rect::new(0, 0, self.size.0, self.size.1));
            let idle = self.app.worker().is_idle();
            match self.messages.recv_timeout(Duration::from_millis(u64::from(!idle))) {
                Ok(change @ Message::Worker(worker::Event::Changed(_))) if !self.watching => {
                    self.held_back.push(change)
                }
                Ok(message) => self.app.on_message(message),
                Err(_) if idle => return,
                Err(_) => {}
            }
        }
    }

    fn send(&mut self, event: Event) -> String {
        self.app.on_input(event);
        self.screen()
    }

    /// Presses the keys of a script, and returns the screen after the last one.
    fn press(&mut self, script: &str) -> String {
        events(script).into_iter().map(|event| self.send(event)).last().unwrap()
    }

    fn screen(&mut self) -> String {
        self.settle();
        let mut terminal = Terminal::new(TestBackend::new(self.size.0, self.size.1)).unwrap();
        let frame = terminal.draw(|frame| self.app.draw(frame)).unwrap();
        let rows = frame.buffer.content.chunks(usize::from(self.size.0).max(1));
        rows.map(|row| {
            row.iter()
                .map(|cell| cell.symbol())
                .collect::<String>()
                .trim_end()
                .replace(std::path::MAIN_SEPARATOR, "/")
                + "\n"
        })
        .collect()
    }

    #[track_caller]
    fn shows(&mut self, script: &str, text: &str) {
        let screen = if script.is_empty() { self.screen() } else { self.press(script) };
        assert!(screen.contains(text), "no {text:?} in\n{screen}");
    }

    #[track_caller]
    fn until(&mut self, holds: impl Fn(&str) -> bool) {
        self.watching = true;
        for change in std::mem::take(&mut self.held_back) {
            self.app.on_message(change);
        }
        let began = Instant::now();
        while !holds(&self.screen()) {
            assert!(began.elapsed() < Duration::from_secs(30), "{}", self.screen());
            std::thread::sleep(Duration::from_millis(20));
        }
    }

    fn path(&self, name: &str) -> PathBuf {
        self.root.path().join("demo").join(name)
    }

    #[track_caller]
    fn read(&self, name: &str) -> String {
        String::from_utf8_lossy(&std::fs::read(self.path(name)).unwrap()).into_owned()
    }
}
