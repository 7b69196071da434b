//! This module reads `Manalink.csv` in both of its layouts, and also as spreadsheets save it.

use crate::card::{
    Card, Color, Colors, Face, Frame, ManaCost, ManaSymbol, Numbering, RichText, Size,
};
use crate::catalog::{Builder, Detail, Identity, Known};
use crate::text::limits::check_field;
use crate::text::lines::LineCounter;
use crate::text::repair::{repaired, tidy};
use crate::text::table::{TableRow, TextTable, stray_quote, whole_number};
use crate::text::wording::quoted;
use crate::text::{Diagnostic, Outcome};

const X_COST: u32 = 40;

pub fn table(text: &str) -> Option<TextTable<'_>> {
    TextTable::find(text, |header| {
        header.column(&["id"]).is_some() && header.column(&["fullname"]).is_some()
    })
}

pub fn read(
    text: &str,
    table: &TextTable<'_>,
    builder: &mut Builder,
    diagnostics: &mut Vec<Diagnostic>,
) -> Outcome<String> {
    let column = |title: &str| table.header.column(&[title]);
    let [id, name, coded, color, kind, cost] =
        ["id", "fullname", "codedcard", "color", "cardtype", "costtext"].map(column);
    let [type_text, rules, flavor, power, toughness, generic] =
        ["typetext", "rulestext", "flavortext", "power", "toughness", "reqcolorless"].map(column);
    let required = ["reqwhite", "reqblue", "reqblack", "reqred", "reqgreen"].map(column);
    let mut lines = LineCounter::new(text);
    table.each_row(|row: TableRow<'_>| {
        if row.cell(0).starts_with('#') {
            return Ok(false);
        }
        if row.has_stray_quote && diagnostics.len() < 100 {
            diagnostics.push(stray_quote(lines.line_at(row.span.start)));
        }
        let number = |column: Option<usize>| whole_number(row.cell(column));
        row.cells()
            .try_for_each(check_field)
            .map_err(|error| error.at_line(lines.line_at(row.span.start)))?;
        let Some(card_id) = number(id) else {
            if !row.cell(id).eq_ignore_ascii_case("id") && diagnostics.len() < 100 {
                let message = format!(
                    "the id {} is not a whole number, so the row is skipped",
                    quoted(row.cell(id))
                );
                diagnostics
                    .push(Diagnostic::warning(message).at_line(lines.line_at(row.span.start)));
            }
            return Ok(true);
        };
        let uncoded = number(coded) == Some(0)
            || ["false", "no"].iter().any(|no| row.cell(coded).eq_ignore_ascii_case(no));
        let Some(mut known) = game_card(
            card_id,
            row.cell(name),
            uncoded,
            [number(color), number(kind)],
            row.cell(type_text),
        ) else {
            return Ok(true);
        };
        let face = &mut known.card.faces[0];
        face.cost = ManaCost::parse(&symbols_in_braces(row.cell(cost)))
            .filter(|cost| !cost.is_empty())
            .unwrap_or_else(|| {
                let colored = Color::ALL.into_iter().zip(required).flat_map(|(color, column)| {
                    std::iter::repeat_n(
                        ManaSymbol::Colored(color),
                        number(column).unwrap_or(0).min(16) as usize,
                    )
                });
                let mut symbols: Vec<ManaSymbol> = colored.collect();
                match number(generic) {
                    Some(X_COST) => symbols.insert(0, ManaSymbol::Variable('X')),
                    Some(amount)
                        if amount > 0
                            || (symbols.is_empty()
                                && face.has_type("artifact")
                                && !face.is_land()) =>
                    {
                        symbols.insert(0, ManaSymbol::Generic(amount.min(99)))
                    }
                    _ => {}
                }
                ManaCost(symbols)
            });
        face.rules = RichText::new(symbols_in_braces(row.cell(rules)));
        face.flavor = RichText::new(symbols_in_braces(row.cell(flavor)));
        if face.has_type("creature") || face.has_type("summon") {
            face.size = Size::parse(&format!("{}/{}", row.cell(power), row.cell(toughness)));
        }
        if face.colors.is_empty() && face.stated_frame != Some(Frame::Artifact) {
            face.colors = if face.is_land() { face.mana_made() } else { face.cost.colors() };
        }
        if face.stated_frame == Some(Frame::Gold) && face.colors.len() > 1 {
            face.stated_frame = None;
        }
        builder.add(known).map(|_| true)
    })?;
    Ok("a Manalink.csv".to_owned())
}

