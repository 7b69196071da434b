//! 32-bit PNG with its resolution tag.
//!
//! The pixels are packed here, since that is the largest part of a card's time. The `png` crate works byte by byte, and
//! its quick way has one fixed code. Working on whole pixels is faster, and gives smaller files at both efforts.

mod deflate;
mod huffman;
mod matching;

use self::deflate::{Code, Piece, Stream};
use self::matching::{Searcher, blank_runs};
use crate::render::Canvas;
use crate::render::canvas::Pixel;
use crate::text::{Diagnostic, Outcome};

const PAETH: u8 = 4;
/// Each band of rows has a code of its own.
const ROWS_IN_A_BAND: usize = 88;
const ROWS_IN_A_SMALL_BAND: usize = 32;
/// A quick code is made from one row in so many.
const SAMPLE_STEP: usize = 17;

/// The pixels are the same either way.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Effort {
    Quick,
    /// Searches for repeats, which takes several times as long.
    Small,
}

/// Paeth's choice: the byte nearest to `left + above - corner`. This form needs no wider numbers, so that the compiler
/// takes many bytes at once.
#[inline]
fn predicted(left: u8, above: u8, corner: u8) -> u8 {
    let (low, high): (u8, u8) = (left.min(above), left.max(above));
    let (from_low, from_high): (u8, u8) = (high.saturating_sub(corner), corner.saturating_sub(low));
    let (near, far): (u8, u8) = (from_low.min(from_high), from_low.max(from_high));
    let nearer: u8 = if from_low <= from_high { low } else { high };
    if near <= far - near { nearer } else { corner }
}

/// Each byte of a row becomes its difference from what its neighbours predict.
fn filter(row: &[u8], above: &[u8], out: &mut [u8]) {
    for at in 0..4 {
        out[at] = row[at].wrapping_sub(above[at]);
    }
    let length: usize = row.len() - 4;
    let (out, own, left, up, corner) = (
        &mut out[4..4 + length],
        &row[4..],
        &row[..length],
        &above[4..4 + length],
        &above[..length],
    );
    for at in 0..length {
        out[at] = own[at].wrapping_sub(predicted(left[at], up[at], corner[at]));
    }
}

/// Filters the rows from `first` on, as many as `out` holds, and adds them to the checksum.
fn filter_rows(canvas: &Canvas, first: usize, out: &mut [Pixel], sum: &mut simd_adler32::Adler32) {
    let width: usize = canvas.width as usize;
    let (blank, row): (Vec<Pixel>, _) = (vec![[0; 4]; width], |at: usize| {
        &canvas.pixels[at * width..][..width]
    });
    for (at, out) in (first..).zip(out.chunks_mut(width)) {
        let above: &[Pixel] = at.checked_sub(1).map_or(&blank, row);
        filter(
            row(at).as_flattened(),
            above.as_flattened(),
            out.as_flattened_mut(),
        );
        sum.write(&[PAETH]);
        sum.write(out.as_flattened());
    }
}

fn quick_pieces<'a>(rows: impl Iterator<Item = &'a [Pixel]>) -> Vec<Piece<'a>> {
    let mut pieces: Vec<Piece<'a>> = Vec::new();
    for row in rows {
        pieces.push(Piece::Byte(PAETH));
        blank_runs(row, &mut pieces);
    }
    pieces
}

fn pack_quickly(canvas: &Canvas, stream: &mut Stream, sum: &mut simd_adler32::Adler32) {
    let (width, height): (usize, usize) = (canvas.width as usize, canvas.height as usize);
    let mut band: Vec<Pixel> = Vec::new();
    for first in (0..height).step_by(ROWS_IN_A_BAND) {
        band.resize(width * ROWS_IN_A_BAND.min(height - first), [0; 4]);
        filter_rows(canvas, first, &mut band, sum);
        let code: Code =
            Code::suiting(quick_pieces(band.chunks(width).step_by(SAMPLE_STEP)).iter());
        stream.put_block(&quick_pieces(band.chunks(width)), band.len(), &code);
    }
}

