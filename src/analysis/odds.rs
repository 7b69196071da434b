//! This module works out the chance of drawing a number of certain cards.

use super::hand::HAND;

/// Returns the chance of exactly `hits` of the `wanted` cards when `drawn` cards are taken from `all`.
pub fn exactly(hits: usize, wanted: usize, drawn: usize, all: usize) -> f64 {
    let drawn = drawn.min(all);
    if hits > wanted.min(drawn) || drawn - hits > all - wanted {
        return 0.0;
    }
    // This is the chance of drawing the hits first and then the misses, times the number of possible orders.
    let of_hits = (0..hits)
        .map(|at| (wanted - at) as f64 / (all - at) as f64 * (drawn - at) as f64 / (at + 1) as f64);
    let of_misses =
        (0..drawn - hits).map(|at| (all - wanted - at) as f64 / (all - hits - at) as f64);
    of_hits.chain(of_misses).product()
}

pub fn at_least(hits: usize, wanted: usize, drawn: usize, all: usize) -> f64 {
    (hits..=drawn)
        .map(|hits| exactly(hits, wanted, drawn, all))
        .fold(0.0, |sum, chance| sum + chance)
}

/// Returns how many cards the starting player has seen by a turn. In a multiplayer game, the first turn has a draw.
pub fn seen_by(turn: usize, is_multiplayer: bool) -> usize {
    HAND + turn - usize::from(!is_multiplayer)
}

/// Returns the chances of at least one, two, three and four wanted cards, for each of the first ten turns.
pub fn by_turn(
    wanted: usize,
    all: usize,
    is_multiplayer: bool,
) -> impl Iterator<Item = (usize, [f64; 4])> {
    (1..=10).map(move |turn| {
        (turn, [1, 2, 3, 4].map(|hits| at_least(hits, wanted, seen_by(turn, is_multiplayer), all)))
    })
}

pub fn in_words(chances: [f64; 4]) -> String {
    (1..)
        .zip(chances)
        .map(|(hits, chance)| format!("{hits}+ {:>3.0}%", 100.0 * chance))
        .collect::<Vec<_>>()
        .join("   ")
}
