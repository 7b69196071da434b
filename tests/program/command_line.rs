//! These tests cover help, settings, suggestions and exit codes.

use crate::sandbox::{Sandbox, fields};

#[test]
fn every_help_has_examples() {
    let sandbox = Sandbox::empty();
    for command in [
        "",
        "demo",
        "check",
        "fix",
        "search",
        "show",
        "convert",
        "render",
        "print",
        "catalog",
        "catalog add",
        "catalog list",
        "completions",
    ] {
        sandbox.run(&format!("{command} --help")).exits(0).says("Examples:\n  cardwright ");
    }
}

#[test]
fn completions_name_the_commands() {
    for shell in ["bash", "zsh", "fish", "powershell"] {
        Sandbox::empty().run(&format!("completions {shell}")).exits(0).says("convert");
    }
}

#[test]
fn a_mistyped_name_suggests_the_nearest() {
    let sandbox = Sandbox::demo();
    for (arguments, nearest) in [
        ("render Lanternfall.txt --theme modren", "modern"),
        ("check . --legal vintge", "vintage"),
        ("convert Burn.dck --to arna", "arena"),
        ("chek", "check"),
    ] {
        sandbox.run(arguments).exits(2).says(&format!("did you mean \"{nearest}"));
    }
}

#[test]
fn without_a_terminal_the_screen_points_to_the_commands_and_nothing_is_coloured() {
    let sandbox = Sandbox::demo();
    sandbox.run("").exits(2).says("check, fix");
    let checked = sandbox.run("check .").exits(1).says("27 fixes (22 sure, 3 likely, 2 guess)");
    assert!(!(checked.out + &checked.err).contains('\x1b'));
}

#[test]
fn flags_come_before_the_folders_settings_and_those_before_the_users() {
    let sandbox = Sandbox::with_deck("91 1 Forest");
    let least = |flags| fields(&sandbox.check(flags)["violations"], &["limit"]);
    sandbox.write(".config/cardwright/cardwright.toml", "min_size = 50\n");
    assert_eq!(least(""), "50");
    sandbox.write("cardwright.toml", "min_size = 60\n");
    assert_eq!([least(""), least("--min-size 70")], ["60", "70"]);
}

#[test]
fn a_wrong_setting_names_its_line() {
    let sandbox = Sandbox::with_deck("91 1 Forest");
    sandbox.write("cardwright.toml", "flat = true\ndescrbe = true\n");
    sandbox.run("check .").exits(2).says("cardwright.toml:2").says("describe");
}

#[test]
fn the_demo_keeps_what_the_user_has_changed() {
    let sandbox = Sandbox::demo();
    sandbox.write("Burn.dck", "mine");
    sandbox.run("demo .").exits(0);
    assert_eq!(sandbox.read("Burn.dck"), "mine");
}

#[test]
fn a_closed_pipe_is_no_error() {
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    let output = Sandbox::demo().command("show Lanternfall.txt").stdout(writer).output().unwrap();
    assert_eq!((output.status.code(), output.stderr), (Some(0), Vec::new()));
}

#[test]
fn any_input_may_come_from_standard_input() {
    let sandbox = Sandbox::new();
    let set = "Format: 2\n\nCard Name: Zap\nType: Instant\n";
    sandbox.write("s.txt", set.replace("Zap", "Jolt"));
    sandbox.write("d.txt", "4 Terror\n");
    for (input, command, said) in [
        (set, "diff - s.txt", "Jolt"),
        (set, "check - --json", "\"sets\""),
        (set, "render - --dpi 20", "1 image"),
        (set, "export - --to csv", "Piped-csv"),
        (set, "cards zap --cards -", "Zap"),
        (set, "catalog add mine -", "Kept 1 card"),
        ("Name,Rules Text\nZap,Scry 1.\n", "import - --out new.txt", "Imported 1 card"),
        ("4 terror\n", "check -", "Terror"),
        ("4 terror\n", "fix - --in-place", "only to a file"),
        ("1 Terror\n", "stats d.txt --collection - --shopping-list", "3 Terror"),
    ] {
        sandbox.pipe(input, command).says(said);
    }
    assert!(!sandbox.path("-").exists());
}

#[cfg(unix)]
#[test]
fn a_named_pipe_is_read_like_a_file() {
    let sandbox = Sandbox::empty();
    sandbox.write("s.txt", "Format: 2\n\nCard Name: Zap\nType: Instant\n");
    sandbox
        .shell("mkfifo old; sed s/Instant/Sorcery/ s.txt > old & $0 diff old s.txt")
        .exits(1)
        .says("Sorcery");
}
