//! This module finds the jobs that a card does in a deck, as `lists/words/jobs.toml` defines them.

use std::sync::{LazyLock, OnceLock};

use regex::bytes::{Regex, RegexBuilder};
use serde::{Deserialize, Serialize};

use crate::card::{Card, Face};

/// A job has this weight if it is the reason to play a card.
pub const HEAVIEST: u8 = 3;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct CardJob {
    pub name: String,
    /// These words end a reason, as "draws cards" does in "Both draw cards".
    pub does: String,
    tag: Option<String>,
    #[serde(default)]
    weight: u8,
    #[serde(default)]
    parts: Vec<String>,
    text: Option<String>,
    unless: Option<String>,
    never: Option<String>,
    never_on_a_land: Option<String>,
    /// The patterns are compiled at their first use, because cards with tags need few of them.
    #[serde(skip)]
    patterns: OnceLock<[Option<Regex>; 2]>,
    #[serde(skip)]
    exceptions: OnceLock<[Option<Regex>; 2]>,
}

static JOBS: LazyLock<Vec<CardJob>> = LazyLock::new(|| {
    #[derive(Deserialize)]
    struct Table {
        job: Vec<CardJob>,
    }
    let table: Table =
        toml::from_str(include_str!("../../lists/words/jobs.toml")).expect("the shipped jobs read");
    table.job
});

pub fn all() -> &'static [CardJob] {
    &JOBS
}

fn compiled(source: &Option<String>) -> Option<Regex> {
    let pattern = RegexBuilder::new(source.as_ref()?).unicode(false).build();
    Some(pattern.expect("the shipped jobs are patterns"))
}

impl CardJob {
    pub fn is_a_sum(&self) -> bool {
        !self.parts.is_empty()
    }

    fn is_ruled_out(&self, rules: &str, is_land: bool) -> bool {
        let [never, on_a_land] =
            self.exceptions.get_or_init(|| [&self.never, &self.never_on_a_land].map(compiled));
        never
            .iter()
            .chain(on_a_land.iter().filter(|_| is_land))
            .any(|pattern| pattern.is_match(rules.as_bytes()))
    }

    fn is_in(&self, rules: &str) -> bool {
        let [text, unless] = self.patterns.get_or_init(|| [&self.text, &self.unless].map(compiled));
        let mut matches = text.iter().flat_map(|text| text.find_iter(rules.as_bytes()));
        matches.any(|found| unless.as_ref().is_none_or(|unless| !unless.is_match(found.as_bytes())))
    }
}

/// This has a bit for each job.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Jobs(u64);

impl Jobs {
    /// Returns the jobs of all the card's faces. `tags` are separated by spaces, and are empty where none are known.
    pub fn of(card: &Card, tags: &str) -> Self {
        let rules: Vec<String> = card.faces.iter().map(rules_of).collect();
        Self::of_rules(&rules.join("\n"), tags, card.front().is_land())
    }

    pub(super) fn of_rules(rules: &str, tags: &str, is_land: bool) -> Self {
        let tags: Vec<&str> = tags.split_ascii_whitespace().collect();
        let mut jobs = Self::default();
        for (bit, job) in all().iter().enumerate() {
            let holds = match &job.tag {
                Some(tag) if !tags.is_empty() => tags.contains(&tag.as_str()),
                // A deck expects a land to make mana, so that does not count as ramp.
                _ if is_land && job.name == "ramp" => false,
                _ => job.is_in(rules) || job.parts.iter().any(|part| jobs.has(part)),
            };
            jobs.0 |= u64::from(holds && !job.is_ruled_out(rules, is_land)) << bit;
        }
        jobs
    }

    /// The jobs come in the order of `jobs.toml`.
    pub fn iter(self) -> impl Iterator<Item = &'static CardJob> {
        let mut left = self.0;
        std::iter::from_fn(move || {
            let bit = (left != 0).then(|| left.trailing_zeros())?;
            left &= left - 1;
            Some(&all()[bit as usize])
        })
    }

    pub fn has(self, name: &str) -> bool {
        self.iter().any(|job| job.name == name)
    }

    pub(super) fn shared_with(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }

    pub(super) fn without(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }

    pub(super) fn weight(self) -> u8 {
        self.iter().map(|job| job.weight).sum()
    }

    /// Returns the heaviest job, or the first of several that weigh the same.
    pub fn main(self) -> Option<&'static CardJob> {
        let weighty = self.iter().filter(|job| job.weight > 0);
        weighty.min_by_key(|job| HEAVIEST - job.weight)
    }

    pub(super) fn main_weight(self) -> u8 {
        self.main().map_or(0, |job| job.weight)
    }
}

/// Returns a face's rules as the patterns of jobs expect them.
pub fn rules_of(face: &Face) -> String {
    in_lower_case(&face.nameless_rules())
}

pub fn in_lower_case(rules: &str) -> String {
    rules.trim().to_lowercase().replace('’', "'").replace('−', "-")
}
