//! These tests turn decks that the game cannot play into decks that it can.

use std::fs;

use super::Session;

/// Opens a folder that has only these two decks, with a second catalog that knows Sky Lord.
pub fn with_decks(decks: [&str; 2]) -> Session {
    Session::prepared("own", |demo| {
        fs::create_dir(demo.join("own")).unwrap();
        fs::write(
            demo.join("new.json"),
            r#"[{"object":"card","name":"Sky Lord","mana_cost":"{4}{W}","type_line":"Creature","power":"4","toughness":"4","oracle_text":"Flying"}]"#,
        )
        .unwrap();
        fs::write(
            demo.join("own/cardwright.toml"),
            "cards = [\"../Manalink.csv\", \"../new.json\"]\nflat = true",
        )
        .unwrap();
        for (name, text) in ["A.dck", "B.dck"].into_iter().zip(decks) {
            fs::write(demo.join("own").join(name), format!("Deck\n{}\n", text.replace('|', "\n")))
                .unwrap();
        }
    })
}

#[test]
fn edits_show_in_the_diff_undo_outlast_a_kill_and_are_written() {
    let mut session = with_decks([".242 4 Terror|.91 36 Forest", ".91 40 Forest"]);
    session.shows("<Enter>--+", "-1");
    session.shows("asavannah lions<Enter><Esc>++", "42 cards");
    session.shows("d", "39 cards");
    session.shows("uzvred<Enter>", "vRed: Creatures (3)");
    let mut session = session.reopened("own");
    session.shows("<Enter>f", "add 1 basic land");
    session.press("w");
    let written = session.read("own/cardwright-out/A.dck");
    assert!(
        written.contains(
            ".242 3 Terror\n.91 36 Forest\n.239\t1\tSwamp\n.vRed\n.213\t3\tSavannah Lions\n"
        ),
        "{written}"
    );
}

#[test]
fn a_repair_cuts_a_card_to_its_limit_before_it_adds_lands() {
    let mut session = with_decks([".242 6 Terror|.91 30 Forest", ".91 40 Forest"]);
    session.shows("<Enter>Gf", "-2");
    session.shows("f", "add 6 basic lands");
}

#[test]
fn a_deck_with_too_many_copies_is_said_to_be_broken() {
    with_decks([".242 6 Terror|.91 36 Forest", ".91 40 Forest"]).shows("", "1 faulty deck");
}

#[test]
fn one_key_settles_a_missing_card_in_every_deck_and_sure_fixes_never_do() {
    let mut session = with_decks([
        ".9000 4 Sky Lord|.188 36 Plains",
        ".9000 2 Sky Lord|.188 38 Plains|.9001 1 Qqqq",
    ]);
    session.shows("S", "No sure fix is left");
    insta::assert_snapshot!("missing_cards", session.press("M"));
    session.shows("m", "Put in Serra Angel for Sky Lord in 2 decks");
    session.shows("d", "W save 2 decks");
    session.press("w");
    assert_eq!(
        session.read("own/cardwright-out/B.dck"),
        "Deck\n.221 2 Serra Angel\n.188 38 Plains\n"
    );
    fs::write(session.path("own/A.dck"), "Deck\n.9000 1 Sky Lord\n").unwrap();
    session.reopened("own").shows("<Enter>", "You kept it");
}

#[test]
fn a_card_that_no_catalog_knows_offers_the_download() {
    with_decks([".9001 1 Qqqq|.188 39 Plains"; 2]).shows("M", "Enter download");
}

#[test]
fn the_review_stops_at_a_line_with_no_card_which_says_so_once() {
    let mut session = with_decks([".9 4 Terror|.91 36 Forest", ".91 40 Forest|.9001 1 Qqqq"]);
    let screen = session.press("<Enter>y");
    assert!(
        screen.contains("! missing") && screen.matches("is not in the catalog").count() == 1,
        "{screen}"
    );
    session.shows("y<Enter>", "Card for Qqqq");
    session.shows("<Esc>n", "1 deck lacks cards");
}

