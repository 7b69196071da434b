//! The game's keyword abilities, from `lists/words/keywords.toml`.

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
}

static LINE: LazyLock<Regex> = LazyLock::new(|| {
    let keywords: Keywords = toml::from_str(include_str!("../../lists/words/keywords.toml"))
        .expect("the shipped keywords read");
    let any = |names: &[String]| {
        let names: Vec<String> = names
            .iter()
            .map(|name| regex::escape(name).replace(r"\*", "(?:[a-z-]+ )?[a-z]+"))
            .collect();
        format!("(?i-u:{})", names.join("|"))
    };
    let (number, cost) = (
        "[0-9X]+",
        r"(?:[0-9WUBRGXC/()%]|o[A-Zc0-9]|\{[^{}]{1,7}\})+",
    );
    let plain = format!(
        "(?:{}|{} {number}|{} {cost}|{} {number} ?(?:--?|—) ?{cost})",
        any(&keywords.alone),
        any(&keywords.number),
        any(&keywords.cost),
        any(&keywords.number_and_cost)
    );
    Regex::new(&format!(
        "^(?:{plain}[,;] )*(?:{plain}|{} [^.:]+)$",
        any(&keywords.words)
    ))
    .expect("the shipped keywords make a pattern")
});

/// Whether a line is keyword abilities and nothing else, as `Flying, ward {2}` and `Partner with Oren` are.
pub fn is_whole_ability(line: &str) -> bool {
    line.len() < 120 && line.starts_with(char::is_uppercase) && LINE.is_match(line)
}
