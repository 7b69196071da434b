//! These tests convert decks from and for other programs, beginning with the mistakes that other importers have made.

use crate::sandbox::{Sandbox, cards_of};

const NAMES: &str = r#"[{"object":"card","name":"Wax // Wane","layout":"split","card_faces":[{"name":"Wax"},{"name":"Wane"}]},
{"object":"card","name":"Fire // Ice","layout":"split","mtgo_id":8,"card_faces":[{"name":"Fire"},{"name":"Ice"}]},
{"object":"card","name":"Giant // Stomp","layout":"adventure","card_faces":[{"name":"Giant"},{"name":"Stomp"}]},
{"object":"card","name":"Day // Night","layout":"transform","card_faces":[{"name":"Day"},{"name":"Night"}]},
{"object":"card","name":"Dusk // Dawn","layout":"split","card_faces":[{"name":"Dusk"},{"name":"Dawn","oracle_text":"Aftermath"}]},
{"object":"card","name":"Juzám Djinn"},{"object":"card","name":"Aether Vial"},{"object":"card","name":"Hazmat Suit (Used)"},{"object":"card","name":"1996 World Champion"}]"#;

fn read(text: &str) -> String {
    Sandbox::empty().pipe(text, "show - --json").entries()
}

fn with_names() -> Sandbox {
    let sandbox = Sandbox::empty();
    sandbox.write("names.json", NAMES);
    sandbox
}

fn read_with_names(text: &str) -> String {
    with_names().pipe(text, "show - --json --cards names.json").entries()
}

#[test]
fn a_count_may_end_in_x_or_be_absent() {
    assert_eq!(read("4x Shock\nSerra Angel"), "main 4 Shock|main 1 Serra Angel");
}

#[test]
fn names_that_begin_like_headings_are_cards() {
    assert_eq!(
        read("Land Grant\nAbout Face\nCommander Eesha"),
        "main 1 Land Grant|main 1 About Face|main 1 Commander Eesha"
    );
}

#[test]
fn both_spellings_of_a_split_card_are_one_card() {
    assert_eq!(read_with_names("2 Wax/Wane\n1 Wax // Wane"), "main 3 Wax // Wane");
}

#[test]
fn accents_and_ligatures_find_their_cards() {
    assert_eq!(
        read_with_names("1 Juzam Djinn\n1 AEther Vial\n1 Æther Vial"),
        "main 1 Juzám Djinn|main 2 Aether Vial"
    );
}

#[test]
fn a_blank_line_after_the_commander_starts_no_sideboard() {
    assert_eq!(
        read("Commander\n1 Sliver Queen\n\nDeck\n9 Forest"),
        "commander 1 Sliver Queen|main 9 Forest"
    );
}

#[test]
fn text_is_written_with_the_main_deck_first() {
    assert_eq!(
        Sandbox::empty().pipe("SB: 1 Duress\n4 Shock", "convert - --to text").out,
        "4 Shock\n\n1 Duress\n"
    );
}

#[test]
fn a_split_card_is_written_with_one_slash_for_mtgo() {
    with_names()
        .pipe("2 Fire // Ice", "convert - --to mtgo --cards names.json")
        .says("Name=\"Fire/Ice\"");
    assert_eq!(Sandbox::empty().pipe("2 Fire // Ice", "convert - --to text").out, "2 Fire/Ice\n");
}

#[test]
fn each_program_gets_its_own_name_for_a_card_of_two_faces() {
    for (format, names) in [
        ("mws", "Fire/Ice|Giant|Day"),
        ("cockatrice", "Fire // Ice|Giant // Stomp|Day"),
        ("arena", "Fire // Ice|Giant|Day"),
        ("forge", "Fire // Ice|Giant|Day"),
    ] {
        let written = with_names()
            .pipe(
                "1 Fire/Ice\n1 Giant\n1 Day // Night",
                &format!("convert - --to {format} --cards names.json"),
            )
            .out;
        assert_eq!(read(&written).replace("main 1 ", ""), names, "{format}");
    }
}

