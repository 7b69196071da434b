//! This module knows the game's keyword abilities, which it reads from `lists/words/keywords.toml`.

use std::sync::LazyLock;

use regex::Regex;
use serde::Deserialize;

#[derive(Deserialize)]
struct Keywords {
    alone: Vec<String>,
    number: Vec<String>,
    cost: Vec<String>,
    number_and_cost: Vec<String>,
    words: Vec<String>,
    dash: Vec<String>,
}

static KEYWORDS: LazyLock<Keywords> = LazyLock::new(|| {
    toml::from_str(include_str!("../../lists/words/keywords.toml"))
        .expect("the shipped keywords read")
});

fn any(names: &[String]) -> String {
    let names: Vec<String> = names
        .iter()
        .map(|name| regex::escape(name).replace(r"\*", "(?:[a-z-]+ )?[a-z]+"))
        .collect();
    format!("(?i-u:{})", names.join("|"))
}

static LINE: LazyLock<Regex> = LazyLock::new(|| {
    let keywords = &KEYWORDS;
    let number = "[0-9X]+";
    let cost = r"(?:[0-9WUBRGXC/()%]|o[A-Zc0-9]|\{[^{}]{1,7}\})+";
    let plain = format!(
        "(?:{}|{} {number}|{} {cost}|{} {number} ?(?:--?|—) ?{cost})",
        any(&keywords.alone),
        any(&keywords.number),
        any(&keywords.cost),
        any(&keywords.number_and_cost)
    );
    Regex::new(&format!("^(?:{plain}[,;] )*(?:{plain}|{} [^.:]+)$", any(&keywords.words)))
        .expect("the shipped keywords make a pattern")
});

/// Says whether a line holds only keyword abilities, as `Flying, ward {2}` and `Partner with Oren` do.
pub fn is_whole_ability(line: &str) -> bool {
    line.len() < 120 && line.starts_with(char::is_uppercase) && LINE.is_match(line)
}

/// Returns the keywords' names in lower case, except for the endings `*home`, `*walk` and `*cycling`.
pub fn names() -> impl Iterator<Item = &'static str> {
    let Keywords { alone, number, cost, number_and_cost, words, dash } = &*KEYWORDS;
    let all = [alone, number, cost, number_and_cost, words, dash].into_iter().flatten();
    all.filter(|name| !matches!(name.as_str(), "*home" | "*walk" | "*cycling"))
        .map(|name| name.trim_start_matches('*'))
}

/// Says whether some words are the name of a keyword ability, in any letter case.
pub fn is_an_ability(words: &str) -> bool {
    names().any(|name| name.eq_ignore_ascii_case(words))
}

/// Says whether some words before a dash are a keyword. A keyword is upright, whereas an ability word is italic.
pub fn takes_a_dash(words: &str) -> bool {
    let lower = words.to_lowercase();
    let name = lower.trim_end_matches(|c: char| c.is_ascii_digit() || c == ' ');
    [&KEYWORDS.dash, &KEYWORDS.cost, &KEYWORDS.number_and_cost]
        .into_iter()
        .flatten()
        .any(|own| own == name)
}

/// Builds a pattern that finds a cost in shorthand after any of the patterns `before`. Its only group is the cost.
pub fn shorthand_after(before: &[String]) -> Option<Regex> {
    let cost = r"(?:[0-9WUBRGCXS]|[2WUBRGC]/[WUBRGP]|\([2WUBRGC]/?[WUBRGP]\))+";
    Regex::new(&format!(
        r#"(?-u:\b)(?i:{})({cost})(?:$|[.,;:"”]| ?[-—]| \(| (?:and|or|until|for|to)(?-u:\b))"#,
        before.join("|")
    ))
    .ok()
}

/// Returns the pattern of [`shorthand_after`] for the game's keywords that take a cost.
pub fn shorthand_after_costed() -> &'static Regex {
    static FINDER: LazyLock<Regex> = LazyLock::new(|| {
        let before = [
            format!("{} ", any(&KEYWORDS.cost)),
            format!("{} [0-9X]+ ?(?:--?|—) ?", any(&KEYWORDS.number_and_cost)),
        ];
        shorthand_after(&before).expect("the shipped keywords make a pattern")
    });
    &FINDER
}

pub fn without_reminders(text: &str) -> std::borrow::Cow<'_, str> {
    crate::text::pattern!(r" ?\([^()]*\)").replace_all(text, "")
}

/// Returns a card's rules as [`is_in`] searches them: in lower case, and without reminders or the card's own name.
pub fn searchable(card: &super::Card) -> String {
    let of_face = |face: &super::Face| face.bare_rules().to_lowercase() + "\n";
    card.faces.iter().map(of_face).collect()
}

/// Says whether a keyword, given in lower case, stands as whole words in a text from [`searchable`].
pub fn is_in(keyword: &str, text: &str) -> bool {
    text.match_indices(keyword).any(|(at, _)| {
        let after = &text[at + keyword.len()..];
        !text[..at].ends_with(char::is_alphabetic)
            && !after.strip_prefix('s').unwrap_or(after).starts_with(char::is_alphabetic)
    })
}

/// Says whether a card has a keyword, given its text from [`searchable`]. One of the game's abilities counts only if
/// the card itself has it, and not if it is only named or given to others. Any other word, such as an action or a set's
/// own keyword, counts wherever it stands.
pub fn is_had(keyword: &str, text: &str) -> bool {
    let keyword = if keyword == "landwalk" { "walk" } else { keyword };
    let is_an_ability = keyword.ends_with("walk")
        || keyword.ends_with("cycling")
        || names().any(|name| name == keyword || name.split(' ').next() == Some(keyword));
    if is_an_ability { has_ability(keyword, text) } else { is_in(keyword, text) }
}

/// Says whether a card itself has one of the game's abilities, given its text from [`searchable`].
pub fn has_ability(keyword: &str, text: &str) -> bool {
    let opens = |line: &str| {
        let Some((kind, rest)) = line.split_once(keyword) else {
            return false;
        };
        // A walk or a cycling may follow the kind of land that it is for.
        let may_follow = matches!(keyword, "walk" | "cycling") && kind.split(' ').count() <= 2;
        let ends_a_sentence = rest.contains(['.', ':'])
            && !rest.trim_start().starts_with(['—', '-', '{'])
            && !rest.starts_with(" x, where")
            && !rest.starts_with(" x. ");
        (kind.is_empty() || may_follow)
            && !rest.starts_with(char::is_alphabetic)
            && !ends_a_sentence
    };
    text.lines().filter(|line| line.contains(keyword)).any(|line| {
        opens(line)
            || (!line.contains(['.', ':', '"'])
                && line.split([',', ';']).any(|item| opens(item.trim())))
    })
}

pub fn is_a_reminder(paragraph: &str) -> bool {
    paragraph.starts_with('(') && paragraph.ends_with(')')
}
