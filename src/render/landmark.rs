//! These outlines set one generated landscape apart from the next. Some hang in its sky, and some stand on its ground.

use tiny_skia::{FillRule, Mask, Transform};

use super::geometry::Rgb;
use super::{Canvas, vector};

/// Each outline stands on the bottom of a box of 100 by 100.
pub const LANDMARKS: [&str; 9] = [
    // This is an obelisk.
    "M50 0L57 12L61 86H68V93H75V100H25V93H32V86H39L43 12Z",
    // This is an arch of rock.
    "M2 100L8 70L14 48L28 30L47 23L68 27L84 42L91 66L98 100H75L73 72L64 52L48 46L34 55L28 76L26 100Z",
    // These are standing stones.
    "M4 100L6 66L15 62L17 100Z M27 100L29 52H24L23 41L77 39L78 51H72L74 100H60L60 52H41L41 100Z M84 100L83 72L93 69L97 100Z",
    // This is a keep.
    "M18 100V56H15V46H20V50H24V46H29V50H33V46H38V30H35L50 0L65 30H62V62H70V50H68L77 32L86 50H84V100Z M47 38H53V48H47Z",
    // This is a great tree.
    "M34 100Q45 92 45 66Q36 58 26 57Q6 60 4 44Q0 30 16 26Q18 10 36 12Q48 0 62 9Q82 6 85 24Q100 28 96 43Q94 58 76 56Q62 58 56 67Q56 92 68 100Z",
    // This is a sword in the ground.
    "M50 0A5 5 0 0 1 53 9V22H72L74 28H57L56 88Q72 90 80 100H20Q28 90 44 88L43 28H26L28 22H47V9A5 5 0 0 1 50 0Z",
    // This is an island in the air.
    "M6 32L22 26L30 27V14L34 6L38 14V25L52 22L58 10L64 23L80 26L95 33L82 42L74 56L66 52L56 74L48 62L42 66L34 48L20 44Z",
    // This is a ruined temple.
    "M8 100V93H16V44H10V37L44 17L58 26L54 33L62 38V44H58V93H70V66L78 60V93H92V100Z M24 44V93H33V44Z M41 44V93H50V44Z",
    // This is a wanderer on a crag.
    "M0 100L14 80L30 74L38 66L42 44Q42 36 46 34Q43 25 50 24Q56 26 54 34L60 42L63 40V16H65V67L74 72L86 84L100 100Z",
];

pub const BIRDS: &str = "M4 40Q16 32 24 44Q32 32 46 38Q32 37 24 50Q16 37 4 40Z M52 18Q61 13 66 21Q72 12 82 16Q72 16 66 25Q61 17 52 18Z M66 56Q73 52 77 58Q82 51 90 54Q82 55 77 62Q73 55 66 56Z";
pub const COMET: &str = "M100 0L14 78A5 5 0 1 0 21 86Z";
pub const CRESCENT: &str = "M62 4A47 47 0 1 0 95 66A39 39 0 1 1 62 4Z";
pub const RING: &str =
    "M0 72C-4 58 86 18 100 28C104 42 14 82 0 72Z M9 67C22 72 93 42 91 33C78 28 7 58 9 67Z";
pub const BOLT: &str = "M58 0L44 28L54 30L36 60L45 62L30 100L53 57L44 55L63 25L53 23L66 0Z";

/// Paints an outline in a square, given by its left, top and side in picture heights.
pub fn stamp(canvas: &mut Canvas, outline: &str, [left, top, side]: [f32; 3], color: Rgb) {
    let [left, top, side] = [left, top, side].map(|length| length * canvas.height as f32);
    let (Some(path), Some(mut mask)) =
        (vector::path(outline), Mask::new(side as u32 + 2, side as u32 + 2))
    else {
        return;
    };
    mask.fill_path(
        &path,
        FillRule::EvenOdd,
        true,
        Transform::from_scale(side / 100.0, side / 100.0),
    );
    canvas.stencil((left as i32, top as i32), mask.data(), mask.width() as usize, color);
}
