//! Zones are the parts of a deck.

use std::sync::LazyLock;

use rustc_hash::FxHashMap;

use crate::text::fold;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Zone {
    Commander,
    Companion,
    #[default]
    Main,
    Side,
    Maybe,
    Pile(Pile),
    Section(Section),
}

/// A pile holds cards that go with a deck but are neither in it nor in its sideboard.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, strum::IntoStaticStr)]
pub enum Pile {
    Attractions,
    Stickers,
    Contraptions,
    Planes,
    Schemes,
    Conspiracies,
    Avatar,
    Dungeons,
    Tokens,
}

/// A Manalink section holds the cards that a computer player adds against one kind of opponent.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Section(u8);

pub const SECTIONS: [&str; 10] = [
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

/// Programs and sites call the zones by these names. A pile's own name comes first in its list. The first four zones
/// also have their names in Arena's other languages.
const NAMES: [(Zone, &str); 14] = [
    (Zone::Main, "main,deck,main deck,mainboard,decklist,mazo,mazzo,baralho,колода,デッキ,덱,套牌"),
    (
        Zone::Side,
        "side,sideboard,sb,side deck,banquillo,réserve,reserva,riserva,резерв,сайдборд,дополнительная колода,サイドボード,사이드보드,备牌,備牌",
    ),
    (
        Zone::Commander,
        "commander,commanders,cmdr,command zone,oathbreaker,signature spell,signature spells,comandante,commandant,kommandeur,командир,統率者,커맨더,사령관,指挥官,指揮官",
    ),
    (
        Zone::Companion,
        "companion,companions,compañero,compagnon,compagno,companheiro,gefährte,спутник,компаньон,相棒,단짝,行侣,行侶",
    ),
    (
        Zone::Maybe,
        "maybe,maybeboard,considering,scratchpad,acquire,acquireboard,wishlist,display commander",
    ),
    (Zone::Pile(Pile::Attractions), "attractions,attraction deck"),
    (Zone::Pile(Pile::Stickers), "stickers,sticker sheets,sticker deck"),
    (Zone::Pile(Pile::Contraptions), "contraptions,contraption deck"),
    (Zone::Pile(Pile::Planes), "planes,planar deck,planechase"),
    (Zone::Pile(Pile::Schemes), "schemes,scheme deck"),
    (Zone::Pile(Pile::Conspiracies), "conspiracies"),
    (Zone::Pile(Pile::Avatar), "avatar,vanguard"),
    (Zone::Pile(Pile::Dungeons), "dungeons,dungeon"),
    (Zone::Pile(Pile::Tokens), "tokens"),
];

static BY_NAME: LazyLock<FxHashMap<String, Zone>> = LazyLock::new(|| {
    NAMES
        .iter()
        .flat_map(|&(zone, names)| names.split(',').map(move |name| (fold(name), zone)))
        .collect()
});

impl Zone {
    /// Manalink plays this section when no other applies, and always for a human player.
    pub const DEFAULT_SECTION: Self = Self::Section(Section(0));
    pub const TOKENS: Self = Self::Pile(Pile::Tokens);

    pub fn section(name: &str) -> Option<Self> {
        (0..)
            .zip(SECTIONS)
            .find(|(_, have)| have.eq_ignore_ascii_case(name))
            .map(|(at, _)| Self::Section(Section(at)))
    }

    /// Returns the zone that a heading or a cell names.
    pub fn named(word: &str) -> Option<Self> {
        BY_NAME.get(&fold(word)).copied()
    }

    /// Returns the zone that a category names. "Tokens" names none, since players file cards that make tokens under it.
    pub fn of_category(word: &str) -> Option<Self> {
        Self::named(word).filter(|zone| {
            !matches!(zone, Self::Pile(Pile::Tokens | Pile::Avatar | Pile::Dungeons))
        })
    }

    /// Returns the name that the zone has in JSON.
    pub fn key(self) -> &'static str {
        match self {
            Self::Main => "main",
            Self::Side => "side",
            Self::Commander => "commander",
            Self::Companion => "companion",
            Self::Maybe => "maybe",
            Self::Pile(_) => NAMES
                .iter()
                .find(|(zone, _)| *zone == self)
                .and_then(|(_, names)| names.split(',').next())
                .unwrap_or(""),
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
            Self::Pile(pile) => pile.into(),
            Self::Section(_) => self.key(),
        }
    }

    pub fn in_a_sentence(self) -> String {
        match self {
            Self::Section(_) => format!("section .{}", self.key()),
            Self::Commander => "command zone".to_owned(),
            _ => self.title().to_lowercase(),
        }
    }

    /// Says whether its cards count toward the deck's size. An enemy deck of 57 cards has its last three in `.vNone`.
    pub fn is_played(self) -> bool {
        matches!(self, Self::Main | Self::Commander | Self::DEFAULT_SECTION)
    }

    /// Says whether the limits on copies and the lists of cards apply to the zone.
    pub fn is_judged(self) -> bool {
        !matches!(self, Self::Maybe | Self::Pile(_))
    }
}
