//! This module counts how a set's cards are spread over colours, rarities, costs, types and keywords. Each count comes
//! with the search that finds its cards.

use serde::Serialize;

use super::contents::Contents;

use super::skeleton::SkeletonPart;
use super::statistics::{STEPS, step_of};
use crate::card::color::ColorGroup;
use crate::card::mechanic::{Mechanic, Usage};
use crate::card::{Card, Rarity, keyword};

pub const TYPES: [&str; 8] =
    ["creature", "instant", "sorcery", "enchantment", "artifact", "planeswalker", "battle", "land"];

#[derive(Clone, Debug, Serialize)]
pub struct Count {
    pub label: String,
    pub cards: usize,
    pub creatures: usize,
    pub query: String,
}

#[derive(Clone, Debug, Serialize)]
pub struct ColorRow {
    pub color: &'static str,
    /// The last count is of all rarities together.
    pub rarities: Vec<Count>,
    /// The curve leaves out lands.
    pub curve: Vec<Count>,
}

#[derive(Clone, Debug, Serialize)]
pub struct Balance {
    /// The last row is of all colours together.
    pub colors: Vec<ColorRow>,
    /// These count the cards of exactly two colours.
    pub pairs: Vec<Count>,
    /// The last count is of the tokens, which no other count includes.
    pub types: Vec<Count>,
    /// The set's own keywords come first. The game's keywords that it uses follow, the commonest first.
    pub keywords: Vec<Count>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub skeleton: Vec<SkeletonPart>,
}

/// The pairs are in the order of the colour wheel, with the allies first.
const PAIRS: [&str; 10] = ["WU", "UB", "BR", "RG", "GW", "WB", "UR", "BG", "RW", "GU"];
pub const NOT_CUT: &str = r" -status:/^cut($|\s*[(:,.;!—-])/";

fn count<'a>(label: &str, query: &str, cards: impl Iterator<Item = &'a Card>) -> Count {
    let kinds: Vec<bool> = cards.map(|card| card.front().is_creature()).collect();
    Count {
        label: label.to_owned(),
        cards: kinds.len(),
        creatures: kinds.iter().filter(|is_creature| **is_creature).count(),
        query: format!("{query} -is:token").trim().to_owned(),
    }
}

fn color_row(group: Option<ColorGroup>, all: &[&Card], rarities: &[Rarity]) -> ColorRow {
    let cards = || {
        all.iter().copied().filter(|card| group.is_none_or(|group| ColorGroup::of(card) == group))
    };
    let color =
        group.map(|group| format!("group:{} ", group.word().to_lowercase())).unwrap_or_default();
    let of_rarity = |&rarity: &Rarity| {
        count(
            rarity.word(),
            &format!("{color}r:{}", rarity.word()),
            cards().filter(|card| card.rarity == rarity),
        )
    };
    let of_step = |(step, label): (usize, &str)| {
        let sign = if label.ends_with('+') { ">=" } else { "=" };
        count(
            label,
            &format!("{color}mv{sign}{step} -group:land"),
            cards().filter(|card| step_of(card) == Some(step)),
        )
    };
    ColorRow {
        color: group.map_or("All", ColorGroup::word),
        rarities: rarities
            .iter()
            .map(of_rarity)
            .chain([count("all", color.trim_end(), cards())])
            .collect(),
        curve: STEPS.into_iter().enumerate().map(of_step).collect(),
    }
}

impl Balance {
    pub fn of_a_list(list: &Contents<'_>) -> Self {
        let known = list.played().filter(|line| line.is_known);
        Self::of(known.flat_map(|line| std::iter::repeat_n(&*line.card, line.copies)), &[])
    }

    pub fn of<'a>(cards: impl Iterator<Item = &'a Card>, own: &[Mechanic]) -> Self {
        let (cut, cards): (Vec<&Card>, Vec<&Card>) = cards.partition(|card| card.is_cut());
        let (tokens, cards): (Vec<&Card>, Vec<&Card>) =
            cards.into_iter().partition(|card| card.is_token());
        let mut rarities = vec![Rarity::Common, Rarity::Uncommon, Rarity::Rare, Rarity::Mythic];
        rarities.extend(
            cards.iter().any(|card| card.rarity == Rarity::Special).then_some(Rarity::Special),
        );
        let of_type = |kind: &str| {
            let has_it = |card: &&Card| {
                card.faces.iter().any(|face| face.has_type(kind) || face.has_subtype(kind))
            };
            count(kind, &format!(r"t:/\b{kind}\b/"), cards.iter().copied().filter(has_it))
        };
        let mut types = TYPES.map(of_type).to_vec();
        types
            .push(Count { query: "is:token".to_owned(), ..count("token", "", tokens.into_iter()) });
        types.retain(|count| count.cards > 0);
        let texts: Vec<String> = cards.iter().map(|card| keyword::searchable(card)).collect();
        let of_keyword = |name: &str| {
            let users = cards.iter().zip(&texts).filter(|(_, text)| keyword::is_had(name, text));
            count(name, &format!("kw:\"{name}\""), users.map(|(card, _)| *card))
        };
        let of_pair = |pair: &str| {
            let is_it = |card: &&Card| {
                ColorGroup::of(card) == ColorGroup::Gold
                    && card.colors().in_usual_order().letters() == pair
            };
            count(pair, &format!("c={pair} group:gold"), cards.iter().copied().filter(is_it))
        };
        let mut seen = rustc_hash::FxHashSet::default();
        let own: Vec<String> = own
            .iter()
            .filter(|mechanic| mechanic.usage != Usage::Type)
            .map(|mechanic| mechanic.name().to_lowercase())
            .filter(|name| seen.insert(name.clone()))
            .collect();
        let mut known: Vec<Count> = keyword::names()
            .filter(|name| !own.iter().any(|own| own == name))
            .map(of_keyword)
            .filter(|count| count.cards > 0)
            .collect();
        known.sort_by_cached_key(|count| std::cmp::Reverse(count.cards));
        let mut balance = Self {
            colors: ColorGroup::ALL
                .map(Some)
                .into_iter()
                .chain([None])
                .map(|group| color_row(group, &cards, &rarities))
                .collect(),
            pairs: PAIRS.map(of_pair).to_vec(),
            skeleton: Vec::new(),
            types,
            keywords: own.iter().map(|name| of_keyword(name)).chain(known).collect(),
        };
        if !cut.is_empty() {
            let of_colors = balance
                .colors
                .iter_mut()
                .flat_map(|row| row.rarities.iter_mut().chain(&mut row.curve));
            for count in of_colors
                .chain(&mut balance.pairs)
                .chain(&mut balance.types)
                .chain(&mut balance.keywords)
            {
                count.query += NOT_CUT;
            }
        }
        balance
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::analysis::balance_table::Lead;
    use crate::card::query::{Query, Unlisted};
    use crate::spoiler::Spoiler;

    #[test]
    fn each_count_is_what_its_search_finds() {
        let set = Spoiler::parse(include_str!("../../demo/Lanternfall.txt"), &Default::default());
        let balance = Balance::of(set.each_card(), set.preamble.keywords());
        assert!(balance.keywords.iter().any(|count| count.label == "flying" && count.cards > 1));
        for cell in balance.table(76).into_iter().flatten() {
            let Some(Lead::Cards(cards, search)) = cell.count else {
                continue;
            };
            let query = Query::parse(&search, &Default::default()).unwrap();
            assert_eq!(
                set.each_card().filter(|card| query.matches(card, &Unlisted)).count(),
                cards,
                "{search}"
            );
        }
    }
}
