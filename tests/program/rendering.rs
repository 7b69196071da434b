//! These tests check the files that `render` writes.

use crate::sandbox::{Sandbox, wait_until};

pub fn with_set(text: &str) -> Sandbox {
    let sandbox = Sandbox::empty();
    sandbox.write("set.txt", text);
    sandbox
}

pub fn spells(count: usize) -> String {
    (1..=count).map(|at| format!("Card Name: Spell {at}\nCost: {at}R\nType: Instant\n\n")).collect()
}

#[test]
fn a_card_is_a_32_bit_png_with_its_resolution_and_rounded_corners() {
    let sandbox = with_set(&spells(1));
    for (dpi, size, per_metre) in [
        (300, (744, 1042), 11811),
        (150, (372, 521), 5906),
        (100, (248, 347), 3937),
        (75, (186, 261), 2953),
        (400, (992, 1389), 15748),
    ] {
        sandbox.run(&format!("render set.txt --dpi {dpi}")).exits(0);
        let name = format!("DPI{dpi:03}/Spell_1.png");
        let reader =
            png::Decoder::new(std::io::Cursor::new(sandbox.bytes(&name))).read_info().unwrap();
        let info = reader.info();
        assert_eq!(
            (info.size(), info.bits_per_pixel(), info.pixel_dims.unwrap().xppu),
            (size, 32, per_metre)
        );
        let card = sandbox.picture(&name);
        assert_eq!([card[(0, 0)][3], card[(size.0 / 2, 0)][3]], [0, 255]);
    }
}

#[test]
fn the_border_is_black_or_white() {
    let sandbox = with_set(&spells(1));
    for (border, is_light) in [("black", false), ("white", true)] {
        sandbox.run(&format!("render set.txt --dpi 75 --border {border}")).exits(0);
        assert_eq!(sandbox.picture("DPI075/Spell_1.png")[(3, 130)][0] > 128, is_light);
    }
}

#[test]
fn files_get_safe_and_distinct_names() {
    let sandbox = with_set(
        "Card Name: Æther, the \"Jötun\"\n\nCard Name: Twin\n\nCard Name: TWIN\n\nCard Name: Beeblebrox\nSave As: Zaphod\n\n\
         Card Name: Fire\nType: Instant\nCard #: 5\n\nCard Name: Ice\nType: Instant\nCard #: 5\n\nCard Name: Pupil\n---\nCard Name: Master\n\n\
         Card Name: Day\nLayout: two-faced\nCard #: 7\n\nCard Name: Night\nCard #: 7\n",
    );
    sandbox.run("render set.txt --dpi 10");
    assert_eq!(
        sandbox.files("DPI010").join(" ").replace(".png", ""),
        "AEther_the_Jotun Day Fire_and_Ice Night Pupil TWIN_2 Twin Zaphod"
    );
}

#[test]
fn the_same_input_gives_the_same_bytes_and_small_files_the_same_pixels() {
    let sandbox = with_set(&spells(3));
    for flags in ["--out a", "--out b --card Spell~2", "--out c --small"] {
        sandbox.run(&format!("render set.txt --dpi 100 {flags}")).exits(0);
    }
    let [a, b, c] = ["a", "b", "c"].map(|out| format!("{out}/DPI100/Spell_2.png"));
    assert!(sandbox.bytes(&a) == sandbox.bytes(&b) && sandbox.picture(&a) == sandbox.picture(&c));
    assert!(sandbox.bytes(&c).len() < sandbox.bytes(&a).len());
    assert_eq!(sandbox.files("b/DPI100"), ["Spell_2.png"]);
}

#[test]
fn a_page_holds_nine_cards() {
    let sandbox = with_set(&spells(10));
    sandbox.run("render set.txt --sheet page --dpi 75").exits(0);
    assert_eq!(sandbox.files("DPI075"), ["page-01.png", "page-02.png"]);
}

#[test]
fn a_photo_has_two_cards_in_gencards_rectangles_and_marks_to_cut_along() {
    let sandbox = with_set(&spells(2));
    sandbox.run("render set.txt --sheet photo").exits(0);
    let photo = sandbox.picture("DPI300/photo-01.png");
    assert_eq!(photo.dimensions(), (1800, 1200));
    let is_dark = |(x, y)| photo[(x, y)][0] < 128;
    for left in [104, 952] {
        assert!(
            [(left, 600), (left + 743, 600), (left + 300, 79), (left + 300, 1120), (left, 10)]
                .into_iter()
                .all(is_dark)
        );
        assert!(
            ![(left - 1, 600), (left + 744, 600), (left + 300, 78), (left + 300, 1121)]
                .into_iter()
                .any(is_dark)
        );
    }
}

