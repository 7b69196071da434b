//! What is slow to work out from a catalog's cards is kept between runs.

use serde::Serialize;
use serde::de::DeserializeOwned;

use super::Catalog;

/// A store holds the bytes of such things by name. It returns only those made from the same cards by the same program.
pub trait Store: std::fmt::Debug + Send + Sync {
    fn read(&self, name: &str) -> Option<Vec<u8>>;
    /// Whatever cannot be kept is only worked out again.
    fn keep(&self, name: &str, bytes: Vec<u8>);
}

impl Catalog {
    /// Fills `cell` with what is kept or worked out. Work that runs on several threads needs this in place of
    /// `get_or_init`, since a thread that waits there may be given a job that asks again.
    pub(super) fn worked_out<'a, T: Serialize + DeserializeOwned>(
        &self,
        cell: &'a std::sync::OnceLock<T>,
        name: &str,
        work_out: impl FnOnce() -> T,
    ) -> &'a T {
        cell.get().unwrap_or_else(|| {
            let made = self.derived(name, work_out);
            cell.get_or_init(|| made)
        })
    }

    pub(super) fn derived<T: Serialize + DeserializeOwned>(
        &self,
        name: &str,
        work_out: impl FnOnce() -> T,
    ) -> T {
        let Some(store) = &self.store else { return work_out() };
        store.read(name).and_then(|bytes| postcard::from_bytes(&bytes).ok()).unwrap_or_else(|| {
            let value = work_out();
            postcard::to_allocvec(&value).into_iter().for_each(|bytes| store.keep(name, bytes));
            value
        })
    }
}
