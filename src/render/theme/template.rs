//! Where everything lies on one kind of card, and which cards are of that kind.

use std::collections::BTreeMap;
use std::num::NonZeroUsize;

use serde::Deserialize;

use crate::card::{Face, Layout, Shown, Variant};
use crate::render::geometry::{Rect, Rgb, Rotation};

/// A template's place in its theme.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct TemplateId(pub(super) usize);

#[derive(Debug, Default, Deserialize)]
#[serde(deny_unknown_fields, default)]
pub struct Template {
    /// Without it, the template is only there to be extended.
    pub when: Option<Condition>,
    /// The face that shares the frame and the picture with the first, upside-down.
    pub turned_face: Option<NonZeroUsize>,
    pub panels: Vec<Panel>,
    pub slots: BTreeMap<String, Slot>,
}

/// What must all be so for a template to draw some faces.
#[derive(Debug, Default, Deserialize)]
#[serde(deny_unknown_fields, default)]
pub struct Condition {
    layout: Layout,
    variant: Option<Variant>,
    /// A word of the first face's type line.
    #[serde(rename = "type")]
    type_word: Option<String>,
}

impl Condition {
    pub(super) fn is_for_parts(&self) -> bool {
        matches!(self.layout, Layout::Normal | Layout::Flip)
    }
}

/// One thing shown in one place.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Slot {
    pub content: Content,
    #[serde(default = "first_face")]
    pub face: NonZeroUsize,
    /// On the card as it is when held so that the slot reads upright.
    pub rect: Rect,
    #[serde(default)]
    pub rotation: Rotation,
    pub size: Option<f32>,
    pub align: Option<Align>,
    #[serde(default)]
    pub font: FontRole,
    pub color: Option<Ink>,
    #[serde(default)]
    pub shadow: f32,
    /// Between the symbols of a cost.
    #[serde(default)]
    pub gap: f32,
}

fn first_face() -> NonZeroUsize {
    NonZeroUsize::MIN
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Content {
    Art,
    Text,
    Title,
    Cost,
    Type,
    Mark,
    Artist,
    Number,
    Size,
    Loyalty,
    /// A part of the card as a small card of its own, in the template that suits it.
    Card,
    /// Takes away a slot of the template that is extended.
    None,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum FontRole {
    Title,
    #[default]
    Body,
    Italic,
    Bold,
}

#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(try_from = "String")]
pub enum Ink {
    /// Whichever of black and white the border is not.
    AgainstBorder,
    Color(Rgb),
}

impl TryFrom<String> for Ink {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        if text == "border" {
            Ok(Self::AgainstBorder)
        } else {
            text.try_into().map(Self::Color)
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Align {
    Left,
    Center,
    Right,
}

impl Align {
    /// How much of the spare room lies to the left.
    pub fn offset(self, spare: f32) -> f32 {
        match self {
            Self::Left => 0.0,
            Self::Center => spare / 2.0,
            Self::Right => spare,
        }
    }
}

/// A plate of the frame. Later ones lie on earlier ones.
#[derive(Clone, Copy, Debug, Default, Deserialize)]
#[serde(deny_unknown_fields, default)]
pub struct Panel {
    pub rect: Rect,
    pub radius: f32,
    pub fill: Fill,
    /// The width of its sloping edge: raised if positive, sunken if negative.
    pub bevel: f32,
    pub outline: f32,
    /// How far a soft shadow reaches in from its edge.
    pub shade: f32,
    /// Drawn only where the first face has power and toughness.
    pub with_size: bool,
    /// Drawn once more, upside-down.
    pub turned_too: bool,
    /// In the colours of the second face.
    pub second_face: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Fill {
    #[default]
    Ground,
    Box,
    Bar,
    Line,
    Dark,
}

impl Slot {
    /// An expansion symbol's greatest width, in its heights.
    pub const WIDEST_MARK: f32 = 1.5;

    pub fn letter_size(&self) -> f32 {
        self.size.unwrap_or(self.rect.height)
    }
}

impl Template {
    pub fn turned_face<'a>(&self, faces: &'a [Face]) -> Option<&'a Face> {
        faces.get(self.turned_face?.get() - 1)
    }

    pub fn size_plate(&self) -> Option<Rect> {
        self.panels
            .iter()
            .find(|panel| panel.with_size)
            .map(|panel| panel.rect)
    }

    /// How many conditions beyond the layout it meets. None if it is not for these faces, or would leave one out.
    pub(super) fn suits(&self, shown: &Shown<'_>) -> Option<usize> {
        let when: &Condition = self.when.as_ref()?;
        let face: &Face = &shown.faces[0];
        let further: [Option<bool>; 2] = [
            when.variant.map(|variant| shown.variant == Some(variant)),
            when.type_word
                .as_deref()
                .map(|word| face.has_type(word) || face.has_subtype(word)),
        ];
        let suits: bool = when.layout == shown.layout
            && !further.contains(&Some(false))
            && self.has_room_for(shown);
        suits.then(|| further.iter().flatten().count())
    }

    fn has_room_for(&self, shown: &Shown<'_>) -> bool {
        let shows_all = |count: usize, content: Content| -> bool {
            (1..=count).all(|number| {
                self.slots
                    .values()
                    .any(|slot| slot.content == content && slot.face.get() == number)
            })
        };
        shown.faces.len() == 1
            || shows_all(shown.faces.len(), Content::Text)
            || shows_all(shown.parts().len(), Content::Card)
    }
}
