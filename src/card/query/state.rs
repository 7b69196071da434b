//! This module tests the states that `is:` asks of a card, and compares one cost with another.

use std::cmp::Ordering;

use strum::VariantArray;

use super::Standing;
use crate::card::{Card, ManaCost, ManaSymbol, Size};
use crate::text::pattern;

#[derive(
    Clone, Copy, Debug, PartialEq, Eq, strum::EnumString, strum::VariantNames, VariantArray,
)]
#[strum(serialize_all = "lowercase")]
pub enum State {
    Coded,
    Commander,
    GameChanger,
    Illustrated,
    Permanent,
    Spell,
    Token,
    Vanilla,
}

/// This has a bit for each state that can be read from the card alone.
#[derive(serde::Serialize, serde::Deserialize, Clone, Copy, Debug)]
pub struct States(u16);

impl States {
    pub fn of(card: &Card) -> Self {
        let shown = State::VARIANTS.iter().filter(|state| state.shows_on(card));
        Self(shown.map(|&state| 1 << state as u16).sum())
    }

    fn contains(self, state: State) -> bool {
        self.0 & (1 << state as u16) != 0
    }
}

impl State {
    pub fn holds(self, card: &Card, standing: &dyn Standing) -> bool {
        match self {
            Self::Coded => standing.is_coded(),
            Self::Illustrated => standing.is_illustrated(card),
            Self::GameChanger => {
                standing.facts().is_some_and(|facts| facts.is_game_changer == Some(true))
            }
            _ => standing.states(card).contains(self),
        }
    }

    fn shows_on(self, card: &Card) -> bool {
        let front = card.front();
        match self {
            Self::Coded | Self::GameChanger | Self::Illustrated => false,
            Self::Commander => {
                let has_a_body =
                    front.is_creature() || matches!(front.size, Some(Size::Body { .. }));
                (front.has_type("legendary") && (has_a_body || front.has_subtype("background")))
                    || front.rules.as_str().contains("can be your commander")
                    || (front.has_type("legendary")
                        && pattern!(r"isn.t on the battlefield, it.s a .* creature")
                            .is_match(front.rules.as_str()))
            }

            Self::Permanent => card.faces.iter().any(|face| {
                face.is_creature()
                    || ["artifact", "enchantment", "enchant", "land", "planeswalker", "battle"]
                        .iter()
                        .any(|kind| face.has_type(kind))
            }),
            Self::Spell => {
                !card.is_token()
                    && card
                        .faces
                        .iter()
                        .any(|face| !face.is_land() && (face.is_spell() || !face.cost.is_empty()))
            }

            Self::Token => card.is_token(),
            Self::Vanilla => {
                card.faces.iter().all(|face| face.is_creature() && face.rules.is_empty())
            }
        }
    }
}

/// Returns Greater if `own` has all of `other` and more, and None if each has something that the other lacks.
pub fn compare_costs(own: &ManaCost, other: &ManaCost) -> Option<Ordering> {
    // Generic mana counts as so many of one symbol, and a hybrid is the same either way round.
    let amount = |cost: &ManaCost, of: ManaSymbol| -> u64 {
        let counted = |&symbol: &ManaSymbol| match (symbol, of) {
            (ManaSymbol::Generic(count), ManaSymbol::Generic(_)) => count.into(),
            (ManaSymbol::Hybrid(first, second), _) if of == ManaSymbol::Hybrid(second, first) => 1,
            _ => u64::from(symbol == of),
        };
        cost.0.iter().map(counted).sum()
    };
    let is_within = |some: &ManaCost, all: &ManaCost| {
        some.0.iter().all(|&symbol| amount(some, symbol) <= amount(all, symbol))
    };
    inclusion(is_within(own, other), is_within(other, own))
}

/// Orders one set against another, given whether it lies within the other and whether it holds the other.
pub fn inclusion(is_within: bool, holds: bool) -> Option<Ordering> {
    match (is_within, holds) {
        (true, true) => Some(Ordering::Equal),
        (true, false) => Some(Ordering::Less),
        (false, true) => Some(Ordering::Greater),
        (false, false) => None,
    }
}
