//! This module finds cards with queries in the syntax of Scryfall's search.

mod figures;
mod named;
mod parse;
mod printing;
mod sorting;
mod state;
mod term;
#[cfg(test)]
mod tests;
mod values;
mod vocabulary;

use std::borrow::Cow;
use std::cmp::Ordering;

use regex::Regex;

pub use self::figures::{Figure, Figures};
use self::printing::PrintingTest;
use self::sorting::SortKey;
pub use self::state::States;
use self::state::{State, inclusion};
pub use self::vocabulary::{Vocabulary, format_name};
use super::color::ColorGroup;
use super::edition::{Edition, Facts};
use super::identity::ColorSet;
use super::production::ManaKinds;
use super::{Card, Face, ManaCost, Rarity, keyword};
use crate::text::{Diagnostic, Outcome, fold};

#[derive(Clone, Debug)]
pub enum Query {
    All(Vec<Query>),
    Any(Vec<Query>),
    Not(Box<Query>),
    Test(Test),
}

/// This maps the names of some cards to a number for each.
pub type Ranks = std::sync::Arc<rustc_hash::FxHashMap<String, u32>>;

/// This function finds the cards that are like the named one, and ranks them with the nearest first.
pub type Alike<'a> = &'a dyn Fn(&str) -> Outcome<Ranks>;

/// A comparison passes if its result is one of these.
type Passing = &'static [Ordering];

#[derive(Clone, Debug)]
pub enum Test {
    /// The card's name must hold this bare word, which is folded.
    Word(String),
    WholeName(String),
    Text(Wording, Regex),
    Colors(Palette, Passing, ColorSet),
    ColorCount(Palette, Passing, u32),
    Number(Figure, Passing, Operand),
    Rarity(Passing, Rarity),
    /// This asks how the card stands in a format, which is given by its place in the vocabulary.
    Format(usize, Allowance),
    Is(State),
    /// The layout is named as Scryfall names it.
    Layout(&'static str),
    /// The mana value must be even if this is true, and odd if it is false.
    Parity(bool),
    Rank(Passing, u32),
    Cost(Passing, ManaCost),
    Produces(Passing, ManaKinds),
    /// The tag has a space before and after it, so that it matches whole.
    Tag(String),
    Printing(PrintingTest),
    /// `Order` and `Descending` only sort, so every card passes them.
    Order(SortKey),
    Descending(bool),
    Group(ColorGroup),
    Like(Ranks),
    Owned(Ranks),
    /// The keyword is in lower case.
    Keyword(String),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Wording {
    Name,
    Cost,
    Type,
    /// This is the rules text without its reminders.
    Rules,
    FullRules,
    /// This is the rules text with `~` for each way in which the card names itself.
    NamelessRules,
    Flavor,
    Artist,
    Status,
    Tags,
    Notes,
}

#[derive(Clone, Copy, Debug)]
pub enum Allowance {
    /// The card is legal or restricted.
    Playable,
    Restricted,
    Banned,
}

#[derive(Clone, Copy, Debug)]
pub enum Palette {
    Colors,
    Identity,
}

#[derive(Clone, Copy, Debug)]
pub enum Operand {
    Number(f32),
    Figure(Figure),
}

/// A standing gives what only a catalog knows of a card, and what the catalog has worked out beforehand.
pub trait Standing {
    fn name<'a>(&'a self, card: &'a Card) -> &'a str {
        &card.name
    }

    /// Returns the folded names of the card and its faces, each on a line.
    fn folded_names(&self, card: &Card) -> Cow<'_, str> {
        // The spell of a prepare card has the name of another card.
        let named =
            if card.variant == Some(super::Variant::Prepare) { 1 } else { card.faces.len() };
        let mut names = vec![fold(&card.name)];
        names.extend(
            card.faces
                .iter()
                .take(named)
                .filter(|face| face.name != card.name)
                .map(|face| fold(&face.name)),
        );
        names.join("\n").into()
    }

    fn text(&self, card: &Card, wording: Wording) -> Cow<'_, str> {
        wording.of(card).into()
    }

    fn colors(&self, card: &Card, palette: Palette) -> ColorSet {
        palette.of(card)
    }

