//! A change that the program offers, to a deck or to any other text.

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

/// How strong the evidence for a fix is.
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

/// What a diff must make plain about a proposal's lines.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stress {
    Words,
    Spacing,
    Order,
}

/// What the proposals for one sort of text are sorted into.
pub trait Kind: Copy + Serialize {
    /// One step of what such a proposal does.
    type Edit: Clone + std::fmt::Debug;
    /// What a verdict on such a proposal is filed under.
    type Key: Clone + Ord + std::fmt::Debug;

    fn stress(self) -> Stress;

    /// A word of six letters at most to show in place of the confidence, where that says nothing.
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
    /// How good a stand-in is.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub grade: Option<Grade>,
    /// The card that it is about, where its lines do not make that plain.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub card: Option<String>,
    /// The name under which what proposes it can be switched off.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub rule: Option<String>,
    /// The lines as they are and as they would be. Either may be several lines, or none.
    pub before: String,
    pub after: String,
    pub reason: String,
    /// What else may be meant, the likeliest first.
    #[serde(serialize_with = "as_list")]
    pub alternatives: Arc<[Alternative]>,
    /// Which of the source's items it stands at.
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
    /// The names of its card and of the alternatives, the best first.
    pub fn offered(&self) -> impl Iterator<Item = &str> {
        self.card
            .iter()
            .chain(self.alternatives.iter().map(|other| &other.name))
            .map(String::as_str)
    }

    /// A sure one, without alternatives.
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

    /// Whether it is to be seen before it is accepted, even among many.
    pub fn needs_a_look(&self) -> bool {
        self.grade == Some(Grade::Poor)
    }

    /// A guess may put in a wrong card. A stand-in is no guess, since it says what it is.
    pub fn is_safe_unseen(&self) -> bool {
        self.grade.map_or(self.confidence > Confidence::Guess, |grade| grade > Grade::Poor)
    }

    pub fn making(mut self, edit: K::Edit) -> Self {
        self.edits.push(edit);
        self
    }

    /// What to tell a user who has not seen it being applied. A guess may be wrong, so it warns.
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

    /// Its lines as a diff, safe to show.
    pub fn marked_lines(&self) -> impl Iterator<Item = String> + '_ {
        let sides = [('-', &self.before), ('+', &self.after)].into_iter();
        sides.flat_map(|(mark, text)| {
            text.lines().map(move |line| format!("{mark} {}", printable(line)))
        })
    }
}
