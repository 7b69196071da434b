//! This module fills the slots that show one face's words and symbols.

use super::Renderer;
use super::caption::Ground;
use super::geometry::{Rect, Rgb, Rotation};
use super::item::{Item, Lettering, Region};
use super::skin::Skin;
use super::symbol::Sprite;
use super::text_box::{Fit, SetText};
use super::theme::{Content, Slot, Template, TemplatePart};
use crate::card::rich_text::typeset_types;
use crate::card::{Border, Card, Face, Layout, ManaSymbol, Shown, Size};
use crate::text::pattern;

/// A line of lettering stays at least this far from whatever stands beside it.
const CLEARANCE: f32 = 10.0;
/// A watermark leaves this share of the text box free on each side.
const WATERMARK_MARGIN: f32 = 0.08;

/// A setting stands for those slots of a template that belong to one face and have one rotation.
pub struct Setting<'a> {
    pub renderer: &'a Renderer,
    pub template: &'a Template,
    /// Faces are numbered from 1.
    pub number: usize,
    pub rotation: Rotation,
    pub border: Border,
    /// The rules are set no larger than this, where another face has to match them.
    pub largest: Option<f32>,
}

#[derive(Default)]
pub struct Filled {
    pub items: Vec<Item>,
    pub rules: Option<Fit>,
}

