//! This module keeps the user's answers to the proposals for one file.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::{Confidence, Kind, Proposal};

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

/// This holds the verdicts under their proposals' keys `K`, and the user's own values under their topics `T`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Verdicts<K, T> {
    pub verdicts: BTreeMap<K, Verdict>,
    /// These are the values that the user put in where no proposal would do. The review makes proposals of them.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub choices: BTreeMap<T, String>,
}

impl<K, T> Default for Verdicts<K, T> {
    fn default() -> Self {
        Self { verdicts: BTreeMap::new(), choices: BTreeMap::new() }
    }
}

impl<K: Ord + Clone, T: Ord + Clone> Verdicts<K, T> {
    pub fn is_empty(&self) -> bool {
        self.verdicts.is_empty() && self.choices.is_empty()
    }

    pub fn verdict<P: Kind<Key = K>>(&self, proposal: &Proposal<P>) -> Option<Verdict> {
        self.verdicts.get(&proposal.key).copied()
    }

    /// A proposal without a verdict is applied if it is at least as certain as `undecided`.
    pub fn applies<P: Kind<Key = K>>(
        &self,
        proposal: &Proposal<P>,
        undecided: Option<Confidence>,
    ) -> bool {
        match self.verdict(proposal) {
            Some(verdict) => verdict == Verdict::Accepted,
            None => undecided.is_some_and(|least| proposal.confidence >= least),
        }
    }

    pub fn open<'a, P: Kind<Key = K>>(
        &'a self,
        proposals: &'a [Proposal<P>],
    ) -> impl Iterator<Item = &'a Proposal<P>> {
        proposals.iter().filter(|proposal| self.verdict(proposal).is_none())
    }

    /// Gives the verdict to each of the proposals that has none yet.
    pub fn settle<'a, P: Kind<Key = K> + 'a>(
        &mut self,
        proposals: impl IntoIterator<Item = &'a Proposal<P>>,
        verdict: Verdict,
    ) {
        for proposal in proposals {
            self.verdicts.entry(proposal.key.clone()).or_insert(verdict);
        }
    }

    pub fn choice(&self, topic: &T) -> Option<&str> {
        self.choices.get(topic).map(String::as_str)
    }

    /// Converts the keys and topics to other types, by way of the text that they are stored as.
    pub fn converted<L: From<String> + Ord, U: From<String> + Ord>(self) -> Verdicts<L, U>
    where
        K: Into<String>,
        T: Into<String>,
    {
        Verdicts {
            verdicts: self
                .verdicts
                .into_iter()
                .map(|(key, verdict)| (key.into().into(), verdict))
                .collect(),
            choices: self
                .choices
                .into_iter()
                .map(|(topic, value)| (topic.into().into(), value))
                .collect(),
        }
    }

    /// Makes the same changes to these verdicts that led from `before` to `after`.
    pub fn follow(&mut self, before: &Self, after: &Self) {
        follow(&mut self.verdicts, &before.verdicts, &after.verdicts);
        follow(&mut self.choices, &before.choices, &after.choices);
    }
}

fn follow<K: Ord + Clone, V: PartialEq + Clone>(
    own: &mut BTreeMap<K, V>,
    before: &BTreeMap<K, V>,
    after: &BTreeMap<K, V>,
) {
    own.retain(|key, _| after.contains_key(key) || !before.contains_key(key));
    for (key, value) in after {
        if before.get(key) != Some(value) {
            own.insert(key.clone(), value.clone());
        }
    }
}
