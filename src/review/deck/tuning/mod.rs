//! Tuning proposes spells for a deck that is short, swaps for its weakest cards, and its lands.

mod lands;
mod limits;
pub mod offer;
mod reasons;
mod spells;

use std::cmp::Reverse;

use itertools::Itertools;
use serde::{Deserialize, Serialize};

use self::limits::Limits;
use self::offer::Offer;
use super::stand_in::Supply;
use super::{Decisions, FixKind, Review, Revised, Rules, contents};
use crate::analysis::contents::{Contents, copies};
use crate::card::Numbering;
use crate::card::identity::ColorSet;
use crate::catalog::CardKey;
use crate::deck::{Deck, Entry, Zone};
use crate::likeness::{Company, Traits};
use crate::review::proposals::Confidence;
use crate::text::{Diagnostic, Outcome};

/// With fewer spells than this, a deck says little about what it wants.
const FEW_SPELLS: usize = 15;
/// A player who has so many copies of a card means it, whatever its rank in Commander is.
const MAINSTAY: usize = 3;

/// The user says how far tuning may go.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Wishes {
    pub swaps: usize,
    /// This is in dollars, for one copy.
    pub max_price: Option<f32>,
    pub only_owned: bool,
}

impl Default for Wishes {
    fn default() -> Self {
        Self { swaps: 5, max_price: None, only_owned: false }
    }
}

/// This is a card to add or to cut, with the reason for it.
#[derive(Serialize)]
pub struct Advice {
    pub name: String,
    pub reason: String,
}

/// A card with its affinity to the deck.
#[derive(Clone, Copy)]
struct Rated<'a> {
    key: CardKey,
    traits: &'a Traits,
    points: f32,
}

pub struct Tuner<'a> {
    rules: &'a Rules,
    /// The reasons speak of the deck as the user has it.
    original: Contents<'a>,
    /// This is the deck as the offers so far would leave it.
    planned: Contents<'a>,
    colors: ColorSet,
    limits: Limits<'a>,
    /// These are the cards of the deck's colours that it lacks, the best first.
    candidates: Vec<Rated<'a>>,
    /// These are the spells that may be cut, the least played first.
    cuttable: Vec<Rated<'a>>,
    /// Misspelt lines are taken to mean these cards, although nobody has agreed to that yet.
    presumed: Vec<String>,
}

/// Returns each card that a misspelt line of the played deck is taken for.
fn presumed_cards<'a>(
    deck: &'a Deck,
    review: &'a Review,
    decisions: &'a Decisions,
) -> impl Iterator<Item = CardKey> {
    let is_played = |&at: &usize| {
        deck.entries.get(at).is_some_and(|entry| review.lineup.zone_of(entry).is_played())
    };
    let likely = decisions
        .open(&review.fixes)
        .filter(|fix| fix.kind == FixKind::Card && fix.confidence == Confidence::Likely);
    likely
        .filter_map(|fix| fix.place)
        .filter(is_played)
        .filter_map(|at| *review.cards.get(at)?)
        .unique()
}

