//! Sets the single lines of a card: its cost, name, type, size and credits.

use super::Renderer;
use super::geometry::Rect;
use super::layout::{CLEARANCE, Item, Lettering, Region};
use super::symbol::Sprite;
use super::theme::{Align, Caption, Geometry, Ink};
use crate::card::rich_text::typeset;
use crate::card::{Border, Face};

impl Renderer {
    /// Sets the cost at the right of the title's line, and returns where the name must end.
    pub(super) fn cost_items(
        &self,
        face: &Face,
        place: &Geometry,
        line: Caption,
        items: &mut Vec<Item>,
    ) -> f32 {
        let (style, count) = (&place.cost, face.cost.0.len() as f32);
        if face.cost.is_empty() {
            return line.right;
        }
        let shrink =
            ((line.right - line.left) * 0.6 / (count * (style.size + style.gap))).clamp(0.01, 1.0);
        let (side, step) = (style.size * shrink, (style.size + style.gap) * shrink);
        let left = line.right - side - (count - 1.0) * step;
        for (at, &symbol) in face.cost.0.iter().enumerate() {
            let rect = Rect {
                x: left + at as f32 * step,
                y: style.top + (style.size - side) / 2.0,
                width: side,
                height: side,
            };
            items.extend((style.shadow > 0.0).then(|| {
                Item::Sprite(
                    Sprite::Shadow,
                    Rect {
                        x: rect.x - style.shadow / 2.0,
                        y: rect.y + style.shadow,
                        ..rect
                    },
                    Region::Cost,
                )
            }));
            items.push(Item::Sprite(Sprite::Mana(symbol), rect, Region::Cost));
        }
        left - CLEARANCE
    }

    /// One line of text, as much smaller than its style as it must be to fit.
    pub(super) fn caption(
        &self,
        text: &str,
        style: Caption,
        region: Region,
        border: Border,
    ) -> Option<Item> {
        let text = self.fonts.shape(
            style.font,
            Some(&typeset(text)).filter(|text| !text.is_empty())?,
        );
        let room = (style.right - style.left).max(1.0);
        // Sizes go in half steps, so that few sets of glyphs serve all cards.
        let fitting = room / text.width.max(0.01);
        let size = style.size.min(if fitting > 1.0 {
            (fitting * 2.0).floor() / 2.0
        } else {
            fitting
        });
        let spare = room - text.width * size;
        let x = style.left
            + if style.align == Align::Left {
                0.0
            } else if style.align == Align::Center {
                spare / 2.0
            } else {
                spare
            };
        let color = match (style.color, border) {
            (Ink::Color(color), _) => color,
            (Ink::AgainstBorder, Border::Black) => self.theme.card.white,
            (Ink::AgainstBorder, Border::White) => self.theme.card.black,
        };
        let shadow = style.shadow * size / style.size;
        Some(Item::Text(Lettering {
            text,
            x,
            baseline: style.baseline - (style.size - size) * 0.3,
            size,
            color,
            shadow,
            region,
        }))
    }
}