#[test]
fn a_name_is_looked_up_whole_before_anything_is_stripped() {
    assert_eq!(
        read_with_names("1996 World Champion\n2 Hazmat Suit (Used)"),
        "main 1 1996 World Champion|main 2 Hazmat Suit (Used)"
    );
}

#[test]
fn one_gap_starts_the_sideboard_and_several_are_categories() {
    assert_eq!(read("4 Shock\n\n1 Duress"), "main 4 Shock|side 1 Duress");
    assert_eq!(read("4 Shock\n\n1 Duress\n\n9 Swamp"), "main 4 Shock|main 1 Duress|main 9 Swamp");
}

#[test]
fn in_a_list_with_a_blank_line_after_each_card_the_wider_gap_starts_the_sideboard() {
    let list = "1 Ant\n\n1 Bat\n\n1 Cat\n\n1 Dog\n\n1 Elk\n\n\n\n1 Fox\n\n";
    assert_eq!(read(list), "main 1 Ant|main 1 Bat|main 1 Cat|main 1 Dog|main 1 Elk|side 1 Fox");
}

#[test]
fn every_format_is_told_by_its_content() {
    for (format, text) in [
        ("apprentice", "// Mine\n4 Shock\nSB:2 Duress\n"),
        ("mws", "4 [ON] Shock (3)\nSB: 2 [] Duress\n"),
        ("text", "4x Shock *F* #burn\nSIDEBOARD:\n2 Duress [Discard] ^own^\n"),
        ("arena", "Deck\n4 Shock (M21) 159\n\nSideboard\n2 Duress (DAR) 96\n"),
        ("forge", "[metadata]\nName=X\n[main]\n4 Shock+|ONS|1\n[Sideboard]\n2 Duress\n"),
        ("xmage", "NAME:X\n4 [ONS:227] Shock\nSB: 2 [USG:132] Duress\nLAYOUT MAIN:(1,1)\n"),
        (
            "mtgo",
            r#"<Deck><Cards CatID="1" Quantity="4" Sideboard="false" Name="Shock"/><Cards CatID="2" Quantity="2" Sideboard="true" Name="Duress"/></Deck>"#,
        ),
        (
            "cockatrice",
            r#"<cockatrice_deck><zone name="main"><card number="4" name="Shock"/></zone><zone name="side"><card number="2" name="Duress"/></zone></cockatrice_deck>"#,
        ),
        ("csv", "sep=,\nCard Name,Quantity,Sideboarded\nShock,4,No\nDuress,2,Yes\n"),
    ] {
        let shown = Sandbox::empty().pipe(text, "show - --json");
        assert_eq!(shown.json()["format"], format);
        assert_eq!(shown.entries(), "main 4 Shock|side 2 Duress", "{format}");
    }
}

#[test]
fn a_piped_list_becomes_a_deck_that_check_passes() {
    let sandbox = Sandbox::new();
    sandbox
        .pipe(
            "Deck\n4 lightning bolt (M10) 146\n36 Mountain (M10) 242\n",
            "convert - --to manalink --out A.dck",
        )
        .exits(0);
    assert_eq!(cards_of(&sandbox.read("A.dck")), "145 4 Lightning Bolt|164 36 Mountain");
    sandbox.run("check A.dck").exits(0);
}

#[test]
fn a_card_without_an_id_is_an_error_and_nothing_is_written() {
    let sandbox = Sandbox::new();
    for format in ["manalink", "mtgo", "mtgo-binary"] {
        sandbox
            .pipe("4 Brainstorm\n9 Island", &format!("convert - --to {format} --out A.out"))
            .exits(2)
            .says("Brainstorm");
        assert!(!sandbox.path("A.out").exists());
    }
}

#[test]
fn what_the_target_cannot_hold_is_reported() {
    Sandbox::empty()
        .pipe("Commander\n1 Sliver Queen *F*\nDeck\n9 Forest", "convert - --to apprentice")
        .exits(1)
        .says("has no commander")
        .says("1 foil mark");
}

