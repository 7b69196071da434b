//! This module sets one line of lettering, such as a name or a type line.

use super::Renderer;
use super::geometry::{Rect, Rgb};
use super::item::{Lettering, Region};
use super::theme::{Align, Ink, Slot};
use crate::card::Border;
use crate::card::rich_text::typeset;

const PALE_INK: Rgb = Rgb([251, 248, 238]);
/// A line that is too long is condensed by the first of these percentages that lets it fit, and shrinks only after that.
const CONDENSING: [u8; 4] = [5, 10, 15, 20];

/// This describes what lies behind some lettering, which decides the colour of the ink.
#[derive(Clone, Copy)]
pub struct Ground {
    pub border: Border,
    pub is_frame_pale: bool,
    pub is_dark_bar: bool,
}

impl Renderer {
    /// Sets the text on the lower edge of `line`. It has its slot's size, or is made smaller until it fits.
    pub(super) fn caption(
        &self,
        text: &str,
        slot: &Slot,
        line: Rect,
        region: Region,
        ground: Ground,
    ) -> Option<Lettering> {
        if text.is_empty() {
            return None;
        }
        let mut text = self.fonts.shape(slot.font, &typeset(text));
        let room = line.width.max(1.0);
        let usual = slot.letter_size();
        if text.width * usual > room {
            let fits = |percent: &u8| text.width * usual * f32::from(100 - percent) <= 100.0 * room;
            text =
                text.condensed(CONDENSING.into_iter().find(fits).unwrap_or(CONDENSING[3])).into();
        }
        let mut fitting = room / text.width.max(0.01);
        if fitting > 1.0 {
            // Sizes go in half steps, so that few sets of glyphs serve all cards.
            fitting = (fitting * 2.0).floor() / 2.0;
        }
        let size = usual.min(fitting);
        let color = match (slot.color, ground.border) {
            _ if ground.is_dark_bar => PALE_INK,
            (Some(Ink::AgainstFrame), _) if !ground.is_frame_pale => PALE_INK,
            (Some(Ink::AgainstFrame), _) => self.theme.text.color,
            (None, _) => self.theme.text.color,
            (Some(Ink::Color(color)), _) => color,
            (Some(Ink::AgainstBorder), Border::Black) => self.theme.card.white,
            (Some(Ink::AgainstBorder), Border::White) => self.theme.card.black,
        };
        Some(Lettering {
            x: line.x + slot.align.unwrap_or(Align::Left).offset(room - text.width * size),
            baseline: line.bottom() - (usual - size) * 0.3,
            text,
            size,
            color,
            shadow: if matches!(slot.color, Some(Ink::AgainstFrame)) && ground.is_frame_pale {
                0.0
            } else {
                slot.shadow * size / usual
            },
            region,
        })
    }
}
