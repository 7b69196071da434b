//! These tests check what must hold for every deck when it is fixed, has fixes rejected, or is converted and back.

use std::collections::BTreeMap;
use std::sync::{Arc, LazyLock};

use proptest::prelude::*;

use super::Assumed;
use super::convert::Conversion;
use super::lists::ListReader;
use super::sort::SortOrder;
use super::{Decisions, FixKind, Options, Rules, ViolationKind, review};
use crate::catalog::{Builder, source};
use crate::deck::format::{self, Context};
use crate::deck::{Deck, Format, Zone};
use crate::review::proposals::Confidence;

const CARDS: [(u32, &str); 8] = [
    (9, "Badlands"),
    (91, "Forest"),
    (166, "Mox Jet"),
    (213, "Savannah Lions"),
    (269, "Wall of Brambles"),
    (275, "Wall of Wood"),
    (286, "Will-o'-the-Wisp"),
    (434, "Juzám Djinn"),
];
const SLIPS: [&str; 6] =
    ["FOREST", "Savanah Lions", "Juzam Djinn*", "Wall of Ire", "Brainstorm", "Gravedigger"];

/// Every card of [`CARDS`] has an id in all three numberings.
static PLAIN: LazyLock<Rules> = LazyLock::new(|| {
    let table = |id: &str| {
        format!("{id},name\n") + &CARDS.map(|(id, name)| format!("{},{name}\n", id * 2)).concat()
    };
    let mut builder = Builder::default();
    for mut bytes in [
        &include_bytes!("../../../demo/Manalink.csv")[..],
        table("cardid").as_bytes(),
        table("catid").as_bytes(),
    ] {
        source::read(&mut bytes, &mut builder).unwrap();
    }
    Rules { catalog: Arc::new(builder.finish()), ..Rules::default() }
});

fn with_trades(trades: &str, options: Options) -> Rules {
    let list = ListReader::new(&PLAIN.catalog, &PLAIN.spelling)
        .text("Trades", &format!("Active = yes\n{trades}"));
    Rules { lists: list.into_iter().collect(), options, ..PLAIN.clone() }
}

fn read(bytes: &[u8]) -> Deck {
    format::read(
        bytes,
        Context { known: &*PLAIN.catalog, foil_bit: Default::default(), suffix: "" },
    )
    .unwrap()
}

fn fixed(bytes: &[u8], rules: &Rules, decisions: &Decisions, least: Confidence) -> Vec<u8> {
    let deck = read(bytes);
    deck.revised(&review(&deck, "A", rules, decisions, Assumed::fixes(Some(least))).revision)
        .unwrap()
}

fn converted(bytes: &[u8], to: Format) -> Vec<u8> {
    let conversion = Conversion {
        to,
        stem: "A",
        rules: &PLAIN,
        decisions: &Decisions::default(),
        assumed: Assumed::AS_IT_PLAYS,
        foil_bit: Default::default(),
    };
    conversion.run(&read(bytes)).unwrap().bytes
}

fn sizes(bytes: &[u8]) -> BTreeMap<Zone, u32> {
    let mut sizes = BTreeMap::new();
    for entry in read(bytes).entries.iter() {
        *sizes.entry(entry.zone).or_default() += entry.count;
    }
    sizes
}

fn broken_deck() -> impl Strategy<Value = Vec<u8>> {
    let names: Vec<&str> = CARDS.iter().map(|(_, name)| *name).chain(SLIPS).collect();
    let line = (prop::sample::select(&CARDS[..]), 1..6_u32, prop::sample::select(names), "[\t ]")
        .prop_map(|((id, _), count, name, gap)| format!(".{id}{gap}{count}{gap}{name}\n"));
    let section = prop::collection::vec(line, 1..8).prop_map(|lines| lines.concat()).boxed();
    let header = prop::sample::select(
        &[
            "Title\n",
            ";A\n;\n;\n;\n;\n;1\n;4th Edition\n;\n\n",
            "\u{FEFF};Other\n;A description that is too long\n;\n;\n;\n;99\n;5th\n",
        ][..],
    );
    (header, section.clone(), prop::option::of(section), "\r?\n", any::<bool>()).prop_map(
        |(header, main, side, ending, ended)| {
            let text = format!(
                "{header}{main}{}",
                side.map_or(String::new(), |side| format!(".vRed\n{side}"))
            );
            (if ended { &text } else { text.trim_end() }).replace('\n', &ending).into_bytes()
        },
    )
}

