//! Rules of wording, which are data: what to find, what to put there, and why.

use std::collections::BTreeMap;
use std::sync::{LazyLock, OnceLock};

use regex::bytes::{Captures, Regex, RegexBuilder};
use regex_syntax::hir::{Hir, HirKind};
use serde::Deserialize;
use toml::Spanned;

use super::flow::Flow;
use super::{Finding, Subject};
use crate::review::Confidence;
use crate::review::text::TextKind;
use crate::spoiler::Field;
use crate::text::lines::LineCounter;
use crate::text::wording::{number_word, quoted};
use crate::text::{Diagnostic, Outcome, pattern, toml_keys};

const VERSION: u32 = 1;
const MOST_CHANGES: usize = 2000;

/// What a file of rules holds. The shipped one and a user's have one format.
#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct RuleFile {
    version: u32,
    /// Words that are no mistake.
    pub words: Vec<String>,
    /// The names of rules and checks that are switched off.
    pub off: Vec<Spanned<String>>,
    /// Parts of patterns, which are used as `<NAME>`.
    terms: BTreeMap<String, String>,
    rule: Vec<Spanned<Written>>,
}

#[derive(Clone, Copy, Default, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Level {
    Sure,
    #[default]
    Likely,
    Guess,
}

impl From<Level> for Confidence {
    fn from(level: Level) -> Self {
        match level {
            Level::Sure => Self::Sure,
            Level::Likely => Self::Likely,
            Level::Guess => Self::Guess,
        }
    }
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Written {
    name: String,
    reason: String,
    #[serde(default)]
    confidence: Level,
    /// The confidence in a set, where the same words are under today's rules of the game.
    in_sets: Option<Level>,
    /// Each is what to find, and what to put there.
    changes: Vec<[String; 2]>,
    /// Before and after.
    #[cfg_attr(
        not(test),
        expect(dead_code, reason = "it is for readers, and for the test that runs it")
    )]
    example: Option<[String; 2]>,
    /// It is about the type line, and not the rules.
    #[serde(default)]
    type_line: bool,
    /// It is only for old lists, since today's cards may say this and mean it.
    #[serde(default)]
    old: bool,
    /// What the type line must have.
    types: Option<String>,
    /// What the card's rules must have, and what they must not.
    text: Option<String>,
    unless_text: Option<String>,
    /// It holds in reminder text too, which explains keywords in the words that they replace.
    #[serde(default)]
    reminders: bool,
    /// What the paragraph must not have.
    unless: Option<String>,
}

/// A regular expression that is compiled once a text has its longest literal part.
struct Pattern {
    source: String,
    needle: String,
    compiled: OnceLock<Option<Regex>>,
}

struct Change {
    find: Pattern,
    put: String,
    is_at_start: bool,
}

pub struct Rule {
    pub name: String,
    reason: String,
    confidence: Confidence,
    in_sets: Confidence,
    changes: Vec<Change>,
    #[cfg(test)]
    pub example: Option<[String; 2]>,
    pub field: Field,
    pub is_for_old_lists: bool,
    is_for_reminders: bool,
    types: Option<Pattern>,
    text: Option<Pattern>,
    unless_text: Option<Pattern>,
    unless: Option<Pattern>,
}

static SHIPPED_FILE: LazyLock<RuleFile> =
    LazyLock::new(|| RuleFile::parse(SHIPPED_TEXT).expect("the shipped rules read"));
const SHIPPED_TEXT: &str = include_str!("../../../../lists/rules/wording.toml");
pub static SHIPPED: LazyLock<Vec<Rule>> = LazyLock::new(|| {
    SHIPPED_FILE
        .rules(SHIPPED_TEXT)
        .expect("the shipped rules are sound")
});

fn longest_literal(pattern: &Hir) -> &[u8] {
    match pattern.kind() {
        HirKind::Literal(literal) => &literal.0,
        HirKind::Capture(group) => longest_literal(&group.sub),
        HirKind::Concat(parts) => parts
            .iter()
            .map(longest_literal)
            .max_by_key(|literal| literal.len())
            .unwrap_or(&[]),
        _ => &[],
    }
}

