//! These tests tune decks from a small pool of invented cards, and share one collection between decks.

use serde_json::{Value, json};

use crate::sandbox::{Sandbox, fields};

fn card(name: &str, cost: &str, types: &str, rules: &str, rank: usize) -> Value {
    json!({
        "object": "card", "name": name, "layout": "normal", "mana_cost": cost, "type_line": types, "oracle_text": rules,
        "set": "tst", "collector_number": rank.to_string(), "edhrec_rank": rank, "prices": { "usd": "1.00" }, "game_changer": false,
        "legalities": { "commander": "legal", "modern": "legal" }, "rarity": "common",
    })
}

/// The Goblins and the Ogres are played equally often. Each of the first four cards is ruled out by something.
pub fn pool() -> String {
    let mut cards = vec![
        card("Tide", "{U}", "Instant", "Draw two cards.", 1),
        card("Outlaw", "{R}", "Instant", "Draw three cards.", 2),
        card("Changer", "{R}", "Instant", "Draw four cards.", 3),
        card("Jewel", "{1}", "Artifact", "{T}: Add {C}{C}.", 4),
        card(
            "Boss",
            "{2}{R}",
            "Legendary Creature — Goblin",
            "Other Goblins you control get +1/+1.",
            900,
        ),
        card("Dud", "{5}{R}", "Sorcery", "You gain 1 life.", 24_000),
        card("Flop", "{6}{R}", "Sorcery", "You gain 2 life.", 23_000),
        card("Forge", "", "Land", "{T}: Add {R}.\n{3}, {T}: Scry 1.", 50),
        card("Mountain", "", "Basic Land — Mountain", "({T}: Add {R}.)", 60),
    ];
    cards[1]["legalities"]["commander"] = "banned".into();
    cards[2]["game_changer"] = true.into();
    cards[3]["prices"]["usd"] = "80.00".into();
    for at in 0..40 {
        let name = |kind: &str| {
            format!("{kind} {}{}", &"ABCDEFGH"[at / 5..][..1], &"aeiou"[at % 5..][..1])
        };
        cards.push(card(&name("Goblin"), "{1}{R}", "Creature — Goblin", "Haste", 1001 + 2 * at));
        cards.push(card(&name("Ogre"), "{1}{R}", "Creature — Ogre", "Haste", 1000 + 2 * at));
        cards.push(card(
            &name("Trick"),
            "{1}{R}",
            "Instant",
            "Target creature gains haste until end of turn.",
            2000 + at,
        ));
    }
    json!(cards).to_string()
}

fn with_goblins() -> Sandbox {
    let sandbox = Sandbox::empty();
    sandbox.write("cards.json", pool());
    sandbox.run("catalog add scryfall cards.json").exits(0);
    std::fs::remove_file(sandbox.path("cards.json")).unwrap();
    let goblins =
        ["Aa", "Ae", "Ai", "Ao", "Au", "Ba"].map(|name| format!("1 Goblin {name}\n")).concat();
    sandbox.write("d.txt", format!("Commander\n1 Boss\n\nDeck\n{goblins}1 Dud\n1 Flop\n"));
    sandbox
}

fn with_snow() -> Sandbox {
    let sandbox = with_goblins();
    let snow =
        card("Snow-Covered Mountain", "", "Basic Snow Land — Mountain", "({T}: Add {R}.)", 70);
    sandbox.write("snow.json", json!([snow]).to_string());
    sandbox
}

fn tuned(sandbox: &Sandbox, flags: &str) -> Value {
    sandbox.run(&format!("tune d.txt --json {flags}")).exits(0).json()["decks"][0].take()
}

#[test]
fn offers_keep_to_the_colours_the_format_the_bracket_and_the_price() {
    let sandbox = with_goblins();
    assert_eq!(fields(&tuned(&sandbox, "--top 2")["add"], &["name"]), "Jewel|Goblin Be");
    let deck = tuned(&sandbox, "--top 2 --max-price 5");
    assert_eq!(fields(&deck["add"], &["name"]), "Goblin Be|Goblin Bi");
    assert!(
        fields(&deck["add"], &["reason"]).contains("is a Goblin, as 7 of your cards are"),
        "{deck}"
    );
    assert_eq!(fields(&deck["cut"], &["name"]), "Dud|Flop");
}

#[test]
fn a_misspelt_line_is_taken_for_its_likely_card_and_named() {
    let sandbox = with_goblins();
    sandbox.write("d.txt", "Commander\n1 Boss\n\nDeck\n1 Goblin Aa\n1 Changer\n");
    let offers = tuned(&sandbox, "")["proposals"].take();
    sandbox.write("d.txt", "Commander\n1 Boss\n\nDeck\n1 Goblin Aa\n1 Changerr\n");
    let deck = tuned(&sandbox, "");
    assert_eq!(deck["proposals"], offers);
    assert!(deck["notes"].to_string().contains("taken to mean Changer."), "{deck}");
}

#[test]
fn a_deck_of_snow_lands_is_tuned_with_snow_lands() {
    let sandbox = with_snow();
    for lands in [91, 12] {
        sandbox.write("e.txt", format!("{}{lands} Snow-Covered Mountain\n", sandbox.read("d.txt")));
        sandbox
            .run(&format!("tune e.txt --cards scryfall --cards snow.json --out {lands}"))
            .exits(0);
        let after = sandbox.read(&format!("{lands}/e.txt"));
        assert!(after.contains("1 Forge") && after.matches("Mountain").count() == 1, "{after}");
    }
}

