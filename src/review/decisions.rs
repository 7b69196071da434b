//! The user's answers to the proposals for one file.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::proposal::{Confidence, Kind, Proposal};
use crate::catalog::{CardKey, Catalog};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(from = "bool", into = "bool")]
pub enum Verdict {
    Accepted,
    Rejected,
}

impl From<bool> for Verdict {
    fn from(accepted: bool) -> Self {
        if accepted { Self::Accepted } else { Self::Rejected }
    }
}

impl From<Verdict> for bool {
    fn from(verdict: Verdict) -> Self {
        verdict == Verdict::Accepted
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Decisions {
    /// By the proposal's key.
    pub verdicts: BTreeMap<String, Verdict>,
    /// What the user put in where no proposal would do, by what it is for. The review makes proposals of these.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub choices: BTreeMap<String, String>,
}

impl Decisions {
    pub const NONE: &Self = &Self { verdicts: BTreeMap::new(), choices: BTreeMap::new() };

    pub fn is_empty(&self) -> bool {
        self.verdicts.is_empty() && self.choices.is_empty()
    }

    pub fn verdict<K: Kind>(&self, proposal: &Proposal<K>) -> Option<Verdict> {
        self.verdicts.get(&proposal.key).copied()
    }

    /// A proposal without a verdict is applied if it is at least as certain as `undecided`.
    pub fn applies<K: Kind>(&self, proposal: &Proposal<K>, undecided: Option<Confidence>) -> bool {
        match self.verdict(proposal) {
            Some(verdict) => verdict == Verdict::Accepted,
            None => undecided.is_some_and(|least| proposal.confidence >= least),
        }
    }

    pub fn open<'a, K: Kind>(
        &'a self,
        proposals: &'a [Proposal<K>],
    ) -> impl Iterator<Item = &'a Proposal<K>> {
        proposals.iter().filter(|proposal| self.verdict(proposal).is_none())
    }

    /// Gives a verdict to those that have none.
    pub fn settle<'a, K: Kind + 'a>(
        &mut self,
        proposals: impl IntoIterator<Item = &'a Proposal<K>>,
        verdict: Verdict,
    ) {
        for proposal in proposals {
            self.verdicts.entry(proposal.key.clone()).or_insert(verdict);
        }
    }

    /// Puts in a value of the user's own, and accepts the proposal that it leads to.
    pub fn choose(&mut self, subject: &str, value: &str) {
        self.forget(subject);
        self.choices.insert(subject.to_owned(), value.to_owned());
        self.verdicts.insert(key_of(subject, value), Verdict::Accepted);
    }

    /// Drops the user's value for a subject, and the verdicts on all its values.
    pub fn forget(&mut self, subject: &str) {
        let prefix = key_of(subject, "");
        self.choices.remove(subject);
        self.verdicts.retain(|key, _| !key.starts_with(&prefix));
    }

    pub fn choice(&self, subject: &str) -> Option<&str> {
        self.choices.get(subject).map(String::as_str)
    }

    /// The value that stands for a subject: the user's own unless it is rejected since, or else an accepted proposal's.
    pub fn accepted(&self, subject: &str) -> Option<&str> {
        let prefix = key_of(subject, "");
        let verdicts = self
            .verdicts
            .range(prefix.clone()..)
            .map_while(|(key, verdict)| Some((key.strip_prefix(&prefix)?, verdict)));
        let mut accepted =
            verdicts.filter(|(_, verdict)| **verdict == Verdict::Accepted).map(|(value, _)| value);
        accepted.find(|&value| self.choice(subject).is_none_or(|own| own == value))
    }

    /// The key of the proposal to give a subject a card. Catalogs spell some names differently, and a verdict holds for each.
    pub fn key_of_card(&self, subject: &str, card: CardKey, catalog: &Catalog) -> String {
        let prefix = key_of(subject, "");
        let mut names =
            self.verdicts.range(prefix.clone()..).map_while(|(key, _)| key.strip_prefix(&prefix));
        let decided = names.find(|name| catalog.find_or_front(name) == Some(card));
        key_of(subject, decided.unwrap_or(&catalog[card].card.name))
    }

    /// Makes here the changes that led from `before` to `after`.
    pub fn follow(&mut self, before: &Self, after: &Self) {
        follow(&mut self.verdicts, &before.verdicts, &after.verdicts);
        follow(&mut self.choices, &before.choices, &after.choices);
    }
}

/// The key of the proposal to give a subject a value.
pub fn key_of(subject: &str, value: &str) -> String {
    format!("{subject}:{value}")
}

fn follow<V: PartialEq + Clone>(
    own: &mut BTreeMap<String, V>,
    before: &BTreeMap<String, V>,
    after: &BTreeMap<String, V>,
) {
    own.retain(|key, _| after.contains_key(key) || !before.contains_key(key));
    for (key, value) in after {
        if before.get(key) != Some(value) {
            own.insert(key.clone(), value.clone());
        }
    }
}
