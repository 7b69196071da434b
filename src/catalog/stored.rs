//! The file in which a named catalog is kept: JSON Lines, a heading and then a card a line.

use std::collections::BTreeMap;

use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use super::{Builder, Catalog, Detail, Identity, Known, Legality};
use crate::card::{Card, Colors, Face, Frame, Layout, ManaCost, Printing, Rarity, RichText, Size};
use crate::text::{Diagnostic, Outcome};

const VERSION: u32 = 1;
pub const OPENING: &[u8] = b"{\"cardwright_catalog\":";
const LEGALITIES: [(char, Legality); 4] = [
    ('-', Legality::NotLegal),
    ('L', Legality::Legal),
    ('R', Legality::Restricted),
    ('B', Legality::Banned),
];

/// The first line, which says what the catalog is without reading it all.
#[derive(Serialize, Deserialize)]
pub struct Heading {
    cardwright_catalog: u32,
    pub cards: usize,
    pub sources: Vec<String>,
    formats: Vec<String>,
    set_codes: BTreeMap<String, String>,
}

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
struct StoredCard {
    name: String,
    layout: Layout,
    detail: Detail,
    rarity: String,
    faces: Vec<StoredFace>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    ids: Vec<Identity>,
    #[serde(skip_serializing_if = "Option::is_none")]
    printing: Option<Printing>,
    /// A letter for each of the heading's formats.
    #[serde(skip_serializing_if = "String::is_empty")]
    legal: String,
}

/// Name, cost, colours, frame, type, rules, flavour, size, artist, and whether it is upside down.
#[derive(Serialize, Deserialize)]
struct StoredFace(
    String,
    String,
    String,
    Option<Frame>,
    String,
    String,
    String,
    String,
    Option<String>,
    bool,
);

impl Heading {
    pub fn parse(line: &[u8]) -> Outcome<Self> {
        let heading: Self =
            serde_json::from_slice(line).map_err(|error| damaged(&error.to_string(), 1))?;
        if heading.cardwright_catalog > VERSION {
            return Err(Diagnostic::error("it was kept by a newer Cardwright")
                .with_hint("update, or add the catalog again"));
        }
        Ok(heading)
    }
}

fn damaged(cause: &str, line: usize) -> Diagnostic {
    Diagnostic::error(format!("the kept catalog is damaged: {cause}"))
        .at_line(line)
        .with_hint("add it again with `catalog add --force`")
}

pub fn write(catalog: &Catalog, sources: Vec<String>) -> serde_json::Result<Vec<u8>> {
    let set_codes = catalog.set_codes.clone().into_iter().collect();
    let mut bytes = serde_json::to_vec(&Heading {
        cardwright_catalog: VERSION,
        cards: catalog.len(),
        sources,
        formats: catalog.formats.clone(),
        set_codes,
    })?;
    for known in &catalog.cards {
        let face = |face: &Face| {
            let size = face.size.as_ref().map(Size::to_string).unwrap_or_default();
            let (rules, flavor) = (
                face.rules.as_str().to_owned(),
                face.flavor.as_str().to_owned(),
            );
            StoredFace(
                face.name.clone(),
                face.cost.to_string(),
                face.colors.letters(),
                face.stated_frame,
                face.type_line.clone(),
                rules,
                flavor,
                size,
                face.artist.clone(),
                face.flipped,
            )
        };
        let letter = |legality: &Legality| {
            LEGALITIES
                .iter()
                .find(|(_, have)| have == legality)
                .map(|(letter, _)| *letter)
        };
        let card = &known.card;
        let stored = StoredCard {
            name: card.name.clone(),
            layout: card.layout,
            detail: known.detail,
            rarity: card.rarity.letter().into(),
            faces: card.faces.iter().map(face).collect(),
            ids: known.ids.clone(),
            printing: known.printing.clone(),
            legal: known.legalities.iter().filter_map(letter).collect(),
        };
        bytes.push(b'\n');
        serde_json::to_writer(&mut bytes, &stored)?;
    }
    bytes.push(b'\n');
    Ok(bytes)
}

pub fn read(bytes: &[u8], builder: &mut Builder) -> Outcome<()> {
    let text = std::str::from_utf8(bytes).map_err(|error| damaged(&error.to_string(), 1))?;
    let lines: Vec<&str> = text.lines().collect();
    let heading = Heading::parse(lines.first().unwrap_or(&"").as_bytes())?;
    if lines.len() != heading.cards.saturating_add(1) {
        return Err(damaged("it is cut short", lines.len()));
    }
    heading
        .set_codes
        .iter()
        .for_each(|(old, current)| builder.add_set_code(old, current));
    let cards: Vec<Outcome<(Known, String)>> = lines[1..]
        .par_iter()
        .enumerate()
        .map(|(at, line)| card(line).map_err(|cause| damaged(&cause, at + 2)))
        .collect();
    for card in cards {
        let (known, legal) = card?;
        let key = builder.add(known)?;
        let legality = |letter: char| {
            LEGALITIES
                .iter()
                .find(|(have, _)| *have == letter)
                .map_or(Legality::NotLegal, |(_, legality)| *legality)
        };
        builder.set_legalities(
            key,
            heading
                .formats
                .iter()
                .map(String::as_str)
                .zip(legal.chars().map(legality)),
        );
    }
    Ok(())
}

fn card(line: &str) -> Result<(Known, String), String> {
    let stored: StoredCard = serde_json::from_str(line).map_err(|error| error.to_string())?;
    if stored.faces.is_empty() {
        return Err("a card has no face".to_owned());
    }
    let face = |StoredFace(
        name,
        cost,
        colors,
        stated_frame,
        type_line,
        rules,
        flavor,
        size,
        artist,
        flipped,
    )| Face {
        name,
        cost: ManaCost::parse(&cost).unwrap_or_default(),
        colors: Colors::from_letters(&colors),
        stated_frame,
        type_line,
        rules: RichText::new(rules),
        flavor: RichText::new(flavor),
        size: Size::parse(&size),
        art_file: None,
        artist,
        flipped,
    };
    let (rarity, faces) = (
        Rarity::parse(&stored.rarity).unwrap_or_default(),
        stored.faces.into_iter().map(face).collect(),
    );
    let card = Card {
        name: stored.name,
        layout: stored.layout,
        rarity,
        faces,
        ..Card::default()
    };
    Ok((
        Known {
            card,
            detail: stored.detail,
            ids: stored.ids,
            printing: stored.printing,
            legalities: Vec::new(),
        },
        stored.legal,
    ))
}
