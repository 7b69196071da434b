//! This module lays a card out in the template that suits it. Lengths are pixels at 300 dpi, at any resolution.

use super::frame::FrameKey;
use super::geometry::{Rect, Rotation};
use super::item::{ArtId, Item, Transform};
use super::skin::Skin;
use super::slots::{Filled, Setting};
use super::theme::{Align, Content, Fill, Panel, Slot, Template, TemplateId};
use super::{Renderer, legibility};
use crate::card::{Border, Card, Face, Shown};
use crate::text::{Diagnostic, Severity};

/// A side is what one image shows: a whole card, or one side of a two-faced card.
#[derive(Debug)]
pub struct Side {
    pub items: Vec<Item>,
    pub border: Border,
    /// An [`ArtId`] is a place in this list.
    pub art: Vec<ArtPlace>,
    pub template: String,
    /// The image is turned by this much from the way in which it is read.
    pub rotation: Rotation,
    /// This is the smallest size that any of the side's rules are set in.
    pub text_size: f32,
    pub warnings: Vec<Diagnostic>,
}

#[derive(Debug)]
pub struct ArtPlace {
    /// The picture belongs to the first face. A second face shares it upside-down.
    pub faces: Vec<Face>,
    /// This share of the picture's height lies above the text box.
    pub open: f32,
    /// This is the width of the picture's window, divided by its height.
    pub shape: f32,
}

impl Renderer {
    /// Lays out a card's one side, or both sides of a two-faced card.
    pub fn layout(&self, card: &Card) -> Vec<Side> {
        self.in_theme_of(card, |renderer, failure| {
            let mut sides = renderer.layout_here(card);
            sides[0].warnings.extend(failure.map(|error| Diagnostic {
                message: format!("{} is drawn in the set's theme: {}", card.name, error.message),
                ..error.clone().with_severity(Severity::Warning)
            }));
            sides
        })
    }

    fn layout_here(&self, card: &Card) -> Vec<Side> {
        let mut sides = Vec::new();
        for shown in card.sides() {
            let mut side = Side {
                items: Vec::new(),
                border: card.border.unwrap_or(self.border),
                art: Vec::new(),
                text_size: self.theme.text.size,
                template: self.theme.template_name(&shown).unwrap_or("normal").to_owned(),
                rotation: self
                    .theme
                    .template_for(&shown)
                    .map_or(Rotation::Upright, |(_, template)| template.reading()),
                warnings: Vec::new(),
            };
            if let Some(wanted) =
                shown.faces[0].template.as_ref().filter(|wanted| **wanted != side.template)
            {
                let message = format!(
                    "the theme has no template {} for {}",
                    crate::text::wording::quoted(wanted),
                    shown.name
                );
                side.warnings
                    .push(Diagnostic::warning(message).with_hint("Tab lists the templates"));
            }
            let mut composer = Composer { renderer: self, card, side };
            composer.side.items = composer.whole(&shown, 1.0);
            composer.side.warnings.dedup();
            sides.push(composer.side);
        }
        sides
    }

    /// Returns a key that is the same for cards with the same frame. Drawing those together keeps few frames in memory.
    pub fn frame_order(card: &Card) -> impl Ord + use<> {
        (
            card.layout.word(),
            Skin::of(card.front()),
            card.front().is_a("legendary"),
            card.front().is_a("enchantment"),
            card.front().size.is_some(),
        )
    }
}

struct Composer<'a> {
    renderer: &'a Renderer,
    card: &'a Card,
    side: Side,
}

