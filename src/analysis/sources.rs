//! This module decides how much each card of a deck counts as a source of some kinds of mana.

use std::collections::BTreeMap;

use super::contents::{Contents, CountedLine};
use crate::card::production::{Fetch, ManaKinds, ManaTerms};
use crate::card::{Card, Face, types};

/// Karsten counts a spell with a land on its back as a little less than a full source, since it is sometimes cast.
const ON_THE_BACK: f64 = 0.8;
const AT_A_PRICE: f64 = 0.5;
/// Karsten counts a creature that makes mana as half a source, since it may die, and a mana rock or a spell that fetches
/// a land as three quarters.
const CREATURE: f64 = 0.5;
const ROCK: f64 = 0.75;

/// Returns the faces that can be played as lands. The back of a card that must transform first is not one.
fn land_faces(card: &Card) -> impl Iterator<Item = &Face> {
    let playable =
        if card.variant == Some(crate::card::Variant::Modal) { card.faces.len() } else { 1 };
    card.faces.iter().take(playable).filter(|face| face.is_land())
}

pub fn has_a_land_on_its_back(line: &CountedLine<'_>) -> bool {
    !line.is_land() && land_faces(&line.card).next().is_some()
}

pub struct Sources<'a> {
    wanted: ManaKinds,
    /// These faces ask for the wanted mana. Each comes with its number of copies.
    spells: Vec<(&'a Face, usize)>,
    /// A fetch land can find these lands.
    lands: Vec<&'a Face>,
    /// A player would choose this creature type for a land such as Cavern of Souls.
    tribe: Option<&'a str>,
}

impl<'a> Sources<'a> {
    pub fn new(deck: &'a Contents<'_>, wanted: ManaKinds, spells: Vec<(&'a Face, usize)>) -> Self {
        let mut by_type = BTreeMap::<&str, usize>::new();
        for line in deck.played().filter(|line| line.card.front().is_creature()) {
            line.card
                .front()
                .subtypes()
                .for_each(|kind| *by_type.entry(kind).or_default() += line.copies);
        }
        let tribe = by_type.into_iter().max_by_key(|(_, copies)| *copies).map(|(kind, _)| kind);
        Self { wanted, spells, lands: deck.lands().map(|line| line.card.front()).collect(), tribe }
    }

    /// Pretends that the deck has only these lands to fetch.
    pub fn fetching_only(&mut self, lands: Vec<&'a Face>) {
        self.lands = lands;
    }

    /// Says whether mana that is only "to cast …" may pay for a spell. It may if the words name one of its types.
    fn may_pay_for(&self, purpose: &str, spell: &Face) -> bool {
        let words = || {
            purpose.split([' ', ',']).map(|word| {
                word.strip_suffix('s').filter(|singular| types::is_known(singular)).unwrap_or(word)
            })
        };
        let subtypes: Vec<&str> =
            words().filter(|word| word.starts_with(char::is_uppercase)).collect();
        match () {
            () if !purpose.contains("cast") => false,
            () if purpose.contains("chosen type") => {
                self.tribe.is_some_and(|tribe| spell.has_subtype(tribe))
            }
            () if !subtypes.is_empty() => subtypes.iter().any(|kind| spell.has_subtype(kind)),
            () if purpose.contains("multicolored") => spell.colors.len() > 1,
            () if purpose.contains("legendary") => spell.is_legendary(),
            () => words().any(|kind| spell.has_type(kind)),
        }
    }

    fn weight_on(&self, terms: &ManaTerms) -> f64 {
        match terms {
            ManaTerms::Free => 1.0,
            ManaTerms::AtAPrice => AT_A_PRICE,
            ManaTerms::OnlyFor(purpose) => {
                let paid = self.spells.iter().filter(|(spell, _)| self.may_pay_for(purpose, spell));
                let all: usize = self.spells.iter().map(|(_, copies)| copies).sum();
                paid.map(|(_, copies)| copies).sum::<usize>() as f64 / all.max(1) as f64
            }
        }
    }

    fn weight_of_own_mana(&self, land: &Face) -> f64 {
        let fitting =
            land.mana_abilities().into_iter().filter(|ability| ability.kinds.meets(self.wanted));
        fitting.map(|ability| self.weight_on(&ability.terms)).fold(0.0, f64::max)
    }

    /// Returns how much one copy counts, from 0 for no source to 1 for a full one.
    pub fn weight_of(&self, line: &CountedLine<'_>) -> f64 {
        let of_face = |land: &Face| {
            let fetch = Fetch::of(land);
            let found =
                self.lands.iter().filter(|other| fetch.is_some_and(|fetch| fetch.finds(other)));
            found
                .map(|other| self.weight_of_own_mana(other))
                .fold(self.weight_of_own_mana(land), f64::max)
        };
        let Some(by_text) = land_faces(&line.card).map(of_face).reduce(f64::max) else {
            return 0.0;
        };
        // If the catalog says that a card makes mana which its text does not explain, the catalog is believed.
        let is_stated = line
            .stated_mana
            .is_some_and(|stated| stated.without(line.card.mana_kinds()).meets(self.wanted));
        let weight = if is_stated { 1.0 } else { by_text };
        if line.is_land() { weight } else { weight * ON_THE_BACK }
    }

    /// Adds up the sources and rounds the sum. Exactly half a source is rounded down.
    pub fn count<'l>(&self, lines: impl Iterator<Item = &'l CountedLine<'l>>) -> usize {
        let sum: f64 = lines.map(|line| self.weight_of(line) * line.copies as f64).sum();
        (sum + 0.49) as usize
    }

    /// Works like [`Self::weight_of`], and also counts the spells that make or fetch mana for later turns.
    pub fn weight_in_play(&self, line: &CountedLine<'_>) -> f64 {
        let face = line.card.front();
        let fetches = || {
            Fetch::of(face).is_some_and(|fetch| {
                self.lands
                    .iter()
                    .any(|land| fetch.finds(land) && self.weight_of_own_mana(land) > 0.0)
            })
        };
        let as_a_spell = match () {
            () if line.is_land() => 0.0,
            () if line.jobs.has("ramp") && fetches() => ROCK,
            // Mana that a spell or a token gives only once is no source.
            () if face.is_spell()
                || !face.nameless_rules().contains("{T}")
                || face.rules.as_str().contains("Treasure") =>
            {
                0.0
            }
            () => self.weight_of_own_mana(face) * if face.is_creature() { CREATURE } else { ROCK },
        };
        self.weight_of(line).max(as_a_spell)
    }
}
