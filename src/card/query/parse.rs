//! This module reads the brackets, `or` and `-` around a query's terms.

use super::{Alike, Query, Test, Vocabulary, term};
use crate::text::{Diagnostic, Outcome, fold, pattern};

const DEEPEST: usize = 32;

struct Parser<'a> {
    text: &'a str,
    /// The place in the query is counted in bytes.
    at: usize,
    vocabulary: &'a Vocabulary,
    alike: Alike<'a>,
}

pub fn query(text: &str, vocabulary: &Vocabulary, alike: Alike<'_>) -> Outcome<Query> {
    let mut parser = Parser { text, at: 0, vocabulary, alike };
    if parser.rest().is_empty() {
        return Ok(Query::All(Vec::new()));
    }
    let query = parser.alternatives(0)?;
    if !parser.rest().is_empty() {
        return Err(parser.fault(parser.at, Diagnostic::error("this bracket was never opened")));
    }
    Ok(query)
}

impl<'a> Parser<'a> {
    fn rest(&mut self) -> &'a str {
        self.at = self.text.len() - self.text[self.at..].trim_start().len();
        &self.text[self.at..]
    }

    fn fault(&self, at: usize, mut error: Diagnostic) -> Diagnostic {
        error.message = format!(
            "at character {} of the query: {}",
            self.text[..at].chars().count() + 1,
            error.message
        );
        error
    }

    fn is_at(&mut self, word: &str) -> bool {
        let next = self.rest().split(|c: char| c.is_whitespace() || c == '(' || c == ')').next();
        next.is_some_and(|next| next.eq_ignore_ascii_case(word))
    }

    fn alternatives(&mut self, depth: usize) -> Outcome<Query> {
        let mut any = vec![self.conjunction(depth)?];
        while self.is_at("or") {
            self.at += "or".len();
            any.push(self.conjunction(depth)?);
        }
        Ok(if any.len() == 1 { any.remove(0) } else { Query::Any(any) })
    }

    fn conjunction(&mut self, depth: usize) -> Outcome<Query> {
        let mut all = vec![self.unit(depth)?];
        while !self.is_at("or") && !self.rest().is_empty() && !self.rest().starts_with(')') {
            if self.is_at("and") {
                self.at += "and".len();
            }
            all.push(self.unit(depth)?);
        }
        Ok(Query::All(all))
    }

    fn unit(&mut self, depth: usize) -> Outcome<Query> {
        let rest = self.rest();
        let start = self.at;
        if depth > DEEPEST {
            return Err(self.fault(start, Diagnostic::error("it nests too deeply")));
        }
        if rest.is_empty() || rest.starts_with(')') {
            return Err(self.fault(start, Diagnostic::error("something to search for is missing")));
        }
        if rest.starts_with('-') {
            self.at += 1;
            return Ok(Query::Not(Box::new(self.unit(depth + 1)?)));
        }
        if !rest.starts_with('(') {
            return self.term().map_err(|error| self.fault(start, error));
        }
        self.at += 1;
        let inner = self.alternatives(depth + 1)?;
        if !self.rest().starts_with(')') {
            return Err(self.fault(start, Diagnostic::error("this bracket is never closed")));
        }
        self.at += 1;
        Ok(inner)
    }

    fn term(&mut self) -> Outcome<Query> {
        let rest = self.rest();
        if rest.starts_with('!') {
            self.at += 1;
            return Ok(Query::Test(Test::WholeName(fold(self.value()?.text()))));
        }
        let Some(found) = pattern!(r"^([A-Za-z]+)(:|!=|<=|>=|=|<|>)").captures(rest) else {
            let word = self.value()?.text();
            // The slashes between the halves of a split card's name match any name.
            let word =
                if word.bytes().all(|byte| byte == b'/') { String::new() } else { fold(word) };
            return Ok(Query::Test(Test::Word(word)));
        };
        self.at += found[0].len();
        let value = self.value()?;
        if value.text().is_empty() {
            return Err(Diagnostic::error(format!("nothing follows {}", &found[0])));
        }
        if found[0].eq_ignore_ascii_case("like:") {
            return (self.alike)(value.text()).map(|ranks| Query::Test(Test::Like(ranks)));
        }
        term::query(&found[1].to_lowercase(), &found[2], value, self.vocabulary)
    }

    /// Reads a word, some text in quotes, or a pattern between slashes.
    fn value(&mut self) -> Outcome<term::Value<'a>> {
        let rest = &self.text[self.at..];
        let closing = match rest.chars().next() {
            Some('"') => '"',
            Some('“') => '”',
            Some('\'') if rest[1..].contains('\'') => '\'',
            Some('/') if !rest.starts_with("//") && !rest.starts_with("/ ") => '/',
            _ => {
                let word = rest
                    .split(|c: char| c.is_whitespace() || c == '(' || c == ')')
                    .next()
                    .unwrap_or(rest);
                self.at += word.len();
                return Ok(term::Value::Words(word));
            }
        };
        let (opening, inside) = rest.split_at(rest.ceil_char_boundary(1));
        let mut is_escaped = false;
        let closes = |c: char| {
            let was_escaped = is_escaped;
            is_escaped = closing == '/' && c == '\\' && !was_escaped;
            c == closing && !was_escaped
        };
        let length = inside
            .find(closes)
            .ok_or_else(|| Diagnostic::error(format!("this {opening} is never closed")))?;
        self.at += opening.len() + length + closing.len_utf8();
        let inside = &inside[..length];
        Ok(if closing == '/' { term::Value::Pattern(inside) } else { term::Value::Words(inside) })
    }
}
