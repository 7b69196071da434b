//! This module writes a custom set for Cockatrice: a card database, and pictures under the names that it looks for.

use maud::{Markup, PreEscaped, html};
use rustc_hash::FxHashSet;

use super::{ExportOrder, PLAY_DPI, jpeg};
use crate::card::rich_text::{typeset, typeset_types};
use crate::card::{Card, Face, Layout, Size, Variant, tokens};
use crate::catalog::Catalog;
use crate::text::safe::{document, printable};
use crate::text::wording::some_of;
use crate::text::{Outcome, pattern};

/// Splits a card into what Cockatrice counts as cards: each face of a two-faced or flip card, or else the whole.
fn parts(card: &Card) -> Vec<&[Face]> {
    match card.layout {
        Layout::TwoFaced | Layout::Flip => card.faces.chunks(1).collect(),
        _ => vec![&card.faces],
    }
}

/// Returns the file name under which Cockatrice looks for a card's picture.
fn file_name(name: &str) -> String {
    name.replace(" // ", "")
        .replace(['*', '<', '>', ':', '"', '\\', '?', '|'], "")
        .replace('/', " ")
}

/// A standing says how a card's name relates to the real cards, which Cockatrice already knows.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Standing {
    New,
    Reprint,
    /// A different real card has this name, and would be played in place of this one.
    Taken,
}

fn standing(card: &Card, real: &[Catalog]) -> Standing {
    let namesakes: Vec<&Card> = real
        .iter()
        .flat_map(|catalog| {
            let keys = card.faces.iter().filter_map(|face| catalog.find_or_front(&face.name));
            keys.map(|key| &catalog[key].card)
        })
        .collect();
    match () {
        () if card.is_token() => Standing::Taken,
        () if Card::basic_land(&card.name).is_some() => Standing::Reprint,
        () if namesakes.is_empty() => Standing::New,
        () if namesakes.iter().any(|real| real.function() == card.function()) => Standing::Reprint,
        () => Standing::Taken,
    }
}

/// Cockatrice knows a card by its name, so a taken name gets the set's code, and a repeated one gets a number.
/// Returns the names of each card's parts, and the names that were changed, except tokens that only got the code.
fn names(order: &ExportOrder<'_>, standings: &[Standing]) -> (Vec<Vec<String>>, Vec<String>) {
    let mut numbered = Vec::new();
    let mut taken = FxHashSet::default();
    let mut name = |faces: &[Face], standing: Standing| {
        let whole = printable(
            &faces.iter().map(|face| face.name.as_str()).collect::<Vec<&str>>().join(" // "),
        )
        .into_owned();
        let mut name = whole[..whole.floor_char_boundary(180)].trim().to_owned();
        if standing == Standing::Taken {
            name += &format!(" ({})", order.code);
        }
        let length = name.len();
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
            parts(card).into_iter().map(|faces| name(faces, *standing)).collect()
        })
        .collect();
    (names, numbered)
}

