use std::fs;

use super::Session;

/// Saves as an editor does, by writing a new file and renaming it over the old one.
fn save(session: &Session, name: &str, text: String) {
    fs::write(session.path(".new"), text).unwrap();
    fs::rename(session.path(".new"), session.path(name)).unwrap();
}

#[test]
fn decks_come_and_go_while_selection_and_decisions_stay() {
    let mut session = Session::demo();
    session.press("j<Enter>y");
    save(&session, "Aaa.dck", "Aaa\n.9\t4\tBadlands\n".into());
    session.until(|screen| screen.contains("Aaa") && screen.contains("▸● Bog Court          4"));
    fs::remove_file(session.path("Aaa.dck")).unwrap();
    session.until(|screen| screen.contains("Decks 2/13"));
}

#[test]
fn a_spoiler_saved_twice_by_rename_shows_both_changes() {
    let mut session = Session::prepared("Lanternfall.txt", |_| {});
    for (old, new) in [("Fogbound", "Mistbound"), ("Mistbound", "Hazebound")] {
        save(&session, "Lanternfall.txt", session.read("Lanternfall.txt").replace(old, new));
        session.until(|screen| screen.contains(new));
    }
}

#[test]
fn changed_lists_and_catalogs_are_read_again() {
    let mut session = Session::demo();
    save(&session, "Lists/Apes.txt", "Active = yes\n0;Kird Ape\n".into());
    session.until(|screen| screen.contains("! Kird Zoo"));
    save(
        &session,
        "Manalink.csv",
        session.read("Manalink.csv") + "9000;Kokusho the Evening Star;1\r\n",
    );
    session.until(|screen| screen.contains("175 cards"));
}

#[test]
fn a_card_is_marked_until_its_art_arrives() {
    let mut session = Session::prepared("Lanternfall.txt", |_| {});
    session.shows("<Enter><End><Enter>Artfile: tower<Esc>", "▸! Beacon Warden");
    image::RgbImage::new(8, 8).save(session.path("tower.png")).unwrap();
    session.until(|screen| screen.contains("▸  Beacon Warden"));
}

#[test]
#[cfg(unix)]
fn linked_files_are_watched() {
    let mut session = Session::prepared("", |demo| {
        for name in ["Soft.dck", "Hard.dck"] {
            crate::workspace::files::write_durably(
                &demo.join("../far").join(name),
                b"A\n.91\t40\tForest\n",
            )
            .unwrap();
        }
        std::os::unix::fs::symlink("../far/Soft.dck", demo.join("Soft.dck")).unwrap();
        fs::hard_link(demo.join("../far/Hard.dck"), demo.join("Hard.dck")).unwrap();
    });
    session.size = (80, 40);
    for name in ["Soft", "Hard"] {
        fs::write(session.path(&format!("../far/{name}.dck")), "A\n.9\t40\tForest\n").unwrap();
        session.until(|screen| screen.contains(&format!("● {name}")));
    }
}

#[test]
fn the_only_set_stays_open_when_its_file_goes_and_can_be_saved_again() {
    let mut session = Session::prepared("", |demo| {
        for name in ["Layouts.txt", "Old List.txt"] {
            fs::remove_file(demo.join(name)).unwrap();
        }
    });
    session.press("2");
    for name in ["Lanternfall.txt", "Walls.dck"] {
        fs::remove_file(session.path(name)).unwrap();
    }
    session.press("1");
    session.until(|screen| screen.contains("Decks 1/12"));
    session.shows("2<C-s>", "Saved Lanternfall.txt");
}

#[test]
fn a_games_folder_that_is_typed_or_dropped_brings_its_decks_and_catalog() {
    let mut session = Session::prepared("../empty", |demo| {
        let game = demo.with_file_name("My Game");
        std::fs::create_dir_all(game.join("Program/PlayDeck/Old")).unwrap();
        std::fs::create_dir(demo.with_file_name("empty")).unwrap();
        std::fs::copy(demo.join("Manalink.csv"), game.join("Program/Manalink.csv")).unwrap();
        std::fs::copy(demo.join("Walls.dck"), game.join("Program/PlayDeck/Old/Walls.dck")).unwrap();
    });
    session.shows("", "press O");
    let screen = session.press("O../My Game<Enter>");
    assert!(screen.contains("174 cards") && screen.contains("Walls"), "{screen}");
    let dropped =
        format!("\"{}\"", session.root.path().join("My Game/Program/PlayDeck/Old").display());
    let screen = session.send(crossterm::event::Event::Paste(dropped));
    assert!(screen.contains("174 cards") && !screen.contains("Program"), "{screen}");
}
