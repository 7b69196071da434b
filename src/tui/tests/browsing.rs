//! These tests cover the catalog in the Cards tab, and the offer to download it. None of them accepts the offer.

use super::Session;

const CARDS: &str = r#"
{"object":"card","oracle_id":"1","name":"Reed Queen","mana_cost":"{2}{G}","type_line":"Creature — Elf","power":"3","toughness":"4","set":"new","collector_number":"7","released_at":"2020-01-01","prices":{"usd":"1.50"},"legalities":{"modern":"banned","commander":"legal"}}
{"object":"card","oracle_id":"2","name":"Bog Ox","mana_cost":"{3}{B}","type_line":"Creature — Ox","power":"2","toughness":"5","set":"old"}
{"object":"tag","id":"a","slug":"ramp","taggings":[{"oracle_id":"1"}]}
{"object":"tag","id":"b","slug":"rampage","taggings":[]}
"#;

fn empty() -> Session {
    Session::prepared("empty/inner", |demo| {
        std::fs::create_dir_all(demo.join("empty/inner")).unwrap()
    })
}

fn with_cards() -> Session {
    let session = empty();
    let file = session.root.path().join("cards.jsonl");
    std::fs::write(&file, CARDS).unwrap();
    crate::workspace::Home(session.root.path().join("home"))
        .keep_catalog("scryfall", &[file], false)
        .unwrap();
    session.reopened("empty/inner")
}

#[test]
fn a_pasted_list_keeps_its_format_and_the_download_is_offered_once() {
    let mut session = empty();
    session.send(crossterm::event::Event::Paste("4 Bog Ox\n2 Reed Queen\n".to_owned()));
    session.shows("Mine<Enter>", "about 85 MB");
    assert_eq!(session.read("empty/inner/Mine.txt"), "4 Bog Ox\n2 Reed Queen\n");
    assert!(!session.press("<Esc>a").contains("about 85 MB"));
    session.shows(":download<Enter>", "about 85 MB");
}

#[test]
fn with_no_set_the_cards_tab_is_the_catalog() {
    let mut session = with_cards();
    let screen = session.press("2/reed");
    for text in ["Reed Queen", "Banned   modern", "$1.50", "Roles    ramp", "NEW"] {
        assert!(screen.contains(text), "{text} in {screen}");
    }
    assert!(!screen.contains("Bog Ox"));
}

#[test]
fn tab_completes_keywords_and_tags() {
    let mut session = with_cards();
    session.shows("2/ot<Tab>r<Tab>", "Tab: otag:ramp");
    assert!(!session.screen().contains("Bog Ox"));
    session.shows(" eur=1", "prices in eur");
}

#[test]
fn a_command_switches_between_the_set_and_the_catalog() {
    let mut session = Session::demo();
    session.shows("2:catalog<Enter>", "Catalog 1/");
    session.shows(":set<Enter>", "Cards 1/");
}

#[test]
fn tab_completes_keywords_in_a_picker_and_in_a_sets_filter() {
    let mut session = Session::demo();
    session.shows("<Enter>at:elf is:va<Tab>", "/ t:elf is:vanilla");
    session.shows("<Esc>2/rar<Tab>", "/ rarity:");
}

#[test]
fn the_download_is_offered_at_the_first_start_that_needs_it() {
    let root = Session::demo().root;
    std::fs::remove_file(root.path().join("home/download-offered")).unwrap();
    Session::first_start(root.clone(), "").shows("", "Enter download");
    assert!(!Session::first_start(root, "").screen().contains("Enter download"));
}

#[test]
fn a_commander_with_partner_is_asked_for_the_other() {
    let session = empty();
    let card = |name: &str| {
        format!(
            r#"{{"object":"card","name":"{name}","type_line":"Legendary Creature","oracle_text":"Partner","legalities":{{"commander":"legal"}}}}"#
        )
    };
    let file = session.root.path().join("cards.jsonl");
    std::fs::write(&file, card("Ana") + "\n" + &card("Bo")).unwrap();
    crate::workspace::Home(session.root.path().join("home"))
        .keep_catalog("scryfall", &[file], false)
        .unwrap();
    let mut session = session.reopened("empty/inner");
    session.shows("NTwo<Enter><Enter>ana<Enter>", "Its partner");
    session.press("bo<Enter>");
    assert_eq!(session.read("empty/inner/Two.txt"), "Commander\n1 Ana\n1 Bo\n");
}
