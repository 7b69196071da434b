use super::*;
use crate::review::set::edits;

fn findings(text: &str, own_rules: &str) -> Findings {
    let spoiler = Spoiler::parse(text, &Default::default());
    let mut reader = Proofreader::default();
    assert_eq!(reader.learn(own_rules), Ok(Vec::new()));
    reader.survey(&spoiler);
    reader.set(text, &spoiler, &Catalog::default())
}

fn fixed(text: &str) -> String {
    let own = findings(text, "off = [\"missing-token\"]").fixes;
    spliced(text, edits(&own, &Default::default(), Some(Confidence::Guess)))
}

/// Builds a set's text from a short form, in which `||` separates cards and `|` separates their lines.
fn set(cards: &str) -> String {
    let card = |(at, card): (usize, &str)| {
        format!(
            "\n{}{}\n",
            if card.starts_with("Card Name") || card.starts_with("Keyword") {
                String::new()
            } else {
                format!("Card Name: Lamp{at}\n")
            },
            card.replace('|', "\n")
        )
    };
    format!("Format: 2\n{}", cards.split("||").enumerate().map(card).collect::<String>())
}

#[track_caller]
fn corrects(before: &str, after: &str) {
    assert_eq!(fixed(&set(before)), set(after));
}

fn faults(cards: &str) -> Vec<&'static str> {
    findings(&set(cards), "").violations.iter().map(|violation| violation.kind.into()).collect()
}

/// Writes a card that a rule applies to, with this text in the rule's field.
fn card_for(rule: &WordingRule, text: &str) -> String {
    let header = if rule.is_for_sets { "Format: 2\n\n" } else { "" };
    header.to_owned()
        + &match rule.field {
            Field::Type => format!("Card Name: Wick\nType: {text}\nRules Text: Enchant creature\n"),
            _ => format!(
                "Card Name: Wick\nType: {}\nRules Text: {}\n",
                rule.fitting_type(),
                text.replace('~', "Wick").replace('\n', "\n            ")
            ),
        }
}

fn fixed_by(rule: &WordingRule, text: &str) -> String {
    let names =
        SHIPPED.iter().map(|other| other.name.as_str()).chain(CHECKS).chain(["missing-token"]);
    let others: Vec<&str> = names.filter(|name| *name != rule.name).collect();
    let own = findings(text, &format!("off = {others:?}")).fixes;
    spliced(text, edits(&own, &Default::default(), Some(Confidence::Guess)))
}

#[test]
fn each_rule_makes_its_example_and_leaves_right_text_alone() {
    let mut wrong = Vec::new();
    for rule in SHIPPED.iter() {
        let [before, after] = rule.example.clone().unwrap().map(|text| card_for(rule, &text));
        let result = fixed_by(rule, &fixed_by(rule, &before));
        if !rule.compiles() || before == after || result != after || rule.leaves.is_empty() {
            wrong.push(format!("{}: {result}", rule.name));
        }
        for right in rule.leaves.iter().map(|text| card_for(rule, text)).chain([after]) {
            let result = fixed_by(rule, &right);
            wrong.extend((result != right).then(|| format!("{} made: {result}", rule.name)));
        }
    }
    assert!(wrong.is_empty(), "{wrong:#?}");
}

#[test]
fn no_rule_drops_words_that_it_has_not_seen() {
    let drops = |rule: &&WordingRule| {
        !rule.changes.iter().all(|change| change.keeps_what_it_has_not_seen())
    };
    let names: Vec<&str> = SHIPPED.iter().filter(drops).map(|rule| rule.name.as_str()).collect();
    assert_eq!(names, [""; 0]);
}

