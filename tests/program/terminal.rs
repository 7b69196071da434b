//! This module runs a real process in a terminal emulator.

use std::io::{Read, Write};
use std::path::Path;
use std::sync::mpsc;
use std::time::{Duration, Instant};

use portable_pty::{Child, CommandBuilder, MasterPty, PtySize, native_pty_system};

const PATIENCE: Duration = Duration::from_secs(60);
/// This is the last question that the program asks the terminal about graphics.
const STATUS_QUESTION: &[u8] = b"\x1b[5n";

pub struct Terminal {
    pub emulator: vt100::Parser,
    pub received: Vec<u8>,
    /// The terminal gives this answer about itself when asked, before it reports its status.
    pub answer: &'static str,
    /// This is the answer to a question that is wrapped for tmux. With None, that question is not passed on.
    pub wrapped_answer: Option<&'static str>,
    pub master: Box<dyn MasterPty + Send>,
    pub child: Box<dyn Child + Send + Sync>,
    keyboard: Box<dyn Write + Send>,
    output: mpsc::Receiver<Vec<u8>>,
}

/// Builds a command that runs in a folder, with an environment that says nothing about the tests' own terminal.
pub fn command(folder: &Path, words: &[&str]) -> CommandBuilder {
    let mut command = CommandBuilder::from_argv(words.iter().map(Into::into).collect());
    command.env_clear();
    command.cwd(folder);
    command.env("PATH", std::env::var_os("PATH").unwrap_or_default());
    command.env("TERM", "xterm-256color");
    command.env("LANG", "C.UTF-8");
    command.env("XDG_CONFIG_HOME", folder.join(".config"));
    command.env("XDG_CACHE_HOME", folder.join(".cache"));
    command.env("CARDWRIGHT_SCRYFALL", "no server");
    // The screen starts as it does once the download has been offered.
    std::fs::create_dir_all(folder.join(".config/cardwright")).unwrap();
    std::fs::write(folder.join(".config/cardwright/download-offered"), "").unwrap();
    command
}

impl Terminal {
    pub fn start(command: CommandBuilder, (cols, rows): (u16, u16)) -> Self {
        let pair =
            native_pty_system().openpty(PtySize { rows, cols, ..PtySize::default() }).unwrap();
        let child = pair.slave.spawn_command(command).unwrap();
        let mut reader = pair.master.try_clone_reader().unwrap();
        let (sender, output) = mpsc::channel();
        std::thread::spawn(move || {
            let mut buffer = vec![0; 1 << 16];
            while let Ok(length @ 1..) = reader.read(&mut buffer) {
                _ = sender.send(buffer[..length].to_vec());
            }
        });
        let keyboard = pair.master.take_writer().unwrap();
        Self {
            emulator: vt100::Parser::new(rows.try_into().unwrap(), cols.try_into().unwrap(), 0),
            received: Vec::new(),
            answer: "",
            wrapped_answer: None,
            master: pair.master,
            child,
            keyboard,
            output,
        }
    }

    pub fn text(&self) -> String {
        self.emulator.screen().contents()
    }

    pub fn send(&mut self, keys: &str) {
        self.keyboard.write_all(keys.as_bytes()).unwrap();
    }

    /// Takes in whatever comes within `wait`, and says whether anything did.
    pub fn receive(&mut self, wait: Duration) -> bool {
        let Ok(bytes) = self.output.recv_timeout(wait) else {
            return false;
        };
        let from = self.received.len().saturating_sub(STATUS_QUESTION.len() - 1);
        self.emulator.process(&bytes);
        self.received.extend(bytes);
        if self.received[from..]
            .windows(STATUS_QUESTION.len())
            .any(|window| window == STATUS_QUESTION)
        {
            let is_wrapped =
                self.received[from..].windows(5).any(|window| window == b"\x1b\x1b[5n");
            if let Some(answer) = if is_wrapped { self.wrapped_answer } else { Some(self.answer) } {
                self.send(&format!("{answer}\x1b[0n"));
            }
        }
        true
    }

    #[track_caller]
    pub fn until(&mut self, mut holds: impl FnMut(&mut Self) -> bool) {
        let began = Instant::now();
        while !holds(self) {
            assert!(began.elapsed() < PATIENCE, "waited in vain at\n{}", self.text());
            self.receive(Duration::from_millis(20));
        }
    }

    /// Types keys, and waits for text to be on the screen.
    #[track_caller]
    pub fn shows(&mut self, keys: &str, text: &str) {
        self.send(keys);
        self.until(|terminal| terminal.text().contains(text));
    }

    #[track_caller]
    pub fn exit_code(&mut self) -> u32 {
        self.until(|terminal| terminal.child.try_wait().unwrap().is_some());
        while self.receive(Duration::from_secs(2)) {}
        self.child.wait().unwrap().exit_code()
    }
}

impl Drop for Terminal {
    fn drop(&mut self) {
        if matches!(self.child.try_wait(), Ok(None)) {
            _ = self.child.kill();
        }
    }
}
