//! These are the limits within which a deck is tuned: its format and lists, its bracket, a price and a collection.

use rustc_hash::FxHashSet;

use super::{Rated, Wishes};
use crate::analysis::contents::{Contents, copies};
use crate::analysis::figures::{MOST_EXTRA_TURNS, MOST_GAME_CHANGERS, bracket};
use crate::card::{Numbering, is_basic_land};
use crate::catalog::{CardKey, Known};
use crate::deck::Deck;
use crate::review::deck::copy_limit::{self, USUAL, most_copies};
use crate::review::deck::editing::EditedLine;
use crate::review::deck::key::Topic;
use crate::review::deck::play::PlayFormat;
use crate::review::deck::{Decisions, Revised, Rules};
use crate::text::{Outcome, pattern};

/// A deck that names no format is kept to the first of these that allows all its cards.
const LIKELY_FORMATS: [&str; 6] = ["pauper", "standard", "pioneer", "modern", "legacy", "vintage"];
/// A few cards may all be commons, or all be new, by chance.
const ENOUGH_TO_TELL: usize = 8;
/// A second copy of a legend in hand is often of no use.
const MOST_OF_A_LEGEND: u32 = 2;

pub struct Limits<'a> {
    pub wishes: Wishes,
    rules: &'a Rules,
    format: Option<PlayFormat>,
    is_format_assumed: bool,
    usual_copies: u32,
    /// The deck's file needs an id of this kind for each card.
    numbering: Option<Numbering>,
    bracket: Option<u8>,
    /// These cards are in the deck, in another offer, or have been turned down.
    barred: FxHashSet<CardKey>,
    /// The user has just added these, or has turned down an offer to cut them.
    kept: FxHashSet<CardKey>,
}

/// Returns the size that a deck is meant to have.
pub fn size_of(deck: &Contents<'_>, rules: &Rules) -> usize {
    const USUAL_SIZE: usize = 60;
    let least = rules.options.min_size as usize;
    match copies(deck.played()) {
        _ if deck.least > 0 => deck.least,
        size if size > least + 5 => USUAL_SIZE.max(least),
        _ => least,
    }
}

fn likely_format(cards: &[CardKey], rules: &Rules) -> Option<PlayFormat> {
    let names = if cards.len() < ENOUGH_TO_TELL { &LIKELY_FORMATS[3..] } else { &LIKELY_FORMATS };
    let known = || {
        names
            .iter()
            .filter_map(|name| rules.format_named(name))
            .filter(|format| rules.pool_of(*format).is_some())
    };
    known()
        .find(|format| cards.iter().all(|&card| rules.allows(*format, card, false)))
        .or(known().next_back())
}

impl<'a> Limits<'a> {
    pub fn new(
        deck: &Deck,
        revised: &Revised,
        contents: &Contents<'_>,
        rules: &'a Rules,
        decisions: &Decisions,
        wishes: Wishes,
    ) -> Outcome<Self> {
        let catalog = &*rules.catalog;
        if wishes.only_owned {
            catalog.vocabulary().collection()?;
        }
        let held: Vec<CardKey> = contents
            .lines
            .iter()
            .filter(|line| line.zone.is_judged())
            .filter_map(|line| catalog.find(&line.card.name))
            .collect();
        let declined = decisions.choices.keys().filter_map(|topic| match topic {
            Topic::Declined(name) => catalog.find(name),
            _ => None,
        });
        let added = EditedLine::added(decisions).filter_map(|line| match line {
            EditedLine::Added(_, name) => catalog.find(&name),
            EditedLine::Source(_) => None,
        });
        // A card that the user has taken out is not offered again.
        let of_the_file = revised.review.cards.iter().flatten().copied();
        let stated = revised.review.format;
        let assumed = stated.is_none().then(|| likely_format(&held, rules)).flatten();
        let is_singleton = copy_limit::is_singleton(
            contents.played().map(|line| (line.card.name.as_str(), line.copies)),
        );
        Ok(Self {
            wishes,
            rules,
            format: stated.or(assumed),
            is_format_assumed: assumed.is_some(),
            usual_copies: if is_singleton {
                1
            } else {
                stated.map_or(USUAL, |format| format.rules.copies.unwrap_or(1))
            },
            numbering: deck.format.dialect().numbering(),
            bracket: bracket(contents).map(|(bracket, _)| bracket),
            barred: held
                .iter()
                .copied()
                .chain(of_the_file.filter(|card| {
                    !contents.lines.iter().any(|line| line.card.name == catalog.name_of(*card))
                }))
                .chain(declined.clone())
                .collect(),
            kept: declined.chain(added).collect(),
        })
    }

