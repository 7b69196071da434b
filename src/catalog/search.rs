//! This module runs a query over a catalog, quickly enough to keep up with typing.

use std::borrow::Cow;

use rayon::prelude::*;

use super::{CardKey, Catalog, Detail, Known, Legality};
use crate::card::edition::{Edition, Facts};
use crate::card::identity::ColorSet;
use crate::card::production::ManaKinds;
use crate::card::query::{Allowance, Figures, Palette, Query, Standing, States, Unlisted, Wording};
use crate::card::{Card, Numbering};
use crate::parallel;
use crate::text::fold;

/// Cards are searched this many at a time, so that a search that has enough can stop.
const BATCH: usize = 4096;
static BLANK: std::sync::LazyLock<Card> = std::sync::LazyLock::new(Card::default);

/// This holds the facts that would be too slow to work out for every card at each keystroke.
#[derive(serde::Serialize, serde::Deserialize, Debug)]
pub struct Indexed {
    key: CardKey,
    is_token: bool,
    folded_names: String,
    type_lines: String,
    rules: String,
    /// This is None where the rules do not name the card.
    nameless_rules: Option<String>,
    colors: ColorSet,
    identity: ColorSet,
    figures: Vec<Figures>,
    states: States,
    #[serde(skip)]
    mana_made: std::sync::OnceLock<ManaKinds>,
}

impl Indexed {
    fn new(key: CardKey, Known { card, detail, .. }: &Known) -> Self {
        let rules = Wording::Rules.of(card);
        Self {
            key,
            is_token: *detail == Detail::Token,
            folded_names: Unlisted.folded_names(card).into_owned(),
            type_lines: Wording::Type.of(card),

            nameless_rules: Some(Wording::NamelessRules.of(card))
                .filter(|nameless| *nameless != rules),
            rules,
            colors: Palette::Colors.of(card),
            identity: Palette::Identity.of(card),
            figures: Figures::of_each_face(card),
            states: States::of(card),
            mana_made: Default::default(),
        }
    }
}

struct SearchedCard<'a>(&'a Catalog, &'a Indexed, Option<&'a Edition>);

impl Standing for SearchedCard<'_> {
    fn name<'a>(&'a self, _: &'a Card) -> &'a str {
        self.0.name_of(self.1.key)
    }

    fn folded_names(&self, _: &Card) -> Cow<'_, str> {
        self.1.folded_names.as_str().into()
    }

    fn text(&self, card: &Card, wording: Wording) -> Cow<'_, str> {
        match wording {
            Wording::Type => self.1.type_lines.as_str().into(),
            Wording::Rules => self.1.rules.as_str().into(),
            Wording::NamelessRules => {
                self.1.nameless_rules.as_deref().unwrap_or(&self.1.rules).into()
            }
            Wording::Artist | Wording::Flavor
                if let Some(edition) = self.2
                    && let Some(details) = &edition.details
                    && !details.credits.is_empty() =>
            {
                let text = |(artist, flavor): &(String, String)| {
                    if wording == Wording::Artist { artist.clone() } else { flavor.clone() }
                };
                Vec::from_iter(details.credits.iter().map(text)).join("\n").into()
            }
            _ => wording.of(card).into(),
        }
    }

    fn colors(&self, _: &Card, palette: Palette) -> ColorSet {
        match palette {
            Palette::Colors => self.1.colors,
            Palette::Identity => self.1.identity,
        }
    }

    fn figures(&self, _: &Card) -> Cow<'_, [Figures]> {
        self.1.figures.as_slice().into()
    }

    fn states(&self, _: &Card) -> States {
        self.1.states
    }

    fn is_in(&self, format: usize, allowance: Allowance) -> bool {
        let legality = self.0.legality(self.1.key, format);
        match allowance {
            Allowance::Playable => legality >= Legality::Restricted,
            Allowance::Restricted => legality == Legality::Restricted,
            Allowance::Banned => legality == Legality::Banned,
        }
    }

    fn facts(&self) -> Option<&Facts> {
        Some(&self.0[self.1.key].facts)
    }

    fn edition(&self) -> Option<&Edition> {
        self.2
    }

    fn mana_made(&self, card: &Card) -> ManaKinds {
        let stated = self.0[self.1.key].facts.produces.as_deref();
        stated.map_or_else(
            || *self.1.mana_made.get_or_init(|| card.mana_kinds()),
            ManaKinds::from_letters,
        )
    }

    fn has_keyword(&self, card: &Card, name: &str) -> bool {
        match &self.0[self.1.key].facts.keywords {
            Some(stated) => stated.iter().any(|own| own.eq_ignore_ascii_case(name)),
            None => {
                self.1.rules.to_lowercase().contains(name.trim_start_matches("land"))
                    && Unlisted.has_keyword(card, name)
            }
        }
    }

    fn is_coded(&self) -> bool {
        self.0[self.1.key].is_coded()
    }
}

