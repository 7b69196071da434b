//! Rules of wording are data. Each says what to find, what to put there, and why.

use std::ops::Range;
use std::sync::LazyLock;

use serde::Deserialize;
use toml::Spanned;

use super::change::{Correction, Pattern, PatternParts};
use super::flow::Flow;
use super::parts::{self, AbilityPart};
use super::{Finding, Subject};
use crate::card::mechanic::holder_of_open_quote;
use crate::review::proposals::Confidence;
use crate::review::set::TextKind;
use crate::spoiler::Field;
use crate::text::lines::LineCounter;
use crate::text::wording::capitalised;
use crate::text::{Diagnostic, Outcome, pattern, span_of, toml_keys};

const VERSION: u32 = 1;
const MOST_CHANGES: usize = 2000;

/// The shipped file of rules and a user's own file both have this format.
#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct RuleFile {
    version: u32,
    pub words: Vec<String>,
    pub off: Vec<Spanned<String>>,
    terms: PatternParts,
    rule: Vec<Spanned<WrittenRule>>,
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
struct WrittenRule {
    name: String,
    reason: String,
    #[serde(default)]
    confidence: Level,
    /// This is the confidence in a set, where the same words are read under today's rules of the game.
    in_sets: Option<Level>,
    /// Each is what to find, and what to put there.
    changes: Vec<[String; 2]>,
    /// The example shows a text before and after the rule is applied.
    #[cfg_attr(
        not(test),
        expect(dead_code, reason = "it is for readers, and for the test that runs it")
    )]
    example: Option<[String; 2]>,
    /// These texts look like what the rule corrects, but are right and must be left alone.
    #[serde(default)]
    #[cfg_attr(not(test), expect(dead_code, reason = "as the example"))]
    leaves: Vec<String>,
    /// If this is true, the rule is about the type line and not the rules text.
    #[serde(default)]
    type_line: bool,
    /// If this is true, the rule is only for old lists, since today's cards may say this and mean it.
    #[serde(default)]
    old: bool,
    /// The type line must match this pattern.
    types: Option<String>,
    /// The card's rules must match `text`, and must not match `unless_text`.
    text: Option<String>,
    unless_text: Option<String>,
    /// If this is true, the rule also applies in reminder text, which spells out the words that keywords replace.
    #[serde(default)]
    reminders: bool,
    /// The paragraph must not match this pattern.
    unless: Option<String>,
    /// The rule applies only in these parts of an ability. If there are none, it applies everywhere.
    #[serde(default)]
    parts: Vec<AbilityPart>,
    /// If this is true, the sentence must have a duration. If it is false, the sentence must have none.
    timed: Option<bool>,
    /// If this is true, the rule is only for sets, since old lists mean something else by these words.
    #[serde(default)]
    sets: bool,
}

pub struct WordingRule {
    pub name: String,
    reason: String,
    confidence: Confidence,
    in_sets: Confidence,
    pub changes: Vec<Correction>,
    #[cfg(test)]
    pub leaves: Vec<String>,
    #[cfg(test)]
    pub example: Option<[String; 2]>,
    pub field: Field,
    pub is_for_old_lists: bool,
    pub is_for_sets: bool,
    parts: Vec<AbilityPart>,
    timed: Option<bool>,
    is_for_reminders: bool,
    types: Option<Pattern>,
    text: Option<Pattern>,
    unless_text: Option<Pattern>,
    unless: Option<Pattern>,
}

static SHIPPED_FILE: LazyLock<RuleFile> =
    LazyLock::new(|| RuleFile::parse(SHIPPED_TEXT).expect("the shipped rules read"));
const SHIPPED_TEXT: &str = include_str!("../../../../lists/rules/wording.toml");
pub static SHIPPED: LazyLock<Vec<WordingRule>> =
    LazyLock::new(|| SHIPPED_FILE.rules(SHIPPED_TEXT).expect("the shipped rules are sound"));

pub fn shipped_terms() -> &'static PatternParts {
    &SHIPPED_FILE.terms
}

impl RuleFile {
    pub fn parse(text: &str) -> Outcome<Self> {
        let file: Self = toml::from_str(text).map_err(|error| toml_keys::locate(&error, text))?;
        if file.version > VERSION {
            return Err(
                Diagnostic::error("a newer Cardwright wrote it").with_hint("upgrade Cardwright")
            );
        }
        if file.rule.iter().map(|rule| rule.get_ref().changes.len()).sum::<usize>() > MOST_CHANGES {
            return Err(Diagnostic::error("its rules have over 2,000 changes, the limit"));
        }
        Ok(file)
    }

