//! This module writes a set in the plainest spelling that reads back as the same cards.

use regex::Captures;

use super::card::{LAYOUTS, colors_by_cost, shape_by_type};
use super::header::SetHeader;
use super::text::{CardTextReader, Voice, symbols};
use super::{Preamble, VERSION};
use crate::card::keyword::is_a_reminder;
use crate::card::mechanic::{Mechanic, Usage};
use crate::card::rich_text::ITALIC_SWITCH;
use crate::card::{Card, Color, Face, Frame, Layout, ManaCost, Rarity, RichText, Size};
use crate::spoiler::{Field, label};
use crate::text::pattern;

/// Values start in this column.
pub const COLUMN: usize = 13;
const MOST_GUARDS_TRIED: usize = 100;

/// This lists the fields of one record that have a value. Each line of a value is a paragraph.
pub type Fields = Vec<(Field, String)>;

/// Returns a field's line, with any further paragraphs indented below it.
pub fn line(field: Field, value: &str) -> String {
    let value = value.replace('\n', &format!("\n{:COLUMN$}", ""));
    format!("{:<COLUMN$}{value}", format!("{}:", field.label()))
}

pub fn record(fields: &[(Field, String)]) -> String {
    let lines: Vec<String> = fields.iter().map(|(field, value)| line(*field, value)).collect();
    lines.join("\n")
}

pub fn set<'a>(preamble: &Preamble, cards: impl IntoIterator<Item = &'a Card>) -> String {
    let mut records = vec![record(&header(&preamble.header))];
    records.extend(preamble.symbols.iter().map(|own| record(&symbol(own))));
    records.extend(preamble.keywords().iter().map(|own| record(&keyword(own))));
    records.extend(cards.into_iter().map(|one| joined(&card(one, preamble))));
    records.join("\n\n") + "\n"
}

/// Joins the records of a card's faces with dividers.
pub fn joined(faces: &[Fields]) -> String {
    faces.iter().map(|fields| record(fields)).collect::<Vec<String>>().join("\n---\n")
}

/// Writes an imported card so that its text stays as it is, and gains no reminder when it is read back.
pub fn exactly(mut own: Card, preamble: &std::sync::Arc<Preamble>) -> String {
    for face in own.faces.iter_mut().filter(|face| face.has_type("battle")) {
        if let Some(Size::Loyalty(figure)) = &face.size {
            face.size = Some(Size::Defense(figure.clone()));
        }
    }
    let written = joined(&card(&own, preamble));
    let rules = |card: &Card| -> Vec<RichText> {
        card.faces.iter().map(|face| face.rules.clone()).collect()
    };
    if preamble.keywords().is_empty()
        || super::parse(&written, Some(preamble)).each_card().all(|read| rules(read) == rules(&own))
    {
        return written;
    }
    own.design.reminders = Some(false);
    joined(&card(&own, preamble))
}

/// Makes a value from another program fit to stand after a label. Returns None if the value is empty.
pub fn as_typed(field: Field, value: &str) -> Option<String> {
    let value = &value.replace(
        |c: char| {
            (c.is_control() && !c.is_ascii_whitespace()) || matches!(c, '\u{200B}' | '\u{FEFF}')
        },
        "",
    );
    let lines = value.split(['\n', '\r']).map(str::trim).filter(|line| !line.is_empty());
    let text = match field {
        Field::Notes => notes(value)?,
        _ if field.is_text() => lines.map(kept_in_its_value).collect::<Vec<String>>().join("\n"),
        _ => lines.collect::<Vec<&str>>().join(" "),
    };
    (!text.is_empty()).then_some(text)
}

/// Puts a backslash before a line that would otherwise be read as a comment, a divider or a label.
fn kept_in_its_value(line: &str) -> String {
    let is_misread =
        pattern!(r"^(?:#|-{3,}$|/{3,}$)").is_match(line) || label::of_set(line).is_some();
    if is_misread { format!("\\{line}") } else { line.to_owned() }
}

/// Returns the card's value for `Layout`, or None if it has only one face.
pub fn layout_word(card: &Card) -> Option<&'static str> {
    LAYOUTS
        .iter()
        .find(|(_, shape)| card.faces.len() > 1 && *shape == (card.layout, card.variant))
        .map(|(word, _)| *word)
}

fn given<const N: usize>(fields: [(Field, Option<String>); N]) -> Fields {
    fields
        .into_iter()
        .filter_map(|(field, value)| Some((field, value.filter(|value| !value.trim().is_empty())?)))
        .collect()
}

/// Notes have no escapes, so a line that would be read as a comment or a divider gets `> ` before it.
fn notes(text: &str) -> Option<String> {
    let lines: Vec<&str> =
        text.split(['\n', '\r']).map(str::trim).filter(|line| !line.is_empty()).collect();
    Some(
        pattern!(r"\n(#|(?m:-{3,}$|/{3,}$))").replace_all(&lines.join("\n"), "\n> $1").into_owned(),
    )
}

