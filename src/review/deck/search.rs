//! This module finds decks by card, count and header text.

use std::cmp::Ordering;

use memchr::memmem::Finder;

use super::searchable::Searchable;
use crate::deck::Field;
use crate::text::wording::quoted;
use crate::text::{Diagnostic, Outcome, fold, pattern};

/// A query is a list of alternatives. An alternative matches if all of its clauses hold.
#[derive(Debug)]
pub struct Query(Vec<Vec<Clause>>);

#[derive(Debug)]
struct Clause {
    negated: bool,
    /// The text is stored folded.
    text: String,
    finder: Finder<'static>,
    whole_name: bool,
    scope: Scope,
}

#[derive(Debug)]
enum Scope {
    Anywhere,
    Header(Field),
    /// The deck must have a card whose copies compare with the number in one of these ways.
    Card(&'static [Ordering], u32),
}

impl Query {
    /// Reads a query, in which `|` separates alternatives and `&` or `;` separates their clauses. A clause is text,
    /// `card:NAME`, `FIELD:TEXT`, or a count and a name.
    pub fn parse(query: &str) -> Outcome<Self> {
        let clauses = |part: &str| {
            part.split(['&', ';'])
                .map(str::trim)
                .filter(|clause| !clause.is_empty())
                .map(Clause::parse)
                .collect()
        };
        let mut alternatives: Vec<Vec<Clause>> =
            query.split('|').map(clauses).collect::<Outcome<_>>()?;
        if alternatives.iter().any(|clauses| !clauses.is_empty()) {
            alternatives.retain(|clauses| !clauses.is_empty());
        }
        Ok(Self(alternatives))
    }

    /// Returns the query's only clause, if that is plain words.
    fn plain_clause(&self) -> Option<&Clause> {
        let [clauses] = self.0.as_slice() else { return None };
        match clauses.as_slice() {
            [
                clause @ Clause {
                    negated: false, whole_name: false, scope: Scope::Anywhere, ..
                },
            ] => Some(clause),
            _ => None,
        }
    }

    /// Says whether the query is only plain words, which a filter may also match loosely against deck names.
    pub fn is_plain(&self) -> bool {
        self.plain_clause().is_some()
    }

    pub fn matches(&self, deck: &Searchable) -> bool {
        match self.plain_clause() {
            // Folded text has no line breaks, so it can match only within a line.
            Some(clause) => clause.is_in(deck.header()) || clause.is_in(deck.cards()),
            None => self.find(deck).is_some(),
        }
    }

    /// If the deck matches, returns the entries that made it match, each with its card's copies.
    pub fn find(&self, deck: &Searchable) -> Option<Vec<(u32, u32)>> {
        let all_of = |clauses: &Vec<Clause>| {
            let mut hits = Vec::new();
            for clause in clauses {
                match (clause.find(deck), clause.negated) {
                    (Some(found), false) => hits.extend(found),
                    (None, true) => {}
                    _ => return None,
                }
            }
            Some(hits)
        };
        let mut hits =
            self.0.iter().filter_map(all_of).reduce(|first, second| [first, second].concat())?;
        hits.sort_unstable();
        hits.dedup_by_key(|(entry, _)| *entry);
        Some(hits)
    }
}

impl Clause {
    fn parse(clause: &str) -> Outcome<Self> {
        use Ordering::{Equal, Greater, Less};
        let rest = clause.trim_start_matches(['!', '-']).trim_start();
        let labelled =
            rest.split_once(':').map(|(label, text)| (label.trim().to_lowercase(), text));
        let counted = pattern!(r"^(>=|<=|=|<|>)? *([0-9]{1,3})(?:[xX+]? +)(.+)").captures(rest);
        let (scope, text) = match (&labelled, &counted) {
            (Some((label, text)), _) if label == "card" => {
                (Scope::Card(&[Greater, Equal], 0), *text)
            }
            (Some((label, text)), _)
                if let Some(field) =
                    Field::named(if label == "author" { "player" } else { label }) =>
            {
                (Scope::Header(field), *text)
            }
            (_, Some(found)) => {
                let ways: &[Ordering] = match found.get(1).map_or(">=", |sign| sign.as_str()) {
                    "=" => &[Equal],
                    "<" => &[Less],
                    "<=" => &[Less, Equal],
                    ">" => &[Greater],
                    _ => &[Greater, Equal],
                };
                (Scope::Card(ways, found[2].parse().unwrap_or(0)), &found[3])
            }
            _ => (Scope::Anywhere, rest),
        };
        let text = text.trim();
        let whole_name = text.len() > 2 && text.starts_with('"') && text.ends_with('"');
        let foreign = pattern!(
            r"(?:^|\s)(?:OR|AND|NOT)\s|^[(/^]|\*.|^\*|(?:^|\s)[a-z]+[:=<>]+\S|\s[-!][A-Za-z]"
        );
        if let Some(found) = foreign.find(text).filter(|_| !whole_name) {
            let error = Diagnostic::error(format!(
                "a search does not understand {} in {}",
                quoted(found.as_str().trim()),
                quoted(clause)
            ));
            return Err(error.with_hint("use & for and, | for or, ! for not, card:NAME or a header field such as player:Ann; quotes take a name as it is"));
        }
        let text = fold(text);
        let finder = Finder::new(&text).into_owned();
        Ok(Self { negated: rest.len() < clause.len(), text, finder, whole_name, scope })
    }

    fn is_in(&self, text: &str) -> bool {
        self.finder.find(text.as_bytes()).is_some()
    }

    fn find(&self, deck: &Searchable) -> Option<Vec<(u32, u32)>> {
        let matches = |line: &str| {
            if self.whole_name {
                line.split('\t').any(|name| name == self.text)
            } else {
                line.contains(&self.text)
            }
        };
        let cards = |enough: &dyn Fn(u32) -> bool| {
            let lines =
                self.is_in(deck.cards()).then(|| deck.cards().split('\n').zip(&deck.counts));
            Some(
                lines?
                    .filter(|(name, (_, count))| matches(name) && enough(*count))
                    .map(|(_, hit)| *hit)
                    .collect::<Vec<(u32, u32)>>(),
            )
            .filter(|hits| !hits.is_empty())
        };
        match self.scope {
            Scope::Card(ways, number) => cards(&|count| ways.contains(&count.cmp(&number))),
            Scope::Header(Field::Comments) => {
                deck.header().split('\n').skip(Field::Comments as usize).any(matches).then(Vec::new)
            }
            Scope::Header(field) => {
                deck.header().split('\n').nth(field as usize).is_some_and(matches).then(Vec::new)
            }
            Scope::Anywhere => cards(&|_| true).or_else(|| {
                (self.is_in(deck.header()) && deck.header().split('\n').any(matches)).then(Vec::new)
            }),
        }
    }
}
