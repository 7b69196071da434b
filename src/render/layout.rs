//! Decides where everything on a card goes. Lengths are pixels at 300 dpi, whatever the resolution drawn.

use std::sync::Arc;

use super::font::Shaped;
use super::frame::FrameKey;
use super::geometry::{Rect, Rgb};
use super::skin::Skin;
use super::symbol::Sprite;
use super::text_box::{ASCENT, DESCENT};
use super::theme::{Caption, Geometry};
use super::{HEIGHT, Renderer, WIDTH};
use crate::card::rich_text::ITALIC_SWITCH;
use crate::card::sign::Sign;
use crate::card::{Border, Card, Face, Layout, ManaSymbol, Part, RichText, Size};
use crate::text::Diagnostic;

/// The least room between a caption and whatever stands beside it.
pub(super) const CLEARANCE: f32 = 10.0;

/// What one image shows: a card, or one side of a two-faced card.
#[derive(Debug)]
pub struct Side {
    /// One, or the two of a split card.
    pub halves: Vec<Half>,
    pub border: Border,
    pub warnings: Vec<Diagnostic>,
}

/// One frame and what is on it.
#[derive(Debug)]
pub struct Half {
    pub frame: FrameKey,
    /// The faces whose art it shows: the upright one, and the flipped one if any.
    pub faces: Vec<Face>,
    pub items: Vec<Item>,
    /// Items that are placed as if the card were upside down.
    pub turned: Vec<Item>,
    pub mark: Option<Rect>,
    /// The smallest size that its rules are set in.
    pub text_size: f32,
}

#[derive(Clone, Debug)]
pub enum Item {
    Text(Lettering),
    Sprite(Sprite, Rect, Region),
    /// A darkening, by so many 255ths.
    Wash(Rect, u8),
}

#[derive(Clone, Debug)]
pub struct Lettering {
    pub text: Arc<Shaped>,
    pub x: f32,
    pub baseline: f32,
    pub size: f32,
    pub color: Rgb,
    pub shadow: f32,
    pub region: Region,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Region {
    Title,
    Cost,
    Type,
    TextBox,
    Badge,
    Size,
    Credit,
    /// Left out under a generated picture.
    Artist,
}

impl Item {
    fn bounds(&self) -> Option<(Region, Rect)> {
        match self {
            Self::Text(text) => Some((
                text.region,
                Rect {
                    x: text.x,
                    y: text.baseline - ASCENT * text.size,
                    width: text.text.width * text.size,
                    height: (ASCENT + DESCENT) * text.size,
                },
            )),
            Self::Sprite(_, rect, region) => Some((*region, *rect)),
            Self::Wash(..) => None,
        }
    }
}

impl Renderer {
    /// One side, or two for a two-faced card.
    pub fn layout(&self, card: &Card) -> Vec<Side> {
        let (parts, border) = (card.parts(), card.border.unwrap_or(self.border));
        let side = |parts: &[Part<'_>]| {
            let mut side = Side {
                halves: Vec::new(),
                border,
                warnings: Vec::new(),
            };
            let shrink = if parts.len() > 1 {
                self.split_scale()
            } else {
                1.0
            };
            side.halves = parts
                .iter()
                .map(|part| self.half(card, *part, border, shrink, &mut side.warnings))
                .collect();
            side.warnings.dedup();
            side
        };
        match (card.layout, parts.len()) {
            (Layout::TwoFaced, _) => parts.chunks(1).map(side).collect(),
            (_, 1) | (Layout::Split, 2) => vec![side(&parts)],
            _ => vec![side(&[Part {
                upright: &as_one_face(card),
                flipped: None,
            }])],
        }
    }

    /// How much smaller than a whole card each half of a split card is.
    pub(super) fn split_scale(&self) -> f32 {
        let (border, gutter) = (self.theme.card.border, self.theme.card.gutter);
        let (width, height) = (WIDTH - 2.0 * border, HEIGHT - 2.0 * border);
        (width / height).min((height - gutter) / 2.0 / width)
    }

