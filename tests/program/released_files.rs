//! The files that release c7fcb1b stored must still open with nothing lost. That build wrote the files of
//! `tests/released/c7fcb1b`, so never renew them.

use std::path::{Path, PathBuf};

use serde_json::Value;

use crate::sandbox::{Sandbox, cards_of, distance, fields};

const CONFIG: &str = ".config/cardwright";

fn stored(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/released/c7fcb1b").join(name)
}

/// The release names saved work by this hash of the path that it is about.
fn fnv(text: &str) -> u64 {
    text.bytes().fold(0xcbf2_9ce4_8422_2325, |hash, byte| {
        (hash ^ u64::from(byte)).wrapping_mul(0x0100_0000_01b3)
    })
}

/// Puts the stored files in their places. `WORK` in them becomes the sandbox, and paths get this system's separator.
fn as_released() -> Sandbox {
    let sandbox = Sandbox::empty();
    let root = dunce::canonicalize(sandbox.root()).unwrap();
    let placeholder = regex::Regex::new("WORK/([^\"]*)").unwrap();
    for (from, to) in [("work", ""), ("config", CONFIG)] {
        for entry in walkdir::WalkDir::new(stored(from)).into_iter().flatten() {
            let Ok(mut bytes) = std::fs::read(entry.path()) else {
                continue;
            };
            let mut place = Path::new(to).join(entry.path().strip_prefix(stored(from)).unwrap());
            let text = String::from_utf8_lossy(&bytes).into_owned();
            if let Some(found) = placeholder.captures(&text) {
                let subject = found[1].split('/').fold(root.clone(), |path, name| path.join(name));
                let subject = subject.to_str().unwrap();
                bytes = text
                    .replace(&found[0], &subject.replace('\\', "\\\\"))
                    .replace("\"sub/", if cfg!(windows) { "\"sub\\\\" } else { "\"sub/" })
                    .into();
                if place.extension().unwrap() == "json" {
                    place.set_file_name(format!("{:016x}.json", fnv(subject)));
                }
            }
            sandbox.write(place, bytes);
        }
    }
    sandbox
}

/// Later versions may add fields.
#[track_caller]
fn assert_holds(now: &Value, then: &Value) {
    match then {
        Value::Object(fields) => {
            for (key, value) in fields {
                assert_holds(now.get(key).unwrap(), value);
            }
        }
        Value::Array(items) => {
            assert_eq!(now.as_array().unwrap().len(), items.len());
            for (at, item) in items.iter().enumerate() {
                assert_holds(&now[at], item);
            }
        }
        _ => assert_eq!(now, then),
    }
}

#[test]
fn every_flag_is_still_taken() {
    for line in std::fs::read_to_string(stored("expected/flags.txt")).unwrap().lines() {
        let (command, flags) = line.split_once(':').unwrap();
        let help = Sandbox::empty().run(&format!("{command} --help")).exits(0).out;
        let offered: Vec<&str> = help.split([' ', '[', '\n']).collect();
        assert!(flags.split_whitespace().all(|flag| offered.contains(&flag)), "{line}\n{help}");
    }
}

#[test]
fn settings_decisions_and_the_output_record_give_the_same_copy() {
    let sandbox = as_released();
    let before = sandbox.read("decks/cardwright-out/FixDeck/sub/Grove.dck");
    sandbox.run("fix decks --accept all");
    let mut copies = sandbox.files("decks/cardwright-out");
    copies.retain(|name| name.contains("Grove"));
    assert_eq!(copies.len(), 1, "{copies:?}");
    let after = sandbox.read(&format!("decks/cardwright-out/{}", copies[0]));
    assert_eq!(after, before);
    assert_eq!(cards_of(&after), "2 4 Moss Giant|3 2 Pond Sprite|4 4 Ash Hound|1 34 Forest");
    assert!(after.contains(";Bo\r\n"));
}

#[test]
fn a_kept_catalog_has_its_ids_printings_faces_and_legalities() {
    let sandbox = as_released();
    sandbox.write("A.dck", "4 moss giant\n1 Ebb/Flow\n40 Forest\n");
    sandbox
        .run("convert A.dck --to xmage --cards kept --out -")
        .says("4 [ABC:7] Moss Giant\n1 [UNK:0] Ebb // Flow");
    sandbox.pipe("1 Moss Giant", "convert - --to mtgo --cards kept").says("CatID=\"70\"");
    sandbox
        .pipe("1 Sleeping Idol", "convert - --to shandalar --cards kept")
        .says(".5\t1")
        .says("not coded");
    let violations = sandbox.check("--cards kept --legal pauper")["violations"].take();
    assert_eq!(fields(&violations, &["kind", "card"]), "banned Ebb/Flow|not-legal Moss Giant");
}

