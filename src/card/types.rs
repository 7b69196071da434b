//! The game's types and subtypes.

/// What may stand before a type line's dash, the commonest first.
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

/// The commonest first.
pub fn subtypes() -> impl Iterator<Item = &'static str> {
    include_str!("../../lists/words/subtypes.txt")
        .lines()
        .skip(1)
        .flat_map(str::split_whitespace)
}

/// Whether a word is a whole type or subtype, and not only a part of one.
pub fn is_known(word: &str) -> bool {
    TYPES
        .into_iter()
        .chain(subtypes())
        .any(|known| known.eq_ignore_ascii_case(word))
}
