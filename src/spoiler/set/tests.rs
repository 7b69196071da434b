use proptest::prelude::*;

use super::*;
use crate::card::{Card, Face, Layout, RichText, Size, Variant};

const HEAD: &str = "Set Name: Trial\nFormat: 2\n\n";
const SMOLDER: &str = "Keyword: Smolder N\nReminder: Put N embers on ~.\n\nKeyword: Kindle COST\nReminder: COST, T: Glow.\n\n";

fn read(records: &str) -> Spoiler {
    Spoiler::parse(&format!("{HEAD}{records}"), &Default::default())
}

/// Returns the rules as they are read, with italics between stars.
fn rules(text: &str) -> String {
    let set =
        read(&format!("{SMOLDER}Card Name: Imp\nRules Text: {}\n", text.replace('\n', "\n  ")));
    set.cards[0].card.front().rules.as_str().replace('\u{E000}', "*")
}

fn cards(spoiler: &Spoiler) -> Vec<&Card> {
    spoiler.cards.iter().map(|listed| &listed.card).collect()
}

#[test]
fn each_line_is_a_paragraph() {
    assert_eq!(
        rules("Whenever you gain life, you may\ndraw a card"),
        "Whenever you gain life, you may\ndraw a card"
    );
}

#[test]
fn shorthand_is_read_only_where_a_cost_stands() {
    for (typed, meant) in [
        ("1G, T, Pay 2 life: X is 2. B or R.", "{1}{G}, {T}, Pay 2 life: X is 2. B or R."),
        ("(R/G), Q: Lands have \"T: Add {g}.\"", "{R/G}, {Q}: Lands have \"{T}: Add {G}.\""),
        ("Ward 2, equip 1W", "Ward {2}, equip {1}{W}"),
        ("Suspend 4--2U", "Suspend 4--{2}{U}"),
        ("Choose 1, 2, or 3: Scry 2.", "Choose 1, 2, or 3: Scry 2."),
        ("Pay {2W} or 2 life.", "Pay {2}{W} or 2 life."),
        ("\\2: Not \\~.", "2: Not ~."),
    ] {
        assert_eq!(rules(typed), meant);
    }
    let walker = read("Card Name: Ys\nLoyalty: 3\nRules Text: 0: Rest.\n");
    assert_eq!(walker.cards[0].card.front().rules.as_str(), "0: Rest.");
}

#[test]
fn ability_words_and_modes_are_italic_and_keywords_and_chapters_are_not() {
    assert_eq!(
        rules(
            "Deep tide - Draw.\nChoose one --\n* Sink -- Tap it.\nBoast — 1R: Win.\nI, II - Scry 1.\nIII — Last Act — Draw."
        ),
        "*Deep tide* — Draw.\nChoose one --\n• *Sink* — Tap it.\nBoast — {1}{R}: Win.\nI, II — Scry 1.\nIII — *Last Act* — Draw."
    );
}

#[test]
fn a_keyword_gets_its_reminder_once_and_never_over_a_typed_one() {
    assert_eq!(
        rules("Reach, smolder 2\nSmolder 3"),
        "Reach, smolder 2 (Put 2 embers on Imp.)\nSmolder 3"
    );
    assert_eq!(rules("Kindle 2U"), "Kindle {2}{U} ({2}{U}, {T}: Glow.)");
    assert_eq!(rules("Smolder 1 (Mine.)"), "Smolder 1 (Mine.)");
}

#[test]
fn reminders_are_turned_off_for_a_card_a_rarity_or_the_set() {
    let reminded = |header: &str, card: &str| {
        let text = format!(
            "Format: 2\n{header}\n\n{SMOLDER}Card Name: Imp\nRules Text: Smolder 1\n{card}\n"
        );
        Spoiler::parse(&text, &Default::default()).cards[0]
            .card
            .front()
            .rules
            .as_str()
            .contains('(')
    };
    assert!(!reminded("", "Reminders: no") && !reminded("Reminders: none", ""));
    assert!(reminded("Reminders: common", "") && !reminded("Reminders: common", "Rarity: R"));
    assert!(reminded("Reminders: none", "Reminders: yes"));
}

