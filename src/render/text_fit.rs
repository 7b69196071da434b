//! Breaks text into lines. All lengths here are in font sizes, so that one measuring serves every size tried.

use std::ops::Range;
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
}

pub fn words(paragraph: &Paragraph, fonts: &Fonts, style: &TextStyle) -> Vec<Word> {
    let mut words = vec![Word::default()];
    let space = fonts.shape(FontRole::Body, " ").width;
    let add = |words: &mut Vec<Word>, atom: Atom, width: f32| {
        if words
            .last()
            .is_some_and(|word| word.atoms.len() >= LONGEST_WORD / 2)
        {
            words.push(Word::default());
        }
        if let Some(word) = words.last_mut() {
            word.atoms.push((atom, width));
            word.width += width;
        }
    };
    for piece in paragraph {
        let (text, role) = match piece {
            Piece::Symbol(symbol) => {
                add(
                    &mut words,
                    Atom::Symbol(*symbol),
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
                add(&mut words, Atom::Text(Arc::clone(&shaped)), shaped.width);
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
    words
}

/// The words of each line, and the line's width. A word wider than `width` has a line to itself.
pub fn lines(words: &[Word], width: f32) -> Vec<(Range<usize>, f32)> {
    let mut lines: Vec<(Range<usize>, f32)> = Vec::new();
    for (at, word) in words.iter().enumerate() {
        match lines
            .last_mut()
            .filter(|(_, used)| used + word.space + word.width <= width)
        {
            Some((line, used)) => (line.end, *used) = (at + 1, *used + word.space + word.width),
            None => lines.push((at..at + 1, word.width)),
        }
    }
    lines
}
