//! This module lists a set's records in different orders.

use crate::card::Card;
use crate::card::color::ColorGroup;
use crate::card::keyword;
use crate::card::mechanic::Mechanic;
use crate::spoiler::{Listed, Place, Spoiler};
use crate::text::fold;
use crate::workspace::spoiler_file::SpoilerFile;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, strum::IntoStaticStr)]
#[strum(serialize_all = "kebab-case")]
pub enum ListOrder {
    #[default]
    #[strum(serialize = "file order")]
    File,
    Name,
    #[strum(serialize = "colour")]
    Color,
    Cost,
    Rarity,
    Number,
}

/// A row of the list is a place among the spoiler's cards, among its broken records, or among its header and keywords.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SetRow {
    Card(usize),
    Broken(usize),
    Other(usize),
}

impl ListOrder {
    pub fn word(self) -> &'static str {
        self.into()
    }

    pub fn next(self) -> Self {
        match self {
            Self::File => Self::Name,
            Self::Name => Self::Color,
            Self::Color => Self::Cost,
            Self::Cost => Self::Rarity,
            Self::Rarity => Self::Number,
            Self::Number => Self::File,
        }
    }

    /// Tokens come last, and cards of one rank go by name.
    fn rank(self, card: &Card) -> (bool, Option<ColorGroup>, u32, String) {
        let number = || {
            card.number.as_deref().and_then(|number| {
                number
                    .split(|c: char| !c.is_ascii_digit())
                    .find(|digits| !digits.is_empty())?
                    .parse()
                    .ok()
            })
        };
        let amount = match self {
            Self::Cost => card.mana_value(),
            Self::Rarity => u32::MAX - card.rarity as u32,
            Self::Number => number().unwrap_or(u32::MAX),
            _ => 0,
        };
        (
            card.is_token(),
            (self == Self::Color).then(|| ColorGroup::of(card)),
            amount,
            fold(&card.name),
        )
    }

    pub fn arrange(self, spoiler: &Spoiler) -> Vec<SetRow> {
        let mut rows: Vec<SetRow> = (0..spoiler.cards.len())
            .map(SetRow::Card)
            .chain((0..spoiler.broken.len()).map(SetRow::Broken))
            .collect();
        match self {
            Self::File => rows.sort_by_cached_key(|row| row.places(spoiler)[0].span.start),
            _ => rows.sort_by_cached_key(|row| {
                row.listed(spoiler).map(|listed| self.rank(&listed.card))
            }),
        }
        (0..spoiler.others.len()).map(SetRow::Other).chain(rows).collect()
    }
}

impl SetRow {
    pub fn card(self) -> Option<usize> {
        match self {
            Self::Card(at) => Some(at),
            _ => None,
        }
    }

    pub fn listed(self, spoiler: &Spoiler) -> Option<&Listed> {
        spoiler.cards.get(self.card()?)
    }

    pub fn places(self, spoiler: &Spoiler) -> &[Place] {
        match self {
            Self::Card(at) => &spoiler.cards[at].places,
            Self::Other(at) => std::slice::from_ref(&spoiler.others[at]),
            Self::Broken(at) => std::slice::from_ref(&spoiler.broken[at]),
        }
    }

    pub fn mechanic(self, file: &SpoilerFile) -> Option<&Mechanic> {
        let definition = self.places(&file.spoiler).first()?.title(&file.text).trim();
        file.spoiler.preamble.keywords().iter().find(|own| own.definition == definition)
    }

    /// Returns this row's card, or a card that shows its keyword or header at work.
    pub fn example(self, file: &SpoilerFile) -> Option<&Listed> {
        let cards = &file.spoiler.cards;
        match (self, self.mechanic(file)) {
            (Self::Other(_), Some(mechanic)) => {
                let name = mechanic.name().to_lowercase();
                cards.iter().take(1000).find(|listed| {
                    mechanic.is_type_of(listed.card.front())
                        || keyword::is_in(&name, &keyword::searchable(&listed.card))
                })
            }
            (Self::Other(_), None) => cards.first(),
            _ => self.listed(&file.spoiler),
        }
    }

    /// Returns the names of the faces of this row's card, or the name of its keyword.
    pub fn names(self, file: &SpoilerFile) -> Vec<String> {
        match self.listed(&file.spoiler) {
            Some(listed) => listed.card.faces.iter().map(|face| face.name.clone()).collect(),
            None => Vec::from_iter(self.mechanic(file).map(|mechanic| mechanic.name().to_owned())),
        }
    }
}