impl Pattern {
    fn new(written: &str, terms: &BTreeMap<String, String>) -> Outcome<Self> {
        let mut unknown: Option<String> = None;
        let source: String = pattern!(r"<([A-Z]+)>")
            .replace_all(written, |found: &regex::Captures<'_>| -> String {
                let term: Option<&String> = terms
                    .get(&found[1])
                    .or_else(|| SHIPPED_FILE.terms.get(&found[1]));
                unknown = unknown
                    .take()
                    .or_else(|| term.is_none().then(|| found[0].to_owned()));
                format!("(?:{})", term.map_or("", String::as_str))
            })
            .into_owned();
        if let Some(term) = unknown {
            return Err(Diagnostic::error(format!("there is no term {term}")));
        }
        let parsed = regex_syntax::ParserBuilder::new()
            .unicode(false)
            .utf8(false)
            .build()
            .parse(&source);
        let parsed: Hir = parsed.map_err(|error| {
            let cause: String = error
                .to_string()
                .lines()
                .last()
                .unwrap_or("")
                .replace("error: ", "");
            Diagnostic::error(format!(
                "{} is no regular expression: {cause}",
                quoted(written)
            ))
        })?;
        Ok(Self {
            needle: String::from_utf8_lossy(longest_literal(&parsed)).to_ascii_lowercase(),
            source,
            compiled: OnceLock::new(),
        })
    }

    fn regex(&self) -> Option<&Regex> {
        self.compiled
            .get_or_init(|| {
                RegexBuilder::new(&self.source)
                    .unicode(false)
                    .case_insensitive(true)
                    .size_limit(1 << 20)
                    .build()
                    .ok()
            })
            .as_ref()
    }

    fn is_in(&self, text: &str) -> bool {
        self.regex()
            .is_some_and(|regex| regex.is_match(text.as_bytes()))
    }
}

impl Change {
    /// It finds whole words only.
    fn new([find, put]: &[String; 2], terms: &BTreeMap<String, String>) -> Outcome<Self> {
        let own: &str = find.strip_prefix('^').unwrap_or(find);
        let start: &str = if own.starts_with([' ', ',', ';']) || own.starts_with(r"\.") {
            ""
        } else {
            r"\b{start-half}"
        };
        let end: &str = if own.ends_with(' ') {
            ""
        } else {
            r"\b{end-half}"
        };
        let mut pattern: Pattern = Pattern::new(own, terms)?;
        pattern.source = format!("{start}(?:{}){end}", pattern.source);
        Ok(Self {
            find: pattern,
            put: put.replace('\r', ""),
            is_at_start: own.len() < find.len(),
        })
    }

    /// The new text, with a capital where the old one had it.
    fn in_place_of(&self, found: &Captures<'_>, starts_a_sentence: bool) -> String {
        let group = |number: &str| -> String {
            let bytes: &[u8] = number
                .parse()
                .ok()
                .and_then(|number: usize| found.get(number))
                .map_or(&[], |group| group.as_bytes());
            String::from_utf8_lossy(bytes).into_owned()
        };
        let new = pattern!(r"\$([0-9])|\$\{([0-9]):(word|lower|capital|plural)\}").replace_all(
            &self.put,
            |mark: &regex::Captures<'_>| -> String {
                match mark.get(3).map(|manner| (group(&mark[2]), manner.as_str())) {
                    None => group(&mark[1]),
                    Some((text, "word")) => text
                        .parse()
                        .ok()
                        .and_then(number_word)
                        .map_or(text, str::to_owned),
                    Some((text, "plural")) => text.strip_suffix('s').unwrap_or(&text).to_owned(),
                    Some((text, "lower")) => text.to_lowercase(),
                    Some((text, _)) => super::capitalised(&text),
                }
            },
        );
        if starts_a_sentence && !found[0].first().is_some_and(u8::is_ascii_lowercase) {
            super::capitalised(&new)
        } else {
            new.into_owned()
        }
    }
}

impl RuleFile {
    pub fn parse(text: &str) -> Outcome<Self> {
        let file: Self = toml::from_str(text).map_err(|error| toml_keys::locate(&error, text))?;
        if file.version > VERSION {
            return Err(
                Diagnostic::error("a newer Cardwright wrote it").with_hint("upgrade Cardwright")
            );
        }
        if file
            .rule
            .iter()
            .map(|rule| rule.get_ref().changes.len())
            .sum::<usize>()
            > MOST_CHANGES
        {
            return Err(Diagnostic::error(
                "its rules have over 2,000 changes, the limit",
            ));
        }
        Ok(file)
    }

