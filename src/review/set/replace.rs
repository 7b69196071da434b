//! This module finds and replaces text across a set, and offers each replacement as a proposal.

use regex::{Captures, Regex, RegexBuilder};

use super::{Passage, TextFix, TextKind, passages};
use crate::card::short_name;
use crate::review::proposals::Confidence;
use crate::spoiler::{Field, Spoiler};
use crate::text::wording::{grouped, quoted};
use crate::text::{Diagnostic, Outcome};

const MOST_MATCHES: usize = 20_000;

/// These fields are searched unless others are chosen. They hold the printed text and the keywords.
pub const PRINTED: [Field; 7] = [
    Field::Name,
    Field::Type,
    Field::Rules,
    Field::Flavor,
    Field::Rulings,
    Field::Keyword,
    Field::Reminder,
];
/// In these fields, one card may name another or use a keyword.
const MENTIONING: [Field; 5] =
    [Field::Rules, Field::Flavor, Field::Rulings, Field::Reminder, Field::Notes];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Manner {
    /// The text is found in any letter case, and the new text takes the case of the first letter that it replaces.
    Plain,
    /// The new text may use the groups, as `$1`.
    Pattern,
    Name,
}

#[derive(Clone, Debug)]
pub struct Replacement {
    sought: Regex,
    manner: Manner,
    new: String,
    fields: Vec<Field>,
    /// A legend that is renamed has an old and a new short name.
    short: Option<[String; 2]>,
}

fn compiled(source: &str, typed: &str) -> Outcome<Regex> {
    if typed.is_empty() {
        return Err(Diagnostic::error("there is nothing to find"));
    }
    let built = RegexBuilder::new(source).size_limit(1 << 20).build();
    built.map_err(|_| {
        Diagnostic::error(format!("{} is no regular expression, or is too long", quoted(typed)))
    })
}

/// Returns a pattern that matches some text as whole words, with `ending` allowed after it.
fn whole_words(text: &str, ending: &str) -> String {
    let edge = |c: Option<char>| {
        if c.is_some_and(char::is_alphanumeric) { r"\b" } else { "" }
    };
    format!(
        "{}({}){ending}{}",
        edge(text.chars().next()),
        regex::escape(text),
        edge(text.chars().next_back())
    )
}

/// Rewrites the new text so that `$1x` means group 1 and an x. It refuses a group that the pattern lacks, since that
/// would only delete text.
fn with_plain_groups(new: &str, sought: &Regex) -> Outcome<String> {
    let mut absent = None;
    let plain = crate::text::pattern!(r"\$\$|\$(?:([0-9]+|\w+)|\{(\w+)\})").replace_all(
        new,
        |found: &regex::Captures<'_>| {
            let Some(group) = found.get(1).or(found.get(2)).map(|group| group.as_str()) else {
                return found[0].to_owned();
            };
            let is_there = group.parse().is_ok_and(|number: usize| number < sought.captures_len())
                || sought.capture_names().any(|name| name == Some(group));
            if !is_there {
                absent = Some(
                    Diagnostic::error(format!("the pattern has no group {group}"))
                        .with_hint("write $$ for a dollar sign"),
                );
            }
            format!("${{{group}}}")
        },
    );
    absent.map_or(Ok(plain.into_owned()), Err)
}

impl Replacement {
    /// What is sought is a regular expression if it stands between slashes.
    pub fn new(sought: &str, new: &str, fields: &[Field]) -> Outcome<Self> {
        let (sought, manner) = match sought
            .strip_prefix('/')
            .and_then(|rest| rest.strip_suffix('/'))
        {
            Some(pattern) => (compiled(pattern, pattern)?, Manner::Pattern),
            None => (compiled(&format!("(?i)({})", regex::escape(sought)), sought)?, Manner::Plain),
        };
        let mut new = new.replace(['\r', '\n'], " ");
        if manner == Manner::Pattern {
            new = with_plain_groups(&new, &sought)?;
        }
        Ok(Self { sought, manner, new, fields: fields.to_vec(), short: None })
    }

    /// Replaces the mentions of a card that has been renamed.
    pub fn of_card(old: &str, new: &str) -> Outcome<Self> {
        let new_short = short_name(new).unwrap_or(new);
        let short = short_name(old).filter(|short| *short != new_short);
        let rest = short
            .map_or(String::new(), |short| format!("(?:{})?", regex::escape(&old[short.len()..])));
        let pattern = short.map_or_else(
            || whole_words(old, ""),
            |short| format!(r"\b({}{rest})\b{{end-half}}", regex::escape(short)),
        );
        Ok(Self {
            sought: compiled(&pattern, old)?,
            short: short.map(|short| [short, new_short].map(str::to_owned)),
            manner: Manner::Name,
            new: new.to_owned(),
            fields: MENTIONING.to_vec(),
        })
    }

    /// Replaces the uses of a keyword that has been renamed.
    pub fn of_keyword(old: &str, new: &str) -> Outcome<Self> {
        let sought = compiled(&format!("(?i){}", whole_words(old, "s?")), old)?;
        Ok(Self {
            sought,
            manner: Manner::Plain,
            new: new.to_owned(),
            fields: MENTIONING.to_vec(),
            short: None,
        })
    }

