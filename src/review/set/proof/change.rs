//! A rule of wording is made of changes. Each has a pattern, and the text to put in place of what that finds.

use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::OnceLock;

use regex::bytes::{Captures, Regex, RegexBuilder};
use regex_syntax::hir::{Class, Hir, HirKind};

use super::clause;
use super::dictionary::SUBTYPES;
use super::flow::Flow;
use crate::text::wording::{NUMBER_WORDS, number_word, quoted};
use crate::text::{Diagnostic, Outcome, pattern};

/// These are named parts of patterns, which a pattern uses as `<NAME>`.
pub type PatternParts = BTreeMap<String, String>;

/// A pattern is a regular expression that is compiled only when a text first contains its literal parts.
pub struct Pattern {
    source: String,
    needles: Vec<Vec<String>>,
    /// These are the numbers of the groups around open wildcards, which are the parts that match any word.
    wildcards: Vec<usize>,
    compiled: OnceLock<Option<Regex>>,
}

pub struct Correction {
    pub find: Pattern,
    put: String,
    is_at_start: bool,
}

/// Returns lists of a pattern's literal parts, in lower case. Any text that matches has one part from each list.
fn needles(pattern: &Hir) -> Vec<Vec<String>> {
    match pattern.kind() {
        HirKind::Literal(literal) => Vec::from_iter(
            str::from_utf8(&literal.0).ok().map(|text| vec![text.to_ascii_lowercase()]),
        ),
        HirKind::Capture(group) => needles(&group.sub),
        HirKind::Concat(parts) => {
            let mut all: Vec<_> = parts.iter().flat_map(needles).collect();
            // Those that rule out most texts for the least work come first.
            all.sort_by_cached_key(|list| {
                std::cmp::Reverse(
                    list.iter().map(String::len).min().unwrap_or(0) * 8 / (7 + list.len()),
                )
            });
            all
        }
        HirKind::Alternation(parts) => {
            let firsts: Option<Vec<_>> =
                parts.iter().map(|part| needles(part).into_iter().next()).collect();
            Vec::from_iter(firsts.map(|firsts| firsts.concat()))
        }
        _ => Vec::new(),
    }
}

fn wildcards(pattern: &Hir, group: usize, is_repeated: bool) -> Vec<usize> {
    let has_every_letter = |class: &Class| match class {
        Class::Bytes(class) => class.iter().any(|range| {
            [b'a', b'A'].iter().any(|&first| range.start() <= first && first + 25 <= range.end())
        }),
        Class::Unicode(class) => class.iter().any(|range| range.len() >= 26),
    };
    match pattern.kind() {
        HirKind::Class(class) if is_repeated && has_every_letter(class) => vec![group],
        HirKind::Capture(inner) => wildcards(&inner.sub, inner.index as usize, is_repeated),
        HirKind::Repetition(times) => {
            wildcards(&times.sub, group, is_repeated || times.max != Some(1))
        }
        HirKind::Concat(parts) | HirKind::Alternation(parts) => {
            parts.iter().flat_map(|part| wildcards(part, group, is_repeated)).collect()
        }
        _ => Vec::new(),
    }
}

/// Gives a word a capital if it is a subtype or the plural of one.
fn as_a_type(word: &str) -> String {
    /// Rules use these as plain words too.
    const PLAIN: [&str; 14] = [
        "case", "cases", "class", "room", "rooms", "time", "times", "power", "will", "spell",
        "spells", "stone", "book", "plan",
    ];
    let ends = [("", ""), ("s", ""), ("es", ""), ("ves", "f"), ("ies", "y")];
    let is_one = ends.iter().any(|(several, one)| {
        word.strip_suffix(several)
            .is_some_and(|stem| SUBTYPES.contains_key(&format!("{stem}{one}")))
    });
    if is_one && !PLAIN.contains(&word) { super::capitalised(word) } else { word.to_owned() }
}

