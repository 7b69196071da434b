//! This module defines what a card is.

pub mod ability;
mod basic_land;
pub mod boosters;
pub mod color;
pub mod crop;
pub mod design;
pub mod edition;
pub mod id;
pub mod identity;
pub mod keyword;
pub mod mana;
pub mod mechanic;
mod own_name;
pub mod production;
pub mod query;
pub mod rarity;
pub mod rich_text;
mod shown;
pub mod sign;
pub mod tokens;
pub mod types;

use std::collections::BTreeMap;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

pub use basic_land::{BasicLands, is_basic_land};
pub use color::{Color, Colors, Frame};
pub use id::{CardId, Numbering, Printing};
pub use mana::{ManaCost, ManaSymbol};
pub use own_name::{short_name, short_names};
pub use rarity::Rarity;
pub use rich_text::RichText;
pub use shown::{Facing, Shown};

/// A layout says how a card's faces share the cardboard.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize, strum::IntoStaticStr,
)]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case")]
pub enum Layout {
    #[default]
    Normal,
    Split,
    Flip,
    TwoFaced,
    /// An adventure has a second spell in its text box.
    Adventure,
}

/// A variant sets a card apart from the usual kind of its layout.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Variant {
    Aftermath,
    Room,
    Modal,
    Meld,
    /// This is laid out as an adventure, but its spell may also be a card of its own.
    Prepare,
}

#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize, strum::IntoStaticStr,
)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "kebab-case")]
pub enum Border {
    #[default]
    Black,
    White,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Card {
    pub name: String,
    pub layout: Layout,
    pub variant: Option<Variant>,
    /// A card always has at least one face.
    pub faces: Vec<Face>,
    pub rarity: Rarity,
    pub number: Option<String>,
    /// This is a short name or a file that gives the expansion symbol.
    pub expansion: Option<String>,
    pub save_as: Option<String>,
    pub border: Option<Border>,
    pub rulings: RichText,
    /// This is the file of the set's symbol, which is tinted by rarity.
    pub symbol: Option<String>,
    pub set_code: Option<String>,
    pub copyright: Option<String>,
    /// A card's own theme takes the place of its set's.
    pub theme: Option<String>,
    /// A watermark is a file, a mana symbol in braces, or `set`.
    pub watermark: Option<String>,
    /// This maps the code of each mana symbol that the set defines, without its braces, to the symbol's file.
    pub own_symbols: Arc<BTreeMap<String, String>>,
    /// This says whether the two sides show the card's number with an a and a b.
    pub has_lettered_sides: bool,
    pub design: design::Design,
    /// The card's source says that these colours are in its identity, although the faces given there do not show them.
    pub unseen_colors: identity::ColorSet,
    /// These are the addresses of a real picture of each side, where one is wanted in place of a drawing.
    pub scans: Vec<String>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Face {
    pub name: String,
    pub cost: ManaCost,
    /// For a land, these are the colours of its text box.
    pub colors: Colors,
    /// This is the frame that the designer asked for. Without one, the frame follows from type, cost and colours.
    pub stated_frame: Option<Frame>,
    pub type_line: String,
    pub rules: RichText,
    pub flavor: RichText,
    pub size: Option<Size>,
    pub art_file: Option<String>,
    pub crop: crop::Crop,
    pub artist: Option<String>,
    /// This is the theme's template that the designer asked for. Without one, the template follows from the type.
    pub template: Option<String>,
    /// A face's own watermark takes the place of its card's.
    pub watermark: Option<String>,
    /// This is true for the upside-down half of the face before it.
    pub flipped: bool,
}

/// A size is what stands in a card's lower right corner.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Size {
    Body { power: String, toughness: String },
    Loyalty(String),
    Defense(String),
}

impl Size {
    /// Reads `2/2`, `(1+*/1+*)`, or a loyalty such as `4`, `/4` or `%4#`. A lone `/` is no size.
    pub fn parse(text: &str) -> Option<Self> {
        let text =
            text.trim().trim_start_matches(['(', '[', '%']).trim_end_matches([')', ']', '#']);
        // The slash in `3{1/2}/3` belongs to a half.
        let mut depth = 0;
        let slash = text.find(|c| {
            depth += i32::from(c == '{') - i32::from(c == '}');
            depth == 0 && matches!(c, '/' | '\\')
        });
        let figure = |text: &str| {
            text.trim().trim_matches(['(', ')']).replace("{1/2}", "½").replace("{^2}", "²")
        };
        let (power, toughness) = slash.map_or(("", text), |at| (&text[..at], &text[at + 1..]));
        match (figure(power), figure(toughness)) {
            (_, toughness) if toughness.is_empty() => None,
            (power, loyalty) if power.is_empty() => Some(Self::Loyalty(loyalty)),
            (power, toughness) => Some(Self::Body { power, toughness }),
        }
    }
}

impl std::fmt::Display for Size {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self {
            Self::Body { power, toughness } => write!(out, "{power}/{toughness}"),
            Self::Loyalty(figure) | Self::Defense(figure) => out.write_str(figure),
        }
    }
}

