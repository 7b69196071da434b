//! This module renders a spoiler's cards to files: one for each card, on sheets, or with rulings pages.

use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher, Hash, Hasher};
use std::path::Path;

use rustc_hash::FxHashSet;

use super::Progress;
use super::progress::Report;
use crate::analysis::statistics::Statistics;
use crate::card::{Card, design};
use crate::output::sheet::{HIGHEST_DPI, Sheet};
use crate::output::{log, names, png, rulings};
use crate::parallel;
use crate::render::{Canvas, Renderer};
use crate::text::wording::counted;
use crate::text::{Diagnostic, Outcome, fold};
use crate::workspace::ledger::{Ledger, MadeBy, Origin};
use crate::workspace::pictures::Folders;
use crate::workspace::scan::is_output_name;
use crate::workspace::spoiler_file::SpoilerFile;
use crate::workspace::{Workspace, files};

const ICON_SIZE: u32 = 64;

#[derive(Clone, Copy, Debug, Default)]
pub struct Wanted {
    pub sheet: Option<Sheet>,
    pub rulings: bool,
    /// This numbers the cards in their order, whatever the list says.
    pub number: bool,
    /// This also draws the cards whose files are up to date.
    pub all: bool,
    /// This turns a battle, a room or a split card so that it reads upright.
    pub upright: bool,
}

pub struct Images<'a> {
    file: &'a SpoilerFile,
    renderer: &'a Renderer,
    pictures: Folders,
    wanted: Wanted,
    stems: Vec<Vec<String>>,
    /// This is empty if the cards keep their own numbers.
    numbers: Vec<Option<String>>,
    ledger: Ledger,
    dpi: u32,
    effort: png::Effort,
    /// This tells one build of the program from another.
    build: u64,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Fate {
    Written,
    UpToDate,
    Failed,
}

type Done = (Fate, Vec<Diagnostic>);

/// A file that many cards need is reported as missing once, at the first of them.
fn once_for_each_file(diagnostics: Vec<Diagnostic>) -> Vec<Diagnostic> {
    let mut counts = rustc_hash::FxHashMap::<String, usize>::default();
    for missing in
        diagnostics.iter().filter(|diagnostic| diagnostic.message.ends_with("was not found"))
    {
        *counts.entry(missing.message.clone()).or_default() += 1;
    }
    let once = |mut diagnostic: Diagnostic| {
        match counts.get_mut(&diagnostic.message).map(std::mem::take) {
            Some(0) => return None,
            Some(cards @ 2..) => {
                diagnostic.message += &format!(", and {} need it", counted(cards, "card"))
            }
            _ => {}
        }
        Some(diagnostic)
    };
    diagnostics.into_iter().filter_map(once).collect()
}

impl<'a> Images<'a> {
    pub fn new(
        workspace: &Workspace,
        file: &'a SpoilerFile,
        renderer: &'a Renderer,
        wanted: Wanted,
    ) -> Outcome<Self> {
        let settings = &workspace.settings;
        if wanted.sheet.is_some() && settings.dpi() > HIGHEST_DPI {
            return Err(Diagnostic::error(format!("sheets are drawn at up to {HIGHEST_DPI} dpi"))
                .with_hint("`print` makes pages at any resolution"));
        }
        let ledger = Ledger::open(&workspace.image_output(&file.path))?;
        let of_other_sets = ledger
            .of_neighbours(&file.path)
            .into_iter()
            .filter(|name| is_output_name(&files::name_of(files::folder_of(name))));
        let taken = of_other_sets.map(|name| files::stem_of(&name).to_lowercase()).collect();
        let stems = names::file_stems(file.spoiler.each_card(), taken);
        let pictures = Folders::new(&file.path, settings.art.as_deref());
        Ok(Self {
            file,
            renderer,
            pictures,
            wanted,
            stems,
            numbers: if wanted.number {
                design::numbers(file.spoiler.each_card())
            } else {
                Vec::new()
            },
            ledger,
            dpi: settings.dpi(),
            build: BuildHasherDefault::<DefaultHasher>::default()
                .hash_one((env!("CARGO_PKG_VERSION"), files::of_this_program())),
            effort: if settings.small == Some(true) {
                png::Effort::Small
            } else {
                png::Effort::Quick
            },
        })
    }

    /// Returns the positions of the cards with these names. Without names, it takes all cards that are not cut.
    pub fn choose(&self, names: &[String]) -> Outcome<Vec<usize>> {
        if names.is_empty() {
            return Ok(self.file.spoiler.uncut());
        }
        self.file.spoiler.named(names).map_err(|error| error.in_file(&self.file.path))
    }

    /// Returns a number that changes whenever a card's files would change.
    pub fn stamp(&self, at: usize) -> u64 {
        let mut hasher = DefaultHasher::new();
        (
            (
                self.build,
                self.renderer.stamp_for(&self.file.spoiler.cards[at].card),
                self.dpi,
                self.effort,
                self.wanted.upright,
            ),
            Card { design: Default::default(), ..self.card(at) },
            &self.stems[at],
            self.pictures.stamp(&self.file.spoiler.cards[at].card),
        )
            .hash(&mut hasher);
        hasher.finish()
    }