#[test]
fn notes_comments_and_unknown_labels_stay_off_the_card() {
    let set = read(
        "Card Name: Imp\nRules Text: Flying\n# no\n  Haste\nNotes: too\n  strong\nStaus: cut\n  really\nstray words\n",
    );
    let card = &set.cards[0].card;
    assert_eq!(
        (card.front().rules.as_str(), card.design.notes.as_str()),
        ("Flying\nHaste", "too\nstrong")
    );
    assert_eq!(
        set.diagnostics.iter().map(|warning| warning.line.unwrap()).collect::<Vec<_>>(),
        [10, 12]
    );
    assert_eq!(set.diagnostics[0].hint.as_deref(), Some("did you mean \"Status\"?"));
}

#[test]
fn a_layout_follows_from_the_types_unless_it_is_stated() {
    for (first, second, shape) in [
        ("Creature", "Sorcery - Omen", (Layout::Adventure, None)),
        ("Instant", "Sorcery", (Layout::Split, None)),
        ("Enchantment - Room", "Enchantment - Room", (Layout::Split, Some(Variant::Room))),
        ("Battle", "Creature", (Layout::TwoFaced, None)),
        ("Creature", "Creature", (Layout::Flip, None)),
        ("Instant\nLayout: modal", "Sorcery", (Layout::TwoFaced, Some(Variant::Modal))),
    ] {
        let set =
            read(&format!("Card Name: A\nType: {first}\n---\nCard Name: B\nType: {second}\n"));
        assert_eq!((set.cards[0].card.layout, set.cards[0].card.variant), shape);
    }
}

#[test]
fn a_shared_number_joins_nothing_and_a_bad_card_costs_only_itself() {
    let set = read(
        "Card Name: A\nType: Instant\nCard Number: 1\n\nCost: 2\n\nCard Name: B\nType: Instant\nCard Number: 1\n",
    );
    assert_eq!((set.cards.len(), set.broken.len(), set.diagnostics[0].line), (2, 1, Some(8)));
}

#[test]
fn a_set_reads_alike_however_it_is_saved() {
    let clean =
        format!("{HEAD}{SMOLDER}Card Name: Imp\nDefense: 3\nRules Text: Smolder 1\n  Haste\n");
    let indented: String = clean.lines().map(|line| format!("    {line}\n")).collect();
    let expected = Spoiler::parse(&clean, &Default::default());
    assert_eq!(expected.cards[0].card.front().size, Some(Size::Defense("3".into())));
    for text in [
        clean.replace('\n', "\r\n"),
        clean.replace('\n', "\r"),
        clean.replace('\n', "  \n"),
        clean.replace(": ", ":\t"),
        clean.replace("Format", "FORMAT").replace("Card Name", "card name"),
        format!("My set\n\n# by me\n{clean}"),
        indented,
    ] {
        let set = Spoiler::parse(&text, &Default::default());
        assert_eq!((cards(&set), &set.diagnostics), (cards(&expected), &Vec::new()), "{text}");
    }
}

#[test]
fn every_starter_reads_without_a_problem() {
    assert!(starters::all().count() > 20);
    for (title, record) in starters::all() {
        let set = read(&record);
        assert!(
            set.diagnostics.is_empty()
                && set.cards.len() + set.preamble.keywords().len() + set.preamble.symbols.len()
                    == 1,
            "{title}"
        );
    }
}

fn words() -> impl Strategy<Value = String> {
    let word = prop::sample::select(vec![
        "Draw",
        "a card",
        "2",
        "T",
        "1G",
        "X",
        ":",
        ": ",
        ", ",
        ". ",
        " ",
        " ",
        " ",
        " — ",
        " - ",
        "--",
        "---",
        "* ",
        "•",
        "#",
        "~",
        "\\",
        "\"",
        "(",
        ")",
        "{T}",
        "{t}",
        "{",
        "}",
        "<i>",
        "</i>",
        "<br>",
        "<this>",
        "CARDNAME",
        "Equip ",
        "Smolder 2",
        "kindle 1U",
        "Notes: ",
        "I",
        "é",
        "\n  ",
    ]);
    prop::collection::vec(word, 0..12).prop_map(|words| words.concat())
}

