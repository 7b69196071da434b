mod card;
mod catalog;
mod cli;
mod deck;
mod export;
mod render;
mod review;
mod spoiler;
mod text;
mod workspace;

use std::process::ExitCode;

/// Runs the program on this process's command line.
pub fn run() -> ExitCode {
    match cli::run() {
        cli::Ending::Clean | cli::Ending::Screen(_) => ExitCode::SUCCESS,
        cli::Ending::Findings => ExitCode::from(1),
        cli::Ending::Failed => ExitCode::from(2),
    }
}
