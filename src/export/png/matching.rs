//! Finds the pixels that repeat earlier ones: quickly, or well.

use super::deflate::{Code, FARTHEST_MATCH, LONGEST_MATCH, Piece};
use crate::render::canvas::Pixel;

const BLANK: [Pixel; 4] = [[0; 4]; 4];
const HASH_BITS: u32 = 15;
/// How many earlier places with the same two pixels are tried.
const TRIES: usize = 8;
/// No other match is sought inside one so long.
const LONG_ENOUGH: usize = 12;
/// Matches make every other code longer, so each counts for a little more than its bits.
const MATCH_PENALTY: u32 = 1;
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
    pixels: usize,
    distance: usize,
}

/// Finds the way to write each row that takes the fewest bits.
pub struct Searcher<'a> {
    pixels: &'a [Pixel],
    width: usize,
    /// By a hash of one pixel, and of two: the last place that had it.
    singles: Vec<usize>,
    pairs: Vec<usize>,
    /// For a recent place, the one before it with the same pair.
    earlier: Vec<usize>,
}

fn hash(first: Pixel, second: Pixel) -> usize {
    let both: u64 =
        u64::from(u32::from_le_bytes(first)) << 32 | u64::from(u32::from_le_bytes(second));
    (both.wrapping_mul(0x9E37_79B9_7F4A_7C15) >> (64 - HASH_BITS)) as usize
}

impl<'a> Searcher<'a> {
    pub fn new(pixels: &'a [Pixel], width: usize) -> Self {
        Self {
            pixels,
            width,
            singles: vec![0; 1 << HASH_BITS],
            pairs: vec![0; 1 << HASH_BITS],
            earlier: vec![0; REMEMBERED],
        }
    }

    /// Notes a place. Returns the last ones that had its pixel, and its pair.
    fn note(&mut self, at: usize) -> [usize; 2] {
        let (own, next): (Pixel, Pixel) = (
            self.pixels[at],
            self.pixels.get(at + 1).copied().unwrap_or_default(),
        );
        let pair: usize = std::mem::replace(&mut self.pairs[hash(own, next)], at);
        self.earlier[at % REMEMBERED] = pair;
        [
            std::mem::replace(&mut self.singles[hash(own, own)], at),
            pair,
        ]
    }

    /// Offers each match that starts at a column, and returns the length of the longest.
    fn offer_matches(
        &mut self,
        (row, column): (usize, usize),
        code: &Code,
        steps: &mut [Step],
    ) -> usize {
        let at: usize = row * self.width + column;
        let [single, pair]: [usize; 2] = self.note(at);
        let chain = std::iter::successors(Some(pair), |&place| {
            Some(self.earlier[place % REMEMBERED]).filter(|&before| before < place)
        });
        let (own, mut longest): (&[Pixel], usize) = (&self.pixels[at..(row + 1) * self.width], 0);
        for place in [single]
            .into_iter()
            .chain(chain.take(TRIES))
            .take_while(|&place| place < at && at - place < REMEMBERED)
        {
            if own.get(longest) != self.pixels.get(place + longest) {
                continue;
            }
            // A byte stands before each row, so no match goes past a row's end.
            let distance: usize = 4 * (at - place) + row - place / self.width;
            if distance > FARTHEST_MATCH {
                break;
            }
            let (most, before): (usize, u32) = (
                LONGEST_MATCH.min(self.width - place % self.width),
                steps[column].bits + code.bits_of_distance(distance) + MATCH_PENALTY,
            );
            let length: usize = own
                .iter()
                .zip(&self.pixels[place..])
                .take(most)
                .take_while(|(own, old)| own == old)
                .count();
            for pixels in longest + 1..=length {
                let bits: u32 = before + code.bits_of_length(pixels);
                if bits < steps[column + pixels].bits {
                    steps[column + pixels] = Step {
                        bits,
                        pixels,
                        distance,
                    };
                }
            }
            longest = longest.max(length);
        }
        longest
    }

    /// Rows are to be given in their order. `code` says roughly what each piece will cost.
    pub fn row(&mut self, row: usize, code: &Code, pieces: &mut Vec<Piece<'a>>) {
        let own: &[Pixel] = &self.pixels[row * self.width..][..self.width];
        let mut steps: Vec<Step> = vec![
            Step {
                bits: u32::MAX,
                pixels: 1,
                distance: 0
            };
            own.len() + 1
        ];
        let mut covered: usize = 0;
        steps[0].bits = 0;
        for (column, &pixel) in own.iter().enumerate() {
            if column < covered {
                self.note(row * self.width + column);
                continue;
            }
            let bits: u32 = steps[column].bits + code.of_pixel(pixel).1;
            if bits <= steps[column + 1].bits {
                steps[column + 1] = Step {
                    bits,
                    pixels: 1,
                    distance: 0,
                };
            }
            let longest: usize = self.offer_matches((row, column), code, &mut steps);
            if longest >= LONG_ENOUGH {
                covered = column + longest;
            }
        }
        let (first, mut column, mut plain_until): (usize, usize, usize) =
            (pieces.len(), own.len(), own.len());
        while column > 0 {
            let Step {
                pixels, distance, ..
            }: Step = steps[column];
            if distance > 0 {
                pieces.extend([
                    Piece::Pixels(&own[column..plain_until]),
                    Piece::Match { pixels, distance },
                ]);
                plain_until = column - pixels;
            }
            column -= pixels;
        }
        pieces.push(Piece::Pixels(&own[..plain_until]));
        pieces[first..].reverse();
    }
}
