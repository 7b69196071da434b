//! This module makes small pieces of English for messages.

use super::{Diagnostic, fold};

/// Writes a count with its noun, as in `1 deck`, `3,000 decks`, `2 fixes` or `4 copies`.
pub fn counted(count: usize, noun: &str) -> String {
    let number = grouped(count);
    match noun.strip_suffix('y') {
        _ if count == 1 => format!("1 {noun}"),
        Some(stem) if !stem.ends_with(['a', 'e', 'o']) => format!("{number} {stem}ies"),
        _ if noun.ends_with(['x', 's']) => format!("{number} {noun}es"),
        _ => format!("{number} {noun}s"),
    }
}

pub const NUMBER_WORDS: [&str; 21] = [
    "zero",
    "one",
    "two",
    "three",
    "four",
    "five",
    "six",
    "seven",
    "eight",
    "nine",
    "ten",
    "eleven",
    "twelve",
    "thirteen",
    "fourteen",
    "fifteen",
    "sixteen",
    "seventeen",
    "eighteen",
    "nineteen",
    "twenty",
];

pub fn number_word(number: usize) -> Option<&'static str> {
    NUMBER_WORDS.get(number).copied()
}

pub fn grouped(number: usize) -> String {
    if number < 1000 {
        number.to_string()
    } else {
        format!("{},{:03}", grouped(number / 1000), number % 1000)
    }
}

/// Puts some text in quotes, and cuts it short enough for a message.
pub fn quoted(text: &str) -> String {
    match text.char_indices().nth(48) {
        Some((cut, _)) => format!("\"{}…\"", &text[..cut]),
        None => format!("\"{text}\""),
    }
}

/// Lists the first few names, and says how many more there are.
pub fn some_of<S: AsRef<str>>(names: &[S], shown: usize) -> String {
    let first: Vec<&str> = names.iter().take(shown).map(AsRef::as_ref).collect();
    match names.len() - first.len() {
        0 => first.join(", "),
        more => format!("{} and {more} more", first.join(", ")),
    }
}

/// Returns the error for a mistyped name of a theme, list or format. Its hint gives the nearest known name.
pub fn unknown_name<S: AsRef<str>>(what: &str, typed: &str, known: &[S]) -> Diagnostic {
    let key = fold(typed);
    // One changed letter makes an unrelated word of a short one, as "game" and "name" are.
    let is_related = |name: &&S| {
        let name = fold(name.as_ref());
        let slips = super::fold::slips_between(&key, &name);
        let starts_alike = key.chars().next() == name.chars().next();
        name.starts_with(&key)
            || key.starts_with(&name) && name.len() > 3
            || (starts_alike && slips * 3 <= key.len() + 2)
            || slips * 5 <= key.len()
    };
    let nearest = known
        .iter()
        .filter(is_related)
        .map(|name| {
            (
                rapidfuzz::distance::jaro_winkler::similarity(
                    key.chars(),
                    fold(name.as_ref()).chars(),
                ),
                name.as_ref(),
            )
        })
        .filter(|(likeness, _)| *likeness > 0.75)
        .reduce(|best, next| if next.0 > best.0 { next } else { best });
    let error = Diagnostic::error(format!("there is no {what} named {}", quoted(typed)));
    match nearest {
        Some((_, name)) => error.with_hint(format!("did you mean \"{name}\"?")),
        None if known.is_empty() => error,
        None => error.with_hint(format!("choose from {}", some_of(known, 14))),
    }
}

pub fn capitalised(text: &str) -> String {
    let mut letters = text.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_hint_points_to_no_unrelated_word() {
        let hint =
            |typed| unknown_name("keyword", typed, &["name", "status", "type"]).hint.unwrap();
        assert!(
            ["game", "stamp", "hype"].map(hint).iter().all(|hint| hint.starts_with("choose from"))
        );
        assert_eq!(hint("tpye"), "did you mean \"type\"?");
    }

    #[test]
    fn a_mistyped_name_suggests_the_nearest() {
        let error = unknown_name("theme", "modren", &["classic", "modern"]);
        assert_eq!(error.hint.unwrap(), "did you mean \"modern\"?");
    }

    #[test]
    fn counts_agree_with_their_nouns() {
        assert_eq!(
            [counted(1, "fix"), counted(2, "fix"), counted(3000, "copy")],
            ["1 fix", "2 fixes", "3,000 copies"]
        );
    }
}
