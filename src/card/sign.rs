//! Signs are symbols that few real cards have. They are read only between braces, since most are plain letters.

#[derive(serde::Serialize, serde::Deserialize, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Sign {
    Half,
    Infinity,
    ColorlessPhyrexian,
    AnyPhyrexian,
    Legendary,
    LandDrop,
    Pawprint,
    Planeswalker,
    Chaos,
    Acorn,
    Ticket,
    /// This stands for a catalog's cost that could not be read.
    Unknown,
}

impl Sign {
    pub const ALL: [Self; 12] = [
        Self::Half,
        Self::Infinity,
        Self::ColorlessPhyrexian,
        Self::AnyPhyrexian,
        Self::Legendary,
        Self::LandDrop,
        Self::Pawprint,
        Self::Planeswalker,
        Self::Chaos,
        Self::Acorn,
        Self::Ticket,
        Self::Unknown,
    ];

    /// Returns the text between its braces, and the name of its drawing in a theme.
    fn names(self) -> (&'static str, &'static str) {
        match self {
            Self::Half => ("½", "half"),
            Self::Infinity => ("∞", "infinity"),
            Self::ColorlessPhyrexian => ("C/P", "phyrexian"),
            Self::AnyPhyrexian => ("H", "phyrexian"),
            Self::Legendary => ("L", "legendary"),
            Self::LandDrop => ("D", "land_drop"),
            Self::Pawprint => ("P", "pawprint"),
            Self::Planeswalker => ("PW", "planeswalker"),
            Self::Chaos => ("CHAOS", "chaos"),
            Self::Acorn => ("A", "acorn"),
            Self::Ticket => ("TK", "ticket"),
            Self::Unknown => ("?", "unknown"),
        }
    }

    pub fn code(self) -> &'static str {
        self.names().0
    }

    pub fn drawing(self) -> &'static str {
        self.names().1
    }

    pub fn parse(code: &str) -> Option<Self> {
        let code = if code == "1/2" { Self::Half.code() } else { code };
        Self::ALL.into_iter().find(|sign| sign.code() == code)
    }

    /// Says whether it adds one to the mana value of a cost.
    pub fn is_one_mana(self) -> bool {
        matches!(self, Self::ColorlessPhyrexian | Self::AnyPhyrexian | Self::Legendary)
    }
}
