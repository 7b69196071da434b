//! This module draws a landscape for a card that has no art. The same name always gets the same landscape.

use serde::Deserialize;

use super::Canvas;
use super::canvas::tint;
use super::geometry::{Rgb, ease};
use super::landmark::{self, LANDMARKS, stamp};
use super::noise::{cell, hash, layered, sampled, smooth};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Scenery {
    Plain,
    Sea,
    Marsh,
    Peaks,
    Forest,
    Towers,
}

const RIDGES: u32 = 5;
/// A palette's own scenery is drawn for about half of its cards, and one of these for the rest.
const OTHER_SCENERIES: [Scenery; 5] =
    [Scenery::Plain, Scenery::Sea, Scenery::Peaks, Scenery::Forest, Scenery::Towers];

#[derive(Clone, Copy, PartialEq, Eq)]
enum Hour {
    Day,
    Dusk,
    Night,
    Storm,
    Mist,
}

impl Hour {
    const ALL: [Self; 6] = [Self::Day, Self::Day, Self::Dusk, Self::Night, Self::Storm, Self::Mist];

    fn sky(self, zenith: Rgb, horizon: Rgb) -> (Rgb, Rgb) {
        match self {
            Self::Day => (zenith.mix(Rgb([110, 160, 210]), 0.2), horizon),
            Self::Dusk => {
                (zenith.mix(Rgb([60, 16, 80]), 0.55), horizon.mix(Rgb([250, 110, 96]), 0.5))
            }
            Self::Night => (
                zenith.mix(Rgb([4, 6, 24]), 0.8),
                horizon.mix(zenith, 0.45).mix(Rgb([20, 28, 70]), 0.35),
            ),
            Self::Storm => {
                (zenith.mix(Rgb([28, 32, 36]), 0.7), horizon.mix(Rgb([112, 118, 116]), 0.55))
            }
            Self::Mist => {
                (zenith.mix(horizon, 0.5).mix(Rgb::WHITE, 0.25), horizon.mix(Rgb::WHITE, 0.6))
            }
        }
    }
}

fn one_of<T: Copy>(choices: &[T], chance: f32) -> T {
    choices[((chance * choices.len() as f32) as usize).min(choices.len() - 1)]
}

/// Places in a scene are measured in picture heights from the top left, so that it looks the same at any size.
struct Scene {
    scenery: Scenery,
    seed: u32,
    zenith: Rgb,
    horizon: Rgb,
    light: Rgb,
    land: Rgb,
    sun: (f32, f32, f32),
    /// The land ends and the water begins this far down.
    shore: f32,
}

pub fn landscape(
    name: &str,
    scenery: Scenery,
    [zenith, horizon, light, land]: [Rgb; 4],
    size: (u32, u32),
) -> Canvas {
    let seed = (crate::text::fingerprint(name.as_bytes()) >> 20) as u32;
    let chance = |what: i32| hash(what, 0, seed);
    let aspect = size.0 as f32 / size.1 as f32;
    let scenery = if chance(9) < 0.5 { scenery } else { one_of(&OTHER_SCENERIES, chance(10)) };
    let has_water = matches!(scenery, Scenery::Sea | Scenery::Marsh) || chance(0) < 0.2;
    let hour = one_of(&Hour::ALL, chance(1));
    let (zenith, horizon) = hour.sky(zenith, horizon);
    let scene = Scene {
        scenery,
        seed,
        zenith,
        horizon,
        light: if matches!(hour, Hour::Night | Hour::Storm) {
            light.mix(horizon, 0.75)
        } else {
            light
        },
        land,
        sun: (
            aspect * (0.15 + 0.7 * chance(2)),
            0.17 + 0.2 * chance(3),
            if matches!(hour, Hour::Night | Hour::Storm) {
                0.0
            } else {
                0.035 + 0.14 * chance(4).powi(2)
            },
        ),
        shore: if has_water { 0.64 + 0.1 * chance(5) } else { 1.0 },
    };
    let mut canvas = scene.sky(size);
    scene.fill_sky(&mut canvas, hour, light);
    for ridge in 0..RIDGES {
        if ridge == RIDGES - 2 {
            let side = (0.34 + 0.3 * chance(12)).min(aspect * 0.9);
            let foot: f32 = if has_water { scene.shore } else { 0.93 };
            let place = [(aspect - side) * (0.1 + 0.8 * chance(13)), foot - side, side];
            stamp(&mut canvas, one_of(&LANDMARKS, chance(11)), place, horizon.mix(land, 0.9));
        }
        scene.draw_ridge(&mut canvas, ridge);
    }
    scene.reflect(&mut canvas);
    canvas
}