#[test]
fn a_deck_with_both_kinds_of_basic_land_keeps_its_size() {
    let sandbox = with_snow();
    // After one snow-covered land is cut, the plain ones are as many.
    let lands = "46 Snow-Covered Mountain\n45 Mountain\n";
    sandbox.write("e.txt", sandbox.read("d.txt") + lands);
    sandbox.run("tune e.txt --cards scryfall --cards snow.json --out tuned").exits(0);
    sandbox.run("check tuned/e.txt --cards scryfall --cards snow.json").exits(0);
    assert!(sandbox.read("tuned/e.txt").contains("45 Snow-Covered Mountain\n45 Mountain\n"));
}

#[test]
fn a_deck_that_is_too_large_gives_up_its_weakest_spells() {
    let sandbox = with_goblins();
    sandbox.write("d.txt", sandbox.read("d.txt") + "93 Mountain\n");
    sandbox.run("tune d.txt --swaps 0 --out tuned").exits(0).says("more than 100 cards");
    sandbox.run("check tuned/d.txt").exits(0);
    let after = sandbox.read("tuned/d.txt");
    assert!(
        !after.contains("Dud") && !after.contains("Flop") && after.contains("Goblin Aa"),
        "{after}"
    );
}

#[test]
fn only_owned_cards_are_offered_if_that_is_asked() {
    let sandbox = with_goblins();
    sandbox.run("tune d.txt --owned").exits(2).says("no collection");
    sandbox.write("box.csv", "Count,Name\n1,Trick Ca\n1,Tide\n");
    assert_eq!(
        fields(&tuned(&sandbox, "--owned --collection box.csv")["add"], &["name"]),
        "Trick Ca"
    );
}

#[test]
fn a_short_deck_ends_whole_and_legal_and_its_source_is_never_written() {
    let sandbox = with_goblins();
    let before = sandbox.read("d.txt");
    sandbox.run("tune d.txt --out .").exits(2).says("never changed");
    sandbox.run("tune d.txt --out tuned").exits(0);
    sandbox.run("check tuned/d.txt").exits(0);
    let after = sandbox.read("tuned/d.txt");
    assert!(after.contains("1 Forge") && !after.contains("Dud"), "{after}");
    assert_eq!(sandbox.read("d.txt"), before);
}

#[test]
fn without_ranks_it_says_what_to_download() {
    Sandbox::demo().run("tune Lamplighters.dck").exits(2).says("catalog fetch");
}

#[test]
fn a_copy_serves_one_deck_of_a_folder() {
    let sandbox = with_goblins();
    sandbox.write("all/a.txt", "1 Jewel\n2 Dud\n9 Mountain\n");
    sandbox.write("all/b.txt", "1 Jewel\n\nSideboard\n2 Dud\n\nMaybeboard\n1 Tide\n");
    sandbox.write("all/box.txt", "1 Jewel\n3 Dud\n");
    let stats = sandbox.run("stats all --collection all/box.txt --json").exits(0).json();
    assert_eq!(fields(&stats["lacking"], &["count", "name"]), "1 Dud|1 Jewel");
    assert_eq!(
        (fields(&stats["decks"], &["path"]).as_str(), &stats["lacking_usd"]),
        ("a.txt|b.txt", &json!(81.0))
    );
    sandbox.run("print all --collection all/box.txt --lacking --dpi 20").says("2 cards");
}

#[test]
fn a_folder_of_nothing_but_basic_lands_lacks_nothing() {
    let sandbox = with_goblins();
    sandbox.write("all/a.txt", "40 Mountain\n");
    sandbox.write("box.txt", "1 Jewel\n");
    let stats = sandbox.run("stats all --collection box.txt --json").exits(0).json();
    assert_eq!(stats["lacking"], json!([]));
}

#[test]
fn a_cube_is_dealt_without_twins_and_gets_no_advice_on_lands() {
    let sandbox = with_goblins();
    let cards: Vec<Value> = serde_json::from_str(&pool()).unwrap();
    let line = |card: &Value| format!("2 {}\n", card["name"].as_str().unwrap());
    sandbox.write("cube.txt", cards[9..].iter().map(line).collect::<String>());
    sandbox.run("boosters cube.txt --packs 16 --out packs").exits(0);
    assert!(sandbox.read("packs/all.txt").lines().all(|line| line.starts_with("2 ")));
    sandbox.run("boosters cube.txt --packs 17").exits(2).says("fill only 16 packs");
    sandbox.run("balance cube.txt").exits(0).says("160");
    assert_eq!(sandbox.run("stats cube.txt --json").json()["suitable_lands"], Value::Null);
}

#[test]
fn a_list_for_moxfield_keeps_printings_foils_and_tags() {
    let sandbox = with_goblins();
    sandbox.write(
        "t.csv",
        "Count,Name,Edition,Collector Number,Foil,Tags\n2,Jewel,tst,4,foil,\"ramp,old\"\n",
    );
    let ran = sandbox.run("convert t.csv --to moxfield --out -").exits(0);
    assert_eq!(ran.out, "2 Jewel (TST) 4 *F* #ramp #old\n");
}

#[test]
fn a_banned_card_goes_first_and_a_small_collection_brings_no_flood_of_lands() {
    let sandbox = with_goblins();
    sandbox.write("d.txt", sandbox.read("d.txt") + "1 Outlaw\n");
    assert_eq!(tuned(&sandbox, "")["cut"][0]["reason"], "Outlaw is not legal in commander.");
    sandbox.write("box.txt", "1 Jewel\n");
    sandbox
        .run("tune d.txt --owned --collection box.txt")
        .says("40 Mountain")
        .says("49 cards short");
}

#[test]
fn a_second_run_passes_over_its_own_output() {
    let sandbox = with_goblins();
    for _ in 0..2 {
        sandbox.run("tune . --out tuned").exits(0);
    }
    assert!(!sandbox.path("tuned/tuned").exists());
}
