//! A cache keeps values that are costly to make, within a budget.

use std::convert::Infallible;
use std::hash::Hash;
use std::sync::Arc;

use quick_cache::{OptionsBuilder, Weighter};
use rustc_hash::FxBuildHasher;

/// This tells the cache to use the weight that is stored with each value.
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
        // There is one shard, because each shard gets only its part of the budget, which one frame could exceed.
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

    /// Returns or makes the value for a key. Where two threads ask at once, one makes it and the other waits.
    pub fn get(&self, key: K, weight: usize, make: impl FnOnce() -> V) -> Arc<V> {
        let Ok((_, value)) = self
            .0
            .get_or_insert_with(&key, || Ok::<_, Infallible>((weight as u64, Arc::new(make()))));
        value
    }
}
