//! An edit that is not yet saved belongs to its own deck, whatever happens to the file's name.

use crate::sandbox::Sandbox;
use crate::screen::open;

const BURN: &str = "4 Lightning Bolt\n4 Fireball\n4 Kird Ape\n48 Mountain\n";

/// Leaves an unsaved edit of `decks/burn.txt` that has one Lightning Bolt fewer.
fn edited() -> Sandbox {
    let sandbox = Sandbox::empty();
    sandbox.write("decks/burn.txt", BURN);
    let mut terminal = open(&sandbox, &["decks"], &[]);
    terminal.shows("", "burn");
    terminal.shows("\r-", "59");
    crate::screen::signal(&terminal, rustix::process::Signal::HUP);
    terminal.exit_code();
    sandbox
}

fn has_the_edit(sandbox: &Sandbox, deck: &str) -> bool {
    let converted = sandbox.run(&format!("convert {deck} --to text --out -"));
    converted.out.starts_with("3 ")
}

#[test]
fn an_edit_holds_while_the_deck_is_tuned_elsewhere() {
    let sandbox = edited();
    sandbox.write("decks/burn.txt", BURN.replace("Kird Ape", "Shock"));
    assert!(has_the_edit(&sandbox, "decks/burn.txt"));
}

#[test]
fn another_deck_under_the_name_gets_no_edit_even_of_a_card_that_both_have() {
    let sandbox = edited();
    sandbox.write("decks/burn.txt", "4 Lightning Bolt\n4 Terror\n4 Dark Ritual\n48 Mountain\n");
    assert!(!has_the_edit(&sandbox, "decks/burn.txt"));
    sandbox.write("decks/old.txt", BURN);
    assert!(has_the_edit(&sandbox, "decks/old.txt"));
}

#[test]
fn an_edit_follows_a_renamed_or_moved_deck_and_not_a_copy() {
    for new in ["decks/red.txt", "decks/old/burn.txt", "burn.txt"] {
        let sandbox = edited();
        sandbox.write(new, BURN);
        assert!(!has_the_edit(&sandbox, new), "{new}");
        std::fs::remove_file(sandbox.path("decks/burn.txt")).unwrap();
        assert!(has_the_edit(&sandbox, new), "{new}");
    }
}

#[test]
fn a_deck_that_is_renamed_and_changed_is_asked_about_the_edit() {
    let sandbox = edited();
    std::fs::remove_file(sandbox.path("decks/burn.txt")).unwrap();
    sandbox.write("decks/red.txt", format!("{BURN}1 Shock\n"));
    assert!(!has_the_edit(&sandbox, "decks/red.txt"));
    sandbox.run("convert decks/red.txt --to text --out -").says("left out 1 edit");
    let mut terminal = open(&sandbox, &["decks"], &[]);
    terminal.shows("", "red");
    terminal.shows("\r", "You changed the count");
}

#[test]
fn a_deck_that_shares_only_half_of_its_cards_gets_no_edit_unasked() {
    let sandbox = edited();
    sandbox.write("decks/burn.txt", BURN.replace("4 Kird Ape", "4 Opt\n4 Ponder"));
    assert!(!has_the_edit(&sandbox, "decks/burn.txt"));
}
