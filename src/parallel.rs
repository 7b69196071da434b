//! This module spreads a list of tasks over all cores.
//!
//! Rayon's iterators are compiled anew for each closure that they are given, which slows the release build.
//! Here they are given only one, and it calls the caller's closure through a reference.

use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, Ordering};

use rayon::prelude::*;

use crate::text::Outcome;

/// A thread takes this many tasks at a time, so that none is left alone with a run of slow ones.
const TASKS_AT_A_TIME: usize = 4;

pub fn for_each_index(count: usize, work: &(dyn Fn(usize) + Sync)) {
    (0..count).into_par_iter().with_max_len(TASKS_AT_A_TIME).for_each(work);
}

/// Returns what `work` makes of each item, in the order of the items.
pub fn map<T: Send, U: Send>(
    items: impl IntoIterator<Item = T>,
    work: impl Fn(T) -> U + Sync,
) -> Vec<U> {
    let tasks: Vec<Mutex<(Option<T>, Option<U>)>> =
        items.into_iter().map(|item| Mutex::new((Some(item), None))).collect();
    for_each_index(tasks.len(), &|at| {
        if let Ok(mut task) = tasks[at].lock() {
            let (item, result) = &mut *task;
            *result = item.take().map(&work);
        }
    });
    tasks.into_iter().filter_map(|task| task.into_inner().ok()?.1).collect()
}

/// Works like [`map`], but starts no further task once one has failed.
pub fn try_map<T: Send, U: Send>(
    items: impl IntoIterator<Item = T>,
    work: impl Fn(T) -> Outcome<U> + Sync,
) -> Outcome<Vec<U>> {
    let has_failed = AtomicBool::new(false);
    let unless_failed = |item: T| {
        if has_failed.load(Ordering::Relaxed) {
            return None;
        }
        Some(work(item).inspect_err(|_| has_failed.store(true, Ordering::Relaxed)))
    };
    map(items, unless_failed).into_iter().flatten().collect()
}

#[cfg(test)]
mod tests {
    use std::sync::atomic::AtomicUsize;

    use super::*;
    use crate::text::Diagnostic;

    #[test]
    fn results_keep_the_order_of_their_items() {
        assert_eq!(map(0..1000, |number| number * 2), Vec::from_iter((0..2000).step_by(2)));
    }

    #[test]
    fn a_failure_is_returned_and_ends_the_work() {
        let started = AtomicUsize::new(0);
        let outcome: Outcome<Vec<()>> = try_map(0..10_000, |_| {
            started.fetch_add(1, Ordering::Relaxed);
            Err(Diagnostic::error("the disk is full"))
        });
        assert_eq!(outcome.unwrap_err().message, "the disk is full");
        assert!(started.into_inner() <= rayon::current_num_threads());
    }
}
