//! These tests cover what only Windows has: drive letters, names without case, files held open and its config folder.

use std::fs::File;
use std::os::windows::fs::OpenOptionsExt;

use crate::sandbox::{Ran, Sandbox, playdeck};

const STALE: &str = "9 40 Forest";
const SHARE_READING: u32 = 1;

#[test]
fn a_path_may_have_a_drive_either_slash_any_case_and_a_star() {
    let sandbox = Sandbox::new();
    sandbox.write("PlayDeck/Old/A.DCK", playdeck("A", STALE));
    let whole = sandbox.path("PlayDeck").display().to_string();
    assert_eq!(&whole[1..3], ":\\");
    for path in [
        whole.replace('\\', "/"),
        whole.to_uppercase(),
        format!("\\\\?\\{whole}"),
        whole + "\\",
        "playdeck\\old\\*.DCK".to_owned(),
    ] {
        let mut command = sandbox.command("check --cards MANALINK.CSV");
        Ran::from(command.arg(&path).output().unwrap()).exits(1).says("Forest has id 91");
    }
}

#[test]
fn a_source_is_known_under_another_case_and_not_overwritten() {
    let sandbox = Sandbox::with_deck(STALE);
    let original = sandbox.bytes("A.dck");
    sandbox.run("convert A.dck --to text --out a.DCK").exits(2);
    assert_eq!(sandbox.bytes("A.dck"), original);
}

#[test]
fn cards_whose_names_differ_in_case_or_name_a_device_each_get_a_file() {
    let sandbox = Sandbox::empty();
    let cards = ["Imp", "IMP", "Con", "Nul"].map(|name| format!("Card Name: {name}\nType: Land\n"));
    sandbox.write("set.txt", format!("Format: 2\n\n{}", cards.join("\n")));
    sandbox.run("render set.txt --dpi 20");
    let files = sandbox.files("DPI020");
    assert_eq!(files.iter().filter(|name| name.ends_with(".png")).count(), 4, "{files:?}");
}

#[test]
fn a_deck_that_another_program_holds_is_named_and_left_whole() {
    let sandbox = Sandbox::with_deck(STALE);
    sandbox.write("B.dck", playdeck("B", STALE));
    let original = sandbox.bytes("A.dck");
    let held =
        File::options().read(true).share_mode(SHARE_READING).open(sandbox.path("A.dck")).unwrap();
    sandbox
        .run("fix . --in-place")
        .says("A.dck: error: cannot write it")
        .says("close the program that has it open")
        .says("Saved 1 deck");
    assert_eq!(sandbox.bytes("A.dck"), original);
    assert!(!sandbox.files("").iter().any(|name| name.contains("-tmp-")));
    drop(held);
    sandbox.run("fix . --in-place").says("Saved 1 deck");
}

#[test]
fn catalogs_are_kept_in_the_folder_of_application_data() {
    let sandbox = Sandbox::new();
    let mut command = sandbox.command("catalog add game Manalink.csv");
    command.env_remove("XDG_CONFIG_HOME").env("APPDATA", sandbox.path("Roaming"));
    Ran::from(command.output().unwrap()).exits(0);
    assert_eq!(sandbox.files("Roaming/cardwright/catalogs"), ["game.jsonl"]);
}