fn options() -> impl Strategy<Value = Options> {
    (any::<bool>(), prop::option::of(prop::sample::select(&SortOrder::ALL[..])))
        .prop_map(|(describe, sort)| Options { describe, sort, ..Options::default() })
}

fn confidence() -> impl Strategy<Value = Confidence> {
    prop::sample::select(&[Confidence::Sure, Confidence::Likely, Confidence::Guess][..])
}

/// Generates a zone as text, with each card once and in order.
fn zone(least: usize) -> impl Strategy<Value = String> {
    prop::collection::btree_map(0..CARDS.len(), 1..30_u32, least..6).prop_map(|cards| {
        cards.iter().map(|(&card, count)| format!("{count} {}\n", CARDS[card].1)).collect()
    })
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: proptest::test_runner::RngSeed::Fixed(3), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn fixing_twice_changes_nothing_more(deck in broken_deck(), options in options(), least in confidence()) {
        let rules = with_trades("", options);
        let once = fixed(&deck, &rules, &Decisions::default(), least);
        prop_assert_eq!(fixed(&once, &rules, &Decisions::default(), least).escape_ascii().to_string(), once.escape_ascii().to_string());
    }

    #[test]
    fn rejecting_everything_gives_back_the_source_bytes(bytes in broken_deck(), options in options()) {
        let rules = with_trades("4;Wall of Wood;Forest", Options { substitute: true, ..options });
        let mut decisions = Decisions::default();
        while let Some(fix) = review(&read(&bytes), "A", &rules, &decisions, Assumed::fixes(Some(Confidence::Guess))).review.fixes.into_iter().find(|fix| fix.applied) {
            decisions.verdicts.insert(fix.key, super::Verdict::Rejected);
        }
        prop_assert_eq!(fixed(&bytes, &rules, &decisions, Confidence::Guess), bytes);
    }

    #[test]
    fn no_mix_of_decisions_changes_a_zones_size(bytes in broken_deck(), options in options(), verdicts: [bool; 32]) {
        let rules = with_trades("", options);
        let fixes = review(&read(&bytes), "A", &rules, &Decisions::default(), Assumed::NOTHING).review.fixes;
        let decisions = Decisions { verdicts: fixes.into_iter().map(|fix| fix.key).zip(verdicts.map(super::Verdict::from)).collect(), ..Decisions::default() };
        prop_assert_eq!(sizes(&fixed(&bytes, &rules, &decisions, Confidence::Guess)), sizes(&bytes));
    }

    #[test]
    fn a_deck_comes_back_whole_from_any_two_formats(main in zone(1), side in zone(0), formats in prop::collection::vec(prop::sample::select(Format::writable().collect::<Vec<_>>()), 2)) {
        let text = format!("{main}\n{side}").trim_end().to_owned() + "\n";
        let there = formats.iter().fold(text.clone().into_bytes(), |bytes, &to| converted(&bytes, to));
        let back = read(&converted(&there, Format::Arena));
        let lines = |deck: &Deck| deck.entries.iter().map(|entry| (entry.zone, entry.count, entry.name.clone())).collect::<Vec<_>>();
        let mut kept = lines(&read(text.as_bytes()));
        kept.retain(|(zone, ..)| *zone == Zone::Main || !formats.iter().any(|format| format.dialect().is_loaded_by_the_game));
        prop_assert_eq!(lines(&back), kept);
    }

    #[test]
    fn any_binary_deck_is_rewritten_byte_for_byte(unknown: [u8; 12], main in prop::collection::vec(any::<[u8; 16]>(), 1..9), side in prop::collection::vec(any::<[u8; 16]>(), 0..4)) {
        let bytes = [&unknown[..8], &[main.len() as u8, 0], &unknown[8..10], main.as_flattened(), &[side.len() as u8, 0], &unknown[10..], side.as_flattened()].concat();
        prop_assert_eq!(converted(&bytes, Format::MtgoBinary), bytes);
    }
}

