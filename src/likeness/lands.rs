//! A land is what it makes or fetches.

use crate::card::identity::ColorSet;
use crate::card::{Color, Face, keyword};
use crate::text::pattern;

/// The colours that it makes itself, by its basic land types and its rules.
pub fn made_by(land: &Face) -> ColorSet {
    let rules = land.rules.plain();
    let any = pattern!(
        r"[Aa]dd [^.]*mana (?:of|in) (?:any|the chosen) (?:one )?(?:color|combination)[^.]*(\. Spend this mana only)?"
    );
    let is_for_all = |found: regex::Captures<'_>| found.get(1).is_none();
    if any
        .captures_iter(&keyword::without_reminders(&rules))
        .any(is_for_all)
    {
        return Color::ALL.into_iter().collect();
    }
    land.mana_made().iter().collect()
}

/// What a land may put onto the battlefield from the library.
#[derive(Clone, Copy)]
pub struct Fetch {
    /// The basic land types, by their colours.
    pub types: ColorSet,
    only_basics: bool,
}

impl Fetch {
    pub fn of(land: &Face) -> Option<Self> {
        let search =
            pattern!(r"[Ss]earch your library for ([^.]*?) cards?\b[^.]*onto the battlefield");
        let sought = search.captures(land.rules.as_str())?.get(1)?.as_str();
        let is_sought =
            |color: &Color| sought.ends_with(" land") || sought.contains(color.basic_land());
        let types: ColorSet = Color::ALL.into_iter().filter(is_sought).collect();
        (types.len() > 0).then(|| Self {
            types,
            only_basics: sought.contains("basic"),
        })
    }

    pub fn finds(self, land: &Face) -> bool {
        let has_type =
            |color: Color| land.has_subtype(color.basic_land()) || land.name == color.basic_land();
        (!self.only_basics || land.has_type("basic")) && self.types.iter().any(has_type)
    }
}
