//! A profile holds everything that a card is compared by.

use std::hash::BuildHasher;
use std::sync::LazyLock;

use rustc_hash::{FxBuildHasher, FxHashMap};
use serde::{Deserialize, Serialize};

use super::jobs::{Jobs, in_lower_case, rules_of};
use crate::card::identity::ColorSet;
use crate::card::production::Fetch;
use crate::card::query::Figure;
use crate::card::{Card, Face, ManaSymbol, Size, keyword, types};
use crate::text::pattern;

/// These abilities decide how a creature plays.
#[rustfmt::skip]
pub const KEYWORDS: [&str; 16] = [
    "flying", "first strike", "double strike", "deathtouch", "defender", "flash", "haste", "lifelink", "reach",
    "trample", "vigilance", "menace", "hexproof", "indestructible", "protection", "shroud",
];

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Sort {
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

/// This holds some subtypes, each as its place in the game's list of them.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Subtypes(Box<[u16]>);

/// Traits are the parts of a profile that are quick to compare.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Traits {
    pub(super) sort: Sort,
    pub(super) jobs: Jobs,
    pub(super) job_weight: u8,
    pub(super) mana_value: u32,
    pub(super) has_x: bool,
    pub(super) colors: ColorSet,
    pub(super) identity: ColorSet,
    /// For a land, these are the colours that it makes or fetches.
    pub(super) mana: ColorSet,
    pub(super) fetches: bool,
    /// These are the power and toughness that the card usually has in play.
    pub(super) body: Option<[f32; 2]>,
    /// This has a bit for each of [`KEYWORDS`] that the card itself has.
    pub(super) keywords: u16,
    /// This is true if the card has no rules other than keywords.
    pub(super) is_plain: bool,
    pub(super) is_legendary: bool,
    pub(super) subtypes: Subtypes,
    /// These are the subtypes that the card's rules name.
    pub named: Subtypes,
    /// This is a hash of the card's rules, cost, types, size and mana, without its name and creature types.
    pub(super) function: u64,
    /// This is true if it can do its job again and again.
    pub(super) repeats: bool,
    /// This is true if it works only on cards of one colour, or of another small class.
    pub(super) is_narrow: bool,
    /// This is its place among the cards most played in Commander, where that is known.
    pub rank: Option<u32>,
    /// This is its lowest price in dollars.
    pub usd: Option<f32>,
}

pub struct Profile {
    pub traits: Traits,
    /// The first list has hashes of the words and pairs of words, and the second of the tags. Both are sorted.
    pub(super) terms: [Vec<u64>; 2],
}

impl Subtypes {
    fn among<'a>(words: impl Iterator<Item = &'a str>) -> Self {
        static PLACES: LazyLock<FxHashMap<&str, u16>> =
            LazyLock::new(|| types::subtypes().zip(0..).collect());
        let place = |word: &str| {
            let singular = || PLACES.get(word.strip_suffix('s')?);
            let irregular = || PLACES.get(format!("{}f", word.strip_suffix("ves")?).as_str());
            irregular().or_else(|| PLACES.get(word)).or_else(singular).copied()
        };
        let capitalised = words.filter(|word| word.starts_with(char::is_uppercase));
        Self(capitalised.filter_map(place).collect())
    }

    pub fn meets(&self, other: &Self) -> bool {
        self.0.iter().any(|own| other.0.contains(own))
    }

    pub(super) fn places(&self) -> impl Iterator<Item = usize> {
        self.0.iter().map(|&place| place.into())
    }

    pub fn words(&self) -> impl Iterator<Item = &'static str> {
        self.places().filter_map(|place| types::subtypes().nth(place))
    }
}

impl Traits {
    pub fn is_land(&self) -> bool {
        self.sort == Sort::Land
    }

    /// Returns the colours that a land makes for any spell, or fetches.
    pub fn mana(&self) -> ColorSet {
        self.mana
    }

    /// Says whether the card has one of these creature types, or names one in its rules.
    pub fn is_of(&self, tribe: &Subtypes) -> bool {
        self.subtypes.meets(tribe) || self.named.meets(tribe)
    }

    /// Returns the creature types that a deck is built around. At least half its creatures have such a type, and some
    /// card names it.
    pub fn tribe<'a>(deck: impl Iterator<Item = (&'a Self, u32)> + Clone) -> Subtypes {
        /// Fewer creatures than this may share a type by chance.
        const FEWEST: u32 = 8;
        let creatures = deck.clone().filter(|(card, _)| card.sort == Sort::Creature);
        let copies = |kind: Option<u16>| -> u32 {
            let is_one = |card: &Self| kind.is_none_or(|kind| card.subtypes.0.contains(&kind));
            let counted = creatures.clone().filter(|(card, _)| is_one(card));
            counted.fold(0, |sum, (_, copies)| sum.saturating_add(copies))
        };
        let mut named: Vec<u16> = deck.flat_map(|(card, _)| card.named.0.iter().copied()).collect();
        named.sort_unstable();
        named.dedup();
        named.retain(|&kind| copies(Some(kind)) >= FEWEST.max(copies(None) / 2));
        Subtypes(named.into())
    }
}

/// Returns the power and toughness. A size that is a star or is made of counters is guessed from the cost.
fn body_of(card: &Card) -> Option<[f32; 2]> {
    let face = card.front();
    let usual = (card.mana_value() as f32 - 1.0).max(1.0);
    let power = Figure::Power.of(card, face)?;
    let toughness = Figure::Toughness.of(card, face)?;
    match &face.size {
        _ if toughness <= 0.0 => Some([usual, usual]),
        Some(Size::Body { power, .. }) if power.contains('*') => Some([usual, toughness]),
        _ => Some([power, toughness]),
    }
}

