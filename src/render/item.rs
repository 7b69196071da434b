//! A layout is made of plain items, which are positioned in pixels at 300 dpi.

use std::sync::Arc;

use super::frame::FrameKey;
use super::geometry::{Rect, Rgb, Rotation};
use super::shaping::Shaped;
use super::symbol::Sprite;
use super::theme::Panel;

/// Letters reach this far above and below the baseline, as a share of the font size.
pub const ASCENT: f32 = 0.74;
pub const DESCENT: f32 = 0.24;

/// An item is one thing to draw. Later items lie on earlier ones.
#[derive(Clone, Debug)]
pub enum Item {
    Group(Transform, Vec<Item>),
    /// A frame is the border and the panels. It covers all that came before.
    Frame(FrameKey),
    /// The last value is the radius of the picture's corners.
    Art(ArtId, Rect, f32),
    /// These panels of a frame are drawn once more, over a picture that reaches under them.
    Cover(FrameKey, Vec<Panel>),
    Mark(Rect),
    /// A watermark has a name, a rectangle to fit in, and a colour for its left and one for its right.
    Watermark(String, Rect, [Rgb; 2]),
    Text(Lettering),
    /// A credit names the artist of the picture before it, and so is left out under a generated picture.
    Credit(Lettering),
    Sprite(Sprite, Rect, Region),
    /// A wash lays a colour over a rectangle. The last value is its opacity, from 0 to 255.
    Wash(Rect, Rgb, u8),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Transform {
    /// The items' positions are measured with the card held so that they read upright.
    Turn(Rotation),
    /// The part `view` of the items is shown in `into`, which has the same shape.
    Fit { view: Rect, into: Rect },
}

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

/// A region says which part of the card an item belongs to. The checks that text can be read use it.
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

    /// Returns the region of a word or symbol, and the room that it takes.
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
