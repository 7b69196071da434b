//! This module proposes a deck's lands: how many, which of them are not basic, and the split of the basic ones.

use super::offer::{Counts, Offer};
use super::{Rated, Tuner};
use crate::analysis::contents::{CountedLine, copies};
use crate::analysis::mana_base;
use crate::card::Color;
use crate::card::is_basic_land;
use crate::card::production::{Fetch, ManaTerms};
use crate::review::deck::basics;
use crate::text::wording::counted;

/// Players have so many lands that are not basic in 100 cards, in decks of no to five colours.
const NOT_BASIC: [usize; 6] = [24, 8, 16, 23, 27, 28];
/// Of those, so many may be lands that fix no colours.
const UTILITY: [usize; 6] = [24, 8, 3, 2, 1, 1];
/// A whole deck gives up spells for lands only if it is more than this many short.
const TOLERATED_SHORTAGE: usize = 3;
/// While a deck has few spells, they say nothing about its curve, and it gets this share of lands.
const USUAL_SHARE: f32 = 0.37;

impl<'a> Tuner<'a> {
    /// Commander players have about four lands fewer than Karsten's formula says, so they get the lower end of its range.
    pub(super) fn lands_wanted(&self) -> usize {
        let deck = &self.original;
        let has_a_curve = 3 * copies(deck.main().filter(|line| line.is_a_spell())) > deck.least;
        match mana_base::suitable_lands(deck).filter(|_| has_a_curve) {
            Some([least, _]) if deck.has_leaders() => least,
            Some([least, most]) => least.midpoint(most),
            None => (deck.least as f32
                * (USUAL_SHARE + if deck.has_leaders() { 0.0 } else { 0.04 }))
            .round() as usize,
        }
    }

    fn per_hundred(&self, table: [usize; 6]) -> usize {
        table[self.colors.len() as usize] * self.original.least / 100
    }

    /// Says whether a land gives two of the deck's colours, on no hard terms.
    fn fixes_colors(&self, card: &Rated<'_>) -> bool {
        let abilities = self.rules.catalog[card.key].card.front().mana_abilities();
        let is_free = abilities.iter().all(|ability| ability.kinds.colors.len() == 0)
            || abilities
                .iter()
                .any(|ability| ability.kinds.colors.len() > 0 && ability.terms == ManaTerms::Free);
        card.traits.mana().shared_with(self.colors).len() > 1 && is_free
    }

