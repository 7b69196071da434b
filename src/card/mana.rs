//! This module reads mana symbols and costs in every spelling that lists and catalogs use.

use std::fmt;

use super::sign::Sign;
use super::{Color, Colors};

#[derive(serde::Serialize, serde::Deserialize, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum ManaSymbol {
    Generic(u32),
    /// The letter is X, Y or Z.
    Variable(char),
    Colored(Color),
    Hybrid(Color, Color),
    /// This is paid with two generic mana, or with one of the colour.
    TwoOr(Color),
    /// This is paid with one colourless mana, or with one of the colour.
    ColorlessOr(Color),
    Phyrexian(Color),
    PhyrexianHybrid(Color, Color),
    Colorless,
    Snow,
    Energy,
    Tap,
    Untap,
    Half(Color),
    Sign(Sign),
    /// This is a letter that has a picture only if a set defines one.
    Own(char),
    /// At least one half of this hybrid is a letter that a set defines.
    OwnHybrid(char, char),
}

impl ManaSymbol {
    /// Reads one symbol as it stands between braces, such as `2`, `w`, `R/W`, `rw`, `2/R`, `B/P` or `PB`.
    pub fn parse(text: &str) -> Option<Self> {
        if (1..=7).contains(&text.len()) && text.bytes().all(|byte| byte.is_ascii_digit()) {
            return text.parse().ok().map(Self::Generic);
        }
        if text.len() > 5 {
            return None;
        }
        let color = |letter: u8| Color::from_letter(letter.into());
        let pair = |first: u8, second: u8| {
            Some((color(first)?, color(second)?)).filter(|_| first != second)
        };
        match *text.to_ascii_uppercase().as_bytes() {
            [letter @ (b'X' | b'Y' | b'Z')] => Some(Self::Variable(letter.into())),
            [b'C'] => Some(Self::Colorless),
            [b'S'] | [b'S', b'I'] => Some(Self::Snow),
            [b'E'] => Some(Self::Energy),
            [b'T'] | [b'T', b'A', b'P'] => Some(Self::Tap),
            [b'Q'] | [b'U', b'N', b'T', b'A', b'P'] => Some(Self::Untap),
            [letter] => color(letter).map(Self::Colored),
            [b'2', b'/', letter] => color(letter).map(Self::TwoOr),
            [b'C', b'/', letter] => color(letter).map(Self::ColorlessOr),
            [b'P', letter] | [letter, b'P'] | [b'P', b'/', letter] | [letter, b'/', b'P'] => {
                color(letter).map(Self::Phyrexian)
            }
            [first, second] | [first, b'/', second] => {
                pair(first, second).map(|(a, b)| Self::Hybrid(a, b))
            }
            [first, b'/', second, b'/', b'P'] => {
                pair(first, second).map(|(a, b)| Self::PhyrexianHybrid(a, b))
            }
            _ => None,
        }
    }

    /// Reads one of the symbols that count only between braces. In old lists, `{PW}` means Phyrexian white.
    pub fn parse_rare(text: &str) -> Option<Self> {
        match *text.as_bytes() {
            [b'H', letter] if letter.is_ascii_uppercase() => {
                Color::from_letter(letter.into()).map(Self::Half)
            }
            _ => Sign::parse(text).map(Self::Sign),
        }
    }

    /// Reads any symbol that may stand between braces in a card's text.
    pub fn parse_braced(code: &str) -> Option<Self> {
        Self::parse_rare(code).or_else(|| Self::parse(code)).or_else(|| Self::parse_own(code))
    }

    fn parse_own(code: &str) -> Option<Self> {
        let is_own =
            |letter: u8| letter.is_ascii_uppercase() && !b"WUBRGCSEXYZTQ".contains(&letter);
        let is_half = |letter: u8| is_own(letter) || b"2WUBRGC".contains(&letter);
        match *code.as_bytes() {
            [letter] if is_own(letter) => Some(Self::Own(letter.into())),
            [first, b'/', second]
                if is_half(first) && is_half(second) && (is_own(first) || is_own(second)) =>
            {
                Some(Self::OwnHybrid(first.into(), second.into()))
            }
            _ => None,
        }
    }

    /// Reads the letter that Magic Workstation writes after a `%`.
    fn workstation(letter: char) -> Option<Self> {
        let hybrid = match letter {
            'D' => "WU",
            'O' => "WB",
            'V' => "UB",
            'I' => "UR",
            'K' => "BR",
            'Q' => "BG",
            'L' => "RG",
            'P' => "RW",
            'A' => "GW",
            'S' => "GU",
            _ => return Self::parse(letter.encode_utf8(&mut [0; 4])),
        };
        Self::parse(hybrid)
    }

