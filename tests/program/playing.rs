//! These tests judge decks by the formats of play.

use serde_json::json;

use crate::sandbox::{Sandbox, fields};

fn with_cards() -> Sandbox {
    let sandbox = Sandbox::empty();
    let cards = [
        ("Ana", "{R}", "Legendary Creature — Elf", "Partner"),
        ("Bo", "{U}", "Legendary Creature — Elf", "Flying\nPartner (You can have two commanders.)"),
        ("Cy", "{R}", "Legendary Creature — Elf", "Choose a Background"),
        ("Past", "{U}", "Legendary Enchantment — Background", ""),
        ("Walker", "{R}", "Legendary Planeswalker — Wal", ""),
        ("Zap", "{R}", "Instant", "Extort (You may pay {W/B}.)"),
        ("Dip", "{1}", "Artifact", "{U}: Draw."),
        ("Mountain", "", "Basic Land — Mountain", ""),
    ];
    let cards = cards.map(|(name, cost, kind, text)| json!({"object": "card", "name": name, "mana_cost": cost, "type_line": kind, "oracle_text": text,
        "legalities": {"commander": "legal", "oathbreaker": "legal", "modern": if name == "Dip" { "banned" } else { "legal" }}}));
    sandbox.write("cards.json", json!(cards).to_string());
    sandbox
}

#[test]
fn each_rule_of_a_format_is_checked_and_auto_picks_the_format() {
    let sandbox = with_cards();
    for (format, deck, wanted) in [
        ("commander", "Commander|1 Ana|Deck|1 Zap|98 Mountain", ""),
        (
            "commander",
            "Commander|1 Ana|Deck|2 Zap|1 Dip|97 Mountain",
            "color-identity|too-large|too-many-copies",
        ),
        ("commander", "Commander|1 Ana|1 Bo|Deck|1 Dip|97 Mountain", ""),
        ("commander", "Commander|1 Past|1 Cy|Deck|98 Mountain", ""),
        ("commander", "// Commander|1 Ana|// Lands|99 Mountain", ""),
        ("commander", "// Commander|99 Mountain|1 Ana", "commander"),
        ("commander", "Commander|1 Ana|1 Cy|Deck|98 Mountain", "commander"),
        ("commander", "Commander|1 Walker|Deck|98 Mountain", "commander|too-small"),
        ("commander", "99 Mountain||1 Ana", ""),
        ("oathbreaker", "Commander|1 Walker|Deck|59 Mountain", "commander"),
        (
            "modern",
            "4 Zap|1 Dip|55 Mountain||1 Zap|15 Mountain",
            "banned|sideboard-size|too-many-copies",
        ),
        ("auto", "Commander|1 Walker|1 Zap|Deck|58 Mountain", ""),
        ("auto", "9 Zap|31 Mountain", ""),
        ("auto", "9 Zap|50 Mountain", "too-small|too-many-copies"),
        ("auto", "400 Zap", ""),
    ] {
        sandbox.write("A.txt", deck.replace('|', "\n"));
        let checked =
            sandbox.run(&format!("check A.txt --cards cards.json --format {format} --json")).json();
        assert_eq!(fields(&checked["decks"][0]["violations"], &["kind"]), wanted, "{deck}");
    }
    sandbox.run("check A.txt --cards cards.json --legal commander").says("card pool only");
    sandbox.run("check A.txt --cards cards.json --format comander").exits(2).says("commander");
}

#[test]
fn a_commander_deck_goes_to_manalink_and_back() {
    let sandbox = with_cards();
    sandbox.write("game.csv", "ID;Full Name\n1;Ana\n2;Mountain\n3;* Elder Dragon Highlander\n");
    let list = "Commander\n1 Ana\n\nDeck\n99 Mountain\n";
    let cards = "--cards game.csv --cards cards.json";
    sandbox.write("A.txt", list);
    sandbox.run(&format!("convert A.txt --to manalink --out A.dck {cards}")).exits(0);
    assert!(sandbox.read("A.dck").contains(".3\t1\t* Elder Dragon Highlander\r\n.1\t5\tAna\r\n"));
    sandbox.run(&format!("check A.dck --format auto {cards}")).exits(0);
    assert!(sandbox.run(&format!("convert A.dck --to arena --out - {cards}")).out.ends_with(list));
}

#[test]
fn cards_are_found_in_a_catalog_by_a_query() {
    let found = with_cards().run("cards -t:creature --cards cards.json --json").json();
    assert_eq!(fields(&found["cards"], &["name"]), "Dip|Mountain|Past|Walker|Zap");
}

