//! The list of decks shows those that pass its filter.

use crate::documents::decks::OpenDecks;
use crate::review::deck::search::Query;
use crate::tui::filter::Filter;
use crate::tui::widgets::{Cursor, Fuzzy};
use crate::worker::scan::Reviewed;

#[derive(Default)]
pub struct ListedDecks {
    /// These are the indexes of the decks that pass the filter.
    pub shown: Vec<usize>,
    pub cursor: Cursor,
    pub filter: Filter,
}

/// Returns the words by which the filter's `is:` finds a deck.
fn state_words<'a>(
    decks: &'a OpenDecks,
    deck: &'a Reviewed,
) -> impl Iterator<Item = &'static str> + 'a {
    let states = [
        (deck.file.deck.is_err(), "invalid"),
        (decks.undecided(deck).next().is_some(), "undecided"),
        (
            deck.review.fixes.is_empty()
                && deck.review.violations.is_empty()
                && deck.file.deck.is_ok(),
            "ok",
        ),
    ];
    let levels = decks.undecided(deck).map(|fix| fix.label());
    states
        .into_iter()
        .filter(|(holds, _)| *holds)
        .map(|(_, word)| word)
        .chain(levels)
        .chain(deck.review.violations.iter().map(|violation| violation.kind.word()))
}

impl ListedDecks {
    pub fn selected(&self) -> Option<usize> {
        self.shown.get(self.cursor.at).copied()
    }

    /// Applies the filter: decks whose names match come first. Returns whether the cursor could stay on `kept`.
    pub fn refresh(&mut self, decks: &OpenDecks, kept: Option<usize>) -> bool {
        let typed = self.filter.text().trim();
        let query = Query::parse(typed).ok();
        let mut fuzzy = Fuzzy::new(typed);
        let may_be_a_name =
            query.as_ref().is_some_and(Query::is_plain) || typed.contains(char::is_numeric);
        let mut rank = |deck: &Reviewed| match typed.strip_prefix("is:") {
            _ if typed.is_empty() => Some(0),
            Some(state) => {
                state_words(decks, deck).any(|word| word.starts_with(state)).then_some(0)
            }
            None => {
                let by_name = may_be_a_name
                    .then(|| fuzzy.score(deck.label()))
                    .flatten()
                    .map(|score| score + 1);
                by_name.or_else(|| query.as_ref()?.matches(&deck.search).then_some(0))
            }
        };
        let mut ranked: Vec<_> =
            decks.iter().enumerate().filter_map(|(at, deck)| Some((rank(deck)?, at))).collect();
        ranked.sort_by_cached_key(|(rank, _)| std::cmp::Reverse(*rank));
        self.shown = ranked.into_iter().map(|(_, at)| at).collect();
        let kept = kept.and_then(|kept| self.shown.iter().position(|&at| at == kept));
        self.cursor.at = kept.unwrap_or(self.cursor.at).min(self.shown.len().saturating_sub(1));
        kept.is_some()
    }

    /// Selects a deck, clearing the filter if that hides it.
    pub fn select(&mut self, key: &str, decks: &OpenDecks) {
        if let Some(at) = decks.position(key) {
            if !self.shown.contains(&at) {
                self.filter.clear();
            }
            self.refresh(decks, Some(at));
        }
    }
}
