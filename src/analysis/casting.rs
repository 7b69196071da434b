//! This is Frank Karsten's model of how many sources of a colour a spell needs. He simulates it, but here it is exact.
//!
//! The player starts, and takes London mulligans by the number of lands. A spell is on time if its coloured mana is
//! there on the turn of its mana value, in the games that have enough lands by then.

use super::hand::HAND;
use super::odds::{at_least, exactly, seen_by};

/// Karsten's table ends at this turn, and a more expensive spell is taken to be cast no later.
const LAST_TURN: usize = 7;

#[derive(Clone, Copy)]
pub struct Library {
    pub cards: usize,
    pub lands: usize,
    /// In a multiplayer game the first mulligan is free, and the first turn has a draw.
    pub is_multiplayer: bool,
}

/// A demand is what a spell asks of one colour.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Demand {
    pub symbols: usize,
    turn: usize,
}

impl Demand {
    pub fn new(symbols: usize, mana_value: usize) -> Self {
        Self { symbols: symbols.min(LAST_TURN), turn: mana_value.max(symbols).min(LAST_TURN) }
    }

    /// A more expensive spell must be on time more often, since its deck has had more turns.
    fn wanted_chance(self) -> f64 {
        (89 + self.turn) as f64 / 100.0
    }
}

/// Returns how many of the `lands` among seven cards stay in a hand of `size`, or None for a further mulligan.
fn lands_kept(lands: usize, size: usize, is_free: bool) -> Option<usize> {
    const SPELLS_WANTED: usize = 3;
    const SMALLEST: usize = 4;
    let spells = HAND - lands;
    let to_bottom = HAND - size;
    let spells_to_bottom = match size {
        6 => usize::from(spells > SPELLS_WANTED),
        _ => (spells + to_bottom).saturating_sub(SPELLS_WANTED + 1).min(to_bottom),
    };
    let kept = lands - (to_bottom - spells_to_bottom);
    let good = match size {
        HAND if is_free => 3..=5,
        HAND => 2..=5,
        SMALLEST => 0..=SMALLEST,
        _ => 2..=4,
    };
    good.contains(&kept).then_some(kept)
}

impl Library {
    /// Lists each way to start, with its chance, the lands among its seven cards, and how many of those are kept.
    fn starts(self) -> Vec<(f64, usize, usize)> {
        let free = self.is_multiplayer.then_some((HAND, true));
        let mut starts = Vec::new();
        let mut reached = 1.0;
        for (size, is_free) in free.into_iter().chain([7, 6, 5, 4].map(|size| (size, false))) {
            let mut again = 0.0;
            for lands in 0..=HAND {
                let chance = reached * exactly(lands, self.lands, HAND, self.cards);
                match lands_kept(lands, size, is_free) {
                    Some(kept) => starts.extend((chance > 0.0).then_some((chance, lands, kept))),
                    None => again += chance,
                }
            }
            reached = again;
        }
        starts
    }

    /// Returns the chance that a spell is on time, by number of sources, or None if there are too few cards or lands.
    pub fn chance(self, demand: Demand) -> Option<impl Fn(usize) -> f64> {
        let draws = seen_by(demand.turn, self.is_multiplayer) - HAND;
        let rest = self.cards.checked_sub(HAND).filter(|&rest| rest >= draws)?;
        // Each game with enough lands has its chance, the lands seen and held, and the first lands and those kept.
        let mut games = Vec::new();
        for (chance, first, kept) in self.starts() {
            for drawn in demand.turn.saturating_sub(kept)..=draws {
                games.push((
                    chance * exactly(drawn, self.lands - first, draws, rest),
                    first + drawn,
                    kept + drawn,
                    first,
                    kept,
                ));
            }
        }
        games.retain(|game| game.0 > 0.0);
        let all: f64 = games.iter().map(|game| game.0).sum();
        // Other lands go to the bottom first, so a source is lost only when all the lands left are sources.
        let on_time = move |sources: usize| {
            let in_game =
                |&(chance, seen, held, first, kept): &(f64, usize, usize, usize, usize)| {
                    if kept >= demand.symbols || kept == first {
                        return chance * at_least(demand.symbols, sources, seen, self.lands);
                    }
                    let with = |own: usize| {
                        let later = at_least(
                            demand.symbols - own.min(kept),
                            sources - own,
                            held - kept,
                            self.lands - first,
                        );
                        exactly(own, sources, first, self.lands) * later
                    };
                    chance
                        * (first.saturating_sub(self.lands - sources)..=first.min(sources))
                            .map(with)
                            .sum::<f64>()
                };
            games.iter().map(in_game).sum::<f64>() / all
        };
        (all > 0.0).then_some(on_time)
    }

    /// Returns the fewest sources with which a spell is on time often enough.
    pub fn sources_needed(self, demand: Demand) -> Option<usize> {
        let chance = self.chance(demand)?;
        let mut range = 0..self.lands;
        while !range.is_empty() {
            let middle = range.start.midpoint(range.end);
            range = if chance(middle) >= demand.wanted_chance() {
                range.start..middle
            } else {
                middle + 1..range.end
            };
        }
        Some(range.start)
    }
}
