//! The game plays what was shown. `played` is a model of its loader that shares no code with the program.

use std::collections::BTreeMap;

use proptest::prelude::*;

use crate::sandbox::{Sandbox, cards_of, fields, playdeck};

/// Returns the number of copies by section and id, or None if the game refuses the file.
fn played(bytes: &[u8]) -> Option<BTreeMap<(String, u32), u32>> {
    let text = encoding_rs::WINDOWS_1252.decode_without_bom_handling(bytes).0.replace("\r\n", "\n");
    let (dotted, header): (Vec<&str>, Vec<&str>) = text
        .split('\n')
        .filter(|line| !line.is_empty())
        .skip(1)
        .partition(|line| line.starts_with('.'));
    let face = header.get(4).and_then(|line| line[1..].parse::<u32>().ok());
    if header.get(5).is_some_and(|line| &line[1..] != "4th Edition")
        || face > Some(55)
        || dotted.len() >= 200
    {
        return None;
    }
    let figures = regex::Regex::new(r"^\.[ \t]*([0-9]+)(?:[ \t]+([0-9]+))?").unwrap();
    let mut cards = BTreeMap::new();
    let mut section = "main".to_owned();
    let mut count = 0;
    for line in dotted {
        if line.starts_with(".v") {
            section = line[1..].split(' ').next().unwrap().to_lowercase();
            continue;
        }
        let found = figures.captures(line);
        count = found
            .as_ref()
            .and_then(|found| found.get(2))
            .map_or(count, |count| count.as_str().parse().unwrap());
        *cards
            .entry((section.clone(), found.map_or(0, |found| found[1].parse().unwrap())))
            .or_default() += count;
    }
    (40..500).contains(&cards.values().sum::<u32>()).then_some(cards)
}

