//! What a layout is made of: plain positioned items, in the pixels of 300 dpi.

use std::sync::Arc;

use super::frame::FrameKey;
use super::geometry::{Rect, Rgb, Rotation};
use super::shaping::Shaped;
use super::symbol::Sprite;
use super::theme::Panel;

/// How far letters reach above and below the baseline, in font sizes.
pub const ASCENT: f32 = 0.74;
pub const DESCENT: f32 = 0.24;

/// Later items lie on earlier ones.
#[derive(Clone, Debug)]
pub enum Item {
    Group(Transform, Vec<Item>),
    /// The border and the panels, which cover all that came before.
    Frame(FrameKey),
    /// The last value is the radius of the picture's corners.
    Art(ArtId, Rect, f32),
    /// Panels of a frame once more, on a picture that reaches under them.
    Cover(FrameKey, Vec<Panel>),
    /// The expansion symbol, within a rectangle.
    Mark(Rect),
    /// A watermark by its name, within a rectangle, and its colours at the left and the right.
    Watermark(String, Rect, [Rgb; 2]),
    Text(Lettering),
    /// Text that names the maker of the art before it, and so is left out under a generated picture.
    Credit(Lettering),
    Sprite(Sprite, Rect, Region),
    /// A colour, laid on by so many 255ths.
    Wash(Rect, Rgb, u8),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Transform {
    /// The items are placed on the card as it is when held so that they read upright.
    Turn(Rotation),
    /// The part `view` of the items is shown in `into`, which has the same shape.
    Fit { view: Rect, into: Rect },
}

/// Which of a layout's pictures.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ArtId(pub(super) usize);

#[derive(Clone, Debug)]
pub struct Lettering {
    pub text: Arc<Shaped>,
    pub x: f32,
    pub baseline: f32,
    pub size: f32,
    pub color: Rgb,
    pub shadow: f32,
    pub region: Region,
}

/// What an item belongs to, for the checks that text can be read.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Region {
    Title,
    Cost,
    Type,
    TextBox,
    Badge,
    Size,
    Credit,
    Hint,
}

impl Item {
    pub fn lettering(&self) -> Option<&Lettering> {
        match self {
            Self::Text(text) | Self::Credit(text) => Some(text),
            _ => None,
        }
    }

    /// The room that a word or symbol takes.
    pub fn bounds(&self) -> Option<(Region, Rect)> {
        if let Self::Sprite(_, rect, region) = self {
            return Some((*region, *rect));
        }
        let text = self.lettering()?;
        let rect = Rect {
            x: text.x,
            y: text.baseline - ASCENT * text.size,
            width: text.text.width * text.size,
            height: (ASCENT + DESCENT) * text.size,
        };
        Some((text.region, rect))
    }
}
