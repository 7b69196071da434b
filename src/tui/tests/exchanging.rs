use crossterm::event::Event;

use super::Session;

const MSE: &str = "mse version: 0.3.8\ngame: magic\nstylesheet: m15\ncard:\n\tname: Wick Imp\n\tsuper type: Creature\n";

#[test]
fn opening_an_mse_set_offers_the_import_and_then_shows_the_set() {
    let mut session = Session::prepared("Wicks.mse-set", |demo| {
        std::fs::write(demo.join("Wicks.mse-set"), MSE).unwrap()
    });
    session.shows("", "Import Wicks.mse-set?");
    session.press("y");
    session.until(|screen| screen.contains("Wick Imp"));
    assert!(session.read("Wicks.txt").contains("Format:"));
}

#[test]
fn pasted_rows_become_cards() {
    let mut session = Session::prepared("Lanternfall.txt", |_| {});
    let screen =
        session.send(Event::Paste("Name\tCost\tType\nZip\tR\tInstant\nZop\tU\tSorcery\n".into()));
    assert!(screen.contains("Added 2 cards"), "{screen}");
    session.press("<C-s>");
    assert!(session.read("Lanternfall.txt").contains("Zop"));
}

#[test]
fn everything_that_can_be_exported_is_in_sight() {
    let mut session = Session::prepared("Lanternfall.txt", |_| {});
    let screen = session.press("x");
    assert!(screen.contains("for Cockatrice") && screen.contains("cards and rulings"), "{screen}");
    session.shows("this card<Enter>", "Dots per inch");
    session.shows("<Enter>", "Wrote 1 image");
    session.shows("xCSV<Enter>", "Lanternfall-csv");
}
