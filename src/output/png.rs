//! This module encodes a canvas as a 32-bit PNG that states its resolution.

use png::{ColorType, Compression, Encoder, EncodingError, PixelDimensions, Unit};

use crate::render::Canvas;
use crate::text::{Diagnostic, Outcome};

const METRES_IN_AN_INCH: f64 = 0.0254;
/// The highest level takes six times as long, and makes a card only a hundredth smaller.
const SMALL_LEVEL: u8 = 6;

/// The effort decides how hard a PNG is compressed. The pixels are the same either way.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Effort {
    Quick,
    /// The encoder searches for repeats, which makes a render take five times as long.
    Small,
}

pub fn encode(canvas: &Canvas, dpi: u32, effort: Effort) -> Outcome<Vec<u8>> {
    let mut bytes = Vec::with_capacity(canvas.pixels.len() * 2);
    let mut encoder = Encoder::new(&mut bytes, canvas.width, canvas.height);
    let per_metre = (f64::from(dpi) / METRES_IN_AN_INCH).round() as u32;
    encoder.set_color(ColorType::Rgba);
    encoder.set_pixel_dims(Some(PixelDimensions {
        xppu: per_metre,
        yppu: per_metre,
        unit: Unit::Meter,
    }));
    match effort {
        Effort::Quick => encoder.set_compression(Compression::Fast),
        Effort::Small => {
            encoder.set_deflate_compression(png::DeflateCompression::Level(SMALL_LEVEL))
        }
    }

    if effort == Effort::Quick {
        // Trying each filter on each row costs a tenth of a card's time, and saves little on paintings.
        encoder.set_filter(png::Filter::Paeth);
    }
    let failed =
        |error: EncodingError| Diagnostic::error(format!("cannot encode the picture: {error}"));
    let mut writer = encoder.write_header().map_err(failed)?;
    writer.write_image_data(canvas.bytes()).and_then(|()| writer.finish()).map_err(failed)?;
    Ok(bytes)
}
