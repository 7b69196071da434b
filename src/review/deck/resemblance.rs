//! This module tells whether a written name is a card's name misspelt, shortened or reworded.

use crate::text::fold::{fold, slips_between, words};

const SMALL_WORDS: [&str; 10] = ["of", "the", "from", "a", "an", "and", "to", "in", "for", "s"];

fn telling_words(name: &str) -> Vec<String> {
    words(name).into_iter().filter(|word| !SMALL_WORDS.contains(&word.as_str())).collect()
}

/// Says whether two words are the same, except for a plural or a typing mistake.
fn same_word(first: &str, second: &str) -> bool {
    let shorter = first.len().min(second.len());
    first == second
        || first.trim_end_matches('s') == second.trim_end_matches('s')
        || (shorter >= 5 && slips_between(first, second) <= 1 + usize::from(shorter >= 8))
}

pub fn slips(written: &str, name: &str) -> usize {
    slips_between(&fold(written), &fold(name))
}

/// Says whether a word is cut to its first letter, as in `T.Island` or `V Island`.
pub fn has_an_initial(written: &str) -> bool {
    crate::text::pattern!(r"(?:^|\s)[A-Za-z][.\-]\s*[A-Za-z]{2}|^[B-Zb-z] ").is_match(written)
}

/// Says whether one name has all the initials of the other, as a reworded or shortened name does. This quick test
/// spares most of the slow ones.
pub fn shares_initials(written: &str, name: &str) -> bool {
    let initials = |text: &str| {
        let words = text.split(|c: char| c.is_ascii() && !c.is_ascii_alphanumeric());
        let telling =
            words.filter(|word| !SMALL_WORDS.iter().any(|small| word.eq_ignore_ascii_case(small)));
        telling
            .filter_map(|word| word.bytes().next().filter(u8::is_ascii_alphabetic))
            .fold(0_u32, |bits, letter| bits | 1 << (letter % 32))
    };
    let own = initials(written);
    let other = initials(name);
    own & other == own || own & other == other
}

/// Says whether two names have the same words, apart from order, small words and plurals.
pub fn same_words(written: &str, name: &str) -> bool {
    let stems = |name: &str| {
        let mut stems: Vec<String> =
            telling_words(name).iter().map(|word| word.trim_end_matches('s').to_owned()).collect();
        stems.sort();
        stems
    };
    let written = stems(written);
    written.len() > 1 && written == stems(name)
}

/// Says whether `written` is so near to `name` that it can mean nothing else, given that the id agrees.
///
/// A whole word that differs is never forgiven: the cards of a cycle differ by one word and have neighbouring ids.
pub fn resembles(written: &str, name: &str) -> bool {
    if written.len() > 200 || name.len() > 200 {
        return false;
    }
    let own = telling_words(written);
    let other = telling_words(name);
    let length = fold(name).len();
    let close = match slips(written, name) {
        0 | 1 => length >= 4,
        2 => length >= 8 && !swaps_a_short_word(&own, &other),
        _ => false,
    };
    close
        || is_reworded(&own, &other)
        || is_shortened(&words(written), &words(name))
        || name.split_once(',').is_some_and(|(short, _)| fold(short) == fold(written))
}

/// Says whether two slips fall in one short word and so make it another, as in `Rune of War` and `Rune of Law`.
fn swaps_a_short_word(own: &[String], other: &[String]) -> bool {
    own.len() == other.len()
        && own.iter().zip(other).any(|(first, second)| {
            first.len().max(second.len()) <= 5 && slips_between(first, second) >= 2
        })
}

/// Says whether `own` has every word of `other`, in any order, with at most one word more.
fn is_reworded(own: &[String], other: &[String]) -> bool {
    let covered = |words: &[String], by: &[String]| {
        words.iter().filter(|word| by.iter().any(|have| same_word(word, have))).count()
    };
    let spare = usize::from(other.len() >= 2);
    !other.is_empty()
        && covered(other, own) == other.len()
        && own.len() - covered(own, other) <= spare
}

/// Recognises a short form such as `CoP: Red` or `Circle of Prot. Red`, or a name cut off by a narrow column.
fn is_shortened(own: &[String], other: &[String]) -> bool {
    let written = own.concat();
    let whole = other.concat();
    let cut_off =
        written.len() >= 10 && written.len() * 3 >= whole.len() * 2 && whole.starts_with(&written);
    cut_off
        || (own.len() <= 12 && other.len() <= 12 && written.len() >= 3 && abbreviates(own, other))
}

/// Says whether each written word is the start of a word, that word less some letters, or the initials of several.
fn abbreviates(own: &[String], other: &[String]) -> bool {
    let (Some((word, rest)), Some(next)) = (own.split_first(), other.first()) else {
        return own.is_empty() && other.is_empty();
    };
    let mut letters = next.chars();
    let contracts = word.chars().next() == next.chars().next()
        && word.chars().all(|letter| letters.any(|have| have == letter));
    let skips_only_vowels = || {
        next.starts_with(word.as_str())
            || !word.chars().skip(1).any(|letter| "aeiou".contains(letter))
    };
    let initials = word.len() > 1
        && other.len() >= word.len()
        && word.chars().zip(other).all(|(letter, word)| word.starts_with(letter));
    ((same_word(word, next) || (contracts && skips_only_vowels()))
        && abbreviates(rest, &other[1..]))
        || (initials && abbreviates(rest, &other[word.len()..]))
        || (SMALL_WORDS.contains(&next.as_str()) && abbreviates(own, &other[1..]))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn typos_abbreviations_and_rewordings_resemble() {
        let pairs = [
            ("Savanah Lions", "Savannah Lions"),
            ("CoP: Red", "Circle of Protection: Red"),
            ("Circle of Prot. Red", "Circle of Protection: Red"),
            ("Knights of the Rainbow Vale", "Rainbow Knights"),
            ("Two-Headed Giant of For", "Two-Headed Giant of Foriys"),
            ("Kokusho", "Kokusho, the Evening Star"),
        ];
        for (written, name) in pairs.iter() {
            assert!(resembles(written, name), "{written}");
        }
    }

    #[test]
    fn cards_of_one_cycle_do_not_resemble() {
        let pairs = [
            ("Circle of Protection: Shadow", "Circle of Protection: Red"),
            ("Circle of Protection: Blue", "Circle of Protection: Black"),
            ("Mox Opal", "Mox Pearl"),
            ("Goblin King", "Goblin Lackey"),
            ("Snow-Covered Forest", "Forest"),
            ("Brainstorm", "Frogmite"),
        ];
        for (written, name) in pairs.iter() {
            assert!(!resembles(written, name), "{written}");
        }
    }
}
