//! Nothing of the user's is overwritten, dropped or passed over in silence.

use crate::sandbox::{Sandbox, playdeck};

#[test]
fn convert_keeps_the_file_that_it_replaces() {
    let sandbox = Sandbox::new();
    sandbox.write("list.txt", "my notes");
    sandbox.pipe("4 Terror\n", "convert - --to text --out list.txt").exits(0).says("list.txt.bak");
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
    assert!(sandbox.fixed("").contains(";1\r\n;4th Edition\r\n;Keep two lands\r\n"));
}

#[test]
fn a_line_with_a_remark_is_not_merged_away() {
    let sandbox = Sandbox::new();
    sandbox.write("list.txt", "2 Terror\n1 terror #borrowed\n1x TERROR\n");
    sandbox.run("fix list.txt --flat");
    assert_eq!(sandbox.read("cardwright-out/list.txt"), "3 Terror\n1 Terror #borrowed\n");
}

#[test]
fn an_id_that_no_catalog_knows_does_not_settle_a_misspelt_name() {
    let sandbox = Sandbox::new();
    sandbox
        .write("a.dek", r#"<Deck><Cards CatID="99999" Quantity="4" Name="Savanah Lions"/></Deck>"#);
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
        sandbox.run(&format!("fix in --flat --out {out}")).exits(2).says("decks of your own");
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
            sandbox.run("convert in --to forge --out in/converted").exits(0).out.lines().count(),
            1
        );
    }
    sandbox.write("in/converted/a.dck", "[Main]\n3 Terror\n");
    assert_eq!(sandbox.run("convert in --to text --out elsewhere").out.lines().count(), 2);
}

#[test]
fn stale_images_are_cleared_if_they_are_ours() {
    use crate::rendering::{spells, with_set};
    let sandbox = with_set(&spells(10));
    sandbox.write("other.txt", "Card Name: Other\nType: Land\n");
    for arguments in ["set.txt", "set.txt --sheet page", "other.txt"] {
        sandbox.run(&format!("render {arguments} --dpi 10")).exits(0);
    }
    sandbox.write("DPI010/Spell_2.png", "painted over");
    sandbox.write("set.txt", spells(1));
    sandbox.run("render set.txt --sheet page --dpi 10").exits(0).says("removed 9 files");
    assert_eq!(sandbox.files("DPI010"), ["Other.png", "Spell_1.png", "Spell_2.png", "page-01.png"]);
}

const ZAP: &str = "Format: 2\n\nCard Name: Zap\nType: Instant\nRules Text: Draw 2 cards.\n";

#[test]
fn render_keeps_every_file_that_is_not_its_own() {
    let sandbox = Sandbox::empty();
    sandbox.write("set.txt", ZAP);
    let names = [
        "DPI010/Zap.png",
        "DPI010/page-01.png",
        "GenCard.log",
        "Rulings/Zap.html",
        "Rulings/index.html",
    ];
    for _ in 0..2 {
        for name in names {
            sandbox.write(name, "mine");
        }
        sandbox.run("render set.txt --dpi 10 --sheet page --rulings").exits(0);
    }
    let kept: Vec<String> =
        sandbox.files("").into_iter().filter(|name| name.ends_with(".bak")).collect();
    assert_eq!(kept, names.map(|name| format!("{name}.bak")));
    assert!(kept.iter().all(|name| sandbox.read(name) == "mine"));
}

#[test]
fn two_sets_in_a_folder_each_keep_their_picture_of_one_name() {
    let sandbox = Sandbox::empty();
    sandbox.write("a.txt", ZAP);
    sandbox.write("b.txt", ZAP.replace('2', "3").replacen('3', "2", 1));
    for set in ["a", "b", "a", "b"] {
        sandbox.run(&format!("render {set}.txt --dpi 10")).exits(0);
    }
    assert_eq!(sandbox.files("DPI010"), ["Zap.png", "Zap_2.png"]);
}

