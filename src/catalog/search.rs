//! Runs a query over a catalog.

use super::{CardKey, Catalog, Detail, Known, Legality};
use crate::card::Numbering;
use crate::card::query::{Query, Standing};

struct Listed<'a>(&'a Catalog, CardKey);

impl Standing for Listed<'_> {
    fn is_legal_in(&self, format: &str) -> bool {
        let at: Option<usize> = self.0.formats.iter().position(|have| have == format);
        at.is_some_and(|at| self.0.legality(self.1, at) >= Legality::Restricted)
    }

    fn is_coded(&self) -> bool {
        self.0[self.1].is_coded()
    }
}

impl Known {
    /// Whether Manalink can play it.
    pub fn is_coded(&self) -> bool {
        self.identity(Numbering::Manalink, None)
            .is_some_and(|identity| !identity.uncoded && !identity.token)
    }
}

impl Catalog {
    /// The cards that match, without tokens, in the order of their names.
    pub fn search(&self, query: &Query) -> impl Iterator<Item = CardKey> {
        let by_name: &[CardKey] = self.alphabet.get_or_init(|| {
            let mut keys: Vec<CardKey> = self
                .iter()
                .filter(|(_, known)| known.detail != Detail::Token)
                .map(|(key, _)| key)
                .collect();
            keys.sort_by_key(|&key| &self[key].card.name);
            keys
        });
        by_name
            .iter()
            .copied()
            .filter(move |&key| query.matches(&self[key].card, &Listed(self, key)))
    }
}
