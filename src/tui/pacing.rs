//! While a key that moves the cursor is held, only its list is sent. The panes that follow wait for a pause.

use std::time::{Duration, Instant};

/// Keys that come closer together than this are being held. A keyboard repeats one about 30 times a second.
pub const PAUSE: Duration = Duration::from_millis(120);

#[derive(Default)]
pub struct Pacing {
    /// The last key came at this time, if it only moved the cursor.
    last_move: Option<Instant>,
    is_held: bool,
}

impl Pacing {
    pub fn on_key(&mut self, only_moves: bool, now: Instant) {
        self.is_held = only_moves && self.last_move.is_some_and(|last| now - last < PAUSE);
        self.last_move = only_moves.then_some(now);
    }

    /// Returns how long the rest of the screen has yet to wait, or None if it is to be sent now.
    pub fn wait(&self, now: Instant) -> Option<Duration> {
        PAUSE.checked_sub(now - self.last_move.filter(|_| self.is_held)?)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_second_move_in_quick_succession_makes_the_panes_wait() {
        let mut pacing = Pacing::default();
        let now = Instant::now();
        pacing.on_key(true, now);
        assert_eq!(pacing.wait(now), None);
        pacing.on_key(true, now + PAUSE / 2);
        assert_eq!(pacing.wait(now + PAUSE), Some(PAUSE / 2));
        assert_eq!(pacing.wait(now + 2 * PAUSE), None);
        pacing.on_key(false, now + PAUSE);
        assert_eq!(pacing.wait(now + PAUSE), None);
    }
}