#[test]
fn rejecting_a_fix_recomputes_what_depended_on_it() {
    let rules = with_trades(
        "4;Savannah Lions;Mox Jet\n0;Mox Jet\n",
        Options { substitute: true, describe: true, ..Options::default() },
    );
    let deck = read(
        b";A\n;\n;\n;\n;\n;1\n;4th Edition\n;\n\n.9\t4\tSavanah Lions\n.275\t4\tWall of Wood\n",
    );
    let mut decisions = Decisions::default();
    let outcome = |decisions: &Decisions| {
        let review = review(&deck, "A", &rules, decisions, Assumed::AS_SHOWN).review;
        (
            review.fixes[0].after.clone(),
            review.fixes.iter().any(|fix| fix.kind == FixKind::Substitution),
            review.violations.iter().any(|violation| violation.kind == ViolationKind::Banned),
        )
    };
    assert_eq!(outcome(&decisions), (";Green/Artifact".into(), true, true));
    decisions.verdicts.insert("card:0:Savannah Lions".to_owned().into(), super::Verdict::Rejected);
    assert_eq!(outcome(&decisions), (";Green".into(), false, false));
}

#[test]
fn a_line_can_be_added_to_any_zone_of_any_format() {
    use super::fix::Edit;
    let card = PLAIN.catalog.find("Mox Jet").unwrap();
    // A table holds zones only if it has a column for them.
    for format in Format::writable().filter(|&format| format != Format::Csv) {
        let deck = read(&converted(b"4 Forest\n", format));
        let id = format
            .dialect()
            .numbering()
            .map(|numbering| PLAIN.catalog[card].identity(numbering, None).unwrap().id);
        let zones = [Zone::Main, Zone::Side, Zone::Commander, Zone::section("vRed").unwrap()];
        let zones: Vec<Zone> =
            zones.into_iter().filter(|&zone| (format.dialect().zone)(zone) == Some(zone)).collect();
        let mut copy = super::working_copy::WorkingCopy::of(&deck);
        for &zone in &zones {
            let entry = crate::deck::Entry {
                zone,
                count: 1,
                name: "Mox Jet".into(),
                id,
                ..Default::default()
            };
            copy.apply(&Edit::Add { entry: entry.into(), card: Some(card), after: None });
        }
        let wanted: BTreeMap<Zone, u32> =
            zones.iter().map(|&zone| (zone, if zone == Zone::Main { 5 } else { 1 })).collect();
        assert_eq!(sizes(&deck.revised(&copy.finish().0).unwrap()), wanted, "{format:?}");
    }
}

#[test]
fn a_line_keeps_its_id_through_a_fix_a_trade_and_a_sort() {
    let rules = with_trades(
        "1;Wall of Wood;Forest",
        Options { substitute: true, sort: Some(SortOrder::Name), ..Options::default() },
    );
    let revised = review(
        &read(b"A\n.275\t4\tWall of Wood\n.9\t4\tSavanah Lions\n"),
        "A",
        &rules,
        &Decisions::default(),
        Assumed::AS_SHOWN,
    );
    let rows: Vec<(usize, &str)> =
        revised.revision.rows.iter().map(|row| (row.id.0, row.entry.name.as_str())).collect();
    assert_eq!(rows, [(2, "Forest"), (1, "Savannah Lions"), (0, "Wall of Wood")]);
}

#[test]
fn a_line_that_moves_keeps_all_else_that_it_said() {
    use super::editing::EditedLine;
    for (source, wanted) in [
        (
            "Card Name,Quantity,ID #,Set,Sideboarded\nForest,3,60070,SOI,No\nMox Jet,1,7,LEA,No\n",
            "Forest,3,60070,SOI,Yes",
        ),
        (
            "<cockatrice_deck><zone name=\"main\">\n<card number=\"3\" price=\"2\" name=\"Forest\"/>\n<card name=\"Mox Jet\"/>\n</zone></cockatrice_deck>",
            "price=\"2\"",
        ),
    ] {
        let mut decisions = Decisions::default();
        EditedLine::Source(crate::deck::EntryId(0)).move_to(
            Zone::Side,
            &read(source.as_bytes()),
            &mut decisions,
        );
        let written = fixed(source.as_bytes(), &PLAIN, &decisions, Confidence::Sure);
        assert_eq!(sizes(&written), [(Zone::Main, 1), (Zone::Side, 3)].into());
        assert!(String::from_utf8(written).unwrap().contains(wanted));
    }
}
