//! This module refuses a theme whose values no card could be drawn with.

use super::Theme;
use super::template::{Content, Slot, Template};
use crate::card::{Face, Shown};
use crate::render::geometry::{Rect, Rotation};
use crate::render::vector;

/// A fault says what is wrong with a key. Its path lists the tables that the key is in, and then the key.
pub struct Fault {
    pub path: Vec<String>,
    pub cause: String,
}

impl Fault {
    pub fn new(path: &[&str], cause: impl Into<String>) -> Self {
        Self { path: Vec::new(), cause: cause.into() }.within(path)
    }

    pub fn within(mut self, tables: &[&str]) -> Self {
        self.path.splice(0..0, tables.iter().map(|&table| table.to_owned()));
        self
    }
}

fn between(path: &[&str], value: f32, least: f32, most: f32) -> Result<(), Fault> {
    if (least..=most).contains(&value) {
        return Ok(());
    }
    Err(Fault::new(path, format!("{value} is not from {least} to {most}")))
}

fn on_card(path: &[&str], rect: Rect, card: Rect) -> Result<(), Fault> {
    if rect.width >= 1.0 && rect.height >= 1.0 && card.holds(rect) {
        return Ok(());
    }
    Err(Fault::new(
        path,
        format!(
            "a rectangle is [x, y, width, height] and lies within {} by {}",
            card.width, card.height
        ),
    ))
}

pub fn theme(theme: &Theme) -> Result<(), Fault> {
    between(&["text", "size"], theme.text.size, 2.0, 200.0)?;
    between(&["text", "smallest"], theme.text.smallest, 2.0, 200.0)?;
    between(&["text", "leading"], theme.text.leading, 0.01, 4.0)?;
    between(&["text", "symbol"], theme.text.symbol, 0.01, 4.0)?;
    between(&["card", "blend"], theme.card.blend, 0.01, 4.0)?;
    between(&["card", "border"], theme.card.border, 0.0, 200.0)?;
    between(&["card", "gutter"], theme.card.gutter, 0.0, 200.0)?;
    for share in theme.badges.figure {
        between(&["badges", "figure"], share, 0.01, 1.0)?;
    }
    for (name, one) in &theme.templates {
        template(one).map_err(|fault| fault.within(&["templates", name]))?;
    }
    let has_no_parts =
        |inner: &Template| inner.slots.values().all(|slot| slot.content != Content::Card);
    for (name, one) in &theme.templates {
        let names_no_face = |slot: &Slot| {
            slot.template
                .as_ref()
                .is_some_and(|name| !theme.templates.get(name).is_some_and(has_no_parts))
        };
        if let Some((slot, _)) = one.slots.iter().find(|(_, slot)| names_no_face(slot)) {
            return Err(Fault::new(
                &["templates", name, "slots", slot, "template"],
                "must name a template for one face",
            ));
        }
    }
    if theme.template_for(&Shown::single(&Face::default())).is_none() {
        return Err(Fault::new(
            &["templates", "normal", "when"],
            "no template is left for an ordinary card",
        ));
    }
    for (name, drawing) in &theme.symbols {
        if [&drawing.fill, &drawing.stroke]
            .iter()
            .any(|data| !data.is_empty() && vector::path(data).is_none())
        {
            return Err(Fault::new(&["symbols", name], "it is not SVG path data"));
        }
    }
    Ok(())
}

fn template(template: &Template) -> Result<(), Fault> {
    let bounds = template.bounds();
    between(&["size"], bounds.width.min(bounds.height), 300.0, 1100.0)?;
    between(&["size"], bounds.width.max(bounds.height), 300.0, 1100.0)?;
    between(&["panels"], template.panels.len() as f32, 0.0, 64.0)?;
    if template.when.is_some() && bounds != template.rotation.held(Rect::CARD) {
        return Err(Fault::new(
            &["stretch"],
            format!("it makes a card of {} by {}", bounds.width, bounds.height),
        ));
    }
    for panel in &template.panels {
        on_card(&["panels"], panel.rect, bounds)?;
    }
    // A part is an ordinary or a flip card. If those could hold parts, a card would hold itself without end.
    let draws_parts = template.when.as_ref().is_some_and(|when| when.is_for_parts());
    for (name, one) in &template.slots {
        if draws_parts && one.content == Content::Card {
            return Err(Fault::new(
                &["slots", name, "content"],
                "an ordinary or flip card has no parts to show as cards",
            ));
        }
        slot(one, bounds).map_err(|fault| fault.within(&["slots", name]))?;
    }
    Ok(())
}

fn slot(slot: &Slot, bounds: Rect) -> Result<(), Fault> {
    if let Some(size) = slot.size {
        between(&["size"], size, 2.0, 200.0)?;
    }
    match slot.content {
        Content::Art
        | Content::Text
        | Content::Mark
        | Content::Loyalty
        | Content::Card
        | Content::Side
        | Content::Indicator
        | Content::Hint => on_card(
            &["rect"],
            slot.rect,
            if slot.rotation == Rotation::Upright {
                bounds
            } else {
                slot.rotation.held(Rect::CARD)
            },
        ),
        Content::Cost => between(&["rect"], slot.rect.height, 2.0, 200.0),
        // A line may lie off the card, which hides it.
        Content::Title
        | Content::Type
        | Content::Artist
        | Content::Number
        | Content::Size
        | Content::Rarity
        | Content::Code
        | Content::Copyright => between(&["rect"], slot.letter_size(), 2.0, 200.0),
        Content::None => Ok(()),
    }
}
