//! This module finds misspelt words. Designers invent words, so an unknown word counts as a mistake only if it is one
//! slip from a known word.

use std::ops::Range;

use super::dictionary::{MAIN_TYPES, RULES_WORDS, Ranked, SUBTYPES, is_english, one_slip_from};
use super::flow::Flow;
use super::{Finding, Proofreader, Subject, capitalised};
use crate::review::proposals::Confidence;
use crate::review::set::TextKind;
use crate::text::fold::slips_between;
use crate::text::{pattern, span_of};

const LONGEST_WORD: usize = 24;
/// A word is the likely correction if the runner-up is at least this many times as far down the list of common words.
const CLEAR_LEAD: usize = 2;

struct Word<'a> {
    typed: &'a str,
    lower: String,
    span: Range<usize>,
}

/// Returns the words of plain letters, without a final `'s`. It skips symbols, tags and words with a capital inside.
fn words<'a>(flow: &'a Flow<'_>) -> impl Iterator<Item = Word<'a>> {
    let all = flow.text.split(|c: char| !c.is_alphanumeric() && !"'{}<>%\\_@".contains(c));
    all.map(|word| word.trim_end_matches("'s").trim_matches('\''))
        .filter(|word| {
            (3..=LONGEST_WORD).contains(&word.len())
                && word.starts_with(|c: char| c.is_ascii_alphabetic())
        })
        .filter(|word| word.bytes().skip(1).all(|byte| byte.is_ascii_lowercase() || byte == b'\''))
        .map(|typed| Word {
            typed,
            lower: typed.to_ascii_lowercase(),
            span: span_of(&flow.text, typed),
        })
}

/// Returns the words one slip away with their ranks, likeliest first. A slip is seldom in the first or last letter.
fn nearest(word: &str, rank_of: impl Fn(&str) -> Option<usize>) -> Vec<(usize, String)> {
    let ranked = |other: String| {
        let is_a_swap = other.len() == word.len()
            && other.bytes().zip(word.bytes()).filter(|(new, old)| new != old).count() == 2;
        let keeps_ends = other.bytes().next() == word.bytes().next()
            && other.bytes().last() == word.bytes().last();
        (rank_of(&other).unwrap_or(0) * if keeps_ends || is_a_swap { 1 } else { 30 }, other)
    };
    let mut near: Vec<(usize, String)> =
        one_slip_from(word, |other| rank_of(other).is_some()).into_iter().map(ranked).collect();
    near.sort();
    near
}

impl Word<'_> {
    fn has_capital(&self) -> bool {
        self.typed != self.lower
    }

    /// Proposes the first of the `near` words. Its confidence is `most` if it stands out from the rest.
    fn finding(&self, near: Vec<(usize, String)>, most: Confidence) -> Option<Finding> {
        let stands_out = near.get(1).is_none_or(|(next, _)| *next >= near[0].0 * CLEAR_LEAD);
        let mut words = near
            .into_iter()
            .take(4)
            .map(|(_, word)| if self.has_capital() { capitalised(&word) } else { word });
        let best: String = words.next()?;
        let others: Vec<String> = words.collect();
        let reason = match others.is_empty() || stands_out {
            true => format!("\"{}\" is one letter from \"{best}\".", self.typed),
            false => format!(
                "\"{}\" is one letter from \"{best}\", and from {}.",
                self.typed,
                others.join(", ")
            ),
        };
        let finding = Finding::new(TextKind::Spelling, self.span.clone(), best, &reason);
        Some(Finding {
            others,
            ..finding.by("spelling", if stands_out { most } else { Confidence::Guess })
        })
    }
}

fn is_of_the_game(word: &str) -> bool {
    let parts = [
        Some(word),
        word.strip_prefix("non"),
        word.strip_suffix("walk"),
        word.strip_suffix("cycling"),
        word.strip_suffix('s'),
    ];
    RULES_WORDS.contains_key(word)
        || word.strip_suffix("n't").is_some_and(|verb| RULES_WORDS.contains_key(verb))
        || parts
            .into_iter()
            .flatten()
            .any(|part| SUBTYPES.contains_key(part) || MAIN_TYPES.contains_key(part))
}

