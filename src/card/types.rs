//! This module lists the game's types and subtypes, and is the only place that reads a type line.

use super::{Color, Face, Frame};

/// These words may stand before a type line's dash. The commonest come first.
pub const TYPES: [&str; 27] = [
    "Creature",
    "Instant",
    "Sorcery",
    "Enchantment",
    "Artifact",
    "Land",
    "Legendary",
    "Planeswalker",
    "Battle",
    "Token",
    "Emblem",
    "Basic",
    "Snow",
    "Kindred",
    "Plane",
    "Scheme",
    "Ongoing",
    "Phenomenon",
    "World",
    "Vanguard",
    "Conspiracy",
    "Dungeon",
    "Tribal",
    "Interrupt",
    "Summon",
    "Enchant",
    "Host",
];

/// Returns the game's subtypes, with the commonest first.
pub fn subtypes() -> impl Iterator<Item = &'static str> {
    include_str!("../../lists/words/subtypes.txt").lines().skip(1).flat_map(str::split_whitespace)
}

/// Says whether a word is a whole type or subtype, and not only a part of one.
pub fn is_known(word: &str) -> bool {
    TYPES.into_iter().chain(subtypes()).any(|known| known.eq_ignore_ascii_case(word))
}

const DASHES: [char; 3] = ['-', '–', '—'];

/// Splits a type line at its dash. The hyphen in `Summon Assembly-Worker` does not count as a dash.
pub fn split(line: &str) -> (&str, &str) {
    let is_the_dash = |&(at, dash): &(usize, &str)| {
        let word_before = line[..at].rsplit(' ').next().unwrap_or("");
        dash != "-"
            || word_before.is_empty()
            || line[at + 1..].starts_with([' ', '-'])
            || TYPES.iter().any(|known| known.eq_ignore_ascii_case(word_before))
    };
    match line.match_indices(DASHES).find(is_the_dash) {
        Some((at, _)) => (line[..at].trim(), line[at..].trim_start_matches(DASHES).trim()),
        None => (line, ""),
    }
}

impl Face {
    pub fn types_and_subtypes(&self) -> (&str, &str) {
        split(&self.type_line)
    }

    /// Says whether the type line has `word` before its dash.
    pub fn has_type(&self, word: &str) -> bool {
        // An `Enchant Land` is not a land, and a `Summon Artifact Eater` is not an artifact.
        let names_another = |have: &str| {
            have.eq_ignore_ascii_case("enchant") || have.eq_ignore_ascii_case("summon")
        };
        let mut words = self.types_and_subtypes().0.split_whitespace();
        words
            .find(|have| have.eq_ignore_ascii_case(word) || names_another(have))
            .is_some_and(|have| have.eq_ignore_ascii_case(word))
    }

    pub fn subtypes(&self) -> impl Iterator<Item = &str> {
        self.types_and_subtypes().1.split_whitespace()
    }

    pub fn has_subtype(&self, word: &str) -> bool {
        self.subtypes().any(|have| have.eq_ignore_ascii_case(word))
    }

    pub fn is_land(&self) -> bool {
        self.has_type("land") || self.stated_frame == Some(Frame::Land)
    }

    pub fn is_creature(&self) -> bool {
        self.has_type("creature") || self.has_type("summon")
    }

    pub fn is_spell(&self) -> bool {
        ["instant", "sorcery", "interrupt"].iter().any(|kind| self.has_type(kind))
    }

    /// Old cards say `Summon Legend` or `Creature — Legend`.
    pub fn is_legendary(&self) -> bool {
        self.has_type("legendary") || self.type_line.split_whitespace().any(|word| word == "Legend")
    }

    /// Says whether it has a colour's basic land type. Old lists show that by the name alone, or without a dash.
    pub fn has_land_type_of(&self, color: Color) -> bool {
        let land = color.basic_land();
        self.name == land || self.has_subtype(land) || self.has_type(land)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_type_line_splits_at_any_dash_and_at_no_hyphen_in_a_word() {
        for line in [
            "Creature — Elf",
            "Creature—Elf",
            "Creature–Elf",
            "Creature -- Elf",
            "Creature- Elf",
            "Creature -Elf",
            "Creature-Elf",
        ] {
            assert_eq!(split(line), ("Creature", "Elf"), "{line}");
        }
        assert_eq!(split("Summon Ali-from-Cairo"), ("Summon Ali-from-Cairo", ""));
        assert_eq!(split("Creature - Assembly-Worker"), ("Creature", "Assembly-Worker"));
    }
}
