//! This module turns the many ways of typing symbols, italics and tags into the one form that cards use.

use std::ops::Range;

use crate::card::mana::{marked_symbols, symbol_run};
use crate::card::rich_text::ITALIC_SWITCH;
use crate::card::{ManaSymbol, RichText};
use crate::text::pattern;

/// This says which words count as symbols without braces or any other mark.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Bare {
    /// No word does. In the flavour text of a real card, `W. B.` may be a poet's initials.
    Never,
    /// Words made of `WUBRGTX`, digits and slashes count, and so does a number that is an ability's cost.
    ByTheManual,
    /// A number also counts after `pay` or after a keyword with a cost, where old lists do not mark it.
    Freely,
}

pub struct Markup<'a> {
    pub card_name: &'a str,
    pub bare: Bare,
    pub planeswalker: bool,
}

impl Markup<'_> {
    /// Returns the paragraphs as card text, and the unknown tags that were found in them.
    pub fn read(&self, paragraphs: &[String]) -> (RichText, Vec<String>) {
        let mut text = String::new();
        let mut unknown = Vec::new();
        let mut italic = false;
        for paragraph in paragraphs {
            let mut rest = paragraph.replace(ITALIC_SWITCH, "");
            if let Some(cost) = pattern!(r"^[\[|{]?([-+−–]?(?:[0-9]{1,2}|X))[\]|}]? ?: *")
                .captures(&rest)
                .filter(|_| self.planeswalker)
            {
                text += &format!("{}: ", &cost[1]);
                rest = rest[cost[0].len()..].to_owned();
            }
            let mut done = 0;
            let mut marked = String::new();
            for (span, symbols) in symbols_in(&rest, self.bare) {
                marked += &rest[done..span.start];
                marked.extend(symbols.iter().map(ManaSymbol::to_string));
                done = span.end;
            }
            marked += &rest[done..];
            if self.bare != Bare::Never && marked.contains('x') {
                marked = pattern!(r"(^|[ (+/-])x($|[ .,:;)/])")
                    .replace_all(&marked, "${1}X$2")
                    .replace("/x ", "/X ");
            }
            if self.bare == Bare::Freely {
                marked = with_ability_word_italic(marked);
            }
            text += &self.with_tags(&marked, &mut italic, &mut unknown);
            text.push('\n');
        }
        text.pop();
        (RichText::new(text), unknown)
    }

    fn with_tags(&self, text: &str, italic: &mut bool, unknown: &mut Vec<String>) -> String {
        if !text.contains(['~', '<']) && !text.contains("CARDNAME") {
            return text.to_owned();
        }
        let mut names = 0;
        let replaced = pattern!(r"~|CARDNAME|</?[A-Za-z][A-Za-z0-9]{0,15} ?/?>").replace_all(
            text,
            |found: &regex::Captures<'_>| {
                let span = found.get_match().range();
                let switches = match found[0].to_lowercase().as_str() {
                    "<i>" | "</i>" => true,
                    "<this>" | "<name>" | "<cardname>" | "cardname" => false,
                    "~" => {
                        let before = text[..span.start].chars().next_back();
                        let after = text[span.end..].chars().next();
                        let closes = before.is_some_and(|c| {
                            c.is_alphanumeric() || (*italic && !c.is_whitespace())
                        });
                        closes
                            || after.is_some_and(|c| {
                                c.is_alphanumeric() || matches!(c, '(' | '{' | '“')
                            })
                    }
                    _ => {
                        unknown.push(found[0].to_owned());
                        return found[0].to_owned();
                    }
                };
                *italic ^= switches;
                names += usize::from(!switches);
                // Replacing thousands of marks with a long name would let a field grow without limit.
                match switches {
                    true => ITALIC_SWITCH.to_string(),
                    false if names * self.card_name.len() > 4000 => found[0].to_owned(),
                    false => self.card_name.to_owned(),
                }
            },
        );
        replaced.into_owned()
    }
}

fn with_ability_word_italic(paragraph: String) -> String {
    let word = pattern!(
        r"^(Battalion|Bloodrush|Channel|Chroma|Constellation|Domain|Fateful hour|Grandeur|Hellbent|Heroic|Imprint|Kinship|Landfall|Metalcraft|Morbid|Radiance|Sweep|Threshold) *(?:--?|—|–) *"
    );
    word.replace(&paragraph, format!("{ITALIC_SWITCH}$1{ITALIC_SWITCH} — ")).into_owned()
}

