//! This module shows a real card's picture in place of a drawn side. The picture is only scaled, as Scryfall's terms
//! ask.

use std::io::Cursor;

use image::codecs::jpeg::JpegDecoder;
use image::{ExtendedColorType, ImageDecoder};

use super::{Canvas, Pictures, picture, pixel_size};
use crate::card::Card;
use crate::render::geometry::Rgb;

/// This is the radius of a card's corners, as a share of its width.
pub const RADIUS: f32 = 0.055;

/// This is a scan's own JPEG file, with its size and the colour of its card's border.
pub struct Scan {
    pub bytes: Vec<u8>,
    pub size: (u32, u32),
    pub border: Rgb,
}

/// Returns the scans of all a card's sides, if each is a JPEG in colour that a page can hold as it is.
pub fn as_they_came(card: &Card, pictures: &dyn Pictures) -> Option<Vec<Scan>> {
    let scan = |side: usize| {
        let bytes = pictures.scan(card.scans.get(side)?)?;
        let decoder = JpegDecoder::new(Cursor::new(&bytes))
            .ok()
            .filter(|decoder| decoder.original_color_type() == ExtendedColorType::Rgb8)?;
        let size = decoder.dimensions();
        // Only the pixels tell a white or silver border from a black one.
        let whole = picture::whole(&bytes).ok()?;
        let [red, green, blue, _] =
            *whole.pixels.get((whole.height / 80 * whole.width + whole.width / 16) as usize)?;
        Some(Scan { bytes, size, border: Rgb([red, green, blue]) })
    };
    (0..card.sides().len()).map(scan).collect()
}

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
