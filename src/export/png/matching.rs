//! Finds the pixels that repeat earlier ones: quickly, or well.

use std::hint::select_unpredictable;

use super::deflate::{Code, FARTHEST_MATCH, LONGEST_MATCH, Piece};
use crate::render::canvas::Pixel;

const BLANK: [Pixel; 4] = [[0; 4]; 4];
const HASHES: usize = 1 << 15;
/// How many earlier places with the same two pixels are tried.
const TRIES: usize = 6;
/// No other match is sought inside one so long.
const LONG_ENOUGH: usize = 10;
/// Matches make every other code longer, so each counts for a little more than its bits.
const MATCH_PENALTY: u32 = 2;
/// More pixels than a match can reach back.
const REMEMBERED: usize = FARTHEST_MATCH / 4;

/// Takes only runs of blank pixels, and those four at a time.
pub fn blank_runs<'a>(row: &'a [Pixel], pieces: &mut Vec<Piece<'a>>) {
    let (mut fours, last): (&[[Pixel; 4]], &[Pixel]) = row.as_chunks();
    while !fours.is_empty() {
        let busy: usize = fours.iter().take_while(|four| **four != BLANK).count();
        let blank: usize = fours[busy..]
            .iter()
            .take(LONGEST_MATCH / 4)
            .take_while(|four| **four == BLANK)
            .count();
        pieces.push(Piece::Pixels(
            &fours.as_flattened()[..4 * busy + blank.min(1)],
        ));
        if blank > 0 {
            pieces.push(Piece::Match {
                pixels: 4 * blank - 1,
                distance: 4,
            });
        }
        fours = &fours[busy + blank..];
    }
    pieces.push(Piece::Pixels(last));
}

/// The cheapest way found to write a row up to some pixel, by its last step. A distance of 0 is one plain pixel.
#[derive(Clone, Copy)]
struct Step {
    bits: u32,
    pixels: u16,
    distance: u16,
}

impl Step {
    const UNREACHED: Self = Self {
        bits: u32::MAX,
        pixels: 1,
        distance: 0,
    };

    #[inline]
    fn keep_cheaper(&mut self, other: Self) {
        *self = select_unpredictable(other.bits < self.bits, other, *self);
    }
}

/// Where a pixel is.
#[derive(Clone, Copy, Default)]
struct Place {
    index: u32,
    row: u32,
}

impl Place {
    /// In bytes. A byte stands before each row.
    fn distance_from(self, earlier: Self) -> usize {
        4 * (self.index - earlier.index) as usize + (self.row - earlier.row) as usize
    }
}

/// Finds the way to write each row that takes the fewest bits.
pub struct Searcher<'a> {
    pixels: &'a [Pixel],
    width: usize,
    /// By a hash of one pixel, and of two: the last place that had it.
    singles: Box<[Place; HASHES]>,
    pairs: Box<[Place; HASHES]>,
    /// For a recent place, the one before it with the same pair.
    earlier: Box<[Place; REMEMBERED]>,
}

fn hash(first: Pixel, second: Pixel) -> usize {
    let both: u64 =
        u64::from(u32::from_le_bytes(first)) << 32 | u64::from(u32::from_le_bytes(second));
    (both.wrapping_mul(0x9E37_79B9_7F4A_7C15) >> (64 - HASHES.ilog2())) as usize
}

fn is_in_reach(distance: usize) -> bool {
    (1..=FARTHEST_MATCH).contains(&distance)
}

impl<'a> Searcher<'a> {
    pub fn new(pixels: &'a [Pixel], width: usize) -> Self {
        Self {
            pixels,
            width,
            singles: Box::new([Place::default(); HASHES]),
            pairs: Box::new([Place::default(); HASHES]),
            earlier: Box::new([Place::default(); REMEMBERED]),
        }
    }

    /// Notes a place. Returns the last ones that had its pixel, and its pair.
    #[inline]
    fn note(&mut self, here: Place) -> [Place; 2] {
        let at: usize = here.index as usize;
        let (own, next): (Pixel, Pixel) = (
            self.pixels[at],
            self.pixels.get(at + 1).copied().unwrap_or_default(),
        );
        let pair: Place = std::mem::replace(&mut self.pairs[hash(own, next)], here);
        self.earlier[at % REMEMBERED] = pair;
        [
            std::mem::replace(&mut self.singles[hash(own, own)], here),
            pair,
        ]
    }

