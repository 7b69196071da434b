//! Cardwright repairs and converts Magic: The Gathering decks, and draws cards from spoiler text.

mod analysis;
mod card;
mod catalog;
mod cli;
mod deck;
mod documents;
mod exchange;
#[cfg(any(test, fuzzing))]
pub mod invariants;
mod jobs;
mod likeness;
mod output;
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
    match cli::run() {
        cli::Ending::Screen(workspace) => ExitCode::from(
            tui::run(*workspace)
                .inspect_err(cli::report_and_wait)
                .unwrap_or(2),
        ),
        cli::Ending::Clean => ExitCode::SUCCESS,
        cli::Ending::Findings => ExitCode::from(1),
        cli::Ending::Failed => ExitCode::from(2),
    }
}
