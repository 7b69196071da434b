//! This module builds a card's empty frame from its theme's panels, and keeps the recent frames.

use std::sync::Arc;

use super::cache::Cache;
use super::geometry::{Rect, Rgb, Rotation, ease};
use super::noise::sampled;
use super::skin::{Hue, Skin};
use super::texture::Pattern;
use super::theme::{Fill, Panel, Template, TemplateId};
use super::{Canvas, Theme, panel, picture, shape};
use crate::card::Border;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct FrameKey {
    /// These are the left and right skins of the upper half, and then those of the lower half.
    pub skins: [[Skin; 2]; 2],
    /// This skin is for the panels that wear the second face's colours.
    pub second: Option<Skin>,
    pub template: TemplateId,
    /// One bit is set for each of the template's panels that is drawn.
    pub panels: u64,
    pub border: Border,
    pub is_a_back: bool,
}

/// A scale is stored as the bits of its float, so that it can be part of a key.
type Scale = u32;

pub struct Frames {
    frames: Cache<(FrameKey, Scale), Canvas>,
    /// A texture is a pattern's lightness over one panel. The key names the panel by its template and its place there.
    textures: Cache<(Pattern, TemplateId, usize, Scale), Vec<u8>>,
}

impl Default for Frames {
    fn default() -> Self {
        Self { frames: Cache::new(28 << 20), textures: Cache::new(12 << 20) }
    }
}

fn size_at(theme: &Theme, key: FrameKey, scale: f32) -> (u32, u32) {
    theme.template(key.template).map_or(Rect::CARD, Template::bounds).pixels(scale).1
}

/// Returns a card that has only its border's colour, with transparent corners.
pub fn blank(theme: &Theme, border: Border, size: (u32, u32), scale: f32) -> Canvas {
    let mut canvas = Canvas::filled(size, theme.border_rgb(border).opaque());
    panel::round_corners(&mut canvas, theme.card.corner * scale);
    canvas
}

/// Returns 256 colours that run from dark to light.
fn ramp([dark, middle, light]: [Rgb; 3]) -> [Rgb; 256] {
    std::array::from_fn(|at| {
        if at < 128 {
            dark.mix(middle, at as f32 / 128.0)
        } else {
            middle.mix(light, (at - 128) as f32 / 127.0)
        }
    })
}

impl Frames {
    pub fn get(&self, theme: &Theme, key: FrameKey, scale: f32) -> Arc<Canvas> {
        let (width, height) = size_at(theme, key, scale);
        self.frames.get((key, scale.to_bits()), 4 * width as usize * height as usize, || {
            let part = |skins: [[Skin; 2]; 2]| self.get(theme, FrameKey { skins, ..key }, scale);
            let blend =
                |at: f32| ease(0.5 - theme.card.blend / 2.0, 0.5 + theme.card.blend / 2.0, at);
            match key.skins {
                [upper, lower] if upper != lower => {
                    let mut frame = Canvas::clone(&part([upper; 2]));
                    frame.fade_into(&part([lower; 2]), |_| 1.0, blend);
                    frame
                }
                [[left, right], _] if left != right => {
                    let mut frame = Canvas::clone(&part([[left; 2]; 2]));
                    frame.fade_into(&part([[right; 2]; 2]), blend, |_| 1.0);
                    frame
                }
                [[skin, _], _] => self.paint(theme, key, skin, scale),
            }
        })
    }

