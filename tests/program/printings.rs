//! These tests check which printing is meant, and which of Scryfall's objects are cards at all.

use serde_json::{Value, json};

use crate::sandbox::{Sandbox, fields};

fn printing(name: &str, set: &str, own: Value) -> Value {
    let mut card = json!({
        "object": "card", "id": format!("{set}-{name}"), "oracle_id": name, "name": name, "layout": "normal", "lang": "en",
        "type_line": "Instant", "mana_cost": "{R}", "set": set, "collector_number": "7", "rarity": "common", "frame": "2015",
        "released_at": "2020-01-01", "border_color": "black", "legalities": { "modern": "legal" },
        "image_uris": { "large": format!("https://pictures.invalid/{set}-{name}.jpg") },
    });
    card.as_object_mut().unwrap().extend(own.as_object().unwrap().clone());
    card
}

/// Keeps these cards as the real cards, so that they also pass through the stored form.
fn with_cards(cards: &[Value]) -> Sandbox {
    let sandbox = Sandbox::empty();
    sandbox.write("cards.json", json!(cards).to_string());
    sandbox.run("catalog add scryfall cards.json").exits(0);
    sandbox
}

fn zaps() -> [Value; 5] {
    let later = |own: Value| {
        let mut card = printing("Zap", own["set"].as_str().unwrap(), own.clone());
        card["released_at"] = "2025-01-01".into();
        card
    };
    [
        later(
            json!({ "set": "ret", "frame": "1997", "artist": "Bo", "rarity": "rare", "prices": { "usd": "2.00", "usd_foil": "9.00" } }),
        ),
        later(json!({ "set": "ser", "promo_types": ["serialized"], "prices": { "usd": "1.00" } })),
        printing(
            "Zap",
            "usu",
            json!({ "artist": "Ann", "flavor_text": "Quick.", "games": ["arena"], "prices": { "usd": "5.00" } }),
        ),
        later(json!({ "set": "gld", "border_color": "gold", "prices": { "usd": "0.10" } })),
        later(json!({ "set": "big", "oversized": true, "prices": { "usd": "0.20" } })),
    ]
}

/// Returns the pictures that a list gets in Tabletop Simulator.
fn scans(sandbox: &Sandbox, list: &str) -> Vec<String> {
    sandbox.write("d.txt", list);
    sandbox.run("export d.txt --to tts --scans --dpi 20 --out table");
    let table = sandbox.read("table/d.json");
    let names = table
        .split("pictures.invalid/")
        .skip(1)
        .map(|rest| rest.split(".jpg").next().unwrap().to_owned());
    Vec::from_iter(names.collect::<std::collections::BTreeSet<_>>())
}

#[test]
fn the_usual_printing_gives_the_scan_the_artist_and_the_set_in_any_order_of_the_file() {
    let mut cards = zaps();
    for _ in 0..cards.len() {
        cards.rotate_left(1);
        let sandbox = with_cards(&cards);
        assert_eq!(scans(&sandbox, "1 Zap\n"), ["usu-Zap"]);
        sandbox.run("convert d.txt --to xmage --out -").says("[USU:7]");
        let faces = &sandbox.run("cards zap --json").json()["cards"][0]["faces"];
        assert_eq!(fields(faces, &["artist", "flavor"]), "Ann Quick.");
    }
}

#[test]
fn a_lists_own_printing_is_meant_even_with_leading_zeros() {
    let sandbox = with_cards(&zaps());
    assert_eq!(scans(&sandbox, "1 Zap (RET) 0007\n"), ["ret-Zap"]);
    sandbox.run("convert d.txt --to arena --out -").says("(RET) 7\n");
}

#[test]
fn a_token_is_the_one_that_the_source_names() {
    let token = |set: &str, rules: &str| {
        printing(
            "Bee",
            set,
            json!({ "layout": "token", "type_line": "Token Creature — Bee", "oracle_text": rules }),
        )
    };
    let parts = json!([{ "component": "token", "id": "two-Bee", "name": "Bee" }]);
    let hive = printing(
        "Hive",
        "one",
        json!({ "oracle_text": "Create a Bee creature token.", "all_parts": parts }),
    );
    let sandbox = with_cards(&[token("one", ""), token("two", "Flying"), hive]);
    assert_eq!(scans(&sandbox, "1 Hive\n"), ["one-Hive", "two-Bee"]);
}

#[test]
fn art_cards_theme_cards_and_reminder_cards_are_no_cards() {
    let other = |name: &str, layout: &str| {
        printing(name, "tok", json!({ "layout": layout, "type_line": "Card" }))
    };
    let sandbox = with_cards(&[
        other("Companion", "token"),
        other("Cats", "front_card"),
        other("Zap", "art_series"),
        zaps()[2].clone(),
    ]);
    assert_eq!(
        fields(&sandbox.run("cards is:token~or~mv<9 --json").json()["cards"], &["name"]),
        "Zap"
    );
    sandbox.write("d.txt", "Companion\n1 Zap\n\nDeck\n2 Zap\n");
    assert_eq!(
        sandbox.run("show d.txt --cards scryfall --json").entries(),
        "companion 1 Zap|main 2 Zap"
    );
}

