//! A theme's fonts, and the installed ones that stand in for letters which they lack. It draws their glyphs with fontdue.

use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use super::Canvas;
use super::cache::Cache;
use super::geometry::Rgb;
use super::shaping::Shaper;
use crate::text::{Diagnostic, Outcome};

/// A glyph is drawn at this many places within a pixel, so that spacing stays even at any size.
const PHASES: usize = 3;

/// Each takes memory and time to load.
const MOST_SPARE_FONTS: usize = 6;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, serde::Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum FontRole {
    Title,
    #[default]
    Body,
    Italic,
    Bold,
}

/// A font's bytes, and its place in them if they hold several.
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
    /// The shaper borrows its font for good. Each distinct font is kept once, however often its theme is reloaded.
    pub fn kept(bytes: &[u8], index: u32) -> Self {
        static KEPT: Mutex<Vec<&'static [u8]>> = Mutex::new(Vec::new());
        let mut kept = KEPT.lock().unwrap_or_else(PoisonError::into_inner);
        let known = kept.iter().copied().find(|have| *have == bytes);
        Self { bytes: known.unwrap_or_else(|| *kept.push_mut(bytes.to_vec().leak())), index }
    }

    fn outlines(self) -> Option<fontdue::Font> {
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

/// The fonts of the machine.
pub trait InstalledFonts: Sync + std::fmt::Debug {
    fn of_family(&self, family: &str, role: FontRole) -> Option<FontFile>;
    fn with_letter(&self, letter: char, role: FontRole) -> Option<FontFile>;
}

pub fn shipped(name: &str) -> Option<&'static [u8]> {
    match name {
        "regular" => Some(include_bytes!(concat!(env!("OUT_DIR"), "/Regular.otf"))),
        "italic" => Some(include_bytes!(concat!(env!("OUT_DIR"), "/Italic.otf"))),
        "semibold" => Some(include_bytes!(concat!(env!("OUT_DIR"), "/Semibold.otf"))),
        "bold" => Some(include_bytes!(concat!(env!("OUT_DIR"), "/Bold.otf"))),
        _ => None,
    }
}

/// The bytes, if they are a font that can be drawn.
pub fn checked(bytes: Vec<u8>) -> Outcome<Vec<u8>> {
    match ttf_parser::Face::parse(&bytes, 0).map(drop) {
        Ok(()) => Ok(bytes),
        Err(cause) => Err(Diagnostic::error(format!("it is no font that can be read: {cause}"))
            .with_hint("name a .ttf or .otf file")),
    }
}

/// Some text in one font. Lengths are in font sizes.
#[derive(Debug, Default)]
pub struct Shaped {
    pub text: String,
    pub role: FontRole,
    pub width: f32,
    /// Each glyph, and its offset to the right and upward.
    pub(super) glyphs: Vec<(GlyphId, f32, f32)>,
    /// Characters that the font has no glyph for.
    pub missing: Vec<char>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct GlyphId {
    /// Which of the spare fonts has it, if the role's own does not.
    pub spare: Option<usize>,
    pub id: u16,
}

struct Glyph {
    left: i32,
    top: i32,
    width: usize,
    masks: [Vec<u8>; PHASES],
}

pub struct Fonts {
    files: [FontFile; 4],
    installed: Option<&'static dyn InstalledFonts>,
    /// Installed fonts that have been taken for a letter.
    spares: Mutex<Vec<(FontFile, Arc<fontdue::Font>)>>,
    spare_letters: Cache<char, Option<(usize, FontFile)>>,
    pub(super) shapers: [OnceLock<Option<Shaper>>; 4],
    outlines: [OnceLock<Option<fontdue::Font>>; 4],
    pub(super) words: Cache<(FontRole, String), Shaped>,
    glyphs: Cache<(FontRole, GlyphId, u32), Option<Glyph>>,
}

impl Fonts {
    pub fn new(files: [FontFile; 4], installed: Option<&'static dyn InstalledFonts>) -> Self {
        Self {
            installed,
            spares: Mutex::default(),
            spare_letters: Cache::new(1 << 16),
            files,
            shapers: Default::default(),
            outlines: Default::default(),
            words: Cache::new(1 << 20),
            glyphs: Cache::new(8 << 20),
        }
    }

