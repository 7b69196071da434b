//! This module draws a theme's vector symbols at any size.

use std::sync::Arc;

use tiny_skia::{
    FillRule, GradientStop, LineCap, LineJoin, LinearGradient, Paint, Path, PathBuilder, Pixmap,
    Point, Shader, SpreadMode, Stroke, Transform,
};

use super::cache::Cache;
use super::font::Fonts;
use super::font_file::FontRole;
use super::geometry::Rgb;
use super::skin::Hue;
use super::vector::{canvas_of, path, skia_color};
use super::{Canvas, Renderer, Theme, picture};
use crate::card::{Color, Colors, ManaSymbol, Rarity};

const WHOLE: &str = "M50 0A50 50 0 1 0 50 100A50 50 0 1 0 50 0Z";

/// A sprite is a small picture, such as one that is drawn from a theme's `[symbols]`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Sprite {
    Mana(ManaSymbol),
    /// This is a symbol's drawing without its disc.
    Bare(ManaSymbol),
    Shadow,
    Mark(Rarity),
    /// A plate is dark and carries a figure. The text is its name in the theme.
    Plate(&'static str),
    /// One of the theme's shapes is drawn in this colour and lit from above.
    Enamel(&'static str, Rgb),
    /// A pill is a dark plate of any length, with round ends.
    Pill,
    /// A roundel is a pale drawing on a dark disc. The text is the drawing's name in the theme.
    Roundel(&'static str),
    Indicator(Colors),
}

pub struct Sprites(Cache<(Sprite, u32, u32), Canvas>);

impl Default for Sprites {
    fn default() -> Self {
        Self(Cache::new(4 << 20))
    }
}

impl Renderer {
    pub(super) fn sprite(&self, sprite: Sprite, size: (u32, u32)) -> Arc<Canvas> {
        self.symbols.0.get((sprite, size.0, size.1), 4 * size.0 as usize * size.1 as usize, || {
            draw(&self.theme, &self.fonts, sprite, size)
                .unwrap_or_else(|| Canvas::filled(size, [0; 4]))
        })
    }
}

/// A symbol is drawn on this pixmap, in a space of 100 by 100.
struct SymbolPad<'a> {
    theme: &'a Theme,
    pixmap: Pixmap,
    space: Transform,
    /// These texts have no drawing, so they are set in the title font at the end. Each has its centre and size.
    figures: Vec<(String, Transform)>,
}

fn solid(color: Rgb) -> Shader<'static> {
    Shader::SolidColor(skia_color(color))
}

/// Returns a gradient that runs from the top left to the bottom right.
fn gradient(colors: &[Rgb]) -> Shader<'static> {
    let stops = colors
        .iter()
        .enumerate()
        .map(|(at, &color)| {
            GradientStop::new(at as f32 / (colors.len() - 1) as f32, skia_color(color))
        })
        .collect();
    LinearGradient::new(
        Point::from_xy(18.0, 12.0),
        Point::from_xy(82.0, 88.0),
        stops,
        SpreadMode::Pad,
        Transform::identity(),
    )
    .unwrap_or(solid(colors[0]))
}

fn name_of(color: Color) -> String {
    color.word().to_lowercase()
}

