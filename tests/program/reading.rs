//! These tests read lists and tables as sites and collection apps write them.

use crate::sandbox::{Sandbox, fields};

fn shown(text: &str, keys: &[&str]) -> String {
    fields(&Sandbox::empty().pipe(text, "show - --json").json()["entries"], keys)
}

fn read(text: &str) -> String {
    shown(text, &["zone", "count", "name"])
}

#[test]
fn a_heading_named_like_a_card_is_no_card() {
    let read =
        |text: &str| Sandbox::new().pipe(text, "show - --json --cards Manalink.csv").entries();
    assert_eq!(
        read("Balance\n1x Terror\n\nFireball\n1x Sol Ring\n\nLand\n9x Swamp\n"),
        "main 1 Terror|main 1 Sol Ring|main 9 Swamp"
    );
    assert_eq!(read("Terror:\n1 Balance\n"), "main 1 Balance");
    assert_eq!(read("Terror\n4 Balance\n"), "main 1 Terror|main 4 Balance");
    assert_eq!(
        read("Deck\nTerror\n4 Swamp\n\nSideboard\nBalance\n2 Plains\n"),
        "main 1 Terror|main 4 Swamp|side 1 Balance|side 2 Plains"
    );
}

#[test]
fn a_category_after_the_sideboard_is_in_the_deck() {
    assert_eq!(
        read(
            "Sideboard\n1x Duress [Sideboard]\n\nTokens\n1x Bitterblossom [Tokens]\n\nTutor\n1x Gamble [Tutor]\n"
        ),
        "side 1 Duress|main 1 Bitterblossom|main 1 Gamble"
    );
}

#[test]
fn a_zone_may_be_a_prefix() {
    assert_eq!(
        read(
            "COMMANDER: 1 Sliver Queen\n4 Shock\nsideboard: 2 Duress\nSB:\u{A0}3 Smash\nCompanion: Lurrus\n1 Summon: Shiva\n"
        ),
        "commander 1 Sliver Queen|main 4 Shock|side 2 Duress|side 3 Smash|companion 1 Lurrus|main 1 Summon: Shiva"
    );
}

#[test]
fn a_card_traded_in_keeps_the_prefix_of_its_zone() {
    let sandbox = Sandbox::new();
    sandbox.write("A.dck", "9 Swamp\nSideboard: 2 Terror\n");
    sandbox.write("Lists/Trades.txt", "Active = yes\n1;Terror;Balance\n");
    assert_eq!(
        sandbox.fixed("--substitute"),
        "9 Swamp\nSideboard: 1 Terror\nSideboard: 1 Balance\n"
    );
}

#[test]
fn further_zones_are_read_and_kept_through_convert() {
    let zones = "main 4 Shock|side 2 Smash|attractions 1 Ferris Wheel|planes 1 Tazeem";
    assert_eq!(
        read("4 Shock\n\n2 Smash\n\nAttractions\n1 Ferris Wheel\n\nPLANES:\n1 Tazeem\n"),
        zones
    );
    for format in ["text", "forge", "cockatrice"] {
        let deck = "[Main]\n4 Shock\n[Sideboard]\n2 Smash\n[Attractions]\n1 Ferris Wheel\n[Planes]\n1 Tazeem\n";
        assert_eq!(
            read(&Sandbox::empty().pipe(deck, &format!("convert - --to {format}")).exits(0).out),
            zones
        );
    }
    Sandbox::empty()
        .pipe("4 Shock\n\nSTICKERS:\n1 Yawgmoth Merfolk Soul\n", "convert - --to arena")
        .exits(1)
        .says("has no stickers: 1 card put in the sideboard");
}

#[test]
fn arenas_headings_are_known_in_its_languages() {
    for [commander, main, side] in [
        ["Comandante", "Mazo", "Banquillo"],
        ["Commandant", "Deck", "Réserve"],
        ["統率者", "デッキ", "サイドボード"],
        ["Командир", "Колода", "Резерв"],
    ] {
        let text =
            format!("{commander}\n1 A (M19) 1\n\n{main}\n4 B (M19) 2\n\n{side}\n2 C (M19) 3\n");
        assert_eq!(read(&text), "commander 1 A|main 4 B|side 2 C", "{main}");
    }
}

#[test]
fn a_printing_may_have_any_notation() {
    for printing in [
        "[FDN:140] *F*",
        "(FDN:140) (F)",
        "[FDN#140] [foil]",
        "[FDN] 140 *F*",
        "(FDN) #140 *F*",
        "(FDN 140) *F*",
        "[FDN-140] *F*",
    ] {
        assert_eq!(
            shown(&format!("1 Day of Judgment {printing}\n"), &["name", "set", "number", "foil"]),
            "Day of Judgment FDN 140 true",
            "{printing}"
        );
    }
}

#[test]
fn the_columns_of_collection_apps_are_used() {
    for (table, entries) in [
        (
            "name,Set,Finish,maybeboard\nShock,m19,Non-foil,false\nDuress,m19,Foil,true\n",
            "main 1 Shock false|maybe 1 Duress true",
        ),
        (
            "Total Qty,Reg Qty,Foil Qty,Card\n3,2,1,Shock\n1,0,1,Duress\n",
            "main 2 Shock false|main 1 Shock true|main 1 Duress true",
        ),
        ("Total Qty,Foil Qty,Card\n3,1,Shock\n", "main 2 Shock false|main 1 Shock true"),
        ("Name,Main,Sideboard\nShock,3,1\n", "main 3 Shock false|side 1 Shock false"),
        (
            "Quantity,Name,Simple Name,Printing\n2,Shock (Showcase),Shock,Foil\n",
            "main 2 Shock true",
        ),
        (
            "Qty,Name,Category\n1,Krenko,Commander\n1,Shock,Burn\n",
            "commander 1 Krenko false|main 1 Shock false",
        ),
        ("extras,name,quantity\nfoil,Shock,2\n", "main 2 Shock true"),
    ] {
        assert_eq!(shown(table, &["zone", "count", "name", "foil"]), entries);
    }
}

#[test]
fn a_column_or_board_that_is_not_understood_is_named() {
    let says = |table: &str, text: &str| Sandbox::empty().pipe(table, "show -").exits(1).says(text);
    says("Count,Name,Spare Qty\n1,Shock,2\n", "column 3, \"spareqty\", is not used");
    says("Name,Set,Stück\nShock,m19,4\n", "column 3");
    says("Count,Name,Board\n1,Shock,attic\n", "the board \"attic\"");
}

#[test]
fn a_row_of_plain_and_foil_copies_is_fixed_without_losing_either() {
    let sandbox = Sandbox::new();
    sandbox.write("A.dck", "Total Qty,Reg Qty,Foil Qty,Card\n3,2,1,terror\n3,2,1,Balance\n");
    assert_eq!(
        sandbox.fixed(""),
        "Total Qty,Reg Qty,Foil Qty,Card\n2,2,0,Terror\n1,0,1,Terror\n3,2,1,Balance\n"
    );
}
