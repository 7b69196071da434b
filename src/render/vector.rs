//! This module converts SVG paths to tiny-skia's paths, and tiny-skia's pixels to a canvas.

use svgtypes::{SimplePathSegment, SimplifyingPathParser};
use tiny_skia::{Path, PathBuilder, Pixmap};

use super::Canvas;
use super::geometry::Rgb;

pub fn path(data: &str) -> Option<Path> {
    let mut builder = PathBuilder::new();
    for segment in SimplifyingPathParser::from(data) {
        match segment.ok()? {
            SimplePathSegment::MoveTo { x, y } => builder.move_to(x as f32, y as f32),
            SimplePathSegment::LineTo { x, y } => builder.line_to(x as f32, y as f32),
            SimplePathSegment::Quadratic { x1, y1, x, y } => {
                builder.quad_to(x1 as f32, y1 as f32, x as f32, y as f32)
            }
            SimplePathSegment::CurveTo { x1, y1, x2, y2, x, y } => {
                builder.cubic_to(x1 as f32, y1 as f32, x2 as f32, y2 as f32, x as f32, y as f32)
            }
            SimplePathSegment::ClosePath => builder.close(),
        }
    }
    builder.finish()
}

pub fn canvas_of(pixmap: &Pixmap) -> Canvas {
    let pixels = pixmap.pixels().iter().map(|pixel| pixel.demultiply());
    Canvas {
        width: pixmap.width(),
        height: pixmap.height(),
        pixels: pixels
            .map(|pixel| [pixel.red(), pixel.green(), pixel.blue(), pixel.alpha()])
            .collect(),
    }
}

pub fn skia_color(Rgb([red, green, blue]): Rgb) -> tiny_skia::Color {
    tiny_skia::Color::from_rgba8(red, green, blue, 255)
}
