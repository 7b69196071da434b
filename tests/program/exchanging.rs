//! These tests cover `import`, `export` and `boosters`.

use std::io::Write;

use serde_json::Value;

use crate::sandbox::{Sandbox, fields};

const MSE: &str = "mse version: 0.3.8\ngame: magic\nstylesheet: m15\nset info:\n\ttitle: Wicks\n\tset code: WCK\n\
    card:\n\tnotes: Too strong\n\tname: Wick Imp\n\tcasting cost: 1B/R\n\timage: image1\n\tsuper type: <word-list-type>Creature</word-list-type>\n\
    \tsub type: Imp\n\trarity: mythic rare\n\trule text:\n\t\t<kw-a>Flying</kw-a>\n\t\t<sym-auto>T</sym-auto>: Draw a card.\n\tpower: 2\n\ttoughness: 1\n\twatermark: guild\n\
    card:\n\tstylesheet: m15-planeswalker\n\tname: Ona\n\tsuper type: Planeswalker\n\tloyalty: 3\n\tloyalty cost 1: +1\n\trule text: Scry 1.\n\
    card:\n\trarity: rare\n";

const SET: &str = "Set Name: Trial\nSet Code: TRI\nFormat: 2\n\n\
    Card Name: Imp <&>\nCost: 1{B/W}\nType: Creature - Imp\nPow/Tgh: 1/1\nRules Text: When ~ dies, create a 1/1 green Elf creature token.\n\n\
    Card Name: Day\nCost: W\nType: Creature - Human\nPow/Tgh: 1/2\nRarity: rare\nLayout: transform\nRules Text: {2}: Transform ~.\n---\n\
    Card Name: Night\nType: Creature - Wolf\nPow/Tgh: 3/3\n\n\
    Card Name: Elf\nColor: Green\nType: Token Creature - Elf\nPow/Tgh: 1/1\n";

pub fn zip(files: &[(&str, &[u8])]) -> Vec<u8> {
    let mut archive = zip::ZipWriter::new(std::io::Cursor::new(Vec::new()));
    for (name, bytes) in files {
        archive.start_file(*name, zip::write::SimpleFileOptions::default()).unwrap();
        archive.write_all(bytes).unwrap();
    }
    archive.finish().unwrap().into_inner()
}

pub fn picture() -> Vec<u8> {
    let mut bytes = std::io::Cursor::new(Vec::new());
    image::RgbImage::new(4, 4).write_to(&mut bytes, image::ImageFormat::Png).unwrap();
    bytes.into_inner()
}

/// Returns each card's layout and faces, as `show` gives them.
pub fn cards(sandbox: &Sandbox, set: &str) -> Vec<String> {
    let shown = sandbox.run(&format!("show {set} --json")).json();
    let card = |card: &Value| {
        format!(
            "{} {}",
            card["layout"],
            fields(
                &card["faces"],
                &["name", "cost", "type", "rules", "power", "toughness", "loyalty", "defense"]
            )
        )
    };
    shown["cards"]
        .as_array()
        .unwrap()
        .iter()
        .map(|one| {
            card(one)
                .replace(" null", "")
                .replace("--", "-")
                .replace('’', "'")
                .replace(['“', '”'], "\"")
                .replace(['—', '−'], "-")
        })
        .collect()
}

fn exported(target: &str) -> Sandbox {
    let sandbox = Sandbox::empty();
    sandbox.write("set.txt", SET);
    sandbox
        .run(&format!("export set.txt --to {target} --out out"))
        .exits(0)
        .says("Wrote 3 cards to out.");
    sandbox
}

#[test]
fn an_mse_set_reads_alike_as_a_zip_a_folder_and_a_bare_file() {
    let sandbox = Sandbox::empty();
    sandbox.write("w.mse-set", zip(&[("set", MSE.as_bytes()), ("image1", &picture())]));
    sandbox.write("folder.mse-set/set", MSE.replace('\n', "\r\n"));
    sandbox.write("folder.mse-set/image1", picture());
    for (source, out) in [("w.mse-set", "a"), ("folder.mse-set", "b"), ("folder.mse-set/set", "c")]
    {
        sandbox
            .run(&format!("import {source} --out {out}/set.txt"))
            .says("3 cards and 1 picture")
            .says(".svg, or .png, would supply it");
        assert_eq!(sandbox.files(out), [".cardwright-files", "Artwork/Wick_Imp.png", "set.txt"]);
        assert_eq!(sandbox.read(&format!("{out}/set.txt")), sandbox.read("a/set.txt"));
    }
    assert_eq!(
        cards(&sandbox, "a/set.txt")[..2],
        [
            "\"normal\" Wick Imp {1}{B/R} Creature - Imp Flying\n{T}: Draw a card. 2 1",
            "\"normal\" Ona Planeswalker +1: Scry 1. 3"
        ]
    );
    assert!(
        ["Too strong", "WCK", "Untitled 3"]
            .iter()
            .all(|text| sandbox.read("a/set.txt").contains(text))
    );
    sandbox.run("cards t:imp --cards w.mse-set").exits(0).says("Wick Imp");
}

