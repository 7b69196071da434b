//! The files of other programs are read and written as those programs mean them.

use crate::exchanging::{cards, zip};
use crate::sandbox::Sandbox;

fn from_mse(records: &str) -> Sandbox {
    let sandbox = Sandbox::empty();
    let records = records.replace("|", "\n\t").replace("card:", "\ncard:");
    sandbox.write("m/set", format!("mse_version: 2.0.2\ngame: magic\nstylesheet: m15{records}\n"));
    sandbox.run("import m --out s.txt");
    sandbox
}

fn ods(styles: &str, tables: &str) -> Vec<u8> {
    let content = format!(
        "<office:document-content>{styles}<office:body><office:spreadsheet>{tables}</office:spreadsheet></office:body></office:document-content>"
    );
    zip(&[
        ("mimetype", b"application/vnd.oasis.opendocument.spreadsheet"),
        ("META-INF/manifest.xml", b"<manifest/>"),
        ("content.xml", content.as_bytes()),
    ])
}

fn row(cells: &[&str]) -> String {
    let cell = |text| {
        format!(
            "<table:table-cell office:value-type=\"string\"><text:p>{text}</text:p></table:table-cell>"
        )
    };
    format!("<table:table-row>{}</table:table-row>", cells.iter().map(cell).collect::<String>())
}

#[test]
fn deck_lists_of_sites_and_shops_keep_their_zones_and_names() {
    let sandbox = Sandbox::empty();
    for (text, meant) in [
        ("// COMMANDER\n1 Ona\n\n99 Swamp\n", "commander 1 Ona; main 99 Swamp"),
        (
            "// COMMANDER\n1 Ona\n\n99 Swamp\n\n// SIDEBOARD\n1 Zap\n",
            "commander 1 Ona; main 99 Swamp; side 1 Zap",
        ),
        (
            "[COMMANDER]\n1 Ona\n[RAMP]\n1 Zap\n[MAYBEBOARD]\n1 Ox\n[LANDS]\n9 Swamp\n",
            "commander 1 Ona; main 1 Zap; maybe 1 Ox; main 9 Swamp",
        ),
        (
            "1 Zap (ABC) 15 F\n2 Ox (Extended Art) [ABC]\n7 Swamp (331)\n1 Plan F\n",
            "main 1 Zap; main 2 Ox; main 7 Swamp; main 1 Plan F",
        ),
        ("2\tZap\tFirst Set\n", "main 2 Zap"),
        ("Card,Regular,Foil\nZap,3,1\n", "main 3 Zap; main 1 Zap"),
    ] {
        sandbox.write("d.txt", text);
        assert_eq!(sandbox.run("show d.txt --json").entries(), meant.replace("; ", "|"));
    }
}

#[test]
fn a_commander_in_the_sideboard_is_no_difference() {
    let sandbox = Sandbox::empty();
    sandbox.write("a.txt", "Commander\n1 Ona\n\nDeck\n99 Swamp\n");
    sandbox.write("b.txt", "99 Swamp\n\nSideboard\n1 Ona\n");
    sandbox.run("diff a.txt b.txt").exits(0);
    sandbox.run("diff b.txt a.txt").exits(0);
}

#[test]
fn mses_linked_faces_are_one_card_and_its_small_print_is_kept() {
    let sandbox = from_mse(
        "card:|uid: 2|name: Cave|super_type: Land|copyright: Ours|rule_text: T: Add G or W.\
        card:|uid: 1|linked_card_1: 2|linked_relation_1: Back Face|name: Day|super_type: Sorcery|copyright: Ours|card_code_text: Idea by Ona",
    );
    let read = cards(&sandbox, "s.txt");
    assert!(read.len() == 1 && read[0].contains("{T}: Add {G} or {W}."), "{read:?}");
    for part in ["modal", "Copyright:   Ours", "Idea by Ona"] {
        assert!(sandbox.read("s.txt").contains(part), "{part}");
    }
}

#[test]
fn a_saga_keeps_its_chapters_through_mse() {
    let sandbox = Sandbox::empty();
    let saga = "Type: Enchantment - Saga\nRules Text: I, II — Scry 1.\n  III — Draw a card.\n  IV — Mill a card.\n";
    let walker = "Card Name: Ona\nType: Planeswalker - Ona\nLoyalty: 3\nRules Text: +1: Scry 1.\n  -2: Scry 2.\n";
    sandbox.write("s.txt", format!("Format: 2\n\nCard Name: Tale\n{saga}\nCard Name: Saw\nLayout: transform\n{saga}---\n{walker}"));
    sandbox.run("export s.txt --to mse --out out");
    let mut archive =
        zip::ZipArchive::new(std::io::Cursor::new(sandbox.bytes("out/s.mse-set"))).unwrap();
    let set = std::io::read_to_string(archive.by_name("set").unwrap()).unwrap();
    for option in [
        "snap_chapter_to_box: 1,1,2,3,",
        "chapter_textboxes: three",
        "front_style: 3 box saga",
        "back_style: 2 ability planeswalker",
    ] {
        assert!(set.contains(&format!("\n\t\t{option}\n")), "no {option} in {set}");
    }
    sandbox.run("import out/s.mse-set --out back.txt");
    assert_eq!(cards(&sandbox, "back.txt"), cards(&sandbox, "s.txt"));
}

