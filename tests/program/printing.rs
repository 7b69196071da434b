//! These tests check the PDF by reading its page descriptions.

use crate::rendering::{spells, with_set};
use crate::sandbox::Sandbox;

/// This holds a drawn picture's name, and its width, height, left and bottom in tenths of a millimetre.
type Placed = (String, [i32; 4]);

fn printed(sandbox: &Sandbox, arguments: &str) -> String {
    sandbox.run(&format!("print {arguments} --dpi 30 --out out.pdf")).exits(0);
    sandbox.read("out.pdf")
}

fn placed(pdf: &str) -> Vec<Placed> {
    let pattern =
        regex::Regex::new(r"([\d.]+) 0 0 ([\d.]+) ([\d.]+) ([\d.]+) cm\s+/(\w+) Do").unwrap();
    // Each page begins by scaling points to millimetres.
    assert!(pdf.contains("2.8346457 0 0 2.8346457 0 0 cm"));
    let tenths = |millimetres: &str| (millimetres.parse::<f32>().unwrap() * 10.0).round() as i32;
    pattern
        .captures_iter(pdf)
        .map(|found| (found[5].to_owned(), [1, 2, 3, 4].map(|at| tenths(&found[at]))))
        .collect()
}

#[test]
fn each_copy_is_placed_at_true_size_and_each_card_embedded_once() {
    let pdf = printed(&Sandbox::with_deck("242 4 Terror|239 56 Swamp"), "A.dck");
    assert_eq!((placed(&pdf).len(), pdf.matches("/DCTDecode").count()), (60, 2));
    assert!(placed(&pdf).iter().all(|(_, place)| place[..2] == [630, 880]));
    assert!(pdf.contains("/Count 7") && pdf.contains("595.2"));
}

#[test]
fn the_sideboard_is_optional_and_basic_lands_can_be_skipped() {
    let sandbox = Sandbox::new();
    sandbox.write("a.txt", "4 Terror\n9 Swamp\n\n2 Balance\n");
    assert_eq!(
        ["", "--sideboard", "--skip-basics"].map(|flag| placed(&printed(
            &sandbox,
            &format!("a.txt {flag}")
        ))
        .len()),
        [13, 15, 4]
    );
}

#[test]
fn gap_and_bleed_part_the_cards_and_keep_their_size() {
    let pdf = printed(&with_set(&spells(2)), "set.txt --gap 2 --bleed 1 --paper letter");
    let [(_, first), (_, second)] = placed(&pdf)[..] else { panic!() };
    assert_eq!(first[0], 630);
    // Letter's margin ends in half a tenth, which may round either way.
    assert!((second[2] - first[2]).abs_diff(670) <= 1);
    assert!(pdf.contains("612"));
}

#[test]
fn a_two_faced_cards_back_lies_behind_its_front() {
    let sandbox = with_set(
        &("Card Name: Day\nType: Land\nLayout: two-faced\nCard #: 7\n\nCard Name: Night\nType: Land\nCard #: 7\n\n".to_owned() + &spells(2)),
    );
    let cards = placed(&printed(&sandbox, "set.txt --backs"));
    let (fronts, backs) = cards.split_at(3);
    assert!(
        fronts
            .iter()
            .zip(backs)
            .all(|((_, front), (_, back))| front[2] + 630 + back[2] == 2100 && front[3] == back[3])
    );
    assert!(backs[0].0 != backs[1].0 && backs[1].0 == backs[2].0);
}

#[test]
fn cards_that_the_catalog_lacks_are_listed_before_anything_is_written() {
    let sandbox = Sandbox::with_deck("242 4 Terror|9 1 Brainstorm|9 1 Ponder");
    sandbox.run("print A.dck").exits(2).says("Brainstorm").says("Ponder");
    assert!(sandbox.written().is_empty());
    sandbox.run("print A.dck --skip-missing --dpi 30").exits(1).says("4 cards");
}
