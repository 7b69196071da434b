//! This module turns a run of text into placed glyphs, which harfrust kerns and joins.

use harfrust::{Buffer, Direction, Script, ShapeOptions, ShapePlan, ShaperFont};

use super::font_file::{FontFile, FontRole};

/// A text that starts with this mark runs from right to left, whatever its letters are.
pub const LEFTWARD_MARK: char = '\u{200F}';

/// A shaper holds a font and the plan for Latin script, which nearly all text is shaped by.
pub struct Shaper {
    font: harfrust::Font,
    latin: ShapePlan,
}

impl Shaper {
    pub fn new(file: FontFile) -> Option<Self> {
        let font = harfrust::Font::new(file.bytes, file.index)?;
        Some(Self {
            latin: ShapePlan::new(&font, Direction::LeftToRight, Some(Script::LATIN), None, &[]),
            font,
        })
    }

    /// Adds a run of one direction at the right of `shaped`. `spare` is the font's place among the spare ones.
    pub(super) fn add(
        &self,
        run: &str,
        direction: Direction,
        spare: Option<usize>,
        shaped: &mut Shaped,
    ) -> Option<()> {
        let mut buffer = Buffer::new();
        buffer.push_str(run);
        buffer.set_direction(direction);
        let is_latin = spare.is_none() && direction == Direction::LeftToRight;
        buffer.set_script(is_latin.then_some(Script::LATIN));
        buffer.guess_segment_properties();
        harfrust::shape(
            &ShaperFont::new(&self.font),
            &mut buffer,
            ShapeOptions::new().plan(is_latin.then_some(&self.latin)),
        )
        .ok()?;
        let em = f32::from(self.font.units_per_em().max(1));
        for (glyph, place) in buffer.glyph_infos().iter().zip(buffer.glyph_positions()) {
            if glyph.glyph_id == 0 {
                shaped
                    .missing
                    .extend(run.get(glyph.cluster as usize..).and_then(|rest| rest.chars().next()));
            }
            let id = GlyphId { spare, id: glyph.glyph_id as u16 };
            shaped.glyphs.push((
                id,
                shaped.width + place.x_offset as f32 / em,
                place.y_offset as f32 / em,
            ));
            shaped.width += place.x_advance as f32 / em;
        }
        Some(())
    }
}

/// This is some text that has been turned into glyphs. Lengths are multiples of the font size.
#[derive(Clone, Debug, Default)]
pub struct Shaped {
    pub text: String,
    pub role: FontRole,
    pub width: f32,
    /// Each glyph comes with its offsets to the right and upward.
    pub(super) glyphs: Vec<(GlyphId, f32, f32)>,
    /// No font has a glyph for these characters.
    pub missing: Vec<char>,
    /// The letters are narrower than the font's own by so many percent.
    pub(super) condensed_by: u8,
}

impl Shaped {
    pub(super) fn breadth(&self) -> f32 {
        1.0 - f32::from(self.condensed_by) / 100.0
    }

    pub(super) fn condensed(&self, percent: u8) -> Self {
        let mut narrow = Self { condensed_by: percent, ..self.clone() };
        let breadth = narrow.breadth();
        narrow.width *= breadth;
        narrow.glyphs.iter_mut().for_each(|(_, right, _)| *right *= breadth);
        narrow
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct GlyphId {
    /// This is the index of the spare font that has the glyph, or None if the role's own font has it.
    pub spare: Option<usize>,
    pub id: u16,
}
