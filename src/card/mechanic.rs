//! A mechanic is a keyword that a set defines, with its parameters and its reminder.

use std::ops::Range;

use serde::{Deserialize, Serialize};

use regex::{Captures, Regex};

use super::Face;
use super::ability::Badge;
use crate::text::pattern;
use crate::text::wording::number_word;

/// Each pair holds a parameter's word in a definition and the pattern of what a card may have in its place.
const PARAMETERS: [(&str, &str); 3] =
    [("N", r"[0-9]{1,4}\b|X\b"), ("COST", r"(?:\{[^{}]{1,7}\})+"), ("WORDS", r"[^,.;(]*[^,.;( ]")];
pub const LONGEST_DEFINITION: usize = 80;

/// The usage says where a keyword gets its reminder.
#[derive(
    Clone,
    Copy,
    Debug,
    Default,
    PartialEq,
    Eq,
    Hash,
    Serialize,
    Deserialize,
    strum::IntoStaticStr,
    strum::EnumString,
)]
#[strum(serialize_all = "lowercase", ascii_case_insensitive)]
pub enum Usage {
    /// The keyword is explained where it first stands in the rules.
    #[default]
    Word,
    /// The keyword is explained only where the face itself has it, and not where it is named or given to others.
    Ability,
    /// The reminder stands above the rules of a face that has the keyword in its type line.
    Type,
}

/// A filling holds the values that a reminder's parameters have on one face.
#[derive(Clone, Default)]
pub struct Filling<'a> {
    pub number: Option<&'a str>,
    pub cost: Option<&'a str>,
    pub words: Option<&'a str>,
    /// This is the word that follows "this" in the face's rules.
    pub kind: &'a str,
    /// This is the chapter after which the card is sacrificed, or the charge at which it becomes a creature.
    pub last: Option<String>,
}

#[derive(Clone, Debug)]
pub struct Mechanic {
    /// A definition looks like `Smolder N`.
    pub definition: String,
    pub reminder: String,
    pub usage: Usage,
    /// The parameters are in the order of the pattern's groups.
    parameters: Vec<&'static str>,
    pattern: Regex,
}

impl PartialEq for Mechanic {
    fn eq(&self, other: &Self) -> bool {
        (&self.definition, &self.reminder, self.usage)
            == (&other.definition, &other.reminder, other.usage)
    }
}

fn name_in(definition: &str) -> &str {
    let end = pattern!(r"\b(?:N|COST|WORDS)\b| [0-9]+\b")
        .find(definition)
        .map_or(definition.len(), |found| found.start());
    definition[..end].trim_end_matches([' ', '-', '—', '–'])
}

/// Says whether some words are part of a card's or a token's name. Within a sentence, a keyword has no capital.
fn is_in_a_name(before: &str, words: &str, after: &str) -> bool {
    let is_named =
        pattern!(r"(?-u:\b)named (?:[A-Z][^ .]*(?: [a-z]{1,4}){0,2} )*$").is_match(before);
    let starts_a_sentence = pattern!(r#"(?:^|[.:—•|] |["“(])$"#).is_match(before);
    let has_a_capital_beside = pattern!(r"^,? (?:of |the )*[A-Z][a-z]").is_match(after)
        || pattern!(r"[a-z,] [A-Z][a-z'’]+ $").is_match(before);
    words.starts_with(char::is_uppercase)
        && (is_named || (!starts_a_sentence && has_a_capital_beside))
}

/// If `before` ends inside a quoted ability, returns the kind of thing that has that ability, such as "token".
pub fn holder_of_open_quote(before: &str) -> Option<&'static str> {
    const KINDS: [&str; 8] = [
        "token",
        "emblem",
        "creature",
        "land",
        "artifact",
        "enchantment",
        "planeswalker",
        "permanent",
    ];
    if before.matches(['"', '“', '”']).count().is_multiple_of(2) {
        return None;
    }
    let sentence = before[..before.rfind(['"', '“'])?].to_lowercase();
    let last = KINDS.into_iter().filter_map(|kind| Some((sentence.rfind(kind)?, kind))).max();
    Some(last.map_or("permanent", |(_, kind)| kind))
}

/// Rewords a reminder's "this" where something other than the card itself does the keyword.
fn about_its_subject(reminder: &str, before: &str) -> String {
    let other = pattern!(
        r"(?i-u)\b(?:target|that|each|another|equipped|enchanted|an?) (?:[a-z-]+ ){0,2}?(creature|permanent|artifact|land)(?: you control)? $"
    );
    match (other.captures(before), holder_of_open_quote(before)) {
        (Some(subject), _) => reminder.replace("his <type>", &format!("hat {}", &subject[1])),
        (None, Some(holder)) => reminder.replace("<type>", holder),
        (None, None) => reminder.to_owned(),
    }
}

