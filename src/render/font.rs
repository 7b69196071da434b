//! This module holds a theme's fonts, and the installed fonts that stand in for letters which they lack. It draws their
//! glyphs with fontdue.

use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use harfrust::Direction;
use unicode_bidi::ParagraphBidiInfo;

use super::Canvas;
use super::cache::Cache;
use super::font_file::{FontFile, FontRole, InstalledFonts};
use super::geometry::Rgb;
use super::shaping::{GlyphId, LEFTWARD_MARK, Shaped, Shaper};
use crate::text::{Diagnostic, Outcome};

/// A glyph is drawn at this many places within a pixel, so that spacing stays even at any size.
const PHASES: usize = 3;

/// Spare fonts are limited, because each takes memory and time to load.
const MOST_SPARE_FONTS: usize = 6;

pub fn shipped(name: &str) -> Option<&'static [u8]> {
    match name {
        "regular" => Some(include_bytes!(concat!(env!("OUT_DIR"), "/Regular.otf"))),
        "italic" => Some(include_bytes!(concat!(env!("OUT_DIR"), "/Italic.otf"))),
        "semibold" => Some(include_bytes!(concat!(env!("OUT_DIR"), "/Semibold.otf"))),
        "bold" => Some(include_bytes!(concat!(env!("OUT_DIR"), "/Bold.otf"))),
        "sans" => Some(ttf_noto_sans::BOLD),
        _ => None,
    }
}

/// Returns the bytes if they are a font that can be drawn, and an error if not.
pub fn checked(bytes: Vec<u8>) -> Outcome<Vec<u8>> {
    match ttf_parser::Face::parse(&bytes, 0).map(drop) {
        Ok(()) => Ok(bytes),
        Err(cause) => Err(Diagnostic::error(format!("it is no font that can be read: {cause}"))
            .with_hint("name a .ttf or .otf file")),
    }
}

struct Glyph {
    left: i32,
    top: i32,
    width: usize,
    masks: [Vec<u8>; PHASES],
}

pub struct Fonts {
    files: [FontFile; 5],
    installed: Option<&'static dyn InstalledFonts>,
    /// These are the installed fonts that have been loaded to supply a missing letter.
    spares: Mutex<Vec<(FontFile, Arc<fontdue::Font>)>>,
    spare_letters: Cache<char, Option<(usize, FontFile)>>,
    shapers: [OnceLock<Option<Shaper>>; 5],
    outlines: [OnceLock<Option<fontdue::Font>>; 5],
    words: Cache<(FontRole, String), Shaped>,
    glyphs: Cache<(FontRole, GlyphId, u32, u8), Option<Glyph>>,
}

impl Fonts {
    pub fn new(files: [FontFile; 5], installed: Option<&'static dyn InstalledFonts>) -> Self {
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
        self.files[role as usize]
    }

    /// Returns the spare font that has a letter, with its index. If none has it, an installed font becomes a spare.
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

    /// Returns the index of the first role that has the same font, so that a shared font is loaded once.
    pub(super) fn slot(&self, role: FontRole) -> usize {
        self.files
            .iter()
            .position(|file| {
                std::ptr::eq(file.bytes, self.file(role).bytes)
                    && file.index == self.file(role).index
            })
            .unwrap_or(0)
    }

    fn glyph(&self, text: &Shaped, glyph: GlyphId, size: f32) -> Option<Glyph> {
        let role = text.role;
        let spare = glyph.spare.map(|at| {
            Arc::clone(&self.spares.lock().unwrap_or_else(PoisonError::into_inner)[at].1)
        });
        let font = spare.as_deref().or_else(|| {
            self.outlines[self.slot(role)].get_or_init(|| self.file(role).outlines()).as_ref()
        })?;
        (glyph.id < font.glyph_count()).then(|| rasterized(font, glyph.id, size, text.breadth()))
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
                (text.role, glyph, size.to_bits(), text.condensed_by),
                200 + (size * size) as usize,
                || self.glyph(text, glyph, size),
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

/// Squeezes a row of coverage towards its start. `shift` is how far into its first sample the result begins.
fn squeezed(row: &[u8], breadth: f32, shift: f32) -> Vec<u8> {
    let mut sums = vec![0.0; row.len() + 1];
    for (at, &cover) in row.iter().enumerate() {
        let start = shift + at as f32 * breadth;
        let within = (start.floor() + 1.0 - start).min(breadth);
        if let Some([own, next]) = sums.get_mut(start as usize..start as usize + 2) {
            *own += within * f32::from(cover);
            *next += (breadth - within) * f32::from(cover);
        }
    }
    sums.into_iter().take(row.len()).map(|sum| sum as u8).collect()
}

/// `breadth` is the share of its own width that the glyph keeps.
fn rasterized(font: &fontdue::Font, id: u16, size: f32, breadth: f32) -> Glyph {
    let (mut metrics, mut thirds) = font.rasterize_indexed_subpixel(id, size);
    if breadth < 1.0 && metrics.width > 0 {
        let left = metrics.xmin as f32 * breadth;
        let shift = (left - left.floor()) * PHASES as f32;
        let widened = |row: &[u8]| squeezed(&[row, &[0; PHASES]].concat(), breadth, shift);
        thirds = thirds.chunks_exact(metrics.width * PHASES).flat_map(widened).collect();
        metrics.width += 1;
        metrics.xmin = left.floor() as i32;
    }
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

impl Fonts {
    pub fn shape(&self, role: FontRole, text: &str) -> Arc<Shaped> {
        self.words.get((role, text.to_owned()), 200 + 20 * text.len(), || {
            let empty = || Shaped { text: text.to_owned(), role, ..Shaped::default() };
            let mut shaped = empty();
            let is_done = self.add_text(text, &mut shaped).is_some();
            if is_done { shaped } else { Shaped { missing: text.chars().collect(), ..empty() } }
        })
    }

    fn add_text(&self, text: &str, shaped: &mut Shaped) -> Option<()> {
        let own_file = self.file(shaped.role);
        let own =
            self.shapers[self.slot(shaped.role)].get_or_init(|| Shaper::new(own_file)).as_ref()?;
        if text.is_ascii() {
            return own.add(text, Direction::LeftToRight, None, shaped);
        }
        let (levels, runs) = ParagraphBidiInfo::new(text, None).visual_runs(0..text.len());
        for span in runs {
            let is_leftward = levels[span.start].is_rtl();
            let direction =
                if is_leftward { Direction::RightToLeft } else { Direction::LeftToRight };
            let mut parts: Vec<(Option<(usize, FontFile)>, String)> = Vec::new();
            for letter in text[span].chars().filter(|&letter| letter != LEFTWARD_MARK) {
                // An accent or a joiner stays in the font of its letter.
                let is_attached = unicode_width::UnicodeWidthChar::width(letter) == Some(0);
                let spare =
                    if is_attached || own_file.has(letter) { None } else { self.spare(letter) };
                match parts.last_mut() {
                    Some((last, part))
                        if is_attached || last.map(|(at, _)| at) == spare.map(|(at, _)| at) =>
                    {
                        part.push(letter)
                    }
                    _ => parts.push((spare, letter.into())),
                }
            }
            if is_leftward {
                parts.reverse();
            }
            for (spare, part) in parts {
                match spare {
                    Some((at, file)) => {
                        Shaper::new(file)?.add(&part, direction, Some(at), shaped)?
                    }
                    None => own.add(&part, direction, None, shaped)?,
                }
            }
        }
        Some(())
    }
}
