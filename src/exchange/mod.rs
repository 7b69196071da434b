//! This module imports and exports the sets of other programs. Nothing here touches the disk.

mod cockatrice;
pub mod cockatrice_names;
mod confine;
mod draftmancer;
mod gallery;
mod json;
mod mpc;
pub mod mse;
pub mod packed;
pub mod sheet;
mod tts;

use std::path::Path;

use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};

use crate::card::{Card, Face, Layout, ManaSymbol, Variant};
use crate::catalog::Catalog;
use crate::parallel;
use crate::render::Canvas;
use crate::spoiler::set::Preamble;
use crate::spoiler::set::header::SetHeader;
use crate::text::wording::unknown_name;
use crate::text::{Diagnostic, Outcome};

/// This is large enough to read on any screen, and takes about 100 KB a card.
const PLAY_DPI: u32 = 240;
const JPEG_QUALITY: u8 = 86;

/// This holds the contents of another program's file, converted to a set.
#[derive(Default)]
pub struct Imported {
    pub preamble: std::sync::Arc<Preamble>,
    /// Each string holds one card's records in the set format.
    pub cards: Vec<String>,
    /// These are the pictures, each with its path from the set's folder.
    pub files: Vec<(String, Vec<u8>)>,
    /// The notes say how the file was understood, and what could not be carried over.
    pub notes: Vec<Diagnostic>,
}

impl Imported {
    pub fn text(&self) -> String {
        let mut text = crate::spoiler::set::write::set(&self.preamble, []);
        for card in &self.cards {
            text += &format!("\n{card}\n");
        }
        text
    }
}

pub struct ExportTarget {
    pub name: &'static str,
    /// This says in a few words what the target makes.
    pub about: &'static str,
    /// This is true if the exported files refer to their pictures by address.
    pub is_hosted: bool,
    /// This is true if the export is for the designer alone, and so keeps the cut cards.
    pub is_own_copy: bool,
    /// This writes the files, and returns a line that tells the user what to do with them.
    pub write: fn(&ExportOrder<'_>) -> Outcome<String>,
}

#[rustfmt::skip]
pub const TARGETS: [ExportTarget; 8] = [
    ExportTarget { name: "cockatrice", about: "for Cockatrice", is_hosted: false, is_own_copy: false, write: cockatrice::write },
    ExportTarget { name: "draftmancer", about: "for Draftmancer", is_hosted: true, is_own_copy: false, write: draftmancer::write },
    ExportTarget { name: "tts", about: "for Tabletop Simulator", is_hosted: true, is_own_copy: false, write: tts::write },
    ExportTarget { name: "mpc", about: "for MakePlayingCards", is_hosted: false, is_own_copy: false, write: mpc::write },
    ExportTarget { name: "gallery", about: "a web gallery", is_hosted: false, is_own_copy: false, write: gallery::write },
    ExportTarget { name: "mse", about: "for Magic Set Editor", is_hosted: false, is_own_copy: true, write: mse::write },
    ExportTarget { name: "csv", about: "a spreadsheet (CSV)", is_hosted: false, is_own_copy: true, write: sheet::write },
    ExportTarget { name: "json", about: "JSON, as Scryfall's", is_hosted: true, is_own_copy: false, write: json::write },
];

pub fn target(name: &str) -> Outcome<&'static ExportTarget> {
    TARGETS
        .iter()
        .find(|target| target.name.eq_ignore_ascii_case(name))
        .ok_or_else(|| unknown_name("target", name, &TARGETS.map(|target| target.name)))
}

impl ExportTarget {
    /// Says whether the target links to the addresses of a card's scans, and so needs no picture of the card.
    pub fn links_to(&self, card: &Card) -> bool {
        self.name == "tts" && tts::is_linked(card)
    }
}

/// An export draws its cards and writes its files through this trait.
pub trait Works: Sync {
    /// Draws each side of a card.
    fn draw(&self, card: &Card, dpi: u32) -> Outcome<Vec<Canvas>>;
    fn card_back(&self, dpi: u32) -> Canvas;
    /// Draws a symbol, and returns it as a PNG file.
    fn icon(&self, card: &Card, symbol: ManaSymbol, side: u32) -> Outcome<Vec<u8>>;
    /// Returns a face's own picture as a JPEG, cut to a size. Nothing of its file is kept but the pixels.
    fn art(&self, card: &Card, face: &Face, size: (u32, u32)) -> Option<Vec<u8>>;
    /// Returns the available catalogs, except those that are a designer's set.
    fn real_cards(&self) -> Vec<Catalog>;
    /// Writes a file, by its path in the output folder.
    fn put(&self, name: &str, bytes: &[u8]) -> Outcome<()>;
    fn warn(&self, message: String);
}

