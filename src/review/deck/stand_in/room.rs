//! This module fits a stand-in to a deck's colours, copies, tribe and commanders.

use rustc_hash::FxHashMap;

use super::gaps::Gap;
use super::leaders::Leaders;
use super::ranking::OfferOrder;
use crate::analysis::contents::castable_colors;
use crate::card::identity::ColorSet;
use crate::card::{BasicLands, Card, Color, is_basic_land};
use crate::catalog::CardKey;
use crate::likeness::{Grade, Subtypes, Traits};
use crate::review::deck::Pass;
use crate::review::deck::copy_limit::{self, most_copies};

const MOST_ALTERNATIVES: usize = 5;
/// A stand-in gains these points for keeping a card in the deck's tribe. That weighs as much as a main job.
const TRIBE: f32 = 40.0;

pub struct Room<'a> {
    basic_lands: BasicLands,
    colors: ColorSet,
    copies: FxHashMap<CardKey, u32>,
    /// This limits the copies of an ordinary card. None means that there is no limit.
    most_copies: Option<u32>,
    tribe: Subtypes,
    leaders: Leaders<'a>,
}

impl<'a> Room<'a> {
    /// `gaps` must not be empty.
    pub fn of(pass: &Pass<'a>, gaps: &[Gap], leaders: Leaders<'a>) -> Self {
        let lines = || pass.copy.lines.iter().filter(|line| line.row.entry.zone.is_judged());
        let mut copies = FxHashMap::default();
        for line in lines() {
            // A fix that is still open will bring its card in.
            if let Some(card) = line.card.or_else(|| *pass.review.cards.get(line.row.id.0)?) {
                *copies.entry(card).or_default() += line.row.entry.count;
            }
        }
        let is_singleton = copy_limit::is_singleton(
            lines().map(|line| (line.row.entry.name.as_str(), line.row.entry.count as usize)),
        );

        let rankings =
            || gaps.iter().filter_map(|gap| Some((gap.ranking.as_deref()?, gap.row.entry.count)));
        let held = || lines().filter(|line| gaps.iter().all(|gap| gap.row.id != line.row.id));
        let cards = held().filter_map(|line| Some(&pass.rules.catalog[line.card?].card));
        let cards: Vec<&Card> = cards.chain(rankings().map(|(ranking, _)| &ranking.card)).collect();
        let supply = pass.rules.supply(gaps[0].supply).cards();
        let traits_of = |card: CardKey| {
            Some(&supply[supply.binary_search_by_key(&card, |(key, _)| *key).ok()?].1)
        };
        let traits = held().filter_map(|line| Some((traits_of(line.card?)?, line.row.entry.count)));
        let traits: Vec<_> = traits
            .chain(rankings().map(|(ranking, copies)| (&ranking.profile.traits, copies)))
            .collect();
        Self {
            basic_lands: pass.basic_lands(),
            colors: leaders.colors().unwrap_or_else(|| castable_colors(&cards)),
            copies,
            most_copies: if is_singleton { Some(1) } else { pass.usual_copies() },
            tribe: Traits::tribe(traits.into_iter()),
            leaders,
        }
    }

    /// Counts the copies that a stand-in adds. A commander is one, though Manalink marks it by further copies.
    fn copies_of(&self, gap: &Gap) -> u32 {
        if self.leaders.has(gap.row.id) { 1 } else { gap.row.entry.count }
    }

    pub fn fill(&mut self, pass: &Pass<'a>, gap: &Gap, card: CardKey) {
        *self.copies.entry(card).or_default() += self.copies_of(gap);
        self.leaders.replace(gap.row.id, &pass.rules.catalog[card].card);
    }

    fn takes(&self, pass: &Pass<'a>, gap: &Gap, card: CardKey) -> bool {
        let catalog = &pass.rules.catalog;
        let known = &catalog[card];
        let name = &catalog[card].card.name;
        let total = self.copies.get(&card).copied().unwrap_or(0) + self.copies_of(gap);
        let by_lists = pass.lists().filter_map(|list| {
            pass.rules.limit(
                list,
                pass.review.format,
                (Some(card), name),
                self.leaders.has(gap.row.id),
            )
        });
        let mut limits = by_lists.map(|(_, limit)| limit).chain(most_copies(
            name,
            Some(&known.card),
            self.most_copies,
        ));
        let may_lead = |format| self.leaders.allow(gap.row.id, &known.card, format);
        gap.supply.has(known)
            && *name != gap.name
            && (!self.leaders.has(gap.row.id) || pass.review.format.is_some_and(may_lead))
            && limits.all(|limit| total <= limit)
    }

    /// Lists the stand-ins to offer: the user's kept choice, then the best cards that fit, and last a basic land.
    pub fn candidates(&self, pass: &Pass<'a>, gap: &Gap) -> Vec<CardKey> {
        let rules = pass.rules;
        let catalog = &pass.rules.catalog;
        let fits = |card: &CardKey| self.takes(pass, gap, *card);
        let mut cards = Vec::from_iter(rules.kept_stand_in(&gap.name).filter(fits));
        // The best stand-in for a basic land is one of the deck's own basic lands, so it needs no ranking.
        if let Some(ranking) =
            gap.ranking.as_ref().filter(|_| !is_basic_land(&gap.name) || self.colors.len() == 0)
        {
            let own = &ranking.profile.traits;
            let for_tribe = |other: &Traits| {
                if own.is_of(&self.tribe) && other.is_of(&self.tribe) { TRIBE } else { 0.0 }
            };
            let fitting = |order: OfferOrder| {
                ranking
                    .cards(rules, order, |other| {
                        for_tribe(other) + own.in_deck_of(self.colors, other)
                    })
                    .filter(|(_, traits)| self.leaders.has(gap.row.id) || traits.suits(self.colors))
                    .map(|(card, _)| *card)
                    .filter(|card| !cards.contains(card) && fits(card))
            };
            let nearest: Vec<CardKey> =
                fitting(OfferOrder::ByLikeness).take(MOST_ALTERNATIVES).collect();
            // The first offer is the one that gets accepted, so there a better grade outweighs being much played.
            let is_poor = |card: &&CardKey| {
                ranking.comparison(**card, rules).is_some_and(|own| own.grade == Grade::Poor)
            };
            let better =
                nearest.first().filter(is_poor).and_then(|_| fitting(OfferOrder::ByGrade).next());
            let others = nearest.into_iter().filter(|card| Some(*card) != better);
            cards.extend(better.into_iter().chain(others).take(MOST_ALTERNATIVES));
        }
        let colors = Color::ALL.into_iter().filter(|&color| {
            self.colors.has(color) || (self.colors.len() == 0 && self.leaders.is_empty())
        });
        // A game that lacks the deck's snow-covered land has the plain one.
        let names = colors.flat_map(|color| [color.basic_land(), self.basic_lands.of(color)]);
        let basics = names.filter_map(|name| catalog.find(name)).filter(fits);
        cards.extend(
            basics.max_by_key(|card| self.copies.get(card)).filter(|card| !cards.contains(card)),
        );
        cards
    }
}
