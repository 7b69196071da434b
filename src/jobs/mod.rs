//! This module holds the whole jobs, which the command line and the screen share.
//!
//! One rule says which fixes a job applies to a deck. A verdict that the user gave on the screen holds for as long as
//! its fix is proposed. A fix without a verdict is applied if it is as certain as the job demands, except that only
//! `fix` applies a trade or a sort that nobody accepted.

pub mod boosters;
pub mod choice;
pub mod convert;
pub mod decks;
pub mod export;
pub mod fetch;
pub mod fix;
mod fix_log;
pub mod import;
pub mod in_place;
pub mod joined;
pub mod print;
pub mod printable;
pub mod progress;
pub mod proofread;
pub mod render;
pub mod scans;
pub mod tune;
pub mod view;

use std::sync::Arc;

use self::convert::{Convert, Destination};
use self::decks::{Decided, Decks};
use self::fix::FixJob;
use self::print::Print;
use self::render::{Images, Wanted};
use crate::deck::Format;
use crate::review::deck::{Assumed, Rules};
use crate::text::{Diagnostic, Outcome};
use crate::workspace::Workspace;
use crate::workspace::spoiler_file::SpoilerFile;

pub use progress::{Progress, Report};

/// A job owns all that it needs, so that it can wait for a thread to run it.
pub enum Job {
    Fix {
        decks: Vec<Decided>,
        rules: Arc<Rules>,
        notes: Vec<Diagnostic>,
    },
    Convert {
        deck: Decided,
        rules: Arc<Rules>,
        to: Format,
    },
    InPlace {
        decks: Vec<Decided>,
        rules: Arc<Rules>,
        notes: Vec<Diagnostic>,
    },
    /// This job undoes the last writing in place.
    Restore,
    Fetch,
    Print(Print),
    View(Box<view::View>),
    Import(import::Import),
    Export(export::Export),
    Boosters(boosters::Boosters),
    /// `cards` holds the positions of the wanted cards in the file.
    Render {
        file: SpoilerFile,
        cards: Vec<usize>,
        wanted: Wanted,
    },
}

impl Job {
    pub fn run(self, workspace: &Workspace, progress: &Progress) -> Outcome<Report> {
        match self {
            Self::Fix { decks, rules, notes } => {
                let fix = FixJob::as_decided(&rules, &notes);
                fix.run(Decks::Reviewed(decks), workspace, progress)?.unless_decisions_are_lost()
            }
            Self::Convert { deck, rules, to } => {
                let convert = Convert::new(to, &rules, Assumed::AS_IT_PLAYS, workspace);
                let mut written =
                    convert.write(&[deck], &Destination::FreeNameIn(workspace.deck_output()))?;
                written.pop().unwrap_or_else(|| Ok(Report::default()))
            }
            Self::InPlace { decks, rules, notes } => {
                let fix = FixJob::as_decided(&rules, &notes);
                in_place::Plan::new(&fix, decks)
                    .carry_out(workspace, progress)?
                    .unless_decisions_are_lost()
            }
            Self::Restore => in_place::restore(&workspace.folder),
            Self::Fetch => fetch::run(&workspace.home, progress),
            Self::Import(import) => import.run(workspace, progress),
            Self::Export(export) => export.run(workspace, progress),
            Self::Boosters(boosters) => boosters.run(workspace),
            Self::View(view) => view.run(workspace),
            Self::Print(print) => print.run(workspace, progress),
            Self::Render { file, cards, wanted } => {
                let renderer = workspace.renderer(&file.theme())?;
                Images::new(workspace, &file, &renderer, wanted)?.write(&cards, progress)
            }
        }
    }
}
