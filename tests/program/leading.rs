//! These tests cover commanders and companions.

use serde_json::{Value, json};

use crate::sandbox::{Sandbox, fields};

/// Each row holds a name, a cost, a type line and rules.
const CARDS: [[&str; 4]; 16] = [
    ["Red Chief", "{R}", "Legendary Creature — Cat", "Partner"],
    [
        "Piper",
        "{5}",
        "Legendary Creature — Elf",
        "If Piper is your commander, choose a color before the game begins.\nPartner",
    ],
    ["Iron Chief", "{4}", "Legendary Creature — Golem", ""],
    ["Barred Chief", "{R}", "Legendary Creature — Orc", ""],
    [
        "Keruga, the Macrosage",
        "{3}{R}{R}",
        "Legendary Creature — Dinosaur",
        "Companion — Dear cards.",
    ],
    ["Kit", "{W}", "Creature — Cat", ""],
    ["Mimic", "{1}{W}", "Artifact Creature — Shapeshifter", "Changeling"],
    ["Knight", "{1}{W}{W}", "Creature — Knight", "Other creatures have \"{T}: Scry 1.\""],
    ["Blade", "{2}", "Artifact — Equipment", "Equip {1}"],
    ["Well", "{4}", "Artifact", "{T}: Scry 1."],
    ["Spark", "{R}", "Instant", ""],
    ["Storm", "{2}{G}{G}", "Sorcery", ""],
    ["Ebb // Surge", "{U} // {1}{U}", "Instant // Sorcery", ""],
    ["Plains", "", "Basic Land — Plains", ""],
    ["Island", "", "Basic Land — Island", ""],
    ["Mountain", "", "Basic Land — Mountain", ""],
];

fn sandbox() -> Sandbox {
    let card = |[name, cost, types, rules]: [&str; 4]| {
        let duel = if name == "Barred Chief" { "restricted" } else { "legal" };
        let legalities = json!({ "duel": duel, "commander": "legal", "standardbrawl": "legal" });
        json!({ "object": "card", "name": name, "mana_cost": cost, "type_line": types, "oracle_text": rules, "legalities": legalities })
    };
    let sandbox = Sandbox::empty();
    sandbox.write("cards.json", Value::from_iter(CARDS.map(card)).to_string());
    sandbox
}

/// Returns the kinds of a deck's violations. The deck's lines are separated by `|`.
fn faults(sandbox: &Sandbox, deck: &str, flags: &str) -> String {
    sandbox.write("d.txt", deck.replace('|', "\n"));
    let checked = sandbox.run(&format!("check d.txt --cards cards.json --json {flags}")).json();
    fields(&checked["decks"][0]["violations"], &["kind"])
}

#[test]
fn a_deck_that_names_a_commander_is_judged_by_its_rules() {
    let sandbox = sandbox();
    for (deck, flags, wanted) in [
        ("Commander|1 Red Chief||Deck|1 Kit|98 Mountain", "", "color-identity"),
        ("Commander|1 Red Chief||Deck|1 Kit|98 Mountain", "--format off", ""),
        ("// COMMANDER|1 Red Chief||1 Kit|98 Mountain", "", "color-identity"),
        ("Commander|1 Red Chief|1 Piper||Deck|1 Kit|40 Plains|57 Mountain", "", ""),
        ("Commander|1 Red Chief|1 Piper||Deck|1 Storm|40 Plains|57 Mountain", "", "color-identity"),
        ("Commander|1 Iron Chief||Deck|59 Island", "--format standardbrawl", ""),
        (
            "Commander|1 Iron Chief||Deck|1 Plains|58 Island",
            "--format standardbrawl",
            "color-identity",
        ),
        ("Commander|1 Iron Chief||Deck|99 Island", "", "color-identity"),
        ("Commander|1 Barred Chief||Deck|99 Mountain", "--format duel", "commander"),
        ("Commander|1 Red Chief||Deck|1 Barred Chief|98 Mountain", "--format duel", ""),
        ("99 Mountain||1 Keruga, the Macrosage", "--format commander", ""),
        ("99 Mountain||1 Keruga, the Macrosage|1 Red Chief", "--format commander", "companion"),
    ] {
        assert_eq!(faults(&sandbox, deck, flags), wanted, "{deck} {flags}");
    }
}

#[test]
fn each_companion_has_its_condition_checked() {
    let sandbox = sandbox();
    for (companion, allowed, refused) in [
        ("Gyruda, Doom of Depths", "1 Blade|1 Storm", "1 Ebb // Surge"),
        ("Jegantha, the Wellspring", "1 Mimic|1 Well", "1 Ebb // Surge"),
        ("Kaheera, the Orphanguard", "1 Kit|1 Mimic|1 Spark", "1 Knight"),
        ("Keruga, the Macrosage", "1 Ebb // Surge|1 Well", "1 Blade"),
        ("Lurrus of the Dream-Den", "1 Storm|1 Blade", "1 Well"),
        ("Lutri, the Spellchaser", "1 Kit|1 Spark", "1 Kit|1 Spark|1 Kit"),
        ("Obosh, the Preypiercer", "1 Kit|1 Ebb // Surge", "1 Blade"),
        ("Umori, the Collector", "1 Mimic|1 Well", "1 Mimic|1 Well|1 Kit"),
        ("Yorion, Sky Nomad", "20 Island", "19 Island"),
        ("Zirda, the Dawnwaker", "1 Blade|1 Well|1 Spark", "1 Knight"),
    ] {
        let is_broken = |cards: &str| {
            faults(
                &sandbox,
                &format!("Companion|1 {companion}||Deck|60 Plains|{cards}"),
                "--format constructed",
            )
            .contains("companion")
        };
        assert_eq!([allowed, refused].map(is_broken), [false, true], "{companion}");
    }
    assert_eq!(faults(&sandbox, "Companion|1 Kit||Deck|60 Plains", ""), "companion");
    let full = "Companion|1 Keruga, the Macrosage||Deck|60 Plains||Sideboard|15 Island";
    assert_eq!(faults(&sandbox, full, "--format constructed"), "sideboard-size");
}

#[test]
fn a_playtest_card_does_not_take_a_real_cards_place() {
    let printing = |cost: &str, legal: &str, set: &str| json!({ "object": "card", "name": "Pick", "mana_cost": cost, "type_line": "Instant", "set": set, "legalities": { "modern": legal } });
    let sandbox = Sandbox::empty();
    sandbox.write(
        "c.json",
        json!([printing("{B}", "not_legal", "tst"), printing("{G}", "legal", "abc")]).to_string(),
    );
    sandbox.run("cards c:g --cards c.json").says("1 card");
}

#[test]
fn a_commander_under_a_comment_keeps_its_zone_in_another_format() {
    Sandbox::empty()
        .pipe("99 Swamp\n\n// Commander\n1 Ona\n", "convert - --to arena")
        .says("Commander\n1 Ona");
}

#[test]
fn a_colour_that_only_the_catalog_states_is_in_the_identity() {
    let sandbox = Sandbox::empty();
    sandbox.write("c.json", r#"[{"name": "Ona", "type_line": "Instant", "mana_cost": "{W}", "color_identity": ["R", "W"]}]"#);
    sandbox.run("catalog add own c.json");
    sandbox.run("cards id=rw --cards own").says("1 card");
}
