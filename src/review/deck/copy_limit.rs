//! This module works out how many copies of a card a deck may hold, and how many it does hold.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use serde::Deserialize;

use crate::card::{Card, is_basic_land};
use crate::deck::{Entry, Zone};
use crate::text::fold;

pub const USUAL: u32 = 4;

#[derive(Deserialize)]
struct Exceptions {
    any_number: Vec<String>,
    own_limit: BTreeMap<String, u32>,
}

static EXCEPTIONS: LazyLock<Exceptions> = LazyLock::new(|| {
    toml::from_str(include_str!("../../../lists/words/copies.toml"))
        .expect("the shipped copy limits read")
});

/// The limits are stored by folded name. None means that there is no limit.
static LIMITS: LazyLock<rustc_hash::FxHashMap<String, Option<u32>>> = LazyLock::new(|| {
    let unlimited = EXCEPTIONS.any_number.iter().map(|name| (fold(name), None));
    unlimited
        .chain(EXCEPTIONS.own_limit.iter().map(|(name, &limit)| (fold(name), Some(limit))))
        .collect()
});

/// Says whether a deck has one copy of each card on purpose. Each line is a name with its copies.
pub fn is_singleton<'a>(mut lines: impl Iterator<Item = (&'a str, usize)> + Clone) -> bool {
    const FEWEST_LINES: usize = 30;
    lines.clone().count() >= FEWEST_LINES
        && lines.all(|(name, copies)| copies == 1 || is_basic_land(name))
}

/// Returns the most copies of a card that a deck may hold, or None if there is no limit.
pub fn most_copies(name: &str, card: Option<&Card>, usual: Option<u32>) -> Option<u32> {
    let usual = usual?;
    let says_so = card.map(Card::front).is_some_and(|face| {
        face.has_type("basic") || face.rules.as_str().contains("any number of cards named")
    });
    if says_so || is_basic_land(name) {
        return None;
    }
    LIMITS.get(&fold(name)).copied().unwrap_or(Some(usual))
}

/// Says whether so many copies could be too many. This quick test spares most lines the work of [`most_copies`].
pub fn may_exceed(name: &str, copies: u32, usual: Option<u32>) -> bool {
    usual.is_some_and(|usual| copies > usual)
        || EXCEPTIONS
            .own_limit
            .iter()
            .any(|(own, &limit)| copies > limit && own.eq_ignore_ascii_case(name))
}

/// Counts the most copies that can be in play at once. A duel uses only one of Manalink's sections, and a companion is
/// listed again in the sideboard.
pub fn copies<'a>(entries: impl IntoIterator<Item = &'a Entry>) -> u32 {
    let mut always = 0_u32;
    let mut apart = BTreeMap::<Zone, u32>::new();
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
