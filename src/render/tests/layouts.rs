//! These tests cover the special layouts in every shipped theme, and the finer points of typesetting.

use super::super::item::{Item, Lettering, Region};
use super::super::skin::{Hue, Skin};
use super::super::{NoPictures, Renderer, Theme};
use super::{CLASSIC, card, right, words};
use crate::spoiler::Spoiler;

fn demo() -> Spoiler {
    Spoiler::parse(include_str!("../../../demo/Layouts.txt"), &Default::default())
}

fn text(fields: &str, region: Region) -> String {
    words(fields, region).iter().map(|word| word.text.text.as_str()).collect::<Vec<_>>().join(" ")
}

#[test]
fn every_layout_has_its_template_and_no_warning_in_every_theme() {
    for name in Theme::SHIPPED {
        let renderer = Renderer::new(Theme::shipped(name).unwrap(), None);
        let sides: Vec<_> = demo().each_card().flat_map(|card| renderer.layout(card)).collect();
        assert_eq!(sides.iter().flat_map(|side| &side.warnings).count(), 0, "{name}");
        assert_eq!(
            sides.iter().map(|side| side.template.as_str()).collect::<Vec<_>>().join(" "),
            "saga saga class case adventure prepare modal modal meld meld battle transform aftermath room vehicle prototype devoid normal normal \
 planeswalker full-art plane scheme station mutate normal split borderless token token emblem"
        );
    }
}

#[test]
fn the_draft_theme_takes_under_a_tenth_of_the_ink() {
    let ink = |name| {
        let renderer = Renderer::new(Theme::shipped(name).unwrap(), None);
        let drawn = |card| {
            renderer.paint(card, &renderer.layout(card)[0], &NoPictures, 40, &mut Vec::new()).rgb()
        };
        demo()
            .each_card()
            .collect::<Vec<_>>()
            .into_iter()
            .flat_map(drawn)
            .map(|channel| u64::from(255 - channel))
            .sum::<u64>()
    };
    let draft = ink("draft");
    assert!(
        draft * 10 < ink("classic") && draft * 10 < ink("current"),
        "{draft} {} {}",
        ink("classic"),
        ink("current")
    );
}

#[test]
fn a_template_that_the_theme_lacks_is_a_warning() {
    let set = Spoiler::parse("Format: 2\n\nCard Name: A\nTemplate: fancy", &Default::default());
    assert!(
        CLASSIC.layout(&set.cards[0].card)[0].warnings[0].message.contains("no template \"fancy\"")
    );
}

#[test]
fn each_side_hints_at_the_other() {
    let set = demo();
    let hints = |name: &str| {
        let sides = CLASSIC.layout(set.each_card().find(|card| card.name == name).unwrap());
        let hint = |item: &Item| {
            item.lettering()
                .filter(|word| word.region == Region::Hint)
                .map(|word| word.text.text.clone())
        };
        sides.iter().flat_map(|side| side.items.iter().filter_map(hint)).collect::<Vec<_>>()
    };
    assert_eq!(hints("Low Tide Ambush"), ["Land", "Instant"]);
    assert_eq!(hints("Left Hand of Dusk"), ["Dusk Entire  7/7", "Left Hand of Dusk"]);
}

#[test]
fn a_type_line_has_a_long_dash_and_a_bullet_hangs() {
    assert_eq!(text("A\nType: Creature - Ox", Region::Type), "Creature — Ox");
    let mode = words(&format!("A\nRules Text: • {}", "word ".repeat(12)), Region::TextBox);
    assert_eq!(
        mode.iter().find(|word| word.baseline > mode[0].baseline).unwrap().x.round(),
        mode[1].x.round()
    );
}

#[test]
fn an_amount_never_parts_from_its_keyword() {
    for length in 0..24 {
        let all = words(
            &format!("A\nRules Text: Draw a card and {} then scry 2. Rest.", "i".repeat(length)),
            Region::TextBox,
        );
        let at = all.iter().position(|word| word.text.text == "scry").unwrap();
        assert_eq!(all[at].baseline, all[at + 1].baseline);
    }
}

#[test]
fn text_flows_round_the_size_box() {
    let modern = Renderer::new(Theme::shipped("modern").unwrap(), None);
    let sides: Vec<_> = (70..100)
        .flat_map(|words| {
            modern.layout(&card(&format!(
                "A\nType: Creature\nPow/Tgh: 1/1\nRules Text: {}",
                "word ".repeat(words)
            )))
        })
        .collect();
    let words = sides.iter().flat_map(|side| &side.items).filter_map(Item::lettering);
    let beside: Vec<&Lettering> = words
        .filter(|word| word.region == Region::TextBox && word.baseline + word.size * 0.24 > 919.0)
        .collect();
    assert!(!beside.is_empty() && beside.iter().all(|word| right(word) < 561.0));
}

#[test]
fn a_split_card_has_text_nearly_as_large_as_any() {
    assert!(
        CLASSIC.layout(&card(
            "A // B\nCost: R // U\nType: Instant // Instant\nRules Text: Rest. // Rise."
        ))[0]
            .text_size
            > 34.0
    );
}

#[test]
fn two_colours_run_the_same_way_on_lands_and_spells() {
    let lines = |fields| Skin::of(card(fields).front()).map(|skin| skin.line);
    assert_eq!(
        lines("A\nType: Land\nRules Text: T: Add W or G."),
        lines("A\nCost: GW\nType: Instant")
    );
    assert_eq!(Skin::of(card("A\nCost: U\nRules Text: Devoid").front())[0].ground, Hue::Colorless);
}

#[test]
fn ten_red_cards_have_ten_pictures() {
    let pictures: Vec<_> = (0..10)
        .map(|at| CLASSIC.generated_art(card(&format!("Imp {at}\nCost: R")).front(), (57, 46)))
        .collect();
    for (at, first) in pictures.iter().enumerate() {
        for second in &pictures[..at] {
            let apart: usize = first
                .bytes()
                .iter()
                .zip(second.bytes())
                .map(|(one, other)| usize::from(one.abs_diff(*other)))
                .sum();
            assert!(apart / (57 * 46 * 3) >= 10, "{}", apart / (57 * 46 * 3));
        }
    }
}
