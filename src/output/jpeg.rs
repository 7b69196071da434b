//! This module encodes a canvas as a JPEG. Transparent corners show the border's colour.

use std::io;

use jpeg_encoder::{ColorType, Encoder, SamplingFactor};

use crate::render::Canvas;

pub fn encode(canvas: &Canvas, quality: u8) -> io::Result<Vec<u8>> {
    let side = |pixels: u32| {
        u16::try_from(pixels).map_err(|_| {
            io::Error::other(format!("a JPEG cannot hold a picture with a side of {pixels} pixels"))
        })
    };
    let mut bytes = Vec::new();
    let mut encoder = Encoder::new(&mut bytes, quality);
    // Every pixel keeps its own colour, so that small symbols stay sharp.
    encoder.set_sampling_factor(SamplingFactor::R_4_4_4);
    encoder
        .encode(&canvas.rgb(), side(canvas.width)?, side(canvas.height)?, ColorType::Rgb)
        .map_err(io::Error::other)?;
    Ok(bytes)
}
