//! This module reads Cockatrice's `cards.xml`. Version 4 nests under `<prop>` what earlier versions have flat.

use std::io::BufRead;

use rustc_hash::FxHashMap;

use super::joined::{Joined, SingleValues, card_of, present};
use super::json_card::legality;
use crate::card::{Card, Face, Printing, Rarity};
use crate::catalog::{Builder, Detail, Known};
use crate::text::{Diagnostic, Outcome, limits, xml};

const MOST_FIELDS: usize = 200;

pub fn read(source: impl BufRead, builder: &mut Builder) -> Outcome<String> {
    let mut fields = FxHashMap::default();
    let mut halves = FxHashMap::default();
    xml::walk(source, limits::CATALOG, |element, around| {
        if around.first().unwrap_or(&element).name != "cockatrice_carddatabase" {
            return Err(Diagnostic::error("it is XML, but no Cockatrice card database"));
        }
        if element.name == "card" {
            return add(&std::mem::take(&mut fields), &mut halves, builder);
        }
        if around.iter().any(|parent| parent.name == "card") && fields.len() < MOST_FIELDS {
            if element.name == "set" && !fields.contains_key("set") {
                fields.extend(["rarity", "num"].iter().filter_map(|&name| {
                    Some((name.to_owned(), element.attribute(name)?.to_owned()))
                }));
            }
            match element.name.as_str() {
                "color" => fields
                    .entry("colors".to_owned())
                    .or_default()
                    .extend(element.text.chars().take(1)),
                _ => {
                    _ = fields.entry(element.name).or_insert_with(|| element.text.trim().to_owned())
                }
            }
        }
        Ok(())
    })?;
    Ok("a Cockatrice card database".to_owned())
}

/// Version 1 lists each half by itself, as `Fire // Ice (Ice)`. `halves` has the faces seen so far, by whole name.
fn card(joined: Joined<'_>, halves: &mut FxHashMap<String, Vec<Face>>) -> Card {
    let half = joined.name.strip_suffix(')').and_then(|name| name.rsplit_once(" ("));
    let Some((whole, own)) = half.filter(|(whole, own)| {
        whole.contains(" // ") && whole.split(" // ").any(|name| name == *own)
    }) else {
        return joined.card();
    };
    let faces = halves
        .entry(whole.to_owned())
        .or_insert_with(|| Joined { name: whole, ..Joined::default() }.faces());
    for face in faces.iter_mut().filter(|face| face.name == own) {
        *face = Joined { name: own, ..joined }.faces().swap_remove(0);
    }
    card_of(faces.clone(), "split")
}

fn add(
    fields: &FxHashMap<String, String>,
    halves: &mut FxHashMap<String, Vec<Face>>,
    builder: &mut Builder,
) -> Outcome<()> {
    let field = |name: &str| fields.get(name).map_or("", |value| present(value));
    if field("name").is_empty() {
        return Ok(());
    }
    let size = if field("pt").is_empty() { field("loyalty") } else { field("pt") };
    let joined = Joined {
        name: field("name"),
        layout: field("layout"),
        cost: field("manacost"),
        colors: field("colors"),
        type_line: field("type"),
        rules: field("text"),
        size,
        single_values: SingleValues::OfWhoeverFits,
        ..Joined::default()
    };
    let card =
        Card { rarity: Rarity::parse(field("rarity")).unwrap_or_default(), ..card(joined, halves) };
    let printing = fields.get("set").map(|set| Printing {
        set: set.clone(),
        number: Some(field("num").to_owned()).filter(|number| !number.is_empty()),
    });
    let detail = if ["1", "true"].contains(&field("token")) || card.front().has_type("token") {
        Detail::Token
    } else {
        Detail::Full
    };
    let key = builder.add(Known { card, detail, printing, ..Known::default() })?;
    if detail != Detail::Token {
        builder.set_legalities(
            key,
            fields.iter().filter_map(|(name, status)| {
                Some((name.strip_prefix("format-")?, legality(status)))
            }),
        );
    }
    Ok(())
}
