//! These benchmarks time the built program on generated input.
//!
//! `cargo bench` runs everything. `cargo bench -- render sets decks catalog tuning picker screen` picks parts, and further
//! arguments are spoiler lists for the screen to be timed on.

mod catalog;
mod decks;
mod inputs;
mod measure;
mod render;
#[cfg(target_os = "linux")]
mod screen;
mod sets;
#[cfg(target_os = "linux")]
#[path = "../../tests/program/terminal.rs"]
#[expect(dead_code, reason = "the tests use more of it")]
mod terminal;
mod tuning;

use std::path::{Path, PathBuf};

type Fallible<T = ()> = Result<T, Box<dyn std::error::Error + Send + Sync>>;

/// A part is a group of benchmarks, which is given an empty folder to work in.
type Part = fn(&Path) -> Fallible;

fn main() -> Fallible {
    let words: Vec<String> = std::env::args().skip(1).filter(|word| word != "--bench").collect();
    if words == [render::FLOOR] {
        return render::floor();
    }
    let wanted = |part: &str| words.is_empty() || words.iter().any(|word| word == part);
    let parts: [(&str, Part); 5] = [
        ("sets", sets::run),
        ("render", render::run),
        ("decks", decks::run),
        ("catalog", catalog::run),
        ("tuning", tuning::run),
    ];
    for (_, run) in parts.into_iter().filter(|(part, _)| wanted(part)) {
        run(tempfile::tempdir()?.path())?;
    }

    #[cfg(target_os = "linux")]
    if wanted("picker") {
        println!("a deck and its search, with 35,000 cards");
        screen::picker(tempfile::tempdir()?.path())?;
    }

    #[cfg(target_os = "linux")]
    if wanted("screen") {
        let lists: Vec<PathBuf> =
            words.iter().map(PathBuf::from).filter(|path| path.is_file()).collect();
        screen::run(&lists)?;
    }
    Ok(())
}