impl Setting<'_> {
    pub fn slots(&self) -> impl Iterator<Item = &Slot> {
        self.template
            .slots
            .values()
            .filter(|slot| slot.face.get() == self.number && slot.rotation == self.rotation)
    }

    pub fn slot(&self, content: Content) -> Option<&Slot> {
        self.slots().find(|slot| slot.content == content)
    }

    /// Fills the slots, or returns None if there are none. The credit names the artists of all faces that are shown.
    pub fn fill(&self, face: &Face, shown: &Shown<'_>, card: &Card) -> Option<Filled> {
        self.slots().next()?;
        let mut filled = Filled::default();
        let (taken, side_items): (Vec<Rect>, Vec<Vec<Item>>) =
            self.slots().filter_map(|slot| self.renderer.side_items(slot, face, shown)).unzip();
        let plate = self.plate(face, &shown.faces[0]);
        let strip =
            self.slot(Content::Hint).map(|slot| slot.rect).filter(|_| shown.hint().is_some());
        let beside_the_plate = |strip: Rect| match plate.filter(|plate| plate.overlaps(strip)) {
            Some(plate) => Rect { width: plate.x - strip.x, ..strip },
            None => strip,
        };
        filled.items.extend(
            strip
                .and_then(|strip| self.renderer.hint(beside_the_plate(strip), shown))
                .into_iter()
                .flatten(),
        );
        // The rules come first, so that a size plate lies on a band's stripe.
        for slot in self.slots().filter(|slot| slot.content == Content::Text) {
            let slot = &self.above(strip, slot);
            let is_the_main_box = matches!(
                slot.part,
                TemplatePart::All
                    | TemplatePart::NoReminder
                    | TemplatePart::NoFuse
                    | TemplatePart::Chapters
            ) && (self.number == 1 || shown.layout != Layout::Adventure);
            if let Some(name) = card.watermark_of(face)
                && is_the_main_box
                && face.land_symbols().is_empty()
                && self.template.glass != Some(0.0)
            {
                filled.items.push(self.watermark(name, face, slot));
            }
            let text = self.rules(face, plate, slot, &taken);
            filled.items.extend(text.items);
            filled.rules = Some(filled.rules.map_or(text.fit, |other| Fit {
                size: other.size.min(text.fit.size),
                cut: other.cut || text.fit.cut,
            }));
        }
        filled.items.extend(side_items.into_iter().flatten());
        let mut obstacles = [self.marks(), taken].concat();
        for slot in self.slots().filter(|slot| slot.content == Content::Cost) {
            let symbols = cost(&face.cost.0, slot, clear_of(slot.rect, &obstacles));
            if let Some((_, first)) = symbols
                .iter()
                .filter(|item| matches!(item, Item::Sprite(Sprite::Mana(_), ..)))
                .find_map(Item::bounds)
            {
                obstacles.push(Rect { x: first.x, ..slot.rect });
            }
            filled.items.extend(symbols);
        }
        for slot in self.slots() {
            let is_on_art = self.slot(Content::Art).is_some_and(|art| art.rect.overlaps(slot.rect));
            let ground = Ground {
                border: self.border,
                is_dark_bar: shown.is_a_back()
                    && self.renderer.theme.backs.dark_bars
                    && self.template.is_on_a_bar(slot.rect),
                is_frame_pale: !(is_on_art
                    || shown.is_a_back() && self.renderer.theme.backs.ground > 0.0)
                    && self.template.ground.is_none()
                    && self.renderer.theme.has_pale_ground(face),
            };
            let line = |text: &str, rect: Rect, region: Region| {
                self.renderer.caption(text, slot, rect, region, ground)
            };
            let footer =
                |text: Option<&str>| line(text?, slot.rect, Region::Credit).map(Item::Text);
            let item = match (slot.content, &face.size) {
                (Content::Size, _) if !face.has_a_size_box() => None,
                (Content::Title, _) => {
                    line(&face.name, clear_of(slot.rect, &obstacles), Region::Title).map(Item::Text)
                }
                (Content::Type, _) => line(
                    &typeset_types(&face.type_line),
                    clear_of(slot.rect, &obstacles),
                    Region::Type,
                )
                .map(Item::Text),
                (Content::Size, Some(body @ Size::Body { .. })) if slot.plate => {
                    filled.items.push(Item::Sprite(Sprite::Pill, slot.rect, Region::Badge));
                    let figure = self.renderer.figure(&body.to_string(), slot.rect, 0.0);
                    Some(Item::Text(Lettering {
                        region: Region::Size,
                        color: Rgb::WHITE,
                        ..figure
                    }))
                }
                (Content::Size, Some(body @ Size::Body { .. })) => {
                    line(&body.to_string(), slot.rect, Region::Size).map(Item::Text)
                }
                (Content::Loyalty, Some(Size::Loyalty(loyalty) | Size::Defense(loyalty))) => {
                    filled.items.extend(self.renderer.plate(
                        if face.is_planeswalker() { "loyalty" } else { "defense" },
                        slot.rect,
                        loyalty,
                    ));
                    None
                }
                (Content::Artist, _) => {
                    line(&credit(shown.faces), slot.rect, Region::Credit).map(Item::Credit)
                }
                (Content::Number, _) => footer(self.number(card, shown).as_deref()),
                (Content::Code, _) => footer(card.set_code.as_deref()),
                (Content::Copyright, _) => footer(card.copyright.as_deref()),
                (Content::Rarity, _) if card.is_token() => footer(Some("T")),
                (Content::Rarity, _) => footer(Some(&card.rarity.letter().to_string())),
                _ => None,
            };
            filled.items.extend(item);
        }
        Some(filled)
    }

    fn watermark(&self, name: &str, face: &Face, slot: &Slot) -> Item {
        let palettes = Skin::of(face).map(|skin| self.renderer.theme.palette(skin.line));
        let room = slot
            .rect
            .inset(slot.rect.width * WATERMARK_MARGIN, slot.rect.height * WATERMARK_MARGIN);
        Item::Watermark(
            name.to_owned(),
            room,
            palettes.map(|palette| palette.line.mix(palette.ground[0], 0.4)),
        )
    }

    /// Returns the room that expansion symbols may take, measured in the rotation of these slots.
    fn marks(&self) -> Vec<Rect> {
        let mut marks = Vec::new();
        for slot in self.template.slots.values().filter(|slot| slot.content == Content::Mark) {
            let rect = self.rotation.held(slot.rotation.on_card(slot.rect));
            marks.push(Rect { x: rect.right() - rect.height * Slot::WIDEST_MARK, ..rect });
        }
        marks
    }

    /// Returns a text slot as it is left above the strip that tells of the other side.
    fn above(&self, strip: Option<Rect>, slot: &Slot) -> Slot {
        let mut above = slot.clone();
        if let Some(strip) =
            strip.filter(|strip| strip.overlaps(slot.rect) && strip.y > slot.rect.y)
        {
            above.rect.height = strip.y - slot.rect.y;
        }
        if slot.part != TemplatePart::Reminder {
            above.size = self.largest.or(slot.size);
        }
        above
    }

    /// A token's `T1/2` would read like a size, so it is printed as `T 001`.
    fn number(&self, card: &Card, shown: &Shown<'_>) -> Option<String> {
        let number = card.number_on(shown)?;
        let Some(own) =
            pattern!(r"^T([0-9]+)([ab]?)/[0-9]+$").captures(&number).filter(|_| card.is_token())
        else {
            return Some(number);
        };
        let letter = if self.slot(Content::Rarity).is_some() { "" } else { "T " };
        Some(format!("{letter}{:0>3}{}", &own[1], &own[2]))
    }

    /// Returns the plate of the face's loyalty, or else of the `first` face's size.
    fn plate(&self, face: &Face, first: &Face) -> Option<Rect> {
        match face.size {
            Some(Size::Loyalty(_) | Size::Defense(_)) => {
                self.slot(Content::Loyalty).map(|slot| slot.rect)
            }
            _ if first.has_a_size_box() => self.template.size_plate().or_else(|| {
                self.slot(Content::Size).filter(|slot| slot.plate).map(|slot| slot.rect)
            }),
            _ => None,
        }
    }

    /// Sets the rules so that they flow round a plate and round what is `taken`.
    fn rules(&self, face: &Face, plate: Option<Rect>, slot: &Slot, taken: &[Rect]) -> SetText {
        let symbols = face.land_symbols();
        if !symbols.is_empty() && face.flavor.is_empty() {
            return self.renderer.set_land_symbols(&symbols, slot);
        }
        let avoided: Vec<Rect> = taken
            .iter()
            .copied()
            .chain(plate)
            .filter(|rect| rect.overlaps(slot.rect))
            .map(|rect| rect.inset(-6.0, 0.0))
            .collect();
        self.renderer.set_text(face, slot, &avoided)
    }

    /// Returns the size at which a face's own text box would be set.
    pub fn text_size(&self, face: &Face) -> Option<f32> {
        let slot = self
            .slots()
            .find(|slot| slot.content == Content::Text && slot.part != TemplatePart::Reminder)?;
        Some(self.rules(face, None, slot, &[]).fit.size)
    }
}