#[test]
fn no_rule_reaches_into_the_clause_before_its_own_or_into_a_name() {
    let openings = [
        "Remove all counters from it and",
        "Put a card from your hand on top of your library, then",
        "Return a land to your hand unless you pay 1 life, then",
        "Exile each creature with power 1, 2, or 3, then",
        "Sacrifice a creature named Cannot Be Unblockable, then",
    ];
    let mut wrong = Vec::new();
    for rule in SHIPPED.iter().filter(|rule| rule.field == Field::Rules) {
        let example = &rule.example.as_ref().unwrap()[0];
        for opening in openings {
            let text = format!("{opening} {}{}", example[..1].to_lowercase(), &example[1..]);
            let result = fixed_by(rule, &card_for(rule, &text));
            wrong.extend((!result.contains(opening)).then(|| format!("{}: {result}", rule.name)));
        }
    }
    assert!(wrong.is_empty(), "{wrong:#?}");
}

#[test]
fn a_name_is_never_reworded() {
    for card in [
        "Card Name: Menace, Reed Queen|Rules Text: When a land enters, Menace deals 1 damage to you.",
        "Rules Text: Search your library for a card named Colour Spray.",
        "Rules Text: Sacrifice a Last Line of Defence.",
        "Rules Text: Cannot Be Stopped — Draw a card.",
        "Rules Text: Tap target Artefact.||Card Name: Artefact",
    ] {
        corrects(card, card);
    }
}

#[test]
fn a_change_with_an_open_wildcard_is_never_sure() {
    let own = r"[[rule]]
name = 'loot'
reason = 'Ours.'
confidence = 'sure'
changes = [['rummage (<N>)', 'loot $1'], ['pillage (\w+)', 'loot $1']]";
    let found = findings(&set("Rules Text: Rummage 2, then pillage twice."), own);
    let confidences: Vec<_> = found.fixes.iter().map(|fix| fix.confidence).collect();
    assert_eq!(confidences, [Confidence::Sure, Confidence::Likely]);
}

#[test]
fn types_rules_and_flavour_are_spelt() {
    corrects(
        "Type: Creture - Goblin Shamn|Rules Text: Flyng|  Destory target artifcat.|Flavor Text: A beautifull lanterrn.",
        "Type: Creature - Goblin Shaman|Rules Text: Flying|  Destroy target artifact.|Flavor Text: A beautiful lantern.",
    );
}

#[test]
fn invented_and_repeated_words_are_no_mistakes() {
    let cards = "Keyword: Smoldur N||Type: Creature - Zorbling Lantern|Rules Text: Smoldur 2, glimmerwalk|Flavor Text: So said Vorrin.||Type: Creature - Goblix||Type: Creature - Goblix";
    corrects(cards, cards);
    corrects(
        "Keyword: Smoldur N||Rules Text: Smoldr 2",
        "Keyword: Smoldur N||Rules Text: Smoldur 2",
    );
}

#[test]
fn a_card_that_nearly_names_itself_gets_its_name() {
    corrects(
        "Card Name: Bridge Troll|Rules Text: Tap Bridge Trol.",
        "Card Name: Bridge Troll|Rules Text: Tap Bridge Troll.",
    );
    let two = "Card Name: Bridge Troll|Rules Text: Exile Bridge Toll.||Card Name: Bridge Toll";
    corrects(two, two);
}

#[test]
fn what_may_change_a_card_of_today_is_a_guess() {
    let card = "Card Name: Zap\nRules Text: Zap deals 1 damage to target creature or player.\n";
    assert_eq!(
        [card, &set(card)].map(|text| findings(text, "").fixes[0].confidence),
        [Confidence::Likely, Confidence::Guess]
    );
}

#[test]
fn mana_is_put_in_order_as_it_was_typed() {
    corrects(
        "Cost: WG2X|Rules Text: {U}{1}{W}: Add {G/W}{1}.",
        "Cost: X2GW|Rules Text: {1}{W}{U}: Add {G/W}{1}.",
    );
}

#[test]
fn a_sentence_gets_a_full_stop_and_keywords_do_not() {
    corrects(
        "Rules Text: Enchant creature you control|  Ward {2}|  Scry 1 (Look.)|  ~ can't block",
        "Rules Text: Enchant creature you control|  Ward {2}|  Scry 1. (Look.)|  ~ can't block.",
    );
}

