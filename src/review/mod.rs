//! This module holds what the program proposes to change, and what the user decides about that.
//!
//! `proposals` is the mechanism. `deck` uses it to repair a deck, and `set` to proofread, search and compare sets.

pub mod deck;
pub mod proposals;
pub mod set;
