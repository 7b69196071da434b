//! Every kind of catalog can be read alone, joined with others and kept under a name.

use std::io::Write;

use crate::sandbox::{Sandbox, cards_of, fields, playdeck};

pub fn gzipped(bytes: &[u8]) -> Vec<u8> {
    let mut packer = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::default());
    packer.write_all(bytes).unwrap();
    packer.finish().unwrap()
}

fn cards_dat(cards: &[(u32, &str)], bitmap: Option<u8>) -> Vec<u8> {
    let mut records = Vec::new();
    let mut text = vec![0];
    for (id, name) in cards {
        records.extend([id.to_le_bytes(), (text.len() as u32).to_le_bytes()].concat());
        records.extend([0; 144]);
        text.extend(name.bytes().chain([0]));
    }
    let counts = [cards.len(), text.len()].map(|count| (count as u32).to_le_bytes()).concat();
    [counts, records, text, bitmap.map_or(Vec::new(), |bits| vec![1, 0, 0, 0, bits])].concat()
}

#[test]
fn cards_dat_gives_ids_and_which_cards_are_coded() {
    let sandbox = Sandbox::empty();
    sandbox.write("A.dck", playdeck("A", "7 40 Forest|0 1 Terror"));
    for (bitmap, violations) in [(Some(0b01), "uncoded Terror"), (None, "")] {
        sandbox.write("Cards.dat", cards_dat(&[(0, "Forest"), (1, "Terror")], bitmap));
        assert_eq!(cards_of(&sandbox.fixed("")), "0 40 Forest|1 1 Terror");
        assert_eq!(fields(&sandbox.check("")["violations"], &["kind", "card"]), violations);
    }
}

#[test]
fn a_cut_cards_dat_names_the_offset() {
    let sandbox = Sandbox::with_deck("91 40 Forest");
    sandbox.write("cut.dat", &cards_dat(&[(0, "Forest")], None)[..100]);
    sandbox.run("check A.dck --cards cut.dat").exits(2).says("offset 168");
}

#[test]
fn todays_catalogs_give_names_in_each_of_their_shapes() {
    let scryfall = r#"{"object":"card","name":"Tide Caller","type_line":"Creature","mtgo_id":44}"#;
    let mtgjson = r#"{"name":"Tide Caller","type":"Creature","identifiers":{"mtgoId":"44"}}"#;
    let xml = |version, fields| {
        format!(
            "<cockatrice_carddatabase version=\"{version}\"><cards><card><name>Tide Caller</name>{fields}</card></cards></cockatrice_carddatabase>"
        )
    };
    let sandbox = Sandbox::empty();
    for catalog in [
        format!("[{scryfall}]").into_bytes(),
        format!("{scryfall}\n{scryfall}\n").into(),
        gzipped(scryfall.as_bytes()),
        format!(r#"{{"meta":{{}},"data":{{"code":"X","cards":[{mtgjson}]}}}}"#).into(),
        format!(r#"{{"meta":{{}},"data":{{"X":{{"cards":[{mtgjson}]}}}}}}"#).into(),
        format!(r#"{{"meta":{{}},"data":{{"Tide Caller":[{mtgjson}]}}}}"#).into(),
        xml(4, "<prop><type>Creature</type></prop>").into(),
        xml(1, "<type>Creature</type>").into(),
        b"Card Name: Tide Caller\nType: Creature\n".to_vec(),
    ] {
        sandbox.write("cards", &catalog);
        assert_eq!(
            sandbox.pipe("2 tide caller", "convert - --to text --cards cards").exits(0).out,
            "2 Tide Caller\n"
        );
    }
}

#[test]
fn sources_are_joined_by_name() {
    let sandbox = Sandbox::with_deck("242 4 Terror|91 40 Forest");
    sandbox.write(
        "today.json",
        r#"[{"object":"card","name":"Terror","mtgo_id":44,"legalities":{"pauper":"banned"}},{"object":"card","name":"Forest","mtgo_id":46,"legalities":{"pauper":"legal"}}]"#,
    );
    let both = "--cards Manalink.csv --cards today.json";
    sandbox.run(&format!("convert A.dck --to mtgo --out - {both}")).says("CatID=\"44\"");
    assert_eq!(
        fields(&sandbox.check(&format!("{both} --legal pauper"))["violations"], &["kind", "card"]),
        "banned Terror"
    );
}

#[test]
fn decks_move_to_another_game_version_in_one_command() {
    let sandbox = Sandbox::with_deck("242 4 Terror|91 40 Forest");
    sandbox.write("new/game.csv", "ID;Full Name\n5;Forest\n242;Frogmite\n");
    sandbox.run("catalog add later new/game.csv").exits(0);
    std::fs::remove_dir_all(sandbox.path("new")).unwrap();
    sandbox.run("catalog list").says("later: 2 cards");
    sandbox.run("fix . --cards later").exits(1).says("lacks 1 card: Terror");
    assert_eq!(
        cards_of(&sandbox.read("cardwright-out/Unmatched/A.dck")),
        "242 4 Terror|5 40 Forest"
    );
}

#[test]
fn a_kept_catalog_is_verified_and_never_replaced_unasked() {
    let sandbox = Sandbox::with_deck("91 40 Forest");
    sandbox.run("catalog add one A.dck").exits(2);
    sandbox.run("catalog add one Manalink.csv").exits(0);
    sandbox.run("catalog add one Manalink.csv").exits(2).says("--force");
    sandbox.run("catalog add one Manalink.csv --force").exits(0);
}

#[test]
fn an_unknown_legality_is_said() {
    let sandbox = Sandbox::with_deck("242 4 Terror|91 40 Forest");
    sandbox.write(
        "today.json",
        r#"[{"object":"card","name":"Forest","legalities":{"pauper":"legal"}}]"#,
    );
    sandbox
        .run("check A.dck --cards Manalink.csv --cards today.json --legal pauper")
        .exits(1)
        .says("legality in pauper is unknown for Terror");
}

#[test]
fn what_is_cached_gives_the_same_answers_and_follows_a_changed_catalog() {
    let sandbox = Sandbox::empty();
    let card = |at: usize| {
        format!(
            r#"{{"name": "Ox {at}", "type_line": "Creature", "oracle_text": "Scry {at}.", "legalities": {{"modern": "legal"}}}}"#
        ) + "\n"
    };
    sandbox.write("real.jsonl", (0..2000).map(card).collect::<String>());
    sandbox.run("catalog add scryfall real.jsonl").exits(0);
    sandbox.write("A.dck", crate::sandbox::playdeck("A", "7 40 Ox 1"));
    for id in [8, 9] {
        sandbox.write("Manalink.csv", format!("ID;Full Name;CODED CARD\n{id};Ox 1;1\n"));
        for command in ["check A.dck", "cards o:scry~f:modern"] {
            assert_eq!(sandbox.run(command).says("Ox 1").out, sandbox.run(command).out);
        }
        sandbox.run("check A.dck").says(&format!(".{id}"));
    }
    assert!(sandbox.files(".cache").iter().any(|name| name.ends_with(".cards")));
}
