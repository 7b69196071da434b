//! This module holds a deck's cards in the form that its figures are worked out from.

use std::borrow::Cow;

use itertools::Itertools;

use crate::card::identity::ColorSet;
use crate::card::production::ManaKinds;
use crate::card::query::Vocabulary;
use crate::card::{BasicLands, Card};
use crate::deck::Zone;
use crate::likeness::jobs::Jobs;

/// A card is listed under the first of these types that it has.
pub const TYPES: [(&str, &str); 8] = [
    ("creature", "Creatures"),
    ("planeswalker", "Planeswalkers"),
    ("instant", "Instants"),
    ("sorcery", "Sorceries"),
    ("land", "Lands"),
    ("artifact", "Artifacts"),
    ("enchantment", "Enchantments"),
    ("", "Other cards"),
];

/// Returns the place of a card's type among [`TYPES`].
pub fn type_of(card: &Card) -> usize {
    let face = card.front();
    let is_it = |word: &str| face.has_type(word) || (word == "creature" && face.is_creature());
    TYPES.iter().position(|(word, _)| is_it(word)).unwrap_or(TYPES.len() - 1)
}

#[derive(Clone)]
pub struct CountedLine<'a> {
    pub card: Cow<'a, Card>,
    pub copies: usize,
    pub zone: Zone,
    /// If no catalog knows the card, only its name is true. It still takes a place in the library.
    pub is_known: bool,
    pub jobs: Jobs,
    /// This is all the mana that the card makes, if its source says so.
    pub stated_mana: Option<ManaKinds>,
    /// This is the price of the printing that the list names, or else the lowest price.
    pub usd: Option<f32>,
    pub lowest_usd: Option<f32>,
    pub is_game_changer: bool,
}

#[derive(Clone)]
pub struct Contents<'a> {
    /// These are the lines of all zones.
    pub lines: Vec<CountedLine<'a>>,
    pub basic_lands: BasicLands,
    /// The deck's format needs at least this many cards, including the commanders.
    pub least: usize,
    pub is_commander: bool,
    /// This is true if it is judged by the format `none`.
    pub has_no_rules: bool,
    /// The vocabulary says what the catalog has data for.
    pub vocabulary: &'a Vocabulary,
}

pub fn copies<'a>(lines: impl Iterator<Item = &'a CountedLine<'a>>) -> usize {
    lines.map(|line| line.copies).sum()
}

impl CountedLine<'_> {
    /// Says whether the card is shuffled into the library.
    pub fn is_main(&self) -> bool {
        self.zone.is_played() && !self.leads()
    }

    pub fn leads(&self) -> bool {
        self.zone == Zone::Commander
    }

    /// Says whether the card's mana value is known and counts toward the curve.
    pub fn is_a_spell(&self) -> bool {
        self.is_known && !self.is_land()
    }

    pub fn is_land(&self) -> bool {
        self.card.front().is_land()
    }
}

impl<'a> Contents<'a> {
    pub fn main(&self) -> impl Iterator<Item = &CountedLine<'a>> + Clone {
        self.lines.iter().filter(|line| line.is_main())
    }

    pub fn played(&self) -> impl Iterator<Item = &CountedLine<'a>> + Clone {
        self.lines.iter().filter(|line| line.is_main() || line.leads())
    }

    pub fn lands(&self) -> impl Iterator<Item = &CountedLine<'a>> + Clone {
        self.main().filter(|line| line.is_land())
    }

    /// A cube is a large list without a commander. Nobody shuffles it up, so it needs no advice on lands.
    pub fn is_a_cube(&self) -> bool {
        const SMALLEST_CUBE: usize = 150;
        self.has_no_rules
            || (self.least == 0
                && !self.has_leaders()
                && copies(self.main()) >= SMALLEST_CUBE
                && 4 * copies(self.lands()) < copies(self.main()))
    }

    pub fn castable_colors(&self) -> ColorSet {
        castable_colors(&Vec::from_iter(self.played().map(|line| &*line.card)))
    }

    pub fn has_leaders(&self) -> bool {
        self.lines.iter().any(|line| line.leads())
    }

    /// Returns how many cards the deck is short of its format's size.
    pub fn room(&self) -> usize {
        self.least.saturating_sub(copies(self.played()))
    }

    /// Returns the copies of each of the deck's own basic lands.
    pub fn basics(&self) -> [usize; 5] {
        self.basic_lands.0.map(|land| copies(self.main().filter(|line| line.card.name == land)))
    }

    /// Returns the colours that the deck may hold: its commanders', or else its own once it has enough cards to tell.
    pub fn colors(&self) -> Option<ColorSet> {
        const ENOUGH_TO_TELL: usize = 8;
        let has_leaders = self.has_leaders();
        if self.lines.iter().any(|line| line.leads() && !line.is_known) {
            return None;
        }
        let deciding = self.played().filter(|line| line.leads() || !has_leaders);
        let colors = deciding.map(|line| line.card.color_identity()).reduce(ColorSet::with)?;
        (self.has_leaders() || self.main().count() >= ENOUGH_TO_TELL).then_some(colors)
    }
}

/// Returns the cards' names in order, each once.
pub fn names<'a>(lines: impl Iterator<Item = &'a CountedLine<'a>>) -> Vec<String> {
    lines.map(|line| line.card.name.clone()).sorted_unstable().dedup().collect()
}

/// Returns the colours that the spells and lands share, or else those of the spells, or else those of the lands. A
/// hybrid cost or an ability may name a colour that the lands cannot make.
pub fn castable_colors(cards: &[&Card]) -> ColorSet {
    let [lands, spells] = [true, false].map(|is_land| {
        let of_the_kind = cards.iter().filter(|card| card.front().is_land() == is_land);
        of_the_kind.fold(ColorSet::default(), |colors, card| colors.with(card.color_identity()))
    });
    [spells.shared_with(lands), spells].into_iter().find(|colors| colors.len() > 0).unwrap_or(lands)
}