impl Composer<'_> {
    /// Lays out a whole card, which will be shown at `scale` of its size.
    fn whole(&mut self, shown: &Shown<'_>, scale: f32) -> Vec<Item> {
        match self.renderer.theme.template_for(shown) {
            Some((id, template)) => self.in_template(id, template, shown, scale),
            None => self.whole(&Shown::single(&shown.as_one_face()), scale),
        }
    }

    fn in_template(
        &mut self,
        id: TemplateId,
        template: &Template,
        shown: &Shown<'_>,
        scale: f32,
    ) -> Vec<Item> {
        let frame = self.frame(id, template, shown);
        let mut items = vec![Item::Frame(frame)];
        for rotation in Rotation::ALL {
            let mut held = Vec::new();
            for slot in template.slots.values().filter(|slot| slot.rotation == rotation) {
                held.extend(self.picture(template, slot, shown, scale));
            }
            let is_on_art = |rect: Rect| {
                held.iter().any(
                    |item| matches!(item, Item::Art(_, art, _) if art.inset(2.0, 2.0).overlaps(rect)),
                )
            };
            let over = template.panels.iter().filter(|panel| {
                panel.over_art > 0.0 && panel.is_for(shown) && is_on_art(panel.rect)
            });
            let glazed = |panel: &Panel| Panel {
                over_art: template
                    .glass
                    .filter(|_| panel.fill == Fill::Box)
                    .unwrap_or(panel.over_art),
                ..panel.clone()
            };
            let coverings: Vec<Panel> =
                over.map(glazed).filter(|panel| panel.over_art > 0.0).collect();
            held.extend((!coverings.is_empty()).then_some(Item::Cover(frame, coverings)));
            held.sort_by_cached_key(|item| matches!(item, Item::Mark(_)));
            let renderer = self.renderer;
            let border = self.side.border;
            let setting = |number: usize, largest: Option<f32>| Setting {
                renderer,
                template,
                number,
                rotation,
                border,
                largest,
            };
            // Faces that stand side by side in one frame share a size of type.
            let beside = (1..).zip(shown.faces).filter(|_| template.beside_face.is_some());
            let largest = beside
                .filter_map(|(number, face)| setting(number, None).text_size(face))
                .reduce(f32::min);
            for (number, face) in (1..).zip(shown.faces) {
                let setting = setting(number, largest);
                let Some(filled) = setting.fill(face, shown, self.card) else {
                    continue;
                };
                self.judge(face, &setting, &filled, scale);
                held.extend(filled.items);
            }
            if rotation == Rotation::Upright {
                items.extend(held);
            } else if !held.is_empty() {
                items.push(Item::Group(Transform::Turn(rotation), held));
            }
        }
        // A credit is painted after the pictures, since it depends on where they come from.
        items.sort_by_cached_key(|item| matches!(item, Item::Credit(_)));
        if template.rotation == Rotation::Upright {
            items
        } else {
            vec![Item::Group(Transform::Turn(template.rotation), items)]
        }
    }

    fn judge(&mut self, face: &Face, setting: &Setting<'_>, filled: &Filled, scale: f32) {
        if let Some(rules) = &filled.rules {
            self.side.text_size = self.side.text_size.min(rules.size * scale);
        }
        self.side.warnings.extend(legibility::warnings(self.card, face, setting, filled, scale));
    }

    fn frame(&self, id: TemplateId, template: &Template, shown: &Shown<'_>) -> FrameKey {
        let faces = shown.faces;
        let mut upper = Skin::of(&faces[0]);
        if let Some(beside) = template.beside_face.and_then(|number| faces.get(number.get() - 1)) {
            upper[1] = Skin::of(beside)[1];
        }
        for skin in &mut upper {
            skin.ground = template.ground.unwrap_or(skin.ground);
        }
        let lower = match template.turned_face(faces) {
            Some(face) => {
                let [left, right] = Skin::of(face);
                [right, left]
            }
            None => upper,
        };
        // What no panel shows stays out of the key, so that more cards share a frame.
        let wears_second = template.panels.iter().any(|panel| panel.second_face);

        FrameKey {
            template: id,
            skins: [upper, lower],
            second: faces.get(1).filter(|_| wears_second).map(|face| Skin::of(face)[0]),
            panels: template
                .panels
                .iter()
                .enumerate()
                .map(|(at, panel)| u64::from(panel.is_for(shown)) << at)
                .sum(),
            border: self.side.border,
            is_a_back: shown.is_a_back(),
        }
    }

    /// Returns the item for a slot that holds art, the expansion symbol or a small card.
    fn picture(
        &mut self,
        template: &Template,
        slot: &Slot,
        shown: &Shown<'_>,
        scale: f32,
    ) -> Option<Item> {
        let index = slot.face.get() - 1;
        match slot.content {
            Content::Art => {
                let mut faces = vec![shown.faces.get(index)?.clone()];
                faces.extend(template.turned_face(shown.faces).cloned());
                let text_boxes = template
                    .slots
                    .values()
                    .filter(|text| text.content == Content::Text && text.rect.overlaps(slot.rect));
                let open = text_boxes
                    .filter(|_| template.glass != Some(0.0))
                    .map(|text| (text.rect.y - slot.rect.y) / slot.rect.height)
                    .fold(1.0, f32::min);
                self.side.art.push(ArtPlace {
                    faces,
                    open,
                    shape: slot.rect.width / slot.rect.height,
                });
                Some(Item::Art(ArtId(self.side.art.len() - 1), slot.rect, slot.radius))
            }
            Content::Mark => Some(Item::Mark(slot.rect)),
            Content::Card => {
                let part = shown.parts().into_iter().nth(index)?;
                let border = self.renderer.theme.card.border;
                let renderer = self.renderer;
                let named = slot
                    .template
                    .as_deref()
                    .filter(|_| part.faces.len() == 1)
                    .and_then(|name| renderer.theme.template_named(name));
                let view = named
                    .map_or(Rect::CARD, |(_, inner)| {
                        if inner.rotation == Rotation::Upright {
                            inner.bounds()
                        } else {
                            Rect::CARD
                        }
                    })
                    .inset(border, border);
                let into = self.room_for_card(slot, view);
                let items = match named {
                    Some((id, inner)) => {
                        self.in_template(id, inner, &part, scale * into.width / view.width)
                    }
                    None => self.whole(&part, scale * into.width / view.width),
                };
                Some(Item::Group(Transform::Fit { view, into }, items))
            }
            _ => None,
        }
    }

    /// Places a card within a card, a border's width from the edge and half a gutter from its neighbour.
    fn room_for_card(&self, slot: &Slot, view: Rect) -> Rect {
        let border = self.renderer.theme.card.border;
        let gutter = self.renderer.theme.card.gutter;
        let inside = slot.rotation.held(Rect::CARD).inset(border, border);
        let margin = |distance_from_edge: f32| {
            if distance_from_edge > 0.0 { gutter / 2.0 } else { -distance_from_edge }
        };
        let [left, top, right, bottom] = [
            slot.rect.x - inside.x,
            slot.rect.y - inside.y,
            inside.right() - slot.rect.right(),
            inside.bottom() - slot.rect.bottom(),
        ]
        .map(margin);
        let room_across = slot.rect.width - left - right;
        let room_down = slot.rect.height - top - bottom;
        let scale = (room_across / view.width).min(room_down / view.height).clamp(0.01, 1.0);
        let width = view.width * scale;
        let height = view.height * scale;
        Rect {
            x: slot.rect.x + left + slot.align.unwrap_or(Align::Center).offset(room_across - width),
            y: slot.rect.y + top + (room_down - height) / 2.0,
            width,
            height,
        }
    }
}
