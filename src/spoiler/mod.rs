//! This module reads a spoiler's text into cards, and notes where each record and field lies in the text.

mod color_value;
mod coloring;
mod compound;
mod conflicts;
pub mod edit;
mod face;
mod field;
mod join;
pub mod label;
mod labelled;
pub mod markup;
mod paragraphs;
mod positional;
pub mod rearrange;
mod record;
pub mod set;
pub mod simplify;
#[cfg(test)]
mod tests;

use std::ops::Range;
use std::sync::Arc;

use itertools::Itertools;

pub use field::Field;
pub use record::Style;
pub use simplify::Simplify;

use crate::card::Card;
use crate::parallel;
use crate::text::wording::unknown_name;
use crate::text::{Diagnostic, Outcome, fold, limits};

#[derive(Clone, Debug, Default)]
pub struct Spoiler {
    pub cards: Vec<Listed>,
    /// These records make no card. They are listed so that they can be mended.
    pub broken: Vec<Place>,
    /// The diagnostics are in the order of their lines.
    pub diagnostics: Vec<Diagnostic>,
    pub style: Style,
    /// This holds a set's header and keywords. An old list has neither.
    pub preamble: Arc<set::Preamble>,
    /// These are the places of the records that the preamble was read from.
    pub others: Vec<Place>,
}

#[derive(Clone, Debug)]
pub struct Listed {
    pub card: Card,
    /// These are the records that the card was made from, in the order of the text. There is at least one.
    pub places: Vec<Place>,
}

/// A place says where a record lies in the text.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Place {
    /// The span runs from the start of the first line to the end of the last, without that line's ending.
    pub span: Range<usize>,
    pub lines: Range<usize>,
    pub fields: Vec<(Field, Range<usize>)>,
    /// This is true if a divider joins the record to the one before it.
    pub flipped: bool,
}

impl Place {
    /// Returns one place that covers records which follow each other. There must be at least one.
    pub fn around(places: &[Self]) -> Self {
        let first = &places[0];
        let last = &places[places.len() - 1];
        Self {
            span: first.span.start..last.span.end,
            lines: first.lines.start..last.lines.end,
            ..Self::default()
        }
    }

    /// Returns the name to show for a header, a keyword or a mana symbol.
    pub fn title<'a>(&self, text: &'a str) -> &'a str {
        self.span_of(Field::Keyword)
            .or_else(|| self.span_of(Field::ManaSymbol))
            .map_or("Set header", |span| &text[span])
    }

    pub fn span_of(&self, field: Field) -> Option<Range<usize>> {
        self.fields.iter().find(|(have, _)| *have == field).map(|(_, span)| span.clone())
    }
}

impl Listed {
    pub fn line(&self) -> usize {
        self.places[0].lines.start
    }
}

impl Spoiler {
    pub fn parse(text: &str, simplify: &Simplify) -> Self {
        if set::is_set(text) {
            return set::parse(text, None);
        }
        Self::parse_as(text, Style::of(text), simplify)
    }

    /// Reads some records as they would be read in this list.
    pub fn parse_part(&self, text: &str, simplify: &Simplify) -> Self {
        if self.style.is_set {
            set::parse(text, Some(&self.preamble))
        } else {
            Self::parse_as(text, self.style, simplify)
        }
    }

    pub fn each_card(&self) -> impl Iterator<Item = &Card> + Clone {
        self.cards.iter().map(|listed| &listed.card)
    }

    /// Returns the indexes of the cards that are not cut.
    pub fn uncut(&self) -> Vec<usize> {
        (0..self.cards.len()).filter(|&at| !self.cards[at].card.is_cut()).collect()
    }

    /// Returns the indexes of the cards that have these names, as a whole or on a face. An unknown name is an error.
    pub fn named(&self, names: &[String]) -> Outcome<Vec<usize>> {
        let mut places = Vec::new();
        for name in names {
            let wanted = fold(name);
            let found = places.len();
            let has_it = |card: &Card| {
                card.faces
                    .iter()
                    .map(|face| &face.name)
                    .chain([&card.name])
                    .any(|have| fold(have) == wanted)
            };
            places.extend((0..self.cards.len()).filter(|&at| has_it(&self.cards[at].card)));
            if places.len() == found {
                return Err(unknown_name(
                    "card",
                    name,
                    &self.each_card().map(|card| &card.name).collect::<Vec<&String>>(),
                ));
            }
        }
        places.sort_unstable();
        places.dedup();
        Ok(places)
    }

    fn parse_as(text: &str, mut style: Style, simplify: &Simplify) -> Self {
        let (records, mut diagnostics) = if style.labelled {
            labelled::records(text, simplify)
        } else {
            positional::records(text)
        };
        style.gencard |= records.iter().any(record::Record::has_gencard_field);
        let read = parallel::map(&records, |record| face::read(record, simplify));
        let mut drafts = Vec::new();
        let mut broken = Vec::new();
        for (record, reading) in records.iter().zip(read) {
            diagnostics.extend(reading.diagnostics);
            match reading.draft {
                Some(draft) => drafts.push(draft),
                None => broken.push(record.place()),
            }
        }
        let cards = join::cards(drafts, style, &mut diagnostics);
        conflicts::name(text, &mut diagnostics);
        diagnostics.sort_by_cached_key(|diagnostic| diagnostic.line);
        Self { cards, broken, diagnostics, style, ..Self::default() }
    }

    pub fn diagnostics_of(&self, lines: &Range<usize>) -> &[Diagnostic] {
        let at = |line: usize| {
            self.diagnostics.partition_point(|diagnostic| diagnostic.line < Some(line))
        };
        &self.diagnostics[at(lines.start)..at(lines.end)]
    }
}

/// Refuses a text that would take too much memory as cards, without reading it as such.
pub fn check_length(text: &str) -> Outcome<()> {
    const MOST_LINES: usize = 1_500_000;
    // A card takes about 150 times the bytes of the shortest record, so a file of this size is harmless.
    if text.len() < 3 << 20 {
        return Ok(());
    }
    let mut records: usize = 0;
    let mut names: usize = 0;
    let mut is_between: bool = true;
    for line in crate::text::lines::lines(text) {
        records += usize::from(is_between && !line.is_blank());
        is_between = line.is_blank() || record::is_divider(line.trimmed());
        names +=
            usize::from(label::find(line.text).is_some_and(|label| label.field == Field::Name));
        limits::check_card_count(records.max(names))?;
        if line.number > MOST_LINES {
            return Err(Diagnostic::error("it has over 1,500,000 lines, the limit for a spoiler")
                .with_hint("split the file"));
        }
    }
    Ok(())
}

/// Says whether a file starts like a spoiler list.
pub fn recognises(head: &str) -> bool {
    let labels = crate::text::lines::lines(head)
        .filter_map(|line| label::find(line.text))
        .map(|label| label.field);
    let fields: Vec<Field> = labels.sorted_unstable().dedup().collect();
    (fields.contains(&Field::Name) && fields.len() > 1)
        || fields.len() > 2
        || set::is_set(head)
        || positional::recognises(head)
}
