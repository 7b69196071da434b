use std::fs;

use crossterm::event::Event;
use insta::assert_snapshot;

use super::Session;
use crate::tui::effect::Errand;

#[test]
fn screens_of_the_decks_tab() {
    let mut session = Session::demo();
    assert_snapshot!("deck_list", session.screen());
    assert_snapshot!("diff", session.press("<Enter>yyy"));
    assert_snapshot!("card_picker", session.press("evamp"));
    assert_snapshot!("help", session.press("<Esc>?"));
    assert_snapshot!("options", session.press("<Esc>o"));
    session.size = (160, 50);
    assert_snapshot!("diff_wide", session.press("<Esc>"));
}

#[test]
fn only_accepted_fixes_are_written() {
    let mut session = Session::demo();
    let source = session.read("Angel Host.dck");
    session.press("<Enter>ynw");
    assert_eq!(
        session.read("cardwright-out/Unmatched/Angel Host.dck"),
        source.replace(".9\t4\tSavanah", ".213\t4\tSavannah")
    );
    assert_eq!(session.read("Angel Host.dck"), source);
}

#[test]
fn accepting_every_sure_fix_leaves_the_rest() {
    let mut session = Session::demo();
    session.shows("S", "Accepted 22 sure fixes in 7 decks.");
    session.shows("/is:undecided<Enter>", "Decks 1/5");
}

#[test]
fn the_last_fix_of_a_deck_leads_to_the_next_deck() {
    Session::demo().shows("<Enter>yyyny", "╭ Bog Court ·");
}

#[test]
fn decisions_can_be_changed_undone_and_redone_and_no_guess_is_taken_unseen() {
    let mut session = Session::demo();
    session.shows("<Enter>yg", "▸✓ likely");
    session.shows("ng", "▸✗ likely");
    session.shows("uu", "▸  likely");
    session.shows("<C-y>", "▸✓ likely");
    session.shows(":reject rest<Enter>", "Rejected 4 fixes in Angel Host");
    session.shows("uA", "Accepted 3 fixes in Angel Host. Please look at the 1 left.");
}

#[test]
fn a_chosen_card_can_be_used_in_every_deck_and_is_no_spelling() {
    let mut session = Session::prepared("", |demo| {
        fs::write(
            demo.join("Twin.dck"),
            "Twin\n.1562\t1\tKokusho the Evening Star\n.239\t39\tSwamp\n",
        )
        .unwrap()
    });
    session.shows("<Enter>jjjenightmare<Enter>", "You chose Nightmare");
    session.press("mw");
    assert!(session.read("cardwright-out/FixDeck/Twin.dck").contains("\t1\tNightmare"));
    assert!(!session.path("../home/Spelling.txt").exists());
}

#[test]
fn decisions_outlast_a_kill_and_a_change_of_the_deck() {
    let mut session = Session::demo();
    session.press("<Enter>y]y");
    fs::write(session.path("Bog Court.dck"), session.read("Bog Court.dck") + "\r\n").unwrap();
    let mut next = session.reopened("");
    next.shows("", "Angel Host         4");
    next.shows("", "Bog Court          4");
}

#[test]
fn options_apply_at_once_and_are_kept() {
    let mut session = Session::demo();
    session.shows("ojjjj <Enter>G", "Walls              3");
    session.reopened("").shows("G", "Walls              3");
}

#[test]
fn quitting_with_unwritten_decisions_asks_first() {
    let mut session = Session::demo();
    session.shows("<Enter>yq", "are not saved");
    assert_eq!(session.app.take_errand(), None);
    session.press("w");
    assert_eq!(session.app.take_errand(), Some(Errand::Quit));
    assert!(session.read("cardwright-out/Unmatched/Angel Host.dck").contains("Savannah Lions"));
}

#[test]
fn without_a_catalog_the_screen_says_so_and_offers_one() {
    let mut session = Session::prepared("", |demo| {
        fs::rename(demo.join("Manalink.csv"), demo.join("Game.dat")).unwrap()
    });
    session.shows("", "Cards are not checked");
    session.shows(":catalog<Enter>game<Enter>", "Game · 174 cards");
}

#[test]
fn the_filter_takes_loose_names_and_cards() {
    let mut session = Session::demo();
    session.shows("/dpwtr", "╭ Deep Water ·");
    session.shows("<Esc>/4 Lightning Bolt", "Decks 1/2");
}

#[test]
fn a_header_field_is_set_in_the_listed_decks() {
    let mut session = Session::demo();
    session.press("/Kird Zoo<Enter>:header<Enter>player<Enter>Someone Else<Enter>w");
    assert!(
        session.read("cardwright-out/FixDescription/Kird Zoo.dck").contains(";Someone Else\r\n")
    );
}

#[test]
fn a_pasted_list_becomes_a_manalink_deck() {
    let mut session = Session::demo();
    session.send(Event::Paste("4x lightning bolt\r36 Mountain\r".into()));
    session.press("Zap<Enter>");
    assert!(session.read("cardwright-out/Zap.dck").contains(".145\t4\tLightning Bolt\r\n"));
}

#[test]
fn cards_that_only_go_with_a_pasted_deck_are_not_counted() {
    let list = "4 Lightning Bolt\n36 Mountain\n\nMaybeboard\n2 Terror\n";
    let screen = Session::demo().send(Event::Paste(list.into()));
    assert!(screen.contains("40 cards. The list is kept"), "{screen}");
}

