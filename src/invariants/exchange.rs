//! What must hold for other programs' sets.

use crate::card::RichText;
use crate::card::rich_text::ITALIC_SWITCH;
use crate::exchange::mse::tags::{Slant, rich, tagged};
use crate::exchange::{self, Imported};
use crate::spoiler::{Simplify, Spoiler};
use crate::text::Outcome;

/// Nothing in a card's text starts another card, or swallows one.
fn has_its_cards(imported: Outcome<Imported>) {
    if let Ok(imported) = imported {
        let read = Spoiler::parse(&imported.text(), &Simplify::default());
        assert_eq!(read.cards.len(), imported.cards.len(), "{}", imported.text());
    }
}

/// An MSE set is refused, or gives a set of as many cards. Each file that it names is what follows a NUL.
pub fn mse(text: &str) {
    let (set, other) = text.split_once('\0').unwrap_or((text, ""));
    has_its_cards(exchange::mse::read(set.as_bytes(), &|_| Some(other.into())));
}

/// A table is refused, or gives a set of as many cards.
pub fn sheet(text: &str) {
    has_its_cards(exchange::sheet::read_text(text, &Default::default()));
}

/// Any tagged text reads with its italics closed, and can be tagged again.
pub fn tags(text: &str) {
    for usual in [Slant::Upright, Slant::Italic] {
        let read = rich(&text.replace(ITALIC_SWITCH, ""), usual);
        assert_eq!(read.matches(ITALIC_SWITCH).count() % 2, 0, "{read:?}");
        tagged(&RichText::new(read), usual);
    }
}
