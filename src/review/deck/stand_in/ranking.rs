//! Ranks the cards that may stand in by their likeness to the one that cannot be played.

use std::sync::{Arc, Mutex, MutexGuard, OnceLock, PoisonError};

use rustc_hash::FxHashMap;

use crate::card::{Card, Numbering};
use crate::catalog::{CardKey, Detail, Known};
use crate::likeness::{Comparison, Index, Near, Profile, Traits};
use crate::review::deck::Rules;
use crate::review::deck::play::PlayFormat;
use crate::review::proposals::Alternative;
use crate::text::fold;

/// Keeping this many nearly always leaves some within a deck's colours. The rest are ranked again when needed.
const KEPT_RANKS: usize = 200;
/// A card that only the game knows loses these points, since it may be invented or have an outdated text.
const ONLY_THE_GAMES: f32 = -60.0;

/// The supply says whether a stand-in is taken from the cards that the game has coded, or from all cards.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Supply {
    Coded,
    Any,
}

/// This caches the rankings for one catalog. Thousands of decks lack the same cards, so each is ranked once.
#[derive(Default)]
pub struct Rankings {
    /// This indexes the game's coded cards, and says in how much detail each is known.
    coded: OnceLock<(Index<CardKey>, FxHashMap<CardKey, Detail>)>,
    made: Mutex<FxHashMap<Question, Option<Arc<Ranking>>>>,
    allowed: Mutex<FxHashMap<Pool, Arc<[bool]>>>,
    alternatives: Mutex<FxHashMap<Vec<CardKey>, Arc<[Alternative]>>>,
}

/// A ranking is cached under the missing card's folded name, the supply, and the name of the format of play.
type Question = (String, Supply, Option<&'static str>);

/// A pool is a supply with the name of a format of play.
type Pool = (Supply, &'static str);

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum OfferOrder {
    ByLikeness,
    /// A poor stand-in loses points.
    ByGrade,
}

pub struct Ranking {
    /// This is the card to replace.
    pub card: Card,
    pub profile: Profile,
    detail: Detail,
    supply: Supply,
    format: Option<PlayFormat>,
    best: Box<[Near]>,
    compared: Mutex<FxHashMap<CardKey, Option<Comparison>>>,
}

fn locked<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Rules {
    /// Returns the fullest description of a card, from the catalog or else from a kept catalog.
    pub fn fullest(&self, name: &str) -> Option<&Known> {
        fn find<'a>(catalog: &'a crate::catalog::Catalog, name: &str) -> Option<&'a Known> {
            Some(&catalog[catalog.find_or_front(name)?])
                .filter(|known| known.detail >= Detail::GameTable)
        }
        match find(&self.catalog, name) {
            Some(own) if own.detail == Detail::Full => Some(own),
            own => {
                let kept = self.shelf.catalogs().iter().filter_map(|catalog| find(catalog, name));
                kept.chain(own).max_by_key(|known| known.detail)
            }
        }
    }

    fn coded(&self) -> &(Index<CardKey>, FxHashMap<CardKey, Detail>) {
        self.rankings.coded.get_or_init(|| {
            let mut details = FxHashMap::default();
            let coded = self.catalog.iter().filter(|(_, known)| known.is_coded());
            let index = Index::of(coded.filter_map(|(key, known)| {
                let known = self.fullest(&known.card.name)?;
                // A card for ante is of no use in a game without ante.
                let is_for_ante = known.card.front().rules.as_str().contains("playing for ante");
                details.insert(key, known.detail);
                Some((key, known.profile().filter(|_| !is_for_ante)?))
            }));
            (index, details)
        })
    }

    /// Decks that are offered the same cards share one list of them.
    pub(super) fn alternatives(&self, cards: Vec<CardKey>) -> Arc<[Alternative]> {
        let named = |cards: &Vec<CardKey>| {
            cards
                .iter()
                .map(|&card| Alternative::of(&self.catalog[card], Some(Numbering::Manalink)))
                .collect()
        };
        Arc::clone(locked(&self.rankings.alternatives).entry(cards).or_insert_with_key(named))
    }

    pub(in crate::review::deck) fn supply(&self, supply: Supply) -> &Index<CardKey> {
        match supply {
            Supply::Coded => &self.coded().0,
            Supply::Any => self.catalog.likeness(),
        }
    }

    /// Says of each card of a supply whether the format allows it.
    fn allowed_in(&self, supply: Supply, format: PlayFormat) -> Arc<[bool]> {
        let cards = self.supply(supply).cards();
        let ask = || cards.iter().map(|(key, _)| self.allows(format, *key, false)).collect();
        Arc::clone(locked(&self.rankings.allowed).entry((supply, format.name)).or_insert_with(ask))
    }

    /// Ranks the stand-ins that the format allows for a card. Returns None if no catalog describes the card.
    pub(super) fn ranking(
        &self,
        name: &str,
        supply: Supply,
        format: Option<PlayFormat>,
    ) -> Option<Arc<Ranking>> {
        let question = (fold(name), supply, format.map(|format| format.name));
        if let Some(ranking) = locked(&self.rankings.made).get(&question) {
            return ranking.clone();
        }
        let ranking = self
            .fullest(name)
            .and_then(|known| Ranking::of(known, supply, format, self))
            .map(Arc::new);
        locked(&self.rankings.made).insert(question, ranking.clone());
        ranking
    }
}

