//! This module makes a set from another program's set, a spreadsheet, a catalog or an old list.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::{Progress, Report};
use crate::card::Card;
use crate::card::query::{Query, Unlisted};
use crate::catalog::{CardKey, Detail};
use crate::exchange::Imported;
use crate::exchange::sheet::columns::Mapping;
use crate::parallel;
use crate::spoiler::Field;
use crate::spoiler::set::{self, write};
use crate::text::lines::line_ending;
use crate::text::safe::file_stem;
use crate::text::wording::counted;
use crate::text::{Diagnostic, Outcome, fingerprint};
use crate::workspace::deck_file::is_spoiler;
use crate::workspace::foreign::Foreign;
use crate::workspace::ledger::{self, Ledger, MadeBy, Origin};
use crate::workspace::originals::Originals;
use crate::workspace::pictures::Folders;
use crate::workspace::spoiler_file::SpoilerFile;
use crate::workspace::{Workspace, catalogs, files};

/// This says what to do if the set's file exists already.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Existing {
    Refuse,
    Replace,
    AddTo,
}

pub struct Import {
    /// The source is a file, a folder or the name of a kept catalog.
    pub source: PathBuf,
    pub out: PathBuf,
    pub query: Option<String>,
    pub mapping: Mapping,
    /// Pictures are looked for in this folder as well as in the source's own.
    pub art: Option<PathBuf>,
    pub existing: Existing,
}

/// Returns an unused path in a folder for the set that is imported from a source.
pub fn free_name(source: &Path, folder: &Path) -> PathBuf {
    files::unused(&folder.join(format!("{}.txt", file_stem(&title_of(source)))), "")
}

fn title_of(source: &Path) -> String {
    if crate::workspace::pipes::is_pipe(source) {
        return "Imported".to_owned();
    }
    let named = if files::name_of(source) == "set" { files::folder_of(source) } else { source };
    files::name_of(named).split('.').find(|part| !part.is_empty()).unwrap_or("Imported").to_owned()
}

fn of_list(path: &Path, pictures: &Folders) -> Outcome<Imported> {
    let file = SpoilerFile::read_with_cards(path)?;
    let mut imported = Imported {
        preamble: Arc::clone(&file.spoiler.preamble),
        notes: file.diagnostics().collect(),
        ..Imported::default()
    };
    for original in file.spoiler.each_card() {
        let mut card = original.clone().with_italic_ability_words();
        for face in &mut card.faces {
            if let Some(found) = pictures.found_by_name(original, face) {
                face.art_file = Some(found.name);
            }
        }
        imported.cards.push(write::exactly(card, &imported.preamble));
    }
    let header = &mut Arc::make_mut(&mut imported.preamble).header;
    if let Some((name, bytes)) = file
        .spoiler
        .each_card()
        .find(|card| card.expansion.is_none())
        .filter(|_| header.symbol.is_some())
        .and_then(|card| pictures.own_symbol(card))
    {
        imported.files.push((header.symbol.insert(format!("Symbols/{name}")).clone(), bytes));
    }
    if let Some(theme) = header.theme.as_ref().filter(|theme| theme.ends_with(".toml")) {
        imported
            .notes
            .push(Diagnostic::note(format!("not carried over: the theme's file, {theme}")));
    }
    Ok(imported)
}

/// Cards that a query picks out are reprints, and so lose the numbers that they had.
fn of_catalog(path: &Path, query: Option<&str>) -> Outcome<Imported> {
    let opened = catalogs::open(&[path.to_owned()])?;
    let catalog = &opened.catalog;
    let keys: Vec<CardKey> = match query {
        Some(query) => catalog.search(&catalog.query(query, &[])?).collect(),
        None => catalog.iter().map(|(key, _)| key).collect(),
    };
    let mut cards = Vec::new();
    for known in
        keys.into_iter().map(|key| &catalog[key]).filter(|known| known.detail > Detail::NameOnly)
    {
        cards.push(Card {
            number: known
                .printing
                .as_ref()
                .filter(|_| query.is_none())
                .and_then(|printing| printing.number.clone()),
            ..known.card.clone()
        });
        let namesakes = known.namesakes.iter().filter(|_| query.is_none());
        cards.extend(namesakes.map(|other| Card {
            number: other.printings.first().and_then(|printing| printing.number.clone()),
            ..other.card.clone()
        }));
    }
    let preamble = Arc::default();
    Ok(Imported {
        cards: parallel::map(cards, |card| {
            write::exactly(card.with_italic_ability_words(), &preamble)
        }),
        notes: opened.diagnostics().collect(),
        ..Imported::default()
    })
}

