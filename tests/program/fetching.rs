//! These tests download the real cards, search them and fetch their scans.

use crate::sandbox::{Sandbox, fields};
use crate::scryfall::{Scryfall, Trouble, file};

const KEPT: &str = ".config/cardwright/catalogs/scryfall.jsonl";

fn fetched() -> (Sandbox, Scryfall) {
    let sandbox = Sandbox::empty();
    let server = Scryfall::start();
    server.run(&sandbox, "catalog fetch").exits(0);
    server.take_asked();
    (sandbox, server)
}

fn found(sandbox: &Sandbox, query: &str) -> String {
    fields(
        &sandbox.run(&format!("cards --json -- {}", query.replace(' ', "~"))).exits(0).json()["cards"],
        &["name"],
    )
}

#[test]
fn without_cards_the_error_names_the_command_and_nothing_connects() {
    let sandbox = Sandbox::empty();
    let server = Scryfall::start();
    sandbox.write("deck.txt", "4 Bog Ox\n");
    for command in ["check deck.txt", "print deck.txt", "cards ox"] {
        server.run(&sandbox, command).exits(2).says("catalog fetch");
    }
    assert_eq!(server.take_asked(), "");
}

#[test]
fn only_what_has_changed_is_downloaded() {
    let (sandbox, server) = fetched();
    server.run(&sandbox, "catalog fetch").exits(0).says("up to date");
    assert_eq!(server.take_asked(), "/bulk-data");
    server.state().days = [0, 1];
    server.run(&sandbox, "catalog fetch").exits(0);
    assert_eq!(server.take_asked(), "/bulk-data /files/oracle_tags");
    assert_eq!(found(&sandbox, "otag:ramp e:new"), "Reed Queen");
}

#[test]
fn a_failed_download_leaves_the_cards_as_they_were() {
    let (sandbox, server) = fetched();
    let before = sandbox.bytes(KEPT);
    server.state().days = [1, 1];
    for (trouble, message) in [
        (Trouble::Busy, "too many requests"),
        (Trouble::Cut, "cut short"),
        (Trouble::Renamed("name"), "cannot be read"),
        (Trouble::Renamed("type_line"), "cannot be read"),
        (Trouble::OneCard, "only 1 card"),
        (Trouble::Forbidden, "403: This address is blocked"),
        (Trouble::Page, "is not Scryfall's"),
    ] {
        server.state().trouble = trouble;
        server.run(&sandbox, "catalog fetch").exits(2).says(message).says("unchanged");
        assert_eq!(sandbox.bytes(KEPT), before);
    }
}

#[cfg(unix)]
#[test]
fn an_interrupt_ends_the_download_with_a_message() {
    use rustix::process::{Pid, Signal, kill_process};

    let sandbox = Sandbox::empty();
    let server = Scryfall::start();
    server.state().trouble = Trouble::Stalled;
    let child = server
        .command(&sandbox, "catalog fetch")
        .stderr(std::process::Stdio::piped())
        .spawn()
        .unwrap();
    crate::sandbox::wait_until(|| server.state().asked.len() == 2);
    kill_process(Pid::from_child(&child), Signal::INT).unwrap();
    crate::sandbox::Ran::from(child.wait_with_output().unwrap()).exits(2).says("cancelled");
    assert!(!sandbox.path(KEPT).exists());
}

#[test]
fn a_damaged_catalog_is_refused_and_fetched_again() {
    let (sandbox, server) = fetched();
    sandbox.write(KEPT, sandbox.read(KEPT).replace("Invented", "Inverted"));
    sandbox.run("cards ox").exits(2).says("damaged");
    server.run(&sandbox, "catalog fetch").exits(0);
    assert_eq!(found(&sandbox, "o:invented"), "Lightning Bolt");
}

