//! A template says where everything lies on one kind of card, and which cards are of that kind.

use std::collections::BTreeMap;
use std::num::NonZeroUsize;

use serde::Deserialize;

use crate::card::{Face, Facing, Layout, Shown, Variant};
pub use crate::render::font_file::FontRole;
use crate::render::geometry::{Rect, Rgb, Rotation};
use crate::render::skin::Hue;
use crate::render::texture::Pattern;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct TemplateId(pub(super) usize);

#[derive(Debug, Default, Deserialize)]
#[serde(deny_unknown_fields, default)]
pub struct Template {
    /// This says which cards the template draws. Without it, the template is used only where it is named or extended.
    pub when: Option<Condition>,
    /// This face shares the frame and the picture with the first, and is upside-down.
    pub turned_face: Option<NonZeroUsize>,
    /// The right half of the frame has this face's colours.
    pub beside_face: Option<NonZeroUsize>,
    /// This gives the width and height of a template that is not the size of an upright card.
    pub size: Option<[f32; 2]>,
    pub rotation: Rotation,
    /// The ground has this palette, whatever the card's colours are.
    pub ground: Option<Hue>,
    /// This says how much the text box hides of a picture behind it, and replaces the box's `over_art`.
    pub glass: Option<f32>,
    pub panels: Vec<Panel>,
    pub slots: BTreeMap<String, Slot>,
}

/// A template draws some faces only if they meet every part of its condition.
#[derive(Debug, Default, Deserialize)]
#[serde(deny_unknown_fields, default)]
pub struct Condition {
    layout: Layout,
    variant: Option<Variant>,
    /// The first face's type line must have all of these words.
    #[serde(rename = "type")]
    type_words: Option<String>,
    side: Option<Facing>,
    /// These are the fewest and the most lines that the face's rules and flavour may take in an ordinary text box.
    lines: Option<[usize; 2]>,
}

impl Condition {
    pub(super) fn is_for_parts(&self) -> bool {
        matches!(self.layout, Layout::Normal | Layout::Flip)
    }
}

/// A slot shows one thing in one place.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Slot {
    pub content: Content,
    #[serde(default = "first_face")]
    pub face: NonZeroUsize,
    /// The rectangle is measured with the card held so that the slot reads upright.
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
    /// This rounds a picture's corners.
    #[serde(default)]
    pub radius: f32,
    /// The symbols of a cost stand this far apart.
    #[serde(default)]
    pub gap: f32,
    #[serde(default)]
    pub part: TemplatePart,
    /// If this is true, power and toughness stand on a dark plate that fills the rectangle.
    #[serde(default)]
    pub plate: bool,
    /// This template draws a small card of one face, in place of the template that suits that face.
    pub template: Option<String>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum TemplatePart {
    #[default]
    All,
    /// The slot shows the paragraphs that are wholly in brackets.
    Reminder,
    NoReminder,
    Fuse,
    NoFuse,
    /// The slot shows everything up to the end of the last chapter.
    Chapters,
    AfterChapters,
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
    /// This also shows a battle's defense.
    Loyalty,
    Rarity,
    Code,
    Copyright,
    /// This mark tells a two-faced card's front from its back.
    Side,
    /// This dot shows the colours of a face that has no cost.
    Indicator,
    /// A hint says a few words about the card's other side.
    Hint,
    /// A part of the card is drawn as a small card of its own, in the template that suits it.
    Card,
    /// This takes away a slot of the template that is extended.
    None,
}

#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(try_from = "String")]
pub enum Ink {
    /// The ink is white on a black border, and black on a white one.
    AgainstBorder,
    /// The ink is pale, except on a pale frame, where it is dark and has no shadow.
    AgainstFrame,
    Color(Rgb),
}

impl TryFrom<String> for Ink {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        match text.as_str() {
            "border" => Ok(Self::AgainstBorder),
            "frame" => Ok(Self::AgainstFrame),
            _ => text.try_into().map(Self::Color),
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
    /// Returns how much of the spare room lies to the left.
    pub fn offset(self, spare: f32) -> f32 {
        match self {
            Self::Left => 0.0,
            Self::Center => spare / 2.0,
            Self::Right => spare,
        }
    }
}

/// A panel is one plate of the frame. Later panels lie on earlier ones.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(deny_unknown_fields, default)]
pub struct Panel {
    pub rect: Rect,
    pub radius: f32,
    pub fill: Fill,
    /// This is the width of the sloping edge. The panel is raised if it is positive, and sunken if it is negative.
    pub bevel: f32,
    pub outline: f32,
    /// A soft shadow reaches this far in from the edge.
    pub shade: f32,
    /// If this is true, the panel is drawn only where the first face has power and toughness.
    pub with_size: bool,
    /// If this is true, the panel is drawn once more, upside-down.
    pub turned_too: bool,
    pub second_face: bool,
    /// The panel is drawn only if the first face's type line has this word, or only on a back if the word is `back`.
    pub only: Option<String>,
    /// The panel is left out if the first face's type line has this word.
    pub unless: Option<String>,
    /// This pattern takes the place of the palette's.
    pub pattern: Option<Pattern>,
    /// The panel has the shape of this symbol of the theme, stretched over the rectangle.
    pub shape: Option<String>,
    /// This says how much the panel hides of a picture that reaches under it, from 0 to 1.
    pub over_art: f32,
    /// If this is true, the panel lies below all others, or below those over the picture if it is one of them.
    pub lowest: bool,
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
    /// This is the frame's colour, made dark enough for pale lettering.
    Deep,
}

impl Panel {
    pub fn is_for(&self, shown: &Shown<'_>) -> bool {
        let face = &shown.faces[0];
        (!self.with_size || face.has_a_size_box())
            && self.unless.as_deref().is_none_or(|word| !face.is_a(word))
            && self
                .only
                .as_deref()
                .is_none_or(|word| if word == "back" { shown.is_a_back() } else { face.is_a(word) })
    }

