//! These tests cover what real card files hold besides plain cards. Each file is read, kept and reopened.

use serde_json::{Value, json};

use super::{Builder, Catalog, Legality, source, stored};
use crate::card::{Card, Layout, Numbering, Printing, Variant};

fn joined(sources: &[String]) -> Catalog {
    let mut first = Builder::default();
    let mut second = Builder::default();
    for text in sources {
        source::read(&mut text.as_bytes(), &mut first).unwrap();
    }
    let kept = stored::write(&first.finish(), Vec::new(), Default::default()).unwrap();
    source::read(&mut kept.as_slice(), &mut second).unwrap();
    second.finish()
}

fn scryfall(cards: Value) -> String {
    let card = |card: &Value| {
        let mut card = card.clone();
        card["object"] = "card".into();
        format!("{card}\n")
    };
    cards.as_array().unwrap().iter().map(card).collect()
}

fn cockatrice(cards: &[&str]) -> Catalog {
    joined(&[format!(
        "<cockatrice_carddatabase><cards><card>{}</card></cards></cockatrice_carddatabase>",
        cards.join("</card><card>")
    )])
}

fn card<'a>(catalog: &'a Catalog, name: &str) -> &'a Card {
    &catalog[catalog.find(name).unwrap()].card
}

fn faces(card: &Card) -> String {
    let size =
        |face: &crate::card::Face| face.size.as_ref().map(ToString::to_string).unwrap_or_default();
    card.faces
        .iter()
        .map(|face| {
            format!("{},{},{},{}", face.cost, face.type_line, face.rules.plain(), size(face))
        })
        .collect::<Vec<_>>()
        .join("|")
}

#[test]
fn other_names_find_their_card_unless_two_cards_share_one() {
    let catalog = joined(&[
        scryfall(json!([{"name": "Big Lizard", "flavor_name": "Film Monster"}, {"name": "Spark", "printed_name": "Funke"}, {"name": "Ember", "printed_name": "Funke"}])),
        json!({"data": {"Mist": [{"name": "Mist", "type": "Instant", "foreignData": [{"name": "Niebla", "text": "…"}]}]}}).to_string(),
    ]);
    assert_eq!(
        [&card(&catalog, "film monster").name, &card(&catalog, "Niebla").name],
        ["Big Lizard", "Mist"]
    );
    assert_eq!(catalog.find("Funke"), None);
}

#[test]
fn a_namesake_is_chosen_by_its_printing_and_never_displaces_the_card() {
    let elf = |layout, set, power, id| json!({"name": "Elf", "layout": layout, "type_line": "Creature", "set": set, "collector_number": "1", "power": power, "toughness": "1", "mtgo_id": id});
    let reversible = json!({"name": "Elf // Imp", "layout": "reversible_card", "set": "rev", "card_faces": [{"name": "Elf", "power": "9", "toughness": "9"}, {"name": "Imp", "power": "1", "toughness": "1"}]});
    let catalog = joined(&[scryfall(json!([
        elf("token", "tab", "5", 1),
        reversible,
        elf("normal", "abc", "1", 2),
        elf("normal", "var", "2", 3),
        elf("token", "tcd", "6", 4)
    ]))]);
    let known = &catalog[catalog.find("Elf").unwrap()];
    let size = |set: &str| {
        known
            .printed_as(Some(&Printing { set: set.into(), number: None }))
            .front()
            .size
            .as_ref()
            .unwrap()
            .to_string()
    };
    assert_eq!(
        ["xyz", "abc", "TAB", "tcd", "var", "rev"].map(size),
        ["1/1", "1/1", "5/1", "6/1", "2/1", "9/9"]
    );
    assert_eq!(
        (
            known.printing.as_ref().unwrap().set.as_str(),
            known.identity(Numbering::Mtgo, None).unwrap().id.0
        ),
        ("ABC", 2)
    );
}

#[test]
fn a_prepared_spell_does_not_stand_for_its_card() {
    let catalog = joined(&[scryfall(
        json!([{"name": "Tutor // Spark", "layout": "prepare", "card_faces": [{"name": "Tutor"}, {"name": "Spark"}]}]),
    )]);
    assert_eq!(
        (catalog.find("Spark"), card(&catalog, "Tutor // Spark").variant),
        (None, Some(Variant::Prepare))
    );
}