pub struct ExportOrder<'a> {
    pub name: &'a str,
    pub is_a_deck: bool,
    /// The code has only capitals and digits.
    pub code: &'a str,
    /// This is a safe name for the main file.
    pub stem: &'a str,
    pub preamble: &'a Preamble,
    pub cards: &'a [(Card, usize)],
    /// This maps a card's index to the number of its copies in the sideboard.
    pub aside: &'a rustc_hash::FxHashMap<usize, usize>,
    /// This resolution takes the place of the target's own.
    pub dpi: Option<u32>,
    /// Each card has a safe file name here for each of its sides.
    pub stems: &'a [Vec<String>],
    /// This is the full path of the output folder.
    pub folder: &'a Path,
    pub base_url: Option<&'a str>,
    pub works: &'a dyn Works,
}

/// Returns a set's code in capitals and digits. Without one, it is the start of the name.
pub fn code_of(header: &SetHeader, name: &str) -> String {
    let letters = crate::text::fold(header.code.as_deref().unwrap_or(name)).to_uppercase();
    let code: String = letters
        .chars()
        .filter(char::is_ascii_alphanumeric)
        .take(if header.code.is_some() { 8 } else { 3 })
        .collect();
    if code.is_empty() { "SET".to_owned() } else { code }
}

fn jpeg(canvas: &Canvas) -> Outcome<Vec<u8>> {
    crate::output::jpeg::encode(canvas, JPEG_QUALITY)
        .map_err(|error| Diagnostic::error(format!("cannot make a JPEG: {error}")))
}

/// Returns the word that both Scryfall and Cockatrice use for the card's layout.
fn layout_word(card: &Card) -> &'static str {
    match (card.layout, card.variant) {
        (_, Some(Variant::Aftermath)) => "aftermath",
        (_, Some(Variant::Modal)) => "modal_dfc",
        (Layout::TwoFaced, _) => "transform",
        (other, _) => other.word(),
    }
}

/// Says whether a player turns the card to read this face.
fn lies_sideways(card: &Card, face: &Face) -> bool {
    (card.layout == Layout::Split && card.variant != Some(Variant::Aftermath))
        || face.has_type("battle")
        || face.has_type("plane")
}

fn url_escaped(path: &str) -> String {
    const ESCAPED: &AsciiSet =
        &NON_ALPHANUMERIC.remove(b'/').remove(b'-').remove(b'_').remove(b'.');
    utf8_percent_encode(path, ESCAPED).to_string()
}

impl ExportOrder<'_> {
    fn each_card(&self) -> impl Iterator<Item = &Card> + Clone {
        self.cards.iter().map(|(card, _)| card)
    }

    /// Draws every card, and hands each side to `take` with the card's index and the side's index.
    fn draw_all(
        &self,
        dpi: u32,
        take: impl Fn(usize, usize, &Canvas) -> Outcome<()> + Sync,
    ) -> Outcome<()> {
        parallel::try_map(self.cards.iter().enumerate(), |(at, (card, _))| {
            let sides = self.works.draw(card, dpi)?;
            sides.iter().enumerate().try_for_each(|(side, canvas)| take(at, side, canvas))
        })?;
        Ok(())
    }

    fn picture(&self, at: usize, side: usize) -> String {
        format!("pictures/{}.jpg", self.stems[at][side])
    }

    fn put_pictures(&self) -> Outcome<()> {
        self.draw_all(self.dpi.unwrap_or(PLAY_DPI), |at, side, canvas| {
            self.works.put(&self.picture(at, side), &jpeg(canvas)?)
        })
    }

    /// Returns the web address that a file of the output folder will have.
    fn hosted(&self, name: &str) -> Option<String> {
        Some(format!("{}/{}", self.base_url?.trim_end_matches('/'), url_escaped(name)))
    }

    /// Returns a distinct number for each card, without the set's size. Cards keep their own numbers if those all
    /// differ.
    fn numbers(&self) -> Vec<String> {
        let plain = |number: &str| {
            number
                .split('/')
                .next()
                .unwrap_or("")
                .chars()
                .filter(char::is_ascii_alphanumeric)
                .collect()
        };
        let own: Vec<String> =
            self.each_card().map(|card| plain(card.number.as_deref().unwrap_or(""))).collect();
        let distinct: rustc_hash::FxHashSet<&String> = self
            .each_card()
            .zip(&own)
            .filter(|(card, number)| !card.is_cut() && !number.is_empty())
            .map(|(_, number)| number)
            .collect();
        if distinct.len() == self.each_card().filter(|card| !card.is_cut()).count() {
            return own;
        }
        let numbers = crate::card::design::numbers(self.each_card());
        numbers.iter().map(|number| plain(number.as_deref().unwrap_or(""))).collect()
    }
}
