//! These tests cover lists, violations, headers, descriptions, sorting and search.

use crate::sandbox::{Sandbox, cards_of, fields, playdeck};

fn violations(sandbox: &Sandbox, flags: &str) -> String {
    fields(&sandbox.check(flags)["violations"], &["kind", "card", "count"])
}

#[test]
fn banned_and_restricted_decks_ignore_their_basic_lands() {
    let sandbox = Sandbox::with_deck("166 1 Mox Jet|230 3 Sol Ring|17 1 Black Lotus|91 40 Forest");
    sandbox.write("Lists/Banned-A.dck", playdeck("Banned-A", "166 1 Mox Jet|91 39 Forest"));
    sandbox.write(
        "Lists/RESTRICTED.DCK",
        playdeck("RESTRICTED", "230 1 Sol Ring|17 1 Black Lotus|91 39 Forest"),
    );
    assert_eq!(violations(&sandbox, ""), "banned Mox Jet 1|restricted Sol Ring 3");
    assert_eq!(violations(&sandbox, "--disable Banned-A"), "restricted Sol Ring 3");
}

#[test]
fn a_text_list_counts_once_it_is_active() {
    let sandbox = Sandbox::with_deck("91 40 Forest");
    sandbox.write("Lists/House.txt", "Active = no\n10;Forest\n");
    assert_eq!(violations(&sandbox, ""), "");
    assert_eq!(violations(&sandbox, "--enable House"), "restricted Forest 40");
}

#[test]
fn a_listed_name_that_the_catalog_lacks_is_reported_once() {
    let sandbox = Sandbox::with_deck("91 40 Forest");
    sandbox.write("B.dck", playdeck("B", "91 40 Forest"));
    sandbox.write("Lists/House.txt", "Active = yes\n0;Darkpact\n");
    assert_eq!(sandbox.run("check .").err.matches("Darkpact").count(), 1);
}

#[test]
fn shipped_lists_are_chosen_by_name() {
    let sandbox = Sandbox::with_deck("166 2 Mox Jet|91 40 Forest");
    for list in ["legacy", "legacy-2012-01"] {
        assert_eq!(violations(&sandbox, &format!("--legal {list}")), "banned Mox Jet 2");
    }
    for list in ["vintage", "vintage-2012-01", "oldschool", "oldschool-eternal-central"] {
        assert_eq!(violations(&sandbox, &format!("--legal {list}")), "restricted Mox Jet 2");
    }
}

#[test]
fn the_spelling_list_makes_a_fix_sure() {
    let sandbox = Sandbox::with_deck("9 4 Hippie");
    sandbox.write("Lists/Spelling.txt", "Hippie;Hypnotic Specter\n");
    assert_eq!(cards_of(&sandbox.fixed("")), "117 4 Hypnotic Specter");
}

#[test]
fn the_rules_of_the_game_are_violations() {
    assert_eq!(
        violations(
            &Sandbox::with_deck("242 5 Terror|733 1 Nicol Bolas|9 1 Relentless Rats|91 30 Forest"),
            ""
        ),
        "unmatched Relentless Rats|uncoded Nicol Bolas|too-small 37|too-many-copies Terror 5"
    );
    assert_eq!(violations(&Sandbox::with_deck("91 40 Forest"), "--min-size 60"), "too-small 40");
    assert_eq!(violations(&Sandbox::with_deck("91 501 Forest"), ""), "too-many-cards 501");
    let many = (5000..5201).map(|id| format!("{id} 1 Unknown {id}")).collect::<Vec<_>>().join("|");
    assert!(violations(&Sandbox::with_deck(&many), "").ends_with("too-many-entries 201"));
}

#[test]
fn some_cards_may_have_more_than_four_copies() {
    let found = violations(
        &Sandbox::with_deck(
            "9001 30 Relentless Rats|9002 8 Seven Dwarves|9003 9 Snow-Covered Swamp",
        ),
        "",
    );
    assert!(found.ends_with("Swamp|too-many-copies Seven Dwarves 8"), "{found}");
}

#[test]
fn substitution_stops_at_four_copies() {
    let sandbox = Sandbox::with_deck("275 4 Wall of Wood|269 2 Wall of Brambles");
    sandbox.write("Lists/Trades.txt", "Active = yes\n4;Wall of Wood;Wall of Brambles\n");
    assert_eq!(cards_of(&sandbox.fixed("")), "275 4 Wall of Wood|269 2 Wall of Brambles");
    assert_eq!(
        cards_of(&sandbox.fixed("--substitute")),
        "275 2 Wall of Wood|269 4 Wall of Brambles"
    );
}

#[test]
fn in_a_substitute_deck_the_id_comes_in_and_the_name_goes_out() {
    let sandbox = Sandbox::with_deck("239 6 Swamp");
    sandbox.write("Lists/Substitute1.dck", playdeck("Substitute1", "166 1 Swamp"));
    assert_eq!(cards_of(&sandbox.fixed("--substitute --sort id")), "166 1 Mox Jet|239 5 Swamp");
}

#[test]
fn substitutions_apply_in_order() {
    let sandbox = Sandbox::with_deck("166 3 Mox Jet|239 6 Swamp");
    assert_eq!(
        cards_of(&sandbox.fixed("--substitute --sort id --legal moxes-out --legal moxes-in")),
        "166 1 Mox Jet|239 8 Swamp"
    );
}