/// Makes a card from the game's own codes for colour and type. Rows named `Empty` or `None` are not cards.
pub fn game_card(
    id: u32,
    name: &str,
    uncoded: bool,
    [color, kind]: [Option<u32>; 2],
    type_text: &str,
) -> Option<Known> {
    let name = tidy(name.trim_end_matches(['*', ' ']));
    if ["", "empty", "none"].iter().any(|nothing| name.eq_ignore_ascii_case(nothing)) {
        return None;
    }
    let kinds = [
        "",
        "Artifact",
        "Enchantment",
        "Instant",
        "Interrupt",
        "Land",
        "Sorcery",
        "Creature",
        "Token",
    ];
    let type_line = if type_text.is_empty() {
        kinds.get(kind.unwrap_or(0) as usize).copied().unwrap_or("")
    } else {
        type_text
    };
    let (letter, stated_frame) = match color {
        Some(1) => ("B", None),
        Some(2) => ("U", None),
        Some(3) => ("", Some(Frame::Artifact)),
        Some(4) => ("", Some(Frame::Gold)),
        Some(5) => ("G", None),
        Some(6) => ("", Some(Frame::Land)),
        Some(7) => ("R", None),
        Some(8) => ("W", None),
        _ => ("", None),
    };
    let identity = Identity {
        uncoded,
        spelling: Some(name.clone()),
        ..Identity::new(Numbering::Manalink, id)
    };
    let face = Face {
        name,
        colors: Colors::from_letters(letter),
        stated_frame,
        type_line: tidy(&symbols_in_braces(type_line)),
        ..Face::default()
    };
    let detail = if kind == Some(8) { Detail::Token } else { Detail::GameTable };
    Some(Known { card: Card::of(face), detail, ids: vec![identity], ..Known::default() })
}

/// The game writes `|2|RW` for symbols, `\n` for a break, and `|S` or `|H` before words that spells can change.
fn symbols_in_braces(text: &str) -> String {
    let text = repaired(text).replace("\\n", "\n");
    let mut parts = text.split('|');
    let mut result = parts.next().unwrap_or("").to_owned();
    for part in parts {
        let code = part
            .bytes()
            .take(5)
            .take_while(|byte| byte.is_ascii_uppercase() || byte.is_ascii_digit() || *byte == b'/')
            .count();
        let marks_a_word = part.starts_with(['S', 'H'])
            && part[1..]
                .trim_start_matches(|c: char| c.is_ascii_digit())
                .starts_with(char::is_alphabetic);
        let symbol = |length: usize| match part.as_bytes()[..length] {
            [b'2', letter @ b'A'..=b'Z'] => {
                Color::from_letter(letter.into()).map(ManaSymbol::TwoOr)
            }
            _ => ManaSymbol::parse(&part[..length]),
        };
        match (1..=code).rev().find_map(|length| Some((symbol(length)?, length))) {
            _ if marks_a_word => {
                result += part[1..].trim_start_matches(|c: char| c.is_ascii_digit())
            }
            Some((symbol, length)) => result += &format!("{symbol}{}", &part[length..]),
            None => result += part,
        }
    }
    result
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_games_marks_become_symbols_or_go() {
        assert_eq!(
            symbols_in_braces("|12|RW, |T: Tap a |Swhite Wall.\\n|S: Go."),
            "{12}{R/W}, {T}: Tap a white Wall.\n{S}: Go."
        );
    }
}
