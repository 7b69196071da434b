//! Writes deflate's blocks, a pixel at a step and with a code for each block.

use super::huffman::{self, Bits};
use crate::render::canvas::Pixel;

const END_OF_BLOCK: usize = 256;
const SYMBOLS: usize = 286;
const DISTANCES: usize = 30;
/// In pixels. A match may be 258 bytes long.
pub const LONGEST_MATCH: usize = 64;
/// In bytes.
pub const FARTHEST_MATCH: usize = 32_768;

/// A part of a block.
#[derive(Clone, Copy)]
pub enum Piece<'a> {
    Byte(u8),
    Pixels(&'a [Pixel]),
    /// A copy of earlier pixels, from so many bytes back.
    Match {
        pixels: usize,
        distance: usize,
    },
}

/// The symbol for a length or a distance, and its further bits. `kept` of a number's bits after its first pick the symbol.
fn symbol_of(beyond_least: usize, kept: u32) -> (usize, Bits) {
    let more: u32 = (beyond_least | 1 << kept).ilog2() - kept;
    (
        ((more as usize) << kept) + (beyond_least >> more),
        Bits(beyond_least as u64 & ((1 << more) - 1), more),
    )
}

fn match_symbols(pixels: usize, distance: usize) -> [(usize, Bits); 2] {
    let (length, more): (usize, Bits) = symbol_of(4 * pixels - 3, 2);
    [
        (END_OF_BLOCK + 1 + length, more),
        symbol_of(distance - 1, 1),
    ]
}

pub struct Code {
    symbols: [Bits; SYMBOLS],
    distances: [Bits; DISTANCES],
    /// For blue and then an alpha of 0. Alpha changes only at a card's corners.
    with_same_alpha: [Bits; 256],
    /// For a match of so many pixels.
    lengths: [Bits; LONGEST_MATCH + 1],
}

impl Code {
    /// One that suits these pieces, and can write any other.
    pub fn suiting<'a>(pieces: impl Iterator<Item = &'a Piece<'a>>) -> Self {
        let (mut symbols, mut distances): ([u32; SYMBOLS], [u32; DISTANCES]) =
            ([0; SYMBOLS], [0; DISTANCES]);
        // Each channel is counted apart, so that one count seldom waits for the last.
        let mut channels: [[u32; 256]; 4] = [[0; 256]; 4];
        for piece in pieces {
            match *piece {
                Piece::Byte(byte) => symbols[usize::from(byte)] += 1,
                Piece::Pixels(pixels) => {
                    for pixel in pixels {
                        for (counts, &byte) in channels.iter_mut().zip(pixel) {
                            counts[usize::from(byte)] += 1;
                        }
                    }
                }
                Piece::Match { pixels, distance } => {
                    let [(length, _), (distance, _)]: [(usize, Bits); 2] =
                        match_symbols(pixels, distance);
                    symbols[length] += 1;
                    distances[distance] += 1;
                }
            }
        }
        for counts in &channels {
            for (sum, count) in symbols.iter_mut().zip(counts) {
                *sum += count;
            }
        }
        let symbols: [Bits; SYMBOLS] = huffman::codes(symbols);
        Self {
            symbols,
            distances: huffman::codes(distances),
            with_same_alpha: std::array::from_fn(|blue| symbols[blue].then(symbols[0])),
            lengths: std::array::from_fn(|pixels| {
                let [(length, more), _]: [(usize, Bits); 2] = match_symbols(pixels.max(1), 1);
                symbols[length].then(more)
            }),
        }
    }

    #[inline]
    pub fn of_pixel(&self, pixel: Pixel) -> Bits {
        let [red, green, blue, alpha]: [usize; 4] = pixel.map(usize::from);
        let rest: Bits = if alpha == 0 {
            self.with_same_alpha[blue]
        } else {
            self.symbols[blue].then(self.symbols[alpha])
        };
        self.symbols[red].then(self.symbols[green].then(rest))
    }

    pub fn bits_of_pixel(&self, pixel: Pixel) -> u32 {
        pixel
            .iter()
            .map(|&byte| self.symbols[usize::from(byte)].1)
            .sum()
    }

    /// How many bits a match of so many pixels takes, beside those of its distance.
    pub fn bits_of_length(&self, pixels: usize) -> u32 {
        self.lengths[pixels].1
    }

    pub fn bits_of_distance(&self, distance: usize) -> u32 {
        self.of_distance(distance).1
    }

    fn of_distance(&self, distance: usize) -> Bits {
        let (symbol, more): (usize, Bits) = symbol_of(distance - 1, 1);
        self.distances[symbol].then(more)
    }

    fn of_match(&self, pixels: usize, distance: usize) -> Bits {
        self.lengths[pixels].then(self.of_distance(distance))
    }
}

