//! This module runs the screen. A key runs a command, which changes a pane or a document and says what else it wants
//! done. Drawing changes nothing.

mod app;
mod ascii;
mod browser;
mod card_list;
mod card_search;
mod cards;
mod colors;
mod command;
mod decks;
mod dialog;
mod diff;
mod effect;
mod external;
mod filter;
mod forms;
mod grid;
mod input;
mod jobs;
mod keys;
mod line_input;
mod pacing;
mod pane;
mod preview;
mod probe;
mod signals;
mod tab;
mod terminal;
#[cfg(test)]
mod tests;
mod tmux;
mod widgets;
mod wire;

use std::io::Write;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::{Duration, Instant};

use color_eyre::eyre::WrapErr;

use self::app::App;
use self::colors::Depth;
use self::effect::Errand;
use self::pacing::Pacing;
use self::terminal::Screen;
use crate::text::safe::printable;
use crate::worker;
use crate::workspace::Workspace;

/// Everything that the loop waits for comes through one channel.
pub enum Message {
    /// This carries what was typed. No more is read until the sender is dropped, so an editor can have the terminal.
    Input(Vec<crossterm::event::Event>, mpsc::Sender<()>),
    Graphics(probe::Graphics),
    Picture(u64, Box<preview::Picture>),
    Worker(worker::Event),
    Signal(signals::Signal),
}

/// Runs the screen until the user quits. Returns the exit code.
pub fn run(workspace: Workspace) -> color_eyre::Result<u8> {
    let (sender, messages) = mpsc::channel();
    signals::forward(sender.clone()).wrap_err("cannot listen for signals")?;
    let preview = workspace.settings.preview.unwrap_or_default();
    let mouse = workspace.settings.mouse.unwrap_or(false);
    let depth = Depth::detect();
    let mut app = App::new(workspace, depth, sender.clone())?;
    let mut screen = Screen::enter(mouse, depth).wrap_err("cannot take the terminal")?;
    let outcome = screen.draw(&mut app, false).and_then(|()| {
        let probe = probe::Probe::new(preview, depth);
        let passage = probe.open_passage();
        input::forward(sender, probe, passage.is_some());
        serve(&mut app, &mut screen, &messages)
    });
    drop(screen);
    for line in app.last_words() {
        _ = writeln!(std::io::stdout(), "{}", printable(line));
    }
    app.finish().map_err(|error| error.with_hint("unsaved text or decisions are lost"))?;
    outcome.wrap_err("the terminal failed")
}

/// Runs the main loop, which waits for a message, handles those that have queued up, and then draws once.
fn serve(
    app: &mut App,
    screen: &mut Screen,
    messages: &mpsc::Receiver<Message>,
) -> std::io::Result<u8> {
    let mut pacing = Pacing::default();
    let mut wait = None;
    loop {
        let first = match messages.recv_timeout(wait.unwrap_or(Duration::MAX)) {
            Err(RecvTimeoutError::Disconnected) => return Ok(0),
            message => message.ok(),
        };
        let mut paused_input = Vec::new();
        for message in first.into_iter().chain(messages.try_iter().take(256)) {
            match message {
                Message::Signal(signals::Signal::End(code)) => return Ok(code),
                Message::Signal(signals::Signal::Suspend) => app.suspend(),
                Message::Input(events, resume) => {
                    for event in events {
                        pacing.on_key(app.only_moves(&event), Instant::now());
                        app.on_input(event);
                    }
                    paused_input.push(resume);
                }
                other => app.on_message(other),
            }
        }
        match app.take_errand() {
            Some(Errand::Quit) => return Ok(0),
            Some(Errand::Suspend) => screen.lend(signals::suspend)?,
            Some(Errand::Edit(path, line)) => {
                let outcome =
                    screen.lend(|| signals::without_interrupts(|| external::edit(&path, line)))?;
                app.after_external_edit(outcome);
            }
            Some(Errand::Mouse) => screen.set_mouse(app.wants_mouse())?,
            Some(Errand::Copy(text)) => terminal::copy(&text)?,
            Some(Errand::Redraw) => screen.lend(|| ())?,
            None => {}
        }
        wait = pacing.wait(Instant::now());
        screen.draw(app, wait.is_some())?;
    }
}
