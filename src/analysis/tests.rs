use std::borrow::Cow;

use super::casting::{Demand, Library};
use super::contents::{Contents, Line};
use super::hand::Game;
use super::{mana_base, odds};
use crate::card::Card;

fn with_deck<T>(rows: &[(usize, &str)], look: impl FnOnce(&Contents<'_>) -> T) -> T {
    let line = |&(copies, row): &(usize, &str)| Line {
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
        lines: rows.iter().map(line).collect(),

        least: 60,
        is_commander: false,
        vocabulary: &Default::default(),
    })
}

#[test]
fn the_sources_needed_are_those_of_karstens_table() {
    let needed = |cards, lands, symbols, mana| {
        Library {
            cards,
            lands,
            is_multiplayer: cards == 99,
        }
        .sources_needed(Demand::new(symbols, mana))
    };
    assert_eq!(
        [
            needed(60, 25, 1, 1),
            needed(60, 25, 2, 4),
            needed(40, 17, 3, 3),
            needed(99, 41, 2, 2)
        ],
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
        mana_base::needs(deck)
            .iter()
            .map(|need| need.sources)
            .collect::<Vec<_>>()
    });
    assert_eq!(sources, [24, 0]);
}

#[test]
fn basic_lands_go_to_the_colour_that_is_needed_early_and_often() {
    let deck = [
        (28, "Cub|WW|Creature|"),
        (8, "Gale|4R|Sorcery|"),
        (4, "Plains"),
        (20, "Mountain"),
    ];
    let [white, blue, black, red, green] = with_deck(&deck, mana_base::best_basics).unwrap();
    assert!(
        white > 17 && red > 0 && white + red == 24 && blue + black + green == 0,
        "{white} {red}"
    );
}

#[test]
fn a_mulligan_owes_a_card_which_is_not_drawn_again() {
    let mut game = with_deck(&[(1, "Cub|W|Creature|"), (7, "Plains")], |deck| {
        Game::new(deck, 1)
    });
    game.deal(1);
    assert_eq!((game.hand.len(), game.owed()), (7, 1));
    game.put_on_the_bottom(0);
    (0..5).for_each(|_| game.draw());
    assert_eq!((game.hand.len(), game.owed()), (7, 0));
}
