//! This test checks that nothing that must be read lies on anything else, in any layout and theme.

use super::super::geometry::Rect;
use super::super::item::{Item, Region, Transform};
use super::super::symbol::Sprite;
use super::super::{Renderer, Theme};
use crate::card::{Card, Layout, RichText, Size};
use crate::spoiler::Spoiler;

/// Returns where each word, symbol and plate lies on the upright card.
fn placed(items: &[Item]) -> Vec<(Region, Rect)> {
    let of_item = |item: &Item| match item {
        Item::Group(transform, inner) => {
            let moved = |rect: Rect| match *transform {
                Transform::Turn(rotation) => rotation.on_card(rect),
                Transform::Fit { view, into } => {
                    let scale = into.width / view.width;
                    [
                        into.x + (rect.x - view.x) * scale,
                        into.y + (rect.y - view.y) * scale,
                        rect.width * scale,
                        rect.height * scale,
                    ]
                    .into()
                }
            };
            placed(inner).into_iter().map(|(region, rect)| (region, moved(rect))).collect()
        }
        Item::Sprite(Sprite::Shadow, ..) => Vec::new(),
        // The corners of a plate's rectangle are empty, and few letters reach their full height.
        _ => Vec::from_iter(
            item.bounds()
                .map(|(region, rect)| (region, rect.inset(1.0, rect.height.min(80.0) * 0.1))),
        ),
    };
    items.iter().flat_map(of_item).collect()
}

/// Returns the demo's cards, a copy of each with long text, and a two-faced copy of each that has one face.
fn cards() -> Vec<Card> {
    let texts =
        [include_str!("../../../demo/Layouts.txt"), include_str!("../../../demo/Lanternfall.txt")];
    let mut all: Vec<Card> = texts
        .iter()
        .flat_map(|text| Spoiler::parse(text, &Default::default()).cards)
        .map(|listed| listed.card)
        .collect();
    all.retain(|card| !card.front().is_a("bare"));
    for mut card in all.clone() {
        for face in &mut card.faces {
            face.rules = RichText::new(format!(
                "(A reminder of some length stands first.)\n{}\n{}",
                face.rules.as_str(),
                "More words. ".repeat(9)
            ));
            face.artist = Some("An Artist".into());
        }
        all.push(card.clone());
        if card.faces.len() == 1 {
            card.layout = Layout::TwoFaced;
            card.faces.push(card.front().clone());
            card.faces[1]
                .size
                .get_or_insert(Size::Body { power: "10".into(), toughness: "10".into() });
            all.push(card);
        }
    }
    all
}

#[test]
fn nothing_overlaps_in_any_layout_or_theme() {
    let cards = cards();
    let mut faults = std::collections::BTreeSet::new();
    for theme in Theme::SHIPPED {
        let renderer = Renderer::new(Theme::shipped(theme).unwrap(), None);
        for side in cards.iter().flat_map(|card| renderer.layout(card)) {
            let all = placed(&side.items);
            for (at, (region, rect)) in all.iter().enumerate() {
                let under = all[..at]
                    .iter()
                    .filter(|(other, place)| other != region && place.overlaps(*rect));
                // A size may stand on a plate.
                let under = under.filter(|(other, place)| {
                    (*other, *region) != (Region::Badge, Region::Size)
                        || !place.inset(0.0, -8.0).holds(*rect)
                });
                faults.extend(under.map(|(other, _)| {
                    format!("{theme} {}: {region:?} on {other:?}", side.template)
                }));
            }
            faults.extend(
                side.warnings
                    .iter()
                    .filter(|warning| warning.message.contains("to read"))
                    .map(|warning| format!("{theme}: {}", warning.message)),
            );
        }
    }
    assert!(faults.is_empty(), "{faults:#?}");
}