#[test]
fn one_key_rejects_every_guess_and_another_groups_by_type() {
    let mut session = Session::demo();
    session.shows(":reject guesses<Enter>", "guesses in");
    session.shows("/is:guess<Enter>", "Decks 0/0");
    session.size = (160, 50);
    session.shows("<Esc>T", "Creatures");
}

#[test]
fn writing_in_place_says_what_it_replaces_and_is_undone() {
    let mut session = with_decks([".9 4 Terror|.91 36 Forest", ".91 40 Forest"]);
    session.shows("SW", "This saves the changes to 1 deck: A.dck.");
    session.shows("y", "Saved 1 deck");
    assert!(session.read("own/A.dck").contains(".242 4 Terror"));
    session.shows("Uy", "Put back 1 file");
    assert!(session.read("own/A.dck").contains(".9 4 Terror"));
    session.shows("k", "▸+ A");
}

#[test]
fn a_deck_is_started_judged_compared_and_copied() {
    use crate::tui::effect::Errand;
    let mut session = with_decks([".242 4 Terror|.91 36 Forest", ".91 40 Forest"]);
    session.shows("NCats<Enter><Enter>t:cat c:w mv=1<Enter><Esc>", "Cats · 1 card");
    session.shows("Fconstructed<Enter>", "needs at least 60");
    session.shows("CB<Enter>", "-40 Forest");
    session.shows("p<Enter>", "Wrote 1 card");
    session.press("Ytext<Enter>");
    assert_eq!(session.app.take_errand(), Some(Errand::Copy("1 Savannah Lions\n".into())));
    session.press("Ey");
    assert_eq!(
        session.app.take_errand(),
        Some(Errand::Edit(dunce::canonicalize(session.path("own/Cats.dck")).unwrap(), 1))
    );
}

#[test]
fn a_deck_keeps_its_format_when_its_file_changes() {
    let mut session = with_decks([".9 4 Terror|.91 36 Forest", ".91 40 Forest"]);
    session.press("Fconstructed<Enter>SWy");
    session.reopened("own").shows("", "needs at least 60");
}

#[test]
fn the_demo_has_a_stand_in_to_choose() {
    Session::demo().shows("M", "Both make more mana. It does not gain life");
    Session::demo().shows("My", "Put in Oil Flask for Beacon Prism");
}

#[test]
fn edits_follow_their_cards_when_the_file_changes_and_only_a_clash_is_asked() {
    let mut session = with_decks([".242 4 Terror|.91 36 Forest", ".91 40 Forest"]);
    session.press("<Enter>-j++");
    fs::write(session.path("own/A.dck"), "Deck\n.10 1 Balance\n.91 37 Forest\n.242 4 Terror\n")
        .unwrap();
    session.until(|screen| screen.contains("which the diff now asks about: A.dck"));
    let mut session = session.reopened("own");
    session.shows("", "Tab review 1 fix");
    session.press("w");
    assert_eq!(
        session.read("own/cardwright-out/A.dck"),
        "Deck\n.10 1 Balance\n.91 37 Forest\n.242 3 Terror\n"
    );
    session.press("<Enter>yw");
    assert!(session.read("own/cardwright-out/A.dck").contains("38 Forest"));
}

#[test]
fn edits_follow_a_folder_that_is_renamed_even_where_a_deck_changes_too() {
    let mut session = with_decks([".242 4 Terror|.91 36 Forest", ".91 40 Forest"]);
    session.press("<Enter>-]+");
    fs::rename(session.path("own"), session.path("mine")).unwrap();
    fs::write(session.path("mine/A.dck"), "Deck\n.91 37 Forest\n.242 4 Terror\n").unwrap();
    // At the second start, only the deck that is edited here could tell where the folder was.
    session.reopened("mine").press("j<Enter>+");
    let mut session = session.reopened("mine");
    session.press("w");
    let copies = ["A", "B"].map(|deck| session.read(&format!("mine/cardwright-out/{deck}.dck")));
    assert_eq!(copies, ["Deck\n.91 37 Forest\n.242 3 Terror\n", "Deck\n.91 42 Forest\n"]);
}