#[test]
fn legality_is_the_best_of_any_printing_and_unknown_where_no_source_says() {
    let catalog = joined(&[
        json!({"data": {"cards": [
            {"name": "Reprint", "type": "Land", "legalities": {"legacy": "Legal"}},
            {"name": "Reprint", "type": "Land", "legalities": {"legacy": "Legal", "oldschool": "Legal"}},
            {"name": "Joke", "type": "Land", "legalities": {}},
        ]}}).to_string(),
        scryfall(json!([{"name": "New"}, {"name": "Newer", "legalities": {"timeless": "legal"}}])),
    ]);
    let status = |(name, format): (&str, &str)| {
        catalog.legality(
            catalog.find(name).unwrap(),
            catalog.formats().iter().position(|have| have == format).unwrap(),
        )
    };
    assert_eq!(
        [("Reprint", "oldschool"), ("Joke", "legacy"), ("New", "legacy"), ("Reprint", "timeless")]
            .map(status),
        [Legality::Legal, Legality::NotLegal, Legality::Unknown, Legality::Unknown]
    );
}

#[test]
fn a_meld_result_has_its_text_on_the_back_of_each_half() {
    let result =
        json!({"name": "Both", "layout": "meld", "type_line": "Creature", "oracle_text": "Flying"});
    for half in [
        json!({"name": "Left", "layout": "meld", "type_line": "Land", "all_parts": [{"component": "meld_result", "name": "Both"}]}),
        json!({"name": "Left // Both", "faceName": "Left", "side": "a", "layout": "meld", "type": "Land"}),
    ] {
        assert_eq!(
            faces(card(&joined(&[scryfall(json!([half, result]))]), "Left")),
            ",Land,,|,Creature,Flying,"
        );
    }
}

#[test]
fn cockatrices_joined_halves_each_get_what_is_theirs() {
    let catalog = cockatrice(&[
        "<name>Up // Down</name><type>Instant</type><manacost>1R</manacost><text>Rise.\n\n---\n\nFall.</text>",
        "<name>Ox // Plough</name><type>Creature // Sorcery — Adventure</type><manacost>G // 1G</manacost><pt>2/2</pt><text>Dig.</text>",
        "<name>Town // Fair</name><type>Land // Sorcery — Adventure</type><manacost>3W</manacost>",
        "<name>In // Out (Out)</name><type>Sorcery</type><manacost>B</manacost><text>Go.</text>",
        "<name>In // Out (In)</name><type>Instant</type><manacost>U</manacost><text>Come.</text>",
    ]);
    assert_eq!(faces(card(&catalog, "Up")), "{1}{R},Instant,Rise.,|{1}{R},Instant,Fall.,");
    assert_eq!(faces(card(&catalog, "Ox")), "{G},Creature,,2/2|{1}{G},Sorcery — Adventure,Dig.,");
    assert_eq!(faces(card(&catalog, "Town")), ",Land,,|{3}{W},Sorcery — Adventure,,");
    assert_eq!(faces(card(&catalog, "In/Out")), "{U},Instant,Come.,|{B},Sorcery,Go.,");
    assert_eq!(card(&catalog, "Ox").layout, Layout::Adventure);
}

#[test]
fn none_is_no_value() {
    let catalog = cockatrice(&[
        "<name>Fog</name><type>Instant</type><manacost>None</manacost><pt>None/None</pt><loyalty>None</loyalty><text>None</text>",
    ]);
    assert_eq!(faces(card(&catalog, "Fog")), ",Instant,,");
}

#[test]
fn a_vanguard_has_its_modifiers() {
    let catalog = joined(&[scryfall(
        json!([{"name": "Captain", "oracle_text": "Lead.", "hand_modifier": "-1", "life_modifier": "+4"}]),
    )]);
    assert_eq!(
        card(&catalog, "Captain").front().rules.plain(),
        "Lead.\nHand size -1, starting life +4"
    );
}

#[test]
fn cards_keyed_by_uuid_and_a_sets_tokens_are_read() {
    let by_id = json!({"data": {"c0-01": {"name": "A", "type": "Land"}, "10-02": {"name": "B", "type": "Land"}}});
    let set = json!({"data": {"name": "Set", "cards": [], "tokens": [{"name": "C", "type": "Token Creature", "layout": "token"}]}});
    assert_eq!(joined(&[by_id.to_string(), set.to_string()]).len(), 3);
}

#[test]
fn symbols_get_todays_spelling_and_a_cost_is_never_dropped() {
    let catalog = cockatrice(&[
        "<name>Odd</name><manacost>{HW}</manacost><text>{(w/u){(w/u)}, {1R}, {PW}</text>",
        "<name>Bad</name><manacost>{ZORK}</manacost>",
    ]);
    assert_eq!(faces(card(&catalog, "Odd")), "{HW},,{W/U}{W/U}, {1}{R}, {PW},");
    assert_eq!(faces(card(&catalog, "Bad")), "{?},,,");
}