#[test]
fn a_hidden_sheet_is_passed_over_and_an_error_cell_is_told() {
    let sandbox = Sandbox::empty();
    let style = "<office:automatic-styles><style:style style:name=\"h\" style:family=\"table\"><style:table-properties table:display=\"false\"/></style:style></office:automatic-styles>";
    let rows = row(&["Name", "Cost"]) + &row(&["Zap", "#REF!"]);
    sandbox.write("a.ods", ods(style, &format!("<table:table table:name=\"New\">{rows}</table:table><table:table table:name=\"Old\" table:style-name=\"h\">{rows}</table:table>")));
    sandbox.run("import a.ods --out s.txt").says("hidden").says("#REF!").says("Imported 1 card");
}

#[test]
fn a_sheet_with_a_far_off_cell_is_refused_before_it_is_laid_out() {
    let sandbox = Sandbox::empty();
    let far = "<table:table-row table:number-rows-repeated=\"1048000\"><table:table-cell/></table:table-row>".to_owned() + &row(&["x"; 90]);
    sandbox.write(
        "a.ods",
        ods("", &format!("<table:table table:name=\"A\">{}{far}</table:table>", row(&["Name"]))),
    );
    sandbox.run("import a.ods").exits(2).says("row 1048002");
}

#[test]
fn cockatrice_gets_counts_and_no_card_under_a_real_ones_name() {
    let sandbox = Sandbox::empty();
    sandbox.write(
        "real.json",
        r#"[{"name": "Zap", "type_line": "Instant", "oracle_text": "Scry 1."}]"#,
    );
    sandbox.write("s.txt", "Set Code: TRI\nFormat: 2\n\nCard Name: Zap\nType: Instant\nRules Text: Create two Food tokens. Investigate.\n\n\
        Card Name: Food\nType: Token Artifact - Food\n\nCard Name: Clue\nType: Token Artifact - Clue\n");
    sandbox
        .run("export s.txt --to cockatrice --cards real.json --out out --dpi 20")
        .says("Zap (TRI)");
    let xml = sandbox.read("out/customsets/s.xml");
    assert!(
        xml.contains("<related count=\"2\">Food (TRI)</related><related>Clue (TRI)</related>"),
        "{xml}"
    );
}

#[test]
fn a_table_gets_the_sideboard_as_its_own_pile() {
    let sandbox = Sandbox::empty();
    sandbox.write("d.txt", "3 Swamp\n1 Nothing Known\n\nSideboard\n2 Swamp\n");
    sandbox.run("export d.txt --to tts --out out --dpi 20").exits(2);
    sandbox.run("export d.txt --to tts --out out --dpi 20 --skip-missing");
    let saved: serde_json::Value = serde_json::from_str(&sandbox.read("out/d.json")).unwrap();
    assert_eq!(
        [0, 1].map(|pile| saved["ObjectStates"][pile]["DeckIDs"].as_array().unwrap().len()),
        [3, 2]
    );
}

#[test]
fn an_mse_set_keeps_the_numbers_that_mse_would_print() {
    for (info, own, numbers) in [
        ("title: T", "", "2/2|1/2"),
        ("automatic card numbers: no", "", "null|null"),
        ("title: T", "\tcustom_card_number: 9\n", "2/2|9"),
    ] {
        let sandbox = Sandbox::empty();
        sandbox.write("set", format!("mse_version: 2.0.2\ngame: magic\nset_info:\n\t{info}\ncard:\n\tname: Zap\ncard:\n\tname: Jolt\n{own}"));
        sandbox.run("import set --out s.txt");
        assert_eq!(
            crate::sandbox::fields(&sandbox.run("show s.txt --json").json()["cards"], &["number"]),
            numbers
        );
    }
}

#[test]
fn an_import_takes_the_exact_column_no_filler_and_both_doors_of_a_room() {
    let sandbox = Sandbox::empty();
    sandbox.write("s.csv", "Name,Cost,Mana,Type,Loyalty,Power,Rules Text,Back Name\nHall,3,1R,Enchantment - Room,NA,None,Scry 1.,Attic\n");
    sandbox.write("c.xml", "<cockatrice_carddatabase><cards><card><name>Hall // Attic</name><manacost>1R</manacost><type>Enchantment - Room</type>\
        <pt>NA/NA</pt><loyalty> NA </loyalty></card></cards></cockatrice_carddatabase>");
    for source in ["s.csv", "c.xml"] {
        sandbox.run(&format!("import {source} --out s.txt --force"));
        let faces = &sandbox.run("show s.txt --json").json()["cards"][0]["faces"];
        assert_eq!(faces[0]["cost"], "{1}{R}");
        assert_eq!(
            crate::sandbox::fields(faces, &["type", "loyalty", "power"]),
            "Enchantment - Room null null|Enchantment - Room null null"
        );
    }
}
