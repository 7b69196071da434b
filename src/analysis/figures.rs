//! This module gathers all the figures of a deck. Their fields are those of `stats --json`.

use std::collections::BTreeMap;

use serde::Serialize;

use super::chances::{self, Chance};
use super::contents::{Contents, CountedLine, TYPES, copies, names, type_of};
use super::hand::HAND;
use super::mana_base::{self, Need};
use super::odds;
use super::statistics::{STEPS, Statistics};
use crate::card::Card;
use crate::deck::Zone;
use crate::likeness::jobs;

/// The third bracket allows this many Game Changers. The second allows none.
pub const MOST_GAME_CHANGERS: usize = 3;
/// Below the fourth bracket, extra turns are to be few and not to be chained. The rules give no number.
pub const MOST_EXTRA_TURNS: usize = 3;

#[derive(Serialize)]
pub struct Figures {
    pub cards: usize,
    pub lands: usize,
    pub suitable_lands: Option<[usize; 2]>,
    pub average_mana_value: Option<f64>,
    pub curve: [usize; STEPS.len()],
    pub types: BTreeMap<&'static str, usize>,
    pub colors: Vec<Need>,
    pub casting: Vec<Chance>,
    pub opening_lands: Vec<f64>,
    pub jobs: BTreeMap<&'static str, Vec<String>>,
    /// This is the price of the main deck and the commanders.
    pub usd: Option<Price>,
    /// This is the price of the sideboard and the companion, if there are any.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub sideboard_usd: Option<Price>,
    pub bracket: Option<u8>,
    pub bracket_cards: Vec<String>,
    #[serde(flatten)]
    pub shortage: Shortage,
    pub unknown: Vec<String>,
}

/// This is what the user's collection lacks. Both fields are None if there is no collection.
#[derive(Serialize)]
pub struct Shortage {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub lacking: Option<Vec<Lacking>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub lacking_usd: Option<Price>,
}

#[derive(Serialize)]
pub struct Lacking {
    pub name: String,
    pub count: usize,
}

/// JSON has only the sum of a price.
#[derive(Clone, Copy, Serialize)]
#[serde(transparent)]
pub struct Price {
    pub sum: f64,
    /// The sum leaves out this many cards, since they have no price.
    #[serde(skip)]
    pub unpriced: usize,
}

impl Price {
    /// Returns None if the catalog has no prices.
    fn of(deck: &Contents<'_>, cards: impl Iterator<Item = (Option<f32>, usize)>) -> Option<Self> {
        let mut cents = 0.0;
        let mut unpriced = 0;
        for (usd, copies) in cards {
            match usd {
                Some(usd) => cents += (f64::from(usd) * 100.0).round() * copies as f64,
                None => unpriced += copies,
            }
        }
        deck.vocabulary.has_prices[0].then_some(Self { sum: cents / 100.0, unpriced })
    }
}

/// Returns the lowest bracket that a Commander deck's cards allow, and the cards that keep it from a lower one.
pub fn bracket(deck: &Contents<'_>) -> Option<(u8, Vec<String>)> {
    let takes_turns = |line: &&CountedLine<'_>| line.jobs.has("extra turns");
    let chains_turns = copies(deck.played().filter(takes_turns)) > MOST_EXTRA_TURNS;
    let needs_the_fourth = |line: &&CountedLine<'_>| {
        line.jobs.has("mass land denial") || (chains_turns && takes_turns(line))
    };
    let bracket = match names(deck.played().filter(|line| line.is_game_changer)).len() {
        _ if !deck.is_commander || !deck.vocabulary.has_game_changers => return None,
        _ if deck.played().any(|line| needs_the_fourth(&line)) => 4,
        0 => 2,
        1..=MOST_GAME_CHANGERS => 3,
        _ => 4,
    };
    Some((
        bracket,
        names(deck.played().filter(|line| line.is_game_changer || needs_the_fourth(line))),
    ))
}

/// Returns the copies that the collection lacks, leaving out the maybeboard, the tokens and basic lands.
fn lacking<'a>(deck: &'a Contents<'_>) -> Option<Vec<(&'a CountedLine<'a>, usize)>> {
    let owned = deck.vocabulary.owned.as_ref()?;
    let mut wanted = BTreeMap::new();
    for line in deck.lines.iter().filter(|line| {
        line.is_known
            && !matches!(line.zone, Zone::Maybe | Zone::TOKENS)
            && Card::basic_land(&line.card.name).is_none()
    }) {
        wanted.entry(&line.card.name).or_insert((line, 0)).1 += line.copies;
    }
    let lacking = |(line, copies): (&'a CountedLine<'a>, usize)| {
        (line, copies.saturating_sub(owned.get(&line.card.name).map_or(0, |&own| own as usize)))
    };
    Some(wanted.into_values().map(lacking).filter(|(_, copies)| *copies > 0).collect())
}

impl Figures {
    pub fn of(deck: &Contents<'_>) -> Self {
        let cards = copies(deck.main());
        let lands = copies(deck.lands());
        let (bracket, bracket_cards) = bracket(deck).unzip();
        let beside =
            deck.lines.iter().filter(|line| matches!(line.zone, Zone::Side | Zone::Companion));
        let of_type = |(at, (word, _)): (usize, (&'static str, _))| {
            (
                if word.is_empty() { "other" } else { word },
                copies(deck.main().filter(|line| type_of(&line.card) == at)),
            )
        };
        let of_job = |job: &'static jobs::CardJob| {
            (job.name.as_str(), names(deck.main().filter(|line| line.jobs.has(&job.name))))
        };
        Self {
            cards,
            lands,
            suitable_lands: mana_base::suitable_lands(deck),
            average_mana_value: mana_base::average_mana_value(deck),
            curve: Statistics::of(
                deck.main().filter(|line| line.is_known).map(|line| (&*line.card, line.copies)),
            )
            .curve,
            types: TYPES.into_iter().enumerate().map(of_type).collect(),
            colors: if deck.is_a_cube() { Vec::new() } else { mana_base::needs(deck) },
            casting: if deck.is_a_cube() { Vec::new() } else { chances::of(deck) },
            opening_lands: (0..=HAND).map(|hits| odds::exactly(hits, lands, HAND, cards)).collect(),
            jobs: jobs::all().iter().map(of_job).collect(),
            usd: Price::of(deck, deck.played().map(|line| (line.usd, line.copies))),
            sideboard_usd: Price::of(deck, beside.clone().map(|line| (line.usd, line.copies)))
                .filter(|_| beside.clone().next().is_some()),
            bracket,
            bracket_cards: bracket_cards.unwrap_or_default(),
            shortage: Shortage::of(deck),
            unknown: names(deck.lines.iter().filter(|line| !line.is_known)),
        }
    }
}

impl Shortage {
    pub fn of(deck: &Contents<'_>) -> Self {
        let lacking = lacking(deck);
        let named = |(line, count): (&CountedLine<'_>, usize)| Lacking {
            name: line.card.name.clone(),
            count,
        };
        Self {
            lacking_usd: lacking.as_ref().and_then(|lacking| {
                Price::of(deck, lacking.iter().map(|(line, copies)| (line.lowest_usd, *copies)))
            }),
            lacking: lacking.map(|lacking| lacking.into_iter().map(named).collect()),
        }
    }

    /// Lists what the collection lacks, in the form that shops read.
    pub fn shopping_list(&self) -> String {
        self.lacking
            .iter()
            .flatten()
            .map(|Lacking { name, count }| format!("{count} {name}\n"))
            .collect()
    }
}
