//! This benchmark checks and fixes a folder of decks, and then ten times as many.

use std::path::Path;

use crate::measure::cost;
use crate::{Fallible, inputs};

pub fn run(folder: &Path) -> Fallible {
    inputs::decks(&folder.join("some"), 3_000)?;
    inputs::decks(&folder.join("many"), 30_000)?;
    let some = cost(folder, "check some --json", 5)?;
    let many = cost(folder, "check many --json", 3)?;
    println!("check 3,000 decks against {} rows: {some}", inputs::CATALOG_ROWS);
    println!("check 30,000 decks: {many}; {:.1} times the time", many.seconds / some.seconds);
    println!("fix 3,000 decks: {}", cost(folder, "fix some", 1)?);
    inputs::decks_with_gaps(&folder.join("gaps"), 3_000)?;
    println!(
        "check 3,000 decks with 30,000 stand-ins: {}",
        cost(folder, "check gaps --stand-ins --json", 3)?
    );
    Ok(())
}
