//! This module gathers a reviewed deck's cards, with all that the deck's statistics need to know about each.

use std::borrow::Cow;

use super::Revised;
use super::play::highlander::Held;
use crate::analysis::contents::{Contents, CountedLine};
use crate::card::production::ManaKinds;
use crate::card::query::Unlisted;
use crate::card::{Card, Face};
use crate::catalog::{Catalog, Detail};
use crate::deck::Zone;
use crate::text::Outcome;

/// Returns the lines that have copies, each in the zone that it is played in.
pub fn held_once(revised: &Revised, catalog: &Catalog) -> Vec<Held> {
    let mut held = revised.held(catalog);
    // A companion is one card, though a list has it in the sideboard too.
    let side: Vec<String> = held
        .iter()
        .filter(|(entry, _)| entry.zone == Zone::Side)
        .map(|(entry, _)| entry.name.clone())
        .collect();
    held.retain(|(entry, _)| {
        entry.count > 0 && !(entry.zone == Zone::Companion && side.contains(&entry.name))
    });
    held
}

pub fn of<'a>(revised: &Revised, catalog: &'a Catalog) -> Contents<'a> {
    let format = revised.review.format;
    let vocabulary = catalog.vocabulary();
    Contents {
        lines: held_once(revised, catalog).into_iter().map(|held| line(held, catalog)).collect(),
        basic_lands: revised.review.basic_lands(catalog),
        least: format.map_or(0, |format| format.rules.least),
        has_no_rules: format.is_some_and(|format| format.name == "none"),
        is_commander: format.is_some_and(|format| format.name == "commander"),
        vocabulary,
    }
}

/// Returns the lines of the main deck that match a card search.
pub fn found<'a>(
    deck: &'a Contents<'_>,
    search: &str,
    catalog: &Catalog,
) -> Outcome<Vec<&'a CountedLine<'a>>> {
    let query = catalog.query(search, &[])?;
    let is_found = |line: &&CountedLine<'_>| match catalog.find(&line.card.name) {
        Some(key) => catalog.matches(key, &query),
        None => query.matches(&line.card, &Unlisted),
    };
    Ok(deck.main().filter(|line| line.is_known).filter(is_found).collect())
}

pub fn line((entry, key): Held, catalog: &Catalog) -> CountedLine<'_> {
    let key = key.filter(|&key| catalog[key].detail > Detail::NameOnly);
    let known = key.map(|key| &catalog[key]);
    let card = known
        .map(|known| Cow::Borrowed(&known.card))
        .or_else(|| Card::basic_land(&entry.name).map(Cow::Owned));
    let only_a_name =
        || Cow::Owned(Card::of(Face { name: entry.shown_name().into_owned(), ..Face::default() }));
    CountedLine {
        copies: entry.count as usize,
        zone: entry.zone,
        is_known: card.is_some(),
        jobs: key.map(|key| catalog.jobs(key)).unwrap_or_default(),
        stated_mana: known
            .and_then(|known| known.facts.produces.as_deref())
            .map(ManaKinds::from_letters),
        usd: known.and_then(|known| known.price(entry.printing.as_deref(), entry.foil)),
        lowest_usd: known.and_then(|known| known.price(None, false)),
        is_game_changer: known.is_some_and(|known| known.facts.is_game_changer == Some(true)),
        card: card.unwrap_or_else(only_a_name),
    }
}
