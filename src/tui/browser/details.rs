//! This module describes a card's legality, price, jobs and printings.

use ratatui::text::{Line, Span};

use crate::card::edition::{Currency, Edition, lowest_price};
use crate::catalog::{CardKey, Catalog, Known, Legality};
use crate::documents::decks::OpenDecks;

use crate::tui::colors::ScreenColors;
use crate::tui::widgets::{clipped, wrapped};

const LABEL_WIDTH: usize = 9;
/// These formats are listed first, because most people play them.
const FORMATS: [&str; 7] =
    ["commander", "standard", "pioneer", "modern", "legacy", "vintage", "pauper"];
fn formats_where(catalog: &Catalog, key: CardKey, legality: Legality) -> String {
    let all = catalog.formats().iter().enumerate();
    let mut names: Vec<&str> = all
        .filter(|&(at, _)| catalog.legality(key, at) == legality)
        .map(|(_, name)| name.as_str())
        .collect();
    names.sort_by_cached_key(|name| {
        FORMATS.iter().position(|first| first == name).unwrap_or(FORMATS.len())
    });
    names.join(", ")
}

fn priced(price: f32, currency: Currency) -> String {
    match currency {
        Currency::Usd => format!("${price:.2}"),
        Currency::Eur => format!("€{price:.2}"),
        Currency::Tix => format!("{price:.2} tix"),
    }
}

/// Returns a card's editions, with the latest first.
fn editions(known: &Known) -> Vec<&Edition> {
    let mut editions: Vec<&Edition> = known.own_editions().collect();
    editions.sort_by(|first, second| second.released.cmp(&first.released));
    editions
}

/// Returns each fact about a card with its label. A fact that is not known is left out.
fn facts(decks: &OpenDecks, key: CardKey) -> Vec<(&'static str, String)> {
    let catalog = &*decks.rules.catalog;
    let known = &catalog[key];
    let lowest = |currency| Some(priced(lowest_price(known.own_editions(), currency)?, currency));
    let prices: Vec<String> =
        [Currency::Usd, Currency::Eur, Currency::Tix].into_iter().filter_map(lowest).collect();
    let mut jobs: Vec<&str> = catalog
        .jobs(key)
        .iter()
        .filter(|job| !job.is_a_sum())
        .map(|job| job.name.as_str())
        .collect();
    jobs.extend((known.facts.is_game_changer == Some(true)).then_some("Game Changer"));
    let mut facts = vec![
        ("Banned", formats_where(catalog, key, Legality::Banned)),
        ("One copy", formats_where(catalog, key, Legality::Restricted)),
        ("Legal", formats_where(catalog, key, Legality::Legal)),
        ("Price", prices.join(" · ")),
        ("Yours", decks.whereabouts(key).unwrap_or_default()),
        ("Roles", jobs.join(", ")),
    ];
    facts.retain(|(_, text)| !text.is_empty());
    facts
}

pub fn summary(
    decks: &OpenDecks,
    key: CardKey,
    colors: &ScreenColors,
    width: u16,
) -> Vec<Line<'static>> {
    let mut sets: Vec<&str> = editions(&decks.rules.catalog[key])
        .iter()
        .map(|edition| edition.printing.set.as_str())
        .collect();
    sets.dedup();
    let mut facts = facts(decks, key);
    facts.extend((!sets.is_empty()).then(|| ("Sets", sets.join(" "))));
    let line = |(label, text): (&str, String)| {
        let text = clipped(&text, usize::from(width).saturating_sub(LABEL_WIDTH));
        Line::from(vec![
            Span::styled(format!("{label:LABEL_WIDTH$}"), colors.faint),
            Span::raw(text),
        ])
    };
    let rule = Line::styled("─".repeat(width.into()), colors.faint);
    (facts.len() < super::SUMMARY_LINES.into())
        .then_some(rule)
        .into_iter()
        .chain(facts.into_iter().map(line))
        .collect()
}

pub fn in_full(
    decks: &OpenDecks,
    key: CardKey,
    colors: &ScreenColors,
    width: u16,
) -> Vec<Line<'static>> {
    let known = &decks.rules.catalog[key];
    let mut lines = Vec::new();
    let tags = Some(("Tags", known.facts.tags.trim().replace(' ', ", ")))
        .filter(|(_, tags)| !tags.is_empty());
    for (label, text) in facts(decks, key).into_iter().chain(tags) {
        let paragraph = wrapped(&text, colors.base, width.saturating_sub(LABEL_WIDTH as u16));
        for (mut line, label) in
            paragraph.into_iter().zip([label].into_iter().chain(std::iter::repeat("")))
        {
            line.spans.insert(0, Span::styled(format!("{label:LABEL_WIDTH$}"), colors.faint));
            lines.push(line);
        }
    }
    if !known.editions.is_empty() {
        lines.extend([Line::default(), Line::styled("Printings", colors.faint)]);
    }
    lines.extend(editions(known).into_iter().map(|edition| {
        Line::raw(format!(
            "{:<5} {:<6} {} {:<4} {:>8}",
            edition.printing.set,
            edition.printing.number.as_deref().unwrap_or(""),
            edition.rarity.map_or(' ', |rarity| rarity.letter()),
            edition.released.get(..4).unwrap_or(""),
            edition
                .price(Currency::Usd)
                .map(|price| priced(price, Currency::Usd))
                .unwrap_or_default(),
        ))
    }));
    lines
}
