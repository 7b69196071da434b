//! This module turns a set's typed text into card text, with symbols, italics, the card's name and reminders.

use std::ops::Range;

use regex::Captures;

use super::Preamble;
use crate::card::ability::ability_word;
use crate::card::keyword::without_reminders;
use crate::card::mana::marked_symbols;
use crate::card::mechanic::{Filling, Mechanic};
use crate::card::rich_text::ITALIC_SWITCH;
use crate::card::short_name;
use crate::card::{Face, ManaSymbol, RichText};
use crate::text::pattern;
use crate::text::splice::spliced;

/// Without this limit, replacing thousands of marks with a long name would make a huge field.
const MOST_OF_NAMES: usize = 4000;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Voice {
    Rules,
    /// In these rules, `0:` and `X:` are loyalty costs.
    Planeswalker,
    /// Flavour text and rulings are prose, which has no costs and no ability words.
    Prose,
}

#[derive(Clone, Copy)]
pub struct CardTextReader<'a> {
    pub name: &'a str,
    pub voice: Voice,
    pub preamble: &'a Preamble,
}

impl CardTextReader<'_> {
    /// Adds the marks that a designer may leave out, such as the braces of symbols and the italics of an ability word.
    fn spelt_out(&self, typed: &str, is_italic: bool) -> String {
        if self.voice == Voice::Prose {
            return typed.to_owned();
        }
        let edit = |(span, symbols): (Range<usize>, Vec<ManaSymbol>)| {
            (span, symbols.iter().map(ManaSymbol::to_string).collect())
        };
        let mut text = spliced(typed, self.shorthand(typed).into_iter().map(edit).collect());
        text = text.replace(" - ", " — ");
        if text.starts_with("* ") {
            text.replace_range(..1, "•");
        }
        let is_a_keyword = |word: &str| {
            self.preamble.keywords().iter().any(|own| {
                !own.reminder.is_empty()
                    && crate::text::strip_prefix_any_case(word, own.name()).is_some()
            })
        };
        if let Some((word, end)) =
            ability_word(&text).filter(|(word, _)| !is_italic && !is_a_keyword(&text[word.clone()]))
        {
            text.replace_range(word.start..end, &format!("<i>{}</i> — ", &text[word]));
        }
        text
    }

    /// `is_italic` says whether a `<i>` is open, before the paragraph and after it.
    pub fn paragraph(&self, typed: &str, is_italic: &mut bool) -> String {
        let text = self.spelt_out(&typed.replace(ITALIC_SWITCH, ""), *is_italic);
        let mut names = 0;
        let marks = pattern!(
            r"\\.|~|CARDNAME|(?i-u:</?i>|<br ?/?>|<(?:this|name|cardname|short)>)|\{[^{}\\]{1,16}\}"
        );
        let replaced = marks.replace_all(&text, |found: &Captures<'_>| {
            match found[0].to_ascii_lowercase().as_str() {
                escape if escape.starts_with('\\') => found[0][1..].to_owned(),
                braced if braced.starts_with('{') => symbols(&found[0]),
                tag @ ("<i>" | "</i>") => {
                    let was_italic = std::mem::replace(is_italic, tag == "<i>");
                    if was_italic == *is_italic { String::new() } else { ITALIC_SWITCH.to_string() }
                }
                tag if tag.starts_with("<br") => "\n".to_owned(),
                mark => {
                    let short = short_name(self.name).filter(|_| mark == "<short>");
                    names += self.name.len();
                    if names > MOST_OF_NAMES { &found[0] } else { short.unwrap_or(self.name) }
                        .to_owned()
                }
            }
        });
        replaced.into_owned()
    }

    pub fn text(&self, typed: &[&str]) -> RichText {
        let mut is_italic = false;
        let whole: Vec<String> =
            typed.iter().map(|line| self.paragraph(line, &mut is_italic)).collect();
        let paragraphs = whole.iter().flat_map(|text| text.split('\n')).map(str::trim);
        RichText::new(paragraphs.filter(|text| !text.is_empty()).collect::<Vec<_>>().join("\n"))
    }

    /// Returns a face's rules with reminders added. The first paragraph that uses one of `keywords` gets that keyword's
    /// reminder, unless it already ends in one.
    pub fn with_reminders(&self, face: &Face, keywords: &[Mechanic]) -> RichText {
        let mut waiting: Vec<&Mechanic> =
            keywords.iter().filter(|own| !own.reminder.is_empty()).collect();
        if waiting.is_empty() {
            return face.rules.clone();
        }
        let bracketed = |reminders: Vec<String>| {
            self.paragraph(&format!("({})", reminders.join(" ")), &mut false)
        };
        let filling = Filling::of(face);
        let mut paragraphs = Vec::new();
        let of_types: Vec<_> = waiting
            .iter()
            .filter(|own| own.is_type_of(face))
            .map(|own| filling.fill(&own.reminder))
            .collect();
        if !of_types.is_empty() && !face.explains_its_type() {
            paragraphs.push(bracketed(of_types));
        }
        for paragraph in face.rules.as_str().lines() {
            let mut searched = without_reminders(paragraph).replace(ITALIC_SWITCH, "");
            if !waiting.iter().any(|own| own.name() == self.name) {
                searched = face.without_own_name(&searched);
            }
            let mut used: Vec<_> = waiting
                .iter()
                .filter_map(|&own| Some((own, own.reminder_for(&searched, &filling)?)))
                .collect();
            waiting.retain(|own| !used.iter().any(|(other, _)| std::ptr::eq(*own, *other)));
            let closest: Vec<_> =
                used.iter().map(|(own, (span, _))| (span.clone(), own.openness())).collect();
            used.retain(|(own, (span, _))| {
                !closest.iter().any(|(other, openness)| other == span && *openness < own.openness())
            });
            used.sort_by_cached_key(|(_, (span, _))| span.start);
            paragraphs.push(if used.is_empty() || paragraph.ends_with(')') {
                paragraph.to_owned()
            } else {
                format!(
                    "{paragraph} {}",
                    bracketed(used.into_iter().map(|(_, (_, reminder))| reminder).collect())
                )
            });
        }
        RichText::new(paragraphs.join("\n"))
    }
}

/// Returns braced symbols in their standard spelling. Anything else is kept, so that the layout can warn of it.
pub fn symbols(braced: &str) -> String {
    let rare = ManaSymbol::parse_rare(&braced[1..braced.len() - 1]);
    match rare.map(|symbol| vec![symbol]).or_else(|| Some(marked_symbols(braced)?.0)) {
        Some(symbols) => symbols.iter().map(ManaSymbol::to_string).collect(),
        None => braced.to_owned(),
    }
}

/// Finds text that looks like a mistyped tag or mark, and returns a message and a hint about it.
pub fn likely_slip(typed: &str) -> Option<(String, &'static str)> {
    let found = pattern!(r"(?:^|[^\\])(?:(~[A-Za-z])|(</?[A-Za-z]{1,12}>))")
        .captures_iter(typed)
        .find(|found| {
        found.get(2).is_none_or(|tag| {
            !pattern!(r"(?i-u)^</?(?:i|br|this|name|cardname|short)>").is_match(tag.as_str())
        })
    })?;
    Some(match found.get(2) {
        Some(tag) => (
            format!("the tag {} is printed as typed", tag.as_str()),
            "the tags are <i>, <br>, <this> and <short>",
        ),
        _ => ("~ is the card's name".to_owned(), "for italics write <i>word</i>"),
    })
}
