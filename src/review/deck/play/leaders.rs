//! This module decides which cards may lead a deck, alone or with another.

use super::{Construction, TABLE};
use crate::card::{Card, Rarity};
use crate::catalog::Known;
use crate::text::pattern;

const NO_COMMANDER: &str = "The deck has no commander. Put it under a line \"Commander\", or move it there with z on the screen.";

impl Card {
    /// Says whether the card's text or type lets it lead a deck together with a second card.
    pub fn may_have_a_partner(&self) -> bool {
        let is_half_of_a_pair =
            TABLE.pairs.iter().any(|pair| pair.first.fits(self) || pair.second.fits(self));
        is_half_of_a_pair
            || pattern!(r"(?m)^Partner(?: with| ?—)").is_match(self.front().rules.as_str())
    }
}

impl Construction {
    pub fn has_leaders(&self) -> bool {
        self.leader.is_some()
    }

    /// Says whether a card was printed at the rarity that the format asks of a commander, if it asks for one.
    pub(super) fn has_rarity_to_lead(&self, known: &Known) -> bool {
        let mut rarities =
            known.own_editions().filter_map(|edition| edition.rarity).chain([known.card.rarity]);
        !self.uncommon_leads || rarities.any(|rarity| rarity == Rarity::Uncommon)
    }

    pub fn may_lead_alone(&self, known: &Known) -> bool {
        self.may_lead(&known.card) && self.has_rarity_to_lead(known)
    }

    pub(super) fn may_lead(&self, card: &Card) -> bool {
        self.leader.as_ref().is_some_and(|leader| leader.fits(card))
    }

    pub(super) fn is_signature(&self, card: &Card) -> bool {
        self.signature.as_ref().is_some_and(|signature| signature.fits(card))
    }

    pub fn fault_of_leaders(&self, zone: &[&Card]) -> Option<String> {
        let (spells, leaders): (Vec<&Card>, Vec<&Card>) =
            zone.iter().partition(|card| self.is_signature(card));
        let fault = match leaders.as_slice() {
            [] => NO_COMMANDER.to_owned(),
            [only] if !self.may_lead(only) => format!("{} cannot be a commander.", only.name),
            [first, second]
                if !self.go_together(first, second) && !self.go_together(second, first) =>
            {
                format!("{} and {} cannot be commanders together.", first.name, second.name)
            }
            [_, _, _, ..] => format!("The deck has {} commanders, and may have 2.", leaders.len()),
            _ if self.signature.is_some() && spells.len() != leaders.len() => {
                "Each commander needs one signature spell, an instant or a sorcery, beside it."
                    .to_owned()
            }
            _ => return None,
        };
        Some(fault)
    }

    fn go_together(&self, first: &Card, second: &Card) -> bool {
        let names = |card: &Card, other: &Card| {
            card.front().rules.as_str().contains(&format!("Partner with {}", other.name))
        };
        let group = |card: &Card| {
            pattern!(r"(?m)^Partner ?— ?([^(\n]*[^(\s])")
                .captures(card.front().rules.as_str())
                .map(|found| found[1].to_owned())
        };
        let is_pair =
            TABLE.pairs.iter().any(|pair| pair.first.fits(first) && pair.second.fits(second))
                || (names(first, second) && names(second, first))
                || (group(first).is_some() && group(first) == group(second));
        is_pair
            && self.may_lead(first)
            && (self.may_lead(second) || second.front().has_subtype("background"))
    }
}
