//! This module says where the copies of a card are.

use super::OpenDecks;
use crate::catalog::CardKey;
use crate::text::wording::{counted, some_of};
use crate::worker::scan::Reviewed;
use crate::workspace::files::same_file;

impl OpenDecks {
    /// Says how many copies of a card the user owns, and which decks play it. Returns None if there is nothing to say.
    pub fn whereabouts(&self, card: CardKey) -> Option<String> {
        let vocabulary = self.rules.catalog.vocabulary();
        let is_a_deck = |deck: &&Reviewed| {
            self.catalog.collection.as_ref().is_none_or(|path| !same_file(path, &deck.file.path))
        };
        let holders =
            self.iter().filter(|deck| deck.review.played.iter().any(|&(own, _)| own == card));
        let holders: Vec<&str> = holders.filter(is_a_deck).map(Reviewed::label).collect();
        let owned = vocabulary.owned.as_ref().map(|owned| {
            match owned.get(self.rules.catalog.name_of(card)) {
                Some(copies) => format!("You own {copies}."),
                None => "You own none.".to_owned(),
            }
        });
        let held = (!holders.is_empty()).then(|| {
            format!("It is in {}: {}.", counted(holders.len(), "deck"), some_of(&holders, 4))
        });
        owned.into_iter().chain(held).reduce(|first, second| first + " " + &second)
    }
}
