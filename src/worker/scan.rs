//! A scan reads and reviews a workspace's decks, a batch at a time.

use std::path::PathBuf;
use std::sync::Arc;

use crate::catalog::Catalog;
use crate::jobs::progress::Cancel;
use crate::parallel;
use crate::review::deck::searchable::Searchable;
use crate::review::deck::{Assumed, Decisions, Fix, FixKind, Review, Rules, Violation};
use crate::text::Diagnostic;
use crate::workspace::decisions::{DecisionFiles, FolderDecisions, key_of};
use crate::workspace::deck_file::{DeckFile, Found, FoundFile};
use crate::workspace::{Workspace, files};

/// The first batch fills the screen at once; later ones are large, so that merging them costs little.
const BATCHES: (usize, usize) = (64, 2048);

pub struct Scan {
    /// If this is None, the catalog is read again.
    pub catalog: Option<OpenCatalog>,
    /// These decisions are known already. For any other deck, the saved decisions are read.
    pub decisions: FolderDecisions,
}

#[derive(Clone, Default)]
pub struct OpenCatalog {
    pub catalog: Arc<Catalog>,
    pub files: Vec<PathBuf>,
    pub collection: Option<PathBuf>,
    pub notes: Vec<Diagnostic>,
}

pub enum ScanStep {
    Decisions(FolderDecisions),
    Rules(OpenCatalog, Arc<Rules>, Vec<Diagnostic>),
    Decks(Vec<Reviewed>),
    /// The scan has ended. It gives the spoilers that it found, and reports what it could not read.
    Done(Vec<PathBuf>, Vec<Diagnostic>),
}

/// This is a deck as the screen shows it, with its likely fixes assumed. Writing it applies only the accepted ones.
pub struct Reviewed {
    pub file: Arc<DeckFile>,
    /// The key is the deck's path below the folder. Its decisions are filed under it.
    pub key: String,
    pub review: Review,
    pub search: Searchable,
    /// The review was made with these decisions.
    pub basis: Decisions,
    /// This is true if the review has the texts that a diff shows. They would take too much memory for thousands of
    /// decks.
    pub is_whole: bool,
}

/// Returns a deck's path without `.dck`, the suffix that nearly all decks have.
fn label_of(key: &str) -> &str {
    let parts = key.rsplit_once('.').filter(|(_, suffix)| suffix.eq_ignore_ascii_case("dck"));
    parts.map_or(key, |(stem, _)| stem)
}

impl Reviewed {
    pub fn new(file: Arc<DeckFile>, rules: &Rules, saved: &FolderDecisions) -> Self {
        let mut deck = Self { is_whole: false, ..Self::whole(file, rules, saved) };
        deck.review.abridge();
        deck
    }

    pub fn whole(file: Arc<DeckFile>, rules: &Rules, saved: &FolderDecisions) -> Self {
        let key = file.key();
        let basis = file.decisions_in(saved);
        let review = file
            .review(rules, &basis, Assumed::AS_SHOWN)
            .map(|revised| revised.review)
            .unwrap_or_default();
        let label = label_of(&key);
        let search = match &file.deck {
            Ok(deck) => Searchable::new(deck, label, &file.stem(), &review, &rules.catalog),
            Err(_) => Searchable::of_a_label(label),
        };
        Self { file, key, review, search, basis, is_whole: true }
    }

    pub fn entry_of(&self, violation: &Violation) -> Option<usize> {
        let entries = &self.file.deck.as_ref().ok()?.entries;
        entries.iter().position(|entry| Some(entry.line) == violation.line)
    }

    /// Says whether a violation is about an entry that counts for play, unlike one in the maybeboard.
    pub fn is_in_play(&self, violation: &Violation) -> bool {
        let entry = || self.file.deck.as_ref().ok()?.entries.get(self.entry_of(violation)?);
        entry().is_some_and(|entry| entry.zone.is_judged())
    }

    pub fn label(&self) -> &str {
        self.search.label()
    }

    pub fn stand_in_at(&self, entry: usize) -> Option<&Fix> {
        self.review
            .fixes
            .iter()
            .find(|fix| fix.kind == FixKind::StandIn && fix.place == Some(entry))
    }
}

impl OpenCatalog {
    fn of(workspace: &Workspace) -> Self {
        let files = workspace
            .catalog_files()
            .unwrap_or_default()
            .into_iter()
            .map(|path| files::resolved(&path).unwrap_or(path))
            .collect();
        match workspace.catalog() {
            Ok(opened) => Self {
                notes: opened.diagnostics().collect(),
                catalog: Arc::new(opened.catalog),
                collection: workspace
                    .settings
                    .collection
                    .as_deref()
                    .and_then(|path| files::resolved(path).ok()),
                files,
            },
            Err(error) => Self { notes: vec![error], files, ..Self::default() },
        }
    }
}

impl Scan {
    pub fn run(self, workspace: &Workspace, cancel: &Cancel, tell: &(dyn Fn(ScanStep) + Sync)) {
        let Self { catalog, mut decisions } = self;
        let (found, problems) = workspace.scan();
        let mut stored = DecisionFiles::new(&workspace.home);
        let keyed = found
            .iter()
            .map(|found| (key_of(&found.relative), &found.path))
            .filter(|(key, _)| !decisions.contains_key(key));
        let saved: FolderDecisions =
            keyed.filter_map(|(key, path)| Some((key, stored.of(path)?))).collect();
        decisions.extend(saved.clone());
        tell(ScanStep::Decisions(saved));
        let notes = std::mem::take(&mut stored.troubles);
        let open = catalog.unwrap_or_else(|| OpenCatalog::of(workspace));
        let plain = |error: Diagnostic| {
            (
                Rules {
                    catalog: Arc::clone(&open.catalog),
                    options: workspace.settings.options(),
                    ..Rules::default()
                },
                vec![error],
            )
        };
        let (mut rules, list_notes) =
            workspace.rules(Arc::clone(&open.catalog)).unwrap_or_else(plain);
        rules.options.stand_ins = crate::review::deck::stand_in::StandIns::Offered;
        let rules = Arc::new(rules);
        tell(ScanStep::Rules(
            open.clone(),
            Arc::clone(&rules),
            [open.notes, notes, list_notes].concat(),
        ));
        let (first, rest) = found.split_at(found.len().min(BATCHES.0));
        let mut spoilers = Vec::new();
        for batch in [first].into_iter().chain(rest.chunks(BATCHES.1)) {
            if cancel.is_requested() {
                return;
            }
            let read = |found: &Found| found.read(&rules.catalog, &workspace.settings);
            let mut files = Vec::new();
            for (content, found) in parallel::map(batch, read).into_iter().zip(batch) {
                match content {
                    FoundFile::Deck(file) => files.push(Arc::<DeckFile>::from(file)),
                    FoundFile::Spoiler => spoilers.push(found.path.clone()),
                    FoundFile::Other => {}
                }
            }
            let undecided = files.iter().filter(|file| !decisions.contains_key(&file.key()));
            let of_renamed: FolderDecisions =
                undecided.filter_map(|file| Some((file.key(), stored.of_deck(file)?))).collect();
            if !of_renamed.is_empty() {
                decisions.extend(of_renamed.clone());
                tell(ScanStep::Decisions(of_renamed));
            }
            let review = |file: Arc<DeckFile>| Reviewed::new(file, &rules, &decisions);
            let mut decks = parallel::map(files, review);
            Searchable::pack(decks.iter_mut().map(|deck| &mut deck.search).collect());
            tell(ScanStep::Decks(decks));
        }
        tell(ScanStep::Done(spoilers, problems));
        rules.catalog.prepare_searches();
    }
}
