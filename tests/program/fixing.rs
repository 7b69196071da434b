//! These tests check what is proposed and written for a line whose id and name disagree.

use crate::sandbox::{Sandbox, cards_of, fields, playdeck};

#[test]
fn each_kind_of_evidence_has_its_confidence() {
    for (line, proposed) in [
        ("9 4 Savannah Lions", "sure .213 4 Savannah Lions"),
        ("9 4 SAVANNAH lions*", "sure .213 4 Savannah Lions"),
        ("9 1 Juzam Djinn", "sure .434 1 Juzám Djinn"),
        ("9 1 Will o the Wisp", "sure .286 1 Will-o'-the-Wisp"),
        ("550 2 Yotian Soldiers", "sure .550 2 Yotian Soldier"),
        ("33 1 CoP: Black", "sure .33 1 Circle of Protection: Black"),
        ("535 1 Rack, The", "sure .535 1 The Rack"),
        ("1051 1 Gravedigger", "sure .1535 1 Gravedigger"),
        ("9 4 Savanah Lions", "likely .213 4 Savannah Lions"),
        ("9 1 Wall of Ire", "guess .270 1 Wall of Fire"),
        ("1562 1 Kokusho, the Evening Star", "guess .1562 1 Faerie Noble"),
    ] {
        let fixes = Sandbox::with_deck(line).check("")["fixes"].take();
        assert_eq!(fields(&fixes, &["confidence", "after"]).replace('\t', " "), proposed, "{line}");
    }
}

#[test]
fn a_fix_says_what_the_old_id_played_and_ranks_alternatives() {
    let fix = Sandbox::with_deck("9 1 Wall of Ire").check("")["fixes"][0].take();
    assert!(fix["reason"].as_str().unwrap().contains("Badlands"));
    assert_eq!(fix["alternatives"][0]["name"], "Wall of Ice");
    assert_eq!(fix["line"], 10);
}

#[test]
fn a_line_stays_as_written_until_its_confidence_is_accepted() {
    let sandbox = Sandbox::with_deck("9 1 Terror|9 4 Savanah Lions|1562 1 Kokusho");
    for (accept, cards) in [
        ("sure", "242 1 Terror|9 4 Savanah Lions|1562 1 Kokusho"),
        ("likely", "242 1 Terror|213 4 Savannah Lions|1562 1 Kokusho"),
        ("all", "242 1 Terror|213 4 Savannah Lions|1562 1 Faerie Noble"),
    ] {
        assert_eq!(cards_of(&sandbox.fixed(&format!("--accept {accept}"))), cards);
    }
}

#[test]
fn lines_that_come_to_name_one_card_merge_within_their_section() {
    let sandbox = Sandbox::with_deck("242 2 Terror|91 9 Forest|9 1 terror|vNone|9 1 Terror");
    assert_eq!(cards_of(&sandbox.fixed("")), "242 3 Terror|91 9 Forest|vNone|242 1 Terror");
}

#[test]
fn an_enemy_deck_keeps_its_dialect_and_its_missing_final_newline() {
    let sandbox = Sandbox::new();
    sandbox.write("A.dck", "Witch (B)\n\n.9 4 Terror\n.vBlack\n.vRed\n.239 2 Swamp");
    assert_eq!(sandbox.fixed(""), "Witch (B)\n\n.242 4 Terror\n.vBlack\n.vRed\n.239 2 Swamp");
}

#[test]
fn a_file_that_is_no_deck_is_listed_and_the_run_goes_on() {
    let sandbox = Sandbox::with_deck("91 40 Forest");
    sandbox.write("B.dck", playdeck("B", "91 many Forest"));
    let decks = sandbox.run("check . --json").exits(1).json()["decks"].take();
    assert_eq!(fields(&decks, &["path", "status"]), "A.dck ok|B.dck invalid");
    sandbox.run("check B.dck").exits(2).says("B.dck:10").says("many");
    sandbox.run("check A.dck").exits(0);
}

