//! This module finds the faces of a card that a list of real cards writes as one record.

use super::paragraphs::ValueLine;
use super::positional::{is_size, is_type_line};
use crate::card::{Layout, ManaCost};
use crate::text::pattern;

/// This holds a face's values as they were typed.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Typed {
    pub name: String,
    pub cost: String,
    pub type_line: String,
    pub size: String,
    pub rules: Vec<ValueLine>,
    /// These colour letters take the place of a cost on a card's back.
    pub indicator: Option<String>,
}

/// A layout that the record states beats the one that its text suggests.
pub fn faces(whole: Typed, stated: Option<Layout>) -> (Layout, Vec<Typed>) {
    if stated == Some(Layout::Normal) {
        return (Layout::Normal, vec![whole]);
    }
    let (guessed, faces) = guessed_faces(whole);
    (stated.filter(|_| faces.len() > 1).unwrap_or(guessed), faces)
}

fn guessed_faces(whole: Typed) -> (Layout, Vec<Typed>) {
    let is_dashes =
        |(line, _): &ValueLine| line.len() >= 3 && line.bytes().all(|byte| byte == b'-');
    let names = halves(&whole.name, true);
    if whole.rules.iter().any(is_dashes) {
        let sections: Vec<&[ValueLine]> = whole.rules.split(is_dashes).collect();
        if names.len() > 2 && names.len() == sections.len() {
            return (Layout::Split, sections.into_iter().map(unlabelled).collect());
        }
        let lower = unlabelled(sections[1]);
        if sections.len() == 2 && !lower.type_line.is_empty() {
            let name = names[0].to_owned();
            let lower = Typed {
                name: if lower.name.is_empty() { name.clone() } else { lower.name },
                ..lower
            };
            return (
                Layout::Flip,
                vec![Typed { name, rules: sections[0].to_vec(), ..whole }, lower],
            );
        }
    }
    let texts = parted_text(&whole.rules, names.len() > 1);
    if texts.len() < 2 && !(names.len() == 2 && whole.type_line.contains('/')) {
        return (Layout::Normal, vec![whole]);
    }
    let costs = halves(&whole.cost, names.len() > 1);
    let types = halves(&whole.type_line, true);
    let sizes = halves(&whole.size, false);
    let face = |at: usize| {
        let pick = |values: &[&str]| values.get(at).copied().unwrap_or("").to_owned();
        let mut face = Typed {
            name: pick(&names),
            cost: pick(&costs),
            type_line: pick(&types),
            size: pick(&sizes),
            rules: texts.get(at).cloned().unwrap_or_default(),
            indicator: None,
        };
        if at > 0 {
            read_run_on_heading(&mut face);
        }
        if face.type_line.is_empty() {
            types[0].clone_into(&mut face.type_line);
        }
        face
    };
    let faces: Vec<Typed> = (0..texts.len().clamp(2, 5)).map(face).collect();
    (if faces[1].cost.is_empty() { Layout::TwoFaced } else { Layout::Split }, faces)
}

/// Returns the parts of `A // B`, or of `A/B` where a single slash can mean nothing else.
pub fn halves(value: &str, single_slash: bool) -> Vec<&str> {
    let bracketed = value.contains(['(', '{']) && !value.contains("}/{");
    let joint = if value.contains("//") || !single_slash || bracketed { "//" } else { "/" };
    value.split(joint).map(str::trim).collect()
}

/// Returns the text of each face. A line of slashes separates faces, and so does any `//` if the name has two parts.
fn parted_text(lines: &[ValueLine], inside_lines: bool) -> Vec<Vec<ValueLine>> {
    let mut texts = vec![Vec::new()];
    for (line, indented) in lines {
        let only_slashes = line.len() >= 2 && line.bytes().all(|byte| byte == b'/');
        let parts: Vec<&str> = if only_slashes || inside_lines {
            pattern!(r"/{2,}").split(line).collect()
        } else {
            vec![line]
        };
        for (at, part) in parts.into_iter().enumerate() {
            if at > 0 {
                texts.push(Vec::new());
            }
            if let Some(text) = texts.last_mut().filter(|_| !part.trim().is_empty()) {
                text.push((part.trim().to_owned(), *indented));
            }
        }
    }
    texts
}

/// Takes `Battery 3G Sorcery`, or a colour indicator such as `{bg}`, from the start of a second face's text.
fn read_run_on_heading(face: &mut Typed) {
    let Some((first, _)) = face.rules.first_mut() else {
        return;
    };
    if let Some(letters) = pattern!(r"^\{([wubrgWUBRG]{1,3})\}$").captures(first) {
        face.indicator = Some(letters[1].to_owned());
        face.rules.remove(0);
    } else if let Some(found) = first
        .strip_prefix(&face.name)
        .and_then(|rest| pattern!(r"^ (\S+) (Instant|Sorcery) (.*)").captures(rest))
    {
        face.cost = found[1].to_owned();
        face.type_line = found[2].to_owned();
        *first = found[3].to_owned();
    } else if first.trim() == face.name {
        *face = unlabelled(&face.rules);
    }
}

/// Reads a face's name, cost, type, size and text by their position. Any of the first four may be missing.
fn unlabelled(lines: &[ValueLine]) -> Typed {
    let mut lines: std::collections::VecDeque<ValueLine> =
        lines.iter().filter(|(line, _)| !line.is_empty()).cloned().collect();
    let mut take = |wanted: &dyn Fn(&str) -> bool| {
        lines.pop_front_if(|(line, _)| wanted(line)).map(|(line, _)| line).unwrap_or_default()
    };
    let name = take(&|line| !is_type_line(line));
    let cost = take(&|line| ManaCost::parse(line).is_some());
    let type_line = take(&is_type_line);
    let size = take(&is_size);
    let size = if size.is_empty() {
        lines.pop_back_if(|(line, _)| is_size(line)).map(|(line, _)| line).unwrap_or_default()
    } else {
        size
    };
    Typed { name, cost, type_line, size, rules: lines.into(), indicator: None }
}
