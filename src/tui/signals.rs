//! This module turns signals, and a terminal that hangs up, into messages.

use std::io;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::Sender;

use super::Message;

/// This is set while another program has the terminal, since a Ctrl-C is then meant for that program.
static LENT: AtomicBool = AtomicBool::new(false);

pub enum Signal {
    /// The program must end with this exit code.
    End(u8),
    #[cfg_attr(not(unix), expect(dead_code, reason = "only Unix suspends"))]
    Suspend,
}

pub fn without_interrupts<T>(run: impl FnOnce() -> T) -> T {
    LENT.store(true, Ordering::SeqCst);
    let result = run();
    LENT.store(false, Ordering::SeqCst);
    result
}

#[cfg(unix)]
pub fn forward(sender: Sender<Message>) -> io::Result<()> {
    use rustix::event::{PollFd, PollFlags, poll};
    use signal_hook::consts::{SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGTSTP};

    let mut signals =
        signal_hook::iterator::Signals::new([SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGTSTP])?;
    let hung_up = sender.clone();
    std::thread::spawn(move || {
        for signal in signals.forever() {
            match (signal, LENT.load(Ordering::SeqCst)) {
                (SIGINT | SIGQUIT, true) => {}
                // The same key stops the editor, and the shell takes over only when both programs have stopped.
                (SIGTSTP, true) => suspend(),
                (SIGTSTP, false) => _ = sender.send(Message::Signal(Signal::Suspend)),
                _ => _ = sender.send(Message::Signal(Signal::End(128 + signal as u8))),
            }
        }
    });
    // A process that does not lead its session gets no SIGHUP, and the key reader would spin on the dead terminal.
    std::thread::spawn(move || {
        let stdin = io::stdin();
        let mut watched = [PollFd::new(&stdin, PollFlags::empty())];
        while poll(&mut watched, None) == Err(rustix::io::Errno::INTR) {}
        if watched[0].revents().contains(PollFlags::HUP) {
            _ = hung_up.send(Message::Signal(Signal::End(128 + SIGHUP as u8)));
        }
    });
    Ok(())
}

#[cfg(windows)]
pub fn forward(sender: Sender<Message>) -> io::Result<()> {
    let end = move || {
        if !LENT.load(Ordering::SeqCst) {
            _ = sender.send(Message::Signal(Signal::End(130)));
        }
    };
    ctrlc::set_handler(end).map_err(io::Error::other)
}

/// Stops the process until the shell continues it.
pub fn suspend() {
    #[cfg(unix)]
    {
        use rustix::process::{Signal, getpgrp, getsid, kill_current_process_group};
        // Without a shell above it, as under `ssh host cardwright`, nothing could ever continue it.
        if getsid(None).is_ok_and(|session| session != getpgrp()) {
            _ = kill_current_process_group(Signal::STOP);
        }
    }
}
