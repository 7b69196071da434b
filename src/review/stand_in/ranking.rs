//! Ranks the cards that the game can play by their likeness to one that it cannot.

use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use rustc_hash::FxHashMap;

use super::likeness::{Profile, Rarities};
use crate::card::Card;
use crate::card::identity::ColorSet;
use crate::catalog::{CardKey, Catalog, Detail, Known, Shelf};
use crate::text::fold;

/// Enough that some are left within any deck's colours and lists.
const KEPT_RANKS: usize = 400;

/// For one catalog. Thousands of decks lack the same cards, so each is ranked once.
#[derive(Default)]
pub struct Rankings {
    pool: OnceLock<Pool>,
    by_name: Mutex<FxHashMap<String, Option<Arc<Ranking>>>>,
}

struct Pool {
    cards: Vec<(CardKey, Detail, Profile)>,
    rarities: Rarities,
}

pub struct Ranking {
    /// The missing card.
    pub card: Card,
    profile: Profile,
    /// Places in the pool, the best first.
    ranks: Vec<usize>,
}

/// The fullest text of a card: the catalog's, or else a kept catalog's.
fn fullest<'a>(name: &str, catalog: &'a Catalog, shelf: &'a Shelf) -> Option<&'a Known> {
    let find = |catalog: &'a Catalog| {
        catalog
            .find_or_front(name)
            .map(|key| &catalog[key])
            .filter(|known| known.detail >= Detail::GameTable)
    };
    match find(catalog) {
        Some(own) if own.detail == Detail::Full => Some(own),
        own => shelf
            .catalogs()
            .iter()
            .filter_map(find)
            .chain(own)
            .max_by_key(|known| known.detail),
    }
}

impl Rankings {
    fn pool(&self, catalog: &Catalog, shelf: &Shelf) -> &Pool {
        self.pool.get_or_init(|| {
            let mut cards = Vec::new();
            for (key, known) in catalog.iter().filter(|(_, known)| known.is_coded()) {
                let Some(known) = fullest(&known.card.name, catalog, shelf) else {
                    continue;
                };
                cards.extend(
                    Profile::of(&known.card)
                        .filter(|profile| !profile.is_for_ante())
                        .map(|profile| (key, known.detail, profile)),
                );
            }
            let rarities = Rarities::of(cards.iter().map(|(.., profile)| profile));
            for (.., profile) in &mut cards {
                rarities.weigh(profile);
            }
            Pool { cards, rarities }
        })
    }

    /// None if no catalog says what the card is.
    pub fn of(&self, name: &str, catalog: &Catalog, shelf: &Shelf) -> Option<Arc<Ranking>> {
        let known = || self.by_name.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(ranking) = known().get(&fold(name)) {
            return ranking.clone();
        }
        let ranking = self.rank(name, catalog, shelf).map(Arc::new);
        known().insert(fold(name), ranking.clone());
        ranking
    }

    fn rank(&self, name: &str, catalog: &Catalog, shelf: &Shelf) -> Option<Ranking> {
        let missing = fullest(name, catalog, shelf)?;
        let (mut profile, pool) = (Profile::of(&missing.card)?, self.pool(catalog, shelf));
        pool.rarities.weigh(&mut profile);
        // A card that only the game knows may be its own invention, or have a text of long ago.
        let score = |(_, detail, other): &(CardKey, Detail, Profile)| {
            profile.likeness(other) - if *detail < missing.detail { 60.0 } else { 0.0 }
        };
        let mut scored: Vec<(f32, usize)> = pool.cards.iter().map(score).zip(0..).collect();
        scored.sort_by(|first, second| second.0.total_cmp(&first.0));
        Some(Ranking {
            card: missing.card.clone(),
            profile,
            ranks: scored
                .into_iter()
                .take(KEPT_RANKS)
                .map(|(_, at)| at)
                .collect(),
        })
    }

    /// The best first, each with its colour identity.
    pub fn ranked<'a>(
        &'a self,
        ranking: &'a Ranking,
    ) -> impl Iterator<Item = (CardKey, ColorSet)> + 'a {
        self.pool.get().into_iter().flat_map(|pool| {
            ranking
                .ranks
                .iter()
                .map(|&at| (pool.cards[at].0, pool.cards[at].2.identity))
        })
    }

    pub fn comparison(&self, ranking: &Ranking, card: CardKey) -> Option<String> {
        let cards = &self.pool.get()?.cards;
        let at = cards.binary_search_by_key(&card, |(key, ..)| *key).ok()?;
        Some(ranking.profile.comparison(&cards[at].2))
    }
}
