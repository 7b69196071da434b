//! This module reads what a Scryfall or MTGJSON object says of its printing, and the facts that Scryfall adds.

use serde_json::Value;
use strum::VariantArray;

use crate::card::edition::{Currency, Details, Edition, FLAGS, Facts, Oddness};
use crate::card::{Card, Face, Printing};

#[rustfmt::skip]
pub const FIELDS: &[&str] = &[
    "oracle_id", "game_changer", "produced_mana", "released_at", "prices", "image_uris", "image_status", "lang", "digital",
    "promo", "full_art", "textless", "oversized", "border_color", "frame_effects", "set_type", "keywords",
    "edhrec_rank", "edhrecRank", "frame", "promo_types", "games", "watermark", "finishes", "reprint", "reserved", "variation",
    "booster", "story_spotlight",
];

/// The JPEG is enough for print at a tenth of the PNG's size, and unlike WebP every program reads it.
const SIZES: [&str; 4] = ["large", "png", "display", "normal"];

fn scans(object: &Value) -> Vec<String> {
    let address = |part: &Value| {
        SIZES.iter().find_map(|size| Some(part["image_uris"][size].as_str()?.to_owned()))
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

/// Returns a field's text, or each text in it if it is a list.
fn words<'a>(object: &'a Value, key: &str) -> impl Iterator<Item = &'a str> {
    let listed = object[key].as_array().into_iter().flatten();
    object[key].as_str().into_iter().chain(listed.filter_map(Value::as_str))
}

fn oddness(object: &Value) -> Oddness {
    /// The frames of 1993 and 1997 gave way in this year, so a later card in one of them is a retro printing.
    const END_OF_THE_OLD_FRAMES: &str = "2004";
    let has = |key: &str, wanted: &[&str]| words(object, key).any(|word| wanted.contains(&word));
    let is = |flag: &str| object[flag] == true;
    let is_retro = has("frame", &["1993", "1997"])
        && words(object, "released_at").any(|date| date >= END_OF_THE_OLD_FRAMES);
    let is_special = is_retro
        || is("full_art")
        || is("textless")
        || has("layout", &["reversible_card"])
        || has("border_color", &["borderless", "yellow"])
        || has("set_type", &["masterpiece"])
        || has("frame_effects", &["showcase", "extendedart", "inverted", "etched"])
        || has("promo_types", &["boosterfun", "serialized", "prerelease", "promopack", "thick"])
        || words(object, "promo_types").any(|kind| kind.ends_with("foil"));
    Oddness::of_those_that_hold([
        (
            Oddness::UNPLAYABLE,
            is("oversized")
                || has("border_color", &["gold"])
                || has("set_type", &["memorabilia"])
                || has("promo_types", &["playtest"]),
        ),
        (Oddness::SPECIAL, is_special),
        (Oddness::FOREIGN, words(object, "lang").any(|language| language != "en")),
        (
            Oddness::PROMOTIONAL,
            is("promo")
                || is("digital")
                || is("variation")
                || has("set_type", &["box"])
                || has("set", &["plst"]),
        ),
        (Oddness::PALE_BORDER, has("border_color", &["white", "silver"])),
        (Oddness::BLURRY, words(object, "image_status").any(|status| status != "highres_scan")),
        (Oddness::OLD_FRAME, words(object, "frame").any(|frame| frame != "2015")),
        (Oddness::SIDE_PRODUCT, words(object, "promo_types").next().is_some()),
    ])
}

/// Each search keyword that asks about a printing is paired here with a field that answers it.
const MARKS: [(&str, &str); 9] = [
    ("game", "games"),
    ("frame", "frame"),
    ("frame", "frame_effects"),
    ("border", "border_color"),
    ("st", "set_type"),
    ("wm", "watermark"),
    ("lang", "lang"),
    ("is", "finishes"),
    ("is", "promo_types"),
];

fn marks(object: &Value) -> String {
    let mut marks = String::from(" ");
    let mut add = |keyword: &str, word: &str| {
        marks.extend([keyword, ":", &word.replace(['_', ' '], ""), " "])
    };
    for (keyword, key) in MARKS {
        words(object, key).take(20).for_each(|word| add(keyword, word));
    }
    words(&object["card_faces"][0], "watermark").for_each(|word| add("wm", word));
    FLAGS.iter().filter(|flag| object[flag] == true).for_each(|flag| add("is", flag));
    marks
}

fn details(object: &Value, card: &Card) -> Details {
    let text = |part: &Value, key: &str| part[key].as_str().unwrap_or("").to_owned();
    let is_a_token = |part: &&Value| {
        part["component"] == "token" || text(part, "type_line").starts_with("Emblem")
    };
    let parts = object["all_parts"].as_array().into_iter().flatten().filter(|_| !card.is_token());
    let credit = |face: &Face| {
        (
            face.artist.clone().unwrap_or_else(|| text(object, "artist")),
            face.flavor.as_str().to_owned(),
        )
    };
    Details {
        // MTGJSON has an object for each face, which says nothing of the others.
        credits: card
            .faces
            .iter()
            .filter(|_| object.get("faceName").is_none())
            .map(credit)
            .collect(),
        marks: marks(object),
        foil_usd: text(&object["prices"], "usd_foil").parse().ok(),
        id: if card.is_token() || text(object, "layout").contains("token") {
            text(object, "id")
        } else {
            String::new()
        },
        tokens: parts
            .filter(is_a_token)
            .take(20)
            .map(|part| (text(part, "name"), text(part, "id")))
            .collect(),
    }
}

pub fn edition(object: &Value, printing: Printing, card: &Card) -> Edition {
    let price = |currency: Currency| {
        let name: &str = currency.into();
        ["", "_foil", "_etched"]
            .iter()
            .find_map(|finish| object["prices"][format!("{name}{finish}")].as_str()?.parse().ok())
    };
    Edition {
        printing,
        rarity: Some(card.rarity),
        released: object["released_at"].as_str().unwrap_or("").to_owned(),
        prices: std::array::from_fn(|at| price(Currency::VARIANTS[at])),
        scans: scans(object),
        oddness: oddness(object),
        details: Some(details(object, card).into()),
    }
}

pub fn facts(object: &Value) -> Facts {
    let oracle_id = object["oracle_id"].as_str().or(object["card_faces"][0]["oracle_id"].as_str());
    Facts {
        oracle_id: oracle_id.unwrap_or("").to_owned(),
        is_game_changer: object["game_changer"].as_bool(),
        produces: object["produced_mana"]
            .as_array()
            .map(|kinds| kinds.iter().filter_map(Value::as_str).collect()),
        keywords: object["keywords"]
            .as_array()
            .map(|names| names.iter().filter_map(Value::as_str).map(str::to_owned).collect()),
        edhrec_rank: object["edhrec_rank"]
            .as_u64()
            .or(object["edhrecRank"].as_u64())
            .and_then(|rank| rank.try_into().ok()),
        ..Facts::default()
    }
}
