//! This module shows a designer the real cards most like a custom one, and how real cards word a sentence.

use rustc_hash::FxHashMap;

use super::{Catalog, Detail};
use crate::card::{Card, Face};
use crate::likeness::{Phrase, Profile};
use crate::text::wording::capitalised;
use crate::text::{fold, pattern, span_of};

/// The sentences of this many cards are compared.
const CARDS_READ: usize = 300;
const MOST_OFFERED: usize = 20;
/// A sentence gains this much each time the number of its cards doubles, so that the usual wording comes first.
const FOR_BEING_USUAL: f32 = 0.04;

/// A sentence's score is multiplied by this for each of the designer's words that it lacks.
const FOR_EACH_WORD_LOST: f32 = 0.8;

pub struct Wording {
    pub text: String,
    pub card: String,
    /// The wording lacks these words of the designer's, so it may mean something else.
    pub lacking: Vec<String>,
}

/// Returns the spans of a text's sentences. A cost, a chapter or an ability word counts as a sentence of its own.
pub fn sentences(text: &str) -> impl Iterator<Item = std::ops::Range<usize>> {
    let sentence = pattern!(r#"(?m)(?:[^."\n]|"[^"\n]*[^."\n]")*?(?:"[^"\n]*\."|\.|:| [-—] |$)"#);
    let trimmed = sentence
        .find_iter(text)
        .map(|found| found.as_str().trim_start_matches([' ', '•', '*']).trim_end());
    trimmed.filter(|own| !own.is_empty()).map(|own| span_of(text, own))
}

/// Puts the designer's numbers into a real sentence, if both sentences have equally many.
fn with_numbers_of(typed: &str, real: &str) -> String {
    let number = pattern!(r"\b[0-9]+\b");
    let mut own = number.find_iter(typed);
    if number.find_iter(typed).count() != number.find_iter(real).count() {
        return real.to_owned();
    }
    number
        .replace_all(real, |_: &regex::Captures<'_>| own.next().map_or("", |found| found.as_str()))
        .into_owned()
}

/// Returns the typed words that the real sentence lacks. Articles and plural endings don't count.
fn lacking(typed: &str, real: &str) -> Vec<String> {
    let words = |text: &str| {
        pattern!(r"[\w+/-]{3,}|[0-9]+")
            .find_iter(&text.to_lowercase())
            .map(|word| word.as_str().to_owned())
            .collect::<Vec<_>>()
    };
    let mut typed = words(typed);
    let real = words(real);
    typed.retain(|word| {
        !["the", "this"].contains(&word.as_str())
            && !real.iter().any(|own| own.trim_end_matches('s') == word.trim_end_matches('s'))
    });
    typed
}

impl Catalog {
    /// Returns the real cards that are most like a card, the nearest first.
    pub fn precedents(&self, card: &Card) -> Vec<&Card> {
        let keys = Profile::of(card, "")
            .map(|profile| self.likeness().akin(&profile))
            .into_iter()
            .flatten();
        let others =
            keys.map(|key| &self[key].card).filter(|other| fold(&other.name) != fold(&card.name));
        others.take(MOST_OFFERED).collect()
    }

    /// Returns the ways in which real cards word a sentence of a face, the nearest first.
    pub fn wordings(&self, typed: &str, face: &Face) -> Vec<Wording> {
        let itself = |kind: &str| {
            if kind == "spell" { "~".to_owned() } else { format!("this {kind}") }
        };
        let phrase_of = |text: &str, face: &Face| Phrase::of(&face.without_own_name(text));
        let asked = phrase_of(typed, face);
        let index = self.likeness();
        let mut found = FxHashMap::<String, (usize, &str)>::default();
        for known in index
            .nearest_in_words(&asked, CARDS_READ)
            .map(|key| &self[key])
            .filter(|known| known.detail == Detail::Full)
        {
            let real = known.card.front();
            let rules = real.bare_rules();
            let old = format!("this {}", real.kind_word());
            let new = itself(face.kind_word());
            let rules = match real.kind_word() {
                "spell" => rules,
                _ => rules.replace(&old, &new).replace(&capitalised(&old), &capitalised(&new)),
            };
            for span in sentences(&rules) {
                found
                    .entry(with_numbers_of(typed, &rules[span]))
                    .or_insert((0, &known.card.name))
                    .0 += 1;
            }
        }
        let scored = found.into_iter().map(|(text, (cards, card))| {
            let likeness = index.in_words(&asked, &Phrase::of(&text));
            let lacking = lacking(&face.without_own_name(typed), &text);
            (
                FOR_EACH_WORD_LOST.powi(lacking.len() as i32)
                    * likeness
                    * (1.0 + FOR_BEING_USUAL * (cards as f32).log2()),
                Wording { text, card: card.to_owned(), lacking },
            )
        });
        let mut scored: Vec<_> = scored.filter(|(points, _)| *points > 0.0).collect();
        scored.sort_by(|(one, first), (other, second)| {
            other.total_cmp(one).then(first.text.cmp(&second.text))
        });
        scored.into_iter().take(MOST_OFFERED).map(|(_, wording)| wording).collect()
    }
}
