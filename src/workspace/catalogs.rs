//! This module finds and opens catalogs, and keeps them under names.

use std::io::{BufRead, BufReader, Read};
use std::path::{Path, PathBuf};

use itertools::Itertools;

use super::foreign::Foreign;
use super::joined_catalog::JoinedCatalog;
use super::{Home, Workspace, files};
use crate::catalog::source::{self, Report};
use crate::catalog::stored::{self, Heading};
use crate::catalog::{Builder, Catalog, Shelf};
use crate::text::safe::file_stem;
use crate::text::wording::{quoted, unknown_name};
use crate::text::{Diagnostic, Outcome, limits};

/// The downloaded real cards are kept under this name.
pub const FETCHED: &str = "scryfall";
const SUFFIX: &str = "jsonl";
const GAME_FILES: [&str; 2] = ["Manalink.csv", "Cards.dat"];

#[derive(Default)]
pub struct Opened {
    pub catalog: Catalog,
    /// Each source comes with a report on how it was understood.
    pub sources: Vec<(PathBuf, Report)>,
}

impl Opened {
    pub fn diagnostics(&self) -> impl Iterator<Item = Diagnostic> + '_ {
        self.sources.iter().flat_map(|(path, report)| {
            report.diagnostics.iter().map(|diagnostic| diagnostic.clone().in_file(path))
        })
    }
}

pub fn none_found() -> Diagnostic {
    Diagnostic::error("no catalog was found")
        .with_hint("`cardwright catalog fetch` downloads every real card; or name a Manalink.csv or another card file with --cards")
}

fn above_playdeck(folder: &Path) -> Option<&Path> {
    folder
        .ancestors()
        .find(|above| files::name_of(above).eq_ignore_ascii_case("PlayDeck"))?
        .parent()
}

/// Finds the game's catalog when the opened folder is the game's whole folder, or lies deep in its `PlayDeck`. Of the
/// subfolders, only `Program` is searched: the game lies there, and any other may hold another version's catalog.
fn of_the_game_around(folder: &Path) -> Option<PathBuf> {
    let game = above_playdeck(folder);
    let mut places = game
        .map(Path::to_owned)
        .into_iter()
        .chain(files::child_any_case(game.unwrap_or(folder), "Program"));
    places.find_map(|place| GAME_FILES.iter().find_map(|name| files::child_any_case(&place, name)))
}

/// Joins files into one catalog.
pub fn open(paths: &[PathBuf]) -> Outcome<Opened> {
    if let [path] = paths
        && files::suffix_of(path) == SUFFIX
        && path.is_file()
        && let Ok(heading) = heading(path)
        && heading.has_indexes()
    {
        let mut catalog = stored::open(files::read(path, limits::SAVED_STATE)?)
            .map_err(|error| error.in_file(path))?;
        catalog.store =
            super::derived::DerivedFiles::of(path, &heading, &[]).map(|files| Box::new(files) as _);
        let report =
            Report { kind: source::KEPT.to_owned(), cards: catalog.len(), diagnostics: Vec::new() };
        return Ok(Opened { catalog, sources: vec![(path.clone(), report)] });
    }
    let mut builder = Builder::default();
    let mut sources = Vec::new();
    for path in paths {
        let (mut file, length): (Box<dyn std::io::Read>, u64) = match Foreign::of(path) {
            Some(kind @ (Foreign::Mse | Foreign::Workbook)) => {
                (Box::new(std::io::Cursor::new(kind.read(path, &Default::default())?.text())), 0)
            }
            _ => files::open(path)?,
        };
        let report = limits::CATALOG
            .check(length)
            .and_then(|()| source::read(&mut file, &mut builder))
            .map_err(|error| error.in_file(path))?;
        sources.push((path.clone(), report));
    }
    Ok(Opened { catalog: builder.finish(), sources })
}

/// Joins files into one catalog, and fills in its cards from the `real` ones.
fn open_described(paths: &[PathBuf], real: Option<PathBuf>) -> Outcome<Opened> {
    let Some(real) = real else { return open(paths) };
    let joined = JoinedCatalog::of(paths, &real);
    if let Some(opened) = joined.as_ref().and_then(JoinedCatalog::read) {
        return Ok(opened);
    }
    let mut opened = open(paths)?;
    match open(&[real]) {
        Ok(real) => {
            opened.catalog = opened.catalog.described_by(&real.catalog);
            // Every run then works with the kept form, and can keep what it works out from that.
            let kept = joined.and_then(|joined| {
                joined.keep(&opened);
                joined.read()
            });
            return Ok(kept.unwrap_or(opened));
        }
        // The catalog in use works without the downloaded cards, so this is only a warning.
        Err(error) => opened.sources.iter_mut().take(1).for_each(|(_, report)| {
            report.diagnostics.push(error.clone().with_severity(crate::text::Severity::Warning))
        }),
    }
    Ok(opened)
}

