//! This module checks that a deck keeps to the colours that its commanders allow.

use super::Construction;
use crate::card::identity::ColorSet;
use crate::card::{Card, Color};
use crate::deck::Entry;
use crate::review::deck::{Violation, ViolationKind};

/// Returns the colour, outside those allowed, that the most copies of these cards need.
fn most_needed(cards: &[(&Entry, &Card)], allowed: ColorSet) -> ColorSet {
    let copies = |color: &Color| {
        let needing = cards.iter().filter(|(_, card)| card.color_identity().has(*color));
        needing.map(|(entry, _)| entry.count).fold(0, u32::saturating_add)
    };
    let others = Color::ALL.into_iter().filter(|&color| !allowed.has(color));
    others.max_by_key(copies).into_iter().collect()
}

impl Construction {
    /// Returns a violation for each of a deck's cards that is outside its commanders' colours.
    pub fn foreign_cards(&self, zone: &[&Card], cards: &[(&Entry, &Card)]) -> Vec<Violation> {
        // A signature spell adds no colours to its commander's.
        let leaders = || zone.iter().filter(|card| !self.is_signature(card));
        let Some(mut allowed) = leaders().map(|card| card.color_identity()).reduce(ColorSet::with)
        else {
            return Vec::new();
        };
        // Where the player chooses a colour, it is taken to be the one that serves the deck best.
        for _ in leaders().filter(|card| {
            card.front().rules.as_str().contains("choose a color before the game begins")
        }) {
            allowed = allowed.with(most_needed(cards, allowed));
        }
        let is_basic = |card: &Card| card.front().has_type("basic");
        let basics: Vec<_> = cards.iter().copied().filter(|(_, card)| is_basic(card)).collect();
        let for_basics = match allowed.len() {
            0 if self.one_basic_type => most_needed(&basics, allowed),
            _ => allowed,
        };
        let fault = |&(entry, card): &(&Entry, &Card)| {
            let allowed = if is_basic(card) { for_basics } else { allowed };
            let foreign = card.color_identity().iter().filter(|&color| !allowed.has(color));
            let foreign: Vec<String> = foreign.map(|color| color.word().to_lowercase()).collect();
            (!foreign.is_empty()).then(|| {
                let message = format!(
                    "{} has {} in its colour identity, and the commander has not.",
                    card.name,
                    foreign.join(" and ")
                );
                Violation::new(ViolationKind::ColorIdentity, message)
                    .of(entry)
                    .counting(entry.count as usize, 0)
            })
        };
        cards.iter().filter_map(fault).collect()
    }
}
