//! This module gets from the renderer what a preview needs.

use crate::card::Card;
use crate::render::points;
use crate::render::{BASE_DPI, Canvas, Pictures, Renderer, Side, picture, pixel_size};
use crate::text::Diagnostic;

/// A fit says how well a card's text fits in the real layout.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Fit {
    pub points: f32,
    pub template: String,
    pub warnings: Vec<Diagnostic>,
}

fn side_of(renderer: &Renderer, card: &Card, side: usize) -> Side {
    let mut sides = renderer.layout(card);
    sides.swap_remove(side.min(sides.len() - 1))
}

pub fn fit(renderer: &Renderer, card: &Card, side: usize) -> Fit {
    let side = side_of(renderer, card, side);
    Fit { points: points(side.text_size), template: side.template, warnings: side.warnings }
}

/// Draws the card as large as fits in `room` pixels, and also returns what was wrong with its pictures.
pub fn whole(
    renderer: &Renderer,
    card: &Card,
    side: usize,
    pictures: &dyn Pictures,
    room: (u32, u32),
) -> (Canvas, Vec<Diagnostic>) {
    let (width, height) = pixel_size(BASE_DPI);
    let dpi = (room.0 * BASE_DPI / width).min(room.1 * BASE_DPI / height).clamp(10, BASE_DPI);
    let mut warnings = Vec::new();
    if let Some(scan) = crate::render::scan::scanned(card, side, pictures, dpi) {
        return (scan, warnings);
    }
    (renderer.paint(card, &side_of(renderer, card, side), pictures, dpi, &mut warnings), warnings)
}

/// Draws only the art, in a few pixels. It is drawn larger and then shrunk, so that fine detail averages out.
pub fn art(
    renderer: &Renderer,
    card: &Card,
    side: usize,
    pictures: &dyn Pictures,
    size: (u32, u32),
) -> (Canvas, Vec<Diagnostic>) {
    let mut warnings = Vec::new();
    let side = side_of(renderer, card, side);
    let large = (size.0 * 4, size.1 * 4);
    let large = renderer.art(card, &side, pictures, large, &mut warnings);
    (picture::resized(&large, size), warnings)
}
