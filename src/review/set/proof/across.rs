//! This module finds the violations that show only in a whole set, or when a set is compared with a catalog.

use rustc_hash::FxHashMap;

use super::fault::Fault;
use super::soundness::Violation;
use crate::card::{Card, keyword};
use crate::catalog::{Catalog, Detail};
use crate::spoiler::{Field, Spoiler};
use crate::text::fold;

fn is_basic(card: &Card) -> bool {
    card.front().has_type("basic") || Card::basic_land(&card.name).is_some()
}

fn repeats(spoiler: &Spoiler, found: &mut Vec<Violation>) {
    let mut names = FxHashMap::default();
    let mut numbers = FxHashMap::default();
    for (at, card) in spoiler.each_card().enumerate().filter(|(_, card)| !card.is_cut()) {
        if !card.is_token() && !is_basic(card) {
            let first = *names.entry(fold(&card.name)).or_insert(at);
            if first != at {
                found.push(Violation::of(
                    spoiler,
                    at,
                    Fault::RepeatedName,
                    format!(
                        "the card at line {} is named {} too",
                        spoiler.cards[first].line(),
                        card.name
                    ),
                ));
            }
        }
        if let Some(number) = card
            .number
            .as_deref()
            .and_then(|number| number.split('/').next())
            .filter(|number| !number.is_empty())
        {
            let first = *numbers
                .entry((card.is_token(), card.expansion.as_deref(), number.trim_start_matches('0')))
                .or_insert(at);
            if first != at {
                found.push(Violation::of(
                    spoiler,
                    at,
                    Fault::RepeatedNumber,
                    format!("{} has the number {number} too", spoiler.cards[first].card.name),
                ));
            }
        }
    }
}

fn unused_keywords(text: &str, spoiler: &Spoiler, found: &mut Vec<Violation>) {
    let texts: Vec<String> = spoiler.each_card().map(keyword::searchable).collect();
    for own in spoiler.preamble.keywords() {
        let name = own.name().to_lowercase();
        let place = spoiler.others.iter().find(|place| {
            place.span_of(Field::Keyword).is_some_and(|span| text[span].trim() == own.definition)
        });
        if let Some(place) = place.filter(|_| {
            !texts.iter().any(|text| keyword::is_in(&name, text))
                && !spoiler.each_card().any(|card| own.is_type_of(card.front()))
        }) {
            let message = format!("no card uses the keyword {}", own.name());
            found.push(Violation {
                line: place.lines.start,
                card: own.definition.clone(),
                kind: Fault::UnusedKeyword,
                message,
                place: None,
            });
        }
    }
}

/// Reports cards that have a real card's name or its rules. A card that has both is a reprint, and no fault.
fn real_cards(spoiler: &Spoiler, catalog: &Catalog, found: &mut Vec<Violation>) {
    for (at, card) in
        spoiler.each_card().enumerate().filter(|(_, card)| !card.is_token() && !is_basic(card))
    {
        let real = catalog
            .find(&card.name)
            .map(|key| &catalog[key])
            .filter(|known| known.detail != Detail::Token);
        match real {
            Some(real)
                if real.card.front().cost != card.front().cost
                    || (catalog.has_rules() && real.card.function() != card.function()) =>
            {
                let how =
                    if real.detail > Detail::NameOnly { ", with another cost or text" } else { "" };
                found.push(Violation::of(
                    spoiler,
                    at,
                    Fault::RealName,
                    format!("the catalog has a card named {}{how}", real.card.name),
                ));
            }
            None if !card.front().type_line.is_empty()
                && let Some(twin) = catalog.twin_of(card) =>
            {
                found.push(Violation::of(
                    spoiler,
                    at,
                    Fault::RealCard,
                    format!("{} is {} under another name", card.name, catalog.name_of(twin)),
                ));
            }
            _ => {}
        }
    }
}

pub fn of_set(text: &str, spoiler: &Spoiler, catalog: &Catalog) -> Vec<Violation> {
    let mut found = Vec::new();
    repeats(spoiler, &mut found);
    if spoiler.style.is_set {
        found.extend(super::tokens::violations(spoiler));
    }
    if !spoiler.preamble.keywords().is_empty() {
        unused_keywords(text, spoiler, &mut found);
    }
    if !catalog.is_empty() {
        real_cards(spoiler, catalog, &mut found);
    }
    found
}
