//! This module lists and settles the cards that the game cannot play, across all decks.

use std::collections::BTreeMap;

use rustc_hash::FxHashSet;

use super::decisions::Remembered;
use super::{OpenDecks, Reread};
use crate::card::is_basic_land;
use crate::catalog::Catalog;
use crate::deck::EntryId;
use crate::likeness::Grade;
use crate::review::deck::editing::EditedLine;
use crate::review::deck::key::{Aspect, Topic};
use crate::review::deck::repair::shared_lands;
use crate::review::deck::{Decisions, Fix, ViolationKind};
use crate::review::proposals::Verdict;
use crate::text::wording::{counted, some_of};
use crate::text::{Diagnostic, Outcome, fold};
use crate::worker::scan::Reviewed;
use crate::workspace::Home;

const MOST_OFFERS: usize = 5;

pub struct Missing {
    pub name: String,
    pub decks: usize,
    pub offers: Vec<String>,
    /// This is the grade of the first offer.
    pub grade: Option<Grade>,
    /// This is true if some deck has a close or fair offer for the card that has no verdict yet.
    pub has_a_good_offer: bool,
}

#[derive(Clone, Debug)]
pub enum Settlement {
    /// Each deck takes its first offer, unless that is poor.
    Good,
    /// This card goes into the decks that it fits.
    Offered(String),
    /// This card goes into the decks that it fits, and is remembered as the first offer.
    Kept(String),
    /// This card goes in whether it fits or not.
    Chosen(String),
    BasicLand,
    Drop,
}

/// A gap is a line of a deck whose card is missing.
struct Gap<'a> {
    name: &'a str,
    entry: EntryId,
    offer: Option<&'a Fix>,
}

fn gaps(deck: &Reviewed) -> impl Iterator<Item = Gap<'_>> {
    let missing = deck
        .review
        .violations
        .iter()
        .filter(|violation| violation.lacking || violation.kind == ViolationKind::Uncoded);
    missing.filter_map(|violation| {
        let at = deck.entry_of(violation)?;
        Some(Gap {
            name: violation.card.as_deref()?,
            entry: EntryId(at),
            offer: deck.stand_in_at(at),
        })
    })
}

impl Gap<'_> {
    /// Returns the stand-ins that fit the deck, with the best first.
    fn offered(&self) -> impl Iterator<Item = &str> {
        self.offer.into_iter().flat_map(Fix::offered)
    }

    fn settle(
        &self,
        how: &Settlement,
        deck: &Reviewed,
        catalog: &Catalog,
        decisions: &mut Decisions,
    ) {
        let card = match (how, &deck.file.deck) {
            (Settlement::Good, _) => {
                return decisions
                    .settle(self.offer.filter(|fix| !fix.needs_a_look()), Verdict::Accepted);
            }
            (Settlement::Drop, Ok(source)) => {
                return EditedLine::Source(self.entry).set_count(0, source, decisions);
            }
            (Settlement::Drop, Err(_)) => None,
            (Settlement::Offered(name) | Settlement::Kept(name), _) => {
                self.offered().find(|offered| offered == name)
            }
            (Settlement::Chosen(name), _) => Some(name.as_str()),
            (Settlement::BasicLand, _) => {
                let own = || {
                    shared_lands(1, &deck.review, catalog)
                        .first()
                        .map(|&(land, _)| catalog[land].card.name.as_str())
                };
                self.offered().filter(|name| is_basic_land(name)).last().or_else(own)
            }
        };
        if let Some(card) = card {
            decisions.choose(&Topic::Line(self.entry, Aspect::StandIn), card);
        }
    }
}

impl OpenDecks {
    /// Returns the deck at `only`, or all decks if that is None.
    fn within(&self, only: Option<usize>) -> impl Iterator<Item = &Reviewed> {
        self.iter().skip(only.unwrap_or(0)).take(only.map_or(usize::MAX, |_| 1))
    }