impl Known {
    /// Says whether Manalink can play the card.
    pub fn is_coded(&self) -> bool {
        self.identity(Numbering::Manalink, None)
            .is_some_and(|identity| !identity.uncoded && !identity.token)
    }
}

fn has_in_order(name: &str, letters: &str) -> bool {
    let mut rest = name.bytes();
    letters.bytes().all(|letter| rest.any(|own| own == letter))
}

impl Catalog {
    /// The index is in the order of the cards' names.
    fn index(&self) -> &[Indexed] {
        let build = || {
            self.read_all();
            // The cards are sorted first, so that the texts lie in memory in the order in which a search reads them.
            let mut cards: Vec<(CardKey, &Known)> =
                self.iter().filter(|(_, known)| !known.card.is_no_card()).collect();
            cards.sort_by_cached_key(|(_, known)| Unlisted.folded_names(&known.card));
            cards.into_iter().map(|(key, known)| Indexed::new(key, known)).collect()
        };
        self.worked_out(&self.alphabet, "search", build).as_slice()
    }

    pub(super) fn read_all(&self) {
        parallel::for_each_index(self.len(), &|at| _ = &self[CardKey(at as u32)]);
    }

    /// Builds the indexes ahead of time, so that the first search need not wait for them.
    pub fn prepare_searches(&self) {
        self.index();
        self.read_all();
        self.near();
        self.likeness();
    }

    fn passes(&self, card: &Indexed, query: &Query, by_printing: bool) -> bool {
        let known = &self[card.key];
        let as_printed = |edition| query.matches(&known.card, &SearchedCard(self, card, edition));
        if by_printing && !known.editions.is_empty() {
            known.own_editions().map(Some).any(as_printed)
        } else {
            as_printed(None)
        }
    }

    pub fn identities(&self) -> impl Iterator<Item = (CardKey, ColorSet)> {
        self.index().iter().map(|card| (card.key, card.identity))
    }

    pub fn matches(&self, key: CardKey, query: &Query) -> bool {
        self.passes(&Indexed::new(key, &self[key]), query, query.is_about_printings())
    }

    /// Returns the matching cards in the query's order, or else by name. Tokens are left out unless it asks for them.
    pub fn search(&self, query: &Query) -> impl Iterator<Item = CardKey> {
        let seeks_tokens = query.seeks_tokens();
        let by_printing = query.is_about_printings();
        // Most searches ask only for what the index holds, and then no card has to be read.
        let unread = query.asks_only_the_standing().then(|| &*BLANK);
        let matches = move |card: &&Indexed| {
            (seeks_tokens || !card.is_token)
                && match unread {
                    Some(blank) => query.matches(blank, &SearchedCard(self, card, None)),
                    None => self.passes(card, query, by_printing),
                }
        };
        let batch = if query.sorts() { usize::MAX } else { BATCH };
        self.index().chunks(batch).flat_map(move |batch| {
            let mut found: Vec<&Indexed> = batch.par_iter().filter(matches).collect();
            if query.sorts() {
                query.sort(&mut found, |&card| {
                    let known = &self[card.key];
                    (&known.card, SearchedCard(self, card, None), known.own_editions())
                });
            }
            found.into_iter().map(|card| card.key)
        })
    }

    /// Returns the cards whose names start with the text, then those that contain it, and then those that have each
    /// word's letters in order.
    pub fn named_like(&self, typed: &str) -> impl Iterator<Item = CardKey> {
        let whole: String = fold(typed);
        let words: Vec<String> = typed.split_whitespace().map(fold).collect();
        let mut ranks: [Vec<CardKey>; 3] = Default::default();
        for Indexed { key, folded_names: name, .. } in self.index() {
            if words.iter().all(|word| has_in_order(name, word)) {
                ranks[name.find(&whole).map_or(2, |at| at.min(1))].push(*key);
            }
        }
        ranks.into_iter().flatten()
    }

    /// Takes out the cards that have a word which starts with what is typed. Returns them with the very name first,
    /// and then the most played.
    pub fn take_likeliest(&self, typed: &str, cards: &mut Vec<CardKey>) -> Vec<CardKey> {
        let start = typed.trim().to_lowercase();
        let named = self.find(typed);
        let is_likely =
            |key: &mut CardKey| named == Some(*key) || has_a_word_with(self.name_of(*key), &start);
        let mut likely: Vec<CardKey> = cards.extract_if(.., is_likely).collect();
        likely.sort_by_cached_key(|&key| (named != Some(key), self[key].rank()));
        likely
    }
}

/// Says whether a word of a name starts with the text, which is in lower case.
fn has_a_word_with(name: &str, start: &str) -> bool {
    let name = name.to_lowercase();
    name.match_indices(start).any(|(at, _)| !name[..at].ends_with(char::is_alphanumeric))
}
