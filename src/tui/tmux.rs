//! tmux stands between the program and the real terminal. It passes on only the codes that are wrapped for it, and only
//! if its option `allow-passthrough` is on.

use std::process::{Command, Stdio};

pub const ADVICE: &str = "tmux keeps pictures from your terminal. To see the real card, put this line in ~/.tmux.conf: set -g allow-passthrough on";
const OPTION: &str = "allow-passthrough";

pub fn wrapped(codes: &str) -> String {
    format!("\x1bPtmux;{}\x1b\\", codes.replace('\x1b', "\x1b\x1b"))
}

/// Runs a command on our own pane, and returns what it prints. After SSH from a pane, tmux is out of reach.
fn run(command: &str, arguments: &[&str]) -> Option<String> {
    let pane = std::env::var("TMUX_PANE").ok()?;
    let ran = Command::new("tmux")
        .args([command, "-t", &pane])
        .args(arguments)
        .stdin(Stdio::null())
        .output()
        .ok()?;
    ran.status.success().then(|| String::from_utf8_lossy(&ran.stdout).trim().to_owned())
}

/// The terminal's answers go to the pane that has the keys, where they would be typed into another program.
pub fn another_pane_has_the_keys() -> bool {
    run("display-message", &["-p", "#{pane_active}#{window_active}"])
        .is_some_and(|states| states.contains('0'))
}

/// While this lives, tmux passes our pane's pictures on.
pub struct Passage {
    /// The option was off, and is given back to tmux's own settings at the end.
    is_ours: bool,
}

impl Passage {
    /// Returns None if tmux is out of reach, and so cannot be told.
    pub fn open() -> Option<Self> {
        let is_ours = run("show-options", &["-pAv", OPTION])? == "off";
        if is_ours {
            run("set-option", &["-p", OPTION, "on"])?;
        }
        Some(Self { is_ours })
    }
}

impl Drop for Passage {
    fn drop(&mut self) {
        if self.is_ours {
            run("set-option", &["-pu", OPTION]);
        }
    }
}
