//! The sources of each colour that a deck has and needs, and how many lands suit it.

use std::collections::BTreeMap;

use serde::Serialize;

use super::casting::{Demand, Library};
use super::contents::{Contents, Line, copies};
use crate::card::production::Fetch;
use crate::card::{Card, Color, Face, ManaSymbol};

/// What X is taken to be.
const USUAL_X: usize = 2;
/// No deck that is played has more, and the work grows with their square.
const MOST_BASICS: usize = 250;

#[derive(Serialize)]
pub struct Need {
    #[serde(serialize_with = "as_letter")]
    pub color: Color,
    pub sources: usize,
    /// For its hardest card. None while the deck has too few cards or lands to cast any.
    pub needed: Option<usize>,
    pub card: Option<String>,
}

fn as_letter<S: serde::Serializer>(color: &Color, out: S) -> Result<S::Ok, S::Error> {
    out.serialize_char(color.letter())
}

/// Hybrid and Phyrexian mana can be paid another way, and so ask nothing of a colour.
fn demand(face: &Face, color: Color) -> Option<Demand> {
    let count = |test: &dyn Fn(&ManaSymbol) -> bool| {
        face.cost.0.iter().filter(|symbol| test(symbol)).count()
    };
    let symbols = count(&|symbol| *symbol == ManaSymbol::Colored(color));
    let for_x = USUAL_X * count(&|symbol| matches!(symbol, ManaSymbol::Variable(_)));
    (symbols > 0).then(|| Demand::new(symbols, face.cost.value() as usize + for_x))
}

fn demands<'a>(
    deck: &'a Contents<'_>,
    color: Color,
) -> impl Iterator<Item = (&'a Line<'a>, &'a Face, Demand)> {
    deck.played().flat_map(move |line| {
        line.card
            .faces
            .iter()
            .filter_map(move |face| Some((line, face, demand(face, color)?)))
    })
}

/// Whether a land makes a colour, or can fetch one of `lands` that does.
fn is_source<'a>(land: &Face, color: Color, mut lands: impl Iterator<Item = &'a Face>) -> bool {
    land.colors_for_any_spell().has(color)
        || Fetch::of(land).is_some_and(|fetch| {
            lands.any(|other| fetch.finds(other) && other.colors_for_any_spell().has(color))
        })
}

pub fn sources<'a>(deck: &'a Contents<'_>, color: Color) -> impl Iterator<Item = &'a Line<'a>> {
    deck.lands().filter(move |line| {
        is_source(
            line.card.front(),
            color,
            deck.lands().map(|line| line.card.front()),
        )
    })
}

fn library(deck: &Contents<'_>) -> Library {
    Library {
        cards: copies(deck.main()),
        lands: copies(deck.lands()),
        is_multiplayer: deck.has_leaders(),
    }
}

/// For each colour that a card of the deck or its commander asks for.
pub fn needs(deck: &Contents<'_>) -> Vec<Need> {
    let (library, mut known) = (library(deck), BTreeMap::new());
    let mut need = |color: Color| {
        let asked = demands(deck, color).map(|(line, face, demand)| {
            let needed = *known
                .entry(demand)
                .or_insert_with(|| library.sources_needed(demand));
            // A spell of several colours needs them all at once.
            let is_gold = Color::ALL
                .into_iter()
                .any(|other| other != color && self::demand(face, other).is_some());
            needed.map(|needed| {
                (
                    (needed + usize::from(is_gold)).min(library.lands),
                    std::cmp::Reverse(&line.card.name),
                )
            })
        });
        let hardest = asked.max()?;
        Some(Need {
            color,
            sources: copies(sources(deck, color)),
            needed: hardest.map(|hardest| hardest.0),
            card: hardest.map(|hardest| hardest.1.0.clone()),
        })
    };
    Color::ALL.into_iter().filter_map(&mut need).collect()
}

pub fn average_mana_value(deck: &Contents<'_>) -> Option<f64> {
    let spells = deck.main().filter(|line| line.is_a_spell());
    let mana: f64 = spells
        .clone()
        .map(|line| f64::from(line.card.mana_value()) * line.copies as f64)
        .sum();
    Some(copies(spells))
        .filter(|&spells| spells > 0)
        .map(|spells| mana / spells as f64)
}

