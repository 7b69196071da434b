//! Cardwright repairs and converts Magic: The Gathering decks, and draws cards from spoiler text.

mod analysis;
mod card;
mod catalog;
mod cli;
mod crash;
mod deck;
mod documents;
mod exchange;
#[cfg(any(test, fuzzing))]
pub mod invariants;
mod jobs;
mod likeness;
mod output;
mod parallel;
mod render;
mod review;
mod scryfall;
mod spoiler;
mod text;
mod tui;
mod worker;
mod workspace;

use std::process::ExitCode;

/// Runs the program on this process's command line.
pub fn run() -> ExitCode {
    crash::install_reporter();
    match cli::run() {
        cli::Ending::Screen(workspace) => tui::run(*workspace).map_or_else(fail, ExitCode::from),
        cli::Ending::Clean => ExitCode::SUCCESS,
        cli::Ending::Findings => ExitCode::from(1),
        cli::Ending::Failed => ExitCode::from(2),
    }
}

/// Prints a plain message for a mistake that the user can mend, and a report with its place in the code for any other.
fn fail(error: color_eyre::Report) -> ExitCode {
    match error.downcast_ref::<text::Diagnostic>() {
        Some(mistake) => cli::report_and_wait(mistake),
        None => crash::tell(format!("Error: {error:?}")),
    }
    ExitCode::from(2)
}
