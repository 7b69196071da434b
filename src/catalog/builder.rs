//! Joins the cards of several sources into one catalog.

use rustc_hash::FxHashSet;

use super::{CardKey, Catalog, Detail, Known, Legality};
use crate::card::{Layout, Numbering};
use crate::text::{Diagnostic, Outcome, fold};

/// Ten times every card ever printed. It bounds the memory that a hostile file can take.
const MOST_CARDS: usize = 400_000;
const MOST_IDS: usize = 2_000_000;
const MOST_FORMATS: usize = 64;

#[derive(Default)]
pub struct Builder {
    catalog: Catalog,
    /// Cards that the current source has named. Two of its names that fold alike are two cards.
    seen: FxHashSet<CardKey>,
    /// Two versions of Manalink give one id to different cards, so only the first source's ids count.
    manalink_closed: bool,
    ignored_manalink_ids: bool,
}

impl Builder {
    /// Ends a source. Returns how many cards it named, and whether its Manalink ids were passed over.
    pub fn end_source(&mut self) -> (usize, bool) {
        self.manalink_closed = self.catalog.has_ids(Numbering::Manalink);
        (
            std::mem::take(&mut self.seen).len(),
            std::mem::take(&mut self.ignored_manalink_ids),
        )
    }

    pub fn add(&mut self, mut known: Known) -> Outcome<CardKey> {
        if self.catalog.cards.len() >= MOST_CARDS || self.catalog.by_id.len() >= MOST_IDS {
            return Err(Diagnostic::error(
                "it holds more than 400,000 cards or 2,000,000 ids, the limits",
            ));
        }
        let aliases = name_by_front(&mut known);
        let (catalog, name) = (&mut self.catalog, known.card.name.clone());
        let key = match catalog.by_name.get(&name) {
            Some(&key) => key,
            None => {
                let next = CardKey(catalog.cards.len() as u32);
                let key = Some(*catalog.by_fold.entry(fold(&name)).or_insert(next))
                    .filter(|key| !self.seen.contains(key))
                    .unwrap_or(next);
                catalog.by_name.insert(name, key);
                key
            }
        };
        self.seen.insert(key);
        aliases
            .into_iter()
            .for_each(|alias| _ = catalog.by_alias.entry(fold(&alias)).or_insert(key));
        let ids = std::mem::take(&mut known.ids);
        match catalog.cards.get_mut(key.0 as usize) {
            Some(have) => merge(have, known),
            None => catalog.cards.push(known),
        }
        let have = &mut catalog.cards[key.0 as usize].ids;
        for identity in ids {
            if identity.numbering == Numbering::Manalink && self.manalink_closed {
                self.ignored_manalink_ids = true;
            } else if let std::collections::hash_map::Entry::Vacant(free) =
                catalog.by_id.entry((identity.numbering, identity.id))
            {
                free.insert((key, have.len()));
                if !catalog.numberings.contains(&identity.numbering) {
                    catalog.numberings.push(identity.numbering);
                }
                if identity.numbering == Numbering::Manalink {
                    catalog.highest_manalink_id =
                        catalog.highest_manalink_id.max(Some(identity.id));
                }
                have.push(identity);
            }
        }
        Ok(key)
    }

    /// Notes where a card may be played, unless an earlier source or printing has.
    pub fn set_legalities<'a>(
        &mut self,
        key: CardKey,
        statuses: impl Iterator<Item = (&'a str, Legality)>,
    ) {
        let Catalog { cards, formats, .. } = &mut self.catalog;
        let legalities = &mut cards[key.0 as usize].legalities;
        if legalities
            .iter()
            .any(|&legality| legality != Legality::NotLegal)
        {
            return;
        }
        for (format, legality) in statuses {
            let at = formats
                .iter()
                .position(|have| have == format)
                .unwrap_or(formats.len());
            if at < MOST_FORMATS {
                formats.extend((at == formats.len()).then(|| format.to_owned()));
                legalities.resize(legalities.len().max(at + 1), Legality::NotLegal);
                legalities[at] = legality;
            }
        }
    }

    pub fn add_set_code(&mut self, old: &str, current: &str) {
        self.catalog
            .set_codes
            .entry(old.to_uppercase())
            .or_insert_with(|| current.to_uppercase());
    }

    pub fn has_set_codes(&self) -> bool {
        !self.catalog.set_codes.is_empty()
    }

    pub fn finish(self) -> Catalog {
        self.catalog
    }
}

/// Names every card but a split card by its front, and returns its other names.
fn name_by_front(known: &mut Known) -> Vec<String> {
    let card = &mut known.card;
    if card.faces.len() < 2 {
        return Vec::new();
    }
    let mut names: Vec<String> = card.faces.iter().map(|face| face.name.clone()).collect();
    let whole = names.join(" // ");
    card.name = if card.layout == Layout::Split {
        whole.clone()
    } else {
        names[0].clone()
    };
    names.push(whole);
    names
}

fn merge(have: &mut Known, new: Known) {
    let worth = |known: &Known| {
        let texts = known
            .card
            .faces
            .iter()
            .filter(|face| !face.rules.is_empty() || face.size.is_some())
            .count();
        (
            known.detail,
            texts,
            known.card.faces.len(),
            !known.card.front().type_line.is_empty(),
        )
    };
    let spelling = have.card.name.clone();
    if worth(&new) > worth(have) {
        let old = std::mem::replace(&mut have.card, new.card);
        // A source without flavour text takes none away.
        if have.detail == Detail::GameTable && have.card.front().flavor.is_empty() {
            have.card.faces[0].flavor = old.front().flavor.clone();
        }
        have.detail = new.detail;
        have.ids
            .iter_mut()
            .filter(|identity| identity.numbering == Numbering::Manalink)
            .for_each(|identity| _ = identity.spelling.get_or_insert_with(|| spelling.clone()));
    }
    have.printing = have.printing.take().or(new.printing);
}
