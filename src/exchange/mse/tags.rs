//! This module converts MSE's tagged text and mana to ours and back. Tags may overlap, so they are only counted.

use crate::card::rich_text::{ITALIC_SWITCH, Piece};
use crate::card::sign::Sign;
use crate::card::{ManaSymbol, RichText};
use crate::text::pattern;

/// MSE writes this character for a `<` that starts no tag.
const LESS_THAN: char = '\u{1}';
/// This stands for a line break that starts no paragraph, unless a bullet follows.
const SOFT_BREAK: char = '\u{1F}';

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Slant {
    Upright,
    /// The text is set in italics, as flavour is.
    Italic,
}

fn symbol(code: &str) -> Option<ManaSymbol> {
    match code.split('/').collect::<Vec<&str>>()[..] {
        ["H" | "P", color] | [color, "H"] => ManaSymbol::parse(&format!("{color}/P")),
        ["H" | "P", first, second] => ManaSymbol::parse(&format!("{first}/{second}/P")),
        ["I"] => Some(ManaSymbol::Sign(Sign::Infinity)),
        ["A"] => Some(ManaSymbol::Sign(Sign::Chaos)),
        [half] if let Some(color) = half.strip_prefix('|') => {
            ManaSymbol::parse_rare(&format!("H{color}"))
        }
        _ => ManaSymbol::parse(code).or_else(|| ManaSymbol::parse_rare(code)),
    }
}

/// Reads symbols that have no braces or separators. Returns None if any is unknown.
pub fn mana(text: &str) -> Option<Vec<ManaSymbol>> {
    let upper = text.to_uppercase().replace(['{', '}', '(', ')', '[', ']'], " ");
    let codes = pattern!(r"1/2|TK|\|[A-Z]|[0-9A-Z](?:/[A-Z])+|[0-9]+|[^ ]").find_iter(&upper);
    codes.map(|code| symbol(code.as_str())).collect()
}

pub fn mana_text(symbols: &[ManaSymbol]) -> String {
    let mut text = String::new();
    for &one in symbols {
        let code = match one {
            ManaSymbol::Phyrexian(_) | ManaSymbol::PhyrexianHybrid(..) => {
                format!("H/{}", one.code().trim_end_matches("/P"))
            }
            ManaSymbol::Half(color) => format!("|{}", color.letter()),
            ManaSymbol::Sign(Sign::Chaos) => "A".to_owned(),
            _ => one.code(),
        };
        // Without a space, two numbers would run together.
        if text.ends_with(|c: char| c.is_ascii_digit())
            && code.starts_with(|c: char| c.is_ascii_digit())
        {
            text.push(' ');
        }
        text += &code;
    }
    text
}

#[derive(Default)]
struct Depths {
    italic: i32,
    symbol: i32,
    filler: i32,
    soft_line: i32,
}

/// Turns italics on or off. The switch goes right next to the italic words, so spaces around them stay outside.
fn switch_to(wanted: bool, is_switched: &mut bool, text: &mut String) {
    if std::mem::replace(is_switched, wanted) != wanted {
        let at = if wanted { text.len() } else { text.trim_end().len() };
        text.insert(at, ITALIC_SWITCH);
    }
}

/// Italics that span several paragraphs end with each, and start again in the next.
fn switched_within_lines(text: &str) -> String {
    let mut is_switched = false;
    let line = |line: &str| {
        let start = is_switched.then_some(ITALIC_SWITCH);
        is_switched ^= line.matches(ITALIC_SWITCH).count() % 2 == 1;
        let whole: String = start
            .into_iter()
            .chain(line.chars())
            .chain(is_switched.then_some(ITALIC_SWITCH))
            .collect();
        whole.replace(&ITALIC_SWITCH.to_string().repeat(2), "")
    };
    text.lines().map(line).collect::<Vec<String>>().join("\n")
}

