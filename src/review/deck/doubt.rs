//! Weighs whether a name that is near a card's is a slip, or is a real card that this catalog lacks.
//!
//! Wonder is one letter from Ponder. Nearness alone cannot tell the two cases apart, but the deck around the line can.

use super::Rules;
use super::matching::{Evidence, Match};
use crate::catalog::Detail;
use crate::deck::{Deck, Entry};
use crate::review::proposals::Confidence;
use crate::text::fold;

/// A fix becomes a guess when the weights of its doubts add up to this.
const ENOUGH: u32 = 2;
/// At least this many other names must be exact before they count as a sign that the remaining one is right too.
const FEWEST_WITNESSES: usize = 3;

/// A doubt is a sign that a name is not a typing mistake.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Doubt {
    KeptCatalogHasIt,
    IdOfALaterGame,
    RealWords,
    OtherFirstLetter,
    OtherNamesAreExact,
    OtherCardsAreLacking,
}

impl Doubt {
    fn weight(self) -> u32 {
        match self {
            Self::KeptCatalogHasIt | Self::IdOfALaterGame => ENOUGH,
            _ => 1,
        }
    }

    fn clause(self) -> &'static str {
        match self {
            Self::KeptCatalogHasIt => "a kept catalog has that name",
            Self::IdOfALaterGame => "its id is from a later game",
            Self::RealWords => "its words are all real",
            Self::OtherFirstLetter => "it starts with another letter",
            Self::OtherNamesAreExact => "the deck's other names are exact",
            Self::OtherCardsAreLacking => "the deck has other cards that the catalog lacks",
        }
    }
}

fn sentence(written: &str, doubts: &[Doubt]) -> String {
    let clauses: Vec<&str> = doubts.iter().take(2).map(|doubt| doubt.clause()).collect();
    if clauses.is_empty() {
        return String::new();
    }
    format!("{written} may be a card of its own: {}.", clauses.join(", and "))
}

pub enum LineReading {
    Exact,
    Found(Match),
    Unknown,
}

/// Lowers to a guess each match that may take one real card for another.
pub fn weigh(deck: &Deck, rules: &Rules, readings: &mut [LineReading]) {
    let mut exact = 0;
    let mut misspelt = 0;
    let mut lacking = 0;
    for reading in readings.iter() {
        match reading {
            LineReading::Exact | LineReading::Found(Match { evidence: Evidence::Name, .. }) => {
                exact += 1
            }
            LineReading::Found(found) if is_near(found) => misspelt += 1,
            LineReading::Unknown
            | LineReading::Found(Match { evidence: Evidence::IdAlone, .. }) => lacking += 1,
            LineReading::Found(_) => {}
        }
    }
    for (entry, reading) in deck.entries.iter().zip(readings) {
        let LineReading::Found(found) = reading else {
            continue;
        };
        if !is_near(found) {
            continue;
        }
        let name = &rules.catalog[found.card].card.name;
        let signs = if found.evidence == Evidence::IdAndResemblance {
            vec![(are_two_kept_cards(entry, name, rules), Doubt::KeptCatalogHasIt)]
        } else {
            let is_later =
                |id| deck.format.dialect().is_loaded_by_the_game && rules.catalog.ends_before(id);
            let initial = |name: &str| fold(name).chars().next();
            vec![
                (rules.shelf.knows(&entry.name), Doubt::KeptCatalogHasIt),
                (entry.id.is_some_and(is_later), Doubt::IdOfALaterGame),
                (
                    rules.catalog.near().has_every_word(&rules.catalog, &entry.name),
                    Doubt::RealWords,
                ),
                (initial(&entry.name) != initial(name), Doubt::OtherFirstLetter),
                (misspelt == 1 && exact >= FEWEST_WITNESSES, Doubt::OtherNamesAreExact),
                (lacking > 0, Doubt::OtherCardsAreLacking),
            ]
        };
        let doubts: Vec<Doubt> =
            signs.into_iter().filter_map(|(holds, doubt)| holds.then_some(doubt)).collect();
        if doubts.iter().map(|doubt| doubt.weight()).sum::<u32>() >= ENOUGH {
            found.confidence = Confidence::Guess;
            found.doubt = sentence(&entry.name, &doubts);
        }
    }
}

/// Says whether a match treats the name as a misspelling and is more than a guess.
fn is_near(found: &Match) -> bool {
    found.confidence > Confidence::Guess
        && matches!(
            found.evidence,
            Evidence::Slips(_) | Evidence::Words | Evidence::IdAndResemblance
        )
}

/// Says whether a kept catalog shows that the written name and `name` are two cards. A game's table may misspell a card
/// itself, so it counts against the id only if it has both names.
fn are_two_kept_cards(entry: &Entry, name: &str, rules: &Rules) -> bool {
    rules.shelf.catalogs().iter().any(|kept| match (kept.find(&entry.name), kept.find(name)) {
        (Some(written), Some(other)) => written != other,
        (Some(written), None) => {
            kept[written].detail == Detail::Full
                && rules
                    .catalog
                    .find(name)
                    .is_some_and(|card| rules.catalog[card].detail == Detail::Full)
        }
        (None, _) => false,
    })
}
