//! Values that are dear to make, kept within a budget.

use std::hash::Hash;
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use rustc_hash::FxHashMap;

pub struct Cache<K, V> {
    budget: usize,
    state: Mutex<State<K, V>>,
}

struct State<K, V> {
    slots: FxHashMap<K, Slot<V>>,
    weight: usize,
    clock: u64,
}

struct Slot<V> {
    value: Arc<OnceLock<Arc<V>>>,
    weight: usize,
    used: u64,
}

impl<K: Hash + Eq, V> Cache<K, V> {
    pub fn new(budget: usize) -> Self {
        Self {
            budget,
            state: Mutex::new(State {
                slots: FxHashMap::default(),
                weight: 0,
                clock: 0,
            }),
        }
    }

    /// The value for a key. Where two threads ask at once, one makes it and the other waits.
    pub fn get(&self, key: K, weight: usize, make: impl FnOnce() -> V) -> Arc<V> {
        let cell = {
            let state = &mut *self.state.lock().unwrap_or_else(PoisonError::into_inner);
            state.clock += 1;
            if let Some(slot) = state.slots.get_mut(&key) {
                slot.used = state.clock;
                Arc::clone(&slot.value)
            } else {
                if state.weight + weight > self.budget {
                    state.drop_the_older_third();
                }
                state.weight += weight;
                Arc::clone(
                    &state
                        .slots
                        .entry(key)
                        .or_insert(Slot {
                            value: Arc::default(),
                            weight,
                            used: state.clock,
                        })
                        .value,
                )
            }
        };
        Arc::clone(cell.get_or_init(|| Arc::new(make())))
    }
}

impl<K, V> State<K, V> {
    fn drop_the_older_third(&mut self) {
        let mut times: Vec<u64> = self.slots.values().map(|slot| slot.used).collect();
        times.sort_unstable();
        let newest_to_go = times.get(times.len() / 3).copied().unwrap_or(0);
        self.slots.retain(|_, slot| slot.used > newest_to_go);
        self.weight = self.slots.values().map(|slot| slot.weight).sum();
    }
}
