//! How like one card another is to play with.

use rustc_hash::FxHashMap;

use super::role::Roles;
use crate::card::identity::ColorSet;
use crate::card::query::Figure;
use crate::card::{Card, Face, Size};
use crate::text::{fingerprint, pattern};

/// Abilities that a reason names, since they decide how a creature plays.
const KEYWORDS: [&str; 13] = [
    "flying",
    "first strike",
    "double strike",
    "deathtouch",
    "defender",
    "flash",
    "haste",
    "lifelink",
    "reach",
    "trample",
    "vigilance",
    "regenerate",
    "protection",
];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Sort {
    Land,
    Creature,
    Instant,
    Sorcery,
    Aura,
    Equipment,
    Planeswalker,
    Enchantment,
    Artifact,
}

/// What a card is compared by.
pub struct Profile {
    sort: Sort,
    /// Its types, before the dash.
    types: String,
    subtypes: Vec<String>,
    cost: String,
    mana_value: u32,
    colors: ColorSet,
    pub identity: ColorSet,
    mana_made: ColorSet,
    size: Option<Size>,
    /// Its power and toughness, as it usually plays.
    body: Option<(f32, f32)>,
    /// Its rules without its name and reminders, in lower case.
    rules: String,
    /// A bit for each of [`KEYWORDS`] that it has itself.
    keywords: u16,
    roles: Roles,
    /// Its words and pairs of words, in order, each with its weight.
    terms: Vec<(u64, f32)>,
}

/// In how many cards each term is. A rare one says more about what a card does.
pub struct Rarities {
    counts: FxHashMap<u64, u32>,
    cards: usize,
}

impl Rarities {
    pub fn of<'a>(profiles: impl Iterator<Item = &'a Profile>) -> Self {
        let mut rarities = Self {
            counts: FxHashMap::default(),
            cards: 0,
        };
        for profile in profiles {
            rarities.cards += 1;
            for (term, _) in &profile.terms {
                *rarities.counts.entry(*term).or_default() += 1;
            }
        }
        rarities
    }

    /// Weighs the terms, so that their squares add up to one.
    pub fn weigh(&self, profile: &mut Profile) {
        for (term, weight) in &mut profile.terms {
            // A term that no card has can match nothing, and would only drown the others.
            *weight = self.counts.get(term).map_or(1.0, |&count| {
                (1.0 + self.cards as f32 / count as f32).ln().min(5.0)
            });
        }
        let length = profile
            .terms
            .iter()
            .map(|(_, weight)| weight * weight)
            .sum::<f32>()
            .sqrt();
        for (_, weight) in &mut profile.terms {
            *weight /= length;
        }
    }
}

/// A size that is a star, or is made of counters, is taken to suit the cost.
fn body_of(card: &Card) -> Option<(f32, f32)> {
    let (face, usual) = (card.front(), (card.mana_value() as f32 - 1.0).max(1.0));
    let (power, toughness) = Figure::Power
        .of(card, face)
        .zip(Figure::Toughness.of(card, face))?;
    match &face.size {
        _ if toughness <= 0.0 => Some((usual, usual)),
        Some(Size::Body { power, .. }) if power.contains('*') => Some((usual, toughness)),
        _ => Some((power, toughness)),
    }
}

fn sort_of(face: &Face) -> Option<Sort> {
    let sorts = [
        (face.is_land(), Sort::Land),
        (
            face.has_type("creature") || face.has_type("summon"),
            Sort::Creature,
        ),
        (
            face.has_type("instant") || face.has_type("interrupt"),
            Sort::Instant,
        ),
        (face.has_type("sorcery"), Sort::Sorcery),
        (
            face.has_subtype("aura") || face.has_type("enchant"),
            Sort::Aura,
        ),
        (face.has_subtype("equipment"), Sort::Equipment),
        (face.has_type("planeswalker"), Sort::Planeswalker),
        (
            face.has_type("enchantment") || face.has_type("battle"),
            Sort::Enchantment,
        ),
        (face.has_type("artifact"), Sort::Artifact),
    ];
    sorts
        .into_iter()
        .find(|(holds, _)| *holds)
        .map(|(_, sort)| sort)
}

