//! A working copy is a deck as the edits so far have left it.

use rustc_hash::FxHashMap;

use super::fix::Edit;
use crate::catalog::CardKey;
use crate::deck::revision::Revision;
use crate::deck::{Deck, Entry, EntryId, Row, Zone};

#[derive(Clone)]
pub struct WorkingLine {
    pub row: Row,
    /// This is None while the line's card is not settled.
    pub card: Option<CardKey>,
}

pub struct WorkingCopy {
    /// The lines are in the order in which they will be written.
    pub lines: Vec<WorkingLine>,
    /// This holds the whole revision except its rows, which `finish` fills in.
    pub revision: Revision,
    /// A new line gets this place if the source lacks its zone.
    end: usize,
    next_id: usize,
    zone_ends: FxHashMap<Zone, usize>,
}

impl WorkingCopy {
    pub fn of(deck: &Deck) -> Self {
        let lines: Vec<WorkingLine> =
            deck.rows().map(|row| WorkingLine { row, card: None }).collect();
        Self {
            end: lines.len(),
            next_id: lines.len(),
            zone_ends: deck.entries.iter().map(|entry| entry.zone).zip(0..).collect(),
            lines,
            revision: Revision::default(),
        }
    }

    fn position(&self, id: EntryId) -> Option<usize> {
        // Until lines are sorted or added among the others, their ids are in order.
        if let Ok(at) = self.lines.binary_search_by_key(&id, |line| line.row.id) {
            return Some(at);
        }
        self.lines.iter().position(|line| line.row.id == id)
    }

    /// An edit of a line that is gone does nothing.
    pub fn apply(&mut self, edit: &Edit) {
        match edit {
            Edit::Replace(id, entry, card) => {
                if let Some(at) = self.position(*id) {
                    self.lines[at].row.entry = Entry::clone(entry);
                    self.lines[at].card = Some(*card);
                }
            }
            Edit::Count(id, count) => match self.position(*id) {
                Some(at) if *count == 0 => drop(self.lines.remove(at)),
                Some(at) => self.lines[at].row.entry.count = *count,
                None => {}
            },
            Edit::Add { entry, card, after } => self.add(entry, *card, *after),
            Edit::Tags(id, tags) => {
                if let Some(at) = self.position(*id) {
                    self.lines[at].row.entry.tags.clone_from(tags);
                }
            }
            Edit::Order(ids) => self.order(ids),
            Edit::Field(field, value) => {
                self.revision.fields.insert(*field, value.clone());
            }
            Edit::Mend(mending) => {
                self.revision.mendings.insert(*mending);
            }
        }
    }

    fn add(&mut self, entry: &Entry, card: Option<CardKey>, after: Option<EntryId>) {
        let after = after
            .and_then(|id| self.position(id))
            .or_else(|| self.lines.iter().rposition(|line| line.row.entry.zone == entry.zone));
        let (at, place) = match after {
            Some(at) => (at + 1, self.lines[at].row.place),
            // Where all of a zone's lines have been removed, its heading is still there.
            None if let Some(&place) = self.zone_ends.get(&entry.zone) => {
                (self.lines.partition_point(|line| line.row.place <= place), place)
            }
            None => (self.lines.len(), self.end),
        };
        let row = Row { id: EntryId(self.next_id), place, entry: entry.clone() };
        self.lines.insert(at, WorkingLine { row, card });
        self.next_id += 1;
    }

    fn order(&mut self, ids: &[EntryId]) {
        let ranks: FxHashMap<EntryId, usize> = ids.iter().copied().zip(0..).collect();
        let Some(start) = self.lines.iter().position(|line| ranks.contains_key(&line.row.id))
        else {
            return;
        };
        let Some(lines) = self.lines.get_mut(start..start + ids.len()) else {
            return;
        };
        let places: Vec<usize> = lines.iter().map(|line| line.row.place).collect();
        lines.sort_by_cached_key(|line| ranks.get(&line.row.id));
        for (line, place) in lines.iter_mut().zip(places) {
            line.row.place = place;
        }
    }

    pub fn finish(mut self) -> (Revision, Vec<Option<CardKey>>) {
        let cards: Vec<Option<CardKey>> = self.lines.iter().map(|line| line.card).collect();
        self.revision.rows = self.lines.into_iter().map(|line| line.row).collect();
        (self.revision, cards)
    }
}
