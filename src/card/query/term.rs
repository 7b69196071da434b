//! What each keyword of a query asks.

use std::cmp::Ordering::{Equal, Greater, Less};

use regex::{Regex, RegexBuilder};

use super::{Figure, Operand, Palette, Passing, Test, Wording};
use crate::card::color::ColorGroup;
use crate::card::identity::ColorSet;
use crate::card::{Color, Rarity};
use crate::text::wording::{quoted, unknown_name};
use crate::text::{Diagnostic, Outcome};

const KEYWORDS: [&str; 19] = [
    "type",
    "oracle",
    "color",
    "identity",
    "mv",
    "power",
    "toughness",
    "loyalty",
    "rarity",
    "format",
    "is",
    "name",
    "flavor",
    "artist",
    "keyword",
    "group",
    "status",
    "tag",
    "notes",
];

#[derive(Clone, Copy)]
pub enum Value<'a> {
    Words(&'a str),
    Pattern(&'a str),
}

impl<'a> Value<'a> {
    pub fn text(self) -> &'a str {
        let (Self::Words(text) | Self::Pattern(text)) = self;
        text
    }
}

pub fn test(keyword: &str, sign: &str, value: Value<'_>, formats: &[String]) -> Outcome<Test> {
    let word: String = value.text().to_lowercase();
    if let Some(figure) = figure(keyword) {
        let operand: Option<Operand> = self::figure(&word)
            .map(Operand::Figure)
            .or_else(|| word.parse().ok().map(Operand::Number));
        let operand: Operand =
            operand.ok_or_else(|| Diagnostic::error(format!("{} is no number", quoted(&word))))?;
        return Ok(Test::Number(figure, passing(sign, &[Equal]), operand));
    }
    match keyword {
        "c" | "color" | "colour" => colors(Palette::Colors, sign, &[Equal, Greater], &word),
        "id" | "ci" | "identity" => colors(Palette::Identity, sign, &[Less, Equal], &word),
        "r" | "rarity" => match Rarity::parse(&word) {
            Some(rarity) => Ok(Test::Rarity(passing(sign, &[Equal]), rarity)),
            None => Err(unknown_name(
                "rarity",
                &word,
                &["common", "uncommon", "rare", "mythic", "special"],
            )),
        },
        _ if !matches!(sign, ":" | "=") && (keyword.len() <= 2 || KEYWORDS.contains(&keyword)) => {
            Err(Diagnostic::error(format!(
                "{keyword} takes a colon, not {sign}"
            )))
        }
        "t" | "type" => text(Wording::Type, value),
        "o" | "oracle" if word.contains('~') => text(Wording::NamelessRules, value),
        "o" | "oracle" => text(Wording::Rules, value),
        "name" => text(Wording::Name, value),
        "ft" | "flavor" | "flavour" => text(Wording::Flavor, value),
        "a" | "artist" => text(Wording::Artist, value),
        "f" | "format" | "legal" if formats.contains(&word) => Ok(Test::Format(word)),
        "f" | "format" | "legal" if formats.is_empty() => {
            Err(Diagnostic::error("no formats are known here")
                .with_hint("a catalog from MTGJSON or Scryfall has them"))
        }
        "f" | "format" | "legal" => Err(unknown_name("format", &word, formats)),
        "is" if word == "coded" => Ok(Test::Coded),
        "is" if word == "token" => Ok(Test::Token),
        "is" => Err(unknown_name("state", &word, &["coded", "token"])),
        "kw" | "keyword" => Ok(Test::Keyword(word)),
        "status" => text(Wording::Status, value),
        "tag" | "tags" => text(Wording::Tags, value),
        "note" | "notes" => text(Wording::Notes, value),
        "group" => match ColorGroup::ALL
            .into_iter()
            .find(|group| group.word().eq_ignore_ascii_case(&word))
        {
            Some(group) => Ok(Test::Group(group)),
            None => Err(unknown_name(
                "group",
                &word,
                &ColorGroup::ALL.map(ColorGroup::word),
            )),
        },
        _ => Err(unknown_name("keyword", keyword, &KEYWORDS)),
    }
}

fn passing(sign: &str, by_colon: Passing) -> Passing {
    match sign {
        "=" => &[Equal],
        "!=" => &[Less, Greater],
        "<" => &[Less],
        "<=" => &[Less, Equal],
        ">" => &[Greater],
        ">=" => &[Equal, Greater],
        _ => by_colon,
    }
}

fn figure(word: &str) -> Option<Figure> {
    match word {
        "mv" | "cmc" | "manavalue" => Some(Figure::ManaValue),
        "pow" | "power" => Some(Figure::Power),
        "tou" | "toughness" => Some(Figure::Toughness),
        "loy" | "loyalty" => Some(Figure::Loyalty),
        _ => None,
    }
}

fn text(wording: Wording, value: Value<'_>) -> Outcome<Test> {
    Ok(Test::Text(wording, compiled(&source(value), value)?))
}

fn source(value: Value<'_>) -> String {
    match value {
        Value::Words(words) => regex::escape(words).replace('\'', "['’]"),
        Value::Pattern(pattern) => pattern.to_owned(),
    }
}

fn compiled(pattern: &str, value: Value<'_>) -> Outcome<Regex> {
    let built = RegexBuilder::new(pattern)
        .case_insensitive(true)
        .multi_line(true)
        .size_limit(1 << 20)
        .build();
    built.map_err(|_| {
        Diagnostic::error(format!(
            "{} is no regular expression, or is too long",
            quoted(value.text())
        ))
    })
}

fn colors(palette: Palette, sign: &str, by_colon: Passing, word: &str) -> Outcome<Test> {
    let named: Option<ColorSet> = match word {
        "m" | "multicolor" | "multicolour" => return Ok(Test::ColorCount(palette, &[Greater], 1)),
        "c" | "colorless" | "colourless" => {
            return Ok(Test::ColorCount(palette, passing(sign, &[Equal]), 0));
        }
        _ if let Ok(count) = word.parse() => {
            return Ok(Test::ColorCount(palette, passing(sign, &[Equal]), count));
        }
        _ if let Some(color) = Color::from_word(word) => Some([color].into_iter().collect()),
        _ => word.chars().map(Color::from_letter).collect(),
    };
    let colors: ColorSet = named.ok_or_else(|| {
        Diagnostic::error(format!("{} names no colours", quoted(word)))
            .with_hint("use the letters w, u, b, r and g")
    })?;
    Ok(Test::Colors(palette, passing(sign, by_colon), colors))
}
