//! Turns text into placed glyphs: unicode-bidi orders its runs, and harfrust kerns and joins their letters.

use std::sync::Arc;

use harfrust::{Buffer, Direction, Script, ShapeOptions, ShapePlan, ShaperFont};
use unicode_bidi::ParagraphBidiInfo;

use super::font::{FontFile, FontRole, Fonts, GlyphId, Shaped};

/// Before a text, it makes that run from right to left, whatever its letters.
pub const LEFTWARD_MARK: char = '\u{200F}';

/// A font, with the plan that nearly all text is shaped by.
pub struct Shaper {
    font: harfrust::Font,
    latin: ShapePlan,
}

impl Shaper {
    fn new(file: FontFile) -> Option<Self> {
        let font = harfrust::Font::new(file.bytes, file.index)?;
        Some(Self {
            latin: ShapePlan::new(&font, Direction::LeftToRight, Some(Script::LATIN), None, &[]),
            font,
        })
    }

    /// Adds a run of one direction at the right of `shaped`. `spare` is the font's place among the spare ones.
    fn add(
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
