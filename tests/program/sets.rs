//! These tests cover the set format, and the commands that work on a whole set.

use crate::sandbox::{Sandbox, fields};

const SET: &str = "Set Name: Trial\nFormat: 2\nTheme: modern\n\nKeyword: Glow N\nReminder: Gain N life.\n\n\
    Card Name: Imp\nCost: 1B\nType: Creature - Imp\nPow/Tgh: 1/1\nRules Text: Glow 2\n  When ~ dies, draw a card.\nStatus: cut\n\n\
    Card Name: Zap\nCost: R\nType: Instant\nRules Text: ~ deals 2 damage to any target.\n\n\
    Card Name: Elf\nColor: Green\nType: Token Creature - Elf\nPow/Tgh: 1/1\n";

fn sandbox() -> Sandbox {
    let sandbox = Sandbox::empty();
    sandbox.write("set.txt", SET);
    sandbox
}

#[test]
fn diff_follows_a_rename_and_marks_words() {
    let sandbox = sandbox();
    sandbox.write("new.txt", SET.replace("Zap", "Jolt").replace("2 damage", "3 damage"));
    sandbox
        .run("diff set.txt new.txt")
        .exits(1)
        .says("rename Jolt. It was Zap")
        .says("~ deals [-2-]{+3+} damage");
    assert_eq!(
        fields(
            &sandbox.run("diff set.txt new.txt --json").json()["changes"],
            &["name", "kind", "was"]
        ),
        "Jolt renamed Zap"
    );
    sandbox.run("diff set.txt set.txt").exits(0);
}

#[test]
fn print_takes_names_a_search_or_the_changed_cards() {
    let sandbox = sandbox();
    sandbox.write(
        "old.txt",
        SET.replace("Gain N", "Lose N").replace("Name: Zap", "Name: Zap\nNotes: x"),
    );
    sandbox.run("print set.txt --dpi 20 --card zap --card elf").exits(0).says("2 cards");
    sandbox.run("print set.txt --dpi 20 --query -status:cut").exits(0).says("2 cards");
    sandbox
        .run("print set.txt --dpi 20 --since old.txt --query status:cut")
        .exits(0)
        .says("1 card ");
    sandbox.run("print set.txt --since set.txt").exits(0).says("No card has changed");
}

#[test]
fn a_deck_of_a_set_prints_its_basic_lands_without_a_catalog() {
    let sandbox = sandbox();
    sandbox.write("deck.txt", "4 Imp\n9 Swamp\n1 Snow-Covered Forest\n");
    sandbox.run("print deck.txt --dpi 20").exits(0).says("14 cards");
}

#[test]
fn replace_writes_only_when_asked_and_keeps_what_it_replaces() {
    let sandbox = sandbox();
    sandbox.run("replace set.txt glow shine").exits(1).says("+ Shine 2");
    assert_eq!(sandbox.read("set.txt"), SET);
    sandbox.run("replace set.txt glow shine --out set.txt").exits(0);
    assert_eq!(sandbox.read("set.txt"), SET.replace("Glow", "Shine"));
    sandbox.run("restore").exits(0);
    assert_eq!(sandbox.read("set.txt"), SET);
}

#[test]
fn the_header_chooses_the_theme_unless_a_flag_does() {
    let sandbox = sandbox();
    let drawn = |flags: &str| {
        sandbox.run(&format!("render set.txt --dpi 20 --card Zap {flags}")).exits(0);
        sandbox.bytes("DPI020/Zap.png")
    };
    assert!(drawn("") == drawn("--theme modern") && drawn("") != drawn("--theme classic"));
}

#[test]
fn tokens_are_counted_apart_and_cut_cards_not_at_all() {
    let balance = sandbox().run("balance set.txt --json").json();
    assert_eq!(fields(&balance["types"], &["label", "cards"]), "instant 1|token 1");
    assert_eq!(fields(&balance["keywords"], &["label", "cards"]), "glow 0");
}

#[test]
fn one_svg_is_the_symbol_of_every_rarity_and_a_useless_one_is_a_warning() {
    let sandbox = Sandbox::empty();
    sandbox.write(
        "set.txt",
        "Format: 2\nSymbol: mark.svg\n\nCard Name: A\nRarity: common\n\nCard Name: B\nRarity: mythic\n",
    );
    sandbox.run("render set.txt --dpi 75").exits(1).says("\"mark.svg\" was not found");
    sandbox.write(
        "mark.svg",
        r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 9 9"><text>A</text></svg>"#,
    );
    sandbox.run("render set.txt --dpi 75").exits(1).says("no shape");
    sandbox.write(
        "mark.svg",
        r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 9 9"><rect width="3" height="3"/></svg>"#,
    );
    sandbox.run("render set.txt --dpi 75").exits(0);
    let [common, mythic] =
        ["A", "B"].map(|name| sandbox.picture(&format!("DPI075/{name}.png"))[(166, 154)].0);
    assert!(common[0] < 60 && mythic[0] > 200 && mythic[2] < 100, "{common:?} {mythic:?}");
}

#[test]
fn a_crop_chooses_the_part_of_a_picture() {
    let sandbox = Sandbox::empty();
    sandbox.write("set.txt", "Format: 2\n\nCard Name: A\nArtfile: a.png\nCrop: 100 50 200\n");
    image::RgbImage::from_fn(90, 40, |x, _| [if x < 60 { 0 } else { 255 }, 0, 0].into())
        .save(sandbox.path("a.png"))
        .unwrap();
    sandbox.run("render set.txt --dpi 75").exits(0);
    assert_eq!(sandbox.picture("DPI075/A.png")[(30, 80)].0, [255, 0, 0, 255]);
}

#[test]
fn an_installed_family_comes_before_the_built_in_font_and_lends_missing_letters() {
    let sandbox = Sandbox::empty();
    let font = |name: &str| std::fs::read(format!("{}/{name}.otf", env!("OUT_DIR"))).unwrap();
    sandbox.write("themes/listed.toml", "[fonts]\nbody = [\"Libertinus Serif\", \"italic\"]");
    sandbox.write("set.txt", "Card Name: A\nRules Text: Rest.\n\nCard Name: B\nFlavor Text: ⌦\n");
    let drawn = |theme: &str, code: i32| {
        sandbox.run(&format!("render set.txt --dpi 40 --theme {theme}")).exits(code);
        sandbox.bytes("DPI040/A.png")
    };
    let without = drawn("listed", 1);
    sandbox.write("fonts/regular.otf", font("Regular"));
    assert!(drawn("listed", 0) != without && drawn("listed", 0) == drawn("classic", 0));
}