    /// `text` is what it was parsed from.
    pub fn rules(&self, text: &str) -> Outcome<Vec<Rule>> {
        let rule = |written: &Written| -> Outcome<Rule> {
            let condition = |source: &Option<String>| -> Outcome<Option<Pattern>> {
                source
                    .as_ref()
                    .map(|source| Pattern::new(source, &self.terms))
                    .transpose()
            };
            Ok(Rule {
                name: written.name.clone(),
                reason: written.reason.clone(),
                confidence: written.confidence.into(),
                in_sets: written.in_sets.unwrap_or(written.confidence).into(),
                changes: written
                    .changes
                    .iter()
                    .map(|pair| Change::new(pair, &self.terms))
                    .collect::<Outcome<Vec<Change>>>()?,
                #[cfg(test)]
                example: written.example.clone(),
                field: if written.type_line {
                    Field::Type
                } else {
                    Field::Rules
                },
                is_for_old_lists: written.old,
                is_for_reminders: written.reminders,
                types: condition(&written.types)?,
                text: condition(&written.text)?,
                unless_text: condition(&written.unless_text)?,
                unless: condition(&written.unless)?,
            })
        };
        self.rule
            .iter()
            .map(|written| {
                rule(written.get_ref()).map_err(|error| {
                    error.at_line(LineCounter::new(text).line_at(written.span().start))
                })
            })
            .collect()
    }
}

impl Rule {
    /// Whether each of its patterns is small enough to run.
    pub fn compiles(&self) -> bool {
        self.changes
            .iter()
            .map(|change| &change.find)
            .chain(&self.types)
            .chain(&self.text)
            .chain(&self.unless_text)
            .chain(&self.unless)
            .all(|pattern| pattern.regex().is_some())
    }

    /// `lower` is the flow's text in lower case.
    pub fn find(
        &self,
        flow: &Flow<'_>,
        lower: &str,
        subject: &Subject<'_>,
        findings: &mut Vec<Finding>,
    ) {
        for change in self
            .changes
            .iter()
            .filter(|change| lower.contains(&change.find.needle))
        {
            for found in change
                .find
                .regex()
                .into_iter()
                .flat_map(|regex| regex.captures_iter(flow.text.as_bytes()))
            {
                let span: std::ops::Range<usize> = found.get_match().range();
                let fits: bool = flow
                    .text
                    .get(span.clone())
                    .is_some_and(|text| !text.is_empty() && !text.trim_end().contains('\n'))
                    && (!change.is_at_start || flow.starts_a_sentence(span.start))
                    && (self.is_for_reminders || !flow.is_in_a_reminder(span.start))
                    && self
                        .text
                        .as_ref()
                        .is_none_or(|text| text.is_in(subject.rules))
                    && !self
                        .unless_text
                        .as_ref()
                        .is_some_and(|text| text.is_in(subject.rules))
                    && self
                        .types
                        .as_ref()
                        .is_none_or(|types| types.is_in(subject.type_line))
                    && !self
                        .unless
                        .as_ref()
                        .is_some_and(|unless| unless.is_in(flow.paragraph_at(span.start)));
                if fits {
                    let new: String =
                        change.in_place_of(&found, flow.starts_a_sentence(span.start));
                    findings.push(Finding::new(TextKind::Wording, span, new, &self.reason).by(
                        &self.name,
                        if flow.style.is_set {
                            self.in_sets
                        } else {
                            self.confidence
                        },
                    ));
                }
            }
        }
    }
}

#[cfg(test)]
impl Rule {
    /// A type line that the rule is for.
    pub fn fitting_type(&self) -> &'static str {
        let usual = [
            "Creature — Elf",
            "Instant",
            "Enchantment — Aura",
            "Enchant Creature",
            "Enchant Land",
            "Land",
            "Artifact",
            "Summon Wall",
        ];
        usual
            .into_iter()
            .find(|line| self.types.as_ref().is_none_or(|types| types.is_in(line)))
            .unwrap()
    }
}
