//! An input far larger than usual is either worked through or refused.

use crate::sandbox::Sandbox;

#[test]
fn too_many_cards_lines_or_copies_are_refused_by_name() {
    let sandbox = Sandbox::new();
    sandbox.write("tiny.txt", "Name: a\nCost: R\n\n".repeat(200_000));
    sandbox.run("show tiny.txt").exits(2).says("100,000 cards");
    sandbox.write("long.txt", "1 Forest\n".repeat(250_001));
    sandbox.run("check long.txt").exits(2).says("250,000 lines");
    sandbox.write("cardmap.txt", "id\tname\tset\n1\tMountain\tONS\n");
    sandbox.write("many.txt", "100000 Mountain\n".repeat(2000));
    sandbox.run("convert many.txt --to mtgo-binary").says("65,535 cards");
}

#[test]
fn thousands_of_simplify_rules_apply_in_their_order() {
    let sandbox = Sandbox::empty();
    let filler: String = (0..10_000).map(|number| format!("w{number}w->more\n")).collect();
    sandbox.write(
        "Simplify.txt",
        format!("two->never\none->two\n{filler}two->three\nHeading:->Name:\n"),
    );
    sandbox.write("set.txt", "Heading: A\nType: Land\nCost:\nRules Text: one w77w\n");
    assert_eq!(
        sandbox.run("show set.txt --json").json()["cards"][0]["faces"][0]["rules"],
        "three more"
    );
}
