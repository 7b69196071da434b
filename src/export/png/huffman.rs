//! Short codes for common symbols.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

/// The four codes of a pixel then fit in 64 bits, after up to seven that are waiting.
const LONGEST_CODE: usize = 14;

/// Some bits, the first in the lowest place, and how many they are.
#[derive(Clone, Copy, Default)]
pub struct Bits(pub u64, pub u32);

impl Bits {
    #[inline]
    pub fn then(self, next: Self) -> Self {
        Self(self.0 | next.0 << self.1, self.1 + next.1)
    }
}

/// Huffman's lengths. Where one is too long, the counts are flattened and it is done again.
fn lengths<const SYMBOLS: usize>(mut counts: [u32; SYMBOLS]) -> [usize; SYMBOLS] {
    loop {
        let mut heap: BinaryHeap<Reverse<(u32, usize)>> = (0..SYMBOLS)
            .map(|symbol| Reverse((counts[symbol], symbol)))
            .collect();
        let mut parents: Vec<usize> = vec![0; SYMBOLS];
        while let (Some(Reverse(first)), Some(Reverse(second))) = (heap.pop(), heap.pop()) {
            (parents[first.1], parents[second.1]) = (parents.len(), parents.len());
            heap.push(Reverse((first.0 + second.0, parents.len())));
            parents.push(0);
        }
        let mut depths: Vec<usize> = vec![0; parents.len()];
        for node in (0..parents.len() - 1).rev() {
            depths[node] = depths[parents[node]] + 1;
        }
        if depths.iter().all(|&depth| depth <= LONGEST_CODE) {
            return std::array::from_fn(|symbol| depths[symbol]);
        }
        counts = counts.map(|count| count / 2 + 1);
    }
}

/// The codes that deflate gives to symbols that are so common. Each gets one, even if it was not counted.
pub fn codes<const SYMBOLS: usize>(counts: [u32; SYMBOLS]) -> [Bits; SYMBOLS] {
    // No symbol is then so rare that its code is likely to be too long.
    let least: u32 = 1 + (counts.iter().sum::<u32>() >> LONGEST_CODE);
    let lengths: [usize; SYMBOLS] = lengths(counts.map(|count| count + least));
    let (mut codes, mut next): ([Bits; SYMBOLS], u64) = ([Bits::default(); SYMBOLS], 0);
    for length in 1..=LONGEST_CODE {
        for symbol in (0..SYMBOLS).filter(|&symbol| lengths[symbol] == length) {
            codes[symbol] = Bits(next.reverse_bits() >> (64 - length), length as u32);
            next += 1;
        }
        next <<= 1;
    }
    codes
}
