//! A theme describes the style of cards as data. `themes/classic.toml` says what each value means.

mod check;
mod inherit;
mod load;
mod reshape;
mod template;
mod version1;

use std::collections::BTreeMap;

use serde::Deserialize;

pub use load::{ThemeFiles, ThemeText, shipped_text};
pub use template::{
    Align, Content, Fill, FontRole, Ink, Panel, Slot, Template, TemplateId, TemplatePart,
};

use super::Canvas;
use super::geometry::Rgb;
use super::scenery::Scenery;
use super::skin::{Hue, Skin};
use super::texture::Pattern;
use crate::card::{Border, Color, Face, Rarity, Shown};

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Theme {
    pub card: CardStyle,
    fonts: FontNames,
    pub text: TextStyle,
    pub badges: Badges,
    pub backs: Backs,
    pub templates: BTreeMap<String, Template>,
    palettes: Palettes,
    pub lands: Lands,
    pub discs: Discs,
    pub rarities: Rarities,
    pub symbols: BTreeMap<String, Drawing>,
    #[serde(skip)]
    pub font_files: [super::FontFile; 5],
    #[serde(skip)]
    pub installed_fonts: Option<&'static dyn super::InstalledFonts>,
    /// The background and symbol pictures are stored under the names that the theme gives them.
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
    title: Vec<String>,
    body: Vec<String>,
    italic: Vec<String>,
    bold: Vec<String>,
    sans: Vec<String>,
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
    pub watermark: f32,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Badges {
    pub size: [f32; 2],
    pub margin: f32,
    pub gap: f32,
    pub band: f32,
    pub stripe: u8,
    pub figure: [f32; 2],
    pub lift: BTreeMap<String, f32>,
    pub medal: Rgb,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Backs {
    pub dark_bars: bool,
    pub ground: f32,
    #[serde(rename = "box")]
    pub text_box: f32,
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
    vehicle: Palette,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Palette {
    pub pattern: Pattern,
    /// This picture replaces the pattern, and is stretched over the whole card.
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
    /// This picture replaces the whole symbol.
    pub picture: Option<String>,
}

/// Returns the kind of a template from its name. For example, `token_text` is of the kind `token`.
fn kind_of(name: &str) -> &str {
    name.split('_').next().unwrap_or(name)
}

impl Discs {
    pub fn of(&self, color: Color) -> Rgb {
        match color {
            Color::White => self.white,
            Color::Blue => self.blue,
            Color::Black => self.black,
            Color::Red => self.red,
            Color::Green => self.green,
        }
    }
}

impl Rarities {
    pub fn of(&self, rarity: Rarity) -> [Rgb; 2] {
        match rarity {
            Rarity::Common => self.common,
            Rarity::Uncommon => self.uncommon,
            Rarity::Special => self.special,
            Rarity::Rare => self.rare,
            Rarity::Mythic => self.mythic,
        }
    }
}

impl Palette {
    /// Returns three shades from dark to light, all dark enough for pale lettering.
    pub fn deep(&self) -> [Rgb; 3] {
        const LIGHTEST: f32 = 84.0;
        let own = self.ground[0].mix(self.line, 0.3);
        let middle = own.mix(Rgb::BLACK, 1.0 - LIGHTEST / f32::from(own.lightness().max(1)));
        [middle.mix(Rgb::BLACK, 0.25), middle, middle.mix(own, 0.2).mix(Rgb::WHITE, 0.06)]
    }
}

impl Palettes {
    fn all(&self) -> [&Palette; 10] {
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
            &self.vehicle,
        ]
    }
}

impl Theme {
    pub(super) fn palette(&self, hue: Hue) -> &Palette {
        let all = &self.palettes;
        match hue {
            Hue::Of(Color::White) => &all.white,
            Hue::Of(Color::Blue) => &all.blue,
            Hue::Of(Color::Black) => &all.black,
            Hue::Of(Color::Red) => &all.red,
            Hue::Of(Color::Green) => &all.green,
            Hue::Gold => &all.gold,
            Hue::Artifact => &all.artifact,
            Hue::Colorless => &all.colorless,
            Hue::Land => &all.land,
            Hue::Vehicle => &all.vehicle,
        }
    }

    pub fn frame_colors(&self, face: &Face) -> [Rgb; 2] {
        Skin::of(face)
            .map(|skin| {
                self.palette(if skin.ground == Hue::Land { skin.line } else { skin.ground }).ground
            })
            .map(|[_, middle, light]| middle.mix(light, 0.3))
    }

    /// Returns the most specific template that suits these faces. A checked theme has one for any single face.
    pub(super) fn template_for(&self, shown: &Shown<'_>) -> Option<(TemplateId, &Template)> {
        let best = |wanted: Option<&str>| {
            let of_kind = self
                .templates
                .iter()
                .enumerate()
                .filter(|(_, (name, _))| wanted.is_none_or(|wanted| kind_of(name) == wanted));
            let suited = of_kind.filter_map(|(at, (_, template))| {
                Some((template.suits(shown, wanted.is_some())?, at, template))
            });
            suited
                .max_by_key(|(weight, ..)| *weight)
                .map(|(_, at, template)| (TemplateId(at), template))
        };
        shown.faces[0]
            .template
            .as_deref()
            .and_then(|wanted| best(Some(wanted)))
            .or_else(|| best(None))
    }

    pub(super) fn template_named(&self, name: &str) -> Option<(TemplateId, &Template)> {
        let at = self.templates.keys().position(|own| own == name)?;
        Some((TemplateId(at), &self.templates[name]))
    }

    pub fn template_name(&self, shown: &Shown<'_>) -> Option<&str> {
        let (TemplateId(at), _) = self.template_for(shown)?;
        self.templates.keys().nth(at).map(|name| kind_of(name))
    }

    pub(super) fn template(&self, id: TemplateId) -> Option<&Template> {
        self.templates.values().nth(id.0)
    }

    /// Says whether a face's frame is so pale that lettering on it must be dark.
    pub(super) fn has_pale_ground(&self, face: &Face) -> bool {
        Skin::of(face)
            .iter()
            .map(|skin| self.palette(skin.ground))
            .all(|palette| palette.picture.is_none() && palette.ground[1].lightness() > 155)
    }

    pub fn border_rgb(&self, border: Border) -> Rgb {
        if border == Border::Black { self.card.black } else { self.card.white }
    }
}