#[test]
fn decks_of_two_formats_are_compared_and_only_new_copies_are_printed() {
    let sandbox = Sandbox::with_deck("242 4 Terror|91 20 Forest");
    sandbox.write("new.txt", "3 terror\n22 Forest\n1 Balance\n");
    let changes = sandbox.run("diff A.dck new.txt --json").exits(1).json();
    assert_eq!(
        fields(&changes["changes"], &["name", "before", "after"]),
        "Balance 0 1|Forest 20 22|Terror 4 3"
    );
    sandbox.run("diff A.dck A.dck").exits(0);
    sandbox.run("print new.txt --since A.dck --dpi 20").says("Wrote 3 cards");
}

#[test]
fn writing_in_place_keeps_the_originals_and_is_undone_except_where_edited_since() {
    let sandbox = Sandbox::with_deck("9 40 Forest");
    sandbox.write("sub/B.txt", "40 forest\n");
    sandbox.write("Fine.txt", "40 Forest\n");
    let original = sandbox.read("A.dck");
    sandbox
        .run("fix . --in-place")
        .exits(0)
        .says(&format!("Replacing .{}A.dck", std::path::MAIN_SEPARATOR))
        .says("Saved 2 decks");
    assert!(
        sandbox.read("A.dck").contains(".91\t40") && sandbox.read("sub/B.txt") == "40 Forest\n"
    );
    sandbox.run("fix . --in-place").exits(0).says("Saved 0 decks");
    sandbox.write("sub/B.txt", "41 Forest\n");
    sandbox.run("restore").exits(1).says("Put back 1 file").says("edited since");
    assert_eq!(
        (sandbox.read("A.dck"), sandbox.read("sub/B.txt").as_str()),
        (original, "41 Forest\n")
    );
    sandbox.run("restore").exits(2);
}

#[test]
fn a_stand_in_does_the_same_where_it_can_and_keeps_to_colours_copies_and_lists() {
    let sandbox =
        Sandbox::with_deck("9000 4 Plains Cat|9001 4 Sky Lord|9002 1 Nobody Knows|188 31 Plains");
    let card = |name, cost, size: u8, text| json!({"object": "card", "name": name, "mana_cost": cost, "type_line": "Creature — Cat", "power": size, "toughness": 1, "oracle_text": text});
    sandbox.write(
        "new.json",
        json!([card("Plains Cat", "{W}", 2, ""), card("Sky Lord", "{4}{W}", 4, "Flying")])
            .to_string(),
    );
    let offered = |flags: &str| {
        let checked = sandbox
            .run(&format!(
                "check A.dck --cards Manalink.csv --cards new.json --stand-ins --json {flags}"
            ))
            .json();
        let fixes = checked["decks"][0]["fixes"]
            .as_array()
            .unwrap()
            .iter()
            .filter(|fix| fix["kind"] == "stand-in")
            .cloned()
            .collect();
        assert!(checked.to_string().contains("catalog fetch"));
        fields(&fixes, &["card", "confidence", "reason"])
    };
    let best = offered("");
    assert!(
        best.starts_with("Savannah Lions guess")
            && best.contains("does the same")
            && best.contains("Serra Angel")
            && best.contains("keeps flying"),
        "{best}"
    );
    sandbox.write("Lists/One.txt", "Active = yes\n1;Savannah Lions\n");
    assert!(!offered("").contains("Savannah Lions"));
    assert!(
        !sandbox
            .fixed("--cards Manalink.csv --cards new.json --accept likely")
            .contains("Serra Angel")
    );
    assert!(
        sandbox
            .fixed("--cards Manalink.csv --cards new.json --stand-ins")
            .contains("\t4\tSerra Angel")
    );
}

#[test]
fn a_stand_in_joins_the_line_that_has_its_card_already() {
    let sandbox = Sandbox::with_deck("9000 2 Plains Cat|0 1 Savannah Lions|188 37 Plains");
    let cat = json!([{"object": "card", "name": "Plains Cat", "mana_cost": "{W}", "type_line": "Creature — Cat", "power": 2, "toughness": 1}]);
    sandbox.write("new.json", cat.to_string());
    let fixed = sandbox.fixed("--cards Manalink.csv --cards new.json --stand-ins");
    assert!(
        fixed.contains("\t3\tSavannah Lions") && fixed.matches("Lions").count() == 1,
        "{fixed}"
    );
}