#[test]
fn a_search_asks_all_of_one_printing() {
    let jolt = printing(
        "Jolt",
        "two",
        json!({ "mana_cost": "{1}{R}", "edhrec_rank": 9, "keywords": ["Storm"], "reserved": true, "watermark": "izzet" }),
    );
    let sandbox = with_cards(
        &[
            &zaps()[..],
            &[
                jolt,
                printing("Arc", "two", json!({ "edhrec_rank": 50, "collector_number": "70a" })),
            ],
        ]
        .concat(),
    );
    for (query, names) in [
        ("a:bo frame:1997 r:rare", "Zap"),
        ("a:bo game:arena", ""),
        ("ft:quick e:two,usu", "Zap"),
        ("border:gold date>=2025-01", "Zap"),
        ("usd<1", ""),
        ("cn>7 or cn:007 wm:izzet", "Arc|Jolt"),
        ("is:reserved kw:storm mv:even", "Jolt"),
        ("mv:odd not:reserved unique:art prefer:oldest sort:name dir:desc", "Zap|Arc"),
        ("order:edhrec", "Jolt|Arc|Zap"),
    ] {
        let found = sandbox.run(&format!("cards --json {}", query.replace(' ', "~"))).exits(0);
        assert_eq!(fields(&found.json()["cards"], &["name"]), names, "{query}");
    }
    sandbox.run("cards border:blak").exits(2).says("black");
    sandbox.run("cards art:cat").exits(2).says("cannot be searched here");
}

#[test]
fn a_price_is_of_the_lists_own_printing_or_the_cheapest_plain_one_and_says_its_zones() {
    let sandbox = with_cards(&zaps());
    sandbox.write(
        "d.txt",
        "1 Zap\n1 Zap (RET) 7\n1 Zap (RET) 7 *F*\n\nSideboard\n2 Zap\n\nMaybeboard\n9 Zap\n",
    );
    sandbox.write("mine.txt", "1 Zap\n");
    let figures = sandbox.run("stats d.txt --collection mine.txt --json").json();
    assert_eq!(
        fields(&json!([figures]), &["usd", "sideboard_usd", "lacking_usd"]),
        "16.0 10.0 20.0"
    );
    sandbox.run("stats d.txt").says("main deck: $16.00").says("sideboard: $10.00");
}

#[test]
fn an_unknown_card_takes_a_place_in_the_library_and_none_in_the_curve() {
    let sandbox = with_cards(&zaps());
    sandbox.write("d.txt", "20 Zap\n20 Quuxly Zzyzx\n20 Mountain\n");
    let figures = sandbox.run("stats d.txt --json").json();
    assert_eq!(fields(&json!([figures]), &["cards", "lands", "average_mana_value"]), "60 20 1.0");
    assert_eq!(figures["curve"][0], 0);
}

#[test]
fn more_than_three_extra_turns_need_the_fourth_bracket() {
    let warp = |at: usize| {
        printing(
            &format!("Warp{at}"),
            "one",
            json!({ "oracle_text": "Take an extra turn.", "game_changer": false }),
        )
    };
    let sandbox = with_cards(&[1, 2, 3, 4].map(warp));
    for (count, bracket) in [(3, 2), (4, 4)] {
        sandbox.write("d.txt", String::from_iter((1..=count).map(|at| format!("1 Warp{at}\n"))));
        assert_eq!(sandbox.run("stats d.txt --format commander --json").json()["bracket"], bracket);
    }
}

#[test]
fn a_collection_holds_what_is_owned_however_it_was_saved() {
    let sandbox = with_cards(&zaps());
    sandbox.write("d.txt", "4 Zap\n");
    let workbook = crate::exchanging::workbook(&[["Name", "Count"], ["Zap", "3"]]);
    for (file, content) in [
        ("wishes.csv", &b"Binder Type,Name,Quantity\nlist,Zap,9\nbinder,Zap,3\n"[..]),
        ("bad.csv", b"Name,Count\nZap,lots\nZap,3\nZap,\n"),
        ("bad.txt", b"9999999 Zap\n3 Zap\n"),
        (
            "shop.csv",
            b"Product Name,Quantity\nZap (Extended Art) (0301),2\nZap - Foil,1\nZap (Art Card),5\n",
        ),
        ("art.csv", b"Name,Count,Edition\nZap // Zap,1,ausu\nZap,3,usu\n"),
        ("book.ods", &workbook),
        ("long.txt", &[&b"0 Zap\n".repeat(260_000)[..], b"3 Zap\n"].concat()),
    ] {
        sandbox.write(file, content);
        assert_eq!(
            sandbox.run(&format!("stats d.txt --collection {file} --shopping-list")).out,
            "1 Zap\n",
            "{file}"
        );
    }
}