impl Workspace {
    /// Opens each catalog that is in use or kept, except those that are a designer's set.
    pub fn real_catalogs(&self) -> Vec<Catalog> {
        let mut paths = self.catalog_files().unwrap_or_default();
        paths.extend(self.home.kept_catalogs().into_iter().map(|(_, path)| path));
        let paths = paths
            .into_iter()
            .filter(|path| !super::deck_file::is_spoiler(path))
            .sorted_unstable()
            .dedup();
        paths.filter_map(|path| Some(open(&[path]).ok()?.catalog)).collect()
    }

    /// Returns the catalog's files: those that are named or found, or else the downloaded one.
    pub fn catalog_files(&self) -> Outcome<Vec<PathBuf>> {
        let own = self.own_catalog_files()?;
        Ok(if own.is_empty() { self.home.fetched().into_iter().collect() } else { own })
    }

    /// Returns the files that the settings name, or else a game's catalog and card map in the folder or its parent.
    pub fn own_catalog_files(&self) -> Outcome<Vec<PathBuf>> {
        if let Some(names) = self.settings.cards.as_ref().filter(|names| !names.is_empty()) {
            return names.iter().map(|name| self.home.catalog_file(name)).collect();
        }
        let here = files::resolved(&self.folder).unwrap_or_else(|_| self.folder.clone());
        let find = |names: &[&str]| {
            here.ancestors().take(2).find_map(|folder| {
                names.iter().find_map(|name| files::child_any_case(folder, name))
            })
        };
        Ok(find(&GAME_FILES)
            .or_else(|| of_the_game_around(&here))
            .into_iter()
            .chain(find(&["cardmap.txt"]))
            .collect())
    }

    /// Returns the folder of the game's catalog, if that is in use, and the folder that holds the opened `PlayDeck`.
    pub(super) fn game_folders(&self) -> Vec<PathBuf> {
        let is_the_games = |path: &PathBuf| {
            GAME_FILES.iter().any(|name| files::name_of(path).eq_ignore_ascii_case(name))
        };
        let catalog = self.own_catalog_files().unwrap_or_default().into_iter().find(is_the_games);
        let here = files::resolved(&self.folder).unwrap_or_default();
        let folders =
            catalog.as_deref().map(files::folder_of).into_iter().chain(above_playdeck(&here));
        folders.map(Path::to_owned).collect()
    }

    /// Returns the kept catalogs that are not in use. An unreadable one is reported only when the user names it.
    pub fn shelf(&self) -> Shelf {
        let in_use = self.catalog_files().unwrap_or_default();
        let mut kept = self.home.kept_catalogs();
        kept.retain(|(_, path)| !in_use.contains(path));
        if kept.is_empty() {
            return Shelf::default();
        }
        Shelf::new(move || {
            kept.into_iter()
                .filter_map(|(_, path)| open(&[path]).ok())
                .map(|opened| opened.catalog)
                .collect()
        })
    }

    /// Opens the catalog, which is empty if none was found. The user's own card map comes first, to correct the others.
    pub fn catalog(&self) -> Outcome<Opened> {
        let named = self.catalog_files()?;
        let describer = self.home.fetched().filter(|fetched| !named.contains(fetched));
        let own_map = Some(self.home.card_map()).filter(|path| path.exists() && !named.is_empty());
        let mut opened =
            open_described(&Vec::from_iter(own_map.iter().cloned().chain(named)), describer)?;
        opened.sources.retain_mut(|(path, report)| {
            report
                .diagnostics
                .retain(|diagnostic| Some(&*path) != own_map.as_ref() || diagnostic.is_problem());
            Some(&*path) != own_map.as_ref() || !report.diagnostics.is_empty()
        });

        if let Some((_, report)) = opened.sources.first_mut() {
            report.diagnostics.extend(self.home.news_of_a_newer_download());
        }
        if let Some((path, (_, report))) =
            self.settings.collection.as_ref().zip(opened.sources.first_mut())
        {
            report.diagnostics.extend(
                super::collection::read(path, &mut opened.catalog)
                    .unwrap_or_else(|error| vec![error]),
            );
        }
        Ok(opened)
    }
}

