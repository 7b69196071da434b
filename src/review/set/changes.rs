//! This module finds how two versions of a set differ, card by card.

use std::collections::VecDeque;

use rustc_hash::{FxHashMap, FxHashSet};
use serde::Serialize;

use super::{TextFix, TextKind};
use crate::card::Card;
use crate::spoiler::set::write::{self, Fields};
use crate::spoiler::{Field, Spoiler};
use crate::text::fold::{fold, words};

/// With more possible pairs than this, a renamed card is recognised only if its other fields are the same.
const MOST_PAIRS: usize = 1_000_000;
/// Two cards must have this share of their words in common to count as one card that was renamed.
const LEAST_LIKENESS: f32 = 0.6;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum How {
    Added,
    Removed,
    Changed,
    Renamed,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct FieldChange {
    pub field: &'static str,
    /// Faces are counted from 1.
    pub face: usize,
    pub before: String,
    pub after: String,
}

#[derive(Clone, Debug, Serialize)]
pub struct CardChange {
    /// This is the name of a card, a keyword or the header.
    pub name: String,
    pub kind: How,
    /// This is the old name, if the name has changed.
    pub was: Option<String>,
    pub fields: Vec<FieldChange>,
    /// This is true if the card must be printed, because it is new or an older printed copy would be wrong.
    pub reprint: bool,
    /// This is the card's place in the newer set.
    #[serde(skip)]
    pub card: Option<usize>,
}

impl How {
    pub fn word(self) -> &'static str {
        match self {
            Self::Added => "new",
            Self::Removed => "gone",
            Self::Changed => "change",
            Self::Renamed => "rename",
        }
    }
}

/// An entry is a card, a keyword, a mana symbol or the header.
struct Entry<'a> {
    name: String,
    /// The text has `~` for the card's own name, so that renaming the card does not change its text.
    records: Vec<Fields>,
    card: Option<(usize, &'a Card)>,
}

impl Entry<'_> {
    fn body(&self) -> String {
        let fields = self.records.iter().flatten();
        let telling = fields.filter(|(field, _)| {
            !matches!(field, Field::Name | Field::Keyword | Field::Number | Field::Rarity)
        });
        telling.map(|(_, value)| format!("{value}\n")).collect()
    }
}

fn entries(set: &Spoiler) -> Vec<Entry<'_>> {
    let other = |name: String, fields: Fields| Entry { name, records: vec![fields], card: None };
    let mut entries = vec![other("Header".to_owned(), write::header(&set.preamble.header))];
    entries.extend(set.preamble.keywords().iter().map(|own| {
        other(
            format!(
                "Keyword {}",
                if own.definition.contains(|c: char| c.is_ascii_digit()) {
                    &own.definition
                } else {
                    own.name()
                }
            ),
            write::keyword(own),
        )
    }));
    entries.extend(
        set.preamble
            .symbols
            .iter()
            .map(|own| other(format!("Mana Symbol {}", own.0), write::symbol(own))),
    );
    for (at, card) in set.each_card().enumerate() {
        let mut records = write::card(card, &set.preamble);
        for (fields, face) in records.iter_mut().zip(&card.faces) {
            for (_, value) in fields.iter_mut().filter(|(field, _)| field.is_text()) {
                *value = face.without_own_name(value);
            }
        }
        entries.push(Entry { name: card.name.clone(), records, card: Some((at, card)) });
    }
    entries
}

/// A pairing links each newer entry to the older one that it is a version of.
struct Pairing {
    older_of: Vec<Option<usize>>,
    is_taken: Vec<bool>,
}

impl Pairing {
    fn pair(&mut self, old: usize, new: usize) {
        self.older_of[new] = Some(old);
        self.is_taken[old] = true;
    }

    fn unpaired(&self) -> (Vec<usize>, Vec<usize>) {
        (
            (0..self.is_taken.len()).filter(|&old| !self.is_taken[old]).collect(),
            (0..self.older_of.len()).filter(|&new| self.older_of[new].is_none()).collect(),
        )
    }

