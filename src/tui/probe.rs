//! The probe asks the terminal which pictures it can show, because SSH drops the variables that would tell.
//!
//! The question is sent after the first frame. Keys that are typed before the answer comes are passed on.

use std::io::{self, Write};

use crossterm::event::Event;

use super::colors::Depth;
use super::tmux;
use crate::text::pattern;
use crate::workspace::settings::Preview;

/// These codes ask about kitty graphics (plain and compressed), the cell size, the terminal's name and its attributes.
/// The last asks for its status, and the reply to that ends the answer.
const QUESTIONS: &str = "\x1b_Gi=31,s=1,v=1,a=q,t=d,f=24;AAAA\x1b\\\x1b_Gi=32,s=1,v=1,a=q,t=d,f=24,o=z;eJxjYGAAAAADAAE=\x1b\\\x1b[16t\x1b[>q\x1b[c\x1b[5n";

const NAME_ALONE: &str = "\x1b[>q\x1b[5n";

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Protocol {
    Kitty { compressed: bool },
    Sixel,
    Iterm2,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Graphics {
    /// This is None where cards are drawn in cells.
    pub protocol: Option<Protocol>,
    /// This is a cell's width and height in pixels.
    pub cell: (u16, u16),
    pub through_tmux: bool,
    /// This is true if a tmux that is out of our reach passes nothing on to the terminal.
    pub is_blocked: bool,
}

impl Default for Graphics {
    fn default() -> Self {
        Self { protocol: None, cell: (10, 20), through_tmux: false, is_blocked: false }
    }
}

#[derive(Clone, Copy)]
pub struct Probe {
    wanted: Preview,
    /// The terminal is not asked if its answer would change nothing, or if it would print the question.
    may_ask: bool,
}

fn variable(name: &str) -> String {
    std::env::var(name).unwrap_or_default()
}

fn in_multiplexer() -> bool {
    ["tmux", "screen"].iter().any(|name| variable("TERM").starts_with(name))
        || !variable("TMUX").is_empty()
}

fn ask(questions: &str, typed: &dyn Fn(Vec<Event>)) -> String {
    let mut out = io::stdout();
    match out.write_all(questions.as_bytes()).and_then(|()| out.flush()) {
        Ok(()) => answers::read(typed),
        Err(_) => String::new(),
    }
}

impl Probe {
    pub fn new(wanted: Preview, depth: Depth) -> Self {
        let is_plain = depth < Depth::Indexed || variable("TERM_PROGRAM") == "Apple_Terminal";
        let wanted = if wanted == Preview::Auto && is_plain { Preview::Text } else { wanted };
        Self {
            wanted,
            may_ask: cfg!(unix) && !is_plain && !matches!(wanted, Preview::Text | Preview::Off),
        }
    }

    /// Switches tmux's passing of pictures on for our own pane, if any may be sent.
    pub fn open_passage(self) -> Option<tmux::Passage> {
        (!matches!(self.wanted, Preview::Text | Preview::Off)).then(tmux::Passage::open)?
    }

    /// tmux is known by its answer, since no variable tells of it after SSH from a pane.
    pub fn run(self, has_a_passage: bool, typed: &dyn Fn(Vec<Event>)) -> Graphics {
        let mut answer = match self.may_ask {
            false => String::new(),
            // A multiplexer would take the question for kitty as a title.
            true => ask(if in_multiplexer() { NAME_ALONE } else { QUESTIONS }, typed),
        };
        let through_tmux = answer.contains(">|tmux") || has_a_passage;
        let mut is_blocked = false;
        if through_tmux && self.may_ask {
            answer = if tmux::another_pane_has_the_keys() {
                String::new()
            } else {
                ask(&tmux::wrapped(QUESTIONS), typed)
            };
            is_blocked = answer.is_empty() && !has_a_passage;
        }
        let name = format!("{answer} {} {}", variable("TERM_PROGRAM"), variable("LC_TERMINAL"))
            .to_lowercase();
        let kitty = Protocol::Kitty { compressed: answer.contains("i=32;OK") };
        let protocol = match self.wanted {
            Preview::Text | Preview::Off => None,
            Preview::Kitty => Some(kitty),
            Preview::Sixel => Some(Protocol::Sixel),
            Preview::Iterm2 => Some(Protocol::Iterm2),
            // These terminals say yes to kitty graphics, but lack the placeholders that keep a picture in its cells.
            Preview::Auto
                if (through_tmux || in_multiplexer()) && (answer.is_empty() || !through_tmux) =>
            {
                None
            }
            Preview::Auto
                if ["iterm", "wezterm", "konsole", "mintty", "warp"]
                    .iter()
                    .any(|known| name.contains(known)) =>
            {
                Some(Protocol::Iterm2)
            }
            Preview::Auto if answer.contains("i=31;OK") => Some(kitty),
            Preview::Auto => {
                pattern!(r"\[\?(?:[0-9]*;)+4[;c]").is_match(&answer).then_some(Protocol::Sixel)
            }
        };
        let told = pattern!(r"\[6;([0-9]+);([0-9]+)t")
            .captures(&answer)
            .and_then(|size| size[2].parse().ok().zip(size[1].parse().ok()));
        let measured = crossterm::terminal::window_size().ok().and_then(|window| {
            window.width.checked_div(window.columns).zip(window.height.checked_div(window.rows))
        });
        let cell = told
            .into_iter()
            .chain(measured)
            .find(|(width, height)| (3..200).contains(width) && (3..200).contains(height));
        Graphics {
            protocol,
            cell: cell.unwrap_or(Graphics::default().cell),
            through_tmux,
            is_blocked,
        }
    }
}

#[cfg(not(unix))]
mod answers {
    pub fn read(_: &dyn Fn(Vec<super::Event>)) -> String {
        String::new()
    }
}

#[cfg(unix)]
mod answers {
    use std::time::{Duration, Instant};

    use crossterm::event::{Event, KeyCode, KeyEvent, KeyModifiers};
    use rustix::event::{PollFd, PollFlags, Timespec, poll};

    use crate::text::pattern;

    const PATIENCE: Duration = Duration::from_millis(1000);
    /// The rest of an escape sequence may take this long to follow its start.
    const SEQUENCE_GAP: Duration = Duration::from_millis(30);

    /// Adds to `bytes` whatever comes within `wait`, and says whether anything did.
    fn read_within(wait: Duration, bytes: &mut Vec<u8>) -> bool {
        let stdin = std::io::stdin();
        let mut buffer = [0; 4096];
        let ready = Timespec::try_from(wait).is_ok_and(|wait| {
            poll(&mut [PollFd::new(&stdin, PollFlags::IN)], Some(&wait))
                .is_ok_and(|ready| ready > 0)
        });
        let length = if ready { rustix::io::read(&stdin, &mut buffer).unwrap_or(0) } else { 0 };
        bytes.extend(&buffer[..length]);
        length > 0
    }

    pub fn read(typed: &dyn Fn(Vec<Event>)) -> String {
        let mut answer = String::new();
        let mut bytes = Vec::new();
        let began = Instant::now();
        while !answer.contains("[0n")
            && read_within(PATIENCE.saturating_sub(began.elapsed()), &mut bytes)
        {
            let is_unfinished = |bytes: &[u8]| {
                let text = String::from_utf8_lossy(bytes);
                text.matches("\x1b[200~").count() > text.matches("\x1b[201~").count()
                    || pattern!(r"(?:\x1b(?:[_P][^\x1b]*|\[[0-9;?]*)?|\u{FFFD})$").is_match(&text)
            };
            while is_unfinished(&bytes) && read_within(SEQUENCE_GAP, &mut bytes) {}
            let mut keys = Vec::new();
            let text = String::from_utf8_lossy(&std::mem::take(&mut bytes)).into_owned();
            for token in pattern!(
                r"(?s)\x1b\[200~(.*?)\x1b\[201~|\x1b[_P][^\x1b]*\x1b\\|\x1b[\[O][0-9;?>]*[@-~]|."
            )
            .captures_iter(&text)
            {
                match (token.get(1), key(&token[0])) {
                    (Some(pasted), _) => keys.push(Event::Paste(pasted.as_str().to_owned())),
                    (None, Some(key)) => keys.push(Event::Key(key)),
                    (None, None) => answer += &token[0],
                }
            }
            if !keys.is_empty() {
                typed(keys);
            }
        }
        answer
    }

    fn key(token: &str) -> Option<KeyEvent> {
        let code = match token.as_bytes() {
            [b'\r' | b'\n'] => KeyCode::Enter,
            [b'\t'] => KeyCode::Tab,
            [0x7F] => KeyCode::Backspace,
            [0x1B] => KeyCode::Esc,
            &[control @ 1..=26] => {
                return Some(KeyEvent::new(
                    KeyCode::Char(char::from(b'a' + control - 1)),
                    KeyModifiers::CONTROL,
                ));
            }
            [0x1B, _, rest @ ..] => match rest {
                b"A" => KeyCode::Up,
                b"B" => KeyCode::Down,
                b"C" => KeyCode::Right,
                b"D" => KeyCode::Left,
                b"H" | b"1~" => KeyCode::Home,
                b"F" | b"4~" => KeyCode::End,
                b"3~" => KeyCode::Delete,
                b"5~" => KeyCode::PageUp,
                b"6~" => KeyCode::PageDown,
                _ => return None,
            },
            _ => KeyCode::Char(token.chars().next()?),
        };
        Some(code.into())
    }
}
