//! This module shows a deck's figures as a table 46 columns wide, in which each count leads to its cards.

use super::chances::Chance;
use super::contents::{Contents, CountedLine, TYPES, copies, names, type_of};
use super::figures::{Figures, Price};
use super::mana_base::Need;
use super::statistics::{STEPS, step_of};
use super::table::{Cell, Table};
use crate::text::wording::{counted, some_of};

pub const WIDTH: usize = 46;
const HALF: usize = WIDTH / 2;
/// The table lists this many of the spells that are hardest to cast.
const HARDEST: usize = 5;
/// Players count these jobs in a deck, as their guides list them.
pub const JOBS: [&str; 6] = ["ramp", "draw", "removal", "sweeper", "tutor", "counterspell"];

#[derive(Clone, Debug)]
pub struct CardGroup {
    pub label: String,
    pub names: Vec<String>,
}

fn cell(text: String, label: &str, names: Vec<String>) -> Cell<CardGroup> {
    Cell { text, count: (!names.is_empty()).then(|| CardGroup { label: label.to_owned(), names }) }
}

fn counting<'a>(
    label: &str,
    lines: impl Iterator<Item = &'a CountedLine<'a>> + Clone,
) -> Cell<CardGroup> {
    cell(format!("{:>3} {label:1$}", copies(lines.clone()), HALF - 4), label, names(lines))
}

fn line(text: impl Into<String>) -> Vec<Cell<CardGroup>> {
    vec![Cell::plain(text)]
}

/// Breaks a remark at spaces into indented lines, which go below a row.
fn remark(text: &str) -> Table<CardGroup> {
    let mut lines = vec![String::new()];
    for word in text.split(' ') {
        match lines.last_mut().filter(|last| last.chars().count() + word.chars().count() < WIDTH) {
            Some(last) => *last += &format!(" {word}"),
            None => lines.push(format!(" {word}")),
        }
    }
    lines.into_iter().map(line).collect()
}

fn curve_and_types(deck: &Contents<'_>, figures: &Figures) -> Table<CardGroup> {
    const BAR: usize = 14;
    let most = figures.curve.into_iter().max().unwrap_or(0).max(BAR);
    let of_type = |at: usize| deck.main().filter(move |line| type_of(&line.card) == at);
    let mut types = (0..TYPES.len())
        .filter(|&at| of_type(at).next().is_some())
        .map(|at| counting(TYPES[at].1, of_type(at)));
    let average = figures
        .average_mana_value
        .map(|average| format!(", {average:.2} average"))
        .unwrap_or_default();
    let mut rows = vec![line(format!("{:HALF$}Types", format!("Curve{average}")))];
    for (step, count) in
        figures.curve.into_iter().enumerate().filter(|&(step, count)| step > 0 || count > 0)
    {
        let bar =
            format!("{:>2} {} {count}", STEPS[step], "█".repeat((count * BAR).div_ceil(most)));
        let cards =
            names(deck.main().filter(|line| line.is_known && step_of(&line.card) == Some(step)));
        let bar = cell(format!("{bar:HALF$}"), &format!("mana value {}", STEPS[step]), cards);
        rows.push([bar].into_iter().chain(types.next()).collect());
    }
    rows.extend(types.map(|count| vec![Cell::plain(" ".repeat(HALF)), count]));
    rows
}

fn jobs(deck: &Contents<'_>) -> Table<CardGroup> {
    let title = if deck.vocabulary.tags.is_empty() {
        "Roles, judged by the rules text alone"
    } else {
        "Roles"
    };
    let count = |job: &&str| {
        let lines = deck.main().filter(|line| line.jobs.has(job));
        cell(format!("{:>3} {job:11}", copies(lines.clone())), job, names(lines))
    };
    [line(title)]
        .into_iter()
        .chain(JOBS.chunks(3).map(|jobs| jobs.iter().map(count).collect()))
        .collect()
}

