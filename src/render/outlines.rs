//! A font's outlines, loaded a few glyphs at a time.
//!
//! fontdue loads every glyph that a font's character map names, which was half of the time of drawing one card. So it is
//! given a copy of the font with a map that names only the glyphs wanted.

use std::sync::{Arc, Mutex, PoisonError};

use super::cache::Cache;
use super::font::FontFile;

const GLYPHS_IN_A_BLOCK: u16 = 32;
/// fontdue keeps an empty place for each of a font's glyphs.
const BYTES_FOR_A_PLACE: usize = 100;
const MAP_LENGTH: usize = 40;

pub struct Outlines {
    /// The font, with room for the map at its end.
    copy: Mutex<Vec<u8>>,
    index: u32,
    glyphs: u16,
    blocks: Cache<u16, Option<fontdue::Font>>,
}

fn number_at(bytes: &[u8], at: usize) -> Option<usize> {
    Some(u32::from_be_bytes(*bytes.get(at..)?.first_chunk()?) as usize)
}

/// Where the record of the `cmap` table is, in a font or in a collection of fonts.
fn map_record(file: FontFile) -> Option<usize> {
    let start: usize = if file.bytes.starts_with(b"ttcf") {
        number_at(file.bytes, 12 + 4 * file.index as usize)?
    } else {
        0
    };
    let tables: usize = number_at(file.bytes, start + 4)? >> 16;
    (0..tables)
        .map(|table| start + 12 + 16 * table)
        .find(|&record| {
            file.bytes
                .get(record..record + 16)
                .is_some_and(|record| record.starts_with(b"cmap"))
        })
}

/// A map of format 12, from as many letters to the glyphs `first` to `last`.
fn map(first: u16, last: u16) -> Vec<u8> {
    let numbers: [u32; MAP_LENGTH / 4] = [
        1,
        0x0003_000A,
        12,
        12 << 16,
        28,
        0,
        1,
        0,
        u32::from(last - first),
        u32::from(first),
    ];
    numbers.into_iter().flat_map(u32::to_be_bytes).collect()
}

impl Outlines {
    pub fn of(file: FontFile) -> Option<Self> {
        let glyphs: u16 = ttf_parser::Face::parse(file.bytes, file.index)
            .ok()?
            .number_of_glyphs();
        let (record, mut copy): (usize, Vec<u8>) =
            (map_record(file)?, [file.bytes, &[0; MAP_LENGTH]].concat());
        let place: [[u8; 4]; 2] =
            [u32::try_from(file.bytes.len()).ok()?, MAP_LENGTH as u32].map(u32::to_be_bytes);
        copy[record + 8..record + 16].copy_from_slice(place.as_flattened());
        Some(Self {
            copy: Mutex::new(copy),
            index: file.index,
            glyphs,
            blocks: Cache::new(16 << 20),
        })
    }

    /// A font that can draw this glyph, if there is such a glyph.
    pub fn with_glyph(&self, id: u16) -> Arc<Option<fontdue::Font>> {
        let first: u16 = id - id % GLYPHS_IN_A_BLOCK;
        if id >= self.glyphs {
            return Arc::new(None);
        }
        self.blocks
            .get(first, usize::from(self.glyphs) * BYTES_FOR_A_PLACE, || {
                let mut copy = self.copy.lock().unwrap_or_else(PoisonError::into_inner);
                let at: usize = copy.len() - MAP_LENGTH;
                copy[at..].copy_from_slice(&map(
                    first,
                    (first + (GLYPHS_IN_A_BLOCK - 1)).min(self.glyphs - 1),
                ));
                fontdue::Font::from_bytes(
                    copy.as_slice(),
                    fontdue::FontSettings {
                        scale: 60.0,
                        collection_index: self.index,
                        load_substitutions: false,
                    },
                )
                .ok()
            })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_glyph_is_drawn_as_from_the_whole_font() {
        let file = FontFile {
            bytes: super::super::font::shipped("italic").unwrap(),
            index: 0,
        };
        let whole = fontdue::Font::from_bytes(
            file.bytes,
            fontdue::FontSettings {
                scale: 60.0,
                ..Default::default()
            },
        )
        .unwrap();
        let outlines = Outlines::of(file).unwrap();
        for id in "?_gЖ”"
            .chars()
            .map(|letter| whole.lookup_glyph_index(letter))
        {
            assert_eq!(
                outlines
                    .with_glyph(id)
                    .as_ref()
                    .as_ref()
                    .unwrap()
                    .rasterize_indexed(id, 30.0),
                whole.rasterize_indexed(id, 30.0)
            );
        }
        assert!(outlines.with_glyph(u16::MAX).is_none());
    }
}
