//! A game's catalog, once described by the real cards, is kept in the cache folder, from where it opens much sooner.

use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use super::catalogs::{Opened, heading};
use super::deck_file::is_spoiler;
use super::derived::DerivedFiles;
use super::files;
use crate::catalog::derived::Store;
use crate::catalog::source::Report;
use crate::catalog::stored;
use crate::text::{Diagnostic, Severity, limits};

/// Reading larger files only to see whether they have changed would take too long.
const LARGEST_SOURCE: u64 = 20 << 20;

/// This is what was said about a source when it was read.
#[derive(Serialize, Deserialize)]
struct KeptReport {
    kind: String,
    cards: usize,
    diagnostics: Vec<(Severity, Option<usize>, String, Option<String>)>,
}

impl From<&Report> for KeptReport {
    fn from(Report { kind, cards, diagnostics }: &Report) -> Self {
        let kept =
            |own: &Diagnostic| (own.severity, own.line, own.message.clone(), own.hint.clone());
        Self {
            kind: kind.clone(),
            cards: *cards,
            diagnostics: diagnostics.iter().map(kept).collect(),
        }
    }
}

impl From<KeptReport> for Report {
    fn from(KeptReport { kind, cards, diagnostics }: KeptReport) -> Self {
        let whole = |(severity, line, message, hint)| Diagnostic {
            severity,
            file: None,
            line,
            message,
            hint,
        };
        Self { kind, cards, diagnostics: diagnostics.into_iter().map(whole).collect() }
    }
}

pub struct JoinedCatalog<'a> {
    sources: &'a [PathBuf],
    files: DerivedFiles,
}

impl<'a> JoinedCatalog<'a> {
    /// Returns None for sources that are not kept. A set is not, since the kept form lacks a designer's own fields.
    pub fn of(sources: &'a [PathBuf], real: &Path) -> Option<Self> {
        let is_a_table = |path: &Path| {
            path.is_file() && !is_spoiler(path) && super::foreign::Foreign::of(path).is_none()
        };
        let checksum = |path: &PathBuf| {
            path.metadata()
                .ok()
                .filter(|about| about.len() <= LARGEST_SOURCE && is_a_table(path))?;
            Some(stored::checksum(&files::read(path, limits::CATALOG).ok()?))
        };
        let checksums: Vec<u32> = sources.iter().map(checksum).collect::<Option<_>>()?;
        let last = files::resolved(sources.last()?).ok()?;
        let files = DerivedFiles::of(
            &last,
            &heading(real).ok().filter(stored::Heading::has_indexes)?,
            &checksums,
        )?;
        Some(Self { sources, files })
    }

    pub fn read(&self) -> Option<Opened> {
        let reports: Vec<KeptReport> = postcard::from_bytes(&self.files.read("reports")?).ok()?;
        let mut catalog = stored::open(self.files.read("cards")?).ok()?;
        catalog.store = Some(Box::new(self.files.clone()));
        Some(Opened {
            catalog,
            sources: self
                .sources
                .iter()
                .cloned()
                .zip(reports.into_iter().map(Report::from))
                .collect(),
        })
    }

    pub fn keep(&self, opened: &Opened) {
        let reports =
            Vec::from_iter(opened.sources.iter().map(|(_, report)| KeptReport::from(report)));
        if let (Ok(cards), Ok(reports)) = (
            stored::write(&opened.catalog, Vec::new(), Default::default()),
            postcard::to_allocvec(&reports),
        ) {
            self.files.keep("cards", cards);
            self.files.keep("reports", reports);
        }
    }
}
