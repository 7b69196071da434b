//! This module picks the printing that a list names, or else the usual one. Searches, prices, scans, drawings and
//! exports all ask here.

use std::cmp::Reverse;

use super::{Catalog, Known, merge};
use crate::card::edition::{Currency, Edition, lowest_price};
use crate::card::{Card, Printing};

/// Picks the wanted printing, or else one of its set, or else the most usual. A tie goes to the latest printing, and
/// within one set to the first, so the order of a file decides nothing.
fn best<'a>(
    editions: impl Iterator<Item = &'a Edition>,
    wanted: Option<&Printing>,
) -> Option<&'a Edition> {
    editions.max_by_key(|&edition| {
        let own = &edition.printing;
        let nearness = wanted.map(|wanted| (own.answers(wanted), own.is_of_set(wanted)));
        (
            nearness,
            Reverse(edition.oddness),
            &edition.released,
            Reverse((own.ordinal(), &own.set, &own.number)),
        )
    })
}

impl Known {
    /// Returns the card of that printing, which is the usual card unless a namesake has the printing.
    pub fn printed_as(&self, printing: Option<&Printing>) -> &Card {
        let is_own =
            |wanted: &&Printing| self.printing.as_ref().is_some_and(|own| own.answers(wanted));
        let Some(wanted) = printing.filter(|wanted| !is_own(wanted)) else {
            return &self.card;
        };
        let namesake = self
            .namesakes
            .iter()
            .find(|namesake| namesake.printings.iter().any(|own| own.answers(wanted)));
        namesake.map_or(&self.card, |namesake| &namesake.card)
    }

    /// Returns the printings of `card`, which is this card or one of its namesakes.
    fn editions_of<'a>(&'a self, card: &'a Card) -> impl Iterator<Item = &'a Edition> {
        let is_of_it = |edition: &&Edition| {
            merge::is_same_on_both_sides(self.printed_as(Some(&edition.printing)), card)
        };
        self.editions.iter().filter(move |edition| self.namesakes.is_empty() || is_of_it(edition))
    }

    /// Returns the card's printings, including reversible ones but not a token or variant that only shares its name.
    pub fn own_editions(&self) -> impl Iterator<Item = &Edition> {
        self.editions_of(&self.card)
    }

    pub fn edition(&self, wanted: Option<&Printing>) -> Option<&Edition> {
        best(self.editions_of(self.printed_as(wanted)), wanted)
    }

    /// Makes the usual printing the one that stands for the card.
    pub(super) fn take_usual_printing(&mut self) {
        if let Some(usual) = self.edition(None).cloned() {
            usual.dress(&mut self.card);
            self.printing = Some(usual.printing);
        }
    }

    /// Returns the card with a printing's rarity, artist and flavour, and with its scans if they are wanted.
    pub fn as_printed(&self, wanted: Option<&Printing>, with_scans: bool) -> Card {
        self.dressed(self.printed_as(wanted), wanted, with_scans)
    }

    /// Works like [`Self::as_printed`] for `card`, which is this card or one of its namesakes.
    pub fn dressed(&self, card: &Card, wanted: Option<&Printing>, with_scans: bool) -> Card {
        let mut dressed = card.clone();
        if let Some(edition) = best(self.editions_of(card), wanted) {
            edition.dress(&mut dressed);
        }
        let pictured =
            self.editions_of(card).filter(|edition| with_scans && !edition.scans.is_empty());
        dressed.scans =
            best(pictured, wanted).map(|edition| edition.scans.clone()).unwrap_or_default();
        dressed
    }

    /// Returns the price in dollars of the printing that a list names, or else the lowest price.
    pub fn price(&self, wanted: Option<&Printing>, is_foil: bool) -> Option<f32> {
        let named = self
            .edition(wanted)
            .filter(|edition| wanted.is_some_and(|wanted| edition.printing.answers(wanted)));
        let foil = named.and_then(|edition| edition.details.as_ref()?.foil_usd).filter(|_| is_foil);
        // A printing that is sold only for euros may be worth a thousand times the lowest price.
        let is_sold = named.is_some_and(|edition| edition.price(Currency::Eur).is_some());
        let lowest = || lowest_price(self.own_editions(), Currency::Usd).filter(|_| !is_sold);
        foil.or_else(|| named?.price(Currency::Usd)).or_else(lowest)
    }
}

impl Catalog {
    /// Returns the tokens and emblems that a card makes, each with its printing. Returns None unless the card's source
    /// names them and the catalog has them all.
    pub fn tokens_of(
        &self,
        maker: &Known,
        wanted: Option<&Printing>,
    ) -> Option<Vec<(&Known, &Printing)>> {
        let names_tokens = |edition: &&Edition| {
            edition.details.as_ref().is_some_and(|details| !details.tokens.is_empty())
        };
        let edition = best(maker.own_editions().filter(names_tokens), wanted)?;
        let token = |(name, id): &(String, String)| {
            let known = &self[self.find_or_front(name)?];
            let has_the_id = |edition: &&Edition| {
                edition.details.as_ref().is_some_and(|details| details.id == *id)
            };
            Some((known, &known.editions.iter().find(has_the_id)?.printing))
        };
        edition.details.as_ref()?.tokens.iter().map(token).collect()
    }
}
