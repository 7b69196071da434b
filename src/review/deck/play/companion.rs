//! This module checks that a deck meets the condition of its companion.

use serde::Deserialize;

use super::highlander::Held;
use super::{Description, TABLE};
use crate::analysis::balance::TYPES;
use crate::card::{Card, Color, keyword};
use crate::catalog::Catalog;
use crate::deck::{Entry, Zone};
use crate::review::deck::{Violation, ViolationKind};
use crate::text::wording::{counted, some_of};
use crate::text::{fold, pattern};

const LARGER_BY: usize = 20;

#[derive(Deserialize)]
pub(super) struct Condition {
    asks: String,
    rule: CompanionRule,
}

#[derive(Deserialize)]
#[serde(rename_all = "kebab-case")]
enum CompanionRule {
    Each(Description),
    Even,
    Odd,
    Dear,
    SymbolsDiffer,
    Singleton,
    SharedType,
    Larger,
    Activated,
}

fn condition(name: &str) -> Option<&'static Condition> {
    let name = fold(name);
    TABLE.companions.iter().find(|(own, _)| fold(own) == name).map(|(_, condition)| condition)
}

pub fn is_one(name: &str) -> bool {
    condition(name).is_some()
}

/// Ignores abilities in quotes, which belong to something else. Some keywords and the basic land types count.
fn has_an_activated_ability(card: &Card) -> bool {
    let face = card.front();
    let own = pattern!(r#"["“][^"”]*["”]"#).replace_all(face.rules.as_str(), "");
    let text = keyword::searchable(card);
    let keywords = [
        "equip",
        "crew",
        "cycling",
        "unearth",
        "ninjutsu",
        "outlast",
        "reconfigure",
        "saddle",
        "station",
        "level up",
    ];
    own.contains(':')
        || keywords.iter().any(|name| keyword::is_had(name, &text))
        || face.has_type("basic")
        || Color::ALL.iter().any(|color| face.has_land_type_of(*color))
}

impl CompanionRule {
    fn allows(&self, card: &Card, copies: u32, shared_type: &str) -> bool {
        let is_land = card.front().is_land();
        match self {
            Self::Each(description) => description.fits(card),
            Self::Even => card.mana_value().is_multiple_of(2),
            Self::Odd => is_land || !card.mana_value().is_multiple_of(2),
            Self::Dear => is_land || card.mana_value() >= 3,
            Self::Singleton => is_land || copies == 1,
            Self::SharedType => is_land || has_type(card, shared_type),
            Self::Activated => card.front().is_spell() || has_an_activated_ability(card),
            Self::SymbolsDiffer => {
                let symbols: Vec<_> = card.counted_faces().flat_map(|face| &face.cost.0).collect();
                (0..symbols.len()).all(|at| !symbols[..at].contains(&symbols[at]))
            }
            Self::Larger => true,
        }
    }
}

fn has_type(card: &Card, kind: &str) -> bool {
    card.counted_faces().any(|face| face.has_type(kind))
}

/// Finds how a deck breaks the rules for companions. `least` is the fewest cards that the deck's format takes. A card
/// whose type is not known breaks no condition.
pub fn faults(lines: &[Held], least: usize, catalog: &Catalog) -> Vec<Violation> {
    let companions: Vec<&Entry> = lines
        .iter()
        .map(|(entry, _)| entry)
        .filter(|entry| entry.zone == Zone::Companion)
        .collect();
    let fault = |entry: &Entry, message: String| Violation {
        line: Some(entry.line),
        ..Violation::new(ViolationKind::Companion, message)
    };
    let (entry, condition) = match companions[..] {
        [] => return Vec::new(),
        [only] if only.count == 1 => (only, condition(&only.name)),
        [.., last] => return vec![fault(last, "A deck has one companion at most.".to_owned())],
    };
    let Some(Condition { asks, rule }) = condition else {
        let card = catalog.find(&entry.name).map(|card| catalog[card].card.front());
        let is_none = card.is_some_and(|face| {
            !face.type_line.is_empty() && !face.rules.as_str().contains("Companion")
        });
        return Vec::from_iter(
            is_none.then(|| fault(entry, format!("{} is no companion.", entry.name))),
        );
    };
    let mut size = 0;
    let mut copies = std::collections::BTreeMap::new();
    for (entry, card) in lines.iter().filter(|(entry, _)| entry.zone.is_played()) {
        size += entry.count as usize;
        if let Some(card) = card.filter(|&card| !catalog[card].card.front().type_line.is_empty()) {
            *copies.entry(card).or_insert(0_u32) += entry.count;
        }
    }
    let cards = || copies.iter().map(|(&card, &copies)| (&catalog[card].card, copies));
    let kinds = TYPES.into_iter().chain(["kindred", "tribal"]).filter(|kind| *kind != "land");
    let commonest = kinds.max_by_key(|kind| {
        cards().filter(|(card, _)| !card.front().is_land() && has_type(card, kind)).count()
    });
    let refused =
        cards().filter(|&(card, copies)| !rule.allows(card, copies, commonest.unwrap_or("")));
    let names: Vec<&str> = refused.map(|(card, _)| card.name.as_str()).collect();
    let found = match rule {
        CompanionRule::Larger if size < least + LARGER_BY => counted(size, "card"),
        _ if names.is_empty() => return Vec::new(),
        _ => some_of(&names, 6),
    };
    vec![fault(entry, format!("{} asks for {asks}, and the deck has {found}.", entry.name))]
}
