//! What each keyword of a query asks.

use std::cmp::Ordering::{Equal, Greater, Less};

use regex::{Regex, RegexBuilder};

use super::{Figure, Operand, Palette, Passing, Test, Wording};
use crate::card::color::ColorGroup;
use crate::card::{Color, Rarity, types};
use crate::text::wording::{quoted, unknown_name};
use crate::text::{Diagnostic, Outcome, pattern};

const KEYWORDS: [&str; 20] = [
    "type",
    "oracle",
    "fulloracle",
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

/// The guilds, colleges, shards, wedges and sets of four colours.
const COLOR_NAMES: &str = "azorius:wu dimir:ub rakdos:br gruul:rg selesnya:gw orzhov:wb izzet:ur golgari:bg boros:rw simic:gu \
    silverquill:wb prismari:ur witherbloom:bg lorehold:rw quandrix:gu bant:gwu esper:wub grixis:ubr jund:brg naya:rgw \
    abzan:wbg jeskai:urw sultai:bgu mardu:rwb temur:gur chaos:ubrg aggression:brgw altruism:rgwu growth:gwub artifice:wubr";

/// What Scryfall adds to regular expressions, after `\s`. The longest come first.
const SHORTHANDS: [(&str, &str); 9] = [
    (
        "mr",
        r"\{W\}\{W\}|\{U\}\{U\}|\{B\}\{B\}|\{R\}\{R\}|\{G\}\{G\}|\{C\}\{C\}|\{X\}\{X\}|\{S\}\{S\}",
    ),
    ("mh", r"\{[2WUBRGC]/[WUBRG](?:/P)?\}"),
    ("mp", r"\{(?:[WUBRGC]/)+P\}"),
    ("mm", r"[-−][0-9X]+/[-−][0-9X]+"),
    ("pt", r"[0-9X*]+/[0-9X*]+"),
    ("pp", r"\+[0-9X]+/\+[0-9X]+"),
    ("m", r"\{(?:[0-9]+|[WUBRGCXYZS]|[2WUBRGC](?:/[WUBRGP])+)\}"),
    ("c", r"\{(?:[2C]/)?[WUBRG](?:/[WUBRGP])*\}"),
    ("s", r"\{[^{}]+\}"),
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
    let word = value.text().to_lowercase();
    if let Some(figure) = figure(keyword) {
        let operand = self::figure(&word)
            .map(Operand::Figure)
            .or_else(|| word.parse().ok().map(Operand::Number));
        let operand =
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
        "t" | "type" if matches!(value, Value::Words(_)) && types::is_known(&word) => {
            Ok(Test::Text(
                Wording::Type,
                compiled(&format!(r"\b{}\b", source(value)), value)?,
            ))
        }
        "t" | "type" => text(Wording::Type, value),
        "fo" | "fulloracle" => text(Wording::FullRules, value),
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
        Value::Pattern(pattern) => in_usual_syntax(pattern),
    }
}

/// Spells out Scryfall's shorthands, and takes braces for a symbol wherever they are no count.
fn in_usual_syntax(written: &str) -> String {
    let marks = pattern!(r"\\s([a-z]{1,2})|\\[pP]\{\w+\}|\\.|\{[0-9A-Za-z/]+\}");
    let spelt_out = marks.replace_all(written, |found: &regex::Captures<'_>| {
        let (mark, before) = (&found[0], &written[..found.get_match().start()]);
        let shorthand = SHORTHANDS.iter().find_map(|(name, meaning)| {
            Some((meaning, found.get(1)?.as_str().strip_prefix(name)?))
        });
        let is_a_count = mark.trim_matches(['{', '}']).parse::<u32>().is_ok()
            && !before.is_empty()
            && !before.ends_with(['^', '(', '|', ' ', '}']);
        match shorthand {
            Some((meaning, rest)) => format!("(?:{meaning}){rest}"),
            None if mark.starts_with('{') && !is_a_count => regex::escape(mark),
            None => mark.to_owned(),
        }
    });
    spelt_out.into_owned()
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
    let named = match word {
        "m" | "multicolor" | "multicolour" => {
            let passing: Passing = if matches!(sign, "!=" | "<") {
                &[Less, Equal]
            } else {
                &[Greater]
            };
            return Ok(Test::ColorCount(palette, passing, 1));
        }
        "c" | "colorless" | "colourless" => {
            return Ok(Test::ColorCount(palette, passing(sign, &[Equal]), 0));
        }
        _ if let Ok(count) = word.parse() => {
            return Ok(Test::ColorCount(palette, passing(sign, &[Equal]), count));
        }
        _ if let Some(color) = Color::from_word(word) => Some([color].into_iter().collect()),
        _ => {
            let letters = COLOR_NAMES
                .split(' ')
                .find_map(|named| named.strip_prefix(word)?.strip_prefix(':'));
            letters
                .unwrap_or(word)
                .chars()
                .map(Color::from_letter)
                .collect()
        }
    };
    let colors = named.ok_or_else(|| {
        Diagnostic::error(format!("{} names no colours", quoted(word)))
            .with_hint("use the letters w, u, b, r and g")
    })?;
    Ok(Test::Colors(palette, passing(sign, by_colon), colors))
}
