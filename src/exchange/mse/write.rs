//! This module writes a set for Magic Set Editor, using the stylesheets of its M15 pack.

use std::collections::BTreeMap;

use super::card::OWN_FIELD;
use super::rules::BOX_COUNTS;
use super::tags::{Slant, escaped, mana_text, tagged};
use crate::card::ability::{Ability, Badge, NUMERALS};
use crate::card::mechanic::{Mechanic, Usage};
use crate::card::{Card, Face, Frame, Layout, Rarity, RichText, Size, Variant};
use crate::exchange::{ExportOrder, packed};
use crate::parallel;
use crate::spoiler::Field;
use crate::spoiler::set::write::layout_word;
use crate::text::{Outcome, pattern};

const TWO_SIDES: &str = "m15-mainframe-dfc";
/// A saga, or a planeswalker with two sides, has at most this many boxes of text.
const MOST_BOXES: usize = 4;

/// Adds a key one tab deep. A text of several lines stands below its key.
fn put(out: &mut String, key: &str, value: &str) {
    match value.trim() {
        "" => {}
        lines if lines.contains('\n') => {
            *out += &format!("\t{key}:\n\t\t{}\n", lines.replace('\n', "\n\t\t"))
        }
        line => *out += &format!("\t{key}: {line}\n"),
    }
}

/// Chooses a stylesheet from the Basic M15 pack. That pack has none for flip cards, so they get two sides.
fn stylesheet(card: &Card) -> &'static str {
    let front = card.front();
    match (card.layout, card.variant) {
        (Layout::Split, Some(Variant::Aftermath)) => "m15-aftermath",
        (Layout::Split, _) => "m15-split-fusable",
        (Layout::Adventure, _) => "m15-adventure",
        (Layout::TwoFaced | Layout::Flip, _) => TWO_SIDES,
        _ if front.is_planeswalker() => "m15-mainframe-planeswalker",
        _ if has_chapters(front) => "m15-saga",
        _ if front.has_type("battle") => "m15-mainframe-battles",
        _ if front.is_token() => "m15-mainframe-tokens",
        _ => "m15",
    }
}

fn has_chapters(face: &Face) -> bool {
    face.is_a("saga") && face.abilities().iter().any(|one| one.badge.is_some())
}

fn text_of(ability: &Ability) -> String {
    tagged(&ability.text, Slant::Upright)
}

/// Writes a planeswalker's abilities from the level `first` on, and returns how many boxes they fill.
fn loyalty_boxes(out: &mut String, face: &Face, first: usize) -> usize {
    let abilities = face.abilities();
    for (level, ability) in (first..).zip(&abilities) {
        if let Some(Badge::Loyalty(cost)) = &ability.badge {
            put(out, &format!("loyalty_cost_{level}"), &cost.replace('−', "-"));
        }
        // Without the margin, the text starts under the badge.
        put(
            out,
            &format!("level_{level}_text"),
            &format!("<margin:130:0:0>{}</margin:130:0:0>", text_of(ability)),
        );
    }
    abilities.len()
}

/// Writes a saga's texts from the level `first` on, and returns each chapter's box. What follows the chapters joins the
/// last, since MSE draws no box below them.
fn chapter_boxes(out: &mut String, face: &Face, first: usize) -> Vec<usize> {
    let mut boxes = BTreeMap::new();
    let mut texts = Vec::<String>::new();
    for ability in face.abilities() {
        let Some(Badge::Chapters(numerals)) = &ability.badge else {
            if let Some(last) = texts.last_mut() {
                *last += &format!("\n{}", text_of(&ability));
            }
            continue;
        };
        texts.push(text_of(&ability));
        for numeral in numerals {
            boxes.insert(NUMERALS.iter().position(|own| own == numeral), texts.len());
        }
    }
    for (level, text) in (first..).zip(&texts) {
        put(out, &format!("level_{level}_text"), text);
    }
    boxes.into_values().collect()
}

