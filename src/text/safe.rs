//! This module keeps users' text from acting as terminal codes, markup or paths.

use std::borrow::Cow;

use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;
use unicode_segmentation::UnicodeSegmentation;

use super::fold::unaccented;

/// Returns the text without the control codes that a terminal would obey.
pub fn printable(text: &str) -> Cow<'_, str> {
    let steers =
        |c: char| c.is_control() || matches!(c, '\u{202A}'..='\u{202E}' | '\u{2066}'..='\u{2069}');
    if !text.contains(steers) {
        return text.into();
    }
    let shown = |c: char| match c {
        '\t' | '\n' => Some(' '),
        c => (!steers(c)).then_some(c),
    };
    text.chars().filter_map(shown).collect::<String>().into()
}

/// Escapes the text for use in an XML element or a double-quoted attribute.
pub fn escaped(text: &str) -> String {
    document(maud::html!((printable(text))))
}

/// Returns the HTML or XML without the characters that XML allows nowhere, not even as numbers.
pub fn document(markup: maud::Markup) -> String {
    let lines: Vec<_> = markup.0.split('\n').map(printable).collect();
    lines.join("\n").replace(['\u{FFFE}', '\u{FFFF}'], "")
}

/// Makes an empty XML element from markup that has only its opening tag. `end` is `/>`, with any space before it.
pub fn self_closed(tag: maud::Markup, end: &str) -> String {
    printable(document(tag).trim_end_matches('>')).into_owned() + end
}

/// Makes a file name, without a suffix, that is safe on every system and cannot leave its folder.
pub fn file_stem(name: &str) -> String {
    const LONGEST: usize = 120;
    let mut kept = String::new();
    for letter in name.nfc().collect::<String>().graphemes(true) {
        let plain = unaccented(letter);
        // Latin letters lose their accents. In other scripts the marks tell letters apart.
        let chars = if plain.is_ascii() { plain.chars() } else { letter.chars() };
        kept.extend(chars.filter_map(|c| match c {
            ' ' | '/' | '\\' => Some(' '),
            '-' | '_' => Some(c),
            c => (c.is_alphanumeric() || is_combining_mark(c)).then_some(c),
        }));
    }
    let mut stem =
        kept.split_whitespace().collect::<Vec<_>>().join("_").trim_start_matches('-').to_owned();
    stem.truncate(stem.floor_char_boundary(LONGEST));
    let upper = stem.to_ascii_uppercase();
    let device = matches!(
        upper.as_bytes(),
        b"CON"
            | b"PRN"
            | b"AUX"
            | b"NUL"
            | [b'C', b'O', b'M', b'0'..=b'9']
            | [b'L', b'P', b'T', b'0'..=b'9']
    );
    match (stem.is_empty(), device) {
        (true, _) => "card".to_owned(),
        (_, true) => stem + "_",
        _ => stem,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn file_names_lose_accents_ligatures_and_punctuation() {
        assert_eq!(file_stem("Œuvre of Jötun, the \"Tall\"."), "OEuvre_of_Jotun_the_Tall");
    }

    #[test]
    fn file_names_in_other_scripts_keep_their_letters() {
        assert_eq!(
            ["Злой эльф!", "ゴブリン", "천사"].map(file_stem),
            ["Злой_эльф", "ゴブリン", "천사"]
        );
        assert_eq!(file_stem(&"界".repeat(99)).len(), 120);
    }

    #[test]
    fn file_names_cannot_leave_the_folder_or_name_a_device() {
        assert_eq!(file_stem("../../x"), "x");
        assert_eq!(file_stem("C:\\x"), "C_x");
        assert_eq!(file_stem("con"), "con_");
        assert_eq!(file_stem(".."), "card");
    }

    #[test]
    fn escape_codes_do_not_reach_the_terminal() {
        assert_eq!(printable("a\u{1b}[2J\u{9b}\tb"), "a[2J b");
    }
}
