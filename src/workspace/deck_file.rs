//! This module reads a deck from disk, reviews it and gives its revised bytes.

use std::path::{Path, PathBuf};

use super::{Settings, files, pipes};
use crate::catalog::Catalog;
use crate::deck::format::{self, Context};
use crate::deck::revision::Revision;
use crate::deck::{Deck, Format};
use crate::review::deck::lists::DeckList;
use crate::review::deck::{Assumed, Decisions, Review, Revised, Rules, review};
use crate::text::safe::file_stem;
use crate::text::{Diagnostic, Outcome, fingerprint, limits};

#[derive(Clone, Debug)]
pub struct DeckFile {
    pub path: PathBuf,
    pub relative: PathBuf,
    /// This identifies the bytes that were read, to tell whether the file has changed since.
    pub fingerprint: u64,
    pub deck: Outcome<Deck>,
}

#[derive(Clone, Debug)]
pub struct Found {
    pub path: PathBuf,
    /// This is the path below the opened folder. The copy gets the same path below the output folder.
    pub relative: PathBuf,
    /// This is true if the file must be a deck, by its suffix or because the user named it. Other text may be anything.
    pub claimed: bool,
}

pub enum FoundFile {
    Deck(Box<DeckFile>),
    Spoiler,
    Other,
}

pub fn parse(bytes: &[u8], path: &Path, catalog: &Catalog, settings: &Settings) -> Outcome<Deck> {
    let context = Context {
        known: catalog,
        foil_bit: settings.foil_bit.unwrap_or_default(),
        suffix: &files::suffix_of(path),
    };
    let mut deck = format::read(bytes, context).map_err(|error| error.in_file(path))?;
    for diagnostic in deck.diagnostics.iter_mut() {
        diagnostic.file = Some(path.to_owned());
    }
    Ok(deck)
}

/// Says whether a file is a spoiler list. A file with any suffix may be one, unless only decks have that suffix.
pub fn is_spoiler(path: &Path) -> bool {
    !format::is_deck_suffix(&files::suffix_of(path))
        && files::head(path).is_ok_and(|head| crate::spoiler::recognises(&head))
}

impl Found {
    pub fn read(&self, catalog: &Catalog, settings: &Settings) -> FoundFile {
        if is_spoiler(&self.path) {
            return FoundFile::Spoiler;
        }
        let file = DeckFile::read(&self.path, &self.relative, catalog, settings);
        // Among a folder's text files, only one that is mostly counted cards is taken for a deck.
        let is_plainly_a_deck = |deck: &Deck| {
            deck.format != Format::Text
                || deck
                    .entries
                    .iter()
                    .filter(|entry| {
                        !entry.spans.count.is_empty() || catalog.find(&entry.name).is_some()
                    })
                    .count()
                    * 2
                    > deck.entries.len() + deck.diagnostics.len()
        };
        if self.claimed || file.deck.as_ref().is_ok_and(is_plainly_a_deck) {
            FoundFile::Deck(Box::new(file))
        } else {
            FoundFile::Other
        }
    }
}

impl DeckFile {
    pub fn read(path: &Path, relative: &Path, catalog: &Catalog, settings: &Settings) -> Self {
        let bytes = files::read(path, limits::DECK);
        let fingerprint = bytes.as_deref().map_or(0, fingerprint);
        let mut file = Self {
            path: path.to_owned(),
            relative: relative.to_owned(),
            fingerprint,
            deck: bytes.and_then(|bytes| parse(&bytes, path, catalog, settings)),
        };
        if pipes::is_pipe(path) {
            let deck = file.deck.as_ref().ok();
            let name = deck
                .and_then(|deck| deck.name.as_deref())
                .map_or("Deck".to_owned(), |name| file_stem(name).replace('_', " "));
            file.relative = Path::new(&name)
                .with_added_extension(deck.map_or("txt", |deck| deck.format.dialect().suffix));
        }
        if let (true, Ok(deck)) = (file.is_substitute_list(), &mut file.deck) {
            let hint = "move it to the Lists folder, or rename it if it is a deck";
            deck.diagnostics.push(
                Diagnostic::warning(
                    "by its name this is a substitution list, so it is never corrected",
                )
                .with_hint(hint)
                .in_file(path),
            );
        }
        file
    }

    /// Fails if the file no longer holds the deck that was read.
    pub fn check_unchanged(&self) -> Outcome<()> {
        if self.deck.is_err()
            || files::read(&self.path, limits::DECK)
                .is_ok_and(|bytes| fingerprint(&bytes) == self.fingerprint)
        {
            return Ok(());
        }
        Err(Diagnostic::error("it changed on disk after it was reviewed, and is not written")
            .in_file(&self.path)
            .with_hint("review it again"))
    }

    pub fn stem(&self) -> String {
        files::stem_of(if pipes::is_pipe(&self.path) { &self.relative } else { &self.path })
    }

    pub fn is_the_games(&self) -> bool {
        self.deck.as_ref().is_ok_and(|deck| deck.format.dialect().is_loaded_by_the_game)
    }

    pub fn is_substitute_list(&self) -> bool {
        self.is_the_games() && DeckList::of(&self.stem()) == Some(DeckList::Substitute)
    }

    /// Fails if the file could not be read as a deck.
    pub fn review(
        &self,
        rules: &Rules,
        decisions: &Decisions,
        assumed: Assumed,
    ) -> Outcome<Revised> {
        let deck = self.deck.as_ref().map_err(Clone::clone)?;
        if self.is_substitute_list() {
            return Ok(Revised::untouched(deck));
        }
        Ok(review(deck, &self.stem(), rules, decisions, assumed))
    }

    /// Returns the bytes that the file has after a revision. They read back as the revised deck.
    pub fn revised(&self, revision: &Revision, catalog: &Catalog) -> Outcome<Vec<u8>> {
        let context = Context {
            known: catalog,
            foil_bit: Default::default(),
            suffix: &files::suffix_of(&self.path),
        };
        let deck = self.deck.as_ref().map_err(Clone::clone)?;
        deck.written(revision, context).map_err(|error| error.in_file(&self.path))
    }

    pub fn diagnostics_with(&self, review: Option<&Review>) -> Vec<Diagnostic> {
        let notes = review.into_iter().flat_map(|review| &review.notes);
        self.diagnostics()
            .iter()
            .chain(notes)
            .map(|note| note.clone().in_file(&self.path))
            .collect()
    }

    pub fn diagnostics(&self) -> &[Diagnostic] {
        self.deck.as_ref().map_or_else(std::slice::from_ref, |deck| &deck.diagnostics)
    }
}
