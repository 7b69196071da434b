//! This module reads the value of a colour field, such as `Red`, `RedWhite`, `LandUB`, `Gld` or `Artifact/ Brown`.

use crate::card::{Color, Colors, Frame};

pub struct Stated {
    pub colors: Colors,
    pub frame: Option<Frame>,
}

const FRAMES: [(&str, Option<Frame>); 17] = [
    ("multicoloured", Some(Frame::Gold)),
    ("multicolored", Some(Frame::Gold)),
    ("multicolour", Some(Frame::Gold)),
    ("multicolor", Some(Frame::Gold)),
    ("multi", Some(Frame::Gold)),
    ("gold", Some(Frame::Gold)),
    ("gld", Some(Frame::Gold)),
    ("artifact", Some(Frame::Artifact)),
    ("art", Some(Frame::Artifact)),
    ("silver", Some(Frame::Artifact)),
    ("brown", Some(Frame::Artifact)),
    ("colorless", Some(Frame::Colorless)),
    ("colourless", Some(Frame::Colorless)),
    ("land", Some(Frame::Land)),
    ("lnd", Some(Frame::Land)),
    ("nonbasic", None),
    ("basic", None),
];

/// Returns None if any part of the value is not understood.
pub fn parse(value: &str) -> Option<Stated> {
    let letters: String = value
        .to_lowercase()
        .replace(" and ", "")
        .replace("hybrid", "")
        .chars()
        .filter(|c| c.is_alphanumeric())
        .collect();
    let mut colors = Vec::new();
    let mut frame = None;
    let mut rest = letters.as_str();
    while let Some(letter) = rest.chars().next() {
        let color = Color::ALL.into_iter().find_map(|color| {
            Some((color, crate::text::strip_prefix_any_case(rest, color.word())?))
        });
        let named =
            FRAMES.iter().find_map(|(word, frame)| Some((*frame, rest.strip_prefix(word)?)));
        rest = match (color, named) {
            (Some((color, after)), _) => {
                colors.push(color);
                after
            }
            (None, Some((named, after))) => {
                frame = if named == Some(Frame::Land) { named } else { frame.or(named) };
                after
            }
            (None, None) => {
                match letter {
                    'a' => frame = frame.or(Some(Frame::Artifact)),
                    'l' => frame = Some(Frame::Land),
                    'z' | 'm' => frame = frame.or(Some(Frame::Gold)),
                    'c' => frame = frame.or(Some(Frame::Colorless)),
                    // Wizards marked the halves of split cards with this letter.
                    'x' => {}
                    _ => colors.push(Color::from_letter(letter)?),
                }
                &rest[letter.len_utf8()..]
            }
        };
    }
    Some(Stated { colors: colors.into_iter().collect(), frame })
}
