//! This module finds how two decks differ, whatever their formats.

use std::collections::BTreeMap;

use itertools::Itertools;
use serde::Serialize;

use super::convert::resolved;
use super::{Revised, naming};
use crate::catalog::Catalog;
use crate::deck::Zone;
use crate::text::fold;

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
pub struct CountChange {
    #[serde(serialize_with = "by_key")]
    pub zone: Zone,
    pub name: String,
    pub before: u32,
    pub after: u32,
}

fn by_key<S: serde::Serializer>(zone: &Zone, out: S) -> Result<S::Ok, S::Error> {
    out.serialize_str(zone.key())
}

impl std::fmt::Display for CountChange {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(out, "{:+} {}", i64::from(self.after) - i64::from(self.before), self.name)?;
        if self.before > 0 && self.after > 0 {
            write!(out, " ({} to {})", self.before, self.after)?;
        }
        Ok(())
    }
}

/// Counts a deck's copies by zone and card, and keeps each card's name beside its count.
fn tally(deck: &Revised, catalog: &Catalog) -> BTreeMap<(Zone, String), (String, u32)> {
    let lines = resolved(deck.held(catalog), catalog);
    let mut all = BTreeMap::new();
    for (entry, card) in lines {
        let name = entry.shown_name().into_owned();
        // Programs write either both faces of a card or only its front. The catalog has one name for both forms.
        let key = fold(
            naming::halves(&name).filter(|_| card.is_none()).map_or(&name, |(front, _)| front),
        );
        let (_, count): &mut (String, u32) = all.entry((entry.zone, key)).or_insert((name, 0));
        *count = count.saturating_add(entry.count);
    }
    all
}

/// Lists the changed counts by zone and name. It ignores printings and foils, and whether a format keeps its commanders
/// in the sideboard.
pub fn changes(before: &Revised, after: &Revised, catalog: &Catalog) -> Vec<CountChange> {
    let mut decks = [before, after].map(|deck| tally(deck, catalog));
    for (own, other) in [(0, 1), (1, 0)] {
        for zone in [Zone::Commander, Zone::Companion] {
            let leaders: Vec<String> = decks[other]
                .keys()
                .filter(|key| key.0 == zone)
                .map(|(_, card)| card.clone())
                .collect();
            if decks[own].keys().any(|key| key.0 == zone) {
                continue;
            }
            for card in leaders {
                let side = (Zone::Side, card.clone());
                let Some(held) = decks[own].get(&side).cloned().filter(|(_, count)| *count == 1)
                else {
                    continue;
                };
                if !decks[other].contains_key(&side) {
                    decks[own].remove(&side);
                }
                decks[own].insert((zone, card), held);
            }
        }
    }
    let keys = decks.iter().flat_map(BTreeMap::keys).sorted_unstable().dedup();
    let change = |key: &(Zone, String)| {
        let [before, after] =
            decks.each_ref().map(|deck| deck.get(key).map_or(0, |(_, count)| *count));
        let (name, _) = decks.iter().find_map(|deck| deck.get(key))?;
        (before != after).then(|| CountChange { zone: key.0, name: name.clone(), before, after })
    };
    keys.into_iter().filter_map(change).collect()
}
