//! This module breaks text into lines. Lengths are multiples of the font size, so one measurement serves every size.

use std::sync::Arc;

use unicode_bidi::{Level, ParagraphBidiInfo};

use super::font::Fonts;
use super::font_file::FontRole;
use super::shaping::{LEFTWARD_MARK, Shaped};
use super::theme::TextStyle;
use crate::card::ManaSymbol;
use crate::card::rich_text::{Paragraph, Piece};

/// This much room is left on each side of a symbol.
pub const SYMBOL_MARGIN: f32 = 0.035;
/// A run of more letters than this is not taken for a word, and may be broken across lines.
const LONGEST_WORD: usize = 24;

#[derive(Clone, Debug)]
pub enum Atom {
    Text(Arc<Shaped>),
    Symbol(ManaSymbol),
}

/// A word is anything that is never split at the end of a line. For example, `{2}{W},` is one word.
#[derive(Clone, Debug, Default)]
pub struct Word {
    pub atoms: Vec<(Atom, f32)>,
    pub width: f32,
    /// This is the width of the space before the word, which is zero if the word follows a dash directly.
    pub space: f32,
    /// This holds the word's letters, with `{` for each symbol.
    text: String,
    /// A tied word stays on the line of the word before it, as in `scry 2` and `ward {2}`.
    is_tied: bool,
    pub is_in_leftward_text: bool,
    /// These are Unicode's direction levels for the space before the word and for the word itself. They are set only if
    /// the paragraph has right-to-left text.
    levels: Option<[Level; 2]>,
}

/// Ties an amount to its keyword, and a dash to the word before it.
fn tie(words: &mut [Word]) {
    for at in 1..words.len() {
        let before = &words[at - 1].text;
        let own = &words[at].text;
        let bare = own.trim_end_matches(['.', ',', ';', ')', '”']);
        let is_amount = !bare.is_empty()
            && bare.bytes().all(|byte| byte.is_ascii_digit() || matches!(byte, b'X' | b'{'));
        let ends_there = || {
            bare != own
                || words.get(at + 1).is_none_or(|next| {
                    next.text.starts_with('(')
                        || matches!(next.text.as_str(), "and" | "or" | "until" | "instead.")
                })
        };
        words[at].is_tied =
            own == "—" || (is_amount && before.ends_with(char::is_alphabetic) && ends_there());
    }
}

pub fn words(paragraph: &Paragraph, fonts: &Fonts, style: &TextStyle) -> Vec<Word> {
    let mut words = vec![Word::default()];
    let space = fonts.shape(FontRole::Body, " ").width;
    let add = |words: &mut Vec<Word>, atom: Atom, text: &str, width: f32| {
        if words.last().is_some_and(|word| word.atoms.len() >= LONGEST_WORD) {
            words.push(Word::default());
        }
        if let Some(word) = words.last_mut() {
            word.atoms.push((atom, width));
            word.width += width;
            word.text += text;
        }
    };
    for piece in paragraph {
        let (text, role) = match piece {
            Piece::Symbol(symbol) => {
                add(&mut words, Atom::Symbol(*symbol), "{", style.symbol + 2.0 * SYMBOL_MARGIN);
                continue;
            }
            Piece::Text { text, italic } => {
                (text, if *italic { FontRole::Italic } else { FontRole::Body })
            }
        };
        let mut rest = text.as_str();
        while !rest.is_empty() {
            let mut ends = rest.char_indices().enumerate().filter(|&(count, (at, c))| {
                c == ' '
                    || count == LONGEST_WORD
                    || (at > '—'.len_utf8() && rest[..at].ends_with('—') && c.is_alphabetic())
            });
            let (run, after) = rest.split_at(ends.next().map_or(rest.len(), |(_, (at, _))| at));
            if !run.is_empty() {
                let shaped = fonts.shape(role, run);
                add(&mut words, Atom::Text(Arc::clone(&shaped)), run, shaped.width);
            }
            if !after.is_empty() {
                words.push(Word {
                    space: if after.starts_with(' ') { space } else { 0.0 },
                    ..Word::default()
                });
            }
            rest = after.trim_start_matches(' ');
        }
    }
    words.retain(|word| !word.atoms.is_empty());
    tie(&mut words);
    if !words.iter().all(|word| word.text.is_ascii()) {
        direct(&mut words, fonts);
    }
    words
}

/// Gives the words of a paragraph with right-to-left text their directions.
fn direct(words: &mut [Word], fonts: &Fonts) {
    // A symbol's `{` would be read as a bracket, so it becomes Unicode's object character, which has no direction.
    let texts: Vec<String> =
        words.iter().map(|word| format!(" {}", word.text.replace('{', "\u{FFFC}"))).collect();
    let whole = texts.concat();
    let directions = ParagraphBidiInfo::new(&whole, None);
    let mut start = 0;
    for (word, text) in words.iter_mut().zip(texts).filter(|_| directions.has_rtl()) {
        let own = &directions.levels[start..start + text.len()];
        let lowest = own[1..].iter().copied().min().unwrap_or(own[0]);
        word.levels = Some([own[0], lowest]);
        word.is_in_leftward_text = directions.paragraph_level.is_rtl();
        start += text.len();
        if lowest.is_rtl() {
            word.atoms.reverse();
            for (atom, _) in &mut word.atoms {
                if let Atom::Text(shaped) = atom {
                    *shaped = fonts.shape(shaped.role, &format!("{LEFTWARD_MARK}{}", shaped.text));
                }
            }
        }
    }
}

/// Returns the words of a line from left to right, each with the space at its left.
pub fn in_reading_order(words: &[Word]) -> Vec<(&Word, f32)> {
    let levels: Vec<Level> =
        words.iter().filter_map(|word| word.levels).flatten().skip(1).collect();
    if levels.is_empty() {
        return words
            .iter()
            .enumerate()
            .map(|(at, word)| (word, if at > 0 { word.space } else { 0.0 }))
            .collect();
    }
    let mut ordered = Vec::new();
    let mut space = 0.0;
    for at in ParagraphBidiInfo::reorder_visual(&levels) {
        let word = &words[at.div_ceil(2)];
        if at % 2 == 0 {
            ordered.push((word, std::mem::take(&mut space)))
        } else {
            space += word.space
        }
    }
    ordered
}

/// Returns how many words go on the first line, and their width. A word wider than `room` has the line to itself.
pub fn first_line(words: &[Word], room: f32) -> (usize, f32) {
    let mut width = -words[0].space;
    let mut widths = Vec::new();
    for word in words {
        width += word.space + word.width;
        if width > room && !widths.is_empty() {
            break;
        }
        widths.push(width);
    }
    let may_end = |count: &usize| words.get(*count).is_none_or(|next| !next.is_tied);
    let count = (1..=widths.len()).rfind(may_end).unwrap_or(widths.len());
    (count, widths[count - 1])
}