    fn figures(&self, card: &Card) -> Cow<'_, [Figures]> {
        Figures::of_each_face(card).into()
    }

    fn states(&self, card: &Card) -> States {
        States::of(card)
    }

    fn is_in(&self, _format: usize, _: Allowance) -> bool {
        false
    }

    fn facts(&self) -> Option<&Facts> {
        None
    }

    /// Returns the printing that is being asked about.
    fn edition(&self) -> Option<&Edition> {
        None
    }

    fn mana_made(&self, card: &Card) -> ManaKinds {
        card.mana_kinds()
    }

    /// `name` is in lower case.
    fn has_keyword(&self, card: &Card, name: &str) -> bool {
        keyword::is_had(name, &keyword::searchable(card))
    }

    fn is_coded(&self) -> bool {
        false
    }

    /// Says whether a card has art of its own, as every real card has.
    fn is_illustrated(&self, _: &Card) -> bool {
        true
    }
}

/// This stands in for the facts of a card that no catalog lists.
pub struct Unlisted;

impl Standing for Unlisted {}

impl Query {
    /// An error says at which character the query is wrong.
    pub fn parse(text: &str, vocabulary: &Vocabulary) -> Outcome<Self> {
        Self::parse_with(text, vocabulary, &|_| {
            Err(Diagnostic::error("there are no cards here to compare"))
        })
    }

    pub fn parse_with(text: &str, vocabulary: &Vocabulary, alike: Alike<'_>) -> Outcome<Self> {
        parse::query(text, vocabulary, alike)
    }

    fn tests(&self) -> Vec<&Test> {
        match self {
            Self::All(parts) | Self::Any(parts) => parts.iter().flat_map(Self::tests).collect(),
            Self::Not(inner) => inner.tests(),
            Self::Test(test) => vec![test],
        }
    }

    /// Says whether one printing may match where another does not. A card then matches if a single printing passes the
    /// whole query.
    pub fn is_about_printings(&self) -> bool {
        self.tests().iter().any(|test| {
            matches!(
                test,
                Test::Printing(_)
                    | Test::Rarity(..)
                    | Test::Text(Wording::Artist | Wording::Flavor, _)
            )
        })
    }

    /// Says whether the query holds only words of a name, which a list may match more loosely.
    pub fn is_plain(&self) -> bool {
        match self {
            Self::All(parts) => parts.iter().all(Self::is_plain),
            other => matches!(other, Self::Test(Test::Word(_))),
        }
    }

    /// Says whether the query has a test that `is_it` accepts and that is not negated.
    fn seeks(&self, is_it: &dyn Fn(&Test) -> bool) -> bool {
        match self {
            Self::All(parts) | Self::Any(parts) => parts.iter().any(|part| part.seeks(is_it)),
            Self::Not(_) => false,
            Self::Test(test) => is_it(test),
        }
    }

    /// Says whether the query asks for tokens or emblems. Only such a query finds a catalog's tokens.
    pub fn seeks_tokens(&self) -> bool {
        self.seeks(&|test| match test {
            Test::Text(Wording::Type, pattern) => {
                pattern.is_match("Token") || pattern.is_match("Emblem")
            }
            other => matches!(other, Test::Is(State::Token)),
        })
    }

    /// Says whether the query picks a set's card for a job. A cut card must be asked for by its name or its status.
    pub fn picks(&self, card: &Card, standing: &dyn Standing) -> bool {
        let asks = |test: &Test| {
            matches!(
                test,
                Test::Word(_) | Test::WholeName(_) | Test::Text(Wording::Name | Wording::Status, _)
            ) && test.passes(card, &Unlisted)
        };
        self.matches(card, standing) && (!card.is_cut() || self.seeks(&asks))
    }

    /// Says whether a catalog's standing answers every test without a look at the card that it is given.
    pub fn asks_only_the_standing(&self) -> bool {
        let reads_the_card = |test: &Test| match test {
            Test::Text(wording, _) => {
                !matches!(wording, Wording::Type | Wording::Rules | Wording::NamelessRules)
            }
            other => matches!(
                other,
                Test::Rarity(..)
                    | Test::Layout(_)
                    | Test::Produces(..)
                    | Test::Printing(_)
                    | Test::Group(_)
                    | Test::Keyword(_)
            ),
        };
        !self.tests().into_iter().any(reads_the_card) && !self.is_about_printings()
    }

    pub fn matches(&self, card: &Card, standing: &dyn Standing) -> bool {
        match self {
            Self::All(parts) => parts.iter().all(|part| part.matches(card, standing)),
            Self::Any(parts) => parts.iter().any(|part| part.matches(card, standing)),
            Self::Not(inner) => !inner.matches(card, standing),
            Self::Test(test) => test.passes(card, standing),
        }
    }
}

