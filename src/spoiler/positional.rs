//! This module divides a list without labels into records. Name, cost, type, size and text are known by position.

use super::Field;
use super::record::{Record, RecordLine, Value};
use crate::card::ManaCost;
use crate::text::lines::{Line, lines};
use crate::text::{Diagnostic, pattern, span_of};

pub fn is_type_line(text: &str) -> bool {
    let types = pattern!(
        r"^(?:(?:Legendary|Basic|Snow|World|Tribal|Kindred|Ongoing|Mono|Poly|Continuous) )*(?:Artifact|Creature|Enchant|Enchantment|Instant|Interrupt|Sorcery|Land|Summon|Planeswalker|Battle|Plane|Phenomenon|Scheme|Vanguard|Conspiracy|Mana Source)(?: |$)"
    );
    text.len() < 100 && !text.ends_with('.') && types.is_match(text)
}

pub fn is_size(text: &str) -> bool {
    pattern!(r"^\(?[-+0-9*X{}^/]{1,9}/[-+0-9*X{}^/]{1,9}\)?$").is_match(text)
}

/// Returns the index of the type line, which follows the name, or the name and the cost.
fn type_position(block: &[Line<'_>]) -> Option<usize> {
    let has_cost = block.get(1).is_some_and(|line| ManaCost::parse(line.trimmed()).is_some());
    let at = 1 + usize::from(has_cost);
    block.get(at).filter(|line| has_cost || is_type_line(line.trimmed())).map(|_| at)
}

pub fn recognises(head: &str) -> bool {
    let all: Vec<Line<'_>> = lines(head).collect();
    let blocks: Vec<&[Line<'_>]> =
        all.split(Line::is_blank).filter(|block| !block.is_empty()).collect();
    let is_card = |block: &[Line<'_>]| {
        type_position(block).is_some_and(|at| is_type_line(block[at].trimmed()))
            && !block
                .iter()
                .any(|line| pattern!(r"^[0-9]+x? [A-Z][a-z]+ ?[A-Za-z]*$").is_match(line.trimmed()))
    };
    let cards = blocks.iter().filter(|block| is_card(block)).count();
    cards > 0 && cards * 3 >= blocks.len()
}

pub fn records(text: &str) -> (Vec<Record<'_>>, Vec<Diagnostic>) {
    let all: Vec<Line<'_>> = lines(text).collect();
    let mut records = Vec::new();
    let mut diagnostics = Vec::new();
    let notes = all.iter().filter_map(|line| {
        line.trimmed().strip_prefix("[This is half of the split card ")?.strip_suffix(".]")
    });
    let listed_by_halves: rustc_hash::FxHashSet<&str> = notes.collect();
    for block in all.split(Line::is_blank).filter(|block| !block.is_empty()) {
        match type_position(block) {
            Some(at) => records.push(record(text, block, at)),
            // An Oracle dump lists a split card whole, and again half by half.
            None if listed_by_halves.contains(block[0].trimmed()) => {}
            None if block[0].text.contains(" // ") && block.len() > 2 => {
                records.push(record(text, block, 2))
            }
            None if records.is_empty() => {}
            None => {
                let hint =
                    "without labels, a card is a name, a cost, a type and text, each on a line";
                diagnostics.push(
                    Diagnostic::error("no type line follows this name")
                        .at_line(block[0].number)
                        .with_hint(hint),
                );
            }
        }
    }
    (records, diagnostics)
}

fn record<'a>(text: &'a str, block: &[Line<'a>], type_at: usize) -> Record<'a> {
    // A list that credits its artists has rarities and flavour text too.
    let has_credits = block.iter().any(|line| line.trimmed().starts_with("Illus."));
    let first = block[0];
    let last = block[block.len() - 1];
    let mut record = Record {
        span: first.start..last.span().end,
        lines: first.number..last.number + 1,
        ..Record::default()
    };
    let mut add = |field: Field, lines: &[Line<'a>]| {
        let value = |line: &Line<'a>| {
            if field == Field::Artist {
                line.trimmed().trim_start_matches("Illus.").trim()
            } else {
                line.trimmed()
            }
        };
        if let (Some(first), Some(last)) = (lines.first(), lines.last()) {
            let span = span_of(text, value(first)).start..span_of(text, value(last)).end;
            let pieces = lines
                .iter()
                .map(|line| RecordLine { text: value(line), indented: false })
                .collect();
            record.values.push(Value { field, label: "", line: first.number, span, pieces });
        }
    };
    add(Field::Name, &block[..1]);
    add(Field::Cost, &block[1..type_at]);
    add(Field::Type, &block[type_at..=type_at]);
    let mut rest = &block[type_at + 1..];
    let is_land = block[type_at].text.contains("Land");
    add(
        Field::Rarity,
        take_first(&mut rest, |line| {
            matches!(line, "C" | "U" | "R" | "M" | "L")
                && has_credits
                && !(is_land && block.len() == type_at + 2)
        }),
    );
    let may_have_size = ["Creature", "Summon", "Vehicle", "Vanguard"]
        .iter()
        .any(|kind| block[type_at].text.contains(kind))
        && !block[type_at].text.starts_with("Enchant ");
    add(
        Field::Size,
        take_first(&mut rest, |line| {
            (may_have_size && is_size(line)) || line.parse::<u8>().is_ok()
        }),
    );
    add(
        Field::Rarity,
        take_last(&mut rest, |line| {
            pattern!(r"^[A-Z0-9_]{1,6}[- ][CURMSL](?: \(x[0-9]+\))?(?:, .*)?$").is_match(line)
        }),
    );
    add(
        Field::Number,
        take_last(&mut rest, |line| pattern!(r"^#?[0-9]+[ab]?/[0-9]+$").is_match(line)),
    );
    add(Field::Artist, take_last(&mut rest, |line| line.starts_with("Illus.")));
    let note = take_last(&mut rest, |line| line.starts_with('[') && line.ends_with(".]"))
        .first()
        .map(Line::trimmed);
    let (rules, flavor) = rest.split_at(if has_credits { flavor_start(rest) } else { rest.len() });
    add(Field::Rules, rules);
    add(Field::Flavor, flavor);
    Record { note, ..record }
}

fn take_first<'b, 'a>(lines: &mut &'b [Line<'a>], wanted: impl Fn(&str) -> bool) -> &'b [Line<'a>] {
    let (taken, rest) =
        lines.split_at(usize::from(lines.first().is_some_and(|line| wanted(line.trimmed()))));
    *lines = rest;
    taken
}

fn take_last<'b, 'a>(lines: &mut &'b [Line<'a>], wanted: impl Fn(&str) -> bool) -> &'b [Line<'a>] {
    let (rest, taken) = lines.split_at(
        lines.len() - usize::from(lines.last().is_some_and(|line| wanted(line.trimmed()))),
    );
    *lines = rest;
    taken
}

/// Flavour starts at a quotation, or after the last line that uses the words of the rules.
fn flavor_start(lines: &[Line<'_>]) -> usize {
    let vocabulary = pattern!(
        r"(?i-u)\b(?:target|creatures?|mana|damage|player|opponent|graveyard|library|cards?|upkeep|counters?|permanents?|spells?|cycling|echo|blocke?d?|tap|untap|lands|enchantments?|you (?:control|own))\b|[0-9]|^T\b"
    );
    let is_rules = |line: &Line<'_>| {
        vocabulary.is_match(line.text) || super::paragraphs::is_keyword_line(line.trimmed())
    };
    let quotation = lines
        .iter()
        .position(|line| line.trimmed().starts_with(['"', '“', '\u{93}']))
        .unwrap_or(lines.len());
    lines[..quotation].iter().rposition(is_rules).map_or(0, |last| last + 1)
}
