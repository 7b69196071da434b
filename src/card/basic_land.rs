//! Basic lands are known by their names, without any catalog.

use super::{Card, Color, Face};
use crate::text::fold;

const FOLDED: [&str; 6] = ["plains", "island", "swamp", "mountain", "forest", "wastes"];
const SNOW_COVERED: [&str; 5] = [
    "Snow-Covered Plains",
    "Snow-Covered Island",
    "Snow-Covered Swamp",
    "Snow-Covered Mountain",
    "Snow-Covered Forest",
];

/// Returns a basic land's colour, which Wastes lacks, and whether it is snow-covered.
fn kind_of(name: &str) -> Option<(Option<Color>, bool)> {
    let folded = fold(name);
    let land = folded.strip_prefix("snowcovered").unwrap_or(&folded);
    let at = FOLDED.iter().position(|own| *own == land)?;
    Some((Color::ALL.get(at).copied(), land.len() < folded.len()))
}

pub fn is_basic_land(name: &str) -> bool {
    kind_of(name).is_some()
}

impl Card {
    pub fn basic_land(name: &str) -> Option<Self> {
        let (color, is_snowy) = kind_of(name)?;
        let land = color.map_or("Wastes", Color::basic_land);
        let (prefix, supertypes) =
            if is_snowy { ("Snow-Covered ", "Basic Snow") } else { ("", "Basic") };
        let subtype = color.map(|_| format!(" — {land}")).unwrap_or_default();
        Some(Self::of(Face {
            name: format!("{prefix}{land}"),
            type_line: format!("{supertypes} Land{subtype}"),
            colors: color.into_iter().collect(),
            ..Face::default()
        }))
    }
}

/// This names a deck's own basic land of each colour, which is the one to add or to cut.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct BasicLands(pub [&'static str; 5]);

impl BasicLands {
    /// A colour's land is snow-covered if most of that colour's are. Without such a majority, all colours decide.
    pub fn among<'a>(cards: impl IntoIterator<Item = (&'a str, u32)>) -> Self {
        let mut lead_of_snow = [0_i64; 5];
        for (name, copies) in cards {
            if let Some((Some(color), is_snowy)) = kind_of(name) {
                lead_of_snow[color as usize] += i64::from(copies) * if is_snowy { 1 } else { -1 };
            }
        }
        let in_all: i64 = lead_of_snow.iter().sum();
        Self(Color::ALL.map(|color| {
            let own = lead_of_snow[color as usize];
            if own > 0 || (own == 0 && in_all > 0) {
                SNOW_COVERED[color as usize]
            } else {
                color.basic_land()
            }
        }))
    }

    pub fn of(self, color: Color) -> &'static str {
        self.0[color as usize]
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_colour_keeps_its_own_kind_of_land_and_a_new_colour_follows_the_others() {
        let lands = BasicLands::among([("Snow-Covered Mountain", 19), ("Forest", 18), ("Zap", 4)]);
        assert_eq!(
            [Color::Red, Color::Green, Color::Blue].map(|color| lands.of(color)),
            ["Snow-Covered Mountain", "Forest", "Snow-Covered Island"]
        );
        assert_eq!(BasicLands::among([]).of(Color::Blue), "Island");
    }
}