impl Profile {
    /// None for what no deck plays, such as a plane.
    pub fn of(card: &Card) -> Option<Self> {
        let face = card.front();
        let rules = pattern!(r" ?\([^()]*\)")
            .replace_all(&face.rules.plain().replace(&face.name, "~"), "")
            .trim()
            .to_lowercase();
        let words: Vec<u64> = rules
            .split([' ', '\n', ',', '.', ';', ':', '"'])
            .filter(|word| !word.is_empty())
            .map(|word| fingerprint(word.trim_end_matches('s').as_bytes()))
            .collect();
        let mut terms: Vec<u64> = words
            .windows(2)
            .map(|pair| pair[0].rotate_left(7) ^ pair[1])
            .collect();
        terms.extend(words);
        terms.sort_unstable();
        terms.dedup();
        let own_abilities: Vec<&str> = rules.split(['\n', ',', ';', ':']).map(str::trim).collect();
        let (types, subtypes) = face
            .type_line
            .split_once(['-', '–', '—'])
            .unwrap_or((&face.type_line, ""));
        Some(Self {
            sort: sort_of(face)?,
            roles: Roles::of(&rules),
            types: types.trim().to_owned(),
            subtypes: subtypes.split_whitespace().map(str::to_owned).collect(),
            cost: face.cost.to_string(),
            mana_value: card.mana_value(),
            colors: card.true_colors(),
            identity: card.color_identity(),
            mana_made: face.mana_made().iter().collect(),
            size: face.size.clone(),
            body: body_of(card),
            keywords: (0..)
                .zip(KEYWORDS)
                .filter(|(_, word)| {
                    own_abilities.iter().any(|own| {
                        own.strip_prefix(word)
                            .is_some_and(|rest| !rest.starts_with(char::is_alphabetic))
                    })
                })
                .map(|(bit, _)| 1 << bit)
                .sum(),
            terms: terms.into_iter().map(|term| (term, 1.0)).collect(),
            rules,
        })
    }

    /// A card for ante is no use in a game without.
    pub fn is_for_ante(&self) -> bool {
        self.rules.contains("playing for ante")
    }

    fn has_more_than_keywords(&self) -> bool {
        self.rules.contains('.')
    }

    fn does_the_same(&self, other: &Self) -> bool {
        (
            &self.rules,
            &self.cost,
            &self.types,
            &self.size,
            self.mana_made,
        ) == (
            &other.rules,
            &other.cost,
            &other.types,
            &other.size,
            other.mana_made,
        )
    }

    /// From 0 to 1.
    fn shared_text(&self, other: &Self) -> f32 {
        if self.terms.is_empty() && other.terms.is_empty() {
            return 0.6;
        }
        let weight_there = |term: &u64| {
            other
                .terms
                .binary_search_by_key(term, |(term, _)| *term)
                .map_or(0.0, |at| other.terms[at].1)
        };
        self.terms
            .iter()
            .map(|(term, weight)| weight * weight_there(term))
            .sum()
    }

    /// The higher, the better `other` stands in for this.
    pub fn likeness(&self, other: &Self) -> f32 {
        let points = |holds: bool, worth: f32| {
            if holds { worth } else { 0.0 }
        };
        let sort = match (self.sort, other.sort) {
            (own, others) if own == others => 130.0,
            (Sort::Land | Sort::Creature, _) | (_, Sort::Land | Sort::Creature) => 0.0,
            (Sort::Instant | Sort::Sorcery, Sort::Instant | Sort::Sorcery) => 90.0,
            (Sort::Instant | Sort::Sorcery, _) | (_, Sort::Instant | Sort::Sorcery) => 50.0,
            (Sort::Aura | Sort::Equipment, Sort::Aura | Sort::Equipment) => 115.0,
            _ => 105.0,
        };
        let cost = match self.mana_value.abs_diff(other.mana_value) {
            0 => 40.0,
            1 => 32.0,
            more => 16.0 - 8.0 * more as f32,
        };
        let size: f32 = self.body.zip(other.body).map_or(0.0, |(own, others)| {
            (5.0 * (own.0 - others.0).abs() + 3.0 * (own.1 - others.1).abs()).min(35.0)
        });
        let mana_shared = self.mana_made.len() + other.mana_made.len()
            - self.mana_made.with(other.mana_made).len();
        let mana = if self.sort == Sort::Land {
            40.0 * mana_shared as f32 / self.mana_made.with(other.mana_made).len().max(1) as f32
        } else {
            0.0
        };
        let is_legendary = |profile: &Self| profile.types.contains("Legend");
        points(self.does_the_same(other), 1000.0) + sort + cost - size
            + mana
            + 55.0 * self.shared_text(other)
// A creature is first of all a body, and a spell is nothing except its job.
+ self.roles.agreement(other.roles) * if self.sort == Sort::Creature { 22.0 } else { 42.0 }
            + points(self.colors == other.colors, 12.0)
            + points(other.colors.is_within(self.colors), 4.0)
            + points(self.types == other.types, 3.0)
            + points(
                self.subtypes.iter().any(|own| other.subtypes.contains(own)),
                4.0,
            )
            + 7.0 * (self.keywords & other.keywords).count_ones() as f32
            - 4.0 * (self.keywords ^ other.keywords).count_ones() as f32
            - points(is_legendary(other) && !is_legendary(self), 8.0)
    }

