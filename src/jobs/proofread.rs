//! This module proofreads a set with the user's rules, its theme and any catalog, and corrects its text.

use crate::catalog::Catalog;
use crate::parallel;
use crate::render::Renderer;
use crate::review::proposals::Confidence;
use crate::review::set::proof::fault::Fault;
use crate::review::set::proof::soundness::Violation;
use crate::review::set::proof::{Findings, Proofreader};
use crate::review::set::{self, TextDecisions, TextFix};
use crate::spoiler::Spoiler;
use crate::text::Diagnostic;
use crate::text::splice::spliced;
use crate::workspace::decisions::DecisionFiles;
use crate::workspace::spoiler_file::SpoilerFile;
use crate::workspace::{Workspace, proofreading};

/// Fixing takes several rounds, because one fix can lead to another, as "comes into play" does inside a longer phrase.
/// The rounds are limited, because a user's rules might go on changing the text for ever.
const MOST_ROUNDS: usize = 5;

pub struct Proofread {
    pub file: SpoilerFile,
    pub reader: Proofreader,
    /// The findings include the fixes that were rejected.
    pub findings: Findings,
    pub rejections: TextDecisions,
    /// These notes say what is wrong with the files of rules, the stored rejections and the theme.
    pub notes: Vec<Diagnostic>,
}

fn illegible(spoiler: &Spoiler, renderer: &Renderer) -> Vec<Violation> {
    let of_card = |at: usize| -> Vec<Violation> {
        let warnings =
            renderer.layout(&spoiler.cards[at].card).into_iter().flat_map(|side| side.warnings);
        warnings
            .map(|warning| Violation::of(spoiler, at, Fault::Illegible, warning.message))
            .collect()
    };
    parallel::map(0..spoiler.cards.len(), of_card).into_iter().flatten().collect()
}

impl Proofread {
    pub fn of(file: SpoilerFile, catalog: &Catalog, workspace: &Workspace) -> Self {
        let (mut reader, mut notes) = proofreading::proofreader(&file.path, &workspace.home);
        let spoiler = &file.spoiler;
        let wants_layout = reader.is_on(Fault::Illegible.into());
        let (mut findings, laid_out) = rayon::join(
            || {
                reader.survey(spoiler);
                reader.set(&file.text, spoiler, catalog)
            },
            || {
                wants_layout.then(|| {
                    workspace.renderer(&file.theme()).map(|renderer| illegible(spoiler, &renderer))
                })
            },
        );
        match laid_out {
            Some(Ok(more)) => findings.violations.extend(more),
            Some(Err(error)) => notes.push(error),
            None => {}
        }
        findings.violations.sort_by_cached_key(|violation| violation.line);
        let mut stored = DecisionFiles::new(&workspace.home);
        let rejections = stored.of(&file.path).map(|saved| saved.decisions).unwrap_or_default();
        notes.append(&mut stored.troubles);
        Self { file, reader, findings, rejections: rejections.converted(), notes }
    }

    /// Returns the fixes that the user has not rejected.
    pub fn open_fixes(&self) -> impl Iterator<Item = &TextFix> {
        self.rejections.open(&self.findings.fixes)
    }

    /// Applies the fixes that are at least as sure as `least`, and returns them with a proofreading of the result.
    pub fn fixed(
        mut self,
        least: Option<Confidence>,
        catalog: &Catalog,
        workspace: &Workspace,
    ) -> (Vec<TextFix>, Self) {
        let mut made = Vec::new();
        for _ in 0..MOST_ROUNDS {
            let round: Vec<TextFix> = self
                .findings
                .fixes
                .iter()
                .filter(|fix| self.rejections.applies(fix, least))
                .cloned()
                .collect();
            let text =
                spliced(&self.file.text, set::edits(&round, &TextDecisions::default(), least));
            if round.is_empty() || crate::text::limits::SPOILER.check(text.len() as u64).is_err() {
                break;
            }
            self.file.spoiler = Spoiler::parse(&text, &self.file.simplify).into();
            self.file.text = text.into();
            self.findings =
                self.reader.set(&self.file.text, &self.file.spoiler, &Catalog::default());
            made.extend(round);
        }
        let left = if made.is_empty() { self } else { Self::of(self.file, catalog, workspace) };
        (made, left)
    }
}