/// Returns the search for the cards that are like the named one, ready for further terms.
pub fn like(name: &str) -> String {
    format!("like:\"{}\" ", name.replace('"', ""))
}

/// Where neither of two sets holds the other, only "is not" passes.
fn is_passing(passing: Passing, inclusion: Option<Ordering>) -> bool {
    match inclusion {
        Some(order) => passing.contains(&order),
        None => passing.contains(&Ordering::Less) && passing.contains(&Ordering::Greater),
    }
}

impl Test {
    fn passes(&self, card: &Card, standing: &dyn Standing) -> bool {
        let any_face = |test: &dyn Fn(&Figures) -> bool| standing.figures(card).iter().any(test);
        match self {
            Self::Word(word) => standing.folded_names(card).contains(word),
            Self::WholeName(name) => standing.folded_names(card).split('\n').any(|own| own == name),
            Self::Text(wording, pattern) => pattern.is_match(&standing.text(card, *wording)),
            Self::Colors(palette, passing, wanted) => {
                let colors = standing.colors(card, *palette);
                is_passing(passing, inclusion(colors.is_within(*wanted), wanted.is_within(colors)))
            }
            Self::ColorCount(palette, passing, count) => {
                passing.contains(&standing.colors(card, *palette).len().cmp(count))
            }
            Self::Number(figure, passing, operand) => any_face(&|face| {
                let other = match operand {
                    Operand::Number(number) => Some(*number),
                    Operand::Figure(other) => face.get(*other),
                };
                face.get(*figure)
                    .zip(other)
                    .is_some_and(|(own, other)| passing.contains(&own.total_cmp(&other)))
            }),
            Self::Rarity(passing, rarity) => {
                let own = standing.edition().and_then(|edition| edition.rarity);
                passing.contains(
                    &own.unwrap_or(card.rarity).scryfall_rank().cmp(&rarity.scryfall_rank()),
                )
            }
            Self::Format(format, allowance) => standing.is_in(*format, *allowance),
            Self::Is(state) => state.holds(card, standing),
            Self::Layout(word) => card.scryfall_layout() == *word,
            Self::Parity(is_even) => any_face(&|face| {
                face.get(Figure::ManaValue).is_some_and(|value| (value % 2.0 == 0.0) == *is_even)
            }),
            Self::Rank(passing, rank) => standing
                .facts()
                .and_then(|facts| facts.edhrec_rank)
                .is_some_and(|own| passing.contains(&own.cmp(rank))),
            Self::Cost(passing, cost) => any_face(&|face| {
                !face.cost.is_empty() && is_passing(passing, state::compare_costs(&face.cost, cost))
            }),
            Self::Produces(passing, wanted) => {
                let own = standing.mana_made(card);
                !own.is_empty()
                    && is_passing(passing, inclusion(own.is_within(*wanted), wanted.is_within(own)))
            }
            Self::Tag(tag) => standing.facts().is_some_and(|facts| facts.tags.contains(tag)),
            Self::Printing(test) => standing.edition().is_some_and(|edition| test.passes(edition)),
            Self::Order(_) | Self::Descending(_) => true,
            Self::Like(ranks) | Self::Owned(ranks) => ranks.contains_key(standing.name(card)),
            Self::Group(group) => ColorGroup::of(card) == *group,
            Self::Keyword(name) => standing.has_keyword(card, name),
        }
    }
}

impl Wording {
    /// Returns this text of each face, with each face starting a new line.
    pub fn of(self, card: &Card) -> String {
        let of_face = |face: &Face| match self {
            Self::Name => face.name.clone(),
            Self::Cost => face.cost.to_string(),
            Self::Type => face.type_line.clone(),
            Self::Rules => keyword::without_reminders(&face.rules.plain()).into_owned(),
            Self::FullRules => face.rules.plain(),
            Self::NamelessRules => face.nameless_rules(),
            Self::Status => card.design.status.clone(),
            Self::Tags => card.design.tags.clone(),
            Self::Notes => card.design.notes.clone(),
            Self::Flavor => face.flavor.as_str().to_owned(),
            Self::Artist => face.artist.as_deref().unwrap_or_default().to_owned(),
        };
        let texts: Vec<String> = card.faces.iter().map(of_face).collect();
        texts.join("\n")
    }
}

impl Palette {
    pub fn of(self, card: &Card) -> ColorSet {
        match self {
            Self::Colors => card.true_colors(),
            Self::Identity => card.color_identity(),
        }
    }
}
