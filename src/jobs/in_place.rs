//! Writes corrected decks over their own files, and undoes that.

use std::path::{Path, PathBuf};

use rayon::prelude::*;

use super::decks::Decided;
use super::fix::{Fix, Fixed};
use super::fix_log::{self, Written};
use super::{Progress, Report};
use crate::review::category::Category;
use crate::text::wording::counted;
use crate::text::{Diagnostic, Outcome, fingerprint};
use crate::workspace::deck_file::DeckFile;
use crate::workspace::originals::Originals;
use crate::workspace::{Workspace, files};

/// What writing in place would do. Making it changes no file.
pub struct Plan {
    /// Each deck with its new bytes, where they differ.
    decks: Vec<(Decided, Option<Vec<u8>>, Written)>,
    notes: Vec<Diagnostic>,
}

impl Plan {
    pub fn new(fix: &Fix<'_>, decks: Vec<Decided>) -> Self {
        let plan = |deck: Decided| -> (Decided, Option<Vec<u8>>, Written) {
            let mut new: Option<Vec<u8>> = None;
            let written: Written = fix.revise(&deck, |_, bytes| {
                new = Some(bytes).filter(|bytes| {
                    deck.file.deck.is_ok() && fingerprint(bytes) != deck.file.fingerprint
                });
                Ok(Vec::new())
            });
            (deck, new, written)
        };
        Self {
            decks: decks.into_par_iter().map(plan).collect(),
            notes: fix.notes.to_vec(),
        }
    }

    /// The decks that would be replaced, with what would replace them.
    pub fn replaced(&self) -> Vec<(&DeckFile, &[u8])> {
        self.decks
            .iter()
            .filter_map(|(deck, new, _)| Some((&*deck.file, new.as_deref()?)))
            .collect()
    }

    pub fn carry_out(self, workspace: &Workspace, progress: &Progress) -> Outcome<Fixed> {
        progress.begin(self.replaced().len());
        let originals: Option<Originals> = (!self.replaced().is_empty())
            .then(|| Originals::keep(&workspace.folder, &self.replaced()))
            .transpose()?;
        let (mut decks, mut count): (Vec<Written>, usize) = (Vec::new(), 0);
        for (deck, new, mut written) in self.decks {
            if let Some(bytes) = new {
                match progress
                    .go_on()
                    .and_then(|()| deck.file.check_unchanged())
                    .and_then(|()| files::write_durably(&deck.file.path, &bytes))
                {
                    Ok(()) => count += 1,
                    Err(error) => written = Written::not(&deck, error),
                }
                progress.step();
            }
            decks.push(written);
        }
        let broken: usize = decks
            .iter()
            .filter(|deck| {
                deck.violations > 0
                    || deck
                        .category
                        .is_none_or(|category| category >= Category::Illegal)
            })
            .count();
        let mut summary: String = format!(
            "Replaced {}. Still unplayable or against a rule: {}.",
            counted(count, "deck"),
            counted(broken, "deck")
        );
        let mut diagnostics: Vec<Diagnostic> = decks
            .iter()
            .flat_map(|deck| deck.diagnostics.iter().cloned())
            .collect();
        diagnostics.extend(fix_log::lacking_warning(&decks));
        if let Some(Originals { folder, .. }) = &originals {
            let log: PathBuf = files::unused(&folder.join("changes.log"), "");
            diagnostics.extend(
                files::write(
                    &log,
                    fix_log::text(&summary, &self.notes, &decks).as_bytes(),
                )
                .err(),
            );
            summary += &format!(" The originals and the log are in {}.", folder.display());
        }
        Ok(Fixed {
            decks,
            report: Report {
                summary,
                diagnostics,
            },
            notes: Vec::new(),
        })
    }
}

/// Undoes the last writing in place in a folder.
pub fn restore(folder: &Path) -> Outcome<Report> {
    let nothing = || Diagnostic::error("no writing in place is left to undo here").in_file(folder);
    let originals: Originals = Originals::latest(folder)?.ok_or_else(nothing)?;
    let from: String = files::name_of(&originals.folder);
    let (count, diagnostics): (usize, Vec<Diagnostic>) = originals.restore()?;
    Ok(Report {
        summary: format!("Put back {} from {from}.", counted(count, "deck")),
        diagnostics,
    })
}
