//! The file in which a named catalog is kept: JSON Lines, a heading and then a card a line.
//!
//! Version 1 has each face as an array, in the order of [`StoredFace`]'s fields, and no letter for an unknown legality.

use std::collections::BTreeMap;

use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use super::{Builder, Catalog, Detail, Identity, Known, Legality, Namesake};
use crate::card::identity::ColorSet;
use crate::card::{
    Card, Colors, Face, Frame, Layout, ManaCost, Printing, Rarity, RichText, Size, Variant,
};
use crate::text::{Diagnostic, Outcome};

const VERSION: u32 = 2;
pub const OPENING: &[u8] = b"{\"cardwright_catalog\":";

/// The first line, which says what the catalog is without reading it all.
#[derive(Serialize, Deserialize)]
pub struct Heading {
    cardwright_catalog: u32,
    pub cards: usize,
    pub sources: Vec<String>,
    formats: Vec<String>,
    set_codes: BTreeMap<String, String>,
}

fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
struct StoredCard {
    name: String,
    layout: Layout,
    #[serde(skip_serializing_if = "is_default")]
    variant: Option<Variant>,
    detail: Detail,
    rarity: String,
    faces: Vec<StoredFace>,
    #[serde(skip_serializing_if = "is_default")]
    unseen_colors: String,
    #[serde(skip_serializing_if = "is_default")]
    ids: Vec<Identity>,
    #[serde(skip_serializing_if = "is_default")]
    printing: Option<Printing>,
    /// A letter for each of the heading's formats.
    #[serde(skip_serializing_if = "is_default")]
    legal: String,
    #[serde(skip_serializing_if = "is_default")]
    other_names: Vec<String>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    namesakes: Vec<(StoredCard, Vec<Printing>)>,
}

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
struct StoredFace {
    name: String,
    cost: String,
    colors: String,
    #[serde(skip_serializing_if = "is_default")]
    frame: Option<Frame>,
    type_line: String,
    rules: String,
    #[serde(skip_serializing_if = "is_default")]
    flavor: String,
    #[serde(skip_serializing_if = "is_default")]
    size: String,
    #[serde(skip_serializing_if = "is_default")]
    artist: Option<String>,
    #[serde(skip_serializing_if = "is_default")]
    flipped: bool,
}

fn letter(legality: Legality) -> char {
    match legality {
        Legality::Unknown => '?',
        Legality::NotLegal => '-',
        Legality::Banned => 'B',
        Legality::Restricted => 'R',
        Legality::Legal => 'L',
    }
}

fn legality(letter: char) -> Legality {
    match letter {
        '-' => Legality::NotLegal,
        'B' => Legality::Banned,
        'R' => Legality::Restricted,
        'L' => Legality::Legal,
        _ => Legality::Unknown,
    }
}

impl StoredFace {
    fn of(face: &Face) -> Self {
        Self {
            name: face.name.clone(),
            cost: face.cost.to_string(),
            colors: face.colors.letters(),
            frame: face.stated_frame,
            type_line: face.type_line.clone(),
            rules: face.rules.as_str().to_owned(),
            flavor: face.flavor.as_str().to_owned(),
            size: face.size.as_ref().map(Size::to_string).unwrap_or_default(),
            artist: face.artist.clone(),
            flipped: face.flipped,
        }
    }

    fn face(self) -> Face {
        Face {
            name: self.name,
            cost: ManaCost::parse(&self.cost).unwrap_or_default(),
            colors: Colors::from_letters(&self.colors),
            stated_frame: self.frame,
            type_line: self.type_line,
            rules: RichText::new(self.rules),
            flavor: RichText::new(self.flavor),
            size: Size::parse(&self.size),
            artist: self.artist,
            flipped: self.flipped,
            ..Face::default()
        }
    }
}

impl StoredCard {
    fn of_card(card: &Card) -> Self {
        Self {
            name: card.name.clone(),
            layout: card.layout,
            variant: card.variant,
            rarity: card.rarity.letter().into(),
            faces: card.faces.iter().map(StoredFace::of).collect(),
            unseen_colors: card.unseen_colors.letters(),
            ..Self::default()
        }
    }

    fn of(known: &Known, formats: usize) -> Self {
        let letters =
            (0..formats).map(|at| letter(known.legalities.get(at).copied().unwrap_or_default()));
        Self {
            detail: known.detail,
            ids: known.ids.clone(),
            printing: known.printing.clone(),
            legal: letters.filter(|_| !known.legalities.is_empty()).collect(),
            other_names: known.other_names.clone(),
            namesakes: known
                .namesakes
                .iter()
                .map(|namesake| (Self::of_card(&namesake.card), namesake.printings.clone()))
                .collect(),
            ..Self::of_card(&known.card)
        }
    }

    /// The card, and its letters for legality.
    fn known(self) -> Result<(Known, String), String> {
        if self.faces.is_empty() {
            return Err("a card has no face".to_owned());
        }
        let card = Card {
            name: self.name,
            layout: self.layout,
            variant: self.variant,
            rarity: Rarity::parse(&self.rarity).unwrap_or_default(),
            faces: self.faces.into_iter().map(StoredFace::face).collect(),
            unseen_colors: ColorSet::from_letters(&self.unseen_colors),
            ..Card::default()
        };
        let namesake = |(stored, printings): (Self, Vec<Printing>)| {
            Ok(Namesake {
                card: stored.known()?.0.card,
                printings,
            })
        };
        let known = Known {
            card,
            detail: self.detail,
            ids: self.ids,
            printing: self.printing,
            other_names: self.other_names,
            namesakes: self
                .namesakes
                .into_iter()
                .map(namesake)
                .collect::<Result<_, String>>()?,
            ..Known::default()
        };
        Ok((known, self.legal))
    }
}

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
    let mut bytes = serde_json::to_vec(&Heading {
        cardwright_catalog: VERSION,
        cards: catalog.len(),
        sources,
        formats: catalog.formats.clone(),
        set_codes: catalog.set_codes.clone().into_iter().collect(),
    })?;
    for known in &catalog.cards {
        bytes.push(b'\n');
        serde_json::to_writer(&mut bytes, &StoredCard::of(known, catalog.formats.len()))?;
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
    for (old, current) in &heading.set_codes {
        builder.add_set_code(old, current);
    }
    let card = |(at, line): (usize, &&str)| {
        let stored = serde_json::from_str::<StoredCard>(line).map_err(|error| error.to_string());
        stored
            .and_then(StoredCard::known)
            .map_err(|cause| damaged(&cause, at + 2))
    };
    for card in lines[1..]
        .par_iter()
        .enumerate()
        .map(card)
        .collect::<Vec<_>>()
    {
        let (known, legal) = card?;
        let key = builder.add(known)?;
        if !legal.is_empty() {
            builder.set_legalities(
                key,
                heading
                    .formats
                    .iter()
                    .map(String::as_str)
                    .zip(legal.chars().map(legality)),
            );
        }
    }
    Ok(())
}
