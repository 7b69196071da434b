//! How two decks differ, whatever their formats.

use std::collections::BTreeMap;

use serde::Serialize;

use super::Revised;
use super::convert::resolved;
use super::naming;
use super::play::highlander::{self, Held};
use crate::catalog::Catalog;
use crate::deck::Zone;
use crate::text::fold;

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Change {
    #[serde(serialize_with = "by_key")]
    pub zone: Zone,
    pub name: String,
    pub before: u32,
    pub after: u32,
}

fn by_key<S: serde::Serializer>(zone: &Zone, out: S) -> Result<S::Ok, S::Error> {
    out.serialize_str(zone.key())
}

impl std::fmt::Display for Change {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(
            out,
            "{:+} {}",
            i64::from(self.after) - i64::from(self.before),
            self.name
        )?;
        if self.before > 0 && self.after > 0 {
            write!(out, " ({} to {})", self.before, self.after)?;
        }
        Ok(())
    }
}

/// By zone and name. Printings and foils make no difference.
pub fn changes(before: &Revised, after: &Revised, catalog: &Catalog) -> Vec<Change> {
    let mut all: BTreeMap<(Zone, String), Change> = BTreeMap::new();
    let mut tally = |deck: &Revised, side: fn(&mut Change) -> &mut u32| {
        let mut lines: Vec<Held> = resolved(deck, catalog);
        highlander::unfold(&mut lines, catalog);
        for (entry, _) in lines {
            let name: String = entry.shown_name().into_owned();
            // One program writes both faces of a card where another writes the front.
            let front: String = fold(naming::halves(&name).map_or(&name, |(front, _)| front));
            let count: &mut u32 = side(all.entry((entry.zone, front)).or_insert(Change {
                zone: entry.zone,
                name,
                ..Change::default()
            }));
            *count = count.saturating_add(entry.count);
        }
    };
    tally(before, |change| &mut change.before);
    tally(after, |change| &mut change.after);
    all.into_values()
        .filter(|change| change.before != change.after)
        .collect()
}
