//! This module turns a layout's items into pixels.

use std::sync::Arc;

use super::geometry::{Rect, Rgb};
use super::item::{ArtId, Item, Lettering, Transform};
use super::symbol::Sprite;
use super::{Canvas, Renderer, panel};
use crate::card::ManaSymbol;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Origin {
    Own,
    Generated,
}

/// A supply gives the painter the pictures that items stand for.
pub trait Supply {
    fn art(&mut self, art: ArtId, size: (u32, u32)) -> (Canvas, Origin);
    fn mark(&mut self, room: (u32, u32)) -> Arc<Canvas>;
    fn icon(&mut self, symbol: ManaSymbol, side: u32) -> Arc<Canvas>;
    fn watermark(&mut self, name: &str, room: (u32, u32), colors: [Rgb; 2]) -> Option<Canvas>;
}

#[derive(Clone, Copy)]
pub struct Painter<'a> {
    renderer: &'a Renderer,
    /// One unit of the items' lengths takes this many pixels.
    scale: f32,
    /// This is the origin of the art that was painted last.
    origin: Origin,
}

impl<'a> Painter<'a> {
    pub fn new(renderer: &'a Renderer, scale: f32) -> Self {
        Self { renderer, scale, origin: Origin::Generated }
    }

    pub fn paint(&mut self, canvas: &mut Canvas, items: &[Item], supply: &mut dyn Supply) {
        let Renderer { theme, frames, .. } = self.renderer;
        for item in items {
            match item {
                Item::Group(transform, items) => self.group(canvas, *transform, items, supply),
                Item::Frame(key) => canvas.put((0, 0), &frames.get(theme, *key, self.scale)),
                Item::Art(art, rect, radius) => {
                    let (corner, size) = rect.pixels(self.scale);
                    let (mut picture, origin) = supply.art(*art, size);
                    panel::round_corners(&mut picture, radius * self.scale);
                    // `draw` is slower than `put`, but it keeps the corners of the picture and of the card round.
                    if corner.0 == 0 || *radius > 0.0 {
                        canvas.draw(corner, &picture)
                    } else {
                        canvas.put(corner, &picture)
                    }
                    self.origin = origin;
                }
                Item::Cover(key, coverings) => {
                    let frame = frames.get(theme, *key, self.scale);
                    for covering in coverings {
                        panel::cover(canvas, &frame, covering, theme, self.scale);
                    }
                }
                Item::Mark(rect) => self.mark(canvas, *rect, supply),
                Item::Watermark(name, rect, colors) => {
                    let ((left, top), room) = rect.pixels(self.scale);
                    if let Some(mark) = supply.watermark(name, room, *colors) {
                        let spare = |room: u32, taken: u32| (room as i32 - taken as i32) / 2;
                        canvas.draw(
                            (left + spare(room.0, mark.width), top + spare(room.1, mark.height)),
                            &mark,
                        );
                    }
                }
                Item::Credit(_) if self.origin == Origin::Generated => {}
                Item::Text(text) | Item::Credit(text) => self.text(canvas, text),
                Item::Sprite(sprite, rect, _) => {
                    let size = [rect.width, rect.height]
                        .map(|length| ((length * self.scale).round() as u32).max(1));
                    let drawn = match sprite {
                        Sprite::Mana(symbol) => supply.icon(*symbol, size[1]),
                        _ => self.renderer.sprite(*sprite, size.into()),
                    };
                    canvas.draw(rect.pixels(self.scale).0, &drawn);
                }
                Item::Wash(rect, color, alpha) => {
                    let (corner, size) = rect.pixels(self.scale);
                    canvas.wash(corner, size, *color, *alpha);
                }
            }
        }
    }

    fn group(
        &mut self,
        canvas: &mut Canvas,
        transform: Transform,
        items: &[Item],
        supply: &mut dyn Supply,
    ) {
        match transform {
            Transform::Turn(rotation) => {
                canvas.turn(rotation.opposite());
                self.paint(canvas, items, supply);
                canvas.turn(rotation);
            }
            Transform::Fit { view, into } => {
                let scale = self.scale * into.width / view.width;
                let mut inner =
                    Canvas::filled(view.inset(-view.x, -view.y).pixels(scale).1, [0; 4]);
                let mut scaled = Self { scale, ..*self };
                scaled.paint(&mut inner, items, supply);
                self.origin = scaled.origin;
                let (corner, size) = view.pixels(scale);
                // Rounding may make `view` and `into` differ in size by a pixel.
                let ((left, top), (width, height)) = into.pixels(self.scale);
                let spare = |room: u32, taken: u32| (room as i32 - taken as i32).div_euclid(2);
                canvas.draw(
                    (left + spare(width, size.0), top + spare(height, size.1)),
                    &inner.cropped(corner, size),
                );
            }
        }
    }

    /// Draws the expansion symbol at the end of its room that is nearer the card's edge.
    fn mark(self, canvas: &mut Canvas, room: Rect, supply: &mut dyn Supply) {
        let ((mut left, top), (width, height)) = room.pixels(self.scale);
        let mark = supply.mark((width, height));
        if left > canvas.width as i32 / 2 {
            left += width as i32 - mark.width as i32;
        }
        canvas.draw((left, top + (height as i32 - mark.height as i32) / 2), &mark);
    }

    fn text(self, canvas: &mut Canvas, text: &Lettering) {
        let mut draw = |offset: f32, color: Rgb| {
            let place = ((text.x + offset) * self.scale, (text.baseline + offset) * self.scale);
            self.renderer.fonts.draw(canvas, &text.text, place, text.size * self.scale, color);
        };
        if text.shadow > 0.0 {
            // The last offset draws a hairline on the lit side, which keeps pale letters legible on a pale frame.
            for offset in [text.shadow, text.shadow / 2.0, -text.shadow / 3.0] {
                draw(offset, self.renderer.theme.card.black);
            }
        }
        draw(0.0, text.color);
    }
}