impl Sort {
    /// Returns None for a card that no deck plays, such as a plane.
    pub fn of(face: &Face) -> Option<Self> {
        let is = |word: &str| face.has_type(word);
        Some(if face.is_land() {
            Self::Land
        } else if face.is_creature() {
            Self::Creature
        } else if is("sorcery") {
            Self::Sorcery
        } else if face.is_spell() {
            Self::Instant
        } else if face.has_subtype("aura") || is("enchant") {
            Self::Aura
        } else if face.has_subtype("equipment") {
            Self::Equipment
        } else if is("planeswalker") {
            Self::Planeswalker
        } else if is("enchantment") || is("battle") {
            Self::Enchantment
        } else {
            is("artifact").then_some(Self::Artifact)?
        })
    }

    pub fn is_spell(self) -> bool {
        matches!(self, Self::Instant | Self::Sorcery)
    }
}

/// A phrase holds the words of a sentence in the way that a profile holds those of a card.
pub struct Phrase(pub(super) Vec<u64>);

impl Phrase {
    pub fn of(text: &str) -> Self {
        let face = Face { rules: crate::card::RichText::new(text), ..Face::default() };
        let mut words = words_of(&rules_of(&face));
        words.sort_unstable();
        words.dedup();
        Self(words)
    }
}

fn words_of(rules: &str) -> Vec<u64> {
    let words: Vec<u64> = rules
        .split([' ', '\n', ',', '.', ';', ':', '"'])
        .filter(|word| !word.is_empty())
        .map(|word| FxBuildHasher.hash_one(word.trim_end_matches('s')))
        .collect();
    let pairs = words.windows(2).map(|pair| FxBuildHasher.hash_one(pair));
    pairs.chain(words.iter().copied()).collect()
}

/// Hashes the tags that say what a card does, and skips those about its name, its history or its set.
fn telling_tags(tags: &str) -> Vec<u64> {
    let trivia = pattern!(
        "^(?:cycle|type-errata|type-addition|deprecated|dnd|un-|unique-)|name|alliteration|meme|with-set|-effect$"
    );
    let telling = tags.split_ascii_whitespace().filter(|tag| !trivia.is_match(tag));
    telling.map(|tag| FxBuildHasher.hash_one(tag)).collect()
}

fn keywords_of(rules: &str) -> u16 {
    let had = KEYWORDS
        .iter()
        .enumerate()
        .filter(|(_, name)| rules.contains(**name) && keyword::has_ability(name, rules));
    had.fold(0, |bits, (at, _)| bits | 1 << at)
}

impl Profile {
    /// Returns None for a card that no deck plays. `tags` are separated by spaces.
    pub fn of(card: &Card, tags: &str) -> Option<Self> {
        /// A creature whose rules are only keywords, in at least this many words, is played for its body and has no
        /// job.
        const MANY_KEYWORDS: usize = 6;
        let face = card.front();
        let sort = Sort::of(face)?;
        let (types, subtypes) = face.types_and_subtypes();
        let written: Vec<String> = card.counted_faces().map(Face::nameless_rules).collect();
        let written = written.join("\n");
        let rules = in_lower_case(&written);
        let is_plain = !rules.contains('.');
        let jobs = if is_plain
            && sort == Sort::Creature
            && rules.split_whitespace().count() >= MANY_KEYWORDS
        {
            Jobs::default()
        } else {
            Jobs::of_rules(&rules, tags, sort == Sort::Land)
        };
        let (made, fetch) = match sort {
            Sort::Land => (face.colors_for_any_spell(), Fetch::of(face)),
            _ => Default::default(),
        };
        // A card does not care about a type just because it makes a token of that type.
        let caring = written.split(['.', '\n']).filter(|sentence| !sentence.contains("reate"));
        let traits = Traits {
            sort,
            jobs,
            job_weight: jobs.weight(),
            // The halves of a split card are cast one at a time.
            mana_value: card.counted_faces().map(|face| face.cost.value()).max()?,
            has_x: face.cost.0.iter().any(|symbol| matches!(symbol, ManaSymbol::Variable(_))),
            colors: card.true_colors(),
            identity: card.color_identity(),
            mana: fetch.map_or(made, |fetch| made.with(fetch.types)),
            fetches: fetch.is_some(),
            body: body_of(card),
            keywords: keywords_of(&rules),
            is_plain,
            is_legendary: face.is_legendary(),
            subtypes: Subtypes::among(subtypes.split(' ')),
            named: Subtypes::among(caring.flat_map(|sentence| sentence.split([' ', ',', ':']))),
            function: FxBuildHasher.hash_one((
                &rules,
                &face.cost,
                types,
                &face.size,
                made,
                card.faces.len(),
            )),
repeats: !sort.is_spell() && repeats(&rules),
is_narrow: pattern!(r"(?:target|all|each|enchant) (?:white|blue|black|red|green|wall|legendary|blocking)(?-u:\b)|(?:target|all|each) creatures? with flying|(?:has|gains?) protection from (?:white|blue|black|red|green)\.").is_match(&rules),
rank: None, usd: None,
        };
        let terms = [words_of(&rules), telling_tags(tags)].map(|mut terms| {
            terms.sort_unstable();
            terms.dedup();
            terms
        });
        Some(Self { traits, terms })
    }
}

/// Says whether some ability of a permanent can be used more than once, or holds all the time.
fn repeats(rules: &str) -> bool {
    let is_once = |line: &str| {
        pattern!(r"^when |^[^:.]*(?:sacrifice|exile|discard) (?:~|this)[^:.]*:|^as ~ enters|enter as a copy").is_match(line)
    };
    rules.lines().any(|line| line.contains('.') && !is_once(line))
}