    /// From a place to the end of its row. No match goes further, since a byte stands before the next.
    fn rest_of_row(&self, place: Place) -> &'a [Pixel] {
        &self.pixels[place.index as usize..(place.row as usize + 1) * self.width]
    }

    /// The cheaper way to write one pixel: plainly, or as a copy of the one at `single`.
    #[inline]
    fn one_pixel(&self, here: Place, single: Place, code: &Code) -> Step {
        let (pixel, distance): (Pixel, usize) =
            (self.pixels[here.index as usize], here.distance_from(single));
        let is_same: bool = is_in_reach(distance) & (self.pixels[single.index as usize] == pixel);
        let copied: u32 = code.bits_of_distance(distance.clamp(1, FARTHEST_MATCH))
            + code.bits_of_length(1)
            + MATCH_PENALTY;
        let mut step: Step = Step {
            bits: code.bits_of_pixel(pixel),
            pixels: 1,
            distance: 0,
        };
        step.keep_cheaper(Step {
            bits: select_unpredictable(is_same, copied, u32::MAX),
            pixels: 1,
            distance: distance as u16,
        });
        step
    }

    /// Offers the matches of two pixels or more that start `here`, and returns the length of the longest.
    /// `steps` starts there too.
    #[inline]
    fn offer_matches(&self, here: Place, pair: Place, code: &Code, steps: &mut [Step]) -> usize {
        let own: &[Pixel] = self.rest_of_row(here);
        let (mut place, mut longest): (Place, usize) = (pair, 1);
        for _ in 0..TRIES {
            let distance: usize = here.distance_from(place);
            if !is_in_reach(distance) {
                break;
            }
            let old: &[Pixel] = self.rest_of_row(place);
            if own.get(longest) == old.get(longest) {
                let length: usize = std::iter::zip(own, old)
                    .take(LONGEST_MATCH)
                    .take_while(|(own, old)| own == old)
                    .count();
                let before: u32 = steps[0].bits + code.bits_of_distance(distance) + MATCH_PENALTY;
                while longest < length {
                    longest += 1;
                    steps[longest].keep_cheaper(Step {
                        bits: before + code.bits_of_length(longest),
                        pixels: longest as u16,
                        distance: distance as u16,
                    });
                }
            }
            let before: Place = self.earlier[place.index as usize % REMEMBERED];
            if before.index >= place.index {
                break;
            }
            place = before;
        }
        longest
    }

    /// Rows are to be given in their order. `code` says roughly what each piece will cost.
    pub fn row(&mut self, row: usize, code: &Code, pieces: &mut Vec<Piece<'a>>) {
        let mut steps: Vec<Step> = vec![Step::UNREACHED; self.width + 1];
        let mut covered: usize = 0;
        steps[0].bits = 0;
        for column in 0..self.width {
            let here: Place = Place {
                index: (row * self.width + column) as u32,
                row: row as u32,
            };
            let [single, pair]: [Place; 2] = self.note(here);
            if column < covered {
                continue;
            }
            let mut step: Step = self.one_pixel(here, single, code);
            step.bits += steps[column].bits;
            steps[column + 1].keep_cheaper(step);
            let longest: usize = self.offer_matches(here, pair, code, &mut steps[column..]);
            if longest >= LONG_ENOUGH {
                covered = column + longest;
            }
        }
        follow(
            &steps,
            &self.pixels[row * self.width..][..self.width],
            pieces,
        );
    }
}

/// Adds the pieces of the cheapest way, which `steps` give from the row's end back.
fn follow<'a>(steps: &[Step], row: &'a [Pixel], pieces: &mut Vec<Piece<'a>>) {
    let (first, mut column, mut plain_until): (usize, usize, usize) =
        (pieces.len(), row.len(), row.len());
    while column > 0 {
        let (pixels, distance): (usize, usize) =
            (steps[column].pixels.into(), steps[column].distance.into());
        if distance > 0 {
            if column < plain_until {
                pieces.push(Piece::Pixels(&row[column..plain_until]));
            }
            pieces.push(Piece::Match { pixels, distance });
            plain_until = column - pixels;
        }
        column -= pixels;
    }
    pieces.push(Piece::Pixels(&row[..plain_until]));
    pieces[first..].reverse();
}
