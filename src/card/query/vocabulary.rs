//! A vocabulary says what a source of cards has data for, and so what a query may ask of it.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};
use strum::VariantNames;

use super::sorting::SortKey;
use super::term::KEYWORDS;
use crate::text::{Diagnostic, Outcome};

/// The default is that of a designer's set.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Vocabulary {
    pub is_of_a_catalog: bool,
    /// The legalities of these formats are known.
    pub formats: Vec<String>,
    /// This maps every name that a tag goes by to the tag's main name.
    pub tags: BTreeMap<String, String>,
    /// The sets' codes are in capitals.
    pub sets: BTreeSet<String>,
    pub has_dates: bool,
    /// There is one flag for each [`Currency`].
    pub has_prices: [bool; 3],
    pub has_game_changers: bool,
    pub has_manalink_ids: bool,
    #[serde(default)]
    pub has_ranks: bool,
    /// Each of these terms, such as `frame:1997`, finds some printing.
    #[serde(default)]
    pub marks: BTreeSet<String>,
    /// This counts the copies in the user's collection, if one is named.
    #[serde(skip)]
    pub owned: Option<super::Ranks>,
}

/// Turns what players call a format into the name that catalogs use. Both are in lower case.
pub fn format_name(word: &str) -> &str {
    match word {
        "edh" | "cedh" => "commander",
        "pdh" | "pedh" => "paupercommander",
        "duelcommander" => "duel",
        other => other,
    }
}

impl Vocabulary {
    /// Returns the words that follow a keyword in [`Self::marks`], such as `1997` for `frame`.
    pub fn values_of<'a>(&'a self, keyword: &str) -> impl Iterator<Item = &'a str> {
        self.marks.iter().filter_map(move |mark| mark.strip_prefix(keyword)?.strip_prefix(':'))
    }

    pub fn collection(&self) -> Outcome<&super::Ranks> {
        let none = || {
            Diagnostic::error("no collection is known here")
                .with_hint("name its file with --collection, or with :collection on the screen")
        };
        self.owned.as_ref().ok_or_else(none)
    }

    pub fn ranks(&self) -> Outcome<()> {
        if self.has_ranks {
            return Ok(());
        }
        Err(Diagnostic::error("tuning needs to know how often each card is played")
            .with_hint("`cardwright catalog fetch`, or :download on the screen, gets that"))
    }

    /// Fills in as much of a query's last term as all its completions share. Returns that query and the completions.
    pub fn completed(&self, typed: &str) -> (String, Vec<String>) {
        let start = typed.rfind([' ', '(']).map_or(0, |at| at + 1);
        let started = typed[start..].trim_start_matches('-');
        let completions = self.completions(started);
        let shared = completions.first().and_then(|first| {
            let mut starts =
                first.char_indices().rev().map(|(at, letter)| &first[..at + letter.len_utf8()]);
            starts.find(|start| completions.iter().all(|other| other.starts_with(start)))
        });
        let whole =
            format!("{}{}", &typed[..typed.len() - started.len()], shared.unwrap_or(started));
        (whole, completions)
    }

    /// Returns the whole terms that a started one may become: keywords, or after a colon that keyword's words.
    fn completions(&self, started: &str) -> Vec<String> {
        let started = started.to_lowercase();
        let Some((keyword, word)) = started.split_once(':') else {
            let keywords = KEYWORDS.iter().filter(|keyword| keyword.starts_with(&started));
            return keywords.map(|keyword| format!("{keyword}:")).collect();
        };
        let words: Vec<&str> = match keyword {
            "otag" | "oracletag" | "function" => self.tags.keys().map(String::as_str).collect(),
            "f" | "format" | "legal" | "banned" | "restricted" => {
                self.formats.iter().map(String::as_str).collect()
            }
            "is" | "not" => super::named::words(self),
            "layout" => super::term::LAYOUTS.to_vec(),
            "order" | "sort" => SortKey::VARIANTS.to_vec(),
            "direction" | "dir" => vec!["asc", "desc"],
            other => self.values_of(other).collect(),
        };
        words
            .into_iter()
            .filter(|whole| whole.starts_with(word))
            .map(|whole| format!("{keyword}:{whole}"))
            .collect()
    }
}