/// Writes a saga's chapters and the text above them, and adds the options that place the numerals.
fn saga(out: &mut String, options: &mut String, face: &Face, has_sides: bool, suffix: &str) {
    let is_a_back = !suffix.is_empty();
    put(out, &format!("special_text{suffix}"), &tagged(&face.rules, Slant::Upright));
    // Without a text of ours, MSE says that the saga is sacrificed after its third chapter.
    let above = face
        .abilities()
        .first()
        .filter(|one| one.badge.is_none())
        .map_or("<i></i>".to_owned(), text_of);
    put(out, &format!("chapter_text{suffix}"), &above);
    let mut boxes = chapter_boxes(out, face, if is_a_back { 5 } else { 1 });
    let count = boxes.iter().copied().max().unwrap_or(1);
    if has_sides {
        put(
            options,
            if is_a_back { "back_style" } else { "front_style" },
            &format!("{} box saga", count.clamp(2, MOST_BOXES)),
        );
    } else {
        put(options, "chapter_textboxes", BOX_COUNTS[count.min(BOX_COUNTS.len()) - 1]);
    }
    // A chapter that is in no box gets no numeral.
    boxes.resize(boxes.len().max(3), 0);
    let key = if is_a_back { "snap_chapter_to_back_box" } else { "snap_chapter_to_box" };
    put(options, key, &boxes.iter().map(|own| format!("{own},")).collect::<String>());
}

/// Spells a leveller's bands as real cards' texts do, since the plain frame shows the rules as they are.
fn without_markup(face: &Face) -> RichText {
    let abilities = face.abilities();
    let band = |one: &Ability| match &one.badge {
        Some(Badge::Level { range, size }) => Vec::from_iter(
            [&format!("LEVEL {range}"), size, one.text.as_str()]
                .into_iter()
                .filter(|line| !line.is_empty()),
        )
        .join("\n"),
        _ => one.text.as_str().to_owned(),
    };
    let has_levels = abilities.iter().any(|one| matches!(one.badge, Some(Badge::Level { .. })));
    if has_levels {
        RichText::new(Vec::from_iter(abilities.iter().map(band)).join("\n"))
    } else {
        face.rules.clone()
    }
}

/// Writes a face's rules where its stylesheet keeps them, and adds the options that the frame then needs.
fn rules(out: &mut String, options: &mut String, face: &Face, stylesheet: &str, suffix: &str) {
    let (style, first) = if suffix.is_empty() { ("front_style", 1) } else { ("back_style", 9) };
    let has_sides = stylesheet == TWO_SIDES;
    if face.is_planeswalker() && (has_sides || stylesheet.ends_with("planeswalker")) {
        match loyalty_boxes(out, face, first) {
            _ if !has_sides => {}
            boxes @ ..=MOST_BOXES => {
                put(options, style, &format!("{} ability planeswalker", boxes.max(1)))
            }
            _ => put(options, style, "auto-sizing planeswalker"),
        }
    } else if has_chapters(face) && (has_sides || stylesheet == "m15-saga") {
        saga(out, options, face, has_sides, suffix);
    } else {
        put(out, &format!("rule_text{suffix}"), &tagged(&without_markup(face), Slant::Upright));
    }
}

/// MSE stretches a picture to its box, so each is cut to that shape first. It gets about 300 dots per inch.
fn art_size(card: &Card, at: usize) -> (u32, u32) {
    let face = &card.faces[at];
    let (width, height) = match stylesheet(card) {
        "m15-aftermath" if at == 0 => (317, 117),
        "m15-aftermath" => (183, 108),
        "m15-mainframe-tokens" => (317, if face.rules.is_empty() { 363 } else { 289 }),
        TWO_SIDES | "m15-mainframe-planeswalker" if face.is_planeswalker() => (324, 427),
        TWO_SIDES | "m15-saga" if has_chapters(face) => (157, 379),
        _ => (316, 231),
    };
    (2 * width, 2 * height)
}

