//! This module checks the order of mana symbols and of types, and the full stop at a sentence's end.

use super::dictionary::SUBTYPES;
use super::flow::Flow;
use super::{Finding, Proofreader, capitalised};
use crate::card::keyword;
use crate::review::proposals::Confidence;
use crate::review::set::TextKind;
use crate::text::{pattern, span_of, strip_prefix_any_case};

/// Cards print each set of colours in one of these orders.
const ORDERS: [&str; 26] = [
    "WU", "UB", "BR", "RG", "GW", "WB", "UR", "BG", "RW", "GU", "WUB", "UBR", "BRG", "RGW", "GWU",
    "WBG", "URW", "BGU", "RWB", "GUR", "WUBR", "UBRG", "BRGW", "RGWU", "GWUB", "WUBRG",
];

/// Puts a cost's symbols, spelt as typed, in their usual order. Returns None if one has no fixed place, as a hybrid.
fn ordered(cost: &str) -> Option<String> {
    let mut symbols: Vec<&str> =
        pattern!(r"\{[^{}]*\}|[0-9]+|.").find_iter(cost).map(|found| found.as_str()).collect();
    let code = |symbol: &str| symbol.trim_matches(['{', '}']).to_ascii_uppercase();
    let letters: String = symbols.iter().map(|symbol| code(symbol)).collect();
    let colors = ORDERS.into_iter().find(|order| {
        letters.chars().filter(|c| "WUBRG".contains(*c)).all(|c| order.contains(c))
    })?;
    let place = |symbol: &str| match code(symbol).as_str() {
        number if number.parse::<u32>().is_ok() => Some(3),
        letter if letter.len() == 1 => format!("XYZ#C{colors}").find(letter),
        _ => None,
    };
    if symbols.iter().any(|symbol| place(symbol).is_none())
        || symbols.iter().filter(|symbol| place(symbol) == Some(3)).count() > 1
    {
        return None;
    }
    symbols.sort_by_cached_key(|symbol| place(symbol));
    Some(symbols.concat())
}

/// Proposes the usual order for each of `costs`, which must be slices of the flow's text.
pub fn mana_order<'a>(
    flow: &Flow<'_>,
    costs: impl Iterator<Item = &'a str>,
    findings: &mut Vec<Finding>,
) {
    for cost in costs {
        if let Some(usual) = ordered(cost).filter(|usual| usual != cost) {
            let reason = "Mana is written with X first, then the number, then the colours in their usual order.";
            findings.push(
                Finding::new(TextKind::Wording, span_of(&flow.text, cost), usual, reason)
                    .by("mana-order", Confidence::Sure),
            );
        }
    }
}

/// Proposes a type line with capitals, the usual order of the types, and a dash before the subtypes.
pub fn type_order(flow: &Flow<'_>, findings: &mut Vec<Finding>) {
    const ORDER: [&str; 15] = [
        "Token",
        "Basic",
        "Legendary",
        "Snow",
        "World",
        "Host",
        "Kindred",
        "Enchantment",
        "Artifact",
        "Land",
        "Planeswalker",
        "Creature",
        "Battle",
        "Instant",
        "Sorcery",
    ];
    let place = |word: &str| ORDER.iter().position(|own| own.eq_ignore_ascii_case(word));
    let words: Vec<&str> =
        flow.text.split([' ', ',', ':']).filter(|word| !word.is_empty()).collect();
    let dash = words.iter().position(|word| matches!(*word, "-" | "--" | "–" | "—"));
    let (types, subtypes) = words.split_at(
        dash.unwrap_or_else(|| words.iter().take_while(|word| place(word).is_some()).count()),
    );
    let subtypes = &subtypes[usize::from(dash.is_some())..];
    let is_understood = dash.is_some() && !flow.text.contains([',', ':'])
        || subtypes.iter().all(|word| SUBTYPES.contains_key(&word.to_lowercase()));
    let Some(mut places) = types
        .iter()
        .map(|word| place(word))
        .collect::<Option<Vec<usize>>>()
        .filter(|all| !all.is_empty())
    else {
        return;
    };
    places.sort_unstable();
    let mut usual: Vec<String> = places.into_iter().map(|at| ORDER[at].to_owned()).collect();
    usual.extend(
        dash.map(|at| words[at]).or((!subtypes.is_empty()).then_some("-")).map(str::to_owned),
    );
    usual.extend(subtypes.iter().map(|word| {
        if SUBTYPES.contains_key(*word) { capitalised(word) } else { (*word).to_owned() }
    }));
    if flow.style.is_set && is_understood && usual.join(" ") != flow.text {
        let reason = "A type line has Legendary first and Creature last, then a dash and the subtypes, each with a capital.";
        findings.push(
            Finding::new(TextKind::Wording, 0..flow.text.len(), usual.join(" "), reason)
                .by("type-order", Confidence::Likely),
        );
    }
}

