//! This module encodes a canvas as a JPEG. Transparent corners show the border's colour.

use std::io;

use crate::render::Canvas;

pub fn encode(canvas: &Canvas, quality: u8) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    image::codecs::jpeg::JpegEncoder::new_with_quality(&mut bytes, quality)
        .encode(&canvas.rgb(), canvas.width, canvas.height, image::ExtendedColorType::Rgb8)
        .map_err(io::Error::other)?;
    Ok(bytes)
}
