//! These tests cover stand-ins for the cards of a present-day list, and the search for cards that are alike.

use serde_json::{Value, json};

use crate::sandbox::{Sandbox, fields};

/// Each row is `name|cost|type|rules|size`. A card whose name starts with Old is banned.
pub fn catalog(rows: &[&str]) -> String {
    let card = |row: &&str| {
        let cells: Vec<&str> = row.split('|').collect();
        let size = cells.get(4).and_then(|size| size.split_once('/'));
        let standing = if row.starts_with("Old") { "banned" } else { "legal" };
        json!({
         "object": "card", "name": cells[0], "mana_cost": cells[1], "type_line": cells[2], "oracle_text": cells[3],
         "power": size.map(|size| size.0), "toughness": size.map(|size| size.1),
         "legalities": { "modern": standing, "commander": standing },
        })
    };
    rows.iter().map(card).collect::<Value>().to_string()
}

fn with_cards() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write(
        "new.json",
        catalog(&[
            "Old Flood|{2}{W}{W}|Sorcery|Destroy all creatures.",
            "Old Tide|{3}{W}|Sorcery|Destroy all creatures. You gain 1 life.",
            "Last Light|{3}{W}{W}|Sorcery|Destroy all creatures.",
            "Black Dusk|{2}{B}{B}|Sorcery|Destroy all creatures.",
            "Quiet Word|{2}{W}{W}|Sorcery|You gain 7 life.",
            "Plains Cat|{W}|Creature — Cat||2/1",
            "Old Queen|{W}{B}|Legendary Creature — Elf|Flying|2/2",
            "Pale Prince|{W}{W}|Legendary Creature — Elf|Flying|2/2",
            "Dusk Moth|{W}{B}|Creature — Insect|Flying|2/2",
            "Grey Duke|{2}{W}{B}|Legendary Creature — Ox||4/4",
            "Plains||Basic Land — Plains|",
        ]),
    );
    sandbox
}

fn offers(sandbox: &Sandbox, list: &str, flags: &str) -> String {
    sandbox.write("deck.txt", list);
    let checked =
        sandbox.run(&format!("check deck.txt --cards new.json --stand-ins --json {flags}")).json();
    fields(&checked["decks"][0]["fixes"], &["card", "grade"])
}

#[test]
fn an_illegal_card_is_offered_a_legal_one_of_the_decks_colours() {
    assert_eq!(
        offers(&with_cards(), "4 Old Flood\n56 Plains\n", "--format modern"),
        "Last Light close"
    );
}

#[test]
fn a_commanders_stand_in_can_lead_and_covers_its_colours() {
    let offered = offers(&with_cards(), "Commander\n1 Old Queen\n\nDeck\n99 Plains\n", "");
    assert!(offered.starts_with("Grey Duke"), "{offered}");
}

#[test]
fn a_singleton_deck_stays_singleton_and_keeps_to_its_commanders_colours() {
    let list = "Commander\n1 Pale Prince\n\nDeck\n1 Black Dusk\n1 Last Light\n97 Plains\n";
    assert_eq!(offers(&with_cards(), list, ""), "Quiet Word poor");
}

#[test]
fn a_list_becomes_a_manalink_deck_in_one_step() {
    let sandbox = with_cards();
    sandbox.write("deck.txt", "4 Plains Cat\n36 Plains\n");
    let convert =
        "convert deck.txt --to manalink --cards Manalink.csv --cards new.json --out A.dck";
    sandbox.run(convert).exits(2).says("--stand-ins");
    sandbox
        .run(&format!("{convert} --stand-ins"))
        .exits(0)
        .says("Savannah Lions is a close stand-in");
    assert!(sandbox.read("A.dck").contains("4\tSavannah Lions"));
}

#[test]
fn like_lists_the_nearest_first_and_joins_other_terms() {
    let sandbox = with_cards();
    let found = |query: &str| {
        fields(
            &sandbox.run(&format!("cards {query} --cards new.json --json")).json()["cards"],
            &["name"],
        )
    };
    assert_eq!(found("like:'Old~Flood'~f:modern"), "Last Light|Black Dusk");
    assert_eq!(found("like:'Old~Flood'~c:b"), "Black Dusk");
    sandbox.write("set.txt", "Format: 2\n\nCard Name: Ox\nType: Creature\n\nCard Name: Doom\nType: Sorcery\nRules Text: Destroy all lands.\n");
    assert_eq!(found("like:'Old~Flood' set.txt"), "Doom");
    sandbox.run("cards like:Flood --cards new.json").exits(2).says("Old Flood");
}
