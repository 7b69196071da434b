//! This module draws the parts of a frame that have the shape of one of the theme's symbols, such as a crown or a
//! ribbon.

use tiny_skia::{
    FillRule, GradientStop, LineCap, LineJoin, LinearGradient, Mask, Paint, Path, Pixmap, Point,
    SpreadMode, Stroke, Transform,
};

use super::geometry::Rgb;
use super::vector::{canvas_of, path, skia_color};
use super::{Canvas, Theme};

/// The slope at a shape's edge is this many times as wide as its outline.
const SLOPE: f32 = 2.6;

/// Reads path data, and stretches it to fill `size` with room left for an outline of that width.
fn stretched(data: &str, (width, height): (u32, u32), outline: f32) -> Option<Path> {
    let [across, down] = [width, height].map(|length| (length as f32 - outline) / 100.0);
    path(data)?.transform(Transform::from_row(across, 0.0, 0.0, down, outline / 2.0, outline / 2.0))
}

fn pen(width: f32) -> Stroke {
    Stroke { width, line_cap: LineCap::Round, line_join: LineJoin::Round, ..Stroke::default() }
}

fn ink(color: Rgb, alpha: u8) -> Paint<'static> {
    let mut paint = Paint::default();
    paint.set_color_rgba8(color.0[0], color.0[1], color.0[2], alpha);
    paint
}

/// Draws a raised shape that is lit from above. The symbol's `stroke` is engraved in it.
pub fn enamel(
    theme: &Theme,
    name: &str,
    color: Rgb,
    size: (u32, u32),
    outline: f32,
) -> Option<Canvas> {
    let drawing = theme.symbols.get(name)?;
    let shape = stretched(&drawing.fill, size, outline)?;
    let engraved = stretched(&drawing.stroke, size, outline);
    let mut pixmap = Pixmap::new(size.0, size.1)?;
    let mut inside = Mask::new(size.0, size.1)?;
    let unmoved = Transform::identity();
    inside.fill_path(&shape, FillRule::EvenOdd, true, unmoved);
    let stops =
        [(0.0, color.mix(Rgb::WHITE, 0.4)), (0.3, color), (1.0, color.mix(Rgb::BLACK, 0.25))];
    let stops = stops.map(|(at, color)| GradientStop::new(at, skia_color(color))).to_vec();
    let shader = LinearGradient::new(
        Point::zero(),
        Point::from_xy(0.0, size.1 as f32),
        stops,
        SpreadMode::Pad,
        unmoved,
    )?;
    pixmap.fill_path(
        &shape,
        &Paint { shader, ..Paint::default() },
        FillRule::EvenOdd,
        unmoved,
        None,
    );
    let slope = outline * SLOPE;
    for edge in [Some(&shape), engraved.as_ref()].into_iter().flatten() {
        for (paint, down) in
            [(ink(Rgb::BLACK, 70), -slope / 2.0), (ink(Rgb::WHITE, 110), slope / 2.0)]
        {
            pixmap.stroke_path(
                edge,
                &paint,
                &pen(slope),
                Transform::from_translate(0.0, down),
                Some(&inside),
            );
        }
        pixmap.stroke_path(edge, &ink(theme.card.black, 235), &pen(outline), unmoved, None);
    }
    Some(canvas_of(&pixmap))
}

/// Returns how much of each pixel a shape and its outline cover.
pub fn coverage(theme: &Theme, name: &str, size: (u32, u32), outline: f32) -> Option<Vec<u8>> {
    let shape = stretched(&theme.symbols.get(name)?.fill, size, outline)?;
    let mut mask = Mask::new(size.0, size.1)?;
    mask.fill_path(&shape, FillRule::EvenOdd, true, Transform::identity());
    if let Some(rim) = shape.stroke(&pen(outline), 1.0) {
        mask.fill_path(&rim, FillRule::Winding, true, Transform::identity());
    }
    Some(mask.take())
}