#[test]
fn the_header_is_brought_to_deckbuilders_form() {
    let sandbox = Sandbox::new();
    sandbox.write(
        "A.dck",
        "\u{FEFF};Other\r\n;\r\n;\r\n;\r\n;\r\n;56\r\n;5th Edition\r\n.91 40 Forest\r\n",
    );
    assert_eq!(sandbox.fixed(""), playdeck("A", "91 40 Forest"));
}

#[test]
fn cutting_a_field_is_only_likely_and_a_name_is_never_cut() {
    let sandbox = Sandbox::new();
    let long = "x".repeat(500);
    sandbox.write(
        "A.dck",
        format!(
            ";A\n;{long}\n;{long}\n;{long}\n;{long}\n;1\n;4th Edition\n;{long}\n\n.91\t40\tForest\n"
        ),
    );
    assert_eq!(sandbox.fixed(""), sandbox.read("A.dck"));
    let lengths: Vec<_> =
        sandbox.fixed("--accept likely").lines().take(8).map(|line| line.len() - 1).collect();
    assert_eq!(lengths, [1, 18, 78, 78, 19, 1, 11, 398]);
    sandbox.write(format!("{}.dck", &long[..29]), playdeck(&long[..29], "91 40 Forest"));
    sandbox.run(&format!("check {}.dck", &long[..29])).says("0 fixes").says("long-name");
}

#[test]
fn a_field_can_be_set_in_every_deck() {
    assert_eq!(
        Sandbox::with_deck("91 40 Forest").fixed("--set player=Me").lines().nth(2),
        Some(";Me")
    );
}

#[test]
fn decks_are_described_by_their_colours() {
    for (cards, flags, description) in [
        ("221 4 Serra Angel|48 4 Counterspell|733 1 Nicol Bolas", "", ";Blue/White"),
        ("242 7 Terror|230 3 Sol Ring|91 20 Forest", "", ";Black"),
        ("242 7 Terror|230 3 Sol Ring", "--artifact-percent 29", ";Black/Artifact"),
        ("48 1 Counterspell|242 1 Terror|84 1 Fireball|230 4 Sol Ring", "", ";Blu/Bk/Rd/Art"),
        ("48 1 Counterspell|242 1 Terror|84 1 Fireball|14 1 Berserk|10 1 Balance", "", ";5 Color"),
        ("733 1 Nicol Bolas", "", ";Golden"),
        ("91 40 Forest", "", ";All Land"),
    ] {
        assert_eq!(
            Sandbox::with_deck(cards).fixed(&format!("--describe {flags}")).lines().nth(1),
            Some(description)
        );
    }
}

#[test]
fn each_section_is_sorted_by_itself() {
    let sandbox = Sandbox::with_deck(
        "91 9 Forest|221 2 Serra Angel|9 1 Badlands|48 2 Counterspell|vNone|242 1 Terror|1 3 Ancestral Recall",
    );
    for (order, ids) in [
        ("color", "48 221 9 91 vNone 1 242"),
        ("quantity", "91 48 221 9 vNone 1 242"),
        ("name", "9 48 91 221 vNone 1 242"),
        ("id", "9 48 91 221 vNone 1 242"),
    ] {
        let sorted = cards_of(&sandbox.fixed(&format!("--sort {order}")));
        assert_eq!(
            sorted
                .split('|')
                .map(|card| card.split(' ').next().unwrap())
                .collect::<Vec<_>>()
                .join(" "),
            ids,
            "{order}"
        );
    }
}

#[test]
fn decks_are_found_by_card_count_and_header() {
    let sandbox = Sandbox::with_deck("242 4 Terror|91 9 Forest");
    sandbox.write("B.dck", playdeck("B", "242 1 Terror").replacen(";\r\n", ";Spooky\r\n", 1));
    for (query, found) in [
        ("terror", "A.dck|B.dck"),
        ("4~Terror", "A.dck"),
        ("<4~Terror", "B.dck"),
        ("description:spook", "B.dck"),
        ("terror&!forest", "B.dck"),
        ("Balance", ""),
        ("Balance|Forest", "A.dck"),
        ("4~Terror&Forest|spooky", "A.dck|B.dck"),
    ] {
        assert_eq!(
            fields(&sandbox.run(&format!("search {query} . --json")).json()["decks"], &["path"]),
            found,
            "{query}"
        );
    }
}

#[test]
fn a_search_refuses_syntax_that_it_lacks() {
    for query in ["Terror~OR~Forest", "(Terror|Forest)", "t:creature", "Ter*or", "Terror~-Forest"] {
        Sandbox::with_deck("242 4 Terror")
            .run(&format!("search {query} ."))
            .exits(2)
            .says("does not understand");
    }
}

#[test]
fn the_lists_beside_the_games_catalog_apply_wherever_its_decks_are_opened() {
    let sandbox = Sandbox::empty();
    sandbox.write("game/Manalink.csv", crate::sandbox::CATALOG);
    sandbox.write("game/LISTS/House.txt", "Active = yes\n1;Terror\n");
    for deck in ["game/PlayDeck/A.dck", "game/PlayDeck/old/deep/A.dck", "mine/A.dck"] {
        sandbox.write(deck, crate::sandbox::playdeck("A", "242 4 Terror|91 40 Forest"));
    }
    sandbox.run("catalog add kept game/Manalink.csv");
    std::fs::create_dir(sandbox.path("game/PlayDeck/Lists")).unwrap();
    for opened in [
        "game",
        "game/PlayDeck",
        "game/PlayDeck/A.dck",
        "game/PlayDeck/old/deep",
        "mine --cards game/Manalink.csv",
        "game/PlayDeck --cards kept",
    ] {
        sandbox.run(&format!("check {opened} --json")).says("\"restricted\"");
    }
}
