//! A set of Magic Set Editor (MSE) is a zip or a folder that holds a text file `set` and its pictures.

mod card;
mod rules;
mod symbol;
pub mod tags;
mod tree;
mod whole;
mod write;

use std::collections::BTreeMap;

pub use write::write;

use self::tree::Keys;
use super::Imported;
use crate::card::Card;
use crate::card::mechanic::Mechanic;
use crate::spoiler::set::header::{MOST_KEYWORDS, SetHeader};
use crate::spoiler::set::{Preamble, write as set};
use crate::text::encoding::decode;
use crate::text::safe::file_stem;
use crate::text::wording::{counted, quoted};
use crate::text::{Diagnostic, Outcome, limits, pattern};

/// A package returns one of the set's files, given its name within the set.
pub type Package<'a> = &'a dyn Fn(&str) -> Option<Vec<u8>>;

/// Says whether a text starts like a `set` file.
pub fn recognises(head: &str) -> bool {
    pattern!(r"(?-u)^\s*mse[ _]version:").is_match(head.trim_start_matches('\u{FEFF}'))
}

/// Reads a keyword. If its reminder is a script that does more than fill in parameters, the reminder is dropped.
fn mechanic(keyword: &Keys<'_>, notes: &mut Vec<Diagnostic>) -> Option<Mechanic> {
    let mut parameters = Vec::new();
    let matched = keyword.text("match");
    let definition = pattern!(r"<atom-param>([^<]*)</atom-param>").replace_all(
        &matched,
        |found: &regex::Captures<'_>| {
            let parameter = match &found[1] {
                "cost" | "mana" => "COST",
                kind if kind.contains("number") => "N",
                _ => "WORDS",
            };
            parameters.push(parameter);
            parameter
        },
    );
    let script = tags::plain(&keyword.text("reminder"));
    let reminder = pattern!(r"\{ *(english_number(?:_a)?\()?param([1-9])\)? *\}").replace_all(
        &script,
        |found: &regex::Captures<'_>| match parameters
            .get(usize::from(found[2].as_bytes()[0] - b'1'))
        {
            Some(&"N") if found.get(1).is_some() => "<N>".to_owned(),
            Some(parameter) => (*parameter).to_owned(),
            None => found[0].to_owned(),
        },
    );
    let reminder = pattern!(r"\[([0-9A-Z/]+)\]").replace_all(&reminder, "{$1}").into_owned();
    let is_script = pattern!(r"\{[^{}]*(?:[a-z]|$)").is_match(&reminder);
    let mechanic = Mechanic::new(&tags::plain(&definition), if is_script { "" } else { &reminder });
    if is_script || (mechanic.is_none() && !matched.is_empty()) {
        let name = quoted(&tags::plain(&keyword.text("keyword")));
        notes.push(Diagnostic::note(format!(
            "the keyword {name} is a script, so new cards will not get its reminder"
        )));
    }
    mechanic
}

fn preamble(top: &Keys<'_>, package: Package<'_>, imported: &mut Imported) -> Preamble {
    let info = top.within("set_info");
    let line = |key: &str| Some(tags::plain(&info.text(key))).filter(|text| !text.is_empty());
    let mut header = SetHeader {
        name: line("title"),
        code: line("set_code"),
        artist: line("artist"),
        copyright: line("copyright"),
        notes: line("description").unwrap_or_default(),
        ..SetHeader::default()
    };
    if let Some(name) = line("symbol") {
        match package(&name)
            .filter(|bytes| bytes.len() < 1 << 18)
            .and_then(|bytes| symbol::as_svg(&String::from_utf8_lossy(&bytes)))
        {
            Some(svg) => {
                let file = format!("{}.svg", file_stem(header.code.as_deref().unwrap_or("symbol")));
                imported.files.push((format!("Symbols/{file}"), svg.into_bytes()));
                header.symbol = Some(format!("Symbols/{file}"));
            }
            None => imported.notes.push(Diagnostic::note(
                "not carried over: the set's symbol, whose file is not in the set",
            )),
        }
    }
    let mut keywords: Vec<Mechanic> = Vec::new();
    for node in top.all("keyword").take(MOST_KEYWORDS) {
        let new: Option<Mechanic> = mechanic(&node.keys(), &mut imported.notes);
        keywords.extend(new.filter(|new| {
            !keywords.iter().any(|have| have.definition.eq_ignore_ascii_case(&new.definition))
        }));
    }
    Preamble::new(header, keywords)
}

