//! Nothing of the user's is overwritten, dropped or passed over in silence.

use crate::sandbox::{Sandbox, playdeck};

#[test]
fn convert_keeps_the_file_that_it_replaces() {
    let sandbox = Sandbox::new();
    sandbox.write("list.txt", "my notes");
    sandbox
        .pipe("4 Terror\n", "convert - --to text --out list.txt")
        .exits(0)
        .says("list.txt.bak");
    assert_eq!(sandbox.read("list.txt.bak"), "my notes");
}

#[test]
fn print_keeps_a_pdf_that_is_not_its_own() {
    let sandbox = Sandbox::empty();
    sandbox.write("set.txt", "Card Name: A\nType: Land\n");
    sandbox.write("set.pdf", "%PDF mine");
    sandbox.run("print set.txt").says("set.pdf.bak");
    sandbox.run("print set.txt").exits(0);
    assert_eq!(sandbox.read("set.pdf.bak"), "%PDF mine");
    assert!(!sandbox.path("set.pdf-2.bak").exists());
}

#[test]
fn a_namesake_from_another_folder_does_not_take_a_copys_place_unsaid() {
    let sandbox = Sandbox::new();
    sandbox.write("a/A.dck", playdeck("A", "242 4 Terror"));
    sandbox.write("b/A.dck", playdeck("A", "10 4 Balance"));
    sandbox.run("fix a --flat --out out");
    sandbox.run("fix b --flat --out out").says("A.dck.bak");
    assert!(sandbox.read("out/A.dck.bak").contains("Terror"));
}

#[test]
fn odd_names_are_decks_and_an_old_output_folder_is_mentioned() {
    let sandbox = Sandbox::new();
    sandbox.write("#1 Burn.dck", playdeck("#1 Burn", "242 4 Terror"));
    sandbox.write("Manalink Elves.txt", "4 Terror\n");
    sandbox.run("fix . --out old");
    let checked = sandbox.run("check . --json").says("passed over").json();
    assert_eq!(checked["decks"].as_array().unwrap().len(), 2);
}

#[test]
fn a_comment_in_a_short_header_is_not_taken_for_the_face_value() {
    let sandbox = Sandbox::new();
    sandbox.write(
        "A.dck",
        ";A\r\n;Black\r\n;Me\r\n;\r\n;\r\n;Keep two lands\r\n\r\n.242\t4\tTerror\r\n",
    );
    assert!(
        sandbox
            .fixed("")
            .contains(";1\r\n;4th Edition\r\n;Keep two lands\r\n")
    );
}

#[test]
fn a_line_with_a_remark_is_not_merged_away() {
    let sandbox = Sandbox::new();
    sandbox.write("list.txt", "2 Terror\n1 terror #borrowed\n1x TERROR\n");
    sandbox.run("fix list.txt --flat");
    assert_eq!(
        sandbox.read("cardwright-out/list.txt"),
        "3 Terror\n1 Terror #borrowed\n"
    );
}

#[test]
fn an_id_that_no_catalog_knows_does_not_settle_a_misspelt_name() {
    let sandbox = Sandbox::new();
    sandbox.write(
        "a.dek",
        r#"<Deck><Cards CatID="99999" Quantity="4" Name="Savanah Lions"/></Deck>"#,
    );
    sandbox
        .run("convert a.dek --to text --out a.txt")
        .exits(1)
        .says("did you mean Savannah Lions?");
    assert_eq!(sandbox.read("a.txt"), "4 Savanah Lions\n");
}

#[test]
fn a_guess_is_named_when_it_is_refused_and_a_warning_when_it_is_taken() {
    let sandbox = Sandbox::new();
    sandbox
        .pipe("4 Sera Angle\n", "convert - --to manalink")
        .exits(2)
        .says("(a guess: Serra Angel)");
    sandbox
        .pipe("4 Sera Angle\n", "convert - --to manalink --accept all")
        .exits(1)
        .says("warning: guessed at");
}

#[test]
fn a_print_that_fails_leaves_the_old_pdf_in_its_place() {
    let sandbox = Sandbox::empty();
    sandbox.write("set.txt", "Card Name: A\nType: Land\n");
    sandbox.write("set.pdf", "%PDF mine");
    sandbox.run("print set.txt --back missing.png").exits(2);
    assert_eq!(sandbox.read("set.pdf"), "%PDF mine");
}

#[test]
fn a_folder_of_the_users_own_decks_is_refused_as_output() {
    let sandbox = Sandbox::new();
    sandbox.write("in/A.dck", playdeck("A", "9 40 Forest"));
    for (own, out) in [("in/sub/deep/A.dck", "in/sub"), ("other/list.txt", "other")] {
        sandbox.write(own, "4 Terror\n");
        sandbox
            .run(&format!("fix in --flat --out {out}"))
            .exits(2)
            .says("decks of your own");
        assert_eq!(sandbox.files(out).len(), 1);
    }
    sandbox.run("convert in/A.dck --to forge --out made/");
    sandbox.run("fix in/A.dck --out made").exits(0);
}

#[test]
fn convert_skips_its_own_output_until_that_is_edited() {
    let sandbox = Sandbox::empty();
    sandbox.write("in/a.txt", "4 Terror\n");
    for _ in 0..2 {
        assert_eq!(
            sandbox
                .run("convert in --to forge --out in/converted")
                .exits(0)
                .out
                .lines()
                .count(),
            1
        );
    }
    sandbox.write("in/converted/a.dck", "[Main]\n3 Terror\n");
    assert_eq!(
        sandbox
            .run("convert in --to text --out elsewhere")
            .out
            .lines()
            .count(),
        2
    );
}

#[test]
fn stale_images_are_cleared_if_they_are_ours() {
    use crate::rendering::{spells, with_set};
    let sandbox = with_set(&spells(10));
    sandbox.write("other.txt", "Card Name: Other\nType: Land\n");
    for arguments in ["set.txt", "set.txt --sheet page", "other.txt"] {
        sandbox
            .run(&format!("render {arguments} --dpi 10"))
            .exits(0);
    }
    sandbox.write("DPI010/Spell_2.png", "painted over");
    sandbox.write("set.txt", spells(1));
    sandbox
        .run("render set.txt --sheet page --dpi 10")
        .exits(0)
        .says("removed 9 files");
    assert_eq!(
        sandbox.files("DPI010"),
        ["Other.png", "Spell_1.png", "Spell_2.png", "page-01.png"]
    );
}
