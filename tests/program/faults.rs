//! When the machine fails, the program gives a clear message, keeps its sources intact and leaves no half-written file.

use std::ffi::OsStr;
use std::fs::{self, Permissions};
use std::os::unix::fs::{PermissionsExt, symlink};
use std::os::unix::process::CommandExt;
use std::process::Stdio;

use crate::rendering::{spells, with_set};
use crate::sandbox::{PROGRAM, Ran, Sandbox, fields, playdeck, wait_until};

fn many_decks() -> Sandbox {
    let sandbox = Sandbox::new();
    (0..300).for_each(|at| {
        sandbox.write(format!("{at}.dck"), playdeck(&at.to_string(), "9 40 Forest"))
    });
    sandbox
}

fn assert_whole_copies(sandbox: &Sandbox) {
    for name in sandbox.written().iter().filter(|name| name.ends_with(".dck")) {
        assert!(sandbox.read(&format!("cardwright-out/{name}")).ends_with(".91\t40\tForest\r\n"));
    }
    assert!(
        (0..300).all(|at| { sandbox.read(&format!("{at}.dck")).ends_with(".9\t40\tForest\r\n") })
    );
}

/// Permissions do not bind root, so root runs a copy of the program as nobody.
fn unprivileged(sandbox: &Sandbox, arguments: &str) -> Ran {
    if !rustix::process::geteuid().is_root() {
        return sandbox.run(arguments);
    }
    sandbox.command_of("cp").args([PROGRAM, ".program"]).status().unwrap();
    set_mode(sandbox, "", 0o777);
    sandbox
        .command_of(sandbox.path(".program"))
        .args(arguments.split(' '))
        .uid(65534)
        .output()
        .unwrap()
        .into()
}

fn set_mode(sandbox: &Sandbox, name: &str, mode: u32) {
    fs::set_permissions(sandbox.path(name), Permissions::from_mode(mode)).unwrap();
}

#[test]
fn a_kill_during_a_run_leaves_whole_files_and_the_next_run_finishes() {
    let sandbox = many_decks();
    let mut child = sandbox.command("fix .").stdout(Stdio::null()).spawn().unwrap();
    wait_until(|| !sandbox.written().is_empty());
    child.kill().unwrap();
    child.wait().unwrap();
    assert_whole_copies(&sandbox);
    sandbox.run("fix .").exits(0).says("300 FixDeck");
}

#[test]
fn a_kill_in_the_middle_of_a_write_leaves_the_old_file() {
    let sandbox = with_set(&spells(1));
    sandbox.write("DPI075/Spell_1.png", "old");
    // The kernel kills the process at the write that passes the limit.
    assert_eq!(
        sandbox.shell("ulimit -c 0; ulimit -f 8; exec $0 render set.txt --dpi 75").code,
        None
    );
    assert_eq!(sandbox.read("DPI075/Spell_1.png"), "old");
}

#[test]
fn a_disk_that_takes_no_more_leaves_the_old_file_and_no_other() {
    let sandbox = with_set(&spells(1));
    sandbox.write("DPI075/Spell_1.png", "old");
    sandbox
        .shell("trap '' XFSZ; ulimit -f 8; $0 render set.txt --dpi 75")
        .exits(1)
        .says("Spell_1.png: error: cannot write");
    assert_eq!(sandbox.files("DPI075"), ["Spell_1.png"]);
    assert_eq!(sandbox.read("DPI075/Spell_1.png"), "old");
    sandbox
        .shell("trap '' XFSZ; ulimit -f 8; $0 print set.txt --dpi 75")
        .exits(2)
        .says("set.pdf: error: cannot write");
    assert!(!sandbox.files("").iter().any(|name| name.contains("pdf") || name.contains("tmp")));
}

#[test]
#[cfg(target_os = "linux")]
fn a_full_disk_behind_standard_output_is_an_error() {
    Sandbox::with_deck("91 40 Forest")
        .shell("$0 show A.dck > /dev/full")
        .exits(2)
        .says("no space left");
}

#[test]
fn a_read_only_output_folder_is_named() {
    let sandbox = Sandbox::with_deck("91 40 Forest");
    fs::create_dir(sandbox.path("out")).unwrap();
    set_mode(&sandbox, "out", 0o555);
    unprivileged(&sandbox, "fix . --out out")
        .exits(2)
        .says("out: error: cannot write")
        .says("permission");
}

#[test]
fn an_unreadable_deck_or_folder_costs_only_itself() {
    let sandbox = Sandbox::with_deck("91 40 Forest");
    sandbox.write("Secret.dck", "");
    sandbox.write("private/B.dck", "");
    set_mode(&sandbox, "Secret.dck", 0);
    set_mode(&sandbox, "private", 0);
    let ran = unprivileged(&sandbox, "fix .");
    set_mode(&sandbox, "private", 0o755);
    ran.exits(1).says("Secret.dck: error: cannot read").says("private: error: cannot read");
    assert_eq!(sandbox.written(), ["Rebuilt/A.dck"]);
}

