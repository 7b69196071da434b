//! These tests cover what helps a newcomer: the footer, the list of commands, and keys that say why they cannot work.

use super::Session;

fn footer(session: &mut Session) -> String {
    session.screen().lines().last().unwrap().to_owned()
}

#[test]
fn an_empty_folder_offers_only_what_works_there() {
    let mut session =
        Session::prepared("empty", |demo| std::fs::create_dir(demo.join("empty")).unwrap());
    let keys = footer(&mut session);
    assert!(
        keys.contains("N new deck")
            && !keys.contains("accept")
            && ["print", "view", "restore"].iter().all(|name| !keys.contains(name)),
        "{keys}"
    );
    session.shows("S", "There is no deck here.");
    assert!(!session.press(":").contains("Accept"));
}

#[test]
fn a_wide_footer_has_the_keys_that_edit_and_write() {
    let mut session = Session::demo();
    session.size = (160, 50);
    session.press("/kird<Enter><Enter><End>+");
    let keys = footer(&mut session);
    for key in ["W save all", "+ one more", "- one less", "z move", ": commands"] {
        assert!(keys.contains(key), "no {key} in {keys}");
    }
}

#[test]
fn a_command_is_found_by_its_name_or_its_description_and_shows_its_key() {
    let mut session = Session::demo();
    let screen = session.press(":clipb");
    assert!(screen.lines().any(|line| line.contains("▸copy") && line.contains("Y │")), "{screen}");
    session.shows("<Enter>", "Copy to the clipboard as");
    session.shows("<Esc>:ren<Enter>", "Rename this deck");
    session.shows("<Esc>:ban", "▸format");
}

#[test]
fn a_key_that_cannot_work_says_why() {
    let mut session = Session::demo();
    session.shows("+", "+ (more) works in a deck, which Enter opens.");
    session.shows("%", "% does nothing here.");
    session.shows("<C-s>", "no accepted fix or edit to save");
}

#[test]
fn quitting_can_save_the_decks_and_says_where() {
    let mut session = Session::demo();
    session.press("Sqs");
    assert!(session.app.last_words()[0].contains("The originals and the log are in"));
}

#[test]
fn ctrl_s_saves_the_open_deck_and_u_puts_it_back() {
    let mut session = Session::demo();
    let original = session.read("Kird Zoo.dck");
    session.shows("/kird<Enter><Enter><End>+<C-s>", "Saved 1 deck as Kird Zoo.dck");
    assert_ne!(session.read("Kird Zoo.dck"), original);
    session.press("U<Enter>");
    assert_eq!(session.read("Kird Zoo.dck"), original);
}

#[test]
fn enter_on_quitting_saves_every_deck_and_y_does_nothing() {
    let mut session = Session::demo();
    let original = session.read("Angel Host.dck");
    session.shows("Sqy", "are not saved");
    assert_eq!(session.read("Angel Host.dck"), original);
    session.press("<Enter>");
    assert!(session.read("Angel Host.dck").contains(".221\t4\tSerra Angel"));
}

#[test]
fn help_opens_over_a_dialog_and_in_the_table_of_missing_cards() {
    let mut session = Session::demo();
    session.shows("o?", "Move to a row");
    session.shows("<Esc>", "Options");
    session.shows("<Esc>M?", "not in the game");
}

#[test]
fn quitting_says_where_an_earlier_write_went() {
    let mut session = Session::demo();
    session.press("Swq");
    assert!(session.app.last_words()[0].contains("cardwright-out"));
}

#[test]
fn a_deck_whose_fixes_are_decided_is_offered_no_verdicts() {
    let mut session = Session::demo();
    session.press("/kird<Enter><Enter><End>");
    let keys = footer(&mut session);
    assert!(!keys.contains("y accept") && keys.contains("a add"), "{keys}");
}