fn draw(theme: &Theme, fonts: &Fonts, sprite: Sprite, size: (u32, u32)) -> Option<Canvas> {
    let whole_name = match sprite {
        Sprite::Mana(ManaSymbol::Colored(color)) | Sprite::Bare(ManaSymbol::Colored(color)) => {
            name_of(color)
        }
        Sprite::Mana(symbol) | Sprite::Bare(symbol) => {
            plain_name(symbol).map_or_else(|| symbol.code(), str::to_owned)
        }
        Sprite::Mark(_) => "mark".to_owned(),
        Sprite::Plate(name) | Sprite::Roundel(name) | Sprite::Enamel(name, _) => name.to_owned(),
        Sprite::Shadow | Sprite::Pill | Sprite::Indicator(_) => String::new(),
    };
    if let Some(own) = theme
        .symbols
        .get(&whole_name)
        .and_then(|drawing| theme.pictures.get(drawing.picture.as_ref()?))
    {
        return Some(picture::resized(own, size));
    }
    let mut sheet = SymbolPad {
        theme,
        pixmap: Pixmap::new(size.0, size.1)?,
        space: Transform::from_scale(size.0 as f32 / 100.0, size.1 as f32 / 100.0),
        figures: Vec::new(),
    };
    match sprite {
        Sprite::Mana(ManaSymbol::Energy) => {
            sheet.drawing("energy", theme.discs.ink, Transform::identity())
        }
        Sprite::Mana(symbol) => {
            sheet.mana(symbol);
            sheet.rim();
        }
        Sprite::Bare(symbol) if let [first, second] = symbol.colors().collect::<Vec<_>>()[..] => {
            sheet.drawing(&name_of(first), theme.discs.ink, placed(30.0, 30.0, 0.64, 0.64));
            sheet.drawing(&name_of(second), theme.discs.ink, placed(70.0, 70.0, 0.64, 0.64));
        }
        Sprite::Bare(_) => sheet.drawing(&whole_name, theme.discs.ink, Transform::identity()),
        Sprite::Enamel(name, color) => {
            return super::shape::enamel(
                theme,
                name,
                color,
                size,
                size.0.min(size.1) as f32 / 28.0,
            );
        }
        Sprite::Pill => sheet.pill(size)?,
        Sprite::Indicator(colors) => sheet.indicator(colors)?,
        Sprite::Roundel(name) => {
            sheet.disc(WHOLE, theme.discs.generic);
            sheet.fill(
                &PathBuilder::from_circle(50.0, 50.0, 45.0)?,
                solid(theme.discs.ink),
                Transform::identity(),
            );
            sheet.drawing(name, Rgb::WHITE, Transform::identity());
        }
        Sprite::Shadow => sheet.fill(
            &PathBuilder::from_circle(50.0, 50.0, 50.0)?,
            solid(theme.discs.ink),
            Transform::identity(),
        ),
        Sprite::Mark(rarity) => {
            let [ends, middle] = theme.rarities.of(rarity);
            sheet.outlined(
                "mark",
                gradient(&[ends, middle, ends]),
                if rarity == Rarity::Common { Rgb::WHITE } else { theme.discs.ink },
            );
        }
        Sprite::Plate(name) => sheet.plate(name)?,
    }
    let mut canvas = canvas_of(&sheet.pixmap);
    for (figure, place) in sheet.figures {
        let text = fonts.shape(FontRole::Title, &figure);
        let side = size.1 as f32;
        let letters = side * place.sy * (0.8 / text.width.max(0.01)).min(0.98);
        let centre =
            [place.tx + 50.0 * place.sx, place.ty + 50.0 * place.sy].map(|at| at * side / 100.0);
        // Letters only tint the pixels that are there, so a letter without a disc needs a ground. That ground is white,
        // because a watermark leaves white out.
        if matches!(sprite, Sprite::Bare(_)) {
            canvas = Canvas::filled(size, Rgb::WHITE.opaque());
        }
        fonts.draw(
            &mut canvas,
            &text,
            (centre[0] - text.width * letters / 2.0, centre[1] + 0.31 * letters),
            letters,
            theme.discs.ink,
        );
    }
    Some(canvas)
}

/// Returns the name of the drawing for a symbol that is a single drawing on a plain disc.
fn plain_name(symbol: ManaSymbol) -> Option<&'static str> {
    match symbol {
        ManaSymbol::Colorless => Some("colorless"),
        ManaSymbol::Snow => Some("snow"),
        ManaSymbol::Energy => Some("energy"),
        ManaSymbol::Tap => Some("tap"),
        ManaSymbol::Untap => Some("untap"),
        ManaSymbol::Sign(sign) => Some(sign.drawing()),
        _ => None,
    }
}

