//! This module holds the cost and the numbers of a face as a search compares them.

use strum::{EnumCount, VariantArray};

use crate::card::{Card, Face, ManaCost, Size};

#[derive(Clone, Copy, Debug, EnumCount, VariantArray)]
pub enum Figure {
    ManaValue,
    Power,
    Toughness,
    Loyalty,
}

impl Figure {
    /// A star counts as nothing, so `1+*` is 1.
    pub fn of(self, card: &Card, face: &Face) -> Option<f32> {
        let written = match (self, &face.size) {
            (Self::ManaValue, _) => return Some(card.mana_value() as f32),
            (Self::Power, Some(Size::Body { power, .. })) => power,
            (Self::Toughness, Some(Size::Body { toughness, .. })) => toughness,
            (Self::Loyalty, Some(Size::Loyalty(loyalty) | Size::Defense(loyalty))) => loyalty,
            _ => return None,
        };
        Some(written.trim_matches(['*', '+']).parse().unwrap_or(0.0))
    }
}

#[derive(serde::Serialize, serde::Deserialize, Clone, Debug)]
pub struct Figures {
    pub cost: ManaCost,
    numbers: [Option<f32>; Figure::COUNT],
}

impl Figures {
    pub fn of_each_face(card: &Card) -> Vec<Self> {
        let of_face = |face: &Face| Self {
            cost: face.cost.clone(),
            numbers: std::array::from_fn(|at| Figure::VARIANTS[at].of(card, face)),
        };
        card.faces.iter().map(of_face).collect()
    }

    pub fn get(&self, figure: Figure) -> Option<f32> {
        self.numbers[figure as usize]
    }
}
