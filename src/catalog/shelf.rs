//! The shelf holds the user's other catalogs, which may know cards that the one in use lacks.

use std::sync::{Arc, LazyLock};

use super::Catalog;

type Opener = Box<dyn FnOnce() -> Vec<Catalog> + Send>;

/// The catalogs are opened when they are first needed, which in most runs is never.
#[derive(Clone)]
pub struct Shelf(Arc<LazyLock<Vec<Catalog>, Opener>>);

impl Default for Shelf {
    fn default() -> Self {
        Self(Arc::new(LazyLock::new(Box::new(Vec::new))))
    }
}

impl Shelf {
    pub fn new(open: impl FnOnce() -> Vec<Catalog> + Send + 'static) -> Self {
        // Reading is parallel and gets its own pool, because the caller's threads may all be waiting for it.
        let apart = move || {
            let pool = rayon::ThreadPoolBuilder::new().build().ok()?;
            std::thread::Builder::new().spawn(move || pool.install(open)).ok()?.join().ok()
        };
        Self(Arc::new(LazyLock::new(Box::new(move || apart().unwrap_or_default()))))
    }

    pub fn catalogs(&self) -> &[Catalog] {
        &self.0
    }

    pub fn knows(&self, name: &str) -> bool {
        self.catalogs().iter().any(|catalog| catalog.find_or_front(name).is_some())
    }
}
