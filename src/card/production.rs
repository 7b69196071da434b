//! This module works out which mana a card makes or fetches, and on what terms. Frames, search, likeness and the mana
//! base all use it.

use super::identity::ColorSet;
use super::mana::marked_symbols;
use super::{Card, Color, Colors, Face, ManaSymbol};
use crate::text::pattern;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct ManaKinds {
    pub colors: ColorSet,
    pub has_colorless: bool,
}

impl ManaKinds {
    pub fn from_letters(letters: &str) -> Self {
        Self {
            colors: ColorSet::from_letters(letters),
            has_colorless: letters.contains(['C', 'c']),
        }
    }

    pub fn of_color(color: Color) -> Self {
        Self { colors: [color].into_iter().collect(), has_colorless: false }
    }

    pub fn of_symbol(symbol: ManaSymbol) -> Self {
        Self {
            colors: symbol.colors().collect(),
            has_colorless: matches!(symbol, ManaSymbol::Colorless | ManaSymbol::ColorlessOr(_)),
        }
    }

    pub fn letters(self) -> String {
        self.colors.letters() + if self.has_colorless { "C" } else { "" }
    }

    pub fn is_empty(self) -> bool {
        self == Self::default()
    }

    pub fn with(self, other: Self) -> Self {
        Self {
            colors: self.colors.with(other.colors),
            has_colorless: self.has_colorless || other.has_colorless,
        }
    }

    pub fn without(self, other: Self) -> Self {
        Self {
            colors: self.colors.without(other.colors),
            has_colorless: self.has_colorless && !other.has_colorless,
        }
    }

    pub fn is_within(self, other: Self) -> bool {
        self.without(other).is_empty()
    }

