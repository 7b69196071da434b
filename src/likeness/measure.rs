//! This module holds the only measure of likeness, which is in points. Its weights were fitted to pairs of cards that
//! players call alike.

use super::jobs::HEAVIEST;
use super::profile::{KEYWORDS, Sort, Traits};
use crate::card::identity::ColorSet;

/// A card that differs only in its name and creature type comes before any other.
const SAME_FUNCTION: f32 = 1000.0;

// The job comes first.
/// Two cards get these points for sharing any job.
const A_JOB: f32 = 10.0;
/// These points are for sharing a job that is the reason to play a card. A lighter job gets fewer.
const MAIN_JOB: f32 = 24.0;
/// These points are for doing all the card's jobs. Removal that takes fewer kinds of target does fewer of them.
const ALL_JOBS: f32 = 16.0;
/// These points are for doing nothing else, since a player pays for the rest too.
const NO_OTHER_JOB: f32 = 4.0;
const BOTH_JOBLESS: f32 = 5.0;
/// These points are for the same words and for the same tags, which say how a job is done and to what. Rare words and
/// tags weigh more.
const TEXT: [f32; 2] = [44.0, 50.0];
/// The text's points are scaled by this where it says little but keywords or colours, which have their own points.
const TEXT_OF_THE_PLAIN: f32 = 0.4;

// A deck has room for a card at one place of its curve.
/// These points count for each of the first two mana of difference.
const MANA: f32 = -9.0;
/// A difference of three or more costs these points, since it makes it a card for another turn.
const OTHER_TURN: f32 = -21.0;
/// Such a difference costs these points too, unless the cheaper card is within two mana of [`LATE_GAME`]. Everything
/// that costs six or more is for the late game.
const OTHER_PHASE: f32 = -27.0;
const LATE_GAME: u32 = 6;
/// These points count for each mana of difference past three.
const FURTHER_MANA: f32 = -20.0;
const BOTH_WITH_X: f32 = 15.0;

/// These points count for each point of difference in power. Toughness counts less, since it wins fewer games.
const SIZE: f32 = -6.5;
const TOUGHNESS_TO_POWER: f32 = 0.6;
/// A gap in size that is wider than this costs no further points.
const WIDEST_SIZE_GAP: f32 = 7.0;
const SHARED_KEYWORD: f32 = 8.0;
const OTHER_KEYWORD: f32 = -4.0;
const BOTH_PLAIN: f32 = 8.0;

const SAME_TYPE: f32 = 15.0;
const INSTANT_FOR_SORCERY: f32 = 6.0;
const CREATURE_FOR_OTHER: f32 = -4.0;
/// Swapping a land and another kind of card changes the deck's mana, whatever else agrees.
const LAND_FOR_OTHER: f32 = -200.0;
const SAME_COLORS: f32 = 19.0;
/// A deck can use fewer copies of a legend.
const LEGEND_FOR_OTHER: f32 = -7.0;
/// Of two cards that are alike, players mean the one that they play. These points count each time that a card's rank is
/// 2.7 times as high.
const LESS_PLAYED: f32 = -16.0;
/// Cards within this rank are all well played, so it is added to each rank before they are compared.
const WELL_PLAYED: f32 = 1000.0;
/// A card that nobody plays has about this rank.
const UNPLAYED: u32 = 25_000;
const SHARED_SUBTYPE: f32 = 4.0;
/// These points are for caring about the same creature type, as two lords do.
const SAME_CONCERN: f32 = 12.0;

/// A poor stand-in loses these points, so that being much played does not put it before a fair one.
const POOR: f32 = -60.0;
/// Where nothing does a creature's job, the deck still needs something that attacks and blocks.
const POOR_AND_NO_CREATURE: f32 = -60.0;

// A land is what it makes or fetches.
const ALL_ITS_COLORS: f32 = 150.0;
/// A land of more colours pays for them with a drawback.
const FURTHER_COLOR: f32 = -15.0;
const FETCHING_FOR_MAKING: f32 = -25.0;
/// A land of several colours without rules has no drawback.
const PLAIN_DUAL: f32 = 15.0;

/// This says how alike two cards' words are and how alike their tags are, each from 0 to 1.
pub type Overlap = [f32; 2];

fn points(holds: bool, worth: f32) -> f32 {
    if holds { worth } else { 0.0 }
}

impl Traits {
    /// Returns a score that is higher the better `other` takes this card's place.
    pub(super) fn likeness(&self, other: &Self, [words, tags]: Overlap) -> f32 {
        let is_told_by_the_rest =
            (self.is_plain && self.sort == Sort::Creature) || self.mana.len() > 1;
        let text = TEXT[0] * words + TEXT[1] * tags;
        points(self.function == other.function, SAME_FUNCTION)
            + self.for_jobs(other)
            + text * if is_told_by_the_rest { TEXT_OF_THE_PLAIN } else { 1.0 }
            + self.for_cost(other)
            + self.for_body(other)
            + self.for_type(other)
            + self.for_mana(other)
            + LESS_PLAYED * (other.rank.unwrap_or(UNPLAYED) as f32 + WELL_PLAYED).ln()
    }

    /// Returns the points to add to the likeness of a stand-in whose grade is poor.
    pub(super) fn as_a_poor_stand_in(&self, other: &Self) -> f32 {
        POOR + points(
            self.sort == Sort::Creature && other.sort != Sort::Creature,
            POOR_AND_NO_CREATURE,
        )
    }

