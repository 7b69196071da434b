use super::{Query, Unlisted};
use crate::spoiler::Spoiler;

const SET: &str = "Card Name: Imp\nCost: R\nType: Creature - Goblin\nPow/Tgh: 1+*/2\nRules Text: {G}: Imp gains haste. (Pay {W}.)\n\n\
Card Name: Pact\nCost: 2WU\nType: Instant\nRarity: R\nRules Text: Draw a card.\n\n\
Card Name: Fen\nType: Land - Swamp\n";

#[test]
fn each_keyword_and_joint_finds_its_cards() {
    let set = Spoiler::parse(SET, &Default::default());
    for (text, wanted) in [
        ("t:goblin c:r mv<=2", "Imp"),
        ("c=wu", "Pact"),
        ("c:w", "Pact"),
        ("c=w", ""),
        ("c!=r", "Pact Fen"),
        ("c:c", "Fen"),
        ("c:m", "Pact"),
        ("id:rg", "Imp"),
        ("id=b", "Fen"),
        ("id>=w", "Pact"),
        ("o:\"~ gains\"", "Imp"),
        ("o:/^draw/", "Pact"),
        ("pow=1 pow<tou", "Imp"),
        ("r>=u", "Pact"),
        ("(t:land or t:instant) -c:u", "Fen"),
        ("-(imp OR fen)", "Pact"),
        ("!fen", "Fen"),
        ("!fe", ""),
        ("", "Imp Pact Fen"),
    ] {
        let query = Query::parse(text, &[]).unwrap();
        let found: Vec<&str> = set
            .cards
            .iter()
            .filter(|listed| query.matches(&listed.card, &Unlisted))
            .map(|listed| listed.card.name.as_str())
            .collect();
        assert_eq!(found.join(" "), wanted, "{text}");
    }
}

#[test]
fn a_bad_query_says_where() {
    for (text, place) in [
        ("t:elf (c:r", 7),
        ("é mv<x", 3),
        ("a )", 3),
        ("a or", 5),
        ("tpye:elf", 1),
        ("t:a o:\"b", 5),
        ("t:", 1),
        ("f:modern", 1),
        (&"(".repeat(999), 34),
    ] {
        let message = Query::parse(text, &[]).unwrap_err().message;
        assert!(
            message.starts_with(&format!("at character {place} ")),
            "{text}: {message}"
        );
    }
}