impl Home {
    pub fn place_of_fetched(&self) -> PathBuf {
        self.catalogs().join(format!("{FETCHED}.{SUFFIX}"))
    }

    /// Says whether the download has never been offered at startup.
    pub fn is_first_offer(&self) -> bool {
        self.is_first_time("download-offered")
    }

    /// Returns the file of the real cards, if they have been downloaded.
    pub fn fetched(&self) -> Option<PathBuf> {
        Some(self.place_of_fetched()).filter(|path| path.is_file())
    }

    /// Says what the real cards lack if an earlier version downloaded them. A file beside them stops a repeat.
    fn news_of_a_newer_download(&self) -> Option<Diagnostic> {
        let path = self.fetched()?;
        let said = self.catalogs().join(".said-to-be-old");
        if said.exists() || heading(&path).ok()?.is_current() {
            return None;
        }
        _ = files::write(&said, b"");
        let message = "a new download would add how often each card is played, the tokens that it makes, and each printing's artist and frame";
        Some(
            Diagnostic::warning(message)
                .in_file(&path)
                .with_hint("run `cardwright catalog fetch`, or :download on the screen"),
        )
    }

    pub fn kept_catalogs(&self) -> Vec<(String, PathBuf)> {
        files::entries(&self.catalogs())
            .into_iter()
            .filter(|path| files::suffix_of(path) == SUFFIX)
            .map(|path| (files::stem_of(&path), path))
            .collect()
    }

    /// Resolves a name to a file, or else to the kept catalog of that name.
    pub fn catalog_file(&self, name: &str) -> Outcome<PathBuf> {
        let path = Path::new(name);
        let kept = self.kept_catalogs();
        match kept.iter().find(|(have, _)| have.eq_ignore_ascii_case(name)) {
            _ if files::is_input(path) || Foreign::of(path).is_some() => Ok(path.to_owned()),
            Some((_, path)) => Ok(path.clone()),
            None if name.contains(['.', '/', '\\']) || path.exists() => {
                files::open(path).map(|_| path.to_owned())
            }
            None => Err(unknown_name(
                "file or kept catalog",
                name,
                &kept.iter().map(|(name, _)| name).collect::<Vec<&String>>(),
            )),
        }
    }

    /// Verifies some sources, joins them and keeps the result, so that the sources are no longer needed.
    pub fn keep_catalog(&self, name: &str, sources: &[PathBuf], replace: bool) -> Outcome<Opened> {
        if name.starts_with('.') || file_stem(&name.replace('.', "_")) != name.replace('.', "_") {
            return Err(Diagnostic::error(format!("{} cannot be a catalog's name", quoted(name)))
                .with_hint("use letters, digits, dots, - and _"));
        }
        let taken = self
            .kept_catalogs()
            .into_iter()
            .find(|(have, _)| have.eq_ignore_ascii_case(name))
            .map(|(_, path)| path);
        if taken.is_some() && !replace {
            return Err(Diagnostic::error(format!(
                "a catalog is kept as {} already",
                quoted(name)
            ))
            .with_hint("choose another name, or replace it with --force"));
        }
        let opened = open(sources)?;
        if opened.catalog.is_empty() && !opened.catalog.vocabulary().tags.is_empty() {
            return Err(Diagnostic::error("these are tags without cards")
                .with_hint("name Scryfall's file of cards too"));
        }
        let bytes = stored::write(
            &opened.catalog,
            sources.iter().map(|path| files::name_of(path)).collect(),
            Default::default(),
        )
        .map_err(|error| Diagnostic::error(error.to_string()))?;
        limits::SAVED_STATE.check(bytes.len() as u64)?;
        files::write_durably(
            &taken.unwrap_or_else(|| self.catalogs().join(format!("{name}.{SUFFIX}"))),
            &bytes,
        )
        .map(|()| opened)
    }
}

/// Reads the first line of a kept catalog, which describes it.
pub fn heading(path: &Path) -> Outcome<Heading> {
    let mut line = Vec::new();
    BufReader::new(files::open(path)?.0.take(1 << 20))
        .read_until(b'\n', &mut line)
        .map_err(|error| Diagnostic::io("read", path, &error))?;
    Heading::parse(&line).map_err(|error| error.in_file(path))
}
