//! 32-bit PNG with its resolution tag, which the `image` crate does not write.

use crate::render::Canvas;
use crate::text::{Diagnostic, Outcome};

/// The pixels are the same either way.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Effort {
    Quick,
    /// Compresses harder, which takes many times as long.
    Small,
}

pub fn encode(canvas: &Canvas, dpi: u32, effort: Effort) -> Outcome<Vec<u8>> {
    let mut bytes = Vec::with_capacity(canvas.pixels.len() * 2);
    let mut encoder = png::Encoder::new(&mut bytes, canvas.width, canvas.height);
    encoder.set_color(png::ColorType::Rgba);
    match effort {
        Effort::Small => encoder.set_compression(png::Compression::Balanced),
        Effort::Quick => {
            encoder.set_compression(png::Compression::Fast);
            encoder.set_filter(png::Filter::Paeth);
        }
    }
    let per_metre = (f64::from(dpi) / 0.0254).round() as u32;
    encoder.set_pixel_dims(Some(png::PixelDimensions {
        xppu: per_metre,
        yppu: per_metre,
        unit: png::Unit::Meter,
    }));
    let written = encoder.write_header().and_then(|mut writer| {
        writer
            .write_image_data(canvas.bytes())
            .and_then(|()| writer.finish())
    });
    written
        .map(|()| bytes)
        .map_err(|error| Diagnostic::error(format!("cannot encode the picture: {error}")))
}