/// Says what MSE cannot show of a card.
fn shortcomings(card: &Card) -> impl Iterator<Item = &'static str> {
    let chapters = |face: &Face| {
        face.abilities().iter().filter(|one| matches!(one.badge, Some(Badge::Chapters(_)))).count()
    };
    let lacks_a_frame = stylesheet(card) == TWO_SIDES
        && (card.layout == Layout::Flip || card.front().has_type("battle"));
    let all = [
        (
            lacks_a_frame,
            "MSE's Basic pack has no frame for it, so it gets the plain one with two sides",
        ),
        (card.faces.len() > 2, "MSE draws only its first two parts"),
        (
            card.faces.iter().any(|face| chapters(face) > MOST_BOXES),
            "MSE draws only four boxes of chapters",
        ),
        (!card.rulings.is_empty(), "MSE has no place for its rulings"),
    ];
    all.into_iter().filter(|(holds, _)| *holds).map(|(_, words)| words)
}

fn face(out: &mut String, face: &Face, suffix: &str) {
    let mut field = |key: &str, value: &str| put(out, &format!("{key}{suffix}"), &escaped(value));
    let (types, subtypes) = face.types_and_subtypes();
    let mut colors: Vec<String> =
        face.colors.iter().map(|color| color.word().to_lowercase()).collect();
    colors.extend(match face.frame() {
        Frame::Colored if face.colors.len() > 1 => Some("hybrid".to_owned()),
        Frame::Gold => Some("multicolor".to_owned()),
        Frame::Artifact => Some("artifact".to_owned()),
        Frame::Land => Some("land".to_owned()),
        Frame::Colored | Frame::Colorless => None,
    });
    field("name", &face.name);
    field("casting_cost", &mana_text(&face.cost.0));
    field("card_color", &colors.join(", "));
    field("super_type", types);
    field("sub_type", subtypes);
    field("illustrator", face.artist.as_deref().unwrap_or(""));
    match &face.size {
        Some(Size::Body { power, toughness }) => {
            field("power", power);
            field("toughness", toughness);
        }
        Some(other) => field("loyalty", &other.to_string()),
        None => {}
    }
    let flavor =
        RichText::new(pattern!(r"(?m)^[-–] *").replace_all(face.flavor.as_str(), "—").into_owned());
    put(out, &format!("flavor_text{suffix}"), &tagged(&flavor, Slant::Italic));
}

fn notes(card: &Card) -> String {
    let layout =
        layout_word(card).filter(|_| card.variant.is_some() || card.layout == Layout::Flip);
    let value = |field: Field| match field {
        Field::Layout => layout,
        Field::Template => card.front().template.as_deref(),
        Field::Number => None,
        _ => field.line_of(card),
    };
    let lines: String = Field::OF_A_FACE
        .into_iter()
        .filter_map(|field| Some(format!("\n{OWN_FIELD}{}: {}", field.label(), value(field)?)))
        .collect();
    escaped(&format!("{}{lines}", card.design.notes))
}

fn keyword(out: &mut String, mechanic: &Mechanic) {
    let words = pattern!(r"<N>|\b(?:N|COST|WORDS)\b");
    let parameters: Vec<&str> =
        words.find_iter(&mechanic.definition).map(|found| found.as_str()).collect();
    let matched = words.replace_all(&mechanic.definition, |found: &regex::Captures<'_>| {
        format!(
            "<atom-param>{}</atom-param>",
            match &found[0] {
                "N" => "number",
                "COST" => "cost",
                _ => "name",
            }
        )
    });
    let plain = pattern!(r"\{([^{}]+)\}")
        .replace_all(&mechanic.reminder, "[$1]")
        .replace("<s>", "(s)")
        .replace("<type>", "permanent")
        .replace("<last>", "the last");
    let reminder = words.replace_all(&plain, |found: &regex::Captures<'_>| {
        let number = parameters
            .iter()
            .position(|own| *own == found[0].trim_matches(['<', '>']))
            .map_or(1, |at| at + 1);
        if &found[0] == "<N>" {
            format!("{{english_number_a(param{number})}}")
        } else {
            format!("{{param{number}}}")
        }
    });
    *out += "keyword:\n";
    put(out, "keyword", mechanic.name());
    put(out, "match", &matched);
    put(out, "reminder", &escaped(&reminder));
    put(out, "mode", "custom");
}

