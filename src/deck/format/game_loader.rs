//! This module imitates how Manalink itself reads a deck file, which is far stricter than this program.

use crate::card::CardId;
use crate::deck::header::EDITION;
use crate::deck::{Entry, Zone};

/// The game counts the cards of every section toward these limits, and also the line that opens a section.
pub const MOST_LINES: usize = 199;
pub const MOST_CARDS: usize = 499;
pub const FEWEST_CARDS: usize = 40;
const HIGHEST_FACE: u32 = 55;

/// This is what the game makes of a line.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Taken {
    Header,
    /// The zone is None if the game does not know the section's name.
    Section(Option<Zone>),
    /// The value is None unless both the id and the count can be read.
    Card(Option<(CardId, u32)>),
}

/// Reads the number after any blanks, and returns it with the rest of the text.
fn number(text: &str) -> Option<(u32, &str)> {
    let text = text.trim_start_matches([' ', '\t']);
    let (digits, rest) = text.split_at(text.bytes().take_while(u8::is_ascii_digit).count());
    Some((digits.parse().ok()?, rest))
}

pub fn take(line: &str) -> Taken {
    match line.strip_prefix('.') {
        None => Taken::Header,
        Some(rest) if rest.starts_with('v') => {
            Taken::Section(rest.split(' ').next().and_then(Zone::section))
        }
        Some(rest) => {
            Taken::Card(number(rest).and_then(|(id, rest)| Some((CardId(id), number(rest)?.0))))
        }
    }
}

/// Says why the game would refuse `text`, or would not play `entries` from it. Sizes are checked elsewhere.
pub fn fault<'a>(text: &str, mut entries: impl Iterator<Item = &'a Entry>) -> Option<String> {
    let lines = text.split('\n').map(|line| line.strip_suffix('\r').unwrap_or(line));
    let mut zone = Some(Zone::Main);
    let mut header_lines = 1;
    let misread =
        |entry: &Entry| format!("The game would misread the line of {}.", entry.shown_name());
    // The first line is the title, whatever it holds.
    for line in lines.filter(|line| !line.is_empty()).skip(1) {
        match take(line) {
            Taken::Section(section) => zone = section,
            Taken::Card(card) => match entries.next() {
                Some(entry)
                    if zone == Some(entry.zone) && card == entry.id.map(|id| (id, entry.count)) => {
                }
                Some(entry) => return Some(misread(entry)),
                None => {
                    return Some("The game would take a line for a card that is none.".to_owned());
                }
            },
            Taken::Header => {
                header_lines += 1;
                let value = &line[line.ceil_char_boundary(1)..];
                if header_lines == 6 && number(value).is_some_and(|(face, _)| face > HIGHEST_FACE) {
                    return Some(format!("The game refuses a face value over {HIGHEST_FACE}."));
                }
                if header_lines == 7 && value != EDITION {
                    return Some(format!(
                        "The game refuses a deck whose seventh line without a card is not ;{EDITION}."
                    ));
                }
            }
        }
    }
    entries.next().map(misread)
}
