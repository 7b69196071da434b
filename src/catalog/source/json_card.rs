//! A Scryfall or MTGJSON object as a card.

use std::collections::BTreeMap;

use serde_json::Value;

use super::joined::{Joined, card_of};
use crate::card::{Card, Face, Numbering, Printing, Rarity};
use crate::catalog::{Builder, Detail, Identity, Known, Legality};
use crate::text::Outcome;
use crate::text::limits::check_field;

/// The keys that are read. All others are passed over without being kept.
pub const FIELDS: &[&str] = &[
    "object",
    "name",
    "layout",
    "mana_cost",
    "type_line",
    "oracle_text",
    "flavor_text",
    "card_faces",
    "mtgo_id",
    "mtgo_foil_id",
    "set",
    "collector_number",
    "manaCost",
    "type",
    "text",
    "flavorText",
    "faceName",
    "side",
    "identifiers",
    "setCode",
    "number",
    "colors",
    "power",
    "toughness",
    "loyalty",
    "defense",
    "artist",
    "rarity",
    "legalities",
];

pub struct Cards<'a> {
    builder: &'a mut Builder,
    /// MTGJSON gives each face an object of its own: by whole name, the faces seen so far under their sides.
    faces: BTreeMap<String, BTreeMap<char, Face>>,
    scryfall: bool,
}

fn text<'a>(object: &'a Value, keys: &[&str]) -> &'a str {
    keys.iter()
        .find_map(|key| object.get(key)?.as_str())
        .unwrap_or("")
}

pub fn legality(status: &str) -> Legality {
    let statuses = [
        ("legal", Legality::Legal),
        ("restricted", Legality::Restricted),
        ("banned", Legality::Banned),
    ];
    statuses
        .into_iter()
        .find(|(word, _)| word.eq_ignore_ascii_case(status))
        .map_or(Legality::NotLegal, |(_, legality)| legality)
}

fn faces(object: &Value) -> Outcome<Vec<Face>> {
    object
        .as_object()
        .into_iter()
        .flatten()
        .filter_map(|(_, value)| value.as_str())
        .try_for_each(check_field)?;
    let colors: String = object["colors"]
        .as_array()
        .into_iter()
        .flatten()
        .filter_map(Value::as_str)
        .collect();
    let size = format!(
        "{}/{}",
        text(object, &["power"]),
        text(object, &["toughness", "loyalty", "defense"])
    );
    let joined = Joined {
        name: text(object, &["faceName", "name"]),
        layout: "",
        cost: text(object, &["mana_cost", "manaCost"]),
        colors: &colors,
        type_line: text(object, &["type_line", "type"]),
        rules: text(object, &["oracle_text", "text"]),
        flavor: text(object, &["flavor_text", "flavorText"]),
        size: &size,
        artist: text(object, &["artist"]),
    };
    Ok(joined.faces())
}

impl<'a> Cards<'a> {
    pub fn new(builder: &'a mut Builder) -> Self {
        Self {
            builder,
            faces: BTreeMap::new(),
            scryfall: false,
        }
    }

    pub fn add(&mut self, object: &Value) -> Outcome<()> {
        let (name, layout, kind) = (
            text(object, &["name"]),
            text(object, &["layout"]),
            text(object, &["object"]),
        );
        let describes_a_card = [
            "type_line",
            "type",
            "layout",
            "mana_cost",
            "manaCost",
            "card_faces",
            "mtgo_id",
        ]
        .iter()
        .any(|key| object.get(key).is_some());
        if name.trim().is_empty()
            || layout == "art_series"
            || !(kind == "card" || (kind.is_empty() && describes_a_card))
        {
            return Ok(());
        }
        self.scryfall |= kind == "card";
        let faces = match object["card_faces"]
            .as_array()
            .filter(|faces| !faces.is_empty())
        {
            Some(each) => each
                .iter()
                .take(5)
                .map(faces)
                .collect::<Outcome<Vec<Vec<Face>>>>()?
                .concat(),
            None if object.get("faceName").is_some() => self.with_earlier_faces(object, name)?,
            None => faces(object)?,
        };
        let card = Card {
            rarity: Rarity::parse(text(object, &["rarity"])).unwrap_or_default(),
            ..card_of(faces, layout)
        };
        let set =
            Some(text(object, &["set", "setCode"]).to_uppercase()).filter(|set| !set.is_empty());
        let number = Some(text(object, &["collector_number", "number"]).to_owned())
            .filter(|number| !number.is_empty());
        let ids = [
            &object["mtgo_id"],
            &object["mtgo_foil_id"],
            &object["identifiers"]["mtgoId"],
            &object["identifiers"]["mtgoFoilId"],
        ];
        let ids = ids.into_iter().filter_map(|id| {
            id.as_u64()
                .and_then(|id| u32::try_from(id).ok())
                .or_else(|| id.as_str()?.parse().ok())
        });
        let ids = ids
            .map(|id| Identity {
                set: set.clone(),
                ..Identity::new(Numbering::Mtgo, id)
            })
            .collect();
        let detail = if layout.contains("token") || layout == "emblem" {
            Detail::Token
        } else {
            Detail::Full
        };
        let key = self.builder.add(Known {
            card,
            detail,
            ids,
            printing: set.map(|set| Printing { set, number }),
            ..Known::default()
        })?;
        let statuses = object["legalities"].as_object().into_iter().flatten();
        self.builder.set_legalities(
            key,
            statuses
                .map(|(format, status)| (format.as_str(), legality(status.as_str().unwrap_or("")))),
        );
        Ok(())
    }

    /// All the faces of the card that `object` is one face of. Those not yet seen have only their names.
    fn with_earlier_faces(&mut self, object: &Value, whole_name: &str) -> Outcome<Vec<Face>> {
        let side = text(object, &["side"])
            .chars()
            .next()
            .filter(|side| ('a'..='e').contains(side))
            .unwrap_or('a');
        let face = faces(object)?.swap_remove(0);
        if !whole_name.contains(" // ") {
            return Ok(vec![face]);
        }
        let seen = self.faces.entry(whole_name.to_owned()).or_default();
        seen.entry(side).or_insert(face);
        let named = Joined {
            name: whole_name,
            ..Joined::default()
        }
        .faces();
        Ok(named
            .into_iter()
            .zip('a'..='e')
            .map(|(named, side)| seen.get(&side).cloned().unwrap_or(named))
            .collect())
    }

    pub fn finish(self) -> Outcome<String> {
        Ok(if self.scryfall {
            "a Scryfall file"
        } else {
            "an MTGJSON file"
        }
        .to_owned())
    }
}
