//! The edits that end a violation, where it is plain which those are.

use super::editing::{self, EditedLine};
use super::{Decisions, Review, Violation, ViolationKind};
use crate::card::{Color, ManaSymbol};
use crate::catalog::{CardKey, Catalog};
use crate::deck::{Deck, EntryId, Zone};
use crate::text::wording::counted;

pub enum Repair<'a> {
    /// Takes out so many copies of a card.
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

    pub fn words(&self) -> String {
        match self {
            Self::Cut(_, copies) => format!("takes out {}", counted(*copies as usize, "copy")),
            Self::AddLands(lands) => format!("adds {}", counted(*lands as usize, "basic land")),
        }
    }

    pub fn make(&self, deck: &Deck, review: &Review, catalog: &Catalog, decisions: &mut Decisions) {
        match *self {
            Self::Cut(name, copies) => cut(name, copies, deck, review, catalog, decisions),
            Self::AddLands(lands) => {
                for (land, copies) in basic_lands(lands, review, catalog) {
                    editing::add(copies, land, Zone::Main, (deck, review), catalog, decisions);
                }
            }
        }
    }
}

/// What the user added goes first, and then the last lines, which are the sideboard's.
fn cut(
    name: &str,
    mut copies: u32,
    deck: &Deck,
    review: &Review,
    catalog: &Catalog,
    decisions: &mut Decisions,
) {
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
            copies = copies.saturating_sub(count);
        }
    }
}

/// Shares some lands among the colours by the mana symbols of the deck's costs.
pub fn basic_lands(lands: u32, review: &Review, catalog: &Catalog) -> Vec<(CardKey, u32)> {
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
                .filter(|own| *own == color)
                .count() as u64
        };
        let weight = |card: CardKey| {
            in_cost(card) * 100 + u64::from(catalog[card].card.name == color.basic_land())
        };
        review.played.iter().map(|&(card, copies)| u64::from(copies) * weight(card)).sum()
    };
    let mut shares: Vec<(CardKey, u64, u32)> = Color::ALL
        .into_iter()
        .filter_map(|color| Some((catalog.find(color.basic_land())?, symbols(color), 0)))
        .collect();
    for _ in 0..lands {
        if let Some((.., given)) = shares
            .iter_mut()
            .max_by_key(|(_, symbols, given)| symbols * 1000 / u64::from(2 * given + 1))
        {
            *given += 1;
        }
    }
    shares
        .into_iter()
        .filter(|(.., given)| *given > 0)
        .map(|(land, _, given)| (land, given))
        .collect()
}
