//! Turns a layout into pixels.

use super::frame;
use super::geometry::{Rect, Rgb, ease};
use super::layout::{Half, Item, Region, Side};
use super::scenery::landscape;
use super::skin::{Hue, Skin};
use super::symbol::Sprite;
use super::{BASE_DPI, Canvas, HEIGHT, Pictures, Renderer, WIDTH};
use crate::card::{Card, Face, ManaSymbol};
use crate::text::{Diagnostic, Severity};

/// What one card is being drawn from, and what has gone wrong so far.
struct Job<'a> {
    card: &'a Card,
    pictures: &'a dyn Pictures,
    warnings: &'a mut Vec<Diagnostic>,
}

impl Renderer {
    /// Draws a side. A picture that cannot be read is reported, and the card is drawn without it.
    pub fn paint(
        &self,
        card: &Card,
        side: &Side,
        pictures: &dyn Pictures,
        dpi: u32,
        warnings: &mut Vec<Diagnostic>,
    ) -> Canvas {
        let scale = dpi as f32 / BASE_DPI as f32;
        let mut job = Job {
            card,
            pictures,
            warnings,
        };
        if let [half] = side.halves.as_slice() {
            return self.paint_half(half, scale, &mut job);
        }
        let mut canvas = frame::blank(&self.theme, side.border, scale);
        let (border, shrink) = (self.theme.card.border, self.split_scale());
        let inside = Rect {
            x: 0.0,
            y: 0.0,
            width: WIDTH,
            height: HEIGHT,
        }
        .inset(border, border);
        // The card is read from its left edge, so the first half is the lower one.
        for (half, top) in side
            .halves
            .iter()
            .zip([HEIGHT - border - inside.width * shrink, border])
        {
            let (corner, size) = inside.pixels(scale * shrink);
            let turned = self
                .paint_half(half, scale * shrink, &mut job)
                .cropped(corner, size)
                .turned_left();
            canvas.draw(
                (
                    (canvas.width as i32 - turned.width as i32) / 2,
                    (top * scale).round() as i32,
                ),
                &turned,
            );
        }
        canvas
    }

    fn paint_half(&self, half: &Half, scale: f32, job: &mut Job<'_>) -> Canvas {
        let (corner, size) = self.theme.geometry(half.frame.flip).art.pixels(scale);
        let own = self.own_art(job.card, &half.faces, job.pictures, size, job.warnings);
        let is_credited = own.is_some();
        let art = own.unwrap_or_else(|| self.generated_art(&half.faces[0], size));
        let mut canvas = Canvas::clone(&self.frames.get(&self.theme, half.frame, scale));
        canvas.put(corner, &art);
        if let Some(place) = half.mark {
            self.paint_mark(&mut canvas, place, scale, job);
        }
        for item in &half.items {
            if is_credited || !matches!(item, Item::Text(text) if text.region == Region::Artist) {
                self.paint_item(&mut canvas, item, scale);
            }
        }
        if !half.turned.is_empty() {
            canvas.turn_upside_down();
            half.turned
                .iter()
                .for_each(|item| self.paint_item(&mut canvas, item, scale));
            canvas.turn_upside_down();
        }
        canvas
    }

    /// The picture of a face, or of the two of a flip card: the first upright on the left, the second turned on the right.
    pub fn own_art(
        &self,
        card: &Card,
        faces: &[Face],
        pictures: &dyn Pictures,
        size: (u32, u32),
        warnings: &mut Vec<Diagnostic>,
    ) -> Option<Canvas> {
        let mut own = |face: &Face| {
            pictures
                .art(card, face, size)
                .map_err(|error| warnings.push(error.with_severity(Severity::Warning)))
                .ok()
                .flatten()
        };
        let upright = own(&faces[0]);
        let lower = faces
            .get(1)
            .filter(|lower| lower.art_file.is_none() || lower.art_file != faces[0].art_file)
            .and_then(own);
        match (upright, lower) {
            (Some(mut upright), Some(mut lower)) => {
                lower.turn_upside_down();
                upright.fade_into(&lower, |across| ease(0.4, 0.6, across), |_| 1.0);
                Some(upright)
            }
            (upright, lower) => upright.or(lower),
        }
    }

    pub fn generated_art(&self, face: &Face, size: (u32, u32)) -> Canvas {
        let [left, right] = Skin::of(face).map(|skin| {
            self.theme.palette(if skin.ground == Hue::Artifact {
                skin.ground
            } else {
                skin.line
            })
        });
        // Two colours share a picture: the first gives the land, the second the sky.
        landscape(
            &face.name,
            left.scenery,
            [
                right.scene[0],
                right.scene[1],
                right.scene[2],
                left.scene[3],
            ],
            size,
        )
    }

