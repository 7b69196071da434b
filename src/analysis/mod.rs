//! Figures of a deck or a set. Each is a pure function of its cards.

pub mod balance;
pub mod statistics;
