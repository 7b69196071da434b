//! This module writes corrected copies of decks into the folders of their categories, with a log of the run.

use super::decks::{Decided, Decks, StoredDecisions, each_deck};
use super::fix_log::{self, DeckResult};
use super::{Progress, Report};
use crate::parallel;
use crate::review::deck::Assumed;
use crate::review::deck::category::Category;
use crate::review::deck::{Review, Rules};
use crate::review::proposals::Confidence;
use crate::text::{Diagnostic, Outcome, limits};
use crate::workspace::output::Output;
use crate::workspace::{Workspace, files};

pub struct FixJob<'a> {
    pub rules: &'a Rules,
    /// These notes on the catalog, the lists and the folders go at the top of the log.
    pub notes: &'a [Diagnostic],
    /// A fix without a verdict is applied if it is at least this certain.
    pub accept: Option<Confidence>,
}

pub struct Fixed {
    pub decks: Vec<DeckResult>,
    pub report: Report,
    /// These notes are about the stored decisions, or tell how to undo a run that wrote in place.
    pub notes: Vec<Diagnostic>,
}

impl<'a> FixJob<'a> {
    /// Makes only the fixes that the user has accepted.
    pub fn as_decided(rules: &'a Rules, notes: &'a [Diagnostic]) -> Self {
        Self { rules, notes, accept: None }
    }

    pub fn run(&self, decks: Decks, workspace: &Workspace, progress: &Progress) -> Outcome<Fixed> {
        let output = Output::open(
            workspace,
            &self.rules.catalog,
            Category::ALL.map(Category::folder).into(),
        )?;
        let stored = StoredDecisions::new(&workspace.home);
        let decks = match decks {
            Decks::Found(found) => each_deck(&found, workspace, self.rules, progress, |file| {
                self.write(&stored.decide(file), &output)
            })?,
            Decks::Reviewed(decks) => {
                progress.begin(decks.len());
                let write = |deck: &Decided| {
                    progress.go_on()?;
                    // Decisions hold only for the bytes that were seen.
                    let written = match deck.file.check_unchanged() {
                        Ok(()) => self.write(deck, &output),
                        Err(error) => DeckResult::not(deck, error),
                    };
                    progress.step();
                    Ok(written)
                };
                parallel::try_map(&decks, write)?
            }
        };
        let summary = fix_log::summary(&decks, output.folder());
        let kept = output.take_notes();
        let log = output.finish(&fix_log::text(&summary, &[self.notes, &kept].concat(), &decks));
        let mut diagnostics: Vec<Diagnostic> =
            decks.iter().flat_map(|deck| deck.diagnostics.iter().cloned()).collect();
        diagnostics.extend(kept.into_iter().chain(log.clone().err()));
        diagnostics.extend(fix_log::lacking_warning(&decks));
        let summary = match log {
            Ok(path) => format!("{summary} The log is {}.", files::name_of(&path)),
            Err(_) => summary,
        };
        Ok(Fixed { decks, report: Report { summary, diagnostics }, notes: stored.notes() })
    }

    fn write(&self, deck: &Decided, output: &Output) -> DeckResult {
        self.revise(deck, |category, bytes| output.store(&deck.file, category.folder(), &bytes))
    }

    pub(super) fn revise(
        &self,
        deck: &Decided,
        store: impl FnOnce(Category, Vec<u8>) -> Outcome<()>,
    ) -> DeckResult {
        let file = &deck.file;
        let revised = file.review(self.rules, &deck.decisions, Assumed::fixes(self.accept)).ok();
        let review = revised.as_ref().map(|revised| &revised.review);
        let category = review.map_or(Category::Invalid, Category::of);
        let bytes = match &revised {
            Some(revised) => file.revised(&revised.revision, &self.rules.catalog),
            None => files::read(&file.path, limits::DECK),
        };
        let mut diagnostics = file.diagnostics_with(review);
        diagnostics.extend(
            review
                .iter()
                .flat_map(|review| review.left_out(&deck.decisions))
                .map(|note| note.in_file(&file.path)),
        );
        let category = match bytes.and_then(|bytes| store(category, bytes)) {
            Ok(()) => Some(category),
            Err(error) => {
                diagnostics.extend(Some(error).filter(|error| !file.diagnostics().contains(error)));
                None
            }
        };
        DeckResult::new(deck, review.unwrap_or(&Review::default()), category, diagnostics)
    }
}

impl Fixed {
    /// Fails if a deck on which the user has made decisions could not be written.
    pub fn unless_decisions_are_lost(self) -> Outcome<Report> {
        let mut lost =
            self.decks.iter().filter(|deck| deck.category.is_none() && deck.has_decisions);
        lost.find_map(|deck| deck.diagnostics.last().cloned()).map_or(Ok(self.report), Err)
    }
}
