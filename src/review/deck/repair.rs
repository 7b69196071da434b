//! This module makes the edits that end a violation, where it is plain which edits are needed.

use super::editing::{self, EditedLine};
use super::{Decisions, Review, Violation, ViolationKind};
use crate::card::{Color, Face, ManaSymbol};
use crate::catalog::{CardKey, Catalog};
use crate::deck::{Deck, EntryId, Zone};
use crate::text::wording::counted;

pub enum Repair<'a> {
    Cut(&'a str, u32),
    AddLands(u32),
}

impl<'a> Repair<'a> {
    pub fn of(violation: &'a Violation) -> Option<Self> {
        let gap = violation.count?.abs_diff(violation.limit?) as u32;
        match violation.kind {
            ViolationKind::TooSmall => Some(Self::AddLands(gap)),
            _ => Some(Self::Cut(violation.card.as_deref()?, gap)),
        }
    }

    /// Returns the repair of the marked violation, or else of the first that has one. Cuts come before added lands.
    pub fn among(review: &'a Review, marked: Option<&'a Violation>) -> Option<Self> {
        let first = || {
            review
                .violations
                .iter()
                .filter_map(Self::of)
                .min_by_key(|repair| matches!(repair, Self::AddLands(_)))
        };
        marked.and_then(Self::of).or_else(first)
    }

    /// Counts the basic lands to add. A cut adds enough to keep a deck of 60 cards or more from falling below 60.
    fn lands(&self, review: &Review) -> u32 {
        const USUAL_SIZE: u32 = 60;
        match *self {
            Self::AddLands(lands) => lands,
            Self::Cut(_, copies) => (review.size as u32)
                .checked_sub(USUAL_SIZE)
                .map_or(0, |spare| copies.saturating_sub(spare)),
        }
    }

    pub fn words(&self, review: &Review) -> String {
        let lands = counted(self.lands(review) as usize, "basic land");
        match *self {
            Self::AddLands(_) => format!("add {lands}"),
            Self::Cut(_, copies) if self.lands(review) == 0 => {
                format!("take out {}", counted(copies as usize, "copy"))
            }
            Self::Cut(_, copies) => {
                format!("swap {} for {lands}", counted(copies as usize, "copy"))
            }
        }
    }

    pub fn make(&self, deck: &Deck, review: &Review, catalog: &Catalog, decisions: &mut Decisions) {
        let lands = match *self {
            Self::AddLands(lands) => lands,
            Self::Cut(name, copies) => {
                Self::Cut(name, cut(name, copies, deck, review, catalog, decisions)).lands(review)
            }
        };
        for (land, copies) in shared_lands(lands, review, catalog) {
            editing::add(copies, land, Zone::Main, (deck, review), catalog, decisions);
        }
    }
}

/// Removes copies of a card, first from lines that the user added and then from the file's last lines, which are the
/// sideboard's. Returns how many played cards were removed.
fn cut(
    name: &str,
    mut copies: u32,
    deck: &Deck,
    review: &Review,
    catalog: &Catalog,
    decisions: &mut Decisions,
) -> u32 {
    let mut played = 0;
    let card = catalog.find_or_front(name);
    let mut lines: Vec<EditedLine> = EditedLine::added(decisions)
        .filter(|line| matches!(line, EditedLine::Added(_, added) if catalog.find(added) == card))
        .collect();
    let holds_it = |at: &usize| {
        deck.entries[*at].name == name || (card.is_some() && review.cards.get(*at) == Some(&card))
    };
    lines.extend(
        (0..deck.entries.len()).rev().filter(holds_it).map(|at| EditedLine::Source(EntryId(at))),
    );
    for line in lines {
        let count = line.count(deck, decisions);
        if copies > 0 && line.zone(deck, decisions).is_judged() {
            line.set_count(count.saturating_sub(copies), deck, decisions);
            played += if line.zone(deck, decisions).is_played() { copies.min(count) } else { 0 };
            copies = copies.saturating_sub(count);
        }
    }
    played
}

/// Shares some lands among the colours by the mana symbols of the deck's costs.
pub fn shared_lands(lands: u32, review: &Review, catalog: &Catalog) -> Vec<(CardKey, u32)> {
    let own = review.basic_lands(catalog);
    let symbols = |color: Color| {
        let in_cost = |card: CardKey| {
            catalog[card]
                .card
                .front()
                .cost
                .0
                .iter()
                .copied()
                .flat_map(ManaSymbol::colors)
                .filter(|&of_a_symbol| of_a_symbol == color)
                .count() as u64
        };
        let weight = |card: CardKey| {
            in_cost(card) * 100 + u64::from(catalog[card].card.name == own.of(color))
        };
        review.played.iter().map(|&(card, copies)| u64::from(copies) * weight(card)).sum()
    };
    let sources = |color: Color| -> u64 {
        let makes_it = |face: &Face| face.is_land() && face.colors_for_any_spell().has(color);
        let lands = review.played.iter().filter(|(card, _)| makes_it(catalog[*card].card.front()));
        lands.map(|&(_, copies)| u64::from(copies)).sum()
    };
    let share = |color: Color| {
        Some(Share {
            land: catalog.find(own.of(color)).or_else(|| catalog.find(color.basic_land()))?,
            symbols: symbols(color),
            sources: sources(color),
            given: 0,
        })
    };
    let mut shares: Vec<Share> = Color::ALL.into_iter().filter_map(share).collect();
    for _ in 0..lands {
        let need = |share: &&mut Share| {
            share.symbols * 1000 / (2 * (share.sources + u64::from(share.given)) + 1)
        };
        if let Some(neediest) = shares.iter_mut().max_by_key(need) {
            neediest.given += 1;
        }
    }
    shares
        .into_iter()
        .filter(|share| share.given > 0)
        .map(|share| (share.land, share.given))
        .collect()
}

/// This is one colour's part of the lands that are added.
struct Share {
    land: CardKey,
    symbols: u64,
    /// The deck has so many lands of the colour already.
    sources: u64,
    given: u32,
}

impl Violation {
    /// Says whether a repair exists. Renaming the file repairs a name that is too long, and a [`Repair`] all else.
    pub fn can_be_repaired(&self) -> bool {
        self.kind == ViolationKind::LongName || Repair::of(self).is_some()
    }
}