impl Border {
    pub fn parse(word: &str) -> Option<Self> {
        [Self::Black, Self::White]
            .into_iter()
            .find(|border| border.word().eq_ignore_ascii_case(word))
    }

    pub fn word(self) -> &'static str {
        self.into()
    }
}

impl Layout {
    pub fn word(self) -> &'static str {
        self.into()
    }
}

/// A Room has one type line for both doors, so a source may state it for only one of them.
pub fn share_room_type(faces: &mut [Face]) {
    let room =
        faces.iter().find(|face| face.has_subtype("room")).map(|face| face.type_line.clone());
    for door in faces.iter_mut().filter(|face| face.type_line.is_empty()) {
        door.type_line = room.clone().unwrap_or_default();
    }
}

impl Card {
    pub fn of(face: Face) -> Self {
        Self { name: face.name.clone(), faces: vec![face], ..Self::default() }
    }

    /// Makes a card from `name|cost|type|rules|size`. The size may be left out.
    #[cfg(test)]
    pub fn invented(row: &str) -> Self {
        let cells: Vec<&str> = row.split('|').collect();
        let cost = ManaCost::parse(cells[1]).unwrap();
        Self::of(Face {
            name: cells[0].into(),
            colors: cost.colors(),
            cost,
            type_line: cells[2].into(),
            rules: RichText::new(cells[3]),
            size: cells.get(4).and_then(|size| Size::parse(size)),
            ..Face::default()
        })
    }

    /// Says whether it is only a picture, a theme's title or a reminder that comes in packs with the cards.
    pub fn is_no_card(&self) -> bool {
        self.faces.iter().all(|face| face.type_line == "Card")
    }

    pub fn scryfall_layout(&self) -> &'static str {
        match (self.layout, self.variant) {
            (_, Some(Variant::Aftermath)) => "aftermath",
            (_, Some(Variant::Modal)) => "modal_dfc",
            (_, Some(Variant::Meld)) => "meld",
            (_, Some(Variant::Prepare)) => "prepare",
            (Layout::TwoFaced, _) => "transform",
            (other, _) => other.word(),
        }
    }

    pub fn watermark_of<'a>(&'a self, face: &'a Face) -> Option<&'a String> {
        face.watermark.as_ref().or(self.watermark.as_ref())
    }

    pub fn watermarks(&self) -> impl Iterator<Item = &String> {
        self.watermark.iter().chain(self.faces.iter().flat_map(|face| &face.watermark))
    }

    pub fn front(&self) -> &Face {
        &self.faces[0]
    }

    /// Returns the faces that give the card its cost and colours: the front, or all halves of a split card.
    pub fn counted_faces(&self) -> impl Iterator<Item = &Face> {
        let counted = if self.layout == Layout::Split { self.faces.len() } else { 1 };
        self.faces.iter().take(counted)
    }

    /// Puts the ability words in italics, for a card from a source that has no italics.
    pub fn with_italic_ability_words(mut self) -> Self {
        for face in &mut self.faces {
            let paragraphs: Vec<String> =
                face.rules.as_str().lines().map(ability::with_italic_word).collect();
            face.rules = RichText::new(paragraphs.join("\n"));
        }
        self
    }

    pub fn mana_value(&self) -> u32 {
        self.counted_faces().map(|face| face.cost.value()).sum()
    }

    pub fn colors(&self) -> Colors {
        self.counted_faces().flat_map(|face| face.colors.iter()).collect()
    }
}

