//! This module says, in a player's words, how well one card takes another's place.

use std::borrow::Borrow;

use serde::Serialize;

use super::Index;
use super::profile::{KEYWORDS, Profile, Sort, Traits};
use crate::card::Card;
use crate::card::identity::ColorSet;

/// From the first overlap of words or tags, two cards do their job alike. From the second, they read nearly the same.
const SIMILAR_TEXT: f32 = 0.35;
const SAME_TEXT: f32 = 0.6;
/// The first gap in size allows one point of power, and the second allows one each of power and toughness.
const SAME_BODY: f32 = 1.0;
const SIMILAR_BODY: f32 = 1.7;
/// A card with a higher rank than this is seldom played.
const SELDOM_PLAYED: u32 = 12_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, strum::IntoStaticStr)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
pub enum Grade {
    /// It lacks the card's main job, or is far from its cost.
    Poor,
    /// It does the main job, or has the body of a creature that is played for that.
    Fair,
    /// It does the job in much the same way, for the same mana or one apart.
    Close,
}

impl Grade {
    /// `text` is the larger of the two cards' overlaps in words and in tags.
    pub(super) fn of(from: &Traits, to: &Traits, text: f32) -> Self {
        if from.function == to.function {
            Self::Close
        } else if from.mana.len() > 0 {
            grade_of_a_land(from, to, text)
        } else {
            grade(from, to, text)
        }
    }
    pub fn word(self) -> &'static str {
        self.into()
    }
}

#[derive(Clone, Debug)]
pub struct Comparison {
    pub grade: Grade,
    /// These are whole sentences, such as "Both draw cards. It costs 1 more."
    pub reason: String,
}

impl Comparison {
    pub fn sentences(&self, stand_in: &str) -> String {
        format!("{stand_in} is a {} stand-in. {}", self.grade.word(), self.reason)
    }
}

/// Joins the parts with commas, and the last with "and".
fn listed<S: Borrow<str>>(parts: &[S]) -> String {
    let [first @ .., last] = parts else { return String::new() };
    // Without a comma, "does not gain life and costs less" would be misread.
    let comma = if first.iter().any(|part| part.borrow().contains("does not")) { "," } else { "" };
    match first {
        [] => last.borrow().to_owned(),
        _ => format!("{}{comma} and {}", first.join(", "), last.borrow()),
    }
}

impl<K: Copy> Index<K> {
    pub fn compare(&self, own: (&Card, &Profile), other: (&Card, &Profile)) -> Comparison {
        let from = &own.1.traits;
        let to = &other.1.traits;
        if from.function == to.function {
            return Comparison { grade: Grade::Close, reason: "It does the same.".to_owned() };
        }
        let [words, tags] = self.overlap(own.1, other.1);
        let text = words.max(tags);
        let sizes = own.0.front().size.as_ref().zip(other.0.front().size.as_ref());
        let clauses = [
            on_mana(from, to),
            on_other_jobs(from, to, text),
            (from.sort != to.sort)
                .then(|| format!("is {} in place of {}", in_words(to.sort), in_words(from.sort))),
            sizes.map(|(own, others)| {
                if own == others {
                    "has the same size".to_owned()
                } else {
                    format!("is {others} in place of {own}")
                }
            }),
            on_keywords("keeps", from.keywords & to.keywords),
            on_keywords("lacks", from.keywords & !to.keywords),
            (to.is_narrow && !from.is_narrow).then(|| "works on fewer cards".to_owned()),
            (from.repeats && !to.repeats && from.jobs.shared_with(to.jobs).weight() > 0)
                .then(|| "acts only once".to_owned()),
            on_cost(from, to),
        ];
        let shared = from.jobs.shared_with(to.jobs).main().map(|job| format!("Both {}.", job.does));
        let rest = Vec::from_iter(clauses.into_iter().flatten());
        let rest = (!rest.is_empty()).then(|| format!("It {}.", listed(&rest)));
        Comparison {
            grade: Grade::of(from, to, text),
            reason: Vec::from_iter(shared.into_iter().chain(rest)).join(" "),
        }
    }
}

fn grade_of_a_land(from: &Traits, to: &Traits, text: f32) -> Grade {
    let has_its_colors = from.mana.is_within(to.mana);
    if has_its_colors
        && (from.job_weight <= 1 || text >= SIMILAR_TEXT)
        && (from.mana.len() > 1 || text >= SIMILAR_TEXT)
    {
        Grade::Close
    } else if has_its_colors || from.mana.shared_with(to.mana).len() > 1 {
        Grade::Fair
    } else {
        Grade::Poor
    }
}

