//! Exports a set or a deck for another program.

use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};

use rustc_hash::FxHashSet;

use super::printable::{PrintOptions, Printable, Source};
use super::proofread::Proofread;
use super::{Progress, Report};
use crate::card::{Card, Face};
use crate::catalog::Catalog;
use crate::exchange::{Order, Target, Works};
use crate::export::names;
use crate::render::{Canvas, Renderer};
use crate::text::safe::file_stem;
use crate::text::wording::counted;
use crate::text::{Diagnostic, Outcome, fingerprint, fold};
use crate::workspace::ledger::{Ledger, MadeBy, Origin};
use crate::workspace::pictures::Folders;
use crate::workspace::{OUTPUT_FOLDER, Workspace, files};

/// In the output folder, for files of the user's that an export takes the place of.
const SHELF: &str = "replaced";

pub struct Export {
    pub source: Source,
    pub target: &'static Target,
    /// Without one, it goes with the source's other output.
    pub out: Option<PathBuf>,
    pub base_url: Option<String>,
}

struct Workshop<'a> {
    renderer: Renderer,
    pictures: &'a Folders,
    origin: Origin<'a>,
    ledger: Ledger,
    progress: &'a Progress,
    written: Mutex<FxHashSet<PathBuf>>,
    diagnostics: Mutex<Vec<Diagnostic>>,
}

impl Workshop<'_> {
    fn tell(&self, more: impl IntoIterator<Item = Diagnostic>) {
        self.diagnostics
            .lock()
            .unwrap_or_else(PoisonError::into_inner)
            .extend(more);
    }
}

impl Works for Workshop<'_> {
    fn draw(&self, card: &Card, dpi: u32) -> Outcome<Vec<Canvas>> {
        self.progress.go_on()?;
        let (sides, warnings): (Vec<(Canvas, crate::card::Border)>, Vec<Diagnostic>) =
            self.renderer.draw(card, self.pictures, dpi);
        self.tell(warnings);
        self.progress.step();
        Ok(sides.into_iter().map(|(canvas, _)| canvas).collect())
    }

    fn card_back(&self, dpi: u32) -> Canvas {
        self.renderer.card_back(dpi)
    }

    fn art(&self, card: &Card, face: &Face) -> Option<(String, Vec<u8>)> {
        self.pictures.art_bytes(card, face)
    }

    fn put(&self, name: &str, bytes: &[u8]) -> Outcome<()> {
        self.progress.go_on()?;
        self.written
            .lock()
            .unwrap_or_else(PoisonError::into_inner)
            .insert(name.into());
        self.ledger.write(name, bytes, self.origin)
    }

    fn warn(&self, message: String) {
        self.tell([Diagnostic::warning(message)]);
    }
}

/// Others are about to play with these cards, so their author hears of those that break a rule.
fn word_on_faults(source: &Source, workspace: &Workspace) -> String {
    let Source::Set(file, chosen) = source else {
        return String::new();
    };
    let proofread: Proofread = Proofread::of(file.clone(), &Catalog::default(), workspace);
    let violations = proofread.findings.violations.iter();
    let faulty: FxHashSet<usize> = violations.filter_map(|violation| violation.place).collect();
    match chosen.iter().filter(|at| faulty.contains(at)).count() {
        0 => String::new(),
        count => format!(" Proofreading finds faults in {}.", counted(count, "card")),
    }
}

impl Export {
    pub fn run(self, workspace: &Workspace, progress: &Progress) -> Outcome<Report> {
        if self
            .base_url
            .as_ref()
            .is_some_and(|address| !crate::text::pattern!(r"^https?://[^ ]+$").is_match(address))
        {
            return Err(Diagnostic::error(
                "the pictures' address must start with https://, and have no space",
            ));
        }
        let options: PrintOptions = PrintOptions {
            tokens: matches!(self.source, Source::Deck(..)),
            ..PrintOptions::default()
        };
        let printable: Printable = Printable::of(&self.source, workspace, &options)?;
        let total: usize = printable.checked_total()?;
        let own_stem: String = files::stem_of(self.source.path());
        let header = &printable.preamble.header;
        let name: &str = header
            .name
            .as_deref()
            .filter(|_| matches!(self.source, Source::Set(..)))
            .unwrap_or(&own_stem);
        let code: String = fold(header.code.as_deref().unwrap_or(name))
            .to_uppercase()
            .chars()
            .filter(char::is_ascii_alphanumeric)
            .take(if header.code.is_some() { 8 } else { 3 })
            .collect();
        let part: &str = if matches!(&self.source, Source::Set(file, chosen) if chosen.len() < file.spoiler.cards.len())
        {
            "-part"
        } else {
            ""
        };
        let is_own_folder: bool = self.out.is_none();
        let folder: PathBuf = self.out.unwrap_or_else(|| {
            self.source
                .output(workspace)
                .join(format!("{own_stem}-{}{part}", self.target.name))
        });
        files::create_folder(&folder)?;
        let whole: PathBuf =
            files::resolved(&folder).map_err(|error| Diagnostic::io("open", &folder, &error))?;
        let shelf = workspace
            .folder
            .join(OUTPUT_FOLDER)
            .join(SHELF)
            .join(files::name_of(&whole));
        let workshop: Workshop<'_> = Workshop {
            renderer: workspace.renderer(&printable.theme)?,
            pictures: &printable.pictures,
            origin: Origin::new(
                self.source.path(),
                MadeBy::Export(fingerprint(self.target.name.as_bytes())),
            ),
            ledger: Ledger::open(&whole)?.for_others(shelf),
            progress,
            written: Mutex::default(),
            diagnostics: Mutex::default(),
        };
        progress.begin(printable.cards.len());
        let advice: Outcome<String> = (self.target.write)(&Order {
            name,
            code: if code.is_empty() { "SET" } else { &code },
            stem: &file_stem(name),
            preamble: &printable.preamble,
            cards: &printable.cards,
            stems: &names::file_stems(
                printable.cards.iter().map(|(card, _)| card),
                FxHashSet::default(),
            ),
            folder: &whole,
            base_url: self.base_url.as_deref(),
            works: &workshop,
        });
        let written = workshop
            .written
            .into_inner()
            .unwrap_or_else(PoisonError::into_inner);
        if advice.is_ok() {
            // A folder that the user named may hold other output of the same set, but not among these pictures.
            let subfolders: FxHashSet<&Path> =
                written.iter().filter_map(|name| name.parent()).collect();
            let is_among_them = |name: &Path| {
                name.parent()
                    .is_some_and(|own| own.file_name().is_some() && subfolders.contains(own))
            };
            workshop.ledger.clear(workshop.origin, |name, job| {
                !written.contains(name)
                    && (is_own_folder || job == Some(workshop.origin.job) || is_among_them(name))
            });
        }
        let mut diagnostics: Vec<Diagnostic> = workshop
            .diagnostics
            .into_inner()
            .unwrap_or_else(PoisonError::into_inner);
        diagnostics.sort_by(|first, second| first.message.cmp(&second.message));
        diagnostics.dedup();
        diagnostics.extend(workshop.ledger.take_notes());
        Ok(Report {
            summary: format!(
                "Wrote {} to {}. {}{}",
                counted(total, "card"),
                folder.display(),
                advice?,
                word_on_faults(&self.source, workspace)
            ),
            diagnostics: [printable.diagnostics.clone(), diagnostics].concat(),
        })
    }
}
