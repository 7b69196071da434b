//! These tests use a pseudo-terminal to check that what the user typed and decided is not lost.

use rustix::process::Signal;

use crate::sandbox::{Sandbox, cards_of, playdeck};
use crate::screen::{open, signal};
use crate::terminal::Terminal;

fn hang_up(mut terminal: Terminal) {
    signal(&terminal, Signal::HUP);
    terminal.exit_code();
}

#[test]
fn a_rejected_trade_stays_rejected_when_its_list_is_edited() {
    let sandbox = Sandbox::with_deck("242 4 Terror|91 40 Forest");
    sandbox.write("Lists/Trades.txt", "Active = yes\n4;Terror;Balance\n");
    let mut terminal = open(&sandbox, &["--substitute"], &[]);
    terminal.shows("", "Decks 1/1");
    terminal.shows("\rn", "✗ sure");
    hang_up(terminal);
    sandbox.write("Lists/Trades.txt", "; A remark.\nActive = yes\n4;terror;Balance\n");
    assert_eq!(cards_of(&sandbox.fixed("--substitute")), "242 4 Terror|91 40 Forest");
}

#[test]
fn a_rejection_holds_wherever_the_deck_is_named_from() {
    for opened in [".", "sub", "sub/D.dck"] {
        let sandbox = Sandbox::new();
        sandbox.write("sub/D.dck", playdeck("D", "9 40 Forest"));
        let mut terminal = open(&sandbox, &[opened], &[]);
        terminal.shows("", "Decks 1/1");
        terminal.shows("\rn", "✗ sure");
        hang_up(terminal);
        for named in [".", "sub", "sub/D.dck"] {
            sandbox.run(&format!("fix {named}")).says("with 0 fixes");
        }
    }
}

#[test]
fn two_screens_on_one_deck_keep_each_others_decisions() {
    let sandbox = Sandbox::with_deck("9 4 Terror|9 4 Balance|9 40 Forest");
    let mut screens = [0, 1].map(|_| open(&sandbox, &[], &[]));
    for terminal in &mut screens {
        terminal.shows("", "Decks 1/1");
    }
    for (mut terminal, keys) in screens.into_iter().zip(["\rn", "\r\tn"]) {
        terminal.shows(keys, "✗ sure");
        hang_up(terminal);
    }
    assert_eq!(cards_of(&sandbox.fixed("")), "9 4 Terror|9 4 Balance|91 40 Forest");
}

#[test]
fn a_burst_of_keys_is_taken_whole_and_the_save_behind_it_too() {
    let sandbox = Sandbox::empty();
    sandbox.write("set.txt", "Card Name: A\nType: Land\nRulings: First.");
    let mut terminal = open(&sandbox, &["set.txt", "--preview", "text"], &[]);
    terminal.shows("", "Cards 1/1");
    let lines: String = (1..=300).map(|at| format!("\r{at} é.")).collect();
    terminal.shows(&format!("\r\x1b[B\x1b[B\x1b[F{lines}\x13"), "Saved");
    assert!(sandbox.read("set.txt").ends_with(&lines.replace('\r', "\n\t")));
}

/// Types a word after the first card's name, and hangs up.
fn leave_a_draft(sandbox: &Sandbox, set: &str, word: &str) {
    let mut terminal = open(sandbox, &[set], &[]);
    terminal.shows("", "Cards 1/1");
    terminal.shows(&format!("\r\x1b[F {word}"), word);
    hang_up(terminal);
}

#[test]
fn the_draft_of_a_new_set_is_offered() {
    let sandbox = Sandbox::empty();
    let mut terminal = open(&sandbox, &[], &[]);
    terminal.shows("", "no decks");
    terminal.shows("2NMine\r\rSpark", "Card Name:   Spark");
    hang_up(terminal);
    let mut terminal = open(&sandbox, &[], &[]);
    terminal.shows("", "restore it");
    terminal.shows("y\x13", "Saved");
    assert!(sandbox.read("Mine.txt").contains("Card Name:   Spark\n"));
}

