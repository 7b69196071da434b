use super::Session;

fn with_list(list: &str) -> Session {
    let mut session =
        Session::prepared("Mine.txt", |demo| std::fs::write(demo.join("Mine.txt"), list).unwrap());
    session.press("<Enter>");
    session
}

#[test]
fn cards_are_added_from_a_search_that_stays_open_and_show_as_edits() {
    let mut session = with_list("4 Terror\n20 Swamp\n");
    let screen = session.press("aserra a<Enter><Enter>lightning b<Enter>");
    assert!(
        screen.contains("27 cards") && screen.contains("+2") && !screen.contains("fix"),
        "{screen}"
    );
    insta::assert_snapshot!(screen);
    session.press("<C-d><Esc><C-s>");
    assert_eq!(session.read("Mine.txt"), "4 Terror\n20 Swamp\n2 Serra Angel\n");
}

#[test]
fn a_count_of_the_figures_lists_its_cards_and_follows_an_edit() {
    let mut session = with_list("4 Terror\n2 Serra Angel\n20 Swamp\n");
    insta::assert_snapshot!(session.press("i"));
    let screen = session.press("<Enter>");
    assert!(screen.contains(" 2 Serra Angel") && !screen.contains("20 Swamp"), "{screen}");
    session.shows("+", "3 Creatures");
}

#[test]
fn tags_are_written_back_as_the_list_writes_them() {
    for (list, saved) in [
        ("4 Terror #kill\n", "4 Terror #kill #cheap\n"),
        ("4x Terror (4ed) 1 [Kill{top}] ^Have^\n", "4x Terror (4ed) 1 [Kill{top},cheap] ^Have^\n"),
        ("Count,Name,Tags\n4,Terror,kill\n", "Count,Name,Tags\n4,Terror,\"kill,cheap\"\n"),
    ] {
        let mut session = with_list(list);
        session.press("G#, cheap<Enter><C-s>");
        assert_eq!(session.read("Mine.txt"), saved);
    }
    with_list("[Main]\n4 Terror\n").shows("G#cheap<Enter>", "cannot hold such tags");
}

#[test]
fn the_split_of_basic_lands_is_a_proposal_that_becomes_edits() {
    let mut session = with_list("20 Savannah Lions\n24 Swamp\n");
    session.shows(":lands<Enter>", "+ 24 Plains");
    session.press("y<C-s>");
    assert_eq!(session.read("Mine.txt"), "20 Savannah Lions\n24 Plains\n");
}

#[test]
fn a_sample_hand_takes_a_london_mulligan() {
    let mut session = with_list("40 Swamp\n");
    session.shows(":hand<Enter>n", "1 to go to the bottom");
    session.shows("<Enter>", "6 lands");
    session.shows("<Enter>", "7 lands · 1 card drawn");
}

#[test]
fn a_count_before_a_name_and_a_pasted_list_add_what_they_say() {
    let mut session = with_list("4 Terror\n");
    session.press("a33 swamp<Enter>");
    let screen =
        session.send(crossterm::event::Event::Paste("2 Serra Angel\n1 Zzyzx\n1 Plains\n".into()));
    assert!(
        screen.contains("Added 3 cards. These names are unknown, and left out: Zzyzx"),
        "{screen}"
    );
    session.press("<Esc><C-s>");
    assert_eq!(session.read("Mine.txt"), "4 Terror\n1 Plains\n2 Serra Angel\n33 Swamp\n");
}

#[test]
fn another_card_does_not_keep_the_printing() {
    let mut session = with_list("4 Terror (4ED) 1\n");
    session.press("Geserra angel<Enter><C-s>");
    assert_eq!(session.read("Mine.txt"), "4 Serra Angel\n");
}
