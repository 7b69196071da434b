use std::fs;

use crossterm::event::Event;
use insta::assert_snapshot;

use super::Session;
use crate::tui::effect::Errand;

const SET: &str = "Lanternfall.txt";

fn set() -> Session {
    Session::prepared(SET, |_| {})
}

#[test]
fn screens_of_the_cards_tab() {
    let mut session = set();
    assert_snapshot!("card_list", session.screen());
    assert_snapshot!("statistics", session.press("i"));
    assert_snapshot!("editor_with_a_problem", session.press("<Esc><Enter><Down><End>?"));
    session.size = (160, 50);
    assert_snapshot!("editor_wide", session.press("<BS>"));
    session.size = (80, 24);
    let jobs = session.press("<Esc>:render card<Enter>3");
    assert_snapshot!(
        "jobs",
        jobs.lines()
            .map(|line| line.chars().take(34).collect::<String>() + "\n")
            .collect::<String>()
    );
}

#[test]
fn saving_changes_only_what_was_edited() {
    let source =
        b"Title\r\n\r\nCard Name: J\xF6tun\r\nType: Instant \r\n\r\n\r\nName:\tSecond\nType: Land";
    let mut session = Session::prepared(SET, |demo| fs::write(demo.join(SET), source).unwrap());
    session.press("<Enter><End> É<C-s>");
    assert_eq!(
        fs::read(session.path(SET)).unwrap(),
        [&source[..25], b" \xC9", &source[25..]].concat()
    );
}

#[test]
fn a_character_that_the_encoding_lacks_offers_utf8() {
    let mut session = Session::prepared(SET, |demo| {
        fs::write(demo.join(SET), b"Card Name: J\xF6tun\nType: Instant\n").unwrap()
    });
    session.shows("<Enter><End>→<C-s>", "character →");
    session.press("y");
    assert_eq!(session.read(SET), "Card Name: Jötun→\nType: Instant\n");
}

#[test]
fn unsaved_text_outlasts_a_kill() {
    let mut session = set();
    session.press("<Enter><End> of Dawn");
    let mut next = session.reopened(SET);
    next.shows("", "unsaved text from an earlier run");
    next.press("y<C-s>");
    assert!(next.read(SET).contains("Beacon Warden of Dawn"));
}

#[test]
fn a_change_on_disk_to_another_card_is_merged_on_saving() {
    let mut session = set();
    session.press("<Enter><End> Mine");
    fs::write(session.path(SET), session.read(SET).replace("Fogbound", "Theirs")).unwrap();
    session.shows("<C-s>", "Saved, together with");
    session.press("r<C-s>");
    let saved = session.read(SET);
    assert!(saved.contains("Warden Miner") && saved.contains("Theirs"), "{saved}");
}

#[test]
fn a_card_that_changed_here_and_on_disk_is_asked_about_and_both_versions_are_kept() {
    for (answer, kept) in [("n", "Warden Mine"), ("y", "Warden Theirs")] {
        let mut session = set();
        session.press("<Enter><End> Mine");
        let theirs = session.read(SET).replace("Beacon Warden", "Beacon Warden Theirs");
        fs::write(session.path(SET), &theirs).unwrap();
        session.shows("<C-s>", "clash");
        session.shows("A<Esc>", "not saved");
        assert_eq!(session.read(SET), theirs);
        session.press(&format!("<C-s>{answer}<Enter>"));
        assert!(session.read(SET).contains(kept));
        assert!(session.read("Lanternfall.mine.txt").contains("Warden Mine"));
        assert_eq!(session.read("Lanternfall.theirs.txt"), theirs);
    }
}

#[test]
fn a_draft_of_an_older_file_replaces_no_newer_card_unasked() {
    let mut session = set();
    session.press("<Enter><End> Mine");
    fs::write(session.path(SET), session.read(SET).replace("2/3", "9/9")).unwrap();
    let mut next = session.reopened(SET);
    next.press("y<C-s>");
    assert!(next.read(SET).contains("9/9"));
    next.press("A<Enter>");
    assert!(next.read(SET).contains("9/9"));
}

#[test]
fn cards_are_added_duplicated_deleted_and_renumbered() {
    let mut session = set();
    session.shows("a<Enter>Aardvark<Esc>", "Cards 2/22");
    session.shows(":duplicate<Enter>", "Aardvark Copy");
    session.shows("d", "/22");
    session.shows("u", "/23");
    session.press("T:number<Enter><C-s>");
    assert!(
        crate::text::pattern!(r"Aardvark\n(.+\n)+Card Number: +1/23\n")
            .is_match(&session.read(SET))
    );
}

#[test]
fn a_set_starts_from_nothing() {
    let mut session = set();
    session.press("NMy Set<Enter>spell<Enter>Spark<Enter>R<Enter>Ins<Tab><C-s>");
    assert!(
        session
            .read("My_Set.txt")
            .starts_with("Set Name:    My Set\nSet Code:    MYS\nFormat:      2\n\nCard Name:   Spark\nCost:        R\nType:        Instant\n")
    );
}

#[test]
fn labels_and_art_files_are_completed() {
    let mut session = Session::prepared(SET, |demo| {
        crate::workspace::files::write_durably(&demo.join("Artwork/tower.png"), b"").unwrap()
    });
    session.shows("<Enter><End><Enter>artf<Tab>to<Tab>", "Artfile:     tower.png");
}

