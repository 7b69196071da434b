//! This module places the marks that say a card has another side, and the dot that shows a back's colours.

use super::Renderer;
use super::font_file::FontRole;
use super::geometry::Rect;
use super::item::{Item, Lettering, Region};
use super::theme::{Content, Slot};
use crate::card::rich_text::typeset;
use crate::card::{Face, Facing, Shown, Variant};

use super::skin::Skin;
use super::symbol::Sprite;

const MOST_SYMBOLS: usize = 8;

impl Renderer {
    /// Returns the room and the items of a `side` or `indicator` slot, or None if the slot does not apply.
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

            _ => return None,
        };
        Some((slot.rect, vec![Item::Sprite(sprite, slot.rect, Region::Hint)]))
    }

    /// Tells of the other side on a strip that has that side's colour.
    pub(super) fn hint(&self, strip: Rect, shown: &Shown<'_>) -> Option<Vec<Item>> {
        let (words, mut symbols) = shown.hint()?;
        symbols.truncate(MOST_SYMBOLS);
        let palette = self.theme.palette(Skin::of(shown.reverse?.1)[0].text_box);
        let side = strip.height * 0.68;
        let margin = self.theme.text.padding[0];
        let step = side * 1.08;
        let text = self.fonts.shape(FontRole::Title, &typeset(&words));
        let room = strip.width - 2.0 * margin - step * symbols.len() as f32;
        let size = side.min(room / text.width.max(0.1)).floor().max(1.0);
        let end = strip.x + margin + text.width * size;
        let baseline = strip.y + strip.height / 2.0 + size * 0.32;
        let color = self.theme.text.color;
        let mut items = vec![
            Item::Wash(
                strip,
                palette.line.mix(palette.ground[0], 0.45),
                self.theme.badges.stripe.saturating_mul(3),
            ),
            Item::Wash(Rect { height: 1.5, ..strip }, palette.deep()[1], 150),
            Item::Text(Lettering {
                x: strip.x + margin,
                baseline,
                text,
                size,
                color,
                shadow: 0.0,
                region: Region::Hint,
            }),
        ];
        for (at, symbol) in symbols.into_iter().enumerate() {
            let rect: Rect = [
                end + margin / 2.0 + step * at as f32,
                strip.y + (strip.height - side) / 2.0,
                side,
                side,
            ]
            .into();
            items.push(Item::Sprite(Sprite::Mana(symbol), rect, Region::Hint));
        }
        Some(items)
    }
}