#[test]
fn the_same_files_can_be_added_by_hand_and_outlast_a_fetch() {
    let sandbox = Sandbox::empty();
    let server = Scryfall::start();
    sandbox.write("cards.gz", file("default_cards", ""));
    sandbox.write("tags.gz", file("oracle_tags", ""));
    sandbox.run("catalog add only tags.gz").exits(2).says("without cards");
    sandbox.run("catalog add scryfall tags.gz cards.gz").exits(0);
    assert_eq!(found(&sandbox, "otag:ramp"), "Reed Queen");
    server.run(&sandbox, "catalog fetch").exits(0).says("scryfall-earlier");
    sandbox.run("cards ox --cards scryfall-earlier").exits(0).says("Bog Ox");
}

#[test]
fn scryfalls_keywords_find_their_cards() {
    let (sandbox, _) = fetched();
    for (query, names) in [
        ("function:tapper", "Reed Queen"),
        ("otag:removal-too", "Lightning Bolt"),
        ("m:gg", "Reed Queen"),
        ("m>={3}", "Bog Ox"),
        ("m={W}{1}", "Dawn Elk"),
        ("produces:g", "Reed Queen"),
        ("produces:black", "Dawn Elk"),
        ("commander:gruul", "Lightning Bolt|Reed Queen"),
        ("banned:modern restricted:vintage f:edh", "Reed Queen"),
        ("e:old", "Lightning Bolt"),
        ("s:tst", ""),
        ("r:rare", "Lightning Bolt"),
        ("e:old r:rare", ""),
        ("year<2000 usd<1", "Lightning Bolt"),
        ("is:commander is:gamechanger", "Reed Queen"),
        ("is:vanilla", "Bog Ox"),
        ("is:dfc is:mdfc is:spell -is:split", "Dawn Elk"),
        ("not:permanent", "Lightning Bolt"),
        ("t:creature order:toughness direction:desc", "Bog Ox|Reed Queen|Dawn Elk"),
        ("order:usd", "Lightning Bolt|Bog Ox|Dawn Elk|Reed Queen"),
    ] {
        assert_eq!(found(&sandbox, query), names, "{query}");
    }
}

#[test]
fn a_keyword_without_data_says_so() {
    let sandbox = Sandbox::new();
    for query in
        ["otag:ramp", "e:old", "year>2000", "usd<1", "banned:modern", "is:gamechanger", "order:eur"]
    {
        sandbox.run(&format!("cards {query}")).exits(2).says("are known here");
    }
}

#[test]
fn a_games_catalog_decides_which_cards_exist_and_the_real_ones_describe_them() {
    let (sandbox, _) = fetched();
    sandbox.write("Manalink.csv", crate::sandbox::CATALOG);
    assert_eq!(
        found(&sandbox, "otag:removal o:invented f:modern usd<1 is:coded"),
        "Lightning Bolt"
    );
    assert_eq!(found(&sandbox, "!reedqueen"), "");
}

#[test]
fn a_card_unknown_to_old_data_suggests_an_update() {
    let (sandbox, _) = fetched();
    sandbox.write("deck.txt", "4 Zephyr of Tomorrow\n");
    sandbox.run("check deck.txt").exits(1).says(" days old");
}

#[test]
fn scans_are_of_the_printing_named_with_both_faces_and_tokens_and_are_kept() {
    let (sandbox, server) = fetched();
    sandbox.write(
        "decks/deck.txt",
        "1 Lightning Bolt (OLD) 1\n1 Lightning Bolt\n2 Reed Queen\n1 Dawn Elk\n1 Bog Ox\n",
    );
    server.run(&sandbox, "print decks/deck.txt").exits(0);
    assert_eq!(server.take_asked(), "");
    server.run(&sandbox, "print decks/deck.txt --scans --tokens").exits(0).says("1 card: Bog Ox");
    assert_eq!(
        server.take_asked().replace("/pictures/", ""),
        "back front new-Lig new-Ree old-Lig tnew-Ree"
    );
    let pdf = sandbox.bytes("decks/cardwright-out/deck.pdf");
    let is_in_the_pdf = |name: &&String| {
        memchr::memmem::find(&pdf, &sandbox.bytes(&format!(".cache/{name}"))).is_some()
    };
    assert_eq!(sandbox.files(".cache").iter().filter(is_in_the_pdf).count(), 6);
    server.run(&sandbox, "export decks/deck.txt --to mpc --scans --out order").exits(0);
    assert_eq!(server.take_asked(), "");
    let queen = sandbox.files("order").into_iter().find(|name| name.contains("Queen")).unwrap();
    let picture = sandbox.picture(&format!("order/{queen}"));
    assert!(crate::sandbox::distance(&picture.get_pixel(400, 500).0[..3], &[200, 10, 120]) < 4.0);
}

