//! This module decodes pictures and fits them to their places.

use std::io::Cursor;

use fast_image_resize::images::TypedImage;
use fast_image_resize::pixels::U8x3;
use fast_image_resize::{FilterType, ResizeAlg, ResizeOptions, Resizer};
use image::{DynamicImage, ImageDecoder, ImageReader};

use super::canvas::{Canvas, Pixel};
use crate::card::crop::Crop;
use crate::text::limits::PICTURE_PIXELS;
use crate::text::{Diagnostic, Outcome};

/// Says whether a JPEG lacks the marker that ends it. The decoder would fill the rest with grey, and report nothing.
fn is_a_cut_jpeg(bytes: &[u8]) -> bool {
    const START_OF_SCAN: u8 = 0xDA;
    let Some(mut rest) = bytes.strip_prefix(&[0xFF, 0xD8]) else {
        return false;
    };
    // The segments before the pixels are passed over, since a thumbnail among them has an end of its own.
    while let [0xFF, kind @ ..=0xFE, high, low, ..] = *rest
        && kind != START_OF_SCAN
    {
        rest = rest.get(2 + usize::from(u16::from_be_bytes([high, low]))..).unwrap_or_default();
    }
    memchr::memmem::rfind(rest, &[0xFF, 0xD9]).is_none()
}

pub fn is_whole(bytes: &[u8]) -> bool {
    decode(bytes).is_ok()
}

/// Returns the picture turned upright, and its colour profile if it has one.
fn decode(bytes: &[u8]) -> Outcome<(DynamicImage, Option<Vec<u8>>)> {
    let broken = |cause: &dyn std::fmt::Display| {
        Diagnostic::error(format!("the picture cannot be read: {}", cause.to_string().trim()))
            .with_hint("save it again as PNG, JPEG or GIF")
    };
    if is_a_cut_jpeg(bytes) {
        return Err(broken(&"it is cut short"));
    }
    let too_large = || Diagnostic::error("the picture has more than 100 megapixels, the limit");
    let reader = ImageReader::new(Cursor::new(bytes))
        .with_guessed_format()
        .map_err(|error| broken(&error))?;
    let mut decoder = reader.into_decoder().map_err(|error| {
        if matches!(error, image::ImageError::Limits(_)) { too_large() } else { broken(&error) }
    })?;
    match u64::from(decoder.dimensions().0) * u64::from(decoder.dimensions().1) {
        0 => return Err(broken(&"it has no pixels")),
        1..=PICTURE_PIXELS => {}
        _ => return Err(too_large()),
    }
    let orientation = decoder.orientation();
    let profile = decoder.icc_profile().ok().flatten();
    let mut picture = DynamicImage::from_decoder(decoder).map_err(|error| broken(&error))?;
    if let Ok(orientation) = orientation {
        picture.apply_orientation(orientation);
    }
    Ok((picture, profile))
}

/// Converts pixels from their profile to sRGB. With a profile that is broken, or not for RGB, they stay as they are.
fn in_srgb(mut canvas: Canvas, profile: Option<&[u8]>) -> Canvas {
    use moxcms::{ColorProfile, DataColorSpace, Layout};
    let own = profile
        .and_then(|bytes| ColorProfile::new_from_slice(bytes).ok())
        .filter(|own| own.color_space == DataColorSpace::Rgb);
    let transform = own.and_then(|own| {
        own.create_transform_8bit(
            Layout::Rgba,
            &ColorProfile::new_srgb(),
            Layout::Rgba,
            Default::default(),
        )
        .ok()
    });
    if let Some(transform) = transform {
        let mut converted = canvas.pixels.clone();
        if transform.transform(canvas.bytes(), converted.as_flattened_mut()).is_ok() {
            canvas.pixels = converted;
        }
    }
    canvas
}

fn canvas_of(picture: DynamicImage) -> Canvas {
    let picture = picture.into_rgba8();
    Canvas {
        width: picture.width(),
        height: picture.height(),
        pixels: picture.as_raw().as_chunks().0.to_vec(),
    }
}

pub fn whole(bytes: &[u8]) -> Outcome<Canvas> {
    decode(bytes).map(|(picture, profile)| in_srgb(canvas_of(picture), profile.as_deref()))
}

/// Cuts out a part of the picture that has the shape of `size`, and scales it to that size.
pub fn covering(bytes: &[u8], size: (u32, u32), crop: Crop) -> Outcome<Canvas> {
    let (picture, profile) = decode(bytes)?;
    Ok(in_srgb(cut_to(picture, size, crop), profile.as_deref()))
}

