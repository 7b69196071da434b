use crossterm::event::Event;

use super::Session;

#[test]
fn a_pasted_list_opens_the_table_of_missing_cards_and_then_becomes_a_deck() {
    let mut session = Session::demo();
    session.send(Event::Paste("1 Sol'kanar the Swamp King\n39 Swamp\n".into()));
    session.shows("King<Enter>", "Cards that the game lacks");
    session.press("y");
    let deck = session.read("cardwright-out/King.dck");
    assert!(deck.contains("39\tSwamp") && !deck.contains("Sol'kanar"), "{deck}");
    session.shows("", "King.txt");
    assert!(!session.press("q").contains("are not saved"));
    assert!(session.read("King.txt").contains("Sol'kanar"));
}

#[test]
fn the_command_like_searches_the_catalog_for_a_designers_card() {
    let mut session = Session::prepared("Lanternfall.txt", |_| {});
    let screen = session.press(":like<Enter>");
    assert!(screen.contains("Catalog 1/") && screen.contains("/like:"), "{screen}");
}

#[test]
fn a_conversion_that_is_left_unfinished_puts_no_stand_in_into_the_list() {
    let list = "1 Sol'kanar the Swamp King\n1 Zzyzx\n38 Swamp\n";
    let mut session = Session::demo();
    session.send(Event::Paste(list.into()));
    session.shows("King<Enter>y", "Put in");
    session.app.worker().saver.finish().unwrap();
    session.reopened("").shows("W", "No deck has an accepted fix");
    session.press("<Esc>Wy");
    assert_eq!(session.read("King.txt"), list);
}
