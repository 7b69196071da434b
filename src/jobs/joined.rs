//! One copy of a card serves one deck. So what several decks lack together is what a list of all their cards lacks.

use std::collections::BTreeMap;
use std::path::Path;

use super::decks::Decided;
use crate::card::is_basic_land;
use crate::deck::format::moxfield;
use crate::deck::{Deck, Entry, Format, Zone};
use crate::review::deck::{Decisions, Rules, contents};
use crate::text::Outcome;
use crate::workspace::deck_file::{self, DeckFile};
use crate::workspace::{Settings, Workspace, files};

const NAME: &str = "All decks.txt";

/// The collection may lie among the decks, and is not one of them.
pub fn is_the_collection(file: &DeckFile, settings: &Settings) -> bool {
    settings.collection.as_ref().is_some_and(|path| files::same_file(path, &file.path))
}

/// Returns one list with the cards of all these decks and their sideboards, apart from the basic lands.
pub fn joined(decks: &[Decided], rules: &Rules, workspace: &Workspace) -> Outcome<Decided> {
    let mut cards = BTreeMap::<String, Entry>::new();
    for deck in decks.iter().filter(|deck| !is_the_collection(&deck.file, &workspace.settings)) {
        for (entry, card) in contents::held_once(&deck.as_it_plays(rules)?, &rules.catalog) {
            let name = card.map_or_else(
                || entry.shown_name().into_owned(),
                |card| rules.catalog.name_of(card).to_owned(),
            );
            if !matches!(entry.zone, Zone::Maybe | Zone::TOKENS) && !is_basic_land(&name) {
                let first =
                    Entry { name: name.clone(), printing: entry.printing, ..Entry::default() };
                let sum = &mut cards.entry(name).or_insert(Entry { count: 0, ..first }).count;
                *sum = sum.saturating_add(entry.count);
            }
        }
    }
    let text: String = cards.values().map(|entry| moxfield::row(entry) + "\n").collect();
    let path = workspace.folder.join(NAME);
    let deck = if cards.is_empty() {
        Ok(Deck::empty(Format::Text))
    } else {
        deck_file::parse(text.as_bytes(), &path, &rules.catalog, &workspace.settings)
    };
    let file = DeckFile { path, relative: Path::new(NAME).to_owned(), fingerprint: 0, deck };
    Ok(Decided { file: file.into(), decisions: Decisions::default() })
}