pub fn write(order: &ExportOrder<'_>) -> Outcome<String> {
    let mut out = "mse_version: 2.0.2\ngame: magic\nstylesheet: m15\nset_info:\n".to_owned();
    let mut files = Vec::new();
    put(&mut out, "title", &escaped(order.name));
    put(&mut out, "set_code", order.code);
    put(&mut out, "copyright", &escaped(order.preamble.header.copyright.as_deref().unwrap_or("")));
    // Without this, MSE would number the cards anew.
    out += "\tautomatic_card_numbers: no\n";
    // The cards hold their reminders already.
    out += "\tautomatic_reminder_text: \n";
    let art: Vec<Vec<_>> = parallel::map(order.cards.iter(), |(card, _)| {
        card.faces
            .iter()
            .enumerate()
            .map(|(at, face)| order.works.art(card, face, art_size(card, at)))
            .collect()
    });
    for (card, art) in order.each_card().zip(art) {
        let mut options = String::new();
        if card.variant == Some(Variant::Modal) {
            put(&mut options, "dfc_type", "modal with standard flags");
        }
        out += "card:\n";
        put(&mut out, "stylesheet", stylesheet(card));
        put(&mut out, "notes", &notes(card));
        let basic = Some(card.front()).filter(|face| face.has_type("basic"));
        let rarity = match card.rarity {
            _ if basic.is_some() => "basic land",
            Rarity::Mythic => "mythic rare",
            other => other.word(),
        };
        put(&mut out, "rarity", rarity);
        if let Some(color) = basic.and_then(|face| face.mana_made().iter().next()) {
            put(&mut out, "watermark", &format!("mana symbol {}", color.word().to_lowercase()));
        }
        put(&mut out, "custom_card_number", &escaped(card.number.as_deref().unwrap_or("")));
        for ((one, suffix), art) in card.faces.iter().zip(["", "_2", "_3", "_4"]).zip(art) {
            face(&mut out, one, suffix);
            rules(&mut out, &mut options, one, stylesheet(card), suffix);
            if let Some(bytes) = art {
                files.push((format!("image{}", files.len() + 1), bytes));
                put(&mut out, &format!("image{suffix}"), &format!("image{}", files.len()));
            }
        }
        if !options.is_empty() {
            out +=
                &format!("\thas_styling: true\n\tstyling_data:\n{}", options.replace('\t', "\t\t"));
        }
        shortcomings(card).for_each(|words| order.works.warn(format!("{}: {words}", card.name)));
    }
    for mechanic in order.preamble.keywords().iter().filter(|own| own.usage != Usage::Type) {
        keyword(&mut out, mechanic);
    }
    if order.preamble.header.symbol.is_some() {
        order
            .works
            .warn("the set's symbol is left out, since MSE takes only its own drawings".to_owned());
    }
    if !order.preamble.symbols.is_empty() || order.each_card().any(|card| card.watermark.is_some())
    {
        order.works.warn("watermarks and the pictures of your own mana symbols are left out, since MSE takes those from its templates".to_owned());
    }
    files.insert(0, ("set".to_owned(), out.into_bytes()));
    order.works.put(&format!("{}.mse-set", order.stem), &packed::pack(&files)?)?;
    Ok(format!(
        "Open {}.mse-set in Magic Set Editor, with its M15 templates installed.",
        order.stem
    ))
}