    fn by_key(
        &mut self,
        before: &[Entry<'_>],
        after: &[Entry<'_>],
        key: impl Fn(&Entry<'_>) -> String,
    ) {
        let (olds, news) = self.unpaired();
        let mut waiting: FxHashMap<String, VecDeque<usize>> = FxHashMap::default();
        for old in olds {
            waiting.entry(key(&before[old])).or_default().push_back(old);
        }
        for new in news {
            if let Some(old) = waiting.get_mut(&key(&after[new])).and_then(VecDeque::pop_front) {
                self.pair(old, new);
            }
        }
    }

    fn by_likeness(&mut self, before: &[Entry<'_>], after: &[Entry<'_>]) {
        let (olds, news) = self.unpaired();
        if olds.len() * news.len() > MOST_PAIRS {
            return;
        }
        let bag = |entry: &Entry<'_>| words(&entry.body()).into_iter().collect();
        let old_bags: Vec<FxHashSet<String>> = olds.iter().map(|&old| bag(&before[old])).collect();
        let mut alike = Vec::new();
        for new in news {
            let own = bag(&after[new]);
            for (&old, other) in olds
                .iter()
                .zip(&old_bags)
                .filter(|(old, _)| before[**old].card.is_some() == after[new].card.is_some())
            {
                let shared = own.intersection(other).count();
                let likeness = shared as f32 / (own.len() + other.len() - shared).max(1) as f32;
                alike.extend((likeness >= LEAST_LIKENESS).then_some((likeness, old, new)));
            }
        }
        alike.sort_by(|first, second| second.0.total_cmp(&first.0));
        for (_, old, new) in alike {
            if !self.is_taken[old] && self.older_of[new].is_none() {
                self.pair(old, new);
            }
        }
    }
}

fn field_changes(before: &[Fields], after: &[Fields]) -> Vec<FieldChange> {
    let mut changes = Vec::new();
    for at in 0..before.len().max(after.len()) {
        let [old, new] =
            [before, after].map(|records| records.get(at).map_or(&[][..], Vec::as_slice));
        let only_old = old.iter().filter(|(field, _)| new.iter().all(|(have, _)| have != field));
        for (field, _) in new.iter().chain(only_old) {
            let [before, after] = [old, new].map(|fields| {
                fields
                    .iter()
                    .find(|(have, _)| have == field)
                    .map(|(_, value)| value.clone())
                    .unwrap_or_default()
            });
            if before != after {
                changes.push(FieldChange { field: field.label(), face: at + 1, before, after });
            }
        }
    }
    changes
}

fn change(old: Option<&Entry<'_>>, new: Option<&Entry<'_>>) -> Option<CardChange> {
    let [before, after] = [old, new].map(|entry| entry.map_or(&[][..], |entry| &entry.records));
    let [old_card, new_card] = [old, new].map(|entry| entry?.card);
    let change = CardChange {
        name: new.or(old)?.name.clone(),
        kind: match (old, new) {
            (None, _) => How::Added,
            (_, None) => How::Removed,
            (Some(old), Some(new)) if old.name != new.name => How::Renamed,
            _ => How::Changed,
        },
        was: old
            .zip(new)
            .filter(|(old, new)| old.name != new.name)
            .map(|(old, _)| old.name.clone()),
        fields: field_changes(before, after),
        reprint: new_card
            .is_some_and(|(_, new)| old_card.is_none_or(|(_, old)| !old.prints_like(new))),
        card: new_card.map(|(at, _)| at),
    };
    (change.reprint || !change.fields.is_empty()).then_some(change)
}

/// Lists the changes in the order of the newer set, and then what is gone. Cards pair up by name, or else by text.
pub fn between(before: &Spoiler, after: &Spoiler) -> Vec<CardChange> {
    let before = entries(before);
    let after = entries(after);
    let mut pairing =
        Pairing { older_of: vec![None; after.len()], is_taken: vec![false; before.len()] };
    pairing.by_key(&before, &after, |entry| format!("{}{}", entry.name, entry.body()));
    pairing.by_key(&before, &after, |entry| fold(&entry.name));
    pairing.by_key(&before, &after, |entry| entry.body());
    pairing.by_likeness(&before, &after);
    let kept = after
        .iter()
        .zip(&pairing.older_of)
        .filter_map(|(new, old)| change(old.map(|old| &before[old]), Some(new)));
    let gone = pairing.unpaired().0.into_iter().filter_map(|old| change(Some(&before[old]), None));
    kept.chain(gone).collect()
}

pub fn to_reprint(changes: &[CardChange]) -> Vec<usize> {
    changes.iter().filter(|change| change.reprint).filter_map(|change| change.card).collect()
}

impl CardChange {
    /// Makes proposals for a diff to show: one for each changed field, or one for a whole card that is new or gone.
    pub fn as_proposals(&self) -> Vec<TextFix> {
        let shown = |texts: [String; 2], reason: String| TextFix {
            card: Some(self.name.clone()),
            place: self.card,
            ..TextFix::new(TextKind::Difference(self.kind), String::new(), 0, texts, reason)
        };
        let only_in = |text: &str, other: &str| {
            text.lines()
                .filter(|line| !other.lines().any(|have| have == *line))
                .collect::<Vec<&str>>()
                .join("\n")
        };
        let of_field = |field: &FieldChange| {
            let mut texts =
                [only_in(&field.before, &field.after), only_in(&field.after, &field.before)];
            if texts.iter().all(String::is_empty) {
                texts = [field.before.clone(), field.after.clone()];
            }
            shown(
                texts,
                if field.face > 1 {
                    format!("{}, face {}", field.field, field.face)
                } else {
                    field.field.to_owned()
                },
            )
        };
        let whole = |side: fn(&FieldChange) -> &str| {
            self.fields
                .iter()
                .map(side)
                .filter(|text| !text.is_empty())
                .collect::<Vec<&str>>()
                .join("\n")
        };
        match self.kind {
            How::Added | How::Removed => vec![shown(
                [whole(|field| &field.before), whole(|field| &field.after)],
                String::new(),
            )],
            _ if self.fields.is_empty() => {
                vec![shown([String::new(), self.remark()], String::new())]
            }
            _ => self.fields.iter().map(of_field).collect(),
        }
    }

    /// Says what happened to the card, where its fields do not show that.
    pub fn remark(&self) -> String {
        match &self.was {
            Some(was) => format!("It was {was}."),
            None if self.fields.is_empty() => "Its reminder has changed.".to_owned(),
            None => String::new(),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const SET: &str = "Format: 2\n\nKeyword: Glow\nReminder: Shine.\n\nCard Name: Imp\nType: Creature - Imp\nRules Text: When ~ dies, draw a card.\n\n\
        Card Name: Lamp\nType: Artifact\nRules Text: Glow\n\nCard Name: Bog\nType: Land\n";

    fn changes(edits: &[(&str, &str)]) -> Vec<String> {
        let after = edits.iter().fold(SET.to_owned(), |text, (old, new)| text.replace(old, new));
        let [before, after] = [SET, &after].map(|text| Spoiler::parse(text, &Default::default()));
        let fields = |change: &CardChange| {
            change.fields.iter().map(|field| field.field).collect::<Vec<_>>().join("+")
        };
        between(&before, &after)
            .iter()
            .map(|change| {
                format!(
                    "{} {} {} {}",
                    change.kind.word(),
                    change.name,
                    fields(change),
                    change.reprint
                )
            })
            .collect()
    }

    #[test]
    fn a_renamed_card_is_followed_though_its_text_changed_too() {
        assert_eq!(changes(&[("Name: Imp", "Name: Fiend")]), ["rename Fiend Card Name true"]);
        assert_eq!(
            changes(&[("Name: Imp", "Name: Fiend"), ("dies", "enters")]),
            ["rename Fiend Card Name+Rules Text true"]
        );
        assert_eq!(
            changes(&[("Bog\nType: Land", "Zap\nType: Instant")]),
            ["new Zap Card Name+Type+Rarity true", "gone Bog Card Name+Type+Rarity false"]
        );
    }

    #[test]
    fn a_new_reminder_is_a_reason_to_print_again_and_a_note_is_not() {
        assert_eq!(
            changes(&[("Shine", "Burn"), ("Land\n", "Land\nNotes: dull\n")]),
            ["change Keyword Glow Reminder false", "change Lamp  true", "change Bog Notes false"]
        );
    }
}
