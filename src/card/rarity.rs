//! This module reads a rarity from a letter, a word or a list of printings.

#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, strum::IntoStaticStr,
)]
#[strum(serialize_all = "kebab-case")]
pub enum Rarity {
    #[default]
    Common,
    Uncommon,
    /// Special sorts below rare, so that a rare with a promotional printing stays a rare.
    Special,
    Rare,
    Mythic,
}

impl Rarity {
    pub const ALL: [Self; 5] =
        [Self::Common, Self::Uncommon, Self::Rare, Self::Mythic, Self::Special];

    /// Returns its place in Scryfall's order, where a special printing lies between rare and mythic.
    pub fn scryfall_rank(self) -> u8 {
        match self {
            Self::Common => 0,
            Self::Uncommon => 1,
            Self::Rare => 2,
            Self::Special => 3,
            Self::Mythic => 4,
        }
    }

    /// Returns the rarest rarity in `text`. A land is common, and `Rare 6`, printed six times a sheet, is uncommon.
    pub fn parse(text: &str) -> Option<Self> {
        let lower = text.to_lowercase();
        let words: Vec<&str> =
            lower.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()).collect();
        let named = words.iter().enumerate().filter_map(|(at, word)| {
            // `U2` is a rarity, but `M10` is a set.
            let letter_and_sheet = word.len() == 2 && word.ends_with(|c: char| c.is_ascii_digit());
            match if letter_and_sheet { &word[..1] } else { *word } {
                "rare" if words.get(at + 1) == Some(&"6") => Some(Self::Uncommon),
                "c" | "common" | "l" | "land" | "basic" | "basicland" | "starter" | "token"
                | "fixed" => Some(Self::Common),
                "u" | "uncommon" => Some(Self::Uncommon),
                "r" | "rare" => Some(Self::Rare),
                "m" | "mythic" | "mythicrare" => Some(Self::Mythic),
                "s" | "special" | "timeshifted" | "bonus" if *word != "s" || words.len() == 1 => {
                    Some(Self::Special)
                }
                _ => None,
            }
        });
        // In a row of printings, such as `PROMO-S`, an S counts only where nothing else does.
        named.max().or(lower.trim_end().ends_with("-s").then_some(Self::Special))
    }

    pub fn letter(self) -> char {
        match self {
            Self::Common => 'C',
            Self::Uncommon => 'U',
            Self::Special => 'S',
            Self::Rare => 'R',
            Self::Mythic => 'M',
        }
    }

    pub fn word(self) -> &'static str {
        self.into()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_rarest_printing_counts() {
        assert_eq!(
            Rarity::parse("Urza's Saga Common, Tempest Rare, Magic 2010 Uncommon"),
            Some(Rarity::Rare)
        );
        assert_eq!(Rarity::parse("MythicRare"), Some(Rarity::Mythic));
        assert_eq!(Rarity::parse("PROMO-S"), Some(Rarity::Special));
    }

    #[test]
    fn land_is_common_and_rare_six_is_uncommon() {
        assert_eq!(Rarity::parse("Land"), Some(Rarity::Common));
        assert_eq!(Rarity::parse("Rare 6"), Some(Rarity::Uncommon));
        assert_eq!(Rarity::parse("Common 2/1"), Some(Rarity::Common));
    }
}