impl<'a> Tuner<'a> {
    pub fn new(
        deck: &Deck,
        revised: &Revised,
        rules: &'a Rules,
        decisions: &Decisions,
        wishes: Wishes,
    ) -> Outcome<Self> {
        let catalog = &*rules.catalog;
        catalog.vocabulary().ranks()?;
        let mut original = contents::of(revised, catalog);
        if original.is_a_cube() {
            return Err(Diagnostic::error(
                "this is a cube or a collection, and only a deck can be tuned",
            )
            .with_hint("if it is a deck, name its format"));
        }
        original.least = limits::size_of(&original, rules);
        let colors = original
            .colors()
            .filter(|_| original.has_leaders())
            .unwrap_or_else(|| original.castable_colors());
        let index = rules.supply(if catalog.has_ids(Numbering::Manalink) {
            Supply::Coded
        } else {
            Supply::Any
        });
        let place_of = |name: &str| {
            index.cards().binary_search_by_key(&catalog.find(name)?, |(key, _)| *key).ok()
        };
        let places = |is_wanted: fn(Zone) -> bool| -> Vec<usize> {
            original
                .lines
                .iter()
                .filter(|line| is_wanted(line.zone))
                .filter_map(|line| place_of(&line.card.name))
                .collect()
        };
        let company = Company {
            cards: places(Zone::is_played),
            leaders: places(|zone| zone == Zone::Commander),
            colors,
        };
        let rate = |(&(key, ref traits), points): (&'a (CardKey, Traits), f32)| Rated {
            key,
            traits,
            points,
        };
        let all: Vec<Rated<'a>> =
            index.cards().iter().zip(index.affinities(&company)).map(rate).collect();

        let limits = Limits::new(deck, revised, &original, rules, decisions, wishes)?;
        let mut candidates: Vec<Rated<'a>> = all
            .iter()
            .copied()
            .filter(|card| card.traits.rank.is_some() && card.traits.suits(colors))
            .collect();
        candidates.sort_by(|one, other| other.points.total_cmp(&one.points));
        let is_a_mainstay = |card: &Rated<'_>| {
            copies(original.main().filter(|line| line.card.name == catalog.name_of(card.key)))
                >= MAINSTAY
        };
        let own = places(|zone| zone == Zone::Main).into_iter().map(|at| all[at]);
        // A card without a rank may be too new to have one.
        let mut cuttable: Vec<Rated<'a>> = own
            .filter(|card| {
                let is_weak =
                    card.traits.rank.is_some() && !is_a_mainstay(card) && limits.may_cut(card.key);
                !card.traits.is_land() && (is_weak || limits.ruling_out(card.key).is_some())
            })
            .collect();
        cuttable.sort_by_cached_key(|card| {
            (limits.ruling_out(card.key).is_none(), Reverse(card.traits.rank), card.key)
        });
        cuttable.dedup_by_key(|card| card.key);
        let presumed = presumed_cards(deck, &revised.review, decisions)
            .map(|card| catalog.name_of(card).to_owned())
            .collect();
        Ok(Self {
            rules,
            planned: original.clone(),
            original,
            colors,
            limits,
            candidates,
            cuttable,
            presumed,
        })
    }

    /// Says where the offers for this deck are weaker than usual, and what was assumed.
    pub fn notes(&self) -> Vec<String> {
        let deck = &self.original;
        let mut notes = Vec::new();
        if !deck.has_leaders() {
            notes.push(
                "The offers go by what Commander players use, so they suit this deck less well."
                    .to_owned(),
            );
        } else if deck.main().filter(|line| line.is_a_spell()).count() < FEW_SPELLS {
            notes.push("The deck has few spells to go by, so the offers are weak. They get better as it grows.".to_owned());
        }

        if let Some(name) = self.limits.assumed_format() {
            notes.push(format!("The deck names no format, so the offers are legal in {name}."));
        }
        if !self.presumed.is_empty() {
            notes.push(format!(
                "Misspelt names are taken to mean {}. Tuning does not correct them.",
                self.presumed.join("; ")
            ));
        }
        notes
    }

    /// Returns the best spells that the deck could take, each considered alone.
    pub fn best_to_add(&self, count: usize) -> Vec<Advice> {
        let fitting = self.candidates.iter().filter(|card| {
            !card.traits.is_land()
                && self.limits.copies_of(card, &self.original) > 0
                && !self.is_idle(card)
        });
        fitting
            .take(count)
            .map(|card| Advice {
                name: self.name_of(card).to_owned(),
                reason: self.reason_to_add(card),
            })
            .collect()
    }

    pub fn best_to_cut(&self, count: usize) -> Vec<Advice> {
        self.cuttable
            .iter()
            .take(count)
            .map(|card| Advice {
                name: self.name_of(card).to_owned(),
                reason: self.reason_to_cut(card),
            })
            .collect()
    }

    /// Returns all offers: cuts or spells that bring the deck to its size, then swaps, and then lands.
    pub fn plan(mut self) -> Vec<Offer> {
        let for_lands = self.lands_wanted().saturating_sub(copies(self.planned.lands()));
        let mut offers = self.trim();
        offers.extend(self.fill(self.planned.room().saturating_sub(for_lands)));
        offers.extend((0..self.limits.wishes.swaps).map_while(|_| self.swap()));
        offers.extend(self.mana_base());
        offers
    }

    /// Returns the offers that take the place of a rejected one, beside the others that are still `open`.
    pub fn instead_of(mut self, rejected: &Offer, open: &[Offer]) -> Vec<Offer> {
        open.iter().for_each(|offer| self.take(offer));
        match rejected.add.as_slice() {
            [] if !rejected.is_of_lands => self.trim(),
            [(name, copies)] if rejected.is_of_lands => {
                self.other_land(name, *copies, &rejected.cut).into_iter().collect()
            }
            [(_, copies)] if rejected.cut.is_empty() => self.fill(*copies as usize),
            _ if rejected.is_of_lands => Vec::new(),
            _ => self.swap().into_iter().collect(),
        }
    }

    fn name_of(&self, card: &Rated<'_>) -> &'a str {
        self.rules.catalog.name_of(card.key)
    }

    /// Plans on as if an offer were accepted.
    fn take(&mut self, offer: &Offer) {
        let catalog = &*self.rules.catalog;
        for (name, cut) in &offer.cut {
            let mut left = *cut as usize;
            for line in self
                .planned
                .lines
                .iter_mut()
                .filter(|line| line.zone == Zone::Main && line.card.name == *name)
            {
                let gone = line.copies.min(left);
                line.copies -= gone;
                left -= gone;
            }
            // Every copy of an illegal card must go, even if that takes several swaps.
            let has_more =
                self.planned.main().any(|line| line.card.name == *name && line.copies > 0);
            self.cuttable.retain(|card| {
                catalog.name_of(card.key) != name
                    || (has_more && self.limits.ruling_out(card.key).is_some())
            });
        }
        self.planned.lines.retain(|line| line.copies > 0);
        for (name, count) in &offer.add {
            let entry = Entry { name: name.clone(), count: *count, ..Entry::default() };
            self.planned.lines.push(contents::line((entry, catalog.find(name)), catalog));
            self.limits.bar(catalog.find(name));
        }
    }
}
