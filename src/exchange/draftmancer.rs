//! This module writes a custom card list for Draftmancer, with settings, cards and a sheet for each rarity.

use serde_json::{Map, Value, json};

use super::ExportOrder;
use crate::card::boosters::{Pack, WILDCARD_ODDS};
use crate::card::{Card, Colors, Face, Layout, ManaSymbol, Rarity, Variant, tokens};
use crate::text::Outcome;

const WILDCARDS: &str = "Wildcard";

/// Returns a cost without the symbols that Draftmancer does not know, since one would make it refuse the whole file.
fn cost(face: &Face, order: &ExportOrder<'_>) -> String {
    let known = |&symbol: &ManaSymbol| {
        let in_order =
            |first, second| [first, second].into_iter().collect::<Colors>().in_usual_order();
        match symbol {
            ManaSymbol::Hybrid(first, second) => Some(in_order(first, second))
                .map(|pair| ManaSymbol::Hybrid(pair.as_slice()[0], pair.as_slice()[1])),
            ManaSymbol::PhyrexianHybrid(first, second) => Some(in_order(first, second))
                .map(|pair| ManaSymbol::PhyrexianHybrid(pair.as_slice()[0], pair.as_slice()[1])),
            ManaSymbol::Generic(21..)
            | ManaSymbol::Sign(_)
            | ManaSymbol::Half(_)
            | ManaSymbol::Own(_)
            | ManaSymbol::OwnHybrid(..)
            | ManaSymbol::Tap
            | ManaSymbol::Untap
            | ManaSymbol::Energy => {
                order.works.warn(format!(
                    "{}: Draftmancer has no {symbol} for a cost, so only the picture shows it",
                    face.name
                ));
                None
            }
            _ => Some(symbol),
        }
    };
    face.cost.0.iter().filter_map(known).map(|symbol| symbol.to_string()).collect()
}

fn face(order: &ExportOrder<'_>, at: usize, side: usize) -> Map<String, Value> {
    let shown = order.cards[at].0.sides()[side];
    let (types, subtypes) = shown.faces[0].types_and_subtypes();
    // The fields can describe only one spell, so each further one is written out in the text.
    let further = shown.faces[1..].iter().map(|face| {
        format!("{} {}\n{}\n{}", face.name, face.cost, face.type_line, face.rules.plain())
    });
    let texts: Vec<String> = [shown.faces[0].rules.plain()].into_iter().chain(further).collect();
    let mut fields = super::json::sizes(&shown.faces[0]);
    fields.remove("defense");
    fields.extend([
        // A line of a sheet cannot hold these characters.
        ("name".to_owned(), shown.name.replace(['[', ']', '(', ')', '#'], "").trim().into()),
        ("mana_cost".to_owned(), cost(&shown.faces[0], order).into()),
        ("type".to_owned(), if types.is_empty() { "Card" } else { types }.into()),
        ("subtypes".to_owned(), subtypes.split_whitespace().collect()),
        ("oracle_text".to_owned(), texts.join("\n//\n").into()),
    ]);
    fields.extend(
        order.hosted(&order.picture(at, side)).map(|address| ("image".to_owned(), address.into())),
    );
    fields
}

