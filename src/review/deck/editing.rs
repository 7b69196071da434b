//! This module handles the user's own edits of a deck. Each is stored as a choice, and reviewed as a proposal.

use super::fix::Edit;
use super::key::{Aspect, FixKey, Topic, zone_of};
use super::{Decisions, Fix, FixKind, Pass, Review, naming};
use crate::catalog::{CardKey, Catalog};
use crate::deck::format::tags;
use crate::deck::{Deck, Entry, EntryId, Row, Zone};
use crate::review::proposals::Confidence;
use crate::text::limits::COPIES;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum EditedLine {
    Source(EntryId),
    Added(Zone, String),
}

impl EditedLine {
    pub(super) fn of_topic(topic: &Topic) -> Option<Self> {
        match topic {
            Topic::Added(zone, name) => Some(Self::Added(*zone, name.clone())),
            _ => None,
        }
    }

    pub fn of(fix: &Fix) -> Option<Self> {
        match fix.kind {
            FixKind::Edit if let Some(added) = fix.key.topic().and_then(Self::of_topic) => {
                Some(added)
            }
            FixKind::Card | FixKind::StandIn | FixKind::Substitution | FixKind::Edit => {
                fix.place.map(|at| Self::Source(EntryId(at)))
            }
            _ => None,
        }
    }

    pub fn added(decisions: &Decisions) -> impl Iterator<Item = Self> {
        decisions.choices.keys().filter_map(Self::of_topic)
    }

    fn topic_of_count(&self) -> Topic {
        match self {
            Self::Source(id) => Topic::Line(*id, Aspect::Count),
            Self::Added(zone, name) => Topic::Added(*zone, name.clone()),
        }
    }

    fn count_in_source(&self, deck: &Deck) -> u32 {
        match self {
            Self::Source(id) => deck.entry(*id).map_or(0, |entry| entry.count),
            Self::Added(..) => 0,
        }
    }

    pub fn count(&self, deck: &Deck, decisions: &Decisions) -> u32 {
        decisions
            .accepted(&self.topic_of_count())
            .and_then(|count| count.parse().ok())
            .unwrap_or(self.count_in_source(deck))
    }

    pub fn set_count(&self, count: u32, deck: &Deck, decisions: &mut Decisions) {
        let count = count.min(deck.format.dialect().most_on_a_line);
        if count == self.count_in_source(deck) {
            decisions.forget(&self.topic_of_count());
        } else {
            decisions.choose(&self.topic_of_count(), &count.to_string());
        }
    }

    pub fn zone(&self, deck: &Deck, decisions: &Decisions) -> Zone {
        match self {
            Self::Source(id) => decisions
                .accepted(&Topic::Line(*id, Aspect::Zone))
                .and_then(zone_of)
                .or(deck.entry(*id).map(|entry| entry.zone))
                .unwrap_or_default(),
            Self::Added(zone, _) => *zone,
        }
    }

    fn topic_of_tags(&self) -> Topic {
        match self {
            Self::Source(id) => Topic::Line(*id, Aspect::Tags),
            Self::Added(_, name) => Topic::TagsOfAdded(name.clone()),
        }
    }

    fn tags_in_source(&self, deck: &Deck) -> Box<[String]> {
        match self {
            Self::Source(id) => deck.entry(*id).map(|entry| entry.tags.clone()).unwrap_or_default(),
            Self::Added(..) => Box::default(),
        }
    }

    pub fn tags(&self, deck: &Deck, decisions: &Decisions) -> Box<[String]> {
        let chosen = decisions.accepted(&self.topic_of_tags());
        chosen.map_or_else(|| self.tags_in_source(deck), |typed| tags::listed(typed).collect())
    }

    /// Sets the line's tags from `typed`, which separates them by commas.
    pub fn set_tags(&self, typed: &str, deck: &Deck, decisions: &mut Decisions) {
        let tags: Box<[String]> = tags::listed(typed).collect();
        if tags == self.tags_in_source(deck) {
            decisions.forget(&self.topic_of_tags());
        } else {
            decisions.choose(&self.topic_of_tags(), &tags.join(", "));
        }
    }

