//! A set's header and keywords apply to all of its cards.

use std::collections::BTreeMap;
use std::sync::Arc;

use regex::Regex;

use super::VERSION;
use super::records::Kind;
use super::values::Values;
use crate::card::boosters::Pack;
use crate::card::keyword;
use crate::card::mechanic::Mechanic;
use crate::card::{ManaSymbol, Rarity};
use crate::spoiler::Field;
use crate::spoiler::record::Record;
use crate::text::Diagnostic;

pub const MOST_KEYWORDS: usize = 300;
const PACK_HINT: &str = "packs stay as usual until it is play-booster, or counts of just these: \
    1 rare, 3 uncommon, 7 common, 2 wildcard, 1 land";
const MOST_SYMBOLS: usize = 40;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct SetHeader {
    pub name: Option<String>,
    pub code: Option<String>,
    pub theme: Option<String>,
    pub symbol: Option<String>,
    pub artist: Option<String>,
    pub copyright: Option<String>,
    /// Cards of these rarities get reminders. If this is None, all cards do.
    pub reminders: Option<Vec<Rarity>>,
    pub numbers_itself: bool,
    pub skeleton: Option<String>,
    pub pack: Option<Pack>,
    pub notes: String,
}

#[derive(Clone, Debug, Default)]
pub struct Preamble {
    pub header: SetHeader,
    /// This maps the code of each of the set's own mana symbols (the text between its braces) to its file.
    pub symbols: Arc<BTreeMap<String, String>>,
    keywords: Vec<Mechanic>,
    /// This pattern finds the shorthand cost after each of the set's keywords that takes one.
    own_costs: Option<Regex>,
}

impl PartialEq for Preamble {
    fn eq(&self, other: &Self) -> bool {
        (&self.header, &self.symbols, &self.keywords)
            == (&other.header, &other.symbols, &other.keywords)
    }
}

pub fn yes_or_no(text: &str) -> Option<bool> {
    match text.to_lowercase().as_str() {
        "yes" | "on" | "all" | "true" => Some(true),
        "no" | "off" | "none" | "false" => Some(false),
        _ => None,
    }
}

fn rarities(text: &str) -> Option<Vec<Rarity>> {
    match yes_or_no(text) {
        Some(true) => Some(Rarity::ALL.to_vec()),
        Some(false) => Some(Vec::new()),
        None => text
            .split([',', ' '])
            .filter(|word| !matches!(*word, "" | "and"))
            .map(Rarity::parse)
            .collect(),
    }
}

impl SetHeader {
    fn read(values: &mut Values<'_>) -> Self {
        if values.line(Field::Format).and_then(|text| text.parse::<u32>().ok()) > Some(VERSION) {
            let error =
                Diagnostic::error("this set is from a newer Cardwright, and may be misread");
            values.diagnostics.push(error.at_line(values.line_of(Field::Format)));
        }
        Self {
            name: values.line(Field::SetName),
            code: values.line(Field::SetCode),
            theme: values.line(Field::Theme),
            symbol: values.line(Field::Symbol),
            artist: values.line(Field::Artist),
            copyright: values.line(Field::Copyright),
            reminders: values.parsed(
                Field::Reminders,
                rarities,
                "write all, none, or rarities such as common, uncommon",
            ),
            numbers_itself: values
                .parsed(
                    Field::Numbers,
                    |text| text.eq_ignore_ascii_case("auto").then_some(()),
                    "write auto, or remove the line",
                )
                .is_some(),
            skeleton: values.line(Field::Skeleton),
            pack: values.parsed(Field::Pack, Pack::parse, PACK_HINT),
            notes: values.paragraphs(Field::Notes).join("\n"),
        }
    }

    pub fn reminds(&self, rarity: Rarity) -> bool {
        self.reminders.as_ref().is_none_or(|rarities| rarities.contains(&rarity))
    }
}

