//! This module spells out what tables inherit: a theme from its parent, a template from the one that it `extends`, and
//! a slot from the one that it is `like`.

use toml::{Table, Value};

use super::check::Fault;
use super::reshape::{self, value_at};

/// A chain of themes, templates or slots may be this long. A longer one is taken for a loop.
pub const DEEPEST: usize = 8;

pub fn overlay(base: &mut Table, top: Table) {
    for (key, value) in top {
        match (base.get_mut(&key), value) {
            (Some(Value::Table(base)), Value::Table(top)) => overlay(base, top),
            (_, value) => {
                base.insert(key, value);
            }
        }
    }
}

pub fn spell_out_templates(theme: &mut Table) -> Result<(), Fault> {
    let Some(Value::Table(templates)) = theme.get_mut("templates") else {
        return Ok(());
    };
    *templates = spelled_out(templates, "extends").map_err(|fault| fault.within(&["templates"]))?;
    for (name, template) in templates.iter_mut() {
        let Some(Value::Table(slots)) = template.get_mut("slots") else {
            continue;
        };
        for (name, slot) in slots.iter_mut() {
            if let Value::Table(slot) = slot
                && !slot.contains_key("like")
            {
                slot.entry("content").or_insert(name.as_str().into());
            }
        }
        *slots = spelled_out(slots, "like")
            .map_err(|fault| fault.within(&["templates", name, "slots"]))?;
    }
    Ok(())
}

/// Returns where a template's key is written, which may be in a template or slot that it inherits the key from.
pub fn origin(theme: &Table, path: Vec<String>) -> Vec<String> {
    let written = |template: &str, rest: &[&str]| {
        let mut template = template;
        for _ in 0..DEEPEST {
            if let Some(value) = value_at(theme, &[&["templates", template], rest].concat()) {
                return Some((template.to_owned(), value));
            }
            template = value_at(theme, &["templates", template, "extends"])?.as_str()?;
        }
        None
    };
    let keys: Vec<&str> = path.iter().map(String::as_str).collect();
    let ["templates", template, rest @ ..] = keys.as_slice() else {
        return path;
    };
    let mut rest = rest.to_vec();
    for _ in 0..DEEPEST {
        if let Some((owner, _)) = written(template, &rest) {
            return [&["templates", &owner], &rest[..]]
                .concat()
                .into_iter()
                .map(str::to_owned)
                .collect();
        }
        let ["slots", slot, ..] = rest[..] else { break };
        let Some((_, Value::String(other))) = written(template, &["slots", slot, "like"]) else {
            break;
        };
        rest[1] = other;
    }
    path
}

/// Lays each table over the one that its key `link` names, and returns them all.
fn spelled_out(tables: &Table, link: &str) -> Result<Table, Fault> {
    let mut all = tables.clone();
    for (name, value) in all.iter_mut() {
        if let Value::Table(own) = value {
            *own =
                over_parent(own.clone(), tables, link, 0).map_err(|fault| fault.within(&[name]))?;
        }
    }
    Ok(all)
}

fn over_parent(mut own: Table, tables: &Table, link: &str, depth: usize) -> Result<Table, Fault> {
    let mut whole = match own.remove(link) {
        None => Table::new(),
        Some(name) => {
            let parent = name
                .as_str()
                .and_then(|name| tables.get(name)?.as_table())
                .filter(|_| depth < DEEPEST);
            let parent = parent.ok_or_else(|| {
                Fault::new(&[link], "must name another of its kind, which does not lead back to it")
            })?;
            over_parent(parent.clone(), tables, link, depth + 1)?
        }
    };
    // A template does not inherit the condition that says which cards it draws.
    whole.remove("when");
    reshape::stretch(&mut whole, &mut own)?;
    if link == "extends" {
        reshape::cut(&whole, &mut own)?;
    }
    overlay(&mut whole, own);
    if let Some(Value::Array(more)) = whole.get("more_panels").cloned()
        && let Value::Array(panels) = whole.entry("panels").or_insert(Value::Array(Vec::new()))
    {
        panels.extend(more);
        whole.remove("more_panels");
    }
    Ok(whole)
}
