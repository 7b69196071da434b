//! These tests cover what makes a set fit to publish: reminders, marks, numbers, packs and a plan.

use crate::sandbox::{Sandbox, fields};
use crate::standing_in::catalog;

/// Cards are separated by `||`, and their lines by `|`.
fn with_set(header: &str, records: &str) -> Sandbox {
    let sandbox = Sandbox::empty();
    let text = format!("Set Name: Trial|Format: 2{header}||{records}|");
    sandbox.write("set.txt", text.replace('|', "\n"));
    sandbox
}

fn shown(sandbox: &Sandbox, file: &str, field: &str) -> Vec<String> {
    let all = sandbox.run(&format!("show {file} --json")).json();
    let value = |card: &serde_json::Value| {
        card["faces"][0][field].as_str().or(card[field].as_str()).unwrap_or("-").to_owned()
    };
    all["cards"].as_array().unwrap().iter().map(value).collect()
}

#[test]
fn reminders_are_learnt_from_a_catalog_with_their_numbers_costs_and_types() {
    let sandbox = with_set(
        "",
        "Card Name: A|Type: Artifact|Rules Text: Gloom 4, toll {1}{B}||Card Name: B|Type: Instant|Rules Text: Peer 1.||\
         Card Name: C|Type: Instant|Rules Text: Tap a creature with gloom 2, then peer 5.||\
         Card Name: D|Type: Enchantment - Saga|Rules Text: I, II - Rest.||Card Name: E|Type: Creature|Rules Text: Drift",
    );
    let saga = |name: &str| {
        format!(
            "{name}|{{W}}|Enchantment — Saga|(It turns a page. Close it after III.)\nI, II, III — Rise."
        )
    };
    let first = saga("S1");
    let second = saga("S2");
    let third = saga("S3");
    sandbox.write(
        "real.json",
        catalog(&[
            "G1|{B}|Creature|Gloom 2 (Put two dusk counters on this creature.)",
            "G2|{B}|Land|Gloom 1 (Put a dusk counter on this land.)",
            "T1|{B}|Creature|Toll {3} (Pay {3}, or else {3}.)",
            "T2|{B}|Creature|Toll {W} (Pay {W}, or else {3}.)",
            "P1|{U}|Instant|Peer 1. (See the top card.)",
            "P2|{U}|Instant|Peer 2. (See the top two cards.)",
            "P3|{U}|Instant|Rest, then peer 3. (See the top three cards.)",
            "P4|{U}|Instant|Peer 3. (See the top three cards.)",
            "D1|{U}|Creature|Drift (It floats.)",
            "D2|{U}|Creature|Drift",
            "D3|{U}|Creature|Drift",
            &first,
            &second,
            &third,
        ]),
    );
    sandbox.run("fix set.txt --cards real.json --accept likely --out done");
    assert_eq!(
        shown(&sandbox, "done/set.txt", "rules"),
        [
            "Gloom 4, toll {1}{B} (Put four dusk counters on this artifact. Pay {1}{B}, or else {3}.)",
            "Peer 1. (See the top card.)",
            "Tap a creature with gloom 2, then peer 5. (See the top five cards.)",
            "(It turns a page. Close it after II.)\nI, II — Rest.",
            "Drift",
        ]
    );
}

