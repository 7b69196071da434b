//! This module turns a Scryfall or MTGJSON object into a card.

use std::collections::BTreeMap;

use serde_json::Value;

use super::joined::{Joined, card_of, present};
use super::json_edition::{edition, facts};
use crate::card::identity::ColorSet;
use crate::card::{Card, Face, Numbering, Printing, Rarity, Variant};
use crate::catalog::{Builder, Detail, Identity, Known, Legality};
use crate::text::limits::check_field;
use crate::text::{Diagnostic, Outcome};

/// Only these keys are read. All others are skipped without being kept.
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
    "flavor_name",
    "flavorName",
    "faceFlavorName",
    "printed_name",
    "printedName",
    "facePrintedName",
    "hand",
    "life",
    "hand_modifier",
    "life_modifier",
    "all_parts",
    "color_identity",
];
pub const TAG_FIELDS: &[&str] = &["id", "slug", "aliases", "parent_ids", "taggings"];
const OTHER_NAMES: [&str; 6] = [
    "flavor_name",
    "flavorName",
    "faceFlavorName",
    "printed_name",
    "printedName",
    "facePrintedName",
];

pub struct JsonCards<'a> {
    builder: &'a mut Builder,
    /// MTGJSON gives each face an object of its own, so the faces seen so far are kept here by whole name and side.
    faces: BTreeMap<String, BTreeMap<char, Face>>,
    scryfall: bool,
}

fn text<'a>(object: &'a Value, keys: &[&str]) -> &'a str {
    keys.iter()
        .filter_map(|key| object.get(key)?.as_str())
        .map(present)
        .find(|text| !text.is_empty())
        .unwrap_or("")
}

/// Reads a figure, which some files give as a number and others as a string.
fn figure(object: &Value, keys: &[&str]) -> String {
    let number = keys.iter().find_map(|key| object.get(key)?.as_number());
    number.map_or_else(|| text(object, keys).to_owned(), ToString::to_string)
}

/// Returns the rules text. For a Vanguard card it adds the modifiers that are printed in the corners.
fn rules(object: &Value) -> String {
    let own = text(object, &["oracle_text", "text"]);
    match [["hand_modifier", "hand"], ["life_modifier", "life"]].map(|keys| figure(object, &keys)) {
        [hand, life] if hand.is_empty() && life.is_empty() => own.to_owned(),
        [hand, life] => format!("{own}\nHand size {hand}, starting life {life}").trim().to_owned(),
    }
}

fn other_names(object: &Value, own: &Card) -> Vec<String> {
    let faces = object["card_faces"].as_array().into_iter().flatten().take(5);
    let printed = [object]
        .into_iter()
        .chain(faces)
        .flat_map(|part| OTHER_NAMES.map(|key| text(part, &[key])));
    let translated =
        object["foreignData"].as_array().into_iter().flatten().filter_map(Value::as_str);
    // The spell of a prepare card has a real card's name in every language.
    let is_of_a_spell = own.variant == Some(Variant::Prepare) && text(object, &["side"]) == "b";
    let spell = own
        .faces
        .get(1)
        .filter(|_| own.variant == Some(Variant::Prepare))
        .map(|_| text(&object["card_faces"][1], &["printed_name"]));
    let names = printed.chain(translated).filter(|name| {
        !name.is_empty()
            && name.len() < 200
            && *name != own.name
            && !is_of_a_spell
            && Some(*name) != spell
    });
    names.take(40).map(str::to_owned).collect()
}

