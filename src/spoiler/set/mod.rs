//! A set is a list that starts with `Format: 2`. It is read exactly as written, and nothing is guessed.

mod card;
pub mod header;
mod records;
mod shorthand;
pub mod starters;
#[cfg(test)]
mod tests;
pub mod text;
mod values;
pub mod write;

use std::sync::Arc;

pub use card::{LAYOUTS, colors_by_cost};
pub use header::Preamble;

use self::records::Kind;
use super::record::Record;
use super::{Field, Listed, Place, Spoiler, Style, label};
use crate::card::design;
use crate::parallel;
use crate::text::lines::lines;

pub const VERSION: u32 = 2;
/// A set that is older than these labels may have a title that starts with one of them.
const MAY_BE_TITLES: [Field; 4] = [Field::Pack, Field::Numbers, Field::Skeleton, Field::Picture];

/// Says whether the first record of a text has the `Format` line of a set. A title and comments may stand above it.
pub fn is_set(text: &str) -> bool {
    lines(text)
        .take(500)
        .skip_while(|line| {
            label::of_set(line.trimmed()).is_none_or(|label| MAY_BE_TITLES.contains(&label.field))
        })
        .take_while(|line| !line.is_blank())
        .any(|line| {
            label::of_set(line.trimmed()).is_some_and(|label| {
                let version = line.trimmed()[label.span.end..].trim();
                label.field == Field::Format
                    && version.parse().is_ok_and(|version: u32| version >= VERSION)
            })
        })
}

/// Reads a set, or a part of one if `whole` is given. The part's own header and keywords override those of the whole.
pub fn parse(text: &str, whole: Option<&Arc<Preamble>>) -> Spoiler {
    let (records, mut diagnostics) = records::read(text);
    let (faces, others): (Vec<Record<'_>>, Vec<Record<'_>>) =
        records.into_iter().partition(|record| Kind::of(record) == Kind::Face);
    let preamble = match whole {
        Some(whole) if others.is_empty() => Arc::clone(whole),
        _ => Arc::new(Preamble::read(&others, whole.map(Arc::as_ref), &mut diagnostics)),
    };
    let groups: Vec<&[Record<'_>]> = faces.chunk_by(|_, next| next.flipped).collect();
    let read = parallel::map(&groups, |group| card::read(group, &preamble));
    let mut cards = Vec::new();
    let mut broken = Vec::new();
    for (group, reading) in groups.into_iter().zip(read) {
        diagnostics.extend(reading.diagnostics);
        let places: Vec<Place> = group.iter().map(Record::place).collect();
        match reading.card {
            Some(card) => cards.push(Listed { card, places }),
            None => broken.push(Place::around(&places)),
        }
    }
    if preamble.header.numbers_itself && whole.is_none() {
        design::number_as_real_sets(cards.iter_mut().map(|listed| &mut listed.card).collect());
    }
    super::conflicts::name(text, &mut diagnostics);
    diagnostics.sort_by_cached_key(|diagnostic| diagnostic.line);
    Spoiler {
        cards,
        broken,
        diagnostics,
        style: Style::SET,
        preamble,
        others: others.iter().map(Record::place).collect(),
    }
}