#[test]
fn an_exported_folder_holds_only_the_export() {
    let sandbox = Sandbox::empty();
    sandbox.write(
        "set.txt",
        format!("{ZAP}\nCard Name: Gone\nType: Land\n\nCard Name: Painted\nType: Land\n"),
    );
    sandbox.run("export set.txt --to gallery --out site").exits(0);
    sandbox.write("site/index.html", "my page");
    sandbox.write("site/pictures/Painted.jpg", "my picture");
    sandbox.write("set.txt", ZAP);
    sandbox.run("export set.txt --to gallery --out site").exits(0);
    assert_eq!(sandbox.files("site"), [".cardwright-files", "index.html", "pictures/Zap.jpg"]);
    assert!(!sandbox.read("site/.cardwright-files").contains("Gone"));
    assert_eq!(
        sandbox.files("cardwright-out/replaced/site"),
        ["index.html.bak", "pictures/Painted.jpg.bak"]
    );
}

#[test]
fn a_pdf_with_the_users_notes_is_kept() {
    let sandbox = Sandbox::empty();
    sandbox.write("set.txt", ZAP);
    sandbox.run("print set.txt --dpi 10").exits(0);
    let annotated = [sandbox.bytes("set.pdf"), b"notes".to_vec()].concat();
    sandbox.write("set.pdf", &annotated);
    sandbox.run("print set.txt --dpi 10").exits(0);
    assert_eq!(sandbox.bytes("set.pdf.bak"), annotated);
}

#[test]
fn restore_undoes_each_run_in_turn_whatever_and_wherever_it_wrote() {
    let sandbox = Sandbox::with_deck("9 40 Forest");
    sandbox.write("sets/set.txt", ZAP);
    sandbox.write("more.csv", "Name,Type,Text\nOx,Creature,Trample\n");
    let state = || [sandbox.read("A.dck"), sandbox.read("sets/set.txt")];
    let mut earlier = Vec::new();
    for run in [
        "fix A.dck sets/set.txt --in-place",
        "replace sets/set.txt Zap Jolt --out sets/set.txt",
        "import more.csv --out sets/set.txt --add",
        "import more.csv --out sets/set.txt --force",
    ] {
        earlier.push(state());
        sandbox.run(run);
        assert_ne!(earlier.last(), Some(&state()), "{run}");
    }
    while let Some(before) = earlier.pop() {
        sandbox.run("restore .").exits(0);
        assert_eq!(state(), before);
    }
    sandbox.run("restore .").exits(2);
}

#[test]
fn a_restore_that_misses_a_file_waits_for_it() {
    let sandbox = Sandbox::with_deck("9 40 Forest");
    sandbox.write("set.txt", ZAP);
    sandbox.run("fix A.dck --in-place");
    sandbox.run("fix set.txt --in-place");
    let fixed = sandbox.read("A.dck");
    std::fs::rename(sandbox.path("set.txt"), sandbox.path("away")).unwrap();
    sandbox.run("restore .").exits(1).says("restore again");
    std::fs::rename(sandbox.path("away"), sandbox.path("set.txt")).unwrap();
    sandbox.run("restore .").exits(0);
    assert_eq!([sandbox.read("A.dck"), sandbox.read("set.txt")], [fixed, ZAP.to_owned()]);
}

#[test]
fn imports_at_the_same_time_all_add_their_cards() {
    let sandbox = Sandbox::empty();
    let start = |number: usize| {
        sandbox.write(
            format!("{number}.csv"),
            format!("Name,Type,Text\nOx {number},Creature,Trample\n"),
        );
        let mut command = sandbox.command(&format!("import {number}.csv --out set.txt --add"));
        command
            .stdout(std::process::Stdio::null())
            .stderr(std::process::Stdio::null())
            .spawn()
            .unwrap()
    };
    for mut import in (0..6).map(start).collect::<Vec<_>>() {
        assert!(import.wait().unwrap().success());
    }
    assert_eq!(sandbox.read("set.txt").matches("Ox").count(), 6);
}

#[test]
fn a_replaced_name_keeps_its_art() {
    let sandbox = Sandbox::empty();
    sandbox.write("set.txt", format!("{ZAP}\nCard Name: Zap On\nType: Instant\n---\nCard Name: Off\nType: Instant\n\nCard Name: Zap Bare\n"));
    sandbox.write("Artwork/zap.png", "");
    sandbox.write("Artwork/Zap_On_Off.jpg", "");
    sandbox.run("replace set.txt Zap Jolt --out set.txt").exits(0);
    let cards = sandbox.run("show set.txt --json").json()["cards"].take();
    let art = [0, 1, 2].map(|at| crate::sandbox::fields(&cards[at]["faces"], &["art"]));
    assert_eq!(art, ["zap.png", "Zap_On_Off.jpg|Zap_On_Off.jpg", "null"]);
}