    pub fn meets(self, other: Self) -> bool {
        self.without(other) != self
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum ManaTerms {
    Free,
    /// The ability costs as much mana as it gives, or needs something else that a player does not always have.
    AtAPrice,
    /// The mana may be spent only on what these words say.
    OnlyFor(String),
}

#[derive(Clone, Debug)]
pub struct ManaAbility {
    pub kinds: ManaKinds,
    /// These are the colours that the ability shows or names, in their order. "Any color" names none.
    named: Colors,
    pub terms: ManaTerms,
}

fn symbols_in(text: &str) -> impl Iterator<Item = ManaSymbol> {
    text.match_indices('{')
        .filter_map(|(at, _)| marked_symbols(&text[at..]))
        .flat_map(|(symbols, _)| symbols)
}

/// `cost` is the text before the ability's colon, `made` the words after "add", and `after` the rest of the paragraph.
fn terms_of(cost: &str, made: &str, after: &str) -> ManaTerms {
    if let Some(found) = pattern!(r"^[^.]*\. Spend this mana only ([^.]*)").captures(after) {
        return ManaTerms::OnlyFor(found[1].to_owned());
    }
    let paid = super::ManaCost(symbols_in(cost).collect()).value() as usize;
    let given =
        symbols_in(made.split([',']).next().unwrap_or("").split(" or ").next().unwrap_or(""))
            .count();
    let asks_for_more =
        pattern!(r"Sacrifice|Discard|\{E\}|Tap (?:an|two|three) untapped").is_match(cost);
    let has_a_condition = pattern!(r"^[^.]*(?:\. Activate only if|among)").is_match(after);
    if asks_for_more || has_a_condition || (paid > 0 && paid >= given) {
        ManaTerms::AtAPrice
    } else {
        ManaTerms::Free
    }
}

fn abilities_in(paragraph: &str) -> impl Iterator<Item = ManaAbility> {
    pattern!(r"(?i-u:\badds? )([^.]*)").captures_iter(paragraph).filter_map(|found| {
        let clause = found.get(1)?;
        // A colour that is only counted, as in "for each white creature", is not mana that is made.
        let made = pattern!(r" (?:for each|equal to|if|unless|where|and (?:you|put|draw))(?-u:\b)")
            .split(clause.as_str())
            .next()?;
        let words = made.split([' ', ',']).filter(|_| made.contains("mana"));
        let named: Colors = symbols_in(made)
            .flat_map(ManaSymbol::colors)
            .chain(words.filter_map(Color::from_word))
            .collect();
        let mut kinds = ManaKinds {
            colors: named.iter().collect(),
            has_colorless: made.contains("{C}") || made.contains("colorless mana"),
        };
        if kinds.is_empty()
            && pattern!(r"mana (?:of|in) (?:any|the chosen|that|each|different)").is_match(made)
        {
            kinds.colors = Color::ALL.into_iter().collect();
        }
        let before = &paragraph[..found.get_match().start()];
        let cost = before
            .rsplit_once(':')
            .map_or("", |(cost, _)| cost.rsplit(['"', '“', '(', '.']).next().unwrap_or(""));
        let terms = terms_of(cost, made, &paragraph[clause.start()..]);
        (!kinds.is_empty()).then_some(ManaAbility { kinds, named, terms })
    })
}

impl Face {
    /// Returns the mana abilities of its basic land types, and then those of its rules.
    pub fn mana_abilities(&self) -> Vec<ManaAbility> {
        let rules = self.rules.plain();
        let gives_itself = |color: Color| {
            self.is_land() && rules.contains(&format!("Each land is a {}", color.basic_land()))
        };
        let has_type = |color: &Color| {
            self.has_land_type_of(*color) || (rules.contains("Each land") && gives_itself(*color))
        };
        let of_type = |color: Color| ManaAbility {
            kinds: ManaKinds::of_color(color),
            named: [color].into_iter().collect(),
            terms: ManaTerms::Free,
        };
        let written = rules
            .lines()
            .filter(|line| line.contains("dd") || line.contains("DD"))
            .flat_map(abilities_in);
        Color::ALL.into_iter().filter(has_type).map(of_type).chain(written).collect()
    }

    /// Returns the colours of mana that its types and its text name. A land's frame has these colours.
    pub fn mana_made(&self) -> Colors {
        self.mana_abilities().iter().flat_map(|ability| ability.named.iter()).collect()
    }

    /// Returns the colours of the mana that it makes and that may be spent on any spell.
    pub fn colors_for_any_spell(&self) -> ColorSet {
        let open = self
            .mana_abilities()
            .into_iter()
            .filter(|ability| !matches!(ability.terms, ManaTerms::OnlyFor(_)));
        open.flat_map(|ability| ability.kinds.colors.iter()).collect()
    }
}

impl Card {
    /// Returns all the mana that any face can make, on any terms. It is used where the card's source does not say.
    pub fn mana_kinds(&self) -> ManaKinds {
        self.faces
            .iter()
            .flat_map(Face::mana_abilities)
            .fold(ManaKinds::default(), |all, ability| all.with(ability.kinds))
    }
}

/// A fetch describes the lands that a land can take from the library.
#[derive(Clone, Copy)]
pub struct Fetch {
    /// Each colour stands for its basic land type.
    pub types: ColorSet,
    only_basics: bool,
}

impl Fetch {
    pub fn of(land: &Face) -> Option<Self> {
        let search = pattern!(
            r"[Ss]earch your library for ([^.]*?)(?:,| and| then) (?:put|reveal)|(?m:^)([A-Za-z ]+)cycling"
        );
        let found = search.captures(land.rules.as_str())?;
        let sought = found.get(1).or(found.get(2))?.as_str().to_lowercase();
        let is_any_land = pattern!(r"(?-u:\b)land(?: cards?|$)").is_match(&sought);
        let is_sought =
            |color: &Color| is_any_land || sought.contains(&color.basic_land().to_lowercase());
        let types: ColorSet = Color::ALL.into_iter().filter(is_sought).collect();
        (types.len() > 0).then(|| Self { types, only_basics: sought.contains("basic") })
    }

    pub fn finds(self, land: &Face) -> bool {
        (!self.only_basics || land.has_type("basic"))
            && self.types.iter().any(|color| land.has_land_type_of(color))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn land(rules: &str) -> Face {
        Card::invented(&format!("Mere||Land|{rules}")).front().clone()
    }

    #[test]
    fn a_land_makes_what_it_adds_on_the_terms_that_it_states() {
        for (rules, letters, terms) in [
            ("{T}: Add {C} for each white creature you control.", "C", ManaTerms::Free),
            ("{T}: Add one blue mana.", "U", ManaTerms::Free),
            ("Each land is a Swamp in addition to its other land types.", "B", ManaTerms::Free),
            ("{1}, {T}: Add {W}{U}.", "WU", ManaTerms::Free),
            ("{1}, {T}: Add {W} or {U}.", "WU", ManaTerms::AtAPrice),
            ("{5}, {T}: Add five mana in any combination of colors.", "WUBRG", ManaTerms::AtAPrice),
            ("{T}: Add {R}. Activate only if you control an Imp.", "R", ManaTerms::AtAPrice),
            ("{T}, Pay {E}: Add one mana of any color.", "WUBRG", ManaTerms::AtAPrice),
            (
                "{T}: Add {R}. Spend this mana only to cast Imps.",
                "R",
                ManaTerms::OnlyFor("to cast Imps".into()),
            ),
        ] {
            let read: Vec<_> = land(rules)
                .mana_abilities()
                .into_iter()
                .map(|one| (one.kinds.letters(), one.terms))
                .collect();
            assert_eq!(read, [(letters.to_owned(), terms)], "{rules}");
        }
    }

    #[test]
    fn a_land_fetches_each_type_that_it_names() {
        for (rules, letters) in [
            (
                "{T}: Search your library for a Forest card and a Plains card, put them onto the battlefield.",
                "WG",
            ),
            (
                "{T}: Search your library for a basic Island, Swamp, or Forest card, put it onto the battlefield.",
                "UBG",
            ),
            ("{T}: Add {C}.\nBasic landcycling {1}", "WUBRG"),
            ("{T}: Search your library for an artifact card, reveal it.\nCycling {2}", ""),
        ] {
            assert_eq!(
                Fetch::of(&land(rules)).map_or(String::new(), |fetch| fetch.types.letters()),
                letters,
                "{rules}"
            );
        }
    }
}
