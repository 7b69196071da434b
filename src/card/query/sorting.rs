//! This module sorts cards as `order:` and `direction:` ask.

use rayon::slice::ParallelSliceMut;

use super::{Figure, Palette, Query, Standing, Test};
use crate::card::Card;
use crate::card::edition::{Currency, Edition, lowest_price};

#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::EnumString, strum::VariantNames)]
#[strum(serialize_all = "lowercase")]
pub enum SortKey {
    Name,
    #[strum(to_string = "mv", serialize = "cmc", serialize = "manavalue")]
    ManaValue,
    #[strum(to_string = "power", serialize = "pow")]
    Power,
    #[strum(to_string = "toughness", serialize = "tou")]
    Toughness,
    Rarity,
    #[strum(to_string = "color", serialize = "colour")]
    Color,
    #[strum(to_string = "released", serialize = "year")]
    Released,
    /// The most played in Commander come first.
    Edhrec,
    Usd,
    Eur,
    Tix,
}

impl SortKey {
    pub fn currency(self) -> Option<Currency> {
        match self {
            Self::Usd => Some(Currency::Usd),
            Self::Eur => Some(Currency::Eur),
            Self::Tix => Some(Currency::Tix),
            _ => None,
        }
    }

    /// Returns the figure by which a card is sorted, or None if the card has none.
    fn of<'a>(
        self,
        card: &Card,
        standing: &dyn Standing,
        editions: impl Iterator<Item = &'a Edition>,
    ) -> Option<i64> {
        let hundredths = |figure: f32| (figure * 100.0).round() as i64;
        let of_front = |figure: Figure| standing.figures(card).first()?.get(figure).map(hundredths);
        match self {
            Self::Name => Some(0),
            Self::ManaValue => of_front(Figure::ManaValue),
            Self::Power => of_front(Figure::Power),
            Self::Toughness => of_front(Figure::Toughness),
            Self::Rarity => Some(card.rarity.scryfall_rank().into()),
            Self::Edhrec => standing.facts()?.edhrec_rank.map(i64::from),
            Self::Color => standing
                .colors(card, Palette::Colors)
                .iter()
                .map(|color| color as i64 + 1)
                .reduce(|rank, next| rank * 6 + next),
            Self::Released => {
                editions.filter_map(|edition| edition.released.replace('-', "").parse().ok()).min()
            }
            Self::Usd | Self::Eur | Self::Tix => {
                lowest_price(editions, self.currency()?).map(hundredths)
            }
        }
    }
}

impl Query {
    /// Says whether the query asks for an order of its own, with `order:`, `direction:` or `like:`.
    pub fn sorts(&self) -> bool {
        self.seeks(&|test| matches!(test, Test::Order(_) | Test::Descending(_) | Test::Like(_)))
    }

    /// Returns a function that gives a card's place among those that `like:` finds, with the nearest first. Without
    /// `like:`, all cards have the same place.
    pub fn nearness(&self) -> impl Fn(&Card) -> u32 + Sync {
        let ranks = self.tests().into_iter().find_map(|test| match test {
            Test::Like(ranks) => Some(ranks),
            _ => None,
        });
        move |card| ranks.and_then(|ranks| ranks.get(&card.name)).copied().unwrap_or(u32::MAX)
    }

    /// Sorts cards that are in the order of their names. Those without the figure come last.
    pub fn sort<'a, T: Send + Sync, S: Standing, E: Iterator<Item = &'a Edition>>(
        &self,
        cards: &mut [T],
        about: impl Fn(&T) -> (&'a Card, S, E) + Sync,
    ) {
        let key = self.tests().into_iter().rev().find_map(|test| match test {
            Test::Order(key) => Some(*key),
            _ => None,
        });
        let sign = if self.seeks(&|test| matches!(test, Test::Descending(true))) { -1 } else { 1 };
        if key != Some(SortKey::Name) && self.seeks(&|test| matches!(test, Test::Like(_))) {
            let nearness = self.nearness();
            cards.par_sort_by_cached_key(|item| nearness(about(item).0));
        }
        match key.unwrap_or(SortKey::Name) {
            SortKey::Name if sign < 0 => cards.reverse(),
            SortKey::Name => {}
            key => cards.par_sort_by_cached_key(|item| {
                let (card, standing, editions) = about(item);
                key.of(card, &standing, editions)
                    .map_or(i64::MAX, |figure| sign * figure.max(-i64::MAX))
            }),
        }
    }
}
