//! This module finds what is wrong with a card and has no single fix.

use serde::Serialize;

use super::dictionary::MAIN_TYPES;
use super::fault::Fault;
use crate::card::ability::{Badge, NUMERALS};
use crate::card::{Card, Face, Layout, Size, keyword};
use crate::spoiler::{Listed, Spoiler};
use crate::text::pattern;

#[derive(Clone, Debug, Serialize)]
pub struct Violation {
    pub line: usize,
    pub card: String,
    pub kind: Fault,
    pub message: String,
    /// This is the card's place in the set.
    #[serde(skip)]
    pub place: Option<usize>,
}

impl Violation {
    pub fn of(spoiler: &Spoiler, at: usize, kind: Fault, message: String) -> Self {
        let listed = &spoiler.cards[at];
        Self { line: listed.line(), card: listed.card.name.clone(), kind, message, place: Some(at) }
    }
}

/// A type that is misspelt or invented may have any size.
fn size_fault(face: &Face, is_front: bool) -> Option<(Fault, &'static str)> {
    let has_a_body = face.is_creature() || face.is_a("vehicle");
    let are_types_known = !face.type_line.is_empty()
        && face
            .types_and_subtypes()
            .0
            .split(' ')
            .all(|word| MAIN_TYPES.contains_key(&word.to_lowercase()));
    match &face.size {
        None if has_a_body => Some((Fault::NoSize, "needs a power and a toughness")),
        None if face.has_type("planeswalker") && is_front => {
            Some((Fault::NoLoyalty, "needs a loyalty"))
        }
        None if face.has_type("battle") => Some((Fault::NoDefense, "needs a defense")),
        Some(Size::Body { .. }) if are_types_known && !has_a_body && !face.is_a("spacecraft") => {
            Some((Fault::StraySize, "has a power and a toughness, but is no creature or Vehicle"))
        }
        Some(Size::Loyalty(_) | Size::Defense(_))
            if are_types_known && !face.has_type("planeswalker") && !face.has_type("battle") =>
        {
            Some(if has_a_body {
                (Fault::NoSize, "needs a power and a toughness")
            } else {
                (Fault::StraySize, "has a loyalty or defense, but is no planeswalker or battle")
            })
        }
        _ => None,
    }
}

fn unbalanced(text: &str) -> Option<char> {
    let mut open = Vec::new();
    for c in text.chars() {
        match (c, open.last()) {
            (')', Some('(')) | (']', Some('[')) | ('}', Some('{')) => _ = open.pop(),
            (')' | ']' | '}', last) => return Some(last.copied().unwrap_or(c)),
            ('(' | '[' | '{', _) => open.push(c),
            _ => {}
        }
    }
    open.pop().or_else(|| (text.matches(['"', '“', '”']).count() % 2 == 1).then_some('"'))
}

fn has_undefined_x(face: &Face) -> bool {
    let text = face.without_own_name(&face.rules.plain());
    let defines = pattern!(
        r"\{X\}|(?-u:\b)X (?:is|be|can|must|equals|=)|(?m:^[^.:\n]*X[^.:\n]*:)|(?i:pays?|additional cost[^.]*|value (?:of|for)|may [a-z]+|[a-z]—[a-z]+|choose) X|\[X\]"
    );
    text.contains('X')
        && pattern!(r"(?-u:\b)X(?-u:\b)").is_match(&keyword::without_reminders(&text))
        && !face.cost.to_string().contains('X')
        && !defines.is_match(&text)
}

fn missing_chapter(face: &Face) -> Option<&'static str> {
    let mut written = Vec::new();
    for ability in face.is_a("saga").then(|| face.abilities())? {
        if let Some(Badge::Chapters(numerals)) = ability.badge {
            written.extend(numerals);
        }
    }
    let is_there = |numeral: &&str| written.iter().any(|own| own == numeral);
    NUMERALS[..=NUMERALS.iter().rposition(is_there).unwrap_or(0)]
        .iter()
        .copied()
        .find(|numeral| !is_there(numeral))
}

fn has_unreachable_back(card: &Card, spoiler: &Spoiler) -> bool {
    let needs_turning =
        matches!((card.layout, card.variant), (Layout::TwoFaced | Layout::Flip, None));
    if !needs_turning || card.front().has_type("battle") || card.is_token() {
        return false;
    }
    let turns = pattern!(
        r"(?i-u)transform|convert|flip|meld|daybound|disturb|craft with|more than meets|turn (?:it |~ )?over|back face"
    );
    let text = card.front().rules.plain().to_lowercase();
    !turns.is_match(&text)
        && !spoiler.preamble.keywords().iter().any(|own| {
            turns.is_match(&own.reminder) && keyword::is_in(&own.name().to_lowercase(), &text)
        })
}

/// Finds the violations that show without looking at any other card.
pub fn of_card(spoiler: &Spoiler, at: usize) -> Vec<Violation> {
    let Listed { card, places } = &spoiler.cards[at];
    let mut found = Vec::new();
    for (number, face) in card.faces.iter().enumerate() {
        let place = &places[number.min(places.len() - 1)];
        let mut tell = |kind: Fault, what: &str| {
            found.push(Violation {
                line: place.lines.start,
                ..Violation::of(spoiler, at, kind, format!("{} {what}", face.name))
            })
        };
        if let Some((kind, what)) = size_fault(face, number == 0) {
            tell(kind, what);
        }
        // Each paragraph of a long speech opens with a quote, and only the last one closes.
        let flavor =
            pattern!(r#"([^"”\n])\n["“]"#).replace_all(face.flavor.as_str(), "$1\n").into_owned();
        let in_flavor = unbalanced(face.flavor.as_str()).and(unbalanced(&flavor));
        for (mark, field) in [(unbalanced(face.rules.as_str()), "rules"), (in_flavor, "flavour")] {
            if let Some(mark) = mark {
                tell(
                    Fault::Unbalanced,
                    &format!("has a {mark} without its partner in its {field}"),
                );
            }
        }
        if has_undefined_x(face) && (number == 0 || !card.front().cost.to_string().contains('X')) {
            tell(Fault::UndefinedX, "uses X, but has no X in a cost and no \"where X is\"");
        }
        // The cards of old lists were right under the rules of their day.
        if spoiler.style.is_set {
            super::omissions::of(face).into_iter().for_each(|(kind, what)| tell(kind, what));
        }
        if let Some(numeral) = missing_chapter(face) {
            tell(Fault::ChapterGap, &format!("has no chapter {numeral}"));
        }
    }
    if has_unreachable_back(card, spoiler) {
        found.push(Violation::of(
            spoiler,
            at,
            Fault::UnreachableBack,
            format!("nothing on {} turns it to its other face", card.front().name),
        ));
    }
    found
}
