//! Frames are filled with these patterns. Each gives every place on the card a lightness from 0 to 1.

use serde::Deserialize;

use super::noise::{cell, hash, layered, smooth, vein, wave};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Pattern {
    Marble,
    Water,
    Smoke,
    Stone,
    Wood,
    Hammered,
    Brushed,
    Strata,
    Parchment,
    Stars,
    Frost,
    Plain,
}

impl Pattern {
    /// Returns how far apart samples may be, at 300 dpi, before detail is lost.
    pub fn grain(self) -> f32 {
        match self {
            Self::Brushed | Self::Stars | Self::Frost => 1.0,
            Self::Parchment | Self::Plain => 4.0,
            _ => 2.0,
        }
    }

    pub fn at(self, x: f32, y: f32) -> f32 {
        let cloud = |size: f32, layers: u32, seed: u32| layered(x / size, y / size, layers, seed);
        let contrast = |value: f32, by: f32| 0.5 + (value - 0.5) * by;
        match self {
            Self::Marble => {
                let drift = cloud(90.0, 5, 1);
                contrast(cloud(34.0, 3, 9), 0.9) + 0.1
                    - 0.36 * vein(wave((x + 0.7 * y) / 260.0 + 2.2 * drift), 0.13)
                    + 0.5 * (drift - 0.5)
            }
            Self::Water => {
                let swirl = cloud(110.0, 3, 2);
                let current = layered(x / 60.0 + 5.0 * swirl, y / 26.0 - 7.0 * swirl, 3, 5);
                contrast(current, 0.85) - 0.07 + 0.3 * vein(current, 0.06) * swirl
            }
            Self::Smoke => {
                let curl = cloud(80.0, 3, 3);
                let smoke = layered(x / 46.0 + 3.5 * curl, y / 58.0 + 3.5 * curl, 4, 7);
                contrast(smoke, 1.5) - 0.08 + 0.16 * vein(smoke, 0.05)
            }
            Self::Stone => {
                let relief = cloud(26.0, 3, 4);
                let lit = layered((x + 2.5) / 26.0, (y + 2.5) / 26.0, 3, 4);
                contrast(relief, 0.55) + 1.5 * (lit - relief)
                    - 0.4 * vein(cloud(120.0, 4, 11), 0.014)
            }
            Self::Wood => {
                let bend = layered(x / 70.0, y / 150.0, 3, 5);
                0.2 + 0.22 * wave(x / 17.0 + 8.0 * bend)
                    + 0.2 * smooth(x / 3.0, y / 40.0, 6)
                    + 0.65 * (cloud(30.0, 3, 13) - 0.36)
            }
            Self::Hammered => {
                let dent = |shift: f32| layered((x + shift) / 13.0, (y + shift) / 13.0, 2, 6);
                0.3 + 0.34 * wave((x + 0.6 * y) / 520.0 + 0.4 * cloud(160.0, 2, 8))
                    + 0.85 * (dent(2.0) - dent(0.0))
            }
            Self::Brushed => {
                0.1 + 0.36 * wave((x + 0.35 * y) / 560.0 + 0.15)
                    + 0.26 * smooth(x / 130.0, y / 1.3, 7)
                    + 0.14 * smooth(x / 260.0, y / 5.0, 8)
            }
            Self::Strata => {
                let fold = y + 60.0 * cloud(130.0, 2, 8) + 0.12 * x;
                contrast(layered(x / 170.0, fold / 13.0, 3, 10), 1.0)
                    + 0.5 * (cloud(9.0, 2, 12) - 0.5)
            }
            Self::Parchment => contrast(cloud(70.0, 4, 10), 1.15) + 0.06,
            Self::Stars => {
                const SPACING: f32 = 11.0;
                let column = cell(x / SPACING);
                let row = cell(y / SPACING);
                let off = |along: f32, place: i32, seed: u32| {
                    along - SPACING * (place as f32 + 0.3 + 0.4 * hash(column, row, seed))
                };
                let radius = 3.2 * hash(column, row, 23).powi(4) + 0.01;
                let star = (1.25 - off(x, column, 21).hypot(off(y, row, 22)) / radius).max(0.0);
                0.04 + 0.75 * cloud(52.0, 2, 14).powi(2) + star
            }
            Self::Frost => {
                let needles = |along: f32, across: f32, seed: u32| {
                    smooth(along / 26.0, across / 1.8, seed).powi(4)
                };
                let crystals = needles(x + 0.58 * y, y - 0.58 * x, 31)
                    + needles(x - 0.58 * y, y + 0.58 * x, 32)
                    + needles(y, x, 33);
                contrast(cloud(44.0, 3, 15), 1.1) - 0.12 + 0.7 * crystals
            }
            Self::Plain => 0.5,
        }
    }
}