    fn half(
        &self,
        card: &Card,
        part: Part<'_>,
        border: Border,
        shrink: f32,
        warnings: &mut Vec<Diagnostic>,
    ) -> Half {
        let place = self.theme.geometry(part.flipped.is_some());
        let lower = part.flipped.map_or(Skin::of(part.upright), |face| {
            let [left, right] = Skin::of(face);
            [right, left]
        });
        let with_size = matches!(part.upright.size, Some(Size::Body { .. }));
        let frame = FrameKey {
            skins: [Skin::of(part.upright), lower],
            flip: part.flipped.is_some(),
            with_size,
            border,
        };
        let faces: Vec<Face> = [part.upright]
            .into_iter()
            .chain(part.flipped)
            .cloned()
            .collect();
        let mut half = Half {
            frame,
            faces,
            items: Vec::new(),
            turned: Vec::new(),
            mark: Some(place.mark),
            text_size: self.theme.text.size,
        };
        for (face, items, mark) in [
            (Some(part.upright), &mut half.items, place.mark),
            (part.flipped, &mut half.turned, place.mark.turned()),
        ] {
            let Some(face) = face else { continue };
            let (size, cut) = self.face_items(face, place, mark, border, items);
            half.text_size = half.text_size.min(size);
            warnings.extend(symbol_warning(face));
            warnings.extend(direction_warning(face));
            for (region, what, usual) in [
                (Region::Title, "name", place.title.size),
                (Region::Type, "type line", place.type_line.size),
            ] {
                let is_tiny = |item: &Item| matches!(item, Item::Text(text) if text.region == region && text.size * shrink < self.theme.text.tiny.min(usual * shrink * 0.75));
                if items.iter().any(is_tiny) {
                    warnings.push(
                        Diagnostic::warning(format!(
                            "the {what} of {} is too small to read",
                            face.name
                        ))
                        .with_hint("shorten it"),
                    );
                }
            }
            if cut {
                warnings.push(
                    Diagnostic::warning(format!(
                        "the text of {} does not fit its box, and is cut",
                        face.name
                    ))
                    .with_hint("shorten it"),
                );
            } else if size * shrink < self.theme.text.tiny.min(self.theme.text.size * shrink) {
                warnings.push(
                    Diagnostic::warning(format!(
                        "the text of {} is tiny: {:.1} pt",
                        face.name,
                        points(size * shrink)
                    ))
                    .with_hint("shorten the rules or the flavour"),
                );
            }
        }
        let mut artists: Vec<&str> = half
            .faces
            .iter()
            .filter_map(|face| face.artist.as_deref())
            .collect();
        artists.dedup();
        let credit = if artists.is_empty() {
            String::new()
        } else {
            format!("Illus. {}", artists.join(" & "))
        };
        half.items
            .extend(self.caption(&credit, place.artist, Region::Artist, border));
        half.items.extend(self.caption(
            card.number.as_deref().unwrap_or(""),
            place.number,
            Region::Credit,
            border,
        ));
        let missing: std::collections::BTreeSet<char> = half
            .items
            .iter()
            .chain(&half.turned)
            .flat_map(|item| {
                if let Item::Text(text) = item {
                    text.text.missing.as_slice()
                } else {
                    &[]
                }
            })
            .copied()
            .collect();
        if !missing.is_empty() {
            let listed: String = missing.into_iter().take(12).collect();
            warnings.push(
                Diagnostic::warning(format!(
                    "the font has no glyph for {listed} in {}",
                    part.upright.name
                ))
                .with_hint("a theme can name another font"),
            );
        }
        if !self.is_tidy(&half.items, place) || !self.is_tidy(&half.turned, place) {
            warnings.push(
                Diagnostic::warning(format!(
                    "some text of {} lies outside its box",
                    part.upright.name
                ))
                .with_hint("check the theme's geometry"),
            );
        }
        half.text_size *= shrink;
        half
    }

