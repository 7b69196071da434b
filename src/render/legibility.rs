//! This module finds what would be hard to read on a face that has been laid out.

use itertools::Itertools;

use super::geometry::Rect;
use super::item::{Item, Region};
use super::slots::{Filled, Setting};
use super::theme::Content;
use crate::card::sign::Sign;
use crate::card::{Card, Face, ManaSymbol};
use crate::text::{Diagnostic, pattern};

/// Returns the warnings for one face. `scale` is the share of its full size that the face is shown at, which is less
/// than 1 for half of a split card.
pub fn warnings(
    card: &Card,
    face: &Face,
    setting: &Setting<'_>,
    filled: &Filled,
    scale: f32,
) -> Vec<Diagnostic> {
    let name = &face.name;
    let style = &setting.renderer.theme.text;
    let mut warnings = Vec::new();
    warnings.extend(unknown_symbol(card, face));
    for (content, region, what) in
        [(Content::Title, Region::Title, "name"), (Content::Type, Region::Type, "type line")]
    {
        let Some(slot) = setting.slot(content) else {
            continue;
        };
        let least = style.tiny.min(slot.letter_size() * scale * 0.75);
        if filled
            .items
            .iter()
            .filter_map(Item::lettering)
            .any(|text| text.region == region && text.size * scale < least)
        {
            warnings.push(
                Diagnostic::warning(format!("the {what} of {name} is too small to read"))
                    .with_hint("shorten it"),
            );
        }
    }
    match &filled.rules {
        Some(rules) if rules.cut => {
            warnings.push(
                Diagnostic::warning(format!("the text of {name} does not fit its box, and is cut"))
                    .with_hint("shorten it"),
            );
        }
        Some(rules) if rules.size * scale < style.tiny.min(style.size * scale) => {
            let points = super::points(rules.size * scale);
            warnings.push(
                Diagnostic::warning(format!("the text of {name} is tiny: {points:.1} pt"))
                    .with_hint("shorten the rules or the flavour"),
            );
        }
        _ => {}
    }
    let listed: String = filled
        .items
        .iter()
        .filter_map(Item::lettering)
        .flat_map(|text| text.text.missing.iter().copied())
        .sorted_unstable()
        .dedup()
        .take(12)
        .collect();
    if !listed.is_empty() {
        warnings.push(
            Diagnostic::warning(format!("the font has no glyph for {listed} in {name}"))
                .with_hint("install a font that has it"),
        );
    }
    let boxes: Vec<Rect> = setting
        .slots()
        .filter(|slot| slot.content == Content::Text)
        .map(|slot| slot.rect)
        .collect();
    if !is_tidy(&filled.items, &boxes) {
        warnings.push(
            Diagnostic::warning(format!("some text of {name} lies outside its box"))
                .with_hint("check the theme's geometry"),
        );
    }
    warnings
}

/// Says whether the rules stay within their box and clear of the hint, the name is clear of the cost, and the size is
/// clear of the rules and the type line.
fn is_tidy(items: &[Item], boxes: &[Rect]) -> bool {
    let of = |wanted: Region| {
        items
            .iter()
            .filter_map(Item::bounds)
            .filter(move |(region, _)| *region == wanted)
            .map(|(_, rect)| rect)
    };
    let apart = |first: Region, second: Region| {
        of(first).all(|one| of(second).all(|other| !one.overlaps(other)))
    };
    of(Region::TextBox).all(|rect| boxes.iter().any(|one| one.holds(rect)))
        && apart(Region::Hint, Region::TextBox)
        && apart(Region::Title, Region::Cost)
        && apart(Region::Size, Region::TextBox)
        && apart(Region::Size, Region::Type)
}

fn unknown_symbol(card: &Card, face: &Face) -> Option<Diagnostic> {
    if face.cost.0.contains(&ManaSymbol::Sign(Sign::Unknown)) {
        return Some(Diagnostic::warning(format!(
            "the cost of {} is not understood, and is drawn as ?",
            face.name
        )));
    }
    let texts = [face.cost.to_string(), face.rules.plain()];
    let braced =
        texts.iter().flat_map(|text| pattern!(r"\{([A-Z2](?:/[A-Z])?)\}").captures_iter(text));
    let own = braced.filter(|found| {
        matches!(
            ManaSymbol::parse_braced(&found[1]),
            Some(ManaSymbol::Own(_) | ManaSymbol::OwnHybrid(..))
        )
    });
    let letters = own.flat_map(|found| found[1].split('/').map(str::to_owned).collect::<Vec<_>>());
    if let Some(letter) = letters.into_iter().find(|letter| {
        ManaSymbol::parse(letter).is_none() && !card.own_symbols.contains_key(letter)
    }) {
        let warning = Diagnostic::warning(format!(
            "{{{letter}}} in {} is no symbol, and is drawn as a letter",
            face.name
        ));
        return Some(warning.with_hint(format!(
            "a set gives it a picture with a record \"Mana Symbol: {letter}\""
        )));
    }
    let symbol = face.rules.unknown_symbol()?;
    Some(Diagnostic::warning(format!(
        "{symbol} in {} is no symbol, and is printed as typed",
        face.name
    )))
}
