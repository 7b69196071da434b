//! How many copies of a card a deck may hold, and how many it does.

use std::collections::BTreeMap;

use crate::card::Card;
use crate::deck::{Entry, Zone};
use crate::text::fold;

const USUAL: u32 = 4;
const BASIC_LANDS: [&str; 6] = ["plains", "island", "swamp", "mountain", "forest", "wastes"];
/// For catalogs without rules text. Names are folded.
const ANY_NUMBER: [&str; 10] = [
    "cidtimelessartificer",
    "dragonsapproach",
    "hareapparent",
    "persistentpetitioners",
    "ratcolony",
    "relentlessrats",
    "shadowbornapostle",
    "slimeagainsthumanity",
    "tempesthawk",
    "templarknight",
];
const OWN_LIMITS: [(&str, u32); 3] = [
    ("sevendwarves", 7),
    ("nazgul", 9),
    ("oncemorewithfeeling", 1),
];

pub fn is_basic_land(name: &str) -> bool {
    BASIC_LANDS.contains(&fold(name).trim_start_matches("snowcovered"))
}

/// None where there is no limit.
pub fn most_copies(name: &str, card: Option<&Card>) -> Option<u32> {
    let key = fold(name);
    let says_so = card.map(Card::front).is_some_and(|face| {
        face.has_type("basic") || face.rules.as_str().contains("any number of cards named")
    });
    if says_so || is_basic_land(name) || ANY_NUMBER.contains(&key.as_str()) {
        return None;
    }
    Some(
        OWN_LIMITS
            .iter()
            .find(|(name, _)| *name == key)
            .map_or(USUAL, |(_, limit)| *limit),
    )
}

/// Whether a card's limit is below the usual four. It spares most lines the work of [`most_copies`].
pub fn may_exceed(name: &str, copies: u32) -> bool {
    copies > USUAL || (copies > 1 && name.starts_with("Once More"))
}

/// The most copies that can be in play at once: only one of Manalink's sections is used in a duel, and a companion
/// is listed again in the sideboard.
pub fn copies<'a>(entries: impl IntoIterator<Item = &'a Entry>) -> u32 {
    let (mut always, mut apart) = (0_u32, BTreeMap::<Zone, u32>::new());
    for entry in entries {
        let total = match entry.zone {
            zone if !zone.is_judged() => continue,
            Zone::Main | Zone::Commander => &mut always,
            zone => apart.entry(zone).or_default(),
        };
        *total = total.saturating_add(entry.count);
    }
    always.saturating_add(apart.into_values().max().unwrap_or(0))
}
