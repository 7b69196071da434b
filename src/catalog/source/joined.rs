//! This module reads a card whose values each cover all its faces, such as `Fire // Ice` with the cost `1R // 1U`.

use crate::card::ManaSymbol;
use crate::card::mana::marked_symbols;
use crate::card::rich_text::ITALIC_SWITCH;
use crate::card::sign::Sign;
use crate::card::{Card, Colors, Face, Layout, ManaCost, RichText, Size, Variant};
use crate::text::pattern;

#[derive(Clone, Copy, Default)]
pub struct Joined<'a> {
    pub name: &'a str,
    /// The layout is named as Scryfall and MTGJSON name it.
    pub layout: &'a str,
    pub cost: &'a str,
    pub colors: &'a str,
    pub type_line: &'a str,
    pub rules: &'a str,
    pub flavor: &'a str,
    pub size: &'a str,
    pub artist: &'a str,
    pub single_values: SingleValues,
}

/// This says which faces get a value that is written only once for a card of several faces.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum SingleValues {
    #[default]
    OfTheFront,
    /// Cockatrice writes once what the faces share, and nothing for a face that has none.
    OfWhoeverFits,
}

/// Returns the value, or an empty string if it is a word that scripts write for a missing value.
pub fn present(value: &str) -> &str {
    if matches!(
        value.trim(),
        "None" | "null" | "NULL" | "undefined" | "NaN" | "nan" | "NA" | "N/A" | "n/a"
    ) {
        ""
    } else {
        value
    }
}

/// Rewrites the symbols of older catalogs, such as `{(w/u)}` and `{1R}`, in today's spelling.
fn with_todays_symbols(text: &str) -> String {
    if !text.contains('{') {
        return text.to_owned();
    }
    let mut text = text.replace("){(", ")}{(");
    // `{P}` was any Phyrexian mana before it became the pawprint.
    if !text.contains("{P} worth") {
        text = text.replace("{P}", "{H}");
    }
    let respelt = |found: &regex::Captures<'_>| match marked_symbols(&found[0]) {
        Some((symbols, _)) if &found[0] != "{PW}" => {
            symbols.iter().map(ManaSymbol::to_string).collect()
        }
        _ => found[0].to_owned(),
    };
    pattern!(r"\{[^{}]{2,8}\}").replace_all(&text, respelt).into_owned()
}

/// Returns the layout that a source names, or the one that follows from the types.
fn layout_of(faces: &[Face], named: &str) -> (Layout, Option<Variant>) {
    let [front, second, ..] = faces else {
        return (Layout::Normal, None);
    };
    let is_adventure = second.has_subtype("Adventure") || second.has_subtype("Omen");
    match named {
        "flip" => (Layout::Flip, None),
        "prepare" => (Layout::Adventure, Some(Variant::Prepare)),
        "adventure" | "omen" => (Layout::Adventure, None),
        "modal_dfc" => (Layout::TwoFaced, Some(Variant::Modal)),
        "meld" => (Layout::TwoFaced, Some(Variant::Meld)),
        "aftermath" => (Layout::Split, Some(Variant::Aftermath)),
        _ if is_adventure => (Layout::Adventure, None),
        "" | "normal" if second.is_spell() && !front.is_spell() && !front.type_line.is_empty() => {
            (Layout::Adventure, Some(Variant::Prepare))
        }
        "split" | "" | "normal" if front.has_subtype("Room") => {
            (Layout::Split, Some(Variant::Room))
        }
        "split" | "" | "normal" => (
            Layout::Split,
            second.rules.as_str().starts_with("Aftermath").then_some(Variant::Aftermath),
        ),
        _ => (Layout::TwoFaced, None),
    }
}

/// Puts faces together under the layout that a source names.
pub fn card_of(mut faces: Vec<Face>, layout: &str) -> Card {
    // A reversible card has the same faces on both sides.
    if let Some(again) = faces.iter().skip(1).position(|face| face.name == faces[0].name) {
        faces.truncate(again + 1);
    }
    crate::card::share_room_type(&mut faces);
    let (layout, variant) = layout_of(&faces, layout);
    if let ([front, lower, ..], Layout::Flip) = (faces.as_mut_slice(), layout) {
        lower.flipped = true;
        if lower.colors.is_empty() {
            lower.colors = front.colors;
        }
    }
    Card {
        name: faces.first().map(|face| face.name.clone()).unwrap_or_default(),
        layout,
        variant,
        faces,
        ..Card::default()
    }
}

/// Splits a value among the faces. A value without any of the `joints` goes to each face for which `has_it` is true.
fn shared_out<'a>(
    value: &'a str,
    joints: &[&str],
    faces: usize,
    has_it: impl Fn(usize) -> bool,
) -> Vec<&'a str> {
    let value = present(value);
    let joint = joints.iter().find(|joint| faces > 1 && value.contains(**joint));
    let part = |at: usize| match joint {
        Some(joint) => value.split(joint).nth(at).unwrap_or(""),
        None if faces == 1 || has_it(at) => value,
        None => "",
    };
    (0..faces).map(|at| present(part(at).trim())).collect()
}

impl Joined<'_> {
    pub fn card(self) -> Card {
        card_of(self.faces(), self.layout)
    }

    pub fn faces(self) -> Vec<Face> {
        let names: Vec<&str> = self.name.splitn(5, " // ").collect();
        let count = names.len();
        let fitting = self.single_values == SingleValues::OfWhoeverFits;
        let of_front = |at: usize| at == 0;
        let types = shared_out(self.type_line, &["//"], count, |at| at == 0 || fitting);
        let costs = shared_out(self.cost, &["//"], count, |at| {
            if fitting { !types[at].contains("Land") } else { at == 0 }
        });
        let sizes = shared_out(self.size, &["//"], count, |at| {
            if fitting {
                !["Instant", "Sorcery"].iter().any(|kind| types[at].contains(kind))
            } else {
                at == 0
            }
        });
        let text = with_todays_symbols(self.rules).replace('\r', "").replace("\n\n", "\n");
        let rules = shared_out(&text, &["\n---\n", "\n//\n", " // "], count, |at| {
            at == if fitting { count - 1 } else { 0 }
        });
        let flavors = shared_out(self.flavor, &["\n---\n"], count, of_front);
        let face = |at: usize| {
            let mut face = Face {
                name: names[at].trim().to_owned(),
                cost: ManaCost::parse(costs[at])
                    .unwrap_or_else(|| ManaCost(vec![ManaSymbol::Sign(Sign::Unknown)])),
                type_line: types[at].to_owned(),
                rules: RichText::new(rules[at]),
                flavor: RichText::new(flavors[at].replace('*', &ITALIC_SWITCH.to_string())),
                size: Size::parse(sizes[at])
                    .filter(|_| !sizes[at].split('/').all(|figure| present(figure).is_empty())),
                artist: Some(present(self.artist).to_owned()).filter(|artist| !artist.is_empty()),
                ..Face::default()
            };
            // A cost keeps its colours in the order of its symbols, which is the order of a blend.
            let made = if face.is_land() { face.mana_made() } else { Colors::default() };
            let stated = Colors::from_letters(present(self.colors));
            face.colors = [face.cost.colors(), stated, made]
                .into_iter()
                .find(|colors| !colors.is_empty())
                .unwrap_or_default();
            face
        };
        (0..count).map(face).collect()
    }
}