    pub(super) fn is_a_defender(&self) -> bool {
        KEYWORDS
            .iter()
            .position(|&word| word == "defender")
            .is_some_and(|bit| self.keywords >> bit & 1 == 1)
    }

    /// Returns how seldom the card is played, as the logarithm of its rank.
    pub(super) fn obscurity(&self) -> f32 {
        (self.rank.unwrap_or(UNPLAYED) as f32 + 10.0).ln()
    }

    /// Says whether the two have more in common than any two cards of the same cost and type.
    pub(super) fn is_akin(&self, other: &Self, [words, tags]: Overlap) -> bool {
        const TELLING_OVERLAP: f32 = 0.2;
        let has_its_body = self.is_plain && self.size_gap(other).is_some_and(|gap| gap <= 1.0);
        let has_its_mana = self.mana.len() > 0 && self.mana.is_within(other.mana);
        self.jobs.shared_with(other.jobs).weight() > 0
            || words.max(tags) >= TELLING_OVERLAP
            || has_its_body
            || has_its_mana
    }

    fn for_jobs(&self, other: &Self) -> f32 {
        let shared = self.jobs.shared_with(other.jobs);
        match f32::from(shared.weight()) {
            0.0 => points(self.job_weight == 0 && other.job_weight == 0, BOTH_JOBLESS),
            weight => {
                A_JOB
                    + MAIN_JOB * f32::from(shared.main_weight()) / f32::from(HEAVIEST)
                    + ALL_JOBS * weight / f32::from(self.job_weight)
                    + NO_OTHER_JOB * weight / f32::from(other.job_weight)
            }
        }
    }

    /// Returns the difference in mana value, with all costs of the late game counted as the same.
    pub(super) fn curve_gap(&self, other: &Self) -> u32 {
        self.mana_value.min(LATE_GAME).abs_diff(other.mana_value.min(LATE_GAME))
    }

    fn for_cost(&self, other: &Self) -> f32 {
        let gap = self.mana_value.abs_diff(other.mana_value);
        MANA * gap.min(2) as f32
            + points(gap > 2, OTHER_TURN)
            + points(self.curve_gap(other) > 2, OTHER_PHASE)
            + FURTHER_MANA * gap.saturating_sub(3) as f32
            + points(self.has_x && other.has_x, BOTH_WITH_X)
    }

    pub(super) fn size_gap(&self, other: &Self) -> Option<f32> {
        let (own, others) = self.body.zip(other.body)?;
        Some((own[0] - others[0]).abs() + TOUGHNESS_TO_POWER * (own[1] - others[1]).abs())
    }

    fn for_body(&self, other: &Self) -> f32 {
        SIZE * self.size_gap(other).unwrap_or(0.0).min(WIDEST_SIZE_GAP)
            + SHARED_KEYWORD * (self.keywords & other.keywords).count_ones() as f32
            + OTHER_KEYWORD * (self.keywords ^ other.keywords).count_ones() as f32
            + points(self.is_plain && other.is_plain, BOTH_PLAIN)
    }

    fn for_type(&self, other: &Self) -> f32 {
        let sort = match (self.sort, other.sort) {
            (own, others) if own == others => SAME_TYPE,
            (Sort::Land, _) | (_, Sort::Land) => LAND_FOR_OTHER,
            (Sort::Creature, _) | (_, Sort::Creature) => CREATURE_FOR_OTHER,
            (own, others) => points(own.is_spell() && others.is_spell(), INSTANT_FOR_SORCERY),
        };
        let colors = match self.colors.with(other.colors).len() {
            0 => 1.0,
            all => self.colors.shared_with(other.colors).len() as f32 / all as f32,
        };
        sort + SAME_COLORS * colors
            + points(other.is_legendary && !self.is_legendary, LEGEND_FOR_OTHER)
            + points(self.subtypes.meets(&other.subtypes), SHARED_SUBTYPE)
            + points(self.named.meets(&other.named), SAME_CONCERN)
    }

    /// Returns the points to add to the likeness of two lands in a deck of these colours, which has no use for others.
    pub fn in_deck_of(&self, colors: ColorSet, other: &Self) -> f32 {
        let share = |wanted: ColorSet| {
            wanted.shared_with(other.mana).len() as f32 / wanted.len().max(1) as f32
        };
        let useful =
            Some(self.mana.shared_with(colors)).filter(|useful| useful.len() > 0).unwrap_or(colors);
        points(self.mana.len() > 0, ALL_ITS_COLORS * (share(useful) - share(self.mana)))
    }

    /// Says whether a deck of these colours can use the card.
    pub fn suits(&self, colors: ColorSet) -> bool {
        self.identity.is_within(colors)
            && (!self.fetches || self.mana.shared_with(colors).len() > 0)
    }

    fn for_mana(&self, other: &Self) -> f32 {
        if self.mana.len() == 0 || other.sort != Sort::Land {
            return 0.0;
        }
        ALL_ITS_COLORS * self.mana.shared_with(other.mana).len() as f32 / self.mana.len() as f32
            + FURTHER_COLOR * other.mana.without(self.mana).len() as f32
            + points(self.fetches != other.fetches, FETCHING_FOR_MAKING)
            + points(other.is_plain && other.mana.len() > 1, PLAIN_DUAL)
    }
}
