//! A skeleton is a plan for a set. It has slots by colour and rarity, and shows which of them are still empty.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};
use toml::Spanned;

use crate::card::color::ColorGroup;
use crate::card::identity::ColorSet;
use crate::card::{Card, Colors, Rarity};
use crate::text::lines::LineCounter;
use crate::text::wording::quoted;
use crate::text::{Diagnostic, Outcome, pattern, toml_keys};

pub const SHIPPED: &str = include_str!("../../lists/rules/play-booster.toml");
const VERSION: u32 = 1;
const MOST_SLOTS: usize = 2000;
/// These words may stand in place of colours.
const OTHERS: [&str; 4] = ["gold", "colorless", "land", "any"];

type Slots = BTreeMap<Spanned<String>, Vec<Spanned<String>>>;

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct WrittenSkeleton {
    version: u32,
    common: Slots,
    uncommon: Slots,
    rare: Slots,
    mythic: Slots,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Slot {
    /// If this is None, the slot takes any card.
    pub is_creature: Option<bool>,
    pub mana_values: Option<RangeInclusive<u32>>,
    pub note: String,
}

/// A part holds the slots of one colour and rarity.
#[derive(Clone, Debug, Serialize)]
pub struct SkeletonPart {
    /// This is either colour letters in the order WUBRG, or one of [`OTHERS`].
    pub colors: String,
    #[serde(serialize_with = "as_word")]
    pub rarity: Rarity,
    pub have: usize,
    pub want: usize,
    /// These are the slots that no card fills.
    #[serde(skip)]
    pub empty: Vec<Slot>,
}

fn as_word<S: serde::Serializer>(rarity: &Rarity, out: S) -> Result<S::Ok, S::Error> {
    out.serialize_str(rarity.word())
}

impl Slot {
    /// Reads `2 creature 5-6: flier`.
    fn parse(text: &str) -> Option<Vec<Self>> {
        let found = pattern!(r"^(?:([0-9]{1,3}) )?(creature|spell|card)s?(?: ([0-9]{1,2})(?:-([0-9]{1,2}))?)?(?:: *(.{1,60}))?$").captures(text.trim())?;
        let number = |group: usize| found.get(group)?.as_str().parse::<u32>().ok();
        let slot = Self {
            is_creature: (&found[2] != "card").then(|| &found[2] == "creature"),
            mana_values: number(3).map(|least| least..=number(4).unwrap_or(least)),
            note: found.get(5).map_or(String::new(), |note| {
                crate::text::safe::printable(note.as_str()).into_owned()
            }),
        };
        slot.mana_values
            .as_ref()
            .is_none_or(|values| !values.is_empty())
            .then(|| vec![slot; number(1).unwrap_or(1) as usize])
    }

    pub fn label(&self) -> String {
        let kind = self
            .is_creature
            .map_or("card", |is_creature| if is_creature { "creature" } else { "spell" });
        match (&self.mana_values, self.note.as_str()) {
            (None, "") => kind.to_owned(),
            (None, note) => note.to_owned(),
            (Some(values), note) => {
                let most = if values.start() == values.end() {
                    String::new()
                } else {
                    format!("-{}", values.end())
                };
                format!("{kind} {}{most} {note}", values.start()).trim_end().to_owned()
            }
        }
    }

    /// Returns how badly a card fits, or None for the wrong kind. A card that was started from the slot has its note.
    fn misfit(&self, card: &Card) -> Option<(bool, u32)> {
        let value = card.mana_value();
        let distance = self.mana_values.as_ref().map_or(0, |values| {
            values.start().saturating_sub(value) + value.saturating_sub(*values.end())
        });
        let is_meant = !self.note.is_empty() && card.design.notes.contains(&self.note);
        self.is_creature
            .is_none_or(|is_creature| is_creature == card.front().is_creature())
            .then_some((!is_meant, distance))
    }
}

impl SkeletonPart {
    fn takes(&self, card: &Card) -> bool {
        let group = ColorGroup::of(card);
        card.rarity == self.rarity
            && match self.colors.as_str() {
                "any" => true,
                "gold" => group == ColorGroup::Gold,
                "colorless" => group == ColorGroup::Artifact,
                "land" => group == ColorGroup::Land,
                letters => {
                    group != ColorGroup::Land
                        && ColorSet::from_letters(&card.colors().letters()).letters() == letters
                }
            }
    }

    /// Fills the slots, first with the cards that fit exactly. Each other card takes the nearest slot that is left.
    fn fill(&mut self, cards: &mut Vec<&Card>) {
        let mut waiting: Vec<&Card> = cards.extract_if(.., |card| self.takes(card)).collect();
        self.have = waiting.len();
        for worst in [(false, u32::MAX), (true, 0), (true, u32::MAX)] {
            waiting.retain(|card| {
                let fits = self
                    .empty
                    .iter()
                    .enumerate()
                    .filter_map(|(at, slot)| Some((slot.misfit(card)?, at)));
                fits.min()
                    .filter(|(misfit, _)| *misfit <= worst)
                    .map(|(_, at)| self.empty.remove(at))
                    .is_none()
            });
        }
    }

    /// Names the part's colours, with two colours in the order that they have in a cost.
    pub fn label(&self) -> String {
        if OTHERS.contains(&self.colors.as_str()) {
            self.colors.clone()
        } else {
            Colors::from_letters(&self.colors).in_usual_order().letters()
        }
    }

    pub fn query(&self) -> String {
        let colors = match self.colors.as_str() {
            "any" => String::new(),
            "colorless" => "group:artifact ".to_owned(),
            "gold" | "land" => format!("group:{} ", self.colors),
            letters => format!("c={letters} -group:land "),
        };
        format!("{colors}r:{} -t:basic", self.rarity.word())
    }

    /// Returns the cost and the type line that a new card for a slot starts with.
    pub fn start_of(&self, slot: &Slot) -> [String; 2] {
        let colored = self.label().replace(|c: char| c.is_ascii_lowercase(), "");
        let generic = slot
            .mana_values
            .as_ref()
            .map_or(0, |values| values.start().saturating_sub(colored.len() as u32));
        let types = match (self.colors.as_str(), slot.is_creature) {
            ("land", _) => "Land",
            ("colorless", Some(true)) => "Artifact Creature -",
            ("colorless", _) => "Artifact",
            (_, Some(true)) => "Creature -",
            _ => "",
        };
        [if generic > 0 { format!("{generic}{colored}") } else { colored }, types.to_owned()]
    }
}

/// Reads the parts of a skeleton's file, and puts a set's cards in their slots.
pub fn beside<'a>(text: &str, cards: impl Iterator<Item = &'a Card>) -> Outcome<Vec<SkeletonPart>> {
    let written: WrittenSkeleton =
        toml::from_str(text).map_err(|error| toml_keys::locate(&error, text))?;
    if written.version > VERSION {
        return Err(
            Diagnostic::error("a newer Cardwright wrote it").with_hint("upgrade Cardwright")
        );
    }
    let unread = |part: &Spanned<String>, hint: &str| {
        let error = Diagnostic::error(format!("{} is not understood", quoted(part.get_ref())));
        error.with_hint(hint).at_line(LineCounter::new(text).line_at(part.span().start))
    };
    let mut cards = cards.filter(|card| card.is_in_packs()).collect::<Vec<_>>();
    let mut parts = Vec::new();
    let mut total = 0;
    for (rarity, slots) in Rarity::ALL.into_iter().zip([
        written.common,
        written.uncommon,
        written.rare,
        written.mythic,
    ]) {
        let mut slots = Vec::from_iter(slots);
        slots.sort_by_cached_key(|(colors, _)| colors.span().start);
        for (key, lines) in slots {
            let colors = match key.get_ref().to_lowercase() {
                word if OTHERS.contains(&word.as_str()) => word,
                letters if pattern!("^[wubrg]+$").is_match(&letters) => {
                    ColorSet::from_letters(&letters).letters()
                }
                _ => {
                    return Err(unread(
                        &key,
                        "write colours such as W or WU, or gold, colorless, land or any",
                    ));
                }
            };
            let mut empty = Vec::new();
            for line in &lines {
                let slots = Slot::parse(line.get_ref()).ok_or_else(|| {
                    unread(line, "write it like \"2 creature 5-6\" or \"spell: removal\"")
                })?;
                total += slots.len();
                if total > MOST_SLOTS {
                    return Err(Diagnostic::error("it has over 2,000 slots, the limit"));
                }
                empty.extend(slots);
            }
            parts.push(SkeletonPart { colors, rarity, have: 0, want: empty.len(), empty });
        }
    }
    // A card counts once, in the narrowest part that takes it.
    let mut narrowest_first: Vec<_> = parts.iter_mut().collect();
    narrowest_first.sort_by_cached_key(|part| (part.colors == "any", part.colors == "gold"));
    narrowest_first.into_iter().for_each(|part| part.fill(&mut cards));
    Ok(parts)
}