#[test]
fn a_fix_changes_no_other_byte_even_across_a_wrapped_line() {
    let old = |text: &str| {
        format!(
            "Card Title:\tImp\r\nType:\tSorcery\r\nCard Text:\t{text}\r\nArtist:  comes into play\r\n"
        )
    };
    assert_eq!(
        fixed(&old("Each player  taps his or\r\n\t\ther lands’ twins.")),
        old("Each player  taps their\r\n\t\tlands’ twins.")
    );
    corrects(
        "Rules Text: Flying|# draw 2 cards|  Draw 2 cards.|Notes: draw 2 cards",
        "Rules Text: Flying|# draw 2 cards|  Draw two cards.|Notes: draw 2 cards",
    );
}

#[test]
fn a_card_can_be_unsound_in_itself() {
    for (card, fault) in [
        ("Type: Creature - Elf", "no-size"),
        ("Type: Legendary Planeswalker", "no-loyalty"),
        ("Type: Battle - Siege", "no-defense"),
        ("Type: Instant|Pow/Tgh: 1/1", "stray-size"),
        ("Rules Text: Scry 1. (Look.", "unbalanced"),
        ("Flavor Text: \"Go.", "unbalanced"),
        ("Cost: R|Rules Text: Draw X cards.", "undefined-x"),
        ("Type: Enchantment - Saga|Rules Text: I - Scry 1.|  III - Scry 2.", "chapter-gap"),
        ("Type: Land|Layout: transform|---|Card Name: Back|Type: Land", "unreachable-back"),
    ] {
        assert_eq!(faults(card), [fault]);
    }
    assert!(faults("Cost: XR|Rules Text: Draw X cards.||Type: Artifact - Vehicle|Pow/Tgh: 1/1|Rules Text: Crew X, where X is 2.").is_empty());
}

#[test]
fn a_set_can_be_unsound_as_a_whole() {
    assert_eq!(
        faults("Card Name: A|Card Number: 1||Card Name: a|Card Number: 01/9"),
        ["repeated-name", "repeated-number"]
    );
    assert_eq!(
        faults(
            "Keyword: Glow||Rules Text: Create a Food token and a Clue token.||Type: Token Artifact - Food"
        ),
        ["unused-keyword", "missing-token"]
    );
}

#[test]
fn a_catalog_shows_taken_names_and_twins_but_allows_reprints() {
    let real = "Card Name: Zap|Cost: R|Type: Instant|Rules Text: Zap deals 2 damage to any target.";
    let mut builder = crate::catalog::Builder::default();
    crate::catalog::source::read(&mut set(real).as_bytes(), &mut builder).unwrap();
    let catalog = builder.finish();
    let faults = |card: String| {
        let text = set(&card);
        across::of_set(&text, &Spoiler::parse(&text, &Default::default()), &catalog)
            .into_iter()
            .map(|violation| violation.message)
            .collect::<String>()
    };
    assert_eq!(faults(real.into()), "");
    assert_eq!(faults(real.replace("Zap", "Jolt")), "Jolt is Zap under another name");
    assert!(faults(real.replace('2', "3")).contains("named Zap"));
}

#[test]
fn users_add_words_and_rules_and_switch_any_off() {
    let text = set("Type: Creature|Rules Text: Flyng|  T: Draw 2 cards, then rummage.");
    let own = "words = ['flyng']\noff = ['number-words', 'No-Size']\n[[rule]]\nname = 'loot'\nreason = 'Ours.'\nchanges = [['rummage', 'loot']]";
    let found = findings(&text, own);
    assert_eq!(
        (
            found.fixes.iter().map(|fix| fix.after.as_str()).collect::<Vec<_>>(),
            found.violations.len()
        ),
        (vec!["T: Draw 2 cards, then loot."], 0)
    );
    let error = Proofreader::default().learn(&own.replace("'rummage'", "'(a'")).unwrap_err();
    assert!(error.line == Some(3) && error.message.contains("unclosed group"), "{error:?}");
    assert_eq!(Proofreader::default().learn("off = ['enterz']").unwrap().len(), 1);
}

