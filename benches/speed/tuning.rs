//! This benchmark tunes a deck of 100 cards among 35,000 that have ranks.

use std::fs;
use std::path::Path;

use crate::measure::cost;
use crate::{Fallible, inputs};

const CARDS: usize = 35_000;

/// Few cards have a role, since tuning adds none to a role of which a deck has too many.
fn rules(card: usize) -> String {
    if card.is_multiple_of(11) { inputs::rules(card) } else { "Vigilance".to_owned() }
}

pub fn run(folder: &Path) -> Fallible {
    let card = |card: usize| {
        let types = if card == 0 {
            "Legendary Creature — Spirit"
        } else {
            ["Creature — Spirit", "Instant", "Artifact", "Sorcery"][card % 4]
        };
        let object = serde_json::json!({"object": "card", "name": inputs::name(card), "mana_cost": format!("{{{}}}{{W}}", card % 5), "type_line": types,
            "oracle_text": format!("{}\nThe {} can't block.", rules(card), inputs::name(card % 400)), "edhrec_rank": card + 1, "legalities": {"commander": "legal"}});
        format!("{object}\n")
    };
    let plains = serde_json::json!({"object": "card", "name": "Plains", "type_line": "Basic Land — Plains", "legalities": {"commander": "legal"}});
    let cards: String = (0..CARDS).map(card).collect();
    fs::write(folder.join("cards.jsonl"), format!("{cards}{plains}\n"))?;
    cost(folder, "catalog add scryfall cards.jsonl", 1)?;
    fs::remove_file(folder.join("cards.jsonl"))?;
    let spells: String =
        (1..64).map(|card| format!("1 {}\n", inputs::name(CARDS - card * 101))).collect();
    fs::write(
        folder.join("deck.txt"),
        format!("Commander\n1 {}\n\nDeck\n{spells}36 Plains\n", inputs::name(0)),
    )?;
    println!("tune a deck, with nothing in the cache: {}", cost(folder, "tune deck.txt", 1)?);
    println!("tune it again: {}", cost(folder, "tune deck.txt", 5)?);
    #[cfg(target_os = "linux")]
    crate::screen::offers(folder);
    Ok(())
}