#[test]
fn a_deck_can_be_saved_as_another_format_and_printed() {
    let mut session = Session::demo();
    session.press("/Kird Zoo<Enter>xanother<Enter>forge<Enter>p<Enter>");
    assert!(session.read("cardwright-out/Kird Zoo.dck").contains("[Main]\n4 Kird Ape"));
    assert!(session.read("cardwright-out/Kird Zoo.pdf").starts_with("%PDF"));
}

#[test]
fn an_unknown_binary_id_is_matched_by_hand_and_kept_in_a_card_map() {
    let deck = [&[0; 8][..], &[1, 0, 0, 0, 77], &[0; 19]].concat();
    let mut session =
        Session::prepared("Old.dec", |demo| fs::write(demo.join("Old.dec"), deck).unwrap());
    session.shows("", "Unknown id 77");
    session.shows("<Enter>Geterror<Enter>", "1 Terror");
    assert!(session.read("../home/cardmap.txt").contains("77\t\"Terror\""));
}

#[test]
fn escape_codes_in_a_deck_never_reach_the_terminal() {
    let mut session = Session::prepared("Odd.dck", |demo| {
        fs::write(demo.join("Odd.dck"), "\x1b]0;x\x07\n.9\t4\tBad\x1b[2Jlands\n").unwrap()
    });
    assert!(!session.press("<Enter>").contains(['\x1b', '\x07']));
}

#[test]
fn a_pasted_list_with_a_typo_is_reviewed_and_then_converted() {
    let mut session = Session::demo();
    session.send(Event::Paste("4 Savanah Lions\n1 Zzyzx Thing\n35 Plains\n".into()));
    session.shows("Cats<Enter>", "Some names are in doubt");
    session.shows("y", "Cards that the game lacks");
    session.shows("<Esc><Esc>", "! missing");
    assert!(!session.path("cardwright-out/Cats.dck").exists());
    session.press("yserra angel<Enter>");
    assert!(session.read("cardwright-out/Cats.dck").contains("\t4\tSavannah Lions\r\n"));
}

#[test]
fn an_open_guess_is_never_remembered_and_undo_forgets_a_spelling() {
    let mut session = Session::demo();
    session.shows("<Enter>jjjm", "not accepted");
    session.press("gygm");
    assert!(session.read("../home/Spelling.txt").contains("Savanah Lions;Savannah Lions"));
    session.press("u");
    assert!(!session.read("../home/Spelling.txt").contains("Savanah"));
}

#[test]
fn the_catalog_picker_offers_the_way_back() {
    let mut session = Session::prepared("", |demo| {
        fs::write(demo.join("Tiny.csv"), "ID;Full Name\n1;Terror\n").unwrap()
    });
    session.shows(":catalog<Enter>Tiny<Enter>", "Tiny · 1 card");
    session.shows(":catalog<Enter>", "used before");
    session.shows("<Enter>", "Manalink · 174 cards");
}

#[test]
fn a_second_catalog_can_join_the_games_and_both_are_named() {
    let mut session = Session::prepared("", |demo| {
        let card = r#"[{"object": "card", "name": "Zip", "type_line": "Instant"}]"#;
        fs::write(demo.join("Wide world of all cards ever printed.json"), card).unwrap()
    });
    session.shows(":catalog<Enter>Wide<Enter>", "use both");
    session.shows("y", "Manalink + Wide world of a… · 175 cards");
}

#[test]
fn a_renamed_deck_keeps_its_decisions_and_replaces_no_other() {
    let mut session = Session::demo();
    session.press("<Enter>y<Esc>");
    let accepted = |screen: String| screen.matches("✓ likely").count();
    let before = accepted(session.screen());
    session.shows(
        &format!(":rename<Enter>{}Bog Court<Enter>", "<BS>".repeat(10)),
        "has that name already",
    );
    session.shows("<Esc>:rename<Enter> v1.2<Enter>", "It is now Angel Host v1.2.dck");
    assert!(
        session.path("Angel Host v1.2.dck").exists() && !session.path("Angel Host.dck").exists()
    );
    session.app.worker().saver.finish().unwrap();
    assert!(before > 0 && accepted(session.reopened("").screen()) == before);
}

#[test]
fn a_long_error_keeps_its_advice_in_sight() {
    let mut session = Session::prepared("List.txt", |demo| {
        let lines = ('A'..='Z').map(|letter| format!("1 Unheard of Thing {letter}{letter}x\n"));
        fs::write(demo.join("List.txt"), lines.collect::<String>()).unwrap()
    });
    session.shows("p<Enter>", "screen)");
}

#[test]
fn a_short_picker_is_only_as_tall_as_its_list() {
    let screen = Session::demo().press(":header<Enter>");
    let after_the_last = screen.lines().skip_while(|line| !line.contains("│  comments")).nth(1);
    assert!(after_the_last.is_some_and(|line| line.contains("╰────")), "{screen}");
}

#[test]
fn after_a_save_is_taken_back_enter_quits_without_saving_again() {
    let mut session = Session::demo();
    session.shows("U", "No save is left to undo");
    let original = session.read("Angel Host.dck");
    session.shows("SWyU", "Angel Host.dck");
    session.shows("yq", "You put originals back");
    session.press("<Enter>");
    assert_eq!(session.read("Angel Host.dck"), original);
}

#[test]
fn a_short_deck_is_filled_up_with_the_colour_that_it_lacks() {
    let deck = "Few\n.145\t4\tLightning Bolt\n.221\t4\tSerra Angel\n.164\t28\tMountain\n";
    let mut session =
        Session::prepared("Few.dck", |demo| fs::write(demo.join("Few.dck"), deck).unwrap());
    session.press("S<Enter>f<C-s>");
    assert!(session.read("Few.dck").contains("\t4\tPlains"), "{}", session.read("Few.dck"));
}
