//! This module shows a real card's picture in place of a drawn side. The picture is only scaled, as Scryfall's terms
//! ask.

use super::{Canvas, Pictures, picture, pixel_size};
use crate::card::Card;

/// This is the radius of a card's corners, as a share of its width.
const RADIUS: f32 = 0.05;

/// Returns a side's scan, or None if the side has none or it is not at hand.
pub fn scanned(card: &Card, side: usize, pictures: &dyn Pictures, dpi: u32) -> Option<Canvas> {
    let file = pictures.scan(card.scans.get(side)?)?;
    let mut canvas = picture::covering(&file, pixel_size(dpi), Default::default()).ok()?;
    square_corners(&mut canvas);
    Some(canvas)
}

/// Fills the corners with the border's colour. They are white in a scan, which would show where a cut is not exact.
fn square_corners(canvas: &mut Canvas) {
    let width = canvas.width as usize;
    let height = canvas.height as usize;
    let radius = (width as f32 * RADIUS).ceil() as usize;
    for (across, down) in (0..radius).flat_map(|across| (0..radius).map(move |down| (across, down)))
    {
        if (radius - across).pow(2) + (radius - down).pow(2) >= (radius - 1).pow(2) {
            let corners = [(across, radius), (width - 1 - across, width - 1 - radius)];
            for (x, border_x) in corners {
                for (y, border_y) in
                    [(down, radius / 4), (height - 1 - down, height - 1 - radius / 4)]
                {
                    canvas.pixels[y * width + x] = canvas.pixels[border_y * width + border_x];
                }
            }
        }
    }
}