/// Says whether a word is an English one with a prefix or an ending that writers add freely.
fn is_made_of_english(word: &str) -> bool {
    let stems = ["un", "re", "non"].iter().filter_map(|start| word.strip_prefix(start));
    stems
        .chain(
            ["ly", "less", "like", "born", "kin", "folk", "ish"]
                .iter()
                .filter_map(|ending| word.strip_suffix(ending)),
        )
        .any(|stem| stem.len() > 3 && is_english(stem))
}

impl Proofreader {
    fn is_accepted(&self, word: &str) -> bool {
        let is_it = |word: &str| self.words.contains(word) || self.survey.is_own(word);
        is_it(word)
            || ["s", "es", "d", "ed", "ing"].iter().any(|ending| {
                word.strip_suffix(ending).is_some_and(|stem| {
                    self.words.contains(stem) || self.survey.keywords.contains(stem)
                })
            })
    }

    fn unless_repeated(
        &self,
        word: &Word<'_>,
        near: Vec<(usize, String)>,
        most: Confidence,
    ) -> Option<Finding> {
        let is_meant = self.survey.means(&word.lower, &near.first()?.1);
        word.finding(near, most).filter(|_| !is_meant)
    }

    fn near_english(&self, word: &Word<'_>, most: Confidence) -> Option<Finding> {
        if word.has_capital()
            || word.lower.len() < 4
            || word.lower.contains('\'')
            || is_made_of_english(&word.lower)
        {
            return None;
        }
        let rank_of = |other: &str| {
            // Most short words are a letter from some rare one.
            (is_english(other) && (word.lower.len() > 5 || RULES_WORDS.contains_key(other)))
                .then(|| RULES_WORDS.get(other).map_or(10_000, |rank| 1000 + rank))
        };
        self.unless_repeated(
            word,
            nearest(&word.lower, rank_of),
            if word.lower.len() > 5 { most } else { Confidence::Guess },
        )
    }

    pub(super) fn spelling_of_types(&self, flow: &Flow<'_>, findings: &mut Vec<Finding>) {
        let dash =
            pattern!(r" -|—|–").find(&flow.text).map_or(flow.text.len(), |dash| dash.start());
        for word in words(flow).filter(|word| {
            word.lower.len() > 3
                && !is_of_the_game(&word.lower)
                && !self.words.contains(&word.lower)
        }) {
            let among = |known: &Ranked| nearest(&word.lower, |other| known.get(other).copied());
            let main_types = among(&MAIN_TYPES);
            findings.extend(match is_english(&word.lower) {
                _ if word.span.start < dash && !main_types.is_empty() && word.lower.len() > 4 => {
                    word.finding(main_types, Confidence::Likely)
                }
                _ if self.is_accepted(&word.lower) => None,
                // An English word is taken for an invented type, unless it only swaps two letters of a common type.
                true => {
                    let letters = |word: &str| -> u32 { word.bytes().map(u32::from).sum() };
                    let swapped = among(&SUBTYPES).into_iter().filter(|(rank, other)| {
                        *rank < 60 && letters(other) == letters(&word.lower)
                    });
                    self.unless_repeated(&word, swapped.collect(), Confidence::Guess)
                }
                false if word.lower.len() > 4 => {
                    self.unless_repeated(&word, among(&SUBTYPES), Confidence::Likely)
                }
                false => None,
            });
        }
    }

