//! A set for Magic Set Editor, in the stylesheets of its M15 pack.

use super::card::OWN_FIELD;
use super::tags::{Slant, escaped, mana_text, tagged};
use crate::card::ability::{Ability, Badge};
use crate::card::mechanic::Mechanic;
use crate::card::{Card, Face, Frame, Layout, Rarity, Size, Variant};
use crate::exchange::{Order, packed};
use crate::spoiler::set::write::layout_word;
use crate::text::{Outcome, pattern};

/// Adds a key one tab deep. A text of several lines stands below its key.
fn put(out: &mut String, key: &str, value: &str) {
    match value.trim() {
        "" => {}
        lines if lines.contains('\n') => {
            *out += &format!("\t{key}:\n\t\t{}\n", lines.replace('\n', "\n\t\t"))
        }
        line => *out += &format!("\t{key}: {line}\n"),
    }
}

fn stylesheet(card: &Card) -> &'static str {
    let front: &Face = card.front();
    match (card.layout, card.variant) {
        (Layout::Split, Some(Variant::Aftermath)) => "m15-aftermath",
        (Layout::Split, _) => "m15-split-fusable",
        (Layout::Flip, _) => "m15-flip",
        (Layout::Adventure, _) => "m15-adventure",
        (Layout::TwoFaced, _) => "m15-mainframe-dfc",
        _ if front.is_planeswalker() => "m15-planeswalker",
        _ if front.is_a("saga") && front.abilities().iter().any(|one| one.badge.is_some()) => {
            "m15-saga"
        }
        _ if front.has_type("battle") => "m15-mainframe-battles",
        _ if front.is_a("emblem") => "m15-emblem",
        _ if front.is_token() => "m15-token",
        _ => "m15",
    }
}

fn rules(out: &mut String, face: &Face, stylesheet: &str, suffix: &str) {
    let (whole, abilities): (String, Vec<Ability>) =
        (tagged(&face.rules, Slant::Upright), face.abilities());
    let text = |one: &Ability| -> String { tagged(&one.text, Slant::Upright) };
    match stylesheet {
        "m15-planeswalker" => {
            let mut lines: Vec<String> = Vec::new();
            for one in &abilities {
                if let Some(Badge::Loyalty(cost)) = &one.badge {
                    put(
                        out,
                        &format!("loyalty_cost_{}", lines.len() + 1),
                        &cost.replace('−', "-"),
                    );
                }
                lines.extend(text(one).lines().map(str::to_owned));
            }
            put(out, "rule_text", &lines.join("\n"));
        }
        "m15-saga" => {
            put(out, "special_text", &whole);
            put(
                out,
                "chapter_text",
                &abilities
                    .first()
                    .filter(|one| one.badge.is_none())
                    .map(text)
                    .unwrap_or_default(),
            );
            for (number, one) in (1..).zip(abilities.iter().filter(|one| one.badge.is_some())) {
                put(out, &format!("level_{number}_text"), &text(one));
            }
        }
        _ => put(out, &format!("rule_text{suffix}"), &whole),
    }
}

fn face(out: &mut String, face: &Face, suffix: &str) {
    let mut field = |key: &str, value: &str| put(out, &format!("{key}{suffix}"), &escaped(value));
    let (types, subtypes): (&str, &str) = face.types_and_subtypes();
    let mut colors: Vec<String> = face
        .colors
        .iter()
        .map(|color| color.word().to_lowercase())
        .collect();
    colors.extend(match face.frame() {
        Frame::Colored if face.colors.len() > 1 => Some("hybrid".to_owned()),
        Frame::Gold => Some("multicolor".to_owned()),
        Frame::Artifact => Some("artifact".to_owned()),
        Frame::Land => Some("land".to_owned()),
        Frame::Colored | Frame::Colorless => None,
    });
    field("name", &face.name);
    field("casting_cost", &mana_text(&face.cost.0));
    field("card_color", &colors.join(", "));
    field("super_type", types);
    field("sub_type", subtypes);
    field("illustrator", face.artist.as_deref().unwrap_or(""));
    match &face.size {
        Some(Size::Body { power, toughness }) => {
            field("power", power);
            field("toughness", toughness);
        }
        Some(other) => field("loyalty", &other.to_string()),
        None => {}
    }
    put(
        out,
        &format!("flavor_text{suffix}"),
        &tagged(&face.flavor, Slant::Italic),
    );
}

