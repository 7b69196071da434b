//! These checks must hold for any set that comes from another program.

use crate::card::RichText;
use crate::card::rich_text::ITALIC_SWITCH;
use crate::exchange::mse::tags::{Slant, rich, tagged};
use crate::exchange::{self, Imported};
use crate::spoiler::{Simplify, Spoiler};
use crate::text::Outcome;

/// Checks that nothing in an imported card's text starts another card or swallows one.
fn has_its_cards(imported: Outcome<Imported>) {
    if let Ok(imported) = imported {
        let read = Spoiler::parse(&imported.text(), &Simplify::default());
        assert_eq!(read.cards.len(), imported.cards.len(), "{}", imported.text());
    }
}

/// Checks that an MSE set is either refused or imported with all its cards. The text after the first NUL stands in for
/// every file that the set names.
pub fn mse(text: &str) {
    let (set, other) = text.split_once('\0').unwrap_or((text, ""));
    has_its_cards(exchange::mse::read(set.as_bytes(), &|_| Some(other.into())));
}

/// Checks that a table is either refused or imported with all its cards.
pub fn sheet(text: &str) {
    has_its_cards(exchange::sheet::read_text(text, &Default::default()));
}

/// Checks that any tagged text is read with its italics closed, and can be tagged again.
pub fn tags(text: &str) {
    for usual in [Slant::Upright, Slant::Italic] {
        let read = rich(&text.replace(ITALIC_SWITCH, ""), usual);
        assert_eq!(read.matches(ITALIC_SWITCH).count() % 2, 0, "{read:?}");
        tagged(&RichText::new(read), usual);
    }
}