/// Writes into room that was set aside, eight bytes at a time.
struct Writer<'a> {
    out: &'a mut [u8],
    length: usize,
    waiting: Bits,
}

impl Writer<'_> {
    #[inline]
    fn put(&mut self, bits: Bits) {
        let Bits(all, count): Bits = self.waiting.then(bits);
        self.out[self.length..self.length + 8].copy_from_slice(&all.to_le_bytes());
        self.length += count as usize / 8;
        self.waiting = Bits(all >> (count & 56), count & 7);
    }

    /// It works on a copy of itself, which the compiler can keep in registers.
    fn put_pixels(&mut self, pixels: &[Pixel], code: &Code) {
        let mut own: Writer<'_> = Writer {
            out: &mut *self.out,
            ..*self
        };
        for &pixel in pixels {
            own.put(code.of_pixel(pixel));
        }
        (self.length, self.waiting) = (own.length, own.waiting);
    }

    /// The length of each code is written in four bits.
    fn put_header(&mut self, code: &Code) {
        for bits in [
            Bits(0b100, 3),
            Bits(SYMBOLS as u64 - 257, 5),
            Bits(DISTANCES as u64 - 1, 5),
            Bits(15, 4),
            Bits(0, 9),
        ] {
            self.put(bits);
        }
        for _ in 0..16 {
            self.put(Bits(4, 3));
        }
        for &Bits(_, length) in code.symbols.iter().chain(&code.distances) {
            self.put(Bits(u64::from(length).reverse_bits() >> 60, 4));
        }
    }
}

pub struct Stream {
    bytes: Vec<u8>,
    waiting: Bits,
    room: Vec<u8>,
}

impl Stream {
    /// It follows some bytes.
    pub fn after(bytes: Vec<u8>) -> Self {
        Self {
            bytes,
            waiting: Bits::default(),
            room: Vec::new(),
        }
    }

    fn write(&mut self, most: usize, write: impl FnOnce(&mut Writer<'_>)) {
        self.room.resize(most.max(self.room.len()), 0);
        let mut writer: Writer<'_> = Writer {
            out: &mut self.room,
            length: 0,
            waiting: self.waiting,
        };
        write(&mut writer);
        self.waiting = writer.waiting;
        self.bytes.extend_from_slice(&writer.out[..writer.length]);
    }

    /// `pixels` is how many the pieces stand for.
    pub fn put_block(&mut self, pieces: &[Piece<'_>], pixels: usize, code: &Code) {
        self.write(9 * pixels + SYMBOLS, |writer| {
            writer.put_header(code);
            for piece in pieces {
                match *piece {
                    Piece::Byte(byte) => writer.put(code.symbols[usize::from(byte)]),
                    Piece::Pixels(pixels) => writer.put_pixels(pixels, code),
                    Piece::Match { pixels, distance } => {
                        writer.put(code.of_match(pixels, distance))
                    }
                }
            }
            writer.put(code.symbols[END_OF_BLOCK]);
        });
    }

    /// Ends it with an empty last block.
    pub fn finish(mut self) -> Vec<u8> {
        self.write(16, |writer| writer.put(Bits(0b011, 10 + 7)));
        self.bytes
    }
}
