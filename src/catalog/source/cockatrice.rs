//! Cockatrice's `cards.xml`. Version 4 nests under `<prop>` what earlier versions have flat.

use std::io::BufRead;

use rustc_hash::FxHashMap;

use super::joined::Joined;
use super::json_card::legality;
use crate::card::{Printing, Rarity};
use crate::catalog::{Builder, Detail, Known};
use crate::text::{Diagnostic, Outcome, limits, xml};

const MOST_FIELDS: usize = 200;

pub fn read(source: impl BufRead, builder: &mut Builder) -> Outcome<String> {
    let mut fields: FxHashMap<String, String> = FxHashMap::default();
    xml::walk(source, limits::CATALOG, |element, around| {
        if around.first().unwrap_or(&element).name != "cockatrice_carddatabase" {
            return Err(Diagnostic::error(
                "it is XML, but no Cockatrice card database",
            ));
        }
        if element.name == "card" {
            return add(&std::mem::take(&mut fields), builder);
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
                    _ = fields
                        .entry(element.name)
                        .or_insert_with(|| element.text.trim().to_owned())
                }
            }
        }
        Ok(())
    })?;
    Ok("a Cockatrice card database".to_owned())
}

fn add(fields: &FxHashMap<String, String>, builder: &mut Builder) -> Outcome<()> {
    let field = |name: &str| fields.get(name).map_or("", String::as_str);
    if field("name").is_empty() {
        return Ok(());
    }
    let size = if field("pt").is_empty() {
        field("loyalty")
    } else {
        field("pt")
    };
    let joined = Joined {
        name: field("name"),
        layout: field("layout"),
        cost: field("manacost"),
        colors: field("colors"),
        type_line: field("type"),
        rules: field("text"),
        size,
        ..Joined::default()
    };
    let card = crate::card::Card {
        rarity: Rarity::parse(field("rarity")).unwrap_or_default(),
        ..joined.card()
    };
    let printing = fields.get("set").map(|set| Printing {
        set: set.clone(),
        number: fields.get("num").cloned(),
    });
    let detail = if field("token") == "1" {
        Detail::Token
    } else {
        Detail::Full
    };
    let key = builder.add(Known {
        card,
        detail,
        printing,
        ..Known::default()
    })?;
    builder.set_legalities(
        key,
        fields
            .iter()
            .filter_map(|(name, status)| Some((name.strip_prefix("format-")?, legality(status)))),
    );
    Ok(())
}
