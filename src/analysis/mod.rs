//! These modules work out the figures of a deck or a set. Each figure is a pure function of the cards.

pub mod balance;
pub mod balance_table;
pub mod casting;
pub mod chances;
pub mod contents;
pub mod figures;
pub mod hand;
pub mod mana_base;
pub mod odds;
pub mod report;
pub mod skeleton;
mod sources;
pub mod statistics;
pub mod table;
#[cfg(test)]
mod tests;