#[test]
fn the_drafts_of_other_renamed_and_removed_sets_are_all_listed() {
    let sandbox = Sandbox::empty();
    for name in ["first", "other", "renamed", "removed"] {
        sandbox.write(format!("{name}.txt"), format!("Card Name: {name}\nType: Land\n"));
    }
    for name in ["other", "renamed", "removed"] {
        let mut terminal = open(&sandbox, &[&format!("{name}.txt")], &[]);
        terminal.shows("", if name == "other" { "Cards 1/1" } else { "╭ Drafts" });
        if name != "other" {
            terminal.send("\x1b");
            terminal.until(|terminal| !terminal.text().contains("╭ Drafts"));
        }
        terminal.shows("\r\x1b[F Typed", "Typed");
        hang_up(terminal);
    }
    std::fs::rename(sandbox.path("renamed.txt"), sandbox.path("new.txt")).unwrap();
    std::fs::remove_file(sandbox.path("removed.txt")).unwrap();
    let mut terminal = open(&sandbox, &[], &[]);
    terminal.shows("", "3 drafts");
    terminal.shows("", "╭ Drafts");
    for (keys, file) in
        [("other\r", "other"), (":drafts\rrenamed\r", "new"), (":drafts\rremoved\r", "removed")]
    {
        terminal.shows(keys, &format!("{file}.txt has unsaved text"));
        terminal.shows("y\x13", &format!("Saved {file}.txt"));
        assert!(sandbox.read(&format!("{file}.txt")).contains(" Typed\n"));
    }
}

#[test]
fn a_second_screen_leaves_the_first_ones_draft_alone() {
    let sandbox = Sandbox::empty();
    sandbox.write("set.txt", "Card Name: A\nType: Land\n");
    let mut first = open(&sandbox, &["set.txt"], &[]);
    first.shows("", "Cards 1/1");
    first.shows("\r\x1b[F First", "A First");
    leave_a_draft(&sandbox, "set.txt", "Second");
    hang_up(first);
    let mut next = open(&sandbox, &["set.txt"], &[]);
    next.shows("", "2 drafts");
    next.shows("", "restore it");
    next.shows("y", "A Second");
    next.shows(":drafts\r\r", "restore it");
    next.shows("y", "A First");
}

#[test]
fn a_draft_that_cannot_be_stored_stops_the_quit() {
    let sandbox = Sandbox::empty();
    sandbox
        .write("set.txt", format!("Card Name: A\nType: Land\nRulings: {}\n", "word ".repeat(2000)));
    let line = "trap '' XFSZ; ulimit -f 4; exec $0 set.txt";
    let mut terminal = Terminal::start(
        crate::terminal::command(sandbox.root(), &["sh", "-c", line, crate::sandbox::PROGRAM]),
        (80, 24),
    );
    terminal.shows("", "Cards 1/1");
    terminal.shows("\r\x1b[F Typed\x03q", "cannot be kept");
    terminal.send("d");
    assert_eq!(terminal.exit_code(), 2);
}

#[test]
fn the_screen_and_the_commands_convert_by_one_rule() {
    let sandbox = Sandbox::with_deck("242 4 Terror|213 4 Savannah Lions|91 40 Forest");
    sandbox.write("Lists/Trades.txt", "Active = yes\n4;Terror;Balance\n4;Savannah Lions;Mox Jet\n");
    sandbox.write("cardwright.toml", "substitute = true\nsort = \"name\"\n");
    let mut terminal = open(&sandbox, &[], &[]);
    terminal.shows("", "Decks 1/1");
    // One trade is accepted. The other, and the sort, have no verdict.
    terminal.shows("\ry", "✓ sure");
    terminal.shows("xanother\rtext\r", "Wrote");
    hang_up(terminal);
    let wanted = "4 Balance\n4 Savannah Lions\n40 Forest\n";
    assert_eq!(sandbox.read("cardwright-out/A.txt"), wanted);
    sandbox.run("convert A.dck --to text --out B.txt").says("decisions made on the screen");
    assert_eq!(sandbox.read("B.txt"), wanted);
    sandbox.run("print A.dck").says("left out 1 trade that nobody has accepted");
    sandbox.write("cardwright.toml", "");
    sandbox.run("convert A.dck --to text --out -").exits(1).says("left out 1 accepted trade");
}
