//! These tests plan a set, and look to real cards for advice.

use super::Session;

fn with_set(rules: &str) -> Session {
    Session::prepared("own/Set.txt", |demo| {
        let card = |name: &str, text: &str| {
            format!(
                r#"{{"object":"card","name":"{name}","mana_cost":"{{1}}{{R}}","type_line":"Instant","rarity":"rare","oracle_text":"{text}"}}"#
            )
        };
        let cards = [
            card("Ember Dart", "Ember Dart deals 2 damage to target creature."),
            card("Peek", "Draw a card."),
        ];
        std::fs::create_dir(demo.join("own")).unwrap();
        std::fs::write(demo.join("real.jsonl"), cards.join("\n")).unwrap();
        std::fs::write(demo.join("own/cardwright.toml"), "cards = \"../real.jsonl\"").unwrap();
        let set = format!(
            "Format: 2\nSkeleton: play-booster\n\nCard Name: Zap\nCost: R\nType: Instant\nRules Text: {rules}\n"
        );
        std::fs::write(demo.join("own/Set.txt"), set).unwrap();
    })
}

#[test]
fn one_key_takes_real_cards_words_for_the_sentence_and_keeps_its_number() {
    let mut session = with_set("Scry 1. Deal 4 damage to a target creature.");
    session.press("<End><Enter><Down><Down><Down><End>");
    insta::assert_snapshot!(session.press("<Five>"));
    session.press("<Enter><C-s>");
    assert!(session.read("own/Set.txt").contains("Scry 1. ~ deals 4 damage to target creature.\n"));
}

#[test]
fn enter_on_an_empty_slot_starts_its_card() {
    let mut session = with_set("Scry 1.");
    session.shows("i", "of 81 commons");
    session.press("l<Enter>Big<C-s>");
    let saved = session.read("own/Set.txt");
    assert!(saved.contains("Big\n") && saved.contains("Rarity:      common"), "{saved}");
}

#[test]
fn tab_completes_any_real_type_and_no_earlier_typo() {
    let mut session = with_set("Scry 1.\n\nCard Name: Odd\nType: Creature - Minotuar Vorrin");
    session.press("acreature<Enter>Ox<Enter><Enter>Mino<Tab> Vor<Tab> Wea<Tab><C-s>");
    assert!(session.read("own/Set.txt").contains("Creature - Minotaur Vorrin Weasel\n"));
}

#[test]
fn proofreading_shows_the_face_that_a_fix_is_on() {
    let mut session = with_set(
        "Transform it.\nLayout: transform\n---\nCard Name: Afterglow\nType: Instant\nFlavor Text: Only here.\nRules Text: Scry two.",
    );
    session.size = (160, 50);
    session.shows("P", "Only here.");
}

fn with_small_set() -> Session {
    Session::prepared("Small.txt", |demo| {
        std::fs::write(demo.join("Small.txt"), "Format: 2\n\nCard Name: Zap\nStatus: draft\n")
            .unwrap();
        std::fs::create_dir_all(demo.join("Artwork")).unwrap();
        image::RgbImage::new(8, 8).save(demo.join("Artwork/storm.png")).unwrap();
    })
}

#[test]
fn a_card_without_art_is_marked_and_gets_its_picture_from_a_list() {
    let mut session = with_small_set();
    session.shows("", "○ Zap");
    assert!(!session.press(":art<Enter><Enter>").contains('○'));
    session.press("<C-s>");
    assert!(session.read("Small.txt").ends_with("storm.png\n"));
}

#[test]
fn a_card_that_is_cut_and_brought_back_has_its_status_again() {
    let mut session = with_small_set();
    session.press(":cut<Enter><C-s>");
    assert!(session.read("Small.txt").contains("cut, was draft"));
    session.press(":cut<Enter><C-s>");
    assert!(session.read("Small.txt").ends_with("Status: draft\n"));
}

#[test]
fn the_header_is_changed_from_a_list_and_the_skeleton_is_then_in_sight() {
    let mut session = with_small_set();
    session.shows(":header<Enter>skel<Enter><Enter>", "play-booster");
    session.shows("<Esc>i", "Skeleton: 1 of");
}