    fn in_place_of(&self, found: &Captures<'_>) -> String {
        let mut new = String::new();
        if self.manner == Manner::Pattern {
            found.expand(&self.new, &mut new);
            return new;
        }
        let mut letters = self.new.chars();
        match (self.manner, found[0].chars().next(), letters.next()) {
            (Manner::Plain, Some(old), Some(first)) if old.is_uppercase() => {
                new.extend(first.to_uppercase())
            }
            // A new text with further capitals is taken for a name, and keeps its first capital.
            (Manner::Plain, Some(old), Some(first))
                if old.is_lowercase()
                    && !letters.as_str().contains(char::is_uppercase)
                    && !self.new.eq_ignore_ascii_case(&found[0]) =>
            {
                new.extend(first.to_lowercase())
            }
            (_, _, first) => new.extend(first),
        }
        new + letters.as_str()
    }

    fn proposal(&self, passage: &Passage<'_>, found: &Captures<'_>) -> Option<TextFix> {
        let old = found.get(usize::from(self.manner != Manner::Pattern))?;
        let short = self.short.as_ref().filter(|[short, _]| short == old.as_str());
        // On another card, a short name may be part of something else.
        if short.is_some() && !passage.owner.contains(&self.new) && passage.field != Field::Flavor {
            return None;
        }
        let new = short.map_or_else(|| self.in_place_of(found), |[_, new]| new.clone());
        let is_renamed_already = self.manner == Manner::Name
            && passage
                .text
                .match_indices(&self.new)
                .any(|(at, _)| at <= old.start() && old.end() <= at + self.new.len());
        if new == old.as_str() || is_renamed_already {
            return None;
        }
        let is_in_a_word = self.manner == Manner::Plain
            && (passage.text[..old.start()].ends_with(char::is_alphabetic)
                || passage.text[found.get_match().end()..].starts_with(char::is_alphabetic));
        let reason = format!(
            "{}{}.",
            passage.field.label(),
            if is_in_a_word { ", inside a longer word" } else { "" }
        );
        Some(TextFix {
            confidence: if is_in_a_word { Confidence::Likely } else { Confidence::Sure },
            ..passage.propose(TextKind::Replace, old.range(), &new, reason)
        })
    }

    pub fn proposals(&self, text: &str, spoiler: &Spoiler) -> Outcome<Vec<TextFix>> {
        let mut proposals = Vec::new();
        for passage in
            passages(text, spoiler).filter(|passage| self.fields.contains(&passage.field))
        {
            for found in self.sought.captures_iter(passage.text) {
                proposals.extend(self.proposal(&passage, &found));
                if proposals.len() > MOST_MATCHES {
                    return Err(Diagnostic::error(format!(
                        "there are over {} matches",
                        grouped(MOST_MATCHES)
                    ))
                    .with_hint("search fewer fields, or for more"));
                }
            }
        }
        Ok(proposals)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const SET: &str = "Format: 2\n\nKeyword: Glow N\nReminder: It glows.\n\nCard Name: Imp\nRules Text: Glow 1\n# glow\n  Afterglow, glow 2. Find Imp Lord or Imps.\nNotes: glow\n";

    fn replaced(replacement: Outcome<Replacement>) -> String {
        let proposals =
            replacement.unwrap().proposals(SET, &Spoiler::parse(SET, &Default::default())).unwrap();
        crate::text::splice::spliced(
            SET,
            super::super::edits(&proposals, &Default::default(), Some(Confidence::Sure)),
        )
    }

    #[test]
    fn plain_text_keeps_its_case_and_its_fields_and_doubts_longer_words() {
        assert_eq!(
            replaced(Replacement::new("glow", "shine", &PRINTED)),
            SET.replace("Glow", "Shine").replace(" glow 2", " shine 2")
        );
    }

    #[test]
    fn a_renaming_follows_the_short_name() {
        let set = "Format: 2\n\nCard Name: Tova, the Bold\nRules Text: Mirra deals 1. Return Mirra, the Shy.\n";
        let renaming = Replacement::of_card("Mirra, the Shy", "Tova, the Bold").unwrap();
        let proposals = renaming.proposals(set, &Spoiler::parse(set, &Default::default())).unwrap();
        assert_eq!(
            Vec::from_iter(proposals.iter().map(|fix| fix.edits[0].1.as_str())),
            ["Tova", "Tova, the Bold"]
        );
    }

    #[test]
    fn a_pattern_may_use_its_groups() {
        assert_eq!(
            replaced(Replacement::new(r"/low (\d)/", "low $1$1x", &[Field::Rules])),
            SET.replace("w 1", "w 11x").replace("w 2", "w 22x")
        );
        assert!(Replacement::new("/(a)/", "$2", &PRINTED).is_err());
        assert!(Replacement::new("/(/", "", &PRINTED).is_err());
    }

    #[test]
    fn a_new_name_reaches_only_whole_mentions_that_lack_it() {
        assert_eq!(
            replaced(Replacement::of_card("Imp", "Elf")),
            SET.replace("Imp Lord", "Elf Lord")
        );
        assert_eq!(replaced(Replacement::of_card("Imp", "Imp Lord")), SET);
        assert!(replaced(Replacement::of_keyword("Glow", "Burn")).contains(
            "It burns.\n\nCard Name: Imp\nRules Text: Burn 1\n# glow\n  Afterglow, burn 2"
        ));
    }
}
