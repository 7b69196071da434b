//! Mends text that an earlier program decoded wrongly.

use std::borrow::Cow;

use encoding_rs::WINDOWS_1252;
use unicode_normalization::UnicodeNormalization;

use super::encoding::windows_1252_byte;

/// Undoes double encoding (`â€”`), reads C1 codes as the Windows-1252 characters they stand for, composes
/// accents, and drops the invisible characters that come with text pasted from the web.
pub fn repaired(text: &str) -> Cow<'_, str> {
    if text.is_ascii() {
        return text.into();
    }
    let chars: Vec<char> = text.chars().collect();
    let mut mended = String::with_capacity(text.len());
    let mut at = 0;
    while let Some(&c) = chars.get(at) {
        // In `AMANHÃ…` a word in capitals ends, and means what it says.
        let ends_a_word = at > 0
            && chars[at - 1].is_uppercase()
            && c.is_uppercase()
            && chars
                .get(at + 1)
                .is_some_and(|next| "…”’—–".contains(*next))
            && chars.get(at + 2).is_none_or(|next| !next.is_alphabetic());
        let (c, length) = twice_encoded(&chars[at..])
            .filter(|_| !ends_a_word)
            .unwrap_or((c, 1));
        match c {
            '\u{80}'..='\u{9F}' => {
                mended.push_str(&WINDOWS_1252.decode_without_bom_handling(&[c as u8]).0)
            }
            '\u{A0}' | '\u{202F}' | '\u{2009}' => mended.push(' '),
            '\u{FEFF}' | '\u{200B}' | '\u{AD}' | '\u{200E}' | '\u{200F}' => {}
            _ => mended.push(c),
        }
        at += length;
    }
    mended.nfc().collect::<String>().into()
}

/// The character whose UTF-8 bytes, read as Windows-1252, open `chars`, and how many those are.
fn twice_encoded(chars: &[char]) -> Option<(char, usize)> {
    // Only these leads are tried: `É”` is valid UTF-8 too, and means what it says.
    let length = match chars.first()? {
        'Â' | 'Ã' | 'Å' => 2,
        'â' | 'ï' => 3,
        _ => return None,
    };
    let byte = |&c: &char| u8::try_from(c).ok().or_else(|| windows_1252_byte(c));
    let bytes: Vec<u8> = chars
        .get(..length)?
        .iter()
        .map(byte)
        .collect::<Option<_>>()?;
    Some((std::str::from_utf8(&bytes).ok()?.chars().next()?, length))
}

/// A value repaired and trimmed, with single spaces between its words. Fixed-width exports pad with NUL.
pub fn tidy(text: &str) -> String {
    let text = repaired(text);
    let text = text.trim_matches(|c: char| c.is_whitespace() || c == '\0');
    if text.contains("  ") || text.contains(['\t', '\r', '\n']) {
        text.split_whitespace().collect::<Vec<_>>().join(" ")
    } else {
        text.to_owned()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn double_encoding_and_c1_codes_are_mended() {
        assert_eq!(repaired("Creature â€” JÃ¶tun"), "Creature — Jötun");
        assert_eq!(repaired("Creature \u{97} Elf"), "Creature — Elf");
    }

    #[test]
    fn honest_accents_are_left_alone() {
        assert_eq!(repaired("Dandân “CAFÉ” IRMÃ…"), "Dandân “CAFÉ” IRMÃ…");
    }
}