    /// Returns the best land that is not basic, with the copies that the deck may take.
    fn next_land(&self) -> Option<(Rated<'a>, u32)> {
        let is_utility = |line: &&CountedLine<'_>| {
            !is_basic_land(&line.card.name)
                && Fetch::of(line.card.front()).is_none()
                && line.card.front().colors_for_any_spell().shared_with(self.colors).len() < 2
        };
        let room_for_utility =
            self.per_hundred(UTILITY)
                .saturating_sub(copies(self.planned.lands().filter(is_utility))) as u32;
        let allowed = |card: &Rated<'a>| {
            // A land of many colours is of no use to a deck of one.
            let is_wasted = self.colors.len() < 2 && card.traits.mana().len() > 1;
            let copies = if is_wasted { 0 } else { self.limits.copies_of(card, &self.planned) };
            let copies = if copies == 0 || self.fixes_colors(card) {
                copies
            } else {
                copies.min(room_for_utility)
            };
            (copies > 0).then_some((*card, copies))
        };
        self.candidates.iter().filter(|card| card.traits.is_land()).find_map(allowed)
    }

    fn land_offer(&self, card: &Rated<'_>, count: u32, cut: Counts) -> Offer {
        let name = self.name_of(card);
        let mut colors: Vec<String> = card
            .traits
            .mana()
            .shared_with(self.colors)
            .iter()
            .map(|color| color.word().to_lowercase())
            .collect();
        let reason = match colors.pop().filter(|_| self.fixes_colors(card)) {
            Some(last) => {
                format!("{name} gives {} or {last}. It {}.", colors.join(", "), self.standing(card))
            }
            None => format!("{name} {}.", self.standing(card)),
        };
        Offer { cut, add: vec![(name.to_owned(), count)], reason, is_of_lands: true }
    }

    /// Returns the next best land in place of one that was turned down, or else a basic land.
    pub(super) fn other_land(&self, declined: &str, count: u32, cut: &Counts) -> Option<Offer> {
        match self.next_land().filter(|(_, allowed)| *allowed >= count && !is_basic_land(declined))
        {
            Some((card, _)) => Some(self.land_offer(&card, count, cut.clone())),
            None if cut.is_empty() && !is_basic_land(declined) => {
                let basic = self.commonest_basic()?;
                Some(Offer {
                    add: vec![(basic.to_owned(), count)],
                    reason: "No other land suits the deck.".to_owned(),
                    is_of_lands: true,
                    cut: Vec::new(),
                })
            }
            None => None,
        }
    }

    fn commonest_basic(&self) -> Option<&'static str> {
        let basics = self.planned.basics();
        let commonest = self.colors.iter().max_by_key(|&color| basics[color as usize]);
        Some(commonest.map_or("Wastes", |color| self.original.basic_lands.of(color)))
            .filter(|name| self.rules.catalog.find(name).is_some())
    }

    /// Gives up the weakest spells, where a whole deck has far too few lands.
    fn make_room(&mut self) -> Option<Offer> {
        let lands = copies(self.planned.lands());
        let short =
            self.lands_wanted().saturating_sub(lands + self.planned.room() + TOLERATED_SHORTAGE)
                as u32;
        let old = self.cuttable.first().filter(|_| short > 0 && self.limits.wishes.swaps > 0)?;
        let count = short.min(self.copies_planned(self.name_of(old)));
        let reason = format!(
            "The deck has {lands} lands, and {} would suit its curve. {}",
            self.lands_wanted(),
            self.reason_to_cut(old)
        );
        let offer = Offer {
            cut: vec![(self.name_of(old).to_owned(), count)],
            add: vec![(self.commonest_basic()?.to_owned(), count)],
            reason,
            is_of_lands: true,
        };
        self.take(&offer);
        Some(offer)
    }

    pub(super) fn mana_base(&mut self) -> Vec<Offer> {
        /// A deck keeps this many basic lands, for the cards that fetch them.
        const FEWEST_BASICS: usize = 6;
        let mut offers = Vec::from_iter(std::iter::from_fn(|| self.make_room()));
        let mut spare = self.original.basics();
        loop {
            let basics = copies(self.planned.lands().filter(|line| is_basic_land(&line.card.name)));
            let wanted =
                self.per_hundred(NOT_BASIC).saturating_sub(copies(self.planned.lands()) - basics);
            let wanted = wanted.min((basics + self.planned.room()).saturating_sub(FEWEST_BASICS));
            let Some((card, allowed)) = self.next_land().filter(|_| wanted > 0) else { break };
            let commonest = Color::ALL
                .into_iter()
                .max_by_key(|&color| spare[color as usize])
                .filter(|_| self.planned.room() == 0);
            let count = wanted
                .min(allowed as usize)
                .min(commonest.map_or(self.planned.room(), |color| spare[color as usize]));
            if count == 0 {
                break;
            }
            let cut = commonest
                .inspect(|&color| spare[color as usize] -= count)
                .map(|color| (self.original.basic_lands.of(color).to_owned(), count as u32));
            let offer = self.land_offer(&card, count as u32, Vec::from_iter(cut));
            self.take(&offer);
            offers.push(offer);
        }
        offers.extend(self.basics());
        offers
    }

    /// Fills what room is left with basic lands, and splits all of them anew if that helps the deck's spells.
    fn basics(&mut self) -> Option<Offer> {
        let before = self.planned.basics();
        let most =
            (self.lands_wanted() + TOLERATED_SHORTAGE).saturating_sub(copies(self.planned.lands()));
        let short = self.planned.room().saturating_sub(most);
        let room = (self.planned.room() - short) as u32;
        let filler = self.commonest_basic()?;
        let reason = basics::REASON;
        let reason = match short {
            0 => reason.to_owned(),
            _ => format!(
                "{reason} No more spells are within your limits, so the deck stays {} short.",
                counted(short, "card")
            ),
        };
        let mut offer = Offer {
            add: vec![(filler.to_owned(), room)],
            reason,
            is_of_lands: true,
            cut: Vec::new(),
        };
        self.take(&offer);
        self.planned.least -= short;
        let split = mana_base::best_basics(&self.planned);
        let is_usable = |split: &[usize; 5]| {
            Color::ALL.into_iter().all(|color| self.colors.has(color) || split[color as usize] == 0)
        };
        if let Some(after) = split.filter(is_usable) {
            let more = |from: [usize; 5], to: [usize; 5]| -> Counts {
                Color::ALL
                    .into_iter()
                    .map(|color| {
                        (
                            self.original.basic_lands.of(color).to_owned(),
                            to[color as usize].saturating_sub(from[color as usize]) as u32,
                        )
                    })
                    .collect()
            };
            offer.add = more(before, after);
            offer.cut = more(after, before);
        }
        offer.add.retain(|(_, count)| *count > 0);
        offer.cut.retain(|(_, count)| *count > 0);
        // To move a single land is not worth a question.
        Some(offer)
            .filter(|offer| room > 0 || offer.cut.iter().map(|(_, count)| count).sum::<u32>() > 1)
    }
}