#[test]
fn an_import_replaces_nothing_unasked() {
    let sandbox = Sandbox::empty();
    sandbox.write("w.mse-set", zip(&[("set", MSE.as_bytes()), ("image1", &picture())]));
    sandbox.write("set.txt", SET);
    sandbox.write("Artwork/Wick_Imp.png", "mine");
    sandbox.run("import w.mse-set --out set.txt").exits(2).says("--force");
    assert_eq!(sandbox.read("set.txt"), SET);
    sandbox.run("import w.mse-set --out set.txt --add --query t:imp").says("1 card and");
    assert!(
        sandbox.read("set.txt").starts_with(SET) && sandbox.read("set.txt").contains("Wick_Imp-")
    );
    assert_eq!(sandbox.read("Artwork/Wick_Imp.png"), "mine");
}

#[test]
fn no_name_in_an_mse_set_leads_out_of_its_folder() {
    let sandbox = Sandbox::empty();
    let text = MSE.replace("image1", "../secret").replace("Wick Imp", "../../Imp");
    sandbox.write("secret", picture());
    sandbox.write("in/set", &text);
    sandbox.run("import in --out a/set.txt").says("0 pictures");
    sandbox.write("w.zip", zip(&[("set", text.as_bytes()), ("../secret", &picture())]));
    sandbox.run("import w.zip --out b/deep/set.txt").says("1 picture");
    assert!(sandbox.files("b").iter().all(|name| name.starts_with("deep/")));
}

#[test]
fn a_table_reads_alike_however_it_was_saved() {
    let clean = "Name,Mana Cost,Type,Text,Power,Toughness,Mood\nÆther Imp,1B,Creature - Imp,\"Flying\n2B: Scry 1.\",1,2,glum\n";
    let utf16: Vec<u8> = "\u{FEFF}"
        .encode_utf16()
        .chain(clean.replace(',', "\t").encode_utf16())
        .flat_map(u16::to_le_bytes)
        .collect();
    let sandbox = Sandbox::empty();
    let ways = [
        clean.into(),
        format!("My set;;\r\n;;\r\n{};;;\r\n", clean.replace(',', ";").replace('\n', "\r\n"))
            .into(),
        clean.replace("Name,Mana Cost", " NAME ,mana_cost").into(),
        encoding_rs::WINDOWS_1252.encode(clean).0.into(),
        utf16,
    ];
    for (at, bytes) in ways.iter().enumerate() {
        sandbox.write("cards.csv", bytes);
        sandbox
            .run(&format!("import cards.csv --out {at}.txt"))
            .exits(0)
            .says("Text is Rules Text")
            .says("kept as notes: Mood");
        assert_eq!(
            cards(&sandbox, &format!("{at}.txt")),
            ["\"normal\" Æther Imp {1}{B} Creature - Imp Flying\n{2}{B}: Scry 1. 1 2"]
        );
    }
    assert!(sandbox.read("0.txt").contains("Mood: glum"));
}

#[test]
fn repeated_titles_are_no_card_and_a_planeswalkers_toughness_is_its_loyalty() {
    let sandbox = Sandbox::empty();
    sandbox.write(
        "cards.csv",
        "name,cardtype,text,toughness\nOna,Planeswalker,+1: Scry 1.,3\nName,Type,Text,T\n",
    );
    sandbox.run("import cards.csv --out set.txt").exits(0).says("1 card ");
    assert_eq!(sandbox.run("show set.txt --json").json()["cards"][0]["faces"][0]["loyalty"], "3");
}

