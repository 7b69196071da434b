//! This module places the marks that say a card has another side, and the dot that shows a back's colours.

use super::Renderer;
use super::font_file::FontRole;
use super::geometry::{Rect, Rgb};
use super::item::{Item, Lettering, Region};
use super::symbol::Sprite;
use super::theme::{Align, Content, Slot};
use crate::card::rich_text::typeset;
use crate::card::{Face, Facing, Shown, Variant};

const MOST_SYMBOLS: usize = 8;

impl Renderer {
    /// Returns the room and the items of a `side`, `indicator` or `hint` slot, or None if the slot does not apply.
    pub(super) fn side_items(
        &self,
        slot: &Slot,
        face: &Face,
        shown: &Shown<'_>,
    ) -> Option<(Rect, Vec<Item>)> {
        let sprite = match slot.content {
            Content::Indicator => Sprite::Indicator(face.indicator()?),
            Content::Side => Sprite::Roundel(match (shown.variant, shown.reverse?.0) {
                (Some(Variant::Modal), Facing::Front) => "modal_front",
                (Some(Variant::Modal), Facing::Back) => "modal_back",
                (Some(Variant::Meld), _) => "meld",
                (_, Facing::Front) => "front",
                (_, Facing::Back) => "back",
            }),
            Content::Hint => return self.hint(slot, shown),
            _ => return None,
        };
        Some((slot.rect, vec![Item::Sprite(sprite, slot.rect, Region::Hint)]))
    }

    /// Places a few words about the other side on a plate, which is as long as the words and stays within its slot.
    fn hint(&self, slot: &Slot, shown: &Shown<'_>) -> Option<(Rect, Vec<Item>)> {
        let (words, mut symbols) = shown.hint()?;
        symbols.truncate(MOST_SYMBOLS);
        let room = slot.rect;
        let side = slot.rect.height * 0.7;
        let margin = room.height * 0.45;
        let step = side * 1.08;
        let text = self.fonts.shape(FontRole::Title, &typeset(&words));
        let of_symbols = step * symbols.len() as f32;
        let size = side
            .min((room.width - 2.0 * margin - of_symbols) / text.width.max(0.1))
            .floor()
            .max(1.0);
        let width = 2.0 * margin + text.width * size + of_symbols;
        let plate = Rect {
            x: room.x + slot.align.unwrap_or(Align::Left).offset(room.width - width),
            width,
            ..room
        };
        let end = plate.x + margin + text.width * size;
        let baseline = room.y + room.height / 2.0 + size * 0.3;
        let mut items = vec![
            Item::Sprite(Sprite::Pill, plate, Region::Hint),
            Item::Text(Lettering {
                x: plate.x + margin,
                baseline,
                text,
                size,
                color: Rgb::WHITE,
                shadow: 0.0,
                region: Region::Hint,
            }),
        ];
        for (at, symbol) in symbols.into_iter().enumerate() {
            let rect: Rect = [
                end + margin / 2.0 + step * at as f32,
                room.y + (room.height - side) / 2.0,
                side,
                side,
            ]
            .into();
            items.push(Item::Sprite(Sprite::Mana(symbol), rect, Region::Hint));
        }
        Some((plate, items))
    }
}
