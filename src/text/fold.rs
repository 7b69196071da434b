//! This module folds names, so that different spellings of one card's name become equal.

use std::borrow::Cow;

use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

/// Returns a name without case, accents, ligatures, spaces or punctuation. `Rack, The` counts as `The Rack`.
pub fn fold(name: &str) -> String {
    let name = uninvert(name.trim());
    let plain = unaccented(&name);
    let mut key = String::with_capacity(plain.len());
    for c in plain.chars() {
        if c.is_ascii_alphanumeric() {
            key.push(c.to_ascii_lowercase());
        } else if !c.is_ascii() && c.is_alphanumeric() {
            key.extend(c.to_lowercase());
        }
    }
    // A name of nothing but underscores is a real card.
    if key.is_empty() { name.into_owned() } else { key }
}

/// Counts the slips that turn one text into the other. A slip drops, adds or changes a letter, or swaps two.
pub fn slips_between(first: &str, second: &str) -> usize {
    use rapidfuzz::distance::osa::distance;
    if first.is_ascii() && second.is_ascii() {
        distance(first.bytes(), second.bytes())
    } else {
        distance(first.chars(), second.chars())
    }
}

/// Returns the folded words of a name. An apostrophe does not split a word.
pub fn words(name: &str) -> Vec<String> {
    unaccented(name)
        .replace('\'', "")
        .split(|c: char| !c.is_alphanumeric())
        .filter(|word| !word.is_empty())
        .map(str::to_lowercase)
        .collect()
}

/// Turns `Rack, The` into `The Rack`.
pub fn uninvert(name: &str) -> Cow<'_, str> {
    match name.split_at_checked(name.len().saturating_sub(5)) {
        Some((noun, article)) if article.eq_ignore_ascii_case(", the") => {
            format!("The {noun}").into()
        }
        _ => name.into(),
    }
}

/// Drops accents, splits ligatures, and makes typographic marks plain.
pub fn unaccented(text: &str) -> Cow<'_, str> {
    if text.is_ascii() {
        return text.into();
    }
    let mut plain = String::with_capacity(text.len());
    for c in
        text.chars().filter(|c| !matches!(c, '®' | '™')).nfkd().filter(|&c| !is_combining_mark(c))
    {
        plain.push_str(match c {
            'Æ' => "AE",
            'æ' => "ae",
            'Œ' => "OE",
            'œ' => "oe",
            'ß' => "ss",
            'Ø' => "O",
            'ø' => "o",
            'Ð' | 'Đ' => "D",
            'ð' | 'đ' => "d",
            'Þ' => "Th",
            'þ' => "th",
            'Ł' => "L",
            'ł' => "l",
            '‘' | '’' => "'",
            '“' | '”' => "\"",
            '–' | '—' | '−' => "-",
            _ => {
                plain.push(c);
                continue;
            }
        });
    }
    plain.into()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn spellings_of_one_name_fold_alike() {
        assert_eq!(fold("Æther Vial"), fold("aether  vial*"));
        assert_eq!(fold("Lim-Dûl’s Vault"), "limdulsvault");
        assert_eq!(fold("Rack, The"), fold("The Rack"));
    }

    #[test]
    fn names_without_letters_stay_apart() {
        assert_ne!(fold("_____"), fold("______"));
    }
}
