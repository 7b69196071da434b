//! These tests build the binary `.dec` files of early Magic Online from the format's description.

use crate::sandbox::{Sandbox, fields};

const MAP: &str = "id\tname\tset\n100\tForest\tONS\n300\tTerror\tMRD\n";

/// Every byte that is not a count or an id differs from its neighbours.
fn deck(main: &[u32], side: &[u32]) -> Vec<u8> {
    let mut bytes = b"\x01unknown".to_vec();
    for zone in [main, side] {
        bytes.extend([zone.len() as u8, 0, 0xAB, 0xCD]);
        for id in zone {
            bytes.extend(id.to_le_bytes());
            bytes.extend((bytes.len() as u8..).take(12));
        }
    }
    bytes
}

fn shown(bytes: &[u8], map: &str, flags: &str) -> String {
    let sandbox = Sandbox::empty();
    sandbox.write("old.dec", bytes);
    sandbox.write("map.txt", map);
    fields(
        &sandbox.run(&format!("show old.dec --json --cards map.txt {flags}")).json()["entries"],
        &["zone", "count", "name", "foil"],
    )
}

#[test]
fn copies_foils_the_sideboard_and_unknown_ids_are_read() {
    let bytes = deck(&[100, 300, 100, 0x08_0064, 0x10_012C], &[300, 7]);
    assert_eq!(
        shown(&bytes, MAP, ""),
        "main 2 Forest false|main 1 Terror false|main 1 Forest true|main 1 Terror true|side 1 Terror false|side 1 Unknown id 7 false"
    );
}

#[test]
fn an_id_that_the_map_holds_is_no_foil_and_a_setting_picks_the_bit() {
    let bytes = deck(&[0x08_0064], &[]);
    assert_eq!(shown(&bytes, &format!("{MAP}524388\tShock\tONS\n"), ""), "main 1 Shock false");
    assert_eq!(shown(&bytes, MAP, "--foil-bit 0x10"), "main 1 Unknown id 524388 false");
}

#[test]
fn a_card_map_may_have_any_separator_order_and_form_of_id() {
    for map in [
        "Forest,ONS,100\nTerror,MRD,300\n",
        "ONS|100|Forest\nMRD|300|Terror\n",
        "100;0;0;0;Forest;ONS\n44;1;0;0;Terror;MRD\n",
        "100 Forest ONS\n300 Terror MRD\n",
        "Set,Card Name,ID\nONS,Forest,100\nMRD,Terror,300\n",
    ] {
        assert_eq!(
            shown(&deck(&[300], &[100]), map, ""),
            "main 1 Terror false|side 1 Forest false",
            "{map}"
        );
    }
}

#[test]
fn a_rewrite_keeps_every_byte() {
    let sandbox = Sandbox::empty();
    let bytes = deck(&[100, 300, 100, 0x08_0064], &[7]);
    sandbox.write("old.dec", &bytes);
    sandbox.write("map.txt", MAP);
    sandbox
        .run("convert old.dec --to mtgo-binary --out new.dec --cards map.txt")
        .says("read as a card map");
    sandbox.run("fix old.dec --flat --cards map.txt");
    assert_eq!(
        [sandbox.bytes("new.dec"), sandbox.bytes("cardwright-out/old.dec")],
        [&bytes[..]; 2]
    );
}

#[test]
fn a_new_deck_has_the_exact_length_and_no_serial_numbers() {
    let sandbox = Sandbox::empty();
    sandbox.write("map.txt", MAP);
    sandbox
        .pipe(
            "1 Forest *F*\n\n1 Terror\n",
            "convert - --to mtgo-binary --out new.dec --cards map.txt",
        )
        .exits(0);
    assert_eq!(
        sandbox.bytes("new.dec"),
        [&[0; 8][..], &[1, 0, 0, 0, 100, 0, 8, 0], &[0; 12], &[1, 0, 0, 0, 44, 1, 0, 0], &[0; 12]]
            .concat()
    );
}

#[test]
fn a_cut_or_oversized_file_names_the_offset() {
    let sandbox = Sandbox::empty();
    let bytes = deck(&[100, 300], &[]);
    sandbox.write("cut.dec", &bytes[..30]);
    sandbox.write("long.dec", [&bytes[..], &[0; 5]].concat());
    sandbox.run("show cut.dec").exits(2).says("offset 30");
    sandbox.run("show long.dec").exits(2).says("offset 48");
}