impl Ranking {
    fn of(
        known: &Known,
        supply: Supply,
        format: Option<PlayFormat>,
        rules: &Rules,
    ) -> Option<Self> {
        let mut ranking = Self {
            card: known.card.clone(),
            profile: known.profile()?,
            detail: known.detail,
            supply,
            format,
            best: Box::default(),
            compared: Mutex::default(),
        };
        ranking.best = ranking.ranked(KEPT_RANKS, rules).into();
        Some(ranking)
    }

    fn ranked(&self, most: usize, rules: &Rules) -> Vec<Near> {
        let index = rules.supply(self.supply);
        let allowed = self.format.map(|format| rules.allowed_in(self.supply, format));
        let is_allowed =
            |(at, _): &(usize, Near)| allowed.as_ref().is_none_or(|allowed| allowed[*at]);
        let mut all: Vec<Near> = index
            .near(&self.profile)
            .enumerate()
            .filter(is_allowed)
            .map(|(_, near)| near)
            .collect();
        if self.supply == Supply::Coded {
            let details = &rules.coded().1;
            for near in all.iter_mut().filter(|near| details[&index.card(**near).0] < self.detail) {
                near.points += ONLY_THE_GAMES;
            }
        }
        if all.len() > most {
            all.select_nth_unstable_by(most, Near::order);
            all.truncate(most);
        }
        all.sort_unstable_by(Near::order);
        all
    }

    /// Returns the cards with the best first. `bonus` gives the points that a card gains by suiting the deck.
    pub fn cards<'a>(
        &'a self,
        rules: &'a Rules,
        order: OfferOrder,
        bonus: impl Fn(&Traits) -> f32,
    ) -> impl Iterator<Item = &'a (CardKey, Traits)> {
        let index = rules.supply(self.supply);
        let mut best = self.best.to_vec();
        for near in &mut best {
            near.points += bonus(&index.card(*near).1);
            if order == OfferOrder::ByGrade {
                near.points += index.for_its_grade(&self.profile, *near);
            }
        }
        best.sort_by(Near::order);
        let rest = (best.len() == KEPT_RANKS)
            .then_some(())
            .into_iter()
            .flat_map(move |()| self.ranked(usize::MAX, rules).into_iter().skip(KEPT_RANKS));
        best.into_iter().chain(rest).map(|near| index.card(near))
    }

    /// Compares the missing card with another. Returns None if no catalog describes the other card.
    pub fn comparison(&self, other: CardKey, rules: &Rules) -> Option<Comparison> {
        let compare = || {
            let other = rules.fullest(&rules.catalog[other].card.name)?;
            Some(
                rules
                    .supply(self.supply)
                    .compare((&self.card, &self.profile), (&other.card, &other.profile()?)),
            )
        };
        locked(&self.compared).entry(other).or_insert_with(compare).clone()
    }
}