pub fn header(header: &SetHeader) -> Fields {
    let reminders = header.reminders.as_ref().map(|rarities| match rarities.as_slice() {
        [] => "none".to_owned(),
        all if all == Rarity::ALL => "all".to_owned(),
        some => some.iter().map(|rarity| rarity.word()).collect::<Vec<&str>>().join(", "),
    });
    given([
        (Field::SetName, header.name.clone()),
        (Field::SetCode, header.code.clone()),
        (Field::Format, Some(VERSION.to_string())),
        (Field::Theme, header.theme.clone()),
        (Field::Symbol, header.symbol.clone()),
        (Field::Artist, header.artist.clone()),
        (Field::Copyright, header.copyright.clone()),
        (Field::Reminders, reminders),
        (Field::Numbers, header.numbers_itself.then(|| "auto".to_owned())),
        (Field::Skeleton, header.skeleton.clone()),
        (Field::Pack, header.pack.map(|pack| pack.to_string())),
        (Field::Notes, notes(&header.notes)),
    ])
}

pub fn keyword(mechanic: &Mechanic) -> Fields {
    given([
        (Field::Keyword, Some(mechanic.definition.clone())),
        (Field::Reminder, Some(mechanic.reminder.clone())),
        (
            Field::Usage,
            (mechanic.usage != Usage::Word).then(|| <&str>::from(mechanic.usage).to_owned()),
        ),
    ])
}

pub fn symbol((code, picture): (&String, &String)) -> Fields {
    vec![(Field::ManaSymbol, code.clone()), (Field::Picture, picture.clone())]
}

/// Returns a record for each face.
pub fn card(card: &Card, preamble: &Preamble) -> Vec<Fields> {
    let is_reminded = card.design.reminders.unwrap_or(preamble.header.reminds(card.rarity));
    let reminded = if is_reminded { preamble.keywords() } else { &[] };
    let mut records = Vec::new();
    for (at, one) in card.faces.iter().enumerate() {
        let mut fields = face(one, (at > 0).then(|| card.front()), preamble, reminded);
        if at == 0 {
            fields.extend(whole(card, preamble));
        } else if one.flipped && card.layout == Layout::Split {
            fields.push((Field::Layout, "flip".to_owned()));
        }
        records.push(fields);
    }
    records
}

fn whole(card: &Card, preamble: &Preamble) -> Fields {
    let is_plain =
        shape_by_type(&card.faces) == (card.layout, card.variant) && card.faces.len() <= 2;

    let prose = CardTextReader { name: &card.front().name, voice: Voice::Prose, preamble };
    let mut fields = given([
        (Field::Layout, layout_word(card).filter(|_| !is_plain).map(str::to_owned)),
        (Field::Rarity, Some(card.rarity.word().to_owned())),
    ]);
    fields.extend(
        Field::OF_A_FACE
            .into_iter()
            .filter_map(|field| Some((field, field.line_of(card)?.to_owned())))
            .filter(|(field, value)| {
                !(value.trim().is_empty()
                    || *field == Field::Number && preamble.header.numbers_itself)
            }),
    );
    fields.extend(given([
        (Field::Border, card.border.map(|border| border.word().to_owned())),
        (
            Field::Reminders,
            card.design.reminders.map(|on| if on { "yes" } else { "no" }.to_owned()),
        ),
        (Field::Rulings, Some(typed(&card.rulings, prose).join("\n"))),
        (Field::Notes, notes(&card.design.notes)),
    ]));
    fields
}

fn cost(cost: &ManaCost) -> String {
    let short =
        pattern!(r"\{([0-9]+|[WUBRGCXYZS])\}").replace_all(&cost.to_string(), "$1").into_owned();
    if ManaCost::parse(&short).as_ref() == Some(cost) { short } else { cost.to_string() }
}

fn coloring(face: &Face, front: Option<&Face>) -> Option<String> {
    if face.stated_frame.is_none() && face.colors == colors_by_cost(face, front) {
        return None;
    }
    let mut words: Vec<&str> = face.colors.iter().map(Color::word).collect();
    if words.is_empty() && face.stated_frame != Some(Frame::Colorless) {
        words.push("none");
    }
    words.extend(face.stated_frame.map(|frame| match frame {
        Frame::Colored => "hybrid",
        Frame::Gold => "Gold",
        Frame::Artifact => "Artifact",
        Frame::Colorless => "Colorless",
        Frame::Land => "Land",
    }));
    Some(words.join(" "))
}

