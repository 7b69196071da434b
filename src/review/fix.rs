//! A proposed change, and the user's answers to those of one deck.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::card::CardId;
use crate::text::Diagnostic;
use crate::text::repair::tidy;

/// How strong the evidence for a fix is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Confidence {
    /// Only the id points to a card, or several cards are equally near.
    Guess,
    /// Exactly one card is a slip away, or a header field must be cut.
    Likely,
    /// The name is the card's, or the id's card resembles it.
    Sure,
}

impl Confidence {
    pub(crate) fn word(self) -> &'static str {
        ["guess", "likely", "sure"][self as usize]
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum FixKind {
    Card,
    Substitution,
    Sort,
    /// The spacing of card lines.
    Layout,
    Header,
    Description,
    Encoding,
}

impl FixKind {
    /// Whether it leaves the card lines alone.
    pub fn is_header(self) -> bool {
        matches!(self, Self::Header | Self::Description | Self::Encoding)
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Fix {
    /// What a decision is filed under. It names the incoming card, so that a yes never passes to another card.
    #[serde(skip)]
    pub key: String,
    pub line: usize,
    pub kind: FixKind,
    pub confidence: Confidence,
    /// The lines as they are and as they would be. Either may be several lines, or none.
    pub before: String,
    pub after: String,
    pub reason: String,
    /// Other cards that the line may mean, the likeliest first.
    pub alternatives: Vec<Alternative>,
    /// The source entry that it stands at.
    #[serde(skip)]
    pub entry: Option<usize>,
    #[serde(skip)]
    pub applied: bool,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Alternative {
    pub name: String,
    pub id: Option<CardId>,
}

impl Fix {
    /// What to tell a user who has not seen the fix being applied. A guess may be a wrong card, so it warns.
    pub fn report(&self) -> Diagnostic {
        let what = format!("{}: {}", tidy(&self.before), self.reason);
        match self.confidence {
            Confidence::Guess => Diagnostic::warning(format!("guessed at {what}")),
            _ => Diagnostic::note(format!("corrected {what}")),
        }
        .at_line(self.line)
    }

    /// Its lines as a diff, safe to show.
    pub fn marked_lines(&self) -> impl Iterator<Item = String> + '_ {
        let sides = [('-', &self.before), ('+', &self.after)].into_iter();
        sides.flat_map(|(mark, text)| {
            text.lines()
                .map(move |line| format!("{mark} {}", crate::text::safe::printable(line)))
        })
    }

    /// A sure fix, without alternatives.
    pub fn new(
        kind: FixKind,
        key: String,
        line: usize,
        [before, after]: [String; 2],
        reason: String,
    ) -> Self {
        Self {
            key,
            line,
            kind,
            confidence: Confidence::Sure,
            before,
            after,
            reason,
            alternatives: Vec::new(),
            entry: None,
            applied: false,
        }
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Decisions {
    /// Whether each fix was accepted, by its key.
    pub verdicts: BTreeMap<String, bool>,
    /// The card that the user chose for an entry.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub chosen: BTreeMap<usize, String>,
    /// Header values that the user set, by the field's key.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub fields: BTreeMap<String, String>,
}

impl Decisions {
    pub fn is_empty(&self) -> bool {
        self.verdicts.is_empty() && self.chosen.is_empty() && self.fields.is_empty()
    }

    /// Gives an entry another card, and accepts that.
    pub fn choose(&mut self, entry: usize, card_name: &str) {
        self.chosen.insert(entry, card_name.to_owned());
        self.verdicts.insert(card_key(entry, card_name), true);
    }

    /// Gives a header field a value, and accepts that.
    pub fn set_field(&mut self, field: crate::deck::Field, value: &str) {
        self.fields.insert(field.key().to_owned(), value.to_owned());
        self.verdicts.insert(set_key(field, value), true);
    }
}

pub fn card_key(entry: usize, card_name: &str) -> String {
    format!("card:{entry}:{card_name}")
}

pub fn set_key(field: crate::deck::Field, value: &str) -> String {
    format!("set:{}:{value}", field.key())
}
