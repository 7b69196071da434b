//! This module finds what Tab may fill in: labels, types, keywords, rarities, layouts and the names of art files.

use std::collections::BTreeMap;

use crate::card::keyword;
use crate::card::types::{self, TYPES};
use crate::spoiler::set::LAYOUTS;
use crate::spoiler::{Field, Spoiler};
use crate::text::fold::slips_between;
use crate::text::pattern;

const TEMPLATES: [&str; 13] = [
    "full-art",
    "borderless",
    "normal",
    "planeswalker",
    "saga",
    "class",
    "case",
    "battle",
    "vehicle",
    "token",
    "emblem",
    "plane",
    "scheme",
];

pub struct Completion {
    /// Each candidate replaces this many characters before the cursor.
    pub typed: usize,
    pub candidates: Vec<String>,
}

pub struct Surroundings<'a> {
    pub spoiler: &'a Spoiler,
    /// The cursor is in this field.
    pub field: Option<Field>,
    /// These are the lines of the card that is being edited.
    pub record: &'a [String],
    /// This lists the names of the art files.
    pub art: &'a dyn Fn() -> Vec<String>,
}

fn starts_with(whole: &str, start: &str) -> bool {
    crate::text::strip_prefix_any_case(whole, start).is_some()
}

fn owned<'a>(words: impl IntoIterator<Item = &'a str>) -> Vec<String> {
    words.into_iter().map(str::to_owned).collect()
}

impl Surroundings<'_> {
    /// Returns the labels that match what is typed. Those that the record lacks come first.
    fn labels(&self, typed: &str) -> Vec<String> {
        let style = self.spoiler.style;
        let present: Vec<Field> =
            self.record.iter().filter_map(|line| Some(style.label(line)?.field)).collect();
        let records = [
            (Field::Format, &Field::OF_A_HEADER[..]),
            (Field::Keyword, &Field::OF_A_KEYWORD),
            (Field::ManaSymbol, &Field::OF_A_SYMBOL),
        ];
        let own = records.into_iter().find(|(telling, _)| present.contains(telling));
        let mut fields = own.map_or_else(|| style.fields(), |(_, fields)| fields.to_vec());
        fields.retain(|field| {
            starts_with(field.label(), typed)
                || field.label().split(' ').any(|word| starts_with(word, typed))
        });
        fields.sort_by_cached_key(|field| present.contains(field));
        fields.into_iter().map(|field| self.spoiler.label_of(field)).collect()
    }

    /// Returns the matching subtypes: the set's own, commonest first, and then the other real ones. An invented subtype
    /// is left out if it looks like a typo for another.
    fn subtypes(&self, typed: &str) -> Vec<String> {
        let faces = self.spoiler.each_card().take(2000).flat_map(|card| &card.faces);
        let mut uses = BTreeMap::<&str, usize>::new();
        faces
            .flat_map(|face| face.types_and_subtypes().1.split(' '))
            .for_each(|word| *uses.entry(word).or_default() += 1);
        let is_a_slip = |word: &str| {
            let commoner =
                uses.iter().filter(|(_, count)| **count > uses[word]).map(|(other, _)| *other);
            let is_meant = |other: &str| {
                starts_with(other, word)
                    || slips_between(&other.to_lowercase(), &word.to_lowercase()) <= 1
            };
            !types::subtypes().any(|real| real == word)
                && (types::subtypes().any(is_meant) || commoner.into_iter().any(is_meant))
        };
        let mut own: Vec<&str> = uses
            .keys()
            .copied()
            .filter(|word| starts_with(word, typed) && !is_a_slip(word))
            .collect();
        own.sort_by_cached_key(|word| std::cmp::Reverse(uses[word]));
        let real =
            types::subtypes().filter(|word| starts_with(word, typed) && !uses.contains_key(word));
        own.into_iter().chain(real.collect::<Vec<_>>()).map(str::to_owned).collect()
    }

    /// Returns the matching keywords, with the set's own first. Each keeps the letter case of what is typed.
    fn keywords(&self, typed: &str) -> Vec<String> {
        let own = self.spoiler.preamble.keywords().iter().map(|own| own.name());
        let fitting = own
            .chain(keyword::names().collect::<Vec<&str>>())
            .filter(|name| starts_with(name, typed));
        fitting.map(|name| format!("{typed}{}", &name[typed.len()..])).collect()
    }

    /// Returns the end of the value that is to be completed, and all that it may become.
    fn values<'v>(&self, value: &'v str) -> Option<(&'v str, Vec<String>)> {
        let word = value.rsplit(' ').next()?;
        Some(match self.field? {
            Field::ArtFile => (value, (self.art)()),
            Field::Type if word.is_empty() => return None,
            Field::Type if value.contains(['-', '—', '–']) => (word, self.subtypes(word)),
            Field::Type => (word, owned(TYPES)),
            Field::Rarity if !value.is_empty() => {
                (value, owned(["common", "uncommon", "rare", "mythic", "special"]))
            }
            Field::Layout if self.spoiler.style.is_set => {
                (value, owned(LAYOUTS.map(|(word, _)| word)))
            }
            Field::Layout => (value, owned(["split", "flip", "adventure", "two-faced", "normal"])),
            Field::Numbers => (value, owned(["auto"])),
            Field::Skeleton | Field::Pack => (value, owned([crate::card::boosters::PLAY_BOOSTER])),
            Field::Usage => (value, owned(["word", "ability", "type"])),
            Field::Watermark => (value, owned(["set"])),
            Field::Template => (value, owned(TEMPLATES)),
            Field::Theme => (value, owned(crate::render::Theme::SHIPPED)),
            Field::Rules => {
                let typed = pattern!(
                    r"(?:^|^[^.:]*, |(?:gains?|has|have|with|and) )([A-Za-z][a-z]+(?: [a-z]+)?)$"
                )
                .captures(value)?
                .get(1)?
                .as_str();
                (typed, self.keywords(typed))
            }
            _ => return None,
        })
    }

    /// Returns the completions at the cursor. A whole value has none, so that Tab goes on to the next field.
    pub fn at_cursor(&self, before: &str, after: &str) -> Option<Completion> {
        let (typed, candidates) = match self
            .spoiler
            .style
            .label(before)
            .filter(|label| before[label.span.clone()].ends_with(':'))
        {
            _ if !after.trim().is_empty() || before.is_empty() => return None,
            None if !before.starts_with([' ', '\t']) => (before, self.labels(before)),
            label => {
                let (typed, mut all) =
                    self.values(before[label.map_or(0, |label| label.span.end)..].trim_start())?;
                all.retain(|whole| starts_with(whole, typed));
                (typed, Some(all).filter(|all| all.iter().all(|whole| whole.len() > typed.len()))?)
            }
        };
        (!candidates.is_empty()).then(|| Completion { typed: typed.chars().count(), candidates })
    }
}
