//! The thread that reads the terminal.

use std::sync::mpsc::{self, Sender};
use std::time::Duration;

use crossterm::event::{self, Event, KeyCode, KeyEventKind, KeyModifiers, MouseEventKind};

use super::Message;
use super::probe::Probe;
use super::signals::Signal;

const LARGEST_BATCH: usize = 512;

pub fn forward(sender: Sender<Message>, probe: Probe) {
    std::thread::spawn(move || {
        let deliver = |events: Vec<Event>| {
            let (resume, paused) = mpsc::channel();
            let sent = sender.send(Message::Input(events, resume)).is_ok();
            _ = paused.recv();
            sent
        };
        _ = sender.send(Message::Graphics(probe.finish(&|typed| _ = deliver(typed))));
        while let Ok(events) = batch() {
            if !events.is_empty() && !deliver(events) {
                return;
            }
        }
        _ = sender.send(Message::Signal(Signal::End(129)));
    });
}

/// Waits for an event, and takes with it those that have come too.
fn batch() -> std::io::Result<Vec<Event>> {
    let mut events = vec![event::read()?];
    while events.len() < LARGEST_BATCH && event::poll(Duration::ZERO)? {
        events.push(event::read()?);
    }
    // Windows reports releases too.
    events.retain(|event| match event {
        Event::Key(key) => key.kind != KeyEventKind::Release,
        Event::Mouse(mouse) => !matches!(
            mouse.kind,
            MouseEventKind::Moved | MouseEventKind::Drag(_) | MouseEventKind::Up(_)
        ),
        _ => true,
    });
    Ok(without_late_replies(events))
}

/// A reply to the probe that comes after its time is up reads as Alt-_ or Alt-P, some letters, and Alt-\.
fn without_late_replies(mut events: Vec<Event>) -> Vec<Event> {
    let is_alt = |event: &Event, letters: &[char]| {
        event.as_key_event().is_some_and(|key| {
            key.modifiers.contains(KeyModifiers::ALT)
                && letters
                    .iter()
                    .any(|&letter| key.code == KeyCode::Char(letter))
        })
    };
    while let Some(start) = events.iter().position(|event| is_alt(event, &['_', 'P'])) {
        let end = events[start..]
            .iter()
            .position(|event| is_alt(event, &['\\']))
            .map_or(events.len(), |length| start + length + 1);
        events.drain(start..end);
    }
    events
}
