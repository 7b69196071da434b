//! This module defines the five colours and the frames that they lead to.

use serde::{Deserialize, Serialize};

#[derive(
    Clone,
    Copy,
    Debug,
    Default,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    Hash,
    Serialize,
    Deserialize,
    strum::IntoStaticStr,
)]
pub enum Color {
    #[default]
    White,
    Blue,
    Black,
    Red,
    Green,
}

impl Color {
    pub const ALL: [Self; 5] = [Self::White, Self::Blue, Self::Black, Self::Red, Self::Green];

    pub fn letter(self) -> char {
        match self {
            Self::White => 'W',
            Self::Blue => 'U',
            Self::Black => 'B',
            Self::Red => 'R',
            Self::Green => 'G',
        }
    }

    pub fn word(self) -> &'static str {
        self.into()
    }

    pub fn basic_land(self) -> &'static str {
        match self {
            Self::White => "Plains",
            Self::Blue => "Island",
            Self::Black => "Swamp",
            Self::Red => "Mountain",
            Self::Green => "Forest",
        }
    }

    pub fn from_letter(letter: char) -> Option<Self> {
        Self::ALL.into_iter().find(|color| color.letter() == letter.to_ascii_uppercase())
    }

    pub fn from_word(word: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|color| color.word().eq_ignore_ascii_case(word))
    }
}

/// This holds each colour at most once, in the order in which they were named. A blend runs in that order.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Colors {
    list: [Color; 5],
    length: u8,
}

impl Colors {
    pub fn as_slice(&self) -> &[Color] {
        &self.list[..self.len()]
    }

    pub fn iter(&self) -> impl Iterator<Item = Color> + use<> {
        self.list.into_iter().take(self.len())
    }

    pub fn len(&self) -> usize {
        usize::from(self.length)
    }

    pub fn is_empty(&self) -> bool {
        self.length == 0
    }

    pub fn letters(&self) -> String {
        self.iter().map(Color::letter).collect()
    }

    /// Puts two colours in the order of a printed cost, which is the shorter way round the circle of five.
    pub fn in_usual_order(self) -> Self {
        match *self.as_slice() {
            [first, second] if (second as usize + 5 - first as usize) % 5 > 2 => {
                [second, first].into_iter().collect()
            }
            _ => self,
        }
    }

    pub fn from_letters(letters: &str) -> Self {
        letters.chars().filter_map(Color::from_letter).collect()
    }
}

impl FromIterator<Color> for Colors {
    fn from_iter<I: IntoIterator<Item = Color>>(colors: I) -> Self {
        let mut set = Self::default();
        for color in colors {
            if !set.as_slice().contains(&color) {
                set.list[set.len()] = color;
                set.length += 1;
            }
        }
        set
    }
}

/// A frame is the background that a face is drawn on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, serde::Serialize, serde::Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Frame {
    /// This frame has the face's one colour, or a blend of its two.
    Colored,
    Gold,
    Artifact,
    Colorless,
    Land,
}

/// A colour group says where a card is filed when cards are counted or sorted by colour.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum ColorGroup {
    Mono(Color),
    Gold,
    /// This group holds the colourless cards other than lands, whether or not they are artifacts.
    Artifact,
    Land,
}

impl ColorGroup {
    pub const ALL: [Self; 8] = [
        Self::Mono(Color::White),
        Self::Mono(Color::Blue),
        Self::Mono(Color::Black),
        Self::Mono(Color::Red),
        Self::Mono(Color::Green),
        Self::Gold,
        Self::Artifact,
        Self::Land,
    ];

    pub fn of(card: &super::Card) -> Self {
        match card.colors().as_slice() {
            _ if card.front().is_land() => Self::Land,
            _ if card.front().stated_frame == Some(Frame::Gold) => Self::Gold,
            [] => Self::Artifact,
            [color] => Self::Mono(*color),
            _ => Self::Gold,
        }
    }

    pub fn word(self) -> &'static str {
        match self {
            Self::Mono(color) => color.word(),
            Self::Gold => "Gold",
            Self::Artifact => "Artifact",
            Self::Land => "Land",
        }
    }
}
