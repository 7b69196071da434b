//! These tests check the odds, the mana base and the sample hands.

use std::borrow::Cow;

use super::casting::{Demand, Library};
use super::contents::{Contents, CountedLine};
use super::hand::Game;
use super::{mana_base, odds};
use crate::card::Card;

fn with_deck<T>(rows: &[(usize, &str)], look: impl FnOnce(&Contents<'_>) -> T) -> T {
    let line = |&(copies, row): &(usize, &str)| CountedLine {
        card: Cow::Owned(Card::basic_land(row).unwrap_or_else(|| Card::invented(row))),
        copies,
        zone: Default::default(),
        is_known: true,
        stated_mana: None,
        lowest_usd: None,
        jobs: Default::default(),
        usd: None,
        is_game_changer: false,
    };
    look(&Contents {
        basic_lands: crate::card::BasicLands::among([]),
        has_no_rules: false,
        lines: rows.iter().map(line).collect(),

        least: 60,
        is_commander: false,
        vocabulary: &Default::default(),
    })
}

#[test]
fn the_sources_needed_are_those_of_karstens_table() {
    let needed = |cards, lands, symbols, mana| {
        Library { cards, lands, is_multiplayer: cards == 99 }
            .sources_needed(Demand::new(symbols, mana))
    };
    assert_eq!(
        [needed(60, 25, 1, 1), needed(60, 25, 2, 4), needed(40, 17, 3, 3), needed(99, 41, 2, 2)],
        [14, 16, 16, 30].map(Some)
    );
    assert_eq!([needed(60, 2, 1, 3), needed(5, 2, 1, 1)], [None, None]);
}

#[test]
fn the_chances_of_a_draw_add_up_to_one() {
    for (wanted, all) in [(24, 60), (0, 60), (60, 60), (2, 3), (0, 0)] {
        assert!((odds::at_least(0, wanted, 7, all) - 1.0).abs() < 1e-9);
    }
    assert!((odds::at_least(1, 4, 7, 60) - 0.3995).abs() < 1e-4);
}

#[test]
fn a_fetching_land_is_a_source_only_of_what_it_can_find() {
    let fetching = "Scree||Land|Sacrifice Scree: Search your library for a Plains or Island card and put it onto the battlefield.";
    let deck = [(36, "Trial|WU|Instant|"), (4, fetching), (20, "Plains")];
    let sources = with_deck(&deck, |deck| {
        mana_base::needs(deck).iter().map(|need| need.sources).collect::<Vec<_>>()
    });
    assert_eq!(sources, [24, 0]);
}

#[test]
fn basic_lands_go_to_the_colour_that_is_needed_early_and_often() {
    let deck = [(28, "Cub|WW|Creature|"), (8, "Gale|4R|Sorcery|"), (4, "Plains"), (20, "Mountain")];
    let [white, blue, black, red, green] = with_deck(&deck, mana_base::best_basics).unwrap();
    assert!(
        white > 17 && red > 0 && white + red == 24 && blue + black + green == 0,
        "{white} {red}"
    );
}

#[test]
fn a_mulligan_owes_a_card_which_is_not_drawn_again() {
    let mut game = with_deck(&[(1, "Cub|W|Creature|"), (7, "Plains")], |deck| Game::new(deck, 1));
    game.deal(1);
    assert_eq!((game.hand.len(), game.owed()), (7, 1));
    game.put_on_the_bottom(0);
    (0..5).for_each(|_| game.draw());
    assert_eq!((game.hand.len(), game.owed()), (7, 0));
}

/// Lists each need's kinds of mana and its number of sources.
fn sources(rows: &[(usize, &str)]) -> String {
    let row = |need: mana_base::Need| format!("{} {}", need.kinds.letters(), need.sources);
    with_deck(rows, |deck| Vec::from_iter(mana_base::needs(deck).into_iter().map(row)).join(", "))
}

#[test]
fn a_land_counts_by_the_terms_on_which_it_makes_a_colour() {
    let cavern = "Cave||Land|{T}: Add one mana of any color. Spend this mana only to cast a creature spell of the chosen type.";
    let elf = "Elf|G|Creature — Elf||1/1";
    assert_eq!(sources(&[(4, cavern), (8, elf)]), "G 4");
    assert_eq!(sources(&[(4, cavern), (2, elf), (6, "Grow|G|Instant|")]), "G 1");
    assert_eq!(
        sources(&[
            (4, "Falls||Land|{5}, {T}: Add five mana in any combination of colors."),
            (8, elf)
        ]),
        "G 2"
    );
    assert_eq!(
        sources(&[(4, "Waste||Land|Basic landcycling {1}"), (1, "Forest"), (8, elf)]),
        "G 5"
    );
}

#[test]
fn hybrid_and_colourless_costs_are_needs_too() {
    assert_eq!(
        sources(&[
            (24, "Island"),
            (30, "Ox|(R/W)(R/W)|Creature||2/2"),
            (6, "Eye|3C|Creature||4/4")
        ]),
        "C 0, WR 0"
    );
    assert_eq!(
        sources(&[(24, "Plains"), (30, "Ox|(R/W)|Creature||2/2"), (6, "Cat|W|Creature||1/1")]),
        "W 24"
    );
}

#[test]
fn the_land_on_a_back_is_a_source() {
    let modal = |front: &str| {
        let mut card = Card::invented(front);
        card.faces.extend(Card::invented("Back||Land|{T}: Add {R}.").faces);
        Card { variant: Some(crate::card::Variant::Modal), ..card }
    };
    for (front, sources) in [("Path||Land|{T}: Add {U}.", 5), ("Jolt|R|Instant|", 4)] {
        with_deck(&[(5, front), (4, "Zap|R|Instant|")], |deck| {
            let mut lines: Vec<CountedLine<'_>> = deck
                .lines
                .iter()
                .map(|line| CountedLine { card: line.card.clone(), ..*line })
                .collect();
            lines[0].card = Cow::Owned(modal(front));
            assert_eq!(mana_base::needs(&Contents { lines, ..*deck })[0].sources, sources);
        });
    }
}

fn chance_of(deck: &[(usize, &str)], name: &str) -> f64 {
    with_deck(deck, super::chances::of).iter().find(|spell| spell.name == name).unwrap().chance
}

#[test]
fn a_land_of_two_colours_pays_for_one_symbol() {
    let pair = "Pair||Land|{T}: Add {W} or {U}.";
    // One Pair alone never pays for both, and any two do.
    assert_eq!(chance_of(&[(35, "Trial|WU|Instant|"), (1, pair), (24, "Swamp")], "Trial"), 0.0);
    assert_eq!(chance_of(&[(36, "Trial|WU|Instant|"), (24, pair)], "Trial"), 1.0);
}

#[test]
fn a_mana_rock_helps_only_the_spells_that_come_after_it() {
    let with =
        |rock, spell| chance_of(&[(28, spell), (8, rock), (8, "Plains"), (16, "Swamp")], "Trial");
    let [rock, dud] = ["Rock|2|Artifact|{T}: Add {W}.", "Rock|2|Artifact|"];
    assert!(with(rock, "Trial|2WW|Instant|") > with(dud, "Trial|2WW|Instant|") + 0.1);
    assert_eq!(with(rock, "Trial|WW|Instant|"), with(dud, "Trial|WW|Instant|"));
}
