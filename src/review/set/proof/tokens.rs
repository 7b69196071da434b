//! This module finds the tokens that a set's cards create and that the set lacks, and proposes a card for each.

use rustc_hash::FxHashSet;

use super::fault::Fault;
use super::soundness::Violation;
use crate::card::tokens::{self, Mention};
use crate::catalog::{Catalog, Detail};
use crate::review::proposals::{Confidence, Proposal};
use crate::review::set::{TextFix, TextKind};
use crate::spoiler::set::write;
use crate::spoiler::{Field, Spoiler};
use crate::text::lines::line_ending;
use crate::text::wording::capitalised;

/// Returns each missing token once, with the place of the first card that creates it. A set with no tokens at
/// all has not begun on them, and is told only of the first.
fn missing(spoiler: &Spoiler) -> Vec<(usize, Mention)> {
    let own = tokens::among(spoiler.each_card());
    let mut seen = FxHashSet::default();
    let mut all = Vec::new();
    for (at, card) in spoiler.each_card().enumerate().filter(|(_, card)| !card.is_cut()) {
        let makers = card.faces.iter().filter(|face| face.rules.as_str().contains("token"));
        let lacking =
            |mention: &Mention| seen.insert(mention.summary()) && mention.among(&own).is_none();
        all.extend(makers.flat_map(tokens::mentions).filter(lacking).map(|mention| (at, mention)));
    }
    if own.is_empty() {
        all.truncate(1);
    }
    all
}

pub fn violations(spoiler: &Spoiler) -> Vec<Violation> {
    let has_some = spoiler.each_card().any(|card| card.is_token());
    let lack = if has_some { "the set has no such token" } else { "the set has no tokens yet" };
    let violation = |(at, mention): (usize, Mention)| {
        let message = format!(
            "{} makes a token ({}), and {lack}",
            spoiler.cards[at].card.name,
            mention.summary()
        );
        Violation::of(spoiler, at, Fault::MissingToken, message)
    };
    missing(spoiler).into_iter().map(violation).collect()
}

/// Turns `flying and "{T}: Scry 1."` into a line of keywords and a line for each quoted ability.
fn rules_of(given: &str) -> String {
    let keywords = given
        .split('"')
        .step_by(2)
        .flat_map(|words| words.split(','))
        .flat_map(|words| words.split(" and "));
    let keywords = keywords
        .map(|words| words.trim().trim_start_matches("and "))
        .filter(|words| !["", "and"].contains(words));
    let keywords = capitalised(&Vec::from_iter(keywords).join(", "));
    let quoted = given
        .split('"')
        .skip(1)
        .step_by(2)
        .map(|ability| ability.trim_end_matches([',', '.']).to_owned() + ".");
    Vec::from_iter([keywords].into_iter().filter(|line| !line.is_empty()).chain(quoted)).join("\n")
}

fn record(mention: &Mention, catalog: &Catalog) -> String {
    let kinds = mention.kinds.join(" ");
    // The rules define such tokens as Treasure, so a card that creates one gives only its name.
    let defined = catalog
        .find(&kinds)
        .map(|key| &catalog[key])
        .filter(|known| known.detail == Detail::Token && mention.types.is_empty());
    let (type_line, rules) = match defined.map(|known| known.card.front()) {
        Some(face) => (face.type_line.clone(), face.rules.plain()),
        None if mention.types.is_empty() && mention.size.is_none() => {
            (format!("Token Artifact - {kinds}"), rules_of(&mention.given))
        }
        None if mention.types.is_empty() => {
            (format!("Token Creature - {kinds}"), rules_of(&mention.given))
        }
        None => (format!("Token {} - {kinds}", mention.types.join(" ")), rules_of(&mention.given)),
    };
    let colors = Vec::from_iter(mention.colors.iter().map(|color| color.word())).join(", ");
    let mut fields = vec![
        (Field::Name, mention.name.clone().unwrap_or(kinds)),
        (Field::Color, colors),
        (Field::Type, type_line),
        (Field::Size, mention.size.clone().unwrap_or_default()),
        (Field::Rules, rules),
    ];
    fields.retain(|(_, value)| !value.is_empty());
    write::record(&fields)
}

/// A new card is never more than a guess, so that only the designer's own yes adds it.
pub fn proposals(text: &str, spoiler: &Spoiler, catalog: &Catalog) -> Vec<TextFix> {
    let proposal = |(at, mention): (usize, Mention)| {
        let maker = &spoiler.cards[at];
        let record = record(&mention, catalog);
        let end = maker.places.iter().map(|place| place.span.end).max()?;
        let reason =
            format!("{} creates this token, and the set has no card for it.", maker.card.name);
        let new = format!("\n\n{}", record.trim_end()).replace('\n', line_ending(text, "\n"));
        let key = format!("token:{}", mention.summary());
        let fix = TextFix {
            confidence: Confidence::Guess,
            card: Some(maker.card.name.clone()),
            rule: Some(<&str>::from(Fault::MissingToken).to_owned()),
            place: Some(at),
            ..Proposal::new(TextKind::Token, key, maker.line(), [String::new(), record], reason)
        };
        Some(fix.making((end..end, new)))
    };
    missing(spoiler).into_iter().filter_map(proposal).collect()
}
