//! This module invents cards, decks and pictures, which are the same on every run.

use std::fs;
use std::path::Path;

use image::{Rgb, RgbImage};

use crate::Fallible;

pub const CATALOG_ROWS: usize = 16_000;

/// Returns a number that looks random.
fn scatter(seed: usize) -> usize {
    let mixed = (seed as u64 + 1).wrapping_mul(0x9E37_79B9_7F4A_7C15);
    ((mixed ^ (mixed >> 29)).wrapping_mul(0xBF58_476D_1CE4_E5B9) >> 33) as usize
}

pub fn name(card: usize) -> String {
    const SYLLABLES: [&str; 16] = [
        "ar", "bel", "cor", "dun", "esh", "fal", "gor", "hin", "ith", "jor", "kel", "lum", "mor",
        "nax", "oth", "pyr",
    ];
    let word = |bits: usize| [0, 4, 8].map(|shift| SYLLABLES[bits >> shift & 15]).concat();
    format!("S{} T{}", word(scatter(card / 64) % 64 * 64 + card % 64), word(card / 64))
}

pub fn rules(card: usize) -> String {
    let abilities = [
        "Whenever a lantern you control goes dark, each opponent loses 2 life and you draw a card.",
        "1W, T: Put a wick counter on target creature. (It glows while it has one.)",
        "At the beginning of your upkeep, you may return a card from your graveyard to your hand.",
    ];
    abilities[..=scatter(card) % 3].join("\n\t")
}

/// Each card has a picture of its own, if `Artwork` holds one.
pub fn spoiler(cards: usize) -> String {
    let record = |card: usize| {
        let cost = ["2W", "1UU", "3B", "XR", "4GG", "1WU", "5", "2(R/G)"][card % 8];
        format!(
            "Card Name: {}\nCost: {cost}\nType: Creature - Spirit\nPow/Tgh: 2/3\nRules Text: {}\nFlavor Text: It was here before the lamps were lit.\nRarity: U\nCard #: {}/{cards}\nArtist: Nobody\n\n",
            name(card),
            rules(card),
            card + 1
        )
    };
    (0..cards).map(record).collect()
}

/// Returns a height from 0 to 255, in a landscape whose hills and hollows are `2^scale` pixels wide.
fn noise(x: usize, y: usize, scale: usize, seed: usize) -> usize {
    let size: usize = 1 << scale;
    let [column, row]: [usize; 2] = [x >> scale, y >> scale];
    let along = |row: usize| {
        let [left, right] =
            [column, column + 1].map(|column| scatter(seed << 24 | row << 12 | column) % 256);
        left * (size - x % size) + right * (x % size)
    };
    (along(row) * (size - y % size) + along(row + 1) * (y % size)) >> (2 * scale)
}

/// Writes a JPEG of 1200 by 900 with detail at every scale, like a photograph. It takes about two bits a pixel.
pub fn picture(card: usize, path: &Path) -> Fallible {
    let picture = RgbImage::from_fn(1200, 900, |x, y| {
        let x = x as usize;
        let y = y as usize;
        let light: usize = [(0, 2), (1, 3), (2, 3), (3, 4), (5, 5), (7, 6)]
            .iter()
            .map(|&(scale, weight)| weight * noise(x, y, scale, card * 16 + scale))
            .sum();
        Rgb([8, 9, 10].map(|channel: usize| {
            ((light + 9 * noise(x, y, channel - 3, card * 16 + channel)) / 32) as u8
        }))
    });
    let mut bytes = Vec::new();
    image::codecs::jpeg::JpegEncoder::new_with_quality(&mut bytes, 88).encode_image(&picture)?;
    Ok(fs::write(path, bytes)?)
}

/// Writes a catalog and decks of 20 lines. One line in five has a moved id, and one in fifty a typo as well.
pub fn decks(folder: &Path, count: usize) -> Fallible {
    let rows: String = (0..CATALOG_ROWS)
        .map(|card| format!("{card};{};1;{};7\r\n", name(card), card % 9))
        .collect();
    fs::create_dir_all(folder)?;
    fs::write(
        folder.join("Manalink.csv"),
        format!("ID;Full Name;CODED CARD;Color;Card Type\r\n{rows}"),
    )?;
    for deck in 0..count {
        let line = |at: usize| {
            let card = scatter(deck * 20 + at) % CATALOG_ROWS;
            let fate = scatter(deck * 20 + at + 7) % 50;
            let mut name = name(card);
            if fate == 0 {
                name.remove(3);
            }
            format!(
                ".{}\t3\t{name}\r\n",
                if fate < 10 { (card + 1000) % CATALOG_ROWS } else { card }
            )
        };
        let lines: String = (0..20).map(line).collect();
        fs::write(folder.join(format!("Deck {deck}.dck")), playdeck(deck, &lines))?;
    }
    Ok(())
}

/// Writes a game of 2,000 cards, the text of 16,000, and decks of 20 lines. The game lacks half of the decks' cards.
pub fn decks_with_gaps(folder: &Path, count: usize) -> Fallible {
    const CODED: usize = 2_000;
    /// The decks draw on only this many cards, since real players' decks have many cards in common.
    const WANTED: usize = 3_000;
    fs::create_dir_all(folder)?;
    let rows: String = (0..CODED).map(|card| format!("{card};{};1;1;7\r\n", name(card))).collect();
    fs::write(
        folder.join("Manalink.csv"),
        format!("ID;Full Name;CODED CARD;Color;Card Type\r\n{rows}"),
    )?;
    let card = |card: usize| {
        let cost = format!("{{{}}}{{{}}}", scatter(card) % 6, &"WUBRG"[card % 5..][..1]);
        let text = format!("{}\nThe {} can't block.", rules(card), name(card % 400));
        let object = serde_json::json!({"object": "card", "name": name(card), "mana_cost": cost, "type_line": "Creature — Spirit", "oracle_text": text, "power": (card % 6).to_string(), "toughness": "3"});
        format!("{object}\n")
    };
    fs::write(folder.join("text.jsonl"), (0..CATALOG_ROWS).map(card).collect::<String>())?;
    fs::write(folder.join("cardwright.toml"), "cards = [\"Manalink.csv\", \"text.jsonl\"]\n")?;
    for deck in 0..count {
        let line = |at: usize| {
            let drawn = scatter(deck * 20 + at);
            let card = if at.is_multiple_of(2) { drawn % CODED } else { CODED + drawn % WANTED };
            format!(".{card}\t3\t{}\r\n", name(card))
        };
        fs::write(
            folder.join(format!("Deck {deck}.dck")),
            playdeck(deck, &(0..20).map(line).collect::<String>()),
        )?;
    }
    Ok(())
}

fn playdeck(deck: usize, lines: &str) -> String {
    format!(";Deck {deck}\r\n;\r\n;\r\n;\r\n;\r\n;1\r\n;4th Edition\r\n;\r\n\r\n{lines}")
}