impl Scene {
    /// Adds what the hour calls for: stars with a moon or a comet, lightning, birds, or a ring round the sun.
    fn fill_sky(&self, canvas: &mut Canvas, hour: Hour, light: Rgb) {
        let (x, y, radius) = self.sun;
        let chance = hash(14, 0, self.seed);
        let around = |side: f32| -> [f32; 3] { [x - side / 2.0, y - side / 2.0, side] };
        match hour {
            Hour::Night => {
                let dot = canvas.height.div_ceil(260);
                for star in 0..90 {
                    let [across, down, glow]: [f32; 3] =
                        [1, 2, 3].map(|what| hash(star, what, self.seed));
                    canvas.wash(
                        (
                            (across * canvas.width as f32) as i32,
                            (down * down * 0.6 * canvas.height as f32) as i32,
                        ),
                        (dot, dot),
                        light,
                        (glow * 255.0) as u8,
                    );
                }
                stamp(
                    canvas,
                    if chance < 0.65 { landmark::CRESCENT } else { landmark::COMET },
                    around(0.16 + 0.16 * chance),
                    light,
                );
            }
            Hour::Storm => stamp(canvas, landmark::BOLT, [x - 0.35, -0.02, 0.7], light),
            _ if chance < 0.25 => stamp(canvas, landmark::RING, around(radius * 4.4), light),
            _ if chance < 0.65 => {
                stamp(canvas, landmark::BIRDS, around(0.3), self.land.mix(self.zenith, 0.3))
            }
            _ => {}
        }
    }

    fn sky(&self, size: (u32, u32)) -> Canvas {
        let unit = size.1 as f32;
        let step = (size.1 as usize / 110).max(1);
        let in_sky = |_: f32, y: f32| y < 0.8 * unit;
        let (sun_x, sun_y, radius) = self.sun;
        let from_sun =
            |x: f32, y: f32| ((x / unit - sun_x).powi(2) + (y / unit - sun_y).powi(2)).sqrt();
        let glow = sampled(size, step, in_sky, |x, y| {
            0.8 / (1.0 + (from_sun(x, y) / (2.3 * radius + 0.06)).powi(2))
        });
        let cover = 0.44 + 0.14 * hash(8, 0, self.seed);
        let clouds = sampled(size, step, in_sky, |x, y| {
            ease(
                cover,
                cover + 0.3,
                layered(2.2 * x / unit + 0.9 * y / unit, 8.0 * y / unit, 4, self.seed),
            ) * 0.75
        });
        let mut canvas = Canvas::filled(size, [0; 4]);
        let width = size.0 as usize;
        for (y, row) in canvas.pixels.chunks_exact_mut(width).enumerate() {
            let air = self
                .zenith
                .mix(self.horizon, ease(-0.15, 0.62 * self.shore.max(0.85), y as f32 / unit));
            let cloud = air.mix(self.horizon, 0.6).mix(self.light, 0.35);
            let crosses_sun = (y as f32 / unit - sun_y).abs() < radius * 1.2;
            for (x, pixel) in row.iter_mut().enumerate() {
                *pixel = air.opaque();
                tint(pixel, self.light.0, glow[y * width + x]);
                if crosses_sun {
                    tint(
                        pixel,
                        self.light.0,
                        (((radius - from_sun(x as f32, y as f32)) * unit * 0.6).clamp(0.0, 1.0)
                            * 255.0) as u8,
                    );
                }
                tint(pixel, cloud.0, clouds[y * width + x]);
            }
        }
        canvas
    }