/// The least and the most, by Karsten's fit to tournament decks, for the size that the deck has or must reach.
pub fn suitable_lands(deck: &Contents<'_>) -> Option<[usize; 2]> {
    /// For 60 cards: the lands at any curve, and those for each mana of the average.
    const BASE: f64 = 19.59;
    const PER_MANA: f64 = 1.9;
    /// For each card of two mana at most that draws or ramps.
    const PER_CHEAP_HELP: f64 = -0.28;
    /// For a card that is always at hand, with a free mulligan and a further draw.
    const WITH_A_COMMANDER: f64 = -0.9;
    /// Good decks scatter by about this much around the fit.
    const SPREAD: f64 = 2.0;
    let helps = |line: &&Line<'_>| {
        !line.is_land()
            && line.card.mana_value() <= 2
            && (line.jobs.has("draw") || line.jobs.has("ramp"))
    };
    let size = (copies(deck.main()) + deck.room()) as f64;
    let lands = size / 60.0 * (BASE + PER_MANA * average_mana_value(deck)?)
        + PER_CHEAP_HELP * copies(deck.main().filter(helps)) as f64
        + if deck.has_leaders() {
            WITH_A_COMMANDER
        } else {
            0.0
        };
    Some([lands - SPREAD, lands + SPREAD].map(|end| end.round() as usize))
}

/// The copies of each basic land with which the most spells are on time. A deck that is short of cards and of lands gets more.
pub fn best_basics(deck: &Contents<'_>) -> Option<[usize; 5]> {
    let old = library(deck);
    let [least, most] = suitable_lands(deck)?;
    let more = if deck.room() + old.lands <= most {
        deck.room()
    } else {
        least
            .midpoint(most)
            .saturating_sub(old.lands)
            .min(deck.room())
    };
    let library = Library {
        cards: old.cards + deck.room(),
        lands: old.lands + more,
        ..old
    };
    let basics = Some(deck.basics().iter().sum::<usize>() + more)
        .filter(|basics| (1..=MOST_BASICS).contains(basics))?;
    // For each number of basic lands given out so far, the best score and its split.
    let mut best: Vec<Option<(f64, [usize; 5])>> = (0..=basics)
        .map(|given| (given == 0).then_some((0.0, [0; 5])))
        .collect();
    for color in Color::ALL
        .into_iter()
        .filter(|&color| demands(deck, color).next().is_some())
    {
        let scores = spells_on_time(deck, color, library, basics);
        let with = |given: usize, own: usize| {
            let (score, mut split) = best[given - own]?;
            split[color as usize] = own;
            Some((score + scores[own], split))
        };
        best = (0..=basics)
            .map(|given| {
                (0..=given)
                    .filter_map(|own| with(given, own))
                    .max_by(|first, second| first.0.total_cmp(&second.0))
            })
            .collect();
    }
    best[basics].map(|(_, split)| split)
}

/// For each number of one colour's basic land up to `most`, how many of the deck's spells find that colour in time.
fn spells_on_time(deck: &Contents<'_>, color: Color, library: Library, most: usize) -> Vec<f64> {
    let is_basic = |line: &&Line<'_>| {
        Color::ALL
            .iter()
            .any(|color| line.card.name == color.basic_land())
    };
    let (others, basic) = (
        deck.lands().filter(|line| !is_basic(line)),
        Card::basic_land(color.basic_land()),
    );
    let [without, with] = [None, basic.as_ref()].map(|basic| {
        let lands = others
            .clone()
            .map(|line| line.card.front())
            .chain(basic.map(Card::front));
        copies(
            others
                .clone()
                .filter(|line| is_source(line.card.front(), color, lands.clone())),
        )
    });
    let mut asked = BTreeMap::<Demand, usize>::new();
    demands(deck, color)
        .for_each(|(line, _, demand)| *asked.entry(demand).or_default() += line.copies);
    let chances: Vec<_> = asked
        .into_iter()
        .filter_map(|(demand, copies)| Some((library.chance(demand)?, copies as f64)))
        .collect();
    let score = |own: usize| {
        chances
            .iter()
            .map(|(chance, copies)| copies * chance(if own == 0 { without } else { with + own }))
            .sum()
    };
    (0..=most).map(score).collect()
}
