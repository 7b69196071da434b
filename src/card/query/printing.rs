//! This module reads and tests the terms of a query that ask about one printing of a card.

use std::cmp::Ordering::Equal;

use super::values::{needs, needs_prices, none_of, number, passing};
use super::{Passing, Query, Test, Vocabulary};
use crate::card::edition::{Currency, Edition};
use crate::card::id::plain_number;
use crate::text::wording::quoted;
use crate::text::{Diagnostic, Outcome, pattern};

#[derive(Clone, Debug)]
pub enum PrintingTest {
    /// The set's code is in capitals.
    Set(String),
    /// The text is a year, a month or a day. It is compared with the start of the printing's date.
    Date(Passing, String),
    Price(Currency, Passing, f32),
    Number(String),
    Ordinal(Passing, u32),
    /// The word has a space before and after it, so that it matches whole.
    Mark(String),
}

impl PrintingTest {
    pub fn passes(&self, edition: &Edition) -> bool {
        let printing = &edition.printing;
        match self {
            Self::Set(code) => printing.set == *code,
            Self::Date(passing, date) => edition
                .released
                .get(..date.len())
                .is_some_and(|own| passing.contains(&own.cmp(date))),
            Self::Price(currency, passing, price) => {
                edition.is_playable()
                    && edition
                        .price(*currency)
                        .is_some_and(|own| passing.contains(&own.total_cmp(price)))
            }
            Self::Number(number) => printing
                .number
                .as_ref()
                .is_some_and(|own| plain_number(own).eq_ignore_ascii_case(number)),
            Self::Ordinal(passing, ordinal) => {
                printing.ordinal().is_some_and(|own| passing.contains(&own.cmp(ordinal)))
            }
            Self::Mark(mark) => edition.has_mark(mark),
        }
    }
}

pub fn mark(keyword: &str, word: &str, vocabulary: &Vocabulary) -> Outcome<Test> {
    needs(!vocabulary.marks.is_empty(), "details of printings")?;
    Ok(Test::Printing(PrintingTest::Mark(format!(" {keyword}:{word} "))))
}

/// A word that no printing here has is a typing mistake, unless it is one that every player knows.
fn known_mark(keyword: &str, typed: &str, vocabulary: &Vocabulary) -> Outcome<Test> {
    const WELL_KNOWN: [&str; 9] =
        ["paper", "mtgo", "arena", "black", "white", "silver", "gold", "borderless", "funny"];
    let word = match (keyword, typed) {
        ("frame", "old") => "1997".to_owned(),
        ("frame", "modern") => "2003".to_owned(),
        ("frame", "new") => "2015".to_owned(),
        _ => typed.replace(['_', '-', ' '], ""),
    };
    let test = mark(keyword, &word, vocabulary)?;
    if WELL_KNOWN.contains(&word.as_str()) || vocabulary.values_of(keyword).any(|have| have == word)
    {
        return Ok(test);
    }
    Err(none_of(&format!("{keyword}:"), typed, vocabulary.values_of(keyword)))
}

fn set(code: &str, vocabulary: &Vocabulary) -> Outcome<Test> {
    needs(!vocabulary.sets.is_empty(), "sets")?;
    match vocabulary.sets.get(&code.to_uppercase()) {
        Some(code) => Ok(Test::Printing(PrintingTest::Set(code.clone()))),
        None => Err(none_of("set code", code, vocabulary.sets.iter().map(String::as_str))),
    }
}

fn date(sign: &str, word: &str, vocabulary: &Vocabulary) -> Outcome<PrintingTest> {
    needs(vocabulary.has_dates, "dates")?;
    let date = match word {
        "now" | "today" => jiff::ZonedDateTime::now().strftime("%Y-%m-%d").to_string(),
        _ if pattern!(r"^[0-9]{4}(?:-[0-9]{2}){0,2}$").is_match(word) => word.to_owned(),
        _ => {
            return Err(Diagnostic::error(format!("{} is no date", quoted(word)))
                .with_hint("write it like 2024 or 2024-08-02"));
        }
    };
    Ok(PrintingTest::Date(passing(sign, &[Equal]), date))
}

/// Returns None if the keyword is not about printings. `word` must be in lower case.
pub fn query(
    keyword: &str,
    sign: &str,
    word: &str,
    vocabulary: &Vocabulary,
) -> Option<Outcome<Query>> {
    let is_equality = matches!(sign, ":" | "=");
    let any_of = |test: &dyn Fn(&str) -> Outcome<Test>| {
        let words = word.split(',').filter(|one| !one.is_empty());
        words.map(|one| test(one).map(Query::Test)).collect::<Outcome<_>>().map(Query::Any)
    };
    let marked = |keyword: &str| any_of(&|one| known_mark(keyword, one, vocabulary));
    let test = match keyword {
        "s" | "e" | "set" | "edition" if is_equality => {
            return Some(any_of(&|code| set(code, vocabulary)));
        }
        "game" | "frame" | "border" | "st" | "wm" | "lang" if is_equality => {
            return Some(marked(keyword));
        }
        "watermark" if is_equality => return Some(marked("wm")),
        "language" if is_equality => return Some(marked("lang")),
        "year" | "date" => date(sign, word, vocabulary),
        "cn" | "number" => needs(!vocabulary.sets.is_empty(), "collector numbers").and_then(|()| {
            Ok(if is_equality {
                PrintingTest::Number(plain_number(word).to_owned())
            } else {
                PrintingTest::Ordinal(passing(sign, &[Equal]), number(word)?)
            })
        }),
        _ => {
            let currency = keyword.parse().ok()?;
            let price = needs_prices(vocabulary, currency)
                .and_then(|()| number(word.trim_start_matches(['$', '€'])));
            price.map(|price| PrintingTest::Price(currency, passing(sign, &[Equal]), price))
        }
    };
    Some(test.map(|test| Query::Test(Test::Printing(test))))
}