#[test]
fn only_the_put_that_makes_a_token_becomes_create() {
    let card = |end: &str| {
        format!(
            "Type: Land|Rules Text: Whenever a card you own gets put into exile, you may {end}."
        )
    };
    let fixed = fixed(&set(&card("put a 1/1 red Imp creature token into play")));
    assert!(fixed.contains("gets put into exile, you may create a 1/1"), "{fixed}");
}

#[test]
fn old_phrases_that_only_look_like_a_rules_are_left_alone() {
    for rules in [
        "Red spells cost an additional {2} to play.",
        "Whenever a player sacrifices a land, scry 1.",
        "When Wick blocks, sacrifice it at end of combat.",
        "Remove Wick from your deck before playing.",
    ] {
        let old = format!("Card Name: Wick\nType: Enchantment\nRules Text: {rules}\n");
        assert_eq!(fixed(&old), old);
    }
}

#[test]
fn a_card_that_lacks_what_its_type_needs_is_told_so() {
    for (card, fault) in [
        ("Type: Enchantment - Aura|Rules Text: Enchanted creature has flying.", "no-enchant"),
        ("Type: Artifact - Equipment|Rules Text: Equipped creature has flying.", "no-equip"),
        ("Type: Artifact - Vehicle|Pow/Tgh: 1/1", "no-crew"),
        ("Type: Enchantment|Rules Text: Enchant creature", "wrong-type"),
        ("Type: Planeswalker|Loyalty: 2", "not-legendary"),
        (
            "Type: Sorcery|Rules Text: Search your library for a card and put it into your hand.",
            "no-shuffle",
        ),
        (
            "Type: Sorcery|Rules Text: Search your library for an Elf card, put it into your hand, then shuffle.",
            "no-reveal",
        ),
        ("Type: Instant|Rules Text: Flash", "idle-ability"),
        ("Type: Enchantment|Rules Text: Draw a card.", "no-trigger"),
        (
            "Type: Sorcery|Rules Text: Create a 1/1 Elf creature token.||Type: Token Creature - Elf|Pow/Tgh: 1/1",
            "vague-token",
        ),
    ] {
        assert_eq!(faults(card), [fault], "{card}");
    }
}

#[test]
fn a_type_line_gets_its_order_capitals_and_dash() {
    corrects(
        "Type: creature legendary Artifact golem",
        "Type: Legendary Artifact Creature - Golem",
    );
}

#[test]
fn the_same_words_are_put_right_by_the_part_that_they_are_in() {
    corrects(
        "Type: Enchantment|Rules Text: Elves gain reach.|  T: If it has reach, it has haste until end of turn.",
        "Type: Enchantment|Rules Text: Elves have reach.|  T: If it has reach, it gains haste until end of turn.",
    );
}

#[test]
fn damage_in_a_quoted_ability_is_dealt_by_what_has_the_ability() {
    for (holder, before, after) in [
        (
            "Create a Food token with",
            "When this token dies, deal 1 damage to you.",
            "When this token dies, this token deals 1 damage to you.",
        ),
        (
            "Equipped creature has",
            "{T}: Deal 1 damage to you.",
            "{T}: This creature deals 1 damage to you.",
        ),
        (
            "You get an emblem with",
            "{1}: Each opponent takes 1 damage.",
            "{1}: This emblem deals 1 damage to each opponent.",
        ),
    ] {
        corrects(
            &format!("Rules Text: {holder} \"{before}\""),
            &format!("Rules Text: {holder} \"{after}\""),
        );
    }
}

#[test]
fn the_head_of_a_list_of_modes_gets_no_full_stop() {
    for bullet in ["*", "-", "•"] {
        let text = fixed(&set(&format!(
            "Rules Text: For each foe you pick|  {bullet} Draw a card|  {bullet} You gain 3 life"
        )));
        assert!(text.contains("you pick\n") && text.contains("a card.\n"), "{text}");
    }
}
