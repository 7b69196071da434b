//! A deck's format and commander are found, however its program stores a commander.

use serde_json::json;

use crate::sandbox::{Sandbox, fields};

/// Lists have `|` between their lines.
fn with_list(list: &str) -> Sandbox {
    let card = |name: &str, cost: &str, kind: &str, rules: &str| json!({ "name": name, "mana_cost": cost, "type_line": kind, "oracle_text": rules, "legalities": { "commander": "legal", "frontier": "legal" } });
    let cards = [
        card("Ola", "{G}", "Legendary Creature — Elf", "Partner"),
        card("Bram", "{G}", "Legendary Creature — Elf", "Partner"),
        card(
            "Lutri, the Spellchaser",
            "{G}",
            "Legendary Creature — Otter",
            "Companion — Each card has a different name.",
        ),
        card("Grow", "{G}", "Instant", ""),
        card("Zap", "{R}", "Instant", ""),
        card("Far Shore", "", "Plane — Sea", ""),
        card("Forest", "", "Basic Land — Forest", ""),
    ];
    let sandbox = Sandbox::empty();
    sandbox.write("cards.json", json!(cards).to_string());
    sandbox.run("catalog add scryfall cards.json");
    sandbox.write("d.txt", list.replace('|', "\n"));
    sandbox
}

/// Returns a list's format of play and the kinds of its violations.
fn judged(list: &str, flags: &str) -> String {
    let checked = with_list(list).run(&format!("check d.txt --json {flags}")).json();
    let deck = &checked["decks"][0];
    format!(
        "{}: {}",
        deck["rules"].as_str().unwrap_or("none"),
        fields(&deck["violations"], &["kind"])
    )
}

#[test]
fn every_command_finds_a_commander_that_stands_apart_or_first() {
    for list in [
        "1 Grow|98 Forest||1 Ola",
        "1 Ola||1 Grow|98 Forest",
        "1 Ola|1 Grow|98 Forest",
        "1 Grow||98 Forest||1 Ola",
        "// NAME: A|1 Grow|98 Forest|SB: 1 Ola",
    ] {
        assert_eq!(judged(list, ""), "commander: ", "{list}");
        let sandbox = with_list(list);
        sandbox
            .run("convert d.txt --to arena --out -")
            .says("Commander\n1 Ola\n\nDeck\n1 Grow\n98 Forest\n");
        assert_eq!(sandbox.run("stats d.txt --json").json()["cards"], 99, "{list}");
        sandbox.run("print d.txt --dpi 10 --skip-basics").says("2 cards");
    }
    assert_eq!(judged("1 Ola|1 Bram|98 Forest", ""), "commander: ");
}

#[test]
fn a_list_that_is_nearly_a_commander_deck_never_passes() {
    let faults = judged("2 Grow|1 Zap|98 Forest||1 Ola", "");
    assert!(
        ["too-large", "color-identity", "too-many-copies"].iter().all(|kind| faults.contains(kind)),
        "{faults}"
    );
    assert_eq!(judged("1 Bram|98 Forest|1 Grow", ""), "none: commander");
    assert_eq!(judged("1 Bram|98 Forest|1 Grow", "--format off"), "none: ");
    assert_eq!(judged("1 Ola|4 Grow|4 Zap|91 Forest", ""), "none: ");
}

#[test]
fn a_plane_in_the_command_zone_is_no_commander() {
    assert_eq!(judged("Commander|1 Ola|1 Far Shore||Deck|99 Forest", ""), "commander: ");
    assert_eq!(judged("Commander|1 Far Shore||Deck|60 Forest", ""), "none: ");
}

#[test]
fn lutri_is_banned_only_as_a_companion() {
    assert_eq!(judged("1 Lutri, the Spellchaser|98 Forest||1 Ola", ""), "commander: ");
    assert_eq!(judged("99 Forest||1 Ola|1 Lutri, the Spellchaser", ""), "commander: companion");
}

#[test]
fn a_format_goes_by_its_nickname_or_by_any_name_that_the_catalog_has() {
    assert_eq!(judged("99 Forest||1 Ola", "--format EDH"), "commander: ");
    assert_eq!(judged("5 Zap", "--format frontier"), "frontier: too-many-copies");
    with_list("5 Zap").run("check d.txt --format wilderness").exits(2).says("no format of play");
}

#[test]
fn show_reads_a_list_with_few_counts_as_the_other_commands_do() {
    assert_eq!(
        with_list("Ola|Grow|Zap|2 Forest").run("show d.txt --json").entries(),
        "main 1 Ola|main 1 Grow|main 1 Zap|main 2 Forest"
    );
}