/// Works like [`covering`] for one half of a split card. A picture that is over twice as wide as it is high is taken to
/// hold the art of both halves, side by side.
pub fn covering_half(bytes: &[u8], half: usize, size: (u32, u32), crop: Crop) -> Outcome<Canvas> {
    let (mut picture, profile) = decode(bytes)?;
    let width = picture.width();
    let height = picture.height();
    if width > 2 * height {
        picture = picture.crop_imm(if half == 0 { 0 } else { width / 2 }, 0, width / 2, height);
    }
    Ok(in_srgb(cut_to(picture, size, crop), profile.as_deref()))
}

fn cut_to(picture: DynamicImage, size: (u32, u32), crop: Crop) -> Canvas {
    let [left, top, width, height] = crop.part((picture.width(), picture.height()), size);
    let centre = options().crop(left, top, width, height);
    let from = (picture.width(), picture.height());
    let colors: Vec<u8> = if picture.color().has_alpha() {
        let mut backed = Canvas::filled(from, [255; 4]);
        backed.draw((0, 0), &canvas_of(picture));
        backed.rgb()
    } else {
        picture.into_rgb8().into_raw()
    };
    let resized = resample(colors, from, size, &centre);
    Canvas {
        width: size.0,
        height: size.1,
        pixels: resized
            .as_chunks()
            .0
            .iter()
            .map(|&[red, green, blue]| [red, green, blue, 255])
            .collect(),
    }
}

/// Scales the whole picture to the largest size that fits within `size`.
pub fn within(picture: &Canvas, size: (u32, u32)) -> Canvas {
    let scale = (size.0 as f32 / picture.width as f32).min(size.1 as f32 / picture.height as f32);
    let scaled = |length: u32| ((length as f32 * scale).round() as u32).max(1);
    resized(picture, (scaled(picture.width), scaled(picture.height)))
}

/// Scales a picture to `size`. Colours are weighted by their alpha, so that transparent pixels do not bleed in.
pub fn resized(picture: &Canvas, size: (u32, u32)) -> Canvas {
    let resized = |part: &dyn Fn(Pixel) -> [u8; 3]| {
        resample(
            picture.pixels.iter().flat_map(|&pixel| part(pixel)).collect(),
            picture.size(),
            size,
            &options(),
        )
    };
    let colors = resized(&|[red, green, blue, alpha]| {
        [red, green, blue].map(|color| ((u32::from(color) * u32::from(alpha) + 127) / 255) as u8)
    });
    let alphas = resized(&|[.., alpha]| [alpha; 3]);
    let pixel = |(colors, &[alpha, ..]): (&[u8; 3], &[u8; 3])| {
        let [red, green, blue] = colors.map(|color| {
            ((u32::from(color) * 255 + u32::from(alpha) / 2) / u32::from(alpha.max(1))).min(255)
                as u8
        });
        [red, green, blue, alpha]
    };
    Canvas {
        width: size.0,
        height: size.1,
        pixels: colors.as_chunks().0.iter().zip(alphas.as_chunks().0).map(pixel).collect(),
    }
}

fn options() -> ResizeOptions {
    ResizeOptions::new().resize_alg(ResizeAlg::Convolution(FilterType::CatmullRom))
}

/// Resizes pixels of three bytes each. The resizer's loops are compiled anew for each type of pixel and of image, which
/// slows the build a lot, so the source has the same type as the target.
fn resample(
    mut bytes: Vec<u8>,
    from: (u32, u32),
    to: (u32, u32),
    options: &ResizeOptions,
) -> Vec<u8> {
    let mut result = vec![0; to.0 as usize * to.1 as usize * 3];
    // Each buffer has the length that its size calls for, so only a size of zero can fail, and that has no pixels.
    if let (Ok(source), Ok(mut target)) = (
        TypedImage::<U8x3>::from_buffer(from.0, from.1, &mut bytes),
        TypedImage::<U8x3>::from_buffer(to.0, to.1, &mut result),
    ) {
        _ = Resizer::new().resize_typed(&source, &mut target, options);
    }
    result
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_picture_that_is_cut_anywhere_is_not_whole() {
        let picture =
            image::RgbImage::from_fn(64, 64, |x, y| [(x * 4) as u8, (y * x) as u8, 9].into());
        for format in [
            image::ImageFormat::Jpeg,
            image::ImageFormat::Png,
            image::ImageFormat::Gif,
            image::ImageFormat::WebP,
        ] {
            let mut file = Cursor::new(Vec::new());
            picture.write_to(&mut file, format).unwrap();
            let file = file.into_inner();
            assert!(is_whole(&[&file[..], b"a camera's remark"].concat()), "{format:?}");
            for tenths in 0..10 {
                assert!(!is_whole(&file[..file.len() * tenths / 10]), "{format:?} {tenths}");
            }
        }
    }
}
