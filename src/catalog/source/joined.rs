//! A card whose faces share each value, as in `Fire // Ice` with the cost `1R // 1U`.

use crate::card::{Card, Colors, Face, Layout, ManaCost, RichText, Size};

#[derive(Clone, Copy, Default)]
pub struct Joined<'a> {
    pub name: &'a str,
    /// As Scryfall and MTGJSON name it.
    pub layout: &'a str,
    pub cost: &'a str,
    pub colors: &'a str,
    pub type_line: &'a str,
    pub rules: &'a str,
    pub flavor: &'a str,
    pub size: &'a str,
    pub artist: &'a str,
}

/// Puts faces together under the layout that a source names.
pub fn card_of(mut faces: Vec<Face>, layout: &str) -> Card {
    // A reversible card has the same face on both sides.
    faces.dedup_by(|second, first| second.name == first.name);
    let layout = match layout {
        _ if faces.len() < 2 => Layout::Normal,
        "split" | "aftermath" | "" => Layout::Split,
        "flip" => Layout::Flip,
        "adventure" | "omen" | "prepare" => Layout::Adventure,
        _ => Layout::TwoFaced,
    };
    let front = faces.first().map(|face| face.colors).unwrap_or_default();
    if let Some(lower) = faces.get_mut(1).filter(|_| layout == Layout::Flip) {
        (lower.flipped, lower.colors) = (
            true,
            if lower.colors.is_empty() {
                front
            } else {
                lower.colors
            },
        );
    }
    Card {
        name: faces
            .first()
            .map(|face| face.name.clone())
            .unwrap_or_default(),
        layout,
        faces,
        ..Card::default()
    }
}

impl Joined<'_> {
    pub fn card(self) -> Card {
        card_of(self.faces(), self.layout)
    }

    pub fn faces(self) -> Vec<Face> {
        let names: Vec<&str> = self.name.splitn(5, " // ").collect();
        let face = |(at, name): (usize, &&str)| {
            let part = |value: &str, joints: &[&str]| {
                let joint = joints
                    .iter()
                    .find(|joint| names.len() > 1 && value.contains(**joint));
                joint
                    .map_or((at == 0).then_some(value), |joint| {
                        value.split(joint).nth(at)
                    })
                    .unwrap_or("")
                    .trim()
                    .to_owned()
            };
            let mut face = Face {
                name: name.trim().to_owned(),
                cost: ManaCost::parse(&part(self.cost, &["//"])).unwrap_or_default(),
                type_line: part(self.type_line, &["//"]),
                rules: RichText::new(part(
                    &self.rules.replace('\r', "").replace("\n\n", "\n"),
                    &["\n---\n", "\n//\n", " // "],
                )),
                flavor: RichText::new(
                    part(self.flavor, &["\n---\n"])
                        .replace('*', &crate::card::rich_text::ITALIC_SWITCH.to_string()),
                ),
                size: Size::parse(&part(self.size, &["//"])),
                artist: Some(self.artist.to_owned()).filter(|artist| !artist.is_empty()),
                ..Face::default()
            };
            // A cost keeps its colours in the order of its symbols, which is the order of a blend.
            let made = if face.is_land() {
                face.mana_made()
            } else {
                Colors::default()
            };
            face.colors = [face.cost.colors(), Colors::from_letters(self.colors), made]
                .into_iter()
                .find(|colors| !colors.is_empty())
                .unwrap_or_default();
            face
        };
        names.iter().enumerate().map(face).collect()
    }
}
