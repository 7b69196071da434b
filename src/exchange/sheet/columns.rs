//! This module works out what a spreadsheet's column means from its title.

use crate::spoiler::{Field, label};
use crate::text::wording::unknown_name;
use crate::text::{Outcome, fold, pattern};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Meaning {
    Field(Field),
    Supertype,
    Subtype,
    Power,
    Toughness,
    IsToken,
    /// The cell goes into the card's notes, after the column's title.
    Unknown,
    Dropped,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Column {
    /// Faces are counted from 0.
    pub face: usize,
    pub meaning: Meaning,
}

/// These titles are known as well as the labels of the set format. They are spelt as `fold` returns them.
const TITLES: [(Meaning, &[&str]); 14] = [
    (Meaning::Supertype, &["supertype", "supertypes"]),
    (Meaning::Subtype, &["subtype", "subtypes", "creaturetype"]),
    (Meaning::Power, &["power", "pow", "p"]),
    (Meaning::Toughness, &["toughness", "tough", "tou", "tgh", "t"]),
    (Meaning::IsToken, &["istoken", "token"]),
    (Meaning::Field(Field::Name), &["card"]),
    (Meaning::Field(Field::Cost), &["mana"]),
    (Meaning::Field(Field::Type), &["types"]),
    (
        Meaning::Field(Field::Rules),
        &[
            "mechanicstext",
            "desc",
            "description",
            "ruletext",
            "oracle",
            "abilities",
            "ability",
            "effect",
        ],
    ),
    (Meaning::Field(Field::Color), &["frame", "customcolor", "colors", "colours"]),
    (Meaning::Field(Field::Number), &["id", "code", "no", "collectornumber"]),
    (Meaning::Field(Field::ArtFile), &["art", "artwork"]),
    (Meaning::Field(Field::Notes), &["comment", "comments"]),
    (Meaning::Dropped, &["none"]),
];

impl Column {
    pub const UNKNOWN: Self = Self { face: 0, meaning: Meaning::Unknown };

    pub fn titled(title: &str) -> Option<Self> {
        let key = fold(title);
        let prefix = pattern!(r"^(?:backside|back|face([1-5]))(.+)$").captures(&key);
        let (face, key): (usize, &str) = match &prefix {
            Some(found) => (
                found.get(1).map_or(1, |digit| usize::from(digit.as_str().as_bytes()[0] - b'1')),
                &found[2],
            ),
            None => (0, &key),
        };
        let own =
            TITLES.iter().find(|(_, titles)| titles.contains(&key)).map(|(meaning, _)| *meaning);
        let field = || {
            label::of_set(&format!("{key}:"))
                .map(|label| label.field)
                .filter(|field| Field::OF_A_FACE.contains(field))
        };
        Some(Self { face, meaning: own.or_else(|| field().map(Meaning::Field))? })
    }

    /// Says whether a title could mean something else, and so gives way to a more exact one.
    pub fn is_loose(title: &str) -> bool {
        pattern!("^(?:desc|description|card|id|code|no|art|frame|mana|effect|ability|p|t|cost|text|title)$")
            .is_match(&fold(title))
    }

    pub fn words(self) -> String {
        let meaning = match self.meaning {
            Meaning::Field(field) => field.label(),
            Meaning::Supertype => "Supertype",
            Meaning::Subtype => "Subtype",
            Meaning::Power => "Power",
            Meaning::Toughness => "Toughness",
            Meaning::IsToken => "Is Token",
            Meaning::Unknown => "a note",
            Meaning::Dropped => "nothing",
        };
        if self.face == 0 {
            meaning.to_owned()
        } else {
            format!("Face {} {meaning}", self.face + 1)
        }
    }
}

/// A mapping holds the meanings that the user has given to some titles. The titles are stored folded.
#[derive(Clone, Debug, Default)]
pub struct Mapping(Vec<(String, Column)>);

impl Mapping {
    /// Reads pairs of the form `TITLE=FIELD`.
    pub fn parse(pairs: &[String]) -> Outcome<Self> {
        let pair = |text: &String| {
            let (title, field) = text.rsplit_once('=').unwrap_or((text, ""));
            let known: Vec<&str> = ["none", "Power", "Toughness", "Subtype"]
                .into_iter()
                .chain(Field::OF_A_FACE.map(Field::label))
                .collect();
            Ok((
                fold(title),
                Column::titled(field).ok_or_else(|| unknown_name("field", field, &known))?,
            ))
        };
        pairs.iter().map(pair).collect::<Outcome<Vec<(String, Column)>>>().map(Self)
    }

    pub fn of(&self, title: &str) -> Option<Column> {
        self.0.iter().find(|(own, _)| *own == fold(title)).map(|(_, column)| *column)
    }
}

/// Counts the known titles in a row, which shows how much it looks like a header.
pub fn telling_titles(cells: &[String], is_named: &dyn Fn(&str) -> bool) -> usize {
    cells
        .iter()
        .filter(|title| title.len() < 60 && (is_named(title) || Column::titled(title).is_some()))
        .count()
}
