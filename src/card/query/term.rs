//! This module turns each keyword of a query into the test that it asks for.

use std::cmp::Ordering::{Equal, Greater, Less};

use regex::{Regex, RegexBuilder};
use strum::VariantNames;

use super::values::{needs, needs_prices, none_of, number, passing};
use super::{
    Allowance, Figure, Operand, Palette, Passing, Query, SortKey, Test, Vocabulary, Wording, named,
    printing,
};
use crate::card::color::ColorGroup;
use crate::card::production::ManaKinds;
use crate::card::{Color, ManaCost, Rarity, types};
use crate::text::wording::{quoted, unknown_name};
use crate::text::{Diagnostic, Outcome, pattern};

#[rustfmt::skip]
pub const KEYWORDS: &[&str] = &[
    "artist", "banned", "border", "cn", "color", "commander", "date", "direction", "edhrec", "eur", "flavor", "format", "frame",
    "fulloracle", "function", "game", "group", "identity", "is", "keyword", "lang", "layout", "like", "loyalty", "mana", "mv",
    "name", "not", "notes", "oracle", "order", "otag", "power", "produces", "rarity", "restricted", "set", "st", "status", "tag",
    "tix", "toughness", "type", "usd", "wm", "year",
];

/// These keywords of Scryfall's only say how its site shows the results.
const OF_ITS_SITE: [&str; 4] = ["display", "include", "prefer", "unique"];
/// These keywords of Scryfall's cannot be searched here. Most need data that is in no download.
const UNANSWERED: [&str; 14] = [
    "art", "artists", "arttag", "atag", "b", "block", "cheapest", "cube", "devotion", "has", "in",
    "new", "prints", "sets",
];
pub const LAYOUTS: [&str; 9] = [
    "adventure",
    "aftermath",
    "flip",
    "meld",
    "modal_dfc",
    "normal",
    "prepare",
    "split",
    "transform",
];

/// This names the colours of the guilds, colleges, shards, wedges and sets of four colours.
const COLOR_NAMES: &str = "azorius:wu dimir:ub rakdos:br gruul:rg selesnya:gw orzhov:wb izzet:ur golgari:bg boros:rw simic:gu \
    silverquill:wb prismari:ur witherbloom:bg lorehold:rw quandrix:gu bant:gwu esper:wub grixis:ubr jund:brg naya:rgw \
    abzan:wbg jeskai:urw sultai:bgu mardu:rwb temur:gur chaos:ubrg aggression:brgw altruism:rgwu growth:gwub artifice:wubr";

/// Scryfall adds these shorthands to regular expressions, each written after `\s`. The longest come first.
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

pub fn query(
    keyword: &str,
    sign: &str,
    value: Value<'_>,
    vocabulary: &Vocabulary,
) -> Outcome<Query> {
    let word = value.text().to_lowercase();
    match keyword {
        "is" if matches!(sign, ":" | "=") => named::query(&word, vocabulary),
        "not" if matches!(sign, ":" | "=") => {
            Ok(Query::Not(named::query(&word, vocabulary)?.into()))
        }
        _ if OF_ITS_SITE.contains(&keyword) => Ok(Query::All(Vec::new())),
        _ if UNANSWERED.contains(&keyword) => {
            Err(Diagnostic::error(format!("Scryfall's {keyword}: cannot be searched here")))
        }
        _ => printing::query(keyword, sign, &word, vocabulary)
            .unwrap_or_else(|| test(keyword, sign, value, vocabulary).map(Query::Test)),
    }
}

