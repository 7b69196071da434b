//! Values that are dear to make, kept within a budget.

use std::convert::Infallible;
use std::hash::Hash;
use std::sync::Arc;

use quick_cache::{OptionsBuilder, Weighter};
use rustc_hash::FxBuildHasher;

/// Each value is kept with its weight.
#[derive(Clone)]
struct Stated;

impl<K, V> Weighter<K, (u64, V)> for Stated {
    fn weight(&self, _: &K, (weight, _): &(u64, V)) -> u64 {
        *weight
    }
}

pub struct Cache<K, V>(quick_cache::sync::Cache<K, (u64, Arc<V>), Stated, FxBuildHasher>);

impl<K: Hash + Eq + Clone, V> Cache<K, V> {
    pub fn new(budget: u64) -> Self {
        // Each shard has only its part of the budget, which one frame could exceed.
        let options = OptionsBuilder::new()
            .shards(1)
            .estimated_items_capacity(1000)
            .weight_capacity(budget)
            .build();
        Self(quick_cache::sync::Cache::with_options(
            options.expect("both capacities are given"),
            Stated,
            FxBuildHasher,
            Default::default(),
        ))
    }

    /// The value for a key. Where two threads ask at once, one makes it and the other waits.
    pub fn get(&self, key: K, weight: usize, make: impl FnOnce() -> V) -> Arc<V> {
        let Ok((_, value)) = self
            .0
            .get_or_insert_with(&key, || Ok::<_, Infallible>((weight as u64, Arc::new(make()))));
        value
    }
}
