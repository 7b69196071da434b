//! The Decks tab: the list of decks, and the decisions on each.

mod catalogs;
mod choices;
mod choosing;
mod commands;
mod deciding;
mod diff;
mod editing;
mod files;
mod keeping;
mod missing;
mod pasting;
mod renaming;
mod scanning;
mod view;

use std::collections::BTreeSet;
use std::path::PathBuf;
use std::sync::Arc;

use self::diff::{DeckDiff, Grouping};
use super::answer::Seen;
use super::diff::{Block, DiffPane};
use super::filter::Filter;
use super::pane::Part;
use super::widgets::{Cursor, Fuzzy};
use crate::card::Card;
use crate::deck::Deck;
use crate::review::editing::Target;
use crate::review::history::History;
use crate::review::search::Query;
use crate::review::{Decisions, Fix, Rules};
use crate::text::Diagnostic;
use crate::worker::scan::{OpenCatalog, Reviewed};
use crate::workspace::decisions::FolderDecisions;

/// What a scan reads again.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Reread {
    Decks,
    CatalogToo,
}

struct Item {
    deck: Reviewed,
    /// Its key in lower case, which the list is ordered by.
    order: String,
    /// The scan that last found it.
    seen: u64,
}

/// What one undo or redo puts in force.
struct Step {
    decisions: FolderDecisions,
    remembered: Option<Remembered>,
}

/// A written name and the card for it, which a step added to one of the user's lists.
struct Remembered {
    file: PathBuf,
    names: [String; 2],
}

#[derive(Default)]
pub struct Decks {
    /// In order of their paths.
    items: Vec<Item>,
    /// The items that pass the filter.
    shown: Vec<usize>,
    list: Cursor,
    filter: Filter,
    part: Part,
    diff: DiffPane,
    grouping: Grouping,
    decisions: FolderDecisions,
    history: History<Step>,
    catalog: OpenCatalog,
    /// The catalog files that the user has switched away from, and may want back.
    earlier_catalogs: BTreeSet<PathBuf>,
    rules: Arc<Rules>,
    /// What there is to say about the catalog, the lists and the folders.
    notes: Vec<Diagnostic>,
    generation: u64,
    scanning: bool,
    /// Whether the scan under way has yet to read the catalog.
    catalog_wanted: bool,
    write_after_scan: bool,
    /// The decks that a job is writing in place, whose change on disk is no news.
    replacing: BTreeSet<String>,
    /// A deck to select once the scan finds it.
    awaited: Option<String>,
    /// A pasted list that is to become a Manalink deck.
    pasted: Option<String>,
}

impl Decks {
    pub fn catalog(&self) -> &OpenCatalog {
        &self.catalog
    }

    pub fn rules(&self) -> &Rules {
        &self.rules
    }

    pub fn is_scanning(&self) -> bool {
        self.scanning
    }

    pub fn is_empty(&self) -> bool {
        self.items.is_empty()
    }

    pub fn waits_to_write(&self) -> bool {
        self.write_after_scan
    }

    /// The place among the items of the deck under the cursor.
    fn selected(&self) -> Option<usize> {
        self.shown.get(self.list.at).copied()
    }

    fn current(&self) -> Option<&Reviewed> {
        self.selected().map(|at| &self.items[at].deck)
    }

    fn current_deck(&self) -> Option<&Deck> {
        self.current()?.file.deck.as_ref().ok()
    }

    fn position(&self, key: &str) -> Result<usize, usize> {
        let order = key.to_lowercase();
        self.items.binary_search_by(|item| {
            (item.order.as_str(), item.deck.key.as_str()).cmp(&(&order, key))
        })
    }

    /// The decisions on a deck. Where its file has changed since, its review has them as they were carried over.
    fn decisions_on<'a>(&'a self, deck: &'a Reviewed) -> &'a Decisions {
        match self.decisions.get(&deck.key) {
            Some(saved) if saved.fingerprint == deck.file.fingerprint => &saved.decisions,
            Some(_) => &deck.basis,
            None => Decisions::NONE,
        }
    }

    fn undecided<'a>(&'a self, deck: &'a Reviewed) -> impl Iterator<Item = &'a Fix> {
        self.decisions_on(deck).open(&deck.review.fixes)
    }

    /// How many decks have decisions that no copy holds yet.
    pub fn unwritten(&self) -> usize {
        let is_unwritten = |deck: &Reviewed| {
            self.decisions
                .get(&deck.key)
                .is_some_and(|saved| !saved.written)
                && !self.decisions_on(deck).is_empty()
        };
        self.items
            .iter()
            .filter(|item| is_unwritten(&item.deck))
            .count()
    }