    fn paint_mark(&self, canvas: &mut Canvas, place: Rect, scale: f32, job: &mut Job<'_>) {
        let ((left, top), (width, height)) = place.pixels(scale);
        let own = job
            .pictures
            .expansion(job.card, (width.min(height * 3 / 2), height))
            .map_err(|error| job.warnings.push(error.with_severity(Severity::Warning)));
        let mark = own.ok().flatten().map_or_else(
            || {
                self.symbols
                    .get(&self.theme, Sprite::Mark(job.card.rarity), (height, height))
            },
            std::sync::Arc::new,
        );
        let spare = if place.x > WIDTH / 2.0 {
            width as i32 - mark.width as i32
        } else {
            0
        };
        canvas.draw(
            (left + spare, top + (height as i32 - mark.height as i32) / 2),
            &mark,
        );
    }

    fn paint_item(&self, canvas: &mut Canvas, item: &Item, scale: f32) {
        match item {
            Item::Text(text) => {
                let mut draw = |right: f32, down: f32, color: Rgb| {
                    self.fonts.draw(
                        canvas,
                        &text.text,
                        ((text.x + right) * scale, (text.baseline + down) * scale),
                        text.size * scale,
                        color,
                    )
                };
                if text.shadow > 0.0 {
                    draw(text.shadow, text.shadow, self.theme.card.black);
                    draw(text.shadow / 2.0, text.shadow / 2.0, self.theme.card.black);
                    // A hairline on the lit side keeps pale letters legible on a pale frame.
                    draw(
                        -text.shadow / 3.0,
                        -text.shadow / 3.0,
                        self.theme.card.black,
                    );
                }
                draw(0.0, 0.0, text.color);
            }
            Item::Sprite(sprite, rect, _) => {
                let size = [rect.width, rect.height]
                    .map(|length| ((length * scale).round() as u32).max(1));
                canvas.draw(
                    rect.pixels(scale).0,
                    &self.symbols.get(&self.theme, *sprite, size.into()),
                );
            }
            Item::Wash(rect, alpha) => {
                let (corner, size) = rect.pixels(scale);
                canvas.wash(corner, size, Rgb::BLACK, *alpha);
            }
        }
    }

    pub fn icon(&self, symbol: ManaSymbol, side: u32) -> std::sync::Arc<Canvas> {
        self.symbols
            .get(&self.theme, Sprite::Mana(symbol), (side, side))
    }

    /// A back for printed cards: the five symbols in a ring on a plain ground.
    pub fn card_back(&self, dpi: u32) -> Canvas {
        const RING: [(f32, f32); 5] = [
            (0.0, -1.0),
            (0.951, -0.309),
            (0.588, 0.809),
            (-0.588, 0.809),
            (-0.951, -0.309),
        ];
        let scale = dpi as f32 / BASE_DPI as f32;
        let mut canvas = frame::blank(&self.theme, self.border, scale);
        let inside = Rect {
            x: 0.0,
            y: 0.0,
            width: WIDTH,
            height: HEIGHT,
        }
        .inset(self.theme.card.border, self.theme.card.border);
        for (hue, inset, bevel) in [
            (Hue::Land, 0.0, 6.0),
            (Hue::Of(crate::card::Color::Black), 56.0, -12.0),
        ] {
            let panel = super::theme::Panel {
                rect: inside.inset(inset, inset),
                radius: 8.0 + inset * 4.0,
                bevel,
                outline: 1.5,
                ..Default::default()
            };
            let palette = self.theme.palette(hue);
            super::panel::paint(&mut canvas, &panel, &[], scale, |x, y| {
                palette.ground[0].mix(
                    palette.ground[1],
                    palette.pattern.at(x as f32 / scale, y as f32 / scale),
                )
            });
        }
        let around = crate::card::Color::ALL
            .into_iter()
            .zip(RING)
            .map(|(color, (x, y))| {
                (
                    Sprite::Mana(ManaSymbol::Colored(color)),
                    x * 175.0,
                    y * 175.0,
                )
            });
        for (sprite, x, y) in around.chain([(Sprite::Mark(crate::card::Rarity::Rare), 0.0, 0.0)]) {
            let rect = Rect {
                x: WIDTH / 2.0 + x - 60.0,
                y: HEIGHT / 2.0 + y - 60.0,
                width: 120.0,
                height: 120.0,
            };
            self.paint_item(
                &mut canvas,
                &Item::Sprite(sprite, rect, super::layout::Region::Badge),
                scale,
            );
        }
        canvas
    }

    /// A key that is the same for cards with the same frame. Drawing those together keeps few frames in memory.
    pub fn frame_order(card: &Card) -> impl Ord + use<> {
        (
            card.layout as u8,
            Skin::of(card.front()),
            card.front().size.is_some(),
        )
    }
}
