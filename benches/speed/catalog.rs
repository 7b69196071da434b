//! This benchmark streams a Scryfall file of 500 MB, and then reopens its 35,000 cards under a name.

use std::fs::{self, File};
use std::io::{BufWriter, Write};
use std::path::Path;

use crate::measure::cost;
use crate::{Fallible, inputs};

const CARDS: usize = 35_000;
const PRINTINGS: usize = 110_000;

pub fn run(folder: &Path) -> Fallible {
    let formats: serde_json::Value = (0..22)
        .map(|format| {
            (format!("format{format}"), if format % 3 == 0 { "not_legal" } else { "legal" })
        })
        .collect();
    let links: serde_json::Value =
        (0..38).map(|link| (format!("link{link}"), "x".repeat(88))).collect();
    let mut file = BufWriter::new(File::create(folder.join("bulk.json"))?);
    for printing in 0..PRINTINGS {
        let card = printing % CARDS;
        let name = inputs::name(card);
        let rules = serde_json::to_string(&inputs::rules(card))?;
        write!(
            file,
            r#"{}{{"object":"card","name":"{name}","layout":"normal","mana_cost":"{{2}}{{W}}","type_line":"Creature — Spirit","oracle_text":{rules},"power":"2","toughness":"3","mtgo_id":{printing},"set":"s{}","collector_number":"{}","rarity":"rare","oracle_id":"{card:036}","released_at":"2020-01-01","prices":{{"usd":"1.25","eur":"0.99"}},"image_uris":{{"large":"https://example.invalid/{printing:069}"}},"legalities":{formats},"uris":{links}}}"#,
            if printing == 0 { "[" } else { ",\n" },
            printing / 300,
            printing % 300
        )?;
    }
    file.write_all(b"]")?;
    file.flush()?;
    fs::write(folder.join("deck.txt"), format!("4 {}\n", inputs::name(1)))?;
    let megabytes = fs::metadata(folder.join("bulk.json"))?.len() / 1_000_000;
    println!(
        "load and keep a Scryfall file of {megabytes} MB: {}",
        cost(folder, "catalog add bulk bulk.json", 1)?
    );
    println!(
        "reopen its {CARDS} cards and check a deck: {}",
        cost(folder, "check deck.txt --cards bulk", 5)?
    );
    let rows: String = (0..50_000)
        .map(|row| format!("2,{},s{}\n", inputs::name(row % CARDS), row / 300))
        .collect();
    fs::write(folder.join("owned.csv"), format!("Count,Name,Edition\n{rows}"))?;
    println!("its figures: {}", cost(folder, "stats deck.txt --cards bulk", 5)?);
    println!(
        "the same with a collection of 50,000 rows: {}",
        cost(folder, "stats deck.txt --cards bulk --collection owned.csv", 5)?
    );
    Ok(())
}
