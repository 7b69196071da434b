//! Manalink has two dialects: the PlayDeck with its header, and the enemy deck with a bare title.

use itertools::Itertools;

use super::game_loader::{self, Taken};
use super::{DeckReader, Dialect, Format, KnownBy, Title, is_xml, rows_of};
use crate::card::{CardId, Numbering};
use crate::deck::header::{EDITION, HeaderLine};

use crate::deck::{Deck, Entry, Field, Header, Spans, Zone, copies};
use crate::text::encoding::{Encoding, in_windows_1252};
use crate::text::limits::check_field;
use crate::text::lines::{Line, lines};
use crate::text::repair::tidy;
use crate::text::wording::quoted;
use crate::text::{Diagnostic, Outcome, span_of};

pub const PLAYDECK: Dialect = Dialect {
    name: "manalink",
    suffix: "dck",
    reader: DeckReader::Text(|text| recognises(text).then(|| read(text))),
    known_by: KnownBy::LabelledId(Numbering::Manalink),
    is_loaded_by_the_game: true,
    title: Title::Header,
    before_name: "\t",
    mend_lines,
    open_zone: |deck, zone, rows| match zone {
        Zone::Main => {
            let start =
                lines(deck.text()).find(opens_cards).map_or(deck.text().len(), |line| line.start);
            (start..start, rows.to_owned())
        }
        _ => super::dialect::at_end(deck, format!(".{}\n{rows}", zone.key())),
    },
    holds_comments: true,
    has_groups: false,
    zone: |zone| match zone {
        Zone::Main | Zone::Commander => Some(Zone::Main),
        Zone::Section(_) => Some(zone),
        _ => None,
    },
    row: |_, entry| row(entry),
    write: Some(|deck| write(deck, &header_text(deck))),
    ..Dialect::LINES
};

pub const ENEMY_DECK: Dialect = Dialect {
    name: "shandalar",
    reader: DeckReader::Shared,
    title: Title::Any,
    holds_comments: false,
    write: Some(|deck| {
        write(
            deck,
            &format!("{}\n", deck.name.as_deref().unwrap_or("Deck").trim_start_matches([';', '.'])),
        )
    }),
    ..PLAYDECK
};

/// Says whether some line starts with a dot and an id, or the text opens like a PlayDeck's header.
pub fn recognises(text: &str) -> bool {
    if is_xml(text) {
        return false;
    }
    let is_card = |line: Line<'_>| matches!(line.trimmed().as_bytes(), [b'.', b'0'..=b'9', ..]);
    lines(text).any(is_card)
        || lines(text).take(3).filter(|line| line.text.starts_with(';')).count() == 3
}

pub fn read(text: &str) -> Outcome<Deck> {
    let mut deck = Deck::empty(Format::Manalink);
    let opening: Vec<Line<'_>> = lines(text).take_while(|line| !opens_cards(line)).collect();
    read_opening(&opening, &mut deck)?;
    let mut zone = Zone::Main;
    for line in lines(text).skip(opening.len()).filter(|line| !line.is_blank()) {
        let written = line.trimmed();
        check_field(written).map_err(|error| error.at_line(line.number))?;
        match written.strip_prefix('.') {
            Some(rest) => match section(rest) {
                Some((section, _)) => zone = section,
                None => {
                    let entry = card(text, written).map_err(|error| error.at_line(line.number))?;
                    deck.entries.push(Entry { zone, line: line.number, ..entry });
                }
            },
            None if written.starts_with(';') => deck.comments.push(written[1..].to_owned()),
            None => deck.keep_unknown(line.number, written),
        }
    }
    if deck.entries.is_empty() {
        let error = Diagnostic::error("it has a Manalink header but no cards")
            .with_hint("a card line is a dot, an id, a count and a name");
        let stray = deck.diagnostics.first().and_then(|first| first.line);
        return Err(error.at_line(stray.unwrap_or(opening.len().max(1))));
    }
    Ok(deck)
}

/// Reads the text after a dot as the name of a section and a remark.
fn section(text: &str) -> Option<(Zone, &str)> {
    let (name, remark) =
        text.split_at(text.find(|c: char| !c.is_ascii_alphabetic()).unwrap_or(text.len()));
    Some((Zone::section(name)?, remark.trim()))
}

pub fn section_lines(text: &str) -> usize {
    lines(text).filter_map(|line| section(line.trimmed().strip_prefix('.')?)).count()
}

/// Rewrites a line that the game would misread. Returns None for any other line.
pub fn mended_line(line: &Line<'_>) -> Option<String> {
    let written = line.trimmed();
    if written.starts_with(';') {
        let is_indented = line.number <= Field::ALL.len() && !line.text.starts_with(';');
        return is_indented.then(|| written.to_owned());
    }
    let rest = written.strip_prefix('.').filter(|_| opens_cards(line))?;
    let taken = game_loader::take(line.text);
    if let Some((zone, remark)) = section(rest) {
        return (taken != Taken::Section(Some(zone)))
            .then(|| format!(".{} {remark}", zone.key()).trim_end().to_owned());
    }
    let entry = card(written, written).ok()?;
    (taken != Taken::Card(entry.id.map(|id| (id, entry.count))))
        .then(|| row(&entry).trim_end().to_owned())
}

