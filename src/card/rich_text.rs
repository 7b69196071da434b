//! This module holds card text with its symbols and italics.

use super::ManaSymbol;

/// This switches between upright and italic. It is a private-use character, which readers drop from users' text.
pub const ITALIC_SWITCH: char = '\u{E000}';

/// Rich text is spelt the same way whatever its source. Each line is a paragraph, symbols stand in braces, and
/// [`ITALIC_SWITCH`] marks the italics.
///
/// It stays a string until it is drawn, which keeps a large catalog quick to load.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct RichText(String);

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Piece {
    Text { text: String, italic: bool },
    Symbol(ManaSymbol),
}

pub type Paragraph = Vec<Piece>;

impl RichText {
    pub fn new(text: impl Into<String>) -> Self {
        Self(text.into())
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn as_str(&self) -> &str {
        &self.0
    }

    pub fn plain(&self) -> String {
        self.0.replace(ITALIC_SWITCH, "")
    }

    /// Returns the first text in braces that is not a known symbol.
    pub fn unknown_symbol(&self) -> Option<&str> {
        let mut braced = crate::text::pattern!(r"\{[^{}\n]{1,16}\}")
            .find_iter(&self.0)
            .map(|found| found.as_str());
        braced.find(|written| symbol_at(written).is_none())
    }

    /// Typesets the text. Rules start upright and flavour starts `italic`. Parentheses are italic in both.
    pub fn paragraphs(&self, mut italic: bool) -> Vec<Paragraph> {
        self.0.lines().map(|line| pieces(&typeset(line), &mut italic)).collect()
    }
}

fn pieces(line: &str, italic: &mut bool) -> Paragraph {
    let mut pieces = Paragraph::new();
    let mut depth = 0_usize;
    let last_close = line.rfind(')').unwrap_or(0);
    let mut skip_to = 0;
    for (at, c) in line.char_indices() {
        if at < skip_to {
            continue;
        }
        if let Some((symbol, length)) = symbol_at(&line[at..]) {
            pieces.push(Piece::Symbol(symbol));
            skip_to = at + length;
        } else if c == ITALIC_SWITCH {
            *italic = !*italic;
        } else if !c.is_control() {
            depth += usize::from(c == '(' && at < last_close);
            let slanted = *italic || depth > 0;
            depth = depth.saturating_sub(usize::from(c == ')'));
            match pieces.last_mut() {
                Some(Piece::Text { text, italic }) if *italic == slanted => text.push(c),
                _ => pieces.push(Piece::Text { text: c.into(), italic: slanted }),
            }
        }
    }
    pieces
}

fn symbol_at(text: &str) -> Option<(ManaSymbol, usize)> {
    let rest = text.strip_prefix('{')?;
    let end = rest.bytes().take(9).position(|byte| byte == b'}')?;
    let code = &rest[..end];
    Some((ManaSymbol::parse_braced(code)?, end + 2))
}

/// Returns a type line as a printer sets it, with a long dash.
pub fn typeset_types(line: &str) -> String {
    typeset(line).replace(" – ", " — ")
}

/// Turns typewriter punctuation into a printer's dashes, minus signs and curly quotes.
pub fn typeset(text: &str) -> String {
    let dashed = text.replace("--", "—").replace(" - ", " – ");
    let mut set = String::with_capacity(dashed.len());
    let mut before = ' ';
    let mut chars = dashed.chars().peekable();
    while let Some(c) = chars.next() {
        let word_follows = chars.peek().is_some_and(|next| !next.is_whitespace());
        let opens = before.is_whitespace()
            || matches!(before, '(' | '[' | '“' | '‘')
            || (before == '—' && word_follows);
        let figure_follows = chars.peek().is_some_and(|next| next.is_ascii_digit() || *next == 'X');
        let printed = match c {
            '-' if figure_follows && (opens || before == '/') => '−',
            '"' if opens => '“',
            '"' => '”',
            '\'' if opens => '‘',
            '\'' => '’',
            c => c,
        };
        set.push(printed);
        if c != ITALIC_SWITCH {
            before = printed;
        }
    }
    set
}

#[cfg(test)]
mod tests {
    use super::*;

    fn text(text: &str, italic: bool) -> Piece {
        Piece::Text { text: text.into(), italic }
    }

    #[test]
    fn matching_parentheses_are_italic_with_what_they_hold() {
        let paragraphs = RichText::new("Glide (Pay {2}.) a ( b").paragraphs(false);
        let symbol = Piece::Symbol(ManaSymbol::Generic(2));
        assert_eq!(
            paragraphs[0],
            [
                text("Glide ", false),
                text("(Pay ", true),
                symbol,
                text(".)", true),
                text(" a ( b", false)
            ]
        );
    }

    #[test]
    fn a_switch_makes_flavour_upright() {
        let paragraphs =
            RichText::new(format!("The {ITALIC_SWITCH}Zap{ITALIC_SWITCH}!")).paragraphs(true);
        assert_eq!(paragraphs[0], [text("The ", true), text("Zap", false), text("!", true)]);
    }

    #[test]
    fn dashes_and_quotes_are_typeset() {
        assert_eq!(typeset("\"It's 'so'--\" a - b--c -1/-X 1-3"), "“It’s ‘so’—” a – b—c −1/−X 1-3");
    }
}
