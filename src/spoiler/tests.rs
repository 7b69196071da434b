//! These tests cover GenCard's rules for reading a list, and then what real lists do besides.

use super::{Simplify, Spoiler};
use crate::card::rich_text::ITALIC_SWITCH;
use crate::card::{Card, Face, Frame, Layout, Rarity};

fn parse(text: &str) -> Spoiler {
    Spoiler::parse(text, &Simplify::default())
}

fn cards(text: &str) -> Vec<Card> {
    parse(text).cards.into_iter().map(|listed| listed.card).collect()
}

fn names(text: &str) -> Vec<String> {
    cards(text).into_iter().map(|card| card.name).collect()
}

fn face(fields: &str) -> Face {
    cards(&format!("Card Name: Hippo\n{fields}\n")).remove(0).faces.remove(0)
}

/// Reads rules text in a list that has one of GenCard's own fields. In the result, `*` marks a change of font.
fn rules(text: &str) -> String {
    face(&format!("Artfile: a\nRules Text: {text}")).rules.as_str().replace(ITALIC_SWITCH, "*")
}

fn real_rules(text: &str) -> String {
    face(&format!("Rules Text: {text}")).rules.plain()
}

fn letters(face: &Face) -> String {
    face.colors.iter().map(|color| color.letter()).collect()
}

#[test]
fn every_field_is_read() {
    let card = cards("Card Name: Guard\nColor: White\nCost: 2W\nType: Creature - Soldier\nPow/Tgh: 1/5\nRules Text: T: Wait.\nFlavor Text: \"No.\"\nRarity: U\nCard Number: 1/45\nArtfile: guard.png\nArtist: Someone\nExpansion: Invented\nRulings: It waits.\nSave As: G\n").remove(0);
    let face = card.front();
    assert_eq!(
        format!(
            "{} {} {} {} {} {} {}",
            face.name,
            letters(face),
            face.cost,
            face.type_line,
            face.size.as_ref().unwrap(),
            face.rules.plain(),
            face.flavor.plain()
        ),
        "Guard W {2}{W} Creature - Soldier 1/5 {T}: Wait. \"No.\""
    );
    assert_eq!(
        [&card.number, &face.art_file, &face.artist, &card.expansion, &card.save_as]
            .map(|value| value.as_deref().unwrap()),
        ["1/45", "guard.png", "Someone", "Invented", "G"]
    );
    assert_eq!((card.rarity, card.rulings.as_str()), (Rarity::Uncommon, "It waits."));
}

#[test]
fn the_labels_of_official_lists_mean_the_same() {
    let official = "Set of Two\n2 Cards Total\n\nCard Title:\tHippo\nCard Color:\tG\nCasting Cost:\t1G\nType & Class:\tCreature\nPow/Tou:\t(2/2)\nCard Text:\tTrample\nIllus. Someone\nRarity: C   Number: 2/350\n";
    assert_eq!(
        cards(official),
        cards(
            "Name: Hippo\nColor: Green\nCost: 1G\nType: Creature\nPow/Tgh: 2/2\nRules Text: Trample\nArtist: Someone\nRarity: C\nNumber: 2/350\n"
        )
    );
}

#[test]
fn words_of_mana_letters_become_symbols_but_numbers_and_x_stay_plain() {
    assert_eq!(
        rules("XUU, T: Pay 12B or R/W to get X or 3 bears."),
        "{X}{U}{U}, {T}: Pay {12}{B} or {R/W} to get X or 3 bears."
    );
}

#[test]
fn all_three_brackets_make_symbols() {
    assert_eq!(
        rules("Pay [1], (X), {R}, (20), [T], (RW) or (R/W)."),
        "Pay {1}, {X}, {R}, {20}, {T}, {R/W} or {R/W}."
    );
}

#[test]
fn a_lower_case_x_is_a_plain_capital() {
    assert_eq!(rules("Draw x cards."), "Draw X cards.");
}

