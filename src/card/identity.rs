//! This module works out a card's colours as the game's rules see them.

use super::{Card, Color, Face, ManaSymbol};

#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, Hash, serde::Serialize, serde::Deserialize,
)]
pub struct ColorSet(u8);

impl ColorSet {
    pub fn from_letters(letters: &str) -> Self {
        super::Colors::from_letters(letters).iter().collect()
    }

    pub fn without(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }

    pub fn shared_with(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }

    pub fn has(self, color: Color) -> bool {
        Self::from_iter([color]).is_within(self)
    }

    pub fn len(self) -> u32 {
        self.0.count_ones()
    }

    pub fn is_within(self, other: Self) -> bool {
        self.0 & !other.0 == 0
    }

    pub fn iter(self) -> impl Iterator<Item = Color> {
        Color::ALL.into_iter().filter(move |&color| self.has(color))
    }

    pub fn letters(self) -> String {
        self.iter().map(Color::letter).collect()
    }

    pub fn with(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl FromIterator<Color> for ColorSet {
    fn from_iter<I: IntoIterator<Item = Color>>(colors: I) -> Self {
        Self(colors.into_iter().fold(0, |bits, color| bits | 1 << color as u8))
    }
}

impl Face {
    /// Returns its colours under the rules. A land or a devoid card has none, although its `colors` tint the land's
    /// text box and the devoid card's frame.
    pub fn own_colors(&self) -> ColorSet {
        let says_so = |line: &str| {
            line.strip_suffix(" is colorless.")
                .is_some_and(|who| who == self.name || who == "This spell")
        };
        if (self.is_land() && !self.has_type("creature"))
            || self.is_a("devoid")
            || self.rules.as_str().lines().any(says_so)
        {
            ColorSet::default()
        } else {
            self.colors.iter().collect()
        }
    }

    fn identity(&self) -> ColorSet {
        let mut colors = self.own_colors().with(self.cost.colors().iter().collect());
        if self.is_land() {
            colors = colors.with(
                Color::ALL.into_iter().filter(|color| self.has_land_type_of(*color)).collect(),
            );
        }
        let text = self.rules.as_str();
        let mut in_reminder = false;
        for (at, byte) in text.bytes().enumerate() {
            match byte {
                b'(' | b')' => in_reminder = byte == b'(',
                b'{' if !in_reminder
                    && let Some(symbol) =
                        text[at + 1..].split('}').next().and_then(ManaSymbol::parse) =>
                {
                    colors = colors.with(symbol.colors().collect())
                }
                _ => {}
            }
        }
        colors
    }
}

impl Card {
    pub fn true_colors(&self) -> ColorSet {
        self.counted_faces()
            .fold(ColorSet::default(), |colors, face| colors.with(face.own_colors()))
    }

    /// Returns the colours of all its faces, of the mana symbols in their rules, and of their basic land types.
    pub fn color_identity(&self) -> ColorSet {
        self.faces.iter().fold(self.unseen_colors, |colors, face| colors.with(face.identity()))
    }
}