/// Renames each picture whose name is taken by a different file, and returns the paths and bytes to write.
fn place_pictures(imported: &mut Imported, folder: &Path) -> Vec<(PathBuf, Vec<u8>)> {
    let mut placed = Vec::new();
    for (name, bytes) in std::mem::take(&mut imported.files) {
        let mut path = folder.join(&name);
        let is_other = |path: &Path| {
            path.exists()
                && files::read(path, crate::text::limits::PICTURE_FILE).ok().as_ref()
                    != Some(&bytes)
        };
        if is_other(&path) {
            path = path.with_file_name(format!(
                "{}-{:08x}.{}",
                files::stem_of(&path),
                fingerprint(&bytes) as u32,
                files::suffix_of(&path)
            ));
            let [old, new] = [Path::new(&name), &path].map(files::name_of);
            let field =
                if name.starts_with("Artwork/") { Field::ArtFile } else { Field::Watermark };
            let [old_line, new_line] = [&old, &new].map(|name| write::line(field, name));
            let symbols = Arc::make_mut(&mut Arc::make_mut(&mut imported.preamble).symbols);
            for picture in
                symbols.values_mut().filter(|picture| field == Field::Watermark && **picture == old)
            {
                picture.clone_from(&new);
            }
            for card in imported.cards.iter_mut().filter(|card| card.contains(&old_line)) {
                *card = card.replace(&old_line, &new_line);
            }
            if imported.preamble.header.symbol.as_ref() == Some(&name) {
                Arc::make_mut(&mut imported.preamble).header.symbol =
                    Some(name.replace(&old, &new));
            }
        }
        placed.push((path, bytes));
    }
    placed
}

impl Import {
    fn read(&self, workspace: &Workspace) -> Outcome<Imported> {
        let is_a_table = ["csv", "tsv"].contains(&files::suffix_of(&self.source).as_str());
        let pictures = Folders::new(&self.source, self.art.as_deref());
        let foreign = Foreign::of(&self.source);
        let mut imported = match foreign {
            Some(kind) => kind.read(&self.source, &self.mapping)?,
            None if files::suffix_of(&self.source) == "xls" => {
                return Err(Diagnostic::error("Excel's old format cannot be read")
                    .with_hint("save it as xlsx or CSV")
                    .in_file(&self.source));
            }
            None if is_spoiler(&self.source) => of_list(&self.source, &pictures)?,
            None => match of_catalog(
                &workspace.home.catalog_file(&self.source.to_string_lossy())?,
                self.query.as_deref(),
            ) {
                Ok(imported) if !imported.cards.is_empty() || !is_a_table => return Ok(imported),
                Err(error) if !is_a_table => return Err(error),
                _ => Foreign::Table.read(&self.source, &self.mapping)?,
            },
        };
        // An MSE set's pictures have come out of its own package.
        let is_packed = foreign == Some(Foreign::Mse);
        let at_home = Folders::new(&self.out, None);
        let own = |field: Field, name: &str| match field {
            Field::ArtFile if !is_packed => pictures.own_art(name),
            Field::Watermark | Field::Picture if !is_packed => pictures.own_mark(name),
            _ => None,
        };
        imported.confine(own, |field, name| match field {
            Field::Watermark | Field::Picture => at_home.is_beside_symbols(name),
            _ => !is_packed && at_home.is_beside_artwork(name),
        });
        if let Some(query) = &self.query {
            let query = Query::parse(query, &Default::default())?;
            let preamble = Arc::clone(&imported.preamble);
            imported.cards.retain(|records| {
                set::parse(records, Some(&preamble))
                    .each_card()
                    .any(|card| query.matches(card, &Unlisted))
            });
            imported.files.retain(|(name, _)| {
                name.starts_with("Symbols/")
                    || imported
                        .cards
                        .iter()
                        .any(|card| card.contains(&files::name_of(Path::new(name))))
            });
        }
        Ok(imported)
    }

    fn host(&self) -> Outcome<Option<SpoilerFile>> {
        if !self.out.exists() || self.existing != Existing::AddTo {
            return Ok(None);
        }
        let file = SpoilerFile::read(&self.out)?;
        if !file.spoiler.style.is_set {
            return Err(Diagnostic::error(
                "cards can be added only to a set, and this is an old list",
            )
            .with_hint("import it as a set first")
            .in_file(&self.out));
        }
        Ok(Some(file))
    }

