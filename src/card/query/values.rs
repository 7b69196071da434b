//! This module reads the value after a keyword, and says what is wrong with a bad one.

use std::cmp::Ordering::{Equal, Greater, Less};

use super::{Passing, Vocabulary};
use crate::card::edition::Currency;
use crate::text::fold::slips_between;
use crate::text::wording::{quoted, some_of};
use crate::text::{Diagnostic, Outcome};

/// Refuses a search that the cards have no data for, because finding nothing would be a misleading answer.
pub fn needs(is_had: bool, what: &str) -> Outcome<()> {
    if is_had {
        return Ok(());
    }
    Err(Diagnostic::error(format!("no {what} are known here"))
        .with_hint("the cards of `cardwright catalog fetch` have them"))
}

pub fn needs_prices(vocabulary: &Vocabulary, currency: Currency) -> Outcome<()> {
    needs(
        vocabulary.has_prices[currency as usize],
        &format!("prices in {}", <&str>::from(currency)),
    )
}

/// Returns the error for a word that is not in a long list. Its hint names only the similar words.
pub fn none_of<'a>(what: &str, word: &str, known: impl Iterator<Item = &'a str>) -> Diagnostic {
    let alike: Vec<&str> = known
        .filter(|name| name.to_lowercase().contains(word) || slips_between(name, word) <= 1)
        .collect();
    let error = Diagnostic::error(format!("there is no {what} {}", quoted(word)));
    if alike.is_empty() {
        error
    } else {
        error.with_hint(format!("did you mean {}?", some_of(&alike, 4)))
    }
}

pub fn number<N: std::str::FromStr>(word: &str) -> Outcome<N> {
    let finite = word.parse().ok().filter(|_| word.parse().is_ok_and(f32::is_finite));
    finite.ok_or_else(|| Diagnostic::error(format!("{} is no number", quoted(word))))
}

pub fn passing(sign: &str, by_colon: Passing) -> Passing {
    match sign {
        "=" => &[Equal],
        "!=" => &[Less, Greater],
        "<" => &[Less],
        "<=" => &[Less, Equal],
        ">" => &[Greater],
        ">=" => &[Equal, Greater],
        _ => by_colon,
    }
}
