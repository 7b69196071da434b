//! A terminal whose locale is not UTF-8 gets marks, borders and letters from ASCII alone.

use ratatui::buffer::{Buffer, CellDiffOption};
use unicode_normalization::UnicodeNormalization;

/// Each text holds the characters that the one beside it stands for.
const STAND_FOR: [(&str, char); 18] = [
    ("╭╮╰╯▗▖▝▘", '+'),
    ("─—–−▀▄", '-'),
    ("│▐▌", '|'),
    ("●•★", '*'),
    ("○", 'o'),
    ("✓▼↓", 'v'),
    ("✗×", 'x'),
    ("▸→›↳↺", '>'),
    ("←‹", '<'),
    ("▲↑", '^'),
    ("·░", '.'),
    ("…", '~'),
    ("█", '#'),
    ("“”", '"'),
    ("‘’", '\''),
    ("Æ", 'A'),
    ("æ", 'a'),
    ("€", 'E'),
];

pub fn is_needed() -> bool {
    let stated = ["LC_ALL", "LC_CTYPE", "LANG"]
        .iter()
        .find_map(|name| std::env::var(name).ok().filter(|value| !value.is_empty()));
    cfg!(unix)
        && !stated.is_some_and(|locale| locale.to_lowercase().replace('-', "").contains("utf8"))
}

pub fn convert(frame: &mut Buffer) {
    // The cells of a picture hold its code, and no text.
    let is_text = |option: CellDiffOption| option == CellDiffOption::None;
    for cell in frame
        .content
        .iter_mut()
        .filter(|cell| !cell.symbol().is_ascii() && is_text(cell.diff_option))
    {
        let sign = STAND_FOR
            .iter()
            .find(|(signs, _)| signs.contains(cell.symbol()))
            .map(|(_, plain)| *plain);
        let without_accent = cell.symbol().nfkd().next().filter(char::is_ascii);
        cell.set_char(sign.or(without_accent).unwrap_or('?'));
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_marks_stay_apart_and_letters_lose_their_accents() {
        let mut frame = Buffer::with_lines(["╭─▸● ✓ ✗ · Juzám 火…"]);
        convert(&mut frame);
        assert_eq!(frame, Buffer::with_lines(["+->* v x . Juzam ? ~"]));
    }
}