/// Finds the symbols in a line of text, each run with its span.
pub fn symbols_in(text: &str, bare: Bare) -> Vec<(Range<usize>, Vec<ManaSymbol>)> {
    let mut found: Vec<(Range<usize>, Vec<ManaSymbol>)> = Vec::new();
    let mut at = 0;
    let mut previous = ' ';
    while let Some(c) = text[at..].chars().next() {
        let follows_symbol = found.last().is_some_and(|(span, _)| span.end == at);
        let starts_word =
            follows_symbol || !(previous.is_alphanumeric() || matches!(previous, '\'' | '’' | '&'));
        let rest = &text[at..];
        let symbols = match c {
            '{' => marked_symbols(rest),
            '[' | '(' | '%' | 'o' if starts_word => marked(rest),
            'W' | 'U' | 'B' | 'R' | 'G' | 'T' | 'X' | '0'..='9'
                if starts_word && bare != Bare::Never =>
            {
                unmarked(&text[..at], rest, bare, follows_symbol)
            }
            // GenCard's lists predate this symbol, so it needs braces anywhere else.
            'C' if bare != Bare::Never
                && (text[..at].ends_with("Add ") || text[..at].ends_with(" add ")) =>
            {
                pattern!(r"(?-u)^C{1,9}\b")
                    .find(rest)
                    .map(|run| (vec![ManaSymbol::Colorless; run.len()], run.len()))
            }
            _ => None,
        };
        let length = symbols.as_ref().map_or(c.len_utf8(), |(_, length)| *length);
        found.extend(symbols.map(|(symbols, _)| (at..at + length, symbols)));
        at += length;
        previous = c;
    }
    found
}

/// Reads symbols after a mark that also occurs in ordinary text, such as a bracket or the letter `o`.
fn marked(text: &str) -> Option<(Vec<ManaSymbol>, usize)> {
    if let [b'%', letter @ (b'w' | b'u' | b'b' | b'r' | b'g' | b't' | b'x'), ..] = text.as_bytes() {
        return Some((vec![ManaSymbol::parse(&char::from(*letter).to_string())?], 2));
    }
    let (symbols, length) = marked_symbols(text)?;
    let (written, after) = text.split_at(length);
    let is_word = match text.as_bytes()[0] {
        b'o' => after.starts_with(|c: char| c.is_lowercase() && c != 'o'),
        // `(c)`, `(s)` and `(1997)` are ordinary text.
        b'(' => {
            (written.contains(char::is_lowercase) && !written.contains(['/', 'o']))
                || (length > 4 && written[1..length - 1].parse::<u32>().is_ok())
        }
        _ => false,
    };
    (!is_word).then_some((symbols, length))
}

/// Reads an unmarked word as symbols, if the text around it shows that it is meant so.
fn unmarked(
    before: &str,
    text: &str,
    bare: Bare,
    follows_symbol: bool,
) -> Option<(Vec<ManaSymbol>, usize)> {
    let cost_follows =
        |after: &str| pattern!(r"^(?: ?,[^.:]{0,80}| +(?:T|TAP|\{T\}|ocT))? ?:").is_match(after);
    let opens_cost =
        before.trim_end().chars().next_back().is_none_or(|c| "\"“'(.,):—;".contains(c))
            || before.ends_with("- ")
            || before.ends_with("--");
    if let Some(after) = text
        .strip_prefix("TAP")
        .or_else(|| text.strip_prefix("Tap").filter(|after| opens_cost && cost_follows(after)))
    {
        return (!after.starts_with(char::is_alphanumeric)).then(|| (vec![ManaSymbol::Tap], 3));
    }
    let length =
        text.bytes().take(64).take_while(|byte| b"WUBRGTX0123456789/".contains(byte)).count();
    let (word, after) = text.split_at(length);
    let leads_symbol = after.starts_with(['{', '(', '[', 'o', '%']) && marked(after).is_some();
    let goes_on = after.starts_with(|c: char| c.is_alphanumeric() || c == '&')
        || pattern!(r"^(?:[-.'’][A-Za-z]|[.,][0-9])").is_match(after);
    let is_initial = length == 1 && word != "X" && pattern!(r"^\. [A-Z]\.").is_match(after)
        || pattern!(r"(?:^|[ -])[A-Z]\. ?$")
            .is_match(&before[before.floor_char_boundary(before.len().saturating_sub(4))..])
            && after.starts_with('.');
    let in_figure = before.ends_with(['+', '/', '*'])
        || (before.ends_with(['-', '−']) && !before.ends_with("--"));
    if !leads_symbol && (goes_on || is_initial)
        || (in_figure && !word.contains(['W', 'U', 'B', 'R', 'G']))
    {
        return None;
    }
    let is_number = word == "X" || word.bytes().all(|byte| byte.is_ascii_digit());
    let is_mana = !is_number
        || leads_symbol
        || follows_symbol
        || (opens_cost && cost_follows(after))
        || (bare == Bare::Freely && is_paid(before, after));
    Some((symbol_run(word).filter(|_| is_mana)?, length))
}

/// Says whether the words around a number make it mana, as in `Equip 2`, `unless he pays 1.` or `costs 1 less`.
fn is_paid(before: &str, after: &str) -> bool {
    let tail = &before[before.floor_char_boundary(before.len().saturating_sub(24))..];
    let keyword = pattern!(
        r"(?i-u)\b(?:equip|[a-z]*cycling|morph|kicker|flashback|buyback|entwine|madness|fortify|level up|upkeep:?|pays?|an additional) $"
    );
    let ends_there =
        pattern!(r"^(?:$|[.,)]| \(| (?:to|for|or|when|during|as|at|and|before) )").is_match(after);
    (keyword.is_match(tail) && ends_there)
        || after.starts_with(" to your mana pool")
        || (tail.trim_end_matches(['s', ' ']).ends_with("cost")
            && (after.starts_with(" less") || after.starts_with(" more")))
}
