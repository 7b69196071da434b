//! What a Scryfall or MTGJSON object says of its printing, and the facts that Scryfall adds.

use serde_json::Value;
use strum::VariantArray;

use crate::card::edition::{Currency, Edition, Facts};
use crate::card::{Printing, Rarity};

/// The keys that are read here.
#[rustfmt::skip]
pub const FIELDS: &[&str] = &[
    "oracle_id", "game_changer", "produced_mana", "released_at", "prices", "image_uris", "image_status", "lang", "digital",
    "promo", "full_art", "textless", "oversized", "border_color", "frame_effects", "set_type", "keywords",
];

/// The JPEG is enough for print at a tenth of the PNG's size, and unlike WebP every program reads it.
const SIZES: [&str; 4] = ["large", "png", "display", "normal"];

fn scans(object: &Value) -> Vec<String> {
    let address = |part: &Value| {
        SIZES
            .iter()
            .find_map(|size| Some(part["image_uris"][size].as_str()?.to_owned()))
    };
    match (object["image_status"].as_str(), address(object)) {
        (Some("missing" | "placeholder"), _) => Vec::new(),
        (_, Some(own)) => vec![own],
        _ => object["card_faces"]
            .as_array()
            .into_iter()
            .flatten()
            .take(2)
            .map_while(address)
            .collect(),
    }
}

fn is_plain(object: &Value) -> bool {
    let is_special = |effect: &Value| {
        ["showcase", "extendedart", "inverted", "etched"]
            .iter()
            .any(|special| effect == special)
    };
    object["lang"] == "en"
        && object["image_status"] == "highres_scan"
        && object["border_color"] != "borderless"
        && object["border_color"] != "gold"
        && !["box", "masterpiece", "memorabilia"]
            .iter()
            .any(|kind| object["set_type"] == *kind)
        && !["digital", "promo", "full_art", "textless", "oversized"]
            .iter()
            .any(|key| object[key] == true)
        && !object["frame_effects"]
            .as_array()
            .into_iter()
            .flatten()
            .any(is_special)
}

pub fn edition(object: &Value, printing: Printing, rarity: Rarity) -> Edition {
    let price = |currency: Currency| {
        let name: &str = currency.into();
        ["", "_foil", "_etched"].iter().find_map(|finish| {
            object["prices"][format!("{name}{finish}")]
                .as_str()?
                .parse()
                .ok()
        })
    };
    Edition {
        printing,
        rarity: Some(rarity),
        released: object["released_at"].as_str().unwrap_or("").to_owned(),
        prices: std::array::from_fn(|at| price(Currency::VARIANTS[at])),
        scans: scans(object),
        is_plain: is_plain(object),
    }
}

pub fn facts(object: &Value) -> Facts {
    let oracle_id = object["oracle_id"]
        .as_str()
        .or(object["card_faces"][0]["oracle_id"].as_str());
    Facts {
        oracle_id: oracle_id.unwrap_or("").to_owned(),
        is_game_changer: object["game_changer"].as_bool(),
        produces: object["produced_mana"]
            .as_array()
            .map(|kinds| kinds.iter().filter_map(Value::as_str).collect()),
        keywords: object["keywords"].as_array().map(|names| {
            names
                .iter()
                .filter_map(Value::as_str)
                .map(str::to_owned)
                .collect()
        }),
        ..Facts::default()
    }
}
