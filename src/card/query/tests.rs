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
        let query = Query::parse(text, &Default::default()).unwrap();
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
        let message = Query::parse(text, &Default::default()).unwrap_err().message;
        assert!(message.starts_with(&format!("at character {place} ")), "{text}: {message}");
    }
}

#[test]
fn text_keywords_and_colours_mean_what_they_do_on_scryfall() {
    let cards = [
        "Raider|Cost: R|Type: Creature - Orc|Rules Text: Reach, islandwalk (It can block creatures with flying.)|  When this creature enters, scry 1.",
        "Downdraft|Cost: 1G|Type: Sorcery|Rules Text: Devoid|  Destroy target creature with flying. Flash it back.",
        "Velna, Reed Queen|Cost: WU|Type: Legendary Creature - Frog|Rules Text: Flying|  Ward—Pay 2 life.|  When Velna enters, add {G}{G}.",
        "Hither|Type: Instant|Rules Text: {2}, {T}: Put a +1/+1 counter on it.|---|Card Name: Yon|Type: Instant|Rules Text: Creatures have haste, flying",
    ];
    let records = cards.map(|card| format!("\nCard Name: {}\n", card.replace('|', "\n"))).concat();
    let set = Spoiler::parse(
        &format!("Format: 2\n{}", records.replace("haste, flying", "haste, flying.")),
        &Default::default(),
    );
    for (text, wanted) in [
        ("t:orc", "R"),
        ("t:sorc", "D"),
        ("kw:flying", "V"),
        ("kw:landwalk kw:islandwalk kw:scry", "R"),
        ("kw:ward", "V"),
        ("kw:flash or kw:haste", ""),
        ("c:c id:g id>c", "D"),
        ("o:flying", "DVH"),
        ("fo:flying", "RDVH"),
        ("o:'when ~ enters'", "RV"),
        ("o:“scry 1”", "R"),
        (r"o:/add \sm\sm/ o:/\smr/", "V"),
        (r"o:/\spp counter/ o:/\+1\/\+1/ o:/^{2}, {T}:/ o:/t{1}/", "H"),
        ("c=azorius id<=esper or id=bant", "V"),
        ("c!=m", "RDH"),
        ("Hither // Yon", "H"),
    ] {
        let query = Query::parse(text, &Default::default()).unwrap();
        let found = set.each_card().filter(|card| query.matches(card, &Unlisted));
        assert_eq!(found.map(|card| &card.name[..1]).collect::<String>(), wanted, "{text}");
    }
}