#[test]
fn a_folder_that_is_not_there_is_named_and_not_made() {
    let sandbox = Sandbox::new();
    sandbox.run("fix gone").exits(2).says("gone: error: cannot read");
    assert!(!sandbox.path("gone").exists());
}

#[test]
fn a_symlink_loop_is_reported_and_each_deck_read_once() {
    let sandbox = Sandbox::with_deck("91 40 Forest");
    symlink(".", sandbox.path("again")).unwrap();
    symlink("Self.dck", sandbox.path("Self.dck")).unwrap();
    let decks =
        sandbox.run("check . --json").exits(1).says("is not followed").json()["decks"].take();
    assert_eq!(fields(&decks, &["path", "status"]), "A.dck ok|Self.dck invalid");
}

#[test]
fn a_named_pipe_among_the_decks_is_not_waited_for() {
    let sandbox = Sandbox::with_deck("91 40 Forest");
    sandbox
        .shell("mkfifo Pipe.dck Pipe.txt && $0 fix .")
        .exits(1)
        .says("Pipe.dck: error: it is not a regular file");
    assert_eq!(sandbox.written(), ["Rebuilt/A.dck"]);
}

#[test]
#[cfg(target_os = "linux")]
fn a_file_name_that_is_not_utf8_is_kept_as_it_is() {
    let sandbox = Sandbox::new();
    let name = <OsStr as std::os::unix::ffi::OsStrExt>::from_bytes(b"J\xF6tun.dck");
    sandbox.write(name, playdeck("Old", "9 40 Forest"));
    sandbox.run("fix . --flat").exits(0);
    assert_eq!(
        fs::read_to_string(sandbox.path("cardwright-out").join(name)).unwrap(),
        playdeck("Old", "91 40 Forest")
    );
}

#[test]
fn an_output_folder_that_is_or_contains_the_source_is_refused() {
    let sandbox = Sandbox::new();
    let deck = playdeck("A", "9 40 Forest");
    sandbox.write("decks/A.dck", &deck);
    symlink("decks", sandbox.path("alias")).unwrap();
    for out in ["decks", ".", "alias"] {
        sandbox
            .run(&format!("fix decks --flat --out {out}"))
            .exits(2)
            .says("is or contains the source");
    }
    assert_eq!(sandbox.read("decks/A.dck"), deck);
}

#[test]
fn two_instances_on_one_folder_both_finish() {
    let sandbox = many_decks();
    let children = [0, 1].map(|_| sandbox.command("fix .").stdout(Stdio::null()).spawn().unwrap());
    assert_eq!(children.map(|mut child| child.wait().unwrap().code()), [Some(0); 2]);
    assert_eq!((sandbox.written().len(), sandbox.files("cardwright-out").len()), (300, 304));
    assert_whole_copies(&sandbox);
}

#[test]
fn a_corrupt_kept_catalog_is_named() {
    let sandbox = Sandbox::with_deck("91 40 Forest");
    sandbox.run("catalog add kept Manalink.csv").exits(0);
    let path = ".config/cardwright/catalogs/kept.jsonl";
    sandbox.write(path, &sandbox.bytes(path)[..2000]);
    sandbox.run("check . --cards kept").exits(2).says("kept.jsonl");
}

#[test]
fn a_broken_picture_is_named_and_its_card_is_drawn() {
    let sandbox = with_set("Card Name: A\nType: Land\nArtfile: a.png\n");
    sandbox.write("a.png", b"\x89PNG\r\n\x1a\n\0\0");
    sandbox
        .run("render set.txt --dpi 10")
        .exits(1)
        .says("a.png: warning: the picture cannot be read")
        .says("1 image");
}

#[test]
fn a_broken_font_or_theme_is_named_before_anything_is_written() {
    let sandbox = with_set(&spells(1));
    sandbox.write("bad.ttf", "no font");
    for (theme, message) in [
        ("[fonts]\nbody = \"bad.ttf\"\n", "bad.ttf: error: it is no font"),
        ("[card]\nblack = \"soot\"\n", "mine.toml:2"),
        ("[card\n", "mine.toml:1"),
        ("[text]\nsize = 0\n", "from 2 to 200"),
        ("extends = \"mine.toml\"\n", "mine.toml"),
        ("version = 3\n", "newer"),
    ] {
        sandbox.write("mine.toml", theme);
        sandbox.run("render set.txt --theme mine.toml").exits(2).says(message);
    }
    assert!(!sandbox.path("DPI300").exists());
}
