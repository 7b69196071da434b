//! This module exports a set or a deck for another program.

use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};

use rustc_hash::FxHashSet;

use super::printable::{PrintOptions, PrintSource, Printable};
use super::proofread::Proofread;
use super::{Progress, Report};
use crate::card::ManaSymbol;
use crate::card::query::Standing;
use crate::card::{Card, Face};
use crate::catalog::Catalog;
use crate::exchange::{ExportOrder, ExportTarget, Works};
use crate::output::{jpeg, names, png};
use crate::render::{BASE_DPI, Canvas, Renderer};
use crate::text::safe::file_stem;
use crate::text::wording::counted;
use crate::text::{Diagnostic, Outcome, fingerprint};

use crate::workspace::ledger::{Ledger, MadeBy, Origin};
use crate::workspace::pictures::Folders;
use crate::workspace::{OUTPUT_FOLDER, Workspace, files};

/// This subfolder of the output folder keeps the user's files that an export replaces.
const SHELF: &str = "replaced";
const ART_QUALITY: u8 = 90;

pub struct Export {
    pub source: PrintSource,
    pub target: &'static ExportTarget,
    /// If this is None, the export goes beside the source's other output.
    pub out: Option<PathBuf>,
    pub base_url: Option<String>,
    /// This overrides the resolution that suits the target.
    pub dpi: Option<u32>,
    pub skip_missing: bool,
    pub scans: bool,
}

struct Workshop<'a> {
    workspace: &'a Workspace,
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
        self.diagnostics.lock().unwrap_or_else(PoisonError::into_inner).extend(more);
    }
}

impl Works for Workshop<'_> {
    fn draw(&self, card: &Card, dpi: u32) -> Outcome<Vec<Canvas>> {
        self.progress.go_on()?;
        let (sides, warnings) = self.renderer.draw(card, self.pictures, dpi);
        self.tell(warnings);
        self.progress.step();
        Ok(sides.into_iter().map(|(canvas, _)| canvas).collect())
    }

    fn icon(&self, card: &Card, symbol: ManaSymbol, side: u32) -> Outcome<Vec<u8>> {
        png::encode(
            &self.renderer.icon_on(card, self.pictures, symbol, side),
            BASE_DPI,
            png::Effort::Quick,
        )
    }

    fn card_back(&self, dpi: u32) -> Canvas {
        self.renderer.card_back(dpi)
    }

    fn art(&self, card: &Card, face: &Face, size: (u32, u32)) -> Option<Vec<u8>> {
        let left_out =
            |cause: String| self.warn(format!("the art of {} is left out: {cause}", face.name));

        // A picture that is missing has been reported already.
        let pixels = self
            .pictures
            .found_art(card, face, size)?
            .map_err(|error| left_out(error.message))
            .ok()?;
        jpeg::encode(&pixels, ART_QUALITY).map_err(|error| left_out(error.to_string())).ok()
    }

    fn real_cards(&self) -> Vec<Catalog> {
        self.workspace.real_catalogs()
    }

    fn put(&self, name: &str, bytes: &[u8]) -> Outcome<()> {
        self.progress.go_on()?;
        self.written.lock().unwrap_or_else(PoisonError::into_inner).insert(name.into());
        self.ledger.write(name, bytes, self.origin)
    }

    fn warn(&self, message: String) {
        self.tell([Diagnostic::warning(message)]);
    }
}

/// Says how many of the exported cards break a rule, since other people are about to play with them.
fn word_on_faults(source: &PrintSource, workspace: &Workspace) -> String {
    let PrintSource::Set(file, chosen) = source else {
        return String::new();
    };
    let proofread = Proofread::of(file.clone(), &Catalog::default(), workspace);
    let violations = proofread.findings.violations.iter();
    let faulty: FxHashSet<usize> = violations.filter_map(|violation| violation.place).collect();
    let chosen = chosen.clone().unwrap_or_else(|| file.spoiler.uncut());
    match chosen.iter().filter(|at| faulty.contains(at)).count() {
        0 => String::new(),
        count => format!(" Proofreading finds faults in {}.", counted(count, "card")),
    }
}

fn word_on_art(source: &PrintSource, printable: &Printable) -> String {
    match printable
        .cards
        .iter()
        .filter(|(card, _)| !printable.pictures.is_illustrated(card))
        .count()
    {
        count @ 1.. if matches!(source, PrintSource::Set(..)) => {
            format!(" The picture is still a generated one on {}.", counted(count, "card"))
        }
        _ => String::new(),
    }
}