fn mend_lines(text: &str) -> String {
    let mut mended = String::with_capacity(text.len());
    for line in lines(text) {
        mended += mended_line(&line).as_deref().unwrap_or(line.text);
        mended += line.ending;
    }
    mended
}

fn row(entry: &Entry) -> String {
    format!(".{}\t{}\t{}", entry.id.unwrap_or(CardId(0)), entry.count, entry.name)
}

/// Says whether a line is a card or a section. A dot alone does not tell, since a title may start with one too.
fn opens_cards(line: &Line<'_>) -> bool {
    line.trimmed().strip_prefix('.').is_some_and(|rest| {
        line.number > 1 || rest.starts_with(|c: char| c.is_ascii_digit()) || section(rest).is_some()
    })
}

fn read_opening(opening: &[Line<'_>], deck: &mut Deck) -> Outcome<()> {
    opening
        .iter()
        .try_for_each(|line| check_field(line.text).map_err(|error| error.at_line(line.number)))?;
    let marked = |line: &Line<'_>| line.trimmed().starts_with(';');
    let title = opening.iter().find(|line| !line.is_blank()).filter(|line| !marked(line));
    let (header, rest) = match title {
        Some(title) if opening.iter().filter(|line| marked(line)).count() < 4 => {
            deck.format = Format::Shandalar;
            deck.name = Some(tidy(title.trimmed()));
            (&opening[..0], &opening[title.number..])
        }
        _ => opening.split_at(opening.iter().rposition(marked).map_or(0, |last| last + 1)),
    };
    if deck.format == Format::Manalink {
        let own = |line: &Line<'_>| {
            let value = line
                .text
                .split_once(';')
                .filter(|_| marked(line))
                .map_or(line.trimmed(), |(_, value)| value);
            HeaderLine {
                value: value.to_owned(),
                number: line.number,
                span: line.span(),
                end: line.end(),
            }
        };
        let mut aligned =
            Header::aligned(header.iter().filter(|line| marked(line)).map(own).collect());
        aligned.strays = header.iter().filter(|line| !marked(line)).map(own).collect();
        aligned.blank_line_follows = rest.first().is_some_and(Line::is_blank);
        deck.name = Some(tidy(aligned.value(Field::Name))).filter(|name| !name.is_empty());
        deck.header = Some(aligned);
    }
    for line in rest.iter().filter(|line| !line.is_blank()) {
        match line.trimmed().strip_prefix(';') {
            Some(comment) => deck.comments.push(comment.to_owned()),
            None => deck.keep_unknown(line.number, line.trimmed()),
        }
    }
    Ok(())
}

/// Reads `.id count name`, with white space, commas or semicolons between them. `row` is a slice of `text`.
fn card(text: &str, row: &str) -> Outcome<Entry> {
    fn word(text: &str) -> (&str, &str) {
        let parts = |c: char| c.is_whitespace() || matches!(c, ',' | ';');
        let (word, rest) = text.split_at(text.find(parts).unwrap_or(text.len()));
        (word, rest.trim_start_matches(parts))
    }
    let (id, rest) = word(row[1..].trim_start());
    let (count, name) = word(rest);
    let hint = "a card line is a dot, an id, a count and a name";
    let number = id.parse().map_err(|_| {
        Diagnostic::error(format!("{} is neither a card id nor a section", quoted(id)))
            .with_hint(hint)
    })?;
    let spans = Spans {
        row: span_of(text, row),
        id: span_of(row, id),
        count: span_of(row, count),
        name: span_of(row, name),
    };
    let count = copies(count).map_err(|error| error.with_hint(hint))?;
    Ok(Entry { id: Some(CardId(number)), count, name: name.to_owned(), spans, ..Entry::default() })
}

fn header_text(deck: &Deck) -> String {
    let line = |field: Field| {
        let kept = deck.header.as_ref().map_or("", |header| header.value(field));
        let value = match field {
            Field::Name => return format!(";{}\n", deck.name.as_deref().unwrap_or("Deck")),
            Field::Face if !kept.parse().is_ok_and(|face: u8| (1..=55).contains(&face)) => {
                "1".to_owned()
            }
            Field::Edition => EDITION.to_owned(),
            Field::Comments if kept.is_empty() => deck.comments.join(" "),
            _ => kept.to_owned(),
        };
        format!(";{}\n", in_windows_1252(&value).chars().take(field.longest()).collect::<String>())
    };
    Field::ALL.map(line).concat()
}

fn write(deck: &Deck, opening: &str) -> Outcome<Vec<u8>> {
    let mut text = format!("{opening}\n{}", rows_of(deck, Zone::Main));
    let sections = deck.entries.iter().map(|entry| entry.zone).sorted_unstable().dedup();
    for section in sections.filter(|&zone| zone != Zone::Main) {
        text += &format!(".{}\n{}", section.key(), rows_of(deck, section));
    }
    let text = in_windows_1252(&text).replace('\n', "\r\n");
    Encoding::WINDOWS_1252
        .encode(&text)
        .map_err(|lost| Diagnostic::error(format!("Manalink cannot hold the character {lost}")))
}