    pub(super) fn spelling_of_rules(&self, flow: &Flow<'_>, findings: &mut Vec<Finding>) {
        for word in words(flow).filter(|word| {
            !is_of_the_game(&word.lower)
                && !self.is_accepted(&word.lower)
                && !is_english(&word.lower)
        }) {
            let is_a_name = word.has_capital() && !flow.starts_a_sentence(word.span.start);
            let rank_of = |other: &str| {
                let is_a_type = || {
                    SUBTYPES.contains_key(other.trim_end_matches('s'))
                        || SUBTYPES.contains_key(other)
                        || keyword_or_type(other)
                };
                self.survey.keywords.contains(other).then_some(1).or_else(|| {
                    RULES_WORDS.get(other).copied().filter(|_| !is_a_name || is_a_type())
                })
            };
            let near = nearest(&word.lower, rank_of);
            findings.extend(match near.first() {
                None => self.near_english(&word, Confidence::Guess),
                // A token or a mode may have any name.
                Some(_)
                    if is_a_name
                        && (word.lower.len() < 5
                            || flow.text[word.span.end..].starts_with(", a ")) =>
                {
                    None
                }
                Some(_)
                    if word.has_capital()
                        && pattern!(r"^(?: [A-Za-z']+){0,3} (?:—|-)")
                            .is_match(&flow.text[word.span.end..])
                        && !near.iter().any(|(rank, _)| *rank == 1)
                        && word.lower.len() < 7 =>
                {
                    None
                }
                Some((rank, _)) => {
                    let most = if word.lower.len() > 4 || *rank < 200 {
                        Confidence::Likely
                    } else {
                        Confidence::Guess
                    };
                    self.unless_repeated(&word, near, most)
                }
            });
        }
    }

    /// Checks the spelling of flavour text. It skips words with a capital, which are most likely names.
    pub(super) fn spelling_of_flavor(&self, flow: &Flow<'_>, findings: &mut Vec<Finding>) {
        for word in words(flow).filter(|word| {
            !is_english(&word.lower)
                && !is_of_the_game(&word.lower)
                && !self.is_accepted(&word.lower)
        }) {
            let is_dialect = flow.text[word.span.end..].starts_with('\'')
                || flow.text[..word.span.start].ends_with('\'');
            if !is_dialect {
                findings.extend(self.near_english(&word, Confidence::Likely));
            }
        }
    }

    /// Finds where the rules have the card's own name with a slip in it.
    pub(super) fn own_name(
        &self,
        flow: &Flow<'_>,
        subject: &Subject<'_>,
        findings: &mut Vec<Finding>,
    ) {
        let short = subject.name.split_once(", ").map(|(short, _)| short);
        let all: Vec<&str> = flow.text.split([' ', '\n']).collect();
        for name in
            [subject.name].into_iter().chain(short).filter(|name| (5..100).contains(&name.len()))
        {
            let meant = name.replace('’', "'").to_lowercase();
            for window in all
                .windows(name.split(' ').count())
                .filter(|window| window[0].starts_with(char::is_uppercase))
            {
                let whole = &flow.text[span_of(&flow.text, window[0]).start
                    ..span_of(&flow.text, window[window.len() - 1]).end];
                let typed = whole
                    .trim_end_matches(['.', ',', ':', ';', '"', ')'])
                    .trim_end_matches("'s")
                    .trim_end_matches('\'');
                let lower = typed.to_lowercase();
                let is_near = lower.len().abs_diff(meant.len()) < 3
                    && slips_between(&lower, &meant) <= 1 + usize::from(name.len() > 13);
                if !is_near
                    || typed == name.replace('’', "'")
                    || lower.strip_suffix('s') == Some(&meant)
                    || typed.contains(['~', '\n'])
                {
                    continue;
                }
                let is_plain_text = lower.split(' ').all(is_of_the_game)
                    || (window.len() == 1 && is_english(&lower));
                if !is_plain_text && (lower == meant || !self.survey.has_name(typed)) {
                    let finding = Finding::new(
                        TextKind::Name,
                        span_of(&flow.text, typed),
                        name.to_owned(),
                        "This is nearly the card's own name.",
                    );
                    findings.push(finding.by("own-name", Confidence::Likely));
                }
            }
        }
    }
}

fn keyword_or_type(word: &str) -> bool {
    MAIN_TYPES.contains_key(word)
        || crate::card::keyword::names().any(|name| name.split(' ').any(|part| part == word))
}
