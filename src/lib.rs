//! Cardwright repairs and converts Magic: The Gathering decks, and draws cards from spoiler text.
//!
//! The program is [`run`]. The rest of what is public does its three main jobs on bytes in memory:
//!
//! ```
//! use cardwright::{Catalog, Confidence, Deck, Format, Spoiler};
//!
//! let catalog = Catalog::read(&b"ID;Full Name\n9;Badlands\n213;Savannah Lions\n"[..])?;
//! let deck = Deck::read(b"Cats\n.9\t4\tSavanah Lions\n", &catalog)?;
//! assert_eq!(deck.format(), Format::Shandalar);
//!
//! let fixed = deck.fixed("Cats", &catalog, Confidence::Likely)?;
//! assert_eq!(fixed.bytes, b"Cats\n.213\t4\tSavannah Lions\n");
//! assert!(fixed.diagnostics[0].message.contains("One letter from Savannah Lions"));
//!
//! let text = Deck::read(&fixed.bytes, &catalog)?.converted(Format::Text, "Cats", &catalog)?;
//! assert_eq!(text.bytes, b"4 Savannah Lions\n");
//!
//! let set = Spoiler::read(b"Card Name: Spark\nCost: R\nType: Instant\n")?;
//! for image in set.images(75)? {
//!     let (name, png) = image?;
//!     assert_eq!((name.as_str(), &png.bytes[1..4]), ("Spark", &b"PNG"[..]));
//! }
//! # Ok::<(), cardwright::Diagnostic>(())
//! ```

mod api;
mod card;
mod catalog;
mod cli;
mod deck;
mod documents;
mod exchange;
mod export;
#[cfg(any(test, fuzzing))]
pub mod invariants;
mod jobs;
mod render;
mod review;
mod spoiler;
mod text;
mod tui;
mod worker;
mod workspace;

use std::process::ExitCode;

pub use api::{Catalog, Deck, Output, Spoiler};
pub use deck::Format;
pub use review::Confidence;
pub use text::{Diagnostic, Severity};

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
