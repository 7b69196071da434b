//! Prints a deck or a spoiler to a PDF of cards at true size.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use rayon::prelude::*;
use rustc_hash::FxHashMap;

use super::Progress;
use super::decks::Decided;
use super::progress::Report;
use crate::card::Card;
use crate::catalog::{CardKey, Detail, Known};
use crate::deck::Zone;
use crate::export::imposition;
use crate::export::paper::Grid;
use crate::export::pdf::{self, Embedded, Jpeg, Pdf};
use crate::render::{Renderer, picture, pixel_size};
use crate::review::{Revised, Rules, is_basic_land};
use crate::text::fold;
use crate::text::wording::{counted, some_of};
use crate::text::{Diagnostic, Outcome, limits};
use crate::workspace::pictures::Folders;
use crate::workspace::spoiler_file::SpoilerFile;
use crate::workspace::themes::ThemeWish;
use crate::workspace::{Workspace, files};
use std::sync::Arc;

/// Ten thousand pages. A deck that asks for more has a slip in a count.
const MOST_CARDS: usize = 90_000;
/// Pictures that are drawn before any is written: enough to keep the threads busy.
const BATCH: usize = 8;

#[derive(Clone, Debug, Default)]
pub struct PrintOptions {
    pub sideboard: bool,
    pub skip_basics: bool,
    /// Prints what can be printed, though the catalog lacks some cards.
    pub skip_missing: bool,
    pub gap: f32,
    pub bleed: f32,
    pub no_marks: bool,
    pub backs: bool,
    /// A picture for the backs, in place of the built-in one.
    pub back_picture: Option<PathBuf>,
    /// An older version of the deck, whose cards are printed already.
    pub since: Option<Decided>,
}

pub enum Source {
    /// With the places of the cards to print.
    Set(SpoilerFile, Vec<usize>),
    Deck(Decided, Arc<Rules>),
}

pub struct Print {
    pub source: Source,
    pub options: PrintOptions,
    /// A PDF, or a folder for it. Without one, it goes with the source's other output.
    pub out: Option<PathBuf>,
}

/// Distinct cards with their copies, and what there is to say about them.
struct Printable {
    cards: Vec<(Card, usize)>,
    pictures: Folders,
    diagnostics: Vec<Diagnostic>,
}

impl Print {
    pub fn run(self, workspace: &Workspace, progress: &Progress) -> Outcome<Report> {
        let theme: ThemeWish = match &self.source {
            Source::Set(file, _) => file.theme(),
            Source::Deck(..) => ThemeWish::None,
        };
        let renderer: Renderer = workspace.renderer(&theme)?;
        let (printable, source, folder): (Printable, &Path, PathBuf) = match &self.source {
            Source::Set(file, chosen) => (
                Printable::of_spoiler(file, chosen, workspace, &self.options),
                &file.path,
                workspace.image_output(&file.path),
            ),
            Source::Deck(deck, rules) => (
                Printable::of_deck(deck, &rules.correcting_only(), workspace, &self.options)?,
                &deck.file.path,
                workspace.deck_output(),
            ),
        };
        let target: PathBuf = match self.out {
            Some(file) if !file.is_dir() && file.extension().is_some() => file,
            other => other
                .unwrap_or(folder)
                .join(format!("{}.pdf", files::stem_of(source))),
        };
        printable.write(&target, workspace, &renderer, &self.options, progress)
    }
}

/// Takes away each copy that `older` has in a printed zone. A card that only changed zones need not be printed again.
fn leave_out(deck: &mut Revised, older: &Revised, is_printed: impl Fn(Zone) -> bool) {
    let mut printed: FxHashMap<Result<CardKey, String>, u32> = FxHashMap::default();
    for (row, card) in older
        .revision
        .rows
        .iter()
        .zip(&older.row_cards)
        .filter(|(row, _)| is_printed(row.entry.zone))
    {
        let copies: &mut u32 = printed
            .entry(card.ok_or_else(|| fold(&row.entry.name)))
            .or_default();
        *copies = copies.saturating_add(row.entry.count);
    }
    for (row, card) in deck
        .revision
        .rows
        .iter_mut()
        .zip(&deck.row_cards)
        .filter(|(row, _)| is_printed(row.entry.zone))
    {
        if let Some(left) = printed.get_mut(&card.ok_or_else(|| fold(&row.entry.name))) {
            let spared: u32 = row.entry.count.min(*left);
            *left -= spared;
            row.entry.count -= spared;
        }
    }
}

impl Printable {
    fn of_spoiler(
        file: &SpoilerFile,
        chosen: &[usize],
        workspace: &Workspace,
        options: &PrintOptions,
    ) -> Self {
        let cards = chosen
            .iter()
            .filter_map(|&at| file.spoiler.cards.get(at))
            .filter(|listed| !(options.skip_basics && is_basic_land(&listed.card.name)))
            .map(|listed| (listed.card.clone(), 1))
            .collect();
        Self {
            cards,
            pictures: Folders::new(&file.path, workspace.settings.art.as_deref()),
            diagnostics: file.diagnostics().collect(),
        }
    }

