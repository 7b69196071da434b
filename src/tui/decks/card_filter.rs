//! This filter narrows down which of a deck's cards are shown.

use rustc_hash::FxHashSet;

use super::lines::DeckLine;
use crate::analysis::report::CardGroup;
use crate::catalog::{CardKey, Catalog};
use crate::text::{Diagnostic, fold};
use crate::tui::filter::Filter;

#[derive(Default)]
pub struct Narrowing {
    pub filter: Filter,
    /// This holds the cards behind a count of the figures, for as long as the filter shows that count's label.
    listed: Option<CardGroup>,
    passing: FxHashSet<CardKey>,
    /// This says why the typed text is not a valid search.
    pub fault: Option<Diagnostic>,
}

impl Narrowing {
    pub fn list(&mut self, listed: CardGroup) {
        self.filter.set(&listed.label);
        self.listed = Some(listed);
    }

    pub fn refresh(&mut self, cards: impl Iterator<Item = CardKey>, catalog: &Catalog) {
        let typed = self.filter.text().trim();
        self.listed.take_if(|listed| listed.label != typed);
        self.fault = None;
        self.passing = match (&self.listed, catalog.query(typed, &[])) {
            (Some(listed), _) => {
                listed.names.iter().filter_map(|name| catalog.find(name)).collect()
            }
            _ if typed.is_empty() || typed.starts_with('#') => FxHashSet::default(),
            (None, Ok(query)) => cards.filter(|&card| catalog.matches(card, &query)).collect(),
            (None, Err(fault)) => {
                self.fault = Some(fault);
                FxHashSet::default()
            }
        };
    }

    /// Returns the test that a line must pass, or None while nothing is typed.
    pub fn test(&self) -> Option<impl Fn(&DeckLine) -> bool> {
        let typed = self.filter.text().trim();
        let words = fold(typed);
        (!typed.is_empty()).then_some(move |line: &DeckLine| match line.card {
            _ if typed.starts_with('#') => {
                line.entry.tags.iter().any(|tag| fold(tag).starts_with(&words))
            }
            Some(card) => self.passing.contains(&card),
            None => self.listed.is_none() && fold(&line.entry.name).contains(&words),
        })
    }
}
