//! The open decks and the open set, with their decisions, history and drafts. Nothing here knows a terminal.
//!
//! Whatever takes long is left as a request for the worker, whose answers are handed back in.

pub mod decks;
pub mod set;
#[cfg(test)]
mod tests;

use self::decks::OpenDecks;
use self::set::OpenSet;
use crate::worker::Request;

#[derive(Default)]
pub struct Documents {
    pub decks: OpenDecks,
    pub set: OpenSet,
}

impl Documents {
    /// What has been asked of the worker since the last call, in order.
    pub fn take_requests(&mut self) -> Vec<Request> {
        self.decks.requests.drain(..).chain(self.set.requests.drain(..)).collect()
    }
}
