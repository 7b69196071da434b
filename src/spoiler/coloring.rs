//! This module works out each face's colours and frame.

use super::compound::Typed;
use super::face::FaceReader;
use super::{Field, color_value};
use crate::card::{Color, Colors, Face, Frame, Layout};
use crate::text::pattern;

impl FaceReader<'_> {
    /// Gives each face the colours that are stated, or else those of its cost, or else those of the mana it makes.
    pub(super) fn color(&mut self, layout: Layout, typed: &[Typed], faces: &mut [Face]) {
        let hint = "write it like Red, RedWhite, Gold, Artifact or LandUB";
        let written = self.line(Field::Color).unwrap_or_default();
        let stated =
            self.choice(Field::Color, color_value::parse, hint).filter(|_| layout != Layout::Split);
        let noted = self
            .record
            .note
            .and_then(|note| pattern!(r"([A-Za-z/, ]+) color indicator").captures(note))
            .and_then(|found| color_value::parse(&found[1]));
        let mut front = Colors::default();
        for (face, typed) in faces.iter_mut().zip(typed) {
            let stated = stated.as_ref().or(noted.as_ref());
            let (own, frame) =
                stated.map_or((Colors::default(), None), |stated| (stated.colors, stated.frame));
            let named: Colors = pattern!(r" is (white|blue|black|red|green)\.")
                .captures_iter(face.rules.as_str())
                .filter(|found| {
                    face.rules.as_str()[..found.get_match().start()].ends_with(&face.name)
                })
                .filter_map(|found| Color::from_word(&found[1]))
                .collect();
            let indicated = Colors::from_letters(typed.indicator.as_deref().unwrap_or(""));
            // Lists of real cards call hybrid cards `Gold`, and call gold cards `Black/Red`.
            let gold_by_cost = !self.habits.gencard
                && !face.cost.is_all_hybrid()
                && face.cost.colors().len() > 1
                && !pattern!(r"^[A-Z][a-z]+[A-Z][a-z]+$").is_match(&written);
            face.stated_frame = match frame {
                Some(Frame::Gold) if face.cost.is_all_hybrid() && !self.habits.gencard => None,
                Some(Frame::Colorless) if face.has_type("artifact") || face.is_land() => None,
                None if matches!(own.len(), 1 | 2)
                    && !gold_by_cost
                    && !face.is_land()
                    && (self.habits.gencard || !face.has_type("artifact")) =>
                {
                    Some(Frame::Colored)
                }
                frame => frame,
            };
            let made = if face.is_land() { face.mana_made() } else { Colors::default() };
            let costs = if frame == Some(Frame::Colorless) {
                Colors::default()
            } else {
                face.cost.colors()
            };
            let sources = [indicated, own, named, costs, made, front];
            face.colors = sources.into_iter().find(|colors| !colors.is_empty()).unwrap_or_default();
            if layout != Layout::Split && front.is_empty() {
                front = face.colors;
            }
        }
    }
}