    fn paint(&self, theme: &Theme, key: FrameKey, skin: Skin, scale: f32) -> Canvas {
        let size = size_at(theme, key, scale);
        let mut canvas = blank(theme, key.border, size, scale);
        let mut panels = Vec::new();
        for (at, panel) in
            theme.template(key.template).iter().flat_map(|template| &template.panels).enumerate()
        {
            let is_drawn = key.panels & (1 << at) != 0;
            panels.push((panel.clone(), is_drawn));
            if panel.turned_too {
                panels.push((
                    Panel { rect: Rotation::UpsideDown.on_card(panel.rect), ..panel.clone() },
                    is_drawn,
                ));
            }
        }
        // The plate for power and toughness is painted last, so that it lies on whatever a template adds.
        let first_over_art =
            panels.iter().position(|(panel, _)| panel.over_art > 0.0).unwrap_or(panels.len());
        panels[first_over_art..].sort_by_cached_key(|(panel, _)| !panel.lowest);
        panels.sort_by_cached_key(|(panel, _)| {
            (panel.with_size, !panel.lowest || panel.over_art > 0.0)
        });
        let backdrop_of = |skin: Skin| {
            let own = theme.pictures.get(theme.palette(skin.ground).picture.as_ref()?)?;
            Some(picture::resized(own, size))
        };
        let first = (skin, backdrop_of(skin));
        let second = key.second.map(|skin| (skin, backdrop_of(skin)));
        let tinted = |skin: Skin, colors: [Rgb; 3]| {
            let tint = if skin.ground == Hue::Land && skin.text_box != Hue::Land {
                theme.lands.tint
            } else {
                0.0
            };
            colors.map(|color| color.mix(theme.palette(skin.text_box).line, tint))
        };
        for (at, (panel, _)) in panels.iter().enumerate().filter(|(_, (_, is_drawn))| *is_drawn) {
            let &(skin, ref backdrop) =
                second.as_ref().filter(|_| panel.second_face).unwrap_or(&first);
            let ground = theme.palette(skin.ground);
            let hidden: Vec<Rect> = panels[at + 1..]
                .iter()
                .map(|(later, _)| later)
                .filter(|later| !later.is_conditional() && later.shape.is_none())
                .map(|later| {
                    later.rect.inset(later.radius + 2.0 / scale, later.radius + 2.0 / scale)
                })
                .filter(|hole| hole.height > 0.0 && hole.width > 0.0)
                .collect();
            let ((left, top), (width, _)) = panel.rect.pixels(scale);
            let (pattern, colors) = match (panel.fill, &backdrop) {
                _ if let Some(name) = &panel.shape => {
                    let palette = theme.palette(skin.line);
                    let color = match panel.fill {
                        Fill::Deep => palette.deep()[1],
                        Fill::Bar | Fill::Box => palette.bar[1],
                        Fill::Dark => theme.card.black,
                        Fill::Ground | Fill::Line => palette.line,
                    };
                    let (corner, size) = panel.rect.pixels(scale);
                    shape::enamel(theme, name, color, size, panel.outline * scale)
                        .inspect(|shaped| canvas.draw(corner, shaped));
                    continue;
                }
                _ if panel.pattern == Some(Pattern::Stars) => {
                    let [dark, middle, light] = ground.ground;
                    (Pattern::Stars, [dark.mix(middle, 0.55), light, Rgb::WHITE])
                }
                _ if panel.pattern == Some(Pattern::Frost) => (
                    Pattern::Frost,
                    [
                        ground.ground[1],
                        ground.ground[2].mix(Rgb::WHITE, 0.45),
                        Rgb([246, 251, 255]),
                    ],
                ),
                (Fill::Ground, Some(backdrop)) => {
                    let pixel = |x: usize, y: usize| {
                        backdrop
                            .pixels
                            .get((top as usize + y) * backdrop.width as usize + left as usize + x)
                            .copied()
                            .unwrap_or_default()
                    };
                    panel::paint(&mut canvas, panel, &hidden, scale, |x, y| {
                        Rgb([0, 1, 2].map(|channel| pixel(x, y)[channel]))
                    });
                    continue;
                }
                (Fill::Line | Fill::Dark, _) => {
                    let color = if panel.fill == Fill::Line {
                        theme.palette(skin.line).line
                    } else {
                        theme.card.black
                    };
                    panel::paint(&mut canvas, panel, &hidden, scale, |_, _| color);
                    continue;
                }
                (Fill::Ground, None) => (ground.pattern, ground.ground),
                (Fill::Box, _) => {
                    (Pattern::Parchment, tinted(skin, theme.palette(skin.text_box).text_box))
                }
                (Fill::Deep, _) => (Pattern::Parchment, theme.palette(skin.text_box).deep()),
                (Fill::Bar, _) if key.is_a_back && theme.backs.dark_bars => {
                    (Pattern::Parchment, theme.palette(skin.text_box).deep())
                }
                (Fill::Bar, _) => (Pattern::Parchment, theme.palette(skin.text_box).bar),
            };
            let colors = match panel.fill {
                Fill::Ground if key.is_a_back => {
                    colors.map(|color| color.mix(Rgb::BLACK, theme.backs.ground))
                }
                Fill::Box if key.is_a_back => colors.map(|color| {
                    color.mix(theme.palette(skin.text_box).deep()[1], theme.backs.text_box)
                }),
                _ => colors,
            };
            let texture = self.texture(
                panel.pattern.unwrap_or(pattern),
                (key.template, at),
                panel.rect,
                &hidden,
                scale,
            );
            let ramp = ramp(colors);
            panel::paint(&mut canvas, panel, &hidden, scale, |x, y| {
                ramp[usize::from(texture[y * width as usize + x])]
            });
        }
        canvas
    }

    fn texture(
        &self,
        pattern: Pattern,
        (template, panel): (TemplateId, usize),
        rect: Rect,
        hidden: &[Rect],
        scale: f32,
    ) -> Arc<Vec<u8>> {
        let size = rect.pixels(scale).1;
        self.textures.get(
            (pattern, template, panel, scale.to_bits()),
            size.0 as usize * size.1 as usize,
            || {
                let step = ((pattern.grain() * scale) as usize).max(1);
                let margin = 2.0 * step as f32 / scale;
                let holes: Vec<Rect> =
                    hidden.iter().map(|hole| hole.inset(margin, margin)).collect();
                let place = |x: f32, y: f32| Rect {
                    x: rect.x + x / scale,
                    y: rect.y + y / scale,
                    width: 0.0,
                    height: 0.0,
                };
                sampled(
                    size,
                    step,
                    |x, y| !holes.iter().any(|hole| hole.overlaps(place(x, y))),
                    |x, y| pattern.at(place(x, y).x, place(x, y).y),
                )
            },
        )
    }
}