fn notes(card: &Card) -> String {
    let layout: Option<&str> = layout_word(card).filter(|_| card.variant.is_some());
    let own: [(&str, &str); 4] = [
        ("Layout", layout.unwrap_or("")),
        ("Template", card.front().template.as_deref().unwrap_or("")),
        ("Status", &card.design.status),
        ("Tags", &card.design.tags),
    ];
    let lines: String = own
        .iter()
        .filter(|(_, value)| !value.is_empty())
        .map(|(label, value)| format!("\n{OWN_FIELD}{label}: {value}"))
        .collect();
    escaped(&format!("{}{lines}", card.design.notes))
}

fn keyword(out: &mut String, mechanic: &Mechanic) {
    let words = pattern!(r"<N>|\b(?:N|COST|WORDS)\b");
    let parameters: Vec<&str> = words
        .find_iter(&mechanic.definition)
        .map(|found| found.as_str())
        .collect();
    let matched = words.replace_all(
        &mechanic.definition,
        |found: &regex::Captures<'_>| -> String {
            format!(
                "<atom-param>{}</atom-param>",
                match &found[0] {
                    "N" => "number",
                    "COST" => "cost",
                    _ => "name",
                }
            )
        },
    );
    let plain: String = pattern!(r"\{([^{}]+)\}")
        .replace_all(&mechanic.reminder, "[$1]")
        .replace("<s>", "(s)");
    let reminder = words.replace_all(&plain, |found: &regex::Captures<'_>| -> String {
        let number: usize = parameters
            .iter()
            .position(|own| *own == found[0].trim_matches(['<', '>']))
            .map_or(1, |at| at + 1);
        if &found[0] == "<N>" {
            format!("{{english_number_a(param{number})}}")
        } else {
            format!("{{param{number}}}")
        }
    });
    *out += "keyword:\n";
    put(out, "keyword", mechanic.name());
    put(out, "match", &matched);
    put(out, "reminder", &escaped(&reminder));
    put(out, "mode", "custom");
}

pub fn write(order: &Order<'_>) -> Outcome<String> {
    let mut out: String =
        "mse_version: 2.0.2\ngame: magic\nstylesheet: m15\nset_info:\n".to_owned();
    let mut files: Vec<(String, Vec<u8>)> = Vec::new();
    put(&mut out, "title", &escaped(order.name));
    put(&mut out, "set_code", order.code);
    put(
        &mut out,
        "copyright",
        &escaped(order.preamble.header.copyright.as_deref().unwrap_or("")),
    );
    // The cards hold their reminders already.
    out += "\tautomatic_reminder_text: \n";
    for card in order.each_card() {
        out += "card:\n";
        put(&mut out, "stylesheet", stylesheet(card));
        put(&mut out, "notes", &notes(card));
        put(
            &mut out,
            "rarity",
            if card.rarity == Rarity::Mythic {
                "mythic rare"
            } else {
                card.rarity.word()
            },
        );
        put(
            &mut out,
            "custom_card_number",
            &escaped(card.number.as_deref().unwrap_or("")),
        );
        for (one, suffix) in card.faces.iter().zip(["", "_2", "_3", "_4"]) {
            face(&mut out, one, suffix);
            rules(&mut out, one, stylesheet(card), suffix);
            if let Some((_, bytes)) = order.works.art(card, one) {
                files.push((format!("image{}", files.len() + 1), bytes));
                put(
                    &mut out,
                    &format!("image{suffix}"),
                    &format!("image{}", files.len()),
                );
            }
        }
        if card.faces.len() > 4
            || !card.rulings.is_empty()
            || card.faces.iter().any(|one| one.crop != Default::default())
        {
            order.works.warn(format!(
                "{}: MSE has no place for rulings, a crop or a fifth face",
                card.name
            ));
        }
    }
    for mechanic in order.preamble.keywords() {
        keyword(&mut out, mechanic);
    }
    if order.preamble.header.symbol.is_some() {
        order
            .works
            .warn("the set's symbol is left out, since MSE takes only its own drawings".to_owned());
    }
    files.insert(0, ("set".to_owned(), out.into_bytes()));
    order
        .works
        .put(&format!("{}.mse-set", order.stem), &packed::pack(&files)?)?;
    Ok(format!(
        "Open {}.mse-set in Magic Set Editor, with its M15 templates installed.",
        order.stem
    ))
}