#[test]
fn sizes_are_never_mana_and_a_number_before_a_colon_is() {
    assert_eq!(
        real_rules("2, T: A 1/1 gets +1/+1 or X/X.\n3: Stop."),
        "{2}, {T}: A 1/1 gets +1/+1 or X/X.\n{3}: Stop."
    );
}

#[test]
fn the_mana_of_other_programs_is_understood() {
    assert_eq!(
        real_rules("o2oW, ocT, oQ, oSi: Add {w}{rw}{(r/w)}{PB}(2/R)%D."),
        "{2}{W}, {T}, {Q}, {S}: Add {W}{R/W}{R/W}{B/P}{2/R}{W/U}."
    );
}

#[test]
fn a_full_stop_ends_a_paragraph_and_a_comma_does_not() {
    assert_eq!(
        rules(
            "When it comes into play,\n\tcount the bears (twice.)\n          Then count them again.\n\tAnd rest for a while."
        ),
        "When it comes into play, count the bears (twice.)\nThen count them again.\nAnd rest for a while."
    );
}

#[test]
fn a_line_of_under_sixteen_letters_is_a_paragraph() {
    assert_eq!(
        rules("Very short line\n\tThis line is longer\n\tand goes on."),
        "Very short line\nThis line is longer and goes on."
    );
}

#[test]
fn keywords_get_a_line_of_their_own() {
    assert_eq!(
        rules("Flying, first strike, trample\n\tIt never rests at all."),
        "Flying, first strike, trample\nIt never rests at all."
    );
    assert_eq!(rules("Flying. It never rests at all."), "Flying.\nIt never rests at all.");
}

#[test]
fn tildes_and_tags_switch_italics() {
    assert_eq!(rules("~Radiance~ and <i>more</i> light."), "*Radiance* and *more* light.");
}

#[test]
fn tags_give_the_name_and_a_line_break() {
    assert_eq!(
        rules("<this>, <name>, <cardname><br>CARDNAME and ~ rest."),
        "Hippo, Hippo, Hippo\nHippo and Hippo rest."
    );
}

#[test]
fn an_unknown_tag_is_printed_and_reported() {
    let spoiler = parse("Card Name: A\nRules Text: Be <blink> now.\n");
    assert_eq!(
        (spoiler.cards[0].card.front().rules.as_str(), spoiler.diagnostics[0].line),
        ("Be <blink> now.", Some(2))
    );
}

#[test]
fn not_applicable_is_allowed_in_any_field() {
    let labels = [
        "Color",
        "Cost",
        "Type",
        "Pow/Tgh",
        "Rules Text",
        "Flavor Text",
        "Rarity",
        "Card #",
        "Artfile",
        "Artist",
        "Expansion",
        "Rulings",
        "Save As",
    ];
    for nothing in ["n/a", "N/A"] {
        let text = "Card Name: A\n".to_owned()
            + &labels.map(|label| format!("{label}: {nothing}\n")).concat();
        assert_eq!((cards(&text), parse(&text).diagnostics), (cards("Card Name: A\n"), Vec::new()));
    }
}

#[test]
fn colours_choose_the_frame() {
    for (fields, frame, colors) in [
        ("Color: RedWhite", Frame::Colored, "RW"),
        ("Color: LandU", Frame::Land, "U"),
        ("Color: LandUB", Frame::Land, "UB"),
        ("Color: Gld\nCost: BG", Frame::Gold, "BG"),
        ("Color: a", Frame::Artifact, ""),
        ("Cost: 1(G/W)", Frame::Colored, "GW"),
        ("Cost: 4www", Frame::Colored, "W"),
        ("Type: Land\nRules Text: T: Add R or G.", Frame::Land, "RG"),
    ] {
        assert_eq!(
            (face(fields).frame(), letters(&face(fields)).as_str()),
            (frame, colors),
            "{fields}"
        );
    }
}

#[test]
fn a_card_without_a_rarity_is_common() {
    assert_eq!(cards("Card Name: A\n")[0].rarity, Rarity::Common);
}

