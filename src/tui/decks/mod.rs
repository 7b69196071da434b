//! The Decks tab: the list of decks, and the decisions on each.

mod choosing;
mod commands;
mod deciding;
mod diff;
mod pasting;
mod scanning;
pub mod view;

use std::collections::BTreeSet;
use std::path::PathBuf;
use std::sync::Arc;

use self::diff::Block;
use super::line_input::LineInput;
use super::widgets::{Cursor, Fuzzy};
use crate::card::Card;
use crate::deck::Deck;
use crate::review::search::Query;
use crate::review::{Decisions, Fix, Rules};
use crate::worker::scan::{OpenCatalog, Reviewed};
use crate::workspace::decisions::FolderDecisions;

pub struct Item {
    pub deck: Reviewed,
    /// Its key in lower case, which the list is ordered by.
    order: String,
    /// The scan that last found it.
    seen: u64,
}

/// What one undo or redo puts in force.
struct Step {
    decisions: FolderDecisions,
    /// The wrong and the right name that the step added to the spelling list.
    spelling: Option<(String, String)>,
}

#[derive(Default)]
pub struct Decks {
    /// In order of their paths.
    items: Vec<Item>,
    /// The items that pass the filter.
    shown: Vec<usize>,
    pub list: Cursor,
    pub filter: LineInput,
    pub in_diff: bool,
    /// A place among the blocks of the current deck's diff.
    diff: Cursor,
    /// None until the saved ones have been read.
    decisions: Option<FolderDecisions>,
    /// Each step holds what the decisions on some decks were before it.
    undo: Vec<Step>,
    redo: Vec<Step>,
    pub catalog: OpenCatalog,
    /// The catalog files that the user has switched away from, and may want back.
    pub earlier_catalogs: BTreeSet<PathBuf>,
    pub rules: Arc<Rules>,
    generation: u64,
    pub scanning: bool,
    /// Whether the scan under way has yet to read the catalog.
    catalog_wanted: bool,
    pub write_after_scan: bool,
    /// A deck to select once the scan finds it.
    awaited: Option<String>,
    /// A pasted list that is to become a Manalink deck.
    pasted: Option<String>,
}

impl Decks {
    pub fn current(&self) -> Option<&Reviewed> {
        self.shown.get(self.list.at).map(|&at| &self.items[at].deck)
    }

    pub fn current_deck(&self) -> Option<&Deck> {
        self.current()?.file.deck.as_ref().ok()
    }

    fn position(&self, key: &str) -> Result<usize, usize> {
        let order = key.to_lowercase();
        self.items.binary_search_by(|item| {
            (item.order.as_str(), item.deck.key.as_str()).cmp(&(&order, key))
        })
    }

    /// The decisions on a deck, which hold only for the bytes that they were made on.
    fn decisions_on(&self, deck: &Reviewed) -> Option<&Decisions> {
        self.decisions
            .as_ref()?
            .get(&deck.key)
            .filter(|saved| saved.fingerprint == deck.file.fingerprint)
            .map(|saved| &saved.decisions)
    }

    fn verdict(&self, deck: &Reviewed, fix: &Fix) -> Option<bool> {
        self.decisions_on(deck)?.verdict(fix).map(bool::from)
    }

    fn undecided<'a>(&'a self, deck: &'a Reviewed) -> impl Iterator<Item = &'a Fix> {
        self.decisions_on(deck)
            .unwrap_or(Decisions::NONE)
            .open(&deck.review.fixes)
    }

    /// How many decks have decisions that no copy holds yet.
    pub fn unwritten(&self) -> usize {
        let saved = self
            .decisions
            .iter()
            .flatten()
            .filter(|(_, saved)| !saved.written && !saved.decisions.is_empty());
        saved
            .filter(|(key, saved)| {
                self.position(key)
                    .is_ok_and(|at| self.items[at].deck.file.fingerprint == saved.fingerprint)
            })
            .count()
    }

    fn block(&self) -> Option<Block> {
        diff::blocks(self.current()?).get(self.diff.at).copied()
    }

    fn entry_under_cursor(&self) -> Option<usize> {
        match self.block()? {
            Block::Entry(entry) => Some(entry),
            Block::Fix(fix) => {
                Some(&self.current()?.review.fixes[fix])
                    .filter(|fix| {
                        fix.kind == crate::review::FixKind::Card
                            || fix.kind == crate::review::FixKind::Substitution
                    })?
                    .place
            }
            _ => None,
        }
    }

    /// The card of the line under the cursor, or from the list the deck's first.
    pub fn card_under_cursor(&self) -> Option<&Card> {
        let cards = &self.current()?.review.cards;
        let at = if self.in_diff {
            self.entry_under_cursor()?
        } else {
            cards.iter().position(Option::is_some)?
        };
        let printing = self.current_deck()?.entries.get(at)?.printing.as_deref();
        Some(self.rules.catalog[(*cards.get(at)?)?].printed_as(printing))
    }

    /// Applies the filter: decks whose names match come first. The cursor stays on its deck unless `to_top`.
    pub fn refilter(&mut self, to_top: bool) {
        let selected = self.shown.get(self.list.at).copied();
        self.filter_keeping(selected.filter(|_| !to_top || self.filter.text().is_empty()));
        if to_top && selected != self.shown.get(self.list.at).copied() {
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
        self.in_diff &= kept.is_some();
    }

    /// Selects a deck, clearing the filter if that hides it.
    fn select(&mut self, key: &str) {
        let Ok(at) = self.position(key) else { return };
        if !self.shown.contains(&at) {
            self.filter.set("");
        }
        self.filter_keeping(Some(at));
    }

    fn show_first_fix(&mut self) {
        let first = self.current().and_then(|deck| {
            let blocks = diff::blocks(deck);
            let fix_at = |open_only: bool| blocks.iter().position(|block| matches!(block, Block::Fix(fix) if !open_only || self.verdict(deck, &deck.review.fixes[*fix]).is_none()));
            fix_at(true).or_else(|| fix_at(false))
        });
        self.diff = Cursor {
            at: first.unwrap_or(0),
            ..Cursor::default()
        };
    }
}
