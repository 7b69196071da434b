//! This module prepares a deck for searches.

use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::Arc;

use itertools::Itertools;

use super::Review;
use super::copy_limit::copies;
use crate::catalog::Catalog;
use crate::deck::{Deck, Entry, Field};
use crate::text::fold;

/// This holds a deck's text, folded once so that each key typed into a filter costs little.
#[derive(Clone, Debug)]
pub struct Searchable {
    /// The deck's parts lie in this text, which it may share with other decks.
    text: Arc<str>,
    /// The label is what a list calls the deck. It is not folded.
    label: Range<usize>,
    /// This part has a line for each header field, and then one for each comment.
    header: Range<usize>,
    /// This part has a line for each card's name, both as written and as corrected.
    cards: Range<usize>,
    /// For each line of the cards, this has the index of an entry and the card's copies.
    pub(super) counts: Vec<(u32, u32)>,
}

fn append(text: &mut String, part: &str) -> Range<usize> {
    text.push_str(part);
    text.len() - part.len()..text.len()
}

impl Searchable {
    pub fn new(deck: &Deck, label: &str, stem: &str, review: &Review, catalog: &Catalog) -> Self {
        let mut by_name: BTreeMap<String, Vec<(usize, &Entry)>> = BTreeMap::new();
        let guessed: Vec<usize> = review
            .fixes
            .iter()
            .filter(|fix| fix.kind == super::FixKind::Card && !fix.applied)
            .filter_map(|fix| fix.place)
            .collect();
        for (at, entry) in deck.entries.iter().enumerate() {
            let written = fold(&entry.name);
            let meant = review
                .cards
                .get(at)
                .copied()
                .flatten()
                .filter(|_| guessed.binary_search(&at).is_err())
                .map(|card| &catalog[card].card.name);
            let meant = meant
                .filter(|name| **name != entry.name)
                .map(|name| fold(name))
                .filter(|name| *name != written);
            for name in meant.into_iter().chain([written]) {
                by_name.entry(name).or_default().push((at, entry));
            }
        }
        let counts = by_name
            .values()
            .map(|entries| (entries[0].0 as u32, copies(entries.iter().map(|(_, entry)| *entry))))
            .collect();
        let value = |field: Field| match field {
            Field::Name => format!("{}\t{}", fold(stem), fold(deck.name.as_deref().unwrap_or(""))),
            _ => fold(deck.header.as_ref().map_or("", |header| header.value(field))),
        };
        let header: String = Field::ALL
            .into_iter()
            .map(value)
            .chain(deck.comments.iter().map(|comment| fold(comment)))
            .join("\n");
        Self { counts, ..Self::of_parts([label, &header, &by_name.keys().join("\n")]) }
    }

    /// A file that cannot be read is found by its label alone.
    pub fn of_a_label(label: &str) -> Self {
        Self::of_parts([label, "", ""])
    }

    fn of_parts(parts: [&str; 3]) -> Self {
        let mut text = String::new();
        let [label, header, cards] = parts.map(|part| append(&mut text, part));
        Self { text: text.into(), label, header, cards, counts: Vec::new() }
    }

    /// Moves the texts of many decks side by side. A filter otherwise spends its time waiting for scattered memory.
    pub fn pack(mut decks: Vec<&mut Self>) {
        let mut all = String::new();
        for deck in &mut decks {
            for part in [&mut deck.label, &mut deck.header, &mut deck.cards] {
                *part = append(&mut all, &deck.text[part.clone()]);
            }
        }
        let all: Arc<str> = all.into();
        for deck in decks {
            deck.text = Arc::clone(&all);
        }
    }

    pub fn label(&self) -> &str {
        &self.text[self.label.clone()]
    }

    pub(super) fn header(&self) -> &str {
        &self.text[self.header.clone()]
    }

    pub(super) fn cards(&self) -> &str {
        &self.text[self.cards.clone()]
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn packed_decks_keep_their_own_parts() {
        let parts = [["Élan", "elan\nann", "forest\nzap"], ["Broken", "", ""], ["Ox", "ox", "ox"]];
        let mut decks = parts.map(Searchable::of_parts);
        Searchable::pack(decks.iter_mut().collect());
        assert_eq!(decks.each_ref().map(|deck| [deck.label(), deck.header(), deck.cards()]), parts);
    }
}
