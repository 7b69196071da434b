//! `stretch` and `cut` work out rectangles from others, so that one template serves every theme.

use serde::Deserialize;
use toml::{Table, Value};

use super::check::Fault;
use crate::render::geometry::Rect;

/// A panel that keeps less than this share of its height is left out.
const LEAST_SHARE: f32 = 0.2;

/// A stretch says how much the picture and the text box grow in height, and the card in width. All else moves along.
#[derive(Default, Deserialize)]
#[serde(deny_unknown_fields, default)]
struct Stretch {
    art: f32,
    text: f32,
    width: f32,
}

/// A cut is a share of one slot, or of the area from one slot to another, with some pixels added to its place and size.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Cut {
    from: String,
    to: Option<String>,
    share: Option<[f32; 4]>,
    plus: Option<[f32; 4]>,
}

fn rect_of(part: &Value) -> Option<Rect> {
    part.get("rect")?.clone().try_into().ok()
}

fn slot_rect(template: &Table, name: &str) -> Option<Rect> {
    rect_of(value_at(template, &["slots", name])?)
}

fn bounds(template: &Table) -> Rect {
    let size: Option<[f32; 2]> = template.get("size").and_then(|size| size.clone().try_into().ok());
    size.map_or(Rect::CARD, |[width, height]| [0.0, 0.0, width, height].into())
}

/// Gives a part its rectangle, and keeps it on the card whatever a theme has done to the slots that it follows from.
fn set_rect(part: &mut Value, rect: Rect, bounds: Rect) {
    let width = rect.width.min(bounds.width).max(2.0);
    let height = rect.height.min(bounds.height).max(2.0);
    let x = rect.x.min(bounds.width - width).max(0.0);
    let y = rect.y.min(bounds.height - height).max(0.0);
    if let Value::Table(part) = part {
        part.insert("rect".to_owned(), [x, y, width, height].map(f32::floor).to_vec().into());
    }
}

fn parts(template: &mut Table) -> Vec<&mut Value> {
    let mut parts = Vec::new();
    for (key, value) in template.iter_mut() {
        match (key.as_str(), value) {
            ("slots", Value::Table(slots)) => parts.extend(slots.iter_mut().map(|(_, slot)| slot)),
            ("panels" | "more_panels", Value::Array(panels)) => parts.extend(panels),
            _ => {}
        }
    }
    parts
}

/// Stretches the template that `own` extends.
pub fn stretch(parent: &mut Table, own: &mut Table) -> Result<(), Fault> {
    let Some(stretch) = own.remove("stretch") else {
        return Ok(());
    };
    let by: Stretch = stretch
        .try_into()
        .map_err(|error: toml::de::Error| Fault::new(&["stretch"], error.message()))?;
    let old = bounds(parent);
    let new = Rect { width: old.width + by.width, height: old.height + by.art + by.text, ..old };
    let middle =
        |slot: &str| slot_rect(parent, slot).map_or(0.0, |rect| rect.y + rect.height / 2.0);
    let art = middle("art");
    let text = middle("text");
    let down =
        |y: f32| y + if y > art { by.art } else { 0.0 } + if y > text { by.text } else { 0.0 };
    let across = |x: f32| x + if x > old.width / 2.0 { by.width } else { 0.0 };
    let moved = |rect: Rect| -> Rect {
        [
            across(rect.x),
            down(rect.y),
            across(rect.right()) - across(rect.x),
            down(rect.bottom()) - down(rect.y),
        ]
        .into()
    };
    if let Some(Value::Array(panels)) = parent.get_mut("panels") {
        panels.retain(|panel| {
            rect_of(panel).is_none_or(|rect| moved(rect).height >= rect.height * LEAST_SHARE)
        });
    }
    for part in parts(parent) {
        // A line that a theme has hidden off the card stays there.
        if let Some(rect) = rect_of(part).filter(|rect| rect.overlaps(old)) {
            set_rect(part, moved(rect), new);
        }
    }
    parent.insert("size".to_owned(), vec![new.width, new.height].into());
    Ok(())
}

/// Gives a rectangle to each slot and panel of `own` that has a `cut`. The slots that a cut names are looked up in the
/// extended template first, and then in `own`.
pub fn cut(parent: &Table, own: &mut Table) -> Result<(), Fault> {
    let written = own.clone();
    let named = |name: &str| {
        slot_rect(parent, name).or_else(|| slot_rect(&written, name)).ok_or_else(|| {
            Fault::new(&[], format!("a cut names {name}, which is no slot with a rect"))
        })
    };
    for part in parts(own) {
        let Some(cut) = part
            .as_table_mut()
            .and_then(|part| part.remove("cut"))
            .filter(|_| part.get("rect").is_none())
        else {
            continue;
        };
        let cut: Cut = cut.try_into().map_err(|error: toml::de::Error| {
            Fault::new(&[], format!("in a cut: {}", error.message()))
        })?;
        let first = named(&cut.from)?;
        let last = named(cut.to.as_ref().unwrap_or(&cut.from))?;
        let height = last.bottom() - first.y;
        let [left, top, wide, high] = cut.share.unwrap_or([0.0, 0.0, 1.0, 1.0]);
        let [x, y, wider, higher] = cut.plus.unwrap_or_default();
        let rect: Rect = [
            first.x + left * first.width + x,
            first.y + top * height + y,
            wide * first.width + wider,
            high * height + higher,
        ]
        .into();
        set_rect(part, rect, bounds(parent));
    }
    Ok(())
}

pub fn value_at<'a>(table: &'a Table, path: &[&str]) -> Option<&'a Value> {
    match path {
        [] => None,
        [key] => table.get(*key),
        [key, rest @ ..] => value_at(table.get(*key)?.as_table()?, rest),
    }
}
