//! Files are read the same way, however people's editors have saved them.

use crate::sandbox::{Sandbox, cards_of, playdeck};

fn saved_otherwise(text: &str) -> Vec<(&'static str, Vec<u8>)> {
    let utf16 =
        |text: &str, bytes: fn(u16) -> [u8; 2]| text.encode_utf16().flat_map(bytes).collect();
    let marked = format!("\u{FEFF}{text}");
    vec![
        ("clean", text.into()),
        ("CRLF", text.replace('\n', "\r\n").into()),
        ("lone CR", text.replace('\n', "\r").into()),
        ("no final newline", text.trim_end().into()),
        ("spaces at line ends", text.replace('\n', "  \n").into()),
        ("empty rows at both ends", format!("\n\n{text}\n\n").into()),
        ("Windows-1252", encoding_rs::WINDOWS_1252.encode(text).0.into()),
        ("byte order mark", marked.clone().into()),
        ("UTF-16LE", utf16(&marked, u16::to_le_bytes)),
        ("UTF-16BE", utf16(&marked, u16::to_be_bytes)),
    ]
}

/// Writes `name` in each way, and expects the same of `result` every time.
#[track_caller]
fn assert_each(
    sandbox: &Sandbox,
    name: &str,
    text: &str,
    expected: &str,
    result: impl Fn() -> String,
) {
    for (way, bytes) in saved_otherwise(text) {
        sandbox.write(name, bytes);
        assert_eq!(result(), expected, "{way} of {text:?}");
    }
}

#[test]
fn decks() {
    let sandbox = Sandbox::empty();
    for text in [
        &playdeck("A", "434 4 Juzám Djinn").replace('\r', ""),
        "Title\n.434 4 Juzám Djinn\n",
        "4 Juzám Djinn\n",
        "[Main]\n4 Juzám Djinn|ARN\n",
        "My cards\n\nCOUNT;NAME\n;\n4;Juzám Djinn\n",
        "<cockatrice_deck>\n<zone name=\"main\"><card number=\"4\" name=\"Juzám Djinn\"/></zone></cockatrice_deck>\n",
    ] {
        assert_each(&sandbox, "A.dck", text, "main 4 Juzám Djinn", || {
            sandbox.run("show A.dck --json").entries()
        });
    }
}

#[test]
fn catalogs() {
    let sandbox = Sandbox::with_deck("1 4 Juzam Djinn");
    for text in [
        "ID;Full Name\n7;Juzám Djinn\n",
        "Cards of 2016\n\nfull name,id\n,\n\"Juzám Djinn\",7\n",
        "sep=\t\nID\tFull Name\n7.0\tJuzám Djinn\n",
        "ID;Full Name;Coded\n7E+00;Juzám Djinn;1E+00\n",
    ] {
        assert_each(&sandbox, "Manalink.csv", text, ".7\t4\tJuzám Djinn", || {
            sandbox.check("")["fixes"][0]["after"].as_str().unwrap_or("").to_owned()
        });
    }
}

#[test]
fn lists() {
    let sandbox = Sandbox::with_deck("242 4 Terror");
    for text in [
        "Active = yes\n4;Terror;Balance\n",
        "ACTIVE=TRUE\n4 ; terror ; balance\n",
        "Active = 1\n4\tTerror\tBalance\n",
    ] {
        assert_each(&sandbox, "Lists/Trades.txt", text, "10 4 Balance", || {
            cards_of(&sandbox.fixed("--substitute"))
        });
    }
}

#[test]
fn spoilers() {
    let sandbox = Sandbox::empty();
    assert_each(
        &sandbox,
        "set.txt",
        "CARD NAME: Jötun\ncost: 2w\nType: Instant\n",
        "\"Jötun\" \"{2}{W}\"",
        || {
            let face = sandbox.run("show set.txt --json").json()["cards"][0]["faces"][0].take();
            format!("{} {}", face["name"], face["cost"])
        },
    );
}

#[test]
fn settings() {
    let sandbox = Sandbox::with_deck("91 1 Forest");
    assert_each(&sandbox, "cardwright.toml", "# Mine\nMin-Size = 60\n", "60", || {
        sandbox.check("")["violations"][0]["limit"].to_string()
    });
}

#[test]
fn a_no_break_space_in_a_tag_is_refused_and_costs_no_card() {
    let sandbox = Sandbox::empty();
    sandbox.write("A.dek", "<Deck>\n<Cards\u{A0}Quantity=\"4\"\u{A0}Name=\"Terror\"/>\n</Deck>");
    sandbox
        .run("show A.dek")
        .exits(2)
        .says("A.dek:2: error: the XML is broken: a tag holds a no-break space");
}

#[test]
fn a_table_copied_with_its_code_fence_reads() {
    let sandbox = Sandbox::empty();
    sandbox.write("A.csv", "```\nName,Count\nTerror,4\n```\n");
    assert_eq!(sandbox.run("show A.csv --json").entries(), "main 4 Terror");
}

#[test]
fn a_header_value_with_decomposed_accents_keeps_them() {
    let sandbox = Sandbox::with_deck("242 4 Terror");
    assert_eq!(sandbox.check("--set player=Zoe\u{308}")["fixes"][0]["after"], ";Zoë");
}

#[test]
fn a_stray_quote_is_named_and_costs_no_row_of_a_deck_or_a_catalog() {
    let sandbox = Sandbox::with_deck("3 40 Forest");
    sandbox.write("Manalink.csv", "ID;Full Name;Rules Text\n1;Terror;\"Boo\n2;Swamp;\n3;Forest;\n");
    sandbox
        .run("check A.dck")
        .says("Manalink.csv:2: warning: a quote")
        .says("0 fixes, 0 violations");
    sandbox.write("q.csv", "Count,Name\n4,\"Terror\n2,Swamp\n");
    sandbox.run("show q.csv").exits(1).says("q.csv:2").says("6 cards");
}
