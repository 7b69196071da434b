//! Finds cards, in the syntax of Scryfall's search.

mod parse;
mod term;
#[cfg(test)]
mod tests;

use std::borrow::Cow;
use std::cmp::Ordering;

use regex::Regex;

use super::identity::ColorSet;
use super::{Card, Face, Rarity, Size};
use crate::text::{Outcome, fold};

#[derive(Clone, Debug)]
pub enum Query {
    All(Vec<Query>),
    Any(Vec<Query>),
    Not(Box<Query>),
    Test(Test),
}

/// The results of a comparison that pass.
type Passing = &'static [Ordering];

#[derive(Clone, Debug)]
pub enum Test {
    /// A bare word, folded, that the name must hold.
    Word(String),
    WholeName(String),
    Text(Wording, Regex),
    /// A pattern for the rules with `~` for the card's name, after a looser one that spares most cards the replacing.
    NamelessRules {
        loosely: Regex,
        exactly: Regex,
    },
    Colors(Palette, Passing, ColorSet),
    ColorCount(Palette, Passing, u32),
    Number(Figure, Passing, Operand),
    Rarity(Passing, Rarity),
    /// Whether it may be played in a format.
    Format(String),
    Coded,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Wording {
    Name,
    Type,
    Rules,

    Flavor,
    Artist,
}

#[derive(Clone, Copy, Debug)]
pub enum Palette {
    Colors,
    Identity,
}

#[derive(Clone, Copy, Debug)]
pub enum Figure {
    ManaValue,
    Power,
    Toughness,
    Loyalty,
}

#[derive(Clone, Copy, Debug)]
pub enum Operand {
    Number(f32),
    Figure(Figure),
}

/// What only a catalog knows of a card, and what it has worked out beforehand.
pub trait Standing {
    /// The card's name and those of its faces, a line each.
    fn folded_names(&self, card: &Card) -> Cow<'_, str> {
        let mut names: Vec<String> = vec![fold(&card.name)];
        names.extend(
            card.faces
                .iter()
                .filter(|face| face.name != card.name)
                .map(|face| fold(&face.name)),
        );
        names.join("\n").into()
    }

    fn identity(&self, card: &Card) -> ColorSet {
        card.color_identity()
    }

    fn is_legal_in(&self, _format: &str) -> bool {
        false
    }
    fn is_coded(&self) -> bool {
        false
    }
}

/// For a card of no catalog.
pub struct Unlisted;

impl Standing for Unlisted {}

impl Query {
    /// `formats` are those whose legalities are known. An error says at which character the query is wrong.
    pub fn parse(text: &str, formats: &[String]) -> Outcome<Self> {
        parse::query(text, formats)
    }

    /// Whether it is only words of a name, which a list may match more loosely.
    pub fn is_plain(&self) -> bool {
        match self {
            Self::All(parts) => parts.iter().all(Self::is_plain),
            other => matches!(other, Self::Test(Test::Word(_))),
        }
    }

    pub fn matches(&self, card: &Card, standing: &dyn Standing) -> bool {
        match self {
            Self::All(parts) => parts.iter().all(|part| part.matches(card, standing)),
            Self::Any(parts) => parts.iter().any(|part| part.matches(card, standing)),
            Self::Not(inner) => !inner.matches(card, standing),
            Self::Test(test) => test.passes(card, standing),
        }
    }
}

impl Test {
    fn passes(&self, card: &Card, standing: &dyn Standing) -> bool {
        let any_face = |test: &dyn Fn(&Face) -> bool| -> bool { card.faces.iter().any(test) };
        match self {
            Self::Word(word) => standing.folded_names(card).contains(word),
            Self::WholeName(name) => standing
                .folded_names(card)
                .split('\n')
                .any(|own| own == name),
            Self::NamelessRules { loosely, exactly } => any_face(&|face| {
                loosely.is_match(face.rules.as_str())
                    && exactly.is_match(&face.rules.as_str().replace(&face.name, "~"))
            }),
            Self::Text(wording, pattern) => any_face(&|face| wording.has(face, pattern)),
            Self::Colors(palette, passing, wanted) => {
                let colors: ColorSet = palette.of(card, standing);
                match (colors.is_within(*wanted), wanted.is_within(colors)) {
                    (true, true) => passing.contains(&Ordering::Equal),
                    (true, false) => passing.contains(&Ordering::Less),
                    (false, true) => passing.contains(&Ordering::Greater),
                    // Neither holds the other, which only "is not" passes.
                    (false, false) => {
                        passing.contains(&Ordering::Less) && passing.contains(&Ordering::Greater)
                    }
                }
            }
            Self::ColorCount(palette, passing, count) => {
                passing.contains(&palette.of(card, standing).len().cmp(count))
            }
            Self::Number(figure, passing, operand) => any_face(&|face| {
                let other: Option<f32> = match operand {
                    Operand::Number(number) => Some(*number),
                    Operand::Figure(other) => other.of(card, face),
                };
                figure
                    .of(card, face)
                    .zip(other)
                    .is_some_and(|(own, other)| passing.contains(&own.total_cmp(&other)))
            }),
            Self::Rarity(passing, rarity) => passing.contains(&card.rarity.cmp(rarity)),
            Self::Format(format) => standing.is_legal_in(format),
            Self::Coded => standing.is_coded(),
        }
    }
}

impl Wording {
    fn has(self, face: &Face, pattern: &Regex) -> bool {
        match self {
            Self::Name => pattern.is_match(&face.name),
            Self::Type => pattern.is_match(&face.type_line),
            Self::Rules => pattern.is_match(face.rules.as_str()),

            Self::Flavor => pattern.is_match(face.flavor.as_str()),
            Self::Artist => face
                .artist
                .as_deref()
                .is_some_and(|artist| pattern.is_match(artist)),
        }
    }
}

impl Palette {
    fn of(self, card: &Card, standing: &dyn Standing) -> ColorSet {
        match self {
            Self::Colors => card.true_colors(),
            Self::Identity => standing.identity(card),
        }
    }
}

impl Figure {
    /// A star counts as nothing, so `1+*` is 1.
    pub fn of(self, card: &Card, face: &Face) -> Option<f32> {
        let written: &str = match (self, &face.size) {
            (Self::ManaValue, _) => return Some(card.mana_value() as f32),
            (Self::Power, Some(Size::Body { power, .. })) => power,
            (Self::Toughness, Some(Size::Body { toughness, .. })) => toughness,
            (Self::Loyalty, Some(Size::Loyalty(loyalty))) => loyalty,
            _ => return None,
        };
        Some(written.trim_matches(['*', '+']).parse().unwrap_or(0.0))
    }
}