    fn of_deck(
        deck @ Decided { file, decisions }: &Decided,
        rules: &Rules,
        workspace: &Workspace,
        options: &PrintOptions,
    ) -> Outcome<Self> {
        let mut revised: Revised = deck.as_it_plays(rules)?;
        if let Some(older) = &options.since {
            leave_out(&mut revised, &older.as_it_plays(rules)?, |zone| {
                zone.is_played() || (options.sideboard && zone != Zone::Maybe)
            });
        }
        let (mut cards, mut places, mut lacking): (Vec<(Card, usize)>, _, Vec<String>) =
            (Vec::new(), FxHashMap::default(), Vec::new());
        let has_sideboard = revised
            .revision
            .rows
            .iter()
            .any(|row| row.entry.zone == Zone::Side);
        let is_wanted = |zone: Zone| match zone {
            _ if zone.is_played() => true,
            Zone::Maybe => false,
            Zone::Companion => !(options.sideboard && has_sideboard),

            _ => options.sideboard,
        };
        for (row, card) in revised
            .revision
            .rows
            .iter()
            .zip(&revised.row_cards)
            .filter(|(row, _)| is_wanted(row.entry.zone) && row.entry.count > 0)
        {
            let known: Option<&Known> = card
                .map(|key| &rules.catalog[key])
                .filter(|known| known.detail > Detail::NameOnly);
            let printed: Option<Card> = known.map(|known| {
                known
                    .printed_as(row.entry.printing.as_deref())
                    .clone()
                    .with_italic_ability_words()
            });
            match printed.or_else(|| Card::basic_land(&row.entry.name)) {
                _ if options.skip_basics && is_basic_land(&row.entry.name) => {}
                Some(card) => {
                    let place: usize = *places.entry(card.clone()).or_insert_with(|| {
                        cards.push((card, 0));
                        cards.len() - 1
                    });
                    cards[place].1 += row.entry.count as usize;
                }
                None => lacking.push(row.entry.shown_name().into_owned()),
            }
        }
        lacking.sort();
        lacking.dedup();
        let mut diagnostics = file.diagnostics().to_vec();
        diagnostics.extend(revised.review.left_out(rules, decisions));
        if !lacking.is_empty() {
            let message = format!(
                "the catalog has no text for {}: {}",
                counted(lacking.len(), "card"),
                some_of(&lacking, 300)
            );
            if !options.skip_missing {
                return Err(Diagnostic::error(message).in_file(&file.path).with_hint("nothing was written; add a fuller catalog, or print the rest with --skip-missing"));
            }
            diagnostics.push(Diagnostic::warning(message).in_file(&file.path));
        }
        Ok(Self {
            cards,
            pictures: Folders::new(&file.path, workspace.settings.art.as_deref()),
            diagnostics,
        })
    }

    fn write(
        mut self,
        target: &Path,
        workspace: &Workspace,
        renderer: &Renderer,
        options: &PrintOptions,
        progress: &Progress,
    ) -> Outcome<Report> {
        let mut grid: Grid = Grid::new(
            workspace.settings.paper.unwrap_or_default(),
            options.gap,
            options.bleed,
        )?;
        grid.has_crop_marks = !options.no_marks;
        let total: usize = self.cards.iter().map(|(_, copies)| copies).sum();
        if total == 0 || total > MOST_CARDS {
            return Err(Diagnostic::error(format!(
                "there are {} to print; a PDF holds from 1 to 90,000",
                counted(total, "card")
            )));
        }
        if files::suffix_of(target) != "pdf" && target.exists() {
            return Err(
                Diagnostic::error("this file is no PDF, and is not overwritten").in_file(target),
            );
        }
        if target.is_file() && !pdf::is_own(&files::head(target)?) {
            self.diagnostics
                .push(files::keep_as_backup(target, "the PDF that had this name")?);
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
        let pages = files::replace(target, files::Care::CanBeMadeAgain, |out| {
            let mut pdf = Pdf::new(out, grid.clone())?;
            let back = back
                .map(|back| {
                    pdf.embed(&Jpeg::of(
                        &back,
                        renderer.theme.border_rgb(renderer.border),
                    )?)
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
                let mut warnings = Vec::new();
                let sides = renderer.layout(card).into_iter().map(|mut side| {
                    warnings.append(&mut side.warnings);
                    Jpeg::of(
                        &renderer.paint(card, &side, &self.pictures, dpi, &mut warnings),
                        renderer.theme.border_rgb(side.border),
                    )
                });
                let sides: io::Result<Vec<Jpeg>> = sides.collect();
                progress.step();
                (sides, warnings)
            };
            for (sides, warnings) in batch.par_iter().map(draw).collect::<Vec<_>>() {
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