    /// Moves the line to a zone, and returns the line as it is after the move.
    pub fn move_to(&self, zone: Zone, deck: &Deck, decisions: &mut Decisions) -> Self {
        match self {
            Self::Source(id) if deck.entry(*id).is_some_and(|entry| entry.zone == zone) => {
                decisions.forget(&Topic::Line(*id, Aspect::Zone))
            }
            Self::Source(id) => decisions.choose(&Topic::Line(*id, Aspect::Zone), zone.key()),
            Self::Added(_, name) => {
                let count = self.count(deck, decisions);
                let moved = Self::Added(zone, name.clone());
                self.set_count(0, deck, decisions);
                moved.set_count(moved.count(deck, decisions) + count, deck, decisions);
                return moved;
            }
        }
        self.clone()
    }
}

/// Adds copies to the card's line in a zone, or else as a line of their own.
pub fn add(
    copies: u32,
    card: CardKey,
    zone: Zone,
    (deck, review): (&Deck, &Review),
    catalog: &Catalog,
    decisions: &mut Decisions,
) -> EditedLine {
    // A line whose fix is not applied does not hold the card that the fix offers.
    let holds_it = |at: usize| {
        review.cards.get(at) == Some(&Some(card))
            && !review
                .fixes
                .iter()
                .any(|fix| fix.place == Some(at) && fix.kind == FixKind::Card && !fix.applied)
    };
    let line = (0..deck.entries.len())
        .filter(|&at| holds_it(at))
        .map(|at| EditedLine::Source(EntryId(at)))
        .find(|line| line.zone(deck, decisions) == zone);
    let line = line.unwrap_or_else(|| EditedLine::Added(zone, catalog[card].card.name.clone()));
    line.set_count(line.count(deck, decisions) + copies, deck, decisions);
    line
}

/// Says whether the user has edited a line. Such a line is never merged, so that its count stays its own.
pub(super) fn is_edited(id: EntryId, decisions: &Decisions) -> bool {
    !decisions.choices.is_empty()
        && [
            EditedLine::Source(id).topic_of_count(),
            Topic::Line(id, Aspect::Zone),
            EditedLine::Source(id).topic_of_tags(),
        ]
        .iter()
        .any(|topic| decisions.choice(topic).is_some())
}

/// Builds the fix for an edit. Every edit is made with a verdict, so one without a verdict was made on an earlier
/// version of the file and clashes with this version.
fn edit(pass: &Pass<'_>, key: FixKey, row: &Row, texts: [String; 2], reason: String) -> Fix {
    let mut fix = Fix::new(FixKind::Edit, key, row.entry.line, texts, reason);
    fix.place = Some(row.place);
    if pass.decisions.verdict(&fix).is_none() {
        fix.confidence = Confidence::Guess;
        fix.reason += " The file has changed since, so you may no longer want that.";
    }
    fix
}

/// Returns the source's lines for which the user has chosen a value, under the topic that `topic` gives for each.
fn chosen(
    pass: &Pass<'_>,
    topic: impl Fn(EntryId) -> Topic,
) -> Vec<(Row, Option<CardKey>, Topic, String)> {
    let lines = pass.copy.lines.iter().filter(|line| {
        !pass.decisions.choices.is_empty() && pass.deck.entry(line.row.id).is_some()
    });
    lines
        .filter_map(|line| {
            Some((
                line.row.clone(),
                line.card,
                topic(line.row.id),
                pass.decisions.choice(&topic(line.row.id))?.to_owned(),
            ))
        })
        .collect()
}

