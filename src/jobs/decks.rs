//! This module reads the decks that a job works on, each with what the user has decided about it.

use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, Mutex, PoisonError};

use rustc_hash::FxHashSet;

use super::Progress;
use crate::parallel;
use crate::review::deck::compare::{CountChange, changes};
use crate::review::deck::{Assumed, Decisions, Revised, Rules, play};
use crate::text::wording::counted;
use crate::text::{Diagnostic, Outcome};
use crate::workspace::decisions::{DecisionFiles, SavedDecisions};
use crate::workspace::deck_file::{DeckFile, Found, FoundFile};
use crate::workspace::{Home, Workspace, files};

#[derive(Clone, Debug)]
pub struct Decided {
    pub file: Arc<DeckFile>,
    pub decisions: Decisions,
}

impl Decided {
    /// Returns the deck with its accepted fixes and its sure corrections applied.
    pub fn as_it_plays(&self, rules: &Rules) -> Outcome<Revised> {
        self.file.review(rules, &self.decisions, Assumed::AS_IT_PLAYS)
    }

    pub fn changes_to(&self, other: &Self, rules: &Rules) -> Outcome<Vec<CountChange>> {
        Ok(changes(&self.as_it_plays(rules)?, &other.as_it_plays(rules)?, &rules.catalog))
    }
}

pub enum Decks {
    /// These decks have yet to be read and given their stored decisions.
    Found(Vec<Found>),
    /// The screen read these decks earlier, so their files may have changed since.
    Reviewed(Vec<Decided>),
}

/// This gives decks the decisions that a screen has stored. Threads can share it.
pub struct StoredDecisions<'a> {
    files: Mutex<DecisionFiles<'a>>,
    followed: AtomicUsize,
}

impl<'a> StoredDecisions<'a> {
    pub fn new(home: &'a Home) -> Self {
        Self { files: Mutex::new(DecisionFiles::new(home)), followed: AtomicUsize::new(0) }
    }

    fn saved(&self, file: &DeckFile) -> Option<SavedDecisions> {
        self.files.lock().unwrap_or_else(PoisonError::into_inner).of_deck(file)
    }

    pub fn decide(&self, file: DeckFile) -> Decided {
        let decisions = self
            .saved(&file)
            .map(|saved| saved.on(&file))
            .filter(|decisions| !decisions.is_empty());
        self.followed.fetch_add(
            usize::from(decisions.as_ref().is_some_and(|own| !own.verdicts.is_empty())),
            Ordering::Relaxed,
        );
        Decided { file: Arc::new(file), decisions: decisions.unwrap_or_default() }
    }

    /// Returns only the format of play that the user has set for a deck, without the other decisions.
    pub fn format_of(&self, file: &DeckFile) -> Decisions {
        self.saved(file).map(|saved| play::format_alone(&saved.on(file))).unwrap_or_default()
    }

    /// Returns notes on the decisions that were followed, and on those that could not be read.
    pub fn notes(self) -> Vec<Diagnostic> {
        let mut notes = self.files.into_inner().unwrap_or_else(PoisonError::into_inner).troubles;
        if let decks @ 1.. = self.followed.into_inner() {
            notes.push(Diagnostic::note(format!(
                "the decisions made on the screen hold for {}",
                counted(decks, "deck")
            )));
        }
        notes
    }
}

/// Reads the decks among some files in parallel, and keeps only what `visit` makes of each.
pub fn each_deck<T: Send>(
    found: &[Found],
    workspace: &Workspace,
    rules: &Rules,
    progress: &Progress,
    visit: impl Fn(DeckFile) -> T + Sync,
) -> Outcome<Vec<T>> {
    progress.begin(found.len());
    let read = |found: &Found| {
        let result = match found.read(&rules.catalog, &workspace.settings) {
            FoundFile::Deck(file) => Some(visit(*file)),
            FoundFile::Spoiler if found.claimed => Some(visit(DeckFile {
                path: found.path.clone(),
                relative: found.relative.clone(),
                fingerprint: 0,
                deck: Err(
                    Diagnostic::error("it is a spoiler list, not a deck").in_file(&found.path)
                ),
            })),
            _ => None,
        };
        progress.step();
        result
    };
    let results: Vec<T> = parallel::map(found, read).into_iter().flatten().collect();
    if results.is_empty() {
        return Err(Diagnostic::error("there are no decks here")
            .in_file(&workspace.folder)
            .with_hint(format!("decks end in {}", crate::deck::format::suffixes())));
    }
    Ok(results)
}

/// These are the files that a job reads, none of which it may write.
pub struct Sources(FxHashSet<PathBuf>);

impl Sources {
    pub fn of<'a>(paths: impl Iterator<Item = &'a PathBuf>) -> Self {
        Self(paths.filter_map(|path| files::resolved(path).ok()).collect())
    }

    pub fn spare(&self, target: &Path) -> Outcome<()> {
        if files::resolved(target).is_ok_and(|path| self.0.contains(&path)) {
            let error = Diagnostic::error("this is a source, which is never changed");
            return Err(error.in_file(target).with_hint("choose another place with --out"));
        }
        Ok(())
    }
}
