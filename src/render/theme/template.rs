//! Where everything lies on one kind of card, and which cards are of that kind.

use std::collections::BTreeMap;
use std::num::NonZeroUsize;

use serde::Deserialize;

use crate::card::{Face, Facing, Layout, Shown, Variant};
pub use crate::render::font_file::FontRole;
use crate::render::geometry::{Rect, Rgb, Rotation};
use crate::render::skin::Hue;
use crate::render::texture::Pattern;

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
    /// The face whose colours the right of the frame has.
    pub beside_face: Option<NonZeroUsize>,
    /// Its width and height, where it is not an upright card.
    pub size: Option<[f32; 2]>,
    pub rotation: Rotation,
    /// The palette of its ground, whatever the card's colours.
    pub ground: Option<Hue>,
    /// How much of a picture behind it the text box hides, in place of its `over_art`.
    pub glass: Option<f32>,
    pub panels: Vec<Panel>,
    pub slots: BTreeMap<String, Slot>,
}

/// What must all be so for a template to draw some faces.
#[derive(Debug, Default, Deserialize)]
#[serde(deny_unknown_fields, default)]
pub struct Condition {
    layout: Layout,
    variant: Option<Variant>,
    /// A word of the first face's type line, or several that it must all have.
    #[serde(rename = "type")]
    type_words: Option<String>,
    side: Option<Facing>,
    /// The fewest and the most lines that its rules and flavour take in an ordinary text box.
    lines: Option<[usize; 2]>,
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
    /// This rounds a picture's corners.
    #[serde(default)]
    pub radius: f32,
    /// Between the symbols of a cost.
    #[serde(default)]
    pub gap: f32,
    /// Which paragraphs a text slot shows.
    #[serde(default)]
    pub part: TemplatePart,
    /// Whether a size stands on a dark plate, which fills the rectangle.
    #[serde(default)]
    pub plate: bool,
    /// What draws a small card of one face, in place of the template that suits it.
    pub template: Option<String>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum TemplatePart {
    #[default]
    All,
    /// Paragraphs that are wholly in brackets.
    Reminder,
    NoReminder,
    /// The paragraph of that keyword.
    Fuse,
    NoFuse,
    /// All up to the last chapter.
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
    /// Or a battle's defense.
    Loyalty,
    Rarity,
    Code,
    Copyright,
    /// The mark of a two-faced card's front or back.
    Side,
    /// The dot that shows the colours of a face without a cost.
    Indicator,
    /// A few words on the other side.
    Hint,
    /// A part of the card as a small card of its own, in the template that suits it.
    Card,
    /// Takes away a slot of the template that is extended.
    None,
}

#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(try_from = "String")]
pub enum Ink {
    /// Whichever of black and white the border is not.
    AgainstBorder,
    /// Pale, or dark and without a shadow on a pale frame.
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
#[derive(Clone, Debug, Default, Deserialize)]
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
    /// Drawn only where the first face has this word in its type line, or with `back` on the back of a card.
    pub only: Option<String>,
    /// This pattern takes the place of the palette's.
    pub pattern: Option<Pattern>,
    /// One of the theme's symbols, stretched over the rectangle.
    pub shape: Option<String>,
    /// How much of a picture that reaches under it the panel hides, from 0 to 1.
    pub over_art: f32,
    /// It lies below the other panels that are over the picture, wherever it is listed.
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
    /// The frame's colour, dark enough for pale lettering.
    Deep,
}

impl Panel {
    pub fn is_for(&self, shown: &Shown<'_>) -> bool {
        let face = &shown.faces[0];
        (!self.with_size || matches!(face.size, Some(crate::card::Size::Body { .. })))
            && self
                .only
                .as_deref()
                .is_none_or(|word| if word == "back" { shown.is_a_back() } else { face.is_a(word) })
    }

    pub fn is_conditional(&self) -> bool {
        self.with_size || self.only.is_some()
    }
}

/// About how many lines a face's text takes in an ordinary box.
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

    /// Returns the bounds as they lie when the card is turned to be read.
    pub fn bounds(&self) -> Rect {
        self.size.map_or(Rect::CARD, |[width, height]| [0.0, 0.0, width, height].into())
    }

    /// Whether lettering stands on a bar, and not on a text box or the ground.
    pub fn is_on_a_bar(&self, line: Rect) -> bool {
        let middle = line.inset(line.width / 2.0, line.height / 2.0);
        let under =
            self.panels.iter().filter(|panel| panel.shape.is_none() && panel.rect.holds(middle));
        under.max_by_key(|panel| panel.with_size).is_some_and(|panel| panel.fill == Fill::Bar)
    }

    pub fn size_plate(&self) -> Option<Rect> {
        self.panels.iter().find(|panel| panel.with_size).map(|panel| panel.rect)
    }

    /// How much it asks of some faces: a type counts for more than all else. None if it is not for them, or would leave
    /// one out. For one that `is_named` by the card, only the length of the text and a second type word still matter.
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