    pub fn colors(self) -> impl Iterator<Item = Color> {
        let (first, second) = match self {
            Self::Colored(color)
            | Self::TwoOr(color)
            | Self::ColorlessOr(color)
            | Self::Half(color)
            | Self::Phyrexian(color) => (Some(color), None),
            Self::Hybrid(first, second) | Self::PhyrexianHybrid(first, second) => {
                (Some(first), Some(second))
            }
            Self::OwnHybrid(first, second) => {
                (Color::from_letter(first), Color::from_letter(second))
            }
            _ => (None, None),
        };
        first.into_iter().chain(second)
    }

    fn value(self) -> u32 {
        match self {
            Self::Generic(amount) => amount,
            Self::TwoOr(_) | Self::OwnHybrid('2', _) => 2,
            Self::Variable(_) | Self::Tap | Self::Untap | Self::Energy | Self::Half(_) => 0,
            Self::Sign(sign) => sign.is_one_mana().into(),
            _ => 1,
        }
    }

    /// Returns the text between the symbol's braces.
    pub fn code(self) -> String {
        match self {
            Self::Generic(amount) => amount.to_string(),
            Self::Variable(letter) | Self::Own(letter) => letter.into(),
            Self::OwnHybrid(first, second) => format!("{first}/{second}"),
            Self::Colored(color) => color.letter().into(),
            Self::Hybrid(first, second) => format!("{}/{}", first.letter(), second.letter()),
            Self::TwoOr(color) => format!("2/{}", color.letter()),
            Self::ColorlessOr(color) => format!("C/{}", color.letter()),
            Self::Phyrexian(color) => format!("{}/P", color.letter()),
            Self::PhyrexianHybrid(first, second) => {
                format!("{}/{}/P", first.letter(), second.letter())
            }
            Self::Colorless => "C".into(),
            Self::Snow => "S".into(),
            Self::Energy => "E".into(),
            Self::Tap => "T".into(),
            Self::Untap => "Q".into(),
            Self::Half(color) => format!("H{}", color.letter()),
            Self::Sign(sign) => sign.code().into(),
        }
    }
}

impl fmt::Display for ManaSymbol {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{{{}}}", self.code())
    }
}

/// A run of symbols is read only up to this many bytes, which bounds the work on hostile text.
const LONGEST_RUN: usize = 160;

/// Reads symbols that are marked as such from the start of `text`: `{2}`, `[W]`, `(R/W)`, `{(r/w)}`, `{1R}`,
/// `oW`, `ocT`, `o(r/w)` or `%D`. Returns them with the number of bytes they take.
pub fn marked_symbols(text: &str) -> Option<(Vec<ManaSymbol>, usize)> {
    let close = match text.as_bytes() {
        [b'{', ..] => b'}',
        [b'[', ..] => b']',
        [b'(', ..] => b')',
        [b'%', b'0'..=b'9', ..] | [b'o', b'0'..=b'9', ..] => {
            let digits = text[1..].bytes().take_while(u8::is_ascii_digit).count();
            return Some((vec![ManaSymbol::parse(&text[1..=digits])?], 1 + digits));
        }
        [b'%', letter @ b'A'..=b'Z', ..] => {
            return Some((vec![ManaSymbol::workstation((*letter).into())?], 2));
        }
        [b'o', b'c', b'T', ..] => return Some((vec![ManaSymbol::Tap], 3)),
        [b'o', b'S', b'i', ..] => return Some((vec![ManaSymbol::Snow], 3)),
        [b'o', b'(', ..] => {
            return marked_symbols(&text[1..]).map(|(symbols, length)| (symbols, length + 1));
        }
        [b'o', b'A'..=b'Z', ..] => return Some((vec![ManaSymbol::parse(&text[1..2])?], 2)),
        _ => return None,
    };
    let end = text.bytes().take(24).position(|byte| byte == close)?;
    let inside = text[1..end].trim();
    let symbols = match ManaSymbol::parse(inside)
        .or_else(|| ManaSymbol::parse_rare(inside).filter(|_| close == b'}'))
    {
        Some(symbol) => vec![symbol],
        // Lower-case letters between brackets are a word, such as `(but)`, unless they are marked again.
        None if inside.starts_with(|c: char| c.is_ascii_lowercase() && c != 'o')
            && close != b'}' =>
        {
            return None;
        }
        None => symbol_run(inside)?,
    };
    Some((symbols, end + 1))
}

