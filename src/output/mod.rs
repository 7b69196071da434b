//! These modules turn rendered cards into the bytes of files: PNG, sheets, PDF, rulings pages and the log.

pub mod imposition;
pub mod jpeg;
pub mod log;
pub mod names;
pub mod paper;
pub mod pdf;
pub mod png;
pub mod rulings;
pub mod sheet;
