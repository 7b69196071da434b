//! These tests follow a designer from the last slips to the pictures and the other programs.

use crate::sandbox::Sandbox;

fn with_set(cards: &str) -> Sandbox {
    let sandbox = Sandbox::empty();
    sandbox.write("s.txt", format!("Format: 2\nSet Code: TRY\n\n{cards}"));
    sandbox
}

fn with_art(sandbox: &Sandbox, name: &str) {
    std::fs::create_dir_all(sandbox.path("Artwork")).unwrap();
    image::RgbImage::new(80, 60).save(sandbox.path(format!("Artwork/{name}.png"))).unwrap();
}

/// Exports the set for Magic Set Editor, and returns one file of the archive.
fn for_mse(sandbox: &Sandbox, name: &str) -> Vec<u8> {
    sandbox.run("export s.txt --to mse --out out");
    let mut archive =
        zip::ZipArchive::new(std::io::Cursor::new(sandbox.bytes("out/s.mse-set"))).unwrap();
    let mut bytes = Vec::new();
    std::io::Read::read_to_end(&mut archive.by_name(name).unwrap(), &mut bytes).unwrap();
    bytes
}

#[test]
fn a_legend_has_a_short_name_and_any_other_card_its_whole_one() {
    let sandbox = with_set(
        "Card Name: Mirra, the Shy\nRules Text: <short> naps.\n\nCard Name: Old Owl\nRules Text: <short> naps.\n\nCard Name: Isa of the Deep\nRules Text: <short> naps.\n",
    );
    sandbox.run("show s.txt").says("Mirra naps.").says("Old Owl naps.").says("Isa naps.");
}

#[test]
fn cards_without_art_are_found_and_counted_in_an_export() {
    let sandbox = with_set("Card Name: Painted\nType: Instant\n\nCard Name: Bare\nType: Instant\n");
    with_art(&sandbox, "Painted");
    assert!(!sandbox.run("cards not:illustrated s.txt").says("Bare").out.contains("Painted"));
    sandbox.run("export s.txt --to gallery --dpi 20").says("generated one on 1 card");
}

#[test]
fn upright_turns_only_the_cards_that_are_read_from_the_side() {
    let sandbox =
        with_set("Card Name: Siege\nType: Battle\nDefense: 4\n\nCard Name: Zap\nType: Instant\n");
    sandbox.run("render s.txt --dpi 30");
    sandbox.run("render s.txt --dpi 30 --upright").exits(0);
    assert_eq!(
        ["Siege", "Zap"].map(|name| sandbox.picture(&format!("DPI030/{name}.png")).dimensions()),
        [(104, 74), (74, 104)]
    );
}

#[test]
fn one_missing_file_is_one_problem() {
    let sandbox = Sandbox::empty();
    sandbox.write(
        "s.txt",
        "Format: 2\nSymbol: gone.svg\n\nCard Name: A\n\nCard Name: B\n\nCard Name: C\n",
    );
    assert_eq!(
        sandbox
            .run("render s.txt --dpi 20")
            .says("3 cards need it")
            .err
            .matches("gone.svg")
            .count(),
        1
    );
}

#[test]
fn a_missing_token_is_made_from_its_sentence_only_when_that_is_accepted() {
    let rules =
        "Create a 1/1 white and blue Bird artifact creature token with flying and \"T: Scry 1.\"";
    let sandbox =
        with_set(&format!("Card Name: Flock\nCost: W\nType: Sorcery\nRules Text: {rules}\n"));
    sandbox.run("fix s.txt --accept likely --in-place");
    assert!(!sandbox.read("s.txt").contains("Card Name: Bird"));
    sandbox.run("fix s.txt --accept all --in-place");
    sandbox.run("show s.txt").says("Token Artifact Creature").says("Flying").says("{T}: Scry 1.");
    assert!(!sandbox.run("check s.txt").out.contains("token"));
}

#[test]
fn another_cards_name_is_doubted_only_where_a_card_names_itself() {
    let sandbox = with_set(
        "Card Name: Ash Wolf\nType: Instant\n\nCard Name: Sea Wolf\nType: Enchantment\nRules Text: When Ash Wolf enters, scry 1.\n\nCard Name: Call\nType: Instant\nRules Text: Destroy each permanent named Ash Wolf.\n",
    );
    sandbox.run("fix s.txt --accept all --in-place");
    let text = sandbox.read("s.txt");
    assert!(text.contains("When Sea Wolf enters") && text.contains("named Ash Wolf"), "{text}");
}

#[test]
fn mse_gets_art_in_the_shape_of_its_box_and_a_marker_for_each_chapter() {
    let sandbox = with_set(
        "Card Name: Tale\nType: Enchantment - Saga\nRules Text: I - Scry 1.\n  II - Scry 2.\n",
    );
    with_art(&sandbox, "Tale");
    assert_eq!(
        image::load_from_memory(&for_mse(&sandbox, "image1")).unwrap().into_rgb8().dimensions(),
        (314, 758)
    );
    assert!(
        String::from_utf8(for_mse(&sandbox, "set"))
            .unwrap()
            .contains("snap_chapter_to_box: 1,2,0,")
    );
}

#[test]
fn a_deck_for_cockatrice_has_the_names_and_ids_of_its_sets_export() {
    let sandbox = with_set("Card Name: Zap\nType: Land\n\nCard Name: Heatstroke\nType: Land\n");
    sandbox.write("real.json", r#"[{"name": "Zap", "type_line": "Instant"}, {"name": "Heat Stroke", "type_line": "Instant"}]"#);
    sandbox.run("catalog add real real.json").exits(0);
    sandbox.write("d.txt", "2 Zap\n1 Heatstroke\n");
    sandbox.run("export s.txt --to cockatrice --dpi 20 --out set");
    let set = sandbox.read("set/customsets/s.xml");
    let id = set.split("uuid=\"").nth(1).unwrap().split('"').next().unwrap();
    sandbox.run("export d.txt --to cockatrice --cards s.txt --dpi 20 --out deck");
    for deck in [
        sandbox.run("convert d.txt --to cockatrice --cards s.txt --out -").out,
        sandbox.read("deck/decks/d.cod"),
    ] {
        assert!(
            deck.contains(&format!(r#"name="Zap (TRY)" uuid="{id}""#))
                && deck.contains(r#"name="Heatstroke""#),
            "{deck}"
        );
    }
}

#[test]
fn a_legendary_token_gets_its_own_name_and_a_band_its_symbols() {
    let sandbox = with_set(
        "Card Name: Call\nType: Sorcery\nRules Text: Create Pip, a legendary 2/1 red Ape creature token.\n\nCard Name: Pupil\nType: Creature\nPow/Tgh: 1/1\nRules Text: Level up 1\n  [Level 4+] T: Add G. | 3/3\n",
    );
    sandbox.run("fix s.txt --accept all --in-place");
    assert!(sandbox.read("s.txt").contains("Token Legendary Creature - Ape\n"));
    sandbox.run("show s.txt").says("Pip").says("{T}: Add {G}.");
}
