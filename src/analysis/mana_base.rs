//! This module works out the sources of each colour that a deck has and needs, and how many lands suit it.

use std::collections::BTreeMap;

use serde::Serialize;

use super::casting::{Demand, Library};
use super::contents::{Contents, CountedLine, copies, names};
use super::sources::{Sources, has_a_land_on_its_back};
use crate::card::production::ManaKinds;
use crate::card::{Card, Color, Face, ManaSymbol};

/// An X in a cost is taken to be this much.
const USUAL_X: usize = 2;
/// No real deck has more basic lands, and the work grows with the square of their number.
const MOST_BASICS: usize = 250;

#[derive(Serialize)]
pub struct Need {
    /// This is one colour, colourless mana, or the two kinds of a hybrid symbol, of which either will do.
    #[serde(rename = "color", serialize_with = "as_letters")]
    pub kinds: ManaKinds,
    pub sources: usize,
    /// The hardest card needs this many sources. It is None while the deck has too few cards or lands to cast any.
    pub needed: Option<usize>,
    pub card: Option<String>,
    #[serde(skip)]
    pub names_of_sources: Vec<String>,
}

fn as_letters<S: serde::Serializer>(kinds: &ManaKinds, out: S) -> Result<S::Ok, S::Error> {
    out.serialize_str(&kinds.letters())
}

/// Returns what each symbol of a cost asks for. A symbol that life or generic mana can pay asks for nothing.
pub(super) fn asked_by(face: &Face) -> impl Iterator<Item = ManaKinds> {
    let asks = |symbol: &&ManaSymbol| {
        matches!(
            symbol,
            ManaSymbol::Colored(_)
                | ManaSymbol::Colorless
                | ManaSymbol::Hybrid(..)
                | ManaSymbol::ColorlessOr(_)
        )
    };
    face.cost.0.iter().filter(asks).map(|&symbol| ManaKinds::of_symbol(symbol))
}

/// Returns what a face asks of `kinds`. Plain symbols of a hybrid's colours count too, as they use the same sources.
fn demand(face: &Face, kinds: ManaKinds) -> Option<Demand> {
    let symbols = asked_by(face).filter(|asked| asked.is_within(kinds)).count();
    asked_by(face).any(|asked| asked == kinds).then(|| Demand::new(symbols, usual_turn(face)))
}

/// Returns the turn on which a spell is first cast, with a usual amount for each X.
pub(super) fn usual_turn(face: &Face) -> usize {
    let variables = face.cost.0.iter().filter(|symbol| matches!(symbol, ManaSymbol::Variable(_)));
    face.cost.value() as usize + USUAL_X * variables.count()
}

fn demands<'a>(
    deck: &'a Contents<'_>,
    kinds: ManaKinds,
) -> impl Iterator<Item = (&'a CountedLine<'a>, &'a Face, Demand)> {
    deck.played().flat_map(move |line| {
        line.card.faces.iter().filter_map(move |face| Some((line, face, demand(face, kinds)?)))
    })
}

pub(super) fn sources_of<'a>(deck: &'a Contents<'_>, kinds: ManaKinds) -> Sources<'a> {
    Sources::new(
        deck,
        kinds,
        demands(deck, kinds).map(|(line, face, _)| (face, line.copies)).collect(),
    )
}

/// Returns the mana that the deck's spells ask for: the colours in order, colourless mana, and then the hybrids.
fn asked_in(deck: &Contents<'_>) -> Vec<ManaKinds> {
    let mut all: Vec<ManaKinds> =
        deck.played().flat_map(|line| &line.card.faces).flat_map(asked_by).collect();
    all.sort_by_cached_key(|kinds| {
        (
            kinds.letters().len(),
            kinds.has_colorless,
            Vec::from_iter(kinds.colors.iter().map(|color| color as u8)),
        )
    });
    all.dedup();
    all
}

fn library(deck: &Contents<'_>) -> Library {
    Library {
        cards: copies(deck.main()),
        lands: copies(deck.lands()),
        is_multiplayer: deck.has_leaders(),
    }
}

/// Returns a need for each kind of mana that a card of the deck or its commander asks for. A hybrid that the deck can
/// pay is left out if one of its colours has a need of its own.
pub fn needs(deck: &Contents<'_>) -> Vec<Need> {
    let library = library(deck);
    let mut known = BTreeMap::new();
    let mut need = |kinds: ManaKinds| {
        let asked = demands(deck, kinds).map(|(line, face, demand)| {
            let needed = *known.entry(demand).or_insert_with(|| library.sources_needed(demand));
            // A spell of several colours needs them all at once.
            let is_gold = asked_by(face).any(|other| !other.meets(kinds));
            needed.map(|needed| {
                (
                    (needed + usize::from(is_gold)).min(library.lands),
                    std::cmp::Reverse(&line.card.name),
                )
            })
        });
        let hardest = asked.max()?;
        let sources = sources_of(deck, kinds);
        Some(Need {
            kinds,
            sources: sources.count(deck.main()),
            needed: hardest.map(|hardest| hardest.0),
            card: hardest.map(|hardest| hardest.1.0.clone()),
            names_of_sources: names(deck.main().filter(|line| sources.weight_of(line) > 0.0)),
        })
    };
    let asked = asked_in(deck);
    let says_nothing_new = |need: &Need| {
        need.needed.is_none_or(|needed| needed <= need.sources)
            && asked.iter().any(|&other| other != need.kinds && other.is_within(need.kinds))
    };
    asked.iter().filter_map(|&kinds| need(kinds)).filter(|need| !says_nothing_new(need)).collect()
}

