//! What the user typed and decided lasts, through a pseudo-terminal.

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
    sandbox.write(
        "Lists/Trades.txt",
        "; A remark.\nActive = yes\n4;terror;Balance\n",
    );
    assert_eq!(
        cards_of(&sandbox.fixed("--substitute")),
        "242 4 Terror|91 40 Forest"
    );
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
    assert_eq!(
        cards_of(&sandbox.fixed("")),
        "9 4 Terror|9 4 Balance|91 40 Forest"
    );
}

#[test]
fn a_burst_of_keys_is_taken_whole_and_the_save_behind_it_too() {
    let sandbox = Sandbox::empty();
    sandbox.write("set.txt", "Card Name: A\nType: Land\nRulings: First.");
    let mut terminal = open(&sandbox, &["set.txt", "--preview", "text"], &[]);
    terminal.shows("", "Cards 1/1");
    let lines: String = (1..=300).map(|at| format!("\r{at} é.")).collect();
    terminal.shows(&format!("\r\x1b[B\x1b[B\x1b[F{lines}\x13"), "Saved");
    assert!(
        sandbox
            .read("set.txt")
            .ends_with(&lines.replace('\r', "\n"))
    );
}