fn mana(deck: &Contents<'_>, figures: &Figures) -> Table<CardGroup> {
    let suitable = figures
        .suitable_lands
        .map(|[least, most]| format!("; {least} to {most} suit this curve"))
        .unwrap_or_default();
    let lands = format!("{:>3} lands{suitable}", figures.lands);
    let mut rows = vec![line("Mana"), vec![cell(lands, "lands", names(deck.lands()))]];
    for Need { kinds, sources, names_of_sources, .. } in &figures.colors {
        let words = kinds.colors.iter().map(|color| color.word().to_lowercase());
        let word =
            Vec::from_iter(words.chain(kinds.has_colorless.then(|| "colourless".to_owned())))
                .join(" or ");
        rows.push(vec![cell(
            format!("{sources:>3} of them give {word}"),
            &format!("{word} sources"),
            names_of_sources.clone(),
        )]);
    }
    let hard = figures.casting.iter().take(HARDEST).take_while(|spell| spell.chance < 0.995);
    rows.extend(hard.clone().next().map(|_| line("Chance to have a spell's colours on its turn")));
    rows.extend(hard.map(|Chance { name, chance }| {
        vec![cell(format!("{:>3.0}% {name}", 100.0 * chance), name, vec![name.clone()])]
    }));
    let numbers: String =
        (0..figures.opening_lands.len()).map(|lands| format!("{lands:>4}")).collect();
    let chances: String =
        figures.opening_lands.iter().map(|chance| format!("{:>3.0}%", 100.0 * chance)).collect();
    rows.extend([line(format!("Lands in hand{numbers}")), line(format!("{:13}{chances}", ""))]);
    rows
}

fn priced(price: Option<Price>) -> String {
    match price {
        None => "the catalog has no prices".to_owned(),
        Some(Price { sum, unpriced: 0 }) => format!("${sum:.2}"),
        Some(Price { sum, unpriced }) => format!("${sum:.2}, and {unpriced} unpriced"),
    }
}

fn standing(deck: &Contents<'_>, figures: &Figures) -> Table<CardGroup> {
    let zones = if deck.has_leaders() { "deck and commander" } else { "main deck" };
    let mut rows = vec![line(match figures.usd {
        Some(_) => format!("Price, {zones}: {}", priced(figures.usd)),
        None => format!("Price: {}", priced(None)),
    })];
    rows.extend(
        figures
            .sideboard_usd
            .map(|price| line(format!("Price, sideboard: {}", priced(Some(price))))),
    );
    if let Some(lacking) = &figures.shortage.lacking {
        let text = format!(
            "You lack {}: {}",
            counted(lacking.iter().map(|card| card.count).sum(), "card"),
            priced(figures.shortage.lacking_usd)
        );
        rows.push(vec![cell(
            text,
            "lacking",
            lacking.iter().map(|card| card.name.clone()).collect(),
        )]);
        if deck.lines.iter().any(|line| !line.zone.is_played()) {
            rows.extend(remark("with the sideboard, without the maybeboard"));
        }
    }
    match figures.bracket {
        Some(bracket) => {
            let text = format!("Bracket {bracket} at least; combos are not judged");
            rows.push(vec![cell(text, "bracket", figures.bracket_cards.clone())]);
            if !figures.bracket_cards.is_empty() {
                rows.extend(remark(&format!("for {}", some_of(&figures.bracket_cards, 8))));
            }
        }
        None if deck.is_commander => rows.push(line("Bracket: no Game Changers are known")),
        None => {}
    }
    rows
}

pub fn table(deck: &Contents<'_>, figures: &Figures) -> Table<CardGroup> {
    let unknown = match figures.unknown.as_slice() {
        [] => Vec::new(),
        names => remark(&format!(
            "! Unknown, and counted as neither land nor spell: {}",
            some_of(names, 8)
        )),
    };
    [
        unknown,
        curve_and_types(deck, figures),
        jobs(deck),
        if deck.is_a_cube() { Vec::new() } else { mana(deck, figures) },
        standing(deck, figures),
    ]
    .into_iter()
    .flatten()
    .collect()
}