    pub fn is_conditional(&self) -> bool {
        self.with_size || self.only.is_some() || self.unless.is_some()
    }
}

/// Estimates how many lines a face's text takes in an ordinary box.
fn usual_lines(face: &Face) -> usize {
    const LETTERS_A_LINE: usize = 42;
    face.rules
        .as_str()
        .lines()
        .chain(face.flavor.as_str().lines())
        .map(|paragraph| paragraph.len().div_ceil(LETTERS_A_LINE))
        .sum()
}

impl Slot {
    /// An expansion symbol is at most this many times as wide as it is high.
    pub const WIDEST_MARK: f32 = 1.5;

    pub fn letter_size(&self) -> f32 {
        self.size.unwrap_or(self.rect.height)
    }
}

impl Template {
    pub fn turned_face<'a>(&self, faces: &'a [Face]) -> Option<&'a Face> {
        faces.get(self.turned_face?.get() - 1)
    }

    /// Returns the bounds as they lie when the card is turned to be read.
    pub fn bounds(&self) -> Rect {
        self.size.map_or(Rect::CARD, |[width, height]| [0.0, 0.0, width, height].into())
    }

    /// Says whether lettering stands on a bar, and not on a text box or the ground.
    pub fn is_on_a_bar(&self, line: Rect) -> bool {
        let middle = line.inset(line.width / 2.0, line.height / 2.0);
        let under =
            self.panels.iter().filter(|panel| panel.shape.is_none() && panel.rect.holds(middle));
        under.max_by_key(|panel| panel.with_size).is_some_and(|panel| panel.fill == Fill::Bar)
    }

    /// Says how the card is turned for the first face to be read.
    pub fn reading(&self) -> Rotation {
        let first =
            self.slots.values().find(|slot| slot.content == Content::Card && slot.face.get() == 1);
        first.map_or(self.rotation, |slot| slot.rotation)
    }

    pub fn size_plate(&self) -> Option<Rect> {
        self.panels.iter().find(|panel| panel.with_size).map(|panel| panel.rect)
    }

    /// Scores how specific the template's condition is for these faces. A type word counts for more than all else.
    /// Returns None if the faces do not meet the condition, or if the template would leave one out. If the card names
    /// the template (`is_named`), the variant, the side and the first type word count as met.
    pub(super) fn suits(&self, shown: &Shown<'_>, is_named: bool) -> Option<usize> {
        let is_card = self.bounds() == self.rotation.held(Rect::CARD) && self.has_room_for(shown);
        let Some(when) = &self.when else {
            return (is_named && is_card).then_some(0);
        };
        let face = &shown.faces[0];
        let mut conditions = Vec::new();
        conditions
            .extend(when.variant.map(|variant| (2, is_named || shown.variant == Some(variant))));
        conditions.extend(
            when.side
                .map(|side| (1, is_named || shown.reverse.is_some_and(|(own, _)| own == side))),
        );
        conditions.extend(
            when.lines.map(|[least, most]| (1, (least..=most).contains(&usual_lines(face)))),
        );
        for (at, word) in when.type_words.iter().flat_map(|words| words.split(' ')).enumerate() {
            conditions.push((5, (is_named && at == 0) || face.is_a(&word.to_lowercase())));
        }
        (is_card && when.layout == shown.layout && conditions.iter().all(|(_, is_met)| *is_met))
            .then(|| conditions.iter().map(|(weight, _)| weight).sum())
    }

    fn has_room_for(&self, shown: &Shown<'_>) -> bool {
        let shows_all = |count: usize, content: Content| {
            (1..=count).all(|number| {
                self.slots.values().any(|slot| slot.content == content && slot.face.get() == number)
            })
        };
        shown.faces.len() == 1
            || shows_all(shown.faces.len(), Content::Text)
            || shows_all(shown.parts().len(), Content::Card)
    }
}