    /// Lists the missing cards. Those that the most decks need come first, and among equals those that have a stand-in.
    pub fn missing(&self, only: Option<usize>) -> Vec<Missing> {
        let mut by_card = BTreeMap::<String, Vec<(&Reviewed, Gap<'_>)>>::new();
        for deck in self.within(only) {
            for gap in gaps(deck) {
                by_card.entry(fold(gap.name)).or_default().push((deck, gap));
            }
        }
        let mut rows = Vec::new();
        for lines in by_card.into_values() {
            // Each deck's best offer comes before any deck's second best.
            let mut offers = Vec::new();
            for rank in 0..MOST_OFFERS {
                for name in lines.iter().filter_map(|(_, gap)| gap.offered().nth(rank)) {
                    if offers.len() < MOST_OFFERS && !offers.iter().any(|have| have == name) {
                        offers.push(name.to_owned());
                    }
                }
            }
            let decks = lines.chunk_by(|first, second| first.0.key == second.0.key).count();
            rows.push(Missing {
                name: lines[0].1.name.to_owned(),
                decks,
                offers,
                grade: lines.iter().find_map(|(_, gap)| gap.offer?.grade),
                has_a_good_offer: lines.iter().any(|(deck, gap)| {
                    gap.offer.is_some_and(|fix| {
                        !fix.needs_a_look() && self.decisions_on(deck).verdict(fix).is_none()
                    })
                }),
            });
        }
        rows.sort_by_cached_key(|row| (std::cmp::Reverse(row.decks), row.offers.is_empty()));
        rows
    }

    /// Says whether the game lacks a card for which no stand-in can be sought, since no catalog says what it is.
    pub fn has_cards_that_nothing_describes(&self) -> bool {
        self.has_a_game()
            && self.iter().flat_map(gaps).any(|gap| self.rules.fullest(gap.name).is_none())
    }

    pub(super) fn check_coded(&self, name: &str) -> Outcome<()> {
        let catalog = &self.rules.catalog;
        match catalog.find(name) {
            Some(card) if catalog[card].is_coded() => Ok(()),
            _ => Err(Diagnostic::warning(format!("The game cannot play {name} either."))),
        }
    }

    /// Settles the missing `card` in the deck at `only`, where None means every card or every deck. Returns a message
    /// that says what it did.
    pub fn settle(
        &mut self,
        only: Option<usize>,
        card: Option<&str>,
        how: &Settlement,
        home: &Home,
    ) -> Outcome<String> {
        let mut remembered = None;
        match (card, how) {
            (_, Settlement::Chosen(name)) => self.check_coded(name)?,
            (Some(card), Settlement::Kept(name)) => {
                let pair = remembered.insert(Remembered {
                    file: home.stand_ins(&self.rules.catalog),
                    names: [card.to_owned(), name.clone()],
                });
                home.store_pair(&pair.file, &pair.names)?;
            }
            _ => {}
        }
        let key = card.map(fold);
        let is_meant = |gap: &Gap<'_>| key.as_ref().is_none_or(|key| fold(gap.name) == *key);
        let changed = self.changed(self.within(only), |deck, decisions| {
            for gap in gaps(deck).filter(is_meant) {
                gap.settle(how, deck, &self.rules.catalog, decisions);
            }
        });
        let mut taken = Vec::new();
        let mut replaced = FxHashSet::default();
        for (deck, saved) in self.iter().filter_map(|deck| Some((deck, changed.get(&deck.key)?))) {
            for gap in gaps(deck).filter(is_meant) {
                if let Some(stand_in) =
                    saved.decisions.accepted(&Topic::Line(gap.entry, Aspect::StandIn))
                {
                    taken.push(stand_in);
                    replaced.insert(fold(gap.name));
                }
            }
        }

        let decks = counted(changed.len(), "deck");
        taken.sort_unstable();
        taken.dedup();
        let is_kept = remembered.is_some();
        let kept =
            if is_kept { " It is offered first in this game version from now on." } else { "" };
        let message = match card {
            None if changed.is_empty() => {
                return Err(Diagnostic::note(
                    "No close or fair stand-in is left. Please look at each card.",
                ));
            }
            _ if changed.is_empty() && !is_kept => {
                return Err(Diagnostic::note(
                    "No deck has such a stand-in on offer. Choose a card, or remove it.",
                ));
            }
            None => format!(
                "Accepted stand-ins for {} in {decks}. Please look at any that are left.",
                counted(replaced.len(), "card")
            ),
            Some(card) if matches!(how, Settlement::Drop) => {
                format!("Removed {card} from {decks}.")
            }
            Some(card) if taken.is_empty() => {
                format!("No other deck can take it for {card}.{kept}")
            }
            Some(card) => {
                format!("Put in {} for {card} in {decks}.{kept}", some_of(&taken, 3))
            }
        };
        self.take_step(changed, remembered);
        if is_kept {
            self.rescan(Reread::Decks);
        }
        Ok(message)
    }
}