pub(super) fn change_counts(pass: &mut Pass<'_>) {
    let count_of = |value: &str| value.parse().ok().filter(|&count| count <= COPIES);
    for (row, _, topic, value) in chosen(pass, |id| EditedLine::Source(id).topic_of_count()) {
        let Some(count) = count_of(&value) else {
            continue;
        };
        let (after, reason) = match count {
            0 => (String::new(), "You removed the line."),
            _ => (
                pass.deck.row_text(&Row { entry: Entry { count, ..row.entry.clone() }, ..row }),
                "You changed the count.",
            ),
        };
        pass.propose(
            edit(
                pass,
                topic.with(&value),
                &row,
                [pass.deck.row_text(&row), after],
                reason.to_owned(),
            )
            .making(Edit::Count(row.id, count)),
        );
    }
    let deck = pass.deck;
    let catalog = &pass.rules.catalog;
    for (topic, value) in &pass.decisions.choices {
        let (Some(EditedLine::Added(zone, name)), Some(count)) =
            (EditedLine::of_topic(topic), count_of(value))
        else {
            continue;
        };
        let card = catalog.find(&name);
        let plain = Entry {
            zone,
            count,
            tags: EditedLine::Added(zone, name.clone()).tags(deck, pass.decisions),
            name,
            ..Entry::default()
        };
        let entry =
            card.map_or(plain.clone(), |card| naming::entry_for(card, &plain, deck, catalog));
        // In another game version, the card may have no id to write.
        if entry.id.is_none() && deck.format.dialect().numbering().is_some() {
            pass.review.notes.push(crate::text::Diagnostic::warning(format!(
                "{}, which you added, has no id in this catalog and is left out",
                plain.name
            )));
            continue;
        }
        let place =
            deck.entries.iter().rposition(|other| other.zone == zone).unwrap_or(deck.entries.len());
        let row = Row { id: EntryId(deck.entries.len()), place, entry: entry.clone() };
        let fix = edit(
            pass,
            topic.with(value),
            &row,
            [String::new(), deck.row_text(&row)],
            format!("You added it to the {}.", zone.in_a_sentence()),
        );
        pass.propose(fix.making(Edit::Add { entry: Box::new(entry), card, after: None }));
    }
}

pub(super) fn change_tags(pass: &mut Pass<'_>) {
    for (row, _, topic, value) in chosen(pass, |id| EditedLine::Source(id).topic_of_tags()) {
        let entry = Entry { tags: tags::listed(&value).collect(), ..row.entry.clone() };
        let change = Edit::Tags(row.id, entry.tags.clone());
        let texts = [&row, &Row { entry, ..row }].map(|row| pass.deck.row_text(row));
        pass.propose(
            edit(pass, topic.with(&value), &row, texts, "You changed its tags.".to_owned())
                .making(change),
        );
    }
}

pub(super) fn move_lines(pass: &mut Pass<'_>) {
    for (row, card, topic, value) in chosen(pass, |id| Topic::Line(id, Aspect::Zone)) {
        let Some(zone) = zone_of(&value) else {
            continue;
        };
        let moved = Entry { zone, ..row.entry.clone() };
        let texts = [
            pass.deck.row_text(&row),
            format!("{}: {} {}", zone.title(), moved.count, moved.shown_name()),
        ];
        let fix = edit(
            pass,
            topic.with(&value),
            &row,
            texts,
            format!("You moved it to the {}.", zone.in_a_sentence()),
        );
        pass.propose(fix.making(Edit::Count(row.id, 0)).making(Edit::Add {
            entry: Box::new(moved),
            card,
            after: None,
        }));
    }
}

/// Says whether a written deck, read back in, has every row with exactly its tags.
pub fn keeps_tags<'a>(mut rows: impl Iterator<Item = &'a Row>, written: &Deck) -> bool {
    rows.all(|Row { entry, .. }| {
        written.entries.iter().any(|read| (&read.name, &read.tags) == (&entry.name, &entry.tags))
    })
}

/// Takes copies of a card out of the main deck, the user's own additions first.
pub fn take_out(
    mut copies: u32,
    card: CardKey,
    (deck, review): (&Deck, &Review),
    catalog: &Catalog,
    decisions: &mut Decisions,
) {
    let in_source = (0..deck.entries.len())
        .rev()
        .filter(|&at| review.cards.get(at) == Some(&Some(card)))
        .map(|at| EditedLine::Source(EntryId(at)));
    for line in [EditedLine::Added(Zone::Main, catalog[card].card.name.clone())]
        .into_iter()
        .chain(in_source)
    {
        // A list whose commander stands apart has its main deck in the place of a sideboard.
        let zone = match &line {
            EditedLine::Source(id) if line.zone(deck, decisions) == deck.entries[id.0].zone => {
                review.lineup.zone_of(&deck.entries[id.0])
            }
            _ => line.zone(deck, decisions),
        };
        let count = line.count(deck, decisions);
        if copies > 0 && count > 0 && zone == Zone::Main {
            line.set_count(count.saturating_sub(copies), deck, decisions);
            copies = copies.saturating_sub(count);
        }
    }
}