/// Converts tagged text to ours, with braced symbols and italic switches. An unknown symbol stays as letters.
pub fn rich(tagged: &str, usual: Slant) -> String {
    let tagged =
        &tagged.replace(|c: char| c.is_control() && !matches!(c, '\n' | '\t' | LESS_THAN), "");
    let mut depths = Depths::default();
    let mut text = String::new();
    let mut is_switched = false;
    let is_tagged = usual == Slant::Upright || tagged.contains("<i-flavor>");
    let mut run = String::new();
    let wants_switch =
        |depths: &Depths| is_tagged && (depths.italic > 0) != (usual == Slant::Italic);
    for part in
        pattern!(r"<(/?)([^<>:\n]*)[^<>\n]*>|[^<]+|<").captures_iter(tagged).map(Some).chain([None])
    {
        let tag = part.as_ref().and_then(|part| part.get(2)).map(|name| name.as_str());
        if part.is_none() || matches!(tag, Some("sym" | "sym-auto")) {
            if !run.is_empty() {
                switch_to(wants_switch(&depths), &mut is_switched, &mut text);
            }
            let symbols: Option<String> =
                mana(&run).map(|symbols| symbols.iter().map(ManaSymbol::to_string).collect());
            text += &symbols.filter(|symbols| !symbols.is_empty()).unwrap_or(run.clone());
            run.clear();
        }
        let Some(part) = part else { break };
        let step = if part.get(1).is_some_and(|slash| slash.is_empty()) { 1 } else { -1 };
        match tag {
            Some("i" | "i-auto" | "i-flavor") => depths.italic += step,
            Some("sym" | "sym-auto") => depths.symbol += step,
            Some("soft" | "sep-soft") => depths.filler += step,
            Some("soft-line") => depths.soft_line += step,
            Some(_) => {}
            None if depths.filler > 0 => {}
            None if depths.symbol > 0 => run += &part[0],
            None => {
                let words = part[0]
                    .replace([ITALIC_SWITCH, SOFT_BREAK, '\u{200B}', '\u{FEFF}'], "")
                    .replace(LESS_THAN, "<");
                if !words.trim().is_empty() {
                    switch_to(wants_switch(&depths), &mut is_switched, &mut text);
                }
                text += &if depths.soft_line > 0 && usual == Slant::Upright {
                    words.replace('\n', &SOFT_BREAK.to_string())
                } else {
                    words
                };
            }
        }
    }
    switch_to(false, &mut is_switched, &mut text);
    let text = pattern!(r"\x1F(\x{E000}?•)").replace_all(&text, "\n$1").replace(SOFT_BREAK, " ");
    let text = switched_within_lines(&text);
    // Text in round brackets is drawn in italics anyway, so it needs no switches.
    let text = pattern!(r"\x{E000}([^\x{E000}]*)\x{E000}").replace_all(
        &text,
        |italic: &regex::Captures<'_>| {
            let is_reminder = usual == Slant::Upright
                && pattern!(r"^(?:\s*\([^()]*\)\s*)+$").is_match(&italic[1]);
            italic[usize::from(is_reminder)].to_owned()
        },
    );
    let lines = text.lines().map(|line| {
        line.split([' ', '\t']).filter(|word| !word.is_empty()).collect::<Vec<&str>>().join(" ")
    });
    lines.filter(|line| !line.is_empty()).collect::<Vec<String>>().join("\n")
}

/// Returns a value as one line without tags.
pub fn plain(tagged: &str) -> String {
    crate::text::repair::tidy(
        &rich(tagged, Slant::Upright).replace(ITALIC_SWITCH, "").replace('\n', " "),
    )
}

pub fn escaped(text: &str) -> String {
    text.replace('<', &LESS_THAN.to_string())
}

pub fn tagged(text: &RichText, usual: Slant) -> String {
    let tag = if usual == Slant::Italic { "i-flavor" } else { "i" };
    let piece = |piece: &Piece| match piece {
        Piece::Symbol(one) => format!("<sym>{}</sym>", mana_text(&[*one])),
        Piece::Text { text, italic: true } => format!("<{tag}>{}</{tag}>", escaped(text)),
        Piece::Text { text, .. } => escaped(text),
    };
    let paragraphs: Vec<String> = text
        .paragraphs(usual == Slant::Italic)
        .iter()
        .map(|pieces| pieces.iter().map(piece).collect())
        .collect();
    paragraphs.join("\n")
}

#[cfg(test)]
mod tests {
    use super::*;

    fn starred(text: &str, usual: Slant) -> String {
        rich(text, usual).replace(ITALIC_SWITCH, "*")
    }

    #[test]
    fn mana_has_no_separators() {
        let read = |text| mana(text).map(|symbols| crate::card::ManaCost(symbols).to_string());
        assert_eq!(read("10R/WR/W2/WH/W|W").unwrap(), "{10}{R/W}{R/W}{2/W}{W/P}{HW}");
        assert_eq!(read("L/G"), None);
    }

    #[test]
    fn tags_may_overlap_and_close_before_they_open() {
        assert_eq!(
            starred(
                "<i>Zap</i> — <kw-a><sym-auto>2W</kw-a></sym-auto>: </sym>17<sym> \u{1}3<i-auto> (Pay <sym>T</sym>.)</i-auto>",
                Slant::Upright
            ),
            "*Zap* — {2}{W}: 17 <3 (Pay {T}.)"
        );
        assert_eq!(
            starred("<i-flavor>On the </i-flavor>Gull<i-flavor>.</i-flavor>", Slant::Italic),
            "On the *Gull*."
        );
    }

    #[test]
    fn italics_end_with_their_paragraph() {
        let read = |text| starred(text, Slant::Upright);
        assert_eq!(
            read("Wind <i-auto>(Slowly.)</i-auto>\n<sym-auto>1W</sym-auto>: Untap."),
            "Wind (Slowly.)\n{1}{W}: Untap."
        );
        assert_eq!(read("<i>One\nTwo</i> <sym>T</sym>"), "*One*\n*Two* {T}");
    }

    #[test]
    fn a_soft_break_starts_a_paragraph_only_before_a_bullet() {
        assert_eq!(
            rich(
                "Choose —<soft-line>\n</soft-line>• One<soft-line>\n</soft-line>more<soft> x</soft>",
                Slant::Upright
            ),
            "Choose —\n• One more"
        );
    }
}
