//! These functions make smooth pseudo-random fields, with arithmetic that gives the same result on every machine.

/// Returns a pseudo-random number from 0 to 1 that depends only on the arguments.
pub fn hash(x: i32, y: i32, seed: u32) -> f32 {
    let mut bits = (x as u32).wrapping_mul(0x8da6_b343)
        ^ (y as u32).wrapping_mul(0xd816_3841)
        ^ seed.wrapping_mul(0xcb1a_b31f);
    bits = (bits ^ (bits >> 15)).wrapping_mul(0x2c1b_3c6d);
    ((bits ^ (bits >> 13)) & 0xFFFF) as f32 / 65535.0
}

/// Returns the whole number at or below `value`. It avoids `floor`, which is a library call on older processors.
pub fn cell(value: f32) -> i32 {
    let toward_zero = value as i32;
    toward_zero.saturating_sub(i32::from(value < toward_zero as f32))
}

/// Returns a height from 0 to 1 in a field whose hills and hollows are about one unit wide.
pub fn smooth(x: f32, y: f32, seed: u32) -> f32 {
    let column = cell(x);
    let row = cell(y);
    let [across, down] =
        [x - column as f32, y - row as f32].map(|part| part * part * (3.0 - 2.0 * part));
    let along = |row: i32| {
        let left = hash(column, row, seed);
        left + (hash(column.wrapping_add(1), row, seed) - left) * across
    };
    let upper = along(row);
    upper + (along(row.wrapping_add(1)) - upper) * down
}

/// Adds finer and fainter layers on top of [`smooth`]. Each layer is turned, so that no grid shows.
pub fn layered(mut x: f32, mut y: f32, layers: u32, seed: u32) -> f32 {
    let mut sum = 0.0;
    let mut weight = 1.0;
    let mut total = 0.0;
    for layer in 0..layers {
        sum += weight * smooth(x, y, seed.wrapping_add(layer));
        total += weight;
        let turned_x = 1.7 * x - 1.1 * y;
        y = 1.1 * x + 1.7 * y;
        x = turned_x;
        weight *= 0.56;
    }
    sum / total
}

/// Returns 1 where `value` is a half, and falls to 0 at `width` from there.
pub fn vein(value: f32, width: f32) -> f32 {
    (1.0 - (value - 0.5).abs() / width).max(0.0)
}

/// Returns the height of a wave that goes from 1 to 0 and back once in each unit.
pub fn wave(at: f32) -> f32 {
    let part = (2.0 * (at - cell(at) as f32) - 1.0).abs();
    part * part * (3.0 - 2.0 * part)
}

/// Samples `field` on a coarse grid and fills in between, which is far cheaper for anything smooth.
/// `field` takes pixel positions, and is not asked about places that `wanted` turns down.
pub fn sampled(
    (width, height): (u32, u32),
    step: usize,
    wanted: impl Fn(f32, f32) -> bool,
    field: impl Fn(f32, f32) -> f32,
) -> Vec<u8> {
    let width = width as usize;
    let height = height as usize;
    let row = |y: usize| {
        let at = |x: usize| {
            if wanted(x as f32, y as f32) {
                field(x as f32, y as f32).clamp(0.0, 1.0) * 255.0
            } else {
                128.0
            }
        };
        let coarse: Vec<f32> = (0..width / step + 2).map(|column| at(column * step)).collect();
        let fine = coarse.windows(2).flat_map(|pair| {
            (0..step).map(move |part| pair[0] + (pair[1] - pair[0]) * part as f32 / step as f32)
        });
        fine.take(width).collect::<Vec<f32>>()
    };
    let mut values = Vec::with_capacity(width * height);
    let mut upper = row(0);
    for top in (0..height).step_by(step) {
        let lower = row(top + step);
        for part in 0..step.min(height - top) {
            let share = part as f32 / step as f32;
            values.extend(
                upper
                    .iter()
                    .zip(&lower)
                    .map(|(upper, lower)| (upper + (lower - upper) * share) as u8),
            );
        }
        upper = lower;
    }
    values
}
