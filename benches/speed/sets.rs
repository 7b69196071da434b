//! This benchmark imports a set from Magic Set Editor, and proofreads a set.

use std::fs;
use std::io::Write;
use std::path::Path;

use crate::measure::{Cost, cost};
use crate::{Fallible, inputs};

const IMPORTED: usize = 700;
const PROOFREAD: usize = 350;

fn mse_card(card: usize) -> String {
    format!(
        "card:\n\tname: {}\n\tcasting cost: 2W\n\timage: image{card}\n\tsuper type: <word-list-type>Creature</word-list-type>\n\tsub type: Spirit\n\
         \trule text:\n\t\t<kw-a>Flying</kw-a>\n\t\t{}\n\tflavor text: <i-flavor>It was here before.</i-flavor>\n\tpower: 2\n\ttoughness: 3\n",
        inputs::name(card),
        inputs::rules(card)
            .replace("\n\t", "\n\t\t")
            .replace("1W, T", "<sym-auto>1W</sym-auto>, <sym-auto>T</sym-auto>")
    )
}

pub fn run(folder: &Path) -> Fallible {
    // MSE keeps art at the size of the frame's window.
    inputs::picture(0, &folder.join("art.jpg"))?;
    image::open(folder.join("art.jpg"))?.thumbnail(316, 231).save(folder.join("art.png"))?;
    let art = fs::read(folder.join("art.png"))?;
    let mut archive = zip::ZipWriter::new(fs::File::create(folder.join("set.mse-set"))?);
    archive.start_file("set", zip::write::SimpleFileOptions::default())?;
    write!(
        archive,
        "mse version: 0.3.8\ngame: magic\nstylesheet: m15\n{}",
        (0..IMPORTED).map(mse_card).collect::<String>()
    )?;
    for card in 0..IMPORTED {
        archive.start_file(format!("image{card}"), zip::write::SimpleFileOptions::default())?;
        archive.write_all(&art)?;
    }
    let megabytes = archive.finish()?.metadata()?.len() / 1_000_000;
    let mut costs: Vec<Cost> = (0..5)
        .map(|run| cost(folder, &format!("import set.mse-set --out {run}/set.txt"), 1))
        .collect::<Fallible<_>>()?;
    costs.sort_by(|first, second| first.seconds.total_cmp(&second.seconds));
    println!("import {IMPORTED} cards with their pictures, {megabytes} MB: {}", costs[2]);
    let slips = inputs::spoiler(PROOFREAD)
        .replace("you draw a card", "you darw 2 cards")
        .replace("to your hand", "to play");
    fs::write(folder.join("set.txt"), format!("Format: 2\n\n{slips}"))?;
    println!("proofread {PROOFREAD} cards: {}", cost(folder, "check set.txt", 9)?);
    Ok(())
}