    /// How `other` compares, such as "same cost and size, also has flying".
    pub fn comparison(&self, other: &Self) -> String {
        if self.does_the_same(other) {
            return "does the same".to_owned();
        }
        let mut clauses = Vec::new();
        if self.sort != other.sort {
            clauses.push(format!("{} for {}", other.sort.words(), self.sort.words()));
        }
        clauses.push(match other.mana_value.abs_diff(self.mana_value) {
            _ if other.sort == Sort::Land && other.mana_made == self.mana_made => {
                "makes the same colours".to_owned()
            }
            _ if other.sort == Sort::Land && other.mana_made.len() == 0 => {
                "makes no colour".to_owned()
            }
            _ if other.sort == Sort::Land => format!(
                "makes {}",
                other
                    .mana_made
                    .iter()
                    .map(|color| color.word().to_lowercase())
                    .collect::<Vec<String>>()
                    .join(" or ")
            ),
            0 if self.size.is_some() && self.size == other.size => "same cost and size".to_owned(),
            0 => "same cost".to_owned(),
            gap => format!(
                "costs {gap} {}",
                if other.mana_value > self.mana_value {
                    "more"
                } else {
                    "less"
                }
            ),
        });
        match (&self.size, &other.size) {
            (Some(own), Some(others)) if own != others => {
                clauses.push(format!("{others} for {own}"))
            }
            (Some(_), Some(_)) if self.mana_value != other.mana_value => {
                clauses.push("same size".to_owned())
            }
            _ => {}
        }
        for (bits, verb) in [
            (self.keywords & other.keywords, "also has"),
            (self.keywords & !other.keywords, "lacks"),
        ] {
            let words: Vec<&str> = (0..)
                .zip(KEYWORDS)
                .filter(|(bit, _)| bits >> bit & 1 == 1)
                .map(|(_, word)| word)
                .collect();
            clauses.extend((!words.is_empty()).then(|| format!("{verb} {}", words.join(" and "))));
        }
        let jobs: Vec<&str> = self
            .roles
            .shared_with(other.roles)
            .into_iter()
            .filter(|_| self.sort != Sort::Land)
            .take(2)
            .collect();
        clauses.extend((!jobs.is_empty()).then(|| format!("also {}", jobs.join(" and "))));
        match self.shared_text(other) {
            _ if self.rules.is_empty() => {}
            _ if self.rules == other.rules => clauses.push("same text".to_owned()),
            0.45.. => clauses.push("similar text".to_owned()),
            ..0.3 if jobs.is_empty() && self.has_more_than_keywords() => {
                clauses.push("other text".to_owned())
            }
            _ => {}
        }
        clauses.join(", ")
    }
}

impl Sort {
    fn words(self) -> &'static str {
        match self {
            Self::Land => "a land",
            Self::Creature => "a creature",
            Self::Instant => "an instant",
            Self::Sorcery => "a sorcery",
            Self::Aura => "an Aura",
            Self::Equipment => "an Equipment",
            Self::Planeswalker => "a planeswalker",
            Self::Enchantment => "an enchantment",
            Self::Artifact => "an artifact",
        }
    }
}
