//! These tests cover a deck's figures, its tags and the cards that a collection lacks.

use serde_json::json;

use crate::sandbox::{Sandbox, fields};
use crate::standing_in::catalog;

fn with_deck(list: &str) -> Sandbox {
    let sandbox = Sandbox::empty();
    sandbox.write(
        "cards.json",
        catalog(&[
            "Last Light|{2}{W}{W}|Sorcery|Destroy all creatures.",
            "Spark|{R}|Instant|Draw a card.",
        ]),
    );
    sandbox.write("cardwright.toml", "cards = \"cards.json\"\n");
    sandbox.write("deck.txt", list);
    sandbox
}

#[test]
fn stats_counts_the_main_deck_and_names_what_it_leaves_out() {
    let sandbox = with_deck(
        "4 Last Light\n28 Spark\n3 Zzyzx\n10 Plains\n15 Mountain\n\nSideboard\n4 Island\n",
    );
    let figures =
        sandbox.run("stats deck.txt --json --hands 2 --seed 1 --odds c:w").exits(1).json();
    assert_eq!(
        [&figures["cards"], &figures["lands"], &figures["unknown"], &figures["usd"]],
        [&json!(60), &json!(25), &json!(["Zzyzx"]), &json!(null)]
    );
    assert_eq!(
        fields(&figures["colors"], &["color", "sources", "needed", "card"]),
        "W 10 16 Last Light|R 15 14 Spark"
    );
    assert_eq!(figures["jobs"]["sweeper"], json!(["Last Light"]));
    assert_eq!(figures["hands"][1].as_array().unwrap().len(), 7);
    assert!((figures["odds"][0]["at_least"][0].as_f64().unwrap() - 0.3995).abs() < 1e-4);
    sandbox.run("stats deck.txt").says("the catalog has no prices").says("by the rules text alone");
}

#[test]
fn a_collection_says_what_a_deck_lacks_and_what_is_owned() {
    let sandbox = with_deck("4 Last Light\n2 Spark\n20 Plains\n\nSideboard\n1 Spark\n");
    sandbox.write("mine.csv", "Name,Quantity\nspark,1\nSpark,1\n");
    assert_eq!(
        sandbox.run("stats deck.txt --collection mine.csv --shopping-list").out,
        "4 Last Light\n1 Spark\n"
    );
    assert_eq!(
        fields(
            &sandbox.run("cards is:owned --collection mine.csv --json").json()["cards"],
            &["name"]
        ),
        "Spark"
    );
    sandbox
        .run("print deck.txt --collection mine.csv --lacking --sideboard --dpi 75")
        .says("5 cards");
    sandbox.run("cards is:owned").exits(2).says("--collection");
    sandbox.run("stats deck.txt --collection gone.csv").exits(2).says("gone.csv");
}

#[test]
fn tags_are_read_from_hashes_categories_and_headings_and_their_loss_is_told() {
    let sandbox = with_deck(
        "Creatures (1)\n1 Spark #card draw #!staple\n\nBoard wipes:\n1 Last Light\n1x Spark (abc) 1 [Draw,Burn{top}]\n",
    );
    let tags = r#"["card draw","!staple"]|["Board wipes"]|["Draw","Burn"]"#;
    assert_eq!(fields(&sandbox.run("show deck.txt --json").json()["entries"], &["tags"]), tags);
    sandbox.run("convert deck.txt --to csv --out deck.csv");
    assert_eq!(fields(&sandbox.run("show deck.csv --json").json()["entries"], &["tags"]), tags);
    sandbox.run("convert deck.txt --to forge").says("cannot hold 5 tags");
}

#[test]
fn a_line_without_a_category_among_archidekts_takes_no_tag_from_the_heading() {
    let sandbox = with_deck("Reach\n1x Spark (abc) 1 [Reach]\n1 Last Light\n");
    let deck = sandbox.run("show deck.txt --json").json();
    assert_eq!(deck["entries"][0]["tags"], json!(["Reach"]));
    assert!(deck["entries"][1]["tags"][0].is_null());
    assert!(!deck.to_string().contains("taken as a heading"));
}

#[test]
fn an_uncommon_creature_leads_a_pauper_commander_deck() {
    let sandbox = Sandbox::empty();
    let card = |name: &str, rarity: &str| json!({"object": "card", "name": name, "mana_cost": "{W}", "type_line": "Creature", "rarity": rarity, "legalities": {"paupercommander": "not_legal"}});
    sandbox.write("cards.json", json!([card("Ox", "uncommon"), card("Elk", "rare")]).to_string());
    let faults = |leader: &str, other: &str| {
        sandbox.write("deck.txt", format!("Commander\n1 {leader}\n\nDeck\n1 {other}\n"));
        let checked =
            sandbox.run("check deck.txt --cards cards.json --format paupercommander --json").json();
        fields(&checked["decks"][0]["violations"], &["kind", "card"])
    };
    assert_eq!(faults("Ox", "Elk"), "not-legal Elk|too-small");
    assert_eq!(faults("Elk", "Ox"), "not-legal Ox|commander Elk|too-small");
}
