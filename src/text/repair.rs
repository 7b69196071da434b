//! This module mends text that an earlier program decoded wrongly.

use std::borrow::Cow;

use encoding_rs::WINDOWS_1252;
use unicode_normalization::UnicodeNormalization;

use super::encoding::windows_1252_byte;

/// Reads C1 codes as the Windows-1252 characters they stand for, composes accents, and drops the invisible characters
/// that come with text pasted from the web.
pub fn repaired(text: &str) -> Cow<'_, str> {
    if text.is_ascii() {
        return text.into();
    }
    let mut mended = String::with_capacity(text.len());
    for c in text.chars() {
        match c {
            '\u{80}'..='\u{9F}' => {
                mended.push_str(&WINDOWS_1252.decode_without_bom_handling(&[c as u8]).0)
            }
            '\u{A0}' | '\u{202F}' | '\u{2009}' => mended.push(' '),
            '\u{FEFF}' | '\u{200B}' | '\u{AD}' | '\u{200E}' | '\u{200F}' => {}
            _ => mended.push(c),
        }
    }
    mended.nfc().collect::<String>().into()
}

/// Mends UTF-8 that was read as Windows-1252 and saved again, as in old lists where a dash is `â€”`. The end of a word
/// in capitals, as in `AMANHÃ…`, only looks like such damage and is left alone.
pub fn once_encoded(text: &str) -> Cow<'_, str> {
    super::pattern!(r"[A-Z]Ã[…”’—–](?-u:\B)|[ÂÃ][^ -~]|[âï][^ -~]{2}").replace_all(
        text,
        |found: &regex::Captures<'_>| {
            let bytes: Option<Vec<u8>> = found[0]
                .chars()
                .map(|c| u8::try_from(c).ok().or_else(|| windows_1252_byte(c)))
                .collect();
            let mended = bytes
                .and_then(|bytes| String::from_utf8(bytes).ok())
                .filter(|mended| mended.chars().count() == 1);
            mended.unwrap_or_else(|| found[0].to_owned())
        },
    )
}

/// Repairs and trims a value, and leaves single spaces between its words. It also trims NUL, with which fixed-width
/// exports pad their values.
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
        assert_eq!(once_encoded("Creature â€” JÃ¶tun"), "Creature — Jötun");
        assert_eq!(repaired("Creature \u{97} Elf"), "Creature — Elf");
    }

    #[test]
    fn honest_accents_are_left_alone() {
        assert_eq!(once_encoded("Dandân “CAFÉ” IRMÃ…"), "Dandân “CAFÉ” IRMÃ…");
    }
}
