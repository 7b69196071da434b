//! This module writes cards as JSON in the shape of Scryfall's, which `import` and `--cards` can read again.

use serde_json::{Map, Value, json};

use super::ExportOrder;
use crate::card::rich_text::{ITALIC_SWITCH, typeset_types};
use crate::card::{Card, Face, Layout, Size};
use crate::text::Outcome;

pub fn sizes(face: &Face) -> Map<String, Value> {
    let figures = match &face.size {
        Some(Size::Body { power, toughness }) => vec![("power", power), ("toughness", toughness)],
        Some(Size::Loyalty(figure)) if !face.has_type("battle") => vec![("loyalty", figure)],
        Some(Size::Loyalty(figure) | Size::Defense(figure)) => vec![("defense", figure)],
        None => Vec::new(),
    };
    figures.into_iter().map(|(key, figure)| (key.to_owned(), figure.as_str().into())).collect()
}

fn face(face: &Face) -> Map<String, Value> {
    let colors: Value = face.own_colors().iter().map(|color| color.letter().to_string()).collect();
    let mut fields = sizes(face);
    fields.extend([
        ("colors".to_owned(), colors),
        ("mana_cost".to_owned(), face.cost.to_string().into()),
        ("oracle_text".to_owned(), face.rules.plain().into()),
    ]);
    let texts = [
        ("name", face.name.clone()),
        ("type_line", typeset_types(&face.type_line)),
        ("flavor_text", face.flavor.as_str().replace(ITALIC_SWITCH, "*")),
        ("artist", face.artist.clone().unwrap_or_default()),
    ];
    fields.extend(
        texts
            .into_iter()
            .filter(|(_, text)| !text.is_empty())
            .map(|(key, text)| (key.to_owned(), text.into())),
    );
    fields
}

fn layout(card: &Card) -> &'static str {
    match (card.layout, card.variant) {
        (Layout::Normal, _) if card.front().is_a("emblem") => "emblem",
        (Layout::Normal, _) if card.is_token() => "token",

        _ => card.scryfall_layout(),
    }
}

pub fn write(order: &ExportOrder<'_>) -> Outcome<String> {
    let mut cards = Vec::new();
    for (at, (card, number)) in order.each_card().zip(order.numbers()).enumerate() {
        let mut whole = if card.faces.len() == 1 {
            face(card.front()).into()
        } else {
            json!({ "card_faces": card.faces.iter().map(face).collect::<Value>() })
        };
        let names: Vec<&str> = card.faces.iter().map(|face| face.name.as_str()).collect();
        let facts = [
            ("object", "card".into()),
            ("name", names.join(" // ").into()),
            ("layout", layout(card).into()),
            ("cmc", card.mana_value().into()),
            ("color_identity", card.color_identity().letters().chars().map(String::from).collect()),
            ("set", order.code.to_lowercase().into()),
            ("set_name", order.name.into()),
            ("collector_number", number.into()),
            ("rarity", card.rarity.word().into()),
        ];
        for (key, value) in facts {
            whole[key] = value;
        }
        for side in 0..card.sides().len() {
            if let Some(address) = order.hosted(&order.picture(at, side)) {
                let holder = if card.layout == Layout::TwoFaced {
                    &mut whole["card_faces"][side]
                } else {
                    &mut whole
                };
                holder["image_uris"] = json!({ "normal": address });
            }
        }
        cards.push(whole.to_string());
    }
    if order.base_url.is_some() {
        order.put_pictures()?;
    }
    order.works.put(
        &format!("{}.json", order.stem),
        format!("[\n{}\n]\n", cards.join(",\n")).as_bytes(),
    )?;
    Ok(format!(
        "Give {}.json to any program that reads Scryfall's cards. It has no notes and no art.",
        order.stem
    ))
}
