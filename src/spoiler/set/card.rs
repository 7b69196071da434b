//! This module reads the records of one card of a set.

use super::Preamble;
use super::header::yes_or_no;
use super::text::{CardTextReader, Voice, likely_slip};
use super::values::Values;
use crate::card::crop::Crop;
use crate::card::design::Design;
use crate::card::mechanic::Mechanic;
use crate::card::{
    Border, Card, Colors, Face, Frame, Layout, ManaCost, Rarity, RichText, Size, Variant,
};
use crate::spoiler::record::Record;
use crate::spoiler::{Field, color_value};
use crate::text::{Diagnostic, Outcome, fold, pattern};

const MOST_HALVES: usize = 5;

pub type Shape = (Layout, Option<Variant>);

/// These are the values that the `Layout` field may have.
pub const LAYOUTS: [(&str, Shape); 9] = [
    ("transform", (Layout::TwoFaced, None)),
    ("modal", (Layout::TwoFaced, Some(Variant::Modal))),
    ("meld", (Layout::TwoFaced, Some(Variant::Meld))),
    ("adventure", (Layout::Adventure, None)),
    ("prepare", (Layout::Adventure, Some(Variant::Prepare))),
    ("split", (Layout::Split, None)),
    ("aftermath", (Layout::Split, Some(Variant::Aftermath))),
    ("room", (Layout::Split, Some(Variant::Room))),
    ("flip", (Layout::Flip, None)),
];

pub struct CardReading {
    pub card: Option<Card>,
    pub diagnostics: Vec<Diagnostic>,
}

pub fn read(records: &[Record<'_>], preamble: &Preamble) -> CardReading {
    let mut diagnostics = Vec::new();
    let card = card(records, preamble, &mut diagnostics);
    CardReading { card: card.map_err(|error| diagnostics.push(error)).ok(), diagnostics }
}

fn shape(text: &str) -> Option<Shape> {
    let word = match fold(text).as_str() {
        "normal" => return Some((Layout::Normal, None)),
        "twofaced" | "doublefaced" => "transform".to_owned(),
        "omen" => "adventure".to_owned(),
        other => other.to_owned(),
    };
    LAYOUTS.iter().find(|(own, _)| *own == word).map(|(_, shape)| *shape)
}

/// Chooses a layout from the types of the faces, for a card that states none.
pub fn shape_by_type(faces: &[Face]) -> Shape {
    match faces {
        [] | [_] => (Layout::Normal, None),
        [_, second, ..] if second.has_subtype("adventure") || second.has_subtype("omen") => {
            (Layout::Adventure, None)
        }
        [first, ..] if first.has_subtype("room") => (Layout::Split, Some(Variant::Room)),
        [first, ..] if first.has_type("battle") => (Layout::TwoFaced, None),
        _ if faces.iter().all(Face::is_spell) => (Layout::Split, None),
        _ => (Layout::Flip, None),
    }
}

/// Returns the colours of a face that states none. A face without a cost shares the colours of `front`.
pub fn colors_by_cost(face: &Face, front: Option<&Face>) -> Colors {
    match front {
        _ if face.is_land() && face.cost.is_empty() => face.mana_made(),
        Some(front) if face.cost.is_empty() && !front.is_land() => front.colors,
        _ => face.cost.colors(),
    }
}

/// Finds the record that holds a field of the whole card, since any of the card's records may have it.
fn holder<'a>(
    records: &'a [Record<'a>],
    field: Field,
    diagnostics: &'a mut Vec<Diagnostic>,
) -> Values<'a> {
    let has_it =
        |record: &&Record<'_>| record.value(field).is_some_and(|value| !value.span.is_empty());
    Values { record: records.iter().find(has_it).unwrap_or(&records[0]), diagnostics }
}