    pub(super) fn file(&self, role: FontRole) -> FontFile {
        let [title, body, italic, bold] = self.files;
        match role {
            FontRole::Title => title,
            FontRole::Body => body,
            FontRole::Italic => italic,
            FontRole::Bold => bold,
        }
    }

    /// Which of the spare fonts has a letter. One more is taken from those installed if none has.
    pub(super) fn spare(&self, letter: char) -> Option<(usize, FontFile)> {
        *self.spare_letters.get(letter, 1, || {
            let mut spares = self.spares.lock().unwrap_or_else(PoisonError::into_inner);
            let at = spares.iter().position(|(file, _)| file.has(letter)).unwrap_or(spares.len());
            if at == spares.len() {
                let file = self
                    .installed
                    .filter(|_| at < MOST_SPARE_FONTS)?
                    .with_letter(letter, FontRole::Body)?;
                spares.push((file, Arc::new(file.outlines()?)));
            }
            Some((at, spares[at].0))
        })
    }

    /// The first role that has the same font, so that it is loaded once.
    pub(super) fn slot(&self, role: FontRole) -> usize {
        self.files
            .iter()
            .position(|file| {
                std::ptr::eq(file.bytes, self.file(role).bytes)
                    && file.index == self.file(role).index
            })
            .unwrap_or(0)
    }

    fn glyph(&self, role: FontRole, glyph: GlyphId, size: f32) -> Option<Glyph> {
        let spare = glyph.spare.map(|at| {
            Arc::clone(&self.spares.lock().unwrap_or_else(PoisonError::into_inner)[at].1)
        });
        let font = spare.as_deref().or_else(|| {
            self.outlines[self.slot(role)].get_or_init(|| self.file(role).outlines()).as_ref()
        })?;
        (glyph.id < font.glyph_count()).then(|| rasterized(font, glyph.id, size))
    }

    /// Draws text whose baseline starts at `x`, `y`. These and `size` are in pixels.
    pub fn draw(
        &self,
        canvas: &mut Canvas,
        text: &Shaped,
        (x, y): (f32, f32),
        size: f32,
        color: Rgb,
    ) {
        for &(glyph, right, up) in &text.glyphs {
            let drawn = self.glyphs.get(
                (text.role, glyph, size.to_bits()),
                200 + (size * size) as usize,
                || self.glyph(text.role, glyph, size),
            );
            let Some(glyph) = &*drawn else { continue };
            let thirds = ((x + right * size) * PHASES as f32).round() as i32;
            let corner = (
                thirds.div_euclid(PHASES as i32) + glyph.left,
                (y - up * size).round() as i32 + glyph.top,
            );
            canvas.stencil(
                corner,
                &glyph.masks[thirds.rem_euclid(PHASES as i32) as usize],
                glyph.width,
                color,
            );
        }
    }
}

fn rasterized(font: &fontdue::Font, id: u16, size: f32) -> Glyph {
    let (metrics, thirds) = font.rasterize_indexed_subpixel(id, size);
    let width = metrics.width + 1;
    let mask = |phase: usize| {
        let mut mask = Vec::with_capacity(width * metrics.height);
        for row in thirds.chunks_exact((metrics.width * PHASES).max(1)) {
            mask.extend((0..width).map(|x| {
                let covered =
                    (x * PHASES).saturating_sub(phase)..((x + 1) * PHASES - phase).min(row.len());
                let cover =
                    row[covered].iter().map(|&third| u32::from(third)).sum::<u32>() / PHASES as u32;
                // Ink spreads on paper; without a little of that, thin serifs look grey.
                (cover + cover * (255 - cover) / 640) as u8
            }));
        }
        mask
    };
    Glyph {
        left: metrics.xmin,
        top: -metrics.ymin - metrics.height as i32,
        width,
        masks: std::array::from_fn(mask),
    }
}