#[test]
fn a_flag_maps_the_columns_that_no_title_explains() {
    let sandbox = Sandbox::empty();
    sandbox.write("cards.csv", "Karte,Tut\nZap,Scry 1.\n");
    sandbox.run("import cards.csv --out set.txt").exits(2).says("--column");
    sandbox.run("import cards.csv --out set.txt --column Karte=name --column Tut=rules").exits(0);
    assert_eq!(
        sandbox.run("show set.txt --json").json()["cards"][0]["faces"][0]["rules"],
        "Scry 1."
    );
}

/// Builds an ods file with one sheet.
pub fn workbook(rows: &[[&str; 2]]) -> Vec<u8> {
    let cell = |text: &str| {
        format!(
            "<table:table-cell office:value-type=\"string\"><text:p>{text}</text:p></table:table-cell>"
        )
    };
    let row = |cells: &[&str; 2]| {
        format!("<table:table-row>{}</table:table-row>", cells.map(cell).concat())
    };
    let content = format!(
        "<office:document-content><office:body><office:spreadsheet><table:table table:name=\"Red\">{}</table:table></office:spreadsheet></office:body></office:document-content>",
        String::from_iter(rows.iter().map(row))
    );
    let kind = b"application/vnd.oasis.opendocument.spreadsheet";
    zip(&[
        ("mimetype", kind),
        ("META-INF/manifest.xml", b"<manifest/>"),
        ("content.xml", content.as_bytes()),
    ])
}

#[test]
fn a_workbook_is_read_by_its_cells() {
    let sandbox = Sandbox::empty();
    sandbox.write("a.ods", workbook(&[["Name", "Cost"], ["Zap", "R"]]));
    sandbox.run("import a.ods --out set.txt").says("has 1 card");
    assert!(cards(&sandbox, "set.txt")[0].contains("Zap {R}"));
}

#[test]
fn every_layout_comes_back_from_mse_csv_and_json() {
    let sandbox = Sandbox::demo();
    let meant = cards(&sandbox, "Layouts.txt");
    for (target, suffix) in [("mse", ".mse-set"), ("csv", ".csv"), ("json", ".json")] {
        sandbox.run(&format!("export Layouts.txt --to {target} --out {target}"));
        let file = sandbox
            .files(target)
            .into_iter()
            .find(|name| name.ends_with(suffix) && !name.starts_with('.'))
            .unwrap();
        sandbox.run(&format!("import {target}/{file} --out {target}/back.txt"));
        let back = cards(&sandbox, &format!("{target}/back.txt"));
        let lost: Vec<_> = meant.iter().filter(|card| !back.contains(card)).collect();
        assert!(
            lost.is_empty(),
            "{target} lost {lost:#?} for {:#?}",
            back.iter().filter(|card| !meant.contains(card)).collect::<Vec<_>>()
        );
    }
}

#[test]
fn cockatrice_gets_related_cards_and_pictures_by_their_names() {
    let sandbox = exported("cockatrice");
    let xml = sandbox.read("out/customsets/Trial.xml");
    for part in [
        "<name>Imp &lt;&amp;&gt;</name>",
        "<related>Elf (TRI)</related>",
        "<related attach=\"transform\">Night</related>",
        "<token>1</token>",
    ] {
        assert!(xml.contains(part), "no {part} in {xml}");
    }
    assert_eq!(
        sandbox.files("out/pics/CUSTOM"),
        ["Day.jpg", "Elf (TRI).jpg", "Imp &.jpg", "Night.jpg"]
    );
}

#[test]
fn draftmancer_gets_sheets_and_the_pictures_addresses() {
    let text = exported("draftmancer --base-url https://example.org/tri/").read("out/Trial.txt");
    for part in ["{1}{W/B}", "https://example.org/tri/pictures/Night.jpg", "[Rare]\n1 Day (TRI) 2"]
    {
        assert!(text.contains(part), "no {part} in {text}");
    }
}

#[test]
fn tabletop_simulator_gets_a_deck_with_second_faces() {
    let sandbox = exported("tts");
    let saved: Value = serde_json::from_str(&sandbox.read("out/Trial.json")).unwrap();
    assert_eq!(saved["ObjectStates"][0]["DeckIDs"], serde_json::json!([100, 101]));
    assert_eq!(saved["ObjectStates"][0]["ContainedObjects"][1]["States"]["2"]["CardID"], 102);
    assert_eq!(saved["ObjectStates"][1]["Nickname"], "Elf");
    sandbox.write("deck.txt", "4 Day\n");
    sandbox.run("export deck.txt --to tts --out deck").says("Wrote 4 cards");
}