fn test(keyword: &str, sign: &str, value: Value<'_>, vocabulary: &Vocabulary) -> Outcome<Test> {
    let word = value.text().to_lowercase();
    if matches!((figure(keyword), word.as_str()), (Some(Figure::ManaValue), "even" | "odd")) {
        return Ok(Test::Parity((word == "even") == (sign != "!=")));
    }
    if let Some(figure) = figure(keyword) {
        let operand = self::figure(&word)
            .map(Operand::Figure)
            .or_else(|| number(&word).ok().map(Operand::Number));
        let operand =
            operand.ok_or_else(|| Diagnostic::error(format!("{} is no number", quoted(&word))))?;
        return Ok(Test::Number(figure, passing(sign, &[Equal]), operand));
    }
    match keyword {
        "c" | "color" | "colour" => colors(Palette::Colors, sign, &[Equal, Greater], &word),
        "m" | "mana" if matches!(value, Value::Pattern(_)) => text(Wording::Cost, value),
        "m" | "mana" => ManaCost::parse(&word.to_uppercase())
            .map(|cost| Test::Cost(passing(sign, &[Equal, Greater]), cost))
            .ok_or_else(|| {
                Diagnostic::error(format!("{} is no mana cost", quoted(&word)))
                    .with_hint("write one as 2WW or {2}{W/U}")
            }),
        "produces" => produces(sign, &word),
        "edhrec" | "edhrecrank" => needs(vocabulary.has_ranks, "ranks")
            .and_then(|()| Ok(Test::Rank(passing(sign, &[Equal]), number(&word)?))),
        "id" | "ci" | "identity" | "commander" => {
            colors(Palette::Identity, sign, &[Less, Equal], &word)
        }
        "r" | "rarity" => match Rarity::parse(&word) {
            Some(rarity) => Ok(Test::Rarity(passing(sign, &[Equal]), rarity)),
            None => Err(unknown_name(
                "rarity",
                &word,
                &["common", "uncommon", "rare", "mythic", "special"],
            )),
        },
        _ if !matches!(sign, ":" | "=") && (keyword.len() <= 2 || KEYWORDS.contains(&keyword)) => {
            Err(Diagnostic::error(format!("{keyword} takes a colon, not {sign}")))
        }
        "t" | "type" if matches!(value, Value::Words(_)) && types::is_known(&word) => {
            Ok(Test::Text(
                Wording::Type,
                compiled(&format!(r"(?-u:\b){}(?-u:\b)", source(value)), value)?,
            ))
        }
        "t" | "type" => text(Wording::Type, value),
        "fo" | "fulloracle" => text(Wording::FullRules, value),
        "o" | "oracle" if word.contains('~') => text(Wording::NamelessRules, value),
        "o" | "oracle" => text(Wording::Rules, value),
        "name" => text(Wording::Name, value),
        "ft" | "flavor" | "flavour" => text(Wording::Flavor, value),
        "a" | "artist" => text(Wording::Artist, value),
        "f" | "format" | "legal" => format(&word, Allowance::Playable, vocabulary),
        "banned" => format(&word, Allowance::Banned, vocabulary),
        "restricted" => format(&word, Allowance::Restricted, vocabulary),
        "layout" => LAYOUTS
            .into_iter()
            .find(|layout| *layout == word)
            .map(Test::Layout)
            .ok_or_else(|| unknown_name("layout", &word, &LAYOUTS)),
        "otag" | "oracletag" | "function" => {
            needs(!vocabulary.tags.is_empty(), "Scryfall tags")?;
            match vocabulary.tags.get(&word.replace(' ', "-")) {
                Some(tag) => Ok(Test::Tag(format!(" {tag} "))),
                None => Err(none_of("tag", &word, vocabulary.tags.keys().map(String::as_str))),
            }
        }
        "order" | "sort" | "direction" | "dir" if !vocabulary.is_of_a_catalog => {
            Err(Diagnostic::error("only a catalog is put in order by a search"))
        }
        "order" | "sort" => order(&word, vocabulary),
        "direction" | "dir" => match word.as_str() {
            "asc" | "ascending" | "auto" => Ok(Test::Descending(false)),
            "desc" | "descending" => Ok(Test::Descending(true)),
            _ => Err(unknown_name("direction", &word, &["asc", "desc"])),
        },
        "kw" | "keyword" => Ok(Test::Keyword(word)),
        "status" => text(Wording::Status, value),
        "tag" | "tags" => text(Wording::Tags, value),
        "note" | "notes" => text(Wording::Notes, value),
        "group" => {
            match ColorGroup::ALL.into_iter().find(|group| group.word().eq_ignore_ascii_case(&word))
            {
                Some(group) => Ok(Test::Group(group)),
                None => Err(unknown_name("group", &word, &ColorGroup::ALL.map(ColorGroup::word))),
            }
        }
        _ => Err(unknown_name("keyword", keyword, KEYWORDS)),
    }
}

