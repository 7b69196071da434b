//! This module takes over the terminal, and gives it back however the program ends.

use std::io::{self, BufWriter, Stdout, Write};
use std::mem::ManuallyDrop;
use std::sync::atomic::{AtomicBool, Ordering};

use crossterm::event::{
    DisableBracketedPaste, DisableMouseCapture, EnableBracketedPaste, EnableMouseCapture,
};
use crossterm::terminal::{
    Clear, ClearType, EnterAlternateScreen, LeaveAlternateScreen, disable_raw_mode, enable_raw_mode,
};
use crossterm::{cursor, execute};
use ratatui::Terminal;
use ratatui::backend::CrosstermBackend;

use super::app::App;
use super::ascii;
use super::colors::Depth;
use super::wire::Wire;
use crate::crash::HeldReports;

type Backend = CrosstermBackend<BufWriter<Stdout>>;

static TAKEN: AtomicBool = AtomicBool::new(false);

pub struct Screen {
    /// This is never dropped, because its own drop prints, and so panics if the terminal has hung up.
    terminal: ManuallyDrop<Terminal<Backend>>,
    wire: Wire,
    is_ascii: bool,
    mouse: bool,
    /// This is dropped only after the terminal is given back, even when this thread panics.
    _reports: HeldReports,
}

fn take(mouse: bool) -> io::Result<()> {
    TAKEN.store(true, Ordering::SeqCst);
    enable_raw_mode()?;
    execute!(io::stdout(), EnterAlternateScreen, Clear(ClearType::All), cursor::Hide)?;
    // The old console of Windows has no bracketed paste.
    _ = execute!(io::stdout(), EnableBracketedPaste);
    if mouse { execute!(io::stdout(), EnableMouseCapture) } else { Ok(()) }
}

/// Restores the terminal. Each step is tried even if another fails.
fn give_back() {
    if TAKEN.swap(false, Ordering::SeqCst) {
        _ = execute!(io::stdout(), DisableMouseCapture);
        _ = execute!(io::stdout(), DisableBracketedPaste);
        _ = execute!(io::stdout(), LeaveAlternateScreen, cursor::Show);
        _ = disable_raw_mode();
    }
}

impl Screen {
    pub fn enter(mouse: bool, depth: Depth) -> io::Result<Self> {
        let terminal =
            Terminal::new(CrosstermBackend::new(BufWriter::with_capacity(1 << 16, io::stdout())))?;
        let screen = Self {
            terminal: ManuallyDrop::new(terminal),
            wire: Wire::new(depth),
            is_ascii: ascii::is_needed(),
            mouse,
            _reports: HeldReports::begin(),
        };
        take(mouse).map(|()| screen)
    }

    /// While `a_key_is_held`, all but the list that it moves in stays as it is shown.
    pub fn draw(&mut self, app: &mut App, a_key_is_held: bool) -> io::Result<()> {
        // The window's size is read once, or a frame would be laid out for one size and drawn at another.
        self.terminal.autoresize()?;
        let mut frame = self.terminal.get_frame();
        frame.buffer_mut().reset();
        app.prepare(frame.area());
        app.draw(&mut frame);
        let shown = &self.wire.shown;
        match app.area_of_the_cursor().filter(|_| a_key_is_held && shown.area == frame.area()) {
            None => app.draw_picture(&mut frame),
            Some(list) => {
                for place in shown.area.positions().filter(|&place| !list.contains(place)) {
                    frame.buffer_mut()[place] = shown[place].clone();
                }
            }
        }
        if self.is_ascii {
            ascii::convert(frame.buffer_mut());
        }
        let codes = self.wire.update(frame.buffer_mut());
        let out = self.terminal.backend_mut();
        out.write_all(codes.as_bytes())?;
        out.flush()
    }

    /// Lets something else have the terminal for a while. The next frame is drawn whole.
    pub fn lend<T>(&mut self, to: impl FnOnce() -> T) -> io::Result<T> {
        give_back();
        let result = to();
        take(self.mouse)?;
        self.wire.shown = Default::default();
        io::stdout().flush().map(|()| result)
    }

    pub fn set_mouse(&mut self, on: bool) -> io::Result<()> {
        self.mouse = on;
        if on {
            execute!(io::stdout(), EnableMouseCapture)
        } else {
            execute!(io::stdout(), DisableMouseCapture)
        }
    }
}

/// Asks the terminal to put text on its clipboard, by OSC 52, which passes through SSH.
pub fn copy(text: &str) -> io::Result<()> {
    use base64::Engine;
    write!(
        io::stdout(),
        "\x1b]52;c;{}\x07",
        base64::engine::general_purpose::STANDARD.encode(text)
    )?;
    io::stdout().flush()
}

impl Drop for Screen {
    fn drop(&mut self) {
        give_back();
    }
}
