//! Each limit refuses its input even when memory is capped, and hostile text is treated as plain text.

use crate::catalogs::gzipped;
use crate::rendering::with_set;
use crate::sandbox::{Ran, Sandbox, playdeck};

/// Runs with 200 MB to allocate, and 20 seconds of processor time.
fn capped(sandbox: &Sandbox, arguments: &str) -> Ran {
    sandbox.shell(&format!("ulimit -d 200000; ulimit -t 20; RAYON_NUM_THREADS=2 $0 {arguments}"))
}

fn sparse(sandbox: &Sandbox, name: &str, start: &str, length: u64) {
    sandbox.write(name, start);
    std::fs::File::options().write(true).open(sandbox.path(name)).unwrap().set_len(length).unwrap();
}

#[test]
fn files_over_their_limits_are_refused_unread() {
    let sandbox = Sandbox::with_deck("91 40 Forest");
    sparse(&sandbox, "big.dck", "", (16 << 20) + 1);
    sparse(&sandbox, "big.txt", "Card Name: A\nType: Land\n", (64 << 20) + 1);
    sparse(&sandbox, "big.json", "[", (2 << 30) + 1);
    capped(&sandbox, "check big.dck").exits(2).says("larger than 16 MB");
    capped(&sandbox, "show - < /dev/zero").exits(2).says("larger than 16 MB");
    capped(&sandbox, "render big.txt").exits(2).says("larger than 64 MB");
    capped(&sandbox, "check A.dck --cards big.json").exits(2).says("larger than 2 GB");
}

#[test]
fn a_field_over_the_limit_is_refused_with_its_line() {
    let long = "a".repeat(20_001);
    let sandbox =
        with_set(&format!("Card Name: A\nRules Text: {long}\n\nCard Name: B\nType: Land\n"));
    capped(&sandbox, "render set.txt --dpi 10")
        .exits(1)
        .says("set.txt:2")
        .says("20,000")
        .says("1 image");
    sandbox.write("deck.dec", format!("1 Shock\n1 {long}\n"));
    capped(&sandbox, "show deck.dec").exits(2).says("deck.dec:2").says("20,000");
}

#[test]
fn a_resolution_over_the_limit_is_refused() {
    capped(&with_set("Card Name: A\nType: Land\n"), "render set.txt --dpi 1201")
        .exits(2)
        .says("1,200");
}

#[test]
fn a_picture_with_a_huge_declared_size_is_refused() {
    let sandbox = with_set("Card Name: A\nType: Land\nArtfile: a\n");
    let mut bytes = Vec::new();
    png::Encoder::new(&mut bytes, 10_001, 10_000)
        .write_header()
        .unwrap()
        .write_chunk(png::chunk::IDAT, &[0; 8])
        .unwrap();
    for picture in [
        &bytes[..],
        b"GIF89a\xFF\xFF\xFF\xFF\x80\0\0\0\0\0\0\0\0,\0\0\0\0\xFF\xFF\xFF\xFF\0\x02\x01\0\0;",
    ] {
        sandbox.write("a.png", picture);
        capped(&sandbox, "render set.txt --dpi 10").exits(1).says("100 megapixels");
    }
}

#[test]
fn a_gzip_bomb_is_refused() {
    let sandbox = Sandbox::with_deck("91 40 Forest");
    sandbox.write("bomb.gz", [gzipped(b"["), gzipped(&[b' '; 1 << 20]).repeat(3000)].concat());
    capped(&sandbox, "check A.dck --cards bomb.gz").exits(2).says("the limit");
}

#[test]
fn xml_entities_are_not_expanded() {
    let entities: String = (1..10)
        .map(|at| format!("<!ENTITY e{at} \"{}\">", format!("&e{};", at - 1).repeat(10)))
        .collect();
    let opening = format!("<?xml version=\"1.0\"?><!DOCTYPE x [<!ENTITY e0 \"ha\">{entities}]>");
    let sandbox = Sandbox::with_deck("91 40 Forest");
    sandbox.write(
        "a.cod",
        format!("{opening}<cockatrice_deck><zone name=\"main\"><card name=\"&e9;\"/></zone></cockatrice_deck>"),
    );
    sandbox.write(
        "cards.xml",
        format!("{opening}<cockatrice_carddatabase><cards><card><name>&e9;</name></card></cards></cockatrice_carddatabase>"),
    );
    capped(&sandbox, "show a.cod").exits(2).says("entit");
    capped(&sandbox, "check A.dck --cards cards.xml").exits(2).says("entit");
}

#[test]
fn no_name_steers_a_file_out_of_its_folder_or_onto_a_device() {
    let sandbox = Sandbox::empty();
    sandbox.write("a/b/set.txt", "Card Name: A\nSave As: ../../x\n\nCard Name: CON\nType: Land\n");
    sandbox.run("render a/b/set.txt --dpi 10");
    assert_eq!(
        sandbox.files(""),
        [
            "a/b/.cardwright-files",
            "a/b/DPI010/CON_.png",
            "a/b/DPI010/x.png",
            "a/b/GenCard.log",
            "a/b/set.txt"
        ]
    );
}

#[test]
fn escape_codes_in_a_deck_reach_neither_the_terminal_nor_the_log() {
    let sandbox = Sandbox::new();
    sandbox.write("\x1b[2J.dck", playdeck("\x1b]0;x\x07", "9 4 Bad\x1b[31mlands\u{9B}"));
    let said: String = ["check .", "check . --json", "fix .", "search bad .", "show \x1b[2J.dck"]
        .map(|command| sandbox.run(command))
        .iter()
        .flat_map(|ran| [ran.out.as_str(), &ran.err])
        .collect();
    let log =
        sandbox.files("cardwright-out").into_iter().find(|name| name.ends_with(".log")).unwrap();
    assert!(said.contains("lands"));
    assert!(
        !(said + &sandbox.read(&format!("cardwright-out/{log}")))
            .contains(['\x1b', '\x07', '\u{9B}'])
    );
}

#[test]
fn markup_in_a_ruling_stays_text() {
    let sandbox =
        with_set("Card Name: A\"><b\nSave As: A\nRulings: <script>alert(1)</script> & more\n");
    sandbox.run("render set.txt --dpi 10 --rulings");
    assert!(sandbox.read("Rulings/A.html").contains("&lt;script&gt;alert"));
    assert!(
        ["A", "index"]
            .map(|page| sandbox.read(&format!("Rulings/{page}.html")))
            .iter()
            .all(|page| !page.contains("<script>alert") && !page.contains("A\"><b"))
    );
}

#[test]
fn escape_codes_in_a_sets_name_do_not_reach_its_log() {
    let sandbox = Sandbox::empty();
    sandbox.write("\x1b[2J.txt", "Card Name: A\nCost: ?\n");
    sandbox.run("render \x1b[2J.txt --dpi 10").exits(1);
    assert!(!sandbox.read("GenCard.log").contains('\x1b'));
}