#[test]
fn dashes_or_slashes_between_two_cards_make_a_flip_card() {
    for line in ["---", "///"] {
        let card = cards(&format!(
            "Card Name: Pupil\nColor: Red\n{line}\nCard Name: Master\nColor: Blue\n"
        ))
        .remove(0);
        assert_eq!(
            (card.layout, card.name.as_str(), letters(&card.faces[1]).as_str()),
            (Layout::Flip, "Pupil", "U")
        );
    }
}

#[test]
fn a_shared_number_makes_a_split_card_whose_halves_may_flip() {
    let half =
        |name| format!("Card Name: {name}\nArtfile: a\nCard #: 5\n---\nCard Name: Big {name}\n\n");
    let card = cards(&(half("Fire") + &half("Ice"))).remove(0);
    assert_eq!((card.layout, card.parts().len(), card.faces.len()), (Layout::Split, 2, 4));
}

#[test]
fn in_a_real_list_only_spells_are_joined_by_a_shared_number() {
    let list = |kind| {
        format!("Card Name: A\nType: {kind}\nCard #: 5\n\nCard Name: B\nType: Sorcery\nCard #: 5\n")
    };
    assert_eq!(names(&list("Instant")).len(), 1);
    assert_eq!(
        (names(&list("Creature")).len(), parse(&list("Creature")).diagnostics.len()),
        (2, 1)
    );
}

#[test]
fn real_lists_write_flip_split_and_two_faced_cards_in_one_record() {
    let layouts = |text: &str| {
        cards(text).iter().map(|card| (card.layout, card.faces[1].name.clone())).collect::<Vec<_>>()
    };
    assert_eq!(
        layouts(
            "Name: Pupil\nType: Creature\nRules Text: Flip it.\n-----\nMaster\nLegendary Creature - Monk\n3/3\nFlying\n"
        ),
        [(Layout::Flip, "Master".into())]
    );
    assert_eq!(
        layouts(
            "Name: Up // Down\nCost: R // U\nType: Instant // Instant\nRules Text: Rise.\n//\nFall.\n"
        ),
        [(Layout::Split, "Down".into())]
    );
    assert_eq!(
        cards("Name: Alive/Well\nCost: 3G/W\nType: Sorcery/Sorcery\n")[0].faces[0].cost.to_string(),
        "{3}{G}"
    );
}

#[test]
fn real_lists_continue_flush_left_glue_paragraphs_and_invert_names() {
    assert_eq!(
        real_rules("Enchant a creature that you\ncontrol.Enchanted creature sings."),
        "Enchant a creature that you control.\nEnchanted creature sings."
    );
    assert_eq!(
        names("Name: Bench, The\nType: Land\nName: Next\nType: Land\n"),
        ["The Bench", "Next"]
    );
}

#[test]
fn a_list_without_labels_is_read_by_position() {
    let cards = cards("Imp\n1B\nCreature - Imp\n1/1\nFlying\n\nMire\nLand\nT: Add B.\n");
    assert_eq!(
        (cards[0].front().cost.to_string(), cards[1].front().rules.plain()),
        ("{1}{B}".into(), "{T}: Add {B}.".into())
    );
}

#[test]
fn simplify_rewrites_substrings_and_whole_values_within_their_field() {
    let rules = Simplify::parse("# Mine\nbear->wolf\nRarity:\nOdd=>R\n").0;
    let card = Spoiler::parse("Card Name: Odd\nRules Text: Pet a bear.\nRarity: Odd\n", &rules)
        .cards
        .remove(0)
        .card;
    assert_eq!(
        (card.name.as_str(), card.front().rules.as_str(), card.rarity),
        ("Odd", "Pet a wolf.", Rarity::Rare)
    );
}

#[test]
fn each_record_and_field_knows_its_bytes() {
    let text = "Title\n\nName: Æ\nCost: 1\n\nName: B\r\nCost: 2\r\n";
    let place = parse(text).cards.remove(1).places.remove(0);
    assert_eq!(
        (&text[place.span], text[place.fields[1].1.clone()].ends_with('2')),
        ("Name: B\r\nCost: 2", true)
    );
}