    fn card(&self, at: usize) -> Card {
        let card = self.file.spoiler.cards[at].card.clone();
        Card { number: self.numbers.get(at).cloned().flatten().or(card.number), ..card }
    }

    fn folder_name(&self) -> String {
        format!("DPI{:03}", self.dpi)
    }

    pub fn write(&self, chosen: &[usize], progress: &Progress) -> Outcome<Report> {
        let folder = Path::new(&self.folder_name()).to_owned();
        files::create_folder(&self.ledger.folder().join(&folder))?;
        let mut parts = match self.wanted.sheet {
            Some(sheet) => self.write_sheets(sheet, chosen, &folder, progress)?,
            None => Vec::new(),
        };
        if self.wanted.sheet.is_none() || self.wanted.rulings {
            parts.extend(self.write_cards(chosen, &folder, progress)?);
        }
        let [images, kept] = [Fate::Written, Fate::UpToDate]
            .map(|wanted| parts.iter().filter(|(fate, _)| *fate == wanted).count());
        let pages = if self.wanted.rulings { self.write_rulings(chosen)? } else { 0 };
        let cleared = self.clear_stale_files(chosen);
        let whole = self.file.spoiler.uncut().len();
        let is_relevant = |diagnostic: &Diagnostic| {
            chosen.len() >= whole
                || chosen
                    .iter()
                    .flat_map(|&at| &self.file.spoiler.cards[at].places)
                    .any(|place| diagnostic.line.is_some_and(|line| place.lines.contains(&line)))
        };
        let mut diagnostics: Vec<Diagnostic> = self
            .file
            .diagnostics()
            .filter(is_relevant)
            .chain(parts.into_iter().flat_map(|(_, problems)| problems))
            .collect();
        diagnostics.sort_by(|first, second| {
            (&first.file, first.line, &first.message).cmp(&(
                &second.file,
                second.line,
                &second.message,
            ))
        });
        diagnostics.dedup();
        let mut diagnostics = once_for_each_file(diagnostics);
        diagnostics.extend((cleared > 0).then(|| {
            Diagnostic::note(format!(
                "removed {} that an earlier run made and the set no longer has",
                counted(cleared, "file")
            ))
        }));
        diagnostics.extend(self.ledger.take_notes());
        let statistics = Statistics::of(
            self.file
                .spoiler
                .each_card()
                .filter(|card| !card.is_token() && !card.is_cut())
                .map(|card| (card, 1)),
        );
        let log = log::text(
            &files::name_of(&self.file.path),
            images + kept + pages,
            &diagnostics,
            &statistics,
        );
        let logged = self.ledger.write(
            log::FILE_NAME,
            log.as_bytes(),
            Origin::new(&self.file.path, MadeBy::Log),
        );
        diagnostics.extend(self.ledger.take_notes().into_iter().chain(logged.err()));
        let rulings = if pages > 0 {
            format!(
                ", and {} to {}",
                counted(pages, "page"),
                self.ledger.folder().join("Rulings").display()
            )
        } else {
            String::new()
        };
        let kept = if kept > 0 {
            format!(" Kept {}, unchanged.", counted(kept, "image"))
        } else {
            String::new()
        };
        Ok(Report {
            summary: format!(
                "Wrote {} to {}{rulings}.{kept} The log is {}.",
                counted(images, "image"),
                self.ledger.folder().join(folder).display(),
                log::FILE_NAME
            ),
            diagnostics,
        })
    }

    /// Lists the cards that may have files. A cut card is among them only if this run draws it.
    fn published(&self, chosen: &[usize]) -> impl Iterator<Item = (&Card, &Vec<String>)> {
        let cards = self.file.spoiler.each_card().zip(&self.stems).enumerate();
        cards.filter(|(at, (card, _))| !card.is_cut() || chosen.contains(at)).map(|(_, card)| card)
    }

    /// Removes the images and pages of cards that are renamed, cut or gone, and the sheets past the last of this run.
    fn clear_stale_files(&self, chosen: &[usize]) -> usize {
        let stems: FxHashSet<String> = self
            .published(chosen)
            .flat_map(|(_, stems)| stems)
            .map(|stem| stem.to_lowercase())
            .collect();
        let images = self.folder_name();
        let sides = self.sides(chosen).len();
        self.ledger.clear(self.origin(), |name| {
            let folder = files::folder_of(name);
            let stem = files::stem_of(name);
            match names::sheet_number(&stem) {
                _ if folder != Path::new(&images)
                    && !(self.wanted.rulings && folder == Path::new("Rulings")) =>
                {
                    false
                }
                Some((word, number)) => self.wanted.sheet.is_some_and(|sheet| {
                    sheet.word() == word && number > sides.div_ceil(sheet.capacity())
                }),
                None => stem != "index" && !stems.contains(&stem.to_lowercase()),
            }
        })
    }

    /// A card's problem is placed at its line, unless it names a file of its own.
    fn placed(&self, at: usize, warnings: Vec<Diagnostic>) -> impl Iterator<Item = Diagnostic> {
        let line = self.file.spoiler.cards[at].line();
        warnings.into_iter().map(move |warning| {
            if warning.file.is_some() {
                warning
            } else {
                warning.at_line(line).in_file(&self.file.path)
            }
        })
    }

