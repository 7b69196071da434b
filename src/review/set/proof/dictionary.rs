//! This module knows the words of English and of the game, and finds those that are one slip from a given word.

use std::cmp::Ordering;
use std::sync::LazyLock;

use rustc_hash::FxHashMap;

use crate::card::keyword;
use crate::card::types::{TYPES, subtypes};

/// The words are in lower case and sorted, and each is followed by a line end.
const ENGLISH: &[u8] = include_bytes!(concat!(env!("OUT_DIR"), "/english.txt"));

/// This maps words in lower case to their ranks, with the commonest word first.
pub type Ranked = FxHashMap<String, usize>;

fn ranked<'a>(words: impl Iterator<Item = &'a str>) -> Ranked {
    let mut ranked = Ranked::default();
    for (rank, word) in (1..).zip(words) {
        ranked.entry(word.to_lowercase()).or_insert(rank);
    }
    ranked
}

pub static MAIN_TYPES: LazyLock<Ranked> = LazyLock::new(|| ranked(TYPES.into_iter()));
pub static SUBTYPES: LazyLock<Ranked> = LazyLock::new(|| ranked(subtypes()));
pub static RULES_WORDS: LazyLock<Ranked> = LazyLock::new(|| {
    let own = include_str!("../../../../lists/words/rules-words.txt")
        .lines()
        .skip(1)
        .flat_map(str::split_whitespace);
    ranked(
        own.chain(keyword::names().flat_map(|name| name.split([' ', '-'])))
            .chain(TYPES)
            .chain(subtypes()),
    )
});

/// Looks a word up by a binary search of the embedded bytes, so that nothing has to be loaded.
pub fn is_english(word: &str) -> bool {
    let mut rest = ENGLISH;
    while !rest.is_empty() {
        let start =
            rest[..rest.len() / 2].iter().rposition(|&byte| byte == b'\n').map_or(0, |at| at + 1);
        let end = start + rest[start..].iter().position(|&byte| byte == b'\n').unwrap_or(0);
        match word.as_bytes().cmp(&rest[start..end]) {
            Ordering::Equal => return true,
            Ordering::Less => rest = &rest[..start],
            Ordering::Greater => rest = &rest[end + 1..],
        }
    }
    false
}

/// Returns the wanted words that can be made from an ASCII word by dropping, adding, changing or swapping a letter.
pub fn one_slip_from(word: &str, is_wanted: impl Fn(&str) -> bool) -> Vec<String> {
    let mut found = Vec::new();
    let mut other = String::new();
    let mut offer = |parts: [&str; 4]| {
        other.clear();
        other.extend(parts);
        if other != word && is_wanted(&other) && !found.contains(&other) {
            found.push(other.clone());
        }
    };
    for at in 0..=word.len() {
        let (before, after) = word.split_at(at);
        if after.len() > 1 {
            offer([before, &after[1..2], &after[..1], &after[2..]]);
        }
        for letter in "abcdefghijklmnopqrstuvwxyz'".split_terminator("") {
            offer([before, letter, after, ""]);
            offer([before, letter, after.get(1..).unwrap_or(""), ""]);
        }
    }
    found
}
