//! A named catalog is kept as JSON Lines: a heading, the indexes, and then one line for each card. If it is opened
//! alone, a card is read only when it is asked for, and a checksum guards the lines that are not read.
//!
//! Version 3 has no keywords or ranks, and none of a printing's details.
//! Versions 1 and 2 have no indexes, checksum, facts or editions. Version 1 has each face as an array, in the order of
//! [`StoredFace`]'s fields, and no letter for an unknown legality.

use std::collections::BTreeMap;
use std::ops::Range;

use serde::{Deserialize, Serialize};

use super::{Builder, Catalog, Detail, Identity, Known, Legality, Namesake};
use crate::card::edition::{Details, Edition, Facts, Oddness};
use crate::card::identity::ColorSet;
use crate::card::{
    Card, Colors, Face, Frame, Layout, ManaCost, Numbering, Printing, Rarity, RichText, Size,
    Variant,
};
use crate::parallel;
use crate::text::{Diagnostic, Outcome};

const VERSION: u32 = 4;
const FIRST_INDEXED: u32 = 3;
pub const OPENING: &[u8] = b"{\"cardwright_catalog\":";

/// The heading is the first line. It describes the catalog, so that the rest need not be read.
#[derive(Serialize, Deserialize)]
pub struct Heading {
    cardwright_catalog: u32,
    pub cards: usize,
    pub sources: Vec<String>,
    formats: Vec<String>,
    set_codes: BTreeMap<String, String>,
    /// This says when Scryfall made each file that was fetched, by the file's type.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub fetched: BTreeMap<String, String>,
    /// This is the CRC-32 of all that follows the heading.
    #[serde(default)]
    pub checksum: u32,
}

/// This holds a kept catalog's file, and the place of each card in it.
#[derive(Debug, Default)]
pub struct Lines {
    bytes: Vec<u8>,
    cards: Vec<Range<usize>>,
}

/// The fields are the set, number, rarity, date, prices, scans, oddness and details.
#[derive(Serialize, Deserialize)]
struct StoredEdition(
    String,
    Option<String>,
    Option<char>,
    String,
    [Option<f32>; 3],
    Vec<String>,
    StoredOddness,
    #[serde(default)] Option<Box<Details>>,
);

#[derive(Serialize, Deserialize)]
#[serde(untagged)]
enum StoredOddness {
    Bits(Oddness),
    /// Version 3 says only whether a printing is plain.
    IsPlain(bool),
}

impl From<Edition> for StoredEdition {
    fn from(edition: Edition) -> Self {
        let Edition { printing, rarity, released, prices, scans, oddness, details } = edition;
        Self(
            printing.set,
            printing.number,
            rarity.map(Rarity::letter),
            released,
            prices,
            scans,
            StoredOddness::Bits(oddness),
            details,
        )
    }
}

impl From<StoredEdition> for Edition {
    fn from(stored: StoredEdition) -> Self {
        let StoredEdition(set, number, rarity, released, prices, scans, oddness, details) = stored;
        let rarity = rarity.and_then(|letter| Rarity::parse(letter.encode_utf8(&mut [0; 4])));
        let oddness = match oddness {
            StoredOddness::Bits(oddness) => oddness,
            StoredOddness::IsPlain(is_plain) => {
                Oddness::of_those_that_hold([(Oddness::SPECIAL, !is_plain)])
            }
        };
        Self {
            printing: Printing { set, number },
            rarity,
            released,
            prices,
            scans,
            oddness,
            details,
        }
    }
}

fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
struct StoredCard {
    name: String,
    #[serde(skip_serializing_if = "is_default")]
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
    /// Each printing has an MTGO id, so these are stored briefly as the id and its set.
    #[serde(skip_serializing_if = "is_default")]
    mtgo: Vec<(u32, Option<String>)>,
    #[serde(skip_serializing_if = "is_default")]
    printing: Option<Printing>,
    /// This has a letter for each of the heading's formats.
    #[serde(skip_serializing_if = "is_default")]
    legal: String,
    #[serde(skip_serializing_if = "is_default")]
    other_names: Vec<String>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    namesakes: Vec<(StoredCard, Vec<Printing>)>,
    #[serde(skip_serializing_if = "is_default")]
    facts: Facts,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    editions: Vec<StoredEdition>,
}

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
struct StoredFace {
    /// This is None if the face has the card's name.
    #[serde(skip_serializing_if = "is_default")]
    name: Option<String>,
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

fn mtgo_identity((id, set): (u32, Option<String>)) -> Identity {
    Identity { set, ..Identity::new(Numbering::Mtgo, id) }
}

impl StoredFace {
    fn of(face: &Face, card: &Card) -> Self {
        Self {
            name: (face.name != card.name).then(|| face.name.clone()),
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

    fn face(self, name_of_card: &str) -> Face {
        Face {
            name: self.name.unwrap_or_else(|| name_of_card.to_owned()),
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
            faces: card.faces.iter().map(|face| StoredFace::of(face, card)).collect(),
            unseen_colors: card.unseen_colors.letters(),
            ..Self::default()
        }
    }

    fn of(known: &Known, formats: usize) -> Self {
        let letters =
            (0..formats).map(|at| letter(known.legalities.get(at).copied().unwrap_or_default()));
        let is_short = |own: &&Identity| **own == mtgo_identity((own.id.0, own.set.clone()));
        let are_short = known
            .ids
            .iter()
            .filter(|own| own.numbering == Numbering::Mtgo)
            .all(|own| is_short(&own));
        let (short, long): (Vec<_>, Vec<_>) =
            known.ids.iter().partition(|own| are_short && is_short(own));
        Self {
            detail: known.detail,
            ids: long.into_iter().cloned().collect(),
            mtgo: short.into_iter().map(|own| (own.id.0, own.set.clone())).collect(),
            printing: known.printing.clone(),
            legal: letters.filter(|_| !known.legalities.is_empty()).collect(),
            other_names: known.other_names.clone(),
            facts: known.facts.clone(),
            editions: known.editions.iter().cloned().map(Into::into).collect(),
            namesakes: known
                .namesakes
                .iter()
                .map(|namesake| (Self::of_card(&namesake.card), namesake.printings.clone()))
                .collect(),
            ..Self::of_card(&known.card)
        }
    }

    fn known(self) -> Result<Known, String> {
        if self.faces.is_empty() {
            return Err("a card has no face".to_owned());
        }
        let card = Card {
            layout: self.layout,
            variant: self.variant,
            rarity: Rarity::parse(&self.rarity).unwrap_or_default(),
            faces: self.faces.into_iter().map(|face| face.face(&self.name)).collect(),
            name: self.name,
            unseen_colors: ColorSet::from_letters(&self.unseen_colors),
            ..Card::default()
        };
        let namesake = |(stored, printings): (Self, Vec<Printing>)| {
            Ok(Namesake { card: stored.known()?.card, printings })
        };
        Ok(Known {
            card,
            detail: self.detail,
            ids: self.ids.into_iter().chain(self.mtgo.into_iter().map(mtgo_identity)).collect(),
            printing: self.printing,
            other_names: self.other_names,
            facts: self.facts,
            editions: self.editions.into_iter().map(Into::into).collect(),
            legalities: self.legal.chars().map(legality).collect(),
            namesakes: self.namesakes.into_iter().map(namesake).collect::<Result<_, String>>()?,
            ..Known::default()
        })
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
        .with_hint("get it again with `catalog fetch`, or `catalog add --force`")
}

pub fn checksum(bytes: &[u8]) -> u32 {
    let mut sum = flate2::Crc::new();
    sum.update(bytes);
    sum.sum()
}

pub fn write(
    catalog: &Catalog,
    sources: Vec<String>,
    fetched: BTreeMap<String, String>,
) -> serde_json::Result<Vec<u8>> {
    let mut bytes = serde_json::to_vec(catalog)?;
    for (_, known) in catalog.iter() {
        bytes.push(b'\n');
        serde_json::to_writer(&mut bytes, &StoredCard::of(known, catalog.formats().len()))?;
    }
    bytes.push(b'\n');
    let mut heading = serde_json::to_vec(&Heading {
        cardwright_catalog: VERSION,
        cards: catalog.len(),
        sources,
        formats: catalog.formats().to_vec(),
        set_codes: catalog.set_codes.clone().into_iter().collect(),
        fetched,
        checksum: checksum(&bytes),
    })?;
    heading.push(b'\n');
    bytes.splice(..0, heading);
    Ok(bytes)
}

fn card_in(line: &[u8]) -> Result<Known, String> {
    serde_json::from_slice::<StoredCard>(line).map_err(|error| error.to_string())?.known()
}

impl Lines {
    pub fn card(&self, at: usize, name: &str) -> Known {
        // The checksum has vouched for the line.
        card_in(&self.bytes[self.cards[at].clone()]).unwrap_or_else(|_| Known {
            card: Card::of(Face { name: name.to_owned(), ..Face::default() }),
            ..Known::default()
        })
    }
}

impl Heading {
    /// Says whether the file holds all that this version of the program reads from sources.
    pub fn is_current(&self) -> bool {
        self.cardwright_catalog == VERSION
    }

    pub fn has_indexes(&self) -> bool {
        self.cardwright_catalog >= FIRST_INDEXED
    }
}

fn lines_in(bytes: &[u8]) -> Vec<Range<usize>> {
    let ends =
        memchr::memchr_iter(b'\n', bytes).chain((!bytes.ends_with(b"\n")).then_some(bytes.len()));
    ends.scan(0, |start, end| Some(std::mem::replace(start, end + 1)..end)).collect()
}

/// Splits a file into its heading, its indexes if its version has them, and the places of its cards.
fn parts(bytes: &[u8]) -> Outcome<(Heading, Catalog, Vec<Range<usize>>)> {
    let (first, rest) =
        bytes.split_at(memchr::memchr(b'\n', bytes).map_or(bytes.len(), |end| end + 1));
    let heading = Heading::parse(first)?;
    let second = &rest[..memchr::memchr(b'\n', rest).unwrap_or(0)];
    let read_indexes = || heading.has_indexes().then(|| serde_json::from_slice::<Catalog>(second));
    let (indexes, (mut lines, sum)) =
        rayon::join(read_indexes, || (lines_in(bytes), checksum(rest)));
    let first_card = 1 + usize::from(heading.has_indexes());
    if lines.len() != heading.cards.saturating_add(first_card) {
        return Err(damaged("it is cut short", lines.len()));
    }
    let indexes = match indexes {
        None => Catalog::default(),
        Some(_) if sum != heading.checksum => return Err(damaged("its checksum is wrong", 1)),
        Some(Ok(indexes)) if indexes.names.len() == heading.cards => indexes,
        Some(Ok(_)) => return Err(damaged("its index is of other cards", 2)),
        Some(Err(error)) => return Err(damaged(&error.to_string(), 2)),
    };
    lines.drain(..first_card);
    Ok((heading, indexes, lines))
}

/// Opens a catalog that has indexes and is not joined to any other.
pub fn open(bytes: Vec<u8>) -> Outcome<Catalog> {
    let (_, mut catalog, cards) = parts(&bytes)?;
    catalog.cards.resize_with(cards.len(), Default::default);
    catalog.kept = Lines { bytes, cards };
    Ok(catalog)
}

pub fn read(bytes: &[u8], builder: &mut Builder) -> Outcome<()> {
    let (heading, indexes, lines) = parts(bytes)?;
    for (old, current) in &heading.set_codes {
        builder.add_set_code(old, current);
    }
    builder.take_over(indexes);
    let first_line = 2 + usize::from(heading.has_indexes());
    let card = |(at, line): (usize, Range<usize>)| {
        card_in(&bytes[line]).map_err(|cause| damaged(&cause, at + first_line))
    };
    for known in parallel::map(lines.into_iter().enumerate(), card) {
        let mut known = known?;
        let legalities = std::mem::take(&mut known.legalities);
        let key = builder.add(known)?;
        if !legalities.is_empty() {
            builder.set_legalities(key, heading.formats.iter().map(String::as_str).zip(legalities));
        }
    }
    Ok(())
}
