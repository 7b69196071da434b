//! Frank Karsten's model of how many sources of a colour a spell needs, worked out exactly where he simulates it.
//!
//! The player starts, and takes London mulligans by the number of lands. A spell is on time if its coloured mana is there
//! on the turn of its mana value, in the games that have enough lands by then.

use super::hand::HAND;
use super::odds::{at_least, exactly, seen_by};

/// His table ends here, and a dearer spell is taken to be cast no later.
const LAST_TURN: usize = 7;

#[derive(Clone, Copy)]
pub struct Library {
    pub cards: usize,
    pub lands: usize,
    /// The first mulligan is then free, and the first turn has a draw.
    pub is_multiplayer: bool,
}

/// What a spell asks of one colour.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Demand {
    pub symbols: usize,
    turn: usize,
}

impl Demand {
    pub fn new(symbols: usize, mana_value: usize) -> Self {
        Self { symbols: symbols.min(LAST_TURN), turn: mana_value.max(symbols).min(LAST_TURN) }
    }

    /// A dearer spell must be surer, since its deck has had time.
    fn wanted_chance(self) -> f64 {
        (89 + self.turn) as f64 / 100.0
    }
}

/// Of seven cards with so many lands, the lands that stay in a hand of `size`. None is a further mulligan.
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
    /// For each way to start: its chance, the lands among its seven cards, and those of them that are kept.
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

    /// The chance that a spell is on time, for a number of sources. None if the deck has too few cards or lands for it.
    pub fn chance(self, demand: Demand) -> Option<impl Fn(usize) -> f64> {
        let draws = seen_by(demand.turn, self.is_multiplayer) - HAND;
        let rest = self.cards.checked_sub(HAND).filter(|&rest| rest >= draws)?;
        // Each game with enough lands: its chance, its first lands, those kept, and those drawn.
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
        // Other lands go to the bottom first, so a source is lost only from a hand of nothing else.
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

    /// The fewest sources with which a spell is on time often enough.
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
