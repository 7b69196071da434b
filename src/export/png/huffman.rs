//! Short codes for common symbols.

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

/// How deep each leaf lies in Huffman's tree. The counts come smallest first.
fn depths(counts: &[u32]) -> Vec<usize> {
    // Joined nodes follow the leaves, and arise smallest first too. The lightest node is the next of one kind or the other.
    let (leaves, nodes): (usize, usize) = (counts.len(), 2 * counts.len() - 1);
    let (mut weights, mut parents): (Vec<u32>, Vec<usize>) = (counts.to_vec(), vec![0; nodes]);
    weights.resize(nodes, u32::MAX);
    let (mut leaf, mut joined): (usize, usize) = (0, leaves);
    for parent in leaves..nodes {
        let mut weight: u32 = 0;
        for _ in 0..2 {
            let next: &mut usize = if leaf < leaves && weights[leaf] <= weights[joined] {
                &mut leaf
            } else {
                &mut joined
            };
            parents[*next] = parent;
            weight += weights[*next];
            *next += 1;
        }
        weights[parent] = weight;
    }
    let mut depths: Vec<usize> = vec![0; nodes];
    for node in (0..nodes - 1).rev() {
        depths[node] = depths[parents[node]] + 1;
    }
    depths.truncate(leaves);
    depths
}

/// Huffman's lengths. Where one is too long, the counts are flattened and it is done again.
fn lengths<const SYMBOLS: usize>(counts: [u32; SYMBOLS]) -> [usize; SYMBOLS] {
    let mut rarest_first: [usize; SYMBOLS] = std::array::from_fn(|symbol| symbol);
    rarest_first.sort_by_key(|&symbol| counts[symbol]);
    let mut sorted: [u32; SYMBOLS] = rarest_first.map(|symbol| counts[symbol]);
    loop {
        let depths: Vec<usize> = depths(&sorted);
        if depths.iter().all(|&depth| depth <= LONGEST_CODE) {
            let mut lengths: [usize; SYMBOLS] = [0; SYMBOLS];
            for (symbol, depth) in std::iter::zip(rarest_first, depths) {
                lengths[symbol] = depth;
            }
            return lengths;
        }
        sorted = sorted.map(|count| count / 2 + 1);
    }
}

/// The codes that deflate gives to symbols that are so common. Each gets one, even if it was not counted.
pub fn codes<const SYMBOLS: usize>(counts: [u32; SYMBOLS]) -> [Bits; SYMBOLS] {
    // No symbol is then so rare that its code is likely to be too long.
    let least: u32 = 1 + (counts.iter().sum::<u32>() >> LONGEST_CODE);
    let lengths: [usize; SYMBOLS] = lengths(counts.map(|count| count + least));
    // The codes of each length are numbered on from those one bit shorter.
    let mut next: [u64; LONGEST_CODE + 2] = [0; LONGEST_CODE + 2];
    for length in lengths {
        next[length + 1] += 1;
    }
    for length in 1..=LONGEST_CODE {
        next[length] = (next[length] + next[length - 1]) << 1;
    }
    lengths.map(|length| {
        let code: u64 = next[length];
        next[length] += 1;
        Bits(code.reverse_bits() >> (64 - length), length as u32)
    })
}
