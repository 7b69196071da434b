//! This module holds what a designer keeps with a card but never prints on it.

use super::color::ColorGroup;
use super::{Card, Face};

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Design {
    pub notes: String,
    pub status: String,
    pub tags: String,
    /// This says whether the card's keywords get their reminders. None leaves that to the set.
    pub reminders: Option<bool>,
}

impl Face {
    pub fn is_token(&self) -> bool {
        ["token", "emblem"]
            .into_iter()
            .any(|kind| self.has_type(kind) || self.template.as_deref() == Some(kind))
    }
}

impl Card {
    /// Says whether it is a token or an emblem. Those are numbered and counted apart from the set.
    pub fn is_token(&self) -> bool {
        self.front().is_token()
    }

    /// Says whether its status is `cut`, which a reason may follow, as in `cut (too strong)`. A cut card stays in its
    /// designer's files, but is left out of everything else unless it is asked for.
    pub fn is_cut(&self) -> bool {
        crate::text::pattern!(r"(?i)^\s*cut(?:$|\s*[(:,.;!-]| —)").is_match(&self.design.status)
    }

    /// Sums up what the card does, without its name. Creature types count only where it does nothing else.
    pub fn function(&self) -> String {
        let of_face = |face: &Face| {
            let rules = face
                .nameless_rules()
                .replace(|c: char| !c.is_alphanumeric() && !"+-~".contains(c), "");
            // A land's types make its mana, and those of an Aura or a Saga have rules too.
            let types = if rules.is_empty() || !face.is_creature() || face.is_land() {
                &face.type_line
            } else {
                face.types_and_subtypes().0
            };
            format!("{}|{:?}|{}", crate::text::fold(types), face.size, rules.to_lowercase())
        };
        self.faces.iter().map(of_face).collect()
    }

    /// Says whether a printed copy of one would do for the other. A new number is no reason to print again.
    pub fn prints_like(&self, other: &Self) -> bool {
        (&self.faces, self.layout, self.variant, self.rarity)
            == (&other.faces, other.layout, other.variant, other.rarity)
            && (&self.watermark, &self.theme) == (&other.watermark, &other.theme)
    }
}

/// Numbers the cards in order from `1/n` to `n/n`, and the tokens from `T1/t` to `Tt/t`. A cut card gets no number.
pub fn numbers<'a>(cards: impl Iterator<Item = &'a Card> + Clone) -> Vec<Option<String>> {
    let count = |is_token| {
        cards.clone().filter(|card| !card.is_cut() && card.is_token() == is_token).count()
    };
    let all_tokens = count(true);
    let all_others = count(false);
    let mut tokens = 0;
    let mut others = 0;
    let number = |card: &Card| {
        if card.is_cut() {
            None
        } else if card.is_token() {
            tokens += 1;
            Some(format!("T{tokens}/{all_tokens}"))
        } else {
            others += 1;
            Some(format!("{others}/{all_others}"))
        }
    };
    cards.map(number).collect()
}

/// Numbers the cards by colour and then by name, ignoring a leading "The", "A" or "An". Colourless cards that are not
/// artifacts come first, and basic lands come last.
pub fn number_as_real_sets(mut cards: Vec<&mut Card>) {
    cards.sort_by_cached_key(|card| {
        let group = ColorGroup::of(card);
        let front = card.front();
        let comes_first = group == ColorGroup::Artifact && !front.has_type("artifact");
        let basic = front.has_type("basic").then(|| front.mana_made().iter().next());
        let name = crate::text::pattern!(r"^(?:The|An?) ").replace(&card.name, "");
        (basic, !comes_first, group, crate::text::fold(&name))
    });
    let numbers = numbers(cards.iter().map(|card| &**card));
    for (card, number) in cards.into_iter().zip(numbers) {
        card.number = number;
    }
}