    /// Appends the cards to the set, with the keywords and symbols that it lacks.
    fn add_to(&self, file: &SpoilerFile, imported: &Imported) -> Outcome<Option<Diagnostic>> {
        // A record leaves out what its own header says, such as the artist.
        let rewritten = |records: &String| {
            let relies_on_header = imported.preamble.header.artist.is_some()
                || !imported.preamble.keywords().is_empty();
            let card = relies_on_header
                .then(|| set::parse(records, Some(&imported.preamble)).cards.pop())
                .flatten()
                .map(|listed| listed.card);
            card.map_or(records.clone(), |card| write::exactly(card, &file.spoiler.preamble))
        };
        let new_keywords = imported.preamble.keywords().iter().filter(|new| {
            !file
                .spoiler
                .preamble
                .keywords()
                .iter()
                .any(|own| own.definition.eq_ignore_ascii_case(&new.definition))
        });
        let new_symbols = imported
            .preamble
            .symbols
            .iter()
            .filter(|(code, _)| !file.spoiler.preamble.symbols.contains_key(*code));
        let records: Vec<String> = new_keywords
            .map(|new| write::record(&write::keyword(new)))
            .chain(new_symbols.map(|new| write::record(&write::symbol(new))))
            .chain(imported.cards.iter().map(rewritten))
            .collect();
        let added =
            format!("\n\n{}\n", records.join("\n\n")).replace('\n', line_ending(&file.text, "\n"));
        let text = file.text.trim_end_matches(['\r', '\n']).to_owned() + &added;
        file.write_as(&text, &self.out)
    }

    /// Writes a new set. If that replaces another, the old one is kept beside it, and also where `restore` finds it.
    fn write_new(&self, text: &str) -> Outcome<Vec<Diagnostic>> {
        let mut rewrite = SpoilerFile::absent(&self.out).rewrite(text)?;
        if self.out.is_file() {
            rewrite.seen = fingerprint(&files::read(&self.out, crate::text::limits::SPOILER)?);
            Originals::keep(files::folder_of(&self.out), &[&rewrite])?;
        }
        Ok(Vec::from_iter(ledger::hand_over(&self.out, &rewrite.bytes)?))
    }

    fn refuse_to_replace(&self) -> Outcome<()> {
        if self.out.exists() && self.existing == Existing::Refuse {
            return Err(Diagnostic::error("there is a file of that name already")
                .with_hint("--add adds the cards to it, and --force replaces it")
                .in_file(&self.out));
        }
        Ok(())
    }

    pub fn run(self, workspace: &Workspace, progress: &Progress) -> Outcome<Report> {
        self.refuse_to_replace()?;
        let mut imported = self.read(workspace)?;
        if imported.cards.is_empty()
            && (self.query.is_some() || imported.preamble.keywords().is_empty())
        {
            return Err(Diagnostic::error(if self.query.is_some() {
                "the search finds no card in it"
            } else {
                "it holds no cards"
            })
            .in_file(&self.source));
        }
        let header = &mut Arc::make_mut(&mut imported.preamble).header;
        header.name.get_or_insert_with(|| title_of(&self.source));
        // The set is read and written under the folder's lock, so that imports take turns.
        let ledger = Ledger::open(files::folder_of(&self.out))?;
        self.refuse_to_replace()?;
        let host = self.host()?;
        let pictures = place_pictures(&mut imported, files::folder_of(&self.out));
        progress.begin(pictures.len());
        parallel::try_map(&pictures, |(path, bytes)| {
            progress.go_on()?;
            if !path.exists() {
                let name = path.strip_prefix(ledger.folder()).unwrap_or(path);
                ledger.write(name, bytes, Origin::new(&self.source, MadeBy::Import))?;
            }
            progress.step();
            Ok(())
        })?;
        let mut diagnostics: Vec<Diagnostic> = imported
            .notes
            .iter()
            .map(|note| {
                if note.line.is_some() && note.file.is_none() {
                    note.clone().in_file(&self.source)
                } else {
                    note.clone()
                }
            })
            .collect();
        let is_otherwise = |(code, picture): &(&String, &String)| {
            host.as_ref()
                .and_then(|host| host.spoiler.preamble.symbols.get(*code))
                .is_some_and(|own| own != *picture)
        };
        diagnostics.extend(imported.preamble.symbols.iter().filter(is_otherwise).map(
            |(code, _)| Diagnostic::note(format!("the set keeps its own picture for {{{code}}}")),
        ));
        match &host {
            Some(host) => diagnostics.extend(self.add_to(host, &imported)?),
            None => diagnostics.extend(self.write_new(&imported.text())?),
        }
        diagnostics.extend(SpoilerFile::read(&self.out)?.diagnostics());
        Ok(Report {
            summary: format!(
                "Imported {} and {} to {}.",
                counted(imported.cards.len(), "card"),
                counted(pictures.len(), "picture"),
                self.out.display()
            ),
            diagnostics,
        })
    }
}
