//! This module chooses the spells that fill a deck, and the swaps.

use super::offer::Offer;
use super::{Rated, Tuner};
use crate::analysis::contents::{Contents, CountedLine, copies};
use crate::card::Color;
use crate::likeness::jobs::Jobs;
use crate::text::pattern;

/// A role has the number of cards that a deck of 100 usually gives to it, and the number that nine decks in ten stay within.
pub struct Quota {
    pub role: &'static str,
    pub usual: f32,
    most: f32,
}

pub const QUOTAS: [Quota; 6] = [
    Quota { role: "sweeper", usual: 3.0, most: 5.0 },
    Quota { role: "ramp", usual: 12.0, most: 23.0 },
    Quota { role: "draw", usual: 11.0, most: 18.0 },
    Quota { role: "removal", usual: 10.0, most: 17.0 },
    Quota { role: "counterspell", usual: 4.0, most: 12.0 },
    Quota { role: CREATURE, usual: 28.0, most: 36.0 },
];
const CREATURE: &str = "creature";
/// A card loses up to this many points as its role fills from the usual number to the most.
const CROWDING: f32 = 2.0;
/// The next card is chosen among this many of the best that the deck may take.
const SHORTLIST: usize = 60;
/// So many new cards are tried for one swap.
const MOST_TRIES: usize = 8;
/// A swap keeps the deck's roles as they are if one of this many weakest cards has the new card's role.
const WEAKEST: usize = 6;
/// A swap is offered only if the new card has this many more points.
const WORTH_A_SWAP: f32 = 1.0;
/// The least played card of the deck must also have a rank that is this many times as high as the new card's.
const BETTER_RANK: u32 = 4;

impl Quota {
    fn is_filled_by(&self, jobs: Jobs, is_a_creature: bool) -> bool {
        if self.role == CREATURE { is_a_creature } else { jobs.has(self.role) }
    }

    /// Returns how many cards of this role the deck has for each hundred that it is to have.
    pub fn share_in(&self, deck: &Contents<'_>) -> f32 {
        let has_it = |line: &&CountedLine<'_>| {
            !line.is_land() && self.is_filled_by(line.jobs, line.card.front().is_creature())
        };
        copies(deck.main().filter(has_it)) as f32 * 100.0
            / deck.least.max(copies(deck.played())).max(1) as f32
    }
}

impl<'a> Tuner<'a> {
    /// Says whether a card is made for colours or for a tribe that the deck does not have.
    pub(super) fn is_idle(&self, card: &Rated<'_>) -> bool {
        let face = self.rules.catalog[card.key].card.front();
        let rules = face.rules.as_str();
        let served = pattern!(r"(?i-u)\b(white|blue|black|red|green) (?:\w+ )?(?:spells?|creatures?) you (?:cast|control)").captures_iter(rules);
        let served: Vec<Color> =
            served.filter_map(|found| Color::from_word(&found[1].to_lowercase())).collect();
        let has_some =
            |tribe: &str| self.original.played().any(|line| line.card.front().has_subtype(tribe));
        let is_a_lone_lord = card
            .traits
            .named
            .words()
            .any(|tribe| face.has_subtype(tribe) && !has_some(tribe) && face.is_creature());
        (!served.is_empty() && !served.iter().any(|&color| self.colors.has(color)))
            || (self.colors.len() == 0 && rules.contains("commander's color identity"))
            || is_a_lone_lord
    }

