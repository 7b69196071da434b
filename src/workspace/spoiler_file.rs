//! This module reads and writes a spoiler list on disk.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::originals::{Originals, Rewrite};
use super::themes::ThemeWish;
use super::{files, ledger};
use crate::analysis::balance::Balance;
use crate::analysis::skeleton;
use crate::card::boosters::PLAY_BOOSTER;
use crate::spoiler::{Simplify, Spoiler};
use crate::text::encoding::{Encoding, decode, looks_binary};
use crate::text::{Diagnostic, Outcome, fingerprint, fold, limits};

#[derive(Clone, Debug)]
pub struct SpoilerFile {
    pub path: PathBuf,
    pub text: Arc<String>,
    pub encoding: Encoding,
    /// This identifies the bytes on disk, to tell whether they have changed since.
    pub fingerprint: u64,
    pub simplify: Arc<Simplify>,
    pub spoiler: Arc<Spoiler>,
    /// These notes say what is wrong with the `Simplify.txt` beside the file.
    pub notes: Vec<Diagnostic>,
}

#[derive(Debug)]
pub enum SaveFailure {
    ChangedOnDisk,
    /// The file's encoding has no such character.
    CannotHold(char),
    Other(Diagnostic),
}

impl SpoilerFile {
    pub fn read(path: &Path) -> Outcome<Self> {
        let bytes = files::read(path, limits::SPOILER)?;
        if looks_binary(&bytes) {
            return Err(Diagnostic::error("it is not text")
                .in_file(path)
                .with_hint("save the list as plain text"));
        }
        let (text, encoding) = decode(&bytes).map_err(|error| error.in_file(path))?;
        crate::spoiler::check_length(&text).map_err(|error| error.in_file(path))?;
        let rules = files::child_any_case(files::folder_of(path), "Simplify.txt").map(|path| {
            let (simplify, notes) = files::read_text(&path, limits::SUPPORT_FILE).map_or_else(
                |error| (Simplify::default(), vec![error]),
                |text| Simplify::parse(&text),
            );
            (simplify, notes.into_iter().map(|note| note.in_file(&path)).collect())
        });
        let (simplify, notes) = rules.unwrap_or_default();
        let spoiler = Arc::new(Spoiler::parse(&text, &simplify));
        Ok(Self {
            path: path.to_owned(),
            text: Arc::new(text),
            encoding,
            fingerprint: fingerprint(&bytes),
            simplify: Arc::new(simplify),
            spoiler,
            notes,
        })
    }

    /// Returns an empty list that has no file yet.
    pub fn absent(path: &Path) -> Self {
        Self {
            path: path.to_owned(),
            text: Arc::default(),
            encoding: Encoding::UTF8,
            fingerprint: fingerprint(b""),
            simplify: Arc::default(),
            spoiler: Arc::default(),
            notes: Vec::new(),
        }
    }

    /// Works like [`Self::read`], but fails if the list holds no card.
    pub fn read_with_cards(path: &Path) -> Outcome<Self> {
        let file = Self::read(path)?;
        if !file.spoiler.cards.is_empty() {
            return Ok(file);
        }
        let no_cards = || {
            Diagnostic::error("it holds no cards")
                .with_hint("a card starts with a line such as \"Card Name: Armored Guard\"")
                .in_file(path)
        };
        Err(file
            .diagnostics()
            .find(|diagnostic| diagnostic.severity == crate::text::Severity::Error)
            .unwrap_or_else(no_cards))
    }

    /// Encodes a changed text in this file's encoding, or in UTF-8 if that encoding cannot hold it.
    pub fn rewrite(&self, text: &str) -> Outcome<Rewrite> {
        let bytes = self.encoding.encode(text).unwrap_or_else(|_| text.as_bytes().to_vec());
        limits::SPOILER.check(bytes.len() as u64).map_err(|error| error.in_file(&self.path))?;
        Ok(Rewrite {
            path: self.path.clone(),
            relative: files::name_of_copy(&self.path),
            seen: self.fingerprint,
            bytes,
        })
    }

    /// Writes a changed text over this file, or as another. Either way what was there is kept, and a note says where.
    pub fn write_as(&self, text: &str, out: &Path) -> Outcome<Option<Diagnostic>> {
        let rewrite = self.rewrite(text)?;
        match files::same_file(&self.path, out) {
            true if fingerprint(&rewrite.bytes) == self.fingerprint => Ok(None),
            true => Originals::rewrite(&rewrite).map(Some),
            false => ledger::hand_over(out, &rewrite.bytes),
        }
    }

    pub fn theme(&self) -> ThemeWish {
        ThemeWish {
            named: self.spoiler.preamble.header.theme.clone(),
            is_a_set: self.spoiler.style.is_set,
            folder: files::folder_of(&self.path).to_owned(),
        }
    }

    /// Works out the set's balance, and compares it with the skeleton that its header names.
    pub fn balance(&self) -> Outcome<Balance> {
        let cards = self.spoiler.each_card();
        let preamble = &self.spoiler.preamble;
        let skeleton = match &preamble.header.skeleton {
            None => Vec::new(),
            Some(name) if fold(name) == fold(PLAY_BOOSTER) => {
                skeleton::beside(skeleton::SHIPPED, cards.clone())?
            }
            Some(name) => {
                let path = files::folder_of(&self.path).join(name);
                let text = files::read_text(&path, limits::SUPPORT_FILE).map_err(|error| {
                    error.with_hint(
                        "the header's Skeleton is play-booster, or a file beside the set",
                    )
                })?;
                skeleton::beside(&text, cards.clone()).map_err(|error| error.in_file(&path))?
            }
        };
        Ok(Balance { skeleton, ..Balance::of(cards, preamble.keywords()) })
    }

    pub fn diagnostics(&self) -> impl Iterator<Item = Diagnostic> + '_ {
        self.notes.iter().cloned().chain(
            self.spoiler
                .diagnostics
                .iter()
                .map(|diagnostic| diagnostic.clone().in_file(&self.path)),
        )
    }
}

/// Replaces a list whose bytes had the fingerprint `expected`, and returns the new one. A missing file is created.
pub fn save(
    path: &Path,
    text: &str,
    encoding: Encoding,
    expected: u64,
) -> Result<u64, SaveFailure> {
    let bytes = encoding.encode(text).map_err(SaveFailure::CannotHold)?;
    limits::SPOILER
        .check(bytes.len() as u64)
        .map_err(|error| SaveFailure::Other(error.in_file(path)))?;
    if path.exists()
        && ![expected, fingerprint(&bytes)].contains(&fingerprint(
            &files::read(path, limits::SPOILER).map_err(SaveFailure::Other)?,
        ))
    {
        return Err(SaveFailure::ChangedOnDisk);
    }
    files::write_durably(path, &bytes).map(|()| fingerprint(&bytes)).map_err(SaveFailure::Other)
}

/// Keeps one version of a list beside it, as `set.mine.txt` or `set.theirs.txt`.
pub fn keep_beside(path: &Path, whose: &str, bytes: &[u8]) -> Outcome<PathBuf> {
    let beside = files::unused(path, &format!(".{whose}"));
    files::write_copy(&beside, bytes, path).map(|()| beside)
}