/// Draftmancer finds the end of the array by counting brackets, even those in strings.
fn without_brackets_in_strings(value: &Value) -> String {
    let text = serde_json::to_string_pretty(value).unwrap_or_default();
    let escape =
        |string: &regex::Captures<'_>| string[0].replace('[', "\\u005b").replace(']', "\\u005d");
    crate::text::pattern!(r#""(?:[^"\\]|\\.)*""#).replace_all(&text, escape).into_owned()
}

fn sheet_of(card: &Card) -> usize {
    match card.rarity {
        Rarity::Common => 0,
        Rarity::Uncommon => 1,
        Rarity::Rare | Rarity::Special => 2,
        Rarity::Mythic => 3,
    }
}

/// A slot whose sheet is empty uses the commonest sheet that has cards. Each rare is twice as likely as each mythic.
fn layouts(sheets: &[(&str, Vec<String>); 4], pack: Pack) -> Map<String, Value> {
    let filled = |wanted: usize| {
        sheets[wanted..=wanted]
            .iter()
            .chain(sheets)
            .find(|(_, lines)| !lines.is_empty())
            .map_or("Common", |(name, _)| name)
    };
    let mut layouts = Map::new();
    for (top, weight) in [(2, 2 * sheets[2].1.len()), (3, sheets[3].1.len())] {
        let mut slots: std::collections::BTreeMap<&str, usize> = Default::default();
        for (sheet, count) in [(0, pack.commons), (1, pack.uncommons), (top, pack.rares)] {
            *slots.entry(filled(sheet)).or_default() += count;
        }
        slots.insert(WILDCARDS, pack.wildcards);
        slots.retain(|_, count| *count > 0);
        if weight > 0 || (top == 3 && layouts.is_empty()) {
            layouts
                .insert(filled(top).to_owned(), json!({ "weight": weight.max(1), "slots": slots }));
        }
    }
    layouts
}

/// Lists every card, with enough copies to give each rarity its share of the wildcard slots.
fn wildcards(sheets: &[(&str, Vec<String>); 4]) -> Vec<String> {
    const COPIES_FOR_A_SHARE: usize = 200;
    let rare_weight = (2 * sheets[2].1.len() + sheets[3].1.len()).max(1);
    let of_sheet = |(at, (_, lines)): (usize, &(&str, Vec<String>))| {
        let (own, all) =
            [(1, lines.len().max(1)), (1, lines.len().max(1)), (2, rare_weight), (1, rare_weight)]
                [at];
        let copies = (WILDCARD_ODDS[at.min(2)] as usize * COPIES_FOR_A_SHARE * own / all).max(1);
        lines
            .iter()
            .filter_map(|line| Some(format!("{copies} {}", line.split_once(' ')?.1)))
            .collect::<Vec<_>>()
    };
    sheets.iter().enumerate().flat_map(of_sheet).collect()
}

pub fn write(order: &ExportOrder<'_>) -> Outcome<String> {
    let numbers = order.numbers();
    let own_tokens = tokens::among(order.each_card());
    let mut sheets = ["Common", "Uncommon", "Rare", "Mythic"].map(|name| (name, Vec::new()));
    let mut cards: Vec<Value> = Vec::new();
    for (at, (card, copies)) in
        order.cards.iter().enumerate().filter(|(_, (card, _))| !card.is_token())
    {
        let mut fields = face(order, at, 0);
        if card.is_in_packs() {
            sheets[sheet_of(card)].1.push(format!(
                "{copies} {} ({}) {}",
                fields["name"].as_str().unwrap_or(""),
                order.code,
                numbers[at]
            ));
        }
        let related: Vec<Value> = tokens::made_by(&card.faces, &own_tokens)
            .into_iter()
            .map(|token| face(order, token, 0).into())
            .collect();
        let more = json!({
            "rarity": card.rarity.word(), "set": order.code, "collector_number": numbers[at], "related_cards": related,
            "colors": card.true_colors().letters().chars().map(String::from).collect::<Value>(),
        });
        fields.extend(more.as_object().cloned().unwrap_or_default());
        fields.extend(match (card.layout, card.variant) {
            (Layout::TwoFaced, _) => Some(("back".to_owned(), face(order, at, 1).into())),
            (Layout::Split, Some(Variant::Aftermath)) => {
                Some(("layout".to_owned(), "split-left".into()))
            }
            (Layout::Split | Layout::Flip, _) => {
                Some(("layout".to_owned(), card.layout.word().into()))
            }
            _ => None,
        });
        cards.push(fields.into());
    }
    let pack = order.preamble.header.pack.unwrap_or_default();
    let wildcards = (pack.wildcards > 0).then(|| (WILDCARDS, wildcards(&sheets)));
    let settings = json!({ "name": order.name, "colorBalance": true, "withReplacement": true, "layouts": layouts(&sheets, pack) });
    let mut text = format!(
        "[Settings]\n{}\n[CustomCards]\n{}\n",
        without_brackets_in_strings(&settings),
        without_brackets_in_strings(&cards.into())
    );
    for (name, lines) in sheets.iter().chain(&wildcards).filter(|(_, lines)| !lines.is_empty()) {
        text += &format!("[{name}]\n{}\n", lines.join("\n"));
    }
    order.put_pictures()?;
    order.works.put(&format!("{}.txt", order.stem), text.as_bytes())?;
    Ok(match order.base_url {
        Some(address) => format!(
            "Upload this folder to {address}, and load {}.txt as Draftmancer's custom card list.",
            order.stem
        ),
        None => format!(
            "In Draftmancer, load this folder's {}.txt as the custom card list. For pictures, export again with the web address (--base-url) that you will upload the folder to.",
            order.stem
        ),
    })
}
