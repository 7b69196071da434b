//! Breaks text into lines. All lengths here are in font sizes, so that one measuring serves every size tried.

use std::sync::Arc;

use super::font::{Fonts, Shaped};
use super::theme::{FontRole, TextStyle};
use crate::card::ManaSymbol;
use crate::card::rich_text::{Paragraph, Piece};

/// The room on each side of a symbol.
pub const SYMBOL_MARGIN: f32 = 0.035;
/// A longer run of letters is no word, and may break anywhere.
const LONGEST_WORD: usize = 24;

#[derive(Clone, Debug)]
pub enum Atom {
    Text(Arc<Shaped>),
    Symbol(ManaSymbol),
}

/// What never parts at a line's end: `{2}{W},` is one word.
#[derive(Clone, Debug, Default)]
pub struct Word {
    pub atoms: Vec<(Atom, f32)>,
    pub width: f32,
    /// The space before it, which is none after a dash.
    pub space: f32,
    /// Its letters, with `{` for each symbol.
    text: String,
    /// Whether it stays on the line of the word before it, as in `scry 2` and `ward {2}`.
    is_tied: bool,
}

/// Ties an amount to its keyword, and a dash to the word before it.
fn tie(words: &mut [Word]) {
    for at in 1..words.len() {
        let (before, own) = (&words[at - 1].text, &words[at].text);
        let bare = own.trim_end_matches(['.', ',', ';', ')', '”']);
        let is_amount = !bare.is_empty()
            && bare
                .bytes()
                .all(|byte| byte.is_ascii_digit() || matches!(byte, b'X' | b'{'));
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
        if words
            .last()
            .is_some_and(|word| word.atoms.len() >= LONGEST_WORD)
        {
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
                add(
                    &mut words,
                    Atom::Symbol(*symbol),
                    "{",
                    style.symbol + 2.0 * SYMBOL_MARGIN,
                );
                continue;
            }
            Piece::Text { text, italic } => (
                text,
                if *italic {
                    FontRole::Italic
                } else {
                    FontRole::Body
                },
            ),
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
                add(
                    &mut words,
                    Atom::Text(Arc::clone(&shaped)),
                    run,
                    shaped.width,
                );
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
    words
}

/// How many of some words go on a line, and their width. A word wider than `room` has the line to itself.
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