#[test]
fn an_edit_that_is_written_in_place_is_not_made_again() {
    let mut session = with_decks([".242 4 Terror|.91 36 Forest", ".91 40 Forest"]);
    session.press("<Enter>-abalance<Enter><Esc>Wy");
    let written = session.read("own/A.dck");
    let mut session = session.reopened("own");
    session.shows("W", "No deck has an accepted fix");
    assert_eq!(written.matches("Balance").count(), 1);
}

#[test]
fn no_deck_is_called_playable_while_a_fix_is_open() {
    let mut session = with_decks([".9000 4 Sky Lord|.188 36 Plains", ".9 4 Terror|.91 36 Forest"]);
    session.shows("MAj", "1 fix to review");
    session.shows("SWyj", "Every deck is ready to play");
}

#[test]
fn a_verdict_holds_when_a_joined_catalog_spells_its_card_otherwise() {
    let mut session = with_decks([".9 4 Terror|.91 36 Forest", ".91 40 Forest"]);
    session.press("S");
    fs::write(
        session.path("new.json"),
        r#"[{"object":"card","name":"Térror","type_line":"Instant"}]"#,
    )
    .unwrap();
    session.reopened("own").press("Wy");
    assert!(session.read("own/A.dck").contains(".242 4 Terror"));
}

#[test]
fn a_new_deck_takes_a_commander_and_is_then_judged_as_one() {
    let mut session = with_decks([".91 40 Forest"; 2]);
    fs::write(session.path("own/cardwright.toml"), "cards = [\"../new.json\"]").unwrap();
    session = session.reopened("own");
    session.press("NLed<Enter>casual<Enter>sky lord<Enter><Esc><End>zcommander<Enter>");
    session.shows("", "Sky Lord cannot be a commander");
    session.press("Wy");
    assert!(session.read("own/Led.txt").contains("Commander\n1 Sky Lord"));
}

#[test]
fn a_cut_does_not_leave_a_deck_of_sixty_short() {
    let mut session = with_decks([".242 5 Terror|.91 55 Forest", ".91 40 Forest"]);
    session.shows("<Tab>", "f swap 1 copy for 1 basic land");
    session.shows("f", "60 cards");
}

#[test]
fn the_footers_first_key_leads_from_broken_decks_to_saved_ones() {
    let mut session = with_decks([
        ".9000 4 Sky Lord|.9 4 Savanah Lions|.188 30 Plains",
        ".9 6 Terror|.91 36 Forest",
    ]);
    let mut pressed = Vec::new();
    while pressed.len() < 20 {
        let screen = session.screen();
        match screen.lines().last().unwrap().split_whitespace().next().unwrap() {
            "q" => break,
            key @ ("Enter" | "Tab" | "Esc") => pressed.push(format!("<{key}>")),
            key => pressed.push(key.to_owned()),
        }
        session.press(pressed.last().unwrap());
    }
    assert!(
        session.reopened("own").screen().contains("Every deck is ready to play."),
        "{pressed:?}"
    );
}

#[test]
fn tab_ends_at_a_broken_rule_that_has_no_repair() {
    let mut session = with_decks([".91 40 Forest", ".91 101 Forest"]);
    session.shows("<Tab>", "Nothing is left");
    session.press("<Esc>GFcommander<Enter><Esc>k");
    let screen = session.press("<Tab>");
    assert!(screen.contains("still breaks a rule") && screen.contains("has 101 cards"), "{screen}");
}

#[test]
fn a_fix_that_was_passed_over_is_not_the_next_and_undo_keeps_the_cursor() {
    Session::demo().shows("<Enter>jy", "▸  sure    3 Yotian");
    let mut session = with_decks([".242 3 Terror|.91 37 Forest", ".91 40 Forest"]);
    session.shows("<Enter>G+u+", "38 Forest");
}

#[test]
fn the_footer_never_leads_with_a_guess_or_with_filling_up_a_new_list() {
    let mut session = Session::demo();
    session.shows("<Enter>jjj", " e choose the card  y accept");
    let mut session =
        Session::prepared("New.txt", |demo| fs::write(demo.join("New.txt"), "4 Terror\n").unwrap());
    session.shows("<Enter>", "\n a add cards");
}