#[test]
fn decks_go_to_their_categories_in_mirrored_folders() {
    let sandbox = Sandbox::with_deck("91 40 Forest");
    sandbox.write("old/A.dck", playdeck("A", "9 40 Forest"));
    sandbox.write("Header.dck", playdeck("Other", "91 40 Forest"));
    sandbox.write("Lost.dck", playdeck("Lost", "9 4 Brainstorm"));
    sandbox.write("Junk.dck", b"\xFF\x00\x01");
    sandbox.run("fix .").exits(1).says("the catalog lacks 1 card: Brainstorm");
    assert_eq!(
        sandbox.written(),
        [
            "FixDeck/old/A.dck",
            "FixDescription/Header.dck",
            "Invalid/Junk.dck",
            "Rebuilt/A.dck",
            "Unmatched/Lost.dck"
        ]
    );
    assert_eq!(sandbox.bytes("cardwright-out/Invalid/Junk.dck"), b"\xFF\x00\x01");
    assert_eq!(sandbox.bytes("cardwright-out/Rebuilt/A.dck"), sandbox.bytes("A.dck"));
}

#[test]
fn a_second_run_removes_its_own_stale_copy_and_keeps_an_edited_one() {
    let sandbox = Sandbox::with_deck("9 4 Savanah Lions|188 36 Plains");
    sandbox.run("fix .");
    sandbox.run("fix . --accept likely");
    assert_eq!(sandbox.written(), ["FixDeck/A.dck"]);
    sandbox.write("cardwright-out/FixDeck/A.dck", "mine");
    sandbox.run("fix . --accept likely").says("A.dck.bak");
    assert_eq!(sandbox.read("cardwright-out/FixDeck/A.dck.bak"), "mine");
}

#[test]
fn the_log_is_named_by_date_and_lists_changes_rejections_and_violations() {
    let sandbox = Sandbox::with_deck("9 1 Terror|9 4 Savanah Lions");
    sandbox.run("fix .");
    let name =
        sandbox.files("cardwright-out").into_iter().find(|name| name.ends_with(".log")).unwrap();
    assert!(jiff::civil::DateTime::strptime("%Y-%m-%d_%H-%M-%S.log", &name).is_ok());
    let log = sandbox.read(&format!("cardwright-out/{name}"));
    for part in ["line 10: changed (sure)", "line 11: not accepted (likely)", "too-small"] {
        assert!(log.contains(part), "{log}");
    }
}

#[test]
fn another_programs_deck_is_fixed_in_its_own_format_with_its_comments() {
    let sandbox = Sandbox::new();
    sandbox.write("A.dck", "// Mine\n4 [5E] serra angel (2)\nSB: 1 [] Teror\n");
    assert_eq!(sandbox.fixed(""), "// Mine\n4 [5E] Serra Angel (2)\nSB: 1 [] Teror\n");
}

/// Returns the confidence of the fix for the first line, in a game that has Ponder and no Wonder.
fn confidence_in_an_older_game(cards: &str, kept: Option<&str>) -> String {
    let sandbox = Sandbox::with_deck(cards);
    sandbox.write(
        "Manalink.csv",
        "ID;Full Name\n1;Forest\n2;Island\n3;Swamp\n4;Ponder\n5;Angel of Mercy\n6;Wall of Wonder\n7;Angel's Grace\n8;Tropical Island\n9;Mind Bend\n",
    );
    if let Some(name) = kept {
        sandbox.write("later.csv", format!("ID;Full Name\n1;{name}\n"));
        sandbox.run("catalog add later later.csv").exits(0);
    }
    sandbox.check("")["fixes"][0]["confidence"].as_str().unwrap().to_owned()
}

#[test]
fn a_near_name_is_only_a_guess_where_it_may_be_a_card_that_the_game_lacks() {
    for (cards, kept, confidence) in [
        ("3 4 Mind Bent|1 9 Forest", None, "likely"),
        ("3 4 Mind Bent|1 9 Forest|2 9 Island|3 9 Swamp", None, "likely"),
        ("3 4 Mind Bent|1 9 Forest", Some("Mind Bent"), "guess"),
        ("5000 4 Mind Bent|1 9 Forest", None, "guess"),
        ("3 4 Wonder", None, "guess"),
        ("3 4 Angel's Mercy|1 9 Forest|2 9 Island|3 9 Swamp", None, "guess"),
    ] {
        assert_eq!(confidence_in_an_older_game(cards, kept), confidence, "{cards}");
    }
}

#[test]
fn an_initial_is_sure_with_the_right_id_and_never_just_dropped() {
    assert_eq!(confidence_in_an_older_game("8 4 T.Island", None), "sure");
    assert_eq!(confidence_in_an_older_game("3 4 T.Island", None), "guess");
}
