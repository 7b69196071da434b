//! A custom set for Cockatrice: its card database, and pictures under the names that it seeks.

use rustc_hash::FxHashSet;

use super::{Order, PLAY_DPI, jpeg};
use crate::card::rich_text::{typeset, typeset_types};
use crate::card::{Card, Face, Layout, Size, Variant, tokens};
use crate::catalog::Catalog;
use crate::text::safe::{escaped, printable};
use crate::text::wording::some_of;
use crate::text::{Outcome, pattern};

/// What Cockatrice takes for one card: each side of a two-faced or flip card, and else the whole.
fn parts(card: &Card) -> Vec<&[Face]> {
    match card.layout {
        Layout::TwoFaced | Layout::Flip => card.faces.chunks(1).collect(),
        _ => vec![&card.faces],
    }
}

/// The name as Cockatrice seeks it among files.
fn file_name(name: &str) -> String {
    name.replace(" // ", "")
        .replace(['*', '<', '>', ':', '"', '\\', '?', '|'], "")
        .replace('/', " ")
}

/// What a card's name means to Cockatrice, which knows the real cards.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Standing {
    New,
    Reprint,
    /// A real card that does something else has it, and would be played in this one's place.
    Taken,
}

fn standing(card: &Card, real: &[Catalog]) -> Standing {
    let namesakes: Vec<&Card> = real
        .iter()
        .flat_map(|catalog| {
            let keys = card
                .faces
                .iter()
                .filter_map(|face| catalog.find_or_front(&face.name));
            keys.map(|key| &catalog[key].card)
        })
        .collect();
    match () {
        () if card.is_token() => Standing::Taken,
        () if Card::basic_land(&card.name).is_some() => Standing::Reprint,
        () if namesakes.is_empty() => Standing::New,
        () if namesakes
            .iter()
            .any(|real| real.function() == card.function()) =>
        {
            Standing::Reprint
        }
        () => Standing::Taken,
    }
}

/// A name is a card's identity there, so a taken one gets the set's code, and a repeated one a number.
/// Returns the names of each card's parts, and those that were changed, except tokens'.
fn names(order: &Order<'_>, standings: &[Standing]) -> (Vec<Vec<String>>, Vec<String>) {
    let mut numbered: Vec<String> = Vec::new();
    let mut taken: FxHashSet<String> = FxHashSet::default();
    let mut name = |faces: &[Face], standing: Standing| {
        let whole: String = printable(
            &faces
                .iter()
                .map(|face| face.name.as_str())
                .collect::<Vec<&str>>()
                .join(" // "),
        )
        .into_owned();
        let mut name: String = whole[..whole.floor_char_boundary(180)].trim().to_owned();
        if standing == Standing::Taken {
            name += &format!(" ({})", order.code);
        }
        let length: usize = name.len();
        while !taken.insert(file_name(&name).to_lowercase()) {
            name += &format!(" {}", taken.len() + 1);
        }
        if name.len() > length || (standing == Standing::Taken && !faces[0].is_token()) {
            numbered.push(name.clone());
        }
        name
    };
    let names: Vec<Vec<String>> = order
        .each_card()
        .zip(standings)
        .map(|(card, standing)| {
            parts(card)
                .into_iter()
                .map(|faces| name(faces, *standing))
                .collect()
        })
        .collect();
    (names, numbered)
}

fn element(name: &str, text: &str) -> String {
    let lines: Vec<String> = text.lines().map(escaped).collect();
    if text.is_empty() {
        String::new()
    } else {
        format!("<{name}>{}</{name}>", lines.join("\n"))
    }
}

fn properties(card: &Card, faces: &[Face], side: usize) -> String {
    let joined = |value: &dyn Fn(&Face) -> String| -> String {
        let mut values: Vec<String> = faces
            .iter()
            .map(value)
            .filter(|value| !value.is_empty())
            .collect();
        values.dedup();
        values.join(" // ")
    };
    let size = |is_body: bool| -> String {
        joined(&|face| {
            face.size
                .iter()
                .filter(|size| matches!(size, Size::Body { .. }) == is_body)
                .map(Size::to_string)
                .collect()
        })
    };
    let layout: &str = super::layout_word(card);
    let colors: crate::card::Colors = faces
        .iter()
        .flat_map(|face| face.own_colors().iter())
        .collect();
    let mana_value = match card.variant {
        Some(Variant::Modal) => faces[0].cost.value(),
        _ => card.mana_value(),
    };
    let main_type: &str = [
        "Planeswalker",
        "Creature",
        "Land",
        "Sorcery",
        "Instant",
        "Artifact",
        "Enchantment",
        "Battle",
    ]
    .into_iter()
    .find(|kind| faces[0].has_type(kind))
    .unwrap_or("");
    [
        element(
            "manacost",
            &joined(&|face| {
                pattern!(r"\{([^/{}]+)\}")
                    .replace_all(&face.cost.to_string(), "$1")
                    .into_owned()
            }),
        ),
        element("cmc", &mana_value.to_string()),
        element("colors", &colors.letters()),
        element("coloridentity", &card.color_identity().letters()),
        element("type", &joined(&|face| typeset_types(&face.type_line))),
        element("maintype", main_type),
        element("pt", &size(true)),
        element("loyalty", &size(false)),
        element("layout", layout),
        element("side", if side == 0 { "front" } else { "back" }),
    ]
    .concat()
}