impl Mechanic {
    /// Returns None if the definition does not start with a name, or is too long.
    pub fn new(definition: &str, reminder: &str) -> Option<Self> {
        let name = name_in(definition);
        if !name.starts_with(char::is_alphabetic) || definition.len() > LONGEST_DEFINITION {
            return None;
        }
        let ending = if name.ends_with(char::is_alphanumeric) { r"(?:e?s)?\b" } else { "" };
        let mut source = format!(r"\b(?i:{}){ending}", regex::escape(name));
        let mut parameters: Vec<&'static str> = Vec::new();
        for part in pattern!(r" *(?:--?|—|–) *|\w+|.").find_iter(&definition[name.len()..]) {
            match PARAMETERS.iter().find(|(word, _)| *word == part.as_str()) {
                Some((word, value)) => {
                    parameters.push(word);
                    source += &format!("({value})");
                }
                None if part.as_str().contains(['-', '—', '–']) => source += " *(?:--?|—|–) *",
                None if part.as_str().ends_with(|c: char| c.is_ascii_digit()) => {
                    source += &format!(r"{}\b", part.as_str())
                }
                None => source += &regex::escape(part.as_str()),
            }
        }
        Some(Self {
            definition: definition.to_owned(),
            reminder: reminder.trim_start_matches('(').trim_end_matches(')').to_owned(),
            usage: Usage::Word,
            parameters,
            pattern: Regex::new(&source).ok()?,
        })
    }

    pub fn name(&self) -> &str {
        name_in(&self.definition)
    }

    /// Returns a parameter that the reminder uses but the definition lacks.
    pub fn unknown_parameter(&self) -> Option<&str> {
        pattern!(r"\b(?:N|COST|WORDS)\b")
            .find_iter(&self.reminder)
            .map(|found| found.as_str())
            .find(|word| !self.parameters.contains(word))
    }

    /// Returns a pattern for the words before the cost, if the keyword takes one.
    pub fn before_cost(&self) -> Option<String> {
        let (before, _) = self.definition.split_once("COST")?;
        let escaped = regex::escape(&pattern!(r" *(?:--?|—|–) *").replace_all(before, "—"));
        Some(pattern!(r"\bN\b").replace_all(&escaped, "[0-9X]+").replace('—', " *(?:--?|—|–) *"))
    }

    /// Finds the keyword's first use in a paragraph of a face, and returns its place and its reminder.
    pub fn reminder_for(
        &self,
        paragraph: &str,
        face: &Filling<'_>,
    ) -> Option<(Range<usize>, String)> {
        let counts = |used: &Captures<'_>| {
            let before = &paragraph[..used.get_match().start()];
            let after = &paragraph[used.get_match().end()..];
            match self.usage {
                Usage::Word => {
                    !after.starts_with(" counter") && !is_in_a_name(before, &used[0], after)
                }
                Usage::Ability => {
                    let is_listed = before.ends_with([',', ';', ' '])
                        && before.trim_end().ends_with([',', ';'])
                        && !paragraph.contains(['.', ':']);
                    (before.is_empty() || is_listed)
                        && (after.is_empty() || after.trim_start().starts_with([',', ';', '—']))
                }
                Usage::Type => false,
            }
        };
        let used = self.pattern.captures_iter(paragraph).find(counts)?;
        let value = |parameter: &str| {
            let at = self.parameters.iter().position(|own| *own == parameter)?;
            Some(used.get(at + 1)?.as_str())
        };
        let filling = Filling {
            number: value("N"),
            cost: value("COST"),
            words: value("WORDS"),
            ..face.clone()
        };
        let reminder = about_its_subject(&self.reminder, &paragraph[..used.get_match().start()]);
        Some((used.get_match().range(), filling.fill(&reminder)))
    }

    /// Counts the parameters. Where two definitions fit the same words, `Surveil 1` thus comes before `Surveil N`.
    pub fn openness(&self) -> usize {
        self.parameters.len()
    }

    pub fn is_type_of(&self, face: &Face) -> bool {
        self.usage == Usage::Type && (face.has_type(self.name()) || face.has_subtype(self.name()))
    }
}

impl Face {
    /// Says whether its text has a reminder for its type, or a keyword that replaces that reminder.
    pub fn explains_its_type(&self) -> bool {
        self.is_a("reminder") || self.rules.as_str().starts_with("Read ahead")
    }