#[test]
fn rules_that_start_before_their_label_are_kept() {
    let early = face("Pow/Tgh: 2/2\nGG: Wallow.\nCard Text: Only in mud.");
    assert_eq!(early.rules.plain(), "{G}{G}: Wallow.\nOnly in mud.");
    assert_eq!(face("Pow/Tgh: n/a\nHippo yawns.").rules.plain(), "Hippo yawns.");
    assert_eq!(face("Pow/Tgh: 2/2\nDesigner: A Hippo").rules.plain(), "");
}

#[test]
fn a_label_may_hold_a_no_break_space() {
    assert_eq!(face("Type: Instant\nRules\u{A0}Text:\u{A0}Wait.").rules.plain(), "Wait.");
}

#[test]
fn a_keyword_with_its_cost_starts_a_paragraph() {
    assert_eq!(
        real_rules("Equipped creature has wet feet\nEquip 2"),
        "Equipped creature has wet feet\nEquip {2}"
    );
}

#[test]
fn a_bare_c_is_mana_only_where_it_is_added() {
    assert_eq!(rules("T: Add CC. Plan C fails."), "{T}: Add {C}{C}. Plan C fails.");
}

#[test]
fn a_size_with_words_in_it_is_reported_and_left_off() {
    let list = parse("Card Name: Hippo\nType: Creature\nPow/Tgh: n/a4/5\n");
    assert_eq!(list.cards[0].card.front().size, None);
    assert!(list.diagnostics[0].message.contains("not understood"));
}

#[test]
fn a_keyword_after_a_reminder_gets_its_own_line() {
    assert_eq!(
        real_rules("Flash (Any time.) Enchant land Enchanted land is wet."),
        "Flash (Any time.)\nEnchant land\nEnchanted land is wet."
    );
}

#[test]
fn no_field_of_one_card_changes_the_text_of_another() {
    let first = "Card Name: Sword\nRules Text: Equip 2\nWhenever anyone at all sees it, destroy Old\nKing Cole.  Then rest.\n\nCard Name: Spark\n";
    let long = format!("Flavor Text: {}", "word ".repeat(40));
    for field in ["Artfile: x.png", "Border: white", &long, "Rules Text: %W\n%U\n%B"] {
        assert_eq!(cards(&format!("{first}{field}\n"))[0], cards(first)[0], "{field}");
    }
}

#[test]
fn a_stated_layout_beats_a_guess() {
    let layouts = |text: &str| cards(text).iter().map(|card| card.layout).collect::<Vec<_>>();
    let halves = "Name: Up // Down\nType: Instant // Instant\nRules Text: Rise. // Fall.\n";
    assert_eq!(layouts(&format!("{halves}Cost: R\nLayout: split\n")), [Layout::Split]);
    assert_eq!(layouts(&format!("{halves}Cost: R // U\nLayout: two-faced\n")), [Layout::TwoFaced]);
    assert_eq!(layouts(&format!("{halves}Layout: normal\n")), [Layout::Normal]);
    assert_eq!(layouts("Name: Day\n---\nName: Night\nLayout: two-faced\n"), [Layout::TwoFaced]);
    assert_eq!(layouts("Name: Day\nLayout: normal\n---\nName: Night\n"), [Layout::Normal; 2]);
}

#[test]
fn a_line_that_is_a_whole_ability_ends_its_paragraph() {
    for line in [
        "Partner with Oren, the Bold",
        "Enchant creature you control",
        "Flying, ward {2}",
        "Basic landcycling {1}{G}",
        "Double strike, annihilator 2",
    ] {
        assert_eq!(
            rules(&format!("{line}\n\tIt never rests.")),
            format!("{line}\nIt never rests.")
        );
    }
    assert_eq!(rules("Enchant creature that you\n\tcontrol"), "Enchant creature that you control");
    assert_eq!(
        rules("Protection from Elves and from\n\tGoblins"),
        "Protection from Elves and from Goblins"
    );
}

#[test]
fn short_lines_of_verse_stay_lines() {
    assert_eq!(
        face("Flavor Text: The little moth is bright,\nAnd flies all through the night.")
            .flavor
            .plain()
            .lines()
            .count(),
        2
    );
}