/// Reads the whole of `text` as symbols, marked or bare.
pub fn symbol_run(text: &str) -> Option<Vec<ManaSymbol>> {
    if text.len() > LONGEST_RUN {
        return None;
    }
    let mut symbols = Vec::new();
    let mut rest = text.trim();
    while !rest.is_empty() {
        let digits = rest.bytes().take_while(u8::is_ascii_digit).count();
        let length = if let Some((marked, length)) = marked_symbols(rest) {
            symbols.extend(marked);
            length
        } else {
            let length = if rest.as_bytes().get(1) == Some(&b'/') { 3 } else { digits.max(1) };
            symbols.push(ManaSymbol::parse(rest.get(..length)?)?);
            length
        };
        rest = rest[length..].trim_start();
    }
    (!symbols.is_empty()).then_some(symbols)
}

#[derive(serde::Serialize, serde::Deserialize, Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct ManaCost(pub Vec<ManaSymbol>);

impl ManaCost {
    pub fn parse(text: &str) -> Option<Self> {
        if text.trim().is_empty() {
            Some(Self::default())
        } else {
            let grouped = crate::text::pattern!(r"^\s*[0-9]{1,3}(?:,[0-9]{3})+\s*$").is_match(text);
            if grouped { symbol_run(&text.replace(',', "")) } else { symbol_run(text) }.map(Self)
        }
    }

    /// Reads a cost in a set that may have symbols of its own. Those need no braces, and count as mana even where a
    /// rare symbol has the same letter.
    pub fn parse_with(text: &str, is_own: impl Fn(&str) -> bool) -> Option<Self> {
        let symbols = |found: regex::Match<'_>| {
            let written = found.as_str();
            let code = found.as_str().trim_matches(['{', '}', '(', ')']);
            let own = ManaSymbol::parse_own(code).map(|symbol| vec![symbol]);
            match (code.split('/').any(&is_own), symbol_run(written)) {
                (true, usual) => own.or(usual),
                (false, usual) => usual.or(own.filter(|_| written.starts_with('{'))),
            }
        };
        let usual = Self::parse(text);
        if text.len() > LONGEST_RUN
            || usual
                .as_ref()
                .is_some_and(|cost| !cost.0.iter().any(|symbol| is_own(&symbol.code())))
        {
            return usual;
        }
        let parts = crate::text::pattern!(r"\{[^{}]*\}|\([^()]*\)|\w/\w|[0-9]+|\S").find_iter(text);
        Some(Self(parts.map(symbols).collect::<Option<Vec<_>>>()?.concat()))
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn value(&self) -> u32 {
        self.0.iter().map(|symbol| symbol.value()).sum()
    }

    pub fn colors(&self) -> Colors {
        self.0.iter().flat_map(|symbol| symbol.colors()).collect()
    }

    /// Says whether the cost has colours and every coloured symbol in it is a hybrid of two.
    pub fn is_all_hybrid(&self) -> bool {
        !self.colors().is_empty() && self.0.iter().all(|symbol| symbol.colors().count() != 1)
    }
}

impl fmt::Display for ManaCost {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.iter().try_for_each(|symbol| symbol.fmt(out))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn cost(text: &str) -> String {
        ManaCost::parse(text).unwrap().to_string()
    }

    #[test]
    fn every_spelling_of_a_hybrid_is_one_symbol() {
        for spelling in ["(RW)", "(R/W)", "R/W", "{rw}", "o(r/w)", "{(r/w)}", "[R/W]", "%P"] {
            assert_eq!(cost(spelling), "{R/W}", "{spelling}");
        }
    }

    #[test]
    fn costs_mix_their_spellings() {
        assert_eq!(cost("4www"), "{4}{W}{W}{W}");
        assert_eq!(cost("1{PB}(b/p)"), "{1}{B/P}{B/P}");
        assert_eq!(cost("o12oWoSi (2/R) XYZ"), "{12}{W}{S}{2/R}{X}{Y}{Z}");
        assert_eq!(cost("{WW}"), "{W}{W}");
        assert_eq!(cost("2,000"), "{2000}");
    }

    #[test]
    fn words_are_no_cost() {
        assert_eq!(["Instant", "2/2", "{W", "é/"].map(ManaCost::parse), [None, None, None, None]);
    }
}
