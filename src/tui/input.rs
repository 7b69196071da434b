//! A thread of its own reads the terminal, and sends the events to the main loop.

use std::sync::mpsc::{self, Sender};
use std::time::{Duration, Instant};

use crossterm::event::{
    self, Event, KeyCode, KeyEvent, KeyEventKind, KeyModifiers, MouseEventKind,
};

use super::Message;
use super::probe::Probe;
use super::signals::Signal;

/// On Windows a batch must be able to hold a whole paste.
const LARGEST_BATCH: usize = if cfg!(windows) { 1 << 20 } else { 512 };
const SHORTEST_PASTE: usize = 9;
/// A key that is held for longer than this repeats, so after so long without a press no key is down.
const LONGEST_HOLD: Duration = Duration::from_secs(2);

pub fn forward(sender: Sender<Message>, probe: Probe, has_a_passage: bool) {
    std::thread::spawn(move || {
        let deliver = |events: Vec<Event>| {
            let (resume, paused) = mpsc::channel();
            let sent = sender.send(Message::Input(events, resume)).is_ok();
            _ = paused.recv();
            sent
        };
        _ = sender.send(Message::Graphics(probe.run(has_a_passage, &|typed| _ = deliver(typed))));
        let mut keyboard = Keyboard::default();
        while let Ok(events) = batch(&mut keyboard) {
            if !events.is_empty() && !deliver(events) {
                return;
            }
        }
        _ = sender.send(Message::Signal(Signal::End(129)));
    });
}

/// This tracks the keys that are down. Windows reports releases too, and an Alt code arrives only as a release.
#[derive(Default)]
struct Keyboard {
    down: Vec<KeyCode>,
    last_press: Option<Instant>,
}

impl Keyboard {
    /// Says whether an event counts as a press. A character that was typed by its Alt code is turned into one.
    fn counts(&mut self, key: &mut KeyEvent, now: Instant) -> bool {
        // A release is lost when another window takes the keyboard.
        if self.last_press.is_some_and(|last| now - last > LONGEST_HOLD) {
            self.down.clear();
        }
        if key.kind != KeyEventKind::Release {
            self.down.extend((!self.down.contains(&key.code)).then_some(key.code));
            self.last_press = Some(now);
            return true;
        }
        // A key may be released as another character than it was pressed as, and an accent's key with no press.
        let is_an_alt_code =
            self.down.pop().is_none() && key.code.as_char().is_some_and(|c| !"´`¨^".contains(c));
        if is_an_alt_code {
            *key = key.code.into();
        }
        is_an_alt_code
    }
}

/// Waits for an event, and returns it with any others that have already come.
fn batch(keyboard: &mut Keyboard) -> std::io::Result<Vec<Event>> {
    let mut events = vec![event::read()?];
    // A Windows console hands over a long paste in pieces. On Unix, a wait of zero would not even look.
    let patience = |events: usize| {
        if cfg!(windows) && events >= SHORTEST_PASTE {
            Duration::from_millis(15)
        } else {
            Duration::from_micros(50)
        }
    };
    while events.len() < LARGEST_BATCH && event::poll(patience(events.len()))? {
        events.push(event::read()?);
    }
    events.retain_mut(|event| match event {
        Event::Key(key) => keyboard.counts(key, Instant::now()),
        Event::Mouse(mouse) => !matches!(
            mouse.kind,
            MouseEventKind::Moved | MouseEventKind::Drag(_) | MouseEventKind::Up(_)
        ),
        _ => true,
    });
    let paste = cfg!(windows).then(|| as_paste(&events)).flatten();
    Ok(paste.map_or_else(|| without_late_replies(events), |paste| vec![paste]))
}

/// Drops any reply to the probe that comes too late. Such a reply reads as Alt-_ or Alt-P, some letters, and Alt-\.
fn without_late_replies(mut events: Vec<Event>) -> Vec<Event> {
    let is_alt = |event: &Event, letters: &[char]| {
        event.as_key_event().is_some_and(|key| {
            key.modifiers.contains(KeyModifiers::ALT)
                && letters.iter().any(|&letter| key.code == KeyCode::Char(letter))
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

/// Turns a burst of keys into a paste. A Windows console sends a paste as keys, which would run as commands.
/// Nobody types a whole line and its Enter between two frames, so such a burst must be a paste.
fn as_paste(events: &[Event]) -> Option<Event> {
    let character = |event: &Event| {
        let key = event.as_key_event()?;
        match key.code {
            KeyCode::Enter => Some('\n'),
            KeyCode::Tab => Some('\t'),
            _ => super::keys::typed(key),
        }
    };
    let text = events.iter().map(character).collect::<Option<String>>()?;
    let is_a_dropped_path = crate::text::pattern!(r#"^"?(?:[A-Za-z]:|\\)\\."#).is_match(&text);
    (is_a_dropped_path
        || (text.len() >= SHORTEST_PASTE && text.contains('\n') && text.contains(' ')))
    .then_some(Event::Paste(text))
}

/// Terminals send a pasted line's end as a carriage return. tmux does so even where the text has one there already, and
/// then every line ends in two.
pub fn with_plain_line_ends(pasted: &str) -> String {
    const ENOUGH_TO_TELL: usize = 3;
    let pairs = pasted.matches("\r\r").count();
    let is_doubled = pairs >= ENOUGH_TO_TELL && pasted.matches(['\r', '\n']).count() == 2 * pairs;
    pasted.replace(if is_doubled { "\r\r" } else { "\r\n" }, "\n").replace('\r', "\n")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_burst_of_lines_is_a_paste_and_a_held_key_is_not() {
        let keys = |text: &str| {
            let code = |c| {
                if c == '\n' { KeyCode::Enter } else { KeyCode::Char(c) }
            };
            as_paste(&text.chars().map(|c| Event::Key(code(c).into())).collect::<Vec<_>>())
        };
        assert_eq!(keys("4 Terror\n2 Swamp"), Some(Event::Paste("4 Terror\n2 Swamp".into())));
        assert_eq!(keys("\nyyyyyyyyyyyyyy"), None);
        assert_eq!(keys(r"C:\Magic"), Some(Event::Paste(r"C:\Magic".into())));
    }

    #[test]
    fn a_paste_from_windows_through_tmux_gains_no_blank_lines() {
        for end in ["\r\r", "\r\n", "\r", "\n"] {
            assert_eq!(with_plain_line_ends(&["a", "b", "", "c"].join(end)), "a\nb\n\nc");
        }
        assert_eq!(with_plain_line_ends("a\r\rb"), "a\n\nb");
    }

    #[test]
    fn a_release_that_follows_no_press_is_an_alt_code() {
        let mut keyboard = Keyboard::default();
        let now = Instant::now();
        let mut typed = |script: &str| -> String {
            let event = |word: &str| {
                let kind =
                    if word.starts_with('+') { KeyEventKind::Press } else { KeyEventKind::Release };
                KeyEvent::new_with_kind(
                    KeyCode::Char(word.chars().nth(1).unwrap()),
                    KeyModifiers::NONE,
                    kind,
                )
            };
            script
                .split(' ')
                .map(event)
                .filter_map(|mut key| keyboard.counts(&mut key, now).then_some(key))
                .filter(KeyEvent::is_press)
                .map(|key| key.code.to_string())
                .collect()
        };
        assert_eq!(typed("+a +a -a -Æ +t +h -t -h -{ +2 -é -´"), "aaÆth{2");
    }
}