fn card(
    records: &[Record<'_>],
    preamble: &Preamble,
    diagnostics: &mut Vec<Diagnostic>,
) -> Outcome<Card> {
    let rarity = holder(records, Field::Rarity, diagnostics)
        .parsed(Field::Rarity, Rarity::parse, "write common, uncommon, rare or mythic")
        .unwrap_or_default();
    let notes: Vec<String> = records
        .iter()
        .map(|record| Values { record, diagnostics }.paragraphs(Field::Notes).join("\n"))
        .filter(|text| !text.is_empty())
        .collect();
    let design = Design {
        notes: notes.join(" "),
        reminders: holder(records, Field::Reminders, diagnostics).parsed(
            Field::Reminders,
            yes_or_no,
            "write yes or no",
        ),
        ..Design::default()
    };
    let reminded = if design.reminders.unwrap_or(preamble.header.reminds(rarity)) {
        preamble.keywords()
    } else {
        &[]
    };
    let mut faces = Vec::new();
    let mut stated = Vec::new();
    for record in records {
        let mut values = Values { record, diagnostics };
        faces.push(face(&mut values, faces.first(), preamble, reminded)?);
        stated.push(values.parsed(
            Field::Layout,
            shape,
            "Tab lists the layouts, such as transform and split",
        ));
    }
    crate::card::share_room_type(&mut faces);
    let (layout, variant) = match stated.iter().flatten().next() {
        Some(&shape) if faces.len() > 1 && shape.0 != Layout::Normal => shape,
        Some((layout, _)) if faces.len() == 1 && *layout != Layout::Normal => {
            holder(records, Field::Layout, diagnostics).warn(
                Field::Layout,
                "this layout needs a second face".to_owned(),
                "add one after a line ---",
            );
            shape_by_type(&faces)
        }
        _ => shape_by_type(&faces),
    };
    if faces.len() > if layout == Layout::Split { MOST_HALVES } else { 2 } {
        return Err(Diagnostic::error(format!("this card has {} faces", faces.len()))
            .with_hint("--- joins faces; put an empty line between cards")
            .at_line(records[0].lines.start));
    }
    for (face, stated) in faces.iter_mut().zip(stated).skip(1) {
        face.flipped = layout == Layout::Flip
            || (layout == Layout::Split && stated == Some((Layout::Flip, None)));
    }
    let upright: Vec<&str> =
        faces.iter().filter(|face| !face.flipped).map(|face| face.name.as_str()).collect();
    let name = if layout == Layout::Split { upright.join(" // ") } else { faces[0].name.clone() };
    let prose = CardTextReader { name: &faces[0].name, voice: Voice::Prose, preamble };
    let mut card = Card {
        rulings: text(&mut holder(records, Field::Rulings, diagnostics), Field::Rulings, prose),
        border: holder(records, Field::Border, diagnostics).parsed(
            Field::Border,
            Border::parse,
            "write black or white",
        ),
        symbol: preamble.header.symbol.clone(),
        own_symbols: std::sync::Arc::clone(&preamble.symbols),
        has_lettered_sides: preamble.header.numbers_itself,
        set_code: preamble.header.code.clone(),
        copyright: preamble.header.copyright.clone(),
        name,
        layout,
        variant,
        faces,
        rarity,
        design,
        ..Card::default()
    };
    for field in Field::OF_A_FACE.into_iter().filter(|field| field.is_plain()) {
        if let Some(value) = holder(records, field, &mut Vec::new()).line(field) {
            field.set_line(&mut card, value);
        }
    }
    for (face, record) in card.faces.iter_mut().zip(records) {
        let stated = Values { record, diagnostics: &mut Vec::new() }.line(Field::Watermark);
        face.watermark = stated.filter(|own| Some(own) != card.watermark.as_ref());
    }
    Ok(card)
}

fn text(values: &mut Values<'_>, field: Field, reader: CardTextReader<'_>) -> RichText {
    let typed = values.paragraphs(field);
    if let Some((message, hint)) = typed.iter().find_map(|paragraph| likely_slip(paragraph)) {
        values.warn(field, message, hint);
    }
    reader.text(&typed)
}

fn size(values: &mut Values<'_>) -> Option<Size> {
    let body = |text: &str| Size::parse(text).filter(|size| matches!(size, Size::Body { .. }));
    let figure = |text: &str| (!text.contains('/') && text.len() <= 12).then(|| text.to_owned());
    let sizes = [
        values.parsed(Field::Size, body, "write it like 2/3"),
        values.parsed(Field::Loyalty, figure, "write a number").map(Size::Loyalty),
        values.parsed(Field::Defense, figure, "write a number").map(Size::Defense),
    ];
    if sizes.iter().flatten().count() > 1 {
        values.warn(
            Field::Size,
            "a face has only one of Pow/Tgh, Loyalty and Defense".to_owned(),
            "the first is used",
        );
    }
    sizes.into_iter().flatten().next()
}

/// Returns the colours and the frame, each if it is stated. The word `none` states that there are no colours.
fn coloring(text: &str) -> Option<(Option<Colors>, Option<Frame>)> {
    let lower = text.to_lowercase();
    let stated = color_value::parse(&pattern!(r"\bnone\b").replace(&lower, ""))?;
    let has_none = lower.contains("none") || stated.frame == Some(Frame::Colorless);
    Some((
        (has_none || !stated.colors.is_empty()).then_some(stated.colors),
        stated.frame.or(lower.contains("hybrid").then_some(Frame::Colored)),
    ))
}

fn face(
    values: &mut Values<'_>,
    front: Option<&Face>,
    preamble: &Preamble,
    reminded: &[Mechanic],
) -> Outcome<Face> {
    values.check_lengths()?;
    let name = values.line(Field::Name).ok_or_else(|| {
        Diagnostic::error("this card has no name")
            .with_hint("add \"Card Name:\", or remove the empty line above")
            .at_line(values.record.lines.start)
    })?;
    let (colors, stated_frame) = values
        .parsed(Field::Color, coloring, "write it like Red, Red White, Gold or Artifact")
        .unwrap_or_default();
    let mut face = Face {
        name,
        stated_frame,
        cost: values
            .parsed(
                Field::Cost,
                |text| ManaCost::parse_with(text, |code| preamble.symbols.contains_key(code)),
                "write it like 2WW or 1(R/W)",
            )
            .unwrap_or_default(),
        type_line: values
            .line(Field::Type)
            .unwrap_or_default()
            .trim_end_matches([' ', '-'])
            .to_owned(),
        size: size(values),
        art_file: values.line(Field::ArtFile),
        artist: values.line(Field::Artist).or_else(|| preamble.header.artist.clone()),
        template: values.line(Field::Template).map(|name| name.to_lowercase().replace(' ', "-")),
        crop: values
            .parsed(Field::Crop, Crop::parse, "write across, down and zoom in percent: 50 30 120")
            .unwrap_or_default(),
        ..Face::default()
    };
    let rules = CardTextReader { name: &face.name, voice: Voice::of(&face), preamble };
    face.rules = text(values, Field::Rules, rules);
    face.rules = rules.with_reminders(&face, reminded);
    face.flavor = text(values, Field::Flavor, CardTextReader { voice: Voice::Prose, ..rules });
    face.colors = colors.unwrap_or_else(|| colors_by_cost(&face, front));
    Ok(face)
}

impl Voice {
    pub fn of(face: &Face) -> Self {
        if face.is_planeswalker() { Self::Planeswalker } else { Self::Rules }
    }
}