    /// Returns the size of the rules text, and whether it was cut.
    fn face_items(
        &self,
        face: &Face,
        place: &Geometry,
        mark: Rect,
        border: Border,
        items: &mut Vec<Item>,
    ) -> (f32, bool) {
        // A caption ends before the expansion mark, where that is in its line.
        let before_mark = |caption: Caption| {
            let in_line = (mark.y..mark.bottom()).contains(&(caption.baseline - 8.0))
                && mark.x > caption.left;
            Caption {
                right: if in_line {
                    caption
                        .right
                        .min(mark.right() - mark.height * 1.5 - CLEARANCE)
                } else {
                    caption.right
                },
                ..caption
            }
        };
        let title = before_mark(place.title);
        let cost_left = self.cost_items(face, place, title, items);
        items.extend(self.caption(
            &face.name,
            Caption {
                right: cost_left,
                ..title
            },
            Region::Title,
            border,
        ));
        items.extend(self.caption(
            &face.type_line,
            before_mark(place.type_line),
            Region::Type,
            border,
        ));
        let plate = match &face.size {
            Some(Size::Loyalty(loyalty)) => {
                items.extend(self.plate("loyalty", place.loyalty, loyalty, 0.02));
                Some(place.loyalty)
            }
            Some(body) => {
                items.extend(self.caption(&body.to_string(), place.size, Region::Size, border));
                place
                    .panels
                    .iter()
                    .find(|panel| panel.with_size)
                    .map(|panel| panel.rect)
            }
            None => None,
        };
        let symbols = face.land_symbols();
        if !symbols.is_empty() && face.flavor.is_empty() {
            let width = place.text.width / symbols.len() as f32;
            let side = self
                .theme
                .text
                .land_symbol
                .min(place.text.height - 8.0)
                .min(width * 0.7)
                .max(1.0);
            items.extend(symbols.into_iter().enumerate().map(|(at, symbol)| {
                let share = Rect {
                    x: place.text.x + width * at as f32,
                    width,
                    ..place.text
                };
                let rect = share.inset((width - side) / 2.0, (share.height - side) / 2.0);
                Item::Sprite(Sprite::Mana(symbol), rect, Region::TextBox)
            }));
            return (self.theme.text.size, false);
        }
        let text = self.set_text(face, place.text, plate.map(|plate| plate.inset(-4.0, 0.0)));
        // The size plate lies on a band's stripe, not under it.
        items.splice(0..0, text.items);
        (text.size, text.cut)
    }

    /// Whether the rules are within their box, and clear of the size as the name is of the cost.
    fn is_tidy(&self, items: &[Item], place: &Geometry) -> bool {
        let of = |wanted: Region| {
            items
                .iter()
                .filter_map(Item::bounds)
                .filter(move |(region, _)| *region == wanted)
                .map(|(_, rect)| rect)
        };
        let apart = |first: Region, second: Region| {
            of(first).all(|one| of(second).all(|other| !one.overlaps(other)))
        };
        let inside = |rect: Rect| {
            rect.x >= place.text.x
                && rect.right() <= place.text.right()
                && rect.y >= place.text.y
                && rect.bottom() <= place.text.bottom()
        };
        of(Region::TextBox).all(inside)
            && apart(Region::Title, Region::Cost)
            && apart(Region::Size, Region::TextBox)
            && apart(Region::Size, Region::Type)
    }
}

/// Words are set from left to right, whatever their script.
fn direction_warning(face: &Face) -> Option<Diagnostic> {
    let runs_leftward = |c: char| matches!(c, '\u{590}'..='\u{8FF}' | '\u{FB1D}'..='\u{FDFF}' | '\u{FE70}'..='\u{FEFC}');
    let texts = [
        &face.name,
        &face.type_line,
        face.rules.as_str(),
        face.flavor.as_str(),
        face.artist.as_deref().unwrap_or(""),
    ];
    texts
        .iter()
        .any(|text| text.contains(runs_leftward))
        .then(|| {
            Diagnostic::warning(format!(
                "{} has right-to-left text, which is drawn backwards",
                face.name
            ))
        })
}

fn symbol_warning(face: &Face) -> Option<Diagnostic> {
    if face.cost.0.contains(&ManaSymbol::Sign(Sign::Unknown)) {
        return Some(Diagnostic::warning(format!(
            "the cost of {} is not understood, and is drawn as ?",
            face.name
        )));
    }
    let symbol = face.rules.unknown_symbol()?;
    Some(Diagnostic::warning(format!(
        "{symbol} in {} is no symbol, and is printed as typed",
        face.name
    )))
}

/// A size in pixels at 300 dpi as printers' points.
pub fn points(size: f32) -> f32 {
    size * 72.0 / super::BASE_DPI as f32
}

/// An adventure, or a split card of more than two parts, with each further spell as a paragraph.
fn as_one_face(card: &Card) -> Face {
    let spell = |face: &Face| {
        format!(
            "{ITALIC_SWITCH}{}{ITALIC_SWITCH} {} {ITALIC_SWITCH}{}{ITALIC_SWITCH} — {}",
            face.name,
            face.cost,
            face.type_line,
            face.rules.as_str().replace('\n', " ")
        )
    };
    let mut face = card.front().clone();
    let paragraphs: Vec<String> = match card.layout {
        Layout::Split => {
            (face.name, face.cost, face.colors) =
                (card.name.clone(), Default::default(), card.colors());
            card.faces.iter().map(spell).collect()
        }
        _ => [face.rules.as_str().to_owned()]
            .into_iter()
            .chain(card.faces[1..].iter().map(spell))
            .collect(),
    };
    Face {
        rules: RichText::new(paragraphs.join("\n").trim()),
        ..face
    }
}
