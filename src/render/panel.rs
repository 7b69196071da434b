//! This module paints one plate of a frame: its fill, bevel, outline and shade.

use super::canvas::{Pixel, tint};
use super::geometry::{Rect, Rgb};
use super::theme::Panel;
use super::{Canvas, Theme, shape};

/// Returns how far a point is inside a rounded rectangle, and which way the nearest edge faces.
pub fn depth_in(rect: Rect, radius: f32, x: f32, y: f32) -> (f32, (f32, f32)) {
    let radius = radius.clamp(0.0, rect.width.min(rect.height) / 2.0);
    let right = x - rect.x - rect.width / 2.0;
    let down = y - rect.y - rect.height / 2.0;
    let across = right.abs() - rect.width / 2.0 + radius;
    let along = down.abs() - rect.height / 2.0 + radius;
    if across > 0.0 && along > 0.0 {
        let distance = (across * across + along * along).sqrt();
        return (
            radius - distance,
            (across / distance * right.signum(), along / distance * down.signum()),
        );
    }
    // Where two slopes meet at a corner, they blend over one pixel.
    let sideways = (across - along + 0.5).clamp(0.0, 1.0);
    (radius - across.max(along), (sideways * right.signum(), (1.0 - sideways) * down.signum()))
}

/// Paints what later panels do not hide. `fill` gives the colour of a pixel, counted from the panel's corner.
pub fn paint(
    canvas: &mut Canvas,
    panel: &Panel,
    hidden: &[Rect],
    scale: f32,
    fill: impl Fn(usize, usize) -> Rgb,
) {
    let ((left, top), (width, height)) = panel.rect.pixels(scale);
    let rect = Rect { x: 0.0, y: 0.0, width: width as f32, height: height as f32 };
    let [radius, bevel, outline, shade] =
        [panel.radius, panel.bevel, panel.outline, panel.shade].map(|length| length * scale);
    // Only the pixels this near to a side or a corner differ from the fill.
    let rim = (outline + bevel.abs()).max(shade).ceil() as usize + 1;
    let corner = rim.max(radius.ceil() as usize + 1);
    let edge = |pixel: &mut Pixel, color: Rgb, x: usize, y: usize| {
        let (depth, (faces_right, faces_down)) =
            depth_in(rect, radius, x as f32 + 0.5, y as f32 + 0.5);
        let on_slope =
            (outline + bevel.abs() - depth + 0.5).clamp(0.0, 1.0) * f32::from(bevel != 0.0);
        // Light falls from the top right, and a slope is steepest at its outer edge.
        let steepness = 1.0 - 0.45 * ((depth - outline) / bevel.abs().max(1.0)).clamp(0.0, 1.0);
        let light = (0.7 * faces_right - faces_down) * bevel.signum() * on_slope * steepness;
        let color = if light > 0.0 {
            color.mix(Rgb::WHITE, 0.46 * light)
        } else {
            color.mix(Rgb::BLACK, -0.58 * light)
        };
        let shaded = if shade > 0.0 { 0.17 * (1.0 - depth / shade).max(0.0).powi(2) } else { 0.0 };
        let lined = 0.82 * (outline - depth + 0.5).clamp(0.0, outline.clamp(0.0, 1.0));
        tint(
            pixel,
            color.mix(Rgb([20, 14, 8]), shaded.max(lined)).0,
            ((depth + 0.5).clamp(0.0, 1.0) * 255.0) as u8,
        );
    };
    let holes: Vec<((i32, i32), (u32, u32))> =
        hidden.iter().map(|hole| hole.pixels(scale)).collect();
    let width = width as usize;
    let height = height as usize;
    for (y, row) in canvas
        .pixels
        .chunks_exact_mut(canvas.width as usize)
        .skip(top as usize)
        .take(height)
        .enumerate()
    {
        let row_y = top + y as i32;
        let in_row = holes.iter().filter(|((_, hole_top), (_, tall))| {
            (*hole_top..hole_top + *tall as i32).contains(&row_y)
        });
        let hole = in_row.max_by_key(|(_, (wide, _))| *wide).map_or(
            0..0,
            |((hole_left, _), (wide, _))| {
                (hole_left - left).max(0) as usize
                    ..(hole_left - left + *wide as i32).max(0) as usize
            },
        );
        let row = row.get_mut(left as usize..).unwrap_or_default();
        let end = width.min(row.len());
        let from_end = y.min(height - 1 - y);
        let margin = if from_end < rim {
            width
        } else if from_end < corner {
            corner
        } else {
            rim
        };
        for part in [0..hole.start.min(end), hole.end.min(end)..end] {
            let plain_from = margin.clamp(part.start, part.end);
            let plain = plain_from..width.saturating_sub(margin).clamp(plain_from, part.end);
            for x in (part.start..plain.start).chain(plain.end..part.end) {
                edge(&mut row[x], fill(x, y), x, y);
            }
            for (x, pixel) in plain.clone().zip(&mut row[plain]) {
                *pixel = fill(x, y).opaque();
            }
        }
    }
}

/// Lays a panel of `frame`, which is as large as the canvas, over what has been drawn on it since.
pub fn cover(canvas: &mut Canvas, frame: &Canvas, panel: &Panel, theme: &Theme, scale: f32) {
    let (corner, size) = panel.rect.pixels(scale);
    let mut part = frame.cropped(corner, size);
    let shaped = panel
        .shape
        .as_ref()
        .and_then(|name| shape::coverage(theme, name, size, panel.outline * scale));
    let whole: Rect = [0.0, 0.0, size.0 as f32, size.1 as f32].into();
    let radius = panel.radius * scale;
    for (y, row) in part.pixels.chunks_exact_mut(size.0 as usize).enumerate() {
        for (x, pixel) in row.iter_mut().enumerate() {
            let inside = match &shaped {
                Some(coverage) => f32::from(coverage[y * size.0 as usize + x]) / 255.0,
                None if (x.min(size.0 as usize - 1 - x) as f32) >= radius => 1.0,
                None => (depth_in(whole, radius, x as f32 + 0.5, y as f32 + 0.5).0 + 0.5)
                    .clamp(0.0, 1.0),
            };
            pixel[3] = (255.0 * panel.over_art * inside) as u8;
        }
    }
    canvas.draw(corner, &part);
}

/// Rounds the canvas's corners by making the pixels outside them transparent.
pub fn round_corners(canvas: &mut Canvas, radius: f32) {
    let width = canvas.width as usize;
    let height = canvas.height as usize;
    let whole: Rect = [0.0, 0.0, width as f32, height as f32].into();
    let ends =
        |length: usize| (0..length).filter(move |&at| (at.min(length - 1 - at) as f32) < radius);
    for y in ends(height) {
        for x in ends(width) {
            let (depth, _) = depth_in(whole, radius, x as f32 + 0.5, y as f32 + 0.5);
            canvas.pixels[y * width + x][3] = ((depth + 0.5).clamp(0.0, 1.0) * 255.0) as u8;
        }
    }
}