    /// Returns the best spell for the deck as it is planned, and how many copies it may have.
    fn next_spell(&self, worst_rank: u32) -> Option<(Rated<'a>, u32)> {
        let catalog = &*self.rules.catalog;
        let shares = QUOTAS.each_ref().map(|quota| quota.share_in(&self.planned));
        let weighed = |card: &Rated<'a>| {
            let allowed = Some(self.limits.copies_of(card, &self.planned))
                .filter(|&copies| copies > 0 && !self.is_idle(card))?;
            let jobs = catalog.jobs(card.key);
            let mut points = card.points;
            for (quota, share) in QUOTAS.iter().zip(shares).filter(|(quota, _)| {
                quota.is_filled_by(jobs, catalog[card.key].card.front().is_creature())
            }) {
                // A deck that is built around a role may keep as much of it as it has.
                let most = quota.most.max(quota.share_in(&self.original) + 1.0);
                points -= CROWDING
                    * Some((share - quota.usual).max(0.0) / (most - quota.usual))
                        .filter(|&fullness| fullness < 1.0)?;
            }
            Some((Rated { points, ..*card }, allowed))
        };
        let shortlist = self
            .candidates
            .iter()
            .filter(|card| !card.traits.is_land() && card.traits.rank <= Some(worst_rank))
            .filter_map(weighed)
            .take(SHORTLIST);
        shortlist.min_by(|(one, _), (other, _)| other.points.total_cmp(&one.points))
    }

    pub(super) fn fill(&mut self, mut room: usize) -> Vec<Offer> {
        let mut offers = Vec::new();
        while room > 0
            && let Some((card, allowed)) = self.next_spell(u32::MAX)
        {
            let count = allowed.min(room as u32);
            let offer = Offer {
                add: vec![(self.name_of(&card).to_owned(), count)],
                reason: self.reason_to_add(&card),
                ..Offer::default()
            };
            self.take(&offer);
            offers.push(offer);
            room -= count as usize;
        }
        offers
    }

    /// Cuts the weakest spells of a deck with a commander, until it has no more cards than its format takes.
    pub(super) fn trim(&mut self) -> Vec<Offer> {
        let mut offers = Vec::new();
        while self.original.has_leaders()
            && let excess @ 1.. = copies(self.planned.played()).saturating_sub(self.planned.least)
            && let Some(old) = self.cuttable.first()
        {
            let offer = self.cut_of(old, excess as u32);
            self.take(&offer);
            offers.push(offer);
        }
        offers
    }

    fn cut_of(&self, old: &Rated<'_>, most: u32) -> Offer {
        let name = self.name_of(old);
        Offer {
            cut: vec![(name.to_owned(), self.copies_planned(name).min(most))],
            reason: format!(
                "The deck has more than {} cards. {}",
                self.planned.least,
                self.reason_to_cut(old)
            ),
            ..Offer::default()
        }
    }

    /// Returns the next swap. A card for which nothing can be cut gives way to the next best.
    pub(super) fn swap(&mut self) -> Option<Offer> {
        let has_an_illegal_card =
            self.cuttable.iter().any(|card| self.limits.ruling_out(card.key).is_some());
        let least_played = self.cuttable.iter().filter_map(|card| card.traits.rank).max();
        let worst_rank = if has_an_illegal_card { u32::MAX } else { least_played? / BETTER_RANK };
        for _ in 0..MOST_TRIES {
            let (new, allowed) = self.next_spell(worst_rank)?;
            match self.cut_for(&new) {
                Some(old) => {
                    let offer = self.swap_of(old, &new, allowed);
                    self.take(&offer);
                    return Some(offer);
                }
                None => self.limits.bar(Some(new.key)),
            }
        }
        None
    }

    fn cut_for(&self, new: &Rated<'_>) -> Option<&Rated<'a>> {
        let catalog = &*self.rules.catalog;
        let is_illegal = |card: &Rated<'_>| self.limits.ruling_out(card.key).is_some();
        let weakest = || {
            self.cuttable
                .iter()
                .filter(|old| old.points + WORTH_A_SWAP <= new.points || is_illegal(old))
                .take(WEAKEST)
        };
        let role = |card: &Rated<'_>| {
            QUOTAS.iter().position(|quota| {
                quota.is_filled_by(
                    catalog.jobs(card.key),
                    catalog[card.key].card.front().is_creature(),
                )
            })
        };
        // A deck of 60 has few cards of each role, so it never trades one role for another.
        let of_another_role = weakest().next().filter(|_| self.original.has_leaders());
        weakest().find(|old| is_illegal(old) || role(old) == role(new)).or(of_another_role)
    }

    fn swap_of(&self, old: &Rated<'_>, new: &Rated<'_>, allowed: u32) -> Offer {
        let count = allowed.min(self.copies_planned(self.name_of(old)));
        Offer {
            cut: vec![(self.name_of(old).to_owned(), count)],
            add: vec![(self.name_of(new).to_owned(), count)],
            reason: format!("{} {}", self.reason_to_add(new), self.reason_to_cut(old)),
            is_of_lands: false,
        }
    }

    /// Returns an offer that adds what this one adds, and cuts another card.
    pub fn with_cut(&self, swap: &Offer, cut: &str) -> Option<Offer> {
        let old = self.cuttable.iter().find(|card| self.name_of(card) == cut)?;
        let Some((added, _)) = swap.add.first() else {
            return Some(self.cut_of(old, swap.cut.first()?.1));
        };
        let new = self.candidates.iter().find(|card| self.name_of(card) == added)?;
        Some(self.swap_of(old, new, self.limits.copies_of(new, &self.planned).max(1)))
    }

    pub(super) fn copies_planned(&self, name: &str) -> u32 {
        copies(self.planned.main().filter(|line| line.card.name == name)) as u32
    }
}