#[test]
fn rulings_pages_have_icons_and_an_index() {
    let sandbox = with_set("Card Name: Guard\nSave As: G\nRulings: Pay 1W once.\n");
    sandbox.run("render set.txt --rulings --dpi 10");
    assert_eq!(sandbox.files("Rulings"), ["G.html", "icons/1.png", "icons/W.png", "index.html"]);
    assert!(
        sandbox
            .read("Rulings/G.html")
            .contains("<li>Pay <img class=\"symbol\" src=\"icons/1.png\"")
    );
    assert!(sandbox.read("Rulings/index.html").contains("<a href=\"G.html\">Guard</a>"));
}

#[test]
fn a_bad_record_costs_only_its_card_and_the_log_has_it_and_the_curve() {
    let sandbox = with_set(&(spells(2) + "Cost: 1\nType: Instant\nRarity: C\n"));
    sandbox.run("render set.txt --dpi 10").exits(1).says("set.txt:9").says("2 images");
    let log = sandbox.read("GenCard.log");
    assert!(
        log.contains("has no name") && log.contains("Mana curve") && log.contains("3     1  #"),
        "{log}"
    );
}

#[test]
fn cards_can_be_numbered_in_their_order() {
    let automatic = with_set(&spells(2));
    let by_hand = with_set(&spells(2).replace("2R\n", "2R\nNumber: 2/2\n"));
    automatic.run("render set.txt --dpi 75 --number");
    by_hand.run("render set.txt --dpi 75");
    let same = |name| automatic.bytes(name) == by_hand.bytes(name);
    assert!(same("DPI075/Spell_2.png") && !same("DPI075/Spell_1.png"));
}

#[test]
fn watching_redraws_only_the_card_that_changed() {
    let sandbox = with_set(&spells(3));
    let said = std::fs::File::create(sandbox.path(".said")).unwrap();
    let mut child = sandbox
        .command("render set.txt --dpi 10 --watch")
        .stdout(said)
        .stderr(std::process::Stdio::null())
        .spawn()
        .unwrap();
    wait_until(|| sandbox.read(".said").contains("3 images"));
    sandbox.write(".new", spells(3).replace("2R", "2G"));
    std::fs::rename(sandbox.path(".new"), sandbox.path("set.txt")).unwrap();
    wait_until(|| sandbox.read(".said").lines().count() > 1);
    child.kill().unwrap();
    child.wait().unwrap();
    assert!(sandbox.read(".said").lines().nth(1).unwrap().starts_with("Wrote 1 image "));
}

#[test]
fn a_second_run_draws_only_what_has_changed() {
    let sandbox = Sandbox::empty();
    let set = "Format: 2\nTheme: mine.toml\n\nCard Name: A\nNotes: x\n\nCard Name: B\nCost: R\n\nCard Name: C\n";
    let render = |flags: &str, wrote: &str| {
        _ = sandbox.run(&format!("render set.txt --dpi 20 {flags}")).exits(0).says(wrote)
    };
    sandbox.write("mine.toml", "extends = 'draft'\n");
    sandbox.write("set.txt", set);
    render("", "Wrote 3 ");
    render(
        "",
        "Wrote 0 images to ./DPI020. Kept 3 images"
            .replace('/', std::path::MAIN_SEPARATOR_STR)
            .as_str(),
    );
    sandbox.write("set.txt", set.replace("Cost: R", "Cost: G").replace("Notes: x", "Notes: y"));
    render("", "Wrote 1 ");
    sandbox.write("Artwork/C.png", sandbox.bytes("DPI020/A.png"));
    sandbox.write("DPI020/A.png", "spoilt");
    render("", "Wrote 2 ");
    assert_eq!(sandbox.read("DPI020/A.png.bak"), "spoilt");
    sandbox.write("mine.toml", "extends = 'modern'\n");
    for flags in ["", "--all", "--small", "--border white"] {
        render(flags, "Wrote 3 ");
    }
}

#[test]
fn the_first_version_of_the_record_of_made_files_is_still_followed() {
    let sandbox = Sandbox::empty();
    sandbox.write("set.txt", "Card Name: Old One\nType: Land\n");
    sandbox.run("render set.txt --dpi 20");
    let record = sandbox.read(".cardwright-files");
    let words: Vec<&str> = record.lines().nth(1).unwrap().split(' ').collect();
    sandbox.write(
        ".cardwright-files",
        format!("cardwright files, version 1\n{} {} {}\n", words[0], words[1], words[4]),
    );
    sandbox.write("set.txt", "Card Name: New One\nType: Land\n");
    sandbox.run("render set.txt --dpi 20");
    assert_eq!(sandbox.files("DPI020"), ["New_One.png"]);
}
