//! This module works out each spell's chance to find its colours on the turn of its mana value, if enough lands are there.
//!
//! The player starts and takes no mulligan. Each source pays for one symbol, so a land of two colours is not counted twice.

use std::collections::BTreeMap;

use rustc_hash::FxHashMap;
use serde::Serialize;

use super::contents::{Contents, CountedLine, copies};
use super::mana_base::{asked_by, sources_of, usual_turn};
use super::odds::seen_by;
use super::sources::Sources;
use crate::card::production::ManaKinds;

/// No spell is taken to be cast later than this.
const LAST_TURN: usize = 12;
/// A source's weight is counted in so many steps.
const STEPS: f64 = 20.0;

#[derive(Serialize)]
pub struct Chance {
    pub name: String,
    pub chance: f64,
}

/// A cost has a number of symbols of each kind. The ways to pay a part of it are numbered, and each has a bit in a `Paid`.
#[derive(Clone, PartialEq, Eq, Hash)]
struct Symbols(Vec<(ManaKinds, usize)>);
type Paid = u128;

/// These cards are alike as sources: all lands or all not, and each with the same weight for each kind of the cost.
type Group = (bool, Vec<u8>);

/// A draw so far has this many cards and this many lands, and can pay these parts of the cost.
type Draw = (usize, usize, Paid);

impl Symbols {
    fn of(line: &CountedLine<'_>) -> Self {
        let mut symbols: Vec<(ManaKinds, usize)> = Vec::new();
        for kinds in asked_by(line.card.front()) {
            match symbols.iter_mut().find(|(own, _)| *own == kinds) {
                Some((_, count)) => *count += 1,
                None => symbols.push((kinds, 1)),
            }
        }
        Self(symbols)
    }

    fn ways(&self) -> usize {
        self.0.iter().fold(1, |ways, (_, count)| ways.saturating_mul(count + 1))
    }

    /// Returns what can be paid with one more source, which makes the kinds that `makes` accepts.
    fn with_source(&self, paid: Paid, makes: impl Fn(usize) -> bool) -> Paid {
        let mut more = paid;
        let mut step = 1;
        for (kind, (_, count)) in self.0.iter().enumerate() {
            let lacks_one = |way: &usize| {
                makes(kind) && paid >> way & 1 == 1 && way / step % (count + 1) < *count
            };
            more |= (0..self.ways())
                .filter(lacks_one)
                .fold(0, |bits: Paid, way| bits | 1 << (way + step));
            step *= count + 1;
        }
        more
    }

    /// Adds one card of a group to each draw. A card that counts as half a source is a whole one in half the games.
    fn draw_one(
        &self,
        draws: &FxHashMap<Draw, f64>,
        (is_land, weights): &Group,
        turn: usize,
        seen: usize,
    ) -> FxHashMap<Draw, f64> {
        let mut levels: Vec<u8> = weights.iter().copied().chain([0, STEPS as u8]).collect();
        levels.sort_unstable();
        levels.dedup();
        let mut next = FxHashMap::default();
        for (&(cards, lands, paid), ways) in draws.iter().filter(|((cards, ..), _)| *cards < seen) {
            for band in levels.windows(2) {
                let draw = (
                    cards + 1,
                    (lands + usize::from(*is_land)).min(turn),
                    self.with_source(paid, |kind| weights[kind] >= band[1]),
                );
                *next.entry(draw).or_default() += ways * f64::from(band[1] - band[0]) / STEPS;
            }
        }
        next
    }

    /// Returns None if the deck cannot have enough lands by that turn.
    fn chance(&self, groups: &BTreeMap<Group, usize>, turn: usize, seen: usize) -> Option<f64> {
        let mut draws = FxHashMap::from_iter([((0, 0, 1), 1.0)]);
        // The lands come first, so that the draws with too few can be dropped before the other cards.
        for (group, &size) in groups.iter().rev() {
            draws.retain(|&(_, lands, _), _| group.0 || lands == turn);
            let mut with_more = draws.clone();
            let mut choices = 1.0;
            for taken in 1..=size.min(seen) {
                with_more = self.draw_one(&with_more, group, turn, seen);
                choices *= (size + 1 - taken) as f64 / taken as f64;
                with_more
                    .iter()
                    .for_each(|(draw, ways)| *draws.entry(*draw).or_default() += ways * choices);
            }
        }
        draws.retain(|&(cards, lands, _), _| cards == seen && lands == turn);
        let paying: f64 = draws
            .iter()
            .filter(|((.., paid), _)| paid >> (self.ways() - 1) == 1)
            .map(|(_, ways)| ways)
            .sum();
        (!draws.is_empty()).then(|| paying / draws.values().sum::<f64>())
    }
}

/// Returns the chance of each spell that has a cost, the worst first.
pub fn of(deck: &Contents<'_>) -> Vec<Chance> {
    let mut weights = FxHashMap::<ManaKinds, Vec<u8>>::default();
    let mut known = FxHashMap::default();
    let mut chance_of = |line: &CountedLine<'_>| {
        let symbols =
            Some(Symbols::of(line)).filter(|symbols| symbols.ways() <= Paid::BITS as usize)?;
        let turn = usual_turn(line.card.front()).min(LAST_TURN);
        *known.entry((symbols, turn)).or_insert_with_key(|(symbols, _)| {
            for &(kinds, _) in &symbols.0 {
                let weigh = |sources: Sources<'_>| {
                    deck.main()
                        .map(|line| (sources.weight_in_play(line) * STEPS).round() as u8)
                        .collect()
                };
                weights.entry(kinds).or_insert_with(|| weigh(sources_of(deck, kinds)));
            }
            let mut groups = BTreeMap::<Group, usize>::new();
            for (at, source) in deck.main().enumerate() {
                // A spell that makes mana must have been cast on an earlier turn.
                let is_in_time = source.is_land()
                    || (source.card.mana_value() as usize) < turn
                    || super::sources::has_a_land_on_its_back(source);
                let own = symbols
                    .0
                    .iter()
                    .map(|(kinds, _)| if is_in_time { weights[kinds][at] } else { 0 });
                *groups.entry((source.is_land(), own.collect())).or_default() += source.copies;
            }
            symbols.chance(
                &groups,
                turn,
                seen_by(turn, deck.has_leaders()).min(copies(deck.main())),
            )
        })
    };
    let spells =
        deck.played().filter(|line| line.is_a_spell() && line.card.front().cost.value() > 0);
    let rounded = |chance: f64| (chance * 1000.0).round() / 1000.0;
    let mut all: Vec<Chance> = spells
        .filter_map(|line| {
            Some(Chance { name: line.card.name.clone(), chance: rounded(chance_of(line)?) })
        })
        .collect();
    all.sort_by(|one, other| {
        one.chance.total_cmp(&other.chance).then_with(|| one.name.cmp(&other.name))
    });
    all.dedup_by(|one, other| one.name == other.name);
    all
}