/// Returns the back of one half of a meld pair, with only its name. Scryfall gives it as a related card.
fn meld_result(object: &Value) -> Option<Face> {
    let result =
        object["all_parts"].as_array()?.iter().find(|part| part["component"] == "meld_result")?;
    (result["name"] != object["name"])
        .then(|| Face { name: text(result, &["name"]).to_owned(), ..Face::default() })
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

fn letters(colors: &Value) -> String {
    colors.as_array().into_iter().flatten().filter_map(Value::as_str).collect()
}

fn faces(object: &Value) -> Outcome<Vec<Face>> {
    object
        .as_object()
        .into_iter()
        .flatten()
        .filter_map(|(_, value)| value.as_str())
        .try_for_each(check_field)?;
    let colors = letters(&object["colors"]);
    let size = format!(
        "{}/{}",
        figure(object, &["power"]),
        figure(object, &["toughness", "loyalty", "defense"])
    );
    let rules = rules(object);
    let joined = Joined {
        name: text(object, &["faceName", "name"]),
        layout: "",
        cost: text(object, &["mana_cost", "manaCost"]),
        colors: &colors,
        type_line: text(object, &["type_line", "type"]),
        rules: &rules,
        flavor: text(object, &["flavor_text", "flavorText"]),
        size: &size,
        artist: text(object, &["artist"]),
        ..Joined::default()
    };
    Ok(joined.faces())
}

impl<'a> JsonCards<'a> {
    pub fn new(builder: &'a mut Builder) -> Self {
        Self { builder, faces: BTreeMap::new(), scryfall: false }
    }

    pub fn add(&mut self, object: &Value) -> Outcome<()> {
        let name = text(object, &["name"]);
        let layout = text(object, &["layout"]);
        let kind = text(object, &["object"]);
        if kind == "tag" {
            let tag = serde::Deserialize::deserialize(object)
                .map_err(|error| Diagnostic::error(format!("a tag is broken: {error}")))?;
            self.builder.tags.0.push(tag);
            return Ok(());
        }
        let describes_a_card =
            ["type_line", "type", "layout", "mana_cost", "manaCost", "card_faces", "mtgo_id"]
                .iter()
                .any(|key| object.get(key).is_some());
        self.builder.nameless += usize::from(kind == "card" && name.trim().is_empty());
        if name.trim().is_empty()
            || matches!(layout, "art_series" | "front_card")
            || !(kind == "card" || (kind.is_empty() && describes_a_card))
        {
            return Ok(());
        }
        self.scryfall |= kind == "card";
        let faces = match object["card_faces"].as_array().filter(|faces| !faces.is_empty()) {
            Some(each) => {
                each.iter().take(5).map(faces).collect::<Outcome<Vec<Vec<Face>>>>()?.concat()
            }
            None if object.get("faceName").is_some() => self.with_earlier_faces(object, name)?,
            None => faces(object)?.into_iter().chain(meld_result(object)).collect(),
        };
        let mut card = Card {
            rarity: Rarity::parse(text(object, &["rarity"])).unwrap_or_default(),
            ..card_of(faces, layout)
        };
        if card.is_no_card() {
            return Ok(());
        }
        card.unseen_colors = ColorSet::from_letters(&letters(&object["color_identity"]))
            .without(card.color_identity());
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
            id.as_u64().and_then(|id| u32::try_from(id).ok()).or_else(|| id.as_str()?.parse().ok())
        });
        let ids = ids
            .map(|id| Identity { set: set.clone(), ..Identity::new(Numbering::Mtgo, id) })
            .collect();
        let detail = match layout {
            _ if layout.contains("token") || card.front().has_type("token") => Detail::Token,
            "emblem" => Detail::Token,
            "reversible_card" => Detail::Reversible,
            // An object without a type line must not blank what another source says of the card.
            _ if card.front().type_line.is_empty()
                && card.front().rules.is_empty()
                && card.front().cost.is_empty() =>
            {
                Detail::NameOnly
            }
            _ => Detail::Full,
        };
        let printing = set.map(|set| Printing { set, number });
        let key =
            self.builder.add(Known {
                facts: facts(object),
                editions: printing
                    .iter()
                    .map(|printing| edition(object, printing.clone(), &card))
                    .collect(),
                other_names: other_names(object, &card),
                is_played: object["legalities"].as_object().into_iter().flatten().any(
                    |(_, status)| legality(status.as_str().unwrap_or("")) > Legality::NotLegal,
                ),
                card,
                detail,
                ids,
                printing,
                ..Known::default()
            })?;
        if let Some(statuses) = object["legalities"].as_object().filter(|_| detail != Detail::Token)
        {
            let statuses = statuses
                .iter()
                .map(|(format, status)| (format.as_str(), legality(status.as_str().unwrap_or(""))));
            self.builder.set_legalities(key, statuses);
        }
        Ok(())
    }

    /// Returns all the faces of the card that `object` is one face of. Those not yet seen have only their names.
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
        let named = Joined { name: whole_name, ..Joined::default() }.faces();
        Ok(named
            .into_iter()
            .zip('a'..='e')
            .map(|(named, side)| seen.get(&side).cloned().unwrap_or(named))
            .collect())
    }

    pub fn finish(self) -> Outcome<String> {
        Ok(if self.scryfall { super::SCRYFALL } else { "an MTGJSON file" }.to_owned())
    }
}
