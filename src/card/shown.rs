//! This module says which faces of a card are seen together, and how they belong together. The theme chooses the
//! template that draws them.

use super::rich_text::ITALIC_SWITCH;
use super::{Card, Face, Layout, ManaCost, ManaSymbol, RichText, Variant};

/// This holds the faces on one side of the cardboard, or on one half of a split card.
#[derive(Clone, Copy, Debug)]
pub struct Shown<'a> {
    pub name: &'a str,
    pub layout: Layout,
    pub variant: Option<Variant>,
    /// There is always at least one face.
    pub faces: &'a [Face],
    /// On a two-faced card, this says which side is shown and which face is on the other side.
    pub reverse: Option<(Facing, &'a Face)>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Facing {
    Front,
    Back,
}

impl Card {
    fn shown(&self) -> Shown<'_> {
        Shown {
            name: &self.name,
            layout: self.layout,
            variant: self.variant,
            faces: &self.faces,
            reverse: None,
        }
    }

    /// Returns the halves of a split card or the sides of a two-faced one.
    pub fn parts(&self) -> Vec<Shown<'_>> {
        self.shown().parts()
    }

    pub fn number_on(&self, side: &Shown<'_>) -> Option<String> {
        let number = self.number.as_ref()?;
        let letter = if side.is_a_back() { 'b' } else { 'a' };
        Some(match side.reverse.filter(|_| self.has_lettered_sides) {
            Some(_) => number.replacen('/', &format!("{letter}/"), 1),
            None => number.clone(),
        })
    }

    /// Returns what each of the card's images shows.
    pub fn sides(&self) -> Vec<Shown<'_>> {
        let mut parts = self.parts();
        if let (Layout::TwoFaced, [front, back]) = (self.layout, parts.as_mut_slice()) {
            front.reverse = Some((Facing::Front, &back.faces[0]));
            back.reverse = Some((Facing::Back, &front.faces[0]));
        }
        if self.layout == Layout::TwoFaced || parts.len() == 1 { parts } else { vec![self.shown()] }
    }
}

impl<'a> Shown<'a> {
    pub fn single(face: &'a Face) -> Self {
        Self {
            name: &face.name,
            layout: Layout::Normal,
            variant: None,
            faces: std::slice::from_ref(face),
            reverse: None,
        }
    }

    pub fn is_a_back(&self) -> bool {
        matches!(self.reverse, Some((Facing::Back, _)))
    }

    /// Returns each upright face together with any upside-down one that belongs to it.
    pub fn parts(&self) -> Vec<Self> {
        let part = |faces: &'a [Face]| {
            let layout = if faces.len() > 1 { Layout::Flip } else { Layout::Normal };
            Self { layout, faces, variant: self.variant, name: &faces[0].name, reverse: None }
        };
        self.faces.chunk_by(|first, second| !first.flipped && second.flipped).map(part).collect()
    }

    /// Returns a few words about the other side. A modal card also gets that side's cost or the mana that it makes.
    pub fn hint(&self) -> Option<(String, Vec<ManaSymbol>)> {
        let (facing, other) = self.reverse?;
        if self.variant == Some(Variant::Modal) {
            let kind = other.types_and_subtypes().0.split_whitespace().next_back()?;
            let made: Vec<ManaSymbol> = other.mana_made().iter().map(ManaSymbol::Colored).collect();
            return Some((
                kind.to_owned(),
                if other.is_land() { made } else { other.cost.0.clone() },
            ));
        }
        let size = other
            .size
            .as_ref()
            .filter(|_| facing == Facing::Front)
            .map(|size| format!("  {size}"))
            .unwrap_or_default();
        Some((format!("{}{size}", other.name), Vec::new()))
    }

    /// Merges the faces into one, with a paragraph for each further spell. It is used where no template has room for
    /// them.
    pub fn as_one_face(&self) -> Face {
        let mut face = self.faces[0].clone();
        let mut paragraphs = Vec::new();
        let mut spells = self.faces;
        if self.layout == Layout::Split {
            face.name = self.name.to_owned();
            face.cost = ManaCost::default();
            face.colors = self.faces.iter().flat_map(|face| face.colors.iter()).collect();
        } else {
            paragraphs.push(face.rules.as_str().to_owned());
            spells = &spells[1..];
        }
        for Face { name, cost, type_line, rules, .. } in spells {
            let rules = rules.as_str().replace('\n', " ");
            paragraphs.push(format!(
                "{ITALIC_SWITCH}{name}{ITALIC_SWITCH} {cost} {ITALIC_SWITCH}{type_line}{ITALIC_SWITCH} — {rules}"
            ));
        }
        Face { rules: RichText::new(paragraphs.join("\n").trim()), template: None, ..face }
    }
}
