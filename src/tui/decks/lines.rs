//! This module gives a deck's lines as the user's edits leave them, and sorts them into groups.

use crate::analysis::contents::{TYPES, type_of};
use crate::analysis::report::JOBS;
use crate::analysis::statistics::{STEPS, step_of};
use crate::catalog::{CardKey, Catalog};
use crate::deck::{Deck, Entry, EntryId};
use crate::review::deck::editing::EditedLine;
use crate::review::deck::{Decisions, Review};

pub struct DeckLine {
    pub target: EditedLine,
    pub entry: Entry,
    pub card: Option<CardKey>,
    /// This says what the user has done to the line, such as "+1" or "moved".
    pub edit: String,
}

/// Returns the lines of the file in their order, and then the lines that were added.
pub fn of(deck: &Deck, review: &Review, decisions: &Decisions, catalog: &Catalog) -> Vec<DeckLine> {
    let line = |target: EditedLine| {
        let (old, card) = match &target {
            EditedLine::Source(id) => {
                (deck.entries[id.0].clone(), review.cards.get(id.0).copied().flatten())
            }
            EditedLine::Added(zone, name) => {
                let card = catalog.find(name);
                let id =
                    card.zip(deck.format.dialect().numbering()).and_then(|(card, numbering)| {
                        Some(catalog[card].identity(numbering, None)?.id)
                    });
                (Entry { zone: *zone, name: name.clone(), id, ..Entry::default() }, card)
            }
        };
        if decisions.choices.is_empty() {
            return DeckLine { target, entry: old, card, edit: String::new() };
        }
        let count = target.count(deck, decisions);
        let zone = target.zone(deck, decisions);
        let tags = target.tags(deck, decisions);
        let edit = if count != old.count {
            format!("{:+}", i64::from(count) - i64::from(old.count))
        } else if zone != old.zone {
            "moved".to_owned()
        } else {
            if tags == old.tags { "" } else { "tagged" }.to_owned()
        };
        DeckLine { target, entry: Entry { count, zone, tags, ..old }, card, edit }
    };
    let added = EditedLine::added(decisions).filter(|added| added.count(deck, decisions) > 0);
    (0..deck.entries.len())
        .map(|at| EditedLine::Source(EntryId(at)))
        .chain(added)
        .map(line)
        .collect()
}

#[derive(Clone, Copy, PartialEq, Eq, Default)]
pub enum Grouping {
    AsWritten,
    #[default]
    ByType,
    ByCost,
    ByJob,
    ByTag,
}

/// A group has a place among the other groups, and a title.
pub type Group = (usize, String);

impl Grouping {
    pub fn next(self) -> Self {
        match self {
            Self::AsWritten => Self::ByType,
            Self::ByType => Self::ByCost,
            Self::ByCost => Self::ByJob,
            Self::ByJob => Self::ByTag,
            Self::ByTag => Self::AsWritten,
        }
    }

    pub fn words(self) -> &'static str {
        match self {
            Self::AsWritten => "as written",
            Self::ByType => "by type",
            Self::ByCost => "by cost",
            Self::ByJob => "by main role",
            Self::ByTag => "by first tag",
        }
    }

    pub fn group_of(self, line: &DeckLine, catalog: &Catalog) -> Group {
        const LAST: usize = usize::MAX;
        let key = match (self, line.card) {
            (Self::AsWritten, _) => return Group::default(),
            (Self::ByTag, _) => {
                return line.entry.tags.first().map_or((LAST, "No tag".to_owned()), |tag| {
                    (0, tag.trim_start_matches('!').to_lowercase())
                });
            }
            (_, None) => return (LAST, "Unknown".to_owned()),
            (_, Some(key)) => key,
        };
        let card = &catalog[key].card;
        match (self, step_of(card)) {
            (Self::ByType, _) => (type_of(card), TYPES[type_of(card)].1.to_owned()),
            (_, None) => (LAST - 1, "Lands".to_owned()),
            (Self::ByCost, Some(step)) => (step, format!("{} mana", STEPS[step])),
            _ => {
                let jobs = catalog.jobs(key);
                // A sweeper is removal too, so the last job that matches is taken.
                match (JOBS.iter().rposition(|job| jobs.has(job)), jobs.main()) {
                    (Some(at), _) => (at, JOBS[at].to_owned()),
                    (None, Some(job)) => (JOBS.len(), job.name.clone()),
                    (None, None) => (LAST - 2, "Other cards".to_owned()),
                }
            }
        }
    }
}
