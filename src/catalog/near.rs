//! This module finds the cards whose names are close to an unknown name.

use rustc_hash::FxHashMap;

use super::{CardKey, Catalog};
use crate::text::fold::{fold, slips_between, words};

/// Names that are more slips apart than this are not found.
const FARTHEST: usize = 2;
const LONGEST_NAME: usize = 160;

#[derive(Debug)]
pub struct Index {
    /// Both tables are indexed by a name's length. This one has the signatures, and `names` has the folded names.
    signatures: Vec<Vec<u64>>,
    names: Vec<Vec<(String, CardKey)>>,
    by_word: std::sync::OnceLock<FxHashMap<String, Vec<CardKey>>>,
}

/// Sets a bit for each letter in a name, and another for each that it has twice. One slip changes two bits at most.
fn signature(name: &str) -> u64 {
    name.bytes().fold(0, |bits, byte| {
        let once = 1 << (byte % 32);
        bits | once | ((bits & once) << 32)
    })
}

/// Says whether `own` has at most [`FARTHEST`] bits that `other` lacks. A slip takes one letter away at most.
fn lacks_few(own: u64, other: u64) -> bool {
    let mut lacking = own & !other;
    for _ in 0..FARTHEST {
        lacking &= lacking.wrapping_sub(1);
    }
    lacking == 0
}

impl Index {
    pub fn new(catalog: &Catalog) -> Self {
        let mut index = Self {
            signatures: vec![Vec::new(); LONGEST_NAME],
            names: vec![Vec::new(); LONGEST_NAME],
            by_word: Default::default(),
        };
        for (name, &key) in catalog.by_fold.iter().filter(|(name, _)| name.len() < LONGEST_NAME) {
            index.signatures[name.len()].push(signature(name));
            index.names[name.len()].push((name.clone(), key));
        }
        index
    }

    /// Finds the cards within two slips of `name`, nearest first. A slip drops, adds, changes or swaps letters.
    pub fn within_slips(&self, name: &str) -> Vec<(usize, CardKey)> {
        let name = fold(name);
        let own = signature(&name);
        let mut found = Vec::new();
        for length in
            name.len().saturating_sub(FARTHEST)..(name.len() + FARTHEST + 1).min(LONGEST_NAME)
        {
            for (at, &signature) in self.signatures[length].iter().enumerate() {
                if !lacks_few(own, signature) || !lacks_few(signature, own) {
                    continue;
                }
                let (other, key) = &self.names[length][at];
                let slips = slips_between(&name, other);
                found.extend((slips <= FARTHEST).then_some((slips, *key)));
            }
        }
        found.sort_unstable();
        found.dedup_by_key(|(_, key)| *key);
        found
    }

    fn by_word(&self, catalog: &Catalog) -> &FxHashMap<String, Vec<CardKey>> {
        self.by_word.get_or_init(|| {
            let mut by_word: FxHashMap<String, Vec<CardKey>> = FxHashMap::default();
            for (key, name) in catalog.names() {
                for word in words(name) {
                    by_word.entry(word).or_default().push(key);
                }
            }
            by_word
        })
    }

    /// Says whether each word of `name` occurs in some card's name.
    pub fn has_every_word(&self, catalog: &Catalog, name: &str) -> bool {
        words(name).iter().all(|word| self.by_word(catalog).contains_key(word))
    }

    /// Returns the cards that have the rarest word of `name`. Words that no card has are ignored.
    pub fn sharing_a_word<'a>(&'a self, catalog: &Catalog, name: &str) -> &'a [CardKey] {
        let by_word = self.by_word(catalog);
        let lists = words(name)
            .into_iter()
            .filter(|word| {
                word.len() > 2 && !["the", "and", "for", "from"].contains(&word.as_str())
            })
            .filter_map(|word| by_word.get(&word));
        lists.min_by_key(|cards| cards.len()).map_or(&[], Vec::as_slice)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_signatures_pass_all_names_within_two_slips() {
        let mut names = vec![String::new()];
        for at in 0..121 {
            names.extend(["a", "b", "c"].map(|letter| names[at].clone() + letter));
        }
        for first in &names {
            for second in &names {
                let passes = lacks_few(signature(first), signature(second));
                assert!(passes || slips_between(first, second) > FARTHEST, "{first} {second}");
            }
        }
    }
}
