//! This module finds rules that lack something they need, or that a card of their type cannot have.

use std::sync::LazyLock;

use serde::{Deserialize, Deserializer, de};

use super::change::Pattern;
use super::fault::Fault;
use super::parts::{AbilityPart, AbilityPiece, split};
use super::rules::shipped_terms;
use crate::card::Face;
use crate::text::pattern;

#[derive(Deserialize)]
struct Checks {
    check: Vec<Check>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Check {
    fault: Fault,
    says: String,
    types: Option<Pattern>,
    unless_types: Option<Pattern>,
    has: Option<Pattern>,
    unless: Option<Pattern>,
}

impl<'de> Deserialize<'de> for Pattern {
    fn deserialize<D: Deserializer<'de>>(source: D) -> Result<Self, D::Error> {
        Self::new(&String::deserialize(source)?, shipped_terms()).map_err(de::Error::custom)
    }
}

static SHIPPED: LazyLock<Checks> = LazyLock::new(|| {
    toml::from_str(include_str!("../../../../lists/rules/omissions.toml"))
        .expect("the shipped checks read")
});

/// Returns the faults of a face, each with the words that follow the face's name in its message.
pub fn of(face: &Face) -> Vec<(Fault, &'static str)> {
    let text = face.bare_rules().replace(['“', '”'], "\"");
    let own = pattern!(r#""[^"]*""#).replace_all(&text, "");
    let is_in =
        |pattern: &Option<Pattern>, text: &str| pattern.as_ref().map(|pattern| pattern.is_in(text));
    let holding = SHIPPED.check.iter().filter(|check| {
        is_in(&check.types, &face.type_line) != Some(false)
            && is_in(&check.unless_types, &face.type_line) != Some(true)
            && is_in(&check.has, &own) != Some(false)
            && is_in(&check.unless, &text) != Some(true)
    });
    let mut found: Vec<_> = holding.map(|check| (check.fault, check.says.as_str())).collect();
    if face.has_type("land") && !face.cost.is_empty() {
        found.push((Fault::WrongType, "is a land, and so has no mana cost"));
    }
    let is_a_permanent =
        ["creature", "artifact", "enchantment", "land"].iter().any(|kind| face.has_type(kind));
    if is_a_permanent && own.lines().any(is_an_order_without_a_time) {
        found.push((
            Fault::NoTrigger,
            "has an effect with no cost or trigger to say when it happens",
        ));
    }
    found
}

fn is_an_order_without_a_time(paragraph: &str) -> bool {
    let order = pattern!(concat!(
        r"^(?:Draw|Destroy|Create|Scry|Search|Counter|Add|Target|(?:Exile|Return|Tap) target)\b",
        r"|^(?:You gain|~ deals) [0-9]|^[^.]* until end of turn\.$"
    ));
    let is_static =
        |piece: &AbilityPiece| piece.part == AbilityPart::Static && piece.span.start == 0;
    order.is_match(paragraph) && split(paragraph, false).first().is_some_and(is_static)
}
