//! Files made for others hold nothing private, and files from others cannot pull in the user's own.

use crate::exchanging::picture;
use crate::sandbox::Sandbox;

const SET: &str = "Format: 2\n\nCard Name: Zap\nType: Instant\nRules Text: Create a 1/1 red Imp creature token.\n\n\
    Card Name: Hushed\nType: Instant\nStatus: Cut (too strong)\n\nCard Name: Hushed Imp\nColor: Red\nType: Token Creature - Imp\nPow/Tgh: 1/1\nStatus: cut\n";

fn names(sandbox: &Sandbox, folder: &str, word: &str) -> bool {
    let holds = |name: &String| {
        String::from_utf8_lossy(&sandbox.bytes(&format!("{folder}/{name}"))).contains(word)
    };
    sandbox.files(folder).iter().any(|name| name.contains(word) || holds(name))
}

#[test]
fn a_cut_card_is_only_in_the_designers_own_copies() {
    let sandbox = Sandbox::empty();
    sandbox.write("s.txt", SET);
    for target in ["cockatrice", "draftmancer", "tts", "mpc", "gallery", "csv", "json"] {
        sandbox.run(&format!("export s.txt --to {target} --out {target} --dpi 20"));
        assert!(names(&sandbox, target, "Zap"), "{target}");
        assert_eq!(names(&sandbox, target, "Hushed"), target == "csv", "{target}");
    }
    sandbox.run("print s.txt --dpi 20 --tokens").says("1 card");
    sandbox.run("print s.txt --dpi 20 --query t:instant").says("1 card");
    sandbox.run("print s.txt --dpi 20 --query status:cut").says("2 cards");
    let balance = sandbox.run("balance s.txt --json").json();
    assert_eq!(balance["types"][0]["cards"], 1);
}

#[test]
fn a_card_that_is_cut_loses_its_picture_until_it_is_asked_for() {
    let sandbox = Sandbox::empty();
    sandbox.write("s.txt", SET.replace("Status", "Tags"));
    sandbox.run("render s.txt --dpi 20 --rulings");
    sandbox.write("s.txt", SET);
    sandbox.run("render s.txt --dpi 20 --rulings");
    assert!(!names(&sandbox, "DPI020", "Hushed") && !names(&sandbox, "Rulings", "Hushed"));
    sandbox.run("render s.txt --dpi 20 --card Hushed");
    assert!(sandbox.path("DPI020/Hushed.png").exists());
}

#[test]
fn an_import_takes_pictures_only_from_its_folder_and_the_one_named() {
    let sandbox = Sandbox::empty();
    sandbox.write("private/me.png", picture());
    sandbox.write("got/art/own.png", picture());
    let whole = sandbox.path("private/me.png").display().to_string();
    sandbox.write(
        "got/s.csv",
        format!("Name,Text,Art\nA,x,../private/me.png\nB,x,{whole}\nC,x,art/own.png\n"),
    );
    sandbox.run("import got/s.csv --out a/s.txt").says("outside");
    assert_eq!(sandbox.files("a/Artwork"), ["own.png"]);
    assert!(!sandbox.read("a/s.txt").contains("private"));
    sandbox.write("got/near.csv", "Name,Text,Art\nA,x,private/me.png\n");
    sandbox.run("import got/near.csv --out near.txt").says("outside");
    assert!(!sandbox.read("near.txt").contains("me.png"));
    sandbox.run("import got/s.csv --out b/s.txt --art private").exits(0);
    assert_eq!(sandbox.files("b/Artwork"), ["me.png", "own.png"]);
}

#[test]
fn art_goes_to_mse_as_pixels_alone_and_missing_art_is_named() {
    let sandbox = Sandbox::empty();
    sandbox.write("Artwork/Zap.png", [picture(), b"taken at home".to_vec()].concat());
    sandbox.write("s.txt", format!("{SET}Artfile: gone.jpg\n"));
    sandbox.run("export s.txt --to mse --out out").says("gone.jpg");
    sandbox.run("import out/s.mse-set --out back/s.txt");
    assert_eq!(sandbox.picture("back/Artwork/Zap.jpg").width(), 632);
    assert!(!names(&sandbox, "back", "taken at home"));
}

#[test]
fn imported_art_does_not_take_its_cards_image_name() {
    let sandbox = Sandbox::empty();
    sandbox.write("x.png", picture());
    sandbox.write("s.csv", "Name,Text,Art\nx,Scry 1.,x.png\n");
    sandbox.run("import s.csv --out set.txt");
    sandbox.run("render set.txt --dpi 20");
    assert_eq!(sandbox.files("DPI020"), ["x.png"]);
}

#[test]
fn a_set_reaches_for_no_picture_outside_its_folder_until_that_is_allowed() {
    let theme = "extends = \"current\"\n[symbols]\ntap = { picture = \"../private/me.png\" }\n";
    for line in [
        "Artfile: ../private/me.png",
        "Artfile: WHOLE",
        "Expansion: WHOLE",
        "Watermark: ../private/me.png",
        "Theme: own.toml",
    ] {
        let sandbox = Sandbox::empty();
        sandbox.write("private/me.png", picture());
        sandbox.write("got/own.toml", theme);
        sandbox.write("got/cardwright.toml", "art = \"../private\"\n");
        let line = line.replace("WHOLE", &sandbox.path("private/me.png").display().to_string());
        sandbox.write(
            "got/s.txt",
            format!("Format: 2\n\nCard Name: Zap\nType: Instant\nRules Text: Scry 1.\n{line}\n"),
        );
        let export = "export got/s.txt --to gallery --dpi 20";
        sandbox.run(export).says("outside the set's folder").says("--art");
        assert!(!sandbox.run(&format!("{export} --art private")).err.contains("outside"), "{line}");
    }
}

#[cfg(unix)]
#[test]
fn a_link_in_the_artwork_folder_leads_to_no_other_picture() {
    let sandbox = Sandbox::empty();
    sandbox.write("private/me.png", picture());
    sandbox.write("got/s.txt", SET);
    sandbox.shell("mkdir got/Artwork && ln -s ../../private/me.png got/Artwork/Zap.png");
    sandbox.run("export got/s.txt --to mse --out out").says("outside the set's folder");
    sandbox.run("import out/s.mse-set --out back/s.txt").says("0 pictures");
}