fn pack_small(canvas: &Canvas, stream: &mut Stream, sum: &mut simd_adler32::Adler32) {
    let (width, height): (usize, usize) = (canvas.width as usize, canvas.height as usize);
    let mut filtered: Vec<Pixel> = vec![[0; 4]; width * height];
    filter_rows(canvas, 0, &mut filtered, sum);
    let mut searcher: Searcher<'_> = Searcher::new(&filtered, width);
    // What a piece will cost is guessed from the band before.
    let mut code: Code = Code::suiting([].iter());
    for first in (0..height).step_by(ROWS_IN_A_SMALL_BAND) {
        let (rows, mut pieces): (std::ops::Range<usize>, Vec<Piece<'_>>) =
            (first..height.min(first + ROWS_IN_A_SMALL_BAND), Vec::new());
        for row in rows.clone() {
            pieces.push(Piece::Byte(PAETH));
            searcher.row(row, &code, &mut pieces);
        }
        code = Code::suiting(pieces.iter());
        stream.put_block(&pieces, rows.len() * width, &code);
    }
}

/// The pixels as a zlib stream.
fn packed(canvas: &Canvas, effort: Effort) -> Vec<u8> {
    let mut start: Vec<u8> = Vec::with_capacity(canvas.pixels.len() * 2);
    start.extend([0x78, 0x01]);
    let (mut stream, mut sum): (Stream, simd_adler32::Adler32) =
        (Stream::after(start), simd_adler32::Adler32::new());
    match effort {
        Effort::Quick => pack_quickly(canvas, &mut stream, &mut sum),
        Effort::Small => pack_small(canvas, &mut stream, &mut sum),
    }
    let mut bytes: Vec<u8> = stream.finish();
    bytes.extend(sum.finish().to_be_bytes());
    bytes
}

pub fn encode(canvas: &Canvas, dpi: u32, effort: Effort) -> Outcome<Vec<u8>> {
    let mut bytes: Vec<u8> = Vec::with_capacity(canvas.pixels.len() * 2);
    let mut encoder: png::Encoder<'_, &mut Vec<u8>> =
        png::Encoder::new(&mut bytes, canvas.width, canvas.height);
    encoder.set_color(png::ColorType::Rgba);
    let per_metre: u32 = (f64::from(dpi) / 0.0254).round() as u32;
    encoder.set_pixel_dims(Some(png::PixelDimensions {
        xppu: per_metre,
        yppu: per_metre,
        unit: png::Unit::Meter,
    }));
    let written = encoder.write_header().and_then(|mut writer| {
        writer
            .write_chunk(png::chunk::IDAT, &packed(canvas, effort))
            .and_then(|()| writer.finish())
    });
    written
        .map(|()| bytes)
        .map_err(|error| Diagnostic::error(format!("cannot encode the picture: {error}")))
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    #[test]
    fn the_prediction_is_paeths_for_any_three_bytes() {
        for [left, above, corner, _] in (0..1_u32 << 24).step_by(5).map(u32::to_le_bytes) {
            let sum = i32::from(left) + i32::from(above) - i32::from(corner);
            assert_eq!(
                Some(predicted(left, above, corner)),
                [left, above, corner]
                    .into_iter()
                    .min_by_key(|&byte| sum.abs_diff(byte.into()))
            );
        }
    }

    proptest! {
        #![proptest_config(ProptestConfig {
            rng_seed: proptest::test_runner::RngSeed::Fixed(1),
            failure_persistence: None,
            ..ProptestConfig::with_cases(48)
        })]

        #[test]
        fn any_picture_is_read_back_as_it_was(
            width in prop_oneof![1..9_u32, 1..400_u32],
            height in 1..130_u32,
            stretches in prop::collection::vec((any::<Pixel>(), prop_oneof![1..3_usize, 1..900_usize]), 1..400),
        ) {
            let runs = stretches.iter().flat_map(|&(pixel, length)| std::iter::repeat_n(pixel, length));
            let pixels = runs.cycle().take((width * height) as usize).collect();
            let canvas = Canvas { width, height, pixels };
            for effort in [Effort::Quick, Effort::Small] {
                let read = image::load_from_memory(&encode(&canvas, 300, effort).unwrap()).unwrap();
                prop_assert!(read.as_bytes() == canvas.bytes());
            }
        }
    }
}
