//! This module decides which of a theme's palettes a face wears.

use crate::card::{Color, Face, Frame};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, serde::Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Hue {
    #[serde(skip)]
    Of(Color),
    Gold,
    Artifact,
    Colorless,
    Land,
    Vehicle,
}

/// A skin names the palettes of a frame's ground, of its text box and of the line around that box.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Skin {
    pub ground: Hue,
    pub text_box: Hue,
    pub line: Hue,
}

impl Skin {
    /// Returns the skins of a face's left and right halves. Where they differ, they are blended.
    pub fn of(face: &Face) -> [Self; 2] {
        let whole = |hue: Hue| Self { ground: hue, text_box: hue, line: hue };
        // A designer who states a frame has also chosen the order of its colours.
        let colors =
            if face.stated_frame.is_some() { face.colors } else { face.colors.in_usual_order() };
        let sides = match *colors.as_slice() {
            [] => None,
            [color] => Some([Hue::Of(color); 2]),
            [first, second] => Some([first, second].map(Hue::Of)),
            _ => Some([Hue::Gold; 2]),
        };
        match face.frame() {
            _ if face.is_a("devoid") && !face.is_land() => sides
                .unwrap_or([Hue::Colorless; 2])
                .map(|line| Self { line, ..whole(Hue::Colorless) }),
            Frame::Gold | Frame::Colored
                if face.stated_frame.is_none() && face.has_type("artifact") =>
            {
                sides.unwrap_or([Hue::Gold; 2]).map(|line| Self {
                    ground: Hue::Artifact,
                    text_box: Hue::Gold,
                    line,
                })
            }
            Frame::Colored => sides.unwrap_or([Hue::Colorless; 2]).map(whole),
            Frame::Gold => {
                sides.unwrap_or([Hue::Gold; 2]).map(|line| Self { line, ..whole(Hue::Gold) })
            }
            Frame::Artifact => sides
                .unwrap_or([Hue::Artifact; 2])
                .map(|hue| Self { ground: Hue::Artifact, ..whole(hue) }),
            Frame::Colorless => [whole(Hue::Colorless); 2],
            Frame::Land => {
                sides.unwrap_or([Hue::Land; 2]).map(|hue| Self { ground: Hue::Land, ..whole(hue) })
            }
        }
    }
}