    fn draw(&self, at: usize, side: usize, problems: &mut Vec<Diagnostic>) -> Canvas {
        let card = self.card(at);
        let mut side = self.renderer.layout(&card).swap_remove(side);
        let mut warnings = std::mem::take(&mut side.warnings);
        let mut canvas = self.renderer.paint(&card, &side, &self.pictures, self.dpi, &mut warnings);
        if self.wanted.upright && self.wanted.sheet.is_none() {
            canvas.turn(side.rotation.opposite());
        }
        problems.extend(self.placed(at, warnings));
        canvas
    }

    fn origin(&self) -> Origin<'_> {
        Origin::new(&self.file.path, MadeBy::Render)
    }

    fn store(&self, canvas: &Canvas, name: &Path, stamp: Option<u64>) -> Outcome<()> {
        let bytes = png::encode(canvas, self.dpi, self.effort)?;
        self.ledger.write(name, &bytes, Origin { stamp, ..self.origin() })
    }

    /// A card with a problem gets no stamp, so that each run names the problem.
    fn write_card(&self, (at, side): (usize, usize), folder: &Path) -> Done {
        let path = folder.join(format!("{}.png", self.stems[at][side]));
        let stamp = self.stamp(at);
        let mut problems = Vec::new();
        if !self.wanted.all && self.ledger.is_up_to_date(&path, stamp) {
            return (Fate::UpToDate, problems);
        }
        let canvas = self.draw(at, side, &mut problems);
        let stamp = problems.is_empty().then_some(stamp);
        let stored = self.store(&canvas, &path, stamp);
        (
            if stored.is_ok() { Fate::Written } else { Fate::Failed },
            problems.into_iter().chain(stored.err()).collect(),
        )
    }

    fn sides(&self, chosen: &[usize]) -> Vec<(usize, usize)> {
        chosen
            .iter()
            .flat_map(|&at| (0..self.stems[at].len()).map(move |side| (at, side)))
            .collect()
    }

    fn write_cards(
        &self,
        chosen: &[usize],
        folder: &Path,
        progress: &Progress,
    ) -> Outcome<Vec<Done>> {
        let mut sides = self.sides(chosen);
        sides.sort_by_cached_key(|&(at, _)| {
            Renderer::frame_order(&self.file.spoiler.cards[at].card)
        });
        progress.begin(sides.len());
        let write = |&side: &(usize, usize)| {
            progress.go_on()?;
            let done = self.write_card(side, folder);
            progress.step();
            Ok(done)
        };
        parallel::try_map(&sides, write)
    }

    fn write_sheets(
        &self,
        sheet: Sheet,
        chosen: &[usize],
        folder: &Path,
        progress: &Progress,
    ) -> Outcome<Vec<Done>> {
        let sides = self.sides(chosen);
        progress.begin(sides.len().div_ceil(sheet.capacity()));
        let write = |(number, sides): (usize, &[(usize, usize)])| {
            progress.go_on()?;
            let mut problems = Vec::new();
            let canvas = sheet.compose(
                sides.iter().map(|&(at, side)| self.draw(at, side, &mut problems)),
                self.dpi,
            );
            self.store(
                &canvas,
                &folder.join(format!("{}-{:02}.png", sheet.word(), number + 1)),
                None,
            )?;
            progress.step();
            Ok((Fate::Written, problems))
        };
        parallel::try_map(sides.chunks(sheet.capacity()).enumerate(), write)
    }

    fn write_rulings(&self, chosen: &[usize]) -> Outcome<usize> {
        let folder = Path::new("Rulings");
        let mut pages = rulings::Pages::default();
        for &at in chosen {
            let images: Vec<String> = self.stems[at]
                .iter()
                .map(|stem| format!("../{}/{stem}.png", self.folder_name()))
                .collect();
            let page = pages.card(&self.pictures.credited(&self.card(at)), &images);
            self.ledger.write(
                folder.join(format!("{}.html", self.stems[at][0])),
                page.as_bytes(),
                self.origin(),
            )?;
        }
        let all = self.published(chosen).map(|(card, stems)| (card, stems[0].as_str()));
        let mut listed: Vec<(&Card, &str)> = all
            .filter(|(_, stem)| {
                self.ledger.folder().join(folder).join(format!("{stem}.html")).exists()
            })
            .collect();
        listed.sort_by_cached_key(|(card, _)| fold(&card.name));
        let index = pages.index(&files::stem_of(&self.file.path).replace('_', " "), &listed);
        self.ledger.write(folder.join("index.html"), index.as_bytes(), self.origin())?;
        for (name, &symbol) in &pages.icons {
            let icon = png::encode(
                &self.renderer.icon_on(&self.card(chosen[0]), &self.pictures, symbol, ICON_SIZE),
                self.dpi,
                png::Effort::Small,
            )?;
            self.ledger.write(folder.join(name), &icon, self.origin())?;
        }
        Ok(chosen.len() + 1)
    }
}