fn drawn(header: &str, records: &str) -> image::RgbaImage {
    let sandbox = with_set(header, records);
    sandbox.write("Symbols/void.svg", r##"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 9 9"><path fill="#f0f" d="M0 0h9v9H0z"/></svg>"##);
    sandbox.run("render set.txt --dpi 75").exits(0);
    sandbox.picture("DPI075/A.png")
}

#[test]
fn a_watermark_changes_only_the_text_box() {
    let plain = drawn("", "Card Name: A|Cost: R");
    for mark in ["void", "{R/G}", "X", "set"] {
        let marked = drawn("", &format!("Card Name: A|Cost: R|Watermark: {mark}"));
        let rows: Vec<_> = plain
            .enumerate_pixels()
            .filter(|&(x, y, pixel)| marked[(x, y)] != *pixel)
            .map(|(_, y, _)| y)
            .collect();
        assert!(rows.len() > 200 && rows.iter().all(|y| (163..240).contains(y)), "{mark}");
    }
}

#[test]
fn a_sets_own_symbol_is_drawn_in_costs_hybrids_and_rules() {
    for field in ["Cost: 1VV", "Cost: {V/W}{2/V}", "Rules Text: Add {V}."] {
        let picture = drawn("", &format!("Mana Symbol: V|Picture: void.svg||Card Name: A|{field}"));
        assert!(picture.pixels().any(|pixel| pixel.0 == [255, 0, 255, 255]), "{field}");
    }
}

#[test]
fn a_missing_mark_or_theme_costs_only_that_and_names_its_card() {
    let sandbox = with_set(
        "",
        "Mana Symbol: V|Picture: gone.png||Card Name: A|Cost: V{K}|Watermark: lost|Theme: odd",
    );
    sandbox
        .run("render set.txt --dpi 30")
        .says("the watermark is left off")
        .says("mana symbol is left off")
        .says("{K} in A is no symbol")
        .says("A is drawn in the set's theme");
    assert_eq!(sandbox.files("DPI030"), ["A.png"]);
}

#[test]
fn a_cards_theme_comes_before_the_sets() {
    assert!(
        drawn("|Theme: draft", "Card Name: A|Theme: classic")
            == drawn("|Theme: classic", "Card Name: A")
    );
}

#[test]
fn automatic_numbers_follow_the_order_of_real_sets() {
    let cards = [
        "Plains|Type: Basic Land",
        "Key|Type: Artifact",
        "Ash|Cost: R",
        "Imp|Type: Token",
        "Gone|Status: cut",
        "Dawn|Cost: W",
        "Void|Cost: 7",
        "Bay|Type: Land",
    ];
    let sandbox =
        with_set("|Numbers: auto", &cards.map(|card| format!("Card Name: {card}")).join("||"));
    assert_eq!(shown(&sandbox, "set.txt", "number").join(" "), "6/6 4/6 3/6 T1/1 - 2/6 1/6 5/6");
}

#[test]
fn balance_sets_the_cards_beside_a_skeleton_and_refuses_a_bad_one_at_its_line() {
    let sandbox = with_set(
        "|Skeleton: plan.toml",
        "Card Name: A|Cost: 2W|Type: Creature||Card Name: B|Cost: GW|Type: Instant|Rarity: U",
    );
    sandbox.write(
        "plan.toml",
        "[common]\nW = [\"creature 1\", \"2 creature 3-4\"]\n[uncommon]\nGW = [\"card\"]",
    );
    let balance = sandbox.run("balance set.txt --json").json();
    assert_eq!(
        fields(&balance["skeleton"], &["colors", "rarity", "have", "want"]),
        "W common 1 3|WG uncommon 1 1"
    );
    sandbox.run("balance set.txt").says("[creature 1] [creature 3-4]").says("1 GW");
    sandbox.write("plan.toml", "[common]\nW = [\n\"dragon\"]");
    sandbox.run("balance set.txt").exits(2).says("plan.toml:3");
}

#[test]
fn a_set_states_its_own_pack() {
    let cards: Vec<_> =
        (0..40).map(|at| format!("Card Name: N{at}|Rarity: {}", &"CCUR"[at % 4..][..1])).collect();
    for (pack, size) in [("play-booster", 13), ("2 rares, 3 commons", 5)] {
        let sandbox = with_set(&format!("|Pack: {pack}"), &cards.join("||"));
        sandbox.run("boosters set.txt --packs 1 --out packs").exits(0);
        assert_eq!(sandbox.read("packs/pack-01.txt").lines().count(), size);
    }
}

#[test]
fn an_import_carries_the_sets_own_marks_and_reaches_for_no_other() {
    let sandbox = with_set(
        "",
        "Mana Symbol: V|Picture: marks/m.svg||Card Name: A|Watermark: marks/m||Card Name: B|Watermark: secret",
    );
    sandbox.write("marks/m.svg", "theirs");
    sandbox.write("out/Symbols/m.svg", "mine");
    sandbox.write("out/secret.svg", "private");
    sandbox.run("import set.txt --out out/new.txt").says("not taken");
    let text = sandbox.read("out/new.txt");
    let files = sandbox.files("out/Symbols");
    assert_eq!(sandbox.read(&format!("out/Symbols/{}", files[0])), "theirs");
    assert!(text.matches(&files[0]).count() == 2 && !text.contains("secret"), "{text}");
}

#[test]
fn a_reminder_is_proposed_only_where_it_is_right_for_the_card() {
    let sandbox = with_set(
        "",
        "Card Name: A|Type: Creature - Bird|Rules Text: Mummify {W}||Card Name: B|Type: Creature - Bird|Rules Text: Echoing||\
         Card Name: C|Type: Artifact|Rules Text: Shine||Card Name: D|Type: Creature|Rules Text: Shine||\
         Card Name: E|Type: Instant|Rules Text: Shine||Card Name: F|Type: Creature|Rules Text: Jest",
    );
    let real = catalog(&[
        "M1|{W}|Creature — Cat|Mummify {W} (It returns as a Zombie Cat.)",
        "M2|{W}|Creature — Elk|Mummify {W} (It returns as a Zombie Elk.)",
        "E1|{W}|Creature — Cat|Echoing (Make another Cat.)",
        "S1|{1}|Creature|Shine (It grows.)",
        "S2|{1}|Creature|Shine (It grows.)",
        "S3|{1}|Creature|Shine (It grows.)",
        "S4|{1}|Artifact|Shine (It charges.)",
        "S5|{1}|Artifact|Shine (It charges.)",
        "J1|{1}|Creature|Jest (Stand on one leg.)",
    ]);
    sandbox.write(
        "real.json",
        real.replace(r#""name":"J1""#, r#""name":"J1","legalities":{"vintage":"not_legal"}"#),
    );
    sandbox.run("fix set.txt --cards real.json --accept likely --out done");
    assert_eq!(
        shown(&sandbox, "done/set.txt", "rules"),
        ["Mummify {W}", "Echoing", "Shine (It charges.)", "Shine (It grows.)", "Shine", "Jest"]
    );
}

#[test]
fn automatic_numbers_pass_over_an_article() {
    let sandbox = with_set(
        "|Numbers: auto",
        "Card Name: Moor||Card Name: The Beacon||Card Name: A Toll||Card Name: Anvil",
    );
    assert_eq!(shown(&sandbox, "set.txt", "number"), ["3/4", "2/4", "4/4", "1/4"]);
}

#[test]
fn each_half_may_have_its_own_watermark() {
    let split = |mark: &str| {
        drawn(
            "",
            &format!(
                "Card Name: Up|Save As: A|Type: Instant|Watermark: {{W}}|---|Card Name: Down|Type: Instant|{mark}"
            ),
        )
    };
    assert!(split("Watermark: {B}") != split("Watermark: {G}"));
    assert!(split("Watermark: {W}") == split(""));
}