/// Shortens a line so that it begins after any obstacle at its start, and ends before any obstacle further right.
fn clear_of(mut line: Rect, obstacles: &[Rect]) -> Rect {
    let whole = line;
    for obstacle in obstacles
        .iter()
        .filter(|obstacle| obstacle.y < whole.bottom() && whole.y < obstacle.bottom())
    {
        if obstacle.x > whole.x + CLEARANCE {
            line.width = line.width.min(obstacle.x - CLEARANCE - line.x);
        } else if obstacle.right() > line.x {
            let start = obstacle.right() + CLEARANCE;
            line = Rect { x: start, width: line.right() - start, ..line };
        }
    }
    line
}

/// Places a cost at the right of its line. The cost takes at most three fifths of the line.
fn cost(symbols: &[ManaSymbol], slot: &Slot, line: Rect) -> Vec<Item> {
    let count = symbols.len() as f32;
    let shrink = (line.width * 0.6 / (count * (line.height + slot.gap))).clamp(0.01, 1.0);
    let side = line.height * shrink;
    let step = (line.height + slot.gap) * shrink;
    let left = line.right() - side - (count - 1.0) * step;
    let mut items = Vec::new();
    for (at, &symbol) in symbols.iter().enumerate() {
        let rect = Rect {
            x: left + at as f32 * step,
            y: line.y + (line.height - side) / 2.0,
            width: side,
            height: side,
        };
        if slot.shadow > 0.0 {
            let under = Rect { x: rect.x - slot.shadow / 2.0, y: rect.y + slot.shadow, ..rect };
            items.push(Item::Sprite(Sprite::Shadow, under, Region::Cost));
        }
        items.push(Item::Sprite(Sprite::Mana(symbol), rect, Region::Cost));
    }
    items
}

fn credit(faces: &[Face]) -> String {
    let mut artists: Vec<&str> = faces.iter().filter_map(|face| face.artist.as_deref()).collect();
    artists.dedup();
    if artists.is_empty() {
        return String::new();
    }
    format!("Illus. {}", artists.join(" & "))
}