impl Pattern {
    pub fn new(written: &str, terms: &PatternParts) -> Outcome<Self> {
        let used = pattern!(r"<([A-Z]+)>");
        if let Some(term) = used.captures_iter(written).find(|term| !terms.contains_key(&term[1])) {
            return Err(Diagnostic::error(format!("there is no term {}", &term[0])));
        }
        let source = used
            .replace_all(written, |term: &regex::Captures<'_>| format!("(?:{})", terms[&term[1]]));
        let mut parser = regex_syntax::ParserBuilder::new().unicode(false).utf8(false).build();
        let parsed = parser.parse(&source).map_err(|error| {
            let cause = error.to_string().lines().last().unwrap_or("").replace("error: ", "");
            Diagnostic::error(format!("{} is no regular expression: {cause}", quoted(written)))
        })?;
        Ok(Self {
            needles: needles(&parsed),
            wildcards: wildcards(&parsed, 0, false),
            source: source.into_owned(),
            compiled: OnceLock::new(),
        })
    }

    /// Returns the compiled expression, or None if it is too large to run.
    pub fn regex(&self) -> Option<&Regex> {
        let compile = || {
            RegexBuilder::new(&self.source)
                .unicode(false)
                .case_insensitive(true)
                .size_limit(1 << 20)
                .build()
                .ok()
        };
        self.compiled.get_or_init(compile).as_ref()
    }

    pub fn is_in(&self, text: &str) -> bool {
        self.regex().is_some_and(|regex| regex.is_match(text.as_bytes()))
    }
}

impl Correction {
    /// Makes a correction that matches only whole words.
    pub fn new([find, put]: &[String; 2], terms: &PatternParts) -> Outcome<Self> {
        let own = find.strip_prefix('^').unwrap_or(find);
        let starts_between_words = own.starts_with([' ', ',', ';', ':']) || own.starts_with(r"\.");
        let start = if starts_between_words { "" } else { r"\b{start-half}" };
        let end = if own.ends_with(' ') { "" } else { r"\b{end-half}" };
        let mut pattern = Pattern::new(own, terms)?;
        pattern.source = format!("{start}(?:{}){end}", pattern.source);
        Ok(Self { find: pattern, put: put.replace('\r', ""), is_at_start: own.len() < find.len() })
    }

    /// Says whether the pattern can match words that its author has not seen. Such a correction is never sure.
    pub fn is_open(&self) -> bool {
        !self.find.wildcards.is_empty()
    }

    /// Says whether all that the wildcards match is written again, so that the correction cannot drop a condition.
    #[cfg(test)]
    pub fn keeps_what_it_has_not_seen(&self) -> bool {
        let is_put = |group: &usize| {
            self.put.contains(&format!("${group}")) || self.put.contains(&format!("${{{group}:"))
        };
        self.find.wildcards.iter().all(is_put)
    }

    /// Returns each span that would change, with its new text. `lower` is the flow's text in lower case.
    pub fn edits(&self, flow: &Flow<'_>, lower: &str) -> Vec<(Range<usize>, String)> {
        let regex = self
            .find
            .needles
            .iter()
            .all(|list| list.iter().any(|needle| lower.contains(needle)))
            .then(|| self.find.regex())
            .flatten();
        let mut edits = Vec::new();
        let mut from = 0;
        while from < flow.text.len()
            && let Some(found) =
                regex.and_then(|regex| regex.captures_at(flow.text.as_bytes(), from))
        {
            let span = found.get_match().range();
            if let Some(joint) = self.joint_in_a_wildcard(&found) {
                from = joint + 1;
                continue;
            }
            from = span.end.max(span.start + 1);
            let old = flow.text.get(span.clone()).unwrap_or("");
            if old.is_empty() || old.trim_end().contains('\n') {
                continue;
            }
            let starts_a_sentence = flow.starts_a_sentence(span.start);
            if starts_a_sentence || !self.is_at_start {
                let new = self.in_place_of(&found, starts_a_sentence);
                edits.extend((new != old).then_some((span, new)));
            }
        }
        edits
    }

    /// Finds where a group with a wildcard runs into another clause. Only the pattern's own words may do that.
    fn joint_in_a_wildcard(&self, found: &Captures<'_>) -> Option<usize> {
        let groups = self.find.wildcards.iter().filter(|&&group| group > 0);
        groups
            .filter_map(|&group| {
                let matched = found.get(group)?;
                Some(
                    matched.start() + clause::last_joint(str::from_utf8(matched.as_bytes()).ok()?)?,
                )
            })
            .max()
    }

    /// Returns the new text, with a capital where the old text started a sentence with one.
    fn in_place_of(&self, found: &Captures<'_>, starts_a_sentence: bool) -> String {
        let group = |number: &str| {
            let matched = number.parse().ok().and_then(|number| found.get(number));
            String::from_utf8_lossy(matched.map_or(&[], |group| group.as_bytes())).into_owned()
        };
        let marks = pattern!(r"\$([0-9])|\$\{([0-9]):(word|digits|lower|capital|type|plural)\}");
        let new = marks.replace_all(&self.put, |mark: &regex::Captures<'_>| {
            match mark.get(3).map(|manner| (group(&mark[2]), manner.as_str())) {
                None => group(&mark[1]),
                Some((text, "word")) => {
                    text.parse().ok().and_then(number_word).map_or(text, str::to_owned)
                }
                Some((text, "plural")) => text.strip_suffix('s').unwrap_or(&text).to_owned(),
                Some((text, "digits")) => NUMBER_WORDS
                    .iter()
                    .position(|word| word.eq_ignore_ascii_case(&text))
                    .map_or(text, |number| number.to_string()),
                Some((text, "type")) => {
                    text.split(' ').map(as_a_type).collect::<Vec<_>>().join(" ")
                }
                Some((text, "lower")) => text.to_lowercase(),
                Some((text, _)) => super::capitalised(&text),
            }
        });
        if starts_a_sentence && !found[0].first().is_some_and(u8::is_ascii_lowercase) {
            super::capitalised(&new)
        } else {
            new.into_owned()
        }
    }
}