/// Shrinks a drawing and puts its centre at `x`, `y`.
fn placed(x: f32, y: f32, width: f32, height: f32) -> Transform {
    Transform::from_row(width, 0.0, 0.0, height, x - 50.0 * width, y - 50.0 * height)
}

impl SymbolPad<'_> {
    fn fill(&mut self, path: &Path, shader: Shader<'_>, place: Transform) {
        self.pixmap.fill_path(
            path,
            &Paint { shader, ..Paint::default() },
            FillRule::EvenOdd,
            self.space.pre_concat(place),
            None,
        );
    }

    fn stroke(&mut self, path: &Path, width: f32, color: Rgb, place: Transform) {
        self.shaded_stroke(path, width, solid(color), place);
    }

    fn shaded_stroke(&mut self, path: &Path, width: f32, shader: Shader<'_>, place: Transform) {
        let stroke = Stroke {
            width,
            line_cap: LineCap::Round,
            line_join: LineJoin::Round,
            ..Stroke::default()
        };
        self.pixmap.stroke_path(
            path,
            &Paint { shader, ..Paint::default() },
            &stroke,
            self.space.pre_concat(place),
            None,
        );
    }

    fn drawing(&mut self, name: &str, ink: Rgb, place: Transform) {
        let Some(drawing) = self.theme.symbols.get(name) else {
            self.figures.extend(
                (name.len() <= 7 && !name.contains(char::is_lowercase))
                    .then(|| (name.to_owned(), place)),
            );
            return;
        };
        path(&drawing.fill).inspect(|path| self.fill(path, solid(ink), place));
        path(&drawing.stroke).inspect(|path| self.stroke(path, drawing.width, ink, place));
    }

    fn outlined(&mut self, name: &str, body: Shader<'_>, outline: Rgb) {
        let Some(shape) = self.theme.symbols.get(name).and_then(|drawing| path(&drawing.fill))
        else {
            return;
        };
        let place = placed(50.0, 50.0, 0.93, 0.93);
        self.stroke(&shape, 9.0, outline, place);
        self.fill(&shape, body, place);
    }

    /// Draws a dark plate in a rim of polished metal.
    fn plate(&mut self, name: &str) -> Option<()> {
        let shape = path(&self.theme.symbols.get(name)?.fill)?;
        let ink = self.theme.discs.ink;
        let place = placed(50.0, 50.0, 0.88, 0.86);
        let metal = [
            Rgb::WHITE,
            self.theme.discs.generic,
            ink.mix(Rgb::WHITE, 0.45),
            self.theme.discs.generic,
        ];
        self.stroke(&shape, 17.0, ink, place);
        self.shaded_stroke(&shape, 12.0, gradient(&metal), place);
        self.fill(&shape, gradient(&[ink.mix(Rgb::WHITE, 0.22), ink, ink]), place);
        Some(())
    }

    fn disc(&mut self, data: &str, color: Rgb) {
        path(data).inspect(|path| {
            self.fill(
                path,
                gradient(&[color.mix(Rgb::WHITE, 0.22), color, color.mix(Rgb::BLACK, 0.07)]),
                Transform::identity(),
            )
        });
    }

    /// A fine line keeps a pale disc apart from a pale text box.
    fn rim(&mut self) {
        let paint = Paint {
            shader: Shader::SolidColor(tiny_skia::Color::from_rgba8(40, 30, 10, 110)),
            ..Paint::default()
        };
        if let Some(circle) = PathBuilder::from_circle(50.0, 50.0, 48.3) {
            self.pixmap.stroke_path(
                &circle,
                &paint,
                &Stroke { width: 3.4, ..Stroke::default() },
                self.space,
                None,
            );
        }
    }

    fn pill(&mut self, (width, height): (u32, u32)) -> Option<()> {
        let radius = height as f32 / 2.0;
        let mut axis = PathBuilder::new();
        axis.move_to(radius, radius);
        axis.line_to((width as f32 - radius).max(radius), radius);
        let axis = axis.finish()?;
        self.space = Transform::identity();
        self.stroke(&axis, 2.0 * radius, self.theme.discs.generic, Transform::identity());
        self.stroke(
            &axis,
            1.84 * radius,
            self.theme.discs.ink.mix(Rgb::WHITE, 0.07),
            Transform::identity(),
        );
        Some(())
    }

    fn indicator(&mut self, colors: Colors) -> Option<()> {
        self.disc(WHOLE, self.theme.discs.ink);
        let slice = std::f32::consts::TAU / colors.len() as f32;
        for (at, color) in colors.in_usual_order().iter().enumerate() {
            let mut outline = PathBuilder::new();
            outline.move_to(50.0, 50.0);
            for step in 0..=32 {
                let angle = slice * (at as f32 + step as f32 / 32.0) + 0.75 * std::f32::consts::PI;
                outline.line_to(50.0 + 41.0 * angle.cos(), 50.0 + 41.0 * angle.sin());
            }
            let color = self.theme.palette(Hue::Of(color)).line;
            self.fill(
                &outline.finish()?,
                gradient(&[color.mix(Rgb::WHITE, 0.25), color]),
                Transform::identity(),
            );
        }
        Some(())
    }

    fn mana(&mut self, symbol: ManaSymbol) {
        const LOWER_RIGHT: &str = "M85.355 14.645A50 50 0 0 1 14.645 85.355Z";
        let discs = &self.theme.discs;
        let ink = discs.ink;
        let grey = discs.generic;
        let of = |color: Color| discs.of(color);
        let halves = match symbol {
            ManaSymbol::Hybrid(first, second) => {
                vec![(name_of(first), of(first)), (name_of(second), of(second))]
            }
            ManaSymbol::TwoOr(color) => vec![("2".to_owned(), grey), (name_of(color), of(color))],
            ManaSymbol::ColorlessOr(color) => {
                vec![("colorless".to_owned(), grey), (name_of(color), of(color))]
            }
            ManaSymbol::PhyrexianHybrid(first, second) => {
                [first, second].map(|color| ("phyrexian".to_owned(), of(color))).to_vec()
            }
            ManaSymbol::Half(color) => vec![("half".to_owned(), grey), (name_of(color), of(color))],
            ManaSymbol::Phyrexian(color) => vec![("phyrexian".to_owned(), of(color))],
            ManaSymbol::Colored(color) => vec![(name_of(color), of(color))],
            ManaSymbol::Untap => vec![("untap".to_owned(), ink)],
            _ => vec![(plain_name(symbol).map_or_else(|| symbol.code(), str::to_owned), grey)],
        };
        self.disc(WHOLE, halves[0].1);
        match halves.as_slice() {
            [(first, _), (second, color)] => {
                self.disc(LOWER_RIGHT, *color);
                self.drawing(first, ink, placed(32.0, 32.0, 0.6, 0.6));
                self.drawing(second, ink, placed(68.0, 68.0, 0.6, 0.6));
            }
            [(digits, _)]
                if matches!(symbol, ManaSymbol::Generic(10..))
                    && digits
                        .chars()
                        .all(|digit| self.theme.symbols.contains_key(&digit.to_string())) =>
            {
                let width = (1.7 / digits.len() as f32).min(0.8);
                for (at, digit) in digits.chars().enumerate() {
                    let x = 49.0 + (at as f32 + 0.5 - digits.len() as f32 / 2.0) * 49.0 * width;
                    self.drawing(
                        &digit.to_string(),
                        ink,
                        placed(x, 50.0, width, (width * 1.4).min(0.86)),
                    );
                }
            }
            _ => self.drawing(
                &halves[0].0,
                if symbol == ManaSymbol::Untap { Rgb::WHITE } else { ink },
                Transform::identity(),
            ),
        }
    }
}