    /// Returns how high a ridge stands above its foot at `x`. `near` is 0 for the farthest ridge and 1 for the nearest.
    fn height(&self, x: f32, ridge: u32, near: f32) -> f32 {
        let seed = self.seed.wrapping_add(97 * ridge);
        let hills = |width: f32| layered(x / width, 0.5, 3, seed);
        let crags = |width: f32| {
            (0..5)
                .map(|layer| {
                    (1.0 - (2.0
                        * smooth(
                            x / width * 2.1_f32.powi(layer),
                            0.0,
                            seed.wrapping_add(layer as u32),
                        )
                        - 1.0)
                        .abs())
                        * 0.47_f32.powi(layer)
                })
                .sum::<f32>()
                / 1.85
        };
        // This gives the height of things that stand in a row, such as trees, by taking the tallest of the three
        // nearest. `shape` gives one thing's height from the distance to its axis.
        let row = |spacing: f32, share: f32, shape: &dyn Fn(f32, f32) -> f32| {
            let places = (-1..=1)
                .map(|side| cell(x / spacing) + side)
                .filter(|&place| hash(place, 1, seed) < share);
            places
                .map(|place| {
                    shape(
                        (x / spacing - place as f32 - 0.2 - 0.6 * hash(place, 2, seed)).abs(),
                        hash(place, 3, seed),
                    )
                })
                .fold(0.0, f32::max)
        };
        let firs = |size: f32, share: f32| {
            size * row(size * 0.3, share, &|off, luck| {
                (0.5 + 0.5 * luck - off * 1.05) * (1.0 - 0.13 * super::noise::wave(off * 7.0))
            })
        };
        match self.scenery {
            Scenery::Peaks => crags(0.62) * (0.42 - 0.2 * near),
            Scenery::Plain if ridge == 0 => crags(0.7) * 0.2,
            Scenery::Plain => {
                hills(0.9) * 0.15 + firs(0.03 + 0.07 * near, 0.9 * ease(0.58, 0.7, hills(0.22)))
            }
            Scenery::Sea => {
                (crags(0.55) * 0.5 * ease(0.3, 0.72, hills(0.55)) - 0.02) * (1.0 - 0.45 * near)
            }
            Scenery::Forest if ridge == 0 => crags(0.8) * 0.3,
            Scenery::Forest => hills(0.6) * 0.15 + firs(0.05 + 0.2 * near * near, 0.92),
            Scenery::Marsh => {
                hills(0.45) * 0.15
                    + (0.12 + 0.2 * near)
                        * row(0.05 + 0.05 * near, 0.42, &|off, luck| {
                            (0.3 + 0.7 * luck) / (1.0 + 60.0 * off * off + 5.0 * off) - 0.06
                        })
            }
            Scenery::Towers => {
                let tower = |off: f32, luck: f32| {
                    (0.25 + 0.75 * luck * luck)
                        * (0.72 * ease(0.27, 0.25, off) + 0.42 * (1.0 - off / 0.17).max(0.0))
                };
                hills(0.7) * 0.12
                    + (0.34 - 0.1 * near) * row(0.07 + 0.08 * near, 0.7 - 0.45 * near, &tower)
            }
        }
    }

    fn draw_ridge(&self, canvas: &mut Canvas, ridge: u32) {
        let unit = canvas.height as f32;
        let width = canvas.width as usize;
        let near = ridge as f32 / (RIDGES - 1) as f32;
        let foot =
            if self.shore < 1.0 { self.shore - 0.05 * (1.0 - near) } else { 0.66 + 0.38 * near };
        let low = if self.shore < 1.0 { 1.0 - 0.5 * near } else { 1.0 };
        let tops: Vec<f32> = (0..width)
            .map(|x| (foot - low * self.height(x as f32 / unit, ridge, near)) * unit)
            .collect();
        let haze = self.horizon.mix(self.zenith, 0.42);
        let crest = haze.mix(self.land, 0.26 + 0.74 * near);
        let mist = self.horizon.mix(haze, 0.4).mix(self.land, 0.85 * near);
        let highest = tops.iter().copied().fold(unit, f32::min);
        let last = (self.shore.min(foot + 0.12) * unit).ceil() as usize;
        for (y, row) in
            canvas.pixels.chunks_exact_mut(width).enumerate().take(last).skip(highest as usize)
        {
            let color = crest.mix(mist, ease(foot - 0.24, foot + 0.1, y as f32 / unit));
            for (pixel, top) in row.iter_mut().zip(&tops) {
                match y as f32 + 1.0 - top {
                    1.0.. => *pixel = color.opaque(),
                    depth @ 0.0.. => tint(pixel, color.0, (depth * 255.0) as u8),
                    _ => {}
                }
            }
        }
    }

    /// Fills what is below the shore with a rippled mirror image of what is above it.
    fn reflect(&self, canvas: &mut Canvas) {
        let unit = canvas.height as f32;
        let width = canvas.width as usize;
        let shore = ((self.shore * unit) as usize).clamp(1, canvas.height as usize);
        let (above, below) = canvas.pixels.split_at_mut(shore * width);
        let deep = self.zenith.mix(self.land, 0.5);
        for (down, row) in below.chunks_exact_mut(width).enumerate() {
            let depth = down as f32 / unit;
            let mirrored = &above[shore.saturating_sub(1 + down * 3 / 2) * width..][..width];
            for (x, pixel) in row.iter_mut().enumerate() {
                let ripple =
                    smooth(x as f32 / unit * 9.0, (depth + 0.01).sqrt() * 120.0, self.seed) - 0.5;
                *pixel = mirrored
                    [((x as f32 + ripple * (0.01 + 0.2 * depth) * unit) as usize).min(width - 1)];
                tint(pixel, deep.0, ((0.14 + 1.25 * depth + 0.16 * ripple) * 255.0) as u8);
            }
        }
    }
}
