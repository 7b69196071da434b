//! This module reads the keys of version 1 themes, which have no templates: `[normal]`, `[flip]` and `text.badge`.
//!
//! A theme states only what it changes, such as a title's `left` without its `right`. So these keys are applied to the
//! theme that it extends, where the rest of each rectangle is known.

use toml::{Table, Value};

use super::reshape::value_at;
use crate::render::geometry::Rect;

const LAYOUTS: [&str; 2] = ["normal", "flip"];

/// Moves the old keys out of `own`, and makes their changes in `parent`.
pub fn apply(own: &mut Table, parent: &mut Table) {
    if let Some(Value::Table(text)) = own.get_mut("text")
        && let Some(size) = text.remove("badge")
    {
        set(parent, &["badges", "size"], size);
    }
    for layout in LAYOUTS {
        match own.remove(layout) {
            Some(Value::Table(old)) => apply_layout(layout, old, parent),
            Some(other) => set(parent, &["templates", layout], other),
            None => {}
        }
    }
}

/// Returns the path that a key has in a theme of version 1.
pub fn old_path<'a>(path: &[&'a str]) -> Vec<&'a str> {
    match path {
        ["badges", "size"] => vec!["text", "badge"],
        _ => path
            .iter()
            .copied()
            .filter(|key| !["templates", "slots", "rect"].contains(key))
            .collect(),
    }
}

fn apply_layout(layout: &str, old: Table, theme: &mut Table) {
    // Other templates are derived from the usual text box and panels, and might not fit if a theme changes those. Their
    // cards are then drawn as ordinary ones.
    let changes = |key: &str, path: &[&str]| {
        old.get(key).is_some_and(|new| {
            Some(new) != value_at(theme, &[&["templates", layout], path].concat())
        })
    };
    if (changes("text", &["slots", "text", "rect"]) || changes("panels", &["panels"]))
        && let Some(Value::Table(templates)) = theme.get_mut("templates")
    {
        for (name, template) in templates.iter_mut().filter(|_| layout == "normal") {
            match (name.as_str(), template) {
                ("normal" | "flip", _) => {}
                ("split", Value::Table(split)) => {
                    set(split, &["slots", "first", "template"], "normal".into())
                }
                (_, Value::Table(template)) => _ = template.remove("when"),
                _ => {}
            }
        }
    }
    for (key, value) in old {
        let slot = ["templates", layout, "slots", &key];
        match (key.as_str(), value) {
            ("art" | "text" | "mark" | "loyalty", rect) => {
                set(theme, &[&slot[..], &["rect"]].concat(), rect)
            }
            ("title" | "cost" | "type" | "artist" | "number" | "size", Value::Table(line)) => {
                for (field, value) in line {
                    apply_line(theme, slot, &field, value);
                }
            }
            (_, value) => set(theme, &["templates", layout, &key], value),
        }
    }
}

fn apply_line(theme: &mut Table, slot: [&str; 4], field: &str, value: Value) {
    let [_, layout, _, name] = slot;
    let rect_path = [&slot[..], &["rect"]].concat();
    let rect: Option<Rect> =
        value_at(theme, &rect_path).and_then(|rect| rect.clone().try_into().ok());
    let moved = match (rect, value.clone().try_into::<f32>(), field) {
        (Some(rect), Ok(x), "left") => Some(Rect { x, width: rect.right() - x, ..rect }),
        (Some(rect), Ok(right), "right") => Some(Rect { width: right - rect.x, ..rect }),
        (Some(rect), Ok(baseline), "baseline") => Some(Rect { y: baseline - rect.height, ..rect }),
        (Some(rect), Ok(y), "top") => Some(Rect { y, ..rect }),
        (Some(rect), Ok(height), "size") if name == "cost" => Some(Rect { height, ..rect }),
        _ => None,
    };
    let Some(Rect { x, y, width, height }) = moved else {
        set(theme, &[&slot[..], &[field]].concat(), value);
        return;
    };
    set(theme, &rect_path, vec![x, y, width, height].into());
    // In version 1, the cost has no left and right of its own, and shares the title's.
    if name == "title" && matches!(field, "left" | "right") {
        apply_line(theme, ["templates", layout, "slots", "cost"], field, value);
    }
}

fn set(table: &mut Table, path: &[&str], value: Value) {
    match path {
        [] => {}
        [key] => {
            table.insert((*key).to_owned(), value);
        }
        [key, rest @ ..] => {
            if let Value::Table(inner) = table.entry(*key).or_insert(Value::Table(Table::new())) {
                set(inner, rest, value);
            }
        }
    }
}
