//! This module draws a set's own symbol, from one SVG or picture, in the colour of any rarity.

use tiny_skia::{FillRule, Paint, Pixmap, Transform};

use super::geometry::Rgb;
use super::{Canvas, picture, vector};
use crate::text::{Diagnostic, Outcome};

const LARGEST_SVG: usize = 2 << 20;
/// An SVG is drawn with its longer side at this many pixels before it is fitted.
pub const DRAWN_SIDE: u32 = 400;

fn lightness([red, green, blue, _]: [u8; 4]) -> u8 {
    Rgb([red, green, blue]).lightness()
}

fn rim(height: u32) -> u32 {
    height.div_ceil(22)
}

fn draw_group(group: &usvg::Group, scale: Transform, pixmap: &mut Pixmap) {
    let paint = |own: &usvg::Paint| {
        let mut paint = Paint::default();
        if let usvg::Paint::Color(color) = own {
            paint.set_color_rgba8(color.red, color.green, color.blue, 255);
        }
        paint
    };
    for node in group.children() {
        match node {
            usvg::Node::Group(inner) => draw_group(inner, scale, pixmap),
            usvg::Node::Path(path) if path.is_visible() => {
                let place = scale.pre_concat(path.abs_transform());
                if let Some(fill) = path.fill() {
                    let rule = if fill.rule() == usvg::FillRule::EvenOdd {
                        FillRule::EvenOdd
                    } else {
                        FillRule::Winding
                    };
                    pixmap.fill_path(path.data(), &paint(fill.paint()), rule, place, None);
                }
                if let Some(stroke) = path.stroke() {
                    pixmap.stroke_path(
                        path.data(),
                        &paint(stroke.paint()),
                        &stroke.to_tiny_skia(),
                        place,
                        None,
                    );
                }
            }
            _ => {}
        }
    }
}

/// Draws the shapes of an SVG. Text and pictures within the file are left out, and no other file is opened.
pub fn drawn_svg(bytes: &[u8]) -> Outcome<Canvas> {
    let broken = |cause: &dyn std::fmt::Display| {
        Diagnostic::error(format!("the symbol cannot be read: {cause}"))
            .with_hint("save it again as plain SVG or PNG")
    };
    if bytes.len() > LARGEST_SVG {
        return Err(broken(&"it is over 2 MB, the limit"));
    }
    let resolvers = usvg::Resolvers {
        image_href: usvg::ImageHrefResolver {
            resolve_data: Box::new(|_, _, _, _| None),
            resolve_string: Box::new(|_, _, _| None),
        },
    };
    let (text, _) = crate::text::encoding::decode(bytes)?;
    let tree = usvg::Tree::from_str(&text, &usvg::Options::default(), &resolvers)
        .map_err(|error| broken(&error))?;
    let scale = DRAWN_SIDE as f32 / tree.size().width().max(tree.size().height());
    let mut pixmap = Pixmap::new(
        (tree.size().width() * scale).ceil() as u32,
        (tree.size().height() * scale).ceil() as u32,
    )
    .ok_or_else(|| broken(&"it has no size"))?;
    draw_group(tree.root(), Transform::from_scale(scale, scale), &mut pixmap);
    Ok(vector::canvas_of(&pixmap))
}

/// Returns the shape in a picture as alpha alone, without its margins and with room for an outline. If the picture has
/// darker parts, its white parts do not count as shape.
pub fn from_picture(whole: &Canvas, room: (u32, u32)) -> Outcome<Canvas> {
    let has_dark = whole.pixels.iter().any(|&pixel| pixel[3] > 128 && lightness(pixel) < 200);
    let cover = |&pixel: &[u8; 4]| -> [u8; 4] {
        let darkness = if has_dark {
            (u32::from(245_u8.saturating_sub(lightness(pixel))) * 4).min(255)
        } else {
            255
        };
        [0, 0, 0, (u32::from(pixel[3]) * darkness / 255) as u8]
    };
    let shape = Canvas { pixels: whole.pixels.iter().map(cover).collect(), ..*whole };
    let covered = (0_u32..)
        .zip(&shape.pixels)
        .filter(|(_, pixel)| pixel[3] > 16)
        .map(|(at, _)| (at % shape.width, at / shape.width));
    let [left, top, right, bottom] = covered
        .map(|(x, y)| [x, y, x + 1, y + 1])
        .reduce(|all, one| {
            [all[0].min(one[0]), all[1].min(one[1]), all[2].max(one[2]), all[3].max(one[3])]
        })
        .ok_or_else(|| {
            Diagnostic::error("the symbol has no shape to draw")
                .with_hint("turn its text and pictures into paths")
        })?;
    let rim = rim(room.1);
    let inner = (room.0.saturating_sub(2 * rim).max(1), room.1.saturating_sub(2 * rim).max(1));
    let fitted = picture::within(
        &shape.cropped((left as i32, top as i32), (right - left, bottom - top)),
        inner,
    );
    Ok(fitted
        .cropped((-(rim as i32), -(rim as i32)), (fitted.width + 2 * rim, fitted.height + 2 * rim)))
}

/// Colours a shape, with a band of light across it and an outline around it.
pub fn tinted(shape: &Canvas, [ends, middle]: [Rgb; 2], outline: Rgb) -> Canvas {
    let width = shape.width as i32;
    let height = shape.height as i32;
    let rim = rim(shape.height) as i32;
    let cover = |x: i32, y: i32| {
        if (0..width).contains(&x) && (0..height).contains(&y) {
            shape.pixels[(y * width + x) as usize][3]
        } else {
            0
        }
    };
    let around: Vec<(i32, i32)> = (-rim..=rim)
        .flat_map(|x| (-rim..=rim).map(move |y| (x, y)))
        .filter(|(x, y)| x * x + y * y <= rim * rim + 1)
        .collect();
    let pixel = |at: i32| -> [u8; 4] {
        let x = at % width;
        let y = at / width;
        let along = x as f32 / width as f32 + y as f32 / height as f32 - 1.0;
        let Rgb([red, green, blue]) =
            outline.mix(middle.mix(ends, along.abs() * 1.5), f32::from(cover(x, y)) / 255.0);
        [
            red,
            green,
            blue,
            around.iter().map(|(right, down)| cover(x + right, y + down)).max().unwrap_or(0),
        ]
    };
    Canvas { pixels: (0..width * height).map(pixel).collect(), ..*shape }
}
