//! This module describes a deck by its colours, for the header of a PlayDeck.

use super::sort::COLOR_ORDER;
use crate::analysis::statistics::Statistics;
use crate::card::color::ColorGroup;
use crate::deck::Field;

const SHORT: [(&str, &str); 6] = [
    ("Blue", "Blu"),
    ("Black", "Bk"),
    ("Red", "Rd"),
    ("Green", "Grn"),
    ("White", "Wht"),
    ("Artifact", "Art"),
];

/// Returns a description such as `Blue/Black`, `Blu/Bk/Rd/Art`, `5 Color`, `Golden` or `All Land`. Only mono-coloured
/// cards add a colour to it.
pub fn description(cards: &Statistics, artifact_percent: u32) -> String {
    let count = |group: ColorGroup| cards.colors.get(&group).copied().unwrap_or(0);
    let spells = cards.colors.values().sum::<usize>() - count(ColorGroup::Land);
    let mut words: Vec<&str> = COLOR_ORDER
        .into_iter()
        .filter(|&color| count(ColorGroup::Mono(color)) > 0)
        .map(|color| color.word())
        .collect();
    match words.len() {
        _ if spells == 0 => return "All Land".to_owned(),
        5 => words = vec!["5 Color"],
        0 if count(ColorGroup::Gold) > 0 => words = vec!["Golden"],
        _ => {}
    }
    if words.is_empty() || count(ColorGroup::Artifact) * 100 > spells * artifact_percent as usize {
        words.push("Artifact");
    }
    let whole = words.join("/");
    if whole.len() <= Field::Description.longest() {
        return whole;
    }
    SHORT.iter().fold(whole, |text, (long, short)| text.replace(long, short))
}