#[test]
fn many_files_are_converted_at_once_and_no_source_is_overwritten() {
    let sandbox = Sandbox::empty();
    sandbox.write("a.dec", "4 Shock\nSB: 1 Duress\n");
    sandbox.write("a.txt", "2 Shock\n");
    sandbox.run("convert a.dec a.txt --to cockatrice").exits(0);
    assert_eq!(sandbox.written(), ["a 2.cod", "a.cod"]);
    sandbox.run("convert a.txt --to arena --out a.txt").exits(2).says("never changed");
}

#[test]
fn a_spelling_needs_a_fix_only_where_its_own_program_refuses_it() {
    for (deck, fixed) in [
        ("Deck\n2 Dusk /// Dawn (AKR) 16\n1 Day / Night (MID) 1\n", ""),
        ("1 Juzam Djinn\n1 Fire/Ice\n", ""),
        ("[Main]\n1 Fire // Ice\n1 Day // Night\n1 Giant // Stomp\n", "1 Day|1 Giant"),
    ] {
        let sandbox = with_names();
        sandbox.write("A.dck", deck);
        assert_eq!(
            crate::sandbox::fields(&sandbox.check("--cards names.json")["fixes"], &["after"]),
            fixed,
            "{deck}"
        );
    }
}

#[test]
fn arena_gets_three_slashes_its_own_set_codes_and_no_set_without_a_number() {
    let ran = with_names().pipe(
        "1 Dusk // Dawn\n1 Giant (YMID) 4\n1 Day [MID]\n",
        "convert - --to arena --cards names.json",
    );
    assert_eq!(
        ran.says("cannot hold 1 set code").out,
        "Deck\n1 Dusk /// Dawn\n1 Giant (Y22) 4\n1 Day\n"
    );
}

#[test]
fn a_name_of_two_parts_that_no_catalog_explains_is_warned_of() {
    Sandbox::empty()
        .pipe("1 Day // Night", "convert - --to forge")
        .exits(1)
        .says("Day // Night is written as a split card");
    Sandbox::empty().pipe("[Main]\n1 Fire // Ice", "convert - --to arena").exits(0);
}

#[test]
fn xmage_gets_no_count_over_99() {
    assert_eq!(
        read(&Sandbox::empty().pipe("200 Mountain", "convert - --to xmage").out),
        "main 99 Mountain|main 99 Mountain|main 2 Mountain"
    );
}

#[test]
fn xml_holds_no_character_that_it_forbids() {
    Sandbox::empty().pipe("4 Terror\u{FFFF}", "convert - --to cockatrice").says("name=\"Terror\"");
}

#[test]
fn an_octgn_deck_is_read_and_mended_in_its_own_text() {
    let sandbox = Sandbox::new();
    let deck = "<?xml version=\"1.0\"?>\n<deck game=\"g\">\n<section name=\"Main\">\n<card qty=\"4\" id=\"a\">terror</card>\n</section>\n<section name=\"Sideboard\"><card qty=\"2\" id=\"b\">Balance</card></section>\n</deck>\n";
    sandbox.write("A.o8d", deck);
    assert_eq!(sandbox.run("convert A.o8d --to text --out -").out, "4 Terror\n\n2 Balance\n");
    sandbox.run("fix . --flat");
    assert_eq!(sandbox.read("cardwright-out/A.o8d"), deck.replace("terror", "Terror"));
    sandbox.write("A.o8d", deck.replace("terror", "Savanah Lions"));
    sandbox.run("fix . --flat --accept likely");
    assert!(sandbox.read("cardwright-out/A.o8d").contains(
        "<card qty=\"4\" id=\"00000000-0000-0000-0000-000000000000\">Savannah Lions</card>"
    ));
}

#[test]
fn a_table_has_moxfields_columns_and_no_cell_that_runs() {
    let table = Sandbox::empty()
        .pipe("1 Ach, Hans (UNH) 116 *F*\n2 +2 Mace\n1 =cmd(a)\n", "convert - --to csv")
        .out;
    assert_eq!(
        table,
        "Count,Name,Edition,Collector Number,Foil\r\n1,\"Ach, Hans\",unh,116,foil\r\n2,+2 Mace,,,\r\n1,'=cmd(a),,,\r\n"
    );
}