#[test]
fn tabletop_simulator_points_at_the_scans_own_addresses() {
    let (sandbox, server) = fetched();
    sandbox.write("decks/deck.txt", "1 Dawn Elk\n1 Bog Ox\n");
    server.run(&sandbox, "export decks/deck.txt --to tts --scans --out table").exits(0);
    assert_eq!(server.take_asked(), "");
    let saved: serde_json::Value = serde_json::from_str(&sandbox.read("table/deck.json")).unwrap();
    let cards = &saved["ObjectStates"][0]["ContainedObjects"];
    let face = |card: &serde_json::Value| {
        card["CustomDeck"][(card["CardID"].as_u64().unwrap() / 100).to_string()]["FaceURL"]
            .to_string()
    };
    assert!(
        face(&cards[0]).contains("/pictures/front")
            && face(&cards[0]["States"]["2"]).contains("/pictures/back")
    );
    assert!(face(&cards[1]).contains("deck-1.jpg"));
}

#[test]
fn a_designers_card_with_a_real_name_gets_no_scan() {
    let (sandbox, server) = fetched();
    sandbox.write("Mine.txt", "Card Name: Reed Queen\nMana Cost: 1W\nType & Class: Creature - Bird\nPow/Tou: 1/1\nCard Text:\n");
    sandbox.write("deck.txt", "1 Reed Queen\n1 Lightning Bolt\n");
    server.run(&sandbox, "print deck.txt --scans").exits(0).says("1 card: Reed Queen");
    assert_eq!(server.take_asked(), "/pictures/new-Lig");
}

#[test]
fn a_named_scryfall_file_gets_the_fetched_tags() {
    let (sandbox, _) = fetched();
    sandbox.write("cards.gz", file("default_cards", ""));
    sandbox.run("cards otag:ramp --cards cards.gz").exits(0).says("Reed Queen");
}

#[test]
fn the_real_cards_do_not_stand_in_for_a_games_catalog() {
    let (sandbox, _) = fetched();
    sandbox.write("A.dck", crate::sandbox::playdeck("A", "1 4 Lightning Bolt"));
    sandbox.run("fix .").exits(2).says("Manalink.csv");
    sandbox.run("cards is:coded").exits(2).says("Manalink.csv");
}

#[test]
fn a_spoilt_scan_is_fetched_again() {
    let (sandbox, server) = fetched();
    sandbox.write("deck.txt", "1 Lightning Bolt\n");
    let print = || {
        server.run(&sandbox, "print deck.txt --scans --dpi 20").exits(0);
        server.take_asked()
    };
    let asked = print();
    let scan = format!(".cache/{}", sandbox.files(".cache")[0]);
    assert_eq!(print(), "");
    sandbox.write(&scan, &sandbox.bytes(&scan)[..60]);
    assert_eq!(print(), asked);
}

#[test]
fn a_proxy_is_followed_or_refused_and_never_passed_by() {
    let sandbox = Sandbox::empty();
    let server = Scryfall::start();
    let proxy = std::net::TcpListener::bind("127.0.0.1:0").unwrap();
    let socks = format!("socks5://{}", proxy.local_addr().unwrap());
    let greeting = std::thread::spawn(move || {
        std::io::Read::bytes(std::io::BufReader::new(proxy.accept().unwrap().0)).next()
    });
    for address in [socks.as_str(), "gopher://no proxy"] {
        let mut command = server.command(&sandbox, "catalog fetch");
        command.env_remove("NO_PROXY").env_remove("no_proxy").env("ALL_PROXY", address);
        crate::sandbox::Ran::from(command.output().unwrap()).exits(2);
    }
    assert_eq!(greeting.join().unwrap().unwrap().unwrap(), 5);
    assert_eq!(server.take_asked(), "");
}
