//! This module draws a back for printed cards: the five mana symbols in a ring on a plain ground.

use super::geometry::Rect;
use super::skin::Hue;
use super::symbol::Sprite;
use super::theme::Panel;
use super::{BASE_DPI, Canvas, HEIGHT, Renderer, WIDTH, frame, panel};
use crate::card::{Color, ManaSymbol, Rarity};

const RING_RADIUS: f32 = 175.0;
const SYMBOL_SIZE: f32 = 120.0;

impl Renderer {
    pub fn card_back(&self, dpi: u32) -> Canvas {
        let scale = dpi as f32 / BASE_DPI as f32;
        let mut canvas = frame::blank(&self.theme, self.border, super::pixel_size(dpi), scale);
        let inside = Rect::CARD.inset(self.theme.card.border, self.theme.card.border);
        for (hue, inset, bevel) in [(Hue::Land, 0.0, 6.0), (Hue::Of(Color::Black), 56.0, -12.0)] {
            let panel = Panel {
                rect: inside.inset(inset, inset),
                radius: 8.0 + inset * 4.0,
                bevel,
                outline: 1.5,
                ..Panel::default()
            };
            let palette = self.theme.palette(hue);
            panel::paint(&mut canvas, &panel, &[], scale, |x, y| {
                palette.ground[0]
                    .mix(palette.ground[1], palette.pattern.at(x as f32 / scale, y as f32 / scale))
            });
        }
        let mut draw = |sprite: Sprite, right: f32, down: f32| {
            let rect = Rect {
                x: (WIDTH - SYMBOL_SIZE) / 2.0 + right,
                y: (HEIGHT - SYMBOL_SIZE) / 2.0 + down,
                width: SYMBOL_SIZE,
                height: SYMBOL_SIZE,
            };
            let side = ((SYMBOL_SIZE * scale).round() as u32).max(1);
            canvas.draw(rect.pixels(scale).0, &self.sprite(sprite, (side, side)));
        };
        for (at, color) in Color::ALL.into_iter().enumerate() {
            let (right, up) = (at as f32 * std::f32::consts::TAU / 5.0).sin_cos();
            draw(Sprite::Mana(ManaSymbol::Colored(color)), right * RING_RADIUS, -up * RING_RADIUS);
        }
        draw(Sprite::Mark(Rarity::Rare), 0.0, 0.0);
        canvas
    }
}