    /// Builds the file's rules. `text` is what the file was parsed from, and gives errors their line numbers.
    pub fn rules(&self, text: &str) -> Outcome<Vec<WordingRule>> {
        let mut terms = SHIPPED_FILE.terms.clone();
        terms.extend(self.terms.clone());
        let rule = |written: &WrittenRule| -> Outcome<WordingRule> {
            let condition = |source: &Option<String>| {
                source.as_ref().map(|source| Pattern::new(source, &terms)).transpose()
            };
            Ok(WordingRule {
                name: written.name.clone(),
                reason: written.reason.clone(),
                confidence: written.confidence.into(),
                in_sets: written.in_sets.unwrap_or(written.confidence).into(),
                changes: written
                    .changes
                    .iter()
                    .map(|pair| Correction::new(pair, &terms))
                    .collect::<Outcome<Vec<Correction>>>()?,
                #[cfg(test)]
                example: written.example.clone(),
                #[cfg(test)]
                leaves: written.leaves.clone(),
                field: if written.type_line { Field::Type } else { Field::Rules },
                is_for_old_lists: written.old,
                is_for_sets: written.sets,
                parts: written.parts.clone(),
                timed: written.timed,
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

/// Writes "this creature" or the like where a fix would bring the card's name into a quoted ability. The fix means
/// whatever has the ability, and inside quotes that is usually not the card itself.
fn with_the_right_source(new: String, span: &Range<usize>, flow: &Flow<'_>) -> String {
    let paragraph = span_of(&flow.text, flow.paragraph_at(span.start));
    let before = flow.text.get(paragraph.start..span.start).unwrap_or("");
    let is_itself =
        pattern!(r"(?:~|[Tt]his [A-Za-z]+) (?:has|gains) \x22[^\x22]*$").is_match(before);
    match holder_of_open_quote(before) {
        Some(holder) if !is_itself && !flow.text[span.clone()].contains('~') => {
            let named = new.replace('~', &format!("this {holder}"));
            if new.starts_with('~') && flow.starts_a_sentence(span.start) {
                capitalised(&named)
            } else {
                named
            }
        }
        _ => new,
    }
}

impl WordingRule {
    /// Says whether each of the rule's patterns is small enough to run.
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
        let stated = if flow.style.is_set { self.in_sets } else { self.confidence };
        for change in &self.changes {
            let most = if change.is_open() { Confidence::Likely } else { Confidence::Sure };
            for (span, new) in change.edits(flow, lower).into_iter().take(super::MOST_IN_A_FIELD) {
                if self.holds_at(span.start, flow, subject)
                    && self.is_in_its_part(&span, &new, flow, subject)
                {
                    let new = with_the_right_source(new, &span, flow);
                    let finding = Finding::new(TextKind::Wording, span, new, &self.reason);
                    findings.push(finding.by(&self.name, stated.min(most)));
                }
            }
        }
    }

    /// Says whether all that would change lies in one piece of the right kind. The words around it may lie in others.
    fn is_in_its_part(
        &self,
        span: &Range<usize>,
        new: &str,
        flow: &Flow<'_>,
        subject: &Subject<'_>,
    ) -> bool {
        if self.parts.is_empty() {
            return true;
        }
        let old = flow.text[span.clone()].as_bytes();
        let new = new.as_bytes();
        let same_start = old.iter().zip(new).take_while(|(old, new)| old == new).count();
        let same_end = old[same_start..]
            .iter()
            .rev()
            .zip(new[same_start..].iter().rev())
            .take_while(|(old, new)| old == new)
            .count();
        let paragraph = flow.paragraph_at(span.start);
        let offset = span_of(&flow.text, paragraph).start;
        let start = span.start + same_start - offset;
        let end = span.end - same_end - offset;
        let is_a_spell = pattern!(r"(?i-u)instant|sorcery|interrupt").is_match(subject.type_line)
            || flow.is_a_reminder;
        let piece = parts::split(paragraph, is_a_spell)
            .into_iter()
            .find(|piece| piece.span.start <= start && end <= piece.span.end);
        piece.is_some_and(|piece| {
            self.parts.contains(&piece.part)
                && self.timed.is_none_or(|timed| timed == piece.is_timed)
        })
    }

    fn holds_at(&self, offset: usize, flow: &Flow<'_>, subject: &Subject<'_>) -> bool {
        let has = |pattern: &Option<Pattern>, text: &str| {
            pattern.as_ref().map(|pattern| pattern.is_in(text))
        };
        (self.is_for_reminders || !flow.is_in_a_reminder(offset))
            && has(&self.text, subject.rules) != Some(false)
            && has(&self.types, subject.type_line) != Some(false)
            && has(&self.unless_text, subject.rules) != Some(true)
            && has(&self.unless, flow.paragraph_at(offset)) != Some(true)
    }
}

#[cfg(test)]
impl WordingRule {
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
