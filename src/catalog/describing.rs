//! This module fills in a catalog's cards from the real cards. The catalog itself still decides which cards exist.

use super::merge::merge;
use super::{Catalog, Detail, Known, Legality};
use crate::text::fold;

/// Says whether the real card is meant. A designer's own card, with full text and no printing, only shares its name.
fn is_real(known: &Known) -> bool {
    known.detail != Detail::Token && (known.detail < Detail::Full || known.printing.is_some())
}

impl Catalog {
    /// Adds what `real` knows of this catalog's cards. A legality that this catalog already knows is kept.
    pub fn described_by(mut self, real: &Self) -> Self {
        let mut cards: Vec<Known> = self.iter().map(|(_, known)| known.clone()).collect();
        let mut places = Vec::new();
        for format in real.formats() {
            let formats = &mut self.vocabulary.formats;
            let at = formats.iter().position(|have| have == format).unwrap_or(formats.len());
            formats.extend((at == formats.len()).then(|| format.clone()));
            places.push(at);
        }
        for (key, known) in
            (0..).map(super::CardKey).zip(&mut cards).filter(|(_, known)| is_real(known))
        {
            // A half's name or a translation is not looked up, because it would lead to another card.
            let name = &known.card.name;
            let Some(&theirs) = real
                .by_name
                .get(name)
                .or_else(|| real.by_fold.get(&fold(name)))
                .filter(|&&theirs| real[theirs].detail == Detail::Full)
            else {
                continue;
            };
            merge(known, real[theirs].clone(), false);
            self.by_name.entry(known.card.name.clone()).or_insert(key);
            known.legalities.resize(self.vocabulary.formats.len(), Legality::Unknown);
            for (format, &at) in places.iter().enumerate() {
                if known.legalities[at] == Legality::Unknown {
                    known.legalities[at] = real.legality(theirs, format);
                }
            }
        }
        self.vocabulary.tags.extend(real.vocabulary.tags.clone());
        self.hold(cards);
        // What was worked out from the old cards does not hold for the new ones.
        self.store = None;
        self
    }
}
