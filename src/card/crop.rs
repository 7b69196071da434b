//! A crop says which part of a picture a face shows.

use std::fmt;

/// All three figures are percentages.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Crop {
    /// This runs from 0, which keeps the picture's left edge, to 100, which keeps its right edge.
    pub across: u16,
    pub down: u16,
    /// At 100 the picture just covers its window.
    pub zoom: u16,
}

impl Default for Crop {
    fn default() -> Self {
        Self { across: 50, down: 50, zoom: 100 }
    }
}

impl Crop {
    pub const ZOOMS: std::ops::RangeInclusive<u16> = 100..=800;

    /// Reads `30 50` or `30 50 150`, with or without commas and percent signs.
    pub fn parse(text: &str) -> Option<Self> {
        let words = text.split([' ', ',', '%']).filter(|word| !word.is_empty());
        let crop = match words.map(str::parse::<u16>).collect::<Result<Vec<u16>, _>>().ok()?[..] {
            [across, down] => Self { across, down, zoom: 100 },
            [across, down, zoom] => Self { across, down, zoom },
            _ => return None,
        };
        (crop.across <= 100 && crop.down <= 100 && Self::ZOOMS.contains(&crop.zoom)).then_some(crop)
    }

    /// Returns the left, top, width and height of the part of a picture that fills a window.
    pub fn part(self, picture: (u32, u32), window: (u32, u32)) -> [f64; 4] {
        let [width, height, across, down] =
            [picture.0, picture.1, window.0, window.1].map(f64::from);
        let scale = (width / across).min(height / down) * 100.0 / f64::from(self.zoom);
        let wide = (across * scale).min(width);
        let high = (down * scale).min(height);
        // The start is moved back very slightly, so that rounding never puts the far edge outside the picture.
        let start = |spare: f64, percent: u16| (spare * f64::from(percent) / 100.0 - 1e-6).max(0.0);
        [start(width - wide, self.across), start(height - high, self.down), wide, high]
    }
}

/// The default crop is written as an empty text.
impl fmt::Display for Crop {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        if *self == Self::default() {
            Ok(())
        } else {
            write!(out, "{} {} {}", self.across, self.down, self.zoom)
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_zoomed_crop_keeps_the_edge_that_it_names() {
        let part = Crop::parse("100%, 0%, 200%").unwrap().part((400, 200), (10, 10));
        assert_eq!(part.map(f64::round), [300.0, 0.0, 100.0, 100.0]);
        assert_eq!(["50", "101 0", "0 0 99"].map(Crop::parse), [None; 3]);
    }
}