impl Export {
    pub fn run(mut self, workspace: &Workspace, progress: &Progress) -> Outcome<Report> {
        if self
            .base_url
            .as_ref()
            .is_some_and(|address| !crate::text::pattern!(r"^https?://[^ ]+$").is_match(address))
        {
            return Err(Diagnostic::error(
                "the pictures' address must start with https://, and have no space",
            ));
        }
        let workspace = &workspace.for_others()?;
        let is_part = matches!(&self.source, PrintSource::Set(file, Some(chosen)) if *chosen != file.spoiler.uncut() && chosen.len() < file.spoiler.cards.len());
        if let PrintSource::Set(file, chosen @ None) = &mut self.source
            && self.target.is_own_copy
        {
            *chosen = Some((0..file.spoiler.cards.len()).collect());
        }
        let options = PrintOptions {
            tokens: matches!(self.source, PrintSource::Deck(..)),
            sideboard: true,
            skip_missing: self.skip_missing,
            scans: self.scans,
            ..PrintOptions::default()
        };
        let mut printable = Printable::of(&self.source, workspace, &options)?;
        let total = printable.checked_total()?;
        if self.scans {
            let to_draw: Vec<_> = printable
                .cards
                .iter()
                .filter(|(card, _)| !self.target.links_to(card))
                .cloned()
                .collect();
            printable.diagnostics.extend(super::scans::fetch_all(&to_draw, progress)?);
        }
        let own_stem = files::stem_of(self.source.path());
        let header = &printable.preamble.header;
        let name = header
            .name
            .as_deref()
            .filter(|_| matches!(self.source, PrintSource::Set(..)))
            .unwrap_or(&own_stem);
        let code = crate::exchange::code_of(header, header.name.as_deref().unwrap_or(name));
        let part = if is_part { "-part" } else { "" };
        let is_own_folder = self.out.is_none();
        let folder = self.out.unwrap_or_else(|| {
            self.source.output(workspace).join(format!("{own_stem}-{}{part}", self.target.name))
        });
        files::create_folder(&folder)?;
        let whole =
            files::resolved(&folder).map_err(|error| Diagnostic::io("open", &folder, &error))?;
        let shelf = workspace.folder.join(OUTPUT_FOLDER).join(SHELF).join(files::name_of(&whole));
        let workshop = Workshop {
            workspace,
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
        if self.target.is_own_copy {
            let missing =
                printable.cards.iter().flat_map(|(card, _)| printable.pictures.missing_art(card));
            workshop.tell(missing.map(|error| error.with_severity(crate::text::Severity::Warning)));
        }
        progress.begin(printable.cards.len());
        let advice = (self.target.write)(&ExportOrder {
            name,
            code: &code,
            is_a_deck: matches!(self.source, PrintSource::Deck(..)),
            stem: &file_stem(name),
            preamble: &printable.preamble,
            cards: &printable.cards,
            aside: &printable.aside,
            dpi: self.dpi,
            stems: &names::file_stems(
                printable.cards.iter().map(|(card, _)| card),
                FxHashSet::default(),
            ),
            folder: &whole,
            base_url: self.base_url.as_deref(),
            works: &workshop,
        });
        let written = workshop.written.into_inner().unwrap_or_else(PoisonError::into_inner);
        if advice.is_ok() {
            // A folder that the user named may hold other output of the set, but this export's subfolders do not.
            let subfolders: FxHashSet<&Path> =
                written.iter().filter_map(|name| name.parent()).collect();
            let is_among_them = |name: &Path| {
                name.parent()
                    .is_some_and(|own| own.file_name().is_some() && subfolders.contains(own))
            };
            workshop.ledger.clear(workshop.origin, |name| {
                !written.contains(name)
                    && (is_own_folder || workshop.ledger.knows_job_of(name) || is_among_them(name))
            });
        }
        let mut diagnostics =
            workshop.diagnostics.into_inner().unwrap_or_else(PoisonError::into_inner);
        diagnostics.sort_by_cached_key(|diagnostic| diagnostic.message.clone());
        diagnostics.dedup();
        diagnostics.extend(workshop.ledger.take_notes());
        Ok(Report {
            summary: format!(
                "Wrote {} to {}. {}{}{}",
                counted(total, "card"),
                folder.display(),
                advice?,
                word_on_faults(&self.source, workspace),
                if self.target.is_own_copy {
                    String::new()
                } else {
                    word_on_art(&self.source, &printable)
                }
            ),
            diagnostics: [printable.diagnostics.clone(), diagnostics].concat(),
        })
    }
}
