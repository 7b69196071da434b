//! Manalink has no command zone. A marker card makes a Commander deck, and the legend with several copies leads it.

use crate::card::is_basic_land;
use crate::catalog::{CardKey, Catalog};
use crate::deck::{Entry, Zone};
use crate::text::fold;

pub const MARKER: &str = "* Elder Dragon Highlander";
/// The game needs more than one copy of a commander, and its players' decks have this many.
pub const COMMANDER_COPIES: u32 = 5;

pub type Held = (Entry, Option<CardKey>);

pub fn is_marker(name: &str) -> bool {
    name.len().abs_diff(MARKER.len()) <= 3 && fold(name) == fold(MARKER)
}

/// Gives the commanders their zone and one copy, and drops the marker. Any other deck stays as it is.
pub fn unfold(lines: &mut Vec<Held>, catalog: &Catalog) {
    if !lines.iter().any(|(entry, _)| is_marker(&entry.name)) {
        return;
    }
    lines.retain(|(entry, _)| !is_marker(&entry.name));
    for (entry, card) in lines {
        let may_lead = card
            .map_or(!is_basic_land(&entry.name), |card| catalog[card].card.front().is_legendary());
        if entry.zone == Zone::Main && entry.count > 1 && may_lead {
            entry.zone = Zone::Commander;
            entry.count = 1;
        }
    }
}

/// Does the reverse of [`unfold`], if the catalog has the marker card.
pub fn fold_in(lines: &mut Vec<Held>, catalog: &Catalog) {
    let Some(marker) = catalog
        .find(MARKER)
        .filter(|_| lines.iter().any(|(entry, _)| entry.zone == Zone::Commander))
    else {
        return;
    };
    for (entry, _) in lines.iter_mut().filter(|(entry, _)| entry.zone == Zone::Commander) {
        entry.zone = Zone::Main;
        entry.count = COMMANDER_COPIES;
    }
    lines
        .insert(0, (Entry { count: 1, name: MARKER.to_owned(), ..Entry::default() }, Some(marker)));
}