fn mechanic(values: &mut Values<'_>) -> Option<Mechanic> {
    let reminder = values.line(Field::Reminder).unwrap_or_default();
    let hint = "write a short name, then any of N, COST and WORDS";
    let mut mechanic =
        values.parsed(Field::Keyword, |definition| Mechanic::new(definition, &reminder), hint)?;
    mechanic.usage = values
        .parsed(Field::Usage, |text| text.parse().ok(), "write word, ability or type")
        .unwrap_or_default();
    if let Some(parameter) = mechanic.unknown_parameter() {
        let hint = format!("write \"Keyword: {} {parameter}\"", mechanic.definition);
        values.warn(Field::Reminder, format!("the keyword has no {parameter}"), &hint);
    }
    Some(mechanic)
}

/// Returns a mana symbol's code (the text between its braces) and its file.
fn symbol(values: &mut Values<'_>) -> Option<(String, String)> {
    let code = |text: &str| {
        let code = text.trim_matches(['{', '}']).to_ascii_uppercase();
        Some(ManaSymbol::parse_braced(&code)?.code())
    };
    let code = values.parsed(Field::ManaSymbol, code, "write one letter, such as V")?;
    Some((code.clone(), values.line(Field::Picture).unwrap_or(code)))
}

impl Preamble {
    pub fn new(header: SetHeader, keywords: Vec<Mechanic>) -> Self {
        let before_costs: Vec<String> = keywords.iter().filter_map(Mechanic::before_cost).collect();
        Self {
            own_costs: Some(before_costs)
                .filter(|all| !all.is_empty())
                .and_then(|all| keyword::shorthand_after(&all)),
            header,
            keywords,
            symbols: Arc::default(),
        }
    }

    pub fn keywords(&self) -> &[Mechanic] {
        &self.keywords
    }

    pub(super) fn own_costs(&self) -> Option<&Regex> {
        self.own_costs.as_ref()
    }

    pub(super) fn read(
        records: &[Record<'_>],
        whole: Option<&Self>,
        diagnostics: &mut Vec<Diagnostic>,
    ) -> Self {
        let mut header = None;
        let mut keywords = Vec::new();
        let mut symbols = BTreeMap::new();
        let is_new = |keywords: &[Mechanic], new: &Mechanic| {
            !keywords.iter().any(|have| have.definition.eq_ignore_ascii_case(&new.definition))
        };
        for record in records {
            let mut values = Values { record, diagnostics };
            match Kind::of(record) {
                _ if let Err(error) = values.check_lengths() => values.diagnostics.push(error),
                Kind::Keyword if keywords.len() == MOST_KEYWORDS => {
                    values.warn(
                        Field::Keyword,
                        format!("a set has at most {MOST_KEYWORDS} keywords"),
                        "this one is not used",
                    );
                }
                Kind::Keyword => match mechanic(&mut values) {
                    Some(new) if is_new(&keywords, &new) => keywords.push(new),
                    Some(new) => values.warn(
                        Field::Keyword,
                        format!("{} is defined twice", new.name()),
                        "the first is used",
                    ),
                    None => {}
                },
                Kind::Symbol if symbols.len() >= MOST_SYMBOLS => values.warn(
                    Field::ManaSymbol,
                    format!("a set has at most {MOST_SYMBOLS} mana symbols"),
                    "this one is not used",
                ),
                Kind::Symbol => match symbol(&mut values) {
                    Some((code, _)) if symbols.contains_key(&code) => values.warn(
                        Field::ManaSymbol,
                        format!("{{{code}}} is defined twice"),
                        "the first is used",
                    ),
                    new => symbols.extend(new),
                },
                _ if header.is_none() => header = Some(SetHeader::read(&mut values)),
                _ => values.warn(
                    Field::SetName,
                    "the set has a second header".to_owned(),
                    "the first is used",
                ),
            }
        }
        for other in whole.iter().flat_map(|whole| &whole.keywords) {
            if !keywords.iter().any(|own| own.definition.eq_ignore_ascii_case(&other.definition)) {
                keywords.push(other.clone());
            }
        }
        for (code, picture) in whole.iter().flat_map(|whole| &*whole.symbols) {
            symbols.entry(code.clone()).or_insert_with(|| picture.clone());
        }
        let header = header.or_else(|| Some(whole?.header.clone())).unwrap_or_default();
        Self { symbols: Arc::new(symbols), ..Self::new(header, keywords) }
    }
}