#[test]
fn a_print_service_gets_bleed_and_an_order() {
    let sandbox = exported("mpc");
    let back = sandbox.picture("out/backs/Night.png");
    assert_eq!((back.dimensions(), back[(0, 0)].0[3]), ((816, 1110), 255));
    assert!(sandbox.read("out/order.xml").contains("<slots>1</slots><name>Night.png</name>"));
}

#[test]
fn the_gallery_keeps_users_text_as_text() {
    let page = exported("gallery").read("out/index.html");
    assert!(
        page.contains("Imp &lt;&amp;&gt;")
            && !page.contains("Imp <")
            && page.contains("src=\"pictures/Night.jpg\"")
    );
}

#[test]
fn a_seed_gives_the_same_packs_and_print_takes_them() {
    let sandbox = Sandbox::demo();
    for out in ["a", "b"] {
        sandbox
            .run(&format!("boosters Lanternfall.txt --packs 2 --seed 7 --out {out}"))
            .says("2 packs");
    }
    assert_eq!(sandbox.read("a/all.txt"), sandbox.read("b/all.txt"));
    assert_ne!(sandbox.read("a/pack-01.txt"), sandbox.read("a/pack-02.txt"));
    sandbox.run("print a/pack-01.txt --cards Lanternfall.txt --dpi 20").says("15 cards");
}

#[test]
fn print_adds_tokens_and_copies_and_shifts_the_backs() {
    let sandbox = Sandbox::empty();
    sandbox.write("set.txt", SET);
    sandbox.run("print set.txt --dpi 20 --query t:imp --tokens").says("2 cards");
    sandbox.run("print set.txt --dpi 20 --query t:imp --copies 4,2,1,1").says("4 cards");
    sandbox.run("print set.txt --dpi 20 --backs --out a.pdf");
    sandbox.run("print set.txt --dpi 20 --backs --out b.pdf --shift-backs -1,2");
    sandbox.run("print set.txt --dpi 20 --backs --out c.pdf --shift-backs 0,0");
    assert!(
        sandbox.bytes("a.pdf") != sandbox.bytes("b.pdf")
            && sandbox.bytes("a.pdf") == sandbox.bytes("c.pdf")
    );
}

#[test]
fn cards_of_another_set_keep_their_artist_their_own_art_and_the_symbol() {
    let sandbox = Sandbox::empty();
    sandbox.write(
        "from/set.txt",
        "Format: 2\nArtist: Ann\nSymbol: s.svg\n\nCard Name: A\nArtfile: red/x.png\n\nCard Name: B\nArtfile: blue/x.png\n",
    );
    sandbox.write("from/s.svg", "<svg/>");
    sandbox.write("from/red/x.png", picture());
    sandbox.write("from/blue/x.png", [picture(), vec![0]].concat());
    sandbox.run("import from/set.txt --out new/set.txt");
    assert_eq!(sandbox.files("new/Artwork").len(), 2);
    assert!(
        sandbox.read("new/Symbols/s.svg") == "<svg/>"
            && sandbox.read("new/set.txt").contains("Symbols/s.svg")
    );
    sandbox.write("host.txt", "Format: 2\nArtist: Bob\n");
    sandbox.run("import from/set.txt --out host.txt --add");
    assert_eq!(sandbox.run("show host.txt --json").json()["cards"][1]["faces"][0]["artist"], "Ann");
}

#[test]
fn an_export_of_some_cards_leaves_that_of_the_whole_set() {
    let sandbox = Sandbox::empty();
    sandbox.write("set.txt", SET);
    sandbox.run("export set.txt --to csv");
    sandbox.run("export set.txt --to csv --query t:imp").says("set-csv-part");
    assert!(sandbox.read("set-csv/Trial.csv").contains("Night"));
}

#[test]
fn an_export_tells_of_faulty_cards_and_of_names_that_it_changed() {
    let sandbox = Sandbox::empty();
    let imp = "Card Name: Imp\nType: Creature - Imp\n";
    sandbox.write("set.txt", format!("Format: 2\n\n{imp}\n{imp}"));
    sandbox
        .run("export set.txt --to cockatrice")
        .says("changed to: Imp 2.")
        .says("faults in 2 cards");
}