/// Cockatrice reads only `1` as true.
fn flags(card: &Card, face: &Face) -> String {
    let row: &str = match () {
        () if face.is_land() => "0",
        () if face.is_creature() => "2",
        () if face.is_spell() => "3",
        () => "1",
    };
    let flag = |name: &str, is_so: bool| -> String { element(name, if is_so { "1" } else { "" }) };
    let enters_tapped: bool = face.rules.as_str().lines().any(|line| {
        (line.starts_with(&face.name) || line.starts_with("This "))
            && pattern!(r" enters (?:the battlefield )?tapped\.").is_match(line)
    });
    let is_sideways: bool = super::lies_sideways(card, face);
    [
        flag("token", face.is_token()),
        element("tablerow", row),
        // That is also how it lays a permanent sideways.
        flag(
            "cipt",
            enters_tapped || face.has_type("battle") || face.has_subtype("room"),
        ),
        flag("upsidedown", face.flipped),
        flag("landscapeOrientation", is_sideways),
    ]
    .concat()
}

pub fn write(order: &Order<'_>) -> Outcome<String> {
    let real = order.works.real_cards();
    let standings: Vec<Standing> = order
        .each_card()
        .map(|card| standing(card, &real))
        .collect();
    let (names, changed) = names(order, &standings);
    let (numbers, code): (Vec<String>, &str) = (order.numbers(), order.code);
    let own_tokens: Vec<(usize, &Card)> = tokens::among(order.each_card());
    let mut xml: String = format!(
        "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<cockatrice_carddatabase version=\"4\">\n<sets><set>{}{}<settype>Custom</settype></set></sets>\n<cards>\n",
        element("name", code),
        element("longname", order.name)
    );
    for (at, card) in order.each_card().enumerate() {
        for (side, faces) in parts(card).into_iter().enumerate() {
            let texts: Vec<String> = faces
                .iter()
                .map(|face| typeset(&face.rules.plain()))
                .collect();
            xml += &format!(
                "<card>{}{}\n  <prop>{}</prop>\n",
                element("name", &names[at][side]),
                element("text", &texts.join("\n---\n")),
                properties(card, faces, side)
            );
            xml += &format!(
                "  <set rarity=\"{}\" num=\"{}\">{code}</set>",
                card.rarity.word(),
                numbers[at]
            );
            for other in names[at].iter().filter(|other| **other != names[at][side]) {
                xml += &format!("<related attach=\"transform\">{}</related>", escaped(other));
            }
            for (token, count) in tokens::counts_made_by(faces, &own_tokens) {
                let count = match count {
                    Some(1) => String::new(),
                    Some(count) => format!(" count=\"{count}\""),
                    None => " count=\"x\"".to_owned(),
                };
                xml += &format!("<related{count}>{}</related>", escaped(&names[token][0]));
            }
            xml += &format!("{}</card>\n", flags(card, &faces[0]));
        }
    }
    order.draw_all(order.dpi.unwrap_or(PLAY_DPI), |at, side, canvas| {
        let shown: &[String] = if order.cards[at].0.layout == Layout::Flip {
            &names[at]
        } else {
            &names[at][side..=side]
        };
        let bytes: Vec<u8> = jpeg(canvas)?;
        shown.iter().try_for_each(|name| {
            // Before version 3 only the bare name is found. For a reprint, that would replace the picture of every printing.
            let path = match standings[at] {
                Standing::Reprint => format!("{code}/{}_{code}", file_name(name)),
                _ => file_name(name),
            };
            order.works.put(&format!("pics/CUSTOM/{path}.jpg"), &bytes)
        })
    })?;
    order.works.put(
        &format!("customsets/{}.xml", order.stem),
        (xml + "</cards>\n</cockatrice_carddatabase>\n").as_bytes(),
    )?;
    let mut advice: String =
        "Each player copies customsets and pics into Cockatrice's data folder, and restarts it."
            .to_owned();
    if !changed.is_empty() {
        advice += &format!(
            " A name that is repeated, or a real card's, is changed there: {}.",
            some_of(&changed, 3)
        );
    }
    if real.is_empty() {
        advice += " Without a catalog, names were not compared with real cards'.";
    }
    Ok(advice)
}
