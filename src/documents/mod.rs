//! This module holds the open decks and the open set, with their decisions, history and drafts. It uses no terminal.
//!
//! Slow work is queued as a request for the worker, and the caller hands the worker's answers back in.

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
    /// Returns the requests for the worker that were queued since the last call, in order.
    pub fn take_requests(&mut self) -> Vec<Request> {
        self.decks.requests.drain(..).chain(self.set.requests.drain(..)).collect()
    }
}