fn grade(from: &Traits, to: &Traits, text: f32) -> Grade {
    let shared = from.jobs.shared_with(to.jobs);
    let main = from.jobs.main_weight();
    let has_its_job = main > 0 && shared.main_weight() == main;
    let has_most_jobs = has_its_job && shared.weight() * 3 >= from.job_weight * 2;
    let size_is_within = |gap: f32| from.size_gap(to).is_some_and(|own| own <= gap);
    let has_its_keywords = from.keywords & !to.keywords == 0;
    let does_it_alike =
        (has_most_jobs || main == 0) && text >= if main > 1 { SIMILAR_TEXT } else { SAME_TEXT };
    let is_narrower = to.is_narrow && !from.is_narrow;
    let acts_less_often = from.repeats && !to.repeats && !from.is_plain;
    // A job that is shared in name alone is done badly by a card that nobody plays, and is no more than a side effect
    // if it weighs little.
    let is_played = to.rank.is_none_or(|rank| rank <= SELDOM_PLAYED);
    let is_worn = |card: &Traits| matches!(card.sort, Sort::Equipment | Sort::Aura);
    let does_its_job = has_its_job
        && (main > 1 || from.sort == to.sort || text >= SAME_TEXT)
        && (is_played || text >= SIMILAR_TEXT);
    let is_close = !acts_less_often
        && match from.body {
            Some(_) if from.is_plain => has_its_keywords && size_is_within(SAME_BODY),
            Some(_) => does_it_alike && size_is_within(SIMILAR_BODY),
            None => does_it_alike && to.body.is_none(),
        };
    // Similar words alone do not make a spell fit for a creature's place.
    let keeps_the_body = from.sort != Sort::Creature || to.sort == Sort::Creature;
    let is_fair = does_its_job
        || (shared.main_weight() > 1 && text >= SIMILAR_TEXT)
        || (main <= 1
            && keeps_the_body
            && (text >= SIMILAR_TEXT || (from.is_plain && size_is_within(SIMILAR_BODY))));
    match from.curve_gap(to) {
        _ if (from.sort == Sort::Land) != (to.sort == Sort::Land) => Grade::Poor,
        _ if is_narrower && !from.is_plain => Grade::Poor,
        _ if from.sort == Sort::Creature && to.is_a_defender() && !from.is_a_defender() => {
            Grade::Poor
        }
        _ if from.sort == Sort::Equipment && !is_worn(to) => Grade::Poor,
        0..=1 if is_close && from.mana_value.abs_diff(to.mana_value) <= 1 => Grade::Close,
        0..=2 if is_close || is_fair => Grade::Fair,
        _ => Grade::Poor,
    }
}

fn on_mana(from: &Traits, to: &Traits) -> Option<String> {
    let colors = |colors: ColorSet| match colors.len() {
        0 => "only colourless mana".to_owned(),
        5 => "any colour".to_owned(),
        _ => {
            colors.iter().map(|color| color.word().to_lowercase()).collect::<Vec<_>>().join(" or ")
        }
    };
    let verb = if to.fetches { "fetches" } else { "makes" };
    (to.sort == Sort::Land).then(|| match from.mana.without(to.mana) {
        _ if from.mana == to.mana && to.mana.len() > 0 => {
            format!("{verb} {} too", colors(to.mana))
        }
        lost if (1..5).contains(&lost.len()) && to.mana.len() > 0 && from.mana.len() < 5 => {
            format!("{verb} {} but not {}", colors(to.mana), colors(lost))
        }
        _ => format!("{verb} {}", colors(to.mana)),
    })
}

fn on_other_jobs(from: &Traits, to: &Traits, text: f32) -> Option<String> {
    let shares_a_job = from.jobs.shared_with(to.jobs).main().is_some();
    let lost = from.jobs.without(to.jobs).main().map(|job| format!("does not {}", job.does));
    match lost {
        _ if shares_a_job || from.is_plain || from.mana.len() > 0 => lost,
        Some(lost) if text >= SIMILAR_TEXT => Some(format!("has similar text but {lost}")),
        None if text >= SIMILAR_TEXT => Some("has similar text".to_owned()),
        _ => lost.or(Some("does something else".to_owned())),
    }
}

fn on_keywords(verb: &str, bits: u16) -> Option<String> {
    let had = (0..).zip(KEYWORDS).filter(|(bit, _)| bits >> bit & 1 == 1);
    let words: Vec<&str> = had.map(|(_, word)| word).collect();
    (!words.is_empty()).then(|| format!("{verb} {}", listed(&words)))
}

fn on_cost(from: &Traits, to: &Traits) -> Option<String> {
    let way = if to.mana_value > from.mana_value { "more" } else { "less" };
    (to.sort != Sort::Land).then(|| match to.mana_value.abs_diff(from.mana_value) {
        0 => "costs the same".to_owned(),
        gap => format!("costs {gap} {way}"),
    })
}

fn in_words(sort: Sort) -> &'static str {
    match sort {
        Sort::Land => "a land",
        Sort::Creature => "a creature",
        Sort::Instant => "an instant",
        Sort::Sorcery => "a sorcery",
        Sort::Aura => "an Aura",
        Sort::Equipment => "an Equipment",
        Sort::Planeswalker => "a planeswalker",
        Sort::Enchantment => "an enchantment",
        Sort::Artifact => "an artifact",
    }
}