/// Generates a deck that is mangled as people and editors do it, with the cards that its author meant.
fn deck() -> impl Strategy<Value = (String, BTreeMap<(String, u32), u32>)> {
    let mostly = |usual: &'static str, odd: &'static [&'static str]| prop_oneof![9 => Just(usual), 1 => prop::sample::select(odd)];
    let card = prop::sample::select(
        &[(91, "Forest"), (126, "Island"), (164, "Mountain"), (239, "Swamp")][..],
    );
    let line = (
        (mostly("", &[" ", "\t", "\u{A0}"]), mostly("\t", &[" ", ",", ";", "\u{A0}", ", "])),
        (card, prop::bool::weighted(0.2), prop_oneof![20 => 5..30_u32, 1 => 200..400_u32]),
        mostly(
            "",
            &[".vRed\n", ".VRED\n", " .vred\n", ".vRed vs red\n", ".vRed\tvs\n", ".vNone\n"],
        ),
        mostly("", &[";note\n", "\n", ";a\n;b\n;c\n;d\n;e\n;f\n"]),
    );
    let opening = prop::sample::select(
        &[
            "Title\n",
            "",
            ";D\n;\n;\n;\n;\n;1\n;4th Edition\n;\n\n",
            ";D\n;\n;\n;\n;\n;77\n;4th Edition\n;\n\n",
            ";D\n;\n;\n;\n;\n;1\n ;4th Edition\n;\n\n",
            ";D\n;\n;\n;1\n;4th Edition\n;\n;\n\n",
            "D\n;\n;\n;\n;\n;1\n;4th Edition\n;\n\n",
        ][..],
    );
    (opening, prop::collection::vec(line, 1..7), mostly("\r\n", &["\n", "\r", "\r\r\n"])).prop_map(
        |(opening, lines, ending)| {
            let mut text = opening.to_owned();
            let mut meant = BTreeMap::new();
            let mut zone = "main";
            for ((indent, gap), ((id, name), stale, count), section, after) in lines {
                zone = match section {
                    "" => zone,
                    ".vNone\n" => "vnone",
                    _ => "vred",
                };
                text += &format!(
                    "{section}{indent}.{}{gap}{count}{gap}{name}\n{after}",
                    if stale { 9 } else { id }
                );
                *meant.entry((zone.to_owned(), id)).or_default() += count;
            }
            (text.replace('\n', ending), meant)
        },
    )
}

#[test]
fn whatever_lands_in_a_folder_for_the_game_loads_as_the_cards_that_were_meant() {
    use proptest::strategy::ValueTree;
    let sandbox = Sandbox::new();
    let mut runner = proptest::test_runner::TestRunner::deterministic();
    let decks: Vec<_> = (0..400).map(|_| deck().new_tree(&mut runner).unwrap().current()).collect();
    for (at, (text, _)) in decks.iter().enumerate() {
        sandbox.write(format!("{at}/D.dck"), text);
    }
    for (accept, least) in [("none", 10), ("sure", 150), ("all", 150)] {
        sandbox.run(&format!("fix . --accept {accept}"));
        let mut playable = 0;
        for name in sandbox.written() {
            let parts: Vec<&str> = name.split('/').collect();
            if ["Rebuilt", "FixDescription", "FixDeck"].contains(&parts[0]) {
                let (source, meant) = &decks[parts[1].parse::<usize>().unwrap()];
                assert_eq!(
                    played(&sandbox.bytes(&format!("cardwright-out/{name}"))).as_ref(),
                    Some(meant),
                    "{accept}: {source:?}"
                );
                playable += 1;
            }
        }
        assert!(playable >= least, "{accept}: {playable}");
    }
}

#[test]
fn lines_that_the_game_would_misread_are_mended() {
    let sandbox = Sandbox::new();
    sandbox.write(
        "A.dck",
        "A\r .164 36 Mountain\r.145,4,Lightning Bolt\r.VRED\r.126 2 Island\r.vBlue vs blue\r",
    );
    assert_eq!(
        sandbox.fixed(""),
        "A\r\n.164\t36\tMountain\r\n.145\t4\tLightning Bolt\r\n.vRed\r\n.126 2 Island\r\n.vBlue vs blue\r\n"
    );
    sandbox.run("fix . --accept none");
    assert_eq!(sandbox.written(), ["Unplayable/A.dck"]);
}

#[test]
fn the_limits_count_every_section_and_its_line() {
    let violations = |cards: &str| {
        fields(&Sandbox::with_deck(cards).check("--min-size 0")["violations"], &["kind", "count"])
    };
    assert_eq!(violations("164 489 Mountain|vRed|126 10 Island"), "");
    assert_eq!(violations("164 490 Mountain|vRed|126 10 Island"), "too-many-cards 500");
    assert_eq!(
        violations(&("164 1 Mountain|".repeat(198) + "vRed|126 1 Island")),
        "too-many-entries 200"
    );
    assert_eq!(violations("164 39 Mountain"), "too-small 39");
}

#[test]
fn a_deck_that_cannot_be_played_or_breaks_a_list_has_a_folder_of_its_own() {
    let sandbox = Sandbox::with_deck("733 1 Nicol Bolas|91 40 Forest");
    sandbox.write("B.dck", playdeck("B", "166 1 Mox Jet|91 40 Forest"));
    sandbox.write("C.dck", playdeck("C", "91 10 Forest"));
    sandbox.write("Substitute.dck", playdeck("Substitute", "91 40 Island"));
    sandbox.run("fix . --legal legacy");
    assert_eq!(
        sandbox.written(),
        ["Illegal/B.dck", "Unmatched/Substitute.dck", "Unplayable/A.dck", "Unplayable/C.dck"]
    );
}

#[test]
fn a_sideboard_is_left_out_and_the_default_section_is_part_of_the_deck() {
    let sandbox = Sandbox::with_deck("164 60 Mountain|vNone|126 3 Island|vRed|239 2 Swamp");
    sandbox.run("check A.dck").exits(0).says("shuffles its 3 cards");
    assert_eq!(
        sandbox.run("convert A.dck --to text --out -").out,
        "60 Mountain\n3 Island\n\n2 Swamp\n"
    );
    let ran = sandbox.pipe("39 Mountain\n\n15 Island\n", "convert - --to manalink");
    assert_eq!(
        cards_of(&ran.says("no sideboard: 15 cards left out").says("will refuse").out),
        "164 39 Mountain"
    );
}

#[test]
fn a_deck_that_is_short_of_its_commented_cards_says_so() {
    let sandbox = Sandbox::with_deck("91 36 Forest");
    sandbox.write("A.dck", sandbox.read("A.dck") + ";.126\t4\tIsland\r\n;a note\r\n");
    sandbox.run("check A.dck").says("A semicolon switches off 1 card line.");
}