    fn current_diff(&self) -> Option<DeckDiff<'_>> {
        self.current().map(|deck| self.diff_of(deck))
    }

    fn diff_of<'a>(&'a self, deck: &'a Reviewed) -> DeckDiff<'a> {
        DeckDiff::new(
            deck,
            self.decisions_on(deck),
            &self.rules.catalog,
            self.grouping,
        )
    }

    fn seen(&self) -> Option<Seen> {
        self.current().map(|deck| Seen {
            key: deck.key.clone(),
            fingerprint: deck.file.fingerprint,
        })
    }

    fn move_diff(&mut self, change: impl FnOnce(&mut DiffPane, &DeckDiff<'_>)) {
        let mut pane: DiffPane = self.diff;
        if let Some(deck) = self.current_diff() {
            change(&mut pane, &deck);
        }
        self.diff = pane;
    }

    fn fix_under_cursor(&self) -> Option<&Fix> {
        match self.diff.block(&self.current_diff()?)? {
            Block::Proposal(at) => self.current()?.review.fixes.get(at),
            _ => None,
        }
    }

    fn target_under_cursor(&self) -> Option<Target> {
        let deck: DeckDiff<'_> = self.current_diff().filter(|_| self.part == Part::Main)?;
        deck.target(self.diff.block(&deck)?)
    }

    fn entry_under_cursor(&self) -> Option<usize> {
        match self.target_under_cursor()? {
            Target::Source(id) => Some(id.0),
            Target::Added(..) => None,
        }
    }

    /// The card of the line under the cursor, or from the list the deck's first.
    fn card_under_cursor(&self) -> Option<&Card> {
        let named: Option<String> = match self.target_under_cursor() {
            Some(Target::Added(_, name)) => Some(name),
            Some(Target::Source(_)) => self.fix_under_cursor().and_then(|fix| fix.card.clone()),
            None => None,
        };
        if let Some(name) = named {
            return Some(&self.rules.catalog[self.rules.catalog.find(&name)?].card);
        }
        let cards = &self.current()?.review.cards;
        let at = if self.part == Part::Main {
            self.entry_under_cursor()?
        } else {
            cards.iter().position(Option::is_some)?
        };
        let printing = self.current_deck()?.entries.get(at)?.printing.as_deref();
        Some(self.rules.catalog[(*cards.get(at)?)?].printed_as(printing))
    }

    /// Applies the filter: decks whose names match come first. The cursor goes to the top, unless the filter is cleared.
    fn refilter(&mut self) {
        let selected: Option<usize> = self.selected();
        self.filter_keeping(selected.filter(|_| self.filter.text().is_empty()));
        if selected != self.selected() {
            self.list.at = 0;
            self.show_first_fix();
        }
    }

    fn filter_keeping(&mut self, selected: Option<usize>) {
        let typed = self.filter.text().trim();
        let (query, mut fuzzy) = (Query::parse(typed).ok(), Fuzzy::new(typed));
        let mut rank = |deck: &Reviewed| match typed.strip_prefix("is:") {
            _ if typed.is_empty() => Some(0),
            Some(state) => view::state_words(self, deck)
                .any(|word| word.starts_with(state))
                .then_some(0),
            None => fuzzy
                .score(view::label(deck))
                .filter(|_| {
                    query
                        .as_ref()
                        .is_some_and(|query| query.plain_text().is_some())
                        || typed.contains(char::is_numeric)
                })
                .map(|score| score + 1)
                .or_else(|| query.as_ref()?.matches(&deck.search).then_some(0)),
        };
        let mut ranked: Vec<(u32, usize)> = self
            .items
            .iter()
            .enumerate()
            .filter_map(|(at, item)| Some((rank(&item.deck)?, at)))
            .collect();
        ranked.sort_by_key(|(rank, _)| std::cmp::Reverse(*rank));
        self.shown = ranked.into_iter().map(|(_, at)| at).collect();
        let kept = selected.and_then(|selected| self.shown.iter().position(|&at| at == selected));
        self.list.at = kept
            .unwrap_or(self.list.at)
            .min(self.shown.len().saturating_sub(1));
        if kept.is_none() {
            self.part = Part::List;
        }
    }

    /// Selects a deck, clearing the filter if that hides it.
    fn select(&mut self, key: &str) {
        let Ok(at) = self.position(key) else { return };
        if !self.shown.contains(&at) {
            self.filter.clear();
        }
        self.filter_keeping(Some(at));
    }

    fn show_first_fix(&mut self) {
        self.diff = self
            .current_diff()
            .map(|deck| DiffPane::at_start(&deck))
            .unwrap_or_default();
    }
}