fn properties(card: &Card, faces: &[Face], side: usize) -> Markup {
    let joined = |value: &dyn Fn(&Face) -> String| {
        let mut values: Vec<String> =
            faces.iter().map(value).filter(|value| !value.is_empty()).collect();
        values.dedup();
        values.join(" // ")
    };
    let size = |is_body: bool| {
        joined(&|face| {
            face.size
                .iter()
                .filter(|size| matches!(size, Size::Body { .. }) == is_body)
                .map(Size::to_string)
                .collect()
        })
    };
    let layout = super::layout_word(card);
    let colors: crate::card::Colors =
        faces.iter().flat_map(|face| face.own_colors().iter()).collect();
    let mana_value = match card.variant {
        Some(Variant::Modal) => faces[0].cost.value(),
        _ => card.mana_value(),
    };
    let main_type = [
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
    let cost = joined(&|face| {
        pattern!(r"\{([^/{}]+)\}").replace_all(&face.cost.to_string(), "$1").into_owned()
    });
    let [colors, identity, body, loyalty] =
        [colors.letters(), card.color_identity().letters(), size(true), size(false)];
    html! {
        @if !cost.is_empty() { manacost { (cost) } }
        cmc { (mana_value) }
        @if !colors.is_empty() { colors { (colors) } }
        @if !identity.is_empty() { coloridentity { (identity) } }
        type { (joined(&|face| typeset_types(&face.type_line))) }
        @if !main_type.is_empty() { maintype { (main_type) } }
        @if !body.is_empty() { pt { (body) } }
        @if !loyalty.is_empty() { loyalty { (loyalty) } }
        layout { (layout) }
        side { @if side == 0 { "front" } @else { "back" } }
    }
}

/// Cockatrice reads only `1` as true.
fn flags(card: &Card, face: &Face) -> Markup {
    let rows = [(face.is_land(), 0), (face.is_creature(), 2), (face.is_spell(), 3)];
    let enters_tapped = face.rules.as_str().lines().any(|line| {
        (line.starts_with(&face.name) || line.starts_with("This "))
            && pattern!(r" enters (?:the battlefield )?tapped\.").is_match(line)
    });
    html! {
        @if face.is_token() { token { "1" } }
        tablerow { (rows.into_iter().find(|(holds, _)| *holds).map_or(1, |(_, row)| row)) }
        // Cockatrice also uses this flag to lay a permanent sideways.
        @if enters_tapped || face.has_type("battle") || face.has_subtype("room") { cipt { "1" } }
        @if face.flipped { upsidedown { "1" } }
        @if super::lies_sideways(card, face) { landscapeOrientation { "1" } }
    }
}

pub fn write(order: &ExportOrder<'_>) -> Outcome<String> {
    let real = order.works.real_cards();
    let standings: Vec<Standing> = order.each_card().map(|card| standing(card, &real)).collect();
    let (names, changed) = names(order, &standings);
    let numbers = order.numbers();
    let code = order.code;
    let own_tokens = tokens::among(order.each_card());
    let xml = document(html! {
        (PreEscaped("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n"))
        cockatrice_carddatabase version="4" {
            sets { set { name { (code) } longname { (order.name) } settype { "Custom" } } }
            cards {
                @for (at, card) in order.each_card().enumerate() {
                    @for (side, faces) in parts(card).into_iter().enumerate() {
                        "\n"
                        card {
                            name { (names[at][side]) }
                            text { (faces.iter().map(|face| typeset(&face.rules.plain())).collect::<Vec<_>>().join("\n---\n")) }
                            prop { (properties(card, faces, side)) }
                            set rarity=(card.rarity.word()) num=(numbers[at]) { (code) }
                            @for other in names[at].iter().filter(|other| **other != names[at][side]) {
                                related attach="transform" { (other) }
                            }
                            @for (token, count) in tokens::counts_made_by(faces, &own_tokens) {
                                @let count = count.map_or("x".to_owned(), |count| count.to_string());
                                related count=[(count != "1").then_some(count)] { (names[token][0]) }
                            }
                            (flags(card, &faces[0]))
                        }
                    }
                }
            }
        }
    });
    order.draw_all(order.dpi.unwrap_or(PLAY_DPI), |at, side, canvas| {
        let shown = if order.cards[at].0.layout == Layout::Flip {
            &names[at]
        } else {
            &names[at][side..=side]
        };
        let bytes = jpeg(canvas)?;
        shown.iter().try_for_each(|name| {
            // Cockatrice before version 3 finds only the bare name. For a reprint, though, that name would replace the
            // picture of every printing.
            let path = match standings[at] {
                Standing::Reprint => format!("{code}/{}_{code}", file_name(name)),
                _ => file_name(name),
            };
            order.works.put(&format!("pics/CUSTOM/{path}.jpg"), &bytes)
        })
    })?;
    order.works.put(&format!("customsets/{}.xml", order.stem), xml.as_bytes())?;
    let mut advice =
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
