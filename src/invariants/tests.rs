//! These tests run the invariants on mutated samples, and on inputs that are known to be hard.

use proptest::prelude::*;

fn mutated(samples: &'static [&'static [u8]]) -> impl Strategy<Value = Vec<u8>> {
    let changes = prop::collection::vec(
        (
            any::<prop::sample::Index>(),
            0..4_usize,
            prop::collection::vec(
                prop::sample::select(&b"\r\n\t ;.:,/|[](){}<>\"'~#019Wx\xE9\x00"[..]),
                0..3,
            ),
        ),
        0..6,
    );
    (prop::sample::select(samples), changes).prop_map(|(sample, changes)| {
        let mut bytes = sample.to_vec();
        for (at, removed, added) in changes {
            let at = at.index(bytes.len());
            bytes.splice(at..(at + removed).min(bytes.len()), added);
        }
        bytes
    })
}

macro_rules! samples {
    ($($path:literal),*) => { mutated(&[$(include_bytes!(concat!("../../demo/", $path))),*]) };
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: proptest::test_runner::RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::with_cases(96) })]

    #[test]
    fn damaged_decks_are_refused_or_kept_whole(bytes in samples!("Angel Host.dck", "Elf Riot.dck", "Skies.txt", "Machines.cod", "Enemies/Swamp Witch.dck")) {
        super::deck(&bytes);
    }

    #[test]
    fn damaged_catalogs_are_refused_or_can_be_kept(bytes in samples!("Manalink.csv")) {
        super::catalog(&bytes);
    }

    #[test]
    fn damaged_lists_break_no_deck(bytes in samples!("Lists/Trades.txt", "Lists/Spelling.txt")) {
        super::list(&String::from_utf8_lossy(&bytes));
    }

    #[test]
    fn damaged_spoilers_can_be_edited(bytes in samples!("Lanternfall.txt", "Old List.txt")) {
        super::spoiler(&String::from_utf8_lossy(&bytes));
    }

    #[test]
    fn damaged_foreign_sets_keep_their_cards(bytes in mutated(&[
        b"mse version: 2\ngame: magic\nstylesheet: m15-saga\ncard:\n\tname: A\n\tnotes: ---\n\trule text:\n\t\t<i>a</i> <sym>2W</sym>\n\t\tName: B\ncard:\n\tname: C\n",
        b"Name,Cost,Text,Back Name\nA,1R,\"x\n\n---\nName: y\",B\nC,,#z,\n",
    ])) {
        let text = String::from_utf8_lossy(&bytes);
        super::mse(&text);
        super::tags(&text);
        super::sheet(&text);
    }

    #[test]
    fn any_search_is_refused_or_run(text in "(-|\\(|\\)|\"|/| |or |[cto]:|pow>=|!|é|[a-z0-9]){0,14}") {
        super::query(&text);
    }

    #[test]
    fn any_text_stays_in_its_box(text in "[A-Za-z ]{0,60}\\|(Creature|Planeswalker)\\|[0-9]{0,3}/[0-9]{1,3}\\|[0-9WUB]{0,12}\\|(\\+1: |\\{T\\}|[a-z]{1,30} |\n){0,90}\\|[a-z —]{0,200}") {
        super::markup(&text);
        super::layout(&text);
    }
}

#[test]
fn a_name_that_reads_like_the_warning_is_no_overflow() {
    super::layout("\0 lies outside its box|\u{6}");
}

#[test]
fn a_name_of_control_codes_loses_no_card() {
    super::mse("game: magic\ncard:\n\tname:\u{F}\n");
    super::sheet("Name,Text\n\0\0\n");
}