    pub fn assumed_format(&self) -> Option<&'static str> {
        self.format.filter(|_| self.is_format_assumed).map(|format| format.name)
    }

    /// Returns the deck's format if that does not allow the card.
    pub fn ruling_out(&self, card: CardKey) -> Option<&'static str> {
        let stated = self.format.filter(|_| !self.is_format_assumed);
        stated.filter(|format| !self.rules.allows(*format, card, false)).map(|format| format.name)
    }

    pub fn bar(&mut self, card: Option<CardKey>) {
        self.barred.extend(card);
    }

    pub fn may_cut(&self, card: CardKey) -> bool {
        !self.kept.contains(&card)
    }

    /// Returns how many copies of a card the deck may take, which is 0 for one that it may not.
    pub fn copies_of(&self, card: &Rated<'_>, deck: &Contents<'_>) -> u32 {
        let catalog = &*self.rules.catalog;
        let name = catalog.name_of(card.key);
        let collection = catalog.vocabulary().owned.as_ref().filter(|_| self.wishes.only_owned);
        let owned = collection.map(|owned| owned.get(name).copied().unwrap_or(0));
        let is_too_dear =
            self.wishes.max_price.is_some_and(|most| card.traits.usd.is_none_or(|usd| usd > most));
        // These tests come first, since they need not read the card.
        if is_too_dear || owned == Some(0) || self.barred.contains(&card.key) || is_basic_land(name)
        {
            return 0;
        }
        let known = &catalog[card.key];
        let needs_a_commander = || {
            known.card.faces.iter().any(|face| {
                pattern!(r"(?i-u)your commander|a commander|commanders? you")
                    .is_match(face.rules.as_str())
            })
        };
        let is_allowed = catalog.is_for_tournaments(card.key)
            && self.format.is_none_or(|format| self.rules.allows(format, card.key, false))
            && self.numbering.is_none_or(|numbering| known.identity(numbering, None).is_some())
            && (deck.has_leaders() || !needs_a_commander())
            && self.keeps_the_bracket(card.key, known, deck);
        if !is_allowed {
            return 0;
        }
        let lists = self
            .rules
            .lists
            .iter()
            .filter(|list| list.active)
            .chain(self.format.and_then(|format| self.rules.pool_of(format)));
        let by_lists = lists
            .filter_map(|list| self.rules.limit(list, self.format, (Some(card.key), name), false))
            .map(|(_, most)| most);
        let by_itself = [
            most_copies(name, Some(&known.card), Some(self.usual_copies)),
            known.card.front().is_legendary().then_some(MOST_OF_A_LEGEND),
            owned,
        ];
        by_lists.chain(by_itself.into_iter().flatten()).fold(self.usual_copies, u32::min)
    }

    fn keeps_the_bracket(&self, card: CardKey, known: &Known, deck: &Contents<'_>) -> bool {
        let Some(bracket @ ..=3) = self.bracket else { return true };
        let jobs = self.rules.catalog.jobs(card);
        let most_changers = if bracket == 3 { MOST_GAME_CHANGERS } else { 0 };
        !jobs.has("mass land denial")
            && (known.facts.is_game_changer != Some(true)
                || deck.played().filter(|line| line.is_game_changer).count() < most_changers)
            && (!jobs.has("extra turns")
                || copies(deck.played().filter(|line| line.jobs.has("extra turns")))
                    < MOST_EXTRA_TURNS)
    }
}