fn face(face: &Face, front: Option<&Face>, preamble: &Preamble, reminded: &[Mechanic]) -> Fields {
    let rules = CardTextReader { name: &face.name, voice: Voice::of(face), preamble };
    let size = match face.size {
        Some(Size::Loyalty(_)) => Field::Loyalty,
        Some(Size::Defense(_)) => Field::Defense,
        _ => Field::Size,
    };
    given([
        (Field::Name, Some(face.name.clone())),
        (Field::Cost, Some(cost(&face.cost))),
        (Field::Color, coloring(face, front)),
        (Field::Type, Some(face.type_line.clone())),
        (size, face.size.as_ref().map(Size::to_string)),
        (Field::Rules, Some(typed_rules(face, rules, reminded))),
        (
            Field::Flavor,
            Some(typed(&face.flavor, CardTextReader { voice: Voice::Prose, ..rules }).join("\n")),
        ),
        (Field::Template, face.template.clone()),
        (Field::Watermark, face.watermark.clone()),
        (Field::ArtFile, face.art_file.clone()),
        (Field::Crop, Some(face.crop.to_string())),
        (Field::Artist, face.artist.clone().filter(|_| face.artist != preamble.header.artist)),
    ])
}

/// Writes a paragraph's italics as tags, and puts a backslash before any text that would be read as a mark.
fn escaped(paragraph: &str, is_italic: &mut bool) -> String {
    let marks =
        pattern!(r"\x{E000}|\\|~|CARDNAME|</?[A-Za-z]{1,12} ?/?>|\{[^{}\\~<\x{E000}]{1,16}\}");
    let text = marks.replace_all(paragraph, |found: &Captures<'_>| match &found[0] {
        switch if switch.starts_with(ITALIC_SWITCH) => {
            *is_italic = !*is_italic;
            if *is_italic { "<i>" } else { "</i>" }.to_owned()
        }
        braced if braced.starts_with('{') && symbols(braced) == braced => braced.to_owned(),
        mark => format!("\\{mark}"),
    });
    kept_in_its_value(&text)
}

fn typed_paragraph(paragraph: &str, reader: CardTextReader<'_>, is_italic: &mut bool) -> String {
    let was_italic = *is_italic;
    let plain = escaped(paragraph, is_italic);
    let reads_back = |typed: &String| reader.paragraph(typed, &mut { was_italic }) == paragraph;
    let unmarked = pattern!(r"<i>([^<]+)</i> — ").replace(&plain, "$1 — ").into_owned();
    let guarded = || {
        let word_starts = pattern!(r"(\\.|</?i>|\{[^{}\\]*\})|\b([0-9A-Z])|^(\*)| ([-—–])");
        let guard = |found: &Captures<'_>| match (found.get(1), found.get(4)) {
            (Some(_), _) => found[0].to_owned(),
            (_, Some(dash)) => format!(" \\{}", dash.as_str()),
            _ => format!("\\{}", &found[0]),
        };
        let mut text = word_starts.replace_all(&plain, guard).into_owned();
        // Most backslashes are not needed, and are removed. Each try reads the paragraph again, so the tries are
        // limited.
        let guards: Vec<usize> = text.rmatch_indices('\\').map(|(at, _)| at).collect();
        for at in guards.into_iter().take(MOST_GUARDS_TRIED) {
            let mut fewer = text.clone();
            fewer.remove(at);
            if reads_back(&fewer) && kept_in_its_value(&fewer) == fewer {
                text = fewer;
            }
        }
        text
    };
    [unmarked, plain.clone(), format!("\\{plain}")]
        .into_iter()
        .find(reads_back)
        .unwrap_or_else(guarded)
}

fn typed(text: &RichText, reader: CardTextReader<'_>) -> Vec<String> {
    let mut is_italic = false;
    let paragraphs = text.as_str().lines().map(str::trim).filter(|line| !line.is_empty());
    paragraphs.map(|paragraph| typed_paragraph(paragraph, reader, &mut is_italic)).collect()
}

/// Writes a face's rules without the reminders that reading the set would add again.
fn typed_rules(face: &Face, reader: CardTextReader<'_>, reminded: &[Mechanic]) -> String {
    let lines = typed(&face.rules, reader);
    let mut lines: Vec<&str> = lines.iter().map(String::as_str).collect();
    for at in (0..lines.len()).filter(|_| !reminded.is_empty()) {
        let whole = lines[at];
        let bare = whole
            .strip_suffix(')')
            .and_then(|rest| rest.rsplit_once(" ("))
            .map(|(before, _)| before);
        if let Some(bare) = bare.or(is_a_reminder(whole).then_some("")) {
            lines[at] = bare;
            let read = Face { rules: reader.text(&lines), ..face.clone() };
            if reader.with_reminders(&read, reminded) != face.rules {
                lines[at] = whole;
            }
        }
    }
    lines.retain(|line| !line.is_empty());
    lines.join("\n")
}