fn record() -> impl Strategy<Value = String> {
    let pick = |values: &[&'static str]| prop::sample::select(values.to_vec());
    (
        pick(&["Imp", "Ys, the 2nd", "Æther #1"]),
        pick(&["", "2WW", "{1}{1}", "X(R/G){B/P}"]),
        pick(&[
            "Creature - Imp",
            "Instant",
            "Sorcery - Adventure",
            "Land - Forest",
            "Battle",
            "Planeswalker",
            "Enchantment - Room",
        ]),
        pick(&[
            "",
            "Pow/Tgh: */1",
            "Loyalty: 3",
            "Defense: X",
            "Color: none",
            "Color: Red Green hybrid",
            "Color: Gold",
            "Color: Colorless",
            "Layout: modal",
            "Layout: split",
            "Layout: flip",
            "Rarity: M",
            "Reminders: no",
            "Status: cut\nTags: a, b",
            "Template: Saga\nArtfile: a.png\nArtist: Bo",
            "Card Number: 3/9\nBorder: white\nSave As: x\nExpansion: y",
        ]),
        (words(), words(), words()),
    )
        .prop_map(|(name, cost, kind, more, (rules, flavor, notes))| {
            format!("Card Name: {name}\nCost: {cost}\nType: {kind}\nRules Text: {rules}\nFlavor Text: {flavor}\nNotes: {notes}\n{more}")
        })
}

fn config() -> ProptestConfig {
    ProptestConfig {
        cases: 600,
        rng_seed: proptest::test_runner::RngSeed::Fixed(14),
        failure_persistence: None,
        ..ProptestConfig::default()
    }
}

proptest! {
    #![proptest_config(config())]

    #[test]
    fn any_set_written_and_read_is_the_same_set(records in prop::collection::vec(prop::collection::vec(record(), 1..4), 1..3)) {
        let records: Vec<String> = records.iter().map(|faces| faces.join("\n---\n")).collect();
        let text = format!("Set Code: TRI\nFormat: 2\nArtist: Al\nReminders: common\n\n{SMOLDER}{}", records.join("\n\n"));
        let first = Spoiler::parse(&text, &Default::default());
        let written = write::set(&first.preamble, cards(&first));
        let second = Spoiler::parse(&written, &Default::default());
        prop_assert_eq!(cards(&first), cards(&second), "{}", written);
        prop_assert_eq!(first.preamble, second.preamble);
    }

    #[test]
    fn text_from_elsewhere_is_written_so_that_it_means_the_same(text in words()) {
        let lines: Vec<&str> = text.lines().map(str::trim).filter(|line| !line.is_empty()).collect();
        let card = Card::of(Face { name: "Imp".into(), rules: RichText::new(lines.join("\n")), ..Face::default() });
        let written = write::set(&Preamble::default(), [&card]);
        let read = Spoiler::parse(&written, &Default::default());
        prop_assert_eq!(cards(&read), [&card], "{}", written);
    }
}

#[test]
fn mana_is_drawn_wherever_it_can_only_be_mana() {
    for drawn in [
        "Cycling {2}",
        "Kicker {1}{G} and/or {2}{R}",
        "Splice onto Arcane {1}{U}",
        "Equip Knight {1}",
        "Waterbend {3}: You get {E}{E}.",
        "Spend only {B} on X. Its cost is reduced by {2}.",
        "You may pay {1}{G}. If you do, add {W}, {U}, or {B}.",
        "Counter it unless they pay {3}.",
        "You may pay {X} or sacrifice a land.",
        "Spells cost {2} less to cast.",
        "If {G} was spent to cast it, add {C}{C}.",
        "Pay 2 life: It gets +1/+1 and deals 3 damage to 2 targets.",
        "Pay 1, 2, or 3 life, or pay 2 or more energy. Add 1 to the roll.",
        "Return a card with cost 3 or less named Plan B.",
    ] {
        assert_eq!(rules(&drawn.replace(['{', '}'], "")), drawn);
    }
}

#[test]
fn reminders_follow_the_order_of_the_text() {
    assert_eq!(
        rules("Kindle G, smolder 2"),
        "Kindle {G}, smolder 2 ({G}, {T}: Glow. Put 2 embers on Imp.)"
    );
}
