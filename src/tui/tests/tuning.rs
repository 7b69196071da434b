use serde_json::json;

use super::Session;

/// The spells are played less and less often, from the first to the last.
const SPELLS: [&str; 8] =
    ["Quick Bolt", "Ember", "Cinder", "Spark", "Bolt Bender", "Ash", "Dud", "Flop"];

fn with_list(list: &str) -> Session {
    let card = |(at, name): (usize, &&str)| {
        json!({"object": "card", "name": name, "mana_cost": "{R}", "type_line": "Instant", "edhrec_rank": 4_u32.pow(at as u32),
            "oracle_text": format!("{name} deals {at} damage to any target."), "set": "tst", "prices": {"usd": "0.50"}})
    };
    let mut cards = Vec::from_iter(SPELLS.iter().enumerate().map(card));
    cards.push(json!({"object": "card", "name": "Mountain", "type_line": "Basic Land — Mountain"}));
    let mut session = Session::prepared("own", |demo| {
        let own = demo.join("own");
        std::fs::create_dir(&own).unwrap();
        std::fs::write(own.join("cards.json"), json!(cards).to_string()).unwrap();
        std::fs::write(demo.join("box.txt"), "1 Ember\n").unwrap();
        std::fs::write(
            own.join("cardwright.toml"),
            "cards = \"cards.json\"\ncollection = \"../box.txt\"\n",
        )
        .unwrap();
        std::fs::write(own.join("Mine.txt"), list).unwrap();
    });
    session.press("<Enter>");
    session
}

const WHOLE: &str = "4 Ash\n2 Dud\n2 Flop\n52 Mountain\n";

#[test]
fn an_accepted_offer_becomes_edits_and_a_rejected_one_gives_way() {
    let mut session = with_list(WHOLE);
    session.press("Phl<Enter>");
    insta::assert_snapshot!(session.screen());
    let screen = session.press("n");
    assert!(!screen.contains("Quick Bolt") && !screen.contains("Flop"), "{screen}");
    session.shows("u", "2 Flop → 2 Quick Bolt");
    session.press("gy:reject rest<Enter><C-s>");
    assert_eq!(session.read("own/Mine.txt"), "4 Ash\n2 Dud\n52 Mountain\n2 Quick Bolt\n");
}

#[test]
fn a_list_without_a_format_is_not_called_ready_to_play() {
    with_list(WHOLE).shows("", "F checks a deck for a format");
}

#[test]
fn a_deck_that_is_too_large_is_offered_a_cut_that_can_be_changed() {
    let mut session = with_list("Commander\n1 Ash\n\nDeck\n1 Dud\n1 Flop\n1 Spark\n97 Mountain\n");
    session.shows("Phh<Enter>", "Cut Flop");
    session.shows("espark<Enter>", "Cut Spark");
}

#[test]
fn offers_are_not_counted_as_fixes() {
    let screen = with_list(WHOLE).press("P<Enter>j");
    assert!(screen.contains("offers to review") && !screen.contains("fixes"), "{screen}");
}

#[test]
fn a_swap_can_cut_another_card() {
    let mut session = with_list(&format!("4 Quick Bolt\n2 Cinder\n{WHOLE}"));
    session.shows("P<Enter>ecinder<Enter>", "2 Cinder → 2 Ember");
}

#[test]
fn a_search_beside_a_deck_starts_with_played_cards_and_shows_what_is_owned() {
    let mut session = with_list(WHOLE);
    session.shows("aemb", "own  $0.50");
    session.press("<C-u>bolt<Enter><Esc><C-s>");
    assert!(session.read("own/Mine.txt").contains("1 Quick Bolt"));
}

#[test]
fn like_swaps_a_line_for_a_card_that_the_deck_lacks() {
    let mut session = with_list("3 Flop\n4 Quick Bolt\n");
    session.shows("gj:like<Enter>", "swap it in");
    session.press("<Enter><C-s>");
    assert_eq!(session.read("own/Mine.txt"), "4 Quick Bolt\n3 Ember\n");
}

#[test]
fn a_deck_is_compared_with_its_earlier_saves() {
    let mut session = with_list("3 Flop\n");
    session.press("G+<C-s>");
    session.shows("C", "Before the save of");
    session.shows("<Enter>", "+1 Flop");
}
