//! This module sets the largest inputs that are accepted.

use super::Diagnostic;

#[derive(Clone, Copy, Debug)]
pub struct SizeLimit {
    pub what: &'static str,
    pub bytes: u64,
}

/// This limits an MSE set or a spreadsheet, both as it is and unpacked.
pub const PACKAGE: SizeLimit =
    SizeLimit { what: "a zip file, packed or unpacked", bytes: 400 << 20 };
pub const DECK: SizeLimit = SizeLimit { what: "a deck", bytes: 16 << 20 };
pub const COLLECTION: SizeLimit = SizeLimit { what: "a collection", bytes: 160 << 20 };
pub const SPOILER: SizeLimit = SizeLimit { what: "a spoiler", bytes: 64 << 20 };
pub const CATALOG: SizeLimit = SizeLimit { what: "a catalog", bytes: 2 << 30 };
/// This limits the catalogs that are read whole. The real ones have a few megabytes.
pub const TABLE: SizeLimit =
    SizeLimit { what: "a catalog that is neither JSON nor XML", bytes: 64 << 20 };
/// This limits lists, settings, themes and fonts.
pub const SUPPORT_FILE: SizeLimit = SizeLimit { what: "a file of this kind", bytes: 64 << 20 };
pub const PIPE: SizeLimit = SizeLimit { what: "what comes through a pipe", bytes: 600 << 20 };
pub const SAVED_STATE: SizeLimit = SizeLimit { what: "saved work", bytes: 256 << 20 };
pub const PICTURE_FILE: SizeLimit = SizeLimit { what: "a picture file", bytes: 512 << 20 };

pub const MOST_CARDS: usize = 100_000;
pub const FIELD_CHARACTERS: usize = 20_000;
pub const PICTURE_PIXELS: u64 = 100_000_000;

/// One line of a deck may have this many copies, which keeps every sum of counts far from overflowing.
pub const COPIES: u32 = 100_000;

impl SizeLimit {
    pub fn refusal(self) -> Diagnostic {
        let size = match self.bytes >> 20 {
            megabytes @ ..1024 => format!("{megabytes} MB"),
            megabytes => format!("{} GB", megabytes >> 10),
        };
        Diagnostic::error(format!("it is larger than {size}, the limit for {}", self.what))
    }

    pub fn check(self, bytes: u64) -> Result<(), Diagnostic> {
        if bytes > self.bytes { Err(self.refusal()) } else { Ok(()) }
    }
}

pub fn check_field(text: &str) -> Result<(), Diagnostic> {
    if text.len() > FIELD_CHARACTERS && text.chars().count() > FIELD_CHARACTERS {
        return Err(Diagnostic::error("this field is longer than 20,000 characters, the limit"));
    }
    Ok(())
}

/// Refuses too many cards in a file that is imported or read as a set.
pub fn check_card_count(count: usize) -> Result<(), Diagnostic> {
    if count > MOST_CARDS {
        return Err(Diagnostic::error("it has over 100,000 cards or rows, the limit")
            .with_hint("split the file"));
    }
    Ok(())
}

/// Refuses too many lines, because a line takes many times its own size in memory once it is read.
fn check_lines(text: &str, most: usize, what: &str) -> Result<(), Diagnostic> {
    if text.len() > most && super::lines::lines(text).nth(most).is_some() {
        let message =
            format!("it has over {} lines, the limit for {what}", super::wording::grouped(most));
        return Err(Diagnostic::error(message).with_hint("split the file"));
    }
    Ok(())
}

pub fn check_deck_lines(text: &str) -> Result<(), Diagnostic> {
    check_lines(text, 250_000, DECK.what)
}

pub fn check_collection_lines(text: &str) -> Result<(), Diagnostic> {
    check_lines(text, 2_500_000, COLLECTION.what)
}

pub fn check_dpi(dpi: u32) -> Result<(), Diagnostic> {
    if (10..=1200).contains(&dpi) {
        Ok(())
    } else {
        Err(Diagnostic::error(format!("{dpi} dpi is not from 10 to 1,200, the limit")))
    }
}
