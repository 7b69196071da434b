//! This module prints a deck or a spoiler to a PDF of cards at true size.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use super::Progress;
use super::printable::{PrintOptions, PrintSource, Printable};
use super::progress::Report;
use crate::card::Card;
use crate::output::imposition;
use crate::output::paper::PageGrid;
use crate::output::pdf::{Embedded, Jpeg, Pdf};
use crate::parallel;
use crate::render::{Renderer, picture, pixel_size};
use crate::text::wording::counted;
use crate::text::{Diagnostic, Outcome, limits};
use crate::workspace::ledger::{Ledger, MadeBy, Origin};
use crate::workspace::{Workspace, files};

/// This many cards are drawn before any is written, which is enough to keep the threads busy.
const BATCH: usize = 8;

pub struct Print {
    pub source: PrintSource,
    pub options: PrintOptions,
    /// This names the PDF or a folder for it. If it is None, the PDF goes beside the source's other output.
    pub out: Option<PathBuf>,
}

impl Print {
    pub fn run(self, workspace: &Workspace, progress: &Progress) -> Outcome<Report> {
        let mut printable = Printable::of(&self.source, workspace, &self.options)?;
        if self.options.scans {
            printable.checked_total()?;
            printable.diagnostics.extend(super::scans::fetch_all(&printable.cards, progress)?);
        }
        let renderer = workspace.renderer(&printable.theme)?;
        let target = match self.out {
            Some(file) if !file.is_dir() && file.extension().is_some() => file,
            other => other
                .unwrap_or_else(|| self.source.output(workspace))
                .join(format!("{}.pdf", files::stem_of(self.source.path()))),
        };
        printable.write(self.source.path(), &target, workspace, &renderer, &self.options, progress)
    }
}

impl Printable {
    fn write(
        mut self,
        source: &Path,
        target: &Path,
        workspace: &Workspace,
        renderer: &Renderer,
        options: &PrintOptions,
        progress: &Progress,
    ) -> Outcome<Report> {
        let mut grid = PageGrid::new(
            workspace.settings.paper.unwrap_or_default(),
            options.gap,
            options.bleed,
        )?;
        grid.has_crop_marks = !options.no_marks;
        grid.back_shift = options.back_shift;
        let total = self.checked_total()?;
        if files::suffix_of(target) != "pdf" && target.exists() {
            return Err(
                Diagnostic::error("this file is no PDF, and is not overwritten").in_file(target)
            );
        }
        let dpi = workspace.settings.dpi();
        let back = match &options.back_picture {
            Some(path) => Some(
                picture::covering(
                    &files::read(path, limits::PICTURE_FILE)?,
                    pixel_size(dpi),
                    Default::default(),
                )
                .map_err(|error| error.in_file(path))?,
            ),
            None => options.backs.then(|| renderer.card_back(dpi)),
        };
        let ledger = Ledger::open(files::folder_of(target))?;
        let name = Path::new(target.file_name().unwrap_or_default());
        let pages = ledger.stream(name, Origin::new(source, MadeBy::Print), |out| {
            let mut pdf = Pdf::new(out, grid.clone())?;
            let back = back
                .map(|back| {
                    pdf.embed(&Jpeg::of(&back, renderer.theme.border_rgb(renderer.border))?)
                })
                .transpose()?;
            let sides = self.embed(&mut pdf, renderer, dpi, progress)?;
            let cards = sides
                .iter()
                .zip(&self.cards)
                .flat_map(|(sides, (_, copies))| std::iter::repeat_n(sides.as_slice(), *copies));
            for (side, page) in imposition::pages(cards, grid.capacity(), back) {
                pdf.page(&page, side)?;
            }
            pdf.finish()
        });
        progress.go_on()?;
        self.diagnostics.dedup();
        self.diagnostics.extend(ledger.take_notes());
        Ok(Report {
            summary: format!(
                "Wrote {} on {} to {}.",
                counted(total, "card"),
                counted(pages?, "page"),
                target.display()
            ),
            diagnostics: self.diagnostics,
        })
    }

    /// Draws and embeds each distinct card once, a few at a time.
    fn embed(
        &mut self,
        pdf: &mut Pdf<&mut dyn Write>,
        renderer: &Renderer,
        dpi: u32,
        progress: &Progress,
    ) -> io::Result<Vec<Vec<Embedded>>> {
        progress.begin(self.cards.len());
        let mut embedded = Vec::new();
        for batch in self.cards.chunks(BATCH) {
            progress.go_on().map_err(io::Error::other)?;
            let draw = |(card, _): &(Card, usize)| {
                if let Some(scans) = crate::render::scan::as_they_came(card, &self.pictures) {
                    progress.step();
                    return (Ok(scans.into_iter().map(Jpeg::of_a_scan).collect()), Vec::new());
                }
                let (sides, warnings) = renderer.draw(card, &self.pictures, dpi);
                let sides: io::Result<Vec<Jpeg>> = sides
                    .iter()
                    .map(|(canvas, border)| Jpeg::of(canvas, renderer.theme.border_rgb(*border)))
                    .collect();
                progress.step();
                (sides, warnings)
            };
            for (sides, warnings) in parallel::map(batch, draw) {
                embedded.push(
                    sides?
                        .iter()
                        .map(|side| pdf.embed(side))
                        .collect::<io::Result<Vec<Embedded>>>()?,
                );
                self.diagnostics.extend(warnings);
            }
        }
        Ok(embedded)
    }
}
