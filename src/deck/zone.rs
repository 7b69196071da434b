//! The parts of a deck.

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Zone {
    Commander,
    Companion,
    #[default]
    Main,
    Side,
    Maybe,
    Section(Section),
}

/// A Manalink sideboard: the cards to add against one kind of opponent.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Section(u8);

const SECTIONS: [&str; 10] = [
    "vNone",
    "vBlack",
    "vBlue",
    "vGreen",
    "vRed",
    "vWhite",
    "vFast",
    "vLarge",
    "vDirect",
    "vArtifact",
];

impl Zone {
    /// The Manalink section that is played when no other applies, and always by a human player.
    pub const DEFAULT_SECTION: Self = Self::Section(Section(0));

    pub fn section(name: &str) -> Option<Self> {
        (0..)
            .zip(SECTIONS)
            .find(|(_, have)| have.eq_ignore_ascii_case(name))
            .map(|(at, _)| Self::Section(Section(at)))
    }

    /// The zone that a heading or a cell names.
    pub fn named(word: &str) -> Option<Self> {
        match crate::text::fold(word).as_str() {
            "main" | "deck" | "maindeck" | "mainboard" | "decklist" => Some(Self::Main),
            "side" | "sideboard" | "sb" => Some(Self::Side),
            "commander" | "commanders" => Some(Self::Commander),
            "companion" => Some(Self::Companion),
            "maybe" | "maybeboard" | "considering" | "scratchpad" => Some(Self::Maybe),
            _ => None,
        }
    }

    /// Its name in JSON.
    pub fn key(self) -> &'static str {
        match self {
            Self::Main => "main",
            Self::Side => "side",
            Self::Commander => "commander",
            Self::Companion => "companion",
            Self::Maybe => "maybe",
            Self::Section(Section(at)) => SECTIONS[usize::from(at)],
        }
    }

    pub fn title(self) -> &'static str {
        match self {
            Self::Main => "Deck",
            Self::Side => "Sideboard",
            Self::Commander => "Commander",
            Self::Companion => "Companion",
            Self::Maybe => "Maybeboard",
            Self::Section(_) => self.key(),
        }
    }

    /// Whether its cards count toward the deck's size. An enemy deck of 57 cards has its last three in `.vNone`.
    pub fn is_played(self) -> bool {
        matches!(self, Self::Main | Self::Commander | Self::DEFAULT_SECTION)
    }
}