fn format(
    word: &str,
    allowance: Allowance,
    Vocabulary { formats, .. }: &Vocabulary,
) -> Outcome<Test> {
    needs(!formats.is_empty(), "formats")?;
    let name = super::format_name(word);
    match formats.iter().position(|have| have == name) {
        Some(at) => Ok(Test::Format(at, allowance)),
        None => Err(unknown_name("format", word, formats)),
    }
}

fn order(word: &str, vocabulary: &Vocabulary) -> Outcome<Test> {
    let key: SortKey = word.parse().map_err(|_| unknown_name("order", word, SortKey::VARIANTS))?;
    needs(key != SortKey::Released || vocabulary.has_dates, "dates")?;
    needs(key != SortKey::Edhrec || vocabulary.has_ranks, "ranks")?;
    key.currency().map_or(Ok(()), |currency| needs_prices(vocabulary, currency))?;
    Ok(Test::Order(key))
}

fn produces(sign: &str, word: &str) -> Outcome<Test> {
    let letters = match (Color::from_word(word), word) {
        (Some(color), _) => [color].into_iter().collect::<super::ColorSet>().letters(),
        (None, "colorless" | "colourless") => "c".to_owned(),
        (None, _) => letters_of(word).replace(['{', '}'], ""),
    }
    .to_uppercase();
    if !letters.chars().all(|letter| "WUBRGC".contains(letter)) {
        return Err(Diagnostic::error(format!("{} names no mana", quoted(word)))
            .with_hint("use the letters w, u, b, r, g and c"));
    }
    Ok(Test::Produces(passing(sign, &[Equal, Greater]), ManaKinds::from_letters(&letters)))
}

/// Returns the colour letters of a guild or the like, or else the word itself.
fn letters_of(word: &str) -> &str {
    let named =
        COLOR_NAMES.split(' ').find_map(|named| named.strip_prefix(word)?.strip_prefix(':'));
    named.unwrap_or(word)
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

/// Spells out Scryfall's shorthands, and treats braces as a symbol wherever they are not a count of repeats.
fn in_usual_syntax(written: &str) -> String {
    let marks = pattern!(r"\\s([a-z]{1,2})|\\[pP]\{\w+\}|\\.|\{[0-9A-Za-z/]+\}");
    let spelt_out = marks.replace_all(written, |found: &regex::Captures<'_>| {
        let mark = &found[0];
        let before = &written[..found.get_match().start()];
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
            let passing: Passing =
                if matches!(sign, "!=" | "<") { &[Less, Equal] } else { &[Greater] };
            return Ok(Test::ColorCount(palette, passing, 1));
        }
        "c" | "colorless" | "colourless" => {
            return Ok(Test::ColorCount(palette, passing(sign, &[Equal]), 0));
        }
        _ if let Ok(count) = word.parse() => {
            return Ok(Test::ColorCount(palette, passing(sign, &[Equal]), count));
        }
        _ if let Some(color) = Color::from_word(word) => Some([color].into_iter().collect()),
        _ => letters_of(word).chars().map(Color::from_letter).collect(),
    };
    let colors = named.ok_or_else(|| {
        Diagnostic::error(format!("{} names no colours", quoted(word)))
            .with_hint("use the letters w, u, b, r and g")
    })?;
    Ok(Test::Colors(palette, passing(sign, by_colon), colors))
}
