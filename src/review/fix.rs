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

    /// Makes here the changes that led from `before` to `after`.
    pub fn follow(&mut self, before: &Self, after: &Self) {
        follow(&mut self.verdicts, &before.verdicts, &after.verdicts);
        follow(&mut self.chosen, &before.chosen, &after.chosen);
        follow(&mut self.fields, &before.fields, &after.fields);
    }

    /// Version 1 had a trade's list and line in its key. Where two keys become one, a rejection wins.
    pub fn renew_keys_of_version_1(&mut self) {
        let old_trade = crate::text::pattern!(r"^trade:.*?:[0-9]+:([A-Za-z]+):(.*)>(.*)$");
        for (key, accepted) in std::mem::take(&mut self.verdicts) {
            let renewed = old_trade
                .captures(&key)
                .map(|found| trade_key(&found[1], &found[2], &found[3]));
            *self.verdicts.entry(renewed.unwrap_or(key)).or_insert(true) &= accepted;
        }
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

fn follow<K: Ord + Clone, V: PartialEq + Clone>(
    own: &mut BTreeMap<K, V>,
    before: &BTreeMap<K, V>,
    after: &BTreeMap<K, V>,
) {
    own.retain(|key, _| after.contains_key(key) || !before.contains_key(key));
    own.extend(
        after
            .iter()
            .filter(|(key, value)| before.get(key) != Some(value))
            .map(|(key, value)| (key.clone(), value.clone())),
    );
}

/// It names neither the list nor its line, which change as the list is edited.
pub fn trade_key(zone: &str, outgoing: &str, incoming: &str) -> String {
    format!(
        "trade:{zone}:{}>{}",
        crate::text::fold(outgoing),
        crate::text::fold(incoming)
    )
}

pub fn card_key(entry: usize, card_name: &str) -> String {
    format!("card:{entry}:{card_name}")
}

pub fn set_key(field: crate::deck::Field, value: &str) -> String {
    format!("set:{}:{value}", field.key())
}
