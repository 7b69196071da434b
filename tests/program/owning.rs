//! Only the job that made a file may replace or remove it, and the record of a job cannot touch any other file.

use crate::sandbox::Sandbox;

const SET: &str = "Format: 2\n\nCard Name: Zap\nType: Instant\n";
const UNFIXED: &str = "4 lightning bolt\n56 Mountain\n";

fn survives(sandbox: &Sandbox, bytes: &[u8]) -> bool {
    sandbox.files("").iter().any(|name| sandbox.bytes(name) == bytes)
}

#[test]
fn one_job_never_loses_what_another_made_of_the_same_deck() {
    let convert = "convert Burn.txt --to arena";
    for (first, second) in [
        (convert, "fix Burn.txt"),
        (convert, "fix Burn.txt --flat"),
        ("fix Burn.txt --flat", convert),
    ] {
        let sandbox = Sandbox::new();
        sandbox.write("Burn.txt", UNFIXED);
        sandbox.run(first);
        let made = sandbox.bytes("cardwright-out/Burn.txt");
        sandbox.run(second);
        assert!(survives(&sandbox, &made), "{first}, then {second}");
    }
}

#[cfg(unix)]
#[test]
fn a_record_is_never_written_through_a_link() {
    for link in ["ln -s mine.txt", "ln mine.txt", "ln -s absent.txt"] {
        let sandbox = Sandbox::empty();
        sandbox.write("s.txt", SET);
        sandbox.write("mine.txt", "precious");
        sandbox.shell(&format!("{link} .cardwright-files && $0 render s.txt --dpi 20")).exits(0);
        assert_eq!(sandbox.read("mine.txt"), "precious");
        assert!(!sandbox.path("absent.txt").exists());
    }
}

#[cfg(unix)]
#[test]
fn a_copied_project_is_restored_by_itself() {
    let sandbox = Sandbox::empty();
    for deck in ["first/a/d.txt", "first/b/d.txt", "linked.txt"] {
        sandbox.write(deck, UNFIXED);
    }
    sandbox.write("first/Manalink.csv", crate::sandbox::CATALOG);
    sandbox.shell(
        "ln -s $PWD/linked.txt first/a && $0 fix first/a first/b --in-place; cp -R first copy",
    );
    let is_fixed = |deck: &str| sandbox.read(deck) != UNFIXED;
    sandbox.run("restore copy").says("outside");
    assert!(!is_fixed("copy/a/d.txt") && !is_fixed("copy/b/d.txt"));
    assert!(is_fixed("first/b/d.txt") && is_fixed("linked.txt"));
    sandbox.run("restore first/a").exits(0);
    assert!(!is_fixed("first/b/d.txt") && !is_fixed("linked.txt"));
}

#[cfg(target_os = "linux")]
#[test]
fn a_name_that_is_not_utf8_is_written_in_place_and_restored() {
    use std::os::unix::ffi::OsStrExt;
    let sandbox = Sandbox::new();
    let odd = sandbox.path(std::ffi::OsStr::from_bytes(b"Juz\xE1m.txt"));
    sandbox.write(&odd, UNFIXED);
    sandbox.run("fix . --in-place").says("Saved 1 deck");
    sandbox.run("restore .").exits(0);
    assert_eq!(std::fs::read_to_string(odd).unwrap(), UNFIXED);
}

#[test]
fn one_piped_set_removes_no_picture_of_another() {
    let sandbox = Sandbox::empty();
    sandbox.pipe(SET, "render - --dpi 20");
    sandbox.pipe(&SET.replace("Zap", "Jolt"), "render - --dpi 20");
    assert_eq!(sandbox.files("DPI020"), ["Jolt.png", "Zap.png"]);
}