impl Face {
    /// Says whether it has a type or subtype, or is to be drawn as if it had. `word` may also be a keyword that changes
    /// the frame, `reminder` for a paragraph in brackets, or `bare` for a text box without words.
    pub fn is_a(&self, word: &str) -> bool {
        let mut lines = self.rules.as_str().lines();
        let is_of_the_keyword = |line: &str| {
            crate::text::strip_prefix_any_case(line, word)
                .is_some_and(|rest| rest.is_empty() || rest.starts_with([' ', ',']))
        };
        self.has_type(word)
            || self.has_subtype(word)
            || self.template.as_deref() == Some(word)
            || match word {
                "devoid" | "prototype" | "mutate" | "fuse" | "station" => {
                    lines.any(is_of_the_keyword)
                }
                "reminder" => lines.any(keyword::is_a_reminder),
                "bare" => {
                    self.flavor.is_empty()
                        && (self.rules.is_empty() || !self.land_symbols().is_empty())
                }
                _ => false,
            }
    }

    /// Returns its colours if only a dot beside its type line can show them.
    pub fn indicator(&self) -> Option<Colors> {
        let needs_one = self.cost.colors().is_empty()
            && !self.is_land()
            && !self.is_token()
            && !self.flipped
            && !self.type_line.is_empty();
        Some(self.colors).filter(|colors| needs_one && !colors.is_empty())
    }

    pub fn frame(&self) -> Frame {
        match self.stated_frame {
            Some(frame) => frame,
            None if self.is_land() => Frame::Land,
            None if self.has_type("artifact") && self.colors.len() < 2 => Frame::Artifact,
            None => match self.colors.len() {
                0 => Frame::Colorless,
                1 => Frame::Colored,
                2 if self.cost.is_all_hybrid() => Frame::Colored,
                _ => Frame::Gold,
            },
        }
    }

    /// Returns the symbols that a basic land shows in place of text. A land of two basic types without text has them
    /// too.
    pub fn land_symbols(&self) -> Vec<ManaSymbol> {
        if !self.is_land() {
            return Vec::new();
        }
        let text = self.rules.plain();
        if let Some(symbol) =
            text.strip_prefix('{').and_then(|rest| ManaSymbol::parse(rest.strip_suffix('}')?))
        {
            return vec![symbol];
        }
        let basic = self.has_type("basic")
            || Color::ALL.iter().any(|color| self.name == color.basic_land());
        let says_only_that =
            !text.contains('\n') && (text.is_empty() || text.to_lowercase().contains("add "));
        match self.mana_made().as_slice() {
            [color] if basic && says_only_that => vec![ManaSymbol::Colored(*color)],
            [] if basic && says_only_that => vec![ManaSymbol::Colorless],
            [first, second] if text.is_empty() => {
                [*first, *second].map(ManaSymbol::Colored).to_vec()
            }
            _ => Vec::new(),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn sizes_are_read_in_every_spelling() {
        let read = |text| Size::parse(text).map(|size| size.to_string());
        assert_eq!(read("(1+*/1+*)").unwrap(), "1+*/1+*");
        assert_eq!(read("3{1/2}/3{1/2}").unwrap(), "3½/3½");
        assert_eq!(
            ["/4", "4", "%4#", "(4)"].map(Size::parse),
            [(); 4].map(|()| Some(Size::Loyalty("4".into())))
        );
        assert_eq!(read("/"), None);
    }

    #[test]
    fn an_aura_for_lands_is_no_land() {
        let face = |type_line: &str| Face { type_line: type_line.into(), ..Face::default() };
        assert!(!face("Enchant Land").is_land());
        assert!(face("Artifact Land").is_land());
    }
}
