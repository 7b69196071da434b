//! A proposal is a change that the program offers to make to a deck or to any other text.

pub mod history;
pub mod verdicts;

pub use self::verdicts::Verdict;
use std::sync::Arc;

use serde::Serialize;

use crate::card::{CardId, Numbering};
use crate::catalog::Known;
use crate::likeness::Grade;
use crate::text::Diagnostic;
use crate::text::repair::tidy;
use crate::text::safe::printable;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, strum::IntoStaticStr)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
#[strum(serialize_all = "kebab-case")]
pub enum Confidence {
    /// Only the id points to a card, or several cards are equally near.
    Guess,
    /// Exactly one card is spelt nearly the same, or a header field must be cut.
    Likely,
    /// The name is the card's, or the id's card resembles it.
    Sure,
}

impl Confidence {
    pub fn word(self) -> &'static str {
        self.into()
    }
}

/// The stress says what a diff must make plain about a proposal's lines.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stress {
    Words,
    Spacing,
    Order,
}

/// Each sort of text has a type with this trait, which lists the kinds of proposal for it.
pub trait Kind: Copy + Serialize {
    type Edit: Clone + std::fmt::Debug;
    /// A verdict on such a proposal is filed under this key.
    type Key: Clone + Ord + std::fmt::Debug;

    fn stress(self) -> Stress;

    /// Returns a word of at most six letters to show in place of the confidence, where that would mean nothing.
    fn label(self) -> Option<&'static str> {
        None
    }
}

#[derive(Clone, Debug, Serialize)]
pub struct Proposal<K: Kind> {
    #[serde(skip)]
    pub key: K::Key,
    pub line: usize,
    pub kind: K,
    pub confidence: Confidence,
    /// For a stand-in, this says how good it is.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub grade: Option<Grade>,
    /// This names the card that the proposal is about, where its lines do not make that plain.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub card: Option<String>,
    /// The rule that made the proposal can be switched off under this name.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub rule: Option<String>,
    /// `before` and `after` are the lines as they are and as they would be. Either may be several lines, or none.
    pub before: String,
    pub after: String,
    pub reason: String,
    /// These are the other things that may be meant, with the likeliest first.
    #[serde(serialize_with = "as_list")]
    pub alternatives: Arc<[Alternative]>,
    /// This is the index of the item in the source, such as a line or a card, where the proposal belongs.
    #[serde(skip)]
    pub place: Option<usize>,
    #[serde(skip)]
    pub edits: Vec<K::Edit>,
    #[serde(skip)]
    pub applied: bool,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Alternative {
    pub name: String,
    pub id: Option<CardId>,
}

fn as_list<S: serde::Serializer>(alternatives: &[Alternative], out: S) -> Result<S::Ok, S::Error> {
    out.collect_seq(alternatives)
}

impl Alternative {
    pub fn of(known: &Known, numbering: Option<Numbering>) -> Self {
        let identity = numbering.and_then(|numbering| known.identity(numbering, None));
        Self { name: known.card.name.clone(), id: identity.map(|identity| identity.id) }
    }
}

impl<K: Kind> Proposal<K> {
    /// Returns the names of the proposal's card and of its alternatives, with the best first.
    pub fn offered(&self) -> impl Iterator<Item = &str> {
        self.card
            .iter()
            .chain(self.alternatives.iter().map(|other| &other.name))
            .map(String::as_str)
    }

    pub fn new(
        kind: K,
        key: K::Key,
        line: usize,
        [before, after]: [String; 2],
        reason: String,
    ) -> Self {
        Self {
            key,
            line,
            kind,
            confidence: Confidence::Sure,
            grade: None,
            card: None,
            rule: None,
            before,
            after,
            reason,
            alternatives: Arc::default(),
            place: None,
            edits: Vec::new(),
            applied: false,
        }
    }

    pub fn label(&self) -> &'static str {
        let own = self.grade.map(Grade::word).or(self.kind.label());
        own.unwrap_or(self.confidence.word())
    }

    /// Says whether the user must see the proposal before it is accepted, even when accepting many at once.
    pub fn needs_a_look(&self) -> bool {
        self.grade == Some(Grade::Poor)
    }

    /// Says whether the proposal may be accepted unseen. A guess may not, since it may put in a wrong card. A stand-in
    /// does not claim to be the right card, so it goes by its grade.
    pub fn is_safe_unseen(&self) -> bool {
        self.grade.map_or(self.confidence > Confidence::Guess, |grade| grade > Grade::Poor)
    }

    pub fn making(mut self, edit: K::Edit) -> Self {
        self.edits.push(edit);
        self
    }

    /// Tells a user who has not seen the proposal that it was applied. A guess may be wrong, so it gets a warning.
    pub fn report(&self) -> Diagnostic {
        let what = format!("{}: {}", tidy(&self.before), self.reason);
        let report = match self.confidence {
            _ if self.needs_a_look() => Diagnostic::warning(&self.reason),
            _ if self.grade.is_some() => Diagnostic::note(&self.reason),
            Confidence::Guess => Diagnostic::warning(format!("guessed at {what}")),
            _ => Diagnostic::note(format!("corrected {what}")),
        };
        report.at_line(self.line)
    }

    /// Returns the proposal's lines as a diff that is safe to print.
    pub fn marked_lines(&self) -> impl Iterator<Item = String> + '_ {
        let sides = [('-', &self.before), ('+', &self.after)].into_iter();
        sides.flat_map(|(mark, text)| {
            text.lines().map(move |line| format!("{mark} {}", printable(line)))
        })
    }
}
