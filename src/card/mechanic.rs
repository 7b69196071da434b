//! A keyword that a set defines, with its parameters and its reminder.

use regex::{Captures, Regex};

use crate::text::pattern;
use crate::text::wording::number_word;

/// What stands for each parameter in a definition, and what a card may have in its place.
const PARAMETERS: [(&str, &str); 3] = [
    ("N", r"[0-9]{1,4}\b|X\b"),
    ("COST", r"(?:\{[^{}]{1,7}\})+"),
    ("WORDS", r"[^,.;(]*[^,.;( ]"),
];
pub const LONGEST_DEFINITION: usize = 80;

#[derive(Clone, Debug)]
pub struct Mechanic {
    /// As in `Smolder N`.
    pub definition: String,
    pub reminder: String,
    /// The parameters, in the order of the pattern's groups.
    parameters: Vec<&'static str>,
    pattern: Regex,
}

impl PartialEq for Mechanic {
    fn eq(&self, other: &Self) -> bool {
        (&self.definition, &self.reminder) == (&other.definition, &other.reminder)
    }
}

fn name_in(definition: &str) -> &str {
    let end = pattern!(r"\b(?:N|COST|WORDS)\b")
        .find(definition)
        .map_or(definition.len(), |found| found.start());
    definition[..end].trim_end_matches([' ', '-', '—', '–'])
}

impl Mechanic {
    /// None if the definition does not start with a name, or is too long.
    pub fn new(definition: &str, reminder: &str) -> Option<Self> {
        let name = name_in(definition);
        if !name.starts_with(char::is_alphabetic) || definition.len() > LONGEST_DEFINITION {
            return None;
        }
        let ending = if name.ends_with(char::is_alphanumeric) {
            r"(?:e?s)?\b"
        } else {
            ""
        };
        let mut source = format!(r"\b(?i:{}){ending}", regex::escape(name));
        let mut parameters: Vec<&'static str> = Vec::new();
        for part in pattern!(r" *(?:--?|—|–) *|\w+|.").find_iter(&definition[name.len()..]) {
            match PARAMETERS.iter().find(|(word, _)| *word == part.as_str()) {
                Some((word, value)) => {
                    parameters.push(word);
                    source += &format!("({value})");
                }
                None if part.as_str().contains(['-', '—', '–']) => source += " *(?:--?|—|–) *",
                None => source += &regex::escape(part.as_str()),
            }
        }
        Some(Self {
            definition: definition.to_owned(),
            reminder: reminder
                .trim_start_matches('(')
                .trim_end_matches(')')
                .to_owned(),
            parameters,
            pattern: Regex::new(&source).ok()?,
        })
    }

    pub fn name(&self) -> &str {
        name_in(&self.definition)
    }

    /// A parameter that the reminder uses, and the definition lacks.
    pub fn unknown_parameter(&self) -> Option<&str> {
        pattern!(r"\b(?:N|COST|WORDS)\b")
            .find_iter(&self.reminder)
            .map(|found| found.as_str())
            .find(|word| !self.parameters.contains(word))
    }

    /// What stands before the cost, as a pattern, if the keyword takes one.
    pub fn before_cost(&self) -> Option<String> {
        let (before, _) = self.definition.split_once("COST")?;
        let escaped = regex::escape(&pattern!(r" *(?:--?|—|–) *").replace_all(before, "—"));
        Some(
            pattern!(r"\bN\b")
                .replace_all(&escaped, "[0-9X]+")
                .replace('—', " *(?:--?|—|–) *"),
        )
    }

    /// The reminder for the keyword's first use in a paragraph, with that use's parameters.
    pub fn reminder_for(&self, paragraph: &str) -> Option<String> {
        let used = self
            .pattern
            .captures_iter(paragraph)
            .find(|used| !paragraph[used.get_match().end()..].starts_with(" counter"))?;
        let value = |parameter: &str| {
            let at = self.parameters.iter().position(|own| *own == parameter)?;
            Some(used.get(at + 1)?.as_str())
        };
        let number = value("N").unwrap_or("N");
        let filled = |found: &Captures<'_>| {
            let after = &self.reminder[found.get_match().end()..];
            match (&found[0], number) {
                ("<s>", "1") => String::new(),
                ("<s>", _) => "s".to_owned(),
                ("<N>", "1") if after.trim_start().starts_with(['a', 'e', 'i', 'o', 'u']) => {
                    "an".to_owned()
                }
                ("<N>", "1") => "a".to_owned(),
                ("<N>", _) => number
                    .parse()
                    .ok()
                    .and_then(number_word)
                    .unwrap_or(number)
                    .to_owned(),
                (parameter, _) => value(parameter).unwrap_or(parameter).to_owned(),
            }
        };
        Some(
            pattern!(r"<N>|<s>|\b(?:N|COST|WORDS)\b")
                .replace_all(&self.reminder, filled)
                .into_owned(),
        )
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn reminder(definition: &str, reminder: &str, paragraph: &str) -> Option<String> {
        Mechanic::new(definition, reminder)
            .unwrap()
            .reminder_for(paragraph)
    }

    #[test]
    fn a_reminder_takes_each_kind_of_parameter() {
        assert_eq!(
            reminder(
                "Moor N - COST",
                "Pay COST: N tides.",
                "Flying, moor 3—{1}{U}"
            )
            .unwrap(),
            "Pay {1}{U}: 3 tides."
        );
        assert_eq!(
            reminder("Hunt WORDS", "It eats WORDS.", "Hunt red Elves, reach").unwrap(),
            "It eats red Elves."
        );
    }

    #[test]
    fn a_number_can_be_spelt_out_and_its_noun_agrees() {
        let of = |paragraph| reminder("Smolder N", "Put <N> ember<s> on it.", paragraph).unwrap();
        assert_eq!(
            ["Smolder 1", "It smolders 2.", "smolder X"].map(of),
            [
                "Put an ember on it.",
                "Put two embers on it.",
                "Put X embers on it."
            ]
        );
    }

    #[test]
    fn a_longer_word_or_a_counter_is_no_use_of_a_keyword() {
        assert_eq!(
            reminder(
                "Glow",
                "Shine.",
                "Afterglow. Put a glow counter on a Glowcap."
            ),
            None
        );
    }
}
