//! A canvas is a grid of RGBA pixels. Whatever is drawn outside it is clipped.

use super::geometry::{Rgb, Rotation};

pub type Pixel = [u8; 4];

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Canvas {
    pub width: u32,
    pub height: u32,
    /// The pixels are stored row by row, and are not premultiplied by their alpha.
    pub pixels: Vec<Pixel>,
}

/// Moves a pixel's colour toward `color`. Its own alpha stays, so corners stay transparent.
#[inline]
pub fn tint(pixel: &mut Pixel, color: [u8; 3], alpha: u8) {
    let alpha = u32::from(alpha);
    for at in 0..3 {
        pixel[at] = ((u32::from(pixel[at]) * (255 - alpha) + u32::from(color[at]) * alpha + 127)
            / 255) as u8;
    }
}

impl Canvas {
    pub fn filled((width, height): (u32, u32), pixel: Pixel) -> Self {
        Self { width, height, pixels: vec![pixel; width as usize * height as usize] }
    }

    pub fn size(&self) -> (u32, u32) {
        (self.width, self.height)
    }

    pub fn bytes(&self) -> &[u8] {
        self.pixels.as_flattened()
    }

    /// Calls `combine` with each stretch of this canvas that a row of `source`, placed at `corner`, covers.
    fn overlay<T>(
        &mut self,
        (left, top): (i32, i32),
        source: &[T],
        source_width: usize,
        combine: impl Fn(&mut [Pixel], &[T]),
    ) {
        let skipped = left.min(0).unsigned_abs() as usize;
        let start = left.max(0) as usize;
        let length =
            source_width.saturating_sub(skipped).min((self.width as usize).saturating_sub(start));
        if length == 0 {
            return;
        }
        let rows = self.pixels.chunks_exact_mut(self.width as usize).skip(top.max(0) as usize);
        for (row, source) in
            rows.zip(source.chunks_exact(source_width).skip(top.min(0).unsigned_abs() as usize))
        {
            combine(&mut row[start..start + length], &source[skipped..skipped + length]);
        }
    }

    /// Replaces pixels, alpha and all.
    pub fn put(&mut self, corner: (i32, i32), source: &Self) {
        self.overlay(corner, &source.pixels, source.width as usize, <[Pixel]>::copy_from_slice);
    }

    /// Draws a picture that may be partly transparent.
    pub fn draw(&mut self, corner: (i32, i32), source: &Self) {
        self.overlay(corner, &source.pixels, source.width as usize, |row, source| {
            for (pixel, &[red, green, blue, alpha]) in row.iter_mut().zip(source) {
                tint(pixel, [red, green, blue], alpha);
            }
        });
    }

    /// Paints a colour through a mask of coverage.
    pub fn stencil(&mut self, corner: (i32, i32), mask: &[u8], mask_width: usize, color: Rgb) {
        self.overlay(corner, mask, mask_width, |row, mask| {
            for (pixel, &cover) in row.iter_mut().zip(mask) {
                if cover > 0 {
                    tint(pixel, color.0, cover);
                }
            }
        });
    }

    pub fn wash(&mut self, corner: (i32, i32), (width, height): (u32, u32), color: Rgb, alpha: u8) {
        self.stencil(corner, &vec![alpha; width as usize * height as usize], width as usize, color);
    }

    pub fn cropped(&self, (left, top): (i32, i32), size: (u32, u32)) -> Self {
        let mut part = Self::filled(size, [0; 4]);
        part.put((-left, -top), self);
        part
    }

    pub fn turn(&mut self, rotation: Rotation) {
        if matches!(rotation, Rotation::Left | Rotation::Right) {
            *self = self.turned_left();
        }
        if matches!(rotation, Rotation::UpsideDown | Rotation::Right) {
            self.pixels.reverse();
        }
    }

    /// Returns the picture turned a quarter to the left, so that its top becomes the left edge.
    pub fn turned_left(&self) -> Self {
        let width = self.width as usize;
        let pixels = (0..width)
            .rev()
            .flat_map(|x| self.pixels[x..].iter().step_by(width).copied())
            .collect();
        Self { width: self.height, height: self.width, pixels }
    }

    /// Fades into `other`, which has the same size. `across` and `down` each take a pixel's place from 0 to 1, and the
    /// product of their results says how much of `other` shows there.
    pub fn fade_into(
        &mut self,
        other: &Self,
        across: impl Fn(f32) -> f32,
        down: impl Fn(f32) -> f32,
    ) {
        let shares: Vec<f32> =
            (0..self.width).map(|x| across(x as f32 / self.width as f32)).collect();
        let rows =
            self.pixels.chunks_exact_mut(shares.len()).zip(other.pixels.chunks_exact(shares.len()));
        for (y, (row, other)) in rows.enumerate() {
            let down = down(y as f32 / self.height as f32) * 255.0;
            for ((pixel, &[red, green, blue, _]), share) in row.iter_mut().zip(other).zip(&shares) {
                // Most of a frame lies on one side of the fade or the other.
                match share * down {
                    ..1.0 => {}
                    255.0.. => *pixel = [red, green, blue, pixel[3]],
                    alpha => tint(pixel, [red, green, blue], alpha as u8),
                }
            }
        }
    }

    /// Returns the colours alone, for formats without alpha. Transparent corners show the border's colour.
    pub fn rgb(&self) -> Vec<u8> {
        self.pixels
            .iter()
            .map(|&[red, green, blue, _]| [red, green, blue])
            .collect::<Vec<[u8; 3]>>()
            .into_flattened()
    }
}
