//! These tests run `check` and `fix` on sets.

use crate::sandbox::{Sandbox, fields};

const SET: &str = "Format: 2\r\n\r\nCard Name: Imp\r\nType: Creture - Imp\r\nRules Text: Whenever a land comes into play under your control, draw 2 cards.\r\n\r\nCard Name: Ox\r\nType: Creature - Ox\r\n";

fn sandbox() -> Sandbox {
    let sandbox = Sandbox::empty();
    sandbox.write("set.txt", SET);
    sandbox
}

#[test]
fn check_needs_no_catalog_and_names_line_card_and_confidence() {
    let set = sandbox().run("check set.txt --json").exits(1).json()["sets"][0].take();
    assert_eq!(
        fields(&set["fixes"], &["line", "card", "kind", "confidence"]),
        "4 Imp spelling likely|5 Imp wording sure|5 Imp wording sure"
    );
    assert_eq!(set["fixes"][0]["after"], "Creature - Imp");
    assert_eq!(fields(&set["violations"], &["line", "card", "kind"]), "7 Ox no-size");
}

#[test]
fn fix_writes_a_copy_with_the_fixes_that_are_sure_enough() {
    let sandbox = sandbox();
    sandbox.run("fix set.txt --accept none --out none").exits(1);
    assert_eq!(sandbox.read("none/set.txt"), SET);
    sandbox.run("fix set.txt").says("with 2 fixes");
    assert_eq!(
        sandbox.read("cardwright-out/set.txt"),
        SET.replace("comes into play", "enters").replace("2 cards", "two cards")
    );
    sandbox.run("fix set.txt --accept likely --out all");
    assert!(
        sandbox
            .read("all/set.txt")
            .contains("Creature - Imp\r\nRules Text: Whenever a land you control enters, draw two")
    );
    sandbox.run("fix set.txt --out .").exits(2).says("--in-place");
    assert_eq!(sandbox.read("set.txt"), SET);
}

#[test]
fn a_set_with_its_rules_beside_it_can_pass() {
    let sandbox = sandbox();
    sandbox.write("Proofreading.toml", b"\xEF\xBB\xBFoff = ['no-size']\r\n");
    sandbox.run("fix set.txt --accept likely --in-place").exits(0);
    assert_ne!(sandbox.read("set.txt"), SET);
    sandbox.run("check set.txt").exits(0).says("0 fixes, 0 violations");
    sandbox.run("restore").exits(0);
    assert_eq!(sandbox.read("set.txt"), SET);
    sandbox.write("Proofreading.toml", "\nof = []");
    sandbox.run("check set.txt").exits(1).says("roofreading.toml:2");
}

#[test]
fn text_too_small_to_read_is_a_violation() {
    let sandbox = Sandbox::empty();
    sandbox.write(
        "set.txt",
        format!("Format: 2\n\nCard Name: Tome\nRules Text: {}", "Draw a card. ".repeat(150)),
    );
    sandbox.run("check set.txt").exits(1).says("illegible: the text of Tome");
}

#[test]
fn a_folder_is_checked_for_its_decks_alone() {
    let sandbox = Sandbox::demo();
    assert_eq!(sandbox.run("check . --json").json()["sets"], serde_json::json!([]));
    let both = sandbox.run("check Burn.dck Lanternfall.txt --json").json();
    assert!(both["sets"][0]["path"] == "Lanternfall.txt" && both["decks"][0]["path"] == "Burn.dck");
}

#[test]
fn a_dual_land_is_a_real_card_only_with_the_same_colours() {
    let sandbox = Sandbox::empty();
    sandbox.write("real.json", r#"[{"name": "Red Bog", "type_line": "Land — Swamp Mountain", "oracle_text": "This land enters tapped."}]"#);
    for (types, is_real) in [("Swamp Mountain", true), ("Island Forest", false)] {
        sandbox.write("s.txt", format!("Format: 2\n\nCard Name: Mere\nType: Land - {types}\nRules Text: This land enters tapped.\n"));
        assert_eq!(sandbox.run("check s.txt --cards real.json").out.contains("Red Bog"), is_real);
    }
}
