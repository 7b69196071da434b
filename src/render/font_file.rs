//! This module describes a font's file, and the roles that a font can have on a card.

use std::sync::{Mutex, PoisonError};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, serde::Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum FontRole {
    Title,
    #[default]
    Body,
    Italic,
    Bold,
    /// This is for the small print.
    Sans,
}

/// This holds the bytes of a font file, and the font's index in case the file has several.
#[derive(Clone, Copy, Default)]
pub struct FontFile {
    pub bytes: &'static [u8],
    pub index: u32,
}

impl std::fmt::Debug for FontFile {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(out, "a font of {} bytes", self.bytes.len())
    }
}

impl FontFile {
    /// Keeps a copy of the bytes until the program ends, because the shaper borrows its font for good. Each distinct
    /// font is kept once, however often its theme is reloaded.
    pub fn kept(bytes: &[u8], index: u32) -> Self {
        static KEPT: Mutex<Vec<&'static [u8]>> = Mutex::new(Vec::new());
        let mut kept = KEPT.lock().unwrap_or_else(PoisonError::into_inner);
        let known = kept.iter().copied().find(|have| *have == bytes);
        Self { bytes: known.unwrap_or_else(|| *kept.push_mut(bytes.to_vec().leak())), index }
    }

    pub(super) fn outlines(self) -> Option<fontdue::Font> {
        let settings = fontdue::FontSettings {
            scale: 60.0,
            collection_index: self.index,
            load_substitutions: true,
        };
        fontdue::Font::from_bytes(self.bytes, settings).ok()
    }

    pub(super) fn has(self, letter: char) -> bool {
        ttf_parser::Face::parse(self.bytes, self.index)
            .is_ok_and(|face| face.glyph_index(letter).is_some())
    }
}

/// This finds fonts that are installed on the machine.
pub trait InstalledFonts: Sync + std::fmt::Debug {
    fn of_family(&self, family: &str, role: FontRole) -> Option<FontFile>;
    fn with_letter(&self, letter: char, role: FontRole) -> Option<FontFile>;
}
