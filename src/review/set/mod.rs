//! This module makes proposals for a set's text. Each changes one stretch of the file, and no other byte.

pub mod changes;
pub mod merge;
pub mod proof;
pub mod replace;

use std::ops::Range;

use serde::Serialize;

use super::proposals::verdicts::Verdicts;
use super::proposals::{Confidence, Kind, Proposal, Stress};
use crate::spoiler::{Field, Place, Spoiler};
use crate::text::lines::lines;
use crate::text::span_of;
use crate::text::splice::{Edit, spliced};

pub type TextDecisions = Verdicts<String, String>;
pub type TextFix = Proposal<TextKind>;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum TextKind {
    Replace,
    Spelling,
    Wording,
    /// The fix is about the card's own name.
    Name,
    /// The fix adds the reminder text of a real keyword.
    Reminder,
    /// The fix adds a token that a card creates.
    Token,
    /// The card was changed both here and on disk, and this takes the other version.
    Clash,
    /// This proposes nothing, and only shows how two versions differ.
    Difference(changes::How),
}

impl Kind for TextKind {
    type Edit = Edit;
    type Key = String;

    fn stress(self) -> Stress {
        Stress::Words
    }

    fn label(self) -> Option<&'static str> {
        match self {
            Self::Difference(how) => Some(how.word()),
            Self::Clash => Some("clash"),
            _ => None,
        }
    }
}

impl TextFix {
    /// Returns the word that a spelling fix replaces. `text` is the text that the fix was made for.
    pub fn misspelt_word<'a>(&self, text: &'a str) -> Option<&'a str> {
        text.get(self.edits.first()?.0.clone())
            .filter(|word| self.kind == TextKind::Spelling && !word.is_empty())
    }

    /// Returns the same fix with `word` put in, if that is one of its alternatives. The fix was made for `text`.
    pub fn with_alternative(&self, word: &str, text: &str) -> Option<Self> {
        let at = self.alternatives.iter().position(|other| other.name == word)?;
        let (span, best) = self.edits.first()?;
        let typed = text.get(span.clone())?;
        let after_with = |start: usize, new: &str| {
            spliced(&self.after, vec![(start..start + best.len(), new.to_owned())])
        };
        let mut starts = self.after.match_indices(best).map(|(start, _)| start);
        let start = starts.find(|&start| after_with(start, typed) == self.before)?;
        // The words form a ring, so that taking the first alternative again and again comes back to the best.
        let mut others = self.alternatives.to_vec();
        let mut taken = others.remove(at);
        taken.name.clone_from(best);
        others.insert(0, taken);
        others.rotate_left((at + 1) % self.alternatives.len());
        Some(Self {
            after: after_with(start, word),
            edits: vec![(span.clone(), word.to_owned())],
            alternatives: others.into(),
            ..self.clone()
        })
    }
}

/// A passage is one line of a field's value, as it is typed.
#[derive(Clone, Debug)]
pub struct Passage<'a> {
    /// This names the card or the keyword that the passage belongs to.
    pub owner: &'a str,
    /// This is the place of that card in the set.
    pub card: Option<usize>,
    pub field: Field,
    pub line: usize,
    /// The passage starts at this byte of the file.
    pub start: usize,
    pub text: &'a str,
}

fn passages_of<'a>(
    text: &'a str,
    place: &Place,
    owner: &'a str,
    card: Option<usize>,
) -> Vec<Passage<'a>> {
    let mut passages = Vec::new();
    for (field, span) in &place.fields {
        let first_line = place.lines.start
            + lines(&text[place.span.start..span.start])
                .filter(|line| !line.ending.is_empty())
                .count();
        for line in lines(&text[span.clone()]).filter(|line| {
            !line.is_blank() && (line.number == 1 || !line.trimmed().starts_with('#'))
        }) {
            passages.push(Passage {
                owner,
                card,
                field: *field,
                line: first_line + line.number - 1,
                start: span_of(text, line.trimmed()).start,
                text: line.trimmed(),
            });
        }
    }
    passages
}

/// Returns the passages of the header and the keywords, and then those of each card.
pub fn passages<'a>(text: &'a str, spoiler: &'a Spoiler) -> impl Iterator<Item = Passage<'a>> {
    let others =
        spoiler.others.iter().flat_map(|place| passages_of(text, place, place.title(text), None));
    let cards = spoiler.cards.iter().enumerate().flat_map(move |(at, listed)| {
        listed
            .places
            .iter()
            .flat_map(move |place| passages_of(text, place, &listed.card.name, Some(at)))
    });
    others.chain(cards)
}

impl Passage<'_> {
    /// Makes a sure proposal to put `new` in place of a part of the passage. Its key lasts until the passage changes.
    pub fn propose(
        &self,
        kind: TextKind,
        part: Range<usize>,
        new: &str,
        reason: String,
    ) -> TextFix {
        let after = spliced(self.text, vec![(part.clone(), new.to_owned())]);
        let key = format!(
            "{}:{:x}:{}:{new}",
            self.owner,
            crate::text::fingerprint(self.text.as_bytes()),
            part.start
        );
        TextFix {
            card: Some(self.owner.to_owned()),
            place: self.card,
            ..Proposal::new(kind, key, self.line, [self.text.to_owned(), after], reason)
        }
        .making((self.start + part.start..self.start + part.end, new.to_owned()))
    }
}

/// Returns the edits of the proposals that apply. Of two that touch the same text, only the first is kept.
pub fn edits<'a>(
    proposals: impl IntoIterator<Item = &'a TextFix>,
    decisions: &TextDecisions,
    undecided: Option<Confidence>,
) -> Vec<Edit> {
    let applied = proposals.into_iter().filter(|proposal| decisions.applies(proposal, undecided));
    let mut edits: Vec<Edit> = applied.flat_map(|proposal| proposal.edits.clone()).collect();
    edits.sort_by_cached_key(|(span, _)| span.start);
    edits.dedup_by(|(later, _), (earlier, _)| later.start < earlier.end);
    edits
}