pub fn average_mana_value(deck: &Contents<'_>) -> Option<f64> {
    let spells = deck.main().filter(|line| line.is_a_spell());
    let mana: f64 =
        spells.clone().map(|line| f64::from(line.card.mana_value()) * line.copies as f64).sum();
    Some(copies(spells)).filter(|&spells| spells > 0).map(|spells| mana / spells as f64)
}

/// Returns the range of lands for the size that the deck has or must reach, by Karsten's fit to tournament decks.
pub fn suitable_lands(deck: &Contents<'_>) -> Option<[usize; 2]> {
    /// A deck of 60 cards starts from `BASE` lands, and adds `PER_MANA` for each point of its average mana value.
    const BASE: f64 = 19.59;
    const PER_MANA: f64 = 1.9;
    /// This is added for each card that draws or ramps and costs two mana at most.
    const PER_CHEAP_HELP: f64 = -0.28;
    /// This is added for each spell with a land on its back.
    const PER_LAND_ON_A_BACK: f64 = -0.38;
    /// This allows for a card that is always at hand, a free mulligan and a further draw.
    const WITH_A_COMMANDER: f64 = -0.9;
    /// Good decks scatter by about this much around the fit.
    const SPREAD: f64 = 2.0;
    let helps = |line: &&CountedLine<'_>| {
        !line.is_land()
            && line.card.mana_value() <= 2
            && (line.jobs.has("draw") || line.jobs.has("ramp"))
    };
    let size = Some((copies(deck.main()) + deck.room()) as f64).filter(|_| !deck.is_a_cube())?;
    let lands = size / 60.0 * (BASE + PER_MANA * average_mana_value(deck)?)
        + PER_CHEAP_HELP * copies(deck.main().filter(helps)) as f64
        + PER_LAND_ON_A_BACK
            * copies(deck.main().filter(|line| has_a_land_on_its_back(line))) as f64
        + if deck.has_leaders() { WITH_A_COMMANDER } else { 0.0 };
    Some([lands - SPREAD, lands + SPREAD].map(|end| end.round() as usize))
}

/// Returns the copies of each basic land with which the most spells are on time. A deck that is short of both cards and
/// lands gets more of them.
pub fn best_basics(deck: &Contents<'_>) -> Option<[usize; 5]> {
    let old = library(deck);
    let [least, most] = suitable_lands(deck)?;
    let more = if deck.room() + old.lands <= most {
        deck.room()
    } else {
        least.midpoint(most).saturating_sub(old.lands).min(deck.room())
    };
    let library = Library { cards: old.cards + deck.room(), lands: old.lands + more, ..old };
    let basics = Some(deck.basics().iter().sum::<usize>() + more)
        .filter(|basics| (1..=MOST_BASICS).contains(basics))?;
    // This holds the best score and its split for each number of basic lands given out so far.
    let mut best: Vec<Option<(f64, [usize; 5])>> =
        (0..=basics).map(|given| (given == 0).then_some((0.0, [0; 5]))).collect();
    for (color, kinds) in
        Color::ALL.into_iter().filter_map(|color| Some((color, served_by(color, &asked_in(deck))?)))
    {
        let scores = spells_on_time(deck, (color, kinds), library, basics);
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

/// Returns the need that a colour's basic land serves. That is the colour's own need, or else that of a hybrid whose
/// other colour has no need of its own either.
fn served_by(color: Color, asked: &[ManaKinds]) -> Option<ManaKinds> {
    let own = ManaKinds::of_color(color);
    let is_unserved = |kinds: &ManaKinds| {
        kinds.colors.iter().next() == Some(color)
            && !asked.iter().any(|other| other != kinds && other.is_within(*kinds))
    };
    asked.iter().copied().find(|kinds| *kinds == own || is_unserved(kinds))
}

/// Returns how many spells find a colour in time, for each number of that colour's basic land up to `most`.
fn spells_on_time(
    deck: &Contents<'_>,
    (color, kinds): (Color, ManaKinds),
    library: Library,
    most: usize,
) -> Vec<f64> {
    let names = deck.basic_lands.0;
    let others = deck.lands().filter(|line| !names.contains(&line.card.name.as_str()));
    let basic = Card::basic_land(names[color as usize]);
    let [without, with] = [None, basic.as_ref()].map(|basic| {
        let mut sources = sources_of(deck, kinds);
        sources.fetching_only(
            others.clone().map(|line| line.card.front()).chain(basic.map(Card::front)).collect(),
        );
        sources.count(others.clone())
    });
    let mut asked = BTreeMap::<Demand, usize>::new();
    demands(deck, kinds)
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
