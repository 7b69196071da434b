//! The jobs that write files.

use std::sync::Arc;

use rayon::prelude::*;

use crate::deck::Format;
use crate::review::{Confidence, Decisions, Rules};
use crate::text::{Diagnostic, Outcome};
use crate::workspace::convert::{SaveAs, file_name};
use crate::workspace::deck_file::DeckFile;
use crate::workspace::images::{Images, Wanted};
use crate::workspace::output::{Output, Written};
use crate::workspace::print::{PrintOptions, Printable, pdf_in};
use crate::workspace::progress::Report;
use crate::workspace::spoiler_file::SpoilerFile;
use crate::workspace::{Progress, Workspace, files};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct JobId(pub usize);

/// A deck, with what the user has decided about it.
pub type Decided = (Arc<DeckFile>, Decisions);

pub enum Export {
    Decks {
        decks: Vec<Decided>,
        rules: Arc<Rules>,
        notes: Vec<Diagnostic>,
    },
    SaveAs {
        deck: Decided,
        rules: Arc<Rules>,
        to: Format,
    },
    PrintDeck {
        deck: Decided,
        rules: Arc<Rules>,
        options: PrintOptions,
    },
    /// `card` is a place in the list, or None for the whole set.
    Images {
        file: SpoilerFile,
        card: Option<usize>,
        wanted: Wanted,
    },
    PrintSet {
        file: SpoilerFile,
        options: PrintOptions,
    },
}

impl Export {
    pub fn run(self, workspace: &Workspace, progress: &Progress) -> Outcome<Report> {
        match self {
            Self::Decks {
                decks,
                rules,
                notes,
            } => {
                let output = Output::open(workspace, &rules)?;
                progress.begin(decks.len());
                let write = |(file, decisions): &Decided| {
                    progress
                        .go_on()
                        .map(|()| output.write_if_unchanged(file, decisions))
                        .inspect(|_| progress.step())
                };
                let written: Vec<Written> = decks.par_iter().map(write).collect::<Outcome<_>>()?;
                // The job has failed if any decision did not reach a file.
                let mut lost = written.iter().zip(&decks).filter(|(deck, (_, decisions))| {
                    deck.category.is_none() && !decisions.is_empty()
                });
                let report = output.finish(&written, &notes);
                lost.find_map(|(deck, _)| deck.diagnostics.last().cloned())
                    .map_or(Ok(report), Err)
            }
            Self::SaveAs {
                deck: (file, decisions),
                rules,
                to,
            } => {
                let target =
                    files::unused(&workspace.deck_output().join(file_name(&file.path, to)), "");
                let save = SaveAs {
                    to,
                    rules: &rules,
                    settings: &workspace.settings,
                    decisions: &decisions,
                    accept: Some(Confidence::Sure),
                };
                let made = crate::workspace::made::Made::open(&workspace.deck_output());
                let diagnostics = save.write(&file, &target, &made)?;
                made.store().map(|()| Report {
                    summary: format!("Wrote {}.", target.display()),
                    diagnostics,
                })
            }
            Self::PrintDeck {
                deck: (file, decisions),
                rules,
                options,
            } => {
                let printable = Printable::of_deck(&file, &rules, &decisions, workspace, &options)?;
                printable.write(
                    &pdf_in(&workspace.deck_output(), &file.path),
                    workspace,
                    &workspace.renderer()?,
                    &options,
                    progress,
                )
            }
            Self::Images { file, card, wanted } => {
                let renderer = workspace.renderer()?;
                let images = Images::new(workspace, &file, &renderer, wanted)?;
                images.write(
                    &card.map_or_else(|| images.choose(&[]), |at| Ok(vec![at]))?,
                    progress,
                )
            }
            Self::PrintSet { file, options } => {
                let target = pdf_in(&workspace.image_output(&file.path), &file.path);
                Printable::of_spoiler(&file, workspace, &options).write(
                    &target,
                    workspace,
                    &workspace.renderer()?,
                    &options,
                    progress,
                )
            }
        }
    }
}
