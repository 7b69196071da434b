//! This module defines rectangles, rotations and colours.

use serde::Deserialize;

use super::{HEIGHT, WIDTH};

#[derive(Clone, Copy, Debug, Default, PartialEq, Deserialize)]
#[serde(from = "[f32; 4]")]
pub struct Rect {
    pub x: f32,
    pub y: f32,
    pub width: f32,
    pub height: f32,
}

impl From<[f32; 4]> for Rect {
    fn from([x, y, width, height]: [f32; 4]) -> Self {
        Self { x, y, width, height }
    }
}

/// A rotation says how far something is turned to the left on the card.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(try_from = "i32")]
pub enum Rotation {
    #[default]
    Upright,
    /// The top of what is turned lies at the card's left edge.
    Left,
    UpsideDown,
    Right,
}

impl TryFrom<i32> for Rotation {
    type Error = &'static str;

    fn try_from(degrees: i32) -> Result<Self, Self::Error> {
        match degrees {
            0 => Ok(Self::Upright),
            90 => Ok(Self::Left),
            180 => Ok(Self::UpsideDown),
            270 => Ok(Self::Right),
            _ => Err("a rotation is 0, 90, 180 or 270"),
        }
    }
}

impl Rotation {
    pub const ALL: [Self; 4] = [Self::Upright, Self::Left, Self::UpsideDown, Self::Right];

    pub fn opposite(self) -> Self {
        match self {
            Self::Left => Self::Right,
            Self::Right => Self::Left,
            same => same,
        }
    }

    /// Returns where a rectangle of the upright card lies when the card is held so that this rotation reads upright.
    pub fn held(self, rect: Rect) -> Rect {
        let Rect { x, y, width, height } = rect;
        match self {
            Self::Upright => rect,
            Self::Left => [HEIGHT - rect.bottom(), x, height, width].into(),
            Self::UpsideDown => {
                [WIDTH - rect.right(), HEIGHT - rect.bottom(), width, height].into()
            }
            Self::Right => [y, WIDTH - rect.right(), height, width].into(),
        }
    }

    /// Does the reverse of [`Self::held`].
    pub fn on_card(self, rect: Rect) -> Rect {
        let Rect { x, y, width, height } = rect;
        match self {
            Self::Upright | Self::UpsideDown => self.held(rect),
            Self::Left => [y, HEIGHT - rect.right(), height, width].into(),
            Self::Right => [WIDTH - rect.bottom(), x, height, width].into(),
        }
    }
}

impl Rect {
    pub const CARD: Self = Self { x: 0.0, y: 0.0, width: WIDTH, height: HEIGHT };

    pub fn right(self) -> f32 {
        self.x + self.width
    }

    pub fn bottom(self) -> f32 {
        self.y + self.height
    }

    pub fn inset(self, sides: f32, ends: f32) -> Self {
        Self {
            x: self.x + sides,
            y: self.y + ends,
            width: (self.width - 2.0 * sides).max(0.0),
            height: (self.height - 2.0 * ends).max(0.0),
        }
    }

    pub fn overlaps(self, other: Self) -> bool {
        self.x < other.right()
            && other.x < self.right()
            && self.y < other.bottom()
            && other.y < self.bottom()
    }

    pub fn holds(self, inner: Self) -> bool {
        inner.x >= self.x
            && inner.right() <= self.right()
            && inner.y >= self.y
            && inner.bottom() <= self.bottom()
    }

    /// Returns the corner and the size in whole pixels at a scale. The size is at least one pixel each way.
    pub fn pixels(self, scale: f32) -> ((i32, i32), (u32, u32)) {
        let [left, top, right, bottom] =
            [self.x, self.y, self.right(), self.bottom()].map(|edge| (edge * scale).round() as i32);
        ((left, top), ((right - left).max(1) as u32, (bottom - top).max(1) as u32))
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Deserialize)]
#[serde(try_from = "String")]
pub struct Rgb(pub [u8; 3]);

impl TryFrom<String> for Rgb {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        let color: svgtypes::Color =
            text.parse().map_err(|_| format!("\"{text}\" is not a colour such as \"#a03c22\""))?;
        Ok(Self([color.red, color.green, color.blue]))
    }
}

impl Rgb {
    pub const BLACK: Self = Self([0; 3]);
    pub const WHITE: Self = Self([255; 3]);

    /// Returns this colour moved `share` of the way to `other`.
    pub fn mix(self, other: Self, share: f32) -> Self {
        let share = (share.clamp(0.0, 1.0) * 256.0) as u32;
        Self([0, 1, 2].map(|at| {
            ((u32::from(self.0[at]) * (256 - share) + u32::from(other.0[at]) * share) >> 8) as u8
        }))
    }

    pub fn lightness(self) -> u8 {
        ((u32::from(self.0[0]) * 77 + u32::from(self.0[1]) * 150 + u32::from(self.0[2]) * 29) >> 8)
            as u8
    }

    pub fn opaque(self) -> [u8; 4] {
        [self.0[0], self.0[1], self.0[2], 255]
    }
}

/// Returns 0 at `from` and before, 1 at `to` and beyond, and follows a gentle curve between them.
pub fn ease(from: f32, to: f32, at: f32) -> f32 {
    let share = ((at - from) / (to - from)).clamp(0.0, 1.0);
    share * share * (3.0 - 2.0 * share)
}
