use insta::assert_snapshot;

use super::Session;

const SET: &str = "Format: 2\n\nCard Name: Imp\nType: Creature - Imp\nPow/Tgh: 1/1\nRules Text: Flyng\n\n\
    Card Name: Ox\nType: Creature - Ox\nRules Text: Draw 2 cards.\n\nCard Name: Bog\nType: Land\n";

fn set() -> Session {
    Session::prepared("set.txt", |demo| std::fs::write(demo.join("set.txt"), SET).unwrap())
}

#[test]
fn the_list_marks_cards_with_findings_and_the_diff_reviews_them() {
    let mut session = set();
    let list = session.screen();
    assert!(list.contains("! Imp") && list.contains("! Ox") && !list.contains("! Bog"), "{list}");
    assert_snapshot!("review", session.press("P"));
    session.press("yn<C-s>");
    assert_eq!(session.read("set.txt"), SET.replace("Flyng", "Flying"));
}

#[test]
fn a_rejection_lasts_until_that_text_changes() {
    let mut session = set();
    session.press("Pn");
    session.app.worker().saver.finish().unwrap();
    let mut later = session.reopened("set.txt");
    assert!(!later.screen().contains("! Imp"));
    later.shows("<Enter><Down><Down><Down><End><BS><BS>igg<BS><BS><BS>ingg<Esc>", "! Imp");
}

#[test]
fn one_key_takes_the_fix_under_the_cursor() {
    let mut session = set();
    session.shows("<Enter>", "puts \"Flying\"");
    let typing = session.press("<C-o><End><Enter>Vigilnce");
    assert!(!typing.contains("one letter"), "{typing}");
    session.shows(",", "one letter");
    session.press("<BS><C-o><C-s>");
    assert!(session.read("set.txt").contains("Flying\n            Vigilance\n"));
}

#[test]
fn an_added_word_is_no_mistake() {
    let mut session = set();
    session.shows("Pa<Enter>", "○ Imp");
    assert!(
        session.read("proofreading.toml").contains("words = [\"Flyng\"]")
            && !session.screen().contains("! Imp")
    );
}

#[test]
fn a_fix_in_a_long_paragraph_shows_only_the_words_near_it() {
    let filler = "You gain 1 life and each opponent loses 1 life. ".repeat(6);
    let text = format!(
        "Format: 2\n\nCard Name: Imp\nType: Sorcery\nRules Text: {filler}Destroy target creture. {filler}\n"
    );
    let mut session =
        Session::prepared("set.txt", |demo| std::fs::write(demo.join("set.txt"), text).unwrap());
    let screen = session.press("P");
    assert!(
        screen.contains("- … loses 1 life.") && screen.contains("+ … loses 1 life."),
        "{screen}"
    );
}

#[test]
fn fixes_that_lead_to_others_say_so() {
    let text = "Format: 2\n\nCard Name: Imp\nType: Sorcery\nRules Text: Draw 2 crads.\n";
    let mut session =
        Session::prepared("set.txt", |demo| std::fs::write(demo.join("set.txt"), text).unwrap());
    session.shows("PA<Enter>", "P now shows 1 new fix.");
    session.shows("PA<Enter>", "Made 1 change.");
}

#[test]
fn another_word_can_be_chosen_for_a_misspelling_and_the_choice_undone() {
    let text = "Format: 2\n\nCard Name: Imp\nType: Land\nFlavor Text: Two canals and candls.\n";
    let mut session =
        Session::prepared("set.txt", |demo| std::fs::write(demo.join("set.txt"), text).unwrap());
    session.shows("P", "e another word");
    session.shows("ye", "▸  guess");
    session.shows("e", "+ Two canals and candle.");
    session.shows("e", "+ Two canals and canals.");
    session.shows("uu", "+ Two canals and candles.");
    session.press("y<C-s>");
    assert_eq!(session.read("set.txt"), text.replace("candls", "candles"));
}
