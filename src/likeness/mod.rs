//! This module works out what a card does and which cards are like it. Stand-ins, `like:`, a deck's jobs and a
//! designer's precedents all use it.

mod affinity;
mod comparison;
mod index;
pub mod jobs;
mod measure;
mod profile;
#[cfg(test)]
mod tests;

pub use self::affinity::Company;
pub use self::comparison::{Comparison, Grade};
pub use self::index::{Index, Near};
pub use self::profile::{Phrase, Profile, Subtypes, Traits};