#[test]
fn the_spelling_list_and_the_card_map_hold() {
    let sandbox = as_released();
    assert_eq!(
        sandbox.pipe("2 Old Nickname", "convert - --to text --cards kept").out,
        "2 Pond Sprite\n"
    );
    assert_eq!(sandbox.run("show decks/Binary.dec --json").entries(), "main 1 Pond Sprite");
}

#[test]
fn a_spoiler_without_a_format_line_reads_as_it_did() {
    let then =
        serde_json::from_slice(&std::fs::read(stored("expected/Lamps.json")).unwrap()).unwrap();
    assert_holds(&as_released().run("show set/Lamps.txt --json").json(), &then);
}

#[test]
fn a_users_theme_still_changes_what_it_changed() {
    let sandbox = as_released();
    sandbox.run("render set/Lamps.txt").exits(0);
    // Generated art, symbols and the built-in colours may change, so only the parts that the theme sets are compared.
    for (name, what, [x, y, width, height]) in [
        ("Lamp_Keeper", "title", [10, 9, 70, 9]),
        ("Lamp_Keeper", "margin of the art", [11, 24, 5, 60]),
        ("Ebb_and_Flow", "border", [1, 10, 3, 150]),
        ("Pupil", "title", [10, 9, 70, 9]),
        ("Pupil", "margin of the art", [11, 62, 5, 45]),
    ] {
        let then = image::open(stored(&format!("expected/{name}.png"))).unwrap().into_rgba8();
        let [now, then] = [&sandbox.picture(&format!("set/DPI050/{name}.png")), &then]
            .map(|picture| image::imageops::crop_imm(picture, x, y, width, height).to_image());
        assert!(distance(&now, &then) < 1.0, "the {what} of {name}");
    }
}

#[test]
#[cfg(unix)]
fn a_draft_is_restored_under_the_users_own_colours() {
    use crate::terminal::{Terminal, command};
    let sandbox = as_released();
    let mut command = command(sandbox.root(), &[crate::sandbox::PROGRAM, "set/Lamps.txt"]);
    command.env("COLORTERM", "truecolor");
    let mut terminal = Terminal::start(command, (80, 24));
    terminal.shows("", "restore it");
    assert_eq!(
        terminal.emulator.screen().cell(0, 10).unwrap().fgcolor(),
        vt100::Color::Rgb(255, 0, 255)
    );
    terminal.shows("y\x13", "Saved");
    assert!(sandbox.read("set/Lamps.txt").starts_with("Card Name: Lamp Keeper Unsaved\n"));
}

#[test]
fn real_cards_of_version_3_open_and_say_once_what_a_download_would_add() {
    let sandbox = Sandbox::empty();
    let index = r#"{"names":["Zap"],"by_name":{"Zap":0},"by_fold":{"zap":0},"by_alias":{},"by_other_name":{},"numberings":[],"highest_manalink_id":null,"vocabulary":{"is_of_a_catalog":true,"formats":[],"tags":{},"sets":["ONE"],"has_dates":true,"has_prices":[true,false,false],"has_game_changers":false,"has_manalink_ids":false},"updated":null,"set_codes":{}}"#;
    let card = r#"{"name":"Zap","detail":"full","rarity":"C","faces":[{"cost":"{R}","colors":"R","type_line":"Instant","rules":""}],"editions":[["ONE","1","C","2020-01-01",[0.5,null,null],[],true]]}"#;
    let body = format!("{index}\n{card}\n");
    let mut sum = flate2::Crc::new();
    sum.update(body.as_bytes());
    let heading = format!(
        r#"{{"cardwright_catalog":3,"cards":1,"sources":[],"formats":[],"set_codes":{{}},"checksum":{}}}"#,
        sum.sum()
    );
    sandbox.write(".config/cardwright/catalogs/scryfall.jsonl", format!("{heading}\n{body}"));
    sandbox.run("cards e:one~usd<1").exits(0).says("Zap").says("a new download would add");
    assert_eq!(sandbox.run("cards zap").err, "");
    sandbox.run("cards frame:2015").exits(2).says("catalog fetch");
}
