//! Fills the slots that show one face's words and symbols.

use super::Renderer;
use super::geometry::{Rect, Rotation};
use super::item::{Item, Lettering, Region};
use super::symbol::Sprite;
use super::text_box::{Fit, SetText};
use super::theme::{Content, Slot, Template};
use crate::card::{Border, Face, ManaSymbol, Size};

/// The least room between a line of lettering and whatever stands beside it.
const CLEARANCE: f32 = 10.0;

/// The slots of a template that have one face and one rotation.
pub struct Setting<'a> {
    pub renderer: &'a Renderer,
    pub template: &'a Template,
    /// Of the face, from 1.
    pub number: usize,
    pub rotation: Rotation,
    pub border: Border,
}

#[derive(Default)]
pub struct Filled {
    pub items: Vec<Item>,
    pub rules: Option<Fit>,
}

impl Setting<'_> {
    fn slots(&self) -> impl Iterator<Item = &Slot> {
        self.template
            .slots
            .values()
            .filter(|slot| slot.face.get() == self.number && slot.rotation == self.rotation)
    }

    pub fn slot(&self, content: Content) -> Option<&Slot> {
        self.slots().find(|slot| slot.content == content)
    }

    /// None where the template has no such slots. The credit names the artists of all `faces`.
    pub fn fill(&self, face: &Face, faces: &[Face], card_number: Option<&str>) -> Option<Filled> {
        self.slots().next()?;
        let mut filled: Filled = Filled::default();
        // The rules come first, so that a size plate lies on a band's stripe.
        if let Some(slot) = self.slot(Content::Text) {
            let text: SetText = self.rules(face, slot);
            filled = Filled {
                items: text.items,
                rules: Some(text.fit),
            };
        }
        let mut obstacles: Vec<Rect> = self.marks();
        for slot in self.slots().filter(|slot| slot.content == Content::Cost) {
            let symbols: Vec<Item> = cost(&face.cost.0, slot, clear_of(slot.rect, &obstacles));
            if let Some((_, first)) = symbols
                .iter()
                .filter(|item| matches!(item, Item::Sprite(Sprite::Mana(_), ..)))
                .find_map(Item::bounds)
            {
                obstacles.push(Rect {
                    x: first.x,
                    ..slot.rect
                });
            }
            filled.items.extend(symbols);
        }
        for slot in self.slots() {
            let line = |text: &str, rect: Rect, region: Region| -> Option<Lettering> {
                self.renderer.caption(text, slot, rect, region, self.border)
            };
            let item: Option<Item> = match (slot.content, &face.size) {
                (Content::Title, _) => {
                    line(&face.name, clear_of(slot.rect, &obstacles), Region::Title).map(Item::Text)
                }
                (Content::Type, _) => line(
                    &face.type_line,
                    clear_of(slot.rect, &obstacles),
                    Region::Type,
                )
                .map(Item::Text),
                (Content::Size, Some(body @ Size::Body { .. })) => {
                    line(&body.to_string(), slot.rect, Region::Size).map(Item::Text)
                }
                (Content::Loyalty, Some(Size::Loyalty(loyalty) | Size::Defense(loyalty))) => {
                    filled
                        .items
                        .extend(self.renderer.plate("loyalty", slot.rect, loyalty));
                    None
                }
                (Content::Artist, _) => {
                    line(&credit(faces), slot.rect, Region::Credit).map(Item::Credit)
                }
                (Content::Number, _) => {
                    line(card_number.unwrap_or(""), slot.rect, Region::Credit).map(Item::Text)
                }
                _ => None,
            };
            filled.items.extend(item);
        }
        Some(filled)
    }

    /// The room that expansion symbols may take, as these slots see it.
    fn marks(&self) -> Vec<Rect> {
        let mut marks: Vec<Rect> = Vec::new();
        for slot in self
            .template
            .slots
            .values()
            .filter(|slot| slot.content == Content::Mark)
        {
            let rect: Rect = self.rotation.held(slot.rotation.on_card(slot.rect));
            marks.push(Rect {
                x: rect.right() - rect.height * Slot::WIDEST_MARK,
                ..rect
            });
        }
        marks
    }

    fn rules(&self, face: &Face, slot: &Slot) -> SetText {
        let symbols: Vec<ManaSymbol> = face.land_symbols();
        if !symbols.is_empty() && face.flavor.is_empty() {
            return self.renderer.set_land_symbols(&symbols, slot);
        }
        let plate: Option<Rect> = match face.size {
            Some(Size::Loyalty(_) | Size::Defense(_)) => {
                self.slot(Content::Loyalty).map(|slot| slot.rect)
            }
            Some(Size::Body { .. }) => self.template.size_plate(),
            None => None,
        };
        self.renderer
            .set_text(face, slot, plate.map(|plate| plate.inset(-4.0, 0.0)))
    }
}

/// A line, ended before whatever stands in it further right.
fn clear_of(mut line: Rect, obstacles: &[Rect]) -> Rect {
    for obstacle in obstacles {
        if obstacle.y < line.bottom() && line.y < obstacle.bottom() && obstacle.x > line.x {
            line.width = line.width.min(obstacle.x - CLEARANCE - line.x);
        }
    }
    line
}

/// A cost at the right of its line, of which it takes three fifths at most.
fn cost(symbols: &[ManaSymbol], slot: &Slot, line: Rect) -> Vec<Item> {
    let count: f32 = symbols.len() as f32;
    let shrink: f32 = (line.width * 0.6 / (count * (line.height + slot.gap))).clamp(0.01, 1.0);
    let (side, step): (f32, f32) = (line.height * shrink, (line.height + slot.gap) * shrink);
    let left: f32 = line.right() - side - (count - 1.0) * step;
    let mut items: Vec<Item> = Vec::new();
    for (at, &symbol) in symbols.iter().enumerate() {
        let rect: Rect = Rect {
            x: left + at as f32 * step,
            y: line.y + (line.height - side) / 2.0,
            width: side,
            height: side,
        };
        if slot.shadow > 0.0 {
            let under: Rect = Rect {
                x: rect.x - slot.shadow / 2.0,
                y: rect.y + slot.shadow,
                ..rect
            };
            items.push(Item::Sprite(Sprite::Shadow, under, Region::Cost));
        }
        items.push(Item::Sprite(Sprite::Mana(symbol), rect, Region::Cost));
    }
    items
}

fn credit(faces: &[Face]) -> String {
    let mut artists: Vec<&str> = faces
        .iter()
        .filter_map(|face| face.artist.as_deref())
        .collect();
    artists.dedup();
    if artists.is_empty() {
        return String::new();
    }
    format!("Illus. {}", artists.join(" & "))
}
