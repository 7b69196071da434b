//! This module writes corrected decks and sets over their own files, and undoes that.

use std::collections::BTreeMap;
use std::path::Path;

use super::decks::Decided;
use super::fix::{FixJob, Fixed};
use super::fix_log::{self, DeckResult};
use super::{Progress, Report};
use crate::parallel;
use crate::review::deck::category::Category;
use crate::text::wording::counted;
use crate::text::{Diagnostic, Outcome, fingerprint};
use crate::workspace::decisions::{DecisionChange, SavedDecisions};
use crate::workspace::originals::{Originals, Rewrite};
use crate::workspace::{Workspace, files};

/// A plan says what writing in place would do. Making a plan changes no file.
pub struct Plan {
    /// Each deck comes with its new bytes, if they differ from the old ones.
    decks: Vec<(Decided, Option<Rewrite>, DeckResult)>,
    /// Sets are written in the same run as the decks, so that one `restore` undoes it all.
    pub sets: Vec<Rewrite>,
    notes: Vec<Diagnostic>,
}

impl Plan {
    pub fn new(fix: &FixJob<'_>, decks: Vec<Decided>) -> Self {
        let plan = |deck: Decided| {
            let file = &deck.file;
            let mut new = None;
            let written = fix.revise(&deck, |_, bytes| {
                new = (file.deck.is_ok() && fingerprint(&bytes) != file.fingerprint).then(|| {
                    Rewrite {
                        path: file.path.clone(),
                        relative: file.relative.clone(),
                        seen: file.fingerprint,
                        bytes,
                    }
                });
                Ok(())
            });
            (deck, new, written)
        };
        Self { decks: parallel::map(decks, plan), sets: Vec::new(), notes: fix.notes.to_vec() }
    }

    pub fn rewrites(&self) -> Vec<&Rewrite> {
        let decks = self.decks.iter().filter_map(|(_, new, _)| new.as_ref());
        decks.chain(&self.sets).collect()
    }

    pub fn carry_out(self, workspace: &Workspace, progress: &Progress) -> Outcome<Fixed> {
        progress.begin(self.rewrites().len());
        let originals = (!self.rewrites().is_empty())
            .then(|| Originals::keep(&workspace.folder, &self.rewrites()))
            .transpose()?;
        let replace = |rewrite: &Rewrite| {
            progress.go_on()?;
            progress.step();
            originals.iter().try_for_each(|originals| originals.replace(rewrite))
        };
        self.sets.iter().try_for_each(replace)?;
        let place = match self.rewrites().as_slice() {
            [only] => format!("as {}", only.path.display()),
            _ => format!("in {}", workspace.folder.display()),
        };
        let mut decks = Vec::new();
        let mut count = 0;
        let mut spent = BTreeMap::new();
        for (deck, new, mut written) in self.decks {
            match new.as_ref().map(replace) {
                Some(Ok(())) => {
                    count += 1;
                    let after = SavedDecisions {
                        written: true,
                        in_place: Some(true),
                        ..SavedDecisions::new(&deck.file, deck.decisions.clone())
                    };
                    if !deck.decisions.is_empty() {
                        spent.insert(
                            deck.file.path.clone(),
                            DecisionChange { before: deck.decisions, after },
                        );
                    }
                }
                Some(Err(error)) => written = DeckResult::not(&deck, error),
                None => {}
            }
            decks.push(written);
        }
        let broken = decks
            .iter()
            .filter(|deck| {
                deck.violations > 0
                    || deck.category.is_none_or(|category| category >= Category::Illegal)
            })
            .count();
        let mut summary = format!("Saved {} {place}.", counted(count, "deck"));
        if broken > 0 {
            summary += &format!(" There is more to mend in {}.", counted(broken, "deck"));
        }
        let mut diagnostics: Vec<Diagnostic> =
            decks.iter().flat_map(|deck| deck.diagnostics.iter().cloned()).collect();
        diagnostics.extend(fix_log::lacking_warning(&decks));
        if !spent.is_empty() {
            diagnostics.extend(workspace.home.store_decisions(&spent).err());
        }
        if let Some(originals) = &originals {
            diagnostics
                .extend(originals.write_log(&fix_log::text(&summary, &self.notes, &decks)).err());
            summary +=
                &format!(" The originals and the log are in {}.", originals.folder.display());
        }
        Ok(Fixed {
            decks,
            report: Report { summary, diagnostics },
            notes: originals.iter().map(Originals::how_to_undo).collect(),
        })
    }
}

pub fn restore(folder: &Path) -> Outcome<Report> {
    let nothing = || Diagnostic::error("no save is left to undo here").in_file(folder);
    let originals = Originals::latest(folder)?.ok_or_else(nothing)?;
    let from = files::name_of(&originals.folder);
    let (count, diagnostics) = originals.restore(folder)?;
    Ok(Report { summary: format!("Put back {} from {from}.", counted(count, "file")), diagnostics })
}