/// This copies each picture once, under the name of the first face that has it.
#[derive(Default)]
struct Pictures {
    /// This maps MSE's name for a picture to the new name, or to None if the picture is missing.
    names: BTreeMap<String, Option<String>>,
    taken: rustc_hash::FxHashSet<String>,
    missing: usize,
}

impl Pictures {
    fn carry(&mut self, card: &mut Card, package: Package<'_>, files: &mut Vec<(String, Vec<u8>)>) {
        for face in &mut card.faces {
            let Some(source) = face.art_file.take() else {
                continue;
            };
            let take = |source: &String| {
                let bytes = package(source)?;
                let suffix = image::guess_format(&bytes).ok()?.extensions_str().first()?;
                let stem = file_stem(&face.name);
                let stem = if self.taken.insert(stem.to_lowercase()) {
                    stem
                } else {
                    format!("{stem}-{}", files.len())
                };
                files.push((format!("Artwork/{stem}.{suffix}"), bytes));
                Some(format!("{stem}.{suffix}"))
            };
            face.art_file = self.names.entry(source).or_insert_with_key(take).clone();
            self.missing += usize::from(face.art_file.is_none());
        }
    }
}

pub fn read(set_file: &[u8], package: Package<'_>) -> Outcome<Imported> {
    limits::SPOILER.check(set_file.len() as u64)?;
    let mut imported = Imported::default();
    let (text, _) = decode(set_file)?;
    let top = tree::parse(&text);
    let game = top.text("game");
    if !game.trim().starts_with("magic") {
        return Err(Diagnostic::error(format!(
            "this set is for the game {}, and only Magic's can be read",
            quoted(game.trim())
        )));
    }
    let mut included: Vec<String> = Vec::new();
    let mut size: usize = 0;
    for node in top.all("include_file") {
        match package(node.text().trim()) {
            Some(bytes) => size += included.push_mut(decode(&bytes)?.0).len(),
            None => imported.notes.push(
                Diagnostic::warning(format!(
                    "the card file {} is not in the set",
                    quoted(node.text().trim())
                ))
                .at_line(node.line),
            ),
        }
        limits::SPOILER.check(size as u64)?;
    }
    let included: Vec<Keys<'_>> = included.iter().map(|text| tree::parse(text)).collect();
    let mut preamble = preamble(&top, package, &mut imported);
    let mut cards = Vec::new();
    let styling = top.within("styling");
    let usual = top.text("stylesheet");
    let mut pictures = Pictures::default();

    for (number, node) in
        (1..).zip([&top].into_iter().chain(&included).flat_map(|file| file.all("card")))
    {
        limits::check_card_count(number)?;
        let keys = node.keys();
        let stylesheet = Some(keys.text("stylesheet"))
            .filter(|own| !own.is_empty())
            .unwrap_or_else(|| usual.clone());
        let options = match keys.text("has_styling").trim() {
            "true" => keys.within("styling_data"),
            _ => styling.within(&format!("magic-{}", stylesheet.trim().replace(' ', "_"))),
        };
        let mut reader = card::MseCardReader {
            card: &keys,
            stylesheet: stylesheet.to_lowercase(),
            options,
            lost: Vec::new(),
        };
        let mut card = reader.read(&format!("Untitled {number}"));
        if !reader.lost.is_empty() {
            let lost = format!("not carried over: {}", reader.lost.join("; "));
            imported.notes.push(Diagnostic::note(format!("{}: {lost}", card.name)));
            card.design.notes += &format!("\nFrom MSE, {lost}");
        }

        pictures.carry(&mut card, package, &mut imported.files);
        cards.push(whole::Read::new(card, &reader));
    }
    whole::join_linked_faces(&mut cards);
    imported.notes.extend(whole::settle_small_print(&mut cards, &mut preamble.header));
    imported.notes.extend(whole::wanted_watermarks(&cards));
    if top.within("set_info").text("automatic_card_numbers").trim() != "no" {
        whole::settle_numbers(&mut cards, &mut preamble.header);
    }
    whole::settle_theme(&mut cards, &mut preamble.header);
    imported.preamble = preamble.into();
    imported.cards =
        cards.into_iter().map(|read| set::exactly(read.card, &imported.preamble)).collect();
    if pictures.missing > 0 {
        imported.notes.push(Diagnostic::warning(format!(
            "the set names {} that it does not hold",
            counted(pictures.missing, "picture")
        )));
    }
    Ok(imported)
}