#[test]
fn the_editor_finds_selects_pastes_and_undoes() {
    let mut session = set();
    session.shows("<Enter><C-f>human<Enter><S-Right><S-Right><C-x>", "Creature - man Soldier");
    assert!(session.send(Event::Paste("Mer\r\n\t".into())).contains("Creature - Mer "));
    session.shows("<C-z><C-z>", "Creature - Human Soldier");
    session.shows("<C-y>", "Creature - man Soldier");
}

#[test]
fn the_preview_reports_text_that_is_too_small() {
    let mut session = set();
    session.press("<Enter><Down><Down><Down><Down><End>");
    assert!(session.send(Event::Paste(" and so on".repeat(120))).contains("tiny: "));
}

#[test]
fn the_list_filters_and_marks_problems() {
    let mut session = set();
    session.shows("<Enter><Down><End>?<Esc>/!<Enter>", "Cards 1/4");
    session.shows("", "▸! Beacon Warden");
    session.shows("<Esc>/drake", "▸○ Cinderwing Drake");
}

#[test]
fn the_outside_editor_gets_the_cards_line() {
    let mut session = set();
    session.press("jE");
    let line = session.read(SET).lines().position(|line| line.contains("Herald")).unwrap() + 1;
    assert!(matches!(session.app.take_errand(), Some(Errand::Edit(_, at)) if at == line));
}

#[test]
fn a_failed_export_leaves_the_screen_running() {
    let mut session =
        Session::prepared(SET, |demo| fs::write(demo.join("DPI300"), "in the way").unwrap());
    session.shows(":render card<Enter>3", "✗ failed");
    fs::remove_file(session.path("DPI300")).unwrap();
    session.shows("2:render card<Enter>3", "✓ done");
    assert!(session.path("DPI300/Beacon_Warden.png").exists());
}

#[test]
fn an_export_can_be_cancelled() {
    let many: String =
        (0..2000).map(|at| format!("Card Name: Card {at}\nType: Instant\n\n")).collect();
    let mut session = Session::prepared(SET, |demo| fs::write(demo.join(SET), many).unwrap());
    for event in super::events(":render<Enter>3d") {
        session.app.on_input(event);
    }
    session.shows("", "cancelled");
}

#[test]
fn enter_and_tab_go_through_the_fields_of_a_new_card() {
    let mut session = Session::prepared(SET, |demo| {
        fs::write(demo.join(SET), "Card Name: Old\nType: Land\n").unwrap()
    });
    session.press("aImp<Enter>1B<Tab>Creature<Enter>1/1<Enter>Flying<Enter>Haste<C-s>");
    assert!(
        crate::text::pattern!(
            r"Imp\nCost: +1B\nType: +Creature\nPow/Tgh: +1/1\nRules Text: +Flying\n {12}Haste\n"
        )
        .is_match(&session.read(SET))
    );
}

#[test]
fn keys_meant_for_the_decks_cannot_discard_a_draft() {
    let mut session = set();
    session.press("a<Enter>Imp");
    let mut session = session.reopened("");
    session.press("/ddd<Esc>");
    session.shows("2", "unsaved text from an earlier run");
    assert!(!session.press("d").contains("Imp"));
    session.shows("u", "Imp");
}

#[test]
fn numbering_keeps_the_selection() {
    let mut session = Session::prepared("two.txt", |demo| {
        let records = ["A", "B", "C", "D"].map(|name| format!("Card Name: {name}\nType: Land\n\n"));
        std::fs::write(demo.join("two.txt"), records.concat()).unwrap()
    });
    session.shows("G:number<Enter>", "Cards 4/4");
}

#[test]
#[cfg(unix)]
fn a_save_keeps_hard_links_and_the_owner_and_a_draft_is_private() {
    use std::os::unix::fs::{MetadataExt, chown};
    let mut session = set();
    // Only root can give a file away. For anyone else the owner is their own.
    _ = chown(session.path(SET), Some(65534), Some(65534));
    let owner = |session: &Session| {
        fs::metadata(session.path(SET)).map(|about| (about.uid(), about.gid())).unwrap()
    };
    let before = owner(&session);
    session.press("<Enter><End> One<C-s>");
    assert_eq!(owner(&session), before);
    fs::hard_link(session.path(SET), session.path("../twin")).unwrap();
    session.press("<BS><BS><BS><BS><C-s>!");
    assert!(
        session.read("../twin") == session.read(SET) && !session.read(SET).contains("Warden One")
    );
    let drafts = crate::workspace::files::entries(&session.path("../home/drafts"));
    let draft = drafts.iter().find(|path| path.extension().unwrap() == "json").unwrap();
    assert_eq!(fs::metadata(draft).unwrap().mode() & 0o077, 0);
}

#[test]
fn the_filter_takes_a_card_search_and_says_where_a_bad_one_is_wrong() {
    let mut session = Session::prepared("Lanternfall.txt", |_| {});
    session.shows("/t:planeswalker", "Cards 1/1");
    session.shows(" (c:r", "at character 16");
}

#[test]
fn a_file_that_was_emptied_on_disk_takes_no_card_with_it() {
    let mut session = set();
    session.press("<Enter><End> Mine");
    fs::write(session.path(SET), "").unwrap();
    session.press("<C-s>");
    assert!(session.read(SET).contains("Warden Mine") && session.read(SET).contains("Fogbound"));
}