    /// Returns the word that follows "this" where its rules refer to the card itself.
    pub fn kind_word(&self) -> &'static str {
        const SUBTYPES: [&str; 10] = [
            "Aura",
            "Equipment",
            "Vehicle",
            "Spacecraft",
            "Planet",
            "Saga",
            "Class",
            "Case",
            "Room",
            "Siege",
        ];
        const TYPES: [&str; 6] =
            ["creature", "land", "artifact", "enchantment", "planeswalker", "battle"];
        let subtype = SUBTYPES
            .into_iter()
            .find(|word| self.has_subtype(word) && (*word == "Saga" || !self.is_creature()));
        subtype.or_else(|| TYPES.into_iter().find(|word| self.has_type(word))).unwrap_or("spell")
    }
}

impl Filling<'_> {
    pub fn of(face: &Face) -> Self {
        let has_stages = face.is_a("saga") || face.is_a("station");
        let last =
            has_stages.then(|| face.abilities()).into_iter().flatten().rev().find_map(|one| {
                match one.badge? {
                    Badge::Chapters(mut numerals) => Some(numerals.pop().filter(|_| {
                        !pattern!("transformed|[Ee]xile this Saga").is_match(one.text.as_str())
                    })),
                    Badge::Range(charge) => Some(face.size.as_ref().map(|_| charge)),
                    _ => None,
                }
            });
        Self { kind: face.kind_word(), last: last.flatten(), ..Self::default() }
    }

    /// Fills in a reminder's parameters. A sentence with `<last>` is left out if the face has no last stage.
    pub fn fill(&self, reminder: &str) -> String {
        let reminder = match self.last {
            None if reminder.contains("<last>") => {
                pattern!(r" ?[^.]*<last>[^.]*\.?").replace_all(reminder, "")
            }
            _ => reminder.into(),
        };
        let number = self.number.unwrap_or("N");
        let filled = |found: &Captures<'_>| {
            let after = &reminder[found.get_match().end()..];
            match (&found[0], number) {
                ("<s>", "1") => "",
                ("<s>", _) => "s",
                ("<N>", "1") if after.trim_start().starts_with(['a', 'e', 'i', 'o', 'u']) => "an",
                ("<N>", "1") => "a",
                ("<N>", _) => number.parse().ok().and_then(number_word).unwrap_or(number),
                ("<type>", _) => self.kind,
                ("<last>", _) => self.last.as_deref().unwrap_or(""),
                ("N", _) => number,
                ("COST", _) => self.cost.unwrap_or("COST"),
                _ => self.words.unwrap_or("WORDS"),
            }
            .to_owned()
        };
        pattern!(r"<(?:N|s|type|last)>|\b(?:N|COST|WORDS)\b")
            .replace_all(&reminder, filled)
            .into_owned()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn reminder(definition: &str, reminder: &str, paragraph: &str) -> Option<String> {
        Mechanic::new(definition, reminder)
            .unwrap()
            .reminder_for(paragraph, &Filling::default())
            .map(|(_, reminder)| reminder)
    }

    #[test]
    fn a_reminder_takes_each_kind_of_parameter() {
        assert_eq!(
            reminder("Moor N - COST", "Pay COST: N tides.", "Flying, moor 3—{1}{U}").unwrap(),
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
            ["Put an ember on it.", "Put two embers on it.", "Put X embers on it."]
        );
    }

    #[test]
    fn a_keyword_inside_a_name_is_no_use_of_it() {
        for text in [
            "Find a card named Glow.",
            "Find a card named Heart of the Glow.",
            "Create Glow Imp, a token.",
            "Create Glow of Dawn, a token.",
            "Partner with Old Glow",
        ] {
            assert_eq!(reminder("Glow", "Shine.", text), None, "{text}");
        }
        assert!(reminder("Glow", "Shine.", "Find a card named Imp, then glow.").is_some());
    }

    #[test]
    fn a_reminder_is_about_what_does_the_keyword() {
        let of = |paragraph| reminder("Glow", "Untap this <type>.", paragraph).unwrap();
        assert_eq!(of("Target creature you control glows."), "Untap that creature.");
        assert_eq!(of(r#"Enchanted land has "{T}: It glows.""#), "Untap this land.");
    }

    #[test]
    fn a_longer_word_or_a_counter_is_no_use_of_a_keyword() {
        assert_eq!(reminder("Glow", "Shine.", "Afterglow. Put a glow counter on a Glowcap."), None);
    }
}