pub fn symbol_runs<'a>(flow: &'a Flow<'_>) -> impl Iterator<Item = &'a str> {
    pattern!(r"(?:\{[^{}]{1,5}\}){2,}").find_iter(&flow.text).map(|found| found.as_str())
}

impl Proofreader {
    /// Keywords, headings and the openings of lists are no sentences.
    fn is_a_sentence(&self, text: &str) -> bool {
        let last = text
            .rsplit([':', '—', '•', '|'])
            .next()
            .unwrap_or(text)
            .rsplit(". ")
            .next()
            .unwrap_or(text)
            .trim();
        let starts_with = |name: &str| {
            strip_prefix_any_case(last, name)
                .is_some_and(|rest| !rest.starts_with(char::is_alphabetic))
        };
        let is_an_order =
            pattern!(r"^(?:Add|Amass|Counter|Create|Destroy|Discard|Draw|Exile|Investigate|Mill|Pay|Populate|Proliferate|Put|Regenerate|Return|Sacrifice|Scry|Surveil|Tap|Transform|Untap)(?: |$)").is_match(last);
        let has_a_verb =
            pattern!(r"(?i-u)\b(?:are|can|can't|costs?|deals?|do|does|draws?|enters?|gains?|gets?|has|have|is|loses?|may|target|when|whenever|you|your)\b").is_match(last);
        let is_a_keyword = keyword::names().any(starts_with)
            || self.survey.keywords.iter().any(|name| starts_with(name));
        let longest_clause = last
            .split([',', ';'])
            .map(|clause| clause.split_whitespace().count())
            .max()
            .unwrap_or(0);
        let follows_a_sentence =
            text.strip_suffix(last).is_some_and(|before| before.ends_with(". "));
        is_an_order
            || (!is_a_keyword
                && (follows_a_sentence || longest_clause > if has_a_verb { 2 } else { 3 }))
    }

    pub(super) fn full_stops(&self, flow: &Flow<'_>, findings: &mut Vec<Finding>) {
        let nexts = flow.text.split('\n').skip(1).chain([""]);
        let is_a_mode = |paragraph: &str| {
            paragraph.starts_with('•') || paragraph.starts_with("* ") || paragraph.starts_with("- ")
        };
        for (paragraph, next) in flow.text.split('\n').zip(nexts) {
            // The head of a list of modes ends in a dash, if in anything.
            if is_a_mode(next) && !is_a_mode(paragraph) {
                continue;
            }
            let own = match paragraph.rfind(" (").filter(|_| paragraph.ends_with(".)")) {
                Some(reminder) => &paragraph[..reminder],
                None => paragraph,
            };
            let is_open = own.ends_with(|c: char| {
                c.is_alphanumeric()
                    || c == '}'
                    || (c == '~' && !flow.name.ends_with(['!', '?', '.']))
            });
            if is_open && !own.starts_with('(') && self.is_a_sentence(own) {
                let last = own.rsplit(' ').next().unwrap_or(own);
                let finding = Finding::new(
                    TextKind::Wording,
                    span_of(&flow.text, last),
                    format!("{last}."),
                    "A sentence ends with a full stop.",
                );
                findings.push(finding.by("full-stop", Confidence::Likely));
            }
        }
    }
}
