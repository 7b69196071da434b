//! This module deals sample hands, with London mulligans and draws. A seed gives the same hands in every version.

use rand_xoshiro::SplitMix64;
use rand_xoshiro::rand_core::{Rng, SeedableRng};

use super::contents::Contents;

pub const HAND: usize = 7;
/// At most this many copies of one line are shuffled in.
const MOST_COPIES: usize = 1_000;

/// A game holds each card as an index into the deck's lines.
pub struct Game {
    /// The library is in no order, since each draw is taken at random.
    library: Vec<usize>,
    bottom: Vec<usize>,
    pub hand: Vec<usize>,
    pub mulligans: usize,
    pub draws: usize,
    has_free_mulligan: bool,
    chance: SplitMix64,
}

impl Game {
    pub fn new(deck: &Contents<'_>, seed: u64) -> Self {
        let main = deck.lines.iter().enumerate().filter(|(_, line)| line.is_main());
        let mut game = Self {
            library: main
                .flat_map(|(at, line)| std::iter::repeat_n(at, line.copies.min(MOST_COPIES)))
                .collect(),
            bottom: Vec::new(),
            hand: Vec::new(),
            mulligans: 0,
            draws: 0,
            has_free_mulligan: deck.has_leaders(),
            chance: SplitMix64::seed_from_u64(seed),
        };
        game.deal(0);
        game
    }

    /// Shuffles everything back, and draws seven after so many mulligans.
    pub fn deal(&mut self, mulligans: usize) {
        self.library.append(&mut self.hand);
        self.library.append(&mut self.bottom);
        (0..HAND).for_each(|_| self.draw());
        self.mulligans = mulligans.min(HAND);
        self.draws = 0;
    }

    pub fn draw(&mut self) {
        if let Some(at) = self.chance.next_u64().checked_rem(self.library.len() as u64) {
            self.hand.push(self.library.swap_remove(at as usize));
            self.draws += 1;
        }
    }

    /// Returns how many cards must still go to the bottom.
    pub fn owed(&self) -> usize {
        self.mulligans
            .saturating_sub(usize::from(self.has_free_mulligan) + self.bottom.len())
            .min(self.hand.len())
    }

    pub fn put_on_the_bottom(&mut self, at: usize) {
        self.bottom.push(self.hand.remove(at));
    }
}
