//! A card style, as data. `themes/classic.toml` says what each value means.

mod load;

use std::collections::BTreeMap;

use serde::Deserialize;

pub use load::{ThemeFiles, ThemeText, locate, shipped_text};

use super::Canvas;
use super::geometry::{Rect, Rgb};
use super::scenery::Scenery;
use super::skin::{Hue, Skin};
use super::texture::Pattern;
use crate::card::{Border, Face};

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Theme {
    pub card: CardStyle,
    fonts: FontNames,
    pub text: TextStyle,
    pub normal: Geometry,
    pub flip: Geometry,
    palettes: Palettes,
    pub lands: Lands,
    pub discs: Discs,
    pub rarities: Rarities,
    pub symbols: BTreeMap<String, Drawing>,
    /// The bytes of each [`FontRole`]'s font.
    #[serde(skip)]
    pub font_files: [&'static [u8]; 4],
    /// Background and symbol pictures, by the names that the theme gives them.
    #[serde(skip)]
    pub pictures: BTreeMap<String, Canvas>,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct CardStyle {
    pub border: f32,
    pub corner: f32,
    pub border_color: Border,
    pub black: Rgb,
    pub white: Rgb,
    pub gutter: f32,
    pub blend: f32,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
struct FontNames {
    title: String,
    body: String,
    italic: String,
    bold: String,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum FontRole {
    Title,
    #[default]
    Body,
    Italic,
    Bold,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct TextStyle {
    pub size: f32,
    pub leading: f32,
    pub paragraph_gap: f32,
    pub flavor_gap: f32,
    pub flavor_rule: bool,
    pub center_one_line: bool,
    pub symbol: f32,
    pub symbol_drop: f32,
    pub tiny: f32,
    pub smallest: f32,
    pub padding: [f32; 2],
    pub color: Rgb,
    pub land_symbol: f32,
    pub badge: [f32; 2],
}

/// Where everything lies on one kind of card.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Geometry {
    pub art: Rect,
    pub text: Rect,
    pub title: Caption,
    pub cost: CostStyle,
    #[serde(rename = "type")]
    pub type_line: Caption,
    pub mark: Rect,
    pub artist: Caption,
    pub number: Caption,
    pub size: Caption,
    pub loyalty: Rect,
    pub panels: Vec<Panel>,
}

/// One line of lettering.
#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Caption {
    pub left: f32,
    pub right: f32,
    pub baseline: f32,
    pub size: f32,
    #[serde(default)]
    pub align: Align,
    #[serde(default)]
    pub font: FontRole,
    pub color: Ink,
    #[serde(default)]
    pub shadow: f32,
}

#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(try_from = "String")]
pub enum Ink {
    /// Whichever of black and white the border is not.
    AgainstBorder,
    Color(Rgb),
}

impl TryFrom<String> for Ink {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        if text == "border" {
            Ok(Self::AgainstBorder)
        } else {
            text.try_into().map(Self::Color)
        }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Align {
    #[default]
    Left,
    Center,
    Right,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct CostStyle {
    pub top: f32,
    pub size: f32,
    pub gap: f32,
    #[serde(default)]
    pub shadow: f32,
}

/// A plate of the frame. Later ones lie on earlier ones.
#[derive(Clone, Copy, Debug, Default, Deserialize)]
#[serde(deny_unknown_fields, default)]
pub struct Panel {
    pub rect: Rect,
    pub radius: f32,
    pub fill: Fill,
    /// The width of its sloping edge: raised if positive, sunken if negative.
    pub bevel: f32,
    pub outline: f32,
    /// How far a soft shadow reaches in from its edge.
    pub shade: f32,
    pub with_size: bool,
    pub turned_too: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Fill {
    #[default]
    Ground,
    Box,
    Bar,
    Line,
    Dark,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
struct Palettes {
    white: Palette,
    blue: Palette,
    black: Palette,
    red: Palette,
    green: Palette,
    gold: Palette,
    artifact: Palette,
    colorless: Palette,
    land: Palette,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Palette {
    pub pattern: Pattern,
    /// A picture in place of the pattern, stretched over the whole card.
    pub picture: Option<String>,
    pub ground: [Rgb; 3],
    #[serde(rename = "box")]
    pub text_box: [Rgb; 3],
    pub bar: [Rgb; 3],
    pub line: Rgb,
    pub scenery: Scenery,
    pub scene: [Rgb; 4],
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Lands {
    pub tint: f32,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Discs {
    pub white: Rgb,
    pub blue: Rgb,
    pub black: Rgb,
    pub red: Rgb,
    pub green: Rgb,
    pub generic: Rgb,
    pub ink: Rgb,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Rarities {
    pub common: [Rgb; 2],
    pub uncommon: [Rgb; 2],
    pub special: [Rgb; 2],
    pub rare: [Rgb; 2],
    pub mythic: [Rgb; 2],
}

#[derive(Debug, Default, Deserialize)]
#[serde(deny_unknown_fields, default)]
pub struct Drawing {
    pub fill: String,
    pub stroke: String,
    pub width: f32,
    /// A picture in place of the whole symbol.
    pub picture: Option<String>,
}

impl Palettes {
    fn all(&self) -> [&Palette; 9] {
        [
            &self.white,
            &self.blue,
            &self.black,
            &self.red,
            &self.green,
            &self.gold,
            &self.artifact,
            &self.colorless,
            &self.land,
        ]
    }
}

impl Theme {
    pub(super) fn palette(&self, hue: Hue) -> &Palette {
        self.palettes.all()[match hue {
            Hue::Of(color) => color as usize,
            Hue::Gold => 5,
            Hue::Artifact => 6,
            Hue::Colorless => 7,
            Hue::Land => 8,
        }]
    }

    /// The colour of a face's frame at its left and its right.
    pub fn frame_colors(&self, face: &Face) -> [Rgb; 2] {
        Skin::of(face)
            .map(|skin| {
                self.palette(if skin.ground == Hue::Land {
                    skin.line
                } else {
                    skin.ground
                })
                .ground
            })
            .map(|[_, middle, light]| middle.mix(light, 0.3))
    }

    pub(super) fn geometry(&self, flip: bool) -> &Geometry {
        if flip { &self.flip } else { &self.normal }
    }

    pub fn border_rgb(&self, border: Border) -> Rgb {
        if border == Border::Black {
            self.card.black
        } else {
            self.card.white
        }
    }
}
